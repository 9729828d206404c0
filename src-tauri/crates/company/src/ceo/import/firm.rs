//! Planning a company of OneManCompany: its tools, its staff, and who holds what.
//!
//! Its employees' ids may be other people's here. So a restricted tool arrives admitting nobody by
//! id, and those whom it named are admitted as they are granted it.

use std::path::Path;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::json;
use toolroom_clients::onemancompany::{Firm, Member};
use toolroom_kit::{Failure, Result, Secret};

use super::plan::{Grant, Plan, StaffStep, ToolStep};
use super::{ImportItem, ImportKind, ImportStatus};
use crate::EmployeeId;
use crate::ceo::sources::Source;
use crate::manifest::{self, Edit, ToolManifest};
use crate::roster::{Employee, Tool, same_words};

/// A tool of the firm, as its employees' manifests know it.
struct Shelved {
    /// Its folder's name, and its own id.
    names: [String; 2],
    id: String,
    allowed_users: Vec<EmployeeId>,
}

/// The key by which a second import knows a tool.
#[derive(Default, Deserialize)]
struct Provenance {
    imported_from: Option<String>,
}

impl Plan<'_> {
    pub async fn add_firm(&mut self, Firm { folder, tools, staff, keys }: Firm) {
        let mut shelves = Vec::new();
        for path in &tools {
            if self.is_wanted(&name_of(path)) {
                shelves.extend(self.add_tool(path, &keys).await);
            }
        }
        for (id, member) in staff {
            let name = member.as_ref().map_or(&id, |member| &member.name).clone();
            if !self.is_wanted(&name) {
                continue;
            }
            let item =
                ImportItem { kind: ImportKind::Employee, name, origin: Some(folder.clone()), ..Default::default() };
            let mut step = StaffStep { item, ..StaffStep::default() };
            match member {
                Ok(member) => self.plan_member(&mut step, &id.into(), member, &shelves, &keys).await,
                Err(why) => step.item.refuse(why),
            }
            self.staff.push(step);
        }

        let is_used = |key: &&String| self.tools.iter().flat_map(|step| &step.values).any(|(name, _)| name == *key);
        let unused: Vec<_> = keys.keys().filter(|key| !is_used(key)).map(String::as_str).collect();
        if !unused.is_empty() {
            self.notes.push(format!("No tool that is brought asks for these of `.env`: {}.", unused.join(", ")));
        }
        self.notes.push("The company's folder is left as it is, with the keys that it holds.".into());
    }

    async fn add_tool(&mut self, path: &Path, keys: &IndexMap<String, Secret>) -> Option<Shelved> {
        let item =
            ImportItem { kind: ImportKind::Tool, name: name_of(path), origin: Some(path.into()), ..Default::default() };
        let mut step = ToolStep { item, ..ToolStep::default() };
        let written = self.plan_tool(&mut step, path, keys).await;
        let id = self.push(step, written.as_ref().map(drop).map_err(Failure::clone))?;
        let ToolManifest { id: own_id, allowed_users, .. } = written.ok()?;
        let own_id = own_id.map_or_else(|| name_of(path), |id| id.value.0);
        Some(Shelved { names: [name_of(path), own_id], id, allowed_users: allowed_users.unwrap_or_default() })
    }

    /// Gives its manifest as the firm has it.
    async fn plan_tool(
        &self,
        step: &mut ToolStep,
        path: &Path,
        keys: &IndexMap<String, Secret>,
    ) -> Result<ToolManifest> {
        let Source::Files(files) = self.ceo.fetch(path).await? else {
            return Err(Failure::invalid("It is not a tool's folder."));
        };
        let (file, origin) = (files.manifest.clone(), dunce::canonicalize(path).unwrap_or_else(|_| path.into()));
        let origin = origin.to_string_lossy();
        let mut newcomer = self.ceo.welcome(files, None, None).await?;
        let written = newcomer.tool.manifest.clone();
        let values = |tool: &Tool| {
            tool.variables.iter().filter_map(|it| Some((it.name.clone(), keys.get(&it.name)?.clone()))).collect()
        };

        let is_same = |tool: &Tool| {
            serde_saphyr::from_str(&tool.text).is_ok_and(|it: Provenance| it.imported_from.as_deref() == Some(&origin))
        };
        if let Some(tool) = self.roster.tools.values().find(|tool| is_same(tool)) {
            step.values = values(tool);
            self.already_here(step, &self.ceo.company.opened_account(tool).await?);
            return Ok(written);
        }
        let id = self.vacant_id(&newcomer.tool.id);
        let mut edits = vec![Edit::set("id", &*id), Edit::set("imported_from", &*origin)];
        edits.extend(written.allowed_users.is_some().then(|| Edit::set("allowed_users", json!([]))));
        let text = manifest::edited(&file, &newcomer.tool.text, &edits)?;
        let survey = newcomer.tool.study.as_ref().map(|study| study.survey.clone());
        newcomer.tool = self.ceo.load(&id, &file, text, survey)?;
        step.values = values(&newcomer.tool);
        self.arriving(step, newcomer);
        Ok(written)
    }

    async fn plan_member(
        &mut self,
        step: &mut StaffStep,
        old_id: &EmployeeId,
        member: Member,
        shelves: &[Shelved],
        keys: &IndexMap<String, Secret>,
    ) {
        let Member { name, role, is_founder, details, has_model_key, tools, own_tools, builtin_tools, servers } =
            member;
        let mut lacked = [tools, builtin_tools].concat();
        for Shelved { names, id, allowed_users } in shelves {
            let admit = allowed_users.contains(old_id);
            if lacked.extract_if(.., |name| names.contains(name)).count() > 0 || admit {
                step.grants.push(Grant { tool: id.clone(), admit });
            }
        }
        for path in &own_tools {
            if lacked.extract_if(.., |name| *name == name_of(path)).count() > 0 {
                step.grants.extend(self.add_tool(path, keys).await.map(|it| Grant { tool: it.id, admit: false }));
            }
        }
        for found in servers {
            step.grants.extend(self.add_server(found).await.map(|tool| Grant { tool, admit: false }));
        }

        let has_role = |it: &&Employee| role.as_ref().is_none_or(|role| role.eq_ignore_ascii_case(&it.role));
        let mut colleagues = self.roster.employees.values().filter(has_role);
        let set_apart = format!("{name}-{old_id}");
        let here = self.roster.named(&set_apart).next();
        let here = here.or_else(|| colleagues.find(|it| it.name == name || is_founder && it.founder && role.is_some()));
        let is_taken =
            self.roster.named(&name).next().is_some() || self.staff.iter().any(|it| same_words(&it.hired_as, &name));
        let item = &mut step.item;
        match here {
            Some(employee) => {
                (item.status, item.id) = (ImportStatus::AlreadyHere, Some(employee.id.to_string()));
                step.grants.retain(|grant| self.lacks(employee.id.as_str(), &grant.tool));
                item.notes.extend((employee.name != name).then(|| format!("{} stands in.", employee.name)));
            }
            None => {
                step.hired_as = if is_taken { set_apart } else { name };
                item.declares.push(format!("{} is hired.", step.hired_as));
                item.notes.extend(is_taken.then(|| format!("That name is taken, so here it is {}.", step.hired_as)));
                item.notes.extend(is_founder.then(|| "A founder there, but here holds only what is granted.".into()));
            }
        }
        let holder = here.map_or(&step.hired_as, |employee| &employee.name);
        item.declares.extend(step.grants.iter().map(|grant| format!("{holder} can use {}.", grant.tool)));
        item.notes.extend((!lacked.is_empty()).then(|| format!("These tools are not brought: {}.", lacked.join(", "))));
        item.notes.extend(has_model_key.then(|| "The profile's key for its model is not brought.".into()));
        (step.role, step.details) = (role, details);
    }
}

fn name_of(path: &Path) -> String {
    let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
    name.unwrap_or_default().to_string_lossy().into()
}
