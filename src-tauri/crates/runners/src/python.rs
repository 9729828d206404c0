//! `type: python`: actions that the tool's worker has described, and carries out.

use std::sync::Arc;

use futures::future::BoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use toolroom_kit::{ActionSpec, Call, Failure, Plan, Reply, Result, Risk, Runner, Status, Toolset};

/// An action as the worker describes it. Its keys are a stored format.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Described {
    pub name: String,
    pub description: String,
    pub input_schema: Map<String, Value>,
}

#[derive(Deserialize)]
struct Answer {
    status: Status,
    message: Option<String>,
    #[serde(default)]
    data: Value,
    code: Option<String>,
    #[serde(default)]
    hints: Vec<String>,
    #[serde(default)]
    critical: bool,
    #[serde(default)]
    steps: Vec<Step>,
}

/// What a WebQA tool tells its case recorder.
#[derive(Deserialize)]
struct Step {
    description: String,
    status: String,
}

struct Remote(ActionSpec);

/// Nothing says what foreign code does, so each action asks until the manifest gives it a risk.
pub fn toolset(actions: &[Described]) -> Toolset {
    let runner = |Described { name, description, input_schema }| {
        Arc::new(Remote(ActionSpec { name, description, risk: Risk::Destructive, input_schema })) as Arc<dyn Runner>
    };
    Toolset { actions: actions.iter().cloned().map(runner).collect(), ..Toolset::new("python").with_programs() }
}

impl Runner for Remote {
    fn spec(&self) -> &ActionSpec {
        &self.0
    }

    fn prepare(&self, _: Arc<Value>, _: Call) -> BoxFuture<'static, Result<Plan>> {
        Box::pin(std::future::ready(Ok(Plan::default())))
    }

    fn run(&self, arguments: Arc<Value>, call: Call) -> BoxFuture<'static, Result<Reply>> {
        let caller = json!({ "id": call.caller().id, "name": call.caller().name });
        let message = json!({ "call": { "action": self.0.name, "arguments": arguments, "caller": caller } });
        Box::pin(async move {
            let answer = serde_json::from_value(call.processes()?.ask_worker(message).await?);
            answer
                .map(reply)
                .map_err(|error| Failure::new("tool_error", format!("The tool's answer is garbled: {error}.")))
        })
    }
}

fn reply(Answer { status, message, data, code, hints, critical, steps }: Answer) -> Reply {
    // The ledger keeps an outcome's message, and so the steps.
    let steps = steps.iter().map(|step| format!("Step {}: {}", step.status, step.description));
    let message = message.into_iter().filter(|text| !text.is_empty()).chain(steps).collect::<Vec<_>>().join("\n");
    let reply = match status {
        Status::Success => Reply::done(message),
        Status::Warning => Reply::warning(message),
        Status::CannotVerify => Reply::cannot_verify(message),
        _ => Reply::failed(Failure { critical, ..Failure::new(code.as_deref().unwrap_or("tool_error"), message) }),
    };
    hints.into_iter().fold(reply.with(data), Reply::hint)
}
