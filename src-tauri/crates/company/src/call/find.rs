//! `toolroom_find`.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use toolroom_kit::Reply;

use crate::roster::{Action, Employee, Roster, Tool};

/// Search the tools. Returns actions that you may call now, with their schemas, and tools that you
/// could ask the CEO for.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Find {
    /// Words for what you want to do. Leave out to list everything.
    #[serde(default)]
    #[schemars(length(max = 1000))]
    query: String,
    /// How many actions to return.
    #[serde(default = "Find::default_limit")]
    #[schemars(range(min = 1, max = 50))]
    limit: usize,
}

impl Find {
    fn default_limit() -> usize {
        10
    }

    pub fn search(&self, roster: &Roster, employee: &Employee) -> Reply {
        let words: Vec<_> = self
            .query
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect();
        let rank = |tool: &Tool, action: &Action| {
            let score = score(&words, tool, action);
            (score > 0 || words.is_empty()).then(|| Reverse((score, tool.manifest.priority())))
        };

        let mut held: Vec<_> =
            roster.callable(employee).filter_map(|(tool, action)| Some((rank(tool, action)?, tool, action))).collect();
        held.sort_by_key(|(rank, ..)| *rank);
        let actions: Vec<_> = held.iter().take(self.limit).map(|(_, tool, action)| described(tool, action)).collect();

        let askable = roster
            .tools
            .values()
            .filter(|tool| tool.is_ready() && tool.admits(employee) && employee.holds(tool).is_none());
        let mut askable: Vec<_> = askable
            .filter_map(|tool| Some((tool.actions.iter().filter_map(|action| rank(tool, action)).min()?, tool)))
            .collect();
        askable.sort_by_key(|(rank, _)| *rank);
        let askable = askable
            .iter()
            .take(self.limit)
            .map(|(_, tool)| json!({ "tool": tool.id, "description": tool.description() }));

        Reply::data(json!({ "actions": actions, "total": held.len(), "can_request": askable.collect::<Vec<_>>() }))
    }
}

/// A word counts most in a name, then in the action's description, then in the tool's.
fn score(words: &[String], tool: &Tool, action: &Action) -> usize {
    let use_when = tool.manifest.use_when.as_ref().map(Value::to_string).unwrap_or_default();
    let fields = [
        (4, &*action.name),
        (4, &tool.id),
        (4, tool.name()),
        (2, &action.description),
        (1, tool.description()),
        (1, &use_when),
    ];
    let hits = |text: String| words.iter().filter(|word| text.contains(*word)).count();
    fields.into_iter().map(|(weight, text)| weight * hits(text.to_lowercase())).sum()
}

fn described(tool: &Tool, action: &Action) -> Value {
    let examples = tool.manifest.examples.as_ref().and_then(Value::as_array).into_iter().flatten();
    let example =
        examples.filter(|example| example["action"] == *action.name).find_map(|example| example.get("arguments"));
    let fields = [
        ("tool", json!(tool.id)),
        ("action", json!(action.name)),
        ("description", json!(action.description)),
        ("risk", json!(action.risk)),
        ("use_when", json!(tool.manifest.use_when)),
        ("dont_use_when", json!(tool.manifest.dont_use_when)),
        ("input_schema", json!(action.spec().input_schema)),
        ("example", json!(example)),
    ];
    fields.into_iter().filter(|(_, value)| !value.is_null()).collect()
}
