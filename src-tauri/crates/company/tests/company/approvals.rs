//! Nothing but a yes means yes (invariant 2), and a yes is for one run of one call (invariant 3).

use std::time::Duration;

use serde_json::json;
use toolroom_company::{CallRequest, Level, Mode, RequestKind};
use toolroom_kit::Status;
use toolroom_testbed::{ADA, Office, eventually, request, verdict};

use crate::probe::Probe;

const LIFETIME: Duration = Duration::from_secs(600);

#[tokio::test]
async fn a_waiting_call_returns_with_the_answer() {
    let (office, probe) = Probe::office().await;
    let send = || office.company.call(request(ADA, "probe", "send", json!({ "to": "all" })));

    let (refused, ()) =
        tokio::join!(send(), async { office.deny(&office.next_request().await.id, "Not on a Friday").await });
    assert_eq!(
        (verdict(&refused), &*refused.message),
        ((Status::Denied, "refused"), "The CEO said no: Not on a Friday")
    );
    assert_eq!(probe.runs(), 0);

    let approve = async {
        let asked = office.next_request().await;
        assert_eq!(
            (asked.kind, &*asked.employee, &*asked.tool, &*asked.action),
            (RequestKind::Approval, ADA, "probe", "send")
        );
        assert_eq!(asked.arguments, json!({ "to": "all" }));
        office.approve(&asked.id).await;
    };
    assert_eq!(tokio::join!(send(), approve).0.data, json!({ "run": 1, "to": "all" }));
    assert_eq!(office.log().iter().map(|entry| entry.status).collect::<Vec<_>>(), [Status::Success, Status::Denied]);
}

#[tokio::test]
async fn invariant_2_an_absent_ceo_never_means_yes() {
    let (office, probe) = Probe::office().await;
    let first = office.call("probe", "send", json!({})).await;
    assert_eq!(verdict(&first), (Status::Pending, "pending"));

    office.pass(LIFETIME);
    assert_eq!(office.ceo.requests().unwrap(), []);
    assert_eq!((office.log()[0].status, &*office.log()[0].code), (Status::Error, "expired"));
    let late = office.ceo.answer(&first.request_id, toolroom_company::Answer { approve: true, ..Default::default() });
    assert_eq!(late.await.unwrap_err().code, "not_found");

    // Expired is not denied: the agent may ask again.
    let second = office.call("probe", "send", json!({})).await;
    assert_eq!((second.status, second.request_id == first.request_id), (Status::Pending, false));
    let office = office.restart(Mode::Headless).await;
    assert_eq!(office.call("probe", "send", json!({})).await.request_id, second.request_id);
    assert_eq!(probe.runs(), 0);
}

#[tokio::test]
async fn invariant_2_a_request_that_expires_under_a_waiting_call_runs_nothing() {
    let (office, probe) = Probe::office().await;
    let expire = async {
        office.next_request().await;
        office.pass(LIFETIME);
        office.ceo.requests().unwrap();
    };
    let (outcome, ()) = tokio::join!(office.company.call(request(ADA, "probe", "send", json!({}))), expire);
    assert_eq!((verdict(&outcome), probe.runs()), ((Status::Error, "expired"), 0));
}

