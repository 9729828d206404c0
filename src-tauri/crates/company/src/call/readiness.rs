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
        if let Some(lack) = self.lacks_consent(tool)? {
            let effect = "It could read and change all that you can, your keys included, and reach any host.";
            let title = format!("{} wants to run {} with no sandbox", employee.name, tool.name());
            let why = format!("{} {effect} {}", lack.message, lack.hints.join(" "));
            let code = self.code_of(tool);
            return ask(&format!("unconfined {code}"), Question::new(Matter::Unconfined { code }, title, why));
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
        let packages = tool.unaccepted_packages();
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
    pub(crate) fn lacks_consent(&self, tool: &Tool) -> Result<Option<Failure>> {
        match self.sandbox.check() {
            Err(lack) => {
                let code = self.code_of(tool);
                Ok((!self.store.with(|db| unconfined::has(db, &tool.id, &code))?).then_some(lack))
            }
            Ok(()) => Ok(None),
        }
    }

    /// Changes with what the tool would run, so that no consent passes to other code under its id.
    pub(crate) fn code_of(&self, tool: &Tool) -> String {
        let commands = tool.manifest.commands.as_ref().map(|commands| commands.powers());
        blake3::hash(format!("{:?}", (&tool.owner, tool.manifest.kind(), commands, self.stamp(tool))).as_bytes())
            .to_string()
    }

    /// Ends the workers and withdraws the requests that a new roster has left with no ground.
    pub(crate) fn settle_programs(&self) -> Result<()> {
        let roster = self.roster();
        self.workshop.dismiss_unwanted(&roster);
        self.withdraw_where(|request| {
            let tool = roster.tools.get(&request.question.tool);
            match &request.question.matter {
                Matter::Install { packages } => tool
                    .and_then(|tool| tool.study.as_ref())
                    .is_none_or(|study| !packages.iter().all(|package| study.survey.packages.contains(package))),
                Matter::Unconfined { .. } | Matter::Egress(_) => tool.is_none(),
                _ => false,
            }
        })
    }

    /// Consent counts only while there is no sandbox.
    pub(crate) fn runs_unconfined(&self, tool: &Tool) -> Result<bool> {
        self.lacks_consent(tool)?.map_or(Ok(self.sandbox.check().is_err()), Err)
    }
}
