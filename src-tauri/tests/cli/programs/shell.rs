use serde_json::json;

use super::{approved, in_workspace, printed};
use crate::support::{Shell, text};

fn holding_shell() -> Shell {
    let shell = Shell::staffed();
    shell.json("grant Ada shell");
    shell
}

#[test]
fn inspect_looks_unasked_and_only_run_changes_things() {
    let shell = holding_shell();
    assert_eq!(printed(shell.call("shell", "inspect", json!({ "command": "cat plan.txt | tr a-z A-Z" }))), "THE PLAN");

    let change = json!({ "command": "echo New > plan.txt" });
    let tried = shell.call("shell", "inspect", change.clone());
    assert!(text(&tried["data"]["stderr"]).contains("Read-only file system"), "{tried:#}");
    assert_eq!(shell.read(&in_workspace("plan.txt")).unwrap(), "The plan");

    printed(approved(&shell, "shell", "run", change));
    assert_eq!(shell.read(&in_workspace("plan.txt")).unwrap(), "New\n");
}

#[test]
fn a_rule_that_allows_a_command_covers_nothing_beside_it() {
    let shell = holding_shell();
    let run = |command| shell.call("shell", "run", json!({ "command": command }));
    printed(approved(&shell, "shell", "run", json!({ "command": "git init -q" })));
    let asked = run("git status");
    shell.json(&format!("requests approve {} --for always --only command", text(&asked["request_id"])));
    for _ in 0..2 {
        assert!(printed(run("git status")).contains("plan.txt"));
    }
    for more in [
        "git status; rm plan.txt",
        "git status && rm plan.txt",
        "git status\nrm plan.txt",
        "git status $(rm plan.txt)",
        "git status `rm plan.txt`",
        "git status > plan.txt",
    ] {
        assert_eq!(run(more)["status"], "pending", "{more}");
    }
    assert_eq!(shell.read(&in_workspace("plan.txt")).unwrap(), "The plan");
}

#[test]
fn it_starts_where_it_is_told_and_keeps_the_output_of_a_failure() {
    let shell = Shell::staffed();
    shell.allow("shell", "run");
    shell.write(&in_workspace("a b/note"), "Here");
    let run = |arguments| shell.call("shell", "run", arguments);

    let failed = run(json!({ "command": "cat note; echo No >&2; exit 3", "workdir": "a b" }));
    assert_eq!(failed["code"], "exit_status");
    assert_eq!(failed["data"], json!({ "exit_code": 3, "stdout": "Here", "stderr": "No\n" }));
    assert_eq!(run(json!({ "command": "--version" }))["data"]["exit_code"], 127);

    let slow = run(json!({ "command": "echo Begun; sleep 50", "timeout": 2 }));
    assert_eq!((text(&slow["code"]), text(&slow["data"]["stdout"])), ("timeout", "Begun\n"));
    assert_eq!(printed(run(json!({ "command": "sleep 0.1; echo Done", "timeout": 30 }))), "Done\n");
}
