//! Carrying out a plan.

use std::collections::HashMap;

use toolroom_kit::Result;

use super::plan::{Plan, StaffStep, ToolStep};
use super::{ImportKind, ImportStatus};
use crate::cabinet::Amendment;
use crate::ceo::Decision;
use crate::manifest::{Edit, Slot};
use crate::{Ceo, Hire, Level, Review, Setting, ToolState};

/// What a server listed when it was started.
struct Trial {
    actions: usize,
    /// How many of them it says need not ask, though they still do.
    suggestions: usize,
}

impl Ceo {
    pub(super) async fn carry_out(&self, plan: &mut Plan<'_>) {
        let mut steps = std::mem::take(&mut plan.tools);
        for step in &mut steps {
            if let Err(why) = self.bring_tool(step).await {
                step.item.refuse(why);
            }
        }
        // Two items may be one tool, and the second may bring the key that the first lacked.
        let mut trials = HashMap::new();
        for step in &mut steps {
            let Some(id) = step.item.id.clone() else { continue };
            let is_new = step.item.status == ImportStatus::Brought;
            if step.item.kind == ImportKind::Server && (is_new || plan.retests(step)) && !trials.contains_key(&id) {
                trials.insert(id.clone(), self.try_server(&id, is_new && plan.import.accept_risks).await);
            }
            match trials.get(&id) {
                Some(Ok(Some(trial))) => {
                    (step.item.started, step.item.suggestions) = (Some(trial.actions), trial.suggestions)
                }
                Some(Err(why)) => step.item.problem = Some(self.company.scrubbed_failure(&id, why.clone())),
                Some(Ok(None)) | None => {}
            }
            if let Ok(tool) = self.tool(&id) {
                (step.item.state, step.item.missing) = (Some(tool.state), tool.missing);
            }
            if let Some(employee) = plan.import.employee.as_ref().filter(|_| !step.adjustments.is_off) {
                step.item.notes.extend(self.provide(employee, &id, false).await.err().map(|why| why.message));
            }
        }
        plan.tools = steps;
        for step in plan.staff.iter_mut().filter(|step| step.item.status != ImportStatus::NotBrought) {
            if let Err(why) = self.bring_employee(step).await {
                step.item.refuse(why);
            }
        }
    }

    /// A key that cannot be stored leaves its tool here, to be given the key by a second import.
    async fn bring_tool(&self, ToolStep { item, newcomer, values, adjustments, .. }: &mut ToolStep) -> Result<()> {
        self.adjust(item, adjustments).await?;
        let Some(id) = &item.id else { return Ok(()) };
        if let Some(newcomer) = newcomer.take() {
            let origin = serde_json::json!({ "from": item.origin.as_ref().map(|path| path.to_string_lossy()) });
            let decision = Decision::new("add", format!("Add the tool {id}")).with(origin);
            match item.kind {
                // It is started once it has its keys, and stays to be mended if that fails.
                ImportKind::Server => self.shelve(&newcomer, decision, true).await?,
                _ => _ = self.install(newcomer, decision, true).await?,
            }
            item.status = ImportStatus::Brought;
        }
        self.working_tool(id)?;
        for (name, value) in values.iter() {
            if item.keys.contains(name)
                && let Err(why) = self.set_variable(id, name, Setting::Value(value.clone())).await
            {
                item.keys.retain(|key| key != name);
                item.problem = Some(why);
            }
        }
        Ok(())
    }

    /// Gives nothing if the server lacks what it needs to start.
    async fn try_server(&self, id: &str, accept_risks: bool) -> Result<Option<Trial>> {
        let view = match self.review_tool(id, if accept_risks { Review::Accept } else { Review::Look }).await {
            Err(why) if why.code == "needs_setup" => return Ok(None),
            view => view?,
        };
        let (tool, suggestions) = (self.tool(id)?, if accept_risks { 0 } else { view.suggestions.len() });
        Ok((tool.state != ToolState::NeedsSetup).then_some(Trial { actions: tool.actions.len(), suggestions }))
    }

    async fn bring_employee(&self, step: &mut StaffStep) -> Result<()> {
        let StaffStep { item, hired_as, role, details, grants } = step;
        if item.id.is_none() {
            let hired = self.hire(Hire { name: hired_as.clone(), role: role.clone(), ..Hire::default() }).await?;
            (item.status, item.id) = (ImportStatus::Brought, Some(hired.id.to_string()));
            let edits: Vec<_> = details.iter().map(|(key, value)| Edit::set(key, value.clone())).collect();
            let decision = Decision::new("import", format!("Bring the profile of {}", hired.name));
            let profile = |_: &_| Ok(vec![Amendment::Edit(Slot::Profile(hired.id.clone()), "", edits.clone())]);
            item.problem = self.amend(decision.naming(hired.id.as_str(), &hired.name), profile).await.err();
        }
        for (employee, grant) in item.id.iter().cycle().zip(grants) {
            item.notes.extend(self.provide(employee, &grant.tool, grant.admit).await.err().map(|why| why.message));
        }
        Ok(())
    }

    /// A tool that is held already stays held as it is.
    async fn provide(&self, employee: &str, tool: &str, admit: bool) -> Result<()> {
        if self.employee(employee)?.tools.iter().all(|held| held.tool != tool) {
            self.grant(employee, tool, Level::Full, admit).await?;
        }
        Ok(())
    }
}
