//! Models and tasks.

use serde::{Serialize, Serializer};
use serde_json::json;
use toolroom_company::{Agenda, Given, Goal, ModelsView, Task, TaskCall, TaskView, Trial};

use super::{Names, NamingText, Text, gist, lines, one_line, table, time, word};

pub fn call_line(call: &TaskCall) -> String {
    let ended = call.outcome.as_ref().map_or("not made".into(), |it| format!("{} {}", it.status, gist(&it.message)));
    format!("  {} {}: {}", gist(&call.name), gist(&call.arguments.to_string()), ended.trim_end())
}

impl Text for ModelsView {
    fn text(&self) -> String {
        let providers = self.providers.iter().map(|it| {
            let key = if it.has_key { "in the vault" } else { "none" };
            [
                it.name.clone(),
                word(it.provider.wire),
                it.provider.url.clone(),
                it.provider.context_tokens.to_string(),
                key.into(),
            ]
        });
        let tiers = self.tiers.iter().map(|(tier, choice)| [word(tier), choice.provider.clone(), choice.model.clone()]);
        lines([
            table(
                "There is no provider. `toolroom models add` adds one.",
                ["PROVIDER", "WIRE", "URL", "CONTEXT", "KEY"],
                providers,
            ),
            table("No tier has a model. `toolroom models use` gives it one.", ["TIER", "PROVIDER", "MODEL"], tiers),
            format!("{} of today's {} tokens are used.", self.spent_today, self.daily_token_budget),
        ])
    }
}

impl Text for Trial {
    fn text(&self) -> String {
        let Self { model, calls_tools, tokens, milliseconds } = self;
        let how =
            if *calls_tools { "and called the tool" } else { "but did not call the tool, so it may do tasks badly" };
        format!("{model} answered in {milliseconds} ms with {tokens} tokens, {how}.")
    }
}

impl Text for Given {
    fn text(&self) -> String {
        self.message.clone()
    }
}

impl Text for Task {
    fn text(&self) -> String {
        let Self { id, state, usage, message, .. } = self;
        format!("Task {id}: {}, {} tokens. {message}", word(state), usage.total()).trim_end().into()
    }
}

impl NamingText for Vec<Task> {
    fn text(&self, names: &Names) -> String {
        let rows = self.iter().map(|task| {
            let Task { id, employee, state, usage, created_at, text, .. } = task;
            [
                id.to_string(),
                time(*created_at),
                names.of(employee.as_str()),
                word(state),
                usage.total().to_string(),
                gist(text),
            ]
        });
        table("There are no tasks.", ["ID", "GIVEN", "EMPLOYEE", "STATE", "TOKENS", "TASK"], rows)
    }
}

impl Text for TaskView {
    fn text(&self) -> String {
        let steps = self.steps.iter().flat_map(|step| {
            let head = format!("Step {}, by {}: {}", step.number, step.model, step.text.trim().replace('\n', "\n  "));
            [head.trim_end().into()].into_iter().chain(step.calls.iter().map(call_line))
        });
        lines([self.task.text(), self.task.text.clone()].into_iter().chain(steps).chain(sent(self)))
    }
}

fn sent(view: &TaskView) -> impl Iterator<Item = String> {
    view.deliveries.iter().map(|file| one_line(&format!("Sent: {}", file.path.display())))
}

/// A task that has been followed, so that only its end is news.
pub struct Ending(pub TaskView);

impl Serialize for Ending {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = json!(self.0);
        fields["answer"] = self.0.answer().into();
        fields.serialize(serializer)
    }
}

impl Text for Ending {
    fn text(&self) -> String {
        lines([self.0.answer().trim().into()].into_iter().chain(sent(&self.0)).chain([self.0.task.text()]))
    }
}

impl Text for Agenda {
    fn text(&self) -> String {
        let goal = |Goal { id, title, status, tasks, .. }: &Goal| {
            let tasks =
                tasks.iter().map(|task| format!("  {}. {} ({})", task.number, gist(&task.title), word(task.status)));
            lines([format!("Goal {id}: {} ({})", gist(title), word(status))].into_iter().chain(tasks))
        };
        let plan =
            self.plan.iter().map(|it| format!("Plan, revision {}: {}\n{}", it.revision, gist(&it.title), it.markdown));
        let skill = self.skill.iter().map(|name| format!("Active skill: {}", gist(name)));
        let text = lines(skill.chain(self.goals.iter().map(goal)).chain(plan));
        if text.is_empty() { "No plan, active skill or goal.".into() } else { text }
    }
}

impl Text for Vec<String> {
    fn text(&self) -> String {
        lines(self.iter().map(|name| one_line(name)))
    }
}
