//! PostgreSQL. Values travel as text both ways, so every type works, extensions' too.

use std::error::Error;
use std::pin::pin;

use bytes::BytesMut;
use futures::TryStreamExt;
use serde_json::Value;
use tokio::task::JoinHandle;
use tokio_postgres::config::SslMode;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{Format, FromSql, IsNull, Kind, ToSql, Type, to_sql_checked};
use tokio_postgres::{Client, Config, SimpleQueryMessage, SimpleQueryRow};
use tokio_postgres_rustls::MakeRustlsConnect;
use toolroom_kit::prelude::*;
use toolroom_tools::settings::tls;

use super::rows::{Rows, Window, decimal, float};
use super::server::Server;
use super::statement::{Statement, not_a_read, rejected, stacked, too_slow};

/// A read-only transaction still lets a superuser write files and end other sessions, so one reads
/// under a lesser role. That role is subject to row security, which is made to fail and not to hide rows.
const BEGIN_READING: &str = "BEGIN READ ONLY;
    SELECT set_config('row_security', 'off', true), set_config('role', rolname, true) FROM pg_roles
    WHERE rolname = 'pg_read_all_data' AND current_setting('is_superuser') = 'on'";

type Fault = Box<dyn Error + Sync + Send>;

pub struct Postgres {
    client: Client,
    link: JoinHandle<()>,
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.link.abort();
    }
}

impl Postgres {
    pub async fn connect(server: &Server) -> Result<Self> {
        let mut config = Config::new();
        for address in &server.addresses {
            config.host(&server.host).hostaddr(*address);
        }
        config.port(server.port).user(&server.user).dbname(&server.database).application_name("Toolroom");
        config.password(server.password.as_ref().map_or("", |it| it.expose()));
        config.ssl_mode(if server.tls.is_some() { SslMode::Require } else { SslMode::Disable });
        let refused = |error: tokio_postgres::Error| server.unreachable(cause(&error));
        let (client, link) = match &server.tls {
            Some(roots) => {
                let tls = tls(roots).map(MakeRustlsConnect::new).map_err(|error| server.unreachable(error))?;
                let (client, link) = config.connect(tls).await.map_err(refused)?;
                (client, tokio::spawn(async { _ = link.await }))
            }
            None => {
                let (client, link) = config.connect(tokio_postgres::NoTls).await.map_err(refused)?;
                (client, tokio::spawn(async { _ = link.await }))
            }
        };
        let postgres = Self { client, link };
        let settings = format!("SET statement_timeout = {}; SET datestyle = ISO", server.patience.as_millis());
        postgres.client.batch_execute(&settings).await.map_err(refused).map(|()| postgres)
    }

    pub async fn parse(&self, statement: &Statement) -> Result<tokio_postgres::Statement> {
        let parsed = self.client.prepare(&statement.sql).await.map_err(failure)?;
        statement.check_placeholders(parsed.params().len()).map(|()| parsed)
    }

    pub async fn query(&self, statement: &Statement, window: Window) -> Result<Rows> {
        let parsed = self.parse(statement).await?;
        // Such as COPY and DO, which can act outside any transaction.
        if parsed.columns().is_empty() {
            return Err(not_a_read());
        }
        // Only the driver's simple queries give text, and only its others take parameters. A cursor joins the two.
        let cursor = format!("DECLARE result NO SCROLL CURSOR FOR {}", statement.sql);
        let cursor = self.client.prepare_typed(&cursor, parsed.params()).await;
        self.client.batch_execute(BEGIN_READING).await.map_err(failure)?;
        let rows = match cursor {
            Ok(cursor) => self.fetch(&cursor, &parsed, statement, window).await?,
            Err(_) => self.run(&parsed, statement, window).await?,
        };
        self.client.batch_execute("ROLLBACK").await.map_err(failure).map(|()| rows)
    }

    pub async fn execute(&self, statement: &Statement, window: Window) -> Result<Rows> {
        self.run(&self.parse(statement).await?, statement, window).await
    }

    async fn fetch(
        &self,
        cursor: &tokio_postgres::Statement,
        parsed: &tokio_postgres::Statement,
        statement: &Statement,
        window: Window,
    ) -> Result<Rows> {
        self.client.execute_raw(cursor, statement.params.iter().map(Param)).await.map_err(failure)?;
        let skip = if window.skip > 0 { format!("MOVE {} IN result;", window.skip) } else { String::new() };
        let fetched = self.client.simple_query_raw(&format!("{skip} FETCH {} FROM result", window.rows + 1)).await;
        let mut fetched = pin!(fetched.map_err(failure)?);
        let mut rows = Rows::new(parsed.columns().iter().map(|it| it.name()), Window { skip: 0, ..window });
        let typed_row = |row: &SimpleQueryRow| {
            parsed.columns().iter().enumerate().map(|(place, column)| typed(row.get(place), column.type_())).collect()
        };
        while let Some(message) = fetched.try_next().await.map_err(failure)? {
            if matches!(message, SimpleQueryMessage::Row(row) if !rows.offer(|| typed_row(&row))) {
                break;
            }
        }
        Ok(rows)
    }

