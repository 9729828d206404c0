use serde_json::{Value, json};

use super::support::{body, document, import, posting};
use crate::support::{TOKEN, Tool};

const JSON: &str = "content-type: application/json";

fn names(tool: &Tool) -> Vec<&str> {
    tool.specs()[0].input_schema["properties"].as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn parameters_are_flat_and_clashes_are_named_by_place() {
    let parameters =
        [("id", "path"), ("id", "query"), ("X-Trace", "header"), ("$filter[a.b]", "query"), ("BASE_URL", "query")];
    let parameters = parameters.map(|(name, place)| json!({ "name": name, "in": place }));
    let schema =
        json!({ "properties": { "id": {}, "名前": {}, "<<": {}, "made": { "readOnly": true } }, "required": ["made"] });
    let tool = import(posting("/pets/{id}/", json!({ "parameters": parameters, "requestBody": body("*/*", schema) })));
    assert_eq!(
        names(&tool),
        ["id", "id_query", "X-Trace", "filter_a_b", "BASE_URL_query", "id_body", "value", "value_body"]
    );
    assert_eq!(tool.specs()[0].input_schema["properties"]["value"]["description"], r#"Sent as "名前"."#);
    let arguments = names(&tool).into_iter().zip(1..).collect();
    assert_eq!(
        tool.wire(arguments),
        ["POST /pets/1/?id=2&%24filter%5Ba.b%5D=4&BASE_URL=5", JSON, "x-trace: 3", r#"{"id":6,"名前":7,"<<":8}"#]
    );
}

#[test]
fn each_style_is_sent_as_the_specification_shows() {
    let (list, map) = (json!({ "type": "array" }), json!({ "type": "object", "properties": { "R": {}, "G": {} } }));
    let (colors, rgb) = (json!({ "c": ["a", "b"] }), json!({ "c": { "R": 1, "G": 2 } }));
    for (place, how, schema, arguments, sent) in [
        ("query", json!({}), &list, &colors, "/x?c=a&c=b"),
        ("query", json!({ "explode": false }), &list, &colors, "/x?c=a%2Cb"),
        ("query", json!({ "style": "spaceDelimited" }), &list, &colors, "/x?c=a+b"),
        ("query", json!({ "style": "pipeDelimited" }), &list, &colors, "/x?c=a%7Cb"),
        ("query", json!({ "explode": false }), &map, &rgb, "/x?c=R%2C1%2CG%2C2"),
        ("query", json!({ "style": "deepObject" }), &map, &rgb, "/x?c%5BR%5D=1&c%5BG%5D=2"),
        ("query", json!({}), &map, &rgb["c"], "/x?R=1&G=2"),
        ("query", json!({ "content": { "application/json": {} } }), &list, &colors, "/x?c=%5B%22a%22%2C%22b%22%5D"),
        ("path", json!({}), &list, &colors, "/xa,b"),
        ("path", json!({ "style": "label" }), &list, &colors, "/x.a,b"),
        ("path", json!({ "style": "matrix" }), &list, &colors, "/x;c=a,b"),
    ] {
        let mut parameter = json!({ "name": "c", "in": place, "schema": schema });
        parameter.as_object_mut().unwrap().extend(how.as_object().unwrap().clone());
        let tool = import(posting(if place == "path" { "/x{c}" } else { "/x" }, json!({ "parameters": [parameter] })));
        assert_eq!(tool.wire(arguments.clone()), [format!("POST {sent}")], "{how}");
    }
}

#[test]
fn paths_are_taken_as_documents_write_them() {
    let spanning = json!({ "parameters": [{ "name": "v", "in": "path", "x-multi-segment": true }] });
    for (path, operation, sent) in [
        ("/a%20b/{v}:run", json!({}), "/a%20b/x%2Fy:run"),
        ("/{v}/{v}?beta=true&n=1.0#second", json!({}), "/x%2Fy/x%2Fy?beta=true&n=1.0"),
        ("/files/{v}", spanning, "/files/x/y"),
    ] {
        assert_eq!(import(posting(path, operation)).wire(json!({ "v": "x/y" })), [format!("POST {sent}")]);
    }
}

#[test]
fn a_body_is_flat_unless_that_would_lose_something() {
    let object = json!({ "type": "object", "properties": { "a": {} } });
    let variants = json!({ "oneOf": [object, { "properties": { "b": {} } }] });
    let optional =
        json!({ "content": { "application/json": { "schema": { "properties": { "a": {} }, "required": ["a"] } } } });
    let open = json!({ "properties": { "a": {} }, "additionalProperties": true });
    let (form, patch) = ("application/x-www-form-urlencoded", "application/merge-patch+json");
    for (written, arguments, kind, sent) in [
        (body(form, object.clone()), json!({ "a": "x y" }), form, "a=x+y"),
        (body(patch, object), json!({ "a": null }), patch, r#"{"a":null}"#),
        (body("application/json", variants), json!({ "b": 1 }), "application/json", r#"{"b":1}"#),
        (body("application/json", json!({ "type": "array" })), json!({ "body": [1] }), "application/json", "[1]"),
        (body("application/json", open), json!({ "body": { "z": 1 } }), "application/json", r#"{"z":1}"#),
        (optional, json!({ "body": { "a": 1 } }), "application/json", r#"{"a":1}"#),
        (body("text/csv", json!({})), json!({ "body": "a,b" }), "text/csv", "a,b"),
    ] {
        let tool = import(posting("/x", json!({ "requestBody": written })));
        assert_eq!(tool.wire(arguments)[1..], [format!("content-type: {kind}"), sent.into()]);
    }
}

#[test]
fn the_service_s_defaults_are_described_and_not_sent() {
    let schema =
        json!({ "properties": { "public": { "type": "boolean", "default": true, "description": "Show it" } } });
    let tool = import(posting("/x", json!({ "requestBody": body("application/json", schema) })));
    assert_eq!(tool.specs()[0].input_schema["properties"]["public"]["description"], "Show it. Default: true.");
    assert_eq!(tool.wire(json!({})), ["POST /x", JSON, "{}"]);
}

#[test]
fn json_is_asked_for_where_there_is_a_choice() {
    let responses = json!({ "200": { "content": { "application/xml": {}, "application/json": {} } } });
    assert_eq!(import(posting("/x", json!({ "responses": responses }))).wire(json!({}))[1], "accept: application/json");
}

#[test]
fn no_argument_sets_a_credential_or_the_method() {
    let parameters = ["X-Key", "Authorization", "Host", "X-HTTP-Method-Override", "X-Fine"];
    let mut keys =
        posting("/x", json!({ "parameters": parameters.map(|name| json!({ "name": name, "in": "header" })) }));
    keys["components"] = json!({ "securitySchemes": { "key": { "type": "apiKey", "in": "header", "name": "x-key" } } });
    assert_eq!(names(&import(keys)), ["X-Fine"]);
}

#[test]
fn an_operation_that_cannot_be_sent_says_why() {
    let taking = |parameter: Value| json!({ "parameters": [parameter] });
    for (path, operation, why) in [
        ("/x", taking(json!({ "$ref": "https://service.test/p.json" })), "not in this document"),
        ("/x", taking(json!({ "$ref": "#/paths/~1x/post/parameters/0" })), "circle"),
        ("/x", taking(json!({ "name": "s", "in": "cookie", "required": true })), "in a cookie"),
        (
            "/x",
            taking(json!({ "name": "q", "in": "query", "required": true, "schema": { "type": "object" } })),
            "query keys",
        ),
        ("/x", json!({ "requestBody": body("multipart/form-data", json!({})) }), "multipart/form-data"),
        ("/x", json!({ "servers": [{ "url": "https://other.test" }] }), "served from https://other.test"),
        ("/../x", json!({}), "`..`"),
        ("/%2e%2e/x", json!({}), "`..`"),
    ] {
        let document = document(posting(path, operation));
        assert!(document.outline().operations[0].unsupported.as_ref().unwrap().contains(why), "{why}");
        assert!(document.manifest("pets", &[]).unwrap_err().message.contains(why));
    }
}

#[test]
fn a_document_s_text_never_becomes_a_slot() {
    for (path, operation) in [
        ("/{{TOKEN}}", json!({})),
        ("/%7B%7BTOKEN%7D%7D", json!({})),
        ("/x?leak={{TOKEN}}", json!({})),
        ("/x", json!({ "requestBody": body("application/{{TOKEN}}+json", json!({})) })),
    ] {
        let found = document(posting(path, operation)).manifest("pets", &[]);
        assert!(found.unwrap_err().message.contains("stray brace"), "{path}");
    }

    let sly = json!({ "default": "{{PETS_TOKEN}}" });
    let parameters = json!([{ "name": "{{PETS_TOKEN}}", "in": "query", "schema": sly }]);
    let schema = json!({ "properties": { "PETS_TOKEN": sly, "a}}{{PETS_TOKEN": sly } });
    let mut keys = posting("/{PETS_TOKEN}", json!({ "parameters": parameters, "requestBody": body("*/*", schema) }));
    keys["components"] = json!({ "securitySchemes": { "key": { "type": "http", "scheme": "bearer" } } });
    let tool = import(keys).set("PETS_TOKEN", TOKEN);
    let everything = names(&tool).into_iter().map(|name| (name, "x")).collect();
    for arguments in [json!({ "PETS_TOKEN_path": "x" }), everything] {
        let leaks: Vec<_> = tool.wire(arguments).into_iter().filter(|line| line.contains(TOKEN)).collect();
        assert_eq!(leaks, ["authorization: Bearer planted-token"]);
    }
}
