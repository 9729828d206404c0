//! Planning GolemCore's preferences, as settings of the built-in tools.
//!
//! They fill in what the CEO has left open, and undo nothing that was decided here.

use serde_json::json;
use toolroom_clients::Variable;
use toolroom_clients::golemcore::{Brought, Settings as Theirs, ToolSettings};
use toolroom_kit::{Failure, Result};

use super::plan::{Plan, ToolStep};
use super::{ImportItem, ImportKind, ImportStatus};
use crate::manifest::Secrecy;
use crate::{Ceo, Settings, Source};

const REQUEST_LIFETIME: &str = "request_lifetime_seconds";

/// What a step changes besides its tool's values.
#[derive(Default)]
pub(super) struct Adjustments {
    /// Whether its tool is off in GolemCore, so that nobody is to be granted it.
    pub is_off: bool,
    /// The variables to add to a tool that takes any, which are no secrets.
    plain: Vec<String>,
    request_lifetime: Option<u64>,
}

impl Plan<'_> {
    pub async fn add_preferences(&mut self, settings: Vec<Brought>, notes: Vec<String>) {
        for Brought { name, file, settings } in settings {
            if !self.is_wanted(&name) {
                continue;
            }
            let item = ImportItem { kind: ImportKind::Settings, name, origin: Some(file), ..Default::default() };
            let mut step = ToolStep { item, ..ToolStep::default() };
            let planned = match settings {
                Ok(Theirs::OfTool(settings)) => self.plan_settings(&mut step, settings).await,
                Ok(Theirs::ConfirmationSeconds(seconds)) => self.plan_request_lifetime(&mut step, seconds),
                Err(why) => Err(why),
            };
            if step.item.declares.is_empty() && step.item.keys.is_empty() {
                step.item.status = ImportStatus::AlreadyHere;
            }
            self.push(step, planned);
        }
        self.notes.extend(notes);
        self.notes.push("GolemCore's files are left as they are, with the keys that they hold.".into());
    }

    async fn plan_settings(&self, step: &mut ToolStep, settings: ToolSettings) -> Result<()> {
        let ToolSettings { tool: id, enabled, variables, is_one_account, notes } = settings;
        let tool = self.ceo.working_tool(id)?;
        let account = self.ceo.company.opened_account(&tool).await?;
        let views = self.ceo.company.variable_views(&account, false);
        let ToolStep { item, values, adjustments, .. } = step;
        (item.id, item.notes) = (Some(id.into()), notes);

        let mut kept = Vec::new();
        for Variable { name, secret, value, .. } in variables {
            let (Some(value), view) = (value, views.iter().find(|view| view.name == name)) else { continue };
            let is_decided = view.is_some_and(|view| !matches!(view.source, Source::Unset | Source::Default));
            let planned = self.planned(id, &name);
            if planned.or(account.secret(&name)) == Some(&value) {
                continue;
            }
            if is_decided || planned.is_some() {
                kept.push(name);
                continue;
            }
            if !view.map_or(secret, |view| view.secret) {
                item.declares.push(format!("{id} has the {name} {}.", value.expose()));
                adjustments.plain.extend(view.is_none().then(|| name.clone()));
            }
            item.keys.push(name.clone());
            values.push((name, value));
        }
        if !kept.is_empty() && is_one_account {
            return Err(Failure::new(
                "already_exists",
                format!("{id} has another account here, with its own {}.", kept[0]),
            )
            .hint("Clear its settings with `toolroom config unset`, and import it again."));
        }
        item.notes.extend((!kept.is_empty()).then(|| format!("It keeps its own {}.", kept.join(", "))));

        adjustments.is_off = enabled == Some(false);
        match (enabled, tool.enabled) {
            (Some(false), true) => item.declares.push(format!("{id} is switched off.")),
            (Some(true), false) => item.notes.push("It is switched off here, and stays so.".into()),
            _ => {}
        }
        Ok(())
    }

    fn plan_request_lifetime(&self, step: &mut ToolStep, seconds: u64) -> Result<()> {
        serde_json::from_value::<Settings>(json!({ REQUEST_LIFETIME: seconds }))
            .map_err(|error| Failure::invalid(format!("{REQUEST_LIFETIME}: {error}.")))?;
        let own = self.ceo.company.settings().request_lifetime_seconds;
        if own == seconds {
            return Ok(());
        }
        if own == Settings::default().request_lifetime_seconds {
            step.adjustments.request_lifetime = Some(seconds);
            step.item.declares.push(format!("A request stays open for {seconds} s, in place of {own} s."));
        } else {
            step.item.notes.push(format!("Toolroom keeps its own {REQUEST_LIFETIME}."));
        }
        Ok(())
    }
}

impl Ceo {
    pub(super) async fn adjust(&self, item: &mut ImportItem, adjustments: &Adjustments) -> Result<()> {
        if item.kind != ImportKind::Settings || item.status != ImportStatus::New {
            return Ok(());
        }
        if let Some(seconds) = adjustments.request_lifetime {
            self.set_setting(REQUEST_LIFETIME, seconds).await?;
        }
        if let Some(id) = &item.id {
            if adjustments.is_off && self.working_tool(id)?.enabled {
                self.switch_tool(id, false).await?;
            }
            for name in &adjustments.plain {
                if let Err(why) = self.mark_variable(id, name, Secrecy::Plain).await {
                    item.keys.retain(|key| key != name);
                    item.problem = Some(why);
                }
            }
        }
        item.status = ImportStatus::Brought;
        Ok(())
    }
}
