use rusqlite::{Connection, Result};
use toolroom_vault::Stretch;

use super::columns::{Columns, Json, Sql};

/// What it takes to find one of the vault's keys, and to know it when found.
#[derive(Clone)]
pub struct Lock {
    pub id: String,
    /// `None` for a key in the keychain.
    pub stretch: Option<Stretch>,
    pub proof: Vec<u8>,
    pub holds_secrets: bool,
}

/// The newest first.
pub fn all(db: &Connection) -> Result<Vec<Lock>> {
    let sql = "SELECT *, id IN (SELECT key FROM secrets) AS used FROM vault_keys ORDER BY rowid DESC";
    db.all(sql, [], |row| {
        let (id, proof, holds_secrets) = (row.get("id")?, row.get("proof")?, row.get("used")?);
        Ok(Lock { id, stretch: row.json("stretch")?, proof, holds_secrets })
    })
}

pub fn add(db: &Connection, lock: &Lock) -> Result<()> {
    db.run("INSERT INTO vault_keys VALUES (?, ?, ?)", (&lock.id, Json(&lock.stretch), &lock.proof)).map(drop)
}

/// Forgets the keys that seal nothing, but for one.
pub fn forget_unused(db: &Connection, but: &str) -> Result<()> {
    db.run("DELETE FROM vault_keys WHERE id != ? AND id NOT IN (SELECT key FROM secrets)", [but]).map(drop)
}
