//! Bringing a tool into the home: from its files, from an OpenAPI document, or as a copy of another.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;
use tempfile::TempDir;
use toolroom_kit::{Failure, Result, Risk};
use toolroom_runners::openapi::{Document, MAX_DOCUMENT_BYTES, Outline};

use super::packing::{self, Packed};
use super::shelves::BLANK_OVERLAY;
use super::sources::{Files, Source};
use super::{Ceo, Channel, Decision};
use crate::account::Account;
use crate::cabinet::Amendment;
use crate::home::{cannot, write_atomically};
use crate::manifest::{self, Edit, Manifest, Problem, Slot, ToolId, ToolManifest};
use crate::python::{Study, Survey};
use crate::roster::{Code, FRONT_DESK, Learnt, Roster, Tool};
use crate::{ToolState, ToolView, off_thread};

/// A tool to be added.
#[derive(Debug, Clone, Default)]
pub struct Intake {
    /// A tool's folder, `.py` file, zip or git address, or an OpenAPI document.
    pub path: PathBuf,
    /// In place of its own.
    pub id: Option<String>,
    /// Of a document. None stands for all.
    pub operations: Vec<String>,
    /// Whether the CEO accepts what it declares.
    pub accepted: bool,
    /// What it declared when the CEO was shown it. It is added only if it still does.
    pub reviewed: Option<Vec<String>>,
}

/// A tool that is not on the shelves yet, and a copy of its files that nobody else is changing.
pub(super) struct Newcomer {
    pub tool: Arc<Tool>,
    draft: Draft,
}

struct Draft(TempDir);

impl Draft {
    fn folder(&self) -> PathBuf {
        self.0.path().join("tool")
    }
}

impl Ceo {
    /// The tool that this would be, or what is wrong with it. None of its code runs.
    ///
    /// A bare name, or a folder in the home, stands for a tool that is here already. That one is read
    /// anew, and imported.
    pub async fn check_tool(&self, intake: &Intake) -> Result<ToolView> {
        let within = intake.path.strip_prefix(self.company.home().tools()).unwrap_or(&intake.path);
        let name = within.to_string_lossy();
        if within.is_absolute() || super::is_git_address(&name) {
            let mut view = self.review(&self.read_newcomer(intake).await?);
            if view.state == ToolState::NeedsSetup && view.missing.is_empty() {
                view.missing.push("It has not been started. Adding it does that.".into());
            }
            return Ok(view);
        }
        self.company.reload()?;
        let (roster, name) = (self.company.roster(), name.split(['/', '\\']).next().unwrap_or_default());
        let tool = roster.tools.values().find(|tool| tool.is_called(name)).map_or_else(|| roster.tool(name), Ok)?;
        self.study(&tool.id).await.and_then(|()| self.tool(&tool.id))
    }

    pub async fn outline(&self, document: &Path) -> Result<Outline> {
        let path = document.to_owned();
        off_thread(move || Ok(read_document(&path)?.outline())).await
    }

    pub async fn add_tool(&self, intake: &Intake) -> Result<ToolView> {
        let newcomer = self.read_newcomer(intake).await?;
        let (id, declared) = (newcomer.tool.id.clone(), self.review(&newcomer).declares);
        let refusal =
            |why: &str| Failure::new("not_accepted", format!("{id} was not added. {why}\n{}", declared.join("\n")));
        if (matches!(newcomer.tool.code, Ok(Code::Http | Code::Mcp)) || newcomer.tool.runs_programs) && !intake.accepted
        {
            return Err(refusal("It declares this:").hint("Accept that with `--yes`."));
        }
        if intake.reviewed.as_ref().is_some_and(|reviewed| *reviewed != declared) {
            return Err(refusal("It has changed since you looked, and now declares this:"));
        }
        let decision = Decision::new("add", format!("Add the tool {id}"));
        let added =
            self.install(newcomer, decision.with(json!({ "folder": intake.path.to_string_lossy() })), true).await?;
        // The window shows a server's suggestions first. A no in the popup leaves its actions asking.
        if self.channel == Channel::Terminal && self.working_tool(&id)?.listing.is_some() {
            _ = self.accept_server(&id, None).await;
        }
        Ok(ToolView { folder: added.folder, ..self.tool(&id)? })
    }

    /// Makes a second instance of a tool, which starts with no settings, sign-in, rules or grants.
    pub async fn duplicate_tool(&self, id: &str, new_id: &str, name: Option<&str>) -> Result<ToolView> {
        let original = self.working_tool(id)?;
        let name = name.map_or_else(|| format!("{} ({new_id})", original.name()), |name| name.trim().into());
        let newcomer = self.welcome(self.files_of(&original).await?, Some(new_id), Some(&name)).await?;
        let is_accepted = original.unaccepted_packages().is_empty();
        self.install(newcomer, Decision::new("duplicate", format!("Duplicate {id} as {new_id}")), is_accepted).await
    }

