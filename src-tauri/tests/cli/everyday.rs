//! Kits, pauses, rules and the ledger's export, from a terminal.

use serde_json::json;

use crate::support::Shell;

#[test]
fn a_kit_is_granted_work_is_paused_and_the_ledger_is_exported() {
    let shell = Shell::new();
    shell.json("hire Ada");
    shell.json("kits save clerk notes calculator");
    assert_eq!(shell.json("equip Ada shell --kit Clerk")["granted"], json!(["shell", "notes", "calculator"]));
    assert_eq!(shell.run("equip Ada").status, 2);

    let list = || shell.call("notes", "list", json!({}))["code"].clone();
    shell.json("pause");
    assert_eq!(shell.run("resume Ada").out, "Resumed Ada, but the whole company is still paused.\n");
    assert_eq!(list(), "paused");
    shell.json("resume");
    shell.json("rules set Ada notes list never");
    assert_eq!(list(), "never");

    assert_eq!(shell.json("log --status denied --search forbids --since 2020-01-01")[0]["code"], "never");
    assert_eq!(shell.json("log --until 2020-01-01T09:30"), json!([]));
    assert!(shell.run("export-log calls.CSV").out.starts_with("Wrote 2 entries"));
    assert!(shell.read("calls.CSV").unwrap().starts_with("\u{feff}at,call_id,"));
}

#[test]
fn a_name_is_hired_once_until_its_bearer_is_fired() {
    let shell = Shell::new();
    shell.json("hire Ada");
    assert_eq!(shell.run("hire ada").err, "toolroom: Ada (00006) works here already.\nChoose another name.\n");
    assert_eq!(shell.run("edit HR --name ADA --json").json()["code"], "already_exists");
    assert_eq!(shell.json("edit Ada --name Ada --role Editor")["role"], "Editor");
    assert_eq!(shell.run("fire Ada").out, "Ada (00006) no longer works here.\n");
    assert_eq!(shell.json("hire Ada")["id"], "00007");
}

#[test]
fn tables_name_employees() {
    let shell = Shell::new();
    shell.json("hire Ada");
    shell.json("grant Ada file_manager");
    shell.json("hosts allow example.com --employee Ada");
    shell.json("rules add Ada file_manager delete never");
    for list in ["hosts list", "rules list"] {
        let table = shell.run(list).out;
        assert!(table.contains(" Ada ") && !table.contains("00006"), "{table}");
        assert_eq!(shell.json(list)[0]["employee"], "00006");
    }
}

#[test]
fn a_key_is_not_missing_while_another_variable_does_in_its_place() {
    let shell = Shell::new();
    assert!(shell.run("config list aws_s3").out.contains("(missing)"));
    shell.pipe("work", "config set aws_s3 AWS_PROFILE");
    assert!(!shell.run("config list aws_s3").out.contains("(missing)"));
}
