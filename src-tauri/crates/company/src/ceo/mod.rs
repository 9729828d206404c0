//! The CEO's commands.

mod accounts;
mod answers;
mod authoring;
mod connect;
mod export;
mod grants;
mod hosts;
mod import;
mod intake;
mod kits;
mod ledger;
mod models;
mod modes;
mod packing;
mod probe;
mod programs;
mod registers;
mod registry;
mod rules;
mod servers;
mod settings;
mod shelves;
mod sources;
mod staff;
mod tasks;
mod templates;
mod vault;
mod workspace;

use std::sync::Arc;

use serde_json::Value;
use toolroom_kit::{Failure, Outcome, Preview, Result, Status};

pub use self::accounts::Setting;
pub use self::answers::{Answer, Term};
pub use self::authoring::Starter;
pub use self::connect::{ClientView, FileChange, Wiring};
pub use self::export::ExportFormat;
pub use self::grants::{Equipped, LeftOut};
pub use self::import::{Import, ImportItem, ImportKind, ImportReport, ImportStatus, Origin, Original};
pub use self::intake::Intake;
pub use self::models::{ModelsView, NewProvider, ProviderView, Trial};
pub use self::modes::PlanMode;
pub use self::registers::{RegisterPage, RegisterRow};
pub use self::registry::Listing;
pub use self::rules::NewRule;
pub use self::servers::Review;
pub use self::sources::is_git_address;
pub use self::staff::{Hire, Makeover};
pub use self::tasks::{Given, NewTask};
pub use self::templates::TemplateText;
pub use self::workspace::{FileEntry, FileView, FolderListing};
use crate::cabinet::Amendment;
use crate::request::{Matter, Question, Request};
use crate::roster::{Employee, Roster};
use crate::{CallRequest, Company, Event, LedgerEntry, LedgerKind, Mode, Office, random_id, store};

/// The right to run the company. No employee's token or connection ever yields one.
#[derive(Clone)]
pub struct Ceo {
    company: Arc<Company>,
    channel: Channel,
}

/// Where a command comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    /// One of the app's windows.
    Window,
    /// The CLI, which an agent with a shell can run too.
    Terminal,
}

/// A command as the ledger and the popup word it.
struct Decision {
    /// "grant"
    action: &'static str,
    /// "Grant notes to Ada"
    summary: String,
    employee: String,
    employee_name: String,
    tool: String,
    arguments: Value,
}

impl Decision {
    fn new(action: &'static str, summary: String) -> Self {
        let (employee, employee_name, tool) = Default::default();
        Self { action, summary, employee, employee_name, tool, arguments: Value::Object(Default::default()) }
    }

    fn about(self, employee: &Employee) -> Self {
        self.naming(employee.id.as_str(), &employee.name)
    }

    /// For someone who is not on the roster yet, or may be no longer.
    fn naming(self, id: &str, name: &str) -> Self {
        Self { employee: id.into(), employee_name: name.into(), ..self }
    }

    fn on(self, tool: &str) -> Self {
        Self { tool: tool.into(), ..self }
    }

    fn with(self, arguments: Value) -> Self {
        Self { arguments, ..self }
    }
}

impl Company {
    pub fn ceo(self: &Arc<Self>, channel: Channel) -> Ceo {
        Ceo { company: Arc::clone(self), channel }
    }
}

impl Ceo {
    pub fn company(&self) -> &Arc<Company> {
        &self.company
    }

    pub fn office(&self) -> Result<Office> {
        let (paused, kits) = (self.company.roster().settings.paused, self.kits());
        Ok(Office { employees: self.staff()?, tools: self.tools()?, problems: self.problems(), paused, kits })
    }

    /// The faults in the manifests that show on no tool or employee.
    pub fn problems(&self) -> Vec<String> {
        let roster = self.company.roster();
        roster
            .settings_problem
            .iter()
            .cloned()
            .chain(roster.idle_restrictions())
            .map(|problem| problem.to_string())
            .collect()
    }

