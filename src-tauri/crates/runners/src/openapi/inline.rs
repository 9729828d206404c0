//! A document's schemas as small JSON Schemas with no references.
//!
//! Whatever is left out only ever loosens a schema, so a request that the service would take is
//! never refused. That is why `oneOf` becomes `anyOf`, and why `not`, `if` and
//! `additionalProperties: false` are dropped: each could turn a looser part into a stricter whole.

use serde_json::Value;
use toolroom_kit::json::items;

use super::combine::{Schema, allow_null, any_of, extend_set, merge};
use super::source::{Source, entries};
use super::text::prose;

/// Keeps the stack shallow, and a manifest within the nesting that YAML is read with.
const MAX_NESTING: usize = 20;
/// References can double a schema at every step. This much may be copied for one action.
const BUDGET_BYTES: usize = 128 << 10;
const BYTES_PER_SCHEMA: usize = 16;

const TYPES: [&str; 7] = ["string", "number", "integer", "boolean", "array", "object", "null"];
const FORMATS: [&str; 8] = ["date", "date-time", "time", "duration", "email", "uri", "uuid", "byte"];

/// How much of a schema is spelt out.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    /// Levels of `properties` below a parameter.
    pub depth: usize,
    pub description_chars: usize,
    pub enum_values: usize,
    pub patterns: bool,
}

impl Detail {
    pub const LEAST: Self = Self::new(0, 0, 0);
    /// From the most to the least.
    pub const LEVELS: [Self; 6] = [
        Self::new(5, 300, 500),
        Self::new(3, 200, 500),
        Self::new(2, 120, 200),
        Self::new(1, 120, 50),
        Self::new(0, 60, 20),
        Self::LEAST,
    ];

    const fn new(depth: usize, description_chars: usize, enum_values: usize) -> Self {
        Self { depth, description_chars, enum_values, patterns: true }
    }
}

pub(super) struct Inliner<'a> {
    source: &'a Source,
    pub detail: Detail,
    spent_bytes: usize,
    /// The schemas being inlined, outermost first.
    trail: Vec<&'a Value>,
}

impl<'a> Inliner<'a> {
    pub fn new(source: &'a Source, detail: Detail) -> Self {
        Self { source, detail, spent_bytes: 0, trail: Vec::new() }
    }

    /// From then on, every schema comes out as one that accepts anything.
    pub fn is_spent(&self) -> bool {
        self.spent_bytes > BUDGET_BYTES
    }

    pub fn inline(&mut self, written: &'a Value, depth: usize) -> Schema {
        self.spent_bytes += BYTES_PER_SCHEMA;
        let is_cycle = self.trail.iter().any(|outer| std::ptr::eq(*outer, written));
        if self.is_spent() || is_cycle || self.trail.len() == MAX_NESTING {
            return Schema::new();
        }
        self.trail.push(written);
        let mut schema = self.own_keywords(written, depth);
        if let Some(target) = written["$ref"].as_str().and_then(|reference| self.source.target(reference)) {
            merge(&mut schema, self.inline(target, depth));
        }
        for part in self.inline_each(&written["allOf"], depth) {
            merge(&mut schema, part);
        }
        for variants in [&written["oneOf"], &written["anyOf"]] {
            let variants = self.inline_each(variants, depth);
            merge(&mut schema, any_of(variants));
        }
        self.trail.pop();
        self.finish(schema, written)
    }

    fn inline_each(&mut self, list: &'a Value, depth: usize) -> Vec<Schema> {
        // One schema past the budget accepts anything, and so stands for all the rest.
        let affordable = BUDGET_BYTES.saturating_sub(self.spent_bytes) / BYTES_PER_SCHEMA + 1;
        items(list).iter().take(affordable).map(|schema| self.inline(schema, depth)).collect()
    }

    fn own_keywords(&mut self, written: &'a Value, depth: usize) -> Schema {
        let is_ignored =
            |keyword: &str| self.source.is_3_0 && written.get("$ref").is_some() && keyword != "description";
        let plain = entries(written).filter(|(keyword, _)| !is_ignored(keyword));
        let mut schema: Schema = plain.filter_map(|(keyword, value)| self.plain(keyword, value, written)).collect();
        self.spent_bytes += schema.values().map(|value| value.to_string().len()).sum::<usize>();
        if is_ignored("items") {
            return schema;
        }
        if written["items"].is_object() && written.get("prefixItems").is_none() {
            schema.insert("items".into(), self.inline(&written["items"], depth).into());
        }
        if let Some(depth) = depth.checked_sub(1) {
            schema.extend(self.object_keywords(written, depth));
        }
        schema
    }

