use std::fs;

use serde_json::json;
use toolroom_kit::{Preview, Status};

use super::{FILES, desk, refused, tree};

const FURNITURE: &[(&str, &str)] = &[("a", "one\n"), ("b", "two\n"), ("folder/sub/c", "three\n")];

#[tokio::test]
async fn each_change_does_its_work_and_can_be_undone() {
    let office = desk(FURNITURE).await;
    fs::create_dir(office.file("folder/empty")).unwrap();
    let before = tree(&office);
    let cases = [
        ("write", json!({ "path": "new/deep/file", "content": "é\r\n" }), "new/deep/file", Some("é\r\n")),
        ("write", json!({ "path": "a", "content": "" }), "a", Some("")),
        ("append", json!({ "path": "a", "content": "more" }), "a", Some("one\nmore")),
        ("append", json!({ "path": "log/new", "content": "first" }), "log/new", Some("first")),
        ("edit", json!({ "path": "a", "old_text": "ne", "new_text": "nly" }), "a", Some("only\n")),
        ("mkdir", json!({ "path": "x/y" }), "x/y", None),
        ("copy", json!({ "source": "folder", "destination": "x/copy" }), "x/copy/sub/c", Some("three\n")),
        ("copy", json!({ "source": "a", "destination": "b", "overwrite": true }), "b", Some("one\n")),
        ("move", json!({ "source": "folder", "destination": "x/moved" }), "x/moved/sub/c", Some("three\n")),
        ("move", json!({ "source": "a", "destination": "b", "overwrite": true }), "b", Some("one\n")),
        ("zip", json!({ "source": ".", "destination": "b", "overwrite": true }), "b", None),
        ("delete", json!({ "path": "a" }), "a", None),
        ("delete", json!({ "path": "folder" }), "folder/sub/c", None),
    ];
    for (action, arguments, path, text) in cases {
        let outcome = match action {
            "delete" => office.approved(FILES, action, arguments).await,
            _ => office.call(FILES, action, arguments).await,
        };
        assert_eq!((outcome.status, office.text(path).as_deref()), (Status::Success, text), "{outcome:?}");
        assert_ne!(tree(&office), before, "{outcome:?}");
        office.ceo.undo(&outcome.call_id).await.unwrap();
        assert_eq!(tree(&office), before, "{outcome:?}");
    }
}

#[tokio::test]
async fn edit_leaves_every_other_byte_alone() {
    let office = desk(&[]).await;
    let cases = [
        ("\u{feff}a\r\nb\r\nc\r\n", "a\nb", "x\ny\nz", "\u{feff}x\r\ny\r\nz\r\nc\r\n"),
        ("a\nb\nc", "b\r\nc", "x\r\ny", "a\nx\ny"),
        ("a\r\nb\nc\r\nd", "b", "x\ny", "a\r\nx\ny\nc\r\nd"),
        ("a\r\nb\r\nc", "\nb\n", "-", "a-c"),
        ("a\r\nb", "b", "b\nc", "a\r\nb\r\nc"),
        ("né\r\nné\r\n", "é\n", "$0\n", "n$0\r\nn$0\r\n"),
        ("a\rb", "a", "", "\rb"),
    ];
    for (before, old, new, after) in cases {
        office.put("file", before);
        office
            .data(FILES, "edit", json!({ "path": "file", "old_text": old, "new_text": new, "replace_all": true }))
            .await;
        assert_eq!(office.text("file").unwrap(), after);
    }
}

#[tokio::test]
async fn edit_needs_one_clear_passage() {
    let office = desk(&[("file", "x = 1\n\tif aaa:\nx = 1\n"), ("many", &"a".repeat(5000))]).await;
    let edit =
        async |old: &str| refused(&office, "edit", json!({ "path": "file", "old_text": old, "new_text": "y" })).await;
    let twice = "`old_text` is in `file` more than once, first on line 1 and last on line 3.";
    assert_eq!(edit("x = 1").await.message, twice);
    assert_eq!(edit("aa").await.code, "ambiguous");
    assert_eq!(edit("z").await.code, "no_match");
    assert!(edit("    if aaa:").await.hints[0].contains("other spaces"));
    assert_eq!(edit("").await.code, "invalid_arguments");

    let swell = json!({ "path": "many", "old_text": "a", "new_text": "b".repeat(5000), "replace_all": true });
    assert_eq!(refused(&office, "edit", swell).await.code, "too_large");
}

#[tokio::test]
async fn nothing_is_replaced_by_accident() {
    let office = desk(FURNITURE).await;
    let cases = [
        ("a", "b", false, "already_exists"),
        ("a", "folder", true, "already_exists"),
        ("folder", "b", true, "already_exists"),
        ("a", "a", true, "invalid_arguments"),
        ("folder", "folder/sub/again", false, "invalid_arguments"),
        ("none", "b", true, "not_found"),
        ("a", "b/c", false, "not_a_folder"),
    ];
    for action in ["copy", "move"] {
        for (source, destination, overwrite, code) in cases {
            let arguments = json!({ "source": source, "destination": destination, "overwrite": overwrite });
            assert_eq!(refused(&office, action, arguments).await.code, code, "{action} {source} {destination}");
        }
    }
    assert_eq!(refused(&office, "zip", json!({ "source": "a", "destination": "b" })).await.code, "already_exists");
    let onto_itself = json!({ "source": "a", "destination": "a", "overwrite": true });
    assert_eq!(refused(&office, "zip", onto_itself).await.code, "invalid_arguments");
}

