//! What a `{{slot}}` stands for in one call.

use serde_json::Value;
use serde_saphyr::Spanned;
use toolroom_kit::template::pieces;
use toolroom_kit::{Call, Secret};

/// A slot in a manifest.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub name: &'a str,
    pub line: u64,
}

pub(crate) fn slots_in(text: &str, line: u64) -> impl Iterator<Item = Slot<'_>> {
    pieces(text).filter_map(move |(_, name)| Some(Slot { name: name?, line }))
}

pub(crate) fn line_of<T>(value: &Spanned<T>) -> u64 {
    value.referenced.line()
}

/// The name of the slot that is all of `text`.
pub(crate) fn whole_slot(text: &str) -> Option<&str> {
    let mut pieces = pieces(text);
    match (pieces.next(), pieces.next()) {
        (Some(("", name)), None) => name,
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Secrets {
    Masked,
    Exposed,
}

#[derive(Clone, Copy)]
pub(crate) struct Values<'a> {
    /// Every parameter, with its argument or default if it has one.
    pub arguments: &'a Arguments<'a>,
    pub call: &'a Call,
    pub secrets: Secrets,
}

pub(crate) type Arguments<'a> = indexmap::IndexMap<&'a str, Option<&'a Value>>;

impl Values<'_> {
    pub fn get(&self, name: &str) -> Option<Value> {
        if let Some(argument) = self.arguments.get(name) {
            return argument.cloned();
        }
        let shown = |secret: Secret| match self.secrets {
            Secrets::Masked => Secret::MASK.into(),
            Secrets::Exposed => secret.expose().into(),
        };
        self.call.setting(name).map(Value::String).or_else(|| self.call.secret(name).map(shown))
    }

    pub fn is_secret(&self, name: &str) -> bool {
        !self.arguments.contains_key(name) && self.call.setting(name).is_none()
    }

    /// `text` with its slots filled, or nothing if one of them has no value. What fills a slot is
    /// never read for slots itself.
    pub fn text(&self, text: &str) -> Option<String> {
        pieces(text).try_fold(String::new(), |filled, (plain, slot)| match slot {
            Some(name) => Some(filled + plain + &as_text(&self.get(name).filter(|value| !value.is_null())?)),
            None => Some(filled + plain),
        })
    }

    /// The same, except that a slot alone keeps the type of its value.
    pub fn value(&self, text: &str) -> Option<Value> {
        whole_slot(text).map_or_else(|| self.text(text).map(Value::String), |name| self.get(name))
    }
}

pub(crate) fn as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        // JSON Schema takes `7.0` for an integer, and services do not.
        Value::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
        _ => value.to_string(),
    }
}
