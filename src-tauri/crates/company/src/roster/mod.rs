//! Who works here, what is on the shelves, and who may use what: the manifests, resolved.
//!
//! A roster never changes. A reload makes a new one, so a call can decide on one consistent view.

mod access;
mod builtins;
mod kits;
mod names;
mod powers;
mod server;
mod tool;
mod variables;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use toolroom_kit::{Failure, Result};

pub(crate) use self::access::Standing;
pub use self::builtins::Builtins;
pub use self::kits::Kit;
pub(crate) use self::names::mcp_name;
pub(crate) use self::server::Held;
pub(crate) use self::tool::{Action, Code, Tool};
pub(crate) use self::variables::{Variable, service_address};
use crate::call::Index;
use crate::manifest::{
    Content, EmployeeId, FOUNDER_LEVEL, Faults, HOSTED, Holdings, Look, Manifests, Problem, Profile, Settings, Slot,
};
use crate::python::Studies;
use crate::servers::Listings;

/// The tool id under which every employee has `find`, `call`, `read_more` and `request_access`.
pub(crate) const FRONT_DESK: &str = "toolroom";

#[derive(Default)]
pub(crate) struct Roster {
    pub settings: Settings,
    /// While `settings.yaml` has a fault, the last good settings stay in force.
    pub settings_problem: Option<Problem>,
    pub tools: BTreeMap<String, Arc<Tool>>,
    pub employees: BTreeMap<EmployeeId, Employee>,
    /// Tool id and action name, by MCP name.
    mcp_names: HashMap<String, (String, String)>,
    pub index: OnceLock<Index>,
}

/// What tools' own code has shown of them.
#[derive(Default)]
pub(crate) struct Learnt {
    pub studies: Studies,
    pub listings: Listings,
}

pub(crate) struct Employee {
    pub id: EmployeeId,
    pub name: String,
    pub role: String,
    pub founder: bool,
    pub hosted: bool,
    /// A project folder that the CEO chose in place of the employee's own.
    pub project: Option<PathBuf>,
    pub paused: bool,
    pub plan_mode: bool,
    pub auto_mode: bool,
    pub look: Look,
    pub holdings: Holdings,
    /// An employee whose manifests have a fault holds nothing.
    pub problem: Option<Problem>,
}

impl Roster {
    /// `manifests` are the last good ones. A slot in `faults` is broken, whatever they say of it.
    pub fn new(builtins: &Builtins, manifests: &Manifests, faults: &Faults, learnt: &Learnt) -> Self {
        let content = |slot: &Slot| manifests.get(slot).map(|manifest| &manifest.content);
        let mut roster = Self { settings_problem: faults.get(&Slot::Settings).cloned(), ..Self::default() };
        let mut home_tools = Vec::new();
        for slot in manifests.keys().chain(faults.keys()).collect::<BTreeSet<_>>() {
            match (slot, content(slot)) {
                (_, Some(Content::Settings(settings))) => roster.settings = settings.clone(),
                (Slot::Tool(folder), _) => {
                    home_tools.push(Tool::from_home(builtins, folder, manifests.get(slot), faults.get(slot), learnt));
                }
                (Slot::Profile(id), _) => _ = roster.employees.insert(id.clone(), Employee::new(id, manifests, faults)),
                _ => {}
            }
        }
        roster.shelve(builtins, home_tools);
        roster
    }

    /// A home tool takes the place of a built-in one with its id, so that a release with new
    /// built-in tools never displaces a user's own.
    fn shelve(&mut self, builtins: &Builtins, mut home_tools: Vec<Tool>) {
        let mut tools = BTreeMap::<String, Tool>::new();
        home_tools.sort_by_key(|tool| tool.folder.as_ref() != Some(&tool.id));
        for mut tool in home_tools {
            while tools.contains_key(&tool.id) || tool.id == FRONT_DESK {
                tool = tool.displaced();
            }
            tools.insert(tool.id.clone(), tool);
        }
        for builtin in builtins.iter() {
            tools.entry(builtin.toolset.id.into()).or_insert_with(|| Tool::shipped(builtin));
        }

        // Built-in tools take their MCP names first, so that adding a tool renames none of theirs.
        let ids: BTreeSet<_> = tools.keys().cloned().collect();
        let mut tools: Vec<_> = tools.into_values().collect();
        tools.sort_by_key(|tool| builtins.get(&tool.id).is_none());
        for mut tool in tools {
            tool.alias = tool.folder.clone().filter(|folder| !ids.contains(folder));
            tool.enabled = !self.settings.disabled_tools.iter().any(|name| tool.is_called(name));
            for action in &mut tool.actions {
                action.mcp_name = mcp_name(&tool.id, &action.name, |name| self.mcp_names.contains_key(name));
                self.mcp_names.insert(action.mcp_name.clone(), (tool.id.clone(), action.name.clone()));
            }
            self.tools.insert(tool.id.clone(), Arc::new(tool));
        }
    }

