use serde_json::json;
use toolroom_runners::http::Service;

use crate::support::{Tool, load, read};

const MANIFEST: &str = "\
auth: {type: bearer, token: TOKEN}
headers: {X-Team: '{{TEAM}}'}
actions:
  act:
    parameters:
      properties: {id: {type: integer}, page: {type: integer, default: 1}}
      required: [id]
    request:
      method: POST
      path: /items/{{id}}
      headers: {X-Note: plain}
      json:
        filter:
          page: '{{page}}'
    response:
      paging: {by: page, parameter: page}
";

fn changed(old: &str, new: &str) -> String {
    assert!(MANIFEST.contains(old), "{old}");
    MANIFEST.replacen(old, new, 1)
}

#[test]
fn a_fault_has_its_line_and_a_mend() {
    assert!(load(MANIFEST).is_ok());
    for (old, new, line, message, mend) in [
        ("token: TOKEN", "token: ghp_abc", 1, "`auth` names a variable that is not declared.", "never in this file"),
        ("bearer, token: TOKEN", "oauth", 1, "`auth` needs a sign-in", "Add an `oauth`"),
        ("bearer", "header, name: Host", 1, "is set by Toolroom", "another header"),
        ("{{TEAM}}", "{{id}}", 2, "The slot `id` names no variable.", "`env_vars`"),
        ("type: integer}", "type: int}", 6, "at `/properties/id/type`", "JSON Schema"),
        ("type: integer}", "$ref: 'https://service.test/id'}", 6, "not valid", "JSON Schema"),
        ("default: 1", "default: one", 6, "the default of `page` does not fit", "JSON Schema"),
        ("[id]", "[id, key]", 6, "`key` is required, but", "`properties`"),
        ("{id:", "{TOKEN: {}, id:", 6, "`TOKEN` is both a parameter and a variable.", "Rename"),
        ("'{{page}}'", "'{page}'", 6, "The parameter `page` is never sent.", "Put \"{{page}}\""),
        ("method: POST", "text: x", 9, "two bodies", "Keep one"),
        ("method: POST", "styles: {filtre: json}", 9, "`styles` names `filtre`", "Name a key"),
        ("method: POST", "query: {api-version: 7.0}", 9, "A number with a point", "Put quotes"),
        ("headers: {X-Team: '{{TEAM}}'}", "query: {v: [1.10]}", 2, "A number with a point", "Put quotes"),
        ("/items", "https://other.test/items", 10, "does not start with `/`", "`base_url`"),
        ("/items", "/../items", 10, "`..`", "`base_url`"),
        ("{{id}}", "{{id}}?a=1", 10, "a `?`", "`query`"),
        ("{{id}}", "{id}", 10, "a brace", "`{{name}}`"),
        ("{{id}}", "{{id...}}/x", 10, "`{{id...}}` is not the path's last name.", "after the last `/`"),
        ("[id]", "[]", 10, "The path needs `id`, which is optional.", "Require it"),
        ("X-Note", "X Note", 11, "a name that HTTP does not allow", "rename"),
        ("{{page}}", "{{pgae}}", 14, "The slot `pgae` names no parameter or variable.", "one of: id, page, BASE_URL"),
        ("parameter: page", "parameter: p", 16, "`paging` names `p`", "Declare it"),
        ("by: page", "by: cursor", 16, "where the next value is", "Add `field`."),
    ] {
        let fault = load(&changed(old, new)).err().unwrap();
        assert!(fault.line == Some(line) && fault.message.contains(message) && fault.mend.contains(mend), "{fault:?}");
        assert!(!fault.message.contains("ghp_abc"));
    }
    assert_eq!(load("name: Empty").err().unwrap().message, "It has no actions.");
}

#[test]
fn a_misspelt_key_is_refused_on_its_line() {
    for (old, new, line, message) in [
        ("token:", "tokn:", 1, "unknown field `tokn`, expected `token`"),
        ("json:", "body:", 12, "unknown field `body`, expected one of `method`, `path`, `query`"),
        ("paging:", "pages:", 16, "unknown field `pages`"),
        ("by: page", "by: pages", 16, "unknown variant `pages`"),
        ("POST", "PSOT", 9, "unknown variant `PSOT`"),
    ] {
        let error = read::<Service>(&changed(old, new)).unwrap_err();
        let (found, text) = (error.location().unwrap().line(), error.without_snippet().to_string());
        assert!(found == line && text.contains(message), "{found}: {text}");
    }
}

#[test]
fn a_key_with_nothing_after_it_is_as_good_as_none() {
    let blank = "\
auth:
headers:
query:
errors:
actions:
  bare:
    parameters:
    request: {path: /x, query: , headers: , json: , styles: }
    response:
  nested:
    parameters: {properties: , required: }
    request: {path: /x}
    response: {at: , keep: , paging: , errors: {message: }}
";
    assert_eq!(Tool::new(blank).wire(json!({})), ["GET /x"]);
    assert_eq!(load("actions:").err().unwrap().message, "It has no actions.");
}
