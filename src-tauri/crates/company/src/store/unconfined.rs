use rusqlite::{Connection, Result};

use super::columns::Sql;

pub fn has(db: &Connection, tool: &str, code: &str) -> Result<bool> {
    db.first("SELECT 1 FROM unconfined WHERE tool = ? AND code = ?", [tool, code], |_| Ok(())).map(|row| row.is_some())
}

pub fn set(db: &Connection, tool: &str, code: &str) -> Result<()> {
    db.run("REPLACE INTO unconfined VALUES (?, ?)", [tool, code]).map(drop)
}

pub fn remove(db: &Connection, tool: &str) -> Result<()> {
    db.run("DELETE FROM unconfined WHERE tool = ?", [tool]).map(drop)
}
