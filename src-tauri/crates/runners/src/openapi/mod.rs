//! Turning an OpenAPI 3 document into a manifest.

mod combine;
mod draft;
mod inline;
mod route;
mod security;
mod source;
mod text;
mod yaml;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use toolroom_kit::http::Url;
use toolroom_kit::json::items;
use toolroom_kit::{Failure, Result, Risk};
use ts_rs::TS;

use self::draft::Draft;
use self::inline::Detail;
use self::route::{Route, routes};
use self::security::Security;
use self::source::{Source, address, refusal};
use self::text::{Unsupported, paragraph, prose, snake_case};

pub const MAX_DOCUMENT_BYTES: u64 = 32 << 20;
const MAX_MANIFEST_BYTES: usize = 1 << 20;
/// An id starts the MCP name of every action, which has 48 characters.
const MAX_ID_WORDS: usize = 3;
const FILLER: [&str; 8] = ["the", "api", "apis", "rest", "http", "openapi", "reference", "documentation"];

pub struct Document {
    source: Source,
    base_url: Option<Url>,
}

/// What an OpenAPI document offers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Outline {
    /// A tool id made from its title.
    pub id: String,
    pub title: String,
    pub base_url: Option<String>,
    pub operations: Vec<Operation>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Operation {
    /// The action that it would become.
    pub name: String,
    pub method: String,
    pub path: String,
    pub summary: String,
    pub risk: Risk,
    /// Why it cannot become one.
    pub unsupported: Option<String>,
}

impl Document {
    /// Reads JSON or YAML.
    pub fn parse(text: &str) -> Result<Self> {
        let source = Source::parse(text)?;
        let routes = routes(&source);
        if routes.is_empty() {
            return Err(refusal("The document has no operations under `paths`."));
        }
        let base_url = match source.root["servers"].get(0) {
            Some(_) => items(&source.root["servers"]).iter().find_map(address),
            None => routes.iter().find_map(|route| route.own_servers().next()),
        };
        Ok(Self { source, base_url })
    }

    pub fn outline(&self) -> Outline {
        let operations = routes(&self.source).into_iter().map(|route| Operation {
            path: route.path.into(),
            summary: route.summary(),
            risk: route.risk(),
            unsupported: self.check(&route).err(),
            name: route.name,
            method: route.method,
        });
        Outline { id: self.id(), title: self.title(), base_url: self.base_url(), operations: operations.collect() }
    }

    /// A whole `tool.yaml` with these operations, or with none named, every supported one. Each is
    /// named as in the [outline](Self::outline), or by its `operationId`.
    pub fn manifest(&self, id: &str, operations: &[String]) -> Result<String> {
        let routes = routes(&self.source);
        let picked = self.pick(&routes, operations)?;
        let security = Security::of(&self.source, &picked, id, self.base_url.as_ref());
        let too_large = || {
            Failure::too_large(format!("These {} operations are more than one manifest can hold.", picked.len()))
                .hint("Pick fewer operations. The others can become a second tool.")
        };

        let (mut actions, mut bytes) = (Map::new(), 0);
        for route in &picked {
            let action = Draft::action(&self.source, route, &security).map_err(|why| unsupported(route, &why))?;
            bytes += action.to_string().len();
            if bytes > MAX_MANIFEST_BYTES {
                return Err(too_large());
            }
            actions.insert(route.name.clone(), action);
        }
        let left_out = if operations.is_empty() { routes.len() - picked.len() } else { 0 };
        let head = [
            ("id", Some(id.into())),
            ("name", Some(self.title())),
            ("description", Some(self.description(left_out))),
            ("type", Some("openapi".into())),
            ("category", Some("integrations".into())),
            ("base_url", self.base_url()),
        ];
        let head = head.into_iter().filter_map(|(key, value)| Some((key.into(), Value::String(value?))));
        let text = yaml::write(&head.chain(security.sections).chain([("actions".into(), actions.into())]).collect())?;
        // Manifests are read with the parser's default budget of nodes.
        if text.len() > MAX_MANIFEST_BYTES || serde_saphyr::from_str::<IgnoredAny>(&text).is_err() {
            return Err(too_large());
        }
        Ok(text)
    }

    fn pick<'a>(&self, routes: &'a [Route<'a>], names: &[String]) -> Result<Vec<&'a Route<'a>>> {
        if names.is_empty() {
            let supported: Vec<_> = routes.iter().filter(|route| self.check(route).is_ok()).collect();
            // With none, the first one's refusal says why.
            return if supported.is_empty() { self.pick(routes, &[routes[0].name.clone()]) } else { Ok(supported) };
        }
        let find = |name: &String| {
            let route = routes.iter().find(|route| route.name == *name);
            let route = route.or_else(|| routes.iter().find(|route| route.operation["operationId"] == **name));
            let route = route.ok_or_else(|| unknown(name, routes))?;
            self.check(route).map(|()| route).map_err(|why| unsupported(route, &why))
        };
        names.iter().map(find).collect()
    }

    fn check(&self, route: &Route) -> Result<(), Unsupported> {
        let servers: Vec<_> = route.own_servers().collect();
        let is_shared =
            |server: &Url| self.base_url().is_some_and(|base| base == server.as_str().trim_end_matches('/'));
        if let Some(server) = servers.first().filter(|_| !servers.iter().any(is_shared)) {
            return Err(format!("It is served from {server}, and a tool has one address."));
        }
        Draft::new(&self.source, route, &Security::default(), Detail::LEAST).map(drop)
    }

    fn title(&self) -> String {
        Some(prose(&self.source.root["info"]["title"], 80)).filter(|title| !title.is_empty()).unwrap_or("API".into())
    }

    fn description(&self, left_out: usize) -> String {
        let texts = ["summary", "description"].map(|key| prose(&self.source.root["info"][key], 300));
        let own = texts.into_iter().find(|text| !text.is_empty()).unwrap_or_else(|| self.title());
        let gap = format!("It lacks {left_out} of its document's operations: `toolroom tools operations` says why");
        paragraph([own].into_iter().chain((left_out > 0).then_some(gap)))
    }

    /// "Discord HTTP API (Preview)" is `discord`. With no ASCII word of its own in the title, it is the site's name.
    fn id(&self) -> String {
        let title = self.title().to_lowercase();
        let start = title.split(['(', '\'', '’']).next().unwrap_or_default();
        let spellable: Vec<_> = start.split(' ').filter(|word| word.is_ascii()).collect();
        let name = snake_case(&spellable.join(" ")).unwrap_or_default();
        let words: Vec<_> =
            name.split_terminator('_').filter(|word| !FILLER.contains(word)).take(MAX_ID_WORDS).collect();
        let site = || snake_case(self.base_url.as_ref()?.domain()?.rsplit('.').nth(1)?);
        if words.is_empty() { site().unwrap_or("api".into()) } else { words.join("_") }
    }

    fn base_url(&self) -> Option<String> {
        self.base_url.as_ref().map(|url| url.as_str().trim_end_matches('/').into())
    }
}

fn unsupported(route: &Route, why: &str) -> Failure {
    Failure::new("unsupported", format!("`{}` cannot become an action. {why}", route.name))
}

fn unknown(name: &str, routes: &[Route]) -> Failure {
    let mut names: Vec<_> = routes.iter().map(|route| route.name.as_str()).collect();
    names.sort_by_cached_key(|known| strsim::levenshtein(known, name));
    names.truncate(5);
    Failure::not_found(format!("The document has no operation `{name}`."))
        .hint(format!("The nearest are {}.", names.join(", ")))
}
