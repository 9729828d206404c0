//! An action's `response`: what an agent gets of an answer.

use serde::Deserialize;
use serde_json::{Value, json};
use serde_saphyr::Spanned;
use toolroom_kit::http::Response;
use toolroom_kit::{Reply, Result};

use super::errors::Errors;
use super::field::{Field, Keep};
use super::paging::{Page, Paging};
use super::{Fault, or_empty};
use crate::manifest::parameters::Parameters;
use crate::manifest::slots::{Arguments, line_of};

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Digest {
    /// Gives the body as text even if it is JSON, as a file's content may be.
    text: bool,
    /// Where the result is, if it is not the whole body.
    at: Option<Field>,
    #[serde(deserialize_with = "or_empty")]
    keep: Keep,
    total: Option<Field>,
    paging: Option<Spanned<Paging>>,
    /// In place of the service's.
    errors: Option<Errors>,
}

impl Digest {
    pub fn check(&self, parameters: &Parameters) -> Result<(), Fault> {
        self.paging.iter().try_for_each(|paging| paging.value.check(line_of(paging), parameters))
    }

    /// An answer of an unexpected form is a warning and no failure, since the service may have
    /// done what was asked, and an agent would ask again.
    pub fn reply(
        &self,
        response: &Response,
        errors: &Errors,
        parameters: &Parameters,
        arguments: &Arguments,
    ) -> Result<Reply> {
        let body = response.json::<Value>().ok();
        self.errors.as_ref().unwrap_or(errors).check(response, body.as_ref().unwrap_or_default())?;
        if response.body.is_empty() && !self.text {
            return Ok(Reply::done(format!("The service answered {}, with no body.", response.status)));
        }
        let is_json = |body: &Value| body.is_object() || body.is_array() || !is_labelled_text(response);
        let Some(body) = body.filter(|body| !self.text && is_json(body)) else { return Ok(self.verbatim(response)) };
        let Some(result) = self.at.as_ref().map_or(Some(&body), |at| at.first(&body)) else {
            return Ok(Reply::warning("The answer has no result in the usual place, so here is all of it.").with(body));
        };
        let kept = self.keep.of(result);
        let Some(items) = result.as_array().filter(|_| self.paging.is_some() || self.total.is_some()) else {
            return Ok(Reply::data(kept));
        };

        let total = self.total.as_ref().and_then(|total| total.first(&body)?.as_u64());
        let page = Page { arguments, response, body: &body, items, total };
        let next = self.paging.as_ref().and_then(|Spanned { value: paging, .. }| {
            Some((format!("next_{}", paging.parameter), paging.next(&page, parameters)?))
        });
        // These come first, so that they are still there if the output is cut.
        let counts = total.map(|total| ("total".into(), total.into())).into_iter().chain(next);
        Ok(Reply::data(counts.chain([("items".into(), kept)]).collect()))
    }

    fn verbatim(&self, response: &Response) -> Reply {
        let text = response.text();
        let is_garbled = str::from_utf8(&response.body).is_err() && text.contains(char::REPLACEMENT_CHARACTER);
        if text.contains('\0') || (is_garbled && !is_labelled_text(response)) {
            let about = json!({ "content_type": response.header("content-type"), "bytes": response.body.len() });
            return Reply::warning("The answer is not text, so it is left out.").with(about);
        }
        let expects_json = self.at.is_some() || self.paging.is_some() || !self.keep.is_everything();
        let reply = if expects_json { Reply::warning("The answer is not the JSON expected.") } else { Reply::done("") };
        reply.with(json!({ "text": text }))
    }
}

fn is_labelled_text(response: &Response) -> bool {
    response.content_type().is_some_and(|mime| mime.type_() == "text")
}
