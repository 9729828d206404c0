//! Making room in an action's schema, so that one huge parameter does not cost the others their detail.

use serde_json::{Map, Value};
use toolroom_kit::json::items;

use crate::openapi::combine::{any_of, merge};
use crate::openapi::source::entries;

/// Takes the deepest fields off the largest parameter until all of them fit, and says whether they do.
pub(super) fn to_fit(parameters: &mut Map<String, Value>, max_bytes: usize) -> bool {
    let measure = |schema: &Value| (schema.to_string().len(), depth(schema));
    let mut measured: Vec<_> = parameters.values_mut().map(|schema| (measure(schema), schema)).collect();
    while measured.iter().map(|((bytes, _), _)| bytes).sum::<usize>() > max_bytes {
        let nested = measured.iter_mut().filter(|((_, depth), _)| *depth > 0);
        let Some((size, schema)) = nested.max_by_key(|(size, _)| *size) else { return false };
        cut(schema, size.1 - 1);
        *size = measure(schema);
    }
    true
}

/// Levels of `properties`.
fn depth(schema: &Value) -> usize {
    let fields = entries(&schema["properties"]).map(|(_, field)| field).chain(schema.get("additionalProperties"));
    let parts = schema.get("items").into_iter().chain(items(&schema["anyOf"])).chain(items(&schema["allOf"]));
    fields.map(|field| depth(field) + 1).chain(parts.map(depth)).max().unwrap_or(0)
}

fn cut(schema: &mut Value, depth: usize) {
    let Some(schema) = schema.as_object_mut() else { return };
    if depth == 0 {
        schema.retain(|keyword, _| !matches!(keyword.as_str(), "properties" | "additionalProperties" | "required"));
    }
    for (keyword, value) in schema.iter_mut() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(fields)) => fields.values_mut().for_each(|field| cut(field, depth - 1)),
            ("additionalProperties", others) => cut(others, depth - 1),
            ("items", item) => cut(item, depth),
            ("anyOf" | "allOf", Value::Array(parts)) => parts.iter_mut().for_each(|part| cut(part, depth)),
            _ => {}
        }
    }
    // Variants that differed only in what was cut are now the same.
    if let Some(variants) = schema.shift_remove("anyOf") {
        merge(schema, any_of(items(&variants).iter().filter_map(Value::as_object).cloned().collect()));
    }
}
