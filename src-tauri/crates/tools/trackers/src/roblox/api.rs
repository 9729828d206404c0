//! Open Cloud's requests, and the experience that they are about.

use serde_json::Value;
use toolroom_kit::http::{Method, Request};
use toolroom_kit::json::text;
use toolroom_kit::prelude::*;

const KEY: &str = "ROBLOX_API_KEY";

#[derive(Deserialize, JsonSchema)]
pub struct Choice {
    /// The experience's id, if it is not the one that the CEO set.
    universe_id: Option<u64>,
}

impl Choice {
    pub fn open<'a>(&self, call: &'a Call) -> Result<Universe<'a>> {
        let set = || call.setting("UNIVERSE_ID")?.parse().ok();
        let unfit = || Failure::unfit("UNIVERSE_ID", "is not a number");
        Ok(Universe { call, id: self.universe_id.or_else(set).ok_or_else(unfit)?.to_string() })
    }

    /// For the parts of Open Cloud that take no sign-in.
    pub fn open_by_key<'a>(&self, call: &'a Call) -> Result<Universe<'a>> {
        call.key(KEY).map_err(|failure| failure.hint("Roblox takes only an API key for this, and no sign-in."))?;
        self.open(call)
    }
}

/// What Open Cloud calls an experience.
pub struct Universe<'a> {
    pub call: &'a Call,
    pub id: String,
}

impl Universe<'_> {
    pub fn request(&self, method: Method, path: &[&str]) -> Result<Request> {
        self.call.request(method, &[&["cloud", "v2", "universes", &self.id], path].concat())
    }

    pub async fn send(&self, request: Request) -> Result<Value> {
        let request = match self.call.secret(KEY) {
            Some(key) => request.secret_header("x-api-key", &key)?,
            None => request.signed_in(),
        };
        self.call.http().send(request).await?.json_or(&["/message", "/errors/0/message"])
    }

    pub async fn get(&self, path: &[&str]) -> Result<Value> {
        self.send(self.request(Method::GET, path)?).await
    }

    /// `Tower Run (4821)`
    pub async fn name(&self) -> Result<String> {
        Ok(format!("{} ({})", text(&self.get(&[]).await?["displayName"]), self.id))
    }
}
