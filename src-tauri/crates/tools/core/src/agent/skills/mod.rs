//! Skills: instructions that any employee can take up, each a folder with a `SKILL.md`.

mod skill;

use toolroom_kit::prelude::*;
use toolroom_kit::{Drawer, Drawers, Entry, EntryKind, Files};

pub use self::skill::{Skill, all};
use toolroom_kit::paging::{PAGE_BYTES, listing};

pub const TRANSITION: &str = "skill_transition";
const NAME_PATTERN: &str = "^[a-z0-9][a-z0-9_-]{0,63}$";
const MAX_LISTED_FILES: usize = 200;

pub(crate) fn management() -> Toolset {
    Toolset::new("skill_management")
        .with_skills()
        .action::<Create>()
        .action::<List>()
        .action::<Get>()
        .action::<Delete>()
}

pub(crate) fn transition() -> Toolset {
    Toolset::new(TRANSITION).with_skills().action::<Switch>().action::<Advance>().action::<Leave>()
}

/// The name of the skill that an employee has switched to.
pub fn active(drawers: &dyn Drawers) -> Result<Option<String>> {
    drawers.open(Drawer::MAIN).latest()?.map(|record| record.parse()).transpose()
}

/// Write down a way of working as a skill, which every employee can then take up.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Create {
    /// Lower-case letters, digits, `-` and `_`.
    #[schemars(pattern(NAME_PATTERN))]
    name: String,
    /// What it is for, and when to use it.
    #[schemars(length(min = 1, max = 1024))]
    description: String,
    /// What to do, in Markdown.
    #[schemars(length(min = 1, max = 30_000))]
    instructions: String,
    /// The skill that comes after it in a pipeline.
    #[schemars(pattern(NAME_PATTERN))]
    next_skill: Option<String>,
    /// Write over a skill of this name.
    #[serde(default)]
    overwrite: bool,
}

impl Create {
    fn text(&self) -> Result<String> {
        let Self { name, description, instructions, next_skill, .. } = self;
        let (name, description, instructions) = (name.clone(), description.trim().into(), instructions.trim().into());
        Skill { name, description, instructions, next_skill: next_skill.clone() }.text()
    }
}

impl Action for Create {
    const NAME: &str = "create";
    const RISK: Risk = Risk::Destructive;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        let (files, path) = (call.files()?, skill::file(&self.name)?);
        let old = match files.entry(&path)? {
            Some(_) if self.overwrite => skill::source(files, &path)?,
            Some(_) => {
                let taken = Failure::new("already_exists", format!("There is a skill `{}` already.", self.name));
                return Err(taken.hint("Choose another name, or set `overwrite`."));
            }
            None => String::new(),
        };
        let plan = Plan::showing(Preview::diff(path.to_string(), &old, &self.text()?)).replaces(&path);
        Ok(plan.raise(Risk::Destructive, "Every employee's prompt will offer this skill."))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        call.files()?.write(&skill::file(&self.name)?, &mut self.text()?.as_bytes())?;
        Ok(Reply::done(format!("Saved the skill {}.", self.name)))
    }
}

/// List the company's skills.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct List {
    /// How many skills to skip: the `next_offset` of the page before.
    #[serde(default)]
    offset: usize,
}

impl Action for List {
    const NAME: &str = "list";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let skills = all(call.files()?)?;
        let page = skills.iter().skip(self.offset).map(|(name, skill)| match skill {
            Ok(skill) => json!({ "name": name, "description": skill.description }),
            Err(fault) => json!({ "name": name, "problem": fault.message }),
        });
        Ok(Reply::data(listing("skills", page, self.offset, skills.len())))
    }
}

/// Read a skill, or one of the other files in its folder.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Get {
    /// The skill's name.
    name: String,
    /// One of the skill's `files`.
    file: Option<WorkPath>,
}

impl Action for Get {
    const NAME: &str = "get";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let files = call.files()?;
        let skill = Skill::read(files, &self.name)?;
        Ok(Reply::data(match &self.file {
            Some(file) => {
                let path = WorkPath::new(&format!("{}/{file}", self.name))?;
                json!({ "content": files.read_text(&path, PAGE_BYTES as u64)? })
            }
            None => {
                let mut data = json!(skill);
                data["files"] = json!(files_of(call, &self.name)?);
                data
            }
        }))
    }
}

/// Delete a skill, for every employee.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Delete {
    /// The skill's name.
    name: String,
}

impl Action for Delete {
    const NAME: &str = "delete";
    const RISK: Risk = Risk::Destructive;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        skill::find(call.files()?, &self.name)?;
        let (title, items) = (format!("Delete the skill {}", self.name), files_of(call, &self.name)?);
        Ok(Plan::showing(Preview::List { title, items, more: 0 }).replaces(&WorkPath::new(&self.name)?))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let entries: Vec<_> = contents(call.files()?, &self.name)?.collect::<Result<_>>()?;
        entries.iter().rev().try_for_each(|entry| call.files()?.remove(&entry.path))?;
        Ok(Reply::done(format!("Deleted the skill {}.", self.name)))
    }
}

/// A skill's folder, and then all that is in it.
fn contents(files: &dyn Files, name: &str) -> Result<impl Iterator<Item = Result<Entry>>> {
    let folder = files.entry(&WorkPath::new(name)?)?;
    Ok(folder.into_iter().flat_map(|folder| folder.walk(|folder| files.list(&folder.path))))
}

fn files_of(call: &Call, name: &str) -> Result<Vec<String>> {
    let entries = contents(call.files()?, name)?;
    let paths = entries.flatten().filter(|entry| entry.kind == EntryKind::File).take(MAX_LISTED_FILES);
    Ok(paths.map(|entry| entry.path.names().skip(1).collect::<Vec<_>>().join("/")).collect())
}

/// Make a skill your active one, and get its instructions. It stays active until you switch or leave.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Switch {
    /// The skill's name.
    name: String,
}

impl Action for Switch {
    const NAME: &str = "switch";
    const RISK: Risk = Risk::Write;

    async fn run(self, call: &Call) -> Result<Reply> {
        let skill = Skill::read(call.files()?, &self.name)?;
        call.records().keep_only(&json!(skill.name))?;
        Ok(Reply::done(format!("{} is your active skill.", skill.name)).with(json!(skill)))
    }
}

/// Go on to the next step of a pipeline: the skill that your active one names as its `next_skill`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Advance {}

impl Action for Advance {
    const NAME: &str = "advance";
    const RISK: Risk = Risk::Write;

    async fn run(self, call: &Call) -> Result<Reply> {
        let none = || Failure::new("no_skill", "You have no active skill.").hint("Use `switch`.");
        match Skill::read(call.files()?, &active(call.drawers())?.ok_or_else(none)?)?.next_skill {
            Some(name) => Switch { name }.run(call).await,
            None => Ok(Leave {}.run(call).await?.hint("That was the pipeline's last step.")),
        }
    }
}

/// Put your active skill aside.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Leave {}

impl Action for Leave {
    const NAME: &str = "leave";
    const RISK: Risk = Risk::Write;

    async fn run(self, call: &Call) -> Result<Reply> {
        let records = call.records();
        records.latest()?.map_or(Ok(()), |record| records.delete(record.id))?;
        Ok(Reply::done("You have no active skill."))
    }
}
