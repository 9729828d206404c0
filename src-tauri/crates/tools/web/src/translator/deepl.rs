//! DeepL.

use serde_json::Value;
use toolroom_kit::Secret;
use toolroom_kit::http::{Method, Request, Url, below, web_address};
use toolroom_kit::json::{compact, items};
use toolroom_kit::prelude::*;

use super::{Formality, Translate, Translation, without_region};
use crate::vendor::{self, Fault};

const MAX_REQUEST_BYTES: usize = 128 << 10;
const FAULTS: [(u16, Fault); 3] = [(403, Fault::BadKey), (456, Fault::NoCredit), (529, Fault::TooFast)];

pub struct DeepL<'a> {
    call: &'a Call,
    address: Url,
    key: Secret,
}

impl<'a> DeepL<'a> {
    pub fn of(call: &'a Call) -> Result<Option<Self>> {
        let Some(key) = call.secret("DEEPL_API_KEY") else { return Ok(None) };
        let (paid, free) = (call.base_url()?, web_address(&call.setting("DEEPL_FREE_BASE_URL").unwrap_or_default())?);
        // A CEO who has moved only `BASE_URL` means that for any key.
        let is_at_deepl = |url: &Url| url.host_str().is_some_and(|host| host.ends_with(".deepl.com"));
        let is_free = key.expose().ends_with(":fx") && (is_at_deepl(&paid) || !is_at_deepl(&free));
        Ok(Some(Self { call, address: if is_free { free } else { paid }, key }))
    }

    pub async fn translate(&self, order: &Translate) -> Result<Translation> {
        // With `prefer_`, a language that has one tone is no error.
        let formality = order.formality.map(|formality| match formality {
            Formality::Formal => "prefer_more",
            Formality::Informal => "prefer_less",
        });
        self.translated(json!({
            "text": [order.text],
            "target_lang": order.to.to_uppercase(),
            "source_lang": order.from.as_ref().map(|code| without_region(code).to_uppercase()),
            "formality": formality,
            "context": order.context,
            "tag_handling": order.html.then_some("html"),
        }))
        .await
    }

    /// It tells a language only as it translates.
    pub async fn detect(&self, text: &str) -> Result<String> {
        let translation = self.translated(json!({ "text": [text], "target_lang": "EN-US" })).await?;
        translation.detected.ok_or_else(|| vendor::lacking("detected_source_language"))
    }

    pub async fn languages(&self) -> Result<Value> {
        let request = Request::get(below(&self.address, ["v3", "languages"])?).query("resource", "translate_text");
        let all = self.send(request).await?;
        let targets = items(&all).iter().filter(|language| language["usable_as_target"] == true);
        Ok(targets.filter_map(|language| Some((language["lang"].as_str()?, language["name"].clone()))).collect())
    }

    async fn translated(&self, order: Value) -> Result<Translation> {
        let request = Request::new(Method::POST, below(&self.address, ["v2", "translate"])?).json(&compact(order));
        if request.body.len() > MAX_REQUEST_BYTES {
            return Err(Failure::too_large("DeepL takes at most 128 KiB at once.").hint("Translate it in parts."));
        }
        let body = self.send(request.reading()).await?;
        let first = &body["translations"][0];
        Ok(Translation {
            text: first["text"].as_str().ok_or_else(|| vendor::lacking("translations"))?.into(),
            detected: first["detected_source_language"].as_str().map(str::to_lowercase),
        })
    }

    async fn send(&self, request: Request) -> Result<Value> {
        let credential = Secret::new(format!("DeepL-Auth-Key {}", self.key.expose()));
        let response = self.call.http().send(request.secret_header("authorization", &credential)?).await?;
        vendor::json(&response, &["/message"], Fault::among(&response, &FAULTS))
    }
}
