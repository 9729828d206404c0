use std::fs;

use jiff::Timestamp;
use toolroom_clients::{Bridge, Change, Client, ConfigFile, Machine, Os};
use toolroom_kit::{Result, Secret};

use crate::Home;

const JSON: &str = r#"// Mine
{
    "theme": "dark", /* old: hunter2 */
    "context_servers": {
        "a": {"command": "a", "env": {"KEY": "hunter2", "PIN": 86753}}
    }
}
"#;
const TOML: &str = r#"# Mine
model = 'o3'

[mcp_servers.a] # hunter2
command = "a"
env = { KEY = 'hunter2', PIN = 86753 }

[tui]
bell = true
"#;

fn connect(home: &Home, client: Client, employee: &str) -> Result<Change> {
    let args = ["mcp", "--as", employee].map(Into::into).into();
    let bridge = Bridge { command: "/bin/toolroom".into(), args, env: [("TOOLROOM_HOME".into(), "/t".into())].into() };
    file(home, client)?.connect(client, &bridge)
}

fn file(home: &Home, client: Client) -> Result<ConfigFile> {
    ConfigFile::read(&client.file(&home.machine())?)
}

fn apply(change: &Change) -> Result<Option<std::path::PathBuf>> {
    change.apply(Timestamp::UNIX_EPOCH, &[])
}

#[test]
fn each_client_can_be_connected_from_nothing() {
    let home = Home::new();
    for client in Client::ALL {
        assert!(!client.is_installed(&home.machine()));
        assert_eq!(apply(&connect(&home, client, "00006").unwrap()), Ok(None));
        assert!(connect(&home, client, "00006").unwrap().is_empty());
        apply(&connect(&home, client, "00007").unwrap()).unwrap();
        assert_eq!(file(&home, client).unwrap().connected_as(client), Some("00007"));
        assert!(client.servers(&home.machine()).unwrap().is_empty());
        apply(&file(&home, client).unwrap().disconnect(client).unwrap()).unwrap();
        assert_eq!(file(&home, client).unwrap().connected_as(client), None);
        assert_eq!(client.to_string().parse(), Ok(client));
    }
}

