//! Finding the value that asks for the next page.
//!
//! That value goes back in as an ordinary argument, so it can do no more than any other. In
//! particular, a service's link to its next page is read but never followed.

use serde::Deserialize;
use serde_json::Value;
use toolroom_kit::http::{Response, header};

use super::Fault;
use super::errors::is_something;
use super::field::Field;
use crate::manifest::parameters::Parameters;
use crate::manifest::slots::{Arguments, as_text};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Paging {
    by: Scheme,
    /// The parameter that picks a page.
    pub parameter: String,
    field: Option<Field>,
    /// What a link's query calls the parameter, if not by its name.
    key: Option<String>,
    /// The parameter that sets a page's length. A shorter page is the last.
    size: Option<String>,
    /// A field that is false on the last page.
    more: Option<Field>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Scheme {
    /// From the address in `field`, or else in the `Link` header.
    Link,
    /// From `field`.
    Cursor,
    /// From the last item's `field`.
    LastItem,
    Page,
    Offset,
}

/// One page, and what asked for it.
pub(super) struct Page<'a> {
    pub arguments: &'a Arguments<'a>,
    pub response: &'a Response,
    pub body: &'a Value,
    pub items: &'a [Value],
    pub total: Option<u64>,
}

impl Paging {
    pub fn check(&self, line: u64, parameters: &Parameters) -> Result<(), Fault> {
        if let Some(name) = [&self.parameter].into_iter().chain(&self.size).find(|name| parameters.get(name).is_none())
        {
            let message = format!("`paging` names `{name}`, which is not a parameter.");
            return Err(Fault::at(line, message, "Declare it under `parameters.properties`."));
        }
        if matches!(self.by, Scheme::Cursor | Scheme::LastItem) && self.field.is_none() {
            return Err(Fault::at(line, "`paging` does not say where the next value is.", "Add `field`."));
        }
        Ok(())
    }

    /// Nothing after the last page.
    pub fn next(&self, page: &Page, parameters: &Parameters) -> Option<Value> {
        let number = |name: &str| as_text(page.arguments.get(name).copied()??).parse::<u64>().ok();
        let count = page.items.len() as u64;
        let is_short = self.size.as_deref().and_then(number).is_some_and(|size| count < size);
        if is_short || self.more.as_ref().is_some_and(|more| !more.first(page.body).is_some_and(is_something)) {
            return None;
        }
        let next = match self.by {
            // A service may filter a page down to nothing and still have more.
            Scheme::Link => self.linked(page)?,
            Scheme::Cursor => as_text(self.field.as_ref()?.first(page.body).filter(|next| is_something(next))?),
            _ if count == 0 => return None,
            Scheme::LastItem => as_text(self.field.as_ref()?.first(page.items.last()?)?),
            Scheme::Page => number(&self.parameter).unwrap_or(1).checked_add(1)?.to_string(),
            Scheme::Offset => {
                let next = number(&self.parameter).unwrap_or(0).checked_add(count);
                next.filter(|&next| page.total.is_none_or(|total| next < total))?.to_string()
            }
        };
        let takes_number = matches!(parameters.get(&self.parameter)?["type"].as_str(), Some("integer" | "number"));
        Some(next.parse().ok().filter(|_| takes_number).map_or(Value::String(next), Value::Number))
    }

    fn linked(&self, page: &Page) -> Option<String> {
        let link = match &self.field {
            Some(field) => field.first(page.body)?.as_str()?,
            None => {
                page.response.headers.get_all(header::LINK).iter().find_map(|links| next_link(links.to_str().ok()?))?
            }
        };
        let key = self.key.as_ref().unwrap_or(&self.parameter);
        page.response.url.join(link).ok()?.query_pairs().find(|(name, _)| name == key).map(|(_, value)| value.into())
    }
}

/// The address with `rel="next"` in a `Link` header (RFC 8288).
fn next_link(links: &str) -> Option<&str> {
    links.split('<').filter_map(|link| link.split_once('>')).find_map(|(address, attributes)| {
        let says = |name: &str, word: &str| {
            let attributes = attributes.split([';', ',']).filter_map(|attribute| attribute.split_once('='));
            let named = attributes.filter(|(key, _)| key.trim().eq_ignore_ascii_case(name));
            named.flat_map(|(_, words)| words.split([' ', '"'])).any(|each| each.eq_ignore_ascii_case(word))
        };
        // Sentry links to a next page even from the last, and marks it so.
        (says("rel", "next") && !says("results", "false")).then_some(address)
    })
}
