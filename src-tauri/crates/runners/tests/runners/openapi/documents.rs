use serde_json::{Map, Value, json};
use toolroom_kit::Risk;
use toolroom_runners::openapi::{Document, Operation, Outline};

use super::support::{body, document, manifest};
use crate::support::Tool;

const PETS: &str = "\
openapi: 3.0
info: {title: The Pet Store API (beta), description: Sells pets., version: 1}
servers:
  - url: https://{region}.pets.test:{port}/v1/
    variables: {region: {default: eu}, port: {default: 8443}}
security: [{key: []}]
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
paths:
  /pets/{petId}:
    parameters:
      - {name: petId, in: path, required: true, schema: {type: integer}}
    get:
      operationId: getPet
      summary: Find a pet
      responses: {200: {description: It.}}
    put:
      requestBody: {content: {image/png: {}}}
    delete:
      deprecated: true
      description: |
        Remove a pet
        for good.
";

#[test]
fn a_document_becomes_a_manifest_that_a_person_could_have_written() {
    let expected = r#"id: pets
name: The Pet Store API (beta)
description: "Sells pets. It lacks 1 of its document's operations: `toolroom tools operations` says why."
type: openapi
category: integrations
base_url: https://eu.pets.test:8443/v1
env_vars:
  - {name: PETS_API_KEY, label: API key, secret: true, required: true}
auth: {type: header, name: X-Key, token: PETS_API_KEY}
actions:
  get_pet:
    description: Find a pet.
    parameters:
      properties:
        petId: {type: integer}
      required: [petId]
    request: {method: GET, path: "/pets/{{petId}}"}
  delete_pets_pet_id:
    description: Deprecated. Remove a pet for good.
    parameters:
      properties:
        petId: {type: integer}
      required: [petId]
    request: {method: DELETE, path: "/pets/{{petId}}"}
"#;
    for text in [PETS.into(), format!("\u{feff}{}", PETS.replace('\n', "\r\n"))] {
        assert_eq!(Document::parse(&text).unwrap().manifest("pets", &[]).unwrap(), expected);
    }
    let risks: Vec<_> = Tool::new(expected).specs().iter().map(|spec| spec.risk).collect();
    assert_eq!(risks, [Risk::Read, Risk::Destructive]);
}

#[test]
fn the_outline_lists_every_operation() {
    let operation = |name: &str, method: &str, summary: &str, risk, unsupported: Option<&str>| Operation {
        name: name.into(),
        method: method.into(),
        path: "/pets/{petId}".into(),
        summary: summary.into(),
        risk,
        unsupported: unsupported.map(Into::into),
    };
    let why = "Its body is image/png, and only JSON, forms and text can be sent.";
    let expected = Outline {
        id: "pet_store".into(),
        title: "The Pet Store API (beta)".into(),
        base_url: Some("https://eu.pets.test:8443/v1".into()),
        operations: vec![
            operation("get_pet", "GET", "Find a pet", Risk::Read, None),
            operation("put_pets_pet_id", "PUT", "", Risk::Destructive, Some(why)),
            operation("delete_pets_pet_id", "DELETE", "Remove a pet for good.", Risk::Destructive, None),
        ],
    };
    assert_eq!(Document::parse(PETS).unwrap().outline(), expected);
}

#[test]
fn operations_are_picked_by_either_name() {
    let pick = |name: &str| Document::parse(PETS).unwrap().manifest("pets", &[name.into()]);
    assert_eq!(Tool::new(&pick("get_pet").unwrap()).specs().len(), 1);
    assert_eq!(pick("getPet"), pick("get_pet"));
    assert!(pick("get_pets").unwrap_err().hints[0].starts_with("The nearest are get_pet,"));
    assert!(pick("put_pets_pet_id").unwrap_err().message.contains("Its body is image/png"));
}

#[test]
fn wrong_input_is_told_apart() {
    for (text, message) in [
        (r#"{"swagger": "2.0"}"#, "This is Swagger 2"),
        ("openapi: 4.0.0", "This is OpenAPI 4.0.0"),
        ("name: A manifest", "no `openapi` key"),
        ("<html></html>", "no `openapi` key"),
        ("", "no `openapi` key"),
        ("\u{feff}{\"openapi\": \"3.1.0\",\n}", "not valid JSON: trailing comma at line 2"),
        ("openapi: 3.1.0\npaths: [\n", "neither JSON nor valid YAML"),
        ("openapi: 3.1.0\nwebhooks: {}", "no operations"),
    ] {
        let failure = Document::parse(text).err().unwrap();
        assert!(failure.message.contains(message), "{text}: {failure}");
    }
}

#[test]
fn only_a_whole_web_address_becomes_the_base() {
    for (servers, base) in [
        (json!([{ "url": "/v1" }]), None),
        (json!([]), None),
        (json!([{ "url": "https://{tenant}.pets.test" }]), None),
        (json!([{ "url": "https://ada:secret@pets.test" }]), None),
        (json!([{ "url": "wss://pets.test" }, { "url": "https://pets.test" }]), Some("https://pets.test")),
    ] {
        let found = manifest(json!({ "servers": servers, "paths": { "/": { "get": {} } } }));
        assert_eq!(found.get("base_url").map(|url| url.as_str().unwrap()), base, "{servers}");
    }
}

#[test]
fn the_id_is_the_title_s_plain_words_or_else_the_site_s_name() {
    for (title, id) in [
        ("Ada’s REST API", "ada"),
        ("Café Orders", "orders"),
        ("Cafe\u{301} Orders", "orders"),
        ("注文 API", "service"),
    ] {
        let outline = document(json!({ "info": { "title": title }, "paths": { "/": { "get": {} } } })).outline();
        assert_eq!(outline.id, id, "{title}");
    }
}

#[test]
fn actions_get_distinct_plain_names() {
    let named = |id: &str| json!({ "operationId": id });
    let paths = json!({ "/a": { "get": named("pets/list-all"), "put": named("petsListAll"), "post": named("一覧") } });
    let names: Vec<_> =
        document(json!({ "paths": paths })).outline().operations.into_iter().map(|op| op.name).collect();
    assert_eq!(names, ["pets_list_all", "pets_list_all_2", "post_a"]);
}

#[test]
fn a_pick_past_a_manifest_s_limits_says_to_pick_fewer() {
    let wordy = |index| (format!("field{index}"), json!({ "description": "word ".repeat(50) }));
    let many_bytes = json!({ "properties": (0..25).map(wordy).collect::<Map<_, _>>() });
    let many_nodes = json!({ "properties": { "a": { "enum": vec![0; 500] }, "b": { "enum": vec![0; 500] } } });
    for (schema, count) in [(many_bytes, 200), (many_nodes, 260)] {
        let operation = json!({ "post": { "requestBody": body("application/json", schema) } });
        let paths: Value = (0..count).map(|index| (format!("/{index}"), operation.clone())).collect();
        let document = document(json!({ "paths": paths }));
        assert!(document.manifest("pets", &[]).unwrap_err().hints[0].starts_with("Pick fewer"));
        assert!(document.manifest("pets", &["post_1".into()]).is_ok());
    }
}