    /// A built-in tool's are only its settings.
    pub(super) async fn files_of(&self, tool: &Tool) -> Result<Files> {
        let folder = self.company.tool_folder(tool);
        let text = if folder.is_some() { &tool.text } else { BLANK_OVERLAY };
        let mut files = off_thread(move || folder.map_or(Ok(Vec::new()), |it| packing::read_folder(&it))).await?;
        // The one on disk may be an edit that is held for the CEO.
        files.retain(|file| !file.name.starts_with("tool.yaml"));
        files.push(Packed { name: "tool.yaml".into(), bytes: text.into(), executable: false });
        let name = tool.folder.as_ref().unwrap_or(&tool.id).clone();
        Ok(Files { name, manifest: tool.slot().file(), files })
    }

    /// A Python tool or a server that cannot be installed or started is taken off the shelves again.
    pub(super) async fn install(
        &self,
        newcomer: Newcomer,
        decision: Decision,
        with_packages: bool,
    ) -> Result<ToolView> {
        self.shelve(&newcomer, decision, with_packages).await?;
        let (tool, id) = (&newcomer.tool, &newcomer.tool.id);
        if tool.is_foreign()
            && self.company.lacks_consent(&*self.working_tool(id)?)?.is_none()
            && let Err(why) = self.learn(id).await
        {
            self.remove_tool(id).await?;
            return Err(Failure { message: format!("{id} was not added. {}", why.message), ..why });
        }
        Ok(ToolView { folder: Some(self.company.home().tools().join(id)), ..self.tool(id)? })
    }

    /// Puts a tool on the shelves, and runs none of its code.
    pub(super) async fn shelve(
        &self,
        Newcomer { tool, draft }: &Newcomer,
        mut decision: Decision,
        with_packages: bool,
    ) -> Result<()> {
        let id = &tool.id;
        let vacant = |roster: &Roster| match *id == FRONT_DESK || roster.tools.values().any(|tool| tool.is_called(id)) {
            true => Err(Failure::new("already_exists", format!("There is a tool `{id}` already."))
                .hint("Give this one another id: `--id`, in a terminal.")),
            false => Ok(()),
        };
        vacant(&self.company.roster())?;
        write_atomically(&draft.folder().join("tool.yaml"), &tool.text)?;
        let packages = tool.study.as_ref().filter(|_| with_packages).map(|study| study.survey.packages.clone());
        if let Some(packages) = packages.as_ref().filter(|packages| !packages.is_empty()) {
            decision.summary += &format!(", and install {}", packages.join(", "));
        }
        self.amend(decision.on(id), |roster| {
            vacant(roster).map(|()| vec![Amendment::Install(Slot::Tool(id.clone()), draft.folder())])
        })
        .await?;
        if let Some(first) = &tool.study {
            self.company.revise_study(id, |study| {
                (study.survey, study.stamp) = (first.survey.clone(), String::new());
                study.accepted.extend(packages.into_iter().flatten());
            })?;
        }
        Ok(())
    }

    pub(super) fn review(&self, Newcomer { tool, .. }: &Newcomer) -> ToolView {
        let mut declares: Vec<_> = tool.powers().iter().map(|power| tool.sentence(power)).collect();
        let unasked = tool.actions.iter().filter(|action| tool.runs_programs && action.risk < Risk::Destructive);
        declares.extend(unasked.map(|action| format!("{} runs {} unasked, as {}.", tool.id, action.name, action.risk)));
        if let Some(Survey { packages, guessed, .. }) = tool.study.as_ref().map(|study| &study.survey) {
            declares.extend(self.install_effects(&tool.id, packages, guessed));
        }
        if tool.listing.is_some() && tool.manifest.risk.is_none() && self.channel == Channel::Terminal {
            declares.push(format!("{} runs unasked what the server marks as read-only or as harmless.", tool.id));
        }
        let account = Account::blank(tool);
        ToolView { declares, missing: account.missing(), ..account.tool_view() }
    }

    async fn read_newcomer(&self, Intake { path, id, operations, .. }: &Intake) -> Result<Newcomer> {
        let path = match self.fetch(path).await? {
            Source::Files(files) if operations.is_empty() => return self.welcome(files, id.as_deref(), None).await,
            Source::Files(_) => {
                return Err(Failure::invalid("Operations are picked from an OpenAPI document, and this is a folder."));
            }
            Source::Document(path) => path,
        };
        let (id, operations) = (id.as_deref().map(checked_id).transpose()?, operations.clone());
        let (text, id) = off_thread(move || {
            let document = read_document(&path)?;
            let id = id.unwrap_or_else(|| document.outline().id);
            Ok((document.manifest(&id, &operations)?, id))
        })
        .await?;
        let tool = self.load(&id, "The manifest made from the document", text, None)?;
        Ok(Newcomer { tool, draft: self.draft(Vec::new()).await? })
    }

