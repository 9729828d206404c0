use serde_json::{Value, json};

use super::support::{document, import, manifest};
use crate::support::read;

fn secured(schemes: Value, security: Value) -> Value {
    json!({ "components": { "securitySchemes": schemes }, "security": security, "paths": { "/x": { "get": {} } } })
}

fn key(place: &str, name: &str) -> Value {
    json!({ "type": "apiKey", "in": place, "name": name })
}

fn oauth() -> Value {
    let flow = json!({ "authorizationUrl": "https://id.test/authorize", "tokenUrl": "/token" });
    json!({ "type": "oauth2", "flows": { "authorizationCode": flow } })
}

#[test]
fn each_key_scheme_signs_requests() {
    let bot = json!({ "type": "apiKey", "in": "header", "name": "Authorization", "description": "Discord bot token" });
    for (scheme, sent) in [
        (key("header", "X-Key"), "x-key: key"),
        (key("query", "k"), "GET /x?k=key"),
        (key("cookie", "session"), "cookie: session=key"),
        (bot, "authorization: Bot token"),
        (json!({ "type": "http", "scheme": "Bearer" }), "authorization: Bearer token"),
        (json!({ "type": "http", "scheme": "DSN" }), "authorization: DSN token"),
        (json!({ "type": "http", "scheme": "basic" }), "authorization: Basic YTpi"),
        (json!({ "type": "oauth2", "flows": { "implicit": {} } }), "authorization: Bearer token"),
    ] {
        let tool = import(secured(json!({ "s": scheme }), json!([{ "s": [] }])));
        let tool = tool.set("PETS_API_KEY", "key").set("PETS_TOKEN", "token");
        let tool = tool.set("PETS_USERNAME", "a").set("PETS_PASSWORD", "b");
        assert_eq!(tool.wire(json!({})).pop().unwrap(), sent);
    }
}

#[test]
fn with_no_usable_scheme_a_bearer_token_is_optional() {
    for schemes in [json!(null), json!({ "s": { "type": "mutualTLS" } })] {
        let keys = secured(schemes, json!([{ "s": [] }]));
        assert_eq!(manifest(keys.clone())["env_vars"][0]["required"], false);
        let tool = import(keys);
        assert_eq!(tool.wire(json!({})), ["GET /x"]);
        assert_eq!(tool.set("PETS_TOKEN", "token").wire(json!({})), ["GET /x", "authorization: Bearer token"]);
    }
}

#[test]
fn keys_that_go_together_are_both_sent() {
    let schemes = json!({ "a": key("header", "X-App"), "b": key("query", "token") });
    let tool =
        import(secured(schemes, json!([{ "a": [], "b": [] }]))).set("PETS_API_KEY", "1").set("PETS_API_KEY_2", "2");
    assert_eq!(tool.wire(json!({})), ["GET /x?token=2", "x-app: 1"]);
}

#[test]
fn a_sign_in_asks_for_the_scopes_of_the_picked_operations_only() {
    let needing = |scopes: &[&str]| json!({ "security": [{ "o": scopes }] });
    let mut keys = secured(json!({ "o": oauth() }), json!([]));
    keys["paths"] = json!({ "/x": { "get": needing(&["read"]), "put": needing(&["read", "write"]), "delete": needing(&["admin"]) } });
    let found: Value = read(&document(keys).manifest("pets", &["get_x".into(), "put_x".into()]).unwrap()).unwrap();
    let expected = json!({
        "service_name": "pets",
        "authorize_url": "https://id.test/authorize",
        "token_url": "https://service.test/token",
        "scopes": ["read", "write"],
        "client_id_env": "PETS_CLIENT_ID",
        "client_secret_env": "PETS_CLIENT_SECRET",
        "redirect_port": 8585,
    });
    assert_eq!((&found["oauth"], &found["auth"]), (&expected, &json!({ "type": "oauth" })));
}

#[test]
fn client_credentials_are_used_where_there_is_no_other_flow() {
    let scheme = json!({ "type": "oauth2", "flows": { "clientCredentials": { "tokenUrl": "https://id.test/token" } } });
    let found = manifest(secured(json!({ "o": scheme }), json!([{ "o": [] }])));
    assert_eq!((&found["oauth"]["grant"], found["oauth"].get("authorize_url")), (&json!("client_credentials"), None));
}

#[test]
fn a_key_is_preferred_where_it_works_and_optional_where_it_can_be() {
    for (security, kind, required) in [
        (json!([{ "o": [] }, { "k": [] }]), "header", json!(true)),
        (json!([{ "o": [] }]), "oauth", json!(null)),
        (json!([{}, { "k": [] }]), "header", json!(false)),
        (json!(null), "header", json!(false)),
    ] {
        let found = manifest(secured(json!({ "o": oauth(), "k": key("header", "X-Key") }), security));
        assert_eq!((&found["auth"]["type"], &found["env_vars"][0]["required"]), (&json!(kind), &required));
    }
}

#[test]
fn an_operation_that_takes_another_scheme_says_so() {
    let mut keys = secured(json!({ "OAuth2": oauth(), "k": key("header", "X-Key") }), json!([{ "k": [] }]));
    let taking = |security: Value| json!({ "summary": "Act", "security": security });
    keys["paths"] = json!({ "/x": {
        "get": { "summary": "Act" },
        "put": taking(json!([])),
        "post": taking(json!([{ "OAuth2": [] }, {}])),
        "delete": taking(json!([{ "OAuth2": [] }])),
    } });
    let tool = import(keys);
    let descriptions: Vec<_> = tool.specs().iter().map(|spec| &*spec.description).collect();
    let caveat = "Act. It may be refused: it asks for OAuth2, which this tool does not send.";
    assert_eq!(descriptions, ["Act.", "Act.", "Act.", caveat]);
}

#[test]
fn a_variable_s_name_is_valid_and_never_toolroom_s_own() {
    let document = document(secured(json!({ "k": key("header", "X-Key") }), json!([])));
    for (id, name) in [("my-pets", "MY_PETS_API_KEY"), ("toolroom", "SERVICE_API_KEY"), ("2", "SERVICE_API_KEY")] {
        assert_eq!(read::<Value>(&document.manifest(id, &[]).unwrap()).unwrap()["env_vars"][0]["name"], name);
    }
}
