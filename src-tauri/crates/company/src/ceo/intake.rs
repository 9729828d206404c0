//! Bringing a tool into the home: from a folder, from an OpenAPI document, or as a copy of another.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;
use toolroom_kit::{Failure, Result};
use toolroom_runners::openapi::{Document, MAX_DOCUMENT_BYTES, Outline};
use walkdir::{DirEntry, WalkDir};

use super::shelves::BLANK_OVERLAY;
use super::{Ceo, Decision};
use crate::account::Account;
use crate::cabinet::Amendment;
use crate::home::{cannot, write_atomically};
use crate::manifest::{self, Edit, Manifest, Problem, Slot, ToolId};
use crate::roster::{Code, FRONT_DESK, Roster, Tool};
use crate::{ToolView, off_thread};

const MAX_FILES: usize = 20_000;
const MAX_BYTES: u64 = 512 << 20;

/// A tool to be added.
#[derive(Debug, Clone, Default)]
pub struct Intake {
    /// A tool's folder, or an OpenAPI document.
    pub path: PathBuf,
    /// In place of its own.
    pub id: Option<String>,
    /// Of a document. None stands for all.
    pub operations: Vec<String>,
    /// Whether the CEO accepts what it declares.
    pub accepted: bool,
}

/// A tool that is not in the home yet, and the folder with its other files.
struct Newcomer {
    tool: Arc<Tool>,
    folder: Option<PathBuf>,
}

impl Ceo {
    /// The tool that this would be, or what is wrong with it.
    pub async fn check_tool(&self, intake: &Intake) -> Result<ToolView> {
        Ok(self.read_newcomer(intake).await?.view())
    }

    pub async fn outline(&self, document: &Path) -> Result<Outline> {
        let path = document.to_owned();
        off_thread(move || Ok(read_document(&path)?.outline())).await
    }

    pub async fn add_tool(&self, intake: &Intake) -> Result<ToolView> {
        let newcomer = self.read_newcomer(intake).await?;
        let id = newcomer.tool.id.clone();
        if newcomer.tool.code == Ok(Code::Http) && !intake.accepted {
            let declared = newcomer.view().declares.join("\n");
            return Err(Failure::new("not_accepted", format!("{id} was not added. It declares this:\n{declared}"))
                .hint("Accept that with `--yes`."));
        }
        let decision = Decision::new("add", format!("Add the tool {id}"));
        self.install(newcomer, decision.with(json!({ "folder": intake.path.to_string_lossy() }))).await
    }

    /// Makes a second instance of a tool, which starts with no settings, sign-in, rules or grants.
    pub async fn duplicate_tool(&self, id: &str, new_id: &str, name: Option<&str>) -> Result<ToolView> {
        let original = self.working_tool(id)?;
        let name = name.map_or_else(|| format!("{} ({new_id})", original.name()), |name| name.trim().into());
        let folder = self.company.tool_folder(&original);
        let text = if folder.is_some() { &original.text } else { BLANK_OVERLAY };
        let edits: Vec<_> = renaming(&original, new_id)?.chain([Edit::set("name", name)]).collect();
        let file = original.slot().file();
        let tool = self.load(new_id, &file, manifest::edited(&file, text, &edits)?)?;
        self.install(Newcomer { tool, folder }, Decision::new("duplicate", format!("Duplicate {id} as {new_id}"))).await
    }

    async fn install(&self, Newcomer { tool, folder }: Newcomer, decision: Decision) -> Result<ToolView> {
        let id = &tool.id;
        let vacant =
            |roster: &Roster| match *id == FRONT_DESK || roster.tools.values().any(|tool| tool.is_called(id)) {
                true => Err(Failure::new("exists", format!("There is a tool `{id}` already."))
                    .hint("Give this one another id.")),
                false => Ok(()),
            };
        vacant(&self.company.roster())?;

        let home = self.company.home().path();
        let draft = tempfile::tempdir_in(home).map_err(cannot("write in", home))?;
        let copy = draft.path().join("tool");
        let copy = off_thread(move || folder.map_or(Ok(()), |source| copy_tree(&source, &copy)).map(|()| copy)).await?;
        write_atomically(&copy.join("tool.yaml"), &tool.text)?;
        self.amend(decision.on(id), |roster| {
            vacant(roster).map(|()| vec![Amendment::Install(Slot::Tool(id.clone()), copy.clone())])
        })
        .await?;
        self.tool(id)
    }

