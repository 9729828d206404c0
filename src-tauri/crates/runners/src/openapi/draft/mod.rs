//! One operation as an action, whose parameters are flat wherever they go in the request.

mod body;
mod fields;
mod parameter;
mod path;
mod prune;

use serde_json::{Map, Value, json};

use super::combine::Schema;
use super::inline::{Detail, Inliner};
use super::route::Route;
use super::security::Security;
use super::source::Source;
use super::text::{Names, Unsupported, identifier, paragraph, slot};

/// A model reads every action's schema in every turn. A larger one is tried with less detail.
const MAX_SCHEMA_BYTES: usize = 8 << 10;

pub(super) struct Draft<'a> {
    source: &'a Source,
    route: &'a Route<'a>,
    security: &'a Security,
    inliner: Inliner<'a>,
    names: Names,
    properties: Map<String, Value>,
    required: Vec<String>,
    request: Value,
}

impl<'a> Draft<'a> {
    /// The action's entry in a manifest, in as much detail as fits.
    pub fn action(source: &'a Source, route: &'a Route, security: &'a Security) -> Result<Value, Unsupported> {
        let mut details = Detail::LEVELS.into_iter();
        let mut draft = loop {
            let mut draft = Self::new(source, route, security, details.next().unwrap_or(Detail::LEAST))?;
            let fits = !draft.inliner.is_spent() && prune::to_fit(&mut draft.properties, MAX_SCHEMA_BYTES);
            if fits || details.len() == 0 {
                break draft;
            }
        };
        // Documents have patterns in the dialects of Java, .NET and Ruby.
        if jsonschema::validator_for(&draft.schema()).is_err() {
            draft = Self::new(source, route, security, Detail { patterns: false, ..draft.inliner.detail })?;
            prune::to_fit(&mut draft.properties, MAX_SCHEMA_BYTES);
        }
        let description = paragraph([route.description()].into_iter().chain(security.caveat(source, route)));
        let mut action = json!({ "description": description });
        if !draft.properties.is_empty() {
            action["parameters"] = draft.schema();
        }
        action["request"] = draft.request;
        Ok(action)
    }

    pub fn new(
        source: &'a Source,
        route: &'a Route,
        security: &'a Security,
        detail: Detail,
    ) -> Result<Self, Unsupported> {
        let mut draft = Self {
            source,
            route,
            security,
            inliner: Inliner::new(source, detail),
            names: security.variables.iter().cloned().chain([toolroom_kit::http::BASE_URL.into()]).collect(),
            properties: Map::new(),
            required: Vec::new(),
            request: json!({ "method": route.method }),
        };
        let parameters = route.parameters(source)?;
        draft.add_path(&parameters)?;
        parameters.into_iter().try_for_each(|parameter| draft.add_parameter(parameter))?;
        draft.add_body()?;
        draft.ask_for_json();
        Ok(draft)
    }

    fn schema(&self) -> Value {
        let mut schema = json!({ "properties": self.properties });
        if !self.required.is_empty() {
            schema["required"] = json!(self.required);
        }
        schema
    }

    /// Adds a parameter for what the service calls `name` in this `place`, and gives its slot.
    fn declare(&mut self, name: &str, place: &str, mut schema: Schema, is_required: bool) -> String {
        let mut notes = Vec::from_iter((!name.is_ascii()).then(|| format!("Sent as {name:?}")));
        // Left as a keyword, it would be sent, and would overwrite what a PATCH meant to leave alone.
        notes.extend(schema.shift_remove("default").map(|default| format!("Default: {default}")));
        if !notes.is_empty() && self.inliner.detail.description_chars > 0 {
            let description = schema.get("description").and_then(Value::as_str).unwrap_or_default();
            schema.insert("description".into(), paragraph([description.into()].into_iter().chain(notes)).into());
        }
        let plain = identifier(name).unwrap_or_else(|| "value".into());
        let name = self.names.take(&[&plain, &format!("{plain}_{place}")]);
        self.properties.insert(name.clone(), schema.into());
        self.required.extend(is_required.then(|| name.clone()));
        slot(&name)
    }
}
