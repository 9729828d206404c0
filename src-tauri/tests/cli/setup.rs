//! Settings, keys, hosts and templates. A passphrase, or the lack of a session bus, keeps these away
//! from the real keychain. `tests/oauth` signs in.

use serde_json::json;

use crate::support::Shell;

const UNLOCKED: &str = "TOOLROOM_PASSPHRASE=correct-horse";
const KEY: &str = "planted-key-7c41d09e";

#[test]
fn a_key_comes_from_standard_input_and_is_never_shown() {
    let shell = Shell::new();
    assert_eq!(shell.json("tools show github")["state"], "needs_setup");
    assert_eq!(shell.run(&format!("config set github GITHUB_TOKEN {KEY}")).status, 2);
    let not_text = shell.pipe(b"\xff\xfek\0", &format!("{UNLOCKED} config set github GITHUB_TOKEN"));
    assert!(not_text.status == 1 && not_text.err.contains("UTF-8"), "{}", not_text.err);

    let said = shell.pipe(format!("{KEY}\n"), &format!("{UNLOCKED} config set github GITHUB_TOKEN"));
    assert_eq!(
        said.out,
        "NAME          FROM     VALUE\nGITHUB_TOKEN  vault    [secret]\nBASE_URL      default  https://api.github.com\n"
    );
    assert_eq!(shell.json("tools show github")["state"], "ready");
    assert_eq!(shell.json("config unset github GITHUB_TOKEN")[0]["is_set"], false);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_keychain_a_host_takes_a_passphrase_from_the_terminal() {
    let shell = Shell::new();
    let refused = shell.pipe(KEY, "config set github GITHUB_TOKEN");
    assert!(refused.err.contains("keychain is missing") && refused.err.contains("--passphrase"), "{}", refused.err);

    assert!(shell.pipe(KEY, "TOOLROOM_PASSPHRASE=x config set github GITHUB_TOKEN").err.contains("at least 8"));

    let host = shell.serve();
    assert_eq!(
        shell.pipe("correct-horse\n", "vault unlock --passphrase").out,
        "The vault is open, with a passphrase.\n"
    );
    assert_eq!(shell.pipe(KEY, "config set github GITHUB_TOKEN").status, 0);
    drop(host);

    assert!(shell.pipe("correct-horse\n", "vault unlock --passphrase").err.contains("Toolroom is not running"));
    assert_eq!(shell.run("vault status").out, "Locked. The vault is locked with a passphrase.\n");
    assert_eq!(shell.json(&format!("{UNLOCKED} vault status"))["state"], "open");
}

#[test]
fn a_variable_is_inherited_from_the_host_and_not_from_the_terminal() {
    let shell = Shell::new();
    let inherited = shell.json("GITHUB_TOKEN=from-the-shell config inherit github GITHUB_TOKEN");
    assert_eq!([&inherited[0]["source"], &inherited[0]["is_set"]], [&json!("environment"), &json!(true)]);
    let _host = shell.serve();
    assert_eq!(
        shell.json("GITHUB_TOKEN=from-the-shell tools show github")["missing"],
        json!(["GITHUB_TOKEN is not set."])
    );
}

#[test]
fn hosts_are_allowed_listed_and_removed() {
    let shell = Shell::new();
    let allowed = shell.json("hosts allow http://LocalHost:3000/api --tool api_caller --private");
    assert_eq!(
        allowed,
        json!({ "id": 1, "tool": "api_caller", "employee": "", "host": "localhost:3000", "private": true })
    );
    assert_eq!(shell.json("hosts list"), json!([allowed]));
    shell.json("hosts remove 1");
    assert_eq!(shell.run("hosts list").out, "No host has been allowed.\n");
}

#[test]
fn a_duplicates_template_is_saved_rendered_and_its_own() {
    let shell = Shell::new();
    shell.json("tools duplicate gmail support");
    assert_eq!(shell.pipe("---\nsubject: Hi {{who}}\n---\n{{sum}}", "templates save support hi.md").status, 0);
    assert_eq!(shell.run("templates render support hi.md who=Bo sum=1+1=2").out, "Subject: Hi Bo\n\n1+1=2\n");
    assert_eq!(shell.run("templates show gmail hi.md").status, 1);
}
