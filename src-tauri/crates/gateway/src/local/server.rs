use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures::{Sink, SinkExt, StreamExt};
use interprocess::local_socket::ListenerOptions;
use interprocess::local_socket::tokio::prelude::*;
use interprocess::local_socket::tokio::{Listener, Stream};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::Notify;
use tokio_util::codec::{Framed, LinesCodec};
use tokio_util::task::TaskTracker;
use toolroom_company::cannot;
use toolroom_kit::{Failure, Result};

use super::{Ask, Errand, name};
use crate::MAX_REQUEST_BYTES;
use crate::commands::Desk;
use crate::mcp::{Line, Seat};

/// After a failed accept, which usually means that the process is out of descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct Socket {
    pub path: PathBuf,
    listener: Listener,
    _folder: TempDir,
}

impl Socket {
    /// Listens in a folder that only this user can enter. That is not in the home, whose path may
    /// be longer than a socket's can be.
    pub fn bind() -> Result<Self> {
        let parent = dirs::runtime_dir().filter(|folder| folder.is_dir()).unwrap_or_else(std::env::temp_dir);
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder =
            builder.prefix("toolroom-").rand_bytes(12).tempdir_in(&parent).map_err(cannot("write in", &parent))?;
        let path = match folder.path().file_name().filter(|_| cfg!(windows)) {
            Some(unique) => PathBuf::from(r"\\.\pipe").join(unique),
            None => folder.path().join("host"),
        };
        let listen = name(&path).and_then(|name| ListenerOptions::new().name(name).create_tokio());
        Ok(Self { listener: listen.map_err(cannot("listen on", &path))?, path, _folder: folder })
    }

    pub async fn serve(self, desk: Desk, knocks: Arc<Notify>, replies: TaskTracker) {
        loop {
            match self.listener.accept().await {
                Ok(stream) => _ = tokio::spawn(converse(stream, desk.clone(), Arc::clone(&knocks), replies.clone())),
                Err(error) => {
                    tracing::warn!(%error, "cannot accept on the local socket");
                    tokio::time::sleep(ACCEPT_PAUSE).await;
                }
            }
        }
    }
}

async fn converse(stream: Stream, desk: Desk, knocks: Arc<Notify>, replies: TaskTracker) {
    let (mut sink, mut lines) = Framed::new(stream, LinesCodec::new_with_max_length(MAX_REQUEST_BYTES)).split();
    let Some(Ok(line)) = lines.next().await else { return };
    let ask =
        serde_json::from_str(&line).map_err(|error| Failure::invalid(format!("The request is malformed: {error}.")));
    let _owed = (!matches!(ask, Ok(Ask::Employee { errand: Errand::Watch, .. }))).then(|| replies.token());
    let work = async {
        let reply = match ask {
            Ok(Ask::Command { name, request }) => desk.dispatch(&name, request).await,
            Ok(Ask::Employee { employee, folder, errand }) => attend(&desk, &employee, folder, errand, &mut sink).await,
            Ok(Ask::Knock) => {
                knocks.notify_one();
                Ok(Value::Null)
            }
            Err(malformed) => Err(malformed),
        };
        send(&mut sink, reply).await
    };
    tokio::select! {
        _ = work => {}
        _hung_up = lines.next() => {}
    }
}

async fn attend(
    desk: &Desk,
    employee: &str,
    folder: Option<PathBuf>,
    errand: Errand,
    sink: &mut (impl Sink<String> + Unpin),
) -> Result<Value> {
    let company = Arc::clone(desk.ceo.company());
    let seat = Seat { employee: company.identify_local(employee)?, company, folder };
    match errand {
        Errand::Identify => Ok(json!(seat.employee)),
        Errand::List => Ok(json!(seat.actions().await?)),
        Errand::Call { name, arguments } => Ok(json!(seat.call(name, arguments).await)),
        Errand::Watch => {
            let mut changes = seat.changes();
            while send(sink, Ok(Value::Null)).await && changes.next().await.is_some() {}
            Ok(Value::Null)
        }
    }
}

/// Returns whether the other side is still there.
async fn send(sink: &mut (impl Sink<String> + Unpin), reply: Result<Value>) -> bool {
    sink.send(json!(reply).to_string()).await.is_ok()
}
