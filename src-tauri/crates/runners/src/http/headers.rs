//! Headers with slots in their values.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_saphyr::Spanned;
use toolroom_kit::http::{Request, header_name};
use toolroom_kit::{Result, Secret};

use super::Fault;
use crate::manifest::slots::{Slot, Values, line_of, slots_in};

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub(super) struct Headers(IndexMap<String, Spanned<String>>);

impl Headers {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> {
        self.0.values().flat_map(|text| slots_in(&text.value, line_of(text)))
    }

    pub fn check(&self) -> Result<(), Fault> {
        self.0.iter().try_for_each(|(name, text)| {
            header_name(name).map(drop).map_err(|why| Fault::at(line_of(text), why.message, "Remove or rename it."))
        })
    }

    pub fn add_to(&self, request: Request, values: Values) -> Result<Request> {
        self.0.iter().try_fold(request, |request, (name, text)| {
            let is_secret = slots_in(&text.value, line_of(text)).any(|slot| values.is_secret(slot.name));
            match values.text(&text.value) {
                Some(value) if is_secret => request.secret_header(name, &Secret::new(value)),
                Some(value) => request.header(name, &value),
                None => Ok(request),
            }
        })
    }
}
