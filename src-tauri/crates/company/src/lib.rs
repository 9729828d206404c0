//! A company: its tools, employees, access, requests and ledger.
//!
//! There are two ways in. Employees go through [`Company::call`], the one call path. The CEO's
//! commands are the methods of [`Ceo`]. All that leads from the first to the second is a proposed
//! grant, once the CEO has approved that very call.

mod account;
mod backup;
mod browsers;
mod cabinet;
mod call;
mod ceo;
mod company;
mod definition;
mod doctor;
mod download;
mod home;
mod index;
mod manifest;
mod models;
mod offer;
mod portable;
mod python;
mod redact;
mod request;
mod roster;
mod rule;
mod schema;
mod servers;
mod store;
mod tasks;
mod templates;
mod upkeep;
mod vault;
mod views;

use tokio::task::JoinHandle;
use tokio::time::Instant;
pub use toolroom_kit::Level;
pub use toolroom_kit::agenda::{Draft, Goal, GoalStatus, GoalTask};
use toolroom_kit::{Failure, Result};
pub use toolroom_model::{Usage, Wire};
pub use toolroom_runners::openapi::Outline;
pub use toolroom_sandbox::Environment;

pub use crate::account::{OAuthView, SignInProgress, SignInState, Source, VariableView, VariablesView};
pub use crate::backup::{Restore, Restored};
pub use crate::call::{CallRequest, Permit, Target};
pub use crate::ceo::{
    Answer, Ceo, Channel, ClientView, Equipped, ExportFormat, FileChange, FileEntry, FileView, FolderListing, Given,
    Hire, Import, ImportItem, ImportKind, ImportReport, ImportStatus, Intake, LeftOut, Listing, Makeover, ModelsView,
    NewProvider, NewRule, NewTask, Origin, Original, PlanMode, ProviderView, RegisterPage, RegisterRow, Review,
    Setting, Starter, TemplateText, Term, Trial, Wiring, is_git_address,
};
pub use crate::company::{Clock, Company, Event, Mode, Options, Presence};
pub use crate::definition::{Definition, Holder, Person, RegisterView, SandboxView, Section};
pub use crate::doctor::{Finding, Health};
pub use crate::home::{Home, Tenancy, cannot, write_atomically};
pub use crate::manifest::{Choice, EmployeeId, Look, Problem, Provider, Secrecy, Settings};
pub use crate::models::{ChosenModel, Preset};
pub use crate::python::Progress;
pub use crate::request::{RequestKind, RequestView};
pub use crate::roster::{Builtins, Kit};
pub use crate::rule::{Effect, Narrowing, Rule};
pub use crate::servers::{Extras, HeldAction, ServerView, Suggestion};
pub use crate::store::deliveries::Delivery;
pub use crate::store::folders::FolderView;
pub use crate::store::hosts::AllowedHost;
pub use crate::store::ledger::{LedgerEntry, LedgerKind, UndoState};
pub use crate::store::ledger_search::{LedgerQuery, Span};
pub use crate::tasks::{
    Agenda, Assignment, Briefing, Doing, Live, Step, Task, TaskCall, TaskState, TaskView, ToolBrief,
};
pub use crate::templates::TemplateView;
pub use crate::vault::{KeySource, VaultState, VaultView};
pub use crate::views::{ActionView, EmployeeView, Holding, Office, ToolState, ToolView};

/// `prefix`, an underscore, and `bytes` random bytes in hexadecimal.
fn random_id(prefix: &str, bytes: usize) -> Result<String> {
    let mut random = vec![0; bytes];
    getrandom::fill(&mut random).map_err(|error| Failure::new("io", format!("There is no randomness: {error}.")))?;
    Ok(format!("{prefix}_{}", hex::encode(random)))
}

/// What `future` gives, unless `deadline` comes first.
async fn until<T>(deadline: Option<Instant>, future: impl Future<Output = T>) -> Option<T> {
    match deadline {
        Some(deadline) => tokio::time::timeout_at(deadline, future).await.ok(),
        None => Some(future.await),
    }
}

/// Does disk work off the threads that serve calls.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    joined(tokio::task::spawn_blocking(work)).await
}

/// Does work that goes on to its end even if its caller hangs up.
async fn to_its_end<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    joined(tokio::spawn(work)).await
}

async fn joined<T>(task: JoinHandle<Result<T>>) -> Result<T> {
    task.await.unwrap_or_else(|error| Err(Failure::new("crashed", error.to_string())))
}
