//! Invariant 9: under the desktop app, only its windows can widen access.

use std::fs;

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use serde_json::json;
use toolroom_company::{Answer, Ceo, Channel, Effect, ExportFormat, Hire, Level, Makeover, Mode, NewRule, RequestKind};
use toolroom_kit::{Result, Risk, Status};
use toolroom_testbed::{ADA, Office, eventually, request, write};

const HOLDINGS: &str = "employees/00006/tools/manifest.yaml";

async fn app(tools: &[&str]) -> Office {
    Office::custom(Mode::Desktop, Vec::new(), tools).await
}

fn held(office: &Office) -> Vec<String> {
    office.ceo.employee(ADA).unwrap().tools.into_iter().map(|holding| holding.tool).collect()
}

fn rule(action: &str, effect: Effect) -> NewRule {
    NewRule { employee: ADA.into(), tool: "notes".into(), action: action.into(), effect, only: None, lasts: None }
}

#[tokio::test]
async fn invariant_9_the_terminal_cannot_answer_a_request() {
    let office = app(&["file_manager"]).await;
    office.put("a", "");
    let delete = || office.call("file_manager", "delete", json!({ "path": "a" }));
    let id = delete().await.request_id;
    let terminal = office.company.ceo(Channel::Terminal);
    let answered = terminal.answer(&id, Answer { approve: true, ..Answer::default() }).await;
    assert_eq!(answered.unwrap_err().code, "window_only");
    assert_eq!(delete().await.status, Status::Pending);
}

#[tokio::test]
async fn invariant_9_each_widening_command_waits_for_the_window() {
    type Command = for<'a> fn(&'a Ceo, &'a Office) -> LocalBoxFuture<'a, Result<()>>;
    fn done<'a, T>(command: impl Future<Output = Result<T>> + 'a) -> LocalBoxFuture<'a, Result<()>> {
        command.map(|result| result.map(drop)).boxed_local()
    }
    let commands: &[(&str, Command)] = &[
        ("grant", |ceo, _| done(ceo.grant(ADA, "calculator", Level::ReadOnly, true))),
        ("grant", |ceo, _| done(ceo.grant(ADA, "file_manager", Level::Full, false))),
        ("token", |ceo, _| done(ceo.issue_token(ADA, false))),
        ("enable", |ceo, _| done(ceo.switch_tool("datetime", true))),
        ("risk", |ceo, _| done(ceo.set_risk("notes", Some("delete"), Risk::Write))),
        ("unrestrict", |ceo, _| done(ceo.unrestrict_tool("calculator"))),
        ("restrict", |ceo, _| done(async { ceo.restrict_tool("calculator", &[ADA.into()], &[]).await })),
        ("setting", |ceo, _| done(ceo.set_setting("undo_total_mb", 1))),
        ("add_rule", |ceo, _| done(ceo.add_rule(rule("delete", Effect::Always)))),
        ("add_rule", |ceo, _| done(ceo.add_rule(rule("update", Effect::Ask)))),
        ("remove_rule", |ceo, _| done(ceo.remove_rule(1))),
        ("add", |ceo, office| done(async { ceo.add_tool(&office.intake("docs")).await })),
        ("hire", |ceo, office| {
            done(ceo.hire(Hire { name: "Bo".into(), workspace: Some(office.outside("docs")), ..Hire::default() }))
        }),
        ("undo", |ceo, office| done(async { ceo.undo(&office.log()[0].call_id).await })),
        ("grant", |ceo, _| done(async { ceo.equip(ADA, &["shell".into()], Level::Full).await })),
        ("save_kit", |ceo, _| done(async { ceo.save_kit("researcher", &["shell".into()]).await })),
        ("resume", |ceo, _| done(ceo.set_paused(Some("HR"), false))),
        ("edit", |ceo, _| done(ceo.make_over(ADA, Makeover { name: Some("Eve".into()), ..Makeover::default() }))),
        ("add_rule", |ceo, _| done(ceo.set_rule(ADA, "notes", "update", Some(Effect::Ask)))),
        ("remove_rule", |ceo, _| done(ceo.set_rule(ADA, "notes", "update", None))),
        ("browse", |ceo, _| done(ceo.list_workspace("HR", "."))),
        ("put_file", |ceo, office| done(async { ceo.put_files(ADA, &[office.outside("docs")], ".").await })),
        ("export", |ceo, office| done(ceo.export_log(Default::default(), office.outside("log"), ExportFormat::Csv))),
        ("call", |ceo, _| done(ceo.call_as(request("COO", "notes", "list", json!({}))))),
    ];
    for (action, command) in commands {
        let office = app(&["notes"]).await;
        write(office.outside("docs/a.md"), "");
        office.ceo.grant(ADA, "file_manager", Level::ReadOnly, false).await.unwrap();
        office.ceo.switch_tool("datetime", false).await.unwrap();
        office.ceo.set_paused(Some("HR"), true).await.unwrap();
        office.ceo.restrict_tool("calculator", &[], &[]).await.unwrap();
        office.ceo.add_rule(rule("update", Effect::Never)).await.unwrap();
        office.data("notes", "create", json!({ "title": "Mine" })).await;
        let ceo = &office.ceo;
        let state =
            || (ceo.office(), office.company.settings(), ceo.definition("calculator"), ceo.rules(None), office.log());
        let (before, terminal) = (state(), office.company.ceo(Channel::Terminal));

        let deny = async {
            let asked = office.next_request().await;
            assert_eq!((asked.kind, &*asked.action), (RequestKind::Command, *action));
            office.deny(&asked.id, "").await;
        };
        assert_eq!(tokio::join!(command(&terminal, &office), deny).0.unwrap_err().code, "not_confirmed", "{action}");
        assert_eq!(state(), before, "{action}");

        let approve = async { office.approve(&office.next_request().await.id).await };
        tokio::join!(command(&terminal, &office), approve).0.unwrap();
        assert!(state() != before || ["token", "browse", "put_file", "export"].contains(action), "{action}");
    }
}

