//! Signing in from a terminal.

use std::time::Duration;

use toolroom_company::{SignInProgress, SignInState};
use toolroom_gateway::commands::{CancelLogin, Login, LoginProgress};
use toolroom_gateway::{Link, process};
use toolroom_kit::{Failure, Result};

use crate::call::noting_delay;
use crate::text::harmless;

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The browser comes back to the host. With none, this process is the host until it has.
pub async fn login(link: &Link, tool: &str, opens_browser: bool) -> Result<SignInProgress> {
    let told_to_stop = process::told_to_stop();
    let host = link.stand_in().await?;
    let knocked = async {
        match &host {
            Some(host) => host.knocked().await,
            None => std::future::pending().await,
        }
    };
    let call_off = async || Err(Failure::new("called_off", link.run(CancelLogin { tool: tool.into() }).await?.message));
    let result = tokio::select! {
        result = follow(link, tool, opens_browser) => result,
        () = told_to_stop => call_off().await,
        () = knocked => call_off().await,
    };
    if let Some(host) = host {
        host.stop().await;
    }
    result
}

async fn follow(link: &Link, tool: &str, opens_browser: bool) -> Result<SignInProgress> {
    let mut progress = noting_delay(link, link.run(Login { tool: tool.into() })).await?;
    if let Some(url) = &progress.url {
        eprintln!("Sign in at this address:\n{url}");
        if opens_browser && let Err(error) = open::that_detached(url) {
            eprintln!("No browser could be started ({error}), so open it yourself.");
        }
    }
    while progress.state == SignInState::Waiting {
        tokio::time::sleep(POLL_INTERVAL).await;
        let latest = link.run(LoginProgress { tool: tool.into() }).await?;
        let latest =
            latest.ok_or_else(|| Failure::new("called_off", "The sign-in was called off. Nothing was changed."))?;
        if latest.state == SignInState::Waiting && latest.message != progress.message {
            eprintln!("{}", harmless(&latest.message));
        }
        progress = latest;
    }
    if progress.state == SignInState::Done {
        Ok(progress)
    } else {
        Err(Failure::new("sign_in_failed", progress.message))
    }
}
