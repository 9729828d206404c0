use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use url::form_urlencoded;

use super::{HeaderMap, HeaderName, HeaderValue, Method, Url, header};
use crate::{Failure, Result, Secret};

/// It has no `Debug`, since its address or body may hold a secret.
#[derive(Clone)]
#[must_use]
pub struct Request {
    pub method: Method,
    pub url: Url,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    /// Whether the host is to add the token of the tool's sign-in.
    pub signed_in: bool,
    /// The variable that names a local socket to send it through, in place of the address's host.
    pub socket: Option<&'static str>,
    /// Without this, a redirect is the answer.
    pub follows_redirects: bool,
    reads: bool,
}

impl Request {
    pub fn new(method: Method, url: Url) -> Self {
        let (headers, body, signed_in, socket) = Default::default();
        Self { reads: method.is_safe(), method, url, headers, body, signed_in, socket, follows_redirects: true }
    }

    pub fn get(url: Url) -> Self {
        Self::new(Method::GET, url)
    }

    pub fn query(mut self, name: &str, value: &str) -> Self {
        self.url.query_pairs_mut().append_pair(name, value);
        self
    }

    /// Adds nothing for `None`.
    pub fn query_if(self, name: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |request, value| request.query(name, &value.to_string()))
    }

    pub fn bearer(self, token: &Secret) -> Result<Self> {
        self.secret_header("authorization", &Secret::new(format!("Bearer {}", token.expose())))
    }

    pub fn basic(self, user: &Secret, password: &Secret) -> Result<Self> {
        let pair = Secret::new(format!("{}:{}", user.expose(), password.expose()));
        self.secret_header("authorization", &Secret::new(format!("Basic {}", STANDARD.encode(pair.expose()))))
    }

    pub fn header(self, name: &str, value: &str) -> Result<Self> {
        self.with_header(name, value, false)
    }

    /// A header that holds a credential. The host sends it to the tool's own service alone.
    pub fn secret_header(self, name: &str, value: &Secret) -> Result<Self> {
        self.with_header(name, value.expose(), true)
    }

    fn with_header(mut self, name: &str, value: &str, is_secret: bool) -> Result<Self> {
        let mut value = HeaderValue::try_from(value).map_err(|_| {
            Failure::invalid(format!("The header {name:?} cannot hold a line break or a control character."))
        })?;
        value.set_sensitive(is_secret);
        self.headers.insert(header_name(name)?, value);
        Ok(self)
    }

    pub fn body(self, content_type: &str, body: impl Into<Vec<u8>>) -> Result<Self> {
        Self { body: body.into(), ..self }.header("content-type", content_type)
    }

    pub fn json(mut self, body: &Value) -> Self {
        self.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        Self { body: body.to_string().into(), ..self }
    }

    pub fn form<'a>(mut self, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        self.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/x-www-form-urlencoded"));
        Self { body: form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish().into(), ..self }
    }

    pub fn signed_in(self) -> Self {
        Self { signed_in: true, ..self }
    }

    /// Sends it through the Unix socket or named pipe that a variable names.
    pub fn through(self, variable: &'static str) -> Self {
        Self { socket: Some(variable), ..self }
    }

    /// Declares that this changes nothing in spite of its method, as with a search by POST.
    pub fn reading(self) -> Self {
        Self { reads: true, ..self }
    }

    pub fn is_read(&self) -> bool {
        self.reads
    }

    pub fn has_credentials(&self) -> bool {
        self.signed_in || self.headers.values().any(HeaderValue::is_sensitive)
    }
}

/// The name of a header that a tool may set.
pub fn header_name(name: &str) -> Result<HeaderName> {
    let refusal = |why: &str| Failure::invalid(format!("The header {name:?} {why}."));
    let name = HeaderName::try_from(name).map_err(|_| refusal("has a name that HTTP does not allow"))?;
    if [header::HOST, header::CONTENT_LENGTH, header::TRANSFER_ENCODING, header::CONNECTION].contains(&name) {
        return Err(refusal("is set by Toolroom"));
    }
    Ok(name)
}

/// An `http` or `https` address with no user name or password in it.
pub fn web_address(text: &str) -> Result<Url> {
    let url = Url::parse(text.trim()).map_err(|error| {
        Failure::invalid(format!("That is not a web address: {error}.")).hint("Start it with `https://`.")
    })?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Failure::invalid("A web address starts with `https://` or `http://`."));
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err(Failure::invalid("A web address cannot hold a user name or password."));
    }
    Ok(url)
}

/// `base` with these names added to its path. Each stays one name, whatever characters it has.
pub fn below(base: &Url, names: impl IntoIterator<Item: AsRef<str>>) -> Result<Url> {
    let mut url = base.clone();
    let mut path = url.path_segments_mut().map_err(|()| Failure::invalid("The service's address has no path."))?;
    path.pop_if_empty();
    for name in names {
        let name = name.as_ref();
        // A URL drops or resolves these, so the request would go to another resource.
        if matches!(name, "" | "." | "..") || name.contains(char::is_control) {
            return Err(Failure::invalid(format!("{name:?} cannot be a part of an address.")));
        }
        path.push(name);
    }
    drop(path);
    Ok(url)
}

/// With all but RFC 3986's unreserved characters percent-encoded, so that it is plain text in any part of a URL.
pub fn escaped(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(text, RESERVED).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_one_part_of_the_path() {
        let base = web_address("https://example.test/v1/").unwrap();
        let url = below(&base, ["a/b?c#d", "%2e%2e", "x\\y", "é"]).unwrap();
        assert_eq!(url.as_str(), "https://example.test/v1/a%2Fb%3Fc%23d/%252e%252e/x%5Cy/%C3%A9");
        for name in ["", ".", "..", ".\t."] {
            assert_eq!(below(&base, [name]).unwrap_err().code, "invalid_arguments");
        }
    }

    #[test]
    fn a_header_cannot_add_another_or_reframe_the_request() {
        let request = || Request::get(web_address("https://example.test").unwrap());
        assert!(request().header("x-note", "plain").is_ok());
        for (name, value) in [("x-note", "a\r\nx-more: b"), ("x note", "a"), ("Host", "b"), ("Content-Length", "0")] {
            assert!(request().header(name, value).is_err(), "{name}");
        }
    }
}
