//! Defaults that the CEO has set for a tool's arguments.

use serde::de::DeserializeOwned;
use serde_json::Value;
use toolroom_kit::prelude::*;

/// An argument if it was given, and otherwise the setting `name`, which takes the same values.
pub fn or_setting<T: DeserializeOwned>(argument: Option<T>, call: &Call, name: &str) -> Result<T> {
    if let Some(argument) = argument {
        return Ok(argument);
    }
    let text = call.setting(name).unwrap_or_default();
    T::deserialize(serde_json::from_str(&text).unwrap_or(Value::String(text)))
        .map_err(|error| Failure::unfit(name, &format!("cannot be used: {error}")))
}
