use toolroom_runners::http::{Power, Service};

use crate::support::read;

const MANIFEST: &str = "
auth: {type: bearer, token: TOKEN}
headers: {Accept: a/b}
actions:
  create:
    description: Old words.
    risk: destructive
    parameters:
      properties:
        description: {type: string, description: Old words.}
        to: {enum: [a], default: {description: a}}
    request: {method: POST, path: /issues, query: {to: '{{to}}'}, json: {text: '{{description}}', k: 1}}
";

fn powers(yaml: &str) -> Vec<Power> {
    read::<Service>(yaml).unwrap().powers()
}

#[test]
fn there_is_one_for_each_action_and_one_for_what_they_share() {
    let words: Vec<_> = powers(MANIFEST).into_iter().map(|power| power.words).collect();
    assert_eq!(words, ["can send TOKEN and headers with every request", "can send POST /issues (create)"]);
    assert_eq!(powers("actions: {ping: {request: {path: /}}}").len(), 1);
}

#[test]
fn they_change_with_what_is_sent_and_with_nothing_else() {
    for (old, new, changes) in [
        ("Old words", "New words", false),
        ("risk: destructive", "risk: read", false),
        ("\nauth", "\n# A comment moves every line.\nauth", false),
        ("type: bearer", "type: query, name: k", true),
        ("a/b", "'{{TOKEN}}'", true),
        ("POST", "PUT", true),
        ("k: 1", "k: 2", true),
        ("json:", "form:", true),
        ("{to: '", "{cc: '", true),
        ("enum: [a]", "enum: [a, b]", true),
        ("{description: a}", "{description: b}", true),
        ("type: string", "type: object", true),
    ] {
        assert!(MANIFEST.contains(old));
        assert_eq!(powers(&MANIFEST.replace(old, new)) != powers(MANIFEST), changes, "{new}");
    }
}
