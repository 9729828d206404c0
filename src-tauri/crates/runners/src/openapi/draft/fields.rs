//! Flattening an object's schema into one parameter a field.

use indexmap::IndexMap;
use serde_json::Value;
use toolroom_kit::json::items;

use crate::openapi::combine::{Schema, any_of, extend_set, has_type};
use crate::openapi::source::entries;

/// The fields of an object, taken from all of its variants.
#[derive(Default)]
pub(super) struct Fields {
    pub schemas: IndexMap<String, Vec<Schema>>,
    pub required: Vec<Value>,
}

impl Fields {
    /// Nothing unless `schema` is of objects whose fields can all be named.
    pub fn of(schema: &Value) -> Option<Self> {
        let is_open = schema.get("additionalProperties").is_some() || schema.get("allOf").is_some();
        if is_open || schema.get("type").is_some() && !has_type(schema, "object") {
            return None;
        }
        let mut fields = Self { required: items(&schema["required"]).to_vec(), ..Self::default() };
        for (name, field) in entries(&schema["properties"]) {
            fields.schemas.insert(name.into(), field.as_object().cloned().into_iter().collect());
        }
        let variants = items(&schema["anyOf"]).iter().filter(|variant| variant["type"] != "null");
        let variants: Vec<_> = variants.map(Self::of).collect::<Option<_>>()?;
        let always = variants.first().into_iter().flat_map(|first| &first.required);
        let always = always.filter(|name| variants.iter().all(|variant| variant.required.contains(name)));
        extend_set(&mut fields.required, always.cloned());
        for (name, schemas) in variants.into_iter().flat_map(|variant| variant.schemas) {
            if schema["properties"].get(&name).is_none() {
                fields.schemas.entry(name).or_default().extend(schemas);
            }
        }
        for name in fields.required.iter().filter_map(Value::as_str) {
            fields.schemas.entry(name.into()).or_default();
        }
        Some(fields)
    }

    /// Each field that a request may have, and whether it must.
    pub fn into_writable(self) -> impl Iterator<Item = (String, Schema, bool)> {
        let fields = self.schemas.into_iter().map(|(name, variants)| (name, any_of(variants)));
        fields.filter(|(_, schema)| !schema.contains_key("readOnly")).map(move |(name, schema)| {
            let is_required = self.required.iter().any(|required| *required == name);
            (name, schema, is_required)
        })
    }
}
