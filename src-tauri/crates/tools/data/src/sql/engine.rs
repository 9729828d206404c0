//! A private SQLite database in memory, which a statement may only read.

use std::collections::BTreeSet;
use std::sync::mpsc;

use jiff::SignedDuration;
use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, ErrorCode};
use toolroom_kit::prelude::*;
use toolroom_kit::wording::{excerpt, size};
use toolroom_table::{Cell, Table, Values, round_to};

const MAX_TIME: SignedDuration = SignedDuration::from_secs(30);
/// Steps of SQLite's machine, so that a statement with no end stops soon on a small table.
const BASE_STEPS: usize = 50_000_000;
const STEPS_A_ROW: usize = 1000;
const STEPS_A_CHECK: usize = 1000;
const MAX_VALUE_BYTES: i32 = 1 << 20;
const MAX_RESULT_BYTES: usize = 256 << 20;

pub struct Engine(Connection);

/// A column to load.
pub struct Field<'a> {
    pub name: String,
    pub declared: &'static str,
    pub value: Box<dyn Fn(usize) -> Value + 'a>,
}

impl Field<'_> {
    /// SQLite stores NaN as NULL.
    pub fn of_numbers(name: &str, declared: &'static str, numbers: Vec<f64>) -> Self {
        Self { name: name.into(), declared, value: Box::new(move |row| numbers[row].into()) }
    }
}

/// What a statement would read and give.
pub struct Reading {
    /// The places of the columns that it reads.
    pub columns: Vec<usize>,
    pub headers: Vec<String>,
}

impl Engine {
    /// Makes `data` with all the `names`, and fills those of them that are `fields`.
    pub fn load(names: &[&str], fields: Vec<Field>, rows: usize) -> Result<Self> {
        if names.is_empty() {
            return Err(Failure::new("empty_file", "The table has no columns."));
        }
        Self::fill(names, &fields, rows).map(Self).map_err(failure)
    }

    fn fill(names: &[&str], fields: &[Field], rows: usize) -> rusqlite::Result<Connection> {
        let quote = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
        let define = |&name: &&str| {
            let declared = fields.iter().find(|field| field.name == name).map_or("", |field| field.declared);
            format!("{} {declared}", quote(name))
        };
        let db = Connection::open_in_memory()?;
        // A large sort goes to a temporary file, where it cannot use up the host's memory.
        db.execute_batch("PRAGMA temp_store = FILE; PRAGMA cache_size = -65536; PRAGMA journal_mode = OFF; BEGIN")?;
        db.execute(&format!("CREATE TABLE data ({})", names.iter().map(define).collect::<Vec<_>>().join(",")), [])?;
        let filled: Vec<String> = fields.iter().map(|field| quote(&field.name)).collect();
        let mut insert = db.prepare(&match fields.len() {
            0 => "INSERT INTO data DEFAULT VALUES".into(),
            count => format!("INSERT INTO data ({}) VALUES ({})", filled.join(","), vec!["?"; count].join(",")),
        })?;
        for row in 0..rows {
            insert.execute(rusqlite::params_from_iter(fields.iter().map(|field| (field.value)(row))))?;
        }
        drop(insert);
        db.execute_batch("COMMIT; PRAGMA query_only = ON")?;
        db.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
        db.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
        db.set_limit(Limit::SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 1000)?;
        db.set_limit(Limit::SQLITE_LIMIT_EXPR_DEPTH, 200)?;
        db.set_limit(Limit::SQLITE_LIMIT_VDBE_OP, 100_000)?;
        // Or a misspelled "name" would be taken for a string.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
        Ok(db)
    }

    pub fn bytes(&self) -> Result<usize> {
        let pragma = |name| self.0.pragma_query_value(None, name, |row| row.get::<_, usize>(0)).map_err(failure);
        Ok(pragma("page_count")? * pragma("page_size")?)
    }

