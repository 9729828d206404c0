//! What the uploads and downloads of every object store have in common.

use std::io::{Read, Seek, SeekFrom};

use toolroom_kit::http::{Response, Streaming};
use toolroom_kit::prelude::*;
use toolroom_kit::wording::size;
use toolroom_kit::{Impact, Reader};

/// Over S3's least part, and a multiple of the 256 KiB that Google asks for.
pub const PART_BYTES: u64 = 8 << 20;
/// S3 takes 10,000 parts.
const MAX_BYTES: u64 = 10_000 * PART_BYTES;

/// An object that is in a store already.
pub struct Stored {
    pub bytes: u64,
    /// Changes when its content does.
    pub version: String,
}

impl Stored {
    pub fn described_by(head: &Response) -> Self {
        let header = |name| head.header(name).unwrap_or_default();
        Self { bytes: header("content-length").parse().unwrap_or(0), version: header("etag").into() }
    }
}

/// A workspace file on its way to a store. Only one part of it is in memory at a time.
pub struct Source<'a> {
    call: &'a Call,
    path: &'a WorkPath,
    file: Box<dyn Reader>,
    pub bytes: u64,
}

impl<'a> Source<'a> {
    pub fn open(call: &'a Call, path: &'a WorkPath) -> Result<Self> {
        let mut file = call.files()?.open(path)?;
        let bytes = file.seek(SeekFrom::End(0)).map_err(|error| Failure::unreadable(path, error))?;
        if bytes > MAX_BYTES {
            return Err(Failure::too_large(format!("`{path}` is over the {} that an upload may be.", size(MAX_BYTES))));
        }
        Ok(Self { call, path, file, bytes })
    }

    pub fn media_type(&self) -> &'static str {
        mime_guess::from_path(self.path.as_str()).first_raw().unwrap_or("application/octet-stream")
    }

    /// Where each part starts.
    pub fn offsets(&self) -> impl Iterator<Item = u64> + use<> {
        (0..self.bytes).step_by(PART_BYTES as usize)
    }

    /// The part that follows the bytes which the store has. Fails if the call was cancelled.
    pub fn part(&mut self, offset: u64) -> Result<Vec<u8>> {
        self.call.report(&format!("Uploaded {} of {}", size(offset), size(self.bytes)))?;
        let mut part = vec![0; PART_BYTES.min(self.bytes - offset) as usize];
        let read = self.file.seek(SeekFrom::Start(offset)).and_then(|_| self.file.read_exact(&mut part));
        read.map(|()| part).map_err(|error| Failure::unreadable(self.path, error))
    }

    /// `place` has the headings that say whose store it is.
    pub fn plan(&self, place: Impact, target: &str, replaced: Option<Stored>) -> Plan {
        let old = replaced.as_ref().map(|old| format!("- {target} ({})\n", size(old.bytes))).unwrap_or_default();
        let impact = Impact {
            title: format!("{} {target}", if replaced.is_some() { "Replace" } else { "Upload" }),
            text: format!("{old}+ {target} ({}), from {}", size(self.bytes), self.path),
            is_diff: true,
            ..place
        };
        Plan::from(impact).uses(self.path).fact(replaced.map(|old| old.version).unwrap_or_default())
    }

    pub fn uploaded(&self, target: &str) -> Reply {
        Reply::done(format!("Uploaded `{}` to {target}.", self.path))
            .with(json!({ "uri": target, "bytes": self.bytes }))
    }
}

pub fn save(call: &Call, object: Streaming, path: &WorkPath) -> Result<Reply> {
    let bytes = object.save(call, path)?;
    Ok(Reply::done(format!("Saved {} as `{path}`.", size(bytes))).with(json!({ "path": path, "bytes": bytes })))
}
