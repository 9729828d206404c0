use rusqlite::{Connection, Result, Row};

use super::columns::Sql;

#[derive(Clone)]
pub struct Sealed {
    pub owner: String,
    pub name: String,
    /// The id of the key that opens it.
    pub key: String,
    pub bytes: Vec<u8>,
}

pub fn all(db: &Connection) -> Result<Vec<Sealed>> {
    db.all("SELECT * FROM secrets", [], read)
}

pub fn of(db: &Connection, owner: &str) -> Result<Vec<Sealed>> {
    db.all("SELECT * FROM secrets WHERE owner = ?", [owner], read)
}

pub fn get(db: &Connection, owner: &str, name: &str) -> Result<Option<Sealed>> {
    db.first("SELECT * FROM secrets WHERE owner = ? AND name = ?", [owner, name], read)
}

pub fn set(db: &Connection, Sealed { owner, name, key, bytes }: &Sealed) -> Result<()> {
    db.run("REPLACE INTO secrets VALUES (?, ?, ?, ?)", (owner, name, key, bytes)).map(drop)
}

/// Removes those whose names match a `GLOB` pattern.
pub fn remove(db: &Connection, owner: &str, names: &str) -> Result<()> {
    db.run("DELETE FROM secrets WHERE owner = ? AND name GLOB ?", [owner, names]).map(drop)
}

fn read(row: &Row) -> Result<Sealed> {
    Ok(Sealed { owner: row.get("owner")?, name: row.get("name")?, key: row.get("key")?, bytes: row.get("sealed")? })
}
