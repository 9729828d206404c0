use serde_json::{Value, json};

use crate::support::Tool;

fn paged(kind: &str, paging: &str) -> Tool {
    Tool::acting(&format!(
        "parameters: {{properties: {{p: {{type: {kind}}}, n: {{default: 2}}}}}},
         request: {{path: /list, query: {{p: '{{{{p}}}}', n: '{{{{n}}}}'}}}},
         response: {{at: rows, total: total, keep: [name], paging: {{parameter: p, {paging}}}}}"
    ))
}

fn rows(count: usize) -> Value {
    (0..count).map(|id| json!({ "id": id, "name": "x" })).collect()
}

#[test]
fn a_page_is_its_items_with_the_total_and_the_next_value() {
    let tool = paged("integer", "by: offset");
    let page = tool.answering_json(200, &json!({ "rows": rows(2), "total": 9 })).call(json!({ "p": 4 })).data;
    assert_eq!(page.to_string(), r#"{"total":9,"next_p":6,"items":[{"name":"x"},{"name":"x"}]}"#);
}

#[test]
fn each_scheme_goes_on_until_its_end() {
    let (none, third) = (json!({}), json!({ "p": 3 }));
    for (kind, paging, arguments, body, next) in [
        ("integer", "by: page", &none, json!({ "rows": rows(1) }), json!(2)),
        ("integer", "by: page", &third, json!({ "rows": rows(0) }), json!(null)),
        ("integer", "by: page, size: n", &third, json!({ "rows": rows(2) }), json!(4)),
        ("integer", "by: page, size: n", &third, json!({ "rows": rows(1) }), json!(null)),
        ("integer", "by: offset", &none, json!({ "rows": rows(2) }), json!(2)),
        ("integer", "by: offset", &third, json!({ "rows": rows(2), "total": 5 }), json!(null)),
        ("integer", "by: offset, more: more", &third, json!({ "rows": rows(2), "more": true }), json!(5)),
        ("integer", "by: offset, more: more", &third, json!({ "rows": rows(2), "more": false }), json!(null)),
        ("string", "by: cursor, field: meta.next", &none, json!({ "rows": [], "meta": { "next": "07" } }), json!("07")),
        (
            "string",
            "by: cursor, field: meta.next",
            &none,
            json!({ "rows": rows(2), "meta": { "next": "" } }),
            json!(null),
        ),
        ("string", "by: cursor, field: meta.next", &none, json!({ "rows": rows(2) }), json!(null)),
        ("string", "by: last_item, field: id", &none, json!({ "rows": rows(2) }), json!("1")),
        (
            "string",
            "by: link, field: url, key: $skip",
            &none,
            json!({ "rows": [], "url": "/x?$skip=a%2B" }),
            json!("a+"),
        ),
    ] {
        let outcome = paged(kind, paging).answering_json(200, &body).call(arguments.clone());
        assert!(outcome.data["items"].is_array(), "{outcome:?}");
        assert_eq!(outcome.data["next_p"], next, "{paging} {body}");
    }
}

#[test]
fn the_link_header_is_read_in_all_its_forms() {
    let tool = paged("integer", "by: link");
    for (links, next) in [
        (
            &[r#"<https://service.test/l?p=1>; rel="prev", <https://service.test/l?a=1,2&p=3>; rel="next""#][..],
            json!(3),
        ),
        (&["</l?p=9>; rel=last", "</l?p=3>;REL=next"], json!(3)),
        (&[r#"</l?p=3>; title="x"; rel="next last""#], json!(3)),
        (&[r#"</l?p=3>; rel="next"; results="false""#], json!(null)),
        (&[r#"</l?p=3>; rel="prev"; title="next""#], json!(null)),
        (&[], json!(null)),
    ] {
        let headers: Vec<_> = links.iter().map(|link| ("link", *link)).collect();
        assert_eq!(tool.answering(200, &headers, r#"{"rows":[]}"#).call(json!({})).data["next_p"], next, "{links:?}");
    }
}

#[test]
fn neither_a_link_nor_a_cursor_can_steer_the_next_request() {
    let tool = paged("string", "by: link");
    tool.answering(
        200,
        &[("link", "<https://other.test/admin?p=//other.test/%26x=1&y=2>; rel=next")],
        r#"{"rows":[]}"#,
    );
    let next = tool.call(json!({})).data["next_p"].clone();
    tool.take_sent();
    assert_eq!(tool.wire(json!({ "p": next })), ["GET /list?p=%2F%2Fother.test%2F%26x%3D1&n=2"]);
}
