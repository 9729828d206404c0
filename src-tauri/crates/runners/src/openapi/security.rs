//! A document's security schemes as `env_vars`, `oauth` and `auth`.

use heck::ToShoutySnakeCase;
use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};
use toolroom_kit::http::{Url, header_name, web_address};
use toolroom_kit::json::items;

use super::route::Route;
use super::source::{Source, entries};
use super::text::{Names, identifier, paragraph, prose, slot};

const REDIRECT_PORT: u16 = 8585;

/// Many a service takes a token that its document never mentions, as GitHub does.
const UNSTATED_HELP: &str =
    "The document names no way to authenticate that Toolroom has. If the service takes a bearer token, enter it here.";

/// OpenAPI cannot say what precedes a key in `Authorization`, so it is told by the scheme's words.
const PREFIXES: [(&str, &str); 4] = [
    ("bot token", "Bot "),
    ("deepl-auth-key", "DeepL-Auth-Key "),
    ("bearer", "Bearer "),
    ("prefix \"token\"", "Token "),
];

/// The part of a manifest that says how to authenticate.
#[derive(Default)]
pub(super) struct Security {
    pub sections: Map<String, Value>,
    pub variables: Vec<String>,
    /// The headers and query keys that carry a key, and that no argument may set.
    pub places: Vec<String>,
    /// What the document calls the schemes that are in use.
    schemes: Vec<String>,
}

enum Scheme<'a> {
    /// In a `header`, the `query` or a `cookie`.
    Key {
        place: &'a str,
        name: &'a str,
        prefix: String,
    },
    Bearer,
    Basic,
    Oauth {
        authorize_url: Option<Url>,
        token_url: Url,
    },
}

impl Security {
    /// Of the ways in that `routes` offer, takes the one that most of them accept. A key counts
    /// double, since it spares the CEO registering an app.
    pub fn of(source: &Source, routes: &[&Route], id: &str, base_url: Option<&Url>) -> Self {
        let declared = &source.root["components"]["securitySchemes"];
        let written = |name: &str| source.resolve(&declared[name]).unwrap_or(&Value::Null);
        let choices: Vec<_> = routes.iter().map(|route| route.security(source)).collect();

        let mut uses: IndexMap<Vec<&str>, usize> = entries(declared).map(|(name, _)| (vec![name], 0)).collect();
        for choice in choices.iter().copied().flat_map(items) {
            *uses.entry(entries(choice).map(|(name, _)| name).collect()).or_default() += 1;
        }
        let usable = uses.into_iter().rev().filter_map(|(names, uses)| {
            let schemes = names.iter().map(|name| Some((*name, Scheme::of(written(name), base_url)?)));
            let mut schemes: Vec<_> = schemes.collect::<Option<_>>()?;
            // There is one `auth`, and only a key can go beside it.
            schemes.sort_by_key(|(_, scheme)| scheme.is_plain_key());
            let (first, others) = schemes.split_first()?;
            let weight =
                if matches!(first.1, Scheme::Oauth { .. } | Scheme::Key { place: "cookie", .. }) { 1 } else { 2 };
            others.iter().all(|(_, scheme)| scheme.is_plain_key()).then_some(((uses * weight, weight), schemes))
        });
        let mut builder = Builder { id, is_required: false, names: Names::default(), security: Self::default() };
        let Some((_, schemes)) = usable.max_by_key(|(score, _)| *score) else {
            builder.add(Scheme::Bearer, UNSTATED_HELP.into(), IndexSet::new());
            return builder.security;
        };

        builder.is_required = choices.iter().any(|list| !is_met(list, &[]));
        for (name, scheme) in schemes {
            let scopes = choices.iter().copied().flat_map(items).flat_map(|choice| items(&choice[name]));
            builder.add(scheme, prose(&written(name)["description"], 200), scopes.filter_map(Value::as_str).collect());
            builder.security.schemes.push(name.into());
        }
        builder.security
    }

    /// A sentence for the description of an operation that takes none of the schemes in use. It is
    /// imported even so, since documents often list fewer than their service takes.
    pub fn caveat(&self, source: &Source, route: &Route) -> Option<String> {
        let choices = route.security(source);
        let names: Vec<_> = entries(&choices[0]).filter_map(|(name, _)| identifier(name)).collect();
        (!self.schemes.is_empty() && !is_met(choices, &self.schemes))
            .then(|| format!("It may be refused: it asks for {}, which this tool does not send", names.join(" and ")))
    }
}

/// Whether `schemes` are enough for one of an operation's `choices`.
fn is_met(choices: &Value, schemes: &[String]) -> bool {
    let is_in_use = |(name, _): (&str, _)| schemes.iter().any(|scheme| scheme == name);
    choices.get(0).is_none() || items(choices).iter().any(|choice| entries(choice).all(is_in_use))
}

