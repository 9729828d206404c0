//! What is typed wrong, and what is printed.

use std::io::Write;

use crate::support::{Shell, eventually, text};

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let shell = Shell::staffed();
    shell.write("bad/tool.yaml", "name: Bad\nrisk: [");
    let state =
        || (shell.json("staff"), shell.json("tools list"), shell.json("settings show"), shell.json("rules list"));
    let before = state();
    let cases = [
        ("grant Eve notes", "There is no employee `Eve`."),
        ("grant Ada nots", "There is no tool `nots`."),
        ("fire 00099", "There is no employee `00099`."),
        ("tools add bad", "bad/tool.yaml:2: "),
        ("tools risk notes read --action shred", "There is no action `shred`."),
        ("settings set call_wait_seconds 999999", "from 0 to 86400, not 999999"),
        ("rules add Ada file_manager delete always --only pth=a", "There is no argument `pth`."),
        ("requests approve r_0", "There is no open request `r_0`."),
        ("undo c_0", "There is no call `c_0`"),
        ("log --employee Eve", "There is no employee `Eve`."),
        ("call --as Ada file_manager read {path}", "not valid JSON: key must be a string at line 1 column 2"),
        ("call --as Ada file_manager read {}", r#""path" is a required property"#),
        ("call --as Eve file_manager list", "There is no employee `Eve`."),
    ];
    for (line, cause) in cases {
        let (plain, json) = (shell.run(line), shell.run(&format!("{line} --json")));
        assert!(plain.status == 1 && (plain.out + &plain.err).contains(cause), "{line}");
        assert!(json.status == 1 && text(&json.json()["message"]).contains(cause), "{line}: {}", json.out);
    }
    assert_eq!(state(), before);
}

#[test]
fn wrong_usage_exits_with_2() {
    let shell = Shell::new();
    for line in ["frobnicate", "grant Ada", "tools risk notes high", "serve --port 70000", "call notes list"] {
        assert_eq!(shell.run(line).status, 2, "{line}");
    }
    assert!(!shell.path("home").exists());
}

#[test]
fn broken_settings_stop_a_start() {
    let shell = Shell::new();
    shell.write("home/settings.yaml", "port: 0\ndisabled_tools: notes");
    for line in ["serve", "staff"] {
        let said = shell.run(line);
        assert!(said.status == 1 && said.err.starts_with("toolroom: settings.yaml:2: "), "{}", said.err);
    }
}

#[test]
fn invariant_8_an_agents_text_cannot_command_the_terminal() {
    let shell = Shell::staffed();
    shell.write("home/workspaces/00006/\u{1b}[2Ja\u{202e}\nr_00000000", "");
    let mut call = shell.start("call --as Ada file_manager delete - --wait 0");
    call.0.stdin.as_mut().unwrap().write_all(br#"{"path": "\u001b[2Ja\u202e\nr_00000000"}"#).unwrap();
    assert!(call.finish().out.starts_with("pending"));

    let shown = shell.run("requests list").out;
    assert!(shown.contains(r"\u{1b}[2Ja\u{202e}") && !shown.contains(['\u{1b}', '\u{202e}']), "{shown:?}");
    assert_eq!(shown.lines().filter(|line| line.starts_with("r_")).count(), 1);
}

#[test]
fn settings_that_break_under_a_host_are_reported() {
    let shell = Shell::new();
    let _host = shell.serve();
    shell.write("home/settings.yaml", "disabled_tools: [notes");
    eventually(|| shell.run("tools list").err.starts_with("toolroom: settings.yaml:1: ").then_some(()));
}
