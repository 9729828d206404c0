//! Can the tool's programs run here, and has its code been read since it last changed?

use std::sync::Arc;

use serde_json::json;
use toolroom_kit::{Failure, Outcome, Preview, Result, Status};

use super::{Attempt, Refusal, Step};
use crate::request::{Matter, Question};
use crate::roster::{Employee, Roster, Tool};
use crate::store::unconfined;
use crate::{Company, until};

impl Company {
    /// The step to take first, if there is one. Nothing is asked or run for someone who lacks the tool.
    pub(super) async fn make_ready(
        self: &Arc<Self>,
        roster: &Roster,
        employee: &Employee,
        call: &Attempt,
    ) -> Result<Option<Step>, Refusal> {
        let is_usable = |tool: &&Arc<Tool>| tool.runs_programs && tool.is_ready() && employee.holds(tool).is_some();
        let Some(tool) = roster.tools.get(&call.tool).filter(is_usable) else { return Ok(None) };
        let ask = |key: &str, question: Question| {
            let question = Question { tool: tool.id.clone(), action: call.action.clone(), ..question }.of(employee);
            Ok(Some(Step::Wait(self.raise(&format!("{key} {}", tool.id), question)?.into())))
        };
        if let Some(lack) = self.lacks_consent(&tool.id)? {
            let effect = "It could read and change all that you can, your keys included, and reach any host.";
            let title = format!("{} wants to run {} with no sandbox", employee.name, tool.name());
            let why = format!("{} {effect} {}", lack.message, lack.hints.join(" "));
            return ask("unconfined", Question::new(Matter::Unconfined, title, why));
        }
        if self.is_study_due(tool) {
            let busy = Failure::new("installing", format!("{} is being installed. Nothing ran.", tool.id))
                .hint("Repeat the call.");
            let studied = until(self.run_deadline(call), self.study(&tool.id)).await;
            return studied
                .ok_or(Outcome::because(Status::Pending, busy))?
                .map(|()| Some(Step::Again))
                .map_err(Into::into);
        }
        let packages: Vec<_> = tool.study.iter().flat_map(|study| study.unaccepted()).collect();
        if packages.is_empty() {
            return Ok(None);
        }
        let (title, why) = (
            format!("{} needs packages installed", tool.name()),
            "Its code asks for them, and they run as part of it.",
        );
        let preview = Some(Preview::List { title: "From your package index".into(), items: packages.clone(), more: 0 });
        let (key, arguments) = (format!("install {packages:?}"), json!({ "packages": packages }));
        ask(&key, Question { preview, arguments, ..Question::new(Matter::Install { packages }, title, why) })
    }

    /// Why a tool's programs cannot run, if there is no sandbox and the CEO has not said to do without.
    pub(crate) fn lacks_consent(&self, tool: &str) -> Result<Option<Failure>> {
        match self.sandbox.check() {
            Err(lack) if !self.store.with(|db| unconfined::has(db, tool))? => Ok(Some(lack)),
            _ => Ok(None),
        }
    }

    /// Consent counts only while there is no sandbox.
    pub(crate) fn runs_unconfined(&self, tool: &str) -> Result<bool> {
        self.lacks_consent(tool)?.map_or(Ok(self.sandbox.check().is_err()), Err)
    }
}
