use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use toolroom_company::{EmployeeView, Look, Makeover};
use toolroom_kit::Result;
use ts_rs::TS;

use super::{Command, Desk, Done, absolute, done};
use crate::launch::Program;

/// List the employees
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct Staff {}

impl Command for Staff {
    const NAME: &str = "staff";
    type Reply = Vec<EmployeeView>;

    async fn run(self, desk: &Desk) -> Result<Vec<EmployeeView>> {
        desk.ceo.staff()
    }
}

/// Hire an employee, who starts with no tools
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Hire {
    pub name: String,
    /// What they do. A tool can admit a role
    #[arg(long)]
    pub role: Option<String>,
    /// A project folder to work in, in place of one of their own
    #[arg(long, value_parser = absolute)]
    pub workspace: Option<PathBuf>,
    /// Have Toolroom run them with the company's model, in place of an outside agent
    #[arg(long)]
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub hosted: bool,
}

impl Command for Hire {
    const NAME: &str = "hire";
    type Reply = EmployeeView;

    async fn run(self, desk: &Desk) -> Result<EmployeeView> {
        let Self { name, role, workspace, hosted } = self;
        desk.ceo.hire(toolroom_company::Hire { name, role, workspace, hosted }).await
    }
}

/// Fire an employee. Their workspace is kept
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct Fire {
    /// The employee's id or name
    pub employee: String,
}

impl Command for Fire {
    const NAME: &str = "fire";
    type Reply = EmployeeView;

    async fn run(self, desk: &Desk) -> Result<EmployeeView> {
        desk.ceo.fire(&self.employee).await
    }
}

/// Change an employee's name or role
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct EditEmployee {
    /// The employee's id or name
    pub employee: String,
    #[arg(long)]
    pub name: Option<String>,
    #[arg(long)]
    pub role: Option<String>,
    /// In place of their whole look.
    #[arg(skip)]
    pub look: Option<Look>,
}

impl Command for EditEmployee {
    const NAME: &str = "staff_edit";
    type Reply = EmployeeView;

    async fn run(self, desk: &Desk) -> Result<EmployeeView> {
        let Self { employee, name, role, look } = self;
        desk.ceo.make_over(&employee, Makeover { name, role, look }).await
    }
}

/// Refuse an employee's calls, or everyone's, until you resume
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Pause {
    /// The employee's id or name. With none, the whole company
    pub employee: Option<String>,
}

impl Command for Pause {
    const NAME: &str = "pause";
    type Reply = Done;

    async fn run(self, desk: &Desk) -> Result<Done> {
        done(format!("Paused {}.", desk.ceo.set_paused(self.employee.as_deref(), true).await?))
    }
}

/// End a pause
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Resume {
    /// The employee's id or name. With none, the whole company
    pub employee: Option<String>,
}

impl Command for Resume {
    const NAME: &str = "resume";
    type Reply = Done;

    async fn run(self, desk: &Desk) -> Result<Done> {
        let who = desk.ceo.set_paused(self.employee.as_deref(), false).await?;
        let but = if desk.ceo.company().settings().paused { ", but the whole company is still paused" } else { "" };
        done(format!("Resumed {who}{but}."))
    }
}

/// Forget your answer about a project folder, so that you are asked again
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct ForgetFolder {
    /// The employee's id or name
    pub employee: String,
    #[arg(value_parser = absolute)]
    pub path: PathBuf,
}

impl Command for ForgetFolder {
    const NAME: &str = "forget_folder";
    type Reply = EmployeeView;

    async fn run(self, desk: &Desk) -> Result<EmployeeView> {
        desk.ceo.forget_folder(&self.employee, &self.path.to_string_lossy()).await
    }
}

/// Make a token with which an employee connects over HTTP. It is shown only once
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct IssueToken {
    /// The employee's id or name
    pub employee: String,
    /// End their other tokens
    #[arg(long)]
    #[serde(default)]
    pub rotate: bool,
}

impl Command for IssueToken {
    const NAME: &str = "token";
    type Reply = NewToken;

    async fn run(self, desk: &Desk) -> Result<NewToken> {
        Ok(NewToken { token: desk.ceo.issue_token(&self.employee, self.rotate).await? })
    }
}

#[derive(Serialize, Deserialize, TS)]
pub struct NewToken {
    pub token: String,
}

/// Show the settings to paste into an employee's MCP client
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct ShowConnection {
    /// The employee's id or name
    pub employee: String,
}

impl Command for ShowConnection {
    const NAME: &str = "connection";
    type Reply = Connection;

    async fn run(self, desk: &Desk) -> Result<Connection> {
        let employee = desk.ceo.employee(&self.employee)?;
        // Clients pass on little of their environment. Without these, a bridge could find another
        // home, or start a host with no window in which to ask the CEO.
        let home = ("TOOLROOM_HOME".into(), desk.ceo.company().home().path().to_string_lossy().into());
        let session = ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"];
        let inherited = |name: &str| Some((name.into(), std::env::var(name).ok()?));
        Ok(Connection {
            command: Program::Cli.path()?,
            args: vec!["mcp".into(), "--as".into(), employee.id.to_string()],
            env: session.into_iter().filter_map(inherited).chain([home]).collect(),
            url: desk.url.as_deref().and_then(|url| url.as_ref().ok()).map(|url| format!("{url}/mcp")),
        })
    }
}

/// How an outside agent connects: over stdio by `command`, `args` and `env`, or at `url` with a token.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Connection {
    pub command: PathBuf,
    pub args: Vec<String>,
    pub env: BTreeMap<String, String>,
    pub url: Option<String>,
}
