//! RSS, Atom and JSON Feed.

mod item;
mod source;

use std::collections::HashSet;

use futures::{StreamExt, stream};
use jiff::{SignedDuration, Timestamp};
use serde_json::Value;
use toolroom_kit::json::compact;
use toolroom_kit::paging::{listing, page};
use toolroom_kit::prelude::*;
use toolroom_tools::datetime::moment::Moment;

use self::item::Item;
use self::source::Source;
use crate::fetch::visiting;
use crate::page::Deadline;

const AT_ONCE: usize = 4;

pub fn tool() -> Toolset {
    Toolset::new("rss_feed").action::<Read>().action::<Search>().action::<Digest>()
}

#[derive(Deserialize, JsonSchema)]
struct Window {
    /// Only entries from this date or time on, such as `2026-03-01`. Those with no date are then left out.
    since: Option<String>,
    /// How many entries to skip: the `next_offset` of the call before.
    offset: Option<usize>,
    /// The most entries to return. The default is 20.
    #[schemars(range(min = 1, max = 200))]
    limit: Option<usize>,
}

impl Window {
    fn since(&self, call: &Call) -> Result<Option<Timestamp>> {
        self.since.as_ref().map(|since| Ok(Moment::read(call, since, None)?.at.timestamp())).transpose()
    }

    fn of(&self, items: &[Item], show: impl Fn(&Item) -> Value) -> Value {
        let page = page(self.offset, self.limit, 20);
        listing("entries", items.iter().skip(page.offset).take(page.limit).map(show), page.offset, items.len())
    }
}

/// Read a feed's entries, the newest first.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Read {
    /// The feed's address. For a web page, the error names its feeds.
    #[schemars(length(min = 1, max = 8000))]
    url: String,
    /// Give each entry's whole content as Markdown, in place of a short summary.
    #[serde(default)]
    full: bool,
    #[serde(flatten)]
    window: Window,
}

impl Action for Read {
    const NAME: &str = "read";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        self.window.since(call)?;
        visiting([&self.url])
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let source = Source::open(call, &self.url).await?;
        let deadline = Deadline::from_now(call);
        let mut data = self.window.of(&source.items(self.window.since(call)?, deadline), |item| item.shown(self.full));
        data["feed"] = source.described(deadline);
        Ok(Reply::data(data))
    }
}

/// Find the entries of some feeds that have all the words of a query, the newest first.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Search {
    /// The feeds' addresses.
    #[schemars(length(min = 1, max = 20))]
    urls: Vec<String>,
    /// Words to find, in any case, in an entry's title, text, authors or categories.
    #[schemars(length(max = 200), regex(pattern = r"\S"))]
    query: String,
    #[serde(flatten)]
    window: Window,
}

impl Action for Search {
    const NAME: &str = "search";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        self.window.since(call)?;
        visiting(&self.urls)
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (sources, reply) = open_all(call, &self.urls).await?;
        let (since, deadline, query) = (self.window.since(call)?, Deadline::from_now(call), self.query.to_lowercase());
        let found = sources.iter().flat_map(|source| source.items(since, deadline)).filter(|item| {
            let words = item.words();
            query.split_whitespace().all(|word| words.contains(word))
        });
        Ok(reply.with(self.window.of(&merged(found), with_feed)))
    }
}

/// Gather what is new in some feeds into one list, the newest first. An entry that several have is given once.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Digest {
    /// The feeds' addresses.
    #[schemars(length(min = 1, max = 20))]
    urls: Vec<String>,
    /// Only entries of this many last hours, in place of `since`.
    #[schemars(range(min = 1, max = 8784))]
    hours: Option<u16>,
    /// The most entries to take from one feed. The default is 5.
    #[schemars(range(min = 1, max = 200))]
    per_feed: Option<usize>,
    #[serde(flatten)]
    window: Window,
}

impl Digest {
    fn since(&self, call: &Call) -> Result<Option<Timestamp>> {
        match (self.hours, self.window.since(call)?) {
            (Some(_), Some(_)) => Err(Failure::invalid("Give at most one of `hours` and `since`.")),
            (Some(hours), None) => Ok(Some(call.now().timestamp() - SignedDuration::from_hours(hours.into()))),
            (None, since) => Ok(since),
        }
    }
}

impl Action for Digest {
    const NAME: &str = "digest";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        self.since(call)?;
        visiting(&self.urls)
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (sources, reply) = open_all(call, &self.urls).await?;
        let (since, deadline) = (self.since(call)?, Deadline::from_now(call));
        let (mut newest, mut feeds) = (Vec::new(), Vec::new());
        for source in &sources {
            let items = source.items(since, deadline);
            let undated = source.items(None, deadline).iter().filter(|item| item.time().is_none()).count();
            feeds.push(compact(json!({
                "title": source.title(deadline),
                "url": source.url.as_str(),
                "entries": items.len(),
                "undated": Some(undated).filter(|undated| *undated > 0),
            })));
            newest.extend(items.into_iter().take(self.per_feed.unwrap_or(5)));
        }
        let mut data = self.window.of(&merged(newest), with_feed);
        data["feeds"] = feeds.into();
        Ok(reply.with(data))
    }
}

/// The feeds that can be read, and a reply that warns of the others. It fails only if none can.
async fn open_all(call: &Call, addresses: &[String]) -> Result<(Vec<Source>, Reply)> {
    let opening = stream::iter(addresses).map(|address| Source::open(call, address));
    let (mut sources, mut failures) = (Vec::new(), Vec::new());
    for (address, opened) in addresses.iter().zip(opening.buffered(AT_ONCE).collect::<Vec<_>>().await) {
        match opened {
            Ok(source) => sources.push(source),
            Err(why) => failures.push((address, why)),
        }
    }
    let reasons = failures.iter().map(|(address, why)| format!("{address}: {}", why.message));
    let reply = match &failures[..] {
        [] => Reply::done(""),
        [(_, first), ..] if sources.is_empty() => return Err(reasons.skip(1).fold(first.clone(), Failure::hint)),
        _ => reasons.fold(Reply::warning(format!("{} of the feeds could not be read.", failures.len())), Reply::hint),
    };
    Ok((sources, reply))
}

fn merged<'a>(items: impl IntoIterator<Item = Item<'a>>) -> Vec<Item<'a>> {
    let mut seen = HashSet::new();
    let mut items: Vec<_> = items.into_iter().filter(|item| item.identity().is_none_or(|it| seen.insert(it))).collect();
    items.sort_by_key(|item| std::cmp::Reverse(item.time()));
    items
}

fn with_feed(item: &Item) -> Value {
    let mut shown = item.shown(false);
    shown["feed"] = item.feed_title().into();
    shown
}
