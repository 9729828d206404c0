//! Cited answers from Perplexity's Sonar models.

use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::Value;
use toolroom_kit::http::{Method, Request};
use toolroom_kit::json::{compact, items};
use toolroom_kit::paging::{listing, page};
use toolroom_kit::prelude::*;

use crate::engines::Period;
use crate::settings::or_setting;
use crate::vendor;

const JOBS: [&str; 3] = ["async", "chat", "completions"];

pub fn tool() -> Toolset {
    Toolset::new("perplexity_ask").action::<Ask>().action::<Research>()
}

/// Ask a question, and get an answer from a search of the web, with numbered sources.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Ask {
    /// The question, with whatever context it needs.
    #[schemars(length(max = 50_000), regex(pattern = r"\S"))]
    question: String,
    /// `sonar-deep-research` takes minutes, asks the CEO, and gives an id for `research`. The default is the CEO's.
    model: Option<Model>,
    /// How to answer, such as `In three bullet points`. It does not steer the search.
    #[schemars(length(min = 1, max = 5000))]
    instructions: Option<String>,
    /// Search the web, scholarly papers or SEC filings. The default is the CEO's.
    search_mode: Option<Mode>,
    #[serde(flatten)]
    period: Period,
    /// Only these sites, or with a `-` before each, none of them.
    #[serde(default)]
    #[schemars(length(max = 20))]
    domains: Vec<String>,
    /// The longest that the answer may be.
    #[schemars(range(min = 16, max = 100_000))]
    max_tokens: Option<u32>,
    /// Add questions to ask next. The default is the CEO's.
    return_related_questions: Option<bool>,
    /// Add the addresses of images. The default is the CEO's.
    return_images: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
enum Model {
    #[serde(rename = "sonar")]
    Plain,
    #[serde(rename = "sonar-pro")]
    Pro,
    #[serde(rename = "sonar-reasoning-pro")]
    Reasoning,
    #[serde(rename = "sonar-deep-research")]
    DeepResearch,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Web,
    Academic,
    Sec,
}

impl Action for Ask {
    const NAME: &str = "ask";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        self.period.check()?;
        if or_setting(self.model, call, "MODEL")? != Model::DeepResearch {
            return Ok(Plan::default());
        }
        let preview = Preview::Text { title: "Have Perplexity research this".into(), text: self.question.clone() };
        Ok(Plan::showing(preview)
            .raise(Risk::Destructive, "Deep research makes many searches, and each is charged for."))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let model = or_setting(self.model, call, "MODEL")?;
        let system = self.instructions.as_ref().map(|text| json!({ "role": "system", "content": text }));
        let messages: Value = system.into_iter().chain([json!({ "role": "user", "content": self.question })]).collect();
        let american = |date: Date| format!("{}/{}/{}", date.month(), date.day(), date.year());
        let question = compact(json!({
            "model": model,
            "messages": messages,
            "search_mode": or_setting(self.search_mode, call, "SEARCH_MODE")?,
            "search_recency_filter": self.period.recency,
            "search_after_date_filter": self.period.from.map(american),
            "search_before_date_filter": self.period.to.map(american),
            "search_domain_filter": self.domains,
            "max_tokens": self.max_tokens,
            "return_related_questions": or_setting(self.return_related_questions, call, "RETURN_RELATED_QUESTIONS")?,
            "return_images": or_setting(self.return_images, call, "RETURN_IMAGES")?,
        }));
        // It would outlast any one request.
        if model == Model::DeepResearch {
            let job = send(call, call.request(Method::POST, &JOBS)?.json(&json!({ "request": question }))).await?;
            return progress(&job);
        }
        answer(&send(call, call.request(Method::POST, &["chat", "completions"])?.json(&question).reading()).await?)
    }
}

/// Get the report of a deep research that `ask` began, or with no id, list the account's latest.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Research {
    /// The `id` that `ask` gave.
    #[schemars(length(min = 1, max = 200))]
    id: Option<String>,
    /// How many of the list to skip: the `next_offset` of the call before.
    offset: Option<usize>,
}

impl Action for Research {
    const NAME: &str = "research";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let path: Vec<_> = JOBS.into_iter().chain(self.id.as_deref()).collect();
        let body = send(call, call.request(Method::GET, &path)?).await?;
        if self.id.is_some() {
            return progress(&body);
        }
        let (jobs, page) = (vendor::list(&body, "requests")?, page(self.offset, None, 20));
        let shown = jobs.iter().skip(page.offset).take(page.limit).map(|job| {
            let began = job["created_at"].as_i64().and_then(|second| Timestamp::from_second(second).ok());
            json!({ "id": job["id"], "status": job["status"], "began": began })
        });
        Ok(Reply::data(listing("researches", shown, page.offset, jobs.len())))
    }
}

async fn send(call: &Call, request: Request) -> Result<Value> {
    call.http().send(request.bearer(&call.key("PERPLEXITY_API_KEY")?)?).await?.json_or(&["/error/message"])
}

fn progress(job: &Value) -> Result<Reply> {
    match job["status"].as_str().ok_or_else(|| vendor::lacking("status"))? {
        "COMPLETED" => answer(&job["response"]),
        "FAILED" => {
            let reason = job["error_message"].as_str().unwrap_or_default();
            Err(Failure::new("service_error", format!("The research failed. {reason}").trim_end()))
        }
        status => Ok(Reply::done("The research is under way.")
            .with(json!({ "id": job["id"], "status": status }))
            .hint("Call `research` with this id in a few minutes.")),
    }
}

fn answer(completion: &Value) -> Result<Reply> {
    let choice = &completion["choices"][0];
    let text = choice["message"]["content"].as_str().ok_or_else(|| vendor::lacking("choices"))?;
    // A reasoning model writes its thoughts first.
    let text =
        text.trim_start().strip_prefix("<think>").map_or(text, |it| it.split_once("</think>").unwrap_or_default().1);

    // The answer's `[1]` is the first of `citations`.
    let results = items(&completion["search_results"]);
    let mut cited: Vec<_> = items(&completion["citations"]).iter().collect();
    if cited.is_empty() {
        cited.extend(results.iter().map(|result| &result["url"]));
    }
    let source = |(url, number): (&Value, usize)| {
        let result = results.iter().find(|result| result["url"] == *url).unwrap_or(&Value::Null);
        compact(json!({ "number": number, "title": result["title"], "url": url, "date": result["date"] }))
    };
    let reply = match choice["finish_reason"].as_str() {
        Some("length") => Reply::warning("The answer was cut short.").hint("Raise `max_tokens`."),
        _ if cited.is_empty() => Reply::warning("The answer cites no source."),
        _ => Reply::done(""),
    };
    Ok(reply.with(compact(json!({
        "answer": text.trim(),
        "sources": cited.into_iter().zip(1..).map(source).collect::<Value>(),
        "related_questions": completion["related_questions"],
        "images": items(&completion["images"]).iter().map(|image| image["image_url"].clone()).collect::<Value>(),
        "model": completion["model"],
    }))))
}
