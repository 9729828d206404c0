//! The one request that a tool has while it needs setting up, however many employees wait on it.

use serde_json::{Value, json};
use toolroom_kit::Result;

use super::{Account, Need};
use crate::request::{Matter, Question, Request, State};
use crate::roster::Employee;
use crate::store::requests;
use crate::{Company, Event};

impl Company {
    pub(crate) fn ask_for_setup(&self, account: &Account, employee: &Employee, action: &str) -> Result<Request> {
        let blank = Question::new(Matter::Setup { sign_in: false }, String::new(), "");
        let first = Question { tool: account.tool.id.clone(), action: action.into(), ..blank }.of(employee);
        let request =
            self.raise(&format!("setup {}", account.tool.id), worded(first, account, Some(&employee.name)))?;
        self.reword(&request, account, Some(&employee.name))?;
        // The CEO may have given the last thing since `account` was read.
        self.settle_setups().map(|()| request)
    }

    /// To be called when a setting, a sign-in or the vault has changed.
    pub(crate) fn setup_changed(&self) -> Result<()> {
        self.tell(Event::Office);
        self.settle_setups()
    }

    /// Closes the requests of tools that now have all they need, and brings the others up to date.
    pub(crate) fn settle_setups(&self) -> Result<()> {
        let roster = self.roster();
        for request in self.open_requests()?.iter().filter(|it| matches!(it.question.matter, Matter::Setup { .. })) {
            let Some(tool) = roster.tools.get(&request.question.tool).filter(|tool| tool.is_ready()) else {
                self.withdraw(request)?;
                continue;
            };
            let account = self.account(tool)?;
            if account.needs().is_empty() {
                let now = self.now();
                self.store
                    .with(|db| request.close(db, State::Approved, "", now).and(requests::spend(db, &request.id)))?;
                self.tell(Event::Requests);
                self.tell(Event::Ledger);
            } else {
                self.reword(request, &account, None)?;
            }
        }
        Ok(())
    }

    fn reword(&self, request: &Request, account: &Account, joiner: Option<&str>) -> Result<()> {
        let changed = self.store.with(|db| {
            let Some(stored) = requests::get(db, &request.id)? else { return Ok(false) };
            requests::reword(db, &request.id, &worded(stored.question, account, joiner))
        })?;
        if changed {
            self.tell(Event::Requests);
        }
        Ok(())
    }
}

fn worded(question: Question, account: &Account, joiner: Option<&str>) -> Question {
    let earlier = question.arguments["asked_by"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let mut askers: Vec<_> = earlier.collect();
    askers.extend(joiner.filter(|name| !askers.contains(name)));
    let who = match askers[..] {
        [one, other] => format!("{one} and {other} need"),
        [first, ref others @ ..] if !others.is_empty() => format!("{first} and {} others need", others.len()),
        _ => format!("{} needs", question.employee_name),
    };

    let (needs, tool) = (account.needs(), account.tool.name());
    let sign_in = needs.iter().any(|need| matches!(need, Need::SignIn(_)));
    let title = match needs.first() {
        Some(Need::Vault(_)) => format!("{who} the vault unlocked for {tool}"),
        _ if sign_in => format!("{who} you to sign in for {tool}"),
        _ => format!("{who} you to set up {tool}"),
    };
    let scopes = account.tool.oauth().map(|oauth| &oauth.scopes.0);
    let arguments =
        json!({ "asked_by": askers, "service": account.service_name(), "scopes": scopes.unwrap_or(&Vec::new()) });
    Question { matter: Matter::Setup { sign_in }, title, why: account.missing().join(" "), arguments, ..question }
}