impl<'a> Scheme<'a> {
    fn of(written: &'a Value, base_url: Option<&Url>) -> Option<Self> {
        match written["type"].as_str()? {
            "apiKey" => {
                let (place, name) = (written["in"].as_str()?, written["name"].as_str()?);
                let words = prose(&written["description"], 1000).to_lowercase();
                let known = PREFIXES.into_iter().find(|(clue, _)| words.contains(clue));
                let prefix =
                    known.filter(|_| name.eq_ignore_ascii_case("authorization")).map_or("", |(_, prefix)| prefix);
                let is_usable = place == "query" || matches!(place, "header" | "cookie") && header_name(name).is_ok();
                is_usable.then(|| Self::Key { place, name, prefix: prefix.into() })
            }
            "http" => match written["scheme"].as_str()? {
                word if word.eq_ignore_ascii_case("bearer") => Some(Self::Bearer),
                word if word.eq_ignore_ascii_case("basic") => Some(Self::Basic),
                word if ["digest", "negotiate"].contains(&word.to_lowercase().as_str()) => None,
                word => Some(Self::Key { place: "header", name: "Authorization", prefix: identifier(word)? + " " }),
            },
            "oauth2" | "openIdConnect" => {
                let url = |flow: &str, key: &str| {
                    let url = Url::options().base_url(base_url).parse(written["flows"][flow][key].as_str()?).ok()?;
                    web_address(url.as_str()).ok()
                };
                let by_code = url("authorizationCode", "authorizationUrl").zip(url("authorizationCode", "tokenUrl"));
                let flow = by_code.map(|(authorize_url, token_url)| (Some(authorize_url), token_url));
                // Toolroom runs no other flow, but a token that the CEO got by one can be pasted.
                Some(match flow.or_else(|| Some((None, url("clientCredentials", "tokenUrl")?))) {
                    Some((authorize_url, token_url)) => Self::Oauth { authorize_url, token_url },
                    None => Self::Bearer,
                })
            }
            _ => None,
        }
    }

    fn is_plain_key(&self) -> bool {
        matches!(self, Self::Key { place: "header" | "query", prefix, .. } if prefix.is_empty())
    }
}

struct Builder<'a> {
    id: &'a str,
    is_required: bool,
    names: Names,
    security: Security,
}

impl Builder<'_> {
    fn add(&mut self, scheme: Scheme, help: String, scopes: IndexSet<&str>) {
        let auth = match scheme {
            Scheme::Bearer => json!({ "type": "bearer", "token": self.ask("Token", true) }),
            Scheme::Basic => {
                json!({ "type": "basic", "username": self.ask("Username", false), "password": self.ask("Password", true) })
            }
            Scheme::Key { place, name, prefix } => {
                let token = self.ask(if prefix.is_empty() { "API key" } else { "Token" }, true);
                self.security.places.push(name.into());
                match place {
                    _ if self.security.sections.contains_key("auth") => {
                        let section = if place == "query" { "query" } else { "headers" };
                        self.section(section)[name] = slot(&token).into();
                        return;
                    }
                    "cookie" => {
                        json!({ "type": "header", "name": "Cookie", "prefix": format!("{name}="), "token": token })
                    }
                    _ if prefix.is_empty() => json!({ "type": place, "name": name, "token": token }),
                    _ => json!({ "type": place, "name": name, "prefix": prefix, "token": token }),
                }
            }
            Scheme::Oauth { authorize_url, token_url } => {
                let (key, start) = authorize_url
                    .map_or(("grant", "client_credentials".to_owned()), |url| ("authorize_url", url.into()));
                *self.section("oauth") = json!({
                    "service_name": self.id,
                    key: start,
                    "token_url": token_url,
                    "scopes": scopes,
                    "client_id_env": self.variable("Client id"),
                    "client_secret_env": self.variable("Client secret"),
                    "redirect_port": REDIRECT_PORT,
                });
                json!({ "type": "oauth" })
            }
        };
        if !help.is_empty() {
            *self.section("credentials_help") = json!({ "text": paragraph([help]) });
        }
        *self.section("auth") = auth;
    }

    fn section(&mut self, name: &str) -> &mut Value {
        self.security.sections.entry(name).or_insert(Value::Null)
    }

    /// A name made from the tool's id, which is never one of Toolroom's own.
    fn variable(&mut self, label: &str) -> String {
        let owner = identifier(self.id).unwrap_or_default().to_shouty_snake_case();
        let is_fit = owner.starts_with(|c: char| c.is_ascii_alphabetic()) && !owner.starts_with("TOOLROOM");
        let name = format!("{}_{}", if is_fit { &owner } else { "SERVICE" }, label.to_shouty_snake_case());
        let name = self.names.take(&[&name]);
        self.security.variables.push(name.clone());
        name
    }

    fn ask(&mut self, label: &str, is_secret: bool) -> String {
        let name = self.variable(label);
        let entry = json!({ "name": name, "label": label, "secret": is_secret, "required": self.is_required });
        match self.section("env_vars") {
            Value::Array(declared) => declared.push(entry),
            section => *section = json!([entry]),
        }
        name
    }
}
