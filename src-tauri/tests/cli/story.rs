//! The main job, from hire to undo, with no window.

use serde_json::json;

use crate::support::{Shell, text};

fn tell_the_story(shell: &Shell, restart: impl FnOnce()) {
    shell.write("project/plan.txt", "The plan");
    let ada = shell.json("hire Ada --role Writer --workspace project");
    let project = shell.path("project").canonicalize().unwrap();
    assert_eq!(
        json!([ada["id"], ada["name"], ada["role"], ada["workspace"]]),
        json!(["00006", "Ada", "Writer", project])
    );

    let list = r#"call --as 00006 file_manager list {"path":"."}"#;
    let refused = shell.run(&format!("{list} --json"));
    assert_eq!((refused.status, text(&refused.json()["status"])), (1, "denied"));
    shell.json("grant Ada file_manager");
    assert_eq!(shell.json(list)["data"]["entries"][0]["path"], "plan.txt");

    let delete = r#"call --as Ada file_manager delete {"path":"plan.txt"} --wait 60 --json"#;
    let waiting = shell.start(delete);
    let asked = shell.next_request();
    assert_eq!(
        json!([asked["kind"], asked["employee"], asked["tool"], asked["action"], asked["arguments"]]),
        json!(["approval", "00006", "file_manager", "delete", { "path": "plan.txt" }])
    );
    shell.json(&format!("requests deny {} --reason Needed", text(&asked["id"])));
    let denied = waiting.finish();
    assert_eq!((denied.status, text(&denied.json()["message"])), (1, "The CEO said no: Needed"));
    assert_eq!(shell.read("project/plan.txt").as_deref(), Some("The plan"));

    let waiting = shell.start(delete);
    shell.json(&format!("requests approve {}", text(&shell.next_request()["id"])));
    let deleted = waiting.finish();
    assert_eq!((deleted.status, shell.read("project/plan.txt")), (0, None));

    shell.json(&format!("undo {}", text(&deleted.json()["call_id"])));
    assert_eq!(shell.read("project/plan.txt").as_deref(), Some("The plan"));

    restart();
    assert_eq!(shell.json("staff")[4]["tools"], json!([{ "tool": "file_manager", "level": "full" }]));
    let log = shell.json("log");
    let log: Vec<_> =
        log.as_array().unwrap().iter().map(|entry| ["action", "status", "undo"].map(|key| text(&entry[key]))).collect();
    let expected = [
        ["delete", "success", "undone"],
        ["delete", "denied", "none"],
        ["list", "success", "none"],
        ["list", "denied", "none"],
    ];
    assert_eq!(log, expected);
    assert_eq!(shell.json(r#"call --as Ada file_manager read {"path":"plan.txt"}"#)["data"]["content"], "The plan");
}

#[test]
fn under_a_host_that_is_killed_and_started_again() {
    let shell = Shell::new();
    let mut host = Some(shell.serve());
    tell_the_story(&shell, || {
        drop(host.take());
        host = Some(shell.serve());
    });
}

#[test]
fn with_no_host_at_all() {
    tell_the_story(&Shell::new(), || {});
}

#[test]
fn a_pending_call_is_approved_later_and_repeated() {
    let shell = Shell::staffed();
    let delete = r#"call --as Ada file_manager delete {"path":"plan.txt"} --wait 0"#;
    let pending = shell.run(&format!("{delete} --json"));
    assert_eq!((pending.status, text(&pending.json()["status"])), (1, "pending"));
    shell.json(&format!("requests approve {} --for always --only path", text(&pending.json()["request_id"])));
    assert_eq!(shell.json(delete)["call_id"], pending.json()["call_id"]);

    let rule = &shell.json("rules list Ada")[0];
    assert_eq!(json!([rule["effect"], rule["only"]]), json!(["always", { "argument": "path", "value": "plan.txt" }]));
    shell.json(&format!("rules remove {}", rule["id"]));
    shell.json("rules add Ada file_manager list never --minutes 5");
    assert_eq!(shell.run("call --as Ada file_manager list --json").json()["code"], "never");
}

#[test]
fn a_tool_is_added_configured_and_removed() {
    let shell = Shell::staffed();
    shell.write("handbook/leave.md", "Ask first.");
    assert_eq!(shell.json("tools check handbook")["state"], "ready");
    assert_eq!(shell.json("tools add handbook --id wiki --yes")["actions"][1]["mcp_name"], "wiki_read");
    assert_eq!(shell.json("tools risk wiki destructive --action read")["actions"][1]["risk"], "destructive");
    assert_eq!(shell.json("tools restrict wiki --role COO")["restricted"], true);
    assert_eq!(
        shell.json("grant Ada wiki --read-only --admit")["tools"][1],
        json!({ "tool": "wiki", "level": "read_only" })
    );
    assert_eq!(shell.json("tools unrestrict wiki")["restricted"], false);
    assert_eq!(shell.json("tools disable wiki")["state"], "disabled");
    assert_eq!(shell.json("tools enable wiki"), shell.json("tools show wiki"));
    assert_eq!(shell.json("revoke Ada file_manager")["tools"].as_array().unwrap().len(), 1);
    shell.json("tools remove wiki");
    assert_eq!(shell.json("fire Ada")["tools"], json!([]));
    assert_eq!(shell.json("staff").as_array().unwrap().len(), 4);
}
