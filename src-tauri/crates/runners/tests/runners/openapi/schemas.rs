use serde_json::{Map, Value, json};

use super::support::{body, import, posting};
use crate::support::Tool;

fn to(name: &str) -> Value {
    json!({ "$ref": format!("#/components/schemas/{name}") })
}

/// A tool whose body has these fields.
fn taking(version: &str, fields: Value, schemas: Value) -> Tool {
    let mut keys = posting("/x", json!({ "requestBody": body("application/json", json!({ "properties": fields })) }));
    (keys["openapi"], keys["components"]) = (version.into(), json!({ "schemas": schemas }));
    import(keys)
}

fn parameter<'a>(tool: &'a Tool, name: &str) -> &'a Value {
    &tool.specs()[0].input_schema["properties"][name]
}

#[test]
fn a_schema_becomes_plain_json_schema() {
    let schemas = json!({
        "Id": { "type": "string", "description": "An id." },
        "a/b c": { "type": "boolean" },
        "Named": { "type": "object", "properties": { "name": {} }, "required": ["name"], "additionalProperties": false },
    });
    for (written, expected) in [
        (to("a~1b%20c"), json!({ "type": "boolean" })),
        (json!({ "$ref": "other.yaml#/Id" }), json!({})),
        (json!({ "$ref": "#/components/schemas/Id", "type": "integer" }), schemas["Id"].clone()),
        (
            json!({ "type": "string", "enum": ["007", "on"], "nullable": true }),
            json!({ "type": ["string", "null"], "enum": ["007", "on", null] }),
        ),
        (
            json!({ "allOf": [to("Id")], "nullable": true }),
            json!({ "type": ["string", "null"], "description": "An id." }),
        ),
        (
            json!({ "oneOf": [{ "type": "null" }, to("Id")] }),
            json!({ "type": ["string", "null"], "description": "An id." }),
        ),
        (
            json!({ "minimum": 0, "exclusiveMinimum": true, "maximum": 9, "exclusiveMaximum": false }),
            json!({ "exclusiveMinimum": 0, "maximum": 9 }),
        ),
        (json!({ "type": "file", "required": true, "maxLength": "9", "example": 1, "x-a": 1 }), json!({})),
        (json!({ "type": "string", "enum": [1, true, "x"] }), json!({ "type": "string" })),
        (json!({ "type": "integer", "enum": ["1"] }), json!({ "type": "integer" })),
        (json!({ "uniqueItems": true }), json!({ "uniqueItems": true })),
        (json!({ "pattern": "^a+$" }), json!({ "pattern": "^a+$" })),
        (json!({ "pattern": "[\\p{Java}" }), json!({})),
        (
            json!({ "type": "integer", "oneOf": [{ "const": 1, "title": "DM" }, { "const": 2, "title": "VOICE" }] }),
            json!({ "type": "integer", "enum": [1, 2], "description": "1: DM, 2: VOICE." }),
        ),
        (
            json!({ "allOf": [to("Named"), { "properties": { "age": {}, "id": { "readOnly": true } }, "required": ["age", "id"] }] }),
            json!({ "type": "object", "properties": { "name": {}, "age": {}, "id": { "readOnly": true } }, "required": ["name", "age"] }),
        ),
    ] {
        assert_eq!(*parameter(&taking("3.0.3", json!({ "v": written }), schemas.clone()), "v"), expected, "{written}");
    }
}

#[test]
fn in_3_1_the_keywords_beside_a_reference_count() {
    let fields = json!({ "v": { "$ref": "#/components/schemas/Id", "maxLength": 3 } });
    let tool = taking("3.1.0", fields, json!({ "Id": { "type": "string" } }));
    assert_eq!(*parameter(&tool, "v"), json!({ "type": "string", "maxLength": 3 }));
}

#[test]
fn what_is_left_out_never_refuses_a_valid_value() {
    let far = json!({ "$ref": "other.yaml" });
    let text = json!({ "type": "string" });
    for (written, valid) in [
        (json!({ "oneOf": [text, far] }), json!("a")),
        (json!({ "oneOf": [text, far] }), json!(1)),
        (json!({ "not": far }), json!(1)),
        (json!({ "prefixItems": [{ "type": "integer" }], "items": text }), json!([1, "a"])),
        (json!({ "patternProperties": { "^n": {} }, "additionalProperties": text }), json!({ "n": 1 })),
        (json!({ "enum": ["a", { "b": 1 }] }), json!({ "b": 1 })),
        (json!({ "enum": (0..600).collect::<Value>() }), json!(599)),
        (json!({ "anyOf": [{ "const": 1 }, { "enum": (2..600).collect::<Value>() }] }), json!(599)),
        (json!({ "anyOf": [{ "type": "string", "enum": ["a"] }, { "type": "integer", "enum": [1] }] }), json!("a")),
    ] {
        assert!(taking("3.1.0", json!({ "v": written }), json!({})).accepts(&json!({ "v": valid })), "{written}");
    }
}

#[test]
fn a_cycle_ends_in_a_schema_that_takes_anything() {
    let node = json!({ "type": "object", "properties": { "name": { "type": "string" }, "child": to("Node") } });
    let tool =
        taking("3.0.3", json!({ "v": to("Node"), "w": to("Loop") }), json!({ "Node": node, "Loop": to("Loop") }));
    assert!(tool.accepts(&json!({ "v": { "child": { "child": { "name": "a" } } }, "w": 1 })));
    assert!(!tool.accepts(&json!({ "v": { "name": 1 } })));
}

#[test]
fn references_that_multiply_still_give_a_small_schema() {
    let by_fields =
        |next: Value| json!({ "properties": ('a'..='z').map(|name| (name, next.clone())).collect::<Value>() });
    let by_parts = |next: Value| json!({ "allOf": vec![next; 26] });
    let by_variants = |next: Value| json!({ "anyOf": [{ "items": next }, { "items": next, "minItems": 1 }, next] });
    for step in [by_fields as fn(Value) -> Value, by_parts, by_variants] {
        let schemas: Map<_, _> =
            (0..200).map(|level| (level.to_string(), step(to(&(level + 1).to_string())))).collect();
        let tool = taking("3.0.3", json!({ "v": to("0"), "w": { "type": "string" } }), schemas.into());
        let schema = json!(tool.specs()[0].input_schema).to_string();
        assert!(schema.len() < 9000 && !schema.contains("$ref"), "{schema}");
        let value = json!({ "v": { "a": { "b": [[1]] } } });
        assert!(tool.accepts(&value) || tool.accepts(&json!({ "body": value })), "{schema}");
    }
}

#[test]
fn a_huge_parameter_does_not_cost_the_others_their_detail() {
    let field = json!({ "type": "object", "properties": { "n": { "type": "integer" } }, "required": ["n"] });
    let huge = json!({ "properties": (0..200).map(|name| (name.to_string(), field.clone())).collect::<Value>() });
    let small = json!({ "properties": { "inner": field } });
    let tool = taking("3.0.3", json!({ "huge": huge, "small": small }), json!({}));
    assert_eq!(parameter(&tool, "huge")["properties"]["7"], json!({ "type": "object" }));
    assert_eq!(*parameter(&tool, "small"), small);
}
