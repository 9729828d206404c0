use serde_json::{Value, json};
use toolroom_kit::{Outcome, Status};

use crate::support::Tool;

fn reading(response: &str) -> Tool {
    Tool::acting(&format!("request: {{path: /x}}, response: {response}"))
}

fn with_errors(errors: &str) -> Tool {
    Tool::new(&format!("errors: {errors}\nactions: {{act: {{request: {{path: /x}}}}}}"))
}

fn call(tool: &Tool) -> Outcome {
    tool.call(json!({}))
}

#[test]
fn only_the_named_fields_are_kept_through_lists_and_nulls() {
    let tool = reading(r"{at: data.issues, keep: [id, user.login, labels.name, team.name, team, '@odata\.id']}");
    let issues = json!([
        { "id": 1, "body": "…", "user": { "login": "ada", "id": 9 }, "labels": [{ "name": "bug", "id": 3 }, "plain"] },
        { "user": null, "team": { "name": "red", "id": 4 }, "@odata.id": "x" },
    ]);
    assert_eq!(
        call(tool.answering_json(200, &json!({ "data": { "issues": issues } }))).data,
        json!([
            { "id": 1, "user": { "login": "ada" }, "labels": [{ "name": "bug" }, "plain"] },
            { "user": null, "team": { "name": "red", "id": 4 }, "@odata.id": "x" },
        ])
    );
}

#[test]
fn any_body_gives_a_sensible_reply() {
    let png = &b"\x89PNG\r\n\x1a\n\0\0"[..];
    let binary = |kind: &str, bytes: usize| json!({ "content_type": kind, "bytes": bytes });
    for (response, kind, body, status, data) in [
        ("{}", "application/json", &b""[..], Status::Success, Value::Null),
        ("{}", "application/json", b"\xef\xbb\xbf{\"a\":1}", Status::Success, json!({ "a": 1 })),
        ("{}", "application/json", b"12", Status::Success, json!(12)),
        ("{}", "text/plain", b"[1]", Status::Success, json!([1])),
        ("{}", "text/plain", b"1.10", Status::Success, json!({ "text": "1.10" })),
        ("{}", "text/plain; charset=latin1", b"caf\xe9", Status::Success, json!({ "text": "café" })),
        ("{}", "image/png", png, Status::Warning, binary("image/png", 10)),
        ("{}", "application/pdf", b"%PDF\xe2\xe3", Status::Warning, binary("application/pdf", 6)),
        ("{text: true}", "application/json", b"{ \"a\": 1 }", Status::Success, json!({ "text": "{ \"a\": 1 }" })),
        ("{text: true}", "text/plain", b"", Status::Success, json!({ "text": "" })),
        ("{text: true}", "text/plain", png, Status::Warning, binary("text/plain", 10)),
        ("{keep: [a]}", "text/html", b"<p>Log in", Status::Warning, json!({ "text": "<p>Log in" })),
        ("{at: a}", "application/json", b"{\"b\":1}", Status::Warning, json!({ "b": 1 })),
    ] {
        let outcome = call(reading(response).answering(200, &[("content-type", kind)], body));
        assert_eq!((outcome.status, outcome.data), (status, data), "{response} {kind} {body:?}");
    }
}

#[test]
fn an_empty_answer_gives_its_status() {
    let outcome = call(reading("{keep: [id]}").answering(204, &[], ""));
    assert_eq!(outcome, Outcome::new(Status::Success, "The service answered 204 No Content, with no body."));
}

#[test]
fn a_failure_quotes_the_service_s_reason_or_else_its_body() {
    let tool = with_errors("{message: [message, errors.detail]}");
    let body =
        json!({ "message": "Invalid", "errors": [{ "detail": "no title" }, { "detail": { "at": 1 } }], "url": "…" });
    let outcome = call(tool.answering_json(422, &body));
    assert_eq!(outcome.code, "rejected");
    assert_eq!(outcome.message, r#"service.test answered 422 Unprocessable Entity. Invalid; no title; {"at":1}"#);
    assert_eq!(call(tool.answering(502, &[], "Down")).message, "service.test answered 502 Bad Gateway. Down");
}

#[test]
fn a_200_can_be_a_failure() {
    let slack = with_errors("{unless: ok, message: [error]}");
    let graphql = with_errors("{when: errors, message: [errors.message]}");
    for (tool, body, reason) in [
        (&slack, json!({ "ok": true }), None),
        (&slack, json!({ "ok": false, "error": "not_in_channel" }), Some("not_in_channel")),
        (&slack, json!({}), Some("{}")),
        (&graphql, json!({ "data": {} }), None),
        (&graphql, json!({ "data": {}, "errors": [] }), None),
        (&graphql, json!({ "data": null, "errors": [{ "message": "a" }, { "message": "b" }] }), Some("a; b")),
    ] {
        let outcome = call(tool.answering_json(200, &body));
        assert_eq!(outcome.status == Status::Error, reason.is_some(), "{body}");
        assert_eq!(outcome.message.strip_prefix("service.test answered 200 OK. "), reason);
    }
}

#[test]
fn an_action_can_have_errors_of_its_own() {
    let tool = reading("{errors: {unless: data.create.success}}");
    let status =
        |success| call(tool.answering_json(200, &json!({ "data": { "create": { "success": success } } }))).status;
    assert_eq!([status(true), status(false)], [Status::Success, Status::Error]);
}

#[test]
fn a_redirect_that_was_not_followed_names_only_the_site() {
    let outcome = call(reading("{}").answering(302, &[("location", "https://files.test/a?signature=s")], ""));
    assert_eq!(outcome.hints, ["It redirects to files.test, which gave no result or may not be visited."]);
}
