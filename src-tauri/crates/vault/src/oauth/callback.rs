//! The loopback server to which the browser brings the code.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::time::Duration;

use axum::Router;
use axum::extract::RawQuery;
use axum::http::{StatusCode, header};
use axum::routing::get;
use futures::FutureExt;
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinSet;
use toolroom_kit::http::Url;
use toolroom_kit::{Failure, Result, Secret};

/// How long the browser gets to read its last page.
const PARTING_TIME: Duration = Duration::from_secs(1);

/// The address that the user registers with the service.
pub fn redirect_uri(port: u16) -> Url {
    Url::parse(&format!("http://localhost:{port}/callback")).expect("any port makes an address")
}

/// Listens until it is closed or dropped.
pub struct Callback {
    returns: mpsc::Receiver<Return>,
    stop: oneshot::Sender<()>,
    servers: JoinSet<()>,
}

/// A browser that has come back, and waits to be told how it went.
pub struct Return {
    query: String,
    page: oneshot::Sender<Result<String>>,
}

impl Callback {
    /// `localhost` may mean either address, so a program that has the other one could take the code.
    pub async fn listen(port: u16) -> Result<Self> {
        let ((visits, returns), (stop, stopped)) = (mpsc::channel(16), oneshot::channel());
        let router = Router::new().route("/callback", get(move |RawQuery(query)| page(visits.clone(), query)));
        let (stopped, mut servers) = (stopped.map(drop).shared(), JoinSet::new());
        let mut listeners = Vec::new();
        for address in [IpAddr::V4(Ipv4Addr::LOCALHOST), IpAddr::V6(Ipv6Addr::LOCALHOST)] {
            match TcpListener::bind((address, port)).await {
                Ok(listener) => listeners.push(listener),
                Err(error) if error.kind() == ErrorKind::AddrInUse => {
                    let message = format!("Another program is using port {port}, where the sign-in comes back.");
                    return Err(Failure::new("port_in_use", message)
                        .hint("Close that program, or change `redirect_port` and register the new address."));
                }
                Err(_) if address.is_ipv6() => {}
                Err(error) => return Err(Failure::new("io", format!("Cannot listen on port {port}: {error}."))),
            }
        }
        for listener in listeners {
            let server = axum::serve(listener, router.clone()).with_graceful_shutdown(stopped.clone());
            servers.spawn(server.into_future().map(drop));
        }
        Ok(Self { returns, stop, servers })
    }

    pub async fn next(&mut self) -> Option<Return> {
        self.returns.recv().await
    }

    /// Returns once the port is free.
    pub async fn close(self) {
        let Self { returns, stop, mut servers } = self;
        drop((returns, stop));
        _ = tokio::time::timeout(PARTING_TIME, async { while servers.join_next().await.is_some() {} }).await;
        servers.shutdown().await;
    }
}

/// Plain text, since a part of it comes from the address.
async fn page(visits: mpsc::Sender<Return>, query: Option<String>) -> impl axum::response::IntoResponse {
    let (page, told) = oneshot::channel();
    _ = visits.send(Return { query: query.unwrap_or_default(), page }).await;
    let (status, text) = match told.await {
        Ok(Ok(text)) => (StatusCode::OK, text),
        Ok(Err(failure)) => (StatusCode::BAD_REQUEST, failure.to_string()),
        Err(_) => (StatusCode::GONE, "This sign-in is over. Start again from Toolroom.".into()),
    };
    (status, [(header::X_CONTENT_TYPE_OPTIONS, "nosniff"), (header::CACHE_CONTROL, "no-store")], text)
}

impl Return {
    /// Whether this comes from the sign-in that has `state`. Nothing else in it counts otherwise.
    pub fn answers(&self, state: &Secret) -> bool {
        // Hashes are compared in constant time.
        self.parameter("state")
            .is_some_and(|own| blake3::hash(own.as_bytes()) == blake3::hash(state.expose().as_bytes()))
    }

    pub fn code(&self, service: &str) -> Result<Secret> {
        let description = self.parameter("error_description").map(|text| format!(" ({text})")).unwrap_or_default();
        match (self.parameter("error").as_deref(), self.parameter("code")) {
            (None, Some(code)) => Ok(Secret::new(code)),
            (Some("access_denied"), _) => {
                Err(Failure::new("consent_refused", format!("Consent was refused at {service}{description}.")))
            }
            (error, _) => {
                let message = format!("{service} gave no code: {}{description}.", error.unwrap_or("no reason given"));
                Err(Failure::new("sign_in_failed", message))
            }
        }
    }

    pub fn tell(self, result: Result<String>) {
        // The tab may have been closed.
        _ = self.page.send(result);
    }

    fn parameter(&self, name: &str) -> Option<String> {
        url::form_urlencoded::parse(self.query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into())
    }
}
