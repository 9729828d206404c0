//! Installing from an index on loopback.

use std::process::Command;

use serde_json::json;

use super::{source, uv_folder};
use crate::listener::Listener;
use crate::support::{Shell, eventually, text};

/// A source package `lantern`, whose build notes what it could do.
const BACKEND: &str = r#"
import os, time, zipfile
def build_wheel(folder, *_, **__):
    time.sleep(2)
    name = "lantern-1.0-py3-none-any.whl"
    with zipfile.ZipFile(os.path.join(folder, name), "w") as wheel:
        wheel.writestr("lantern.py", "SAW = %r" % [os.path.exists(path) for path in ("/usr", OUTSIDE)])
        wheel.writestr("lantern-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: lantern\nVersion: 1.0\n")
        wheel.writestr("lantern-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("lantern-1.0.dist-info/RECORD", "")
    return name
"#;

const PROJECT: &str = "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n";

/// A company with a tool `probe` beside it that imports `lantern`, and the index that has that.
fn with_index() -> (Shell, Listener) {
    let mut shell = Shell::staffed();
    shell.export("PATH", uv_folder().display());
    shell.export("HOME", shell.path("user").display());
    shell.write("user/diary", "");
    shell.write("probe/probe.py", &source("import lantern", "return {'saw': lantern.SAW}"));
    shell.write("lantern-1.0/pyproject.toml", PROJECT);
    shell.write("lantern-1.0/backend.py", &format!("OUTSIDE = {:?}{BACKEND}", shell.path("user/diary")));
    let archive = Command::new("tar").args(["cz", "lantern-1.0"]).current_dir(shell.path("")).output().unwrap().stdout;
    let index = Listener::start(move |request| match request.lines().next().unwrap_or_default() {
        line if line.contains(".tar.gz") => archive.clone(),
        line if line.contains("/lantern/") => br#"<a href="/lantern-1.0.tar.gz">lantern-1.0.tar.gz</a>"#.into(),
        _ => Vec::new(),
    });
    (shell, index)
}

#[test]
fn an_install_follows_pips_settings_shows_its_progress_and_is_confined() {
    let (shell, index) = with_index();
    shell.write("user/.config/pip/pip.conf", &format!("[global]\nindex-url = {}/simple\n", index.url()));
    assert!(shell.run("tools add probe").status == 1 && index.heard().is_empty());

    let added = shell.run("tools add probe --yes");
    assert!(added.status == 0 && added.err.contains("probe: Building lantern"), "{}", added.err);
    shell.allow("probe", "run");
    assert_eq!(shell.data("probe", "run", json!({})), json!({ "saw": [true, false] }));
}

#[test]
fn an_install_goes_through_the_users_proxy() {
    let (mut shell, proxy) = with_index();
    shell.export("UV_DEFAULT_INDEX", "http://index.test/simple");
    shell.export("http_proxy", format!("http://me:pw@{}", proxy.host()));
    shell.json("tools add probe --yes");
    assert!(
        proxy.heard()[0]
            .starts_with("GET http://index.test/simple/lantern/ HTTP/1.1\r\nProxy-Authorization: Basic bWU6cHc=")
    );
}

#[test]
fn an_edit_that_needs_a_new_package_asks_first() {
    let (mut shell, index) = with_index();
    shell.export("PIP_INDEX_URL", format!("{}/simple", index.url()));
    let needy = shell.read("probe/probe.py").unwrap();
    shell.write("probe/probe.py", &source("", "return {}"));
    shell.add_for_ada("probe");

    shell.write("home/tools/probe/probe.py", &source("import mistake", "return {}"));
    assert_eq!(shell.call("probe", "run", json!({}))["status"], "pending");
    shell.write("home/tools/probe/probe.py", &needy);
    assert_eq!(shell.call("probe", "run", json!({}))["status"], "pending");
    let request = shell.next_request();
    assert_eq!([&request["kind"], &request["arguments"]], [&json!("install"), &json!({ "packages": ["lantern"] })]);
    assert!(shell.run("tools install probe").err.contains("`--yes`") && index.heard().is_empty());
    shell.json(&format!("requests approve {}", text(&request["id"])));
    assert_eq!(shell.data("probe", "run", json!({}))["saw"][0], true);

    shell.write("home/tools/probe/requirements.txt", "no-such-package  # a slip\n");
    let failed = shell.run("tools install probe --yes");
    assert!(failed.status == 1 && failed.err.contains("no-such-package"), "{}", failed.err);
    shell.write("home/tools/probe/requirements.txt", "");
    assert_eq!(shell.json("tools install probe")["state"], "ready");
}

#[test]
fn an_install_that_is_cut_short_is_made_again() {
    let (mut shell, index) = with_index();
    shell.export("PIP_INDEX_URL", format!("{}/simple", index.url()));
    shell.add_for_ada("probe");
    shell.write("home/tools/probe/requirements.txt", "lantern==1.0\n");
    let (asked, install) = (index.heard().len(), shell.start("tools install probe --yes"));
    eventually(|| (index.heard().len() > asked).then_some(()));
    drop(install);
    std::fs::remove_file(shell.path("home/tools/probe/requirements.txt")).unwrap();
    assert_eq!(shell.data("probe", "run", json!({}))["saw"][0], true);
}
