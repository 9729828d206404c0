//! The command line. Each command's arguments and help are on its struct in the gateway.

use clap::{Parser, Subcommand};
use toolroom_gateway::commands::*;

/// An equipment room for AI agents
#[derive(Parser)]
#[command(
    name = "toolroom",
    version,
    after_help = "The company lives in TOOLROOM_HOME, or else in the system's data folder."
)]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Host the company without a window
    Serve {
        /// In place of the `port` setting; 0 picks a free one
        #[arg(long)]
        port: Option<u16>,
        #[arg(long, hide = true)]
        for_bridge: bool,
    },
    /// Serve MCP on stdio as an employee, starting Toolroom if need be
    Mcp {
        /// The employee's id or name
        #[arg(long = "as", value_name = "EMPLOYEE")]
        employee: String,
        /// Do not ask to work in the current folder
        #[arg(long)]
        own_workspace: bool,
    },
    /// List, add and configure tools
    #[command(subcommand)]
    Tools(Tools),
    Hire(Hire),
    Staff(Staff),
    Fire(Fire),
    Grant(Grant),
    Revoke(Revoke),
    Token(IssueToken),
    Connection(ShowConnection),
    /// The project folders that agents asked to work in
    #[command(subcommand)]
    Folders(Folders),
    Call(CallAs),
    /// List and answer what waits for you
    #[command(subcommand)]
    Requests(Requests),
    /// List and change your standing answers
    #[command(subcommand)]
    Rules(Rules),
    Log(Log),
    Undo(Undo),
    Deliveries(ListDeliveries),
    /// Show and change the company's settings
    #[command(subcommand)]
    Settings(Settings),
}

#[derive(Subcommand)]
pub enum Tools {
    List(ListTools),
    Show(ShowTool),
    Check(CheckTool),
    Add(AddTool),
    Enable(EnableTool),
    Disable(DisableTool),
    Remove(RemoveTool),
    Risk(SetRisk),
    Restrict(RestrictTool),
    Unrestrict(UnrestrictTool),
}

#[derive(Subcommand)]
pub enum Folders {
    Forget(ForgetFolder),
}

#[derive(Subcommand)]
pub enum Requests {
    List(ListRequests),
    Approve(Approve),
    Deny(Deny),
}

#[derive(Subcommand)]
pub enum Rules {
    List(ListRules),
    Add(AddRule),
    Remove(RemoveRule),
}

#[derive(Subcommand)]
pub enum Settings {
    Show(ShowSettings),
    Set(SetSetting),
}
