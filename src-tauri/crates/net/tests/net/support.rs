use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Response as Answer};
use parking_lot::Mutex;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;
use toolroom_kit::Result;
use toolroom_kit::http::{Method, Request, Response, Url};
use toolroom_net::{Client, Limits, Passage, Route};

/// A route on which every host is allowed.
pub const OPEN: Route = Route { passage: Passage::Anywhere, onward: &|_| Some(Passage::Anywhere), may_retry: true };

/// A client to which each name that ends in `.test` is loopback, and no other exists.
pub fn client() -> Client {
    Client::new(Arc::new(|name| {
        let found = (name.ends_with(".test") || name == "localhost").then(|| vec![IpAddr::from([127, 0, 0, 1])]);
        Box::pin(async { found.ok_or_else(|| io::Error::other("no such name")) })
    }))
}

pub async fn send(request: Request) -> Result<Response> {
    client().send(request, OPEN, Limits::default()).await
}

pub fn status(result: Result<Response>) -> Result<u16, String> {
    result.map(|response| response.status.as_u16()).map_err(|failure| failure.code)
}

#[derive(Debug, Clone)]
pub struct Received {
    /// `GET /path?query`.
    pub line: String,
    pub headers: HeaderMap,
    pub body: String,
}

pub struct Listener {
    pub port: u16,
    received: Arc<Mutex<Vec<Received>>>,
}

impl Listener {
    /// `answer` is given the number of requests before this one.
    pub async fn start<A: IntoResponse>(answer: impl Fn(usize) -> A + Clone + Send + Sync + 'static) -> Self {
        let (listener, this) = Self::bind().await;
        let received = Arc::clone(&this.received);
        let handler = async move |method: Method, uri: Uri, headers, body| -> Answer {
            let mut received = received.lock();
            received.push(Received { line: format!("{method} {uri}"), headers, body });
            answer(received.len() - 1).into_response()
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(handler)).into_future());
        this
    }

    /// Writes `bytes` to each connection once a request has come, and then hangs up or goes silent.
    pub async fn raw(bytes: &'static [u8], hangs_up: bool) -> Self {
        let (listener, this) = Self::bind().await;
        let received = Arc::clone(&this.received);
        tokio::spawn(async move {
            let mut open = Vec::new();
            loop {
                let ((mut stream, _), mut head) = (listener.accept().await.unwrap(), Vec::new());
                stream.read_buf(&mut head).await.unwrap();
                let line = String::from_utf8_lossy(&head).into();
                received.lock().push(Received { line, headers: HeaderMap::new(), body: String::new() });
                stream.write_all(bytes).await.unwrap();
                open.extend((!hangs_up).then_some(stream));
            }
        });
        this
    }

    async fn bind() -> (TcpListener, Self) {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let port = listener.local_addr().unwrap().port();
        (listener, Self { port, received: Arc::default() })
    }

    pub fn url(&self, path: &str) -> Url {
        self.url_at("127.0.0.1", path)
    }

    pub fn url_at(&self, host: &str, path: &str) -> Url {
        format!("http://{host}:{}{path}", self.port).parse().unwrap()
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().clone()
    }

    pub fn lines(&self) -> Vec<String> {
        self.received().into_iter().map(|request| request.line).collect()
    }
}
