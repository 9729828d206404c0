//! Bringing in what another program has: servers, settings, and a company's tools and staff.
//!
//! A [`Plan`] is worked out first, and changes nothing. It is the preview, it is what the popup lists,
//! and it is what is then carried out, an item at a time, so that one that fails stops no other.

mod carry;
mod firm;
mod originals;
mod plan;
mod preferences;
mod report;

use std::path::{Path, PathBuf};

use serde_json::json;
use toolroom_clients::golemcore::Preferences;
use toolroom_clients::onemancompany::Firm;
use toolroom_clients::registry::Way;
use toolroom_clients::{Client, ConfigFile, Found, Machine, snippet};
use toolroom_kit::{Failure, Result, Secret};

use self::plan::Plan;
pub use self::report::{ImportItem, ImportKind, ImportReport, ImportStatus, Original};
use super::{Ceo, Channel, Decision};

/// Where a project keeps each client's servers.
const PROJECT_FILES: [&str; 6] = [
    ".mcp.json",
    ".codex/config.toml",
    ".cursor/mcp.json",
    ".gemini/settings.json",
    ".vscode/mcp.json",
    ".zed/settings.json",
];

#[derive(Debug, Clone)]
pub enum Origin {
    Client(Client),
    /// Every client on this computer.
    Clients,
    /// A client's file, a project's folder, a company of OneManCompany, or GolemCore's preferences.
    Path(PathBuf),
    Snippet(Secret),
    Registry(String, Way),
}

#[derive(Debug, Clone)]
pub struct Import {
    pub origin: Origin,
    pub machine: Machine,
    /// The items to bring, by name. None stands for all.
    pub only: Vec<String>,
    /// For a lone server, in place of its own.
    pub id: Option<String>,
    /// Who is granted the tools.
    pub employee: Option<String>,
    /// Otherwise it is only previewed.
    pub accepted: bool,
    /// Whether the CEO takes each new server's word for the risks of its actions.
    pub accept_risks: bool,
    pub remove_originals: bool,
    /// The digest of the preview that the CEO was shown.
    pub reviewed: Option<String>,
}

impl Ceo {
    pub async fn import(&self, import: &Import) -> Result<ImportReport> {
        let mut plan = self.plan(import).await?;
        let effects = plan.effects();
        let digest = blake3::hash(effects.join("\n").as_bytes()).to_hex().to_string();
        if !import.accepted {
            let removals = if import.remove_originals { plan.preview_removals() } else { Vec::new() };
            return Ok(plan.report(digest, removals));
        }
        if import.reviewed.as_ref().is_some_and(|reviewed| *reviewed != digest) {
            return Err(Failure::new("changed_since", "This has changed since the preview, so nothing was brought.")
                .hint("Look at it again."));
        }
        if !effects.is_empty() {
            let decision = Decision::new("import", format!("Bring in {}", import.origin.words()));
            self.confirm(&decision.with(json!({ "only": import.only })), &effects).await?;
        }
        // That one answer covers each step.
        let confirmed = self.company.ceo(Channel::Window);
        confirmed.carry_out(&mut plan).await;
        let removals = confirmed.settle_originals(&mut plan);
        Ok(plan.report(digest, removals))
    }

    async fn plan<'a>(&'a self, import: &'a Import) -> Result<Plan<'a>> {
        let (mut plan, machine) = (Plan::new(self, import)?, &import.machine);
        let servers = match &import.origin {
            Origin::Client(client) => client.servers(machine)?,
            Origin::Clients => {
                Client::ALL.iter().flat_map(|it| or_unreadable(it.title(), it.servers(machine))).collect()
            }
            Origin::Path(path) => {
                if let Some(firm) = Firm::find(path, machine)? {
                    plan.add_firm(firm).await;
                    Vec::new()
                } else if let Some(Preferences { settings, servers, notes }) = Preferences::find(path, machine) {
                    plan.add_preferences(settings, notes).await;
                    servers
                } else {
                    servers_at(path, machine)?
                }
            }
            Origin::Snippet(text) => snippet::read(text.expose(), machine)?,
            Origin::Registry(name, way) => {
                let draft = self.registered(name).await?.draft(*way, machine)?;
                vec![Found { name: draft.name.clone(), place: None, draft: Ok(draft) }]
            }
        };
        if import.id.is_some() && servers.iter().filter(|found| import.wants(&found.name)).count() > 1 {
            return Err(
                Failure::invalid("An id is for one server, and there are several.").hint("Pick one with `--only`.")
            );
        }
        for found in servers {
            if plan.is_wanted(&found.name) {
                plan.add_server(found).await;
            }
        }
        plan.checked()
    }
}

impl Import {
    fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|only| only == name)
    }
}

impl Origin {
    fn words(&self) -> String {
        match self {
            Self::Client(client) => format!("the servers of {}", client.title()),
            Self::Clients => "the servers of every client".into(),
            Self::Path(path) => path.display().to_string(),
            Self::Snippet(_) => "a pasted server".into(),
            Self::Registry(name, _) => format!("{name} from the MCP registry"),
        }
    }
}

fn servers_at(path: &Path, machine: &Machine) -> Result<Vec<Found>> {
    let servers = |file: &Path| Ok(ConfigFile::read(file)?.servers(machine));
    let files: Vec<_> = PROJECT_FILES.iter().map(|name| path.join(name)).filter(|file| file.is_file()).collect();
    if path.exists() && !path.is_dir() {
        servers(path)
    } else if files.is_empty() {
        let known = Client::ALL.map(|client| client.to_string()).join(", ");
        Err(Failure::not_found(format!("There is nothing to import at {}.", path.display())).hint(format!(
            "Give a client's file, a project, OneManCompany or GolemCore folder, `all`, or one of {known}."
        )))
    } else {
        Ok(files.iter().flat_map(|file| or_unreadable(&file.to_string_lossy(), servers(file))).collect())
    }
}

/// One of several lists that cannot be read is an item that cannot be brought.
fn or_unreadable(name: &str, servers: Result<Vec<Found>>) -> Vec<Found> {
    servers.unwrap_or_else(|why| vec![Found { name: name.into(), place: None, draft: Err(why) }])
}
