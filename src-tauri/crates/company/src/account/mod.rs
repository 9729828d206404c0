//! What the CEO has given a tool: its settings, its keys and its sign-in.

mod asking;
mod client;
mod sign_in;
mod tokens;
mod views;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::json;
use toolroom_kit::http::Url;
use toolroom_kit::wording::listed;
use toolroom_kit::{Result, Secret};
use toolroom_net::Passage;
use toolroom_vault::oauth::Tokens;
use ts_rs::TS;

pub(crate) use self::sign_in::SignIns;
pub use self::sign_in::{SignInProgress, SignInState};
pub(crate) use self::tokens::{Renewals, SIGNED_OUT};
pub use self::views::{OAuthView, VariableView, VariablesView};
use crate::Company;
use crate::roster::{Tool, Variable, service_address};
use crate::store::secrets::{self, Sealed};
use crate::store::{hosts, rules, unconfined, variables};

/// Starts the name under which tokens are sealed. No variable's name has a space.
const SIGN_IN: &str = "sign-in ";

/// A tool's account at one moment.
pub(crate) struct Account {
    pub tool: Arc<Tool>,
    settings: Vec<Setting>,
    /// The names of its sealed tokens.
    sign_ins: Vec<String>,
    /// Whether it has secrets that no open key opens.
    pub is_shut: bool,
    /// Why, if that key has been looked for.
    trouble: Option<String>,
}

struct Setting {
    variable: Variable,
    source: Source,
    value: Option<Secret>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Unset,
    /// The manifest's `default`.
    Default,
    Setting,
    Vault,
    Environment,
}

/// What keeps a tool from working.
pub(crate) enum Need<'a> {
    Variable(&'a Variable),
    Vault(&'a str),
    SignIn(&'a str),
}

impl fmt::Display for Need<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(Variable { name, unless_set: Some(other), .. }) => {
                write!(f, "{name} is not set, nor {other} in its place.")
            }
            Self::Variable(Variable { name, .. }) => write!(f, "{name} is not set."),
            Self::Vault(why) => f.write_str(why),
            Self::SignIn(service) => write!(f, "Nobody has signed in to {service}."),
        }
    }
}

impl Setting {
    /// A value that was sealed stays hidden, whatever the manifest has come to say.
    fn is_secret(&self) -> bool {
        self.variable.secret || self.source == Source::Vault
    }

    /// A manifest's own word never leads to a private address.
    fn passage(&self) -> Passage {
        if self.source == Source::Default { Passage::PublicOnly } else { Passage::Anywhere }
    }
}

impl Account {
    /// The account of a tool that has been given nothing.
    pub fn blank(tool: &Arc<Tool>) -> Self {
        let settings = tool.variables.iter().map(|variable| Setting {
            variable: variable.clone(),
            source: if variable.default.is_some() { Source::Default } else { Source::Unset },
            value: variable.default.as_ref().map(Secret::new),
        });
        Self {
            tool: Arc::clone(tool),
            settings: settings.collect(),
            sign_ins: Vec::new(),
            is_shut: false,
            trouble: None,
        }
    }

    pub fn secret(&self, name: &str) -> Option<&Secret> {
        self.setting(name)?.value.as_ref()
    }

    pub fn plain(&self, name: &str) -> Option<&str> {
        Some(self.setting(name).filter(|setting| !setting.is_secret())?.value.as_ref()?.expose())
    }

    /// The same, unless that is only the manifest's default.
    pub fn given(&self, name: &str) -> Option<&str> {
        self.plain(name).filter(|_| self.setting(name).is_some_and(|setting| setting.source != Source::Default))
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.setting(name).is_some_and(|setting| self.has(setting))
    }