    /// Has SQLite compile a statement against an empty table, and refuses any that does more than read.
    pub fn inspect(names: &[&str], sql: &str) -> Result<Reading> {
        let Self(mut db) = Self::load(names, Vec::new(), 0)?;
        let (sender, reads) = mpsc::channel();
        let authorize = move |context: AuthContext| match context.action {
            AuthAction::Read { column_name, .. } => {
                sender.send(column_name.to_owned()).map_or(Authorization::Deny, |()| Authorization::Allow)
            }
            AuthAction::Select | AuthAction::Function { .. } | AuthAction::Recursive => Authorization::Allow,
            _ => Authorization::Deny,
        };
        db.authorizer(Some(authorize)).map_err(failure)?;
        let statement = db.prepare(sql).map_err(|error| {
            let columns = excerpt(&names.join("\", \""), 0, 1500);
            failure(error).hint(format!("The dialect is SQLite's. The table `data` has the columns \"{columns}\"."))
        })?;
        if statement.column_count() == 0 || !statement.readonly() {
            return Err(not_read_only());
        }
        let place = |read: String| names.iter().position(|name| *name == read);
        let mut columns: BTreeSet<usize> = reads.try_iter().filter_map(place).collect();
        // The authorizer is not told of the columns that these join on.
        if super::pieces(sql).iter().any(|piece| piece.is_any(&["natural", "using"])) {
            columns.extend(0..names.len());
        }
        Ok(Reading {
            columns: columns.into_iter().collect(),
            headers: statement.column_names().map(Into::into).collect(),
        })
    }

    /// Runs a statement that has been inspected.
    pub fn run(&mut self, call: &Call, sql: &str, headers: Vec<String>, rows: usize) -> Result<Table> {
        let (clock, deadline) = (call.clone(), call.now().timestamp() + MAX_TIME);
        let mut checks_left = (BASE_STEPS + rows * STEPS_A_ROW) / STEPS_A_CHECK;
        let is_spent = move || {
            checks_left = checks_left.saturating_sub(1);
            checks_left == 0 || clock.now().timestamp() > deadline
        };
        self.0.progress_handler(STEPS_A_CHECK as i32, Some(is_spent)).map_err(failure)?;
        let columns = self.collect(sql, headers.len());
        // The engine may be kept, and the call must not be.
        self.0.progress_handler(0, None::<fn() -> bool>).map_err(failure)?;
        Table::new(headers.into_iter().zip(columns?).collect())
    }

    fn collect(&self, sql: &str, width: usize) -> Result<Vec<Values>> {
        let mut columns = vec![Values::default(); width];
        let mut statement = self.0.prepare(sql).map_err(failure)?;
        let mut rows = statement.query([]).map_err(failure)?;
        while let Some(row) = rows.next().map_err(failure)? {
            let mut bytes = 0;
            for (place, values) in columns.iter_mut().enumerate() {
                match row.get_ref(place).map_err(failure)? {
                    ValueRef::Null => values.push(Cell::Empty),
                    ValueRef::Integer(whole) => values.push_whole(whole.into()),
                    ValueRef::Real(number) => values.push(Cell::Number(without_residue(number))),
                    ValueRef::Text(text) | ValueRef::Blob(text) => {
                        values.push(Cell::of_text(&String::from_utf8_lossy(text)))
                    }
                }
                bytes += values.bytes();
                if bytes > MAX_RESULT_BYTES {
                    return Err(Failure::too_large(format!(
                        "The result is over the limit of {}.",
                        size(MAX_RESULT_BYTES as u64)
                    ))
                    .hint("Select fewer rows or columns."));
                }
            }
        }
        Ok(columns)
    }
}

/// The difference of two large amounts keeps their binary error: 1234567.89 - 1234567.88 is 0.0100000002421439.
fn without_residue(number: f64) -> f64 {
    let rounded = round_to(number, 4);
    if rounded != 0.0 && (rounded - number).abs() < 1e-9 { rounded } else { number }
}

fn not_read_only() -> Failure {
    Failure::new("not_read_only", "Only one `SELECT` statement can be run.")
        .hint("To keep its result, set `destination`.")
}

fn failure(error: rusqlite::Error) -> Failure {
    match (error.sqlite_error_code(), &error) {
        (Some(ErrorCode::AuthorizationForStatementDenied), _) | (_, rusqlite::Error::MultipleStatement) => {
            not_read_only()
        }
        (Some(ErrorCode::OperationInterrupted), _) => {
            Failure::new("too_slow", "The statement was stopped, as it takes more work than is allowed.")
                .hint("Look for a recursion with no end, or a join with no condition.")
        }
        (Some(ErrorCode::TooBig), _) => {
            Failure::too_large(format!("A value or row is over the limit of {}.", size(MAX_VALUE_BYTES as u64)))
        }
        (_, rusqlite::Error::SqlInputError { msg, .. }) if msg == "not authorized" => not_read_only(),
        (_, rusqlite::Error::SqlInputError { msg, .. }) => Failure::new("sql_error", format!("SQLite says: {msg}.")),
        _ => Failure::new("sql_error", format!("SQLite says: {error}.")),
    }
}
