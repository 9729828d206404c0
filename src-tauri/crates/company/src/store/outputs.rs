use rusqlite::{Connection, Result};

use super::columns::Sql;
use crate::manifest::EmployeeId;

const MAX_TOTAL_BYTES: u64 = 128 << 20;

/// Keeps a call's whole output, at the cost of the oldest ones.
pub fn keep(db: &Connection, call_id: &str, employee: &EmployeeId, text: &str) -> Result<()> {
    db.run("INSERT INTO outputs (call_id, employee, text) VALUES (?, ?, ?)", (call_id, employee, text.as_bytes()))?;
    db.run(
        "DELETE FROM outputs WHERE id IN (
             SELECT id FROM (SELECT id, sum(length(text)) OVER (ORDER BY id DESC) AS total FROM outputs) WHERE total > ?)",
        [MAX_TOTAL_BYTES],
    )
    .map(drop)
}

/// Up to `length` bytes from `offset`, and the size of the whole.
pub fn slice(
    db: &Connection,
    call_id: &str,
    employee: &EmployeeId,
    offset: u32,
    length: usize,
) -> Result<Option<(Vec<u8>, usize)>> {
    db.first(
        "SELECT substr(text, ? + 1, ?), length(text) FROM outputs WHERE call_id = ? AND employee = ?",
        (offset, length, call_id, employee),
        |row| Ok((row.get::<_, Option<_>>(0)?.unwrap_or_default(), row.get(1)?)),
    )
}