    /// The tool that these files make, under another id and name if those are given.
    pub(super) async fn welcome(
        &self,
        source: Files,
        new_id: Option<&str>,
        new_name: Option<&str>,
    ) -> Result<Newcomer> {
        let Files { name, manifest: file, files } = source;
        let depths = files.iter().filter(|file| file.name.ends_with(".py")).map(|file| file.name.matches('/').count());
        let (depth, has_python) = depths.min().map_or((0, false), |depth| (depth, true));
        let draft = self.draft(files).await?;
        let (folder, mut survey) = (draft.folder(), None);
        let text = match manifest::read(&folder.join("tool.yaml"), &file)? {
            Some(text) => text,
            None => {
                if has_python {
                    survey = match self.company.survey(&folder, &name, &ToolManifest::default(), None).await {
                        // A folder of scripts is reference material, but a lone file was meant as a tool.
                        Err(why) if why.code == "not_a_tool" && !file.ends_with(".py/tool.yaml") => None,
                        Err(_) if depth > 0 => None,
                        survey => Some(survey?),
                    };
                }
                manifest::edited(&file, "", &first_words(&name, survey.as_ref(), has_python))?
            }
        };
        let tool = self.load(&name, &file, text, None)?;
        if tool.study.is_some() && survey.is_none() {
            survey = Some(self.company.survey(&folder, &name, &tool.manifest, None).await?);
        }
        let id = checked_id(new_id.unwrap_or(&tool.id))?;
        let mut edits: Vec<_> = (id != tool.id).then(|| renaming(&tool, &id)).into_iter().flatten().collect();
        edits.extend(new_name.map(|name| Edit::set("name", name)));
        let text = if edits.is_empty() { tool.text.clone() } else { manifest::edited(&file, &tool.text, &edits)? };
        Ok(Newcomer { tool: self.load(&id, &file, text, survey)?, draft })
    }

    async fn draft(&self, files: Vec<Packed>) -> Result<Draft> {
        let draft = Draft(self.company.home().draft()?);
        off_thread(move || packing::write_folder(&files, &draft.folder()).map(|()| draft)).await
    }

    /// The tool that `text` would make in a folder of this name. `file` names it in a problem.
    pub(super) fn load(&self, folder: &str, file: &str, text: String, survey: Option<Survey>) -> Result<Arc<Tool>> {
        let studies = survey.map(|survey| (folder.into(), Study::of(survey).into())).into_iter().collect();
        let learnt = Learnt { studies, ..Learnt::default() };
        let manifest = Manifest::parse(&Slot::Tool(folder.into()), text);
        let tool = manifest.map(|it| Tool::from_home(&self.company.builtins, folder, Some(&it), None, &learnt));
        let sound = tool.and_then(|tool| tool.code.clone().map(|_| Arc::new(Roster::named_alone(tool))));
        sound.map_err(|problem| Problem { file: file.into(), ..problem }.into())
    }
}

/// The manifest of a folder that came with none.
fn first_words(folder: &str, survey: Option<&Survey>, has_python: bool) -> Vec<Edit> {
    let Some(Survey { name, description, .. }) = survey else {
        let why = "Reference material, since none of its Python files has a tool in a style that Toolroom runs.";
        return [Edit::set("name", folder)]
            .into_iter()
            .chain(has_python.then(|| Edit::set("description", why)))
            .collect();
    };
    let described = description.as_deref().map(|description| Edit::set("description", description.trim()));
    [Edit::set("name", name.as_deref().unwrap_or(folder))]
        .into_iter()
        .chain(described)
        .chain([Edit::set("type", "python")])
        .collect()
}

pub(super) fn checked_id(id: &str) -> Result<String> {
    ToolId::try_from(id.to_owned()).map(|id| id.0).map_err(|why| Failure::invalid(format!("{why}.")))
}

/// The edits that give a tool's manifest another id.
fn renaming(tool: &Tool, id: &str) -> impl Iterator<Item = Edit> {
    let builtin = match tool.code {
        Ok(Code::Builtin { id, .. }) => Some(Edit::set("builtin", id)),
        _ => None,
    };
    [Edit::set("id", id)].into_iter().chain(builtin)
}

fn read_document(path: &Path) -> Result<Document> {
    let metadata = path.metadata().map_err(cannot("open", path))?;
    if !metadata.is_file() || metadata.len() > MAX_DOCUMENT_BYTES {
        let limit = MAX_DOCUMENT_BYTES >> 20;
        return Err(Failure::too_large(format!("{} is not a file of at most {limit} MiB.", path.display())));
    }
    Document::parse(&fs::read_to_string(path).map_err(cannot("read", path))?)
}