    /// For what no cursor takes, such as EXPLAIN or RETURNING. The server is asked to write out the few values kept.
    async fn run(&self, parsed: &tokio_postgres::Statement, statement: &Statement, window: Window) -> Result<Rows> {
        let mut stream =
            pin!(self.client.query_raw(parsed, statement.params.iter().map(Param)).await.map_err(failure)?);
        let (mut kept, mut place) = (Vec::new(), 0);
        while let Some(row) = stream.try_next().await.map_err(failure)? {
            kept.extend((place >= window.skip && kept.len() <= window.rows).then_some(row));
            place += 1;
        }
        let mut rows = Rows::new(parsed.columns().iter().map(|it| it.name()), Window { skip: 0, ..window });
        rows.affected = stream.rows_affected().unwrap_or(0);
        for row in kept {
            let mut values = Vec::new();
            for (place, column) in parsed.columns().iter().enumerate() {
                let Some(raw) = row.try_get::<_, Option<Raw>>(place).map_err(failure)? else {
                    values.push(Value::Null);
                    continue;
                };
                let written = self.client.query_typed("SELECT concat($1)", &[(&raw, column.type_().clone())]).await;
                // The statement has run by now, so a type that cannot be sent back must not fail it.
                let text = written.ok().and_then(|rows| rows.first()?.try_get::<_, String>(0).ok());
                values.push(text.map_or_else(|| super::rows::binary(raw.0), |text| typed(Some(&text), column.type_())));
            }
            rows.offer(|| values);
        }
        Ok(rows)
    }
}

fn typed(text: Option<&str>, kind: &Type) -> Value {
    let Some(text) = text else { return Value::Null };
    match *kind {
        Type::BOOL => (text == "t").into(),
        Type::INT2 | Type::INT4 | Type::INT8 | Type::OID | Type::NUMERIC => decimal(text),
        Type::FLOAT4 | Type::FLOAT8 => float(text),
        _ => text.into(),
    }
}

fn cause(error: &tokio_postgres::Error) -> String {
    let Some(said) = error.as_db_error() else {
        return error.source().map_or_else(|| error.to_string(), ToString::to_string);
    };
    let parts = [Some(said.message()), said.detail(), said.hint()].into_iter().flatten();
    parts.map(|part| part.trim_end_matches('.')).collect::<Vec<_>>().join(". ")
}

fn failure(error: tokio_postgres::Error) -> Failure {
    match error.as_db_error() {
        None => Failure::new("connection_lost", format!("The connection to the database failed: {}.", cause(&error))),
        Some(said) if *said.code() == SqlState::READ_ONLY_SQL_TRANSACTION => not_a_read(),
        Some(said) if *said.code() == SqlState::QUERY_CANCELED => too_slow(),
        Some(said) if said.routine() == Some("exec_parse_message") && *said.code() == SqlState::SYNTAX_ERROR => {
            stacked()
        }
        Some(_) => rejected(cause(&error)),
    }
}

/// A parameter as text, which the server reads as the type that it expects.
#[derive(Debug)]
struct Param<'a>(&'a Value);

impl ToSql for Param<'_> {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Result<IsNull, Fault> {
        let text = match self.0 {
            Value::Null => return Ok(IsNull::Yes),
            Value::String(text) => text.clone(),
            list @ Value::Array(_) if matches!(kind.kind(), Kind::Array(_)) => element(list),
            other => other.to_string(),
        };
        out.extend_from_slice(text.as_bytes());
        Ok(IsNull::No)
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    fn encode_format(&self, _: &Type) -> Format {
        Format::Text
    }

    to_sql_checked!();
}

/// In the syntax of an array.
fn element(value: &Value) -> String {
    match value {
        Value::Null => "NULL".into(),
        Value::Array(items) => format!("{{{}}}", items.iter().map(element).collect::<Vec<_>>().join(",")),
        other => {
            let text = other.as_str().map_or_else(|| other.to_string(), Into::into);
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
        }
    }
}

/// A value of any type, in the server's binary form.
#[derive(Debug)]
struct Raw<'a>(&'a [u8]);

impl<'a> FromSql<'a> for Raw<'a> {
    fn from_sql(_: &Type, raw: &'a [u8]) -> Result<Self, Fault> {
        Ok(Self(raw))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}

impl ToSql for Raw<'_> {
    fn to_sql(&self, _: &Type, out: &mut BytesMut) -> Result<IsNull, Fault> {
        out.extend_from_slice(self.0);
        Ok(IsNull::No)
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}
