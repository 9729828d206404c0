//! Employees, and what they hold.

use serde::Serialize;
use toolroom_company::{EmployeeView, Equipped, Kit, Level};

use super::{Text, lines, table};

/// A founder holds nearly every tool. `--json` lists them all.
const FOUNDERS_TOOLS_SHOWN: usize = 5;

fn holdings(employee: &EmployeeView) -> String {
    let mark = |level| if level == Level::ReadOnly { " (read-only)" } else { "" };
    let mut held: Vec<_> = employee.tools.iter().map(|held| format!("{}{}", held.tool, mark(held.level))).collect();
    if employee.founder && held.len() > FOUNDERS_TOOLS_SHOWN {
        let more = held.split_off(FOUNDERS_TOOLS_SHOWN).len();
        held.push(format!("and {more} more"));
    }
    employee.problem.clone().unwrap_or_else(|| if held.is_empty() { "none".into() } else { held.join(", ") })
}

fn role(employee: &EmployeeView) -> String {
    let states = [(employee.paused, " (paused)"), (employee.plan_mode, " (plans)"), (employee.auto_mode, " (auto)")];
    states.iter().filter(|(is_on, _)| *is_on).fold(employee.role.clone(), |role, (_, state)| role + state)
}

impl Text for EmployeeView {
    fn text(&self) -> String {
        let (Self { id, name, workspace, .. }, role) = (self, role(self));
        let folders = self
            .folders
            .iter()
            .map(|folder| format!("Folder {}: {}", if folder.allowed { "allowed" } else { "refused" }, folder.path));
        let about = format!("{name} ({id}), {role}\nWorkspace: {}\nTools: {}", workspace.display(), holdings(self));
        lines([about].into_iter().chain(folders))
    }
}

#[derive(Serialize)]
pub struct Fired(pub EmployeeView);

impl Text for Fired {
    fn text(&self) -> String {
        format!("{} ({}) no longer works here.", self.0.name, self.0.id)
    }
}

impl Text for Vec<EmployeeView> {
    fn text(&self) -> String {
        let row = |one: &EmployeeView| [one.id.to_string(), one.name.clone(), role(one), holdings(one)];
        table(
            "Nobody works here. `toolroom hire NAME` hires an agent.",
            ["ID", "NAME", "ROLE", "TOOLS"],
            self.iter().map(row),
        )
    }
}

impl Text for Equipped {
    fn text(&self) -> String {
        let granted = if self.granted.is_empty() { "nothing".into() } else { self.granted.join(", ") };
        let left_out = self.left_out.iter().map(|left| format!("Left out {}: {}", left.tool, left.why));
        lines([format!("Granted {granted}.")].into_iter().chain(left_out))
    }
}

impl Text for Kit {
    fn text(&self) -> String {
        vec![self.clone()].text()
    }
}

impl Text for Vec<Kit> {
    fn text(&self) -> String {
        let rows = self.iter().map(|kit| [kit.name.clone(), kit.tools.join(", ")]);
        table("There are no kits. `toolroom kits save NAME TOOL...` makes one.", ["KIT", "TOOLS"], rows)
    }
}

pub struct Names(pub Vec<EmployeeView>);

impl Names {
    /// Someone who has left is known by their id.
    pub fn of(&self, id: &str) -> String {
        self.0.iter().find(|employee| employee.id.as_str() == id).map_or(id, |employee| &employee.name).into()
    }
}
