//! Why a model gave no answer, and whether to ask again.

use std::time::Duration;

use genai::{Error, webc};
use serde_json::Value;
use toolroom_kit::Failure;
use toolroom_kit::http::{HeaderMap, Response, StatusCode, Url};
use toolroom_net::{Site, asked_pause};

const FIRST_PAUSE: Duration = Duration::from_secs(1);
/// A server that asks for longer has a limit that waiting will not get round.
const LONGEST_PAUSE: Duration = Duration::from_secs(600);
/// How OpenAI, OpenRouter, llama.cpp and Anthropic say that a prompt does not fit.
const TOO_LONG: [&str; 4] = ["context_length", "context length", "exceed_context_size", "prompt is too long"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub failure: Failure,
    /// The wait that the server asked for.
    asked: Option<Duration>,
}

impl Fault {
    /// How long to wait before another try, if one could go better. `retries` have been made so far.
    pub fn pause(&self, retries: u32) -> Option<Duration> {
        let most = match &*self.failure.code {
            "rate_limited" | "service_error" => 6,
            "connection_lost" => 3,
            // Most often a local server that has not been started.
            "unreachable" => 2,
            _ => 0,
        };
        let pause = || self.asked.unwrap_or(FIRST_PAUSE * 2u32.pow(retries));
        (retries < most).then(pause).filter(|pause| *pause <= LONGEST_PAUSE)
    }

    /// Whether a shorter conversation would do.
    pub fn is_too_long(&self) -> bool {
        self.failure.code == "context_exceeded"
    }

    pub(crate) fn cut_off(url: &Url) -> Self {
        let message = format!("The answer of {} broke off before its end.", Site::of(url));
        Failure::new("connection_lost", message).into()
    }

    /// The answer was whole, and had no event in it: most likely a web page.
    pub(crate) fn silent(url: &Url) -> Self {
        garbled(&Site::of(url))
    }

    pub(crate) fn of(url: &Url, error: &Error) -> Self {
        let site = Site::of(url);
        match error {
            Error::HttpError { status, body, headers, .. } => Self::refused(url, *status, headers, body),
            Error::WebModelCall { webc_error, .. } | Error::WebAdapterCall { webc_error, .. } => match webc_error {
                webc::Error::ResponseFailedStatus { status, body, headers } => {
                    Self::refused(url, *status, headers, body)
                }
                webc::Error::Reqwest(error) => toolroom_net::failed(&site, error).into(),
                _ => garbled(&site),
            },
            Error::WebStream { error, .. } => match (error.downcast_ref(), error.downcast_ref()) {
                (Some(inner), _) => Self::of(url, inner),
                (_, Some(error)) => toolroom_net::failed(&site, error).into(),
                _ => Self::cut_off(url),
            },
            Error::ChatResponse { body, .. } => {
                let said = body.to_string();
                let code = if is_too_long(&said) { "context_exceeded" } else { "service_error" };
                Failure::new(code, format!("{site} broke off its answer. {}", gist(&said))).into()
            }
            // A stream that is cut in the middle of an event ends in half of one.
            Error::StreamParse { serde_error, .. } if serde_error.is_eof() => Self::cut_off(url),
            _ => garbled(&site),
        }
    }

    fn refused(url: &Url, status: StatusCode, headers: &HeaderMap, body: &str) -> Self {
        let response = Response { status, url: url.clone(), headers: headers.clone(), body: Vec::new() };
        let Failure { code, message, .. } = response.failure(&gist(body));
        let failure = match &*code {
            _ if is_too_long(body) => {
                Failure::new("context_exceeded", message).hint("Lower the provider's `context_tokens`.")
            }
            _ if body.contains("insufficient_quota") => Failure::new("quota_exceeded", message),
            "unauthorized" => Failure::new(&code, message).hint("Give the provider its key, or a new one."),
            "not_found" => Failure::new(&code, message).hint("Check the model's name, and the provider's address."),
            _ if status == StatusCode::REQUEST_TIMEOUT => Failure::new("service_error", message),
            _ => Failure::new(&code, message),
        };
        Self { failure, asked: response.header("retry-after").and_then(asked_pause) }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self { failure, asked: None }
    }
}

fn garbled(site: &Site) -> Fault {
    let failure = Failure::new("bad_response", format!("{site} did not answer as a model's API does."));
    failure.hint("Check the provider's address, which usually ends in `/v1`, and its wire form.").into()
}

fn is_too_long(said: &str) -> bool {
    TOO_LONG.iter().any(|words| said.contains(words))
}

/// The message in an error's body, or else all of it.
fn gist(body: &str) -> String {
    let parsed: Value = serde_json::from_str(body).unwrap_or_default();
    let places = [&parsed["error"]["message"], &parsed["error"], &parsed["message"]];
    places.into_iter().find_map(Value::as_str).unwrap_or(body).into()
}
