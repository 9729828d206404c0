//! Making a document's text fit for a manifest.

use std::collections::HashSet;

use heck::ToSnakeCase;
use serde_json::Value;

/// Short enough for a suffix to fit in the 64 characters that model providers allow a name.
const MAX_NAME_CHARS: usize = 56;

/// A sentence on why an operation cannot become an action.
pub(super) type Unsupported = String;

/// The gate for any text of the document that lands where slots are read. Without a brace, it
/// cannot name a secret.
pub(super) fn literal(text: &str) -> Result<&str, Unsupported> {
    if text.contains(['{', '}']) || text.contains(char::is_control) {
        return Err(format!("{text:?} has a stray brace or a control character."));
    }
    Ok(text)
}

pub(super) fn slot(name: &str) -> String {
    format!("{{{{{name}}}}}")
}

/// One line of at most `max_chars`, which ends with a sentence where it can.
pub(super) fn prose(text: &Value, max_chars: usize) -> String {
    let text = text.as_str().unwrap_or_default();
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let line: String = words.flat_map(|word| " ".chars().chain(word.chars())).skip(1).take(max_chars + 1).collect();
    if line.chars().count() <= max_chars {
        return line;
    }
    match (line.rfind(". ").filter(|&end| end > line.len() / 3), line.rfind(' ')) {
        (Some(end), _) => line[..=end].into(),
        (None, Some(end)) => format!("{}…", &line[..end]),
        (None, None) if max_chars == 0 => String::new(),
        (None, None) => line.chars().take(max_chars).chain(['…']).collect(),
    }
}

/// Joins those of `sentences` that are not empty.
pub(super) fn paragraph(sentences: impl IntoIterator<Item = String>) -> String {
    let sentences = sentences.into_iter().filter(|sentence| !sentence.is_empty());
    let ended = sentences.map(|text| if text.ends_with(['.', '!', '?', '…', '。']) { text } else { text + "." });
    ended.collect::<Vec<_>>().join(" ")
}

/// The ASCII letters, digits and dashes of `text`, with `_` for each run of anything else.
pub(super) fn identifier(text: &str) -> Option<String> {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(|run| !run.is_empty());
    let mut name = runs.collect::<Vec<_>>().join("_");
    name.truncate(MAX_NAME_CHARS);
    Some(name).filter(|name| !name.is_empty())
}

pub(super) fn snake_case(text: &str) -> Option<String> {
    identifier(&text.to_snake_case())
}

/// Names that are taken.
#[derive(Default)]
pub(super) struct Names(HashSet<String>);

impl Names {
    /// Takes the first of `wishes` that is free, or else the last of them with a number.
    pub fn take(&mut self, wishes: &[&str]) -> String {
        let last = wishes.last().unwrap_or(&"");
        // Past a few clashes, counting up from the start every time would take quadratic time.
        let numbered = (2..10).chain(self.0.len().max(10)..).map(|number| format!("{last}_{number}"));
        let mut candidates = wishes.iter().map(ToString::to_string).chain(numbered);
        candidates.find(|name| self.0.insert(name.clone())).unwrap_or_default()
    }
}

impl FromIterator<String> for Names {
    fn from_iter<I: IntoIterator<Item = String>>(names: I) -> Self {
        Self(names.into_iter().collect())
    }
}
