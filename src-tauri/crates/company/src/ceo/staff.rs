//! Hiring, firing, profiles, pauses and tokens.

use std::fs;
use std::path::PathBuf;

use serde_json::json;
use toolroom_kit::{Failure, Result};

use super::grants::BLANK_HOLDINGS;
use super::{Ceo, Decision, one_line, settings};
use crate::cabinet::Amendment;
use crate::home::{cannot, folders_in};
use crate::manifest::{Edit, EmployeeId, HOSTED, Slot};
use crate::roster::{Employee, Roster};
use crate::store::{folders, hosts, ledger, rules, tokens};
use crate::{EmployeeView, Event, Look, TaskState, random_id};

pub(super) const MAX_NAME_CHARS: usize = 80;
const DEFAULT_ROLE: &str = "Agent";

#[derive(Debug, Clone, Default)]
pub struct Hire {
    pub name: String,
    pub role: Option<String>,
    /// A project folder to work in.
    pub workspace: Option<PathBuf>,
    /// Whether Toolroom runs them, and no outside agent.
    pub hosted: bool,
}

/// What is not given stays as it is.
#[derive(Debug, Clone, Default)]
pub struct Makeover {
    pub name: Option<String>,
    pub role: Option<String>,
    pub look: Option<Look>,
}

impl Ceo {
    pub fn staff(&self) -> Result<Vec<EmployeeView>> {
        let roster = self.company.roster();
        roster.employees.values().map(|employee| self.company.employee_view(&roster, employee)).collect()
    }

    pub fn employee(&self, id_or_name: &str) -> Result<EmployeeView> {
        let roster = self.company.roster();
        self.company.employee_view(&roster, roster.employee(id_or_name)?)
    }

    /// Hires someone, who holds nothing.
    pub async fn hire(&self, hire: Hire) -> Result<EmployeeView> {
        let home = self.company.home();
        let name = checked_name(&hire.name)?;
        let role = one_line(
            "role",
            hire.role.as_deref().filter(|role| !role.trim().is_empty()).unwrap_or(DEFAULT_ROLE),
            MAX_NAME_CHARS,
        )?;
        let hosting = if hire.hosted { HOSTED } else { "self" };
        let mut profile = vec![Edit::set("name", name), Edit::set("role", role), Edit::set("hosting", hosting)];
        if let Some(folder) = &hire.workspace {
            profile
                .push(Edit::set("workspace", crate::Home::project_folder(folder, &home.guarded()?)?.to_string_lossy()));
        }

        let id = self.reserve_id()?;
        let decision =
            Decision::new("hire", format!("Hire {name}")).with(json!({ "role": role, "workspace": hire.workspace }));
        let decision = decision.naming(id.as_str(), name);
        let hired = self.amend(decision, |roster| {
            check_is_free(roster, name, &id)?;
            let holdings = Amendment::Edit(Slot::Holdings(id.clone()), BLANK_HOLDINGS, Vec::new());
            Ok(vec![holdings, Amendment::Edit(Slot::Profile(id.clone()), "", profile.clone())])
        });
        hired.await.inspect_err(|_| _ = fs::remove_dir(home.own_workspace(&id)))?;
        self.employee(id.as_str())
    }

    /// Takes the next id by making its workspace. An id is never used twice, since old manifests
    /// and the ledger still name it.
    fn reserve_id(&self) -> Result<EmployeeId> {
        let _one_at_a_time = self.company.cabinet.lock();
        let home = self.company.home();
        let used = [home.employees(), home.workspaces(), home.former()].map(|parent| folders_in(&parent));
        let mut used = used.into_iter().collect::<Result<Vec<_>>>()?.concat();
        // Someone whose folders were deleted by hand may still have tokens, rules and records.
        used.extend(self.company.store.with(ledger::highest_employee)?);
        let highest = used.iter().filter_map(|name| name.get(..5)?.parse::<u32>().ok()).max().unwrap_or(1);
        let id =
            EmployeeId::numbered(highest + 1).ok_or_else(|| Failure::new("full", "The employee ids have run out."))?;
        let workspace = home.own_workspace(&id);
        fs::create_dir_all(&workspace).map_err(cannot("create", &workspace))?;
        Ok(id)
    }

    /// Ends an employee's access. Its manifests move to `former/`, and its workspace stays.
    pub async fn fire(&self, id_or_name: &str) -> Result<EmployeeView> {
        let roster = self.company.roster();
        let employee = roster.employee(id_or_name)?;
        let (id, view) = (&employee.id, self.company.employee_view(&roster, employee)?);
        let place = self.company.home().former().join(random_id(id.as_str(), 2)?);
        let decision = Decision::new("fire", format!("Fire {}", employee.name)).about(employee);
        self.amend(decision, |_| Ok(vec![Amendment::Retire(Slot::Profile(id.clone()), place.clone())])).await?;

        self.company.store.durably(|db| {
            view.folders.iter().try_for_each(|folder| folders::forget(db, id, &folder.path))?;
            tokens::end_all(db, id)
                .and(rules::remove_of_employee(db, id))
                .and(hosts::remove_of_employee(db, id.as_str()))
        })?;
        for task in self.company.unfinished_tasks()?.iter().filter(|task| task.employee == *id) {
            self.company.end_task(task.id, TaskState::Cancelled, None)?;
        }
        self.company.withdraw_where(|request| request.question.employee == id.as_str())?;
        self.company.forget_browsers(id.as_str()).await?;
        Ok(view)
    }

