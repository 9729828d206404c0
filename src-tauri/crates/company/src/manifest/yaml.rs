//! Reading YAML, and saying what is wrong with it.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_saphyr::{Error, UserMessageFormatter};
use toolroom_kit::Failure;
pub(super) use toolroom_runners::or_empty;

/// A fault in a manifest: where it is, what it is, and how to mend it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    pub file: String,
    pub line: Option<u64>,
    pub message: String,
    pub mend: String,
}

impl Problem {
    pub(crate) fn new(file: &str, line: Option<u64>, message: impl Into<String>, mend: impl Into<String>) -> Self {
        Self { file: file.into(), line, message: message.into(), mend: mend.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {} {}", self.file, self.message, self.mend)
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::new("bad_manifest", problem.to_string())
    }
}

/// A file with nothing but comments reads as one with no keys.
pub(crate) fn parse<T: DeserializeOwned + Default>(file: &str, text: &str) -> Result<T, Problem> {
    let options = serde_saphyr::options! {
        with_snippet: false,
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        // Any number of actions may share one anchor. The count of nodes is what stops a bomb.
        budget: serde_saphyr::budget! { enforce_alias_anchor_ratio: false },
    };
    match serde_saphyr::from_str_with_options::<Option<T>>(text, options) {
        Ok(parsed) => Ok(parsed.unwrap_or_default()),
        Err(error) => {
            let error = error.without_snippet();
            let message = serde_saphyr::MessageFormatter::format_message(&UserMessageFormatter, error);
            let message =
                if message.starts_with("externally tagged enum") { "It takes one word".into() } else { message };
            let line = error.location().map(|location| location.line());
            // The parser puts a stray tab at the value before it.
            let tabbed = |from| {
                (1..).zip(text.lines()).find(|(at, line)| *at >= from && line.trim_start_matches(' ').starts_with('\t'))
            };
            let line = line.filter(|_| message.ends_with("found a tab")).and_then(tabbed).map(|(at, _)| at).or(line);
            let faulty = line.and_then(|line| (1..).zip(text.lines()).find(|(at, _)| *at == line));
            let mend = mend(error, faulty.map_or("", |(_, text)| text));
            Err(Problem::new(file, line, format!("{}.", message.trim_end_matches('.')), mend))
        }
    }
}

fn mend(error: &Error, line: &str) -> &'static str {
    let has_bare_slot =
        line.match_indices("{{").any(|(at, _)| line[..at].matches(['"', '\'']).count().is_multiple_of(2));
    match error {
        _ if line.contains('\u{a0}') => "That line has a no-break space: type a plain one.",
        Error::ExternalMessage { .. } | Error::Unexpected { .. } if has_bare_slot => {
            "Put quotes around a value that has a `{{slot}}` in it."
        }
        Error::ExternalMessage { .. } => {
            "Indent with spaces, close every quote and bracket, and quote text that holds `: ` or starts with a symbol."
        }
        Error::DuplicateMappingKey { .. } => "Keep one of the two.",
        Error::Budget { .. } | Error::AliasError { .. } => "Use fewer aliases and less nesting.",
        Error::Unexpected { .. } => "Write keys as `key: value`, and a list as `[one, two]`.",
        _ => "Correct the value on that line.",
    }
}

/// Tells a key that is there, even with nothing after it, from one that is not.
pub(super) fn present<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    yaml: D,
) -> Result<Option<T>, D::Error> {
    or_empty(yaml).map(Some)
}

/// A whole number in a range, quoted or not.
pub(super) fn between<'de, const MIN: u64, const MAX: u64, T: TryFrom<u64>, D: Deserializer<'de>>(
    yaml: D,
) -> Result<T, D::Error> {
    let value = Value::deserialize(yaml)?;
    let number = value.as_u64().or_else(|| value.as_str()?.trim().parse().ok());
    let fitting = number.filter(|number| (MIN..=MAX).contains(number)).and_then(|number| number.try_into().ok());
    let found = if value.is_null() { "nothing".into() } else { value.to_string() };
    fitting.ok_or_else(|| serde::de::Error::custom(format!("expected a whole number from {MIN} to {MAX}, not {found}")))
}

/// The same, for a key that has no default.
pub(super) fn some_between<'de, const MIN: u64, const MAX: u64, D: Deserializer<'de>>(
    yaml: D,
) -> Result<Option<u64>, D::Error> {
    match Value::deserialize(yaml)? {
        Value::Null => Ok(None),
        value => between::<MIN, MAX, _, _>(value).map(Some).map_err(serde::de::Error::custom),
    }
}
