use std::fs;

use serde_json::json;
use toolroom_company::{Hire, LedgerQuery, Level, Makeover, Mode};
use toolroom_kit::Status;
use toolroom_testbed::{ADA, Office, write};

#[tokio::test]
async fn founders_hold_every_tool_until_one_is_taken_and_a_hire_holds_none() {
    let office = Office::with(&[]).await;
    office.ceo.revoke("hr", "notes").await.unwrap();
    office.ceo.restrict_tool("datetime", &["EA".into()], &["coo".into()]).await.unwrap();
    let all = office.ceo.tools().unwrap().len();
    let staff: Vec<_> =
        office.ceo.staff().unwrap().into_iter().map(|one| json!([one.id, one.role, one.tools.len()])).collect();
    // Only the COO is admitted to `manage_tool_access`.
    let expected = json!([
        ["00002", "HR", all - 3],
        ["00003", "COO", all],
        ["00004", "EA", all - 1],
        ["00005", "CSO", all - 2],
        [ADA, "Agent", 0]
    ]);
    assert_eq!(json!(staff), expected);
    assert_eq!(office.ceo.grant("HR", "notes", Level::Full, false).await.unwrap().tools.len(), all - 2);
}

#[tokio::test]
async fn tokens_are_kept_as_hashes_and_can_be_replaced() {
    let office = Office::with(&[]).await;
    let (first, second) =
        (office.ceo.issue_token(ADA, false).await.unwrap(), office.ceo.issue_token(ADA, false).await.unwrap());
    let office = office.restart(Mode::Headless).await;
    let owner = |token: &str| office.company.identify(token).unwrap().map(|id| id.to_string());
    assert_eq!([owner(&first), owner(&second), owner("")], [Some(ADA.into()), Some(ADA.into()), None]);

    let third = office.ceo.issue_token(ADA, true).await.unwrap();
    assert_eq!([owner(&first), owner(&second), owner(&third)], [None, None, Some(ADA.into())]);
    for file in
        walkdir::WalkDir::new(office.home("")).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file())
    {
        let content = String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into_owned();
        assert!(![&first, &second, &third].iter().any(|token| content.contains(*token)), "{file:?}");
    }
}

#[tokio::test]
async fn firing_ends_all_access_keeps_the_work_and_never_frees_the_id() {
    let office = Office::with(&["file_manager"]).await;
    let token = office.ceo.issue_token(ADA, false).await.unwrap();
    office.put("work", "Kept");
    office.call("file_manager", "delete", json!({ "path": "work" })).await;
    office.ceo.fire("Ada").await.unwrap();

    assert_eq!((office.company.identify(&token).unwrap(), office.ceo.requests().unwrap()), (None, vec![]));
    assert_eq!(office.call("file_manager", "list", json!({})).await.code, "unknown_employee");
    assert_eq!(office.text("work").as_deref(), Some("Kept"));
    fs::remove_dir_all(office.file("")).unwrap();
    assert_eq!(office.hire("Ada").await, "00007");

    let history = office.ceo.log(LedgerQuery {
        limit: 9,
        employee: Some(ADA.into()),
        with_decisions: true,
        ..LedgerQuery::default()
    });
    let actions: Vec<_> = history.unwrap().into_iter().map(|entry| entry.action).collect();
    assert_eq!(actions, ["list", "fire", "delete", "token", "grant", "hire"]);
}

#[tokio::test]
async fn invariant_8_names_stay_text_in_yaml_and_sql() {
    let office = Office::with(&[]).await;
    for name in ["x'); DROP TABLE ledger; --", "Eve, level: 4", "{level: 4}", "null", "1.0", "*alias #1", "李 Ünal"] {
        let id = office.hire(name).await;
        let employee = office.ceo.employee(&id).unwrap();
        assert_eq!((&*employee.name, employee.founder), (name, false));
        office.call_as(&id, name, name, json!({ name: name })).await;
        let entry = &office.log()[0];
        assert_eq!(
            json!([entry.employee_name, entry.tool, entry.action, entry.arguments]),
            json!([name, name, name, { name: name }])
        );
    }
    for name in ["", " ", "3", "Eve\nlevel: 4", &"x".repeat(81)] {
        assert_eq!(
            office.ceo.hire(Hire { name: name.into(), ..Hire::default() }).await.unwrap_err().code,
            "invalid_arguments"
        );
    }
}

