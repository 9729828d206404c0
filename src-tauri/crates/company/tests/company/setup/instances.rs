//! A tool's account is its own: a copy starts with none, and a removed tool leaves none.

use std::fs;

use serde_json::json;
use toolroom_company::{Effect, Level, NewRule, ToolState};
use toolroom_kit::Status;
use toolroom_testbed::{ADA, Office, write};

use super::{ACME, Acme, GRANTED, KEY, WITH_KEY, keyed, manifest, signed_in};
use crate::services::SigningIn;
use crate::tools::stand_in::StandIn;

#[tokio::test]
async fn a_duplicate_has_its_own_settings_grants_and_rules() {
    let ((office, live), staging) = (keyed().await, StandIn::always("").await);
    let (employee, tool, action) = (ADA.into(), ACME.into(), "send".into());
    office
        .ceo
        .add_rule(NewRule { employee, tool, action, effect: Effect::Always, only: None, lasts: None })
        .await
        .unwrap();

    let copy = office.ceo.duplicate_tool(ACME, "staging", None).await.unwrap();
    assert_eq!((&*copy.name, &*copy.actions[0].mcp_name), ("Acme (staging)", "staging_look"));
    assert_eq!(copy.missing, ["ACME_KEY is not set.", "BASE_URL is not set."]);
    assert_eq!(office.call("staging", "look", json!({})).await.code, "not_granted");

    office.ceo.grant(ADA, "staging", Level::Full, false).await.unwrap();
    office.set("staging", "BASE_URL", &staging.url).await;
    office.set("staging", "ACME_KEY", "key-for-staging").await;
    assert_eq!([office.bearer("staging", &staging).await, office.bearer(ACME, &live).await], ["key-for-staging", KEY]);
    assert_eq!(office.call(ACME, "send", json!({})).await.status, Status::Success);
    assert_eq!(office.call("staging", "send", json!({})).await.status, Status::Pending);

    for (id, code) in [("staging", "already_exists"), ("notes", "already_exists"), ("../up", "invalid_arguments")] {
        assert_eq!(office.ceo.duplicate_tool(ACME, id, None).await.unwrap_err().code, code);
    }
}

#[tokio::test]
async fn a_second_mailbox_signs_in_by_itself() {
    let office = Office::with(&[]).await;
    let provider = office.signed_in("gmail").await;
    let copy = office.ceo.duplicate_tool("gmail", "support", Some("Support mail")).await.unwrap();
    assert_eq!((&*copy.name, copy.state), ("Support mail", ToolState::NeedsSetup));
    assert_eq!(office.ceo.templates("support"), office.ceo.templates("gmail"));

    office.register("support").await;
    office.sign_in("support", GRANTED).await;
    office.ceo.sign_out("gmail").await.unwrap();
    assert_eq!(provider.books.lock().revoked, ["refresh-token-1"]);
    assert_eq!(office.ceo.tool("support").unwrap().state, ToolState::Ready);
}

#[tokio::test]
async fn removing_a_tool_revokes_its_tokens_and_leaves_nothing_to_inherit() {
    let (office, provider, _) = signed_in().await;
    let text = fs::read_to_string(office.home("tools/acme/tool.yaml")).unwrap();
    assert!(office.ceo.remove_tool(ACME).await.unwrap().unwrap().contains("has revoked the tokens"));
    assert_eq!(provider.books.lock().revoked, ["refresh-token-1"]);
    office.edit("tools/acme/tool.yaml", text);
    assert!(office.ceo.variables(ACME).unwrap().iter().all(|variable| !variable.is_set));
}

#[tokio::test]
async fn a_newcomer_is_added_only_with_what_it_declares_accepted_and_inherits_no_key() {
    let (office, _) = keyed().await;
    fs::remove_dir_all(office.home("tools/acme")).unwrap();
    office.company.reload().unwrap();
    write(office.outside("acme/tool.yaml"), manifest(&format!("base_url: http://api.test\n{WITH_KEY}")));

    let mut intake = office.intake(ACME);
    let refusal = office.ceo.add_tool(&intake).await.unwrap_err();
    for declared in ["sends its requests, unencrypted, to http://api.test", "can send ACME_KEY", "POST /send"] {
        assert!(refusal.code == "not_accepted" && refusal.message.contains(declared), "{refusal:?}");
    }
    intake.accepted = true;
    assert_eq!(office.ceo.add_tool(&intake).await.unwrap().missing, ["ACME_KEY is not set."]);
}

#[tokio::test]
async fn a_copy_that_is_removed_while_broken_leaves_no_key_either() {
    let office = Office::with(&[]).await;
    office.ceo.duplicate_tool("github", "work", None).await.unwrap();
    office.set("work", "GITHUB_TOKEN", KEY).await;
    let text = fs::read_to_string(office.home("tools/work/tool.yaml")).unwrap();
    office.edit("tools/work/tool.yaml", "id: [");
    office.ceo.remove_tool("work").await.unwrap();
    office.edit("tools/work/tool.yaml", text);
    assert!(!office.ceo.variables("work").unwrap()[0].is_set);
}