    /// A tool that is not on the shelves, with the MCP names that it would have if none were taken.
    pub fn named_alone(mut tool: Tool) -> Tool {
        for action in &mut tool.actions {
            action.mcp_name = mcp_name(&tool.id, &action.name, |_| false);
        }
        tool
    }

    pub fn tool(&self, id: &str) -> Result<&Arc<Tool>> {
        self.tools.get(id).ok_or_else(|| unknown("tool", id, self.tools.keys()))
    }

    /// The tool id and action name behind an MCP name.
    pub fn action_named(&self, mcp_name: &str) -> Option<(String, String)> {
        let at_front_desk = || Some((FRONT_DESK.into(), mcp_name.strip_prefix(FRONT_DESK)?.strip_prefix('_')?.into()));
        // A broken tool has no actions, but a call to one that it had should say that it is broken.
        // A Python tool or a server may have gained one since it was last looked at.
        let of_broken_tool = || {
            let mut broken = self.tools.values().rev().filter(|tool| tool.code.is_err() || tool.is_foreign());
            broken.find_map(|tool| Some((tool.id.clone(), mcp_name.strip_prefix(&tool.id)?.strip_prefix('_')?.into())))
        };
        self.mcp_names.get(mcp_name).cloned().or_else(at_front_desk).or_else(of_broken_tool)
    }

    /// An employee whom Toolroom runs.
    pub fn hosted(&self, id_or_name: &str) -> Result<&Employee> {
        let employee = self.employee(id_or_name)?;
        if !employee.hosted {
            let message = format!("{} is an outside agent, and takes its tasks in its own program.", employee.name);
            return Err(Failure::new("not_hosted", message).hint("Ask a founder, or hire someone with `--hosted`."));
        }
        Ok(employee)
    }

    pub fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Employee> {
        self.employees.values().filter(move |employee| same_words(&employee.name, name))
    }

    /// The employee with this id, or the only one with this name.
    pub fn employee(&self, id_or_name: &str) -> Result<&Employee> {
        if let Some(employee) = self.employees.get(&id_or_name.into()) {
            return Ok(employee);
        }
        let named: Vec<_> = self.named(id_or_name).collect();
        match named[..] {
            [only] => Ok(only),
            [] => Err(unknown("employee", id_or_name, self.employees.values().map(|employee| &employee.name))),
            _ => {
                let ids: Vec<_> = named.iter().map(|employee| employee.id.as_str()).collect();
                Err(Failure::new("ambiguous_employee", format!("Several employees are called `{id_or_name}`."))
                    .hint(format!("Give one of their ids: {}.", ids.join(", "))))
            }
        }
    }
}

impl Employee {
    fn new(id: &EmployeeId, manifests: &Manifests, faults: &Faults) -> Self {
        let slots = [Slot::Profile(id.clone()), Slot::Holdings(id.clone())];
        let (mut profile, mut holdings) = Default::default();
        for manifest in slots.iter().filter_map(|slot| manifests.get(slot)) {
            match &manifest.content {
                Content::Profile(found) => profile = found.clone(),
                Content::Holdings(found) => holdings = found.clone(),
                Content::Settings(_) | Content::Tool(_) => {}
            }
        }
        let Profile { name, role, level, hosting, workspace, paused, plan_mode, auto_mode, look } = profile;
        Self {
            id: id.clone(),
            name: name.unwrap_or_else(|| id.to_string()),
            role: role.unwrap_or_default(),
            founder: level >= Some(FOUNDER_LEVEL),
            hosted: hosting.as_deref() == Some(HOSTED),
            project: workspace,
            paused,
            plan_mode,
            auto_mode,
            look,
            holdings,
            problem: slots.iter().find_map(|slot| faults.get(slot)).cloned(),
        }
    }
}

pub(crate) fn same_words(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

/// "There is no tool `nots`", with the likeliest of `known` as a hint.
pub(crate) fn unknown(what: &str, name: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Failure {
    let name: String = name.chars().take(128).collect();
    let failure = Failure::new(&format!("unknown_{what}"), format!("There is no {what} `{name}`."));
    let scored = known.into_iter().map(|other| (strsim::jaro_winkler(&name, other.as_ref()), other));
    match scored.filter(|(likeness, _)| *likeness > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, likeliest)) => failure.hint(format!("Did you mean `{}`?", likeliest.as_ref())),
        None => failure,
    }
}
