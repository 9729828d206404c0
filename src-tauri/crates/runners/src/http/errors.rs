//! How a service says that something went wrong.

use serde::Deserialize;
use serde_json::Value;
use toolroom_kit::Result;
use toolroom_kit::http::Response;

use super::field::Field;
use super::or_empty;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Errors {
    /// Where the reason is. With none found, the body is quoted.
    #[serde(deserialize_with = "or_empty")]
    message: Vec<Field>,
    /// Makes any answer a failure if it holds something, as GraphQL's `errors` does.
    when: Option<Field>,
    /// Makes any answer a failure if it does not, as Slack's `ok` does.
    unless: Option<Field>,
}

impl Errors {
    /// `body` is null if the answer is not JSON.
    pub fn check(&self, response: &Response, body: &Value) -> Result<()> {
        let holds = |field: &Field| field.all(body).into_iter().any(is_something);
        let objects = self.when.as_ref().is_some_and(holds) || !self.unless.as_ref().is_none_or(holds);
        if response.status.is_success() && !objects {
            return Ok(());
        }
        let reasons = self.message.iter().flat_map(|field| field.all(body)).filter(|reason| is_something(reason));
        let reasons: Vec<_> =
            reasons.map(|reason| reason.as_str().map_or_else(|| reason.to_string(), Into::into)).collect();
        let failure = response.failure(&if reasons.is_empty() { response.text() } else { reasons.join("; ").into() });
        // The rest of such an address is often a signed link, which is as good as a key.
        let target = response.header("location").and_then(|location| response.url.join(location).ok());
        Err(match target.as_ref().and_then(|url| url.host_str()).filter(|_| response.status.is_redirection()) {
            Some(host) => failure.hint(format!("It redirects to {host}, which gave no result or may not be visited.")),
            None => failure,
        })
    }
}

pub(super) fn is_something(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
    }
}
