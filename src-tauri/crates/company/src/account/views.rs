//! An account as the window, the CLI and REST show it. No secret's value is in any of these.

use serde::{Deserialize, Serialize};
use toolroom_vault::oauth::redirect_uri;
use ts_rs::TS;

use super::{Account, Setting, SignInProgress, Source};
use crate::Company;
use crate::manifest::Help;

const PREVIEW_CHARS: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct VariableView {
    pub name: String,
    pub label: String,
    pub placeholder: String,
    pub secret: bool,
    pub required: bool,
    /// Empty for a secret, and for what comes from the environment.
    pub value: String,
    pub is_set: bool,
    pub source: Source,
    /// Whether the host's environment has a variable of this name that the CEO could allow.
    pub in_environment: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct VariablesView {
    pub vars: Vec<VariableView>,
    pub credentials_help_text: String,
    pub credentials_help_url: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct OAuthView {
    pub service_name: String,
    pub has_credentials: bool,
    pub is_authorized: bool,
    pub client_id_env: String,
    pub client_secret_env: String,
    pub client_id_preview: String,
    /// Empty for client credentials, which need no browser.
    pub redirect_uri: String,
    pub credentials_help_text: String,
    pub credentials_help_url: String,
    /// Where the browser goes, or else where the token comes from.
    pub sign_in_url: String,
    pub scopes: Vec<String>,
    /// The client's id and secret.
    pub vars: Vec<VariableView>,
    /// The latest sign-in since the host started. Only the CEO is shown it.
    pub progress: Option<SignInProgress>,
}

impl Company {
    pub(crate) fn variable_views(&self, account: &Account, for_ceo: bool) -> Vec<VariableView> {
        let view = |setting: &Setting| {
            let variable = setting.variable.clone();
            let shown = account.plain(&variable.name).filter(|_| setting.source != Source::Environment);
            VariableView {
                secret: setting.is_secret(),
                required: account.requires(&variable),
                value: shown.unwrap_or_default().into(),
                is_set: account.has(setting),
                source: setting.source,
                in_environment: for_ceo && self.environment(&variable.name).is_some(),
                name: variable.name,
                label: variable.label,
                placeholder: variable.placeholder,
            }
        };
        account.settings.iter().map(view).collect()
    }

    pub(crate) fn variables_view(&self, account: &Account, for_ceo: bool) -> Option<VariablesView> {
        let manifest = &account.tool.manifest;
        let mut vars = self.variable_views(account, for_ceo);
        vars.retain(|view| account.tool.variable(&view.name).is_ok_and(|variable| !variable.of_oauth));
        let of_item = manifest.env_vars.iter().flatten().find_map(|variable| variable.credentials_help.as_ref());
        let (credentials_help_text, credentials_help_url) = texts(of_item.or(manifest.credentials_help.as_ref()));
        (!vars.is_empty()).then_some(VariablesView { vars, credentials_help_text, credentials_help_url })
    }

    pub(crate) fn oauth_view(&self, account: &Account, for_ceo: bool) -> Option<OAuthView> {
        let (tool, oauth) = (&account.tool, account.tool.oauth()?);
        let client_id_env = oauth.client_id_env().to_owned();
        let client_secret_env = oauth.client_secret_env.as_ref().map(|name| name.0.clone()).unwrap_or_default();
        let mut vars = self.variable_views(account, for_ceo);
        vars.retain(|view| [&client_id_env, &client_secret_env].contains(&&view.name));
        let help = oauth.credentials_help.as_ref().or(tool.manifest.credentials_help.as_ref());
        let (credentials_help_text, credentials_help_url) = texts(help);
        let preview =
            |id: &str| id.char_indices().nth(PREVIEW_CHARS).map_or(id.into(), |(end, _)| format!("{}…", &id[..end]));
        Some(OAuthView {
            service_name: account.service_name().into(),
            has_credentials: vars.iter().all(|view| view.is_set || !view.required),
            is_authorized: account.is_signed_in(),
            client_id_preview: account.plain(&client_id_env).map(preview).unwrap_or_default(),
            client_id_env,
            client_secret_env,
            redirect_uri: oauth.consent_page().map(|_| redirect_uri(oauth.redirect_port()).into()).unwrap_or_default(),
            credentials_help_text,
            credentials_help_url,
            sign_in_url: oauth.consent_page().unwrap_or(&oauth.token_url.0).to_string(),
            scopes: oauth.scopes.0.clone(),
            vars,
            progress: self.sign_ins.progress(&tool.owner).filter(|_| for_ceo),
        })
    }
}

fn texts(help: Option<&Help>) -> (String, String) {
    let Help { text, url } = help.cloned().unwrap_or_default();
    (text.unwrap_or_default().trim().into(), url.unwrap_or_default())
}