    fn setting(&self, name: &str) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.variable.name == name)
    }

    /// Where its service is.
    pub fn addresses(&self) -> impl Iterator<Item = (Url, Passage)> {
        let named = self.settings.iter().filter(|setting| setting.variable.is_address());
        let server = self.tool.manifest.server.iter().filter_map(|server| server.address());
        named
            .filter_map(|setting| Some((service_address(setting.value.as_ref()?.expose()).ok()?, setting.passage())))
            .chain(server.map(|url| (Passage::as_spelled(&url), url)).map(|(passage, url)| (url, passage)))
    }

    /// The URL of any scheme that a variable holds.
    pub fn url(&self, name: &str) -> Option<(Url, Passage)> {
        let setting = self.setting(name)?;
        Some((setting.value.as_ref()?.expose().parse().ok()?, setting.passage()))
    }

    /// That port of the host that a variable names, or of the `chosen` one of those that it lists.
    pub fn host(&self, name: &str, chosen: Option<&str>, port: u16) -> Option<(Url, Passage)> {
        let setting = self.setting(name)?;
        let value = setting.value.as_ref()?.expose().trim();
        let host = chosen.map_or(Some(value), |chosen| listed(value).find(|it| it.eq_ignore_ascii_case(chosen)))?;
        let host = host.parse().map(url::Host::Ipv6).or_else(|_| url::Host::parse(host)).ok()?;
        Some((format!("tcp://{host}:{port}").parse().ok()?, setting.passage()))
    }

    /// The variable that has been set in place of the sign-in.
    pub fn key_for_sign_in(&self) -> Option<&str> {
        self.tool.oauth()?.unless_set.as_ref().map(|name| name.0.as_str()).filter(|name| self.is_set(name))
    }

    /// Whether a variable is required, with nothing set that does in its place.
    fn requires(&self, variable: &Variable) -> bool {
        variable.required && !variable.unless_set.as_ref().is_some_and(|other| self.is_set(other))
    }

    pub fn needs(&self) -> Vec<Need<'_>> {
        let by_key = self.key_for_sign_in().is_some();
        let unset = self.settings.iter().filter(|it| self.requires(&it.variable) && !self.has(it));
        let unset = unset.filter(|it| !(by_key && it.variable.of_oauth));
        let wants_person = !by_key && self.tool.oauth().is_some_and(|oauth| oauth.consent_page().is_some());
        let sign_in = (wants_person && !self.is_signed_in()).then(|| Need::SignIn(self.service_name()));
        let vault = self.trouble.as_deref().map(Need::Vault);
        vault.into_iter().chain(unset.map(|setting| Need::Variable(&setting.variable))).chain(sign_in).collect()
    }

    /// Python code asks for a token when it wants one, and may have actions that never do.
    pub fn lets_calls_start(&self) -> bool {
        self.needs().iter().all(|need| match need {
            Need::Variable(variable) => variable.on_demand || variable.of_oauth && self.tool.study.is_some(),
            Need::SignIn(_) => self.tool.study.is_some(),
            Need::Vault(_) => false,
        })
    }

    pub fn can_get_tokens(&self) -> bool {
        self.needs().iter().all(|need| matches!(need, Need::Variable(variable) if !variable.of_oauth))
    }

    /// The environment of its programs.
    pub fn values(&self, with_secrets: bool) -> Vec<(String, Secret)> {
        let shown = self.settings.iter().filter(|setting| with_secrets || !setting.is_secret());
        shown.filter_map(|setting| Some((setting.variable.name.clone(), setting.value.clone()?))).collect()
    }

    pub fn missing(&self) -> Vec<String> {
        let needs = self.needs();
        let lacks_sign_in = needs.iter().any(|need| matches!(need, Need::SignIn(_)));
        let key = self.tool.oauth().and_then(|oauth| oauth.unless_set.as_ref()).filter(|_| lacks_sign_in);
        let other_way = key.map(|key| format!("{} would do in place of the sign-in.", key.0));
        needs.iter().map(ToString::to_string).chain(other_way).collect()
    }

    fn has(&self, setting: &Setting) -> bool {
        setting.value.is_some() || setting.source == Source::Vault && self.is_shut
    }

    pub fn service_name(&self) -> &str {
        self.tool.oauth().and_then(|oauth| oauth.service_name.as_deref()).unwrap_or(self.tool.name())
    }

    fn is_signed_in(&self) -> bool {
        // The name may depend on a value that cannot be read just now.
        self.sign_ins.iter().any(|name| self.is_shut || *name == self.sign_in_name())
    }

    /// The name of its tokens: a hash of every place that they are sent, and of what they are for.
    /// Tokens are sealed under their name, so no other tool or endpoint can come by them.
    fn sign_in_name(&self) -> String {
        let bound = self.tool.oauth().map(|oauth| {
            let mut scopes = oauth.scopes.0.clone();
            scopes.sort();
            let origins: Vec<_> = self.addresses().map(|(url, _)| url.origin().ascii_serialization()).collect();
            let client = self.secret(oauth.client_id_env()).map(Secret::expose);
            let revoke_url = oauth.revoke_url.as_ref().map(|url| &url.0);
            json!([oauth.consent_page(), oauth.token_url.0, revoke_url, origins, client, scopes])
        });
        format!("{SIGN_IN}{}", blake3::hash(json!(bound).to_string().as_bytes()))
    }
}

