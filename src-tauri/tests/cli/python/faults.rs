//! Tools that misbehave, and tools that change.

use serde_json::json;

use super::source;
use crate::support::{Shell, eventually, text};

fn probing(top: &str, body: &str) -> Shell {
    let shell = Shell::staffed();
    shell.write("probe/probe.py", &source(top, body));
    shell.write("probe/tool.yaml", "type: python\ntimeout_seconds: 5\nsandbox: {memory_mb: 128}\n");
    shell
}

#[test]
fn a_tool_that_crashes_or_hangs_at_import_is_not_added_and_says_why() {
    let cases = [
        ("raise ValueError('no luck')", "probe.py:3"),
        ("import sys; sys.exit(3)", "exit"),
        ("print('last words', flush=True); os.abort()", "ended with status 134.\nlast words"),
        ("time.sleep(600)", "Importing the tool took longer than 5 s"),
        ("kept = b'x' * (200 << 20); time.sleep(600)", "too much memory"),
        ("def broken(:", "probe.py:3"),
    ];
    for (top, expected) in cases {
        let shell = probing(top, "return {}");
        let said = shell.run("tools add probe --yes");
        assert!(said.status == 1 && said.err.contains(expected), "{top}: {}", said.err);
        assert!(!shell.path("home/tools/probe").exists() && !shell.path("home/environments/probe").exists());
    }
}

#[test]
fn a_tool_that_prints_or_reads_just_works() {
    let noise = r#"print('{"result": 1}'); os.system('echo from a child; cat')"#;
    let shell = probing(noise, &format!("{noise}; return {{'done': True}}"));
    shell.add_for_ada("probe");
    assert_eq!(shell.data("probe", "run", json!({})), json!({ "done": true }));
}

#[test]
fn a_worker_outlives_an_exception_and_is_replaced_after_a_crash_or_a_hang() {
    let shell = probing("", "exec(do); return {'calls': self.calls}");
    shell.add_for_ada("probe");
    let (_host, run) = (shell.serve(), |code: &str| shell.call("probe", "run", json!({ "do": code })));
    for (code, failure, calls) in
        [("1 / 0", "tool_error", 2), ("os._exit(9)", "crashed", 1), ("time.sleep(600)", "timeout", 1)]
    {
        assert_eq!(run(code)["code"], failure);
        assert_eq!(run("")["data"]["calls"], calls, "after {code}");
    }
}

#[test]
fn a_worker_is_confined_as_its_grant_says_and_gets_no_other_services_token() {
    let shell = probing("", "return {'value': eval(do)}");
    shell.add_for_ada("probe");
    let (_host, run) = (shell.serve(), |code: &str| shell.call("probe", "run", json!({ "do": code })));
    let write = "open('made', 'w').write('text')";
    assert_eq!(run(write)["data"]["value"], 4);
    assert!(text(&run("open('../../toolroom.db')")["message"]).contains("No such file"));
    assert!(text(&run("open(__file__, 'a')")["message"]).contains("Read-only"));
    let oauth = "__import__('onemancompany.core.oauth').core.oauth";
    let thief = run(&format!("{oauth}.ensure_oauth_token({oauth}.OAuthServiceConfig('gmail', '', ''))"));
    assert!(text(&thief["message"]).contains("no `oauth` for `gmail`"), "{thief:#}");

    shell.json("tools risk probe read");
    shell.json("grant Ada probe --read-only");
    assert_eq!(run("open('made').read()")["data"]["value"], "text");
    assert!(text(&run(write)["message"]).contains("Read-only"));
}

#[test]
fn a_saved_edit_is_live_on_the_next_call_and_voids_an_approval() {
    let shell = probing("", "return {'version': 1}");
    shell.add_for_ada("probe");
    let edit = |top, body| shell.write("home/tools/probe/probe.py", &source(top, body));
    for host in [None, Some(())] {
        let _host = host.map(|()| shell.serve());
        edit("", "return {'version': 22}");
        assert_eq!(shell.data("probe", "run", json!({}))["version"], 22);
        edit("1 / 0", "return {}");
        assert!(text(&shell.call("probe", "run", json!({}))["message"]).contains("ZeroDivisionError"));
        assert_eq!(
            (shell.run("tools check home/tools/probe").status, &shell.json("tools show probe")["state"]),
            (1, &json!("broken"))
        );
        edit("", "return {'version': 3}");
        assert_eq!(shell.data("probe", "run", json!({}))["version"], 3);
    }

    shell.json("tools risk probe destructive");
    shell.json(&format!("requests approve {}", text(&shell.call("probe", "run", json!({}))["request_id"])));
    edit("", "return {'version': 4444}");
    assert_eq!(shell.call("probe", "run", json!({}))["status"], "pending");
}

#[test]
fn a_folder_that_is_put_in_the_home_by_hand_comes_to_life() {
    let shell = Shell::staffed();
    shell.write("home/tools/probe/probe.py", &source("", "return {}"));
    shell.write("home/tools/probe/tool.yaml", "type: python\nactions:\n  rnu: {risk: read}\n");
    assert_eq!(shell.json("tools show probe")["state"], "needs_review");
    let _host = shell.serve();
    let problem = eventually(|| shell.json("tools show probe")["problem"].as_str().map(str::to_owned));
    assert_eq!(problem, "tools/probe/tool.yaml:3: The tool has no action `rnu`. Its actions are run.");
}

#[test]
fn a_worker_ends_as_soon_as_what_it_may_do_changes() {
    let shell = probing("import subprocess", "subprocess.Popen(['bash', '-c', do]); return {}");
    shell.add_for_ada("probe");
    shell.json("config mark probe REGION plain");
    let (_host, (leave, alive)) = (shell.serve(), crate::sandbox::straggler(&shell));
    for change in
        ["config unset probe REGION", "tools risk probe read", "grant Ada probe --read-only", "revoke Ada probe"]
    {
        shell.data("probe", "run", json!({ "do": leave }));
        eventually(|| (alive() == 1).then_some(()));
        shell.json(change);
        eventually(|| (alive() == 0).then_some(()));
    }
}

#[test]
fn a_worker_follows_a_workspace_that_is_made_anew() {
    let shell = probing("", "open(do, 'w').close(); return {}");
    shell.add_for_ada("probe");
    let _host = shell.serve();
    shell.data("probe", "run", json!({ "do": "first" }));
    std::fs::rename(shell.path("home/workspaces/00006"), shell.path("old")).unwrap();
    shell.data("probe", "run", json!({ "do": "second" }));
    assert!(shell.path("home/workspaces/00006/second").exists());
}
