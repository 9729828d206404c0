use std::process::{Command, Stdio};

use serde_json::Value;

use super::{KEY, user};
use crate::support::{Running, text};

#[test]
fn a_client_is_previewed_connected_and_disconnected() {
    let shell = user();
    let before = format!("{{\n  // Mine\n  \"mcpServers\": {{\n    \"acme\": {}\n  }}\n}}\n", shell.acme(KEY));
    shell.write("me/.cursor/mcp.json", &before);

    let preview = shell.json("connect cursor --as Ada --preview");
    assert!(text(&preview["diff"]).contains("\"00006\"") && !preview.to_string().contains(KEY), "{preview:#}");
    assert_eq!(shell.read("me/.cursor/mcp.json").unwrap(), before);

    let change = shell.json(&format!("connect cursor --as Ada --reviewed {}", text(&preview["digest"])));
    assert_eq!(std::fs::read_to_string(text(&change["backup"])).unwrap(), before);
    assert_eq!(shell.json("connect cursor --as Ada")["written"], false);
    assert!(shell.run("clients").out.contains("connected as 00006  1"));

    shell.json("disconnect cursor");
    assert_eq!(shell.read("me/.cursor/mcp.json").unwrap(), before);
}

#[test]
fn the_entry_that_is_written_starts_the_bridge() {
    use std::io::{BufRead, BufReader, Write};
    let shell = user();
    let _host = shell.serve();
    // The host has no such variable.
    shell.json(&format!("CLAUDE_CONFIG_DIR={} connect claude-code --as Ada", shell.path("work").display()));
    let settings: Value = serde_json::from_str(&shell.read("work/.claude.json").unwrap()).unwrap();
    let entry = &settings["mcpServers"]["toolroom"];

    let mut command = Command::new(text(&entry["command"]));
    command.args(entry["args"].as_array().unwrap().iter().map(text)).env_clear();
    command.envs(entry["env"].as_object().unwrap().iter().map(|(name, value)| (name, text(value))));
    let mut bridge = Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let hello = r#"{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}"#;
    let input = bridge.0.stdin.as_mut().unwrap();
    writeln!(input, r#"{{"jsonrpc":"2.0","id":1,"method":"initialize","params":{hello}}}"#).unwrap();
    let answer = BufReader::new(bridge.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(answer.contains("serverInfo"), "{answer}");
}

#[test]
fn nothing_is_written_for_a_broken_or_changed_file() {
    let shell = user();
    let digest = shell.json("connect codex --as Ada --preview")["digest"].clone();
    let broken = format!("key = {KEY}");
    for (file, line, code) in [
        ("model = 'o3'", format!("--as Ada --reviewed {}", text(&digest)), "changed_since"),
        (&broken, "--as Ada".into(), "unreadable"),
    ] {
        shell.write("me/.codex/config.toml", file);
        let said = shell.run(&format!("connect codex {line} --json"));
        assert!(said.status == 1 && said.json()["code"] == code, "{}", said.out);
        assert!(!said.err.contains(KEY) && shell.read("me/.codex/config.toml").unwrap() == file);
    }
    assert_eq!(shell.run("connect emacs --as Ada").status, 2);
}