#[tokio::test]
async fn a_name_that_two_have_is_not_guessed_at() {
    let office = Office::with(&[]).await;
    office.edit("employees/00007/profile.yaml", "name: ada");
    assert_eq!(
        office.ceo.grant("Ada", "notes", Level::Full, false).await.unwrap_err().hints,
        ["Give one of their ids: 00006, 00007."]
    );
    assert_eq!(office.ceo.employee("7").unwrap().name, "ada");
}

#[tokio::test]
async fn a_workspace_can_be_a_project_but_never_overlap_the_home() {
    let office = Office::with(&[]).await;
    write(office.outside("project/README"), "Ours");
    let hire = |folder| {
        office.ceo.hire(Hire { name: "Bo".into(), workspace: Some(office.outside(folder)), ..Hire::default() })
    };
    for folder in ["", "home", "home/employees", "missing", "project/README"] {
        assert_eq!(hire(folder).await.unwrap_err().code, "bad_workspace", "{folder}");
    }
    hire("project").await.unwrap();
    office.ceo.grant("Bo", "file_manager", Level::Full, false).await.unwrap();
    let read = || office.call_as("Bo", "file_manager", "read", json!({ "path": "README" }));
    assert_eq!(read().await.data["content"], "Ours");

    office.edit("employees/00007/profile.yaml", format!("name: Bo\nworkspace: {}", office.outside("").display()));
    assert_eq!(read().await.code, "bad_workspace");
}

#[tokio::test]
async fn an_employee_whose_manifest_is_broken_holds_nothing_and_loses_nothing() {
    let office = Office::with(&[]).await;
    let file = "employees/00003/tools/manifest.yaml";
    office.edit(file, "revoked: [notes");
    let outcome = office.call_as("COO", "notes", "list", json!({})).await;
    assert!(outcome.status == Status::Denied && outcome.message.starts_with(file), "{outcome:?}");
    assert_eq!(office.ceo.grant("COO", "notes", Level::Full, false).await.unwrap_err().code, "bad_manifest");
    assert_eq!(fs::read_to_string(office.home(file)).unwrap(), "revoked: [notes");
}

#[tokio::test]
async fn the_id_of_someone_deleted_by_hand_is_not_given_out_again() {
    let office = Office::with(&[]).await;
    office.edit("employees/00007/profile.yaml", "name: Bo");
    office.ceo.issue_token("Bo", false).await.unwrap();
    fs::remove_dir_all(office.home("employees/00007")).unwrap();
    assert_eq!(office.hire("Cy").await, "00008");
}

#[tokio::test]
async fn a_name_that_matches_no_tool_is_reported_and_can_be_revoked() {
    let office = Office::with(&[]).await;
    let file = "employees/00006/tools/manifest.yaml";
    office.edit(file, "custom_tools: [notes, gone]\nread_only: [Notes]\n");
    assert!(office.ceo.problems()[0].starts_with(&format!("{file}: There is no tool `Notes`")));
    office.ceo.revoke(ADA, "gone").await.unwrap();
    assert_eq!(fs::read_to_string(office.home(file)).unwrap(), "custom_tools: [notes]\nread_only: [Notes]\n");
}

#[tokio::test]
async fn a_profile_changes_only_where_it_is_told_to() {
    let office = Office::with(&[]).await;
    let look =
        |parts: &[(&str, &str)]| Some(parts.iter().map(|(part, it)| (part.to_string(), it.to_string())).collect());
    let edit = |makeover| office.ceo.make_over(ADA, makeover);
    edit(Makeover { look: look(&[("hair", "bun"), ("skin", "2")]), ..Makeover::default() }).await.unwrap();
    let ada = edit(Makeover { name: Some(" عادة ".into()), ..Makeover::default() }).await.unwrap();
    assert_eq!(json!([ada.name, ada.role, ada.look]), json!(["عادة", "Agent", { "hair": "bun", "skin": "2" }]));
    assert_eq!(edit(Makeover { look: look(&[]), ..Makeover::default() }).await.unwrap().look, [].into());

    assert!(edit(Makeover { look: look(&[("hair", "<b>")]), ..Makeover::default() }).await.is_err());
    assert!(edit(Makeover { name: Some("7".into()), ..Makeover::default() }).await.is_err());
}
