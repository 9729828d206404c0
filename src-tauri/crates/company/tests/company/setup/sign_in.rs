//! Signing in and out.

use axum::http::StatusCode;
use serde_json::json;
use toolroom_company::{Mode, RequestKind, SignInState, ToolState};
use toolroom_kit::Status;
use toolroom_kit::http::Url;
use toolroom_testbed::{ADA, Office, request};

use super::{ACME, Acme, GRANTED, guarded_by, registered, signed_in, with_sign_in};
use crate::services::{Form, Provider, SigningIn, come_back};

#[tokio::test]
async fn a_call_asks_for_the_sign_in_goes_on_after_it_and_never_asks_again() {
    let (office, _, service) = registered().await;
    let ceo = async {
        let asked = office.next_request().await;
        assert_eq!((asked.kind, &*asked.title), (RequestKind::SignIn, "Ada needs you to sign in for Acme"));
        let shown = json!({ "asked_by": ["Ada"], "service": "Acme", "scopes": ["mail.read", "mail.send"] });
        assert_eq!(asked.arguments, shown);
        office.sign_in(ACME, GRANTED).await
    };
    let (outcome, progress) = tokio::join!(office.company.call(request(ADA, ACME, "look", json!({}))), ceo);
    assert_eq!((outcome.status, &*progress.message), (Status::Success, "Signed in to Acme."));
    assert_eq!(office.restart(Mode::Headless).await.bearer(ACME, &service).await, "access-token-1");
}

#[tokio::test]
async fn each_sign_in_has_its_own_state_and_challenge_and_ends_the_one_before() {
    let (office, provider, _) = registered().await;
    let start = async || office.ceo.sign_in(ACME).await.unwrap().url.unwrap();
    let (first, second) = (start().await, start().await);
    let [old, new] = [&first, &second].map(|url| Url::parse(url).unwrap().query_pairs().into_owned().collect::<Form>());
    assert!(old["state"] != new["state"] && old["code_challenge"] != new["code_challenge"]);
    assert_eq!(
        [&new["code_challenge_method"], &new["scope"], &new["redirect_uri"]],
        ["S256", "mail.read mail.send", &format!("http://localhost:{}/callback", provider.port)]
    );

    for stray in [come_back(&first, GRANTED).await, come_back(&second, "code=granted").await] {
        assert!(stray.0 == StatusCode::BAD_REQUEST && stray.1.contains("wrong `state`"), "{stray:?}");
    }
    assert!(office.ceo.sign_in_progress(ACME).unwrap().unwrap().message.contains("wrong `state`"));
    assert_eq!(provider.books.lock().asked, []);
    assert_eq!(come_back(&second, GRANTED).await.0, StatusCode::OK);
}

#[tokio::test]
async fn a_sign_in_that_fails_says_why_and_keeps_the_earlier_one() {
    let (office, provider, service) = signed_in().await;
    let cases = [
        ("error=access_denied&state={state}", None, "Consent was refused at Acme."),
        ("error=invalid_scope&error_description=No+mail&state={state}", None, "invalid_scope (No mail)"),
        (GRANTED, Some((503, json!({}))), "The sign-in service of Acme is not working."),
        (GRANTED, Some((401, json!({ "error": "invalid_client" }))), "check the tool's client id and secret"),
        (GRANTED, Some((200, json!({ "error": "bad_verification_code" }))), "Acme refused: bad_verification_code."),
        (GRANTED, Some((200, json!({ "welcome": "to the hotel" }))), "Its answer is not OAuth's"),
    ];
    for (query, fault, expected) in cases {
        provider.fail(fault);
        let progress = office.sign_in(ACME, query).await;
        assert!(progress.state == SignInState::Failed && progress.message.contains(expected), "{progress:?}");
        assert_eq!(office.bearer(ACME, &service).await, "access-token-1");
    }
}

#[tokio::test]
async fn a_busy_port_is_named_and_a_cancelled_sign_in_frees_its_own() {
    let (office, provider, _) = registered().await;
    office.ceo.sign_in(ACME).await.unwrap();
    office.ceo.cancel_sign_in(ACME).await.unwrap();
    assert_eq!(office.ceo.sign_in_progress(ACME), Ok(None));

    let squatter = std::net::TcpListener::bind(("127.0.0.1", provider.port)).unwrap();
    let refusal = office.ceo.sign_in(ACME).await.unwrap_err();
    assert!(refusal.code == "port_in_use" && refusal.message.contains(&provider.port.to_string()), "{refusal:?}");
    drop(squatter);
    assert_eq!(office.sign_in(ACME, GRANTED).await.state, SignInState::Done);
}

#[tokio::test]
async fn signing_out_revokes_and_says_when_it_could_not() {
    let (office, provider, _) = signed_in().await;
    assert_eq!(office.ceo.sign_out(ACME).await.unwrap(), "Signed out of Acme, which has revoked the tokens.");
    assert_eq!(provider.books.lock().revoked, ["refresh-token-1"]);
    assert_eq!(office.ceo.sign_out(ACME).await.unwrap(), "acme is not signed in.");

    office.sign_in(ACME, GRANTED).await;
    provider.fail(Some((503, json!({}))));
    assert!(office.ceo.sign_out(ACME).await.unwrap().contains("the tokens were not revoked"));
    assert_eq!(office.ceo.tool(ACME).unwrap().state, ToolState::NeedsSetup);
}

#[tokio::test]
async fn client_credentials_need_no_person() {
    let (office, provider) = (Office::with(&[]).await, Provider::start().await);
    let service = guarded_by(&provider).await;
    let setup =
        with_sign_in(&provider).replace("oauth:\n", "oauth:\n  grant: client_credentials\n  client_auth: body\n");
    office.install(ACME, &setup, &service).await;
    assert_eq!(office.ceo.sign_in(ACME).await.unwrap_err().message, "ACME_ID is not set.");

    office.register(ACME).await;
    for _ in 0..2 {
        assert_eq!(office.bearer(ACME, &service).await, "access-token-1");
    }
    let form = json!({
        "grant_type": "client_credentials",
        "scope": "mail.read mail.send",
        "client_id": "client-of-the-test",
        "client_secret": "secret-of-the-client",
    });
    assert_eq!(json!(provider.books.lock().asked), json!([form]));
}
