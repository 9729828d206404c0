use std::sync::Arc;

use rusqlite::{Connection, Result};
use serde_json::json;

use super::columns::Sql;
use crate::python::{Studies, Study};

/// One that cannot be read is left out, and so made anew.
pub fn all(db: &Connection) -> Result<Studies> {
    let rows = db.all("SELECT tool, study FROM studies", [], |row| Ok((row.get(0)?, row.get::<_, String>(1)?)))?;
    Ok(rows
        .into_iter()
        .filter_map(|(tool, study)| Some((tool, Arc::new(serde_json::from_str(&study).ok()?))))
        .collect())
}

pub fn set(db: &Connection, tool: &str, study: &Study) -> Result<()> {
    db.run("REPLACE INTO studies VALUES (?, ?)", (tool, json!(study).to_string())).map(drop)
}

pub fn remove(db: &Connection, tool: &str) -> Result<()> {
    db.run("DELETE FROM studies WHERE tool = ?", [tool]).map(drop)
}
