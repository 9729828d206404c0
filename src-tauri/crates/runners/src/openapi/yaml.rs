//! Writing a manifest as a person would.

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_saphyr::{FlowMap, FlowSeq};
use toolroom_kit::Result;

use super::source::refusal;

/// A map up to this long as JSON takes one line.
const MAX_LINE_BYTES: usize = 80;

pub(super) fn write(value: &Value) -> Result<String> {
    let options = serde_saphyr::ser_options! { compact_list_indent: false, prefer_block_scalars: false };
    serde_saphyr::to_string_with_options(&Layout(value), options)
        .map_err(|error| refusal(format!("The manifest could not be written: {error}.")))
}

struct Layout<'a>(&'a Value);

impl Serialize for Layout<'_> {
    fn serialize<S: Serializer>(&self, yaml: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Array(items) if !items.iter().any(Value::is_object) => FlowSeq(items).serialize(yaml),
            Value::Array(items) => yaml.collect_seq(items.iter().map(Layout)),
            Value::Object(entries) if !entries.values().any(Value::is_object) && is_short(self.0) => {
                FlowMap(entries).serialize(yaml)
            }
            Value::Object(entries) => yaml.collect_map(entries.iter().map(|(key, value)| (key, Layout(value)))),
            scalar => scalar.serialize(yaml),
        }
    }
}

fn is_short(value: &Value) -> bool {
    value.to_string().len() <= MAX_LINE_BYTES
}
