//! SearXNG's JSON.

use serde_json::Value;
use toolroom_kit::http::{Request, StatusCode, Url, below};
use toolroom_kit::json::items;
use toolroom_kit::prelude::*;

use super::found;
use super::keyless::{Search, bad_cursor};
use crate::vendor;

pub async fn search(call: &Call, server: &Url, search: &Search) -> Result<Reply> {
    let page = search.cursor.as_ref().map_or(Some(1), |cursor| cursor.parse::<u8>().ok().filter(|page| *page > 0));
    let page = page.ok_or_else(bad_cursor)?;
    let request = Request::get(below(server, ["search"])?)
        .query("q", &search.query())
        .query("format", "json")
        .query("pageno", &page.to_string())
        .query_if("time_range", json!(search.recency).as_str())
        .query_if("language", search.locale().map(|(language, land)| format!("{language}-{}", land.to_uppercase())));
    let response = call.http().send(request).await?;
    if response.status == StatusCode::FORBIDDEN {
        return Err(response.failure("").hint("The CEO can add `json` to `search.formats` in SearXNG's settings.yml."));
    }
    let body: Value = response.json_or(&["/error"])?;

    let result = |it: &Value| json!({ "title": it["title"], "url": it["url"], "snippet": it["content"], "date": it["publishedDate"] });
    let results: Vec<_> = vendor::list(&body, "results")?.iter().map(result).collect();
    let silent = items(&body["unresponsive_engines"]).iter().filter_map(|it| Some([it[0].as_str()?, it[1].as_str()?]));
    let silent: Vec<_> = silent.map(|[engine, why]| format!("{engine} ({why})")).collect();
    if results.is_empty() && !silent.is_empty() && page == 1 {
        let message = format!("SearXNG found nothing, and had no answer from {}.", silent.join(", "));
        return Err(Failure::new("service_error", message).hint("Try again later."));
    }
    // In older versions an answer is only its text.
    let answer = items(&body["answers"]).iter().find_map(|answer| answer["answer"].as_str().or(answer.as_str()));
    let next = page.checked_add(1).filter(|_| !results.is_empty()).map(|page| page.to_string());
    Ok(found(results, json!({ "answer": answer, "related_searches": body["suggestions"], "next_cursor": next })))
}
