use serde::{Deserialize, Serialize};
use toolroom_company::AllowedHost;
use toolroom_kit::Result;
use ts_rs::TS;

use super::{Command, Desk, Done, done};

/// List the hosts that you have allowed
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct ListHosts {}

impl Command for ListHosts {
    const NAME: &str = "hosts_list";
    type Reply = Vec<AllowedHost>;

    async fn run(self, desk: &Desk) -> Result<Vec<AllowedHost>> {
        desk.ceo.hosts()
    }
}

/// Let a tool, an employee, or an employee with one tool, reach a host
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct AllowHost {
    /// NAME or NAME:PORT, or * for any public site
    pub host: String,
    /// The tool's id
    #[arg(long)]
    pub tool: Option<String>,
    /// The employee's id or name
    #[arg(long)]
    pub employee: Option<String>,
    /// Even if it is on this computer or a private network
    #[arg(long)]
    pub private: bool,
}

impl Command for AllowHost {
    const NAME: &str = "hosts_allow";
    type Reply = AllowedHost;

    async fn run(self, desk: &Desk) -> Result<AllowedHost> {
        let Self { host, tool, employee, private } = self;
        let (tool, employee) = (tool.unwrap_or_default(), employee.unwrap_or_default());
        desk.ceo.allow_host(AllowedHost { tool, employee, host, private, ..AllowedHost::default() }).await
    }
}

/// No longer allow a host
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct RemoveHost {
    /// Its id in the list
    pub id: u64,
}

impl Command for RemoveHost {
    const NAME: &str = "hosts_remove";
    type Reply = Done;

    async fn run(self, desk: &Desk) -> Result<Done> {
        desk.ceo.remove_host(self.id).await?;
        done(format!("Removed host {}.", self.id))
    }
}