    /// Makes a call in an employee's name, with that employee's access.
    pub async fn call_as(&self, mut request: CallRequest) -> Result<Outcome> {
        let roster = self.company.roster();
        let employee = roster.employee(&request.employee)?;
        request.employee = employee.id.to_string();
        if self.is_in_doubt() && !employee.is_outside_agent() {
            let decision = Decision::new("call", format!("Make a call as {}", employee.name)).about(employee);
            let call = serde_json::json!({ "call": request.target, "arguments": request.arguments });
            self.confirm(&decision.with(call), &["The terminal uses a founder's tools for this one call.".into()])
                .await?;
        }
        Ok(self.company.call(request).await)
    }

    /// Whether this may be an agent at the keyboard, with the real CEO at hand to say.
    fn is_in_doubt(&self) -> bool {
        self.channel == Channel::Terminal && self.company.mode == Mode::Desktop
    }

    /// Returns once a command with these `effects` is known to be the CEO's own.
    async fn confirm(&self, decision: &Decision, effects: &[String]) -> Result<()> {
        if !self.is_in_doubt() {
            return Ok(());
        }
        let why = "This was typed in a terminal, where an agent could have typed it.";
        let question = Question {
            employee: decision.employee.clone(),
            employee_name: decision.employee_name.clone(),
            tool: decision.tool.clone(),
            action: decision.action.into(),
            arguments: decision.arguments.clone(),
            preview: Some(Preview::List { title: "If you confirm".into(), items: effects.into(), more: 0 }),
            ..Question::new(Matter::Command, decision.summary.clone(), why)
        };
        let asked = Asked(&self.company, self.company.raise(&random_id("command", 8)?, question)?);
        let answered = self.company.await_answer(&asked.1.id, None).await?;
        match answered.state {
            crate::request::State::Approved => Ok(()),
            _ => {
                let detail = answered.obstacle().map(|obstacle| obstacle.message).unwrap_or_default();
                Err(Failure::new(
                    "not_confirmed",
                    format!("Toolroom's window did not confirm this. {detail}").trim_end(),
                ))
            }
        }
    }

    /// Changes the manifests as `plan` says, once any widening of access is confirmed.
    async fn amend(&self, decision: Decision, plan: impl Fn(&Roster) -> Result<Vec<Amendment>>) -> Result<()> {
        let mut confirmed = Vec::new();
        while let Err(widenings) =
            self.company.amend(&plan, |effect| !self.is_in_doubt() || confirmed.contains(effect))?
        {
            self.confirm(&decision, &widenings).await?;
            confirmed = widenings;
        }
        self.enact(decision, |_| Ok(()))
    }

    /// Does a decision's work in the database and records it, durably and as one.
    fn enact<T>(
        &self,
        decision: Decision,
        work: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        let Decision { action, summary, employee, employee_name, tool, arguments } = decision;
        let outcome = self.company.scrubbed_outcome(&tool, Outcome::new(Status::Success, summary));
        let arguments = self.company.scrubbed(&tool, arguments);
        let entry = LedgerEntry::new(LedgerKind::Decision, &random_id("d", 8)?, self.company.now(), action, &outcome);
        let entry =
            LedgerEntry { employee, employee_name, tool, arguments: store::ledger::abridged(&arguments), ..entry };
        let result = self.company.store.durably(|db| store::ledger::record(db, &entry, None).and(work(db)))?;
        self.company.tell(Event::Ledger);
        Ok(result)
    }
}

/// A command's question, which is withdrawn when the terminal stops waiting for it.
struct Asked<'a>(&'a Company, Request);

impl Drop for Asked<'_> {
    fn drop(&mut self) {
        if let Err(error) = self.0.withdraw(&self.1) {
            tracing::warn!(%error, "cannot withdraw a request");
        }
    }
}

fn one_line<'a>(what: &str, text: &'a str, max_chars: usize) -> Result<&'a str> {
    let text = text.trim();
    if text.is_empty() || text.chars().count() > max_chars || text.contains(char::is_control) {
        return Err(Failure::invalid(format!("A {what} is one line of 1 to {max_chars} characters.")));
    }
    Ok(text)
}
