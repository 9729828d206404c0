//! Checking a tool's folder and bringing it into the home.

use std::fs;
use std::path::Path;

use serde_json::json;
use toolroom_kit::{Failure, Result};
use walkdir::{DirEntry, WalkDir};

use super::{Ceo, Decision};
use crate::ToolView;
use crate::cabinet::Amendment;
use crate::home::{cannot, write_atomically};
use crate::manifest::{self, Edit, Manifest, Problem, Slot, ToolId};
use crate::roster::{Code, FRONT_DESK, Roster, Tool};

const MAX_FILES: usize = 20_000;
const MAX_BYTES: u64 = 512 << 20;

impl Ceo {
    /// The tool that a folder would be, or what is wrong with it.
    pub fn check_tool(&self, folder: &Path) -> Result<ToolView> {
        let folder = of_manifest(folder);
        Ok(Roster::named_alone(self.read_tool(folder, None)?).view())
    }

    /// Copies a folder into the home as a tool. With an `id`, it takes that one.
    pub async fn add_tool(&self, folder: &Path, id: Option<&str>) -> Result<ToolView> {
        let folder = of_manifest(folder);
        let tool = self.read_tool(folder, id)?;
        let id = &tool.id;
        let vacant = |roster: &Roster| match *id == FRONT_DESK || roster.tools.values().any(|tool| tool.is_called(id)) {
            true => Err(Failure::new("exists", format!("There is a tool `{id}` already."))
                .hint("Give this one another id (`--id`).")),
            false => Ok(()),
        };
        vacant(&self.company.roster())?;

        let home = self.company.home().path();
        let draft = tempfile::tempdir_in(home).map_err(cannot("write in", home))?;
        let (source, copy) = (folder.to_owned(), draft.path().join("tool"));
        let copy = crate::off_thread(move || copy_tree(&source, &copy).map(|()| copy)).await?;
        write_atomically(&copy.join("tool.yaml"), &tool.text)?;
        let decision = Decision::new("add", format!("Add the tool {id}"))
            .on(id)
            .with(json!({ "folder": folder.to_string_lossy() }));
        self.amend(decision, |roster| {
            vacant(roster).map(|()| vec![Amendment::Install(Slot::Tool(id.clone()), copy.clone())])
        })
        .await?;
        self.tool(id)
    }

    fn read_tool(&self, folder: &Path, new_id: Option<&str>) -> Result<Tool> {
        let folder = dunce::canonicalize(folder).map_err(cannot("open", folder))?;
        let name = folder.file_name().and_then(|name| name.to_str()).filter(|_| folder.is_dir());
        let name = name.ok_or_else(|| Failure::invalid(format!("{} is not a tool's folder.", folder.display())))?;
        if self.company.home().path().starts_with(&folder) {
            return Err(Failure::invalid(format!("{} contains Toolroom's home.", folder.display())));
        }

        let path = folder.join("tool.yaml");
        let file = path.to_string_lossy();
        let load = |text: String| {
            let manifest = Manifest::parse(&Slot::Tool(name.into()), text)?;
            let tool = Tool::from_home(&self.company.builtins, name, Some(&manifest), None);
            tool.code.clone().map(|_| tool)
        };
        let here = |problem| Problem { file: file.to_string(), ..problem };
        let blank = || manifest::edited(&file, "", &[Edit::set("name", name)]);
        let mut tool = load(manifest::read(&path, &file)?.map_or_else(blank, Ok)?).map_err(here)?;

        let ToolId(id) =
            new_id.unwrap_or(&tool.id).to_owned().try_into().map_err(|why| Failure::invalid(format!("{why}.")))?;
        if id != tool.id {
            let mut edits = vec![Edit::set("id", id)];
            if let Ok(Code::Builtin { id, .. }) = tool.code {
                edits.push(Edit::set("builtin", id));
            }
            tool = load(manifest::edited(&file, &tool.text, &edits)?).map_err(here)?;
        }
        Ok(tool)
    }
}

/// The folder that `path` is, or whose manifest it is.
fn of_manifest(path: &Path) -> &Path {
    path.parent().filter(|_| path.ends_with("tool.yaml")).unwrap_or(path)
}

/// Copies a folder but for its `.git`. A symlink is refused: what it leads to was never reviewed.
fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    let walk = WalkDir::new(from).into_iter().filter_entry(|entry| entry.depth() == 0 || entry.file_name() != ".git");
    let entries =
        walk.take(MAX_FILES + 1).collect::<Result<Vec<_>, _>>().map_err(|error| cannot("read", from)(error.into()))?;
    let size = |entry: &DirEntry| entry.metadata().map_or(0, |metadata| metadata.len());
    if entries.len() > MAX_FILES || entries.iter().map(size).sum::<u64>() > MAX_BYTES {
        return Err(Failure::too_large(format!("A tool has at most {MAX_FILES} files and {} MB.", MAX_BYTES >> 20)));
    }
    for entry in entries {
        let source = entry.path();
        let target = to.join(source.strip_prefix(from).unwrap_or(source));
        if entry.depth() == 0 || entry.file_type().is_dir() {
            fs::create_dir_all(&target).map_err(cannot("create", &target))?;
        } else if entry.file_type().is_file() {
            fs::copy(source, &target).map_err(cannot("copy", source))?;
        } else {
            let message = format!("{} is a symlink or a special file.", source.display());
            return Err(Failure::invalid(message).hint("Put a copy of the file in its place."));
        }
    }
    Ok(())
}
