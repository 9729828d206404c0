use serde_json::json;
use toolroom_kit::Status;

use super::{FILES, column, desk, refused};

#[tokio::test]
async fn read_gives_whole_lines_as_they_are() {
    let office = desk(&[("a.txt", "\u{feff}one\r\ntwo\n\nfour"), ("empty", "")]).await;
    let cases = [
        (
            json!({ "path": "./a.txt" }),
            json!({ "path": "a.txt", "content": "one\r\ntwo\n\nfour", "start_line": 1, "lines": 4 }),
        ),
        (
            json!({ "path": "a.txt", "start_line": 2, "max_lines": 2 }),
            json!({ "path": "a.txt", "content": "two\n\n", "start_line": 2, "lines": 2, "next_line": 4 }),
        ),
        (
            json!({ "path": "a.txt", "start_line": 4, "max_lines": 1 }),
            json!({ "path": "a.txt", "content": "four", "start_line": 4, "lines": 1 }),
        ),
        (json!({ "path": "empty" }), json!({ "path": "empty", "content": "", "start_line": 1, "lines": 0 })),
    ];
    for (arguments, data) in cases {
        assert_eq!(office.data(FILES, "read", arguments).await, data);
    }
}

#[tokio::test]
async fn the_pages_of_a_long_file_add_up_to_it() {
    // Quotes double in JSON, and a page still has to stay under the host's cap.
    let text: String = (0..3000).map(|line| format!("{line} é{}\n", "\"".repeat(line % 90))).collect();
    let office = desk(&[("long", &text)]).await;
    let (mut joined, mut next) = (String::new(), json!(1));
    while !next.is_null() {
        let page = office.data(FILES, "read", json!({ "path": "long", "start_line": next })).await;
        joined += page["content"].as_str().unwrap();
        next = page["next_line"].clone();
    }
    assert_eq!(joined, text);
}

#[tokio::test]
async fn read_says_why_it_cannot() {
    let office = desk(&[("folder/two", "1\n2\n"), ("wide", &"x".repeat((1 << 20) + 1))]).await;
    office.put("latin1", b"ok\ncaf\xe9\n");
    office.put("utf16", b"h\0i\0");
    let cases = [
        (json!({ "path": "none" }), "`none` does not exist."),
        (json!({ "path": "folder" }), "`folder` is a folder, not a regular file."),
        (json!({ "path": "folder/two", "start_line": 3 }), "There is no line 3: `folder/two` has 2 lines."),
        (json!({ "path": "latin1" }), "`latin1` is not UTF-8 text: line 2 is binary or in another encoding."),
        (json!({ "path": "utf16" }), "`utf16` is not UTF-8 text: line 1 has a NUL byte."),
        (json!({ "path": "wide" }), "Line 1 of `wide` is over 1 MiB."),
    ];
    for (arguments, message) in cases {
        assert_eq!(refused(&office, "read", arguments).await.message, message);
    }
}

#[tokio::test]
async fn no_path_leads_out() {
    let office = desk(&[("../secret", "outside")]).await;
    for path in ["../secret", "a/../../secret"] {
        let outcome = refused(&office, "read", json!({ "path": path })).await;
        assert_eq!(outcome.code, "outside_workspace", "{outcome:?}");
        assert_eq!(outcome.message, format!("`{path}` leads outside the workspace."));
    }
}

#[tokio::test]
async fn an_absolute_path_is_refused_as_such_wherever_it_points() {
    let office = desk(&[("../secret", "outside"), ("inside", "")]).await;
    for path in [office.file("../secret"), office.file("inside")] {
        let outcome = refused(&office, "read", json!({ "path": path })).await;
        assert_eq!(outcome.code, "outside_workspace");
        assert_eq!(outcome.message, format!("`{}` is an absolute path, which no tool takes.", path.display()));
        assert_eq!(outcome.hints, ["Give a path relative to the workspace, such as `reports/june.md`."]);
    }
}

