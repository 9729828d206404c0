use rusqlite::{Connection, Result};

use super::columns::{Columns, Json, Sql};
use crate::manifest::Slot;

pub fn all(db: &Connection) -> Result<Vec<(Slot, String)>> {
    db.all("SELECT * FROM accepted_manifests", [], |row| Ok((row.json("slot")?, row.get("text")?)))
}

pub fn set(db: &Connection, slot: &Slot, text: Option<&str>) -> Result<()> {
    match text {
        Some(text) => db.run("REPLACE INTO accepted_manifests VALUES (?, ?)", (Json(slot), text)),
        None => db.run("DELETE FROM accepted_manifests WHERE slot = ?", [Json(slot)]),
    }
    .map(drop)
}
