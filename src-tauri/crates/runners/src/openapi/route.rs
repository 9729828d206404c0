//! The operations of a document.

use heck::ToTitleCase;
use indexmap::IndexMap;
use serde_json::Value;
use toolroom_kit::Risk;
use toolroom_kit::http::Url;
use toolroom_kit::json::items;

use super::source::{Source, address, entries};
use super::text::{Names, Unsupported, paragraph, prose, snake_case};

const METHODS: [&str; 7] = ["get", "head", "options", "post", "put", "patch", "delete"];
const MAX_SUMMARY_CHARS: usize = 120;
const MAX_DESCRIPTION_CHARS: usize = 300;

pub(super) struct Route<'a> {
    /// The action that it would become. It does not depend on which others are picked.
    pub name: String,
    pub method: String,
    pub path: &'a str,
    /// What it shares with the other methods of its path.
    shared: &'a Value,
    pub operation: &'a Value,
}

pub(super) fn routes(source: &Source) -> Vec<Route<'_>> {
    let mut names = Names::default();
    let mut routes = Vec::new();
    for (path, shared) in entries(&source.root["paths"]).filter(|(path, _)| !path.starts_with("x-")) {
        let shared = source.resolve(shared).unwrap_or(shared);
        for (method, operation) in entries(shared).filter(|(method, _)| METHODS.contains(method)) {
            let name = operation["operationId"].as_str().and_then(snake_case);
            let name = name.or_else(|| snake_case(&format!("{method} {path}"))).unwrap_or_default();
            routes.push(Route { name: names.take(&[&name]), method: method.to_uppercase(), path, shared, operation });
        }
    }
    routes
}

impl<'a> Route<'a> {
    pub fn risk(&self) -> Risk {
        if matches!(self.method.as_str(), "GET" | "HEAD") { Risk::Read } else { Risk::Destructive }
    }

    pub fn summary(&self) -> String {
        let texts = [&self.operation["summary"], &self.operation["description"], &self.shared["summary"]];
        texts.into_iter().map(|text| prose(text, MAX_SUMMARY_CHARS)).find(|text| !text.is_empty()).unwrap_or_default()
    }

    pub fn description(&self) -> String {
        let summary = prose(&self.operation["summary"], MAX_SUMMARY_CHARS);
        let description = prose(&self.operation["description"], MAX_DESCRIPTION_CHARS);
        let summary = match summary {
            _ if summary.is_empty() && description.is_empty() => {
                format!("{} ({} {})", self.name.to_title_case(), self.method, self.path)
            }
            _ if description.starts_with(&summary) => String::new(),
            summary => summary,
        };
        let warning = if self.operation["deprecated"] == true { "Deprecated" } else { "" };
        paragraph([warning.into(), summary, description])
    }

    /// The servers that it has in place of the document's.
    pub fn own_servers(&self) -> impl Iterator<Item = Url> {
        let own = [&self.operation["servers"], &self.shared["servers"]].into_iter().find(|list| list.get(0).is_some());
        own.into_iter().flat_map(items).filter_map(address)
    }

    /// The ways to authenticate that it takes, each a map of the schemes that go together.
    pub fn security(&self, source: &'a Source) -> &'a Value {
        self.operation.get("security").unwrap_or(&source.root["security"])
    }

    pub fn parameters(&self, source: &'a Source) -> Result<Vec<&'a Value>, Unsupported> {
        let mut by_place = IndexMap::new();
        for parameter in items(&self.shared["parameters"]).iter().chain(items(&self.operation["parameters"])) {
            let parameter = source.resolve(parameter)?;
            by_place.insert((parameter["in"].as_str(), parameter["name"].as_str()), parameter);
        }
        Ok(by_place.into_values().collect())
    }
}
