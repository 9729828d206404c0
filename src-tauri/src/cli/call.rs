//! Waiting in a terminal: for a call's approval, and for the window to confirm a command.

use std::time::{Duration, Instant};

use toolroom_company::{Progress, RequestKind};
use toolroom_gateway::commands::{CallAs, ListRequests, ShowProgress, ShowSettings};
use toolroom_gateway::{Link, process};
use toolroom_kit::{Failure, Outcome, Result, Status};

use crate::text::harmless;

const RETRY_INTERVAL: Duration = Duration::from_millis(250);
const SILENCE: Duration = Duration::from_secs(1);

pub async fn call(link: &Link, mut command: CallAs) -> Result<Outcome> {
    if command.arguments.as_deref() == Some("-") {
        command.arguments = Some(crate::input::all()?);
    }
    tokio::select! {
        biased;
        () = process::told_to_stop() => {}
        outcome = until_answered(link, command) => return outcome,
    }
    link.settle().await;
    Err(Failure::new("interrupted", "Stopped waiting. `toolroom log` shows whether the call ran."))
}

/// A host does the waiting itself. With none, the home is left free between tries, so that another
/// terminal can answer.
async fn until_answered(link: &Link, command: CallAs) -> Result<Outcome> {
    let started = Instant::now();
    let mut outcome = noting_delay(link, link.run(command.clone())).await?;
    if outcome.status != Status::Pending {
        return Ok(outcome);
    }
    let wait = match command.wait {
        Some(seconds) => Duration::from_secs(seconds.into()),
        None => link.run(ShowSettings {}).await?.call_wait(),
    };
    if started.elapsed() < wait {
        eprintln!("Waiting for an answer to request {}.", outcome.request_id);
    }
    while outcome.status == Status::Pending && started.elapsed() < wait {
        tokio::time::sleep(RETRY_INTERVAL).await;
        outcome = link.run(CallAs { wait: Some(0), ..command.clone() }).await?;
    }
    Ok(outcome)
}

/// Awaits `work`, saying why if the CEO or an install is what keeps it.
pub async fn noting_delay<T>(link: &Link, work: impl Future<Output = T>) -> T {
    let note = async {
        let started = jiff::Timestamp::now() - SILENCE;
        tokio::time::sleep(SILENCE).await;
        let mut requests = link.run(ListRequests {}).await.unwrap_or_default();
        requests.retain(|request| request.created_at > started);
        if requests.iter().any(|request| request.kind == RequestKind::Command) {
            eprintln!("Waiting for you to confirm this in Toolroom's window.");
        } else if !requests.is_empty() && !link.is_alone() {
            eprintln!("Waiting. `toolroom requests list` shows what needs an answer.");
        }
        let mut shown = Vec::new();
        loop {
            let progress = link.run(ShowProgress {}).await.unwrap_or_default();
            for Progress { tool, line } in progress.iter().filter(|it| !shown.contains(*it)) {
                eprintln!("{}", harmless(&format!("{tool}: {line}")));
            }
            shown = progress;
            tokio::time::sleep(RETRY_INTERVAL).await;
        }
    };
    tokio::select! {
        biased;
        result = work => result,
        never = note => never,
    }
}
