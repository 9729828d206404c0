use serde_json::json;

use super::{KEY, items, user};
use crate::support::Shell;

fn with_cursor() -> Shell {
    let shell = user();
    let servers = json!({
        "acme": shell.acme(KEY),
        "stale": shell.acme("bad-hunter3"),
        "unset": { "command": "python3", "args": ["-V"], "env": { "API_KEY": "${env:API_KEY}" } },
        "boxed": { "command": "docker", "args": ["run", "acme"] },
    });
    shell.write("me/.cursor/mcp.json", &format!("{:#}", json!({ "mcpServers": servers })));
    shell
}

#[test]
fn a_preview_changes_nothing_and_shows_no_key() {
    let shell = with_cursor();
    let state = || (shell.json("tools list"), shell.json("log --all"), shell.read("me/.cursor/mcp.json"));
    let before = state();
    let preview = shell.json("import cursor --as Ada --remove-originals");
    assert_eq!(
        items(&preview, &["name", "status", "keys"]),
        [r#"acme new ["ACME_KEY"]"#, r#"stale new ["ACME_KEY"]"#, "unset new []", "boxed not_brought []"]
    );
    let said = shell.run("import me/.cursor/mcp.json --remove-originals").out;
    assert!(said.contains(&format!("acme can read {}.", shell.path("me/acme").display())), "{said}");
    assert!(!format!("{preview}{said}").contains("hunter"));
    assert_eq!(state(), before);
    assert_eq!(shell.run("import cursor --yes --reviewed 00 --json").json()["code"], "changed_since");
}

#[test]
fn invariant_4_keys_move_to_the_vault_and_only_what_works_leaves_its_client() {
    let shell = with_cursor();
    shell.json("connect cursor --as Ada");
    let report = shell.json("import cursor --as Ada --yes --accept-risks");
    assert_eq!(
        items(&report, &["name", "status", "started", "original"]),
        [
            "acme brought 1 removable",
            "stale brought null kept",
            "unset brought null kept",
            "boxed not_brought null kept"
        ]
    );
    assert!(report["items"][1]["problem"].to_string().contains("is not valid"), "{report:#}");
    assert!(!report.to_string().contains("hunter"), "{report:#}");
    assert!(shell.call("acme", "measure", json!({})).to_string().contains("12 characters"));

    let report = shell.json("import cursor --yes --remove-originals");
    assert_eq!(items(&report, &["original"]), ["removed", "kept", "kept", "kept"]);
    assert_eq!([shell.files_with("me", KEY), shell.files_with("home", KEY)].concat(), [""; 0]);
    assert!(shell.read("me/.cursor/mcp.json").unwrap().contains("bad-hunter3"));
}

#[test]
fn a_second_import_changes_nothing() {
    let shell = with_cursor();
    shell.json("import all --as Ada --yes");
    let state = || (shell.json("tools list"), shell.json("staff"), shell.json("log --all"));
    let before = state();
    let again = shell.json("import all --as Ada --yes");
    assert_eq!(items(&again, &["status"]), ["already_here", "already_here", "already_here", "not_brought"]);
    assert_eq!(state(), before);
    // Its word for its risks was not taken.
    assert_eq!(shell.json("tools show acme")["actions"][0]["risk"], "destructive");
}

#[test]
fn equal_servers_become_one_tool_and_a_taken_name_gets_a_number() {
    let shell = user();
    let servers = json!({ "acme": shell.acme("<your key>"), "notes": shell.acme("good-other") });
    shell.write("me/.claude.json", &json!({ "mcpServers": { "work": shell.acme(KEY) } }).to_string());
    shell.write("me/.config/zed/settings.json", &json!({ "context_servers": servers }).to_string());
    shell.write("me/.codex/config.toml", "[broken");
    assert_eq!(
        items(&shell.json("import all --yes"), &["name", "status", "id"]),
        ["work brought work", "Codex not_brought null", "acme already_here work", "notes brought notes-2"]
    );
    assert_eq!(items(&shell.json("import zed --only notes"), &["id"]), ["notes-2"]);
    assert!(shell.run("import zed --only notse").err.contains("notes"));
}