    async fn read_newcomer(&self, Intake { path, id, operations, .. }: &Intake) -> Result<Newcomer> {
        let path = of_manifest(path);
        let path = dunce::canonicalize(path).map_err(cannot("open", path))?;
        if path.is_dir() {
            if !operations.is_empty() {
                return Err(Failure::invalid("Operations are picked from an OpenAPI document, and this is a folder."));
            }
            return Ok(Newcomer { tool: self.read_folder(&path, id.as_deref())?, folder: Some(path) });
        }
        let (id, operations) = (id.as_deref().map(checked_id).transpose()?, operations.clone());
        let (text, id) = off_thread(move || {
            let document = read_document(&path)?;
            let id = id.unwrap_or_else(|| document.outline().id);
            Ok((document.manifest(&id, &operations)?, id))
        })
        .await?;
        Ok(Newcomer { tool: self.load(&id, "The manifest made from the document", text)?, folder: None })
    }

    fn read_folder(&self, folder: &Path, new_id: Option<&str>) -> Result<Arc<Tool>> {
        let name = folder.file_name().and_then(|name| name.to_str());
        let name = name.ok_or_else(|| Failure::invalid(format!("{} is not a tool's folder.", folder.display())))?;
        if self.company.home().path().starts_with(folder) {
            return Err(Failure::invalid(format!("{} contains Toolroom's home.", folder.display())));
        }

        let path = folder.join("tool.yaml");
        let file = path.to_string_lossy();
        let blank = || manifest::edited(&file, "", &[Edit::set("name", name)]);
        let tool = self.load(name, &file, manifest::read(&path, &file)?.map_or_else(blank, Ok)?)?;
        let id = checked_id(new_id.unwrap_or(&tool.id))?;
        if id == tool.id {
            return Ok(tool);
        }
        self.load(name, &file, manifest::edited(&file, &tool.text, &renaming(&tool, &id)?.collect::<Vec<_>>())?)
    }

    /// The tool that `text` would make in a folder of this name. `file` names it in a problem.
    fn load(&self, folder: &str, file: &str, text: String) -> Result<Arc<Tool>> {
        let manifest = Manifest::parse(&Slot::Tool(folder.into()), text);
        let tool = manifest.map(|manifest| Tool::from_home(&self.company.builtins, folder, Some(&manifest), None));
        let sound = tool.and_then(|tool| tool.code.clone().map(|_| Arc::new(Roster::named_alone(tool))));
        sound.map_err(|problem| Problem { file: file.into(), ..problem }.into())
    }
}

impl Newcomer {
    fn view(&self) -> ToolView {
        let declares = self.tool.powers().iter().map(|power| self.tool.sentence(power)).collect();
        ToolView { declares, ..Account::blank(&self.tool).tool_view() }
    }
}

fn checked_id(id: &str) -> Result<String> {
    ToolId::try_from(id.to_owned()).map(|id| id.0).map_err(|why| Failure::invalid(format!("{why}.")))
}

/// The edits that give a tool's manifest another id.
fn renaming(tool: &Tool, id: &str) -> Result<impl Iterator<Item = Edit>> {
    let builtin = match tool.code {
        Ok(Code::Builtin { id, .. }) => Some(Edit::set("builtin", id)),
        _ => None,
    };
    Ok([Edit::set("id", checked_id(id)?)].into_iter().chain(builtin))
}

fn read_document(path: &Path) -> Result<Document> {
    let metadata = path.metadata().map_err(cannot("open", path))?;
    if !metadata.is_file() || metadata.len() > MAX_DOCUMENT_BYTES {
        let limit = MAX_DOCUMENT_BYTES >> 20;
        return Err(Failure::too_large(format!("{} is not a file of at most {limit} MiB.", path.display())));
    }
    Document::parse(&fs::read_to_string(path).map_err(cannot("read", path))?)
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