    fn object_keywords(&mut self, written: &'a Value, depth: usize) -> Schema {
        let mut schema = Schema::new();
        let mut properties = Schema::new();
        for (name, property) in entries(&written["properties"]) {
            self.spent_bytes += name.len();
            if self.is_spent() {
                return schema;
            }
            properties.insert(name.into(), self.inline(property, depth).into());
        }
        let mut required = Vec::new();
        let names = items(&written["required"]).iter().filter(|name| name.is_string());
        extend_set(&mut required, names.take(BUDGET_BYTES / BYTES_PER_SCHEMA).cloned());
        self.spent_bytes += required.iter().map(|name| name.to_string().len()).sum::<usize>();

        let others = &written["additionalProperties"];
        if written.get("patternProperties").is_some() || others == true {
            schema.insert("additionalProperties".into(), true.into());
        } else if others.is_object() {
            schema.insert("additionalProperties".into(), self.inline(others, depth).into());
        }
        if !properties.is_empty() {
            schema.insert("properties".into(), properties.into());
        }
        schema.insert("required".into(), required.into());
        schema
    }

    /// A keyword that holds no schema, if it is worth keeping and its value is of the right kind.
    fn plain(&self, keyword: &str, value: &Value, written: &Value) -> Option<(String, Value)> {
        let is_among = |value: &Value, words: &[&str]| value.as_str().is_some_and(|word| words.contains(&word));
        let is_scalar = |value: &Value| !value.is_array() && !value.is_object();
        // The bounds of a machine integer tell a model nothing.
        let is_bound = |value: &Value| value.as_f64().is_some_and(|bound| bound.abs() < f64::from(i32::MAX));
        let kept = |is_kept: bool| is_kept.then(|| (keyword.into(), value.clone()));
        match keyword {
            "type" if value.is_array() => {
                let kinds: Vec<_> =
                    TYPES.into_iter().filter(|kind| items(value).iter().any(|each| each == kind)).collect();
                (!kinds.is_empty() && items(value).len() == kinds.len()).then(|| (keyword.into(), kinds.into()))
            }
            "type" => kept(is_among(value, &TYPES)),
            "description" => Some((keyword.into(), prose(value, self.detail.description_chars).into())),
            "title" if written.get("const").is_some() => Some((keyword.into(), prose(value, 40).into())),
            "const" => is_scalar(value).then(|| ("enum".into(), vec![value.clone()].into())),
            "enum" => {
                let is_short =
                    value.as_array().is_some_and(|values| (1..=self.detail.enum_values).contains(&values.len()));
                kept(is_short && items(value).iter().all(is_scalar))
            }
            "default" => kept(is_scalar(value) && !value.is_null()),
            "format" => kept(is_among(value, &FORMATS)),
            "pattern" => kept(value.is_string() && self.detail.patterns),
            "readOnly" | "uniqueItems" => kept(value == true),
            // In 3.0, a flag beside a bound makes it exclusive.
            "minimum" if written["exclusiveMinimum"] == true => self.plain("exclusiveMinimum", value, written),
            "maximum" if written["exclusiveMaximum"] == true => self.plain("exclusiveMaximum", value, written),
            "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => kept(is_bound(value)),
            "minLength" | "maxLength" | "minItems" | "maxItems" => kept(value.is_u64() && is_bound(value)),
            _ => None,
        }
        .filter(|(keyword, value)| keyword != "description" || value != "")
    }

    /// What can be settled only once all the parts of a schema are merged.
    fn finish(&self, mut schema: Schema, written: &Value) -> Schema {
        // With `type: string` and `enum: [1, 2]`, as documents have it, no value could be sent.
        let kind = schema.get("type").and_then(Value::as_str);
        let is_misquoted =
            |value: &Value| !value.is_null() && kind.is_some_and(|kind| value.is_string() != (kind == "string"));
        let values = schema.get("enum").unwrap_or_default();
        if items(values).len() > self.detail.enum_values || items(values).iter().any(is_misquoted) {
            schema.shift_remove("enum");
        }
        if written["nullable"] == true {
            allow_null(&mut schema);
        }
        if written["readOnly"] == true {
            schema.insert("readOnly".into(), true.into());
        }
        if let Some(Value::Array(mut required)) = schema.shift_remove("required") {
            let property = |name: &Value| schema.get("properties")?.get(name.as_str()?);
            required.retain(|name| property(name).is_none_or(|property| property.get("readOnly").is_none()));
            schema.extend((!required.is_empty()).then(|| ("required".into(), required.into())));
        }
        schema
    }
}