#[tokio::test]
async fn invariant_2_and_3_a_call_that_cannot_be_recorded_does_not_run() {
    let (office, probe) = Probe::office().await;
    office.approve(&office.call("probe", "send", json!({})).await.request_id).await;
    let db = rusqlite::Connection::open(office.home("toolroom.db")).unwrap();
    db.execute_batch("CREATE TRIGGER full BEFORE INSERT ON ledger BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
        .unwrap();

    let outcome = office.call("probe", "send", json!({})).await;
    assert_eq!((verdict(&outcome), probe.runs()), ((Status::Error, "database"), 0));
    db.execute_batch("DROP TRIGGER full; DROP TABLE rules").unwrap();
    assert_eq!((office.call("probe", "send", json!({})).await.status, probe.runs()), (Status::Error, 0));
}

#[tokio::test]
async fn a_caller_that_hung_up_leaves_nothing_to_run() {
    let (office, probe) = Probe::office().await;
    let asked = tokio::select! {
        outcome = office.company.call(request(ADA, "probe", "send", json!({}))) => panic!("{outcome:?}"),
        asked = office.next_request() => asked,
    };
    office.approve(&asked.id).await;
    office.company.drain(toolroom_testbed::PATIENCE).await;
    assert_eq!(probe.runs(), 0);
    assert_eq!(office.call("probe", "send", json!({})).await.data["run"], 1);
}

#[tokio::test]
async fn an_identical_retry_joins_the_request_and_uses_its_approval_once() {
    let (office, probe) = Probe::office().await;
    let first = office.call("probe", "send", json!({ "to": "a", "public": false })).await;
    let retry = || office.call("probe", "send", json!({ "public": false, "to": "a" }));
    assert_eq!(retry().await, first);

    office.approve(&first.request_id).await;
    let ran = retry().await;
    assert_eq!((ran.status, &ran.call_id, office.log().len()), (Status::Success, &first.call_id, 1));
    assert_eq!((retry().await.status, probe.runs()), (Status::Pending, 1));
}

#[tokio::test]
async fn a_no_reaches_the_retry_once() {
    let (office, _) = Probe::office().await;
    office.deny(&office.call("probe", "send", json!({})).await.request_id, "Later").await;
    assert_eq!(office.log()[0].status, Status::Denied);
    assert_eq!(office.call("probe", "send", json!({})).await.message, "The CEO said no: Later");
    assert_eq!(office.call("probe", "send", json!({})).await.status, Status::Pending);
}

#[tokio::test]
async fn an_approval_is_bound_to_all_that_the_ceo_saw() {
    for change in ["employee", "arguments", "attachment", "definition", "time"] {
        let (office, probe) = Probe::office().await;
        office.put("report", "Fine");
        let (mut who, mut arguments) = (ADA.to_string(), json!({ "to": "a", "attach": "report" }));
        office.approve(&office.call("probe", "send", arguments.clone()).await.request_id).await;
        match change {
            "employee" => {
                who = office
                    .ceo
                    .grant(&office.hire("Bo").await, "probe", Level::Full, false)
                    .await
                    .unwrap()
                    .id
                    .to_string()
            }
            "arguments" => arguments["to"] = "b".into(),
            "attachment" => office.put("report", "Rude"),
            "definition" => office.edit("tools/probe/tool.yaml", "type: builtin\ntimeout_seconds: 9\n"),
            _ => office.pass(LIFETIME),
        }
        assert_eq!(
            (office.call_as(&who, "probe", "send", arguments).await.status, probe.runs()),
            (Status::Pending, 0),
            "{change}"
        );
    }
}

#[tokio::test]
async fn an_approved_call_that_queues_for_the_workspace_checks_its_files_again() {
    assert_a_change_in_the_queue_stops_the_call(|office, _| office.put("report", "Rude")).await;
}

#[tokio::test]
async fn an_approved_call_that_queues_looks_at_its_server_again() {
    assert_a_change_in_the_queue_stops_the_call(|_, probe| probe.fact.lock().push_str("one more pod")).await;
}

async fn assert_a_change_in_the_queue_stops_the_call(change: impl FnOnce(&Office, &Probe)) {
    let (office, probe) = Probe::office().await;
    office.put("report", "Fine");
    let send = || office.call("probe", "send", json!({ "attach": "report" }));
    office.approve(&send().await.request_id).await;

    probe.hold(true);
    let queued = async {
        eventually(|| (probe.runs() == 1).then_some(())).await;
        send().await
    };
    let meddle = async {
        eventually(|| (office.log().iter().filter(|entry| entry.status == Status::Running).count() == 2).then_some(()))
            .await;
        change(&office, &probe);
        probe.hold(false);
    };
    let (_, outcome, ()) = tokio::join!(office.call("probe", "note", json!({})), queued, meddle);
    assert_eq!((verdict(&outcome), probe.runs()), ((Status::Error, "changed_since"), 1));
}

#[tokio::test(flavor = "multi_thread")]
async fn invariant_3_callers_who_wait_on_one_approval_share_one_run() {
    let (office, probe) = Probe::office().await;
    let mut events = office.company.events();
    let callers = (0..20).map(|_| {
        let company = office.company.clone();
        tokio::spawn(async move { company.call(request(ADA, "probe", "send", json!({}))).await })
    });
    let callers: Vec<_> = callers.collect();
    // Each writes its `pending` entry as it starts to wait.
    for _ in &callers {
        while events.recv().await.unwrap() != toolroom_company::Event::Ledger {}
    }
    office.approve(&office.next_request().await.id).await;

    for outcome in futures::future::try_join_all(callers).await.unwrap() {
        assert_eq!(outcome.data["run"], 1, "{outcome:?}");
    }
    assert_eq!((probe.runs(), office.log().len(), office.ceo.requests().unwrap().len()), (1, 1, 0));
}

#[test]
fn invariant_3_a_call_is_recorded_before_it_runs_and_a_crash_never_repeats_it() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let (office, probe) = runtime.block_on(async {
        let (office, probe) = Probe::office().await;
        office.approve(&office.call("probe", "send", json!({})).await.request_id).await;
        probe.hold(true);
        tokio::select! {
            outcome = office.call("probe", "send", json!({})) => panic!("{outcome:?}"),
            _ = eventually(|| probe.handles.lock().take()) => {}
        }
        (office, probe)
    });
    let other_process = rusqlite::Connection::open(office.home("toolroom.db")).unwrap();
    let status =
        other_process.query_row("SELECT status FROM ledger WHERE action = 'send'", [], |row| row.get::<_, String>(0));
    assert_eq!(status.unwrap(), "running");

    drop(runtime);
    probe.hold(false);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let office = office.restart(Mode::Headless).await;
        assert_eq!((office.log()[0].status, &*office.log()[0].code), (Status::Error, "interrupted"));
        assert_eq!((office.call("probe", "send", json!({})).await.status, probe.runs()), (Status::Pending, 1));
    });
}

