//! Python tools, installed by the real uv from the user's package index.

mod faults;
mod installs;
mod styles;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::Shell;

fn example(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/python/tools").join(name).display().to_string()
}

/// A company with Ada, that installs packages from where this computer does.
fn online() -> Shell {
    let mut shell = Shell::new();
    let is_for_installs = |name: &str| {
        name == "HOME"
            || name.to_lowercase().ends_with("_proxy")
            || ["PIP_", "UV_", "SSL_"].iter().any(|it| name.starts_with(it))
    };
    shell.variables.extend(std::env::vars().filter(|(name, _)| is_for_installs(name)));
    shell.export("TOOLROOM_PASSPHRASE", "correct horse");
    shell.json("hire Ada");
    shell
}

/// A folder with a uv in it. The first company to need one is offered it, and fetches it.
fn uv_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let (mut shell, folder) = (online(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("uv"));
        let health =
            |shell: &Shell| shell.json("doctor").as_array().unwrap().iter().find(|it| it["name"] == "uv").cloned();
        // The user's own may be in their home.
        shell.export("PATH", "/usr/bin");
        if health(&shell).unwrap()["health"] == "missing" {
            let offer = shell.run(&format!("tools add {}", example("greeter"))).err;
            assert!(offer.contains("greeter installs pydantic.\nToolroom first fetches the installer uv"), "{offer}");
            shell.json(&format!("tools add {} --yes", example("greeter")));
        }
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::copy(health(&shell).unwrap()["detail"].as_str().unwrap(), folder.join("uv")).unwrap();
        folder
    });
    &FOLDER
}

fn with_uv() -> Shell {
    let mut shell = online();
    shell.export("PATH", uv_folder().display());
    shell
}

impl Shell {
    /// Adds a tool whose every action Ada may call unasked, and gives the actions' names.
    fn add_for_ada(&self, path: &str) -> Vec<String> {
        let tool = self.json(&format!("tools add {path} --yes"));
        let id = tool["id"].as_str().unwrap();
        let actions = tool["actions"].as_array().unwrap().iter();
        assert!(actions.clone().all(|action| action["risk"] == "destructive"), "{tool:#}");
        self.json(&format!("grant Ada {id}"));
        self.json(&format!("tools risk {id} write"));
        actions.map(|action| action["name"].as_str().unwrap().into()).collect()
    }

    fn set(&self, tool: &str, name: &str, value: &str) {
        let said = self.pipe(value, &format!("config set {tool} {name}"));
        assert_eq!(said.status, 0, "{}", said.err);
    }

    #[track_caller]
    fn data(&self, tool: &str, action: &str, arguments: Value) -> Value {
        let outcome = self.call(tool, action, arguments);
        assert_eq!(outcome["status"], "success", "{outcome:#}");
        outcome["data"].clone()
    }
}

/// A White-Ops tool, which needs no package, with `top` before its class and `body` as its action.
fn source(top: &str, body: &str) -> String {
    format!(
        "import os, time\nfrom agent.tools.base import BaseTool\n{top}\nclass Probe(BaseTool):
    name = 'probe'
    description = 'Probes.'
    parameters = {{'type': 'object', 'properties': {{'do': {{'type': 'string'}}}}}}
    calls = 0
    async def execute(self, do=''):
        self.calls += 1
        {body}\n"
    )
}
