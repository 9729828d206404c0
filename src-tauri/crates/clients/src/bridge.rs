//! Toolroom's own entry in a client's list.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};
use toolroom_kit::{Failure, Result};

use crate::entry::program_name;
use crate::file::Edit;
use crate::{Change, Client, ConfigFile};

const NAME: &str = "toolroom";

/// How a client starts the stdio bridge.
#[derive(Debug, Clone)]
pub struct Bridge {
    pub command: PathBuf,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
}

impl ConfigFile {
    /// The employee that `client` connects as.
    pub fn connected_as(&self, client: Client) -> Option<&str> {
        self.bridges(client).find_map(|(_, entry)| {
            let mut args = entry["args"].as_array()?.iter().filter_map(Value::as_str);
            let flag = args.find(|arg| arg.starts_with("--as"))?;
            flag.strip_prefix("--as=").or_else(|| args.next())
        })
    }

    /// Adds the entry, or brings it up to date. What the user has added to it stays.
    pub fn connect(&self, client: Client, Bridge { command, args, env }: &Bridge) -> Result<Change> {
        let key = client.key();
        let mut entry = json!({ "command": command.to_string_lossy(), "args": args, "env": env });
        let shown: Vec<_> = args.iter().chain(env.values()).cloned().chain([command.display().to_string()]).collect();
        let edits = match self.bridges(client).next() {
            Some((name, _)) => ["command", "args"]
                .map(|field| Edit::set(&[key, name, field], entry[field].take()))
                .into_iter()
                .chain(env.iter().map(|(variable, value)| Edit::set(&[key, name, "env", variable], json!(value))))
                .collect(),
            None if !self.data()[key][NAME].is_null() => {
                let cause = format!("{} has an entry `{NAME}` that is not the stdio bridge.", self.path().display());
                return Err(Failure::new("already_exists", cause).hint("Rename or remove that entry."));
            }
            None => {
                if let (Client::ClaudeCode | Client::Vscode, Some(fields)) = (client, entry.as_object_mut()) {
                    fields.shift_insert(0, "type".into(), "stdio".into());
                }
                vec![Edit::set(&[key, NAME], entry)]
            }
        };
        self.change(&edits, shown)
    }

    pub fn disconnect(&self, client: Client) -> Result<Change> {
        let edits: Vec<_> = self.bridges(client).map(|(name, _)| Edit::remove(&[client.key(), name])).collect();
        let words = self.bridges(client).flat_map(|(_, entry)| {
            entry["args"].as_array().into_iter().flatten().chain([&entry["command"]]).filter_map(Value::as_str)
        });
        self.change(&edits, words.map(Into::into).collect())
    }

    fn bridges(&self, client: Client) -> impl Iterator<Item = (&str, &Value)> {
        let entries = self.data()[client.key()].as_object().into_iter().flatten();
        entries.filter(|(_, entry)| is_bridge(entry)).map(|(name, entry)| (name.as_str(), entry))
    }
}

fn is_bridge(entry: &Value) -> bool {
    entry["command"].as_str().is_some_and(|command| program_name(command) == NAME) && entry["args"][0] == "mcp"
}

/// Whether an entry leads to Toolroom, over stdio or with one of its tokens.
pub(crate) fn is_ours(name: &str, entry: &Value) -> bool {
    name == NAME || is_bridge(entry) || entry.to_string().contains("\"Bearer toolroom_")
}
