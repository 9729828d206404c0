//! Replies about setting tools up.

use toolroom_company::{
    AllowedHost, KeySource, Outline, Restored, SignInProgress, Source, TemplateText, TemplateView, VariableView,
    VaultState, VaultView,
};
use toolroom_kit::Secret;
use toolroom_kit::template::Rendered;

use super::{Names, NamingText, Text, lines, one_line, table, word};

impl Text for Vec<VariableView> {
    fn text(&self) -> String {
        let row = |variable: &VariableView| {
            let value = match variable {
                VariableView { is_set: false, required: true, .. } => "(missing)",
                VariableView { is_set: true, secret: true, .. } => Secret::MASK,
                _ => &variable.value,
            };
            let source = if variable.source == Source::Unset { String::new() } else { word(variable.source) };
            [variable.name.clone(), source, value.into()]
        };
        table("The tool has no settings.", ["NAME", "FROM", "VALUE"], self.iter().map(row))
    }
}

impl Text for SignInProgress {
    fn text(&self) -> String {
        self.message.clone()
    }
}

impl Text for VaultView {
    fn text(&self) -> String {
        match (self.state, self.key) {
            (VaultState::Locked, _) => format!("Locked. {}", self.problem.as_deref().unwrap_or_default()),
            (VaultState::Opening, _) => "The vault is waiting for the keychain.".into(),
            (VaultState::Open, Some(KeySource::Passphrase)) => "The vault is open, with a passphrase.".into(),
            (VaultState::Open, _) => "The vault is open, with its key in the keychain.".into(),
            (VaultState::Empty, _) => "The vault is empty. The first secret makes its key.".into(),
        }
    }
}

impl NamingText for AllowedHost {
    fn text(&self, names: &Names) -> String {
        vec![self.clone()].text(names)
    }
}

impl NamingText for Vec<AllowedHost> {
    fn text(&self, names: &Names) -> String {
        let or_any = |scope: &String| if scope.is_empty() { "any".into() } else { scope.clone() };
        let row = |allowed: &AllowedHost| {
            let addresses = match allowed {
                AllowedHost { refused: true, .. } => "none (refused)",
                AllowedHost { private: true, .. } => "any",
                _ => "public",
            };
            [
                allowed.id.to_string(),
                allowed.host.clone(),
                or_any(&allowed.tool),
                or_any(&names.of(&allowed.employee)),
                addresses.into(),
            ]
        };
        table("No host has been allowed.", ["ID", "HOST", "TOOL", "EMPLOYEE", "ADDRESSES"], self.iter().map(row))
    }
}

impl Text for Outline {
    fn text(&self) -> String {
        let rows = self.operations.iter().map(|it| {
            let about = it.unsupported.as_ref().map_or_else(|| it.summary.clone(), |why| format!("Unsupported: {why}"));
            [it.name.clone(), word(it.risk), format!("{} {}", it.method, it.path), about]
        });
        table("The document has no operations.", ["NAME", "RISK", "REQUEST", "SUMMARY"], rows)
    }
}

impl Text for Vec<TemplateView> {
    fn text(&self) -> String {
        let row = |it: &TemplateView| {
            [&it.filename, &it.name, it.problem.as_ref().unwrap_or(&it.description)].map(String::clone)
        };
        table("The tool has no templates.", ["FILE", "NAME", "DESCRIPTION"], self.iter().map(row))
    }
}

impl Text for TemplateText {
    fn text(&self) -> String {
        self.text.trim_end().replace("\r\n", "\n")
    }
}

impl Text for Rendered {
    fn text(&self) -> String {
        let subject = self.subject.as_ref().map(|subject| format!("Subject: {subject}\n\n"));
        subject.unwrap_or_default() + self.body.trim_end()
    }
}

impl Text for Restored {
    fn text(&self) -> String {
        let aside = self.set_aside.as_ref().map(|place| format!("The one that was there is in {}.", place.display()));
        let vault = "No keychain answered, so the vault's passphrase is the backup's.";
        let left_out = self.left_out.iter().map(|file| format!("Left out {}.", one_line(file)));
        let more = aside.into_iter().chain(self.keeps_passphrase.then(|| vault.into())).chain(left_out);
        lines([format!("The company is in {}.", self.home.display())].into_iter().chain(more))
    }
}
