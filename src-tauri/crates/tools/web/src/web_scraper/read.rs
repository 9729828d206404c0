//! A page as Markdown.

use dom_smoothie::{Config, Readability, TextMode, is_probably_readable};
use toolroom_kit::json::compact;
use toolroom_kit::prelude::*;
use toolroom_tools::html::to_text;

use super::{ACCEPT, Target, is_html, metadata};
use crate::fetch::fetch;
use crate::page::{Deadline, Page};
use crate::shape::add_portion;

/// The search for an article cannot be interrupted, so it is left out for a page with more.
const MAX_ARTICLE_NODES: usize = 60_000;

/// Read a page as Markdown with whole addresses. Of an article, it gives the article without menus and adverts.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Read {
    #[serde(flatten)]
    target: Target,
    /// Give everything on the page, even if it has an article.
    #[serde(default)]
    whole_page: bool,
    /// How many characters to skip: the `next_offset` of the call before.
    offset: Option<usize>,
    /// The most characters to return. The default is 20,000.
    #[schemars(range(min = 1, max = 40_000))]
    max_chars: Option<usize>,
}

impl Action for Read {
    const NAME: &str = "read";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, _: &Call) -> Result<Plan> {
        self.target.plan()
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let fetched = fetch(call, &self.target.url, ACCEPT).await?;
        let reply = |reply: Reply, title: &str, scope: &str, text: &str| {
            let mut data = compact(json!({ "url": fetched.url.as_str(), "title": title, "scope": scope }));
            add_portion(&mut data, "text", text, self.offset, self.max_chars);
            Ok(reply.with(data))
        };
        let selector = self.target.selector();
        if !is_html(&fetched) && selector.is_none() {
            return reply(Reply::done(""), "", "file", &fetched.text);
        }
        let page = match Page::parse(&fetched.text, &fetched.url, Deadline::from_now(call)) {
            Err(why) if selector.is_none() => {
                let warning = Reply::warning(format!("{} So this is its plain text.", why.message));
                return reply(warning, "", "page", &to_text(&fetched.text));
            }
            page => page?.visible(),
        };
        let title = metadata::title(&page);
        let article = (selector.is_none() && !self.whole_page).then(|| article(&page)).flatten();
        let (scope, text) = match article {
            Some(text) => ("article", text),
            None => (if selector.is_some() { "selection" } else { "page" }, page.markdown(selector)?),
        };
        if text.is_empty() {
            let hint = "No script is run here. For a page that scripts build, use `browser`.";
            return reply(Reply::warning("There is no text.").hint(hint), &title, scope, "");
        }
        reply(Reply::done(""), &title, scope, &text)
    }
}

fn article(page: &Page) -> Option<String> {
    if page.document.tree.len() > MAX_ARTICLE_NODES || !is_probably_readable(&page.document, None, None) {
        return None;
    }
    page.ready_for_markdown();
    let config = Config { text_mode: TextMode::Markdown, disable_json_ld: true, ..Config::default() };
    let article = Readability::with_document(page.document.clone(), None, Some(config)).ok()?.parse().ok()?;
    Some(article.text_content.trim().to_owned()).filter(|text| !text.is_empty())
}
