//! The path of a request, below the service's address.

use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;
use toolroom_kit::http::{Method, Url, below};
use toolroom_kit::template::pieces;
use toolroom_kit::{Failure, Result};

use super::Fault;
use crate::manifest::parameters::Parameters;
use crate::manifest::slots::{Slot, Values, as_text, line_of, slots_in, whole_slot};

/// Names joined by `/`. A slot stays within its name, except that a last `{{slot...}}` is any number of them.
#[derive(Debug, Deserialize, Serialize)]
#[serde(transparent)]
pub(super) struct Path(Spanned<String>);

impl Path {
    pub fn as_str(&self) -> &str {
        &self.0.value
    }

    /// The text before a last `{{slot...}}`, and that slot's name.
    fn parts(&self) -> (&str, Option<&str>) {
        let spanning = |(before, last)| Some((before, Some(whole_slot(last)?.strip_suffix("...")?)));
        self.as_str().rsplit_once('/').and_then(spanning).unwrap_or((self.as_str(), None))
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        let ((fixed, rest), line) = (self.parts(), line_of(&self.0));
        slots_in(fixed, line).chain(rest.map(|name| Slot { name, line }))
    }

    pub fn check(&self, parameters: &Parameters) -> Result<(), Fault> {
        let line = line_of(&self.0);
        let fault = |message: &str, mend: &str| Err(Fault::at(line, message, mend));
        let (fixed, _) = self.parts();
        let has_plain = |marks: [char; 2]| pieces(fixed).any(|(plain, _)| plain.contains(marks));
        if !self.as_str().starts_with('/') {
            return fault("The path does not start with `/`.", "Give only what follows `base_url`.");
        }
        if has_plain(['?', '#']) {
            return fault("The path has a `?` or a `#`.", "Put the query under `query`.");
        }
        if has_plain(['{', '}']) {
            return fault("The path has a brace that is no part of a slot.", "Write a slot as `{{name}}`.");
        }
        if names(fixed).any(|name| matches!(name, "" | "." | "..")) {
            return fault("The path has `//`, `.` or `..` in it.", "Give only what follows `base_url`.");
        }
        slots_in(fixed, line).try_for_each(|Slot { name, .. }| {
            if name.ends_with("...") {
                fault(&format!("`{{{{{name}}}}}` is not the path's last name."), "Put it alone after the last `/`.")
            } else if parameters.may_be_absent(name) {
                fault(&format!("The path needs `{name}`, which is optional."), "Require it, or give it a `default`.")
            } else {
                Ok(())
            }
        })
    }

    pub fn fill(&self, method: &Method, values: Values) -> Result<Url> {
        let empty = |name| Failure::invalid(format!("`{name}` cannot be empty."));
        let (fixed, rest) = self.parts();
        let is_blank =
            |slot: &Slot| values.get(slot.name).is_none_or(|value| value.is_null() || as_text(&value).is_empty());
        if let Some(Slot { name, .. }) = slots_in(fixed, 0).find(is_blank) {
            return Err(if values.arguments.contains_key(name) { empty(name) } else { Failure::unset(name) });
        }
        let mut url = below(&values.call.base_url()?, names(fixed).filter_map(|name| values.text(name)))?;
        if let Some((name, value)) = rest.and_then(|name| Some((name, values.get(name)?))) {
            let text = if value.is_null() { String::new() } else { as_text(&value) };
            // A change meant for one item would go to the whole collection.
            if names(&text).next().is_none() && !method.is_safe() {
                return Err(empty(name));
            }
            url = below(&url, names(&text))?;
        }
        if fixed.ends_with('/') && !url.path().ends_with('/') {
            url.set_path(&format!("{}/", url.path()));
        }
        Ok(url)
    }
}

fn names(path: &str) -> impl Iterator<Item = &str> {
    path.strip_prefix('/').unwrap_or(path).split_terminator('/')
}
