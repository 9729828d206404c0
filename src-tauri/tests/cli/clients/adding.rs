//! A server from a README, or from the registry.

use serde_json::json;

use super::{KEY, items, user};
use crate::listener::Listener;

#[test]
fn a_pasted_snippet_is_reviewed_added_and_set_up() {
    let shell = user();
    let snippet = format!("Add this:\n```json\n\"acme\": {},\n```", shell.acme("YOUR_API_KEY"));
    let paste = |flags: &str| shell.pipe(&snippet, &format!("tools paste --json {flags}")).json();
    assert_eq!(items(&paste("--id mine"), &["id", "status", "missing"]), [r#"mine new ["ACME_KEY is not set."]"#]);
    assert_eq!(paste("--id notes")["code"], "already_exists");
    assert_eq!(items(&paste("--id mine --yes"), &["status", "state"]), ["brought needs_setup"]);

    let with_key = shell.pipe(shell.acme(KEY).to_string(), "tools paste --json --yes").json();
    assert_eq!(items(&with_key, &["id", "status", "state", "started"]), ["mine already_here ready 1"]);
    let refused = shell.pipe("docker run -i acme", "tools paste --yes");
    assert!(refused.status == 1 && refused.err.contains("docker"), "{}", refused.err);
}

#[test]
fn the_registry_is_searched_only_when_asked_and_a_result_is_added() {
    let server = Listener::saying("");
    let url = format!("{}/mcp", server.url());
    let registry = Listener::start(move |request| {
        let weather = json!({ "server": {
            "name": "io.github.acme/weather", "description": "Marine forecasts", "version": "1.0.0",
            "remotes": [{
                "type": "streamable-http", "url": url,
                "headers": [{ "name": "X-Api-Key", "isRequired": true, "isSecret": true }],
            }],
        }});
        let boxed = json!({ "server": { "name": "a/weather", "packages": [{ "registryType": "oci" }] } });
        let answer = match request {
            _ if request.contains("/versions/latest") => weather,
            _ if request.contains("cursor=next") => json!({ "servers": [weather] }),
            _ => json!({ "servers": [boxed, 7], "metadata": { "nextCursor": "next" } }),
        };
        answer.to_string().into()
    });
    let mut shell = user();
    shell.export("TOOLROOM_REGISTRY_URL", registry.url());
    shell.json("tools list");
    assert_eq!(registry.heard(), [""; 0]);

    let found = shell.json("tools search weather");
    assert_eq!([&found[0]["name"], &found[1]["problem"]], ["io.github.acme/weather", "It is a package of oci."]);
    assert_eq!(shell.json("tools search marine Weather").as_array().unwrap().len(), 1);
    assert!(registry.heard()[0].starts_with("GET /v0.1/servers?search=weather&version=latest&limit=100 "));

    let added = shell.json("tools get io.github.acme/weather --yes");
    assert_eq!(items(&added, &["id", "state", "missing"]), [r#"weather-2 needs_setup ["X_API_KEY is not set."]"#]);
    assert!(registry.heard().pop().unwrap().starts_with("GET /v0.1/servers/io.github.acme%2Fweather/versions/latest "));
}

#[test]
fn a_check_says_why_a_server_with_no_keys_is_not_ready() {
    let shell = user();
    shell.write("words/tool.yaml", "type: mcp\ncommand: python3\nargs: [server.py]\n");
    assert_eq!(shell.json("tools check words/")["missing"], json!(["It has not been started. Adding it does that."]));
}
