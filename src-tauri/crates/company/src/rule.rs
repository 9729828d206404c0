//! The CEO's standing answers.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use toolroom_kit::{ActionSpec, WorkPath};
use toolroom_workspace::Workspace;
use ts_rs::TS;

use crate::manifest::EmployeeId;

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

impl Rule {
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
