//! Reading the ledger, and undoing a call.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use toolroom_kit::{Failure, Result, Status};
use toolroom_workspace::Workspace;

use super::{Ceo, Decision};
use crate::call::Turf;
use crate::store::undo::{self, Step};
use crate::store::{deliveries, ledger, records};
use crate::{Delivery, LedgerEntry, LedgerQuery, UndoState, off_thread};

impl Ceo {
    pub fn log(&self, mut query: LedgerQuery) -> Result<Vec<LedgerEntry>> {
        let roster = self.company.roster();
        if let Some(name) = &mut query.employee {
            // A former employee is still in the ledger, by id.
            let id = roster.employee(name).map(|employee| employee.id.clone());
            *name = id.or_else(|unknown| crate::EmployeeId::exactly(name).ok_or(unknown))?.to_string();
        }
        self.company.store.with(|db| ledger::list(db, &query))
    }

    /// The latest files that employees sent to the CEO.
    pub fn deliveries(&self) -> Result<Vec<Delivery>> {
        self.company.store.with(|db| deliveries::latest(db, &self.company.home().deliveries()))
    }

    /// Takes back all that a call changed, or nothing if any of it has changed again since.
    pub async fn undo(&self, call_id: &str) -> Result<LedgerEntry> {
        let (entry, folder) = self.undoable(call_id)?;
        let decision =
            Decision::new("undo", format!("Undo {}'s {}: {}", entry.employee_name, entry.tool, entry.action));
        let decision = decision.on(&entry.tool).with(json!({ "call_id": call_id, "arguments": entry.arguments }));
        let decision = decision.naming(&entry.employee, &entry.employee_name);
        self.confirm(&decision, &["What that call changed is put back as it was.".into()]).await?;

        let turn = self.company.writers.take(Turf::of(folder.clone(), &entry.employee, &entry.tool)).await;
        let ceo = self.clone();
        off_thread(move || {
            let _turn = turn;
            ceo.undoable(&entry.call_id)?;
            ceo.reverse(decision, &entry, folder)?;
            Ok(LedgerEntry { undo: UndoState::Undone, ..entry })
        })
        .await
    }

    fn undoable(&self, call_id: &str) -> Result<(LedgerEntry, Option<PathBuf>)> {
        let found = self.company.store.with(|db| ledger::get(db, call_id))?;
        let (entry, folder) =
            found.ok_or_else(|| Failure::not_found(format!("There is no call `{call_id}` in the ledger.")))?;
        let why = match entry.undo {
            _ if entry.status == Status::Running => "it is still running",
            UndoState::Ready => return Ok((entry, folder)),
            UndoState::None => "it changed nothing that Toolroom can take back",
            UndoState::Undone => "it has been undone already",
            UndoState::Dropped => "what it replaced was too large to keep, or has made room for later calls",
        };
        Err(Failure::new("cannot_undo", format!("That call cannot be undone: {why}.")))
    }

    fn reverse(&self, decision: Decision, entry: &LedgerEntry, folder: Option<PathBuf>) -> Result<()> {
        let (store, owner) = (&self.company.store, (&*entry.employee, &*entry.tool));
        let (mut files, mut delivered) = (Vec::new(), Vec::new());
        // For each record: what the call found, and what it left.
        let mut changed_records = std::collections::BTreeMap::new();
        for (step, kept) in store.with(|db| undo::steps(db, &entry.call_id))? {
            match step {
                Step::File(change) => files.push((change, kept)),
                Step::Delivery { path } => delivered.push(path),
                Step::Record { id, before, after } => changed_records.entry(id).or_insert((before, None)).1 = after,
            }
        }

        for (id, (_, left)) in &changed_records {
            if store.with(|db| records::get(db, owner, *id))? != *left {
                let message = format!("Nothing was undone: record {id} of {} has changed since.", entry.tool);
                return Err(Failure::new("changed_since", message).hint("Undo the later calls first."));
            }
        }
        if let Some(folder) = folder.filter(|_| !files.is_empty()) {
            Workspace::open(&folder)?.undo(&files)?;
        }
        self.enact(decision, |db| {
            changed_records.iter().try_for_each(|(id, (found, _))| records::put(db, owner, *id, found.as_ref()))?;
            delivered.iter().try_for_each(|path| deliveries::remove(db, path))?;
            undo::close(db, &entry.call_id, UndoState::Undone)
        })?;
        for file in delivered.iter().map(|path| self.company.home().deliveries().join(path)) {
            // The CEO may have moved the copy away already.
            _ = fs::remove_file(&file).and_then(|()| fs::remove_dir(file.with_file_name("")));
        }
        Ok(())
    }
}
