//! An operation's path template.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::form_urlencoded;

use super::Draft;
use crate::openapi::combine::has_type;
use crate::openapi::text::{Unsupported, literal};

impl<'a> Draft<'a> {
    pub(super) fn add_path(&mut self, parameters: &[&'a Value]) -> Result<(), Unsupported> {
        // A path may have one operation a method, so documents tell others apart by a `#` or a `?`.
        let template = self.route.path.split('#').next().unwrap_or_default();
        let (template, query) = template.split_once('?').unwrap_or((template, ""));
        let template = template.strip_prefix('/').unwrap_or(template);

        let mut slots = HashMap::new();
        let mut parts = template.split('{');
        let mut path = format!("/{}", plain(parts.next().unwrap_or_default())?);
        for part in parts {
            let (name, rest) = part.split_once('}').ok_or("Its path has a stray brace.")?;
            if !slots.contains_key(name) {
                let declared = parameters.iter().find(|each| each["in"] == "path" && each["name"] == name);
                slots.insert(name, self.add_path_parameter(name, declared.copied())?);
            }
            path.extend([slots[name].as_str(), &plain(rest)?]);
        }
        if path[1..].split_terminator('/').any(|name| matches!(name, "" | "." | "..")) {
            return Err("Its path has `//`, `.` or `..` in it.".into());
        }
        // GitHub marks a file's path, which may have slashes.
        let spans = |name| parameters.iter().any(|each| each["name"] == name && each["x-multi-segment"] == true);
        let last = template.rsplit_once("/{").and_then(|(_, last)| last.strip_suffix('}'));
        if last.is_some_and(spans)
            && let Some(open) = path.strip_suffix("}}")
        {
            path = format!("{open}...}}}}");
        }
        self.request["path"] = path.into();
        for (key, value) in form_urlencoded::parse(query.as_bytes()) {
            self.request["query"][&*key] = literal(&value)?.into();
        }
        Ok(())
    }

    fn add_path_parameter(&mut self, name: &str, declared: Option<&'a Value>) -> Result<String, Unsupported> {
        let schema = declared.map_or_else(|| json!({ "type": "string" }), |declared| self.schema_of(declared));
        let declared = declared.unwrap_or(&Value::Null);
        let mark = match declared["style"].as_str() {
            Some("label") => ".".into(),
            Some("matrix") => format!(";{}=", plain(name)?),
            _ => String::new(),
        };
        let is_spread = declared["explode"] == true && !mark.is_empty() && has_type(&schema, "array");
        if is_spread || schema["type"] == "object" {
            return Err(format!("Its path parameter `{name}` is spread over several values."));
        }
        Ok(mark + &self.declare(name, "path", schema.as_object().cloned().unwrap_or_default(), true))
    }
}

/// A manifest's path is encoded when it is sent, so here it is decoded.
fn plain(text: &str) -> Result<String, Unsupported> {
    let decoded = percent_decode_str(text).decode_utf8_lossy();
    if decoded.contains(['?', '#']) || decoded.matches('/').count() != text.matches('/').count() {
        return Err("Its path has an encoded `/`, `?` or `#`.".into());
    }
    literal(&decoded).map(Into::into)
}
