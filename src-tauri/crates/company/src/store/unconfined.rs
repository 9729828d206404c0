use rusqlite::{Connection, Result};

use super::columns::Sql;

pub fn has(db: &Connection, tool: &str) -> Result<bool> {
    db.first("SELECT 1 FROM unconfined WHERE tool = ?", [tool], |_| Ok(())).map(|row| row.is_some())
}

pub fn set(db: &Connection, tool: &str, allowed: bool) -> Result<()> {
    db.run(if allowed { "REPLACE INTO unconfined VALUES (?)" } else { "DELETE FROM unconfined WHERE tool = ?" }, [tool])
        .map(drop)
}
