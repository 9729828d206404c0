//! What every send has in common.

use toolroom_kit::prelude::*;
use toolroom_kit::wording::{excerpt, size, squeezed};
use toolroom_tools::mail::Attachment;

const QUOTED_CHARS: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ping {
    Here,
    Everyone,
}

impl Ping {
    pub fn audience(self) -> &'static str {
        match self {
            Self::Here => "The whole channel: everyone in it who is online",
            Self::Everyone => "The whole channel: everyone in it",
        }
    }
}

/// For the failure of the one request that handed a message over.
pub fn unsure(mut failure: Failure) -> Failure {
    if failure.leaves_doubt() {
        failure.message += " It may have gone out.";
        failure.hints = vec!["It was not tried again. Check whether it arrived before you repeat it.".into()];
    }
    failure
}

pub fn check_text(text: &str) -> Result<()> {
    if text.trim().is_empty() { Err(Failure::invalid("The message has no text.")) } else { Ok(()) }
}

/// A file that `service` will take.
pub fn attachment(call: &Call, path: &WorkPath, service: &str, max_bytes: u64) -> Result<Attachment> {
    let file = Attachment::find(call, path)?;
    match file.bytes {
        0 => Err(Failure::invalid(format!("`{path}` is empty, so it cannot be sent to {service}."))),
        bytes if bytes <= max_bytes => Ok(file),
        _ => {
            Err(Failure::too_large(format!("`{path}` is over the {} that can be sent to {service}.", size(max_bytes))))
        }
    }
}

/// Enough of a message to know it by.
pub fn quote(author: &str, text: &str) -> String {
    format!("{author}: {}", excerpt(&squeezed(text), 0, QUOTED_CHARS))
}

/// Text in which Slack and HTML see no tag, link or mention.
pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn as_html(text: &str) -> String {
    // HTML would drop an indent, and shrink a run of spaces.
    let line = |line: &str| {
        let spaced = escape(line).replace('\t', "    ").replace("  ", "&nbsp; ");
        spaced.strip_prefix(' ').map_or_else(|| spaced.clone(), |rest| format!("&nbsp;{rest}"))
    };
    text.lines().map(line).collect::<Vec<_>>().join("<br>")
}
