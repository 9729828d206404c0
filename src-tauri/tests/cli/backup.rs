//! Moving a company. With no session bus there is no keychain here.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use serde_json::json;

use crate::support::{Shell, text};

const KEY: &str = "planted-key-7c41d09e";
const PASSPHRASE: &str = "for the journey\n";

/// With the id of a call that can be undone.
fn backed_up() -> (Shell, String) {
    let mut shell = Shell::staffed();
    shell.export("TOOLROOM_PASSPHRASE", "correct-horse");
    shell.pipe(KEY, "config set github GITHUB_TOKEN");
    shell.write("repository/settings.yaml", "# Ours\ncall_wait_seconds: 7\n");
    shell.write("private", "Not the company's");
    symlink(shell.path("repository/settings.yaml"), shell.path("home/settings.yaml")).unwrap();
    symlink(shell.path("private"), shell.path("home/workspaces/00006/link")).unwrap();
    shell.write("home/workspaces/00006/預算/run.sh", "true");
    fs::set_permissions(shell.path("home/workspaces/00006/預算/run.sh"), fs::Permissions::from_mode(0o755)).unwrap();

    let _host = shell.serve();
    let written = shell.call("file_manager", "write", json!({ "path": "plan.txt", "content": "Another" }));
    assert_eq!(shell.pipe(PASSPHRASE, "backup company.tar.gz").status, 0);
    (shell, text(&written["call_id"]).into())
}

#[test]
fn a_company_moves_whole_to_another_computer() {
    let ((old, call), mut new) = (backed_up(), Shell::new());
    fs::copy(old.path("company.tar.gz"), new.path("company.tar.gz")).unwrap();
    let (ledger, private) = (old.json("log"), old.path("private"));
    drop(old);

    let restored = new.pipe(PASSPHRASE, "restore company.tar.gz --json").json();
    assert_eq!(
        restored,
        json!({ "home": new.path("home"), "keeps_passphrase": true, "set_aside": null, "left_out": [] })
    );
    assert_eq!(new.json("TOOLROOM_PASSPHRASE=correct-horse vault status")["state"], "locked");
    new.export("TOOLROOM_PASSPHRASE", PASSPHRASE.trim());
    assert_eq!(new.json("tools show github")["state"], "ready");
    assert_eq!(new.json("log"), ledger);
    assert_eq!(new.read("home/settings.yaml").unwrap(), "# Ours\ncall_wait_seconds: 7\n");
    assert_eq!(fs::read_link(new.path("home/workspaces/00006/link")).unwrap(), private);
    assert_eq!(new.path("home/workspaces/00006/預算/run.sh").metadata().unwrap().permissions().mode() & 0o777, 0o755);
    assert!(!String::from_utf8_lossy(&fs::read(new.path("home/toolroom.db")).unwrap()).contains(KEY));
    new.json(&format!("undo {call}"));
    assert_eq!(new.read("home/workspaces/00006/plan.txt").unwrap(), "The plan");
}

#[test]
fn a_restore_that_cannot_be_done_changes_nothing() {
    let (shell, _) = backed_up();
    shell.json("hire Bo");
    let whole = fs::read(shell.path("company.tar.gz")).unwrap();
    fs::write(shell.path("cut.tar.gz"), &whole[..whole.len() - 4]).unwrap();
    let refusals = [
        (PASSPHRASE, "company.tar.gz", "already_exists"),
        ("not the passphrase", "company.tar.gz --replace", "wrong_passphrase"),
        (PASSPHRASE, "cut.tar.gz --replace", "bad_backup"),
        (PASSPHRASE, "private --replace", "bad_backup"),
    ];
    for (passphrase, words, code) in refusals {
        assert_eq!(shell.pipe(passphrase, &format!("restore {words} --json")).json()["code"], code, "{words}");
    }
    let host = shell.serve();
    assert_eq!(shell.pipe(PASSPHRASE, "restore company.tar.gz --replace --json").json()["code"], "already_hosted");
    drop(host);
    assert_eq!(shell.json("staff")[5]["name"], "Bo");

    let restored = shell.pipe(PASSPHRASE, "restore company.tar.gz --replace --json").json();
    assert_eq!((shell.json("staff").get(5), &restored["keeps_passphrase"]), (None, &json!(false)));
    assert_eq!(shell.json("tools show github")["state"], "ready");
    assert_eq!(shell.json(&format!("TOOLROOM_HOME={} staff", text(&restored["set_aside"])))[5]["name"], "Bo");
}

#[test]
fn a_backup_that_would_lack_a_key_is_refused() {
    let (shell, _) = backed_up();
    let refused = shell.pipe(PASSPHRASE, "TOOLROOM_PASSPHRASE= backup second.tar.gz --json").json();
    assert_eq!((text(&refused["code"]), shell.path("second.tar.gz").exists()), ("vault_locked", false));
}

#[test]
fn a_file_that_this_computer_cannot_hold_is_named_and_the_rest_is_restored() {
    let (shell, _) = backed_up();
    // The second has the name of another file, as on a system that ignores case.
    let script = "gunzip company.tar.gz && for name in $(printf %0300d 1) plan.txt; do \
        tar -rf company.tar --transform \"s|.*|workspaces/00006/$name|\" private; done && gzip company.tar";
    assert!(Command::new("sh").args(["-c", script]).current_dir(shell.path("")).status().unwrap().success());
    let restored = shell.pipe(PASSPHRASE, "restore company.tar.gz --replace --json").json();
    let named: Vec<_> = restored["left_out"].as_array().unwrap().iter().map(|it| &text(it)[..25]).collect();
    assert_eq!(named, ["workspaces/00006/00000000", "workspaces/00006/plan.txt"]);
    assert_eq!(shell.read("home/workspaces/00006/plan.txt").unwrap(), "Another");
}

#[test]
fn a_restore_that_fails_halfway_puts_the_company_back() {
    let (shell, _) = backed_up();
    shell.json("hire Bo");
    // A mount point cannot be moved.
    let script = "echo $1 | TOOLROOM_HOME=home bwrap --dev-bind / / --tmpfs $PWD/home/workspaces \
        $0 restore company.tar.gz --replace";
    let mut restore = Command::new("sh");
    restore.args(["-c", script]).arg(&shell.program).arg(PASSPHRASE).env("TOOLROOM_PASSPHRASE", "another");
    let said = String::from_utf8(restore.current_dir(shell.path("")).output().unwrap().stderr).unwrap();
    assert!(said.contains("Cannot move") && said.contains("workspaces"), "{said}");
    assert_eq!(shell.json("staff")[5]["name"], "Bo");
}

#[test]
fn a_home_whose_restore_was_cut_off_opens_only_once_it_is_done() {
    let (shell, _) = backed_up();
    shell.write("home/restoring", "replaced/then");
    assert_eq!(shell.run("staff --json").json()["code"], "half_restored");
    shell.pipe(PASSPHRASE, "restore company.tar.gz --replace");
    assert_eq!(shell.json("staff")[4]["name"], "Ada");
}
