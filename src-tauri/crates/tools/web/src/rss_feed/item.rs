//! One entry of a feed, as an agent reads it.

use feed_rs::model::{Entry, FeedType, Link, Text};
use jiff::Timestamp;
use serde_json::Value;
use toolroom_kit::http::Url;
use toolroom_kit::json::compact;
use toolroom_kit::prelude::*;
use toolroom_kit::wording::{excerpt, squeezed};
use toolroom_tools::html::to_text;

use super::source::Source;
use crate::page::{Deadline, Page};

const TITLE_CHARS: usize = 300;
const SUMMARY_CHARS: usize = 400;
const CONTENT_CHARS: usize = 20_000;
const MAX_LISTED: usize = 10;

#[derive(Clone, Copy)]
pub struct Item<'a> {
    source: &'a Source,
    entry: &'a Entry,
    deadline: Deadline<'a>,
}

/// Text that may be HTML.
#[derive(Clone, Copy)]
struct Prose<'a> {
    text: &'a str,
    is_html: bool,
}

impl<'a> From<&'a Text> for Prose<'a> {
    fn from(text: &'a Text) -> Self {
        Self { text: &text.content, is_html: text.content_type.as_str().contains("html") }
    }
}

impl Prose<'_> {
    fn plain(self, base: &Url, deadline: Deadline) -> String {
        squeezed(&self.written(base, deadline, |page| Ok(page.document.formatted_text().into())))
    }

    fn written(self, base: &Url, deadline: Deadline, write: impl FnOnce(Page) -> Result<String>) -> String {
        if !self.is_html {
            return self.text.trim().into();
        }
        let page = deadline.check().and_then(|()| Page::parse(self.text, base, deadline));
        page.and_then(|page| write(page.visible())).unwrap_or_else(|_| to_text(self.text))
    }
}

impl Source {
    /// The newest first, and those with no date last in the feed's order. With `since`, those are left out.
    pub fn items<'a>(&'a self, since: Option<Timestamp>, deadline: Deadline<'a>) -> Vec<Item<'a>> {
        let all = self.feed.entries.iter().map(|entry| Item { source: self, entry, deadline });
        let mut items: Vec<_> = all.filter(|item| item.time() >= since).collect();
        items.sort_by_key(|item| std::cmp::Reverse(item.time()));
        items
    }

    pub fn title(&self, deadline: Deadline) -> Option<String> {
        self.line(self.feed.title.as_ref(), TITLE_CHARS, deadline)
    }

    pub fn described(&self, deadline: Deadline) -> Value {
        compact(json!({
            "title": self.title(deadline),
            "description": self.line(self.feed.description.as_ref(), SUMMARY_CHARS, deadline),
            "site": self.page_among(&self.feed.links).map(String::from),
        }))
    }

    fn line(&self, text: Option<&Text>, chars: usize, deadline: Deadline) -> Option<String> {
        Some(excerpt(&Prose::from(text?).plain(&self.url, deadline), 0, chars))
    }

    fn page_among(&self, links: &[Link]) -> Option<Url> {
        let is_page = |link: &&Link| {
            link.target.is_none() && !is_attachment(link) && link.rel.as_deref().is_none_or(|rel| rel == "alternate")
        };
        links.iter().filter(is_page).find_map(|link| self.url.join(link.href.trim()).ok())
    }
}

/// JSON Feed's attachments come as links with a type and no relation.
fn is_attachment(link: &Link) -> bool {
    link.rel.as_deref().map_or(link.media_type.is_some(), |rel| rel == "enclosure")
}

impl<'a> Item<'a> {
    pub fn time(&self) -> Option<Timestamp> {
        Timestamp::from_second(self.entry.published.or(self.entry.updated)?.timestamp()).ok()
    }

    /// An RSS item may have only a `guid`, which is then its address.
    fn url(&self) -> Option<Url> {
        let guid = || Url::parse(&self.entry.id).ok().filter(|url| url.scheme().starts_with("http"));
        self.source.page_among(&self.entry.links).or_else(guid)
    }

    /// Some feeds give all their entries one address, so that alone does not make two the same.
    pub fn identity(&self) -> Option<(Url, &'a str)> {
        Some((self.url()?, self.entry.title.as_ref()?.content.trim()))
    }

    pub fn feed_title(&self) -> String {
        self.source.title(self.deadline).unwrap_or_else(|| self.source.url.to_string())
    }

    /// All that a search looks through, in lower case.
    pub fn words(&self) -> String {
        let prose = [self.entry.title.as_ref().map(Prose::from), self.summary(), self.content()];
        let prose = prose.into_iter().flatten().map(|prose| prose.plain(&self.source.url, self.deadline));
        prose.chain(self.categories()).chain(self.authors()).collect::<Vec<_>>().join("\n").to_lowercase()
    }

    pub fn shown(&self, in_full: bool) -> Value {
        let (url, deadline) = (self.url(), self.deadline);
        let base = url.as_ref().unwrap_or(&self.source.url);
        let summary = || Some(excerpt(&self.summary().or(self.content())?.plain(base, deadline), 0, SUMMARY_CHARS));
        let content = || {
            let markdown = self.content().or(self.summary())?.written(base, deadline, |page| page.markdown(None));
            Some(excerpt(&markdown, 0, CONTENT_CHARS))
        };
        compact(json!({
            "title": self.source.line(self.entry.title.as_ref(), TITLE_CHARS, deadline),
            "url": url.as_ref().map(Url::as_str),
            "published": self.time(),
            "authors": self.authors().take(MAX_LISTED).collect::<Value>(),
            "categories": self.categories().take(MAX_LISTED).collect::<Value>(),
            "summary": (!in_full).then(summary),
            "content": in_full.then(content),
            "attachments": self.attachments().take(MAX_LISTED).collect::<Value>(),
        }))
    }

    /// A video's feed has its words with the video.
    fn summary(&self) -> Option<Prose<'a>> {
        let of_media = || self.entry.media.iter().find_map(|media| media.description.as_ref());
        let summary = Prose::from(self.entry.summary.as_ref().or_else(of_media)?);
        // The parser takes RSS 1.0 at its word that this is plain, which real feeds do not keep.
        Some(Prose { is_html: summary.is_html || self.source.feed.feed_type == FeedType::RSS1, ..summary })
    }

    fn content(&self) -> Option<Prose<'a>> {
        let content = self.entry.content.as_ref()?;
        Some(Prose { text: content.body.as_deref()?, is_html: content.content_type.as_str().contains("html") })
    }

    fn authors(&self) -> impl Iterator<Item = String> {
        self.entry.authors.iter().filter_map(|author| author.name.as_deref().or(author.email.as_deref())).map(squeezed)
    }

    fn categories(&self) -> impl Iterator<Item = String> {
        self.entry.categories.iter().map(|category| squeezed(category.label.as_ref().unwrap_or(&category.term)))
    }

    fn attachments(&self) -> impl Iterator<Item = String> {
        let media = self.entry.media.iter().flat_map(|media| &media.content).filter_map(|content| content.url.clone());
        let links = self.entry.links.iter().filter(|link| is_attachment(link));
        media.chain(links.filter_map(|link| self.source.url.join(&link.href).ok())).map(String::from)
    }
}
