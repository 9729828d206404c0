use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Far longer than anything takes. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

/// A folder with a home in it.
pub struct Shell {
    folder: TempDir,
    pub program: PathBuf,
    /// Every command has these.
    pub variables: Vec<(String, String)>,
    /// Who runs the commands, if that is not whoever runs the tests.
    pub user: Option<u32>,
}

pub struct Said {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            program: env!("CARGO_BIN_EXE_toolroom").into(),
            variables: Vec::new(),
            user: None,
        }
    }

    pub fn export(&mut self, name: &str, value: impl ToString) {
        self.variables.push((name.into(), value.to_string()));
    }

    /// A company in which Ada holds `file_manager`, and has a file `plan.txt`.
    pub fn staffed() -> Self {
        let shell = Self::new();
        shell.json("hire Ada");
        shell.json("grant Ada file_manager");
        shell.write("home/workspaces/00006/plan.txt", "The plan");
        shell
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), text).unwrap();
        #[cfg(unix)]
        for made in self.path(path).ancestors().filter(|it| self.user.is_some() && it.starts_with(&self.folder)) {
            std::os::unix::fs::chown(made, self.user, self.user).unwrap();
        }
    }

    pub fn read(&self, path: &str) -> Option<String> {
        std::fs::read_to_string(self.path(path)).ok()
    }

    /// Starts `toolroom` with the words of `line`, of which the first may be `NAME=value`.
    pub fn start(&self, line: &str) -> Running {
        let mut words = line.split(' ').peekable();
        let variable = words.next_if(|word| word.contains('=')).and_then(|word| word.split_once('='));
        let mut command = Command::new(&self.program);
        command.args(words).current_dir(self.folder.path()).env_clear();
        command.env("TOOLROOM_HOME", self.path("home")).env("XDG_RUNTIME_DIR", self.folder.path());
        command.envs(self.variables.iter().cloned()).envs(variable);
        #[cfg(unix)]
        if let Some(user) = self.user {
            use std::os::unix::process::CommandExt;
            command.uid(user).gid(user);
        }
        Running(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    /// The outcome of a call by Ada that does not wait for the CEO, and runs to its end if it starts.
    pub fn call(&self, tool: &str, action: &str, arguments: Value) -> Value {
        let call =
            || self.pipe(arguments.to_string(), &format!("call --as Ada {tool} {action} - --wait 0 --json")).json();
        eventually(|| Some(call()).filter(|outcome| outcome["status"] != "running"))
    }

    /// Gives Ada a tool, and an action of it with no questions.
    pub fn allow(&self, tool: &str, action: &str) {
        self.json(&format!("grant Ada {tool}"));
        self.json(&format!("rules add Ada {tool} {action} always"));
    }

    pub fn run(&self, line: &str) -> Said {
        self.start(line).finish()
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, line: &str) -> Said {
        let mut running = self.start(line);
        running.0.stdin.as_mut().unwrap().write_all(input.as_ref()).unwrap();
        running.finish()
    }

    /// The reply of a command that must succeed.
    pub fn json(&self, line: &str) -> Value {
        let said = self.run(&format!("{line} --json"));
        assert_eq!(said.status, 0, "{line}: {}{}", said.out, said.err);
        said.json()
    }

    /// A host, and its URL.
    pub fn serve(&self) -> (Running, String) {
        let mut host = self.start("serve --port 0 --json");
        let mut line = String::new();
        BufReader::new(host.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        (host, serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().into())
    }

    /// The oldest open request, once there is one.
    pub fn next_request(&self) -> Value {
        eventually(|| self.json("requests list").get(0).cloned())
    }
}

impl Said {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// Dropping it kills it, as a crash would.
pub struct Running(pub Child);

impl Running {
    pub fn finish(mut self) -> Said {
        drop(self.0.stdin.take());
        let out = std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap();
        let err = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        Said { status: self.0.wait().unwrap().code().unwrap(), out, err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
