//! The mail servers that the CEO has set.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use rustls::pki_types::ServerName;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use toolroom_kit::{Call, Failure, Result};
use toolroom_tools::settings::{authorities, tls};

const LOGIN_TIME: Duration = Duration::from_secs(30);

/// The names of a protocol's settings, and its usual ports.
pub struct Protocol {
    host: &'static str,
    port: &'static str,
    security: &'static str,
    tls_port: u16,
    starttls_port: u16,
    plain_port: u16,
    usual: Security,
}

pub const IMAP: Protocol = Protocol {
    host: "IMAP_HOST",
    port: "IMAP_PORT",
    security: "IMAP_SECURITY",
    tls_port: 993,
    starttls_port: 143,
    plain_port: 143,
    usual: Security::Tls,
};

pub const SMTP: Protocol = Protocol {
    host: "SMTP_HOST",
    port: "SMTP_PORT",
    security: "SMTP_SECURITY",
    tls_port: 465,
    starttls_port: 587,
    plain_port: 25,
    usual: Security::StartTls,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Security {
    Tls,
    /// Required: a server that does not offer it is given no password.
    StartTls,
    None,
}

impl Protocol {
    pub fn is_set(&self, call: &Call) -> bool {
        call.setting(self.host).is_some()
    }

    pub fn unset(&self) -> Failure {
        Failure::unfit(self.host, "is not set").hint("Mail between employees needs no server: see `send_internal`.")
    }

    pub fn server(&'static self, call: &Call) -> Result<Server> {
        let host = call.setting(self.host).ok_or_else(|| self.unset())?;
        let port =
            call.setting(self.port).map(|port| port.parse().map_err(|_| Failure::unfit(self.port, "is not a port")));
        let port = port.transpose()?;
        let security = match call.setting(self.security).map(|name| name.to_lowercase()).as_deref() {
            Some("tls") => Security::Tls,
            Some("starttls") => Security::StartTls,
            Some("none") => Security::None,
            Some(_) => return Err(Failure::unfit(self.security, "must be `tls`, `starttls` or `none`")),
            None if port == Some(self.tls_port) => Security::Tls,
            None if port == Some(self.starttls_port) => Security::StartTls,
            None => self.usual,
        };
        let port = port.unwrap_or(match security {
            Security::Tls => self.tls_port,
            Security::StartTls => self.starttls_port,
            Security::None => self.plain_port,
        });
        let host = host.trim_matches(['[', ']']).into();
        Ok(Server { protocol: self, host, port, security, authorities: authorities(call)? })
    }
}

pub struct Server {
    protocol: &'static Protocol,
    pub host: String,
    port: u16,
    pub security: Security,
    /// The certificates to trust besides the system's.
    pub authorities: Vec<Vec<u8>>,
}

impl Server {
    pub async fn dial(&self, call: &Call) -> Result<TcpStream> {
        call.dial(self.protocol.host, self.port).await
    }

    pub async fn encrypt(&self, stream: TcpStream) -> Result<TlsStream<TcpStream>> {
        let name = ServerName::try_from(self.host.clone()).map_err(|error| self.unreachable(error))?;
        let config = tls(&self.authorities).map_err(|error| self.unreachable(error))?;
        TlsConnector::from(Arc::new(config)).connect(name, stream).await.map_err(|error| self.unreachable(error))
    }

    /// A server that expects TLS at once waits for ever for a client that expects a greeting.
    pub async fn log_in<T>(&self, steps: impl Future<Output = Result<T>>) -> Result<T> {
        let silent = |_| Err(self.unreachable(format!("it did not answer within {LOGIN_TIME:?}")));
        timeout(LOGIN_TIME, steps).await.unwrap_or_else(silent)
    }

    pub fn unreachable(&self, why: impl fmt::Display) -> Failure {
        let Protocol { port, security, .. } = self.protocol;
        Failure::new("unreachable", format!("Cannot connect to {self}: {why}."))
            .hint(format!("The CEO can check {port} and {security}, and set CA_CERTIFICATE for a private authority."))
    }

    pub fn unauthorized(&self, said: impl fmt::Display) -> Failure {
        Failure::new("unauthorized", format!("{self} refused the login: {said}"))
            .hint("The CEO can check the user name and the password. Gmail takes only an app password.")
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.host, self.port)
    }
}
