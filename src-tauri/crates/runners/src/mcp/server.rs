//! The keys of a manifest that say where its server is.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_saphyr::Spanned;
use toolroom_kit::http::{Request, Url, escaped, header_name, web_address};
use toolroom_kit::template::pieces;
use toolroom_kit::{Failure, Result, Secret};

use super::Package;
use crate::command::{TOOL_FOLDER, exposed};
use crate::manifest::slots::{Slot, line_of, slots_in};
use crate::manifest::{Fault, Power, or_empty};

const WORKSPACE: &str = "workspace";

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Server {
    command: Option<Spanned<String>>,
    #[serde(deserialize_with = "or_empty")]
    args: Vec<Spanned<String>>,
    #[serde(deserialize_with = "or_empty")]
    env: IndexMap<String, Spanned<String>>,
    url: Option<Spanned<String>>,
    #[serde(deserialize_with = "or_empty")]
    headers: IndexMap<String, Spanned<String>>,
}

/// What the slots stand for.
pub struct Filling<'a> {
    pub workspace: &'a str,
    pub tool_folder: &'a str,
    pub variable: &'a (dyn Fn(&str) -> Option<Secret> + Sync),
}

impl Server {
    /// `variables` are the names of those that the manifest declares.
    pub fn check(&self, variables: &[&str], secrets: &[&str]) -> Result<(), Fault> {
        match (&self.command, &self.url) {
            (Some(command), None) => self.check_command(command, secrets)?,
            (None, Some(url)) => self.check_url(url)?,
            (_, url) => {
                let message = "A server has either a `command` or a `url`.".into();
                return Err(Fault { line: url.as_ref().map(line_of), message, mend: "Give it just one.".into() });
            }
        }
        let places: &[&str] = if self.is_local() { &[WORKSPACE, TOOL_FOLDER] } else { &[] };
        self.slots().find(|slot| !variables.contains(&slot.name) && !places.contains(&slot.name)).map_or(Ok(()), |it| {
            Err(Fault::at(
                it.line,
                format!("`{}` is not a variable of the tool.", it.name),
                "Declare it in `env_vars`.",
            ))
        })
    }

    fn check_command(&self, command: &Spanned<String>, secrets: &[&str]) -> Result<(), Fault> {
        let fault = |message, mend| Err(Fault::at(line_of(command), message, mend));
        if let Some(slot) = self.line().flat_map(slots_of).find(|slot| secrets.contains(&slot.name)) {
            return Err(exposed(&slot));
        }
        if command.value.trim().is_empty() || command.value.contains(' ') && !command.value.contains(['/', '\\']) {
            return fault("`command` is just the program.".into(), "Put what follows it in `args`.");
        }
        if let Some(name) = self.env.keys().find(|name| name.is_empty() || name.contains(['=', '\0'])) {
            return fault(format!("{name:?} cannot name a variable."), "Correct it in `env`.");
        }
        match self.read_package() {
            Err(why) => fault(why, "Correct `args`. Set an index in npm's or pip's own settings."),
            Ok(Some(package)) if self.args[..package.skipped].iter().flat_map(slots_of).next().is_some() => {
                fault("A package's name cannot have a slot.".into(), "Spell it out.")
            }
            Ok(_) => Ok(()),
        }
    }

    fn check_url(&self, url: &Spanned<String>) -> Result<(), Fault> {
        let mend = "Write it as `https://example.com/mcp`. Only its path and query can have slots.";
        let with = |filler: &str| {
            let filled: String =
                pieces(&url.value).flat_map(|(plain, slot)| [plain, slot.map_or("", |_| filler)]).collect();
            web_address(&filled).map(|url| url.origin()).map_err(|why| Fault::at(line_of(url), why.message, mend))
        };
        if with("1")? != with("2")? {
            return Err(Fault::at(line_of(url), "The host of `url` has a slot.", mend));
        }
        self.headers.iter().try_for_each(|(name, value)| {
            header_name(name).map(drop).map_err(|why| Fault::at(line_of(value), why.message, "Remove it."))
        })
    }

    pub fn is_local(&self) -> bool {
        self.command.is_some()
    }

    /// Whether it runs files from its tool's folder.
    pub fn has_own_code(&self) -> bool {
        self.slots().any(|slot| slot.name == TOOL_FOLDER)
    }

