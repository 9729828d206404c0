//! The HTTP handle, and what goes through it.

mod request;
mod response;
mod streaming;

pub use ::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use futures::future::BoxFuture;
pub use url::Url;

pub use self::request::{Request, below, escaped, header_name, web_address};
pub use self::response::Response;
pub use self::streaming::Streaming;
use crate::Result;

/// The setting that holds the address of a tool's service.
pub const BASE_URL: &str = "BASE_URL";

/// The tool's service, and the sites that the CEO has let the caller visit.
///
/// The host follows redirects, keeps credentials to the service, caps size and time, and retries
/// what is safe to retry. Under `read` risk, and while an action prepares, it sends only requests
/// that [read](Request::is_read).
pub trait Http: Send + Sync {
    /// Gives any answer, whatever its status. A redirect is given back too, if it leads to a site
    /// that the caller may not visit or would carry a body to another origin.
    fn send(&self, request: Request) -> BoxFuture<'_, Result<Response>>;

    /// For an answer that is large or slow: gives it as it begins, and its body byte for byte as it was
    /// sent. It is never retried, and its only limit is the call's time. Cancelling the call breaks it off.
    fn open(&self, request: Request) -> BoxFuture<'_, Result<Streaming>>;
}
