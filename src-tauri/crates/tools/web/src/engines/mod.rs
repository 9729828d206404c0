//! Search engines. Each gives its `results` with a `title`, a `url` and a `snippet`.

pub mod brave;
mod duckduckgo;
pub mod keyless;
mod searxng;
pub mod serper;
pub mod tavily;

use jiff::civil::Date;
use serde_json::Value;
use toolroom_kit::json::compact;
use toolroom_kit::prelude::*;

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Recency {
    Day,
    Week,
    Month,
    Year,
}

impl Recency {
    fn initial(self) -> &'static str {
        match self {
            Self::Day => "d",
            Self::Week => "w",
            Self::Month => "m",
            Self::Year => "y",
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Period {
    /// Only pages from the last day, week, month or year.
    pub recency: Option<Recency>,
    /// Only pages from this date on, as `2026-03-01`. In place of `recency`.
    #[schemars(with = "Option<String>", regex(pattern = r"^\d{4}-\d\d-\d\d$"))]
    pub from: Option<Date>,
    /// Only pages up to this date. In place of `recency`.
    #[schemars(with = "Option<String>", regex(pattern = r"^\d{4}-\d\d-\d\d$"))]
    pub to: Option<Date>,
}

impl Period {
    pub fn check(&self) -> Result<()> {
        match (self.recency, self.from, self.to) {
            (Some(_), from, to) if from.or(to).is_some() => Err(Failure::invalid("Give `recency` or dates, not both.")),
            (_, Some(from), Some(to)) if from > to => Err(Failure::invalid("`from` is after `to`.")),
            _ => Ok(()),
        }
    }
}

/// The reply to a search. `results` is there even if it is empty, and of `rest` only what says something.
fn found(results: Vec<Value>, rest: Value) -> Reply {
    let message = if results.is_empty() { "Nothing was found." } else { "" };
    let mut data = compact(rest);
    data["results"] = results.into_iter().map(compact).collect();
    Reply::done(message).with(data)
}
