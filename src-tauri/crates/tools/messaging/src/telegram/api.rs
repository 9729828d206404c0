//! The Bot API's requests and resources.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use toolroom_kit::Secret;
use toolroom_kit::http::{Method, Request};
use toolroom_kit::prelude::*;

const TOKEN: &str = "TELEGRAM_BOT_TOKEN";

#[derive(Clone, Copy)]
pub struct Telegram<'a>(pub &'a Call);

impl Telegram<'_> {
    /// Its address holds the token, so it must never be quoted.
    pub fn request(self, method: Method, name: &str) -> Result<Request> {
        let token = self.0.key(TOKEN)?;
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b":_-".contains(&byte);
        // Telegram would answer 404, which reads as if something else were missing.
        if !token.expose().contains(':') || !token.expose().bytes().all(is_plain) {
            return Err(Failure::unfit(TOKEN, "is not a bot's token, which looks like `123456:ABC-DEF…`"));
        }
        let bot = Secret::new(format!("bot{}", token.expose().trim_start_matches("bot")));
        self.0.request(method, &[bot.expose(), name])
    }

    pub async fn send<T: DeserializeOwned>(self, request: Request) -> Result<T> {
        #[derive(Deserialize)]
        struct Answer<T> {
            result: T,
        }
        let response = self.0.http().send(request).await?;
        response.json_or(&["/description"]).map(|Answer { result }| result).map_err(|failure| {
            let body: Value = response.json().unwrap_or_default();
            match &body["parameters"]["migrate_to_chat_id"] {
                Value::Null => failure,
                id => failure.hint(format!("The group has become a supergroup, whose `chat_id` is {id}.")),
            }
        })
    }
}

/// A user or a chat.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Party {
    pub id: i64,
    #[serde(rename = "type")]
    pub kind: String,
    pub username: Option<String>,
    title: Option<String>,
    first_name: String,
    last_name: String,
}

impl Party {
    pub fn name(&self) -> String {
        self.title.clone().unwrap_or_else(|| format!("{} {}", self.first_name, self.last_name).trim().into())
    }

    /// Anyone can take any name, but not any user name.
    pub fn in_full(&self) -> String {
        let unique = self.username.as_ref().map_or_else(|| self.id.to_string(), |username| format!("@{username}"));
        format!("{} ({unique})", self.name())
    }
}

#[derive(Deserialize)]
pub struct Update {
    pub update_id: i64,
    /// `None` for an update of another kind, such as a poll's.
    #[serde(alias = "edited_message", alias = "channel_post", alias = "edited_channel_post")]
    pub message: Option<Post>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Post {
    pub message_id: i64,
    pub message_thread_id: Option<i64>,
    pub is_topic_message: bool,
    pub date: i64,
    pub edit_date: Option<i64>,
    pub chat: Party,
    from: Option<Party>,
    #[serde(alias = "caption")]
    pub text: String,
    pub reply_to_message: Value,
    pub document: Value,
    pub photo: Value,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Post {
    /// What it carries that this tool cannot read.
    pub fn unread(&self) -> Option<&'static str> {
        let kinds = ["voice", "audio", "video", "video_note", "sticker", "location", "contact", "poll"];
        kinds.into_iter().find(|kind| self.rest.contains_key(*kind))
    }

    pub fn author(&self) -> String {
        self.from.as_ref().unwrap_or(&self.chat).in_full()
    }
}