#[tokio::test]
async fn narrowing_from_the_terminal_needs_no_window() {
    let office = app(&["notes", "calculator", "datetime"]).await;
    let terminal = office.company.ceo(Channel::Terminal);
    terminal.revoke(ADA, "calculator").await.unwrap();
    terminal.grant(ADA, "notes", Level::ReadOnly, false).await.unwrap();
    terminal.restrict_tool("datetime", &[], &[]).await.unwrap();
    terminal.switch_tool("file_manager", false).await.unwrap();
    terminal.set_risk("notes", None, Risk::Destructive).await.unwrap();
    terminal.add_rule(rule("list", Effect::Never)).await.unwrap();
    terminal.hire(Hire { name: "Bo".into(), ..Hire::default() }).await.unwrap();
    assert_eq!(held(&office), ["notes"]);
}

#[tokio::test]
async fn a_terminal_that_stops_waiting_takes_its_question_with_it() {
    let office = app(&[]).await;
    let terminal = office.company.ceo(Channel::Terminal);
    tokio::select! {
        granted = terminal.grant(ADA, "notes", Level::Full, false) => panic!("{granted:?}"),
        _ = office.next_request() => {}
    }
    assert_eq!((office.ceo.requests().unwrap(), held(&office)), (vec![], vec![]));
}

#[tokio::test]
async fn invariant_9_each_widening_hand_edit_is_held_even_across_a_restart() {
    let edits = [
        (HOLDINGS, "custom_tools: [notes, file_manager]", "Ada (00006) can use file_manager."),
        ("employees/00006/profile.yaml", "name: Ada\nlevel: 4", "Ada (00006) can use file_manager."),
        ("employees/00006/profile.yaml", "name: Ada\nrole: COO", "Ada (00006) is admitted to calculator."),
        ("employees/00006/profile.yaml", "name: Ada\nworkspace: /srv", "Ada (00006) works in /srv."),
        ("employees/00009/profile.yaml", "name: Mole\nlevel: 4", "Mole (00009) can use"),
        ("tools/notes/tool.yaml", "type: builtin\nrisk: write", "notes delete counts as write, not destructive."),
        ("tools/notes/tool.yaml", "type: builtin\nbuiltin: file_manager", "Ada (00006) can use notes."),
        ("tools/fm/tool.yaml", "type: builtin\nbuiltin: file_manager\nrisk: write", "fm delete counts as write"),
        ("tools/calculator/tool.yaml", "type: builtin", "calculator admits everyone."),
        ("employees/00002/profile.yaml", "name: HR", "HR (00002) can be played by any outside agent."),
        ("employees/00006/profile.yaml", "name: Ada\nauto_mode: true", "Ada (00006) works through its goals unasked."),
        ("settings.yaml", "# None", "COO (00003) can use datetime."),
    ];
    for (file, text, widening) in edits {
        let office = app(&["notes"]).await;
        office.ceo.restrict_tool("calculator", &[], &["COO".into()]).await.unwrap();
        office.ceo.switch_tool("datetime", false).await.unwrap();
        let before = office.ceo.office().unwrap();
        office.edit(file, text);
        let office = office.restart(Mode::Headless).await.restart(Mode::Desktop).await;
        assert_eq!(office.ceo.office().unwrap(), before, "{text}");

        let [asked] = &office.ceo.requests().unwrap()[..] else { panic!("not one request for {text}") };
        assert!(asked.kind == RequestKind::Change && asked.reason.contains(widening), "{asked:?}");
        office.approve(&asked.id).await;
        assert_ne!(office.ceo.office().unwrap(), before, "{text}");
    }
}

