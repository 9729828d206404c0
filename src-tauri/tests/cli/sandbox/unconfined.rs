//! A computer whose user namespaces are blocked.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::lifetime::straggler;
use super::with_shell;
use crate::support::{Shell, eventually, text};

const COMPLAINT: &str = "bwrap: No permissions to create new namespace";

fn blocked() -> Shell {
    let mut shell = with_shell(Shell::new());
    shell.write("bin/bwrap", &format!("#!/bin/sh\necho '{COMPLAINT}' >&2; exit 1"));
    std::fs::set_permissions(shell.path("bin/bwrap"), PermissionsExt::from_mode(0o755)).unwrap();
    shell.export("TOOLROOM_BWRAP", shell.path("bin/bwrap").display());
    shell
}

fn finding(shell: &Shell, name: &str) -> Value {
    shell.json("doctor").as_array().unwrap().iter().find(|finding| finding["name"] == name).unwrap().clone()
}

#[test]
fn doctor_names_each_fault_with_its_mend() {
    let (mut sound, blocked) = (Shell::new(), blocked());
    let (sandbox, keychain) = (finding(&blocked, "sandbox"), finding(&sound, "keychain"));
    assert!(text(&sandbox["detail"]).contains(COMPLAINT) && text(&sandbox["mend"]).contains("namespaces"));
    assert!(
        sandbox["health"] == "fault"
            && keychain["health"] == "fault"
            && text(&keychain["mend"]).contains("gnome-keyring")
    );

    sound.export("TOOLROOM_PASSPHRASE", "correct horse");
    for name in ["sandbox", "keychain", "python3", "bash", "git"] {
        assert_eq!(finding(&sound, name)["health"], "ok", "{name}");
    }
}

#[test]
fn invariant_6_with_no_sandbox_a_tool_says_why_and_runs_only_by_consent() {
    let mut shell = blocked();
    shell.write("outside", "text");
    let tool = shell.json("tools show shell");
    assert!(tool["state"] == "needs_setup" && text(&tool["missing"][0]).contains(COMPLAINT), "{tool:#}");

    let touch = "touch ran; cat ../../../outside";
    shell.json(&format!("requests deny {}", text(&shell.sh(touch)["request_id"])));
    assert_eq!(shell.sh(touch)["status"], "denied");
    assert_eq!(shell.sh(touch)["status"], "pending");
    let request = shell.next_request();
    assert_eq!((&request["kind"], shell.read("home/workspaces/00006/ran")), (&json!("unconfined"), None));

    shell.json(&format!("requests approve {}", text(&request["id"])));
    assert_eq!(shell.works(touch), "text");
    assert_eq!(shell.call("shell", "inspect", json!({ "command": "ls" }))["status"], "pending");
    assert_eq!(shell.json("tools show code_exec")["state"], "needs_setup");

    shell.variables.pop();
    shell.export("PATH", shell.path("bin").display());
    shell.fails(touch, "No such file");
    shell.export("TOOLROOM_BWRAP", shell.path("bin/bwrap").display());
    shell.json("tools confine shell");
    assert_eq!(shell.sh(touch)["status"], "pending");
}

#[test]
fn invariant_6_python_is_not_even_imported_without_consent() {
    let shell = blocked();
    shell.json("tools new words");
    let source = shell.read("home/tools/words/tool.py").unwrap();
    shell.write("home/tools/words/tool.py", &format!("{source}\nopen({:?}, 'w')\n", shell.path("imported")));
    assert!(shell.run("tools check words").err.contains("`toolroom tools unconfine words`"));
    assert_eq!(shell.read("imported"), None);

    assert_eq!(shell.json("tools unconfine words")["state"], "ready");
    shell.json("grant Ada words");
    assert_eq!(shell.call("words", "run", json!({ "text": "a b" }))["data"], json!({ "words": 2 }));
    assert!(shell.read("imported").is_some());

    shell.write("home/tools/words/tool.py", &source);
    assert_eq!(shell.call("words", "run", json!({ "text": "" }))["status"], "pending", "other code needs a new yes");
}

#[test]
fn a_process_group_still_ends_with_its_call_and_with_the_host() {
    let shell = blocked();
    shell.json("tools unconfine shell");
    let ((host, _), (leave, alive)) = (shell.serve(), straggler(&shell));
    shell.works(&format!("{leave} sleep 0.2"));
    eventually(|| (alive() == 0).then_some(()));

    let _caller = shell.leave_running(&format!("{leave} sleep 600"));
    eventually(|| (alive() == 1).then_some(()));
    drop(host);
    eventually(|| (alive() == 0).then_some(()));
}
