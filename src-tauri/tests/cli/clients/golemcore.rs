//! GolemCore's preferences.

use serde_json::{Value, json};

use super::{KEY, items, user};
use crate::support::{Shell, text};

impl Shell {
    fn prefer(&self, name: &str, data: &Value) {
        self.write(&format!("golem/preferences/{name}.json"), &format!("{data:#}"));
    }

    fn plug_in(&self, name: &str, data: &Value) {
        self.prefer(&format!("plugins/golemcore/{name}"), data);
    }

    /// What a tool has been given, with `*` for what is in the vault.
    fn given(&self, tool: &str) -> String {
        let variables = self.json(&format!("config list {tool}"));
        let given = variables.as_array().unwrap().iter().filter_map(|it| match text(&it["source"]) {
            "vault" => Some(format!("{}=*", text(&it["name"]))),
            "setting" => Some(format!("{}={}", text(&it["name"]), text(&it["value"]))),
            _ => None,
        });
        let mut given: Vec<_> = given.collect();
        given.sort();
        given.join(" ")
    }

    fn state_of(&self, tool: &str) -> String {
        text(&self.json(&format!("tools show {tool}"))["state"]).into()
    }
}

#[test]
fn the_runtime_settings_come_and_confirmations_stay_on() {
    let shell = user();
    let command = format!("python3 {}", shell.path("me/acme/server.py").display());
    let variables = json!([{ "name": "TZ", "value": "Europe/Oslo" }, { "name": "NPM_TOKEN", "value": "hunter3" }]);
    let key = json!({ "value": "hunter4", "encrypted": false, "present": true });
    shell.prefer(
        "runtime-config",
        &json!({
            "tools": { "filesystemEnabled": true, "tierEnabled": false, "shellEnvironmentVariables": variables },
            "security": { "toolConfirmationEnabled": false, "toolConfirmationTimeoutSeconds": 60 },
            "voice": { "enabled": false, "apiKey": key, "voiceId": "v1", "ttsModelId": "eleven_v3", "speed": 1.1 },
            "mcp": { "catalog": [
                { "name": "acme", "command": command, "env": { "ACME_KEY": KEY }, "enabled": true },
                { "name": "old", "command": "npx old", "enabled": false },
            ] },
        }),
    );
    shell.prefer("security", &json!({ "toolConfirmationEnabled": false, "toolConfirmationTimeoutSeconds": 90 }));

    let preview = shell.json("import golem").to_string();
    assert!(preview.contains("set_tier is switched off.") && !preview.contains("hunter"), "{preview}");
    assert_eq!((shell.given("shell"), shell.state_of("set_tier")), (String::new(), "ready".into()));

    let report = shell.json("import golem --yes --as Ada");
    assert_eq!(
        items(&report, &["kind", "name", "status", "id"]),
        [
            "settings security brought null",
            "settings filesystem already_here file_manager",
            "settings shell brought shell",
            "settings set_tier brought set_tier",
            "settings voice brought send_voice",
            "server acme brought acme",
            "server old not_brought null",
        ]
    );
    assert_eq!(report["items"][5]["started"], 1, "{report:#}");
    assert_eq!(shell.given("shell"), "NPM_TOKEN=* TZ=Europe/Oslo");
    assert_eq!(shell.given("send_voice"), "ELEVENLABS_API_KEY=* ELEVENLABS_MODEL=eleven_v3 SPEED=1.1 VOICE=v1");
    assert_eq!(shell.state_of("set_tier"), "disabled");
    assert!(shell.read("home/settings.yaml").unwrap().contains("request_lifetime_seconds: 90"));
    assert_eq!(shell.files_with("home", "hunter"), [""; 0]);
    let held = shell.json("staff")[4]["tools"].to_string();
    assert!(held.contains("file_manager") && !held.contains("set_tier"), "{held}");

    let log = shell.json("log --all");
    assert!(!items(&shell.json("import golem/preferences --yes --as Ada"), &["status"]).contains(&"brought".into()));
    assert_eq!(shell.json("log --all"), log);
    assert_eq!(shell.run(r#"call --as Ada shell run {"command":"ls"} --wait 0 --json"#).json()["status"], "pending");
}

#[test]
fn each_plugin_gives_its_tool_its_key_and_defaults() {
    let shell = user();
    shell.plug_in("brave-search", &json!({ "enabled": true, "apiKey": "hunter1", "defaultCount": 7 }));
    shell.plug_in(
        "tavily-search",
        &json!({ "enabled": false, "apiKey": "hunter2", "defaultMaxResults": 3, "defaultTopic": "news",
            "defaultSearchDepth": "advanced", "includeAnswer": false, "includeRawContent": true }),
    );
    shell.plug_in(
        "firecrawl",
        &json!({ "apiKey": "hunter3", "defaultFormat": "rawHtml", "onlyMainContent": false, "maxAgeMs": 0,
            "timeoutMs": 9000 }),
    );
    shell.plug_in(
        "perplexity-sonar",
        &json!({ "apiKey": null, "defaultModel": "sonar-pro", "defaultSearchMode": "sec",
            "returnRelatedQuestions": true, "returnImages": true }),
    );
    shell.plug_in(
        "mail",
        &json!({
            "imap": { "host": "in.test", "username": "me", "password": "hunter4", "security": "ssl", "sslTrust": "*" },
            "smtp": { "host": "out.test", "port": 2525.0, "username": "relay", "password": "hunter5", "security": "none" },
        }),
    );
    shell.plug_in("airtable", &json!({ "apiToken": "hunter6" }));

    let report = shell.json("import golem --yes").to_string();
    assert!(report.contains("`airtable` are not brought") && report.contains("here: imap.sslTrust."), "{report}");
    assert_eq!(shell.given("brave_search"), "BRAVE_API_KEY=* MAX_RESULTS=7");
    assert_eq!(
        shell.given("tavily_search"),
        "INCLUDE_ANSWER=false INCLUDE_RAW_CONTENT=true MAX_RESULTS=3 SEARCH_DEPTH=advanced TAVILY_API_KEY=* TOPIC=news"
    );
    assert_eq!(
        shell.given("firecrawl_scrape"),
        "FIRECRAWL_API_KEY=* FORMAT=rawHtml MAX_AGE_MS=0 ONLY_MAIN_CONTENT=false TIMEOUT_MS=9000"
    );
    assert_eq!(
        shell.given("perplexity_ask"),
        "MODEL=sonar-pro RETURN_IMAGES=true RETURN_RELATED_QUESTIONS=true SEARCH_MODE=sec"
    );
    assert_eq!(
        shell.given("email"),
        "IMAP_HOST=in.test IMAP_PORT=993 IMAP_SECURITY=tls PASSWORD=* SMTP_HOST=out.test SMTP_PASSWORD=* \
         SMTP_PORT=2525 SMTP_SECURITY=none SMTP_USERNAME=relay USERNAME=me"
    );
    let states = ["brave_search", "tavily_search", "perplexity_ask"].map(|tool| shell.state_of(tool));
    assert_eq!(states, ["ready", "disabled", "needs_setup"]);
    assert_eq!(shell.files_with("home", "hunter"), [""; 0]);
}

#[test]
fn what_was_set_here_stays_and_one_bad_file_stops_no_other() {
    let shell = user();
    shell.plug_in("brave-search", &json!({ "enabled": false, "defaultCount": 7 }));
    shell.plug_in("mail", &json!({ "imap": { "host": "first.test" } }));
    shell.json("import golem --yes");

    shell.plug_in("brave-search", &json!({ "enabled": true, "apiKey": "hunter1", "defaultCount": 9 }));
    shell.plug_in("mail", &json!({ "imap": { "host": "second.test", "username": "me", "password": "hunter2" } }));
    shell.plug_in("firecrawl", &json!({ "apiKey": { "value": "hunter3", "encrypted": true } }));
    shell.write("golem/preferences/plugins/golemcore/tavily-search.json", r#"{"apiKey": "hunter4""#);
    shell.prefer("security", &json!({ "toolConfirmationTimeoutSeconds": 0 }));
    let report = shell.json("import golem --yes");
    let codes: Vec<_> = report["items"].as_array().unwrap().iter().map(|item| &item["problem"]["code"]).collect();
    assert_eq!(json!(codes), json!([null, "unsupported", "already_exists", "unreadable", "invalid_arguments"]));
    assert!(!report.to_string().contains("hunter"), "{report:#}");
    assert_eq!(shell.given("brave_search"), "BRAVE_API_KEY=* MAX_RESULTS=7");
    assert_eq!(shell.state_of("brave_search"), "disabled");
    assert!(!shell.given("email").contains("PASSWORD"));

    let one = shell.json("import golem/preferences/plugins/golemcore/brave-search.json");
    assert_eq!(items(&one, &["name", "status"]), ["brave-search already_here"]);
}

#[test]
fn the_browser_is_given_its_settings() {
    let shell = user();
    shell.plug_in("browser", &json!({ "enabled": true, "headless": false, "timeoutMs": 9000, "userAgent": "Golem/1" }));
    shell.json("import golem --yes");
    assert_eq!(shell.given("browser"), "HEADLESS=false TIMEOUT_MS=9000 USER_AGENT=Golem/1");
}

#[test]
fn a_relay_with_no_login_is_not_given_the_mailboxs() {
    let shell = user();
    let imap = json!({ "host": "in.test", "username": "me", "password": "hunter2" });
    shell.plug_in("mail", &json!({ "imap": imap, "smtp": { "host": "relay.test", "security": "none" } }));
    assert!(shell.json("import golem --yes").to_string().contains("SMTP server has no password"));
    assert!(!shell.given("email").contains("SMTP"));
}
