//! A stranger's HTML as a tree.

mod bounded;

use dom_query::{Document, Matcher, NodeRef};
use toolroom_kit::http::Url;
use toolroom_kit::prelude::*;
use toolroom_kit::wording::{excerpt, squeezed};

pub use self::bounded::Deadline;

/// Longer ones are pictures spelled out, or of no use to an agent.
pub const MAX_ADDRESS_BYTES: usize = 2000;
/// Markdown repeats the marks of these on each line within them.
const MAX_INDENTS: usize = 8;
/// The parser of selectors recurses into each.
const MAX_BRACKETS: usize = 16;

pub struct Page<'a> {
    pub document: Document,
    /// What its relative addresses start from.
    base: Url,
    deadline: Deadline<'a>,
}

impl<'a> Page<'a> {
    pub fn parse(html: &str, url: &Url, deadline: Deadline<'a>) -> Result<Self> {
        let mut page = Self { document: bounded::parse(html, deadline)?, base: url.clone(), deadline };
        if let Some(base) = page.document.base_uri().and_then(|base| page.resolve(&base)) {
            page.base = base;
        }
        Ok(page)
    }

    /// The same without what a reader does not see.
    pub fn visible(self) -> Self {
        self.document.select("script, style, template, svg").remove();
        self
    }

    /// Nothing for what is no address to go to, such as a script.
    pub fn resolve(&self, address: &str) -> Option<Url> {
        let address = Some(address.trim()).filter(|it| !it.is_empty() && it.len() <= MAX_ADDRESS_BYTES)?;
        self.base.join(address).ok().filter(|url| !matches!(url.scheme(), "javascript" | "data" | "blob" | "about"))
    }

    /// Where an image is. A page that loads it late has a stand-in as its `src`.
    pub fn source_of(&self, image: &NodeRef) -> Option<Url> {
        let first_of_set = || self.resolve(image.attr("srcset")?.split_whitespace().next()?.trim_end_matches(','));
        ["data-src", "src"].iter().find_map(|name| self.resolve(&image.attr(name)?)).or_else(first_of_set)
    }

    /// The first few feeds that it points to.
    pub fn feeds(&self) -> Vec<String> {
        let links = self.document.select("link[rel~='alternate' i]:is([type*='rss'], [type*='atom'], [type*='feed'])");
        links.nodes().iter().filter_map(|link| self.resolve(&link.attr("href")?)).map(String::from).take(10).collect()
    }

    /// What an agent's selector matches, in the page's order.
    pub fn matching(&self, selector: &str) -> Result<Vec<NodeRef<'_>>> {
        let (matcher, mut caches, mut found) = (matcher(selector)?, Default::default(), Vec::new());
        for node in self.document.root().descendants_it().filter(NodeRef::is_element) {
            self.deadline.check()?;
            found.extend(matcher.match_element_with_caches(&node, &mut caches).then_some(node));
        }
        Ok(found)
    }

    /// The parts that a selector matches, none within another, or with no selector the whole body.
    pub fn parts(&self, selector: Option<&str>) -> Result<Vec<NodeRef<'_>>> {
        let Some(selector) = selector else { return Ok(self.document.body().into_iter().collect()) };
        let mut parts = self.matching(selector)?;
        parts.dedup_by(|node, earlier| node.ancestors_it(None).any(|ancestor| ancestor.id == earlier.id));
        if parts.is_empty() {
            return Err(Failure::not_found(format!("Nothing on the page matches `{selector}`."))
                .hint("No script is run here. For a page that scripts build, use `browser`."));
        }
        Ok(parts)
    }

    /// The elements of one name in those parts.
    pub fn all(&self, name: &str, selector: Option<&str>) -> Result<Vec<NodeRef<'_>>> {
        let mut found = Vec::new();
        for part in self.parts(selector)? {
            found.extend([part].into_iter().chain(part.descendants_it()).filter(|node| node.has_name(name)));
        }
        Ok(found)
    }

    /// Makes addresses whole, leaves only the words of links within the page, and bounds the indents.
    pub fn ready_for_markdown(&self) {
        self.document.select("a[href^='#']").rename("span");
        for node in self.document.select("a, img").nodes() {
            let (name, url) = match node.has_name("a") {
                true => ("href", node.attr("href").and_then(|href| self.resolve(&href))),
                false => ("src", self.source_of(node)),
            };
            node.retain_attrs(&["alt", "class", "id"]);
            url.inspect(|url| node.set_attr(name, url.as_str()));
        }
        let indents = |node: &NodeRef| ["blockquote", "ol", "ul"].iter().any(|name| node.has_name(name));
        for node in self.document.select("blockquote, ol, ul").nodes() {
            if node.ancestors_it(None).filter(indents).nth(MAX_INDENTS - 1).is_some() {
                node.rename("div");
            }
        }
    }

    pub fn markdown(&self, selector: Option<&str>) -> Result<String> {
        let parts = self.parts(selector)?;
        self.ready_for_markdown();
        // Only what is within a node is written, and a part may itself be a table or a heading.
        let whole = self.document.tree.new_element("div");
        for part in parts {
            let block = self.document.tree.new_element("div");
            block.append_child(&part);
            whole.append_child(&block);
        }
        Ok(whole.md(None).trim().into())
    }
}

pub fn matcher(selector: &str) -> Result<Matcher> {
    if selector.matches(['(', '[', '{']).count() > MAX_BRACKETS {
        return Err(Failure::invalid(format!("A selector has at most {MAX_BRACKETS} pairs of brackets.")));
    }
    Matcher::new(selector).map_err(|_| Failure::invalid(format!("`{selector}` is not a CSS selector.")))
}

/// An element's words on one line, cut at `chars`.
pub fn words(node: &NodeRef, chars: usize) -> String {
    excerpt(&squeezed(&node.formatted_text()), 0, chars)
}
