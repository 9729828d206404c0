//! What a page says of itself.

use dom_query::NodeRef;
use serde_json::{Map, Value};
use toolroom_kit::json::compact;
use toolroom_kit::prelude::*;
use toolroom_kit::wording::{excerpt, squeezed};

use super::open;
use crate::fetch::visiting;
use crate::page::{Page, words};

const VALUE_CHARS: usize = 500;
const MAX_ITEMS: usize = 100;

/// Get a page's title, description, language, canonical address, feeds, meta tags, JSON-LD and outline.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Metadata {
    /// The page's address.
    #[schemars(length(min = 1, max = 8000))]
    url: String,
}

impl Action for Metadata {
    const NAME: &str = "metadata";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, _: &Call) -> Result<Plan> {
        visiting([&self.url])
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let page = open(call, &self.url).await?;
        let all = |selector| page.document.select(selector).nodes().iter().take(MAX_ITEMS).copied().collect::<Vec<_>>();
        let link = |selector| all(selector).iter().find_map(|node| page.resolve(&node.attr("href")?)).map(String::from);

        let mut tags = Map::new();
        for (name, content) in all("meta[content]").iter().filter_map(tag) {
            tags.entry(name).or_insert(content.into());
        }
        let scripts = all("script[type='application/ld+json' i]");
        let linked_data: Vec<Value> = scripts.iter().filter_map(|it| serde_json::from_str(&it.text()).ok()).collect();
        let heading = |node: &NodeRef| json!({ "tag": node.node_name().as_deref(), "text": words(node, VALUE_CHARS) });
        Ok(Reply::data(compact(json!({
            "title": title(&page),
            "description": tags.shift_remove("description").or_else(|| tags.get("og:description").cloned()),
            "language": page.document.select("html").attr("lang").map(|lang| excerpt(&lang, 0, VALUE_CHARS)),
            "canonical": link("link[rel~='canonical' i]"),
            "icon": link("link[rel~='icon' i]"),
            "feeds": page.feeds(),
            "meta": tags,
            "headings": all("h1, h2, h3").iter().map(heading).collect::<Value>(),
            "json_ld": linked_data,
        }))))
    }
}

pub fn title(page: &Page) -> String {
    page.document.select("title:not(svg *)").nodes().first().map(|it| words(it, VALUE_CHARS)).unwrap_or_default()
}

fn tag(node: &NodeRef) -> Option<(String, String)> {
    let name = node.attr("property").or_else(|| node.attr("name"))?.to_lowercase();
    Some((excerpt(&name, 0, VALUE_CHARS), excerpt(&squeezed(&node.attr("content")?), 0, VALUE_CHARS)))
}
