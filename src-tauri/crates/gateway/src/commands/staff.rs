use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use toolroom_company::{EmployeeView, Level};
use toolroom_kit::Result;
use ts_rs::TS;

use super::{Command, Desk, absolute};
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

/// Hire an outside agent, who starts with no tools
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
}

impl Command for Hire {
    const NAME: &str = "hire";
    type Reply = EmployeeView;

    async fn run(self, desk: &Desk) -> Result<EmployeeView> {
        let Self { name, role, workspace } = self;
        desk.ceo.hire(toolroom_company::Hire { name, role, workspace }).await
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

/// Give an employee a tool
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct Grant {
    /// The employee's id or name
    pub employee: String,
    /// The tool's id
    pub tool: String,
    /// Only its actions that change nothing
    #[arg(long)]
    #[serde(default)]
    pub read_only: bool,
    /// Also admit them, if the tool is restricted
    #[arg(long)]
    #[serde(default)]
    pub admit: bool,
}

impl Command for Grant {
    const NAME: &str = "grant";
    type Reply = EmployeeView;

    async fn run(self, desk: &Desk) -> Result<EmployeeView> {
        let level = if self.read_only { Level::ReadOnly } else { Level::Full };
        desk.ceo.grant(&self.employee, &self.tool, level, self.admit).await
    }
}

/// Take a tool from an employee
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct Revoke {
    /// The employee's id or name
    pub employee: String,
    /// The tool's id
    pub tool: String,
}

impl Command for Revoke {
    const NAME: &str = "revoke";
    type Reply = EmployeeView;

    async fn run(self, desk: &Desk) -> Result<EmployeeView> {
        desk.ceo.revoke(&self.employee, &self.tool).await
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
        desk.ceo.forget_folder(&self.employee, &self.path.to_string_lossy())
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
