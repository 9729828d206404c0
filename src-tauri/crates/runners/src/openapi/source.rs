//! The document as JSON, and what its `$ref`s lead to.

use percent_encoding::percent_decode_str;
use serde_json::Value;
use serde_saphyr::{DuplicateKeyPolicy, NonFiniteFloatPolicy};
use toolroom_kit::http::{Url, web_address};
use toolroom_kit::{Failure, Result};

use super::MAX_DOCUMENT_BYTES;
use super::text::Unsupported;

const MAX_REFERENCE_HOPS: usize = 32;

pub(super) struct Source {
    pub root: Value,
    /// In 3.0, the keywords beside a `$ref` mean nothing.
    pub is_3_0: bool,
}

impl Source {
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() as u64 > MAX_DOCUMENT_BYTES {
            return Err(Failure::too_large(format!("The document is over {} MiB.", MAX_DOCUMENT_BYTES >> 20)));
        }
        let root = json_or_yaml(text.trim_start_matches('\u{feff}'))?;
        // Unquoted in YAML, `3.0` is a number.
        let version = root.get("openapi").map(|version| version.to_string().replace('"', ""));
        match version {
            Some(version) if version.split('.').next() == Some("3") => {
                Ok(Self { is_3_0: version.starts_with("3.0"), root })
            }
            Some(version) => Err(refusal(format!("This is OpenAPI {version:.20}, and only version 3 can be read."))),
            None if root.get("swagger").is_some() => Err(refusal("This is Swagger 2, and only OpenAPI 3 can be read.")
                .hint("Convert it first, for example with `npx swagger2openapi`.")),
            None => Err(refusal("This is not an OpenAPI document: it has no `openapi` key at the top.")),
        }
    }

    /// Nothing for a reference to another file or to an address: those are never opened.
    pub fn target(&self, reference: &str) -> Option<&Value> {
        self.root.pointer(&percent_decode_str(reference.strip_prefix('#')?).decode_utf8().ok()?)
    }

    /// `value` itself, or what it refers to in the end.
    pub fn resolve<'a>(&'a self, mut value: &'a Value) -> Result<&'a Value, Unsupported> {
        for _ in 0..MAX_REFERENCE_HOPS {
            let Some(reference) = value["$ref"].as_str() else { return Ok(value) };
            let missing = || format!("It refers to {reference:?}, which is not in this document.");
            value = self.target(reference).ok_or_else(missing)?;
        }
        Err("Its references go round in a circle.".into())
    }
}

pub(super) fn refusal(message: impl Into<String>) -> Failure {
    Failure::new("bad_document", message)
}

fn json_or_yaml(text: &str) -> Result<Value> {
    if text.trim_start().starts_with('{') {
        return serde_json::from_str(text)
            .map_err(|error| refusal(format!("The document is not valid JSON: {error}.")));
    }
    // The defaults suit a settings file, and the largest documents have millions of nodes.
    let budget =
        serde_saphyr::budget! { max_nodes: 4_000_000, max_events: 8_000_000, enforce_alias_anchor_ratio: false };
    let options = serde_saphyr::options! {
        budget: budget,
        with_snippet: false,
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        duplicate_keys: DuplicateKeyPolicy::Error,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let why = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        refusal(format!("The document is neither JSON nor valid YAML: {why}."))
    })
}

pub(super) fn entries(map: &Value) -> impl Iterator<Item = (&str, &Value)> {
    map.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}

/// A server's address, with its variables at their defaults. Nothing if it is relative.
pub(super) fn address(server: &Value) -> Option<Url> {
    let mut parts = server["url"].as_str()?.split('{');
    let start = parts.next()?.to_owned();
    let address = parts.try_fold(start, |address, part| {
        let (name, rest) = part.split_once('}')?;
        let default = &server["variables"][name]["default"];
        let value = default.as_str().map(Into::into).or_else(|| default.as_number().map(ToString::to_string))?;
        Some(address + &value + rest).filter(|address| address.len() <= 2048)
    })?;
    web_address(&address).ok().filter(|_| !address.contains(['{', '}']))
}
