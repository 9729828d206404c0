//! The tools that run programs, with real processes.

mod code_exec;
mod command;
mod shell;

use serde_json::Value;

use crate::support::{Shell, text};

fn in_workspace(path: &str) -> String {
    format!("home/workspaces/00006/{path}")
}

/// What a call printed, provided that it succeeded.
#[track_caller]
fn printed(outcome: Value) -> String {
    assert_eq!(outcome["status"], "success", "{outcome:#}");
    text(&outcome["data"]["stdout"]).into()
}

/// A call that must ask, and that the CEO approves.
#[track_caller]
fn approved(shell: &Shell, tool: &str, action: &str, arguments: Value) -> Value {
    let asked = shell.call(tool, action, arguments.clone());
    assert_eq!(asked["status"], "pending", "{asked:#}");
    shell.json(&format!("requests approve {}", text(&asked["request_id"])));
    shell.call(tool, action, arguments)
}
