//! An operation's body, and the media types that it sends and asks for.

use serde_json::{Value, json};

use super::Draft;
use super::fields::Fields;
use super::parameter::style;
use crate::openapi::source::entries;
use crate::openapi::text::{Unsupported, literal, prose};

const JSON: &str = "application/json";
const FORM: &str = "application/x-www-form-urlencoded";

/// From the most to the least preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Encoding {
    Json,
    /// A type of its own, such as `application/merge-patch+json`.
    JsonDialect,
    Form,
    Text,
}

impl Encoding {
    fn of(media_type: &str, media: &Value) -> Option<Self> {
        let essence = media_type.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
        match essence.as_str() {
            _ if media["schema"]["format"] == "binary" && !essence.starts_with("text/") => None,
            JSON | "*/*" | "application/*" | "application/*+json" => Some(Self::Json),
            FORM => Some(Self::Form),
            name if name.ends_with("+json") || name == "text/json" => Some(Self::JsonDialect),
            name if name.starts_with("text/") || name.ends_with("xml") || name.ends_with("yaml") => Some(Self::Text),
            _ => None,
        }
    }
}

impl Draft<'_> {
    pub(super) fn add_body(&mut self) -> Result<(), Unsupported> {
        let body = self.source.resolve(&self.route.operation["requestBody"])?;
        let is_required = body["required"] == true;
        let content = || entries(&body["content"]);
        let Some((first_type, _)) = content().next() else { return Ok(()) };
        if !is_required && matches!(self.route.method.as_str(), "GET" | "HEAD") {
            return Ok(());
        }
        let offers = content().filter_map(|(name, media)| Some((Encoding::of(name, media)?, name, media)));
        let Some((encoding, media_type, media)) = offers.min_by_key(|(encoding, ..)| *encoding) else {
            return Err(format!("Its body is {first_type}, and only JSON, forms and text can be sent."));
        };
        if matches!(encoding, Encoding::JsonDialect | Encoding::Text) {
            self.request["headers"]["Content-Type"] = literal(media_type)?.into();
        }

        let (key, mut schema) = match encoding {
            Encoding::Text => ("text", json!({ "type": "string" })),
            Encoding::Form => ("form", self.inliner.inline(&media["schema"], self.inliner.detail.depth + 1).into()),
            _ => ("json", self.inliner.inline(&media["schema"], self.inliner.detail.depth + 1).into()),
        };
        for (name, written) in entries(&media["encoding"]).filter(|_| encoding == Encoding::Form) {
            let field = &schema["properties"][name];
            self.set_style(name, style(written, field).filter(|_| !field.is_null() && field["readOnly"] != true));
        }
        // Flat parameters cannot say "these or nothing", which is what an optional body's required fields mean.
        let is_flat = |fields: &Fields| !fields.schemas.is_empty() && (is_required || fields.required.is_empty());
        self.request[key] = match Fields::of(&schema).filter(|fields| is_flat(fields) && !self.inliner.is_spent()) {
            Some(fields) => {
                let slots = fields.into_writable().map(|(name, schema, must)| {
                    let slot = self.declare(&name, "body", schema, must);
                    (name, slot)
                });
                slots.collect()
            }
            None => {
                let description = prose(&body["description"], self.inliner.detail.description_chars);
                if !description.is_empty() {
                    schema["description"] = description.into();
                }
                self.declare("body", "content", schema.as_object().cloned().unwrap_or_default(), is_required).into()
            }
        };
        Ok(())
    }

    /// A service that offers XML too may well send that by default.
    pub(super) fn ask_for_json(&mut self) {
        let mut successes = entries(&self.route.operation["responses"]).filter(|(status, _)| status.starts_with('2'));
        let content = successes.next().and_then(|(_, response)| self.source.resolve(response).ok());
        let content = content.map_or(&Value::Null, |response| &response["content"]);
        if content.get(JSON).is_some() && entries(content).any(|(name, _)| !name.contains("json")) {
            self.request["headers"]["Accept"] = JSON.into();
        }
    }
}