    /// Changes what an employee is called, does or looks like.
    pub async fn make_over(&self, id_or_name: &str, Makeover { name, role, look }: Makeover) -> Result<EmployeeView> {
        let roster = self.company.roster();
        let employee = roster.employee(id_or_name)?;
        let mut edits = Vec::new();
        let new_name = name.as_deref().map(checked_name).transpose()?.filter(|name| *name != employee.name);
        if let Some(name) = new_name {
            check_is_free(&roster, name, &employee.id)?;
            edits.push(Edit::set("name", name));
        }
        if let Some(role) = &role {
            edits.push(Edit::set("role", one_line("role", role, MAX_NAME_CHARS)?));
        }
        if let Some(look) = &look {
            check_look(look)?;
            edits.push(if look.is_empty() { Edit::Unset("look") } else { Edit::set("look", json!(look)) });
        }
        let decision = Decision::new("edit", format!("Change {}'s profile", employee.name)).about(employee);
        let decision = decision.with(json!({ "name": name, "role": role, "look": look }));
        // A popup names its employee, so one who could take a name like another's could ask in it.
        if new_name.is_some() {
            self.confirm(&decision, &[format!("{} ({}) goes by another name.", employee.name, employee.id)]).await?;
        }
        self.amend(decision, |roster| Ok(vec![profile(roster.employee(employee.id.as_str())?, edits.clone())])).await?;
        self.employee(employee.id.as_str())
    }

    /// Refuses an employee's calls from now on, or everyone's, or lets them through again. A call that is
    /// already running goes on to its end. Says whom that was about.
    pub async fn set_paused(&self, id_or_name: Option<&str>, paused: bool) -> Result<String> {
        let roster = self.company.roster();
        let employee = id_or_name.map(|name| roster.employee(name)).transpose()?;
        let who = employee.map_or("the whole company", |employee| &employee.name);
        let (action, verb) = if paused { ("pause", "Pause") } else { ("resume", "Resume") };
        let decision = employee.into_iter().fold(Decision::new(action, format!("{verb} {who}")), Decision::about);
        self.amend(decision, |roster| {
            let edits = vec![if paused { Edit::set("paused", true) } else { Edit::Unset("paused") }];
            Ok(vec![match employee {
                Some(employee) => profile(roster.employee(employee.id.as_str())?, edits),
                None => settings::edit(edits),
            }])
        })
        .await?;
        Ok(who.into())
    }

    /// A new token, which is shown this once. With `rotate`, the employee's others end.
    pub async fn issue_token(&self, id_or_name: &str, rotate: bool) -> Result<String> {
        let roster = self.company.roster();
        let employee = roster.employee(id_or_name)?;
        let decision = Decision::new("token", format!("Make a token for {}", employee.name)).about(employee);
        let decision = decision.with(json!({ "rotate": rotate }));
        self.confirm(&decision, &[format!("The terminal gets a token with which to act as {}.", employee.name)])
            .await?;
        let token = random_id("toolroom", 32)?;
        self.enact(decision, |db| {
            if rotate {
                tokens::end_all(db, &employee.id)?;
            }
            tokens::add(db, &employee.id, &token)
        })?;
        self.company.tell(Event::Office);
        Ok(token)
    }

    /// Forgets the answer about a project folder, so that it is asked again.
    pub async fn forget_folder(&self, id_or_name: &str, path: &str) -> Result<EmployeeView> {
        let roster = self.company.roster();
        let employee = roster.employee(id_or_name)?;
        if !self.employee(id_or_name)?.folders.iter().any(|folder| folder.path == path) {
            return Err(Failure::not_found(format!("{} has not asked to work in {path}.", employee.name)));
        }
        let decision = Decision::new("forget_folder", format!("Forget the answer about {path}")).about(employee);
        self.enact(decision, |db| folders::forget(db, &employee.id, path))?;
        // A page that was opened from the folder would go on reading it.
        self.company.browsers.close("", employee.id.as_str()).await;
        self.company.tell(Event::Office);
        self.employee(id_or_name)
    }
}

pub(super) fn profile(employee: &Employee, edits: Vec<Edit>) -> Amendment {
    Amendment::Edit(Slot::Profile(employee.id.clone()), "", edits)
}

fn checked_name(name: &str) -> Result<&str> {
    let name = one_line("name", name, MAX_NAME_CHARS)?;
    if name.parse::<u32>().is_ok() {
        return Err(Failure::invalid(format!("The name `{name}` would be taken for an employee's id.")));
    }
    Ok(name)
}

/// A second Ada would cut off every client that connects `--as Ada`.
fn check_is_free(roster: &Roster, name: &str, bearer: &EmployeeId) -> Result<()> {
    roster.named(name).find(|other| other.id != *bearer).map_or(Ok(()), |Employee { name, id, .. }| {
        Err(Failure::new("already_exists", format!("{name} ({id}) works here already.")).hint("Choose another name."))
    })
}

fn check_look(look: &Look) -> Result<()> {
    const MOST: usize = 32;
    let is_word = |text: &String| {
        (1..=MOST).contains(&text.len()) && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
    };
    if look.len() > MOST || !look.keys().chain(look.values()).all(is_word) {
        return Err(Failure::invalid(format!(
            "A look has up to {MOST} parts. A part and its choice are each 1 to {MOST} of a-z, 0-9 and _."
        )));
    }
    Ok(())
}