impl Company {
    /// With what the keys that are open can show. It never waits for the keychain.
    pub(crate) fn account(&self, tool: &Arc<Tool>) -> Result<Account> {
        let mut account = Account::blank(tool);
        if tool.variables.is_empty() {
            return Ok(account);
        }
        let given = |db: &_| Ok((variables::of(db, &tool.owner)?, secrets::of(db, &tool.owner)?));
        let (plain, sealed) = &*self.memos.accounts.get(&self.store, tool.owner.clone(), given)?;
        let mut fill = |name: &str, source, value: Option<Secret>| {
            let setting = account.settings.iter_mut().find(|setting| setting.variable.name == name)?;
            let value = value.filter(|it| !setting.variable.is_address() || service_address(it.expose()).is_ok());
            (setting.source, setting.value) = (source, value);
            setting.value.as_ref().filter(|_| setting.is_secret()).map(|secret| self.scrubber.learn(&tool.id, secret))
        };
        for (name, value) in plain {
            match value {
                Some(value) => fill(name, Source::Setting, Some(Secret::new(value))),
                None => fill(name, Source::Environment, self.environment(name)),
            };
        }
        sealed.iter().for_each(|sealed| _ = fill(&sealed.name, Source::Vault, self.vault.open(sealed)));

        for sealed in sealed.iter().filter(|it| it.name.starts_with(SIGN_IN) || tool.variable(&it.name).is_ok()) {
            let is_shut = !self.vault.is_open(&sealed.key);
            account.is_shut |= is_shut;
            account.trouble = account.trouble.or_else(|| Some(self.vault.trouble(&sealed.key)?.message));
            if sealed.name.starts_with(SIGN_IN) && (is_shut || self.vault.open(sealed).is_some()) {
                account.sign_ins.push(sealed.name.clone());
            }
        }
        Ok(account)
    }

    /// The same, once the vault's keys have been looked for if it needs them.
    pub(crate) async fn opened_account(self: &Arc<Self>, tool: &Arc<Tool>) -> Result<Account> {
        let account = self.account(tool)?;
        let exposed: Vec<_> =
            account.settings.iter().filter(|it| it.variable.secret && it.source == Source::Setting).collect();
        if !account.is_shut && exposed.is_empty() {
            return Ok(account);
        }
        self.open_vault().await?;
        // These were stored before the manifest called them secrets.
        for (name, value) in exposed.iter().filter_map(|it| Some((&it.variable.name, it.value.as_ref()?))) {
            let keep = |sealed| {
                self.store.erasing(|db| variables::remove(db, &tool.owner, name).and(secrets::set(db, &sealed)))
            };
            if let Err(error) = self.seal((&tool.owner, name), value, keep).await {
                tracing::warn!(%error, name, "a setting that has become a secret is not sealed yet");
            }
        }
        self.account(tool)
    }

    /// Forgets all that was given to a tool of this id, whatever its type was then. A built-in tool
    /// that it displaced keeps its own.
    pub(crate) fn forget_account(&self, id: &str) -> Result<()> {
        self.forget_study(id)?;
        self.forget_listing(id)?;
        self.store.erasing(|db| {
            unconfined::remove(db, id)?;
            let is_its = |owner: &String| Tool::id_in_owner(owner) == id && *owner != format!("{id}:{id}");
            for owner in variables::owners(db)?.into_iter().filter(is_its) {
                secrets::remove(db, &owner, "*").and(variables::remove(db, &owner, "*"))?;
            }
            hosts::remove_of_tool(db, id).and(rules::remove_approvals_of_tool(db, id))
        })
    }

    /// Opens a secret, and from now on keeps it out of everything that tools say.
    pub(crate) fn reveal(&self, sealed: &Sealed) -> Option<Secret> {
        let secret = self.vault.open(sealed)?;
        let tool = Tool::id_in_owner(&sealed.owner);
        match Tokens::unpack(&secret).filter(|_| sealed.name.starts_with(SIGN_IN)) {
            Some(tokens) => tokens.secrets().for_each(|token| self.scrubber.learn(tool, token)),
            None => self.scrubber.learn(tool, &secret),
        }
        Some(secret)
    }

    /// A variable of the host's environment. Toolroom's own, such as the passphrase, reach no tool.
    pub(crate) fn environment(&self, name: &str) -> Option<Secret> {
        let value = (self.environment)(name).filter(|_| !is_toolrooms(name))?;
        Some(Secret::new(value.trim())).filter(|value| !value.expose().is_empty())
    }
}

/// Windows ignores the case of a variable's name.
pub(crate) fn is_toolrooms(name: &str) -> bool {
    name.to_ascii_uppercase().starts_with("TOOLROOM_")
}
