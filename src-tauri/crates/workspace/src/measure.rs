//! What the host learns of a call's subjects before it decides whether to ask the CEO.

use std::io::Read;

use toolroom_kit::{EntryKind, Result, WorkPath};

use crate::failures::Context;
use crate::{Workspace, platform};

/// The most content that one digest reads, since the CEO's popup waits for it.
const MAX_DIGESTED_BYTES: u64 = 64 << 20;

impl Workspace {
    /// The bytes that undo would have to keep if this file or tree were replaced, by metadata alone.
    pub fn weigh(&self, path: &WorkPath) -> Result<u64> {
        let mut bytes = 0_u64;
        for place in self.subjects(path)? {
            self.walk(&place, |entry| {
                bytes = bytes.saturating_add(entry.bytes);
                Ok(())
            })?;
        }
        Ok(bytes)
    }

    /// A hash of the names and content of a file or tree, or of its absence. A file too large for
    /// what is left of 64 MiB is known by its metadata instead.
    pub fn digest(&self, path: &WorkPath) -> Result<blake3::Hash> {
        let mut digest = blake3::Hasher::new();
        let mut budget = MAX_DIGESTED_BYTES;
        for place in self.subjects(path)? {
            digest.update(blake3::hash(place.as_str().as_bytes()).as_bytes());
            self.walk(&place, |entry| {
                let path = &entry.path;
                let mut part = blake3::Hasher::new();
                part.update(path.as_str().as_bytes());
                match entry.kind {
                    EntryKind::File if entry.bytes > budget => {
                        part.update(b"\0m").update(platform::stamp(&self.existing(path)?).as_bytes())
                    }
                    EntryKind::File => {
                        budget -= entry.bytes;
                        let content = self.open_to_read(path)?.take(entry.bytes);
                        part.update(b"\0f").update_reader(content).cannot("read", path)?
                    }
                    EntryKind::Symlink => part.update(b"\0l").update(self.link_target(path)?.as_bytes()),
                    EntryKind::Folder => part.update(b"\0d"),
                    EntryKind::Other => part.update(b"\0o"),
                };
                digest.update(part.finalize().as_bytes());
                Ok(())
            })?;
        }
        Ok(digest.finalize())
    }

    /// The entry at `path` and, if it is a symlink to a file, that file too: a removal acts on the
    /// one, and a read or write on the other.
    fn subjects(&self, path: &WorkPath) -> Result<Vec<WorkPath>> {
        let entry = self.route_to_entry(path)?.place;
        let file = self.resolve(path).ok().filter(|place| *place != entry && self.dir.is_file(place));
        Ok([entry].into_iter().chain(file).collect())
    }
}
