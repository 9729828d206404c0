use rusqlite::{Connection, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::columns::Sql;
use crate::manifest::EmployeeId;

/// A project folder that an employee's agent asked to work in, and the CEO's answer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct FolderView {
    pub path: String,
    pub allowed: bool,
}

pub fn of(db: &Connection, employee: &EmployeeId) -> Result<Vec<FolderView>> {
    db.all("SELECT * FROM folders WHERE employee = ? ORDER BY path", [employee], |row| {
        Ok(FolderView { path: row.get("path")?, allowed: row.get("allowed")? })
    })
}

pub fn set(db: &Connection, employee: &EmployeeId, path: &str, allowed: bool) -> Result<()> {
    db.run("REPLACE INTO folders VALUES (?, ?, ?)", (employee, path, allowed)).map(drop)
}

pub fn forget(db: &Connection, employee: &EmployeeId, path: &str) -> Result<()> {
    db.run("DELETE FROM folders WHERE employee = ? AND path = ?", (employee, path)).map(drop)
}
