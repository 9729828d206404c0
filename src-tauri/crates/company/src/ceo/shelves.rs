//! Adding, removing and configuring tools.

use std::sync::Arc;

use serde_json::json;
use toolroom_kit::{Failure, Result, Risk};

use super::grants::{GRANT_LISTS, holdings, unlisted};
use super::{Ceo, Decision, settings};
use crate::cabinet::Amendment;
use crate::manifest::Edit;
use crate::roster::{Code, Employee, Roster, Tool};
use crate::{Definition, ToolView, random_id};

pub(super) const BLANK_OVERLAY: &str = "# This company's settings for a built-in tool.\ntype: builtin\n";

impl Ceo {
    pub fn tools(&self) -> Result<Vec<ToolView>> {
        self.company.roster().tools.values().map(|tool| self.company.tool_view(tool)).collect()
    }

    pub fn tool(&self, id: &str) -> Result<ToolView> {
        self.company.tool_view(self.company.roster().tool(id)?)
    }

    pub fn definition(&self, id: &str) -> Result<Definition> {
        let roster = self.company.roster();
        self.company.definition(&roster, roster.tool(id)?, None)
    }

    /// Each tool that has an icon, by its id.
    pub fn icons(&self) -> Vec<(String, Vec<u8>)> {
        let roster = self.company.roster();
        roster.tools.values().filter_map(|tool| Some((tool.id.clone(), self.company.icon(tool)?))).collect()
    }

    /// Switches a tool on or off for the whole company. Grants are kept either way.
    pub async fn switch_tool(&self, id: &str, on: bool) -> Result<ToolView> {
        let (action, state) = if on { ("enable", "on") } else { ("disable", "off") };
        self.amend(Decision::new(action, format!("Switch {id} {state}")).on(id), |roster| {
            let tool = roster.tool(id)?;
            let off = || vec![Edit::List("disabled_tools", tool.id.clone())];
            Ok(vec![settings::edit(if on { unlisted(tool, &["disabled_tools"]).collect() } else { off() })])
        })
        .await?;
        self.tool(id)
    }

    /// Takes a tool off the shelves and from everyone who holds it. Its folder moves to `former/`,
    /// and its settings, keys and sign-in are forgotten. Says what became of a sign-in.
    pub async fn remove_tool(&self, id: &str) -> Result<Option<String>> {
        let removed = Arc::clone(self.company.roster().tool(id)?);
        let place = self.company.home().former().join("tools").join(random_id(id, 2)?);
        self.amend(Decision::new("remove", format!("Remove {id}")).on(id), |roster| {
            let tool = roster.tool(id)?;
            if tool.is_builtin() {
                return Err(Failure::new("builtin", format!("{id} is built in.")).hint("Switch it off instead."));
            }
            let names_it = |employee: &&Employee| {
                employee.lists(tool) || employee.holdings.revoked.iter().any(|name| tool.is_called(name))
            };
            let holders = roster.employees.values().filter(|employee| employee.problem.is_none()).filter(names_it);
            let forgetting = |employee| {
                holdings(employee, unlisted(tool, &GRANT_LISTS).chain(unlisted(tool, &["revoked"])).collect())
            };
            let switch = (!tool.enabled).then(|| settings::edit(unlisted(tool, &["disabled_tools"]).collect()));
            Ok(holders.map(forgetting).chain(switch).chain([Amendment::Retire(tool.slot(), place.clone())]).collect())
        })
        .await?;
        self.close_account(&removed).await
    }

    /// Sets the risk of one of a tool's actions, or of them all.
    pub async fn set_risk(&self, id: &str, action: Option<&str>, risk: Risk) -> Result<ToolView> {
        let summary = format!("Count {} of {id} as {risk}", action.unwrap_or("every action"));
        let of_action = |name: &str| Edit::Set(["actions", name, "risk"].map(Into::into).into(), json!(risk));
        self.configure(Decision::new("risk", summary).with(json!({ "action": action, "risk": risk })), id, |tool| {
            if let Some(name) = action {
                return Ok(vec![of_action(&tool.action(name)?.name)]);
            }
            let with_own_risk = tool
                .manifest
                .actions
                .keys()
                .filter(|name| tool.manifest.action(name).is_some_and(|own| own.risk.is_some()));
            Ok(with_own_risk.map(|name| of_action(name)).chain([Edit::set("risk", json!(risk))]).collect())
        })
        .await
    }

    /// Makes a tool admit just these employees and roles. With none, it admits nobody.
    pub async fn restrict_tool(&self, id: &str, users: &[String], roles: &[String]) -> Result<ToolView> {
        let roster = self.company.roster();
        // An id that the manifest already has is kept, even if nobody here has it.
        let listed = roster.tool(id)?.manifest.allowed_users.clone().unwrap_or_default();
        let known = |user: &String| match listed.iter().find(|id| id.as_str() == user) {
            Some(id) => Ok(id.clone()),
            None => roster.employee(user).map(|employee| employee.id.clone()),
        };
        let users = json!(users.iter().map(known).collect::<Result<Vec<_>>>()?);
        let decision =
            Decision::new("restrict", format!("Restrict {id}")).with(json!({ "users": users, "roles": roles }));
        let is_unset = roles.is_empty() && !self.ships_restricted(id);
        let roles = if is_unset { Edit::Unset("allowed_roles") } else { Edit::set("allowed_roles", roles) };
        self.configure(decision, id, |_| Ok(vec![Edit::set("allowed_users", users.clone()), roles.clone()])).await
    }

    pub async fn unrestrict_tool(&self, id: &str) -> Result<ToolView> {
        if self.ships_restricted(id) {
            return Err(
                Failure::new("builtin", format!("{id} is never open to everyone.")).hint("Name whom it admits.")
            );
        }
        let decision = Decision::new("unrestrict", format!("Let {id} admit everyone"));
        self.configure(decision, id, |_| Ok(vec![Edit::Unset("allowed_users"), Edit::Unset("allowed_roles")])).await
    }

    /// Such a tool admits the roles that it ships with until its manifest in the home lists others.
    fn ships_restricted(&self, id: &str) -> bool {
        let code = self.company.roster().tools.get(id).and_then(|tool| tool.code.clone().ok());
        matches!(code, Some(Code::Builtin { id, .. }) if self.company.builtins.get(id).is_some_and(|it| it.is_restricted()))
    }

    pub(super) async fn configure(
        &self,
        decision: Decision,
        id: &str,
        edits: impl Fn(&Tool) -> Result<Vec<Edit>>,
    ) -> Result<ToolView> {
        self.amend(decision.on(id), |roster| {
            let tool = roster.tool(id)?;
            Ok(vec![configure(roster, tool, edits(tool)?)?])
        })
        .await?;
        self.tool(id)
    }
}

/// Edits a tool's manifest. A built-in tool gets one in the home, which lies over its own.
pub(super) fn configure(roster: &Roster, tool: &Tool, edits: Vec<Edit>) -> Result<Amendment> {
    let slot = tool.slot();
    match roster.tools.values().find(|other| other.id != tool.id && other.folder.is_some() && other.slot() == slot) {
        Some(other) => Err(Failure::new("already_exists", format!("{} belongs to {}.", slot.file(), other.id))
            .hint("Rename its folder.")),
        None => Ok(Amendment::Edit(slot, BLANK_OVERLAY, edits)),
    }
}
