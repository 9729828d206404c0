//! How values are kept in columns, and two shorthands over the statement cache.

use jiff::Timestamp;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Params, Result, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::manifest::EmployeeId;

pub trait Sql {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize>;
    fn all<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>>;

    fn first<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> Result<T>) -> Result<Option<T>> {
        Ok(self.all(sql, params, read)?.into_iter().next())
    }
}

impl Sql for Connection {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.prepare_cached(sql)?.execute(params)
    }

    fn all<T>(&self, sql: &str, params: impl Params, read: impl FnMut(&Row) -> Result<T>) -> Result<Vec<T>> {
        self.prepare_cached(sql)?.query_map(params, read)?.collect()
    }
}

/// A value as JSON text.
pub struct Json<T>(pub T);

/// A variant with no fields, as its bare name.
pub struct Word<T>(pub T);

pub struct Millis(pub Timestamp);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign) -> Result<()> {
        serde_json::to_string(&self.0)?.to_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl<T: Serialize> ToSql for Word<T> {
    fn to_sql(&self, column: Assign) -> Result<()> {
        serde_json::from_value::<String>(serde_json::to_value(&self.0)?)?.to_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Word<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        T::deserialize(Value::from(value.as_str()?)).map(Self).map_err(FromSqlError::other)
    }
}

impl ToSql for Millis {
    fn to_sql(&self, column: Assign) -> Result<()> {
        self.0.as_millisecond().to_sql(column)
    }
}

impl FromSql for Millis {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        Timestamp::from_millisecond(value.as_i64()?).map(Self).map_err(FromSqlError::other)
    }
}

impl ToSql for EmployeeId {
    fn to_sql(&self, column: Assign) -> Result<()> {
        self.as_str().to_sql(column)
    }
}

impl FromSql for EmployeeId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str().map(Into::into)
    }
}

/// Reading the wrappers above out of a row, by column name.
pub trait Columns {
    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T>;
    fn word<T: DeserializeOwned>(&self, column: &str) -> Result<T>;
    fn time(&self, column: &str) -> Result<Timestamp>;
    fn time_if_any(&self, column: &str) -> Result<Option<Timestamp>>;
}

impl Columns for Row<'_> {
    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        self.get(column).map(|Json(value)| value)
    }

    fn word<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        self.get(column).map(|Word(value)| value)
    }

    fn time(&self, column: &str) -> Result<Timestamp> {
        self.get(column).map(|Millis(time)| time)
    }

    fn time_if_any(&self, column: &str) -> Result<Option<Timestamp>> {
        Ok(self.get::<_, Option<_>>(column)?.map(|Millis(time)| time))
    }
}
