//! What the tool types whose actions are written in a manifest have in common.

pub(crate) mod parameters;
pub(crate) mod shape;
pub(crate) mod slots;

use serde::{Deserialize, Deserializer};

/// Something wrong with a manifest that parsed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub line: Option<u64>,
    pub message: String,
    pub mend: String,
}

/// Something that a manifest lets its tool do. A new or changed one widens access.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Power {
    /// What follows the tool's id in a sentence for the CEO: "can send POST /issues (create_issue)".
    pub words: String,
    /// Changes whenever what would be sent or run does.
    pub detail: String,
}

impl Fault {
    pub(crate) fn at(line: u64, message: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { line: Some(line), message: message.into(), mend: mend.into() }
    }
}

/// Deleting the last entry under a key leaves `key:`, which YAML reads as null.
pub fn or_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(yaml: D) -> Result<T, D::Error> {
    Option::deserialize(yaml).map(Option::unwrap_or_default)
}
