//! A root module in the workspace, and the program that works on it.

use std::time::Duration;

use serde_json::Value;
use toolroom_kit::http::Url;
use toolroom_kit::json::text;
use toolroom_kit::prelude::*;
use toolroom_kit::process::Program;
use toolroom_kit::wording::size;
use toolroom_kit::{Entry, EntryKind, Impact};

use crate::program::{Invocation, Word, existing, needs_setup};

pub const PROGRAMS: [&str; 2] = ["tofu", "terraform"];
const CHOICE: &str = "PROGRAM";
/// When it is asked to end, it finishes the operations that it has begun, saves the state and unlocks it.
const PATIENCE: Duration = Duration::from_secs(120);
const MAX_SOURCE_BYTES: u64 = 16 << 20;

const SOURCES: [&str; 4] = [".tf", ".tf.json", ".tofu", ".tofu.json"];
const OTHER_INPUTS: [&str; 4] = [".tfvars", ".tfvars.json", ".tfstate", ".terraform.lock.hcl"];
/// Folders that programs fill. Any other can hold a module, however it is named.
const UNREAD: [&str; 2] = [".git", ".terraform"];
/// What tells one state from another in the settings of the usual backends. None is a secret.
const STATE_NAMES: [&str; 9] = [
    "organization",
    "storage_account_name",
    "container_name",
    "bucket",
    "prefix",
    "key",
    "path",
    "schema_name",
    "region",
];

#[derive(Deserialize, JsonSchema)]
pub struct Place {
    /// The folder with the `.tf` files. The default is the workspace itself.
    #[serde(default)]
    pub folder: WorkPath,
    /// The Terraform workspace, if not the one that is selected there.
    pub workspace: Option<Word>,
}

pub struct Module<'a> {
    pub call: &'a Call,
    pub folder: WorkPath,
    pub workspace: String,
    /// The workspace that the program takes by itself.
    selected: String,
    program: &'static str,
}

impl<'a> Module<'a> {
    pub fn open(call: &'a Call, folder: &WorkPath, workspace: Option<&str>) -> Result<Self> {
        let (files, processes) = (call.files()?, call.processes()?);
        let folder = existing(call, folder, EntryKind::Folder)?;
        if !files.list(&folder)?.iter().any(|entry| ends_in(entry, &SOURCES)) {
            return Err(
                Failure::not_found(format!("`{folder}` has no `.tf` file.")).hint("Give the module's `folder`.")
            );
        }
        let choice = call.setting(CHOICE);
        let is_usable = |name: &&str| choice.as_deref().is_none_or(|it| it == *name) && processes.has(name);
        let program = PROGRAMS.into_iter().find(is_usable);
        let program =
            program.ok_or_else(|| needs_setup(format!("{CHOICE} must be an installed `tofu` or `terraform`.")))?;
        let noted = files.read_text(&folder.join(".terraform/environment")?, 1000).ok();
        let selected = call.secret("TF_WORKSPACE").map(|name| name.expose().into()).or(noted);
        let selected = selected.as_deref().unwrap_or("default").trim();
        Ok(Self { call, folder, workspace: workspace.unwrap_or(selected).into(), selected: selected.into(), program })
    }

    pub fn at(call: &'a Call, place: &Place) -> Result<Self> {
        Self::open(call, &place.folder, place.workspace.as_deref())
    }

    /// With the CEO's credentials and the network.
    pub fn command(&self, words: &[&str]) -> Program {
        let command =
            Program { workdir: Some(self.folder.clone()), patience: PATIENCE, ..Program::new([self.program]) }
                .args(words)
                .env("TF_CLI_ARGS", "-no-color")
                .env("TF_IN_AUTOMATION", "1")
                .env("TF_INPUT", "0")
                .env("CHECKPOINT_DISABLE", "1")
                .env("AWS_EC2_METADATA_DISABLED", "true");
        if self.workspace == self.selected { command } else { command.env("TF_WORKSPACE", &self.workspace) }
    }

