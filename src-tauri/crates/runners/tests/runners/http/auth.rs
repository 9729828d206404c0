use serde_json::json;

use crate::support::{TOKEN, Tool};

fn with_auth(auth: &str) -> Tool {
    let manifest = format!("oauth: {{}}\nauth: {auth}\nactions: {{act: {{request: {{path: /x}}}}}}");
    Tool::new(&manifest).set("TEAM", "ada")
}

#[test]
fn each_kind_signs_a_request_once_its_variables_are_set() {
    for (auth, wire) in [
        ("{type: bearer, token: TOKEN}", &["GET /x", "authorization: Bearer planted-token"][..]),
        ("{type: header, name: X-Key, token: TOKEN}", &["GET /x", "x-key: planted-token"]),
        ("{type: header, name: X-Key, prefix: 'Bot ', token: TOKEN}", &["GET /x", "x-key: Bot planted-token"]),
        ("{type: query, name: key, token: TOKEN}", &["GET /x?key=planted-token"]),
        (
            "{type: basic, username: TEAM, password: TOKEN}",
            &["GET /x", "authorization: Basic YWRhOnBsYW50ZWQtdG9rZW4="],
        ),
        ("{type: basic, username: TOKEN}", &["GET /x", "authorization: Basic cGxhbnRlZC10b2tlbjo="]),
    ] {
        let tool = with_auth(auth);
        assert_eq!(tool.wire(json!({})), wire);
        assert!(tool.request(json!({})).headers.values().all(|value| value.is_sensitive()), "{auth}");
        assert_eq!(tool.unset("TOKEN").wire(json!({})), ["GET /x"], "{auth}");
    }
}

#[test]
fn only_oauth_asks_the_host_for_its_token() {
    assert!(with_auth("{type: oauth}").request(json!({})).signed_in);
    assert!(!with_auth("{type: bearer, token: TOKEN}").request(json!({})).signed_in);
}

#[test]
fn a_prefix_that_was_pasted_with_the_token_is_not_doubled() {
    let tool = with_auth("{type: bearer, token: TOKEN}").set("TOKEN", "Bearer abc");
    assert_eq!(tool.wire(json!({}))[1], "authorization: Bearer abc");
}

#[test]
fn a_secret_in_a_slot_is_sent_but_never_shown() {
    let tool = Tool::new(
        "auth: {type: query, name: key, token: TOKEN}
actions:
  act:
    parameters: {properties: {v: {}}, required: [v]}
    request:
      path: /bot{{TOKEN}}-{{v}}
      headers: {X-Key: 'Key {{TOKEN}}', X-Plain: '{{v}}'}
      json: {key: '{{TOKEN}}'}",
    );
    let sent = tool.request(json!({ "v": "a" }));
    assert_eq!((sent.url.path(), &*sent.body), ("/v1/botplanted-token-a", &br#"{"key":"planted-token"}"#[..]));
    assert!(sent.headers["x-key"].is_sensitive() && !sent.headers["x-plain"].is_sensitive());

    let plan = format!("{:?}", tool.plan(json!({ "v": "a" })).unwrap());
    assert!(plan.contains("X-Key: Key [secret]") && !plan.contains(TOKEN), "{plan}");
    let refused = tool.call(json!({ "v": "\n" }));
    assert_eq!(refused.message, r#""bot[secret]-\n" cannot be a part of an address."#);
    let refused = tool.set("TOKEN", "planted\ttoken").call(json!({ "v": "a" }));
    assert_eq!(refused.message, "One of this tool's keys has a character that cannot be sent.");
}
