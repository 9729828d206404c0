//! The database server that the CEO has set.

use std::fmt;
use std::net::IpAddr;
use std::time::Duration;

use percent_encoding::percent_decode_str;
use toolroom_kit::Secret;
use toolroom_kit::http::Url;
use toolroom_kit::prelude::*;
use toolroom_tools::settings::authorities;

const URL: &str = "DATABASE_URL";
pub const CONNECT_TIME: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Postgres,
    Mysql,
    Sqlite,
}

pub struct Server {
    pub engine: Engine,
    pub host: String,
    pub port: u16,
    /// All that may be dialled.
    pub addresses: Vec<IpAddr>,
    pub user: String,
    pub password: Option<Secret>,
    pub database: String,
    /// With TLS, which is always verified: the certificates to trust besides the usual ones.
    pub tls: Option<Vec<Vec<u8>>>,
    /// How long a statement may run.
    pub patience: Duration,
}

impl Server {
    pub async fn of(call: &Call) -> Result<Self> {
        let unset = || Failure::unset(URL).hint("For a SQLite file in the workspace, give `path`.");
        let url = call.secret(URL).ok_or_else(unset)?;
        let url: Url = url.expose().parse().map_err(|_| Failure::unfit(URL, "is not a URL"))?;
        let (engine, port) = match url.scheme() {
            "postgres" | "postgresql" => (Engine::Postgres, 5432),
            "mysql" | "mariadb" => (Engine::Mysql, 3306),
            _ => return Err(Failure::unfit(URL, "must start with `postgresql://` or `mysql://`")),
        };
        let host = url.host_str().ok_or_else(|| Failure::unfit(URL, "has no host"))?.trim_matches(['[', ']']).into();
        let addresses = call.locate(URL).await?;
        let mode = url.query_pairs().find(|(name, _)| matches!(&**name, "sslmode" | "ssl-mode"));
        let has_tls = match mode.map(|(_, mode)| mode.to_lowercase()).as_deref() {
            Some("disable" | "disabled") => false,
            None | Some("allow" | "prefer" | "preferred") => !addresses.iter().all(IpAddr::is_loopback),
            Some(_) => true,
        };
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        Ok(Self {
            engine,
            host,
            port: url.port().unwrap_or(port),
            addresses,
            user: decoded(url.username()),
            password: call.secret("PASSWORD").or(url.password().map(|it| Secret::new(decoded(it)))),
            database: decoded(url.path().trim_start_matches('/')),
            tls: has_tls.then(|| authorities(call)).transpose()?,
            patience: patience(call)?,
        })
    }

    pub fn unreachable(&self, why: impl fmt::Display) -> Failure {
        let failure = Failure::new("unreachable", format!("Cannot connect to {self}: {why}."));
        let tls = "TLS is used and verified. The CEO can set CA_CERTIFICATE, or end the URL with `?sslmode=disable`.";
        if self.tls.is_some() { failure.hint(tls) } else { failure }
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port, database, user, .. } = self;
        write!(f, "`{database}` at {host}:{port} as {user}")
    }
}

pub fn patience(call: &Call) -> Result<Duration> {
    let seconds = call.setting("STATEMENT_SECONDS").and_then(|it| it.parse().ok()).filter(|it| (1..=600).contains(it));
    seconds.map(Duration::from_secs).ok_or_else(|| Failure::unfit("STATEMENT_SECONDS", "must be from 1 to 600"))
}
