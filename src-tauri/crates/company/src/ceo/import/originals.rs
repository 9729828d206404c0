//! The entries that servers were imported from, which still hold their keys in plain text.

use std::path::Path;

use indexmap::IndexSet;
use serde_json::json;
use toolroom_clients::{Change, Client, ConfigFile, Found, Machine};
use toolroom_kit::{Failure, Result, Secret};

use super::Original;
use super::plan::{Plan, ToolStep};
use crate::ceo::Decision;
use crate::{Ceo, FileChange, ToolState};

impl Plan<'_> {
    /// What would be removed if every server worked.
    pub fn preview_removals(&self) -> Vec<FileChange> {
        let steps: Vec<_> = self.tools.iter().filter(|step| step.item.id.is_some()).collect();
        let changes = files_of(&steps).into_iter().filter_map(|file| removal(file, &steps, &self.import.machine).ok());
        changes.map(|change| FileChange::preview(&change)).collect()
    }
}

impl Ceo {
    /// Removes the entries that are no longer needed, or offers to.
    pub(super) fn settle_originals(&self, plan: &mut Plan<'_>) -> Vec<FileChange> {
        let (import, mut changes) = (plan.import, Vec::new());
        let steps: Vec<_> = plan.tools.iter().filter(|step| self.has_moved(step)).collect();
        for file in files_of(&steps) {
            let change = removal(file, &steps, &import.machine).and_then(|change| match import.remove_originals {
                true => self.remove(&change, &steps),
                false => Ok(FileChange::preview(&change)),
            });
            change.map_or_else(|why| plan.notes.push(why.to_string()), |change| changes.push(change));
            plan.notes.extend(unconnected(file, &import.machine));
        }
        for step in plan.tools.iter_mut().filter(|step| self.has_moved(step)) {
            let change = changes.iter().find(|change| Some(&change.file) == step.item.origin.as_ref());
            step.item.original = Some(match change {
                Some(change) if change.written => Original::Removed,
                Some(_) => Original::Removable,
                None => Original::Kept,
            });
        }
        changes
    }

    /// Whether a client's server works here, with the very keys that its entry has.
    fn has_moved(&self, ToolStep { item, values, place, .. }: &ToolStep) -> bool {
        let account = item.id.as_ref().and_then(|id| self.company.account(&self.working_tool(id).ok()?).ok());
        let has_keys = account.is_some_and(|account| {
            values.iter().all(|(name, value)| account.secret(name).map(Secret::expose) == Some(value.expose().trim()))
        });
        place.is_some() && item.problem.is_none() && item.state == Some(ToolState::Ready) && has_keys
    }

    fn remove(&self, change: &Change, steps: &[&ToolStep]) -> Result<FileChange> {
        let steps = steps.iter().filter(|step| step.item.origin.as_deref() == Some(change.path()));
        let names: Vec<_> = steps.clone().map(|step| step.item.name.as_str()).collect();
        let keys: Vec<_> = steps.flat_map(|step| &step.values).map(|(_, key)| key.clone()).collect();
        let written = self.write_change(change, &keys)?;
        let summary = format!("Remove {} from {}", names.join(", "), change.path().display());
        self.enact(Decision::new("import", summary).with(json!({ "backup": written.backup })), |_| Ok(written))
    }
}

fn files_of<'a>(steps: &[&'a ToolStep]) -> IndexSet<&'a Path> {
    steps.iter().filter_map(|step| Some(step.place.as_ref()?.file.as_path())).collect()
}

/// The file is read anew, since starting servers takes a while. An entry that has another key by now
/// is not the one that moved.
fn removal(path: &Path, steps: &[&ToolStep], machine: &Machine) -> Result<Change> {
    let file = ConfigFile::read(path)?;
    let now = file.servers(machine);
    let is_as_it_was = |step: &ToolStep| {
        let mut drafts = now.iter().filter(|found| found.place == step.place).flat_map(|Found { draft, .. }| draft);
        drafts.any(|draft| draft.values().eq(step.values.iter().map(|(name, value)| (name.as_str(), value))))
    };
    let steps = steps.iter().filter(|step| step.item.origin.as_deref() == Some(path));
    if let Some(step) = steps.clone().find(|step| !is_as_it_was(step)) {
        let cause = format!("`{}` has changed in {}, which was left alone.", step.item.name, path.display());
        return Err(Failure::new("changed_since", cause).hint("Import it again."));
    }
    file.without(steps.filter_map(|step| step.place.as_ref()))
}

/// A client that loses its entries and has none for Toolroom is left with no tools.
fn unconnected(file: &Path, machine: &Machine) -> Option<String> {
    let client = Client::ALL.into_iter().find(|client| client.file(machine).is_ok_and(|own| own == file))?;
    let mend = format!("`toolroom connect {client} --as EMPLOYEE` lets it use these tools");
    let is_connected = ConfigFile::read(file).ok()?.connected_as(client).is_some();
    (!is_connected).then(|| format!("{} is not connected to Toolroom. {mend}.", client.title()))
}
