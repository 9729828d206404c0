//! A call's handle on its tool's records.

use rusqlite::Connection;
use serde_json::Value;
use toolroom_kit::{Failure, Found, Page, Record, Records, Result};
use toolroom_workspace::Journal;

use super::handles::Terms;
use crate::store::records::{self, Owner, Stored};
use crate::store::undo::Step;

impl Terms {
    fn owner(&self) -> Owner<'_> {
        (&self.caller.id, &self.tool)
    }

    fn read<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
        self.may_read()?;
        self.company.store.with(work)
    }

    /// Leaves what `change` makes of a record in its place, and returns that.
    fn replace(&self, id: u64, change: impl FnOnce(&Stored) -> Option<Stored>) -> Result<Option<Stored>> {
        self.may_write()?;
        let replaced = self.company.store.with(|db| {
            let Some(before) = records::get(db, self.owner(), id)? else { return Ok(None) };
            let after = change(&before);
            records::put(db, self.owner(), id, after.as_ref())?;
            self.journal(db, &Step::Record { id, before: Some(before), after: after.clone() }, None)?;
            Ok(Some(after))
        })?;
        replaced.ok_or_else(|| missing(id))
    }

    fn stored(&self, value: &Value, text: &str) -> Stored {
        Stored::new(value, text, self.company.now())
    }
}

fn missing(id: u64) -> Failure {
    Failure::not_found(format!("There is no record {id}."))
}

impl Records for Terms {
    fn get(&self, id: u64) -> Result<Option<Record>> {
        Ok(self.read(|db| records::get(db, self.owner(), id))?.map(|stored| stored.record(id)))
    }

    fn list(&self, page: Page) -> Result<Found<Record>> {
        self.read(|db| records::list(db, self.owner(), page))
    }

    fn search(&self, words: &str, page: Page) -> Result<Found<(Record, String)>> {
        self.read(|db| records::search(db, self.owner(), words, page))
    }

    fn insert(&self, value: &Value, text: &str) -> Result<Record> {
        self.may_write()?;
        let stored = self.stored(value, text);
        self.company.store.with(|db| {
            let id = records::insert(db, self.owner(), None, &stored)?;
            self.journal(db, &Step::Record { id, before: None, after: Some(stored.clone()) }, None)?;
            Ok(stored.record(id))
        })
    }

    fn update(&self, id: u64, value: &Value, text: &str) -> Result<Record> {
        let after = self.replace(id, |before| Some(Stored { created: before.created, ..self.stored(value, text) }))?;
        after.map(|stored| stored.record(id)).ok_or_else(|| missing(id))
    }

    fn delete(&self, id: u64) -> Result<()> {
        self.replace(id, |_| None).map(drop)
    }
}