#[tokio::test]
async fn a_call_that_would_meet_a_protected_file_does_not_start() {
    let office =
        desk(&[("a", ""), ("app/.envrc", "old"), ("app/z", ""), ("kit/a", ""), ("kit/fish/config.fish", "")]).await;
    let cases = [
        ("write", json!({ "path": ".git/hooks/pre-commit", "content": "" })),
        ("append", json!({ "path": "app/.envrc", "content": "x" })),
        ("edit", json!({ "path": "app/.envrc", "old_text": "old", "new_text": "new" })),
        ("mkdir", json!({ "path": "new/.VSCode" })),
        ("copy", json!({ "source": "kit", "destination": ".config" })),
        ("move", json!({ "source": "kit", "destination": ".config" })),
        ("move", json!({ "source": "app/.envrc", "destination": "a", "overwrite": true })),
        ("zip", json!({ "source": "a", "destination": ".mcp.json" })),
        ("delete", json!({ "path": "app" })),
    ];
    for (action, arguments) in cases {
        assert_eq!(refused(&office, action, arguments).await.code, "protected", "{action}");
    }
    office.data(FILES, "copy", json!({ "source": "kit", "destination": "config" })).await;
    office.data(FILES, "zip", json!({ "source": "app", "destination": "app.zip" })).await;
}

#[tokio::test]
async fn delete_shows_what_goes() {
    let office = desk(FURNITURE).await;
    assert_eq!(office.call(FILES, "delete", json!({ "path": "folder" })).await.status, Status::Pending);
    let title = "Delete the folder folder (1 file, 6 bytes)".into();
    let items = ["folder/", "folder/sub/", "folder/sub/c (6 bytes)"].map(String::from).into();
    assert_eq!(office.next_request().await.preview, Some(Preview::List { title, items, more: 0 }));
}

#[tokio::test]
async fn delete_stops_at_its_depth_and_at_the_workspace() {
    let office = desk(&[("top/1/2/3/4/5/6", "")]).await;
    for (path, code) in
        [("top", "too_deep"), (".", "invalid_arguments"), ("", "invalid_arguments"), ("none", "not_found")]
    {
        assert_eq!(refused(&office, "delete", json!({ "path": path })).await.code, code);
    }
    assert_eq!(office.approved(FILES, "delete", json!({ "path": "top/1" })).await.data["deleted"], 6);
}

#[tokio::test]
async fn a_folder_past_a_limit_is_refused_before_any_work() {
    let office = desk(&[("huge/sparse", "")]).await;
    fs::File::create(office.file("huge/sparse")).unwrap().set_len((1 << 30) + 1).unwrap();
    for action in ["copy", "zip"] {
        let outcome = office.call(FILES, action, json!({ "source": "huge", "destination": "out" })).await;
        assert_eq!((&*outcome.code, office.file("out").exists()), ("too_large", false));
    }
}

#[tokio::test]
async fn replacing_more_than_undo_keeps_asks_first() {
    let office = desk(&[("small", "text"), ("large", &"line\n".repeat(300_000))]).await;
    office.ceo.set_setting("undo_call_mb", 1).await.unwrap();
    let over = json!({ "source": "small", "destination": "large", "overwrite": true });
    let cases = [
        ("edit", json!({ "path": "large", "old_text": "line\n", "new_text": "", "replace_all": true })),
        ("write", json!({ "path": "large", "content": "" })),
        ("copy", over.clone()),
        ("move", over.clone()),
        ("zip", over),
    ];
    for (action, arguments) in cases {
        assert_eq!(office.call(FILES, action, arguments).await.status, Status::Pending, "{action}");
    }
    office.data(FILES, "append", json!({ "path": "large", "content": "more" })).await;
    office.data(FILES, "move", json!({ "source": "large", "destination": "moved" })).await;
}

#[tokio::test]
async fn a_write_or_edit_that_asks_shows_a_diff() {
    let cases = [
        ("write", json!({ "path": "a", "content": "new\n" }), "Replace a"),
        ("edit", json!({ "path": "a", "old_text": "one", "new_text": "new" }), "Edit a"),
    ];
    for (action, arguments, title) in cases {
        let office = desk(FURNITURE).await;
        office.ceo.set_risk(FILES, Some(action), toolroom_kit::Risk::Destructive).await.unwrap();
        office.call(FILES, action, arguments).await;
        let diff = Preview::Diff { title: title.into(), diff: "@@ -1 +1 @@\n-one\n+new\n".into() };
        assert_eq!(office.next_request().await.preview, Some(diff));
    }
}

#[tokio::test]
async fn an_archive_leaves_itself_out() {
    let office = desk(FURNITURE).await;
    for _ in 0..2 {
        let arguments = json!({ "source": ".", "destination": "all.zip", "overwrite": true });
        assert_eq!(office.data(FILES, "zip", arguments).await["files"], 3);
    }
}

#[tokio::test]
async fn send_gives_the_ceo_a_copy_that_undo_takes_back() {
    let office = desk(FURNITURE).await;
    assert_eq!(refused(&office, "send", json!({ "path": "folder" })).await.code, "not_a_file");
    let sent = office.call(FILES, "send", json!({ "path": "folder/sub/c", "note": "For you." })).await;
    office.put("folder/sub/c", "changed");

    let delivery = office.ceo.deliveries(None).unwrap().remove(0);
    let content = fs::read_to_string(&delivery.path).unwrap();
    assert_eq!([delivery.name, delivery.note, content], ["c", "For you.", "three\n"]);
    office.ceo.undo(&sent.call_id).await.unwrap();
    assert_eq!((office.ceo.deliveries(None).unwrap().len(), delivery.path.exists()), (0, false));
}
