//! A company of OneManCompany.

use serde_json::json;

use super::{KEY, items, user};

#[test]
fn a_company_comes_with_its_staff_grants_and_keys_under_new_ids() {
    let shell = user();
    let write = |path: &str, text: &str| shell.write(&format!("firm/company/{path}"), text);
    shell.write("firm/.env", &format!("ACME_KEY={KEY}\nBOARD_TOKEN=hunter4\nOPENROUTER_API_KEY=hunter5\n"));
    write(
        "assets/tools/白板/tool.yaml",
        "id: board\nallowed_users: [00006, '00003']\nenv_vars: [{name: BOARD_TOKEN}]\n",
    );
    write("assets/tools/notes/tool.yaml", "name: Their notes\n");
    write("assets/tools/broken/tool.yaml", "type: [\n");
    write("human_resource/employees/00001/profile.yaml", "name: Me\nrole: CEO\nlevel: 5\n");
    write("human_resource/employees/00003/profile.yaml", "name: Alex\nrole: COO\nlevel: 4\n");
    write("human_resource/employees/00006/profile.yaml", "name: Bo\nrole: Engineer\ntitle: Lead\napi_key: hunter6\n");
    let servers = json!({ "acme": shell.acme("${ACME_KEY}") });
    let holdings = json!({ "custom_tools": ["白板", "notes"], "builtin_tools": ["bash"], "mcp_servers": servers });
    write("human_resource/employees/00006/tools/manifest.yaml", &holdings.to_string());

    let report = shell.json("import firm --yes");
    assert_eq!(
        items(&report, &["kind", "name", "status", "id"]),
        [
            "tool broken not_brought null",
            "tool notes brought notes-2",
            "tool 白板 brought board",
            "server acme brought acme",
            "employee Alex already_here 00003",
            "employee Bo brought 00007",
        ]
    );
    assert!(["bash", "OPENROUTER_API_KEY", "key for its model"].iter().all(|it| report.to_string().contains(it)));
    assert_eq!(report["items"][3]["started"], 1, "{report:#}");
    assert_eq!(shell.json("config list board")[0]["source"], "vault");
    assert_eq!(shell.files_with("home", "hunter"), [""; 0]);
    assert!(shell.read("home/employees/00007/profile.yaml").unwrap().contains("title: Lead"));

    // Ada has the id that Bo had there.
    assert_eq!(shell.run("grant Ada board --json").json()["code"], "not_admitted");
    let staff = shell.json("staff");
    let held: Vec<_> = staff[5]["tools"].as_array().unwrap().iter().map(|held| &held["tool"]).collect();
    assert_eq!(held, ["acme", "board", "notes-2"]);

    let log = shell.json("log --all");
    assert!(!items(&shell.json("import firm/company --yes"), &["status"]).contains(&"brought".into()));
    assert_eq!((shell.json("staff"), shell.json("log --all")), (staff, log));
}

#[test]
fn namesakes_are_set_apart_by_their_old_ids() {
    let shell = user();
    for (id, name) in [("00011", "ada"), ("00012", "Bo"), ("00013", "Bo")] {
        let profile = format!("firm/company/human_resource/employees/{id}/profile.yaml");
        shell.write(&profile, &format!("name: {name}\nrole: Engineer\n"));
    }
    shell.write("firm/company/assets/tools/board/tool.yaml", "name: Board\n");

    let ids = items(&shell.json("import firm --yes"), &["id"]);
    let staff = shell.json("staff");
    let names: Vec<_> = staff.as_array().unwrap()[4..].iter().map(|employee| &employee["name"]).collect();
    assert_eq!(names, ["Ada", "ada-00011", "Bo", "Bo-00013"]);
    assert_eq!((items(&shell.json("import firm --yes"), &["id"]), shell.json("staff")), (ids, staff));
}
