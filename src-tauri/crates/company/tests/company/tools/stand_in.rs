//! A service on loopback that answers as a test says, and remembers what it was sent.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderMap, Method, Uri};
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;

use crate::services::serve;

#[derive(Debug, Clone)]
pub struct Received {
    pub method: Method,
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: String,
}

impl Received {
    /// `GET /path?query`.
    pub fn line(&self) -> String {
        format!("{} {}", self.method, self.uri)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }
}

pub struct StandIn {
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
}

impl StandIn {
    pub async fn start(answer: impl Fn(&Received) -> Response + Send + Sync + 'static) -> Self {
        let (received, answer) = (Arc::<Mutex<Vec<_>>>::default(), Arc::new(answer));
        let log = Arc::clone(&received);
        let handler = move |method, uri, headers, body: Bytes| async move {
            let request = Received { method, uri, headers, body: String::from_utf8_lossy(&body).into() };
            log.lock().push(request.clone());
            answer(&request)
        };
        Self { url: serve(Router::new().fallback(handler).layer(DefaultBodyLimit::disable())).await, received }
    }

    /// One that gives every request the same answer.
    pub async fn always(answer: impl IntoResponse + Clone + Send + Sync + 'static) -> Self {
        Self::start(move |_| answer.clone().into_response()).await
    }

    /// The requests since the last time.
    pub fn take(&self) -> Vec<Received> {
        std::mem::take(&mut self.received.lock())
    }

    /// The one request since the last time.
    pub fn only(&self) -> Received {
        let [request] = self.take().try_into().unwrap();
        request
    }
}
