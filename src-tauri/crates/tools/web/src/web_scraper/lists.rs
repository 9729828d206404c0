//! A page's links, images and other elements.

use std::collections::HashSet;

use dom_query::NodeRef;
use serde_json::Value;
use toolroom_kit::json::compact;
use toolroom_kit::paging::{listing, page};
use toolroom_kit::prelude::*;
use toolroom_kit::wording::{excerpt, squeezed};

use super::{Target, open};
use crate::fetch::visiting;
use crate::page::{matcher, words};

const LABEL_CHARS: usize = 200;
const VALUE_CHARS: usize = 10_000;

#[derive(Deserialize, JsonSchema)]
struct Paging {
    /// How many to skip: the `next_offset` of the call before.
    offset: Option<usize>,
    /// The most to return. The default is 100.
    #[schemars(range(min = 1, max = 1000))]
    limit: Option<usize>,
}

impl Paging {
    fn of<T>(&self, name: &str, all: &[T], show: impl Fn(&T) -> Value) -> Reply {
        let page = page(self.offset, self.limit, 100);
        Reply::data(listing(name, all.iter().skip(page.offset).take(page.limit).map(show), page.offset, all.len()))
    }
}

/// List a page's links, each address once and whole.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Links {
    #[serde(flatten)]
    target: Target,
    /// Only links with this in their words or address, in any case.
    #[serde(default)]
    containing: String,
    #[serde(flatten)]
    paging: Paging,
}

impl Action for Links {
    const NAME: &str = "links";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, _: &Call) -> Result<Plan> {
        self.target.plan()
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (page, wanted) = (open(call, &self.target.url).await?.visible(), self.containing.to_lowercase());
        let link = |node: &NodeRef| {
            let href = node.attr("href").filter(|href| !href.starts_with('#'))?;
            Some((String::from(page.resolve(&href)?), label(node)))
        };
        let mut links: Vec<_> = page.all("a", self.target.selector())?.iter().filter_map(link).collect();
        links.retain(|(url, text)| [url, text].iter().any(|it| it.to_lowercase().contains(&wanted)));

        // A picture often leads to the same place as the words after it.
        let labelled: HashSet<_> = links.iter().filter(|(_, text)| !text.is_empty()).map(|it| it.0.clone()).collect();
        let mut seen = HashSet::new();
        links.retain(|(url, text)| (!text.is_empty() || !labelled.contains(url)) && seen.insert(url.clone()));
        Ok(self.paging.of("links", &links, |(url, text)| compact(json!({ "text": text, "url": url }))))
    }
}

fn label(link: &NodeRef) -> String {
    let described = || link.attr("aria-label").or_else(|| link.descendants_it().find_map(|node| node.attr("alt")));
    let own = Some(words(link, LABEL_CHARS)).filter(|words| !words.is_empty());
    own.or_else(|| Some(squeezed(&excerpt(&described()?, 0, LABEL_CHARS)))).unwrap_or_default()
}

/// List a page's images, each address once and whole, with their descriptions.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Images {
    #[serde(flatten)]
    target: Target,
    #[serde(flatten)]
    paging: Paging,
}

impl Action for Images {
    const NAME: &str = "images";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, _: &Call) -> Result<Plan> {
        self.target.plan()
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (page, mut seen) = (open(call, &self.target.url).await?.visible(), HashSet::new());
        let mut images = page.all("img", self.target.selector())?;
        images.retain(|node| page.source_of(node).is_some_and(|url| seen.insert(url)));
        Ok(self.paging.of("images", &images, |node| {
            let pixels = |name| node.attr(name)?.trim().parse::<u32>().ok();
            compact(json!({
                "url": page.source_of(node).map(String::from),
                "alt": node.attr("alt").map(|alt| excerpt(&squeezed(&alt), 0, LABEL_CHARS)),
                "width": pixels("width"),
                "height": pixels("height"),
            }))
        }))
    }
}

/// Get the text, the HTML or an attribute of each element that a CSS selector matches.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Select {
    /// The page's address.
    #[schemars(length(min = 1, max = 8000))]
    url: String,
    /// A CSS selector, such as `.product .price`.
    #[schemars(length(min = 1, max = 500))]
    selector: String,
    /// Attributes to give too, such as `href`. An `href` or `src` is made whole.
    #[serde(default)]
    #[schemars(length(max = 20))]
    attributes: Vec<String>,
    /// Give each element's HTML in place of its text.
    #[serde(default)]
    html: bool,
    #[serde(flatten)]
    paging: Paging,
}

impl Action for Select {
    const NAME: &str = "select";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, _: &Call) -> Result<Plan> {
        matcher(&self.selector)?;
        visiting([&self.url])
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let page = open(call, &self.url).await?;
        let found = page.matching(&self.selector)?;
        if !self.html {
            // One that was asked for keeps its own text.
            page.document.select("script, style").remove();
        }
        let attribute = |node: &NodeRef, name: &String| {
            let value = node.attr(&name.to_lowercase())?;
            let whole = matches!(&*name.to_lowercase(), "href" | "src").then(|| page.resolve(&value)).flatten();
            Some((name.clone(), json!(whole.map_or_else(|| excerpt(&value, 0, VALUE_CHARS), String::from))))
        };
        Ok(self.paging.of("matches", &found, |node| {
            let attributes: Value = self.attributes.iter().filter_map(|name| attribute(node, name)).collect();
            compact(json!({
                "tag": node.node_name().as_deref(),
                "text": (!self.html).then(|| words(node, VALUE_CHARS)),
                "html": self.html.then(|| excerpt(&node.html(), 0, VALUE_CHARS)),
                "attributes": attributes,
            }))
        }))
    }
}
