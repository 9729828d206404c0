//! Carrying the oauth2 crate's requests.

use std::sync::Arc;

use futures::future::BoxFuture;
use oauth2::{AsyncHttpClient, HttpRequest, HttpResponse};
use serde_json::Value;
use toolroom_kit::http::{Request, Response, StatusCode, Url};
use toolroom_kit::{Failure, Result};

/// Sends one request, once, and follows no redirect.
pub type Transport = Arc<dyn Fn(Request) -> BoxFuture<'static, Result<Response>> + Send + Sync>;

pub(super) struct Line {
    pub endpoint: Url,
    pub transport: Transport,
}

impl Line {
    async fn send(&self, request: HttpRequest) -> Result<HttpResponse> {
        let (head, body) = request.into_parts();
        let mut request = Request::new(head.method, self.endpoint.clone());
        (request.headers, request.body) = (head.headers, body);
        let response = (self.transport)(request).await?;
        // GitHub and Slack refuse with a 200.
        let refuses = response.json::<Value>().is_ok_and(|body| body["error"].is_string());
        let status = match response.status.as_u16() {
            200..300 | 400..=403 if refuses => StatusCode::BAD_REQUEST,
            200..300 => StatusCode::OK,
            _ => return Err(response.failure("")),
        };
        let mut answer = HttpResponse::new(response.body);
        *answer.status_mut() = status;
        Ok(answer)
    }
}

impl<'a> AsyncHttpClient<'a> for Line {
    type Error = Failure;
    type Future = BoxFuture<'a, Result<HttpResponse>>;

    fn call(&'a self, request: HttpRequest) -> Self::Future {
        Box::pin(self.send(request))
    }
}