#[tokio::test]
async fn list_sorts_filters_and_pages() {
    let office = desk(&[("b.md", "12"), ("a/c.md", ""), ("a/d/e.rs", ""), ("node_modules/x/y.md", "")]).await;
    let entries = json!([
        { "path": "a", "kind": "folder" },
        { "path": "b.md", "kind": "file", "bytes": 2 },
        { "path": "node_modules", "kind": "folder" },
    ]);
    assert_eq!(office.data(FILES, "list", json!({})).await, json!({ "entries": entries, "total": 3 }));

    let cases = [
        (json!({ "recursive": true }), json!(["a", "a/c.md", "a/d", "a/d/e.rs", "b.md", "node_modules"])),
        (json!({ "recursive": true, "glob": "*.md" }), json!(["a/c.md", "b.md"])),
        (json!({ "path": "a", "recursive": true, "glob": "d/*" }), json!(["a/d/e.rs"])),
        (json!({ "path": "node_modules", "recursive": true }), json!(["node_modules/x", "node_modules/x/y.md"])),
        (json!({ "recursive": true, "offset": 2, "limit": 2 }), json!(["a/d", "a/d/e.rs"])),
    ];
    for (arguments, paths) in cases {
        assert_eq!(column(&office.data(FILES, "list", arguments).await["entries"], "path"), paths);
    }
    assert_eq!(office.data(FILES, "list", json!({ "limit": 2 })).await["next_offset"], 2);
    assert_eq!(refused(&office, "list", json!({ "path": "b.md", "recursive": true })).await.code, "not_a_folder");
    assert_eq!(refused(&office, "list", json!({ "glob": "[a" })).await.code, "invalid_arguments");
}

#[tokio::test]
async fn search_finds_lines_in_text_files() {
    let wide = format!("{}needle{}", "é".repeat(500), "z".repeat(500));
    let files =
        [("a.txt", "\u{feff}Total (net)\r\nsubtotal\r\n"), ("d/b.md", "total"), ("binary", "total\0"), ("wide", &wide)];
    let office = desk(&files).await;
    let first = json!({ "path": "a.txt", "line": 1, "text": "Total (net)" });
    assert_eq!(
        office.data(FILES, "search", json!({ "query": "l (N" })).await,
        json!({ "matches": [first], "total": 1 })
    );

    let cases = [
        (json!({ "query": "total" }), json!(["Total (net)", "subtotal", "total"])),
        (json!({ "query": "Total", "case_sensitive": true }), json!(["Total (net)"])),
        (json!({ "query": "^s.*l$", "regex": true }), json!(["subtotal"])),
        (json!({ "query": "total", "glob": "*.md" }), json!(["total"])),
        (json!({ "query": "total", "path": "a.txt", "offset": 1 }), json!(["subtotal"])),
        (json!({ "query": "needle" }), json!([format!("…{}needle{}…", "é".repeat(50), "z".repeat(144))])),
    ];
    for (arguments, lines) in cases {
        assert_eq!(column(&office.data(FILES, "search", arguments).await["matches"], "text"), lines);
    }
    let binary = office.call(FILES, "search", json!({ "query": "total", "path": "binary" })).await;
    assert_eq!((binary.status, &*binary.message), (Status::Warning, "Skipped `binary`, which is not UTF-8 text."));
    assert_eq!(refused(&office, "search", json!({ "query": "(", "regex": true })).await.code, "invalid_arguments");
}

#[tokio::test]
async fn info_totals_a_folder() {
    let office = desk(&[("a/b", "123"), ("a/c/d", "45")]).await;
    let mut info = office.data(FILES, "info", json!({ "path": "a" })).await;
    info["modified"].take().as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
    assert_eq!(info, json!({ "path": "a", "kind": "folder", "modified": null, "bytes": 5, "files": 2, "folders": 1 }));
}
