//! The parameters of an operation's query and headers.

use serde_json::Value;
use toolroom_kit::http::header_name;

use super::Draft;
use super::fields::Fields;
use crate::openapi::combine::has_type;
use crate::openapi::source::entries;
use crate::openapi::text::{Unsupported, prose};

/// No argument sets these. OpenAPI says to ignore the first three, and the last three would let a
/// `read` action write.
const RESERVED_HEADERS: [&str; 8] = [
    "accept",
    "content-type",
    "authorization",
    "accept-encoding",
    "cookie",
    "x-http-method",
    "x-http-method-override",
    "x-method-override",
];

impl<'a> Draft<'a> {
    pub(super) fn add_parameter(&mut self, parameter: &'a Value) -> Result<(), Unsupported> {
        let (Some(place), Some(name)) = (parameter["in"].as_str(), parameter["name"].as_str()) else {
            return Err("One of its parameters has no `name` or no `in`.".into());
        };
        let is_required = parameter["required"] == true;
        let is_reserved = |name| header_name(name).ok().is_none_or(|name| RESERVED_HEADERS.contains(&name.as_str()));
        match place {
            _ if self.security.places.iter().any(|taken| taken.eq_ignore_ascii_case(name)) => Ok(()),
            "path" => Ok(()),
            "query" => self.add_query_parameter(name, parameter),
            "header" if is_reserved(name) => Ok(()),
            "header" => {
                let schema = self.schema_of(parameter).as_object().cloned().unwrap_or_default();
                self.request["headers"][name] = self.declare(name, place, schema, is_required).into();
                Ok(())
            }
            "cookie" if !is_required => Ok(()),
            _ => Err(format!("It needs `{name}` in a {place}, which cannot be sent.")),
        }
    }

    fn add_query_parameter(&mut self, name: &str, parameter: &'a Value) -> Result<(), Unsupported> {
        let is_required = parameter["required"] == true;
        let schema = self.schema_of(parameter);
        let style = style(parameter, &schema);
        if schema["type"] != "object" || style.is_some() || parameter["style"] == "deepObject" {
            if self.request["query"].get(name).is_none() {
                let slot = self.declare(name, "query", schema.as_object().cloned().unwrap_or_default(), is_required);
                self.request["query"][name] = slot.into();
                self.set_style(name, style);
            }
            return Ok(());
        }
        // Its fields are the query's own keys, and those are not for an agent to choose.
        let mut schema = self.inliner.inline(&parameter["schema"], 1);
        schema.shift_remove("additionalProperties");
        let fields = Fields::of(&schema.into()).unwrap_or_default();
        if is_required && fields.schemas.is_empty() {
            return Err(format!("Its parameter `{name}` stands for query keys that it does not name."));
        }
        for (key, schema, must) in fields.into_writable() {
            if self.request["query"].get(&key).is_none() && !self.security.places.contains(&key) {
                self.request["query"][&key] = self.declare(&key, "query", schema, is_required && must).into();
            }
        }
        Ok(())
    }

    pub(super) fn set_style(&mut self, key: &str, style: Option<&str>) {
        if let Some(style) = style {
            self.request["styles"][key] = style.into();
        }
    }

    pub(super) fn schema_of(&mut self, parameter: &'a Value) -> Value {
        let holder = entries(&parameter["content"]).next().map_or(parameter, |(_, media)| media);
        let mut schema = self.inliner.inline(&holder["schema"], self.inliner.detail.depth);
        let description = prose(&parameter["description"], self.inliner.detail.description_chars);
        schema.extend((!description.is_empty()).then(|| ("description".into(), description.into())));
        schema.into()
    }
}

/// The manifest's style for a parameter, or for the `encoding` of a form's field.
pub(super) fn style(written: &Value, schema: &Value) -> Option<&'static str> {
    let mut types = entries(&written["content"]).map(|(name, _)| name).chain(written["contentType"].as_str());
    if types.any(|name| name.contains("json")) {
        return Some("json");
    }
    let style = written["style"].as_str().unwrap_or("form");
    let explodes = written["explode"].as_bool().unwrap_or(style == "form");
    match style {
        _ if explodes || !(has_type(schema, "array") || has_type(schema, "object")) => None,
        "spaceDelimited" => Some("space"),
        "pipeDelimited" => Some("pipe"),
        "deepObject" => None,
        _ => Some("comma"),
    }
}
