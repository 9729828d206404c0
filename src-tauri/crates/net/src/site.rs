use std::fmt;
use std::str::FromStr;

use toolroom_kit::Failure;
use toolroom_kit::http::{Url, web_address};

/// A host as the CEO allows it, in one spelling: its name or address, and its port unless that is
/// 80 or 443.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Site(String);

impl Site {
    pub fn of(url: &Url) -> Self {
        let host = url.host_str().unwrap_or_default().trim_end_matches('.');
        Self(url.port().filter(|port| ![80, 443].contains(port)).map_or(host.into(), |port| format!("{host}:{port}")))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Reads `name`, `name:port`, or a whole web address.
impl FromStr for Site {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        let text = text.trim();
        let url = web_address(&if text.contains("://") { text.into() } else { format!("https://{text}") }).ok();
        url.filter(|_| !text.contains('*')).map(|url| Self::of(&url)).ok_or_else(|| {
            Failure::invalid(format!("`{text}` is not a host."))
                .hint("Give one such as `example.com` or `localhost:3000`.")
        })
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
