//! Addresses, spelled as the services that check a signature spell them.

use toolroom_kit::http::{Url, escaped, web_address};
use toolroom_kit::prelude::*;

/// The address in a setting, which this call cannot do without.
pub fn setting(call: &Call, name: &str) -> Result<Url> {
    web_address(call.key(name)?.expose())
}

/// `base` with a path below it, whose slashes stay, and a query.
pub fn join(base: &Url, path: &str, query: &[(&str, &str)]) -> Result<Url> {
    // A URL resolves these, so the request would go to another object.
    if path.split('/').any(|name| matches!(name, "." | "..")) {
        return Err(Failure::invalid(format!("{path:?} has `.` or `..` between slashes, which no address can hold.")));
    }
    let path: Vec<_> = path.split('/').map(escaped).collect();
    let query: Vec<_> = query.iter().map(|(name, value)| format!("{name}={}", escaped(value))).collect();
    let mut url = base.clone();
    url.set_path(&format!("{}/{}", base.path().trim_end_matches('/'), path.join("/")));
    url.set_query((!query.is_empty()).then(|| query.join("&")).as_deref());
    Ok(url)
}
