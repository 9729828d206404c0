use std::time::Duration;

use serde::{Deserialize, Serialize};
use toolroom_company::{CallRequest, Delivery, LedgerEntry, LedgerQuery, Target};
use toolroom_kit::{Outcome, Result};
use ts_rs::TS;

use super::{Command, Desk, Done, done};
use crate::parse_arguments;

/// Call an action as an employee, with that employee's access
#[derive(Debug, Clone, clap::Args, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct CallAs {
    /// The employee's id or name
    #[arg(long = "as", value_name = "EMPLOYEE")]
    pub employee: String,
    /// The tool's id
    pub tool: String,
    pub action: String,
    /// The arguments as a JSON object, or - to read them from standard input
    #[arg(value_name = "JSON")]
    pub arguments: Option<String>,
    /// How long to wait for the CEO's answer
    #[arg(long, value_name = "SECONDS")]
    pub wait: Option<u32>,
}

impl Command for CallAs {
    const NAME: &str = "call";
    type Reply = Outcome;

    async fn run(self, desk: &Desk) -> Result<Outcome> {
        let Self { employee, tool, action, arguments, wait } = self;
        let call = async {
            let arguments = parse_arguments(arguments.unwrap_or_default().as_bytes())?;
            let request = CallRequest::new(&employee, Target::Action { tool, action }, arguments);
            desk.ceo
                .call_as(CallRequest { wait: wait.map(|seconds| Duration::from_secs(seconds.into())), ..request })
                .await
        };
        Ok(call.await.unwrap_or_else(Outcome::from))
    }
}

/// Show the ledger, newest first
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Log {
    #[arg(long, default_value_t = 50)]
    pub limit: u32,
    /// Only entries older than the one with this `seq`
    #[arg(long, value_name = "SEQ")]
    pub before: Option<u64>,
    #[arg(long)]
    pub employee: Option<String>,
    #[arg(long)]
    pub tool: Option<String>,
    /// The CEO's decisions as well as the calls
    #[arg(long)]
    #[serde(default)]
    pub all: bool,
}

impl Command for Log {
    const NAME: &str = "log";
    type Reply = Vec<LedgerEntry>;

    async fn run(self, desk: &Desk) -> Result<Vec<LedgerEntry>> {
        let Self { limit, before, employee, tool, all } = self;
        desk.ceo.log(LedgerQuery { limit, before, employee, tool, with_decisions: all })
    }
}

/// Take back what a call changed
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct Undo {
    pub call_id: String,
}

impl Command for Undo {
    const NAME: &str = "undo";
    type Reply = Done;

    async fn run(self, desk: &Desk) -> Result<Done> {
        let entry = desk.ceo.undo(&self.call_id).await?;
        done(format!("Undid {}'s {}: {}.", entry.employee_name, entry.tool, entry.action))
    }
}

/// List the files that employees sent you
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct ListDeliveries {}

impl Command for ListDeliveries {
    const NAME: &str = "deliveries";
    type Reply = Vec<Delivery>;

    async fn run(self, desk: &Desk) -> Result<Vec<Delivery>> {
        desk.ceo.deliveries()
    }
}