#[test]
fn disconnecting_gives_back_the_same_bytes_and_no_diff_shows_a_key() {
    for (client, path, text) in
        [(Client::Zed, ".config/zed/settings.json", JSON), (Client::Codex, ".codex/config.toml", TOML)]
    {
        for text in [text.into(), text.replace('\n', "\r\n"), format!("\u{feff}{text}")] {
            let home = Home::new();
            let path = home.write(path, &text);
            let change = connect(&home, client, "00006").unwrap();
            let diff = change.diff();
            assert!(diff.contains("\"00006\"") && !diff.contains("hunter2") && !diff.contains("86753"), "{diff}");
            let backup = apply(&change).unwrap().unwrap();
            assert_eq!(fs::read_to_string(backup).unwrap(), text);
            let connected = fs::read_to_string(&path).unwrap();
            assert!([0, connected.matches('\n').count()].contains(&connected.matches("\r\n").count()));
            apply(&file(&home, client).unwrap().disconnect(client).unwrap()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}

#[test]
fn connecting_again_keeps_what_the_user_added() {
    let home = Home::new();
    let entry = r#"{"command": "toolroom", "args": ["mcp", "--as", "Ada"], "env": {"TOOLROOM_PASSPHRASE": "hunter2"}}"#;
    let path = home.write(".cursor/mcp.json", &format!(r#"{{"mcpServers": {{"office": {entry}}}}}"#));
    let change = connect(&home, Client::Cursor, "00006").unwrap();
    assert!(!change.diff().contains("hunter2"));
    apply(&change).unwrap();
    let text = fs::read_to_string(path).unwrap();
    assert!(text.contains("hunter2") && text.contains("TOOLROOM_HOME") && !text.contains("\"toolroom\":"), "{text}");
}

#[test]
fn a_file_that_is_not_understood_or_has_changed_is_left_alone() {
    let home = Home::new();
    let twice = r#"{"mcpServers": {}, "mcpServers": {"a": {}}}"#;
    let taken = r#"{"mcpServers": {"toolroom": {"url": "http://a.test"}}}"#;
    for text in [r#"{"a": 1 "b": 2}"#, "{", "[]", r#"{"mcpServers": []}"#, twice, taken] {
        home.write(".cursor/mcp.json", text);
        assert!(connect(&home, Client::Cursor, "00006").is_err(), "{text}");
    }
    let path = home.write(".cursor/mcp.json", "{}");
    let change = connect(&home, Client::Cursor, "00006").unwrap();
    fs::write(&path, "{ }").unwrap();
    assert_eq!(apply(&change).unwrap_err().code, "changed_since");
    assert_eq!(fs::read_to_string(path).unwrap(), "{ }");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_with_its_permissions_and_a_backup_is_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = Home::new();
    let real = home.write("dotfiles/claude.json", "{}");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, home.path(".claude.json")).unwrap();
    let backup = apply(&connect(&home, Client::ClaudeCode, "00006").unwrap()).unwrap().unwrap();
    assert!(home.path(".claude.json").is_symlink() && fs::read_to_string(&real).unwrap().contains("00006"));
    assert_eq!(backup.parent(), Some(&*home.path(".toolroom-backups")));
    assert_eq!(fs::read_to_string(backup.with_file_name(".gitignore")).unwrap(), "*\n");
    assert_eq!([real, backup].map(|path| path.metadata().unwrap().permissions().mode() & 0o777), [0o640, 0o600]);
}

#[test]
fn invariant_4_no_backup_keeps_a_key_that_has_moved() {
    for (client, path, text) in
        [(Client::Zed, ".config/zed/settings.json", JSON), (Client::Codex, ".codex/config.toml", TOML)]
    {
        let home = Home::new();
        home.write(path, text);
        let earlier = apply(&connect(&home, client, "00006").unwrap()).unwrap().unwrap();
        let keys = ["hunter2", "86753"].map(Secret::new);
        let found = client.servers(&home.machine()).unwrap();
        let change = file(&home, client).unwrap().without(found[0].place.as_ref()).unwrap();
        let latest = change.apply(Timestamp::UNIX_EPOCH, &keys).unwrap().unwrap();
        for backup in [earlier, latest] {
            let text = fs::read_to_string(&backup).unwrap();
            assert!(!text.contains("hunter2") && !text.contains("86753") && text.contains("Mine"), "{text}");
            assert_eq!(ConfigFile::read(&backup).unwrap().servers(&home.machine()).len(), 1);
        }
        assert!(client.servers(&home.machine()).unwrap().is_empty());
    }
}

#[cfg(unix)]
#[test]
fn files_are_where_each_system_and_the_environment_put_them() {
    let file = |os, client: Client, extra: &str| {
        let environment = |name: &str| match name {
            "HOME" | "USERPROFILE" => Some("/me".into()),
            _ => (name == extra).then(|| "/set".into()),
        };
        client.file(&Machine::new(os, environment)).unwrap().display().to_string()
    };
    assert_eq!(file(Os::Linux, Client::ClaudeCode, "CLAUDE_CONFIG_DIR"), "/set/.claude.json");
    assert_eq!(file(Os::Linux, Client::Codex, "CODEX_HOME"), "/set/config.toml");
    assert_eq!(file(Os::Linux, Client::GeminiCli, "GEMINI_CLI_HOME"), "/set/.gemini/settings.json");
    assert_eq!(file(Os::Linux, Client::Zed, "XDG_CONFIG_HOME"), "/set/zed/settings.json");
    assert_eq!(file(Os::Mac, Client::Zed, ""), "/me/.config/zed/settings.json");
    assert_eq!(file(Os::Mac, Client::Vscode, ""), "/me/Library/Application Support/Code/User/mcp.json");
    assert_eq!(file(Os::Windows, Client::ClaudeDesktop, "APPDATA"), "/set/Claude/claude_desktop_config.json");
}
