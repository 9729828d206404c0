//! Folding `allOf`, `anyOf` and `nullable` into plain schemas, which models follow far better.
//!
//! Each result accepts at least what its inputs would have.

use serde_json::{Map, Value, json};
use toolroom_kit::json::items;

use super::text::paragraph;

pub(super) type Schema = Map<String, Value>;

/// Adds the rules of `other` to `schema`. Where both have a keyword, the one in `schema` stands.
pub(super) fn merge(schema: &mut Schema, other: Schema) {
    for (keyword, theirs) in other {
        match (keyword.as_str(), schema.get_mut(&keyword), theirs) {
            (_, None, theirs) => _ = schema.insert(keyword, theirs),
            ("properties", Some(Value::Object(ours)), Value::Object(theirs)) => {
                for (name, theirs) in theirs {
                    if let (Value::Object(ours), Value::Object(theirs)) =
                        (ours.entry(name).or_insert(json!({})), theirs)
                    {
                        merge(ours, theirs);
                    }
                }
            }
            ("items", Some(Value::Object(ours)), Value::Object(theirs)) => merge(ours, theirs),
            ("required" | "allOf", Some(Value::Array(ours)), Value::Array(theirs)) => extend_set(ours, theirs),
            ("anyOf", Some(_), theirs) => {
                merge(schema, Schema::from_iter([("allOf".into(), json!([{ "anyOf": theirs }]))]))
            }
            _ => {}
        }
    }
}

pub(super) fn any_of(mut variants: Vec<Schema>) -> Schema {
    let count = variants.len();
    variants.retain(|variant| variant.get("type").is_none_or(|kind| kind != "null"));
    let takes_null = variants.len() < count;
    let mut schema = if variants.len() > 1 && variants.iter().all(|variant| variant.contains_key("enum")) {
        one_enum(&variants)
    } else {
        let mut distinct: Vec<Schema> = Vec::new();
        for variant in variants {
            if distinct.iter().all(|known| !rules(known).eq(rules(&variant))) {
                distinct.push(variant);
            }
        }
        if distinct.len() <= 1 {
            distinct.pop().unwrap_or_default()
        } else if distinct.iter().any(|variant| rules(variant).next().is_none()) {
            Schema::new()
        } else {
            Schema::from_iter([("anyOf".into(), distinct.into())])
        }
    };
    if takes_null {
        allow_null(&mut schema);
    }
    schema
}

/// Constants as one `enum`, with their titles as its legend.
fn one_enum(variants: &[Schema]) -> Schema {
    let (mut values, mut kinds) = (Vec::new(), Vec::new());
    for variant in variants {
        extend_set(&mut values, items(&variant["enum"]).iter().cloned());
        extend_set(&mut kinds, [variant.get("type").cloned().unwrap_or_default()]);
    }
    let legend = variants.iter().filter_map(|variant| {
        let (value, title) = (&variant["enum"][0], variant.get("title")?.as_str()?);
        value.is_number().then(|| format!("{value}: {title}"))
    });
    let legend = paragraph([legend.collect::<Vec<_>>().join(", ")]);
    let kind = kinds.pop().filter(|kind| kinds.is_empty() && !kind.is_null());
    let keywords =
        [("type", kind), ("enum", Some(values.into())), ("description", (!legend.is_empty()).then(|| legend.into()))];
    keywords.into_iter().filter_map(|(keyword, value)| Some((keyword.into(), value?))).collect()
}

pub(super) fn allow_null(schema: &mut Schema) {
    schema.shift_remove("allOf");
    for (keyword, choice) in [("type", json!("null")), ("enum", Value::Null), ("anyOf", json!({ "type": "null" }))] {
        match schema.get_mut(keyword) {
            Some(Value::Array(choices)) => extend_set(choices, [choice]),
            Some(only) if *only != choice => *only = json!([only, choice]),
            _ => {}
        }
    }
}

/// Whether `schema`, or a variant of it, is declared to be of this type.
pub(super) fn has_type(schema: &Value, kind: &str) -> bool {
    schema["type"] == kind
        || items(&schema["type"]).iter().any(|each| each == kind)
        || items(&schema["anyOf"]).iter().any(|variant| has_type(variant, kind))
}

fn rules(schema: &Schema) -> impl Iterator<Item = (&String, &Value)> {
    schema.iter().filter(|(keyword, _)| !matches!(keyword.as_str(), "description" | "title" | "default"))
}

pub(super) fn extend_set(set: &mut Vec<Value>, values: impl IntoIterator<Item = Value>) {
    for value in values {
        if !set.contains(&value) {
            set.push(value);
        }
    }
}
