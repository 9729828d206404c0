use serde_json::json;

use crate::support::Tool;

#[test]
fn the_manual_s_example_works() {
    let manual = include_str!("../../../../../../docs/http-tools.md");
    let example = manual.split("```").find_map(|block| block.strip_prefix("yaml")).unwrap();
    let tool = Tool::new(example).set("TICKETS_TOKEN", "t");
    assert_eq!(tool.wire(json!({})), ["GET /tickets?status=open", "authorization: Bearer t"]);

    let page = json!({ "data": [{ "id": 1, "body": "…" }], "meta": { "next": "b" } });
    let data = tool.answering_json(200, &page).call(json!({})).data;
    assert_eq!(data, json!({ "next_cursor": "b", "items": [{ "id": 1 }] }));
}
