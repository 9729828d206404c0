//! Google's results, by Serper.

use serde_json::Value;
use toolroom_kit::http::Method;
use toolroom_kit::json::{compact, items};
use toolroom_kit::prelude::*;

use super::{Recency, found};
use crate::vendor::{self, Fault};

pub fn tool() -> Toolset {
    Toolset::new("serper_search").action::<Search>()
}

/// Search Google's web pages, news, images, videos or places.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    /// What to look for. Google's operators work, such as `site:`.
    #[schemars(length(max = 2000), regex(pattern = r"\S"))]
    query: String,
    /// What to search.
    #[serde(default)]
    kind: Kind,
    /// How many results a page has. The default is 10.
    #[schemars(range(min = 1, max = 100))]
    max_results: Option<u8>,
    /// The `next_page` of the call before.
    #[schemars(range(min = 1, max = 100))]
    page: Option<u8>,
    /// Only pages from the last day, week, month or year.
    recency: Option<Recency>,
    /// The country to search from, such as `de`.
    #[schemars(regex(pattern = "^[A-Za-z]{2}$"))]
    country: Option<String>,
    /// The language, such as `de` or `pt-br`.
    #[schemars(regex(pattern = "^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,4})?$"))]
    language: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    #[default]
    Web,
    News,
    Images,
    Videos,
    Places,
}

impl Action for Search {
    const NAME: &str = "search";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let (path, list) = match self.kind {
            Kind::Web => ("search", "organic"),
            Kind::News => ("news", "news"),
            Kind::Images => ("images", "images"),
            Kind::Videos => ("videos", "videos"),
            Kind::Places => ("places", "places"),
        };
        let query = compact(json!({
            "q": self.query,
            "num": self.max_results.unwrap_or(10),
            "page": self.page,
            "tbs": self.recency.map(|recency| format!("qdr:{}", recency.initial())),
            "gl": self.country.as_deref().map(str::to_lowercase),
            "hl": self.language.as_deref().map(str::to_lowercase),
        }));
        let request = call.request(Method::POST, &[path])?.secret_header("x-api-key", &call.key("SERPER_API_KEY")?)?;
        let response = call.http().send(request.json(&query).reading()).await?;
        let body = vendor::json(&response, &["/message"], Fault::among(&response, &[(403, Fault::BadKey)]))?;

        let results: Vec<_> = items(&body[list]).iter().map(result).collect();
        let (answer, subject) = (&body["answerBox"], &body["knowledgeGraph"]);
        let rest = json!({
            "answer": compact(json!({
                "text": answer["answer"].as_str().or(answer["snippet"].as_str()),
                "url": answer["link"],
            })),
            "subject": compact(json!({
                "title": subject["title"],
                "type": subject["type"],
                "description": subject["description"],
                "url": subject["website"],
                "facts": subject["attributes"],
            })),
            "related_searches": items(&body["relatedSearches"]).iter().map(|it| it["query"].clone()).collect::<Value>(),
            // It does not say whether there is more, and Google's pages are often short.
            "next_page": (!results.is_empty()).then(|| self.page.unwrap_or(1) + 1),
        });
        Ok(found(results, rest))
    }
}

fn result(result: &Value) -> Value {
    json!({
        "title": result["title"],
        "url": result["link"].as_str().or(result["website"].as_str()),
        "snippet": result["snippet"],
        "date": result["date"],
        "source": result["source"],
        // The others have only a thumbnail there.
        "image_url": result["imageWidth"].is_number().then_some(&result["imageUrl"]),
        "address": result["address"],
        "category": result["category"],
        "phone": result["phoneNumber"],
        "rating": result["rating"],
    })
}
