//! Values as the `name=value` pairs of a query or a form.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::manifest::slots::as_text;

/// How a value becomes one text. In pairs with no style, a list repeats its name and a map gives
/// `name[key]`.
#[derive(Debug, Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Style {
    Comma,
    Space,
    Pipe,
    Json,
    Base64,
}

pub(super) fn pairs(fields: &Map<String, Value>, styles: &IndexMap<String, Style>) -> Vec<(String, String)> {
    let given = fields.iter().filter(|(_, value)| !value.is_null());
    given
        .flat_map(|(name, value)| match styles.get(name) {
            Some(style) => style.write(value).map(|text| (name.clone(), text)).into_iter().collect(),
            None => spread(name, value),
        })
        .collect()
}

impl Style {
    /// What follows "is sent" in a sentence.
    pub fn manner(self) -> &'static str {
        match self {
            Self::Comma => "joined by commas",
            Self::Space => "joined by spaces",
            Self::Pipe => "joined by `|`",
            Self::Json => "as JSON in a string",
            Self::Base64 => "in base64",
        }
    }

    pub fn write(self, value: &Value) -> Option<String> {
        let separator = match self {
            Self::Comma => ",",
            Self::Space => " ",
            Self::Pipe => "|",
            Self::Json => return Some(value.to_string()),
            Self::Base64 => return Some(BASE64_STANDARD.encode(as_text(value))),
        };
        let parts: Vec<_> = match value {
            Value::Array(items) => items.iter().map(as_text).collect(),
            Value::Object(fields) => fields.iter().flat_map(|(key, value)| [key.clone(), as_text(value)]).collect(),
            _ => vec![as_text(value)],
        };
        (!parts.is_empty()).then(|| parts.join(separator))
    }
}

fn spread(name: &str, value: &Value) -> Vec<(String, String)> {
    let within = |key: &dyn std::fmt::Display, value| spread(&format!("{name}[{key}]"), value);
    match value {
        Value::Null => Vec::new(),
        Value::Object(fields) => fields.iter().flat_map(|(key, value)| within(key, value)).collect(),
        // Without an index, nothing would say where one map ends and the next begins.
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().enumerate().flat_map(|(index, item)| within(&index, item)).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| spread(name, item)).collect(),
        _ => vec![(name.into(), as_text(value))],
    }
}
