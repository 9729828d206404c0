//! Brave Search.

use serde_json::Value;
use toolroom_kit::http::Method;
use toolroom_kit::json::items;
use toolroom_kit::prelude::*;
use toolroom_tools::html::to_text;

use super::{Period, found};
use crate::settings::or_setting;
use crate::vendor::{self, Fault};

const MAX_WORDS: usize = 50;
const LAST_PAGE: u8 = 10;

pub fn tool() -> Toolset {
    Toolset::new("brave_search").action::<Search>()
}

/// Search the web, news, images or videos with Brave.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Search {
    /// At most 50 words. `site:`, `filetype:`, `-word` and quotes work.
    #[schemars(length(max = 400), regex(pattern = r"\S"))]
    query: String,
    /// What to search. Images have one page, and no dates.
    #[serde(default)]
    kind: Kind,
    /// How many results a page has. The default is the CEO's.
    #[schemars(range(min = 1, max = 20))]
    max_results: Option<u8>,
    /// The `next_page` of the call before.
    #[schemars(range(min = 1, max = 10))]
    page: Option<u8>,
    #[serde(flatten)]
    period: Period,
    /// The country to search from, such as `DE`.
    #[schemars(regex(pattern = "^[A-Za-z]{2}$"))]
    country: Option<String>,
    /// The results' language, such as `de`, `pt-br` or `zh-hans`.
    #[schemars(regex(pattern = "^[A-Za-z]{2}(-[A-Za-z]{2,4})?$"))]
    language: Option<String>,
    /// How much adult content to leave out.
    safe_search: Option<SafeSearch>,
    /// Give more passages of each web page or news item, if the plan has them.
    #[serde(default)]
    extra_snippets: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Web,
    News,
    Images,
    Videos,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum SafeSearch {
    Off,
    Moderate,
    Strict,
}

impl Action for Search {
    const NAME: &str = "search";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        self.period.check()?;
        if self.query.split_whitespace().count() > MAX_WORDS {
            return Err(Failure::too_large(format!("Brave takes a query of at most {MAX_WORDS} words.")));
        }
        if self.kind == Kind::Images && (self.page > Some(1) || self.freshness(call).is_some()) {
            return Err(Failure::invalid("A search of images has one page, and no dates."));
        }
        Ok(Plan::default())
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (count, page) = (or_setting(self.max_results, call, "MAX_RESULTS")?, self.page.unwrap_or(1));
        let (path, list) = match self.kind {
            Kind::Web => ("web", "/web/results"),
            Kind::News => ("news", "/results"),
            Kind::Images => ("images", "/results"),
            Kind::Videos => ("videos", "/results"),
        };
        let safe_search = self.safe_search.map(|level| match level {
            SafeSearch::Off => "off",
            SafeSearch::Moderate if self.kind != Kind::Images => "moderate",
            _ => "strict",
        });
        let has_snippets = matches!(self.kind, Kind::Web | Kind::News);
        let request = call
            .request(Method::GET, &["res", "v1", path, "search"])?
            .secret_header("x-subscription-token", &call.key("BRAVE_API_KEY")?)?
            .header("accept", "application/json")?
            .query("q", &self.query)
            .query("count", &count.to_string())
            // It counts pages, not results.
            .query_if("offset", (page > 1).then(|| page - 1))
            .query_if("freshness", self.freshness(call))
            .query_if("country", self.country.as_deref().map(str::to_uppercase))
            .query_if("search_lang", self.language.as_deref().map(str::to_lowercase))
            .query_if("safesearch", safe_search)
            .query_if("extra_snippets", (self.extra_snippets && has_snippets).then_some(true))
            .query_if("result_filter", (self.kind == Kind::Web).then_some("web,query"));

        let response = call.http().send(request).await?;
        let is_bad_key = response.json::<Value>().is_ok_and(|it| it["error"]["code"] == "SUBSCRIPTION_TOKEN_INVALID");
        let body = vendor::json(&response, &["/error/detail"], is_bad_key.then_some(Fault::BadKey))?;
        let results: Vec<_> = body.pointer(list).into_iter().flat_map(items).map(|it| self.result(it)).collect();
        let is_full = self.kind != Kind::Images && results.len() >= count.into();
        let has_more = body["query"]["more_results_available"].as_bool().unwrap_or(is_full) && page < LAST_PAGE;
        let rest = json!({ "searched_for": body["query"]["altered"], "next_page": has_more.then_some(page + 1) });
        Ok(found(results, rest))
    }
}

impl Search {
    /// A range needs both of its ends.
    fn freshness(&self, call: &Call) -> Option<String> {
        let Period { recency, from, to } = self.period;
        let range =
            || format!("{}to{}", from.unwrap_or(jiff::civil::date(1970, 1, 1)), to.unwrap_or(call.now().date()));
        recency.map(|recency| format!("p{}", recency.initial())).or_else(|| from.or(to).map(|_| range()))
    }

    fn result(&self, result: &Value) -> Value {
        // That of a web page is HTML, with the query's words in bold.
        let description = &result["description"];
        let snippet =
            if self.kind == Kind::Web { json!(description.as_str().map(to_text)) } else { description.clone() };
        json!({
            "title": result["title"],
            "url": result["url"],
            "snippet": snippet,
            "date": result["page_age"].as_str().or(result["age"].as_str()),
            "extra_snippets": result["extra_snippets"],
            "image_url": result["properties"]["url"],
            "duration": result["video"]["duration"],
        })
    }
}
