//! What a call hands its program.

use serde_json::{Value, json};
use toolroom_kit::{Preview, Risk, Secret, Subject, WorkPath};

use crate::support::{TOKEN, Tool};

const PROPERTIES: &[(&str, &str)] = &[
    ("text", "{type: string}"),
    ("more", "{type: string}"),
    ("count", "{type: integer}"),
    ("depth", "{type: integer, default: 2}"),
    ("loud", "{type: boolean}"),
    ("mode", "{enum: [-l, -w]}"),
    ("items", "{type: array, items: {type: string}}"),
    ("path", "{type: string, format: workspace-path}"),
    ("files", "{type: array, items: {type: string, format: workspace-path}}"),
];

/// A manifest whose one action has these keys, on line 6, and those of the parameters above that they name.
pub fn manifest(keys: &str) -> String {
    let is_named = |name| keys.contains(&format!("{{{{{name}}}}}")) || keys.contains(&format!("if: {name}"));
    let named = PROPERTIES.iter().filter(|(name, _)| is_named(*name));
    let properties = named.map(|(name, schema)| format!("{name}: {schema}")).collect::<Vec<_>>().join(", ");
    format!("type: command\nactions:\n  act: {{\n    parameters: {{properties: {{{properties}}}}},\n\n    {keys} }}")
}

fn argv(template: &str, arguments: Value) -> Result<String, String> {
    let tool = Tool::new(&manifest(&format!("argv: {template}"))).set("TEAM", "-blue");
    tool.program(arguments).map(|program| program.argv.join("|")).map_err(|outcome| outcome.code)
}

#[test]
fn words_are_filled_dropped_and_repeated() {
    for (template, arguments, expected) in [
        ("[p, '{{text}}']", json!({ "text": "a b; $(c) {{TOKEN}}" }), "p|a b; $(c) {{TOKEN}}"),
        ("[p, '{{text}}', z]", json!({ "text": "" }), "p||z"),
        ("[p, '{{text}}', '--n={{count}}', z]", json!({}), "p|z"),
        ("[p, -n, 5, -1, true, 0755, '{{depth}}']", json!({}), "p|-n|5|-1|true|0755|2"),
        ("[p, [-m, '{{count}}'], z]", json!({ "count": 3.0 }), "p|-m|3|z"),
        ("[p, [-m, '{{count}}'], z]", json!({}), "p|z"),
        ("[p, [--loud, '{{loud}}']]", json!({ "loud": false }), "p"),
        ("[p, {if: loud, then: -v}]", json!({ "loud": true }), "p|-v"),
        ("[p, {if: loud, then: -v}]", json!({ "loud": false }), "p"),
        ("[p, {if: count, then: [-a, -b]}]", json!({ "count": 0 }), "p|-a|-b"),
        ("[p, {if: count, then: [-a, -b]}]", json!({}), "p"),
        ("[p, '{{items}}']", json!({ "items": ["a b", "c"] }), "p|a b|c"),
        ("[p, [-e, '{{items}}'], z]", json!({ "items": ["a", "b"] }), "p|-e|a|-e|b|z"),
        ("[p, [-e, '{{items}}'], z]", json!({ "items": [] }), "p|z"),
        ("[p, '{{TEAM}}', '{{tool_folder}}/x']", json!({}), "p|-blue|/tool/x"),
        ("[./bin/run, ./here]", json!({}), "/tool/bin/run|./here"),
        ("[bin/run]", json!({}), "/tool/bin/run"),
        ("[/bin/ls]", json!({}), "/bin/ls"),
    ] {
        assert_eq!(argv(template, arguments).as_deref(), Ok(expected), "{template}");
    }
}

