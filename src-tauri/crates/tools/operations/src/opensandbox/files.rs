use toolroom_kit::http::{Method, Request};
use toolroom_kit::paging::PAGE_BYTES;
use toolroom_kit::prelude::*;
use toolroom_kit::wording::size;

use super::api::{Daemon, Server, refusal};
use crate::answer::scrubbed;

/// The daemon takes a file in one request, which is held in memory.
const MAX_UPLOAD_BYTES: u64 = 32 << 20;

/// What is read on each side of a part, so that a secret across its edge is seen whole.
const MARGIN_BYTES: usize = 16 << 10;

fn fetch(daemon: &Daemon, path: &str) -> Result<Request> {
    Ok(daemon.request(Method::GET, &["files", "download"])?.query("path", path))
}

/// Read a text file in a remote sandbox.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadFile {
    /// The sandbox's id.
    sandbox: String,
    /// The file's path there.
    path: String,
    /// The `next_offset` of the part before.
    #[serde(default)]
    offset: u32,
}

impl Action for ReadFile {
    const NAME: &str = "read_file";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let (daemon, offset) = (Server(call).daemon(&self.sandbox).await?, self.offset as usize);
        let (first, last) = (offset.saturating_sub(MARGIN_BYTES), offset + PAGE_BYTES + MARGIN_BYTES);
        let request = fetch(&daemon, &self.path)?.header("range", &format!("bytes={first}-{last}"))?;
        let response = call.http().open(request).await?.whole().await?;
        let window = match response.status.as_u16() {
            206 => &response.body,
            200 => response.body.get(first..response.body.len().min(last)).unwrap_or_default(),
            416 => &[],
            _ => return Err(refusal(&response)),
        };
        let (before, rest) = window.split_at(window.len().min(offset - first));
        let part = &rest[..rest.len().min(PAGE_BYTES)];
        let content = part.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let has_more = rest.len() > part.len();
        // A part may end within a character.
        if part.len() - content.len() > if has_more { 3 } else { 0 } {
            return Err(Failure::new("not_text", format!("`{}` is not UTF-8 text.", self.path)).hint("Download it."));
        }
        let next = has_more.then(|| ("next_offset", json!(offset + content.len())));
        let content = scrubbed_between(call, before, content, &rest[content.len()..]);
        Ok(Reply::data(next.into_iter().chain([("content", content.into())]).collect()))
    }
}

/// Masks change the length, so an edge is found as the place where the scrubbed whole stops agreeing with the
/// scrubbed text up to that edge. A secret across an edge is thus a mask at the start of the later part.
fn scrubbed_between(call: &Call, before: &[u8], part: &str, after: &[u8]) -> String {
    let (before, after) = (String::from_utf8_lossy(before), String::from_utf8_lossy(after));
    let whole = scrubbed(call, format!("{before}{part}{after}"));
    let edge = |up_to: String| -> usize {
        let up_to = scrubbed(call, up_to);
        whole.chars().zip(up_to.chars()).take_while(|(one, other)| one == other).map(|(it, _)| it.len_utf8()).sum()
    };
    whole.get(edge(before.to_string())..edge(format!("{before}{part}"))).unwrap_or_default().into()
}

/// Download a file of any size from a remote sandbox into the workspace.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Download {
    /// The sandbox's id.
    sandbox: String,
    /// The file's path there.
    path: String,
    /// Where to save it, in place of any file that is there.
    destination: WorkPath,
}

impl Action for Download {
    const NAME: &str = "download";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        Plan::saving(call, &self.destination, true)
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let daemon = Server(call).daemon(&self.sandbox).await?;
        let bytes = daemon.open(fetch(&daemon, &self.path)?).await?.save(call, &self.destination)?;
        Ok(Reply::data(json!({ "path": self.destination, "bytes": bytes })))
    }
}

/// Write a file in a remote sandbox, or upload one from the workspace.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WriteFile {
    /// The sandbox's id.
    sandbox: String,
    /// The file's path there.
    path: String,
    /// Its text.
    content: Option<String>,
    /// A file of the workspace to send, in place of `content`. At most 32 MiB.
    from: Option<WorkPath>,
    /// Let it be run as a program.
    #[serde(default)]
    executable: bool,
}

impl WriteFile {
    fn bytes(&self, call: &Call) -> Result<Vec<u8>> {
        match (&self.content, &self.from) {
            (Some(content), None) => Ok(content.clone().into()),
            (None, Some(from)) => call.files()?.read(from, MAX_UPLOAD_BYTES),
            _ => Err(Failure::invalid("Give either `content` or `from`.")),
        }
    }
}

impl Action for WriteFile {
    const NAME: &str = "write_file";
    const RISK: Risk = Risk::Destructive;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        let bytes = self.bytes(call)?;
        let shown = str::from_utf8(&bytes).unwrap_or("It is not text.");
        let impact = Server(call).impact_on(&self.sandbox, "Write a file in a sandbox", shown).await?;
        let impact = impact
            .heading("Creates or replaces", &self.path)
            .heading("From", self.from.as_ref().map_or("", WorkPath::as_str))
            .heading("Size", size(bytes.len() as u64));
        Ok(self.from.iter().fold(impact.into(), Plan::uses))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let bytes = self.bytes(call)?;
        // The digits of a mode are read as octal.
        let metadata = json!({ "path": self.path, "mode": if self.executable { 755 } else { 644 } }).to_string();
        // No content holds its own hash.
        let boundary = blake3::Hasher::new().update(metadata.as_bytes()).update(&bytes).finalize();
        let head = |name, kind| {
            let disposition = format!("form-data; name=\"{name}\"; filename=\"{name}\"");
            format!("--{boundary}\r\nContent-Disposition: {disposition}\r\nContent-Type: application/{kind}\r\n\r\n")
        };
        let before = format!("{}{metadata}\r\n{}", head("metadata", "json"), head("file", "octet-stream"));
        let form = [before.as_bytes(), &bytes, format!("\r\n--{boundary}--\r\n").as_bytes()].concat();
        let daemon = Server(call).daemon(&self.sandbox).await?;
        let request = daemon.request(Method::POST, &["files", "upload"])?;
        daemon.open(request.body(&format!("multipart/form-data; boundary={boundary}"), form)?).await?;
        Ok(Reply::done(format!("Wrote {} to {}.", size(bytes.len() as u64), self.path)))
    }
}