    /// Where the state is kept, if `init` has set up a backend that is not a local file.
    pub fn remote_backend(&self) -> Option<String> {
        let record = self.call.files().ok()?.read(&self.folder.join(".terraform/terraform.tfstate").ok()?, 1 << 20);
        let record: Value = serde_json::from_slice(&record.ok()?).ok()?;
        let (kind, settings) = (record["backend"]["type"].as_str()?, &record["backend"]["config"]);
        let names = STATE_NAMES.iter().map(|name| text(&settings[name])).filter(|name| !name.is_empty());
        // The rest of an address can hold a password.
        let address = Url::parse(text(&settings["address"])).ok();
        let address = address.map(|url| url.origin().ascii_serialization() + url.path());
        (kind != "local")
            .then(|| [kind].into_iter().chain(names).chain(address.as_deref()).collect::<Vec<_>>().join(" "))
    }

    pub fn state(&self) -> String {
        self.remote_backend().unwrap_or_else(|| "Local".into())
    }

    pub fn located(&self, impact: Impact, state: &str) -> Impact {
        impact
            .heading("Folder", self.folder.as_str())
            .heading("Workspace", &self.workspace)
            .heading("State", state)
            .heading("Program", self.program)
    }

    /// The plan of a call that runs the module's code with the CEO's credentials. It shows that code.
    pub fn plan_to_run(&self, title: &str) -> Result<Plan> {
        self.plan_showing(title, &self.state(), self.files(&SOURCES)?)
    }

    /// The same for `init`, which is what decides where the state is.
    pub fn plan_to_init(&self, title: &str, backend_files: &[Word]) -> Result<Plan> {
        let entry = |file: &Word| {
            let path = existing(self.call, &self.folder.join(file)?, EntryKind::File)?;
            self.call.files()?.entry(&path)?.ok_or_else(|| Failure::missing(&path))
        };
        let mut sources = backend_files.iter().map(entry).collect::<Result<Vec<_>>>()?;
        sources.extend(self.files(&SOURCES)?);
        self.plan_showing(title, "As the code and backend files say", sources)
    }

    fn plan_showing(&self, title: &str, state: &str, sources: Vec<Entry>) -> Result<Plan> {
        if sources.iter().map(|source| source.bytes).sum::<u64>() > MAX_SOURCE_BYTES {
            return Err(Failure::too_large(format!("The module has over {} of code.", size(MAX_SOURCE_BYTES))));
        }
        let mut code = String::new();
        for Entry { path, .. } in sources {
            let source = self.call.files()?.read_text(&path, MAX_SOURCE_BYTES)?;
            code += &format!("# {path}\n{}\n\n", source.trim_start_matches('\u{feff}').trim_end());
        }
        let unread = "The providers and modules under .terraform, which are not shown";
        let impact = self.located(Impact::new(title, code), state).heading("Also runs", unread);
        Ok(Plan::from(impact).uses(&self.folder))
    }

    /// Changes with the module's code, its variables' files and a local state.
    pub fn digest(&self) -> Result<String> {
        let mut digest = blake3::Hasher::new();
        for Entry { path, .. } in self.files(&[SOURCES, OTHER_INPUTS].concat())? {
            digest.update(blake3::hash(path.as_str().as_bytes()).as_bytes());
            digest.update(self.hash(&path)?.as_bytes());
        }
        Ok(digest.finalize().to_string())
    }

    pub fn hash(&self, file: &WorkPath) -> Result<String> {
        let mut hasher = blake3::Hasher::new();
        let read = hasher.update_reader(self.call.files()?.open(file)?);
        Ok(read.map_err(|error| Failure::unreadable(file, error))?.finalize().to_string())
    }

    /// Its files of some kinds, outside the [`UNREAD`] folders. The root module's come first.
    fn files(&self, endings: &[&str]) -> Result<Vec<Entry>> {
        let files = self.call.files()?;
        let top = files.entry(&self.folder)?.ok_or_else(|| Failure::missing(&self.folder))?;
        let is_aside = |path: &WorkPath| path.name().is_some_and(|it| UNREAD.contains(&it));
        let list = |Entry { path, .. }: &Entry| {
            if *path != self.folder && is_aside(path) { Ok(Vec::new()) } else { files.list(path) }
        };
        let wanted = top.walk(list).filter(|entry| entry.as_ref().map_or(true, |entry| ends_in(entry, endings)));
        let mut found = wanted.collect::<Result<Vec<_>>>()?;
        found.sort_by_key(|entry| entry.path.names().count());
        Ok(found)
    }
}

fn ends_in(entry: &Entry, endings: &[&str]) -> bool {
    entry.kind != EntryKind::Folder && endings.iter().any(|ending| entry.path.as_str().ends_with(ending))
}
