//! Pages as Firecrawl's browser renders them.

use serde_json::Value;
use toolroom_kit::http::{Method, Request, web_address};
use toolroom_kit::json::{compact, items};
use toolroom_kit::paging::listing;
use toolroom_kit::prelude::*;

use crate::fetch::visiting;
use crate::settings::or_setting;
use crate::shape::add_portion;
use crate::vendor::{self, Fault};

/// The HTTP handle gives up after 100 s.
const MAX_TIMEOUT_MS: u32 = 90_000;

pub fn tool() -> Toolset {
    Toolset::new("firecrawl_scrape").action::<Scrape>().action::<Credits>()
}

/// Have Firecrawl open a public page or PDF, run its scripts, and give its content. Each call spends credit.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Scrape {
    /// The page's address.
    #[schemars(length(min = 1, max = 8000))]
    url: String,
    /// What to get. `screenshot` gives a picture's address. The default is the CEO's, or with `prompt`, `json`.
    format: Option<Format>,
    /// For `json`: what to extract from the page.
    #[schemars(length(min = 1, max = 10_000))]
    prompt: Option<String>,
    /// Leave out menus and footers. The default is the CEO's.
    only_main_content: Option<bool>,
    /// CSS selectors of the only parts to keep.
    #[serde(default)]
    #[schemars(length(max = 50))]
    include_tags: Vec<String>,
    /// CSS selectors of parts to leave out.
    #[serde(default)]
    #[schemars(length(max = 50))]
    exclude_tags: Vec<String>,
    /// How long to let scripts run first, in milliseconds.
    #[schemars(range(max = 30_000))]
    wait_ms: Option<u32>,
    /// How old a copy in Firecrawl's cache may be, in milliseconds. 0 fetches anew. The default is the CEO's.
    max_age_ms: Option<u64>,
    /// Open it as a phone would.
    mobile: Option<bool>,
    /// How many characters, links or images to skip: the `next_offset` of the call before.
    offset: Option<usize>,
    /// The most characters to return. The default is 20,000.
    #[schemars(range(min = 1, max = 40_000))]
    max_chars: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
enum Format {
    Markdown,
    Summary,
    Html,
    RawHtml,
    Links,
    Images,
    Screenshot,
    Json,
}

impl Scrape {
    fn format(&self, call: &Call) -> Result<Format> {
        let format = or_setting(self.format.or(self.prompt.as_ref().map(|_| Format::Json)), call, "FORMAT")?;
        if (format == Format::Json) != self.prompt.is_some() {
            return Err(Failure::invalid("The format `json` needs a `prompt`, and no other takes one."));
        }
        Ok(format)
    }
}

impl Action for Scrape {
    const NAME: &str = "scrape";
    const RISK: Risk = Risk::Read;

    /// An address carries data out just as well when Firecrawl fetches it.
    async fn prepare(&self, call: &Call) -> Result<Plan> {
        self.format(call)?;
        visiting([&self.url])
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let format = self.format(call)?;
        let wanted = self.prompt.as_ref().map_or(json!(format), |prompt| json!({ "type": format, "prompt": prompt }));
        let order = compact(json!({
            // As it was parsed, so that Firecrawl cannot read another host out of it than the CEO was shown.
            "url": web_address(&self.url)?.as_str(),
            "formats": [wanted],
            "onlyMainContent": or_setting(self.only_main_content, call, "ONLY_MAIN_CONTENT")?,
            "includeTags": self.include_tags,
            "excludeTags": self.exclude_tags,
            "waitFor": self.wait_ms,
            "maxAge": or_setting(self.max_age_ms, call, "MAX_AGE_MS")?,
            // Firecrawl refuses a wait of more than half of this.
            "timeout": or_setting::<u32>(None, call, "TIMEOUT_MS")?.max(2 * self.wait_ms.unwrap_or(0)).min(MAX_TIMEOUT_MS),
            "mobile": self.mobile,
        }));
        let document = send(call, call.request(Method::POST, &["v2", "scrape"])?.json(&order).reading()).await?;

        let (name, about) = (json!(format), &document["metadata"]);
        let name = name.as_str().unwrap_or_default();
        let mut data = match &document[name] {
            list @ Value::Array(all) if format != Format::Json => {
                let offset = self.offset.unwrap_or(0);
                listing(name, items(list).iter().skip(offset).cloned(), offset, all.len())
            }
            Value::String(text) if format != Format::Screenshot => {
                let mut data = json!({});
                add_portion(&mut data, name, text, self.offset, self.max_chars);
                data
            }
            other => json!({ name: other }),
        };
        data["page"] = compact(json!({
            "url": about["url"].as_str().or(about["sourceURL"].as_str()),
            "title": about["title"],
            "description": about["description"],
            "status": about["statusCode"],
            "cached_at": about["cachedAt"],
        }));
        let reply = match (about["statusCode"].as_u64(), document["warning"].as_str()) {
            (Some(status @ 400..), _) => Reply::warning(format!("The site answered {status}. This is its error page.")),
            (_, Some(warning)) => Reply::warning(warning),
            _ if document[name].is_null() || document[name] == "" => Reply::warning("Firecrawl found no content."),
            _ => Reply::done(""),
        };
        Ok(reply.with(data))
    }
}

/// See how much credit the Firecrawl account has left.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Credits {}

impl Action for Credits {
    const NAME: &str = "credits";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let usage = send(call, call.request(Method::GET, &["v2", "team", "credit-usage"])?).await?;
        Ok(Reply::data(compact(json!({
            "remaining": usage["remainingCredits"],
            "of_plan": usage["planCredits"],
            "period_ends": usage["billingPeriodEnd"],
        }))))
    }
}

/// The `data` of a success. A failure may come with the status 200.
async fn send(call: &Call, request: Request) -> Result<Value> {
    let response = call.http().send(request.bearer(&call.key("FIRECRAWL_API_KEY")?)?).await?;
    let mut body = vendor::json(&response, &["/error"], Fault::among(&response, &[(402, Fault::NoCredit)]))?;
    if body["success"] != true {
        let reason = body["error"].as_str().ok_or_else(|| vendor::lacking("success"))?;
        return Err(Failure::new("rejected", format!("Firecrawl failed: {reason}")));
    }
    Ok(body["data"].take())
}
