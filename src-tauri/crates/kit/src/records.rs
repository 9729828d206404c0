use jiff::Timestamp;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Failure, Result};

/// JSON records in the company's database, private to the calling employee and the tool.
///
/// Like [`Files`](crate::Files), changes are journalled for undo, and refused under `read` risk.
pub trait Records: Send + Sync {
    fn get(&self, id: u64) -> Result<Option<Record>>;

    /// Records, the latest changed first.
    fn list(&self, page: Page) -> Result<Found<Record>>;

    /// Records whose text has every word of `words`, best first, each with the matching passage.
    /// The words are plain text, never query syntax.
    fn search(&self, words: &str, page: Page) -> Result<Found<(Record, String)>>;

    /// Stores `value`, to be found by `text`. An id is never given out twice.
    fn insert(&self, value: &Value, text: &str) -> Result<Record>;

    fn update(&self, id: u64, value: &Value, text: &str) -> Result<Record>;

    fn delete(&self, id: u64) -> Result<()>;
}

#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub id: u64,
    pub value: Value,
    pub created: Timestamp,
    pub updated: Timestamp,
}

impl Record {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.value)
            .map_err(|error| Failure::new("bad_record", format!("Record {} cannot be read: {error}.", self.id)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Page {
    pub offset: usize,
    pub limit: usize,
}

/// One page of results, and how many there are on all pages.
#[derive(Debug, Clone, PartialEq)]
pub struct Found<T> {
    pub items: Vec<T>,
    pub total: usize,
}