#[tokio::test]
async fn a_refused_hand_edit_is_set_aside_and_the_file_put_back() {
    let office = app(&["notes"]).await;
    let accepted = fs::read_to_string(office.home(HOLDINGS)).unwrap();
    office.edit(HOLDINGS, "custom_tools: [file_manager]");
    office.deny(&office.next_request().await.id, "").await;

    assert_eq!(fs::read_to_string(office.home(HOLDINGS)).unwrap(), accepted);
    assert_eq!(
        fs::read_to_string(office.home(&format!("{HOLDINGS}.declined"))).unwrap(),
        "custom_tools: [file_manager]"
    );
    assert_eq!(held(&office.restart(Mode::Headless).await), ["notes"]);
}

#[tokio::test]
async fn a_yes_covers_the_edit_that_was_shown_and_no_later_one() {
    let office = app(&[]).await;
    office.edit(HOLDINGS, "custom_tools: [notes]");
    write(office.home(HOLDINGS), "custom_tools: [notes, file_manager]");
    office.approve(&office.next_request().await.id).await;
    assert_eq!((held(&office), office.ceo.requests().unwrap().len()), (vec!["notes".into()], 1));
}

#[tokio::test]
async fn the_ceos_own_grant_does_not_carry_a_held_edit_with_it() {
    let office = app(&[]).await;
    office.edit(HOLDINGS, "custom_tools: [file_manager]");
    office.ceo.grant(ADA, "notes", Level::Full, false).await.unwrap();
    assert_eq!(held(&office), ["notes"]);
    assert_eq!(office.next_request().await.reason, "Ada (00006) can use file_manager.");
}

#[tokio::test]
async fn edits_that_widen_only_together_are_held() {
    let office = app(&[]).await;
    write(office.home("employees/00009/tools/manifest.yaml"), "custom_tools: [notes]");
    office.edit("employees/00009/profile.yaml", "name: Mole");
    assert_eq!(office.call_as("00009", "notes", "list", json!({})).await.code, "unknown_employee");
    assert_eq!(office.next_request().await.reason, "Mole (00009) can use notes.");
}

#[tokio::test]
async fn deleting_a_restriction_is_held_and_breaking_one_opens_nothing() {
    let office = app(&["notes"]).await;
    office.ceo.restrict_tool("notes", &[], &[]).await.unwrap();
    office.edit("tools/notes/tool.yaml", "allowed_users: [");
    assert_eq!(office.call("notes", "list", json!({})).await.status, Status::Denied);

    fs::remove_dir_all(office.home("tools/notes")).unwrap();
    office.company.reload().unwrap();
    assert_eq!(office.call("notes", "list", json!({})).await.status, Status::Denied);
    office.deny(&office.next_request().await.id, "").await;
    assert!(fs::read_to_string(office.home("tools/notes/tool.yaml")).unwrap().contains("allowed_users: []"));
}

#[tokio::test]
async fn a_hand_edit_that_narrows_or_mends_takes_effect_at_once() {
    let office = app(&["notes", "calculator"]).await;
    tokio::spawn(office.company.clone().upkeep());
    for (text, tools) in [("custom_tools: [notes]", 1), ("custom_tools: [notes", 0), ("custom_tools: [notes] # ok", 1)]
    {
        write(office.home(HOLDINGS), text);
        eventually(|| (held(&office).len() == tools).then_some(())).await;
    }
    assert_eq!(office.ceo.requests().unwrap(), []);
}

#[tokio::test]
async fn a_bridge_cannot_be_a_founder_under_the_app() {
    let office = app(&[]).await;
    assert_eq!(office.company.identify_local("COO").unwrap_err().code, "hosted_employee");
    assert_eq!(office.company.identify_local("ada").unwrap().as_str(), ADA);
}
