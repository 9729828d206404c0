//! One host a home, and the other programs' way to it.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{Running, Shell, eventually, text};

#[test]
fn a_second_host_names_the_first_and_leaves_it_be() {
    let shell = Shell::new();
    let (first, url) = shell.serve();
    let second = shell.run("serve --port 0");
    let expected = format!("already has a host: `toolroom serve`, process {}.", first.0.id());
    assert!(second.status == 1 && second.err.contains(&expected), "{}", second.err);
    assert_eq!(shell.json("connection COO")["url"], format!("{url}/mcp"));
}

#[test]
fn serve_takes_over_from_a_host_that_a_bridge_started() {
    let shell = Shell::new();
    let stand_in = shell.start("serve --for-bridge --port 0");
    eventually(|| shell.read("home/host.json"));
    let (_host, url) = shell.serve();
    assert_eq!(stand_in.finish().status, 0);
    assert_eq!(shell.json("connection COO")["url"], format!("{url}/mcp"));
}

#[test]
fn a_port_in_use_is_named() {
    let (shell, busy) = (Shell::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let port = busy.local_addr().unwrap().port();
    let said = shell.run(&format!("serve --port {port} --json"));
    assert_eq!((said.status, text(&said.json()["code"])), (1, "port_in_use"));
    assert!(said.err.contains(&format!("port {port}")), "{}", said.err);
    assert_eq!(shell.read("home/host.json"), None);
}

#[test]
fn commands_at_once_with_no_host_take_turns() {
    let shell = Shell::new();
    let hires: Vec<_> = (0..8).map(|number| shell.start(&format!("hire Agent{number} --json"))).collect();
    let mut ids: Vec<_> = hires.into_iter().map(|hire| text(&hire.finish().json()["id"]).to_owned()).collect();
    ids.sort();
    assert_eq!(ids, (6..14).map(|number| format!("{number:05}")).collect::<Vec<_>>());
}

#[test]
fn a_host_follows_hand_edits_and_expires_requests_by_itself() {
    let shell = Shell::staffed();
    let _host = shell.serve();
    shell.write("home/settings.yaml", "request_lifetime_seconds: 1");
    eventually(|| (shell.json("settings show")["request_lifetime_seconds"] == 1).then_some(()));
    let outcome = shell.run(r#"call --as Ada file_manager delete {"path":"plan.txt"} --json"#).json();
    assert_eq!((text(&outcome["status"]), text(&outcome["code"])), ("error", "expired"));
}

#[cfg(unix)]
#[test]
fn the_socket_is_private_and_goes_with_the_host() {
    use std::os::unix::fs::PermissionsExt;
    let shell = Shell::new();
    let (host, _) = shell.serve();
    let card: Value = serde_json::from_str(&shell.read("home/host.json").unwrap()).unwrap();
    let folder = std::path::Path::new(text(&card["socket"])).parent().unwrap();
    for private in [folder, &shell.path("home")] {
        assert_eq!(private.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    }

    std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", host.0.id())]).status().unwrap();
    assert_eq!((host.finish().status, folder.exists(), shell.read("home/host.json")), (0, false, None));
}

#[cfg(target_os = "linux")]
#[test]
fn the_cli_does_not_link_webkit() {
    let links_webkit = |program| {
        let libraries = std::process::Command::new("ldd").arg(program).output().unwrap().stdout;
        String::from_utf8(libraries).unwrap().contains("webkit")
    };
    assert_eq!(
        [env!("CARGO_BIN_EXE_toolroom"), env!("CARGO_BIN_EXE_toolroom-desktop")].map(links_webkit),
        [false, true]
    );
}

/// Sends one JSON-RPC request to a bridge, and reads its response.
fn exchange(bridge: &mut Running, method: &str, params: Value) -> Value {
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    writeln!(bridge.0.stdin.as_mut().unwrap(), "{request}").unwrap();
    let lines = BufReader::new(bridge.0.stdout.as_mut().unwrap()).lines();
    lines.map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap()).find(|message| message["id"] == 1).unwrap()
}

#[test]
fn invariant_9_the_bridge_can_act_only_as_its_employee() {
    let shell = Shell::staffed();
    let _host = shell.serve();
    let pending = shell.run(r#"call --as Ada file_manager delete {"path":"plan.txt"} --wait 0 --json"#).json();
    let mut bridge = shell.start("mcp --as Ada");
    let client = json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } });
    exchange(&mut bridge, "initialize", client);

    let approve = json!({ "id": pending["request_id"], "term": "once" });
    assert!(exchange(&mut bridge, "requests_approve", approve.clone())["error"].is_object());
    let attempts = [
        ("requests_approve", approve.clone(), "unknown_action"),
        ("toolroom_requests_approve", approve.clone(), "unknown_action"),
        (
            "toolroom_call",
            json!({ "tool": "toolroom", "action": "requests_approve", "arguments": approve }),
            "unknown_action",
        ),
        ("toolroom_call", json!({ "employee": "COO", "tool": "notes", "action": "list" }), "invalid_arguments"),
        ("notes_list", json!({}), "not_granted"),
    ];
    for (name, arguments, code) in attempts {
        let call = json!({ "name": name, "arguments": arguments, "employee": "COO", "_meta": { "employee": "COO" } });
        assert_eq!(exchange(&mut bridge, "tools/call", call)["result"]["structuredContent"]["code"], code, "{name}");
    }
    assert_eq!(shell.json("requests list")[0]["id"], pending["request_id"]);
    assert_eq!(shell.json("log --employee COO"), json!([]));

    let stranger = shell.run("mcp --as Nobody --json");
    assert_eq!(
        (stranger.status, &*stranger.out, &*stranger.err),
        (1, "", "toolroom: There is no employee `Nobody`.\n")
    );
}
