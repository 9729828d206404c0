//! The `server.json` of the MCP registry.

use heck::ToShoutySnakeCase;
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use toolroom_kit::{Failure, Result};

use crate::draft::{names_a_secret, slot_name};
use crate::entry::{Entry, old_transport, reference};
use crate::{Draft, Machine, Variable, unfit};

/// Which of a server's forms to add.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// A package if it has one that will do, since that runs in the sandbox.
    Any,
    Package,
    Remote,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Server {
    /// Such as `io.github.owner/weather`.
    pub name: String,
    pub title: Option<String>,
    pub description: String,
    pub version: String,
    pub repository: Option<Repository>,
    packages: Option<Vec<Package>>,
    remotes: Option<Vec<Transport>>,
}

#[derive(Debug, Deserialize)]
pub struct Repository {
    pub url: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Package {
    registry_type: String,
    identifier: String,
    version: Option<String>,
    transport: Transport,
    runtime_arguments: Vec<Input>,
    package_arguments: Vec<Input>,
    environment_variables: Vec<Input>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Transport {
    r#type: String,
    url: String,
    headers: Vec<Input>,
    variables: IndexMap<String, Input>,
}

/// An argument, a variable of the environment, a header, or a `{part}` of one of them.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Input {
    r#type: String,
    name: String,
    value_hint: Option<String>,
    description: Option<String>,
    value: Option<String>,
    default: Option<String>,
    is_required: bool,
    is_secret: Option<bool>,
    variables: IndexMap<String, Input>,
}

impl Server {
    /// A `server.json`, or the registry's answer that holds one.
    pub fn read(answer: &Value) -> Result<Self> {
        Self::deserialize(answer.get("server").unwrap_or(answer))
            .map_err(|error| Failure::new("bad_response", format!("That is not a `server.json`: {error}.")))
    }

    pub fn draft(&self, way: Way, machine: &Machine) -> Result<Draft> {
        self.entry(way)?.draft(machine, None)
    }

    pub(crate) fn entry(&self, way: Way) -> Result<Entry> {
        let packages = self.packages.iter().flatten().filter(|_| way != Way::Remote).map(Package::entry);
        let remotes = self.remotes.iter().flatten().filter(|_| way != Way::Package).map(Transport::entry);
        let entry = packages.chain(remotes).reduce(|first, next| first.or_else(|why| next.map_err(|_| why)));
        let entry = entry.ok_or_else(|| unfit("It lists no such way to run it.", "See its README."))??;
        Ok(Entry { name: self.short_name().into(), description: Some(self.description.clone()), ..entry })
    }

    /// `weather` for `io.github.owner/weather-mcp`, and `stripe` for `com.stripe/mcp`.
    fn short_name(&self) -> &str {
        let (owner, name) = self.name.rsplit_once('/').unwrap_or(("", &self.name));
        let name = name.trim_start_matches("mcp-").trim_start_matches("server-");
        match name.trim_end_matches("-server").trim_end_matches("-mcp") {
            "mcp" | "server" => owner.rsplit('.').next().unwrap_or(name),
            name => name,
        }
    }
}

impl Package {
    fn entry(&self) -> Result<Entry> {
        let runner = match &*self.registry_type {
            "npm" => "npx",
            "pypi" => "uvx",
            other => return Err(unfit(format!("It is a package of {other}."), "Toolroom runs those of npm and PyPI.")),
        };
        if !["", "stdio"].contains(&&*self.transport.r#type) {
            return Err(unfit("Its package listens on a port.", "Start it yourself, and paste its address."));
        }
        if self.identifier.is_empty() || self.identifier.starts_with('-') {
            return Err(unfit("It names no package.", "See its README."));
        }
        let mut entry = Entry { argv: vec![runner.into()], ..Entry::default() };
        self.runtime_arguments.iter().for_each(|argument| argument.add_to(&mut entry));
        // Some give the package among the runner's arguments as well.
        if entry.argv.last() != Some(&self.identifier) || entry.argv.iter().any(|flag| flag == "--from") {
            let version = self.version.iter().filter(|it| !it.is_empty()).map(|version| format!("@{version}"));
            entry.argv.push([self.identifier.clone()].into_iter().chain(version).collect());
        }
        self.package_arguments.iter().for_each(|argument| argument.add_to(&mut entry));
        for variable in &self.environment_variables {
            let value = variable.text(&variable.name, &mut entry.declared);
            entry.env.insert(variable.name.clone(), value);
        }
        Ok(entry)
    }
}

impl Transport {
    fn entry(&self) -> Result<Entry> {
        if self.r#type != "streamable-http" {
            return Err(old_transport());
        }
        let mut entry = Entry::default();
        entry.url = Some(filled(&self.url, &self.variables, true, &mut entry.declared));
        for header in &self.headers {
            let value = header.text(&header.name.to_shouty_snake_case(), &mut entry.declared);
            entry.headers.insert(header.name.clone(), value);
        }
        Ok(entry)
    }
}

impl Input {
    /// An optional argument is left to the server's own default.
    fn add_to(&self, entry: &mut Entry) {
        if self.value.is_none() && !self.is_required {
            return;
        }
        let is_named = self.r#type == "named";
        if is_named {
            entry.argv.push(if self.name.starts_with('-') { self.name.clone() } else { format!("--{}", self.name) });
        }
        let name = self.value_hint.as_ref().filter(|_| !is_named).unwrap_or(&self.name).to_shouty_snake_case();
        let is_folder =
            self.value.is_none() && name.split('_').any(|it| ["DIR", "DIRECTORY", "DIRECTORIES"].contains(&it));
        let text = if is_folder { reference("workspaceFolder") } else { self.text(&name, &mut entry.declared) };
        entry.argv.push(text);
    }

    /// Its value, with a reference for each part that the CEO gives.
    fn text(&self, name: &str, declared: &mut Vec<Variable>) -> String {
        match &self.value {
            Some(value) => filled(value, &self.variables, self.is_required, declared),
            None => self.declare(name, self.is_required, declared),
        }
    }

    fn declare(&self, name: &str, is_required: bool, declared: &mut Vec<Variable>) -> String {
        let name = slot_name(name);
        let secret = self.is_secret == Some(true) || self.default.is_none() && names_a_secret(&name);
        let default = self.default.clone().filter(|default| !secret && !default.is_empty());
        let text = reference(&name);
        declared.push(Variable {
            name,
            label: self.description.clone(),
            secret,
            optional: !is_required,
            default,
            value: None,
        });
        text
    }
}

/// `text` with a reference for each `{part}`. Many entries do not declare theirs.
fn filled(text: &str, parts: &IndexMap<String, Input>, is_required: bool, declared: &mut Vec<Variable>) -> String {
    let part = |found: &regex::Captures<'_>| match parts.get(&found[1]) {
        Some(Input { value: Some(value), .. }) => value.clone(),
        part => {
            let is_required = is_required || part.is_some_and(|part| part.is_required);
            part.unwrap_or(&Input::default()).declare(&found[1].to_shouty_snake_case(), is_required, declared)
        }
    };
    crate::pattern!(r"\$?\{([\w-]+)\}").replace_all(text, part).into()
}
