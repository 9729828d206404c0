use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use super::{approved, in_workspace, printed};
use crate::support::{Shell, text};

/// A company in which Ada holds the tool `own`, which has this manifest and a script `report`.
fn holding(manifest: &str) -> Shell {
    let mut shell = Shell::staffed();
    shell.export("TOOLROOM_PASSPHRASE", "correct horse battery");
    shell.write("own/tool.yaml", manifest);
    shell.write(
        "own/report",
        "#!/bin/sh\nprintf '{\"key\": %s, \"by\": \"%s\", \"got\": %s}' ${#KEY} \"$BY\" \"$(cat)\"",
    );
    fs::set_permissions(shell.path("own/report"), Permissions::from_mode(0o755)).unwrap();
    shell.json("tools add own --yes");
    shell.json("grant Ada own");
    shell
}

fn from_the_manual() -> Shell {
    let manual = include_str!("../../../../docs/command-tools.md");
    holding(manual.split("```").find_map(|block| block.strip_prefix("yaml")).unwrap())
}

#[test]
fn the_manual_s_example_takes_any_text_as_text() {
    let shell = from_the_manual();
    shell.write(&in_workspace("-v"), "--HELP; $(rm plan.txt)\nother\n");
    let search = |arguments| shell.call("own", "search", arguments);
    let pattern = "--help; $(rm plan.txt)";
    let found = search(json!({ "text": pattern, "paths": ["-v", "plan.txt"], "ignore_case": true, "most": 1 }));
    assert_eq!(printed(found), "./-v:1:--HELP; $(rm plan.txt)\n");
    assert_eq!(printed(search(json!({ "text": pattern }))), "");
    assert_eq!(search(json!({ "text": "a", "paths": ["missing"] }))["code"], "exit_status");
    assert_eq!(shell.read(&in_workspace("plan.txt")).unwrap(), "The plan");
}

#[test]
fn an_approval_ends_when_the_file_changes() {
    let shell = from_the_manual();
    let arguments = json!({ "path": "plan.txt" });
    let asked = shell.call("own", "compress", arguments.clone());
    shell.json(&format!("requests approve {}", text(&asked["request_id"])));
    shell.write(&in_workspace("plan.txt"), "Another plan");
    printed(approved(&shell, "own", "compress", arguments));
    assert!(shell.path(&in_workspace("plan.txt.gz")).exists());
}

#[test]
fn a_script_of_the_tool_gets_its_key_variables_and_input() {
    let shell = holding(
        "type: command
risk: read
env_vars: [{name: KEY}]
actions:
  report:
    parameters: {properties: {by: {type: string}, items: {type: array}}}
    argv: [./report]
    env: {BY: '{{by}}'}
    stdin: '{{items}}'
    output: json",
    );
    assert_eq!(shell.pipe("planted-key", "config set own KEY").status, 0);
    shell.write(&in_workspace("report"), "#!/bin/sh\necho An impostor");
    let reported = shell.call("own", "report", json!({ "by": "Ada", "items": [1, "a"] }));
    assert_eq!(reported["data"], json!({ "key": 11, "by": "Ada", "got": [1, "a"] }), "{reported:#}");
    assert_eq!(shell.call("own", "report", json!({}))["status"], "warning");
}

#[test]
fn a_declared_risk_is_enforced_and_a_missing_program_is_named() {
    let shell = holding(
        "type: command
actions:
  look: {risk: read, argv: [touch, made]}
  make: {argv: [touch, made]}
  lost: {risk: read, argv: [no-such-program]}",
    );
    assert_eq!(shell.call("own", "look", json!({}))["code"], "exit_status");
    assert_eq!(shell.read(&in_workspace("made")), None);
    printed(approved(&shell, "own", "make", json!({})));
    assert_eq!(shell.read(&in_workspace("made")).unwrap(), "");

    let lost = shell.call("own", "lost", json!({}));
    assert!(lost["status"] == "error" && lost.to_string().contains("no-such-program"), "{lost:#}");
}

#[test]
fn a_fault_is_told_with_its_line_and_its_mend() {
    let shell = Shell::new();
    for (argv, mend) in [("wc -l", "`[wc, -l]`"), ("[wc, {{KEY}}]", "Put quotes"), ("[wc, '{{KEY}}']", "is a secret")] {
        shell.write(
            "own/tool.yaml",
            &format!("type: command\nenv_vars: [{{name: KEY}}]\nactions:\n  a:\n    argv: {argv}"),
        );
        let said = shell.run("tools check own");
        assert!(said.status == 1 && said.err.contains("tool.yaml:5: ") && said.err.contains(mend), "{}", said.err);
    }
}
