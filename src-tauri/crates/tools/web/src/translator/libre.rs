//! LibreTranslate.

use serde_json::Value;
use toolroom_kit::http::{Method, Request, Response, Url, below, web_address};
use toolroom_kit::json::items;
use toolroom_kit::prelude::*;

use super::{Translate, Translation, without_region};
use crate::vendor::{self, Fault};

/// The only codes that it takes with a region or a script.
const VARIANTS: [&str; 3] = ["pt-BR", "zh-Hans", "zh-Hant"];

pub struct Libre<'a> {
    call: &'a Call,
    address: Url,
}

impl<'a> Libre<'a> {
    pub fn of(call: &'a Call) -> Result<Option<Self>> {
        call.setting("LIBRETRANSLATE_BASE_URL").map(|it| Ok(Self { call, address: web_address(&it)? })).transpose()
    }

    pub async fn translate(&self, order: &Translate) -> Result<Translation> {
        let (from, to) = (order.from.as_deref().map_or_else(|| "auto".into(), code), code(&order.to));
        let mut form = vec![("q", &*order.text), ("source", &from), ("target", &to)];
        form.extend(order.html.then_some(("format", "html")));
        let body = self.post("translate", &form).await?;
        Ok(Translation {
            text: body["translatedText"].as_str().ok_or_else(|| vendor::lacking("translatedText"))?.into(),
            detected: body["detectedLanguage"]["language"].as_str().map(Into::into),
        })
    }

    /// With its confidence, from 0 to 1.
    pub async fn detect(&self, text: &str) -> Result<(String, Option<f64>)> {
        let guesses = self.post("detect", &[("q", text)]).await?;
        let language = guesses[0]["language"].as_str().ok_or_else(|| vendor::lacking("language"))?;
        Ok((language.into(), guesses[0]["confidence"].as_f64().map(|percent| percent / 100.0)))
    }

    pub async fn languages(&self) -> Result<Value> {
        let all = read(&self.call.http().send(Request::get(below(&self.address, ["languages"])?)).await?)?;
        Ok(items(&all)
            .iter()
            .filter_map(|language| Some((language["code"].as_str()?, language["name"].clone())))
            .collect())
    }

    async fn post(&self, path: &str, form: &[(&str, &str)]) -> Result<Value> {
        let key = self.call.secret("LIBRETRANSLATE_API_KEY");
        let form = form.iter().copied().chain(key.as_ref().map(|key| ("api_key", key.expose())));
        let request = Request::new(Method::POST, below(&self.address, [path])?).form(form);
        read(&self.call.http().send(request.reading()).await?)
    }
}

/// It answers 403 both to a bad key and to a client that it has banned for its pace.
fn read(response: &Response) -> Result<Value> {
    let fault = if response.text().contains("Too many") { Fault::TooFast } else { Fault::BadKey };
    vendor::json(response, &["/error"], Fault::among(response, &[(403, fault)]))
}

fn code(given: &str) -> String {
    match &*given.to_lowercase() {
        "zh-tw" | "zh-hk" => "zh-Hant".into(),
        given => VARIANTS.into_iter().find(|it| it.eq_ignore_ascii_case(given)).unwrap_or(without_region(given)).into(),
    }
}
