//! Working out an import: which items are new, and the id that each will have.

use std::sync::Arc;

use indexmap::IndexSet;
use serde_json::{Map, Value};
use toolroom_clients::{Draft, Found, Place};
use toolroom_kit::{Failure, Result, Secret};

use super::preferences::Adjustments;
use super::{Import, ImportItem, ImportKind, ImportReport, ImportStatus, Origin, Original};
use crate::account::Account;
use crate::ceo::intake::{Newcomer, checked_id};
use crate::ceo::packing::Packed;
use crate::ceo::sources::Files;
use crate::roster::{FRONT_DESK, Roster, Tool, unknown};
use crate::{Ceo, Channel, FileChange, Source};

pub(super) struct Plan<'a> {
    pub ceo: &'a Ceo,
    pub import: &'a Import,
    pub roster: Arc<Roster>,
    pub tools: Vec<ToolStep>,
    pub staff: Vec<StaffStep>,
    pub notes: Vec<String>,
    /// The name of every item, wanted or not.
    names: Vec<String>,
}

#[derive(Default)]
pub(super) struct ToolStep {
    pub item: ImportItem,
    pub newcomer: Option<Newcomer>,
    /// All that it came with. Those that the item's `keys` name are still to be stored.
    pub values: Vec<(String, Secret)>,
    pub place: Option<Place>,
    pub adjustments: Adjustments,
}

#[derive(Default)]
pub(super) struct StaffStep {
    pub item: ImportItem,
    /// Empty for someone who is here already.
    pub hired_as: String,
    pub role: Option<String>,
    pub details: Map<String, Value>,
    pub grants: Vec<Grant>,
}

pub(super) struct Grant {
    pub tool: String,
    pub admit: bool,
}

impl<'a> Plan<'a> {
    pub fn new(ceo: &'a Ceo, import: &'a Import) -> Result<Self> {
        let roster = ceo.company.roster();
        import.employee.as_ref().map(|employee| roster.employee(employee)).transpose()?;
        let (tools, staff, notes, names) = Default::default();
        Ok(Self { ceo, import, roster, tools, staff, notes, names })
    }

    pub fn is_wanted(&mut self, name: &str) -> bool {
        self.names.push(name.into());
        self.import.wants(name)
    }

    /// The plan, unless it lacks what was asked for by name.
    pub fn checked(self) -> Result<Self> {
        if let Some(name) = self.import.only.iter().find(|name| !self.names.contains(name)) {
            return Err(unknown("item", name, &self.names));
        }
        match (&self.import.origin, &self.tools[..]) {
            (Origin::Snippet(_) | Origin::Registry(..), [only]) => only.item.problem.clone().map_or(Ok(self), Err),
            _ => Ok(self),
        }
    }

    /// Gives the id of its tool, if it will have one.
    pub async fn add_server(&mut self, Found { name, place, draft }: Found) -> Option<String> {
        let item = ImportItem {
            name,
            origin: place.as_ref().map(|place| place.file.clone()),
            project: place.as_ref().and_then(|place| place.project.clone()),
            original: place.as_ref().map(|_| Original::Kept),
            ..ImportItem::default()
        };
        let mut step = ToolStep { item, place, ..ToolStep::default() };
        let planned = async { self.plan_server(&mut step, &draft?).await }.await;
        self.push(step, planned)
    }

    pub fn push(&mut self, mut step: ToolStep, planned: Result<()>) -> Option<String> {
        planned.unwrap_or_else(|why| step.item.refuse(why));
        let id = step.item.id.clone();
        self.tools.push(step);
        id
    }

    async fn plan_server(&self, step: &mut ToolStep, draft: &Draft) -> Result<()> {
        step.values = draft.values().map(|(name, value)| (name.into(), value.clone())).collect();
        step.item.notes.clone_from(&draft.notes);
        let chosen = self.import.id.as_deref().map(checked_id).transpose()?;
        let is_same =
            |tool: &Tool| chosen.as_ref().is_none_or(|id| *id == tool.id) && draft.is_described_by(&tool.text);

        // With another key, the same server is another account.
        for tool in self.roster.tools.values().chain(self.newcomers()).filter(|tool| is_same(tool)) {
            let account = match self.roster.tools.contains_key(&tool.id) {
                true => self.ceo.company.opened_account(tool).await?,
                false => Account::blank(tool),
            };
            if draft.values().all(|(name, value)| self.promised(&account, name).is_none_or(|held| held == value)) {
                self.already_here(step, &account);
                return Ok(());
            }
        }
        let id = match chosen {
            Some(id) if !self.is_vacant(&id) => {
                return Err(
                    Failure::new("already_exists", format!("There is a tool `{id}` already.")).hint("Give another id.")
                );
            }
            chosen => chosen.unwrap_or_else(|| self.vacant_id(&draft.id())),
        };
        let manifest = Packed { name: "tool.yaml".into(), bytes: draft.manifest(&id)?.into(), executable: false };
        let files = Files { name: id, manifest: "Its manifest".into(), files: vec![manifest] };
        self.arriving(step, self.ceo.welcome(files, None, None).await?);
        Ok(())
    }

