use serde_json::json;
use toolroom_kit::{Preview, Risk};

use crate::support::Tool;

const JSON: &str = "content-type: application/json";

#[test]
fn an_argument_stays_one_name_in_the_path() {
    let tool = Tool::acting("parameters: {properties: {id: {}}, required: [id]}, request: {path: '/a/{{id}}/b/'}");
    assert_eq!(tool.wire(json!({ "id": "../x?y=1#z" })), ["GET /a/..%2Fx%3Fy=1%23z/b/"]);
    assert_eq!(tool.wire(json!({ "id": "%2e%2e" })), ["GET /a/%252e%252e/b/"]);
    assert_eq!(tool.wire(json!({ "id": 7.0 })), ["GET /a/7/b/"]);
    for id in [json!(".."), json!("."), json!(""), json!(null), json!([]), json!("a\nb")] {
        assert_eq!(tool.plan(json!({ "id": id })).unwrap_err().code, "invalid_arguments", "{id}");
        assert_eq!(tool.call(json!({ "id": id })).code, "invalid_arguments", "{id}");
    }
    assert!(tool.take_sent().is_empty());
}

#[test]
fn a_spanning_slot_goes_deeper_but_never_up() {
    let tool = Tool::acting("parameters: {properties: {file: {}}}, request: {path: '/files/{{file...}}'}");
    assert_eq!(tool.wire(json!({ "file": "src/a b?.rs" })), ["GET /files/src/a%20b%3F.rs"]);
    assert_eq!(tool.wire(json!({ "file": "/src/" })), ["GET /files/src"]);
    assert_eq!(tool.wire(json!({})), ["GET /files"]);
    for file in ["../keys", "src/../../keys", "src//x"] {
        assert_eq!(tool.call(json!({ "file": file })).code, "invalid_arguments", "{file}");
    }
}

#[test]
fn a_change_never_goes_to_the_whole_collection_for_want_of_a_name() {
    let tool = Tool::acting("parameters: {properties: {file: {}}}, request: {method: DELETE, path: '/f/{{file...}}'}");
    assert_eq!(tool.wire(json!({ "file": "a/b" })), ["DELETE /f/a/b"]);
    for file in [json!(""), json!("/"), json!(null)] {
        assert_eq!(tool.plan(json!({ "file": file })).unwrap_err().message, "`file` cannot be empty.");
    }
}

#[test]
fn the_base_address_keeps_its_path_and_query() {
    let tool = Tool::acting("request: {path: /a, query: {b: 1}}").set("BASE_URL", "https://service.test/v1/?tenant=x");
    assert_eq!(tool.wire(json!({})), ["GET /a?tenant=x&b=1"]);
    assert_eq!(tool.unset("BASE_URL").call(json!({})).code, "needs_setup");
}

#[test]
fn a_query_holds_values_of_every_shape() {
    let tool = Tool::acting("parameters: {properties: {v: {}}}, request: {path: /, query: {v: '{{v}}', on: true}}");
    for (value, query) in [
        (json!("a&admin=1 #"), "v=a%26admin%3D1+%23&"),
        (json!(["a", 2]), "v=a&v=2&"),
        (json!({ "is": { "open": false } }), "v%5Bis%5D%5Bopen%5D=false&"),
        (json!([{ "a": 1 }, { "a": 2 }]), "v%5B0%5D%5Ba%5D=1&v%5B1%5D%5Ba%5D=2&"),
        (json!(""), "v=&"),
        (json!([]), ""),
        (json!(null), ""),
    ] {
        assert_eq!(tool.wire(json!({ "v": value })), [format!("GET /?{query}on=true")]);
    }
}

