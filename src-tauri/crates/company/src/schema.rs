//! Checking arguments against an action's JSON Schema.

use jsonschema::Validator;
use serde_json::Value;
use toolroom_kit::{ActionSpec, Failure, Result};

const MAX_FAULTS_NAMED: usize = 5;
const MAX_QUOTED_CHARS: usize = 60;

pub(crate) struct Schema {
    validator: Result<Validator, String>,
    /// "It takes path (required), recursive."
    usage: String,
}

impl Schema {
    pub fn of(spec: &ActionSpec) -> Self {
        let schema = Value::Object(spec.input_schema.clone());
        let required = |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&name.into()));
        let names = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
        let names: Vec<_> =
            names.map(|name| if required(name) { format!("{name} (required)") } else { name.clone() }).collect();
        let takes = if names.is_empty() { "no arguments".into() } else { names.join(", ") };
        Self {
            validator: jsonschema::validator_for(&schema).map_err(|error| error.to_string()),
            usage: format!("`{}` takes {takes}.", spec.name),
        }
    }

    pub fn validate(&self, arguments: &Value) -> Result<()> {
        let broken = |error| Failure::new("broken", format!("The action's schema is not valid: {error}."));
        let faults = self.validator.as_ref().map_err(broken)?.iter_errors(arguments).take(MAX_FAULTS_NAMED);
        let faults: Vec<_> = faults
            .map(|fault| {
                let text = fault.masked_with(brief(fault.instance())).to_string();
                match fault.instance_path().as_str().strip_prefix('/') {
                    Some(argument) => format!("`{argument}`: {text}"),
                    None => text,
                }
            })
            .collect();
        if faults.is_empty() {
            return Ok(());
        }
        Err(Failure::invalid(format!("The arguments are wrong: {}.", faults.join("; "))).hint(&self.usage))
    }
}

fn brief(value: &Value) -> String {
    let text = value.to_string();
    text.char_indices().nth(MAX_QUOTED_CHARS).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