#[tokio::test]
async fn arguments_can_raise_a_call_to_destructive() {
    let (office, probe) = Probe::office().await;
    assert_eq!(office.call("probe", "note", json!({ "public": true })).await.status, Status::Pending);
    assert_eq!((&*office.next_request().await.reason, probe.runs()), ("Anyone could read it.", 0));
}

#[tokio::test]
async fn a_hosted_employees_request_lasts_until_it_is_answered() {
    let (office, _) = Probe::office().await;
    office.call_as("COO", "probe", "send", json!({})).await;
    office.pass(LIFETIME * 100);
    office.approve(&office.next_request().await.id).await;
    assert_eq!(office.call_as("COO", "probe", "send", json!({})).await.status, Status::Success);
}

#[tokio::test]
async fn one_employee_cannot_bury_the_ceo_in_requests() {
    let (office, _) = Probe::office().await;
    for number in 0..50 {
        assert_eq!(office.call("probe", "send", json!({ "to": number.to_string() })).await.status, Status::Pending);
    }
    assert_eq!(verdict(&office.call("probe", "send", json!({})).await), (Status::Error, "too_many_requests"));
    assert_eq!(office.call_as("COO", "probe", "send", json!({})).await.status, Status::Pending);
}

#[tokio::test]
async fn a_reported_folder_is_asked_about_once() {
    let office = Office::with(&["file_manager", "calculator"]).await;
    office.put("where", "own");
    let from = async |folder: &str, tool: &str, action: &str, arguments| {
        let call = request(ADA, tool, action, arguments);
        office
            .company
            .call(CallRequest { folder: Some(office.outside(folder)), wait: Some(Duration::ZERO), ..call })
            .await
    };
    let read = |folder| from(folder, "file_manager", "read", json!({ "path": "where" }));
    for project in ["yes", "no"] {
        toolroom_testbed::write(office.outside(project).join("where"), project);
    }

    assert_eq!(from("yes", "calculator", "evaluate", json!({ "expression": "1" })).await.status, Status::Success);
    office.approve(&read("yes").await.request_id).await;
    office.deny(&read("no").await.request_id, "").await;
    let waited: Vec<_> = office.log().into_iter().take(2).map(|entry| entry.code).collect();
    assert_eq!(waited, ["refused", "approved"]);
    assert_eq!(read("yes").await.data["content"], "yes");
    assert_eq!(read("no").await.data["content"], "own");

    // The folder around the home, and one inside it, are never offered.
    assert_eq!(read("").await.data["content"], "own");
    assert_eq!(read("home/employees").await.data["content"], "own");
    assert_eq!(office.ceo.requests().unwrap(), []);

    office.ceo.forget_folder(ADA, office.outside("yes").to_str().unwrap()).await.unwrap();
    assert_eq!(read("yes").await.status, Status::Pending);
}