#[test]
fn an_argument_is_never_an_option() {
    for (refused, allowed, arguments, expected) in [
        ("[p, '{{text}}']", "[p, --, '{{text}}']", json!({ "text": "--force" }), "p|--|--force"),
        ("[p, '{{text}}', --]", "[p, 'x{{text}}']", json!({ "text": "-" }), "p|x-"),
        ("[p, '{{text}}']", "[p, '--to={{text}}']", json!({ "text": "+x" }), "p|--to=+x"),
        ("[p, '{{text}}']", "[p, --, '{{text}}']", json!({ "text": "@more" }), "p|--|@more"),
        ("[p, [-n, '{{count}}']]", "[p, '--n={{count}}']", json!({ "count": -9 }), "p|--n=-9"),
        ("[p, '{{items}}']", "[p, --, '{{items}}']", json!({ "items": ["a", "-b"] }), "p|--|a|-b"),
        ("[p, '{{text}}{{more}}']", "[p, '{{text}}:{{more}}']", json!({ "text": "", "more": "-x" }), "p|:-x"),
        ("[p, '{{text}}-rf']", "[p, 'a{{text}}-rf']", json!({ "text": "" }), "p|a-rf"),
        ("[p, '{{mode}}{{text}}']", "[p, '{{mode}}', '{{text}}']", json!({ "mode": "-l", "text": "x" }), "p|-l|x"),
        ("[p, [--, '{{more}}'], '{{text}}']", "[p, --, '{{more}}', '{{text}}']", json!({ "text": "-x" }), "p|--|-x"),
        (
            "[p, -o, '{{more}}', --, '{{text}}']",
            "[p, [-o, '{{more}}'], --, '{{text}}']",
            json!({ "text": "-x" }),
            "p|--|-x",
        ),
    ] {
        assert_eq!(argv(refused, arguments.clone()), Err("invalid_arguments".into()), "{refused}");
        assert_eq!(argv(allowed, arguments).as_deref(), Ok(expected), "{allowed}");
    }
    assert_eq!(argv("[p, --, '{{text}}']", json!({ "text": "a\0b" })), Err("invalid_arguments".into()));
}

#[test]
fn a_path_stays_in_the_workspace_and_binds_the_approval() {
    let arguments = json!({ "path": "a/../-rf", "files": ["b//c", "@d"] });
    assert_eq!(argv("[p, '{{path}}', '{{files}}']", arguments.clone()).as_deref(), Ok("p|./-rf|b/c|./@d"));
    assert_eq!(argv("[p, '{{files}}']", json!({ "files": ["../a"] })), Err("outside_workspace".into()));

    let plan = Tool::new(&manifest("argv: [p, '{{path}}', '{{files}}']")).plan(arguments).unwrap();
    assert_eq!(plan.subjects[1..], ["-rf", "b/c", "@d"].map(|path| Subject::Uses(WorkPath::new(path).unwrap())));
}

#[test]
fn a_secret_goes_by_environment_or_input_and_is_never_shown() {
    assert_eq!(argv("[p, '--key={{TOKEN}}']", json!({})), Err("bad_manifest".into()));

    let keys =
        "argv: [p, '{{text}}'], env: {KEY: '{{TOKEN}}', N: '{{count}}'}, stdin: {key: '{{TOKEN}}', n: '{{depth}}'}";
    let (tool, arguments) = (Tool::new(&manifest(keys)), json!({ "text": "a\nb" }));
    let program = tool.program(arguments.clone()).unwrap();
    assert_eq!(program.variables, [("KEY".into(), Secret::new(TOKEN))]);
    assert_eq!(program.input, json!({ "key": TOKEN, "n": 2 }).to_string().as_bytes());

    let text = "KEY=\"[secret]\" p \"a\\nb\"\n\nIts input:\n{\"key\":\"[secret]\",\"n\":2}".into();
    assert_eq!(tool.plan(arguments).unwrap().preview, Some(Preview::Text { title: "The command".into(), text }));
}

#[test]
fn an_approval_does_not_outlast_a_setting() {
    let subjects =
        |team| Tool::new(&manifest("argv: [p, '{{TEAM}}']")).set("TEAM", team).plan(json!({})).unwrap().subjects;
    assert_eq!(subjects("red"), subjects("red"));
    assert_ne!(subjects("red"), subjects("blue"));
}

#[test]
fn an_action_that_says_nothing_of_itself_asks_and_shows_its_command() {
    let tool = Tool::new(&manifest("argv: [wc, {if: loud, then: -l}, --, '{{path}}']"));
    let spec = tool.specs()[0];
    assert_eq!((spec.risk, &*spec.description), (Risk::Destructive, "Run `wc [-l] -- {{path}}`."));
}
