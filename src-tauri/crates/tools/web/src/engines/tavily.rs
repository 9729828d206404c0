//! Tavily.

use serde_json::Value;
use toolroom_kit::http::Method;
use toolroom_kit::json::compact;
use toolroom_kit::paging::PAGE_BYTES;
use toolroom_kit::prelude::*;
use toolroom_kit::wording::excerpt;

use super::{Period, found};
use crate::settings::or_setting;
use crate::vendor::{self, Fault};

pub fn tool() -> Toolset {
    Toolset::new("tavily_search").action::<Search>()
}

/// Search the web with Tavily, which gives each page's most relevant passages and can answer from them.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Search {
    /// A question, or what to look for.
    #[schemars(length(max = 400), regex(pattern = r"\S"))]
    query: String,
    /// How many results to give. There is no second page. The default is the CEO's.
    #[schemars(range(min = 1, max = 20))]
    max_results: Option<u8>,
    /// `advanced` finds better passages, and costs more. The default is the CEO's.
    search_depth: Option<Depth>,
    /// What kind of sources to search. The default is the CEO's.
    topic: Option<Topic>,
    /// Add a short answer, written from the results. The default is the CEO's.
    include_answer: Option<bool>,
    /// Add the start of each page, as Markdown. The default is the CEO's.
    include_raw_content: Option<bool>,
    #[serde(flatten)]
    period: Period,
    /// Only these sites, such as `example.com`.
    #[serde(default)]
    #[schemars(length(max = 100))]
    include_domains: Vec<String>,
    /// None of these sites.
    #[serde(default)]
    #[schemars(length(max = 100))]
    exclude_domains: Vec<String>,
    /// A country to favour, by its English name. Only for the topic `general`.
    #[schemars(length(max = 60))]
    country: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Depth {
    Basic,
    Advanced,
    Fast,
    UltraFast,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Topic {
    General,
    News,
    Finance,
}

impl Action for Search {
    const NAME: &str = "search";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        self.period.check()?;
        let wants_pages = or_setting(self.include_raw_content, call, "INCLUDE_RAW_CONTENT")?;
        let query = compact(json!({
            "query": self.query,
            "max_results": or_setting(self.max_results, call, "MAX_RESULTS")?,
            "search_depth": or_setting(self.search_depth, call, "SEARCH_DEPTH")?,
            "topic": or_setting(self.topic, call, "TOPIC")?,
            "include_answer": or_setting(self.include_answer, call, "INCLUDE_ANSWER")?,
            "include_raw_content": wants_pages.then_some("markdown"),
            "time_range": self.period.recency,
            "start_date": self.period.from,
            "end_date": self.period.to,
            "include_domains": self.include_domains,
            "exclude_domains": self.exclude_domains,
            "country": self.country.as_deref().map(str::to_lowercase),
        }));
        let request = call.request(Method::POST, &["search"])?.bearer(&call.key("TAVILY_API_KEY")?)?;
        let response = call.http().send(request.json(&query).reading()).await?;
        let fault = Fault::among(&response, &[(432, Fault::NoCredit), (433, Fault::NoCredit)]);
        let body = vendor::json(&response, &["/detail/error"], fault)?;

        let results = vendor::list(&body, "results")?;
        let share = PAGE_BYTES / 2 / results.len().max(1);
        let result = |result: &Value| {
            json!({
                "title": result["title"],
                "url": result["url"],
                "snippet": result["content"],
                "date": result["published_date"],
                "score": result["score"],
                "content": result["raw_content"].as_str().map(|content| excerpt(content, 0, share)),
            })
        };
        Ok(found(results.iter().map(result).collect(), json!({ "answer": body["answer"] })))
    }
}
