//! Real processes in the real sandbox. Each thing that must fail stands beside one that must work.

mod files;
mod lifetime;
mod limits;
mod network;
mod unconfined;

use std::fs;
use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};

pub use self::lifetime::straggler;
use crate::support::{Running, Shell, text};

const NOBODY: u32 = 65534;
const WORKSPACE: &str = "home/workspaces/00006";

/// Runs `test` as root and as an ordinary user, each in a company where Ada's shell asks nothing.
fn as_each_user(test: impl Fn(Shell)) {
    let is_root = fs::metadata("/proc/self").unwrap().uid() == 0;
    if !is_root {
        // The test harness hides what `eprintln!` prints.
        std::io::Write::write_all(&mut std::io::stderr(), b"(not tried as root, which this user is not) ").unwrap();
    }
    for user in [None].into_iter().chain(is_root.then_some(Some(NOBODY))) {
        let mut shell = Shell::new();
        if user.is_some() {
            // The build folder may be out of that user's reach.
            let built = std::mem::take(&mut shell.program);
            (shell.program, shell.user) = (shell.path("bin/toolroom"), user);
            shell.write("bin/.keep", "");
            fs::hard_link(&built, &shell.program).or_else(|_| fs::copy(&built, &shell.program).map(drop)).unwrap();
        }
        println!("As {}:", if user.is_some() { "nobody" } else { "whoever runs the tests" });
        test(with_shell(shell));
    }
}

fn with_shell(mut shell: Shell) -> Shell {
    shell.export("HOME", shell.path("user").display());
    shell.write("user/.keep", "");
    shell.json("hire Ada");
    shell.allow("shell", "run");
    shell.write(&format!("{WORKSPACE}/plan.txt"), "The plan");
    shell
}

impl Shell {
    fn enclose(&self, sandbox: Value) {
        self.write("home/tools/shell/tool.yaml", &json!({ "type": "builtin", "sandbox": sandbox }).to_string());
    }

    fn sh(&self, command: &str) -> Value {
        self.call("shell", "run", json!({ "command": command }))
    }

    fn leave_running(&self, command: &str) -> Running {
        let mut caller = self.start("call --as Ada shell run -");
        serde_json::to_writer(caller.0.stdin.take().unwrap(), &json!({ "command": command })).unwrap();
        caller
    }

    /// What a command prints, provided that it succeeds.
    #[track_caller]
    fn works(&self, command: &str) -> String {
        let outcome = self.sh(command);
        assert_eq!(outcome["status"], "success", "{command}: {outcome:#}");
        text(&outcome["data"]["stdout"]).trim().into()
    }

    /// The command ran, and failed with this complaint.
    #[track_caller]
    fn fails(&self, command: &str, complaint: &str) -> Value {
        let outcome = self.sh(command);
        assert!(
            outcome["code"] == "exit_status" && outcome["data"].to_string().contains(complaint),
            "{command}: {outcome:#}"
        );
        outcome
    }
}

/// A command that runs this Python.
fn python(code: &str) -> String {
    format!("/usr/bin/python3 - <<'END'\n{code}\nEND")
}
