//! `toolroom mcp`: an MCP server on stdio that passes one employee's calls to the host.
//!
//! The client's session ends here and not in the host, so it outlasts the host's restart.

use std::path::PathBuf;
use std::time::Duration;

use futures::stream::{self, BoxStream, StreamExt};
use rmcp::ServiceExt;
use serde::de::DeserializeOwned;
use serde_json::Value;
use toolroom_company::{ActionView, Home};
use toolroom_kit::{Failure, Outcome, Result};

use crate::launch::reach_host;
use crate::local::{Ask, Errand, Wire};
use crate::mcp::{Line, Server};

const RECONNECT_INTERVAL: Duration = Duration::from_millis(500);

/// Serves until the client hangs up. `folder` is where its agent works.
pub async fn serve(home: Home, employee: String, folder: Option<PathBuf>) -> Result<()> {
    let mut line = Bridge { home, employee, folder };
    // By id from here on, since the name could pass to someone else.
    line.employee = line.send(Errand::Identify).await?;
    let session = Server::new(line).serve(rmcp::transport::stdio()).await;
    let session = session.map_err(|error| Failure::new("mcp", format!("The MCP session did not start: {error}.")))?;
    session.waiting().await.map(drop).map_err(|error| Failure::new("crashed", error.to_string()))
}

#[derive(Clone)]
struct Bridge {
    home: Home,
    employee: String,
    folder: Option<PathBuf>,
}

impl Bridge {
    fn ask(&self, errand: Errand) -> Ask {
        Ask::Employee { employee: self.employee.clone(), folder: self.folder.clone(), errand }
    }

    /// Sends once. What a host took with it when it stopped is never sent again.
    async fn send<T: DeserializeOwned>(&self, errand: Errand) -> Result<T> {
        reach_host(&self.home).await?.ask(&self.ask(errand)).await
    }

    /// Waits for a host, and starts none: a user who quits the app should not see it come back
    /// until an agent needs it.
    async fn watch(&self) -> Wire {
        loop {
            if let Some((mut wire, _)) = Wire::to_host(&self.home).await
                && wire.ask::<()>(&self.ask(Errand::Watch)).await.is_ok()
            {
                return wire;
            }
            tokio::time::sleep(RECONNECT_INTERVAL).await;
        }
    }
}

impl Line for Bridge {
    async fn actions(&self) -> Result<Vec<ActionView>> {
        self.send(Errand::List).await
    }

    async fn call(&self, name: String, arguments: Value) -> Outcome {
        self.send(Errand::Call { name, arguments }).await.unwrap_or_else(Outcome::from)
    }

    fn changes(&self) -> BoxStream<'static, ()> {
        let changes = stream::unfold((self.clone(), None), async |(bridge, wire)| {
            let mut wire: Wire = match wire {
                Some(wire) => wire,
                None => bridge.watch().await,
            };
            // Anything may have changed while there was no host.
            if wire.reply::<()>().await.is_err() {
                wire = bridge.watch().await;
            }
            Some(((), (bridge, Some(wire))))
        });
        changes.boxed()
    }
}
