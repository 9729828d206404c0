use serde_json::{Value, json};
use toolroom_runners::openapi::Document;

use crate::support::{BASE, Tool, read};

/// A 3.0 document with these top-level keys added or replaced.
pub fn document(keys: Value) -> Document {
    let mut root = json!({ "openapi": "3.0.3", "info": { "title": "Pets" }, "servers": [{ "url": BASE }] });
    root.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Document::parse(&root.to_string()).unwrap()
}

pub fn manifest(keys: Value) -> Value {
    read(&document(keys).manifest("pets", &[]).unwrap()).unwrap()
}

pub fn import(keys: Value) -> Tool {
    Tool::new(&document(keys).manifest("pets", &[]).unwrap())
}

/// The keys of a document whose one operation is a POST.
pub fn posting(path: &str, operation: Value) -> Value {
    json!({ "paths": { path: { "post": operation } } })
}

pub fn body(media_type: &str, schema: Value) -> Value {
    json!({ "required": true, "content": { media_type: { "schema": schema } } })
}