    /// The value that a variable has, or that an earlier step will give it.
    fn promised<'s>(&'s self, account: &'s Account, name: &str) -> Option<&'s Secret> {
        account.secret(name).or(self.planned(&account.tool.id, name))
    }

    pub fn planned(&self, tool: &str, name: &str) -> Option<&Secret> {
        let steps = self.tools.iter().filter(|step| step.item.id.as_deref() == Some(tool));
        steps.flat_map(|step| &step.values).find(|(planned, _)| planned == name).map(|(_, value)| value)
    }

    /// It still gives its tool the values that that lacks.
    pub fn already_here(&self, step: &mut ToolStep, account: &Account) {
        let variables = self.ceo.company.variable_views(account, false);
        let is_unset = |name: &&String| {
            variables.iter().any(|it| it.name == **name && it.source == Source::Unset)
                && self.promised(account, name).is_none()
        };
        step.item.keys = step.values.iter().map(|(name, _)| name).filter(is_unset).cloned().collect();
        (step.item.status, step.item.id) = (ImportStatus::AlreadyHere, Some(account.tool.id.clone()));
    }

    pub fn arriving(&self, step: &mut ToolStep, newcomer: Newcomer) {
        // As the window reviews it, with no suggested risk taken for granted.
        let (view, item) = (self.ceo.company.ceo(Channel::Window).review(&newcomer), &mut step.item);
        item.keys = step.values.iter().map(|(name, _)| name.clone()).collect();
        item.missing = view.missing;
        item.missing.retain(|sentence| !item.keys.iter().any(|key| sentence.starts_with(&format!("{key} "))));
        (item.id, item.declares, step.newcomer) = (Some(view.id), view.declares, Some(newcomer));
    }

    fn newcomers(&self) -> impl Iterator<Item = &Arc<Tool>> {
        self.tools.iter().filter_map(|step| Some(&step.newcomer.as_ref()?.tool))
    }

    fn is_vacant(&self, id: &str) -> bool {
        id != FRONT_DESK && !self.roster.tools.values().chain(self.newcomers()).any(|tool| tool.is_called(id))
    }

    pub fn vacant_id(&self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted}-{number}"));
        [wanted.to_owned()].into_iter().chain(numbered).find(|id| self.is_vacant(id)).unwrap_or_default()
    }

    /// Whether `employee` is still to be given `tool`.
    pub fn lacks(&self, employee: &str, tool: &str) -> bool {
        let both = self.roster.employee(employee).ok().zip(self.roster.tools.get(tool));
        both.is_none_or(|(employee, tool)| employee.holds(tool).is_none())
    }

    /// Whether a server that was here before is started again.
    pub fn retests(&self, step: &ToolStep) -> bool {
        let is_listed = |id: &String| self.roster.tools.get(id).is_some_and(|tool| !tool.actions.is_empty());
        !step.item.keys.is_empty()
            || self.import.remove_originals && step.place.is_some()
            || !step.item.id.as_ref().is_some_and(is_listed)
    }

    /// All that carrying it out would change, a sentence each.
    pub fn effects(&self) -> Vec<String> {
        let grantee = self.import.employee.as_ref().and_then(|employee| self.roster.employee(employee).ok());
        let mut effects = IndexSet::new();
        for step @ ToolStep { item, place, .. } in &self.tools {
            let Some(id) = &item.id else {
                effects.extend(item.declares.iter().cloned());
                continue;
            };
            if item.status == ImportStatus::New && item.kind != ImportKind::Settings {
                effects.insert(format!("{id} is added, and the founders can use it."));
                let is_trusted = self.import.accept_risks && item.kind == ImportKind::Server;
                effects.extend(is_trusted.then(|| format!("{id} runs unasked whatever it says is harmless.")));
            } else if item.kind == ImportKind::Server && self.retests(step) {
                effects.insert(format!("{id} is started, to see that it works."));
            }
            effects.extend(item.declares.iter().cloned());
            effects.extend((!item.keys.is_empty()).then(|| format!("{id} is given {}.", item.keys.join(", "))));
            let gainer = grantee.filter(|employee| !step.adjustments.is_off && self.lacks(employee.id.as_str(), id));
            effects.extend(gainer.map(|employee| format!("{} ({}) can use {id}.", employee.name, employee.id)));
            let file = place.as_ref().filter(|_| self.import.remove_originals).map(|place| place.file.display());
            effects.extend(file.map(|file| format!("`{}` is removed from {file}, if it works here.", item.name)));
        }
        effects.extend(self.staff.iter().flat_map(|step| step.item.declares.iter().cloned()));
        effects.into_iter().collect()
    }

    pub fn report(self, digest: String, removals: Vec<FileChange>) -> ImportReport {
        let items = self.tools.into_iter().map(|step| step.item).chain(self.staff.into_iter().map(|step| step.item));
        ImportReport { applied: self.import.accepted, digest, items: items.collect(), removals, notes: self.notes }
    }
}
