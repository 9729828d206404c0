use rusqlite::{Connection, Result, Row};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::columns::Sql;

/// The CEO's leave to reach a host.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct AllowedHost {
    pub id: u64,
    /// Empty for every tool.
    pub tool: String,
    /// Empty for every employee.
    pub employee: String,
    /// `name` or `name:port`, or `*` for any public site.
    pub host: String,
    /// Whether it may be on this computer or a private network.
    pub private: bool,
    /// Whether this is a no, kept so that the tool's programs do not ask again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub refused: bool,
}

impl AllowedHost {
    pub const ANY_PUBLIC: &str = "*";
}

pub fn all(db: &Connection) -> Result<Vec<AllowedHost>> {
    db.all("SELECT * FROM hosts ORDER BY id", [], read)
}

pub fn for_call(db: &Connection, tool: &str, employee: &str) -> Result<Vec<AllowedHost>> {
    db.all("SELECT * FROM hosts WHERE tool IN ('', ?) AND employee IN ('', ?)", [tool, employee], read)
}

/// Takes the place of one for the same tool, employee and host.
pub fn set(db: &Connection, allowed: &AllowedHost) -> Result<AllowedHost> {
    let AllowedHost { tool, employee, host, private, refused, .. } = allowed;
    let sql = "REPLACE INTO hosts (tool, employee, site, private, refused) VALUES (?, ?, ?, ?, ?) RETURNING *";
    db.query_row(sql, (tool, employee, host, private, refused), read)
}

pub fn remove(db: &Connection, id: u64) -> Result<()> {
    db.run("DELETE FROM hosts WHERE id = ?", [id]).map(drop)
}

pub fn remove_of_tool(db: &Connection, tool: &str) -> Result<()> {
    db.run("DELETE FROM hosts WHERE tool = ?", [tool]).map(drop)
}

pub fn remove_of_employee(db: &Connection, employee: &str) -> Result<()> {
    db.run("DELETE FROM hosts WHERE employee = ?", [employee]).map(drop)
}

fn read(row: &Row) -> Result<AllowedHost> {
    Ok(AllowedHost {
        id: row.get("id")?,
        tool: row.get("tool")?,
        employee: row.get("employee")?,
        host: row.get("site")?,
        private: row.get("private")?,
        refused: row.get("refused")?,
    })
}
