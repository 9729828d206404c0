use jiff::Timestamp;
use rusqlite::{Connection, Result, Row};

use super::columns::{Columns, Json, Millis, Sql, Word};
use crate::manifest::EmployeeId;
use crate::rule::Rule;

/// Stores `rule` under a new id, which it returns, in place of any that it [replaces](Rule::replaces).
pub fn set(db: &Connection, rule: &Rule) -> Result<u64> {
    db.query_row(
        "REPLACE INTO rules (employee, tool, action, effect, narrowing, expires_at) VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
        (&rule.employee, &rule.tool, &rule.action, Word(rule.effect), Json(&rule.only), rule.expires_at.map(Millis)),
        |row| row.get(0),
    )
}

pub fn in_force(db: &Connection, now: Timestamp) -> Result<Vec<Rule>> {
    db.all("SELECT * FROM rules WHERE ifnull(expires_at > ?, TRUE) ORDER BY id", [Millis(now)], read)
}

pub fn for_action(
    db: &Connection,
    employee: &EmployeeId,
    tool: &str,
    action: &str,
    now: Timestamp,
) -> Result<Vec<Rule>> {
    db.all(
        "SELECT * FROM rules WHERE employee = ? AND tool = ? AND action = ? AND ifnull(expires_at > ?, TRUE)",
        (employee, tool, action, Millis(now)),
        read,
    )
}

pub fn remove(db: &Connection, id: u64) -> Result<()> {
    db.run("DELETE FROM rules WHERE id = ?", [id]).map(drop)
}

pub fn remove_of_employee(db: &Connection, employee: &EmployeeId) -> Result<()> {
    db.run("DELETE FROM rules WHERE employee = ?", [employee]).map(drop)
}

/// Drops the standing approvals of a tool, which another tool with its id must not inherit.
pub fn remove_approvals_of_tool(db: &Connection, tool: &str) -> Result<()> {
    db.run("DELETE FROM rules WHERE tool = ? AND effect = 'always'", [tool]).map(drop)
}

fn read(row: &Row) -> Result<Rule> {
    Ok(Rule {
        id: row.get("id")?,
        employee: row.get("employee")?,
        tool: row.get("tool")?,
        action: row.get("action")?,
        effect: row.word("effect")?,
        only: row.json("narrowing")?,
        expires_at: row.time_if_any("expires_at")?,
    })
}
