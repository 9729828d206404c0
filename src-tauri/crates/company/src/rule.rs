//! The CEO's standing answers.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use toolroom_kit::{ActionSpec, Failure, Result, WorkPath};
use toolroom_workspace::Workspace;
use ts_rs::TS;

use crate::manifest::EmployeeId;
use crate::roster::unknown;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Rule {
    pub id: u64,
    pub employee: EmployeeId,
    pub tool: String,
    pub action: String,
    pub effect: Effect,
    pub only: Option<Narrowing>,
    #[ts(type = "string | null")]
    pub expires_at: Option<Timestamp>,
}

/// From the most lenient to the strictest. Of the rules that cover a call, the strictest wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Always,
    Ask,
    Never,
}

/// Limits a rule to calls with this value for an argument. A path covers all that is inside it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Narrowing {
    pub argument: String,
    pub value: Value,
}

impl Narrowing {
    /// This narrowing with a value that the action's argument can have.
    pub(crate) fn fitted(self, spec: &ActionSpec) -> Result<Self> {
        let Self { argument, value } = self;
        let properties = spec.input_schema.get("properties").and_then(Value::as_object);
        let Some(property) = properties.and_then(|properties| properties.get(&argument)) else {
            return Err(unknown(
                "argument",
                &argument,
                properties.into_iter().flat_map(|properties| properties.keys()),
            ));
        };
        // On a command line, the folder `2024` looks like a number.
        let fitting = [value.clone(), value.to_string().into()]
            .into_iter()
            .find(|value| jsonschema::validator_for(property).is_ok_and(|schema| schema.is_valid(value)));
        let value = fitting.ok_or_else(|| Failure::invalid(format!("`{argument}` cannot be {value}.")))?;
        if let Some(path) = value.as_str().filter(|_| property["format"] == WorkPath::FORMAT) {
            WorkPath::new(path)?;
        }
        Ok(Self { argument, value })
    }
}

impl Rule {
    /// Whether the two cover the same calls, and both expire or both last.
    pub(crate) fn replaces(&self, other: &Self) -> bool {
        self.shares_action(other) && self.only == other.only && self.expires_at.is_some() == other.expires_at.is_some()
    }

    /// Whether `other` would stay, and win in every call that this rule covers.
    pub(crate) fn is_overruled_by(&self, other: &Self) -> bool {
        let covers_as_much = self.shares_action(other) && (other.only.is_none() || other.only == self.only);
        let lasts_as_long = other.expires_at.is_none_or(|end| self.expires_at.is_some_and(|own| own <= end));
        covers_as_much && lasts_as_long && other.effect > self.effect && !self.replaces(other)
    }

    fn shares_action(&self, other: &Self) -> bool {
        (&self.employee, &self.tool, &self.action) == (&other.employee, &other.tool, &other.action)
    }

    /// Whether it asks about or forbids one command of a shell's chain. A rule that allows is never
    /// stretched like this: it covers only the very text that it names.
    pub(crate) fn restrains(&self, command: &str) -> bool {
        let only = self.only.as_ref().filter(|only| only.argument == "command" && self.effect != Effect::Always);
        only.and_then(|only| only.value.as_str()).is_some_and(|ruled| {
            let mut words = command.split_whitespace();
            ruled.split_whitespace().all(|word| words.next() == Some(word))
        })
    }

    pub(crate) fn covers(&self, spec: &ActionSpec, arguments: &Value, workspace: Option<&Workspace>) -> bool {
        let Some(Narrowing { argument, value }) = &self.only else { return true };
        let property = spec.input_schema.get("properties").map_or(&Value::Null, |properties| &properties[argument]);
        let given = arguments.get(argument).filter(|given| !given.is_null()).unwrap_or(&property["default"]);
        if property["format"] != WorkPath::FORMAT {
            return given == value || given.is_number() && given.as_f64() == value.as_f64();
        }

        // A path is known by its spelling, and by where its symlinks lead.
        let places = |path: &Value| {
            let spelled = WorkPath::new(path.as_str()?).ok()?;
            let real = workspace.map_or(Ok(spelled.clone()), |workspace| workspace.resolve(&spelled)).ok()?;
            Some([spelled, real])
        };
        match (self.effect, places(given), places(value)) {
            (Effect::Always, Some(given), Some([ruled, _])) => given.iter().all(|place| place.is_within(&ruled)),
            (Effect::Always, ..) => false,
            // Acting on a folder reaches what is inside it.
            (_, Some(given), Some(ruled)) => {
                given.iter().any(|given| ruled.iter().any(|ruled| given.is_within(ruled) || ruled.is_within(given)))
            }
            _ => true,
        }
    }
}