#[test]
fn a_style_makes_one_text_of_a_value() {
    for (style, text) in
        [("comma", "a,1"), ("space", "a 1"), ("pipe", "a|1"), ("json", r#"["a",1]"#), ("base64", "YSwx")]
    {
        let request = format!("{{path: /, query: {{v: &v '{{{{v}}}}'}}, json: {{v: *v}}, styles: {{v: {style}}}}}");
        let tool = Tool::acting(&format!("parameters: {{properties: {{v: {{}}}}}}, request: {request}"));
        let sent = tool.request(json!({ "v": ["a", 1] }));
        assert_eq!(sent.url.query_pairs().collect::<Vec<_>>(), [("v".into(), text.into())]);
        assert_eq!(sent.body, json!({ "v": text }).to_string().as_bytes());
    }
}

#[test]
fn a_whole_slot_keeps_its_type_and_an_absent_one_drops_its_key() {
    let tool = Tool::acting(
        "parameters: {properties: {a: {}, b: {}, n: {default: 5}}},
         request: {method: post, path: /x, json: {
           a: '{{a}}', note: 'b is {{b}}', n: '{{ n }}', deep: {list: ['{{b}}']}, mixed: {b: '{{b}}', k: 1}, empty: {}}}",
    );
    let body = |arguments| tool.wire(arguments).pop().unwrap();
    assert_eq!(body(json!({})), r#"{"n":5,"mixed":{"k":1},"empty":{}}"#);
    assert_eq!(body(json!({ "a": null, "n": [] })), r#"{"a":null,"n":[],"mixed":{"k":1},"empty":{}}"#);
    assert_eq!(
        body(json!({ "a": { "x": [true] }, "b": "\",\"admin\":1" })),
        json!({
            "a": { "x": [true] },
            "note": "b is \",\"admin\":1",
            "n": 5,
            "deep": { "list": ["\",\"admin\":1"] },
            "mixed": { "b": "\",\"admin\":1", "k": 1 },
            "empty": {},
        })
        .to_string()
    );
}

#[test]
fn each_kind_of_body_has_its_type() {
    let form = "content-type: application/x-www-form-urlencoded";
    for (body, given, absent) in [
        ("json: {v: '{{v}}'}", vec![JSON, r#"{"v":"a&b"}"#], vec![JSON, "{}"]),
        ("json: '{{v}}'", vec![JSON, r#""a&b""#], vec![]),
        ("form: {v: '{{v}}', n: 1}", vec![form, "v=a%26b&n=1"], vec![form, "n=1"]),
        ("text: 'say {{v}}'", vec!["content-type: text/plain; charset=utf-8", "say a&b"], vec![]),
        (
            "text: '{{v}}', headers: {Content-Type: text/csv}",
            vec!["content-type: text/csv", "a&b"],
            vec!["content-type: text/csv"],
        ),
    ] {
        let tool = Tool::acting(&format!("parameters: {{properties: {{v: {{}}}}}}, request: {{path: /x, {body}}}"));
        assert_eq!(tool.wire(json!({ "v": "a&b" }))[1..], given, "{body}");
        assert_eq!(tool.wire(json!({}))[1..], absent, "{body}");
    }
}

#[test]
fn an_action_s_headers_and_query_replace_the_service_s() {
    let tool = Tool::new(
        "headers: {Accept: a/b, X-Version: 1.10, X-Team: '{{TEAM}}'}
query: {format: xml, v: 2}
actions:
  act:
    parameters: {properties: {note: {}}}
    request: {path: /x, query: {format: json}, headers: {accept: c/d, X-Note: '{{note}}'}}",
    );
    assert_eq!(tool.wire(json!({})), ["GET /x?format=json&v=2", "accept: c/d", "x-version: 1.10"]);
    let tool = tool.set("TEAM", "red");
    assert_eq!(tool.wire(json!({ "note": "hi" }))[3..], ["x-team: red", "x-note: hi"]);
    assert_eq!(tool.call(json!({ "note": "hi\r\nX-Admin: 1" })).code, "invalid_arguments");
}

#[test]
fn an_argument_is_never_read_as_a_slot_and_never_stands_for_a_variable() {
    let tool = Tool::acting(
        "parameters: {properties: {v: {}, w: {default: '{{TOKEN}}'}}, required: [v], additionalProperties: true},
         request: {path: '/{{v}}', headers: {X-V: '{{v}}'}, json: ['{{v}}', '<{{w}}>', '{{TEAM}}']}",
    );
    assert_eq!(
        tool.wire(json!({ "v": "{{TOKEN}}", "TEAM": "mine" })),
        ["GET /%7B%7BTOKEN%7D%7D", JSON, "x-v: {{TOKEN}}", r#"["{{TOKEN}}","<{{TOKEN}}>"]"#]
    );
}

#[test]
fn risk_is_the_action_s_then_the_tool_s_and_only_a_read_reads() {
    for (top, action, method, risk, reads) in [
        ("type: http", "", "GET", Risk::Destructive, true),
        ("type: openapi", "", "GET", Risk::Read, true),
        ("type: openapi", "", "HEAD", Risk::Read, true),
        ("type: openapi", "", "POST", Risk::Destructive, false),
        ("type: http", "risk: read,", "POST", Risk::Read, true),
        ("risk: read", "", "POST", Risk::Read, true),
        ("risk: read", "risk: write,", "POST", Risk::Write, false),
    ] {
        let tool = Tool::new(&format!("{top}\nactions: {{act: {{{action} request: {{method: {method}, path: /x}}}}}}"));
        let found = (tool.specs()[0].risk, tool.request(json!({})).is_read());
        assert_eq!(found, (risk, reads), "{top} {action} {method}");
    }
}

#[test]
fn an_action_takes_no_arguments_but_those_declared() {
    let tool = Tool::acting("request: {method: DELETE, path: /all}");
    assert_eq!(tool.specs()[0].description, "DELETE /all");
    assert!(tool.accepts(&json!({})) && !tool.accepts(&json!({ "only": 1 })));
}

#[test]
fn the_preview_is_the_request_and_an_approval_is_bound_to_it() {
    let tool = Tool::acting(
        "parameters: {properties: {text: {}}},
         request: {method: POST, path: '/{{TEAM}}/say', query: {loud: true}, headers: {X-To: all}, json: {text: '{{text}}'}}",
    );
    assert_eq!(tool.plan(json!({})).unwrap_err().code, "needs_setup");
    let tool = tool.set("TEAM", "red");
    let plan = tool.plan(json!({ "text": "Hi" })).unwrap();
    let text = "POST https://service.test/v1/red/say?loud=true\nX-To: all\n\n{\n  \"text\": \"Hi\"\n}";
    assert_eq!(plan.preview, Some(Preview::Text { title: "The request".into(), text: text.into() }));
    assert!(tool.take_sent().is_empty());
    assert_ne!(tool.set("TEAM", "blue").plan(json!({ "text": "Hi" })).unwrap().subjects, plan.subjects);
}
