//! Cutting a service's answer down to what an agent needs.

use std::collections::VecDeque;

use serde_json::Value;
use toolroom_kit::paging::{self, PAGE_BYTES};
use toolroom_kit::prelude::*;
use toolroom_kit::wording::excerpt;

/// Which part of a list to give, where all of it is at hand.
#[derive(Deserialize, JsonSchema)]
pub struct Window {
    /// How many to give. 30 by default.
    #[schemars(range(min = 1, max = 500))]
    limit: Option<usize>,
    /// The `next_offset` of the page before.
    offset: Option<usize>,
}

impl Window {
    pub fn of<'a, T>(&self, all: &'a [T]) -> &'a [T] {
        let rest = all.get(self.offset.unwrap_or(0)..).unwrap_or_default();
        &rest[..rest.len().min(self.limit.unwrap_or(30))]
    }

    /// The listing of what was made [`of`](Self::of) a list with `total` items.
    pub fn listing(&self, name: &str, shown: Vec<Value>, total: usize) -> Value {
        paging::listing(name, shown, self.offset.unwrap_or(0), total)
    }

    pub fn list(&self, name: &str, all: &[Value]) -> Value {
        self.listing(name, self.of(all).to_vec(), all.len())
    }
}

/// Which page to ask of a service that numbers its pages.
#[derive(Deserialize, JsonSchema)]
pub struct Paged {
    /// How many to give in one page. 20 by default. Keep it the same from page to page.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    #[schemars(pattern("^[1-9][0-9]{0,5}$"))]
    cursor: Option<String>,
}

impl Paged {
    pub const LONGEST_FIRST: Self = Self { limit: Some(100), cursor: None };

    pub fn size(&self) -> String {
        self.limit.unwrap_or(20).to_string()
    }

    pub fn number(&self) -> u32 {
        self.cursor.as_ref().and_then(|cursor| cursor.parse().ok()).unwrap_or(1)
    }

    pub fn listing(&self, name: &str, items: Vec<Value>, has_more: bool) -> Value {
        paging::by_cursor(name, items, has_more.then(|| (self.number() + 1).to_string()).as_deref())
    }
}

pub fn scrubbed(call: &Call, text: impl Into<String>) -> String {
    let mut text = text.into();
    call.scrub(&mut text);
    text
}

/// The last lines of an output that may be of any length.
pub struct Tail {
    lines: VecDeque<String>,
    max_lines: usize,
    bytes: usize,
    pub dropped: usize,
}

impl Tail {
    const MAX_LINE_CHARS: usize = 2000;

    pub fn new(max_lines: usize) -> Self {
        Self { lines: VecDeque::new(), max_lines, bytes: 0, dropped: 0 }
    }

    /// Secrets go first, since what a cut leaves of one would not be recognised.
    pub fn push(&mut self, call: &Call, text: &str) {
        let text = scrubbed(call, text);
        for line in text.lines().map(|line| excerpt(line, 0, Self::MAX_LINE_CHARS)) {
            self.bytes += line.len() + 1;
            self.lines.push_back(line);
            while self.lines.len() > self.max_lines || self.bytes > PAGE_BYTES {
                self.bytes -= self.lines.pop_front().map_or(0, |first| first.len() + 1);
                self.dropped += 1;
            }
        }
    }

    /// `{output, earlier_lines}`, where the second counts those left out.
    pub fn into_data(self) -> Value {
        let mut data = json!({ "output": Vec::from(self.lines).join("\n") });
        if self.dropped > 0 {
            data["earlier_lines"] = self.dropped.into();
        }
        data
    }
}
