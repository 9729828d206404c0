//! An action's JSON Schema.

use std::sync::OnceLock;

use serde::Deserialize;
use serde_json::{Map, Value};
use serde_saphyr::Spanned;

use super::Fault;
use super::slots::{Arguments, Slot, line_of};

#[derive(Debug, Deserialize)]
#[serde(from = "Option<Spanned<Map<String, Value>>>")]
pub(crate) struct Parameters {
    schema: Map<String, Value>,
    line: Option<u64>,
    /// Compiling is too slow to repeat whenever a toolset is made.
    flaw: OnceLock<Option<String>>,
}

impl From<Option<Spanned<Map<String, Value>>>> for Parameters {
    fn from(written: Option<Spanned<Map<String, Value>>>) -> Self {
        let line = written.as_ref().map(line_of);
        let mut schema = written.map(|written| written.value).unwrap_or_default();
        schema.retain(|_, value| !value.is_null());
        schema.entry("type").or_insert("object".into());
        schema.entry("properties").or_insert(Map::new().into());
        schema.entry("additionalProperties").or_insert(false.into());
        Self { schema, line, flaw: OnceLock::new() }
    }
}

impl Default for Parameters {
    fn default() -> Self {
        None.into()
    }
}

impl Parameters {
    pub fn schema(&self) -> &Map<String, Value> {
        &self.schema
    }

    fn properties(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.schema["properties"].as_object().into_iter().flatten().map(|(name, schema)| (name.as_str(), schema))
    }

    fn required(&self) -> impl Iterator<Item = &str> {
        self.schema.get("required").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.properties().map(|(name, _)| name)
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.schema["properties"].get(name)
    }

    pub fn is_list(&self, name: &str) -> bool {
        self.get(name).is_some_and(|schema| schema["type"] == "array" || schema.get("items").is_some())
    }

    /// The schema of a parameter, or of its items if it is a list.
    pub fn each(&self, name: &str) -> Option<&Value> {
        self.get(name).map(|schema| if self.is_list(name) { &schema["items"] } else { schema })
    }

    pub fn may_be_absent(&self, name: &str) -> bool {
        self.get(name).is_some_and(|schema| schema.get("default").is_none()) && self.required().all(|each| each != name)
    }

    pub fn arguments<'a>(&'a self, given: &'a Value) -> Arguments<'a> {
        self.properties().map(|(name, schema)| (name, given.get(name).or(schema.get("default")))).collect()
    }

    pub fn fault(&self, message: String, mend: &str) -> Fault {
        Fault { line: self.line, message, mend: mend.into() }
    }

    pub fn check(&self) -> Result<(), Fault> {
        let Some(flaw) = self.flaw.get_or_init(|| self.find_flaw()) else { return Ok(()) };
        let mend = "Write `parameters` as the JSON Schema of an object, with each one under `properties`.";
        Err(self.fault(format!("The parameters are not valid: {flaw}."), mend))
    }

    /// Every slot must name a parameter or one of `variables`, and every parameter must have a slot
    /// in `place`.
    pub fn check_use(&self, slots: &[Slot], variables: &[&str], place: &str) -> Result<(), Fault> {
        let is_known = |name| self.get(name).is_some() || variables.contains(&name);
        if let Some(Slot { name, line }) = slots.iter().find(|slot| !is_known(slot.name)) {
            let known: Vec<_> = self.names().chain(variables.iter().copied()).collect();
            let mend = format!("Declare it under `parameters.properties`, or use one of: {}.", known.join(", "));
            return Err(Fault::at(*line, format!("The slot `{name}` names no parameter or variable."), mend));
        }
        self.names().try_for_each(|name| {
            if variables.contains(&name) {
                Err(self.fault(format!("`{name}` is both a parameter and a variable."), "Rename one of them."))
            } else if slots.iter().all(|slot| slot.name != name) {
                let mend = format!("Put \"{{{{{name}}}}}\" in {place}, or remove the parameter.");
                Err(self.fault(format!("The parameter `{name}` is never sent."), &mend))
            } else {
                Ok(())
            }
        })
    }

    fn find_flaw(&self) -> Option<String> {
        let validator = match jsonschema::validator_for(&self.schema.clone().into()) {
            Ok(validator) => validator,
            Err(error) => return Some(format!("at `{}`, {}", error.instance_path(), error.masked())),
        };
        if self.schema["type"] != "object" {
            return Some("their `type` is not `object`".into());
        }
        if let Some(name) = self.required().find(|name| self.get(name).is_none()) {
            return Some(format!("`{name}` is required, but is not among the properties"));
        }
        let defaults = self.properties().filter_map(|(name, schema)| Some((name, schema.get("default")?.clone())));
        validator.iter_errors(&defaults.collect()).find_map(|error| {
            Some(format!(
                "the default of `{}` does not fit: {error}",
                error.instance_path().as_str().strip_prefix('/')?
            ))
        })
    }

    /// The schema without its prose: all that decides which values can be sent.
    pub fn constraints(&self) -> Value {
        without_prose(&self.schema.clone().into())
    }
}

fn without_prose(schema: &Value) -> Value {
    let keyword = |(key, value): (&String, &Value)| {
        let kept = match (key.as_str(), value) {
            ("description" | "title" | "examples", _) => return None,
            ("default" | "const" | "enum", _) => value.clone(),
            ("properties" | "patternProperties" | "$defs", Value::Object(schemas)) => {
                schemas.iter().map(|(name, schema)| (name, without_prose(schema))).collect()
            }
            _ => without_prose(value),
        };
        Some((key.clone(), kept))
    };
    match schema {
        Value::Object(keywords) => keywords.iter().filter_map(keyword).collect(),
        Value::Array(schemas) => schemas.iter().map(without_prose).collect(),
        _ => schema.clone(),
    }
}