    /// Where a remote one is, with its slots left as they are.
    pub fn address(&self) -> Option<Url> {
        web_address(&self.url.as_ref()?.value).ok()
    }

    /// Whether the manifest itself says how requests are authorised.
    pub fn has_authorization(&self) -> bool {
        self.headers.keys().any(|name| name.eq_ignore_ascii_case("authorization"))
    }

    pub fn package(&self) -> Option<Package> {
        self.read_package().ok().flatten()
    }

    fn read_package(&self) -> Result<Option<Package>, String> {
        let args: Vec<_> = self.args.iter().map(|argument| argument.value.as_str()).collect();
        self.command.as_ref().map_or(Ok(None), |command| Package::of(&command.value, &args))
    }

    pub fn power(&self) -> Power {
        let plain = |map: &IndexMap<String, Spanned<String>>| -> Vec<_> {
            map.iter().map(|(name, text)| format!("{name}={}", text.value)).collect()
        };
        let line: Vec<_> = self.line().map(|word| word.value.as_str()).collect();
        let settings = [plain(&self.env), plain(&self.headers)].concat();
        let mut words = match (&self.url, self.package()) {
            (Some(url), _) if url.value.starts_with("http:") => {
                format!("sends its calls, unencrypted, to {}", url.value)
            }
            (Some(url), _) => format!("sends its calls to {}", url.value),
            (None, Some(it)) => {
                format!("installs {} and runs `{}` in the sandbox", it.specs.join(", "), line.join(" "))
            }
            (None, None) => format!("runs `{}` in the sandbox", line.join(" ")),
        };
        if !settings.is_empty() {
            words += &format!(", with {}", settings.join(", "));
        }
        Power { words, detail: format!("{line:?} {settings:?}") }
    }

    /// `installed` is its package's program.
    pub fn argv(&self, installed: Option<&str>, filling: &Filling) -> Result<Vec<String>> {
        let skipped = self.package().map_or(0, |package| 1 + package.skipped);
        let own = self.line().skip(skipped).map(|word| filling.required(&word.value, str::to_owned));
        installed.map(|program| Ok(program.into())).into_iter().chain(own).collect()
    }

    /// One whose slot has no value is left out, here and in the headers.
    pub fn variables(&self, filling: &Filling) -> Vec<(String, Secret)> {
        filled(&self.env, filling).collect()
    }

    pub fn url(&self, filling: &Filling) -> Result<Url> {
        web_address(&filling.required(self.url.as_ref().map_or("", |url| &url.value), escaped)?)
    }

    pub fn with_headers(&self, request: Request, filling: &Filling) -> Result<Request> {
        filled(&self.headers, filling).try_fold(request, |request, (name, value)| request.secret_header(&name, &value))
    }

    fn line(&self) -> impl Iterator<Item = &Spanned<String>> {
        self.command.iter().chain(&self.args)
    }

    fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        self.line().chain(&self.url).chain(self.env.values()).chain(self.headers.values()).flat_map(slots_of)
    }
}

fn slots_of(text: &Spanned<String>) -> impl Iterator<Item = Slot<'_>> {
    slots_in(&text.value, line_of(text))
}

fn filled(map: &IndexMap<String, Spanned<String>>, filling: &Filling) -> impl Iterator<Item = (String, Secret)> {
    map.iter().filter_map(|(name, text)| {
        Some((name.clone(), Secret::new(filling.required(&text.value, str::to_owned).ok()?)))
    })
}

impl<'a> Filling<'a> {
    /// A remote server has no folders.
    pub fn remote(variable: &'a (dyn Fn(&str) -> Option<Secret> + Sync)) -> Self {
        Self { workspace: "", tool_folder: "", variable }
    }

    fn required(&self, text: &str, spelled: impl Fn(&str) -> String) -> Result<String> {
        let value = |name: &str| match name {
            WORKSPACE => Ok(self.workspace.into()),
            TOOL_FOLDER => Ok(self.tool_folder.into()),
            _ => (self.variable)(name)
                .map(|value| spelled(value.expose()))
                .ok_or_else(|| Failure::new("needs_setup", format!("{name} is not set."))),
        };
        pieces(text).map(|(plain, slot)| Ok(plain.to_owned() + &slot.map_or(Ok(String::new()), value)?)).collect()
    }
}
