//! A folder with no `type`: material that employees can look things up in.

use toolroom_kit::EntryKind;
use toolroom_kit::prelude::*;

const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_LISTED_FILES: usize = 1000;

/// The host gives these actions the tool's own folder as their files.
pub fn reference() -> Toolset {
    Toolset::new("reference").action::<List>().action::<Read>()
}

/// List the files of this reference material.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct List {
    /// List only this folder of it.
    #[serde(default)]
    path: WorkPath,
}

impl Action for List {
    const NAME: &str = "list";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let mut files = Vec::new();
        let mut folders = std::collections::VecDeque::from([self.path]);
        while let Some(folder) = folders.pop_front() {
            for entry in call.files()?.list(&folder)? {
                match entry.kind {
                    EntryKind::Folder => folders.push_back(entry.path),
                    _ if files.len() == MAX_LISTED_FILES => {
                        let cut = Reply::warning(format!("Only the first {MAX_LISTED_FILES} files are listed."));
                        return Ok(cut.with(json!({ "files": files })).hint("Give a `path` to list one folder."));
                    }
                    _ => files.push(json!({ "path": entry.path, "bytes": entry.bytes })),
                }
            }
        }
        Ok(Reply::data(json!({ "files": files })))
    }
}

/// Read a text file of this reference material.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Read {
    /// The file, as `list` names it.
    path: WorkPath,
}

impl Action for Read {
    const NAME: &str = "read";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let text = call.files()?.read_text(&self.path, MAX_FILE_BYTES)?;
        Ok(Reply::data(json!({ "path": self.path, "content": text.trim_start_matches('\u{feff}') })))
    }
}
