use std::fmt::Display;
use std::io::{Read, Seek};

use jiff::Timestamp;
use serde::Serialize;

use crate::{Failure, Result, WorkPath};

/// The employee's workspace, and nothing outside it.
///
/// Every change is journalled, which is what lets the CEO undo a call. The handle of a `read`
/// action, and of any action while it prepares, refuses changes.
pub trait Files: Send + Sync {
    /// What is at `path`, if anything. A symlink is described, not followed.
    fn entry(&self, path: &WorkPath) -> Result<Option<Entry>>;

    /// The real place that `path` names, with every symlink followed. It need not exist.
    fn resolve(&self, path: &WorkPath) -> Result<WorkPath>;

    /// A folder's own entries, sorted by name.
    fn list(&self, folder: &WorkPath) -> Result<Vec<Entry>>;

    /// Opens a regular file.
    fn open(&self, path: &WorkPath) -> Result<Box<dyn Reader>>;

    /// Creates or replaces a file in one step, making the folders above it. Returns its size.
    fn write(&self, path: &WorkPath, content: &mut dyn Read) -> Result<u64>;

    /// Adds to the end of a file, creating it if need be. Returns its new size.
    fn append(&self, path: &WorkPath, content: &[u8]) -> Result<u64>;

    /// Writes one file's content to another. A new file gets the original's permissions.
    fn copy(&self, from: &WorkPath, to: &WorkPath) -> Result<u64>;

    /// Makes a folder and those above it.
    fn create_dir(&self, path: &WorkPath) -> Result<()>;

    /// Moves a file or folder to a place where there is nothing yet.
    fn rename(&self, from: &WorkPath, to: &WorkPath) -> Result<()>;

    /// Removes a file, a symlink or an empty folder.
    fn remove(&self, path: &WorkPath) -> Result<()>;

    /// Journals a folder that a program of this call has just made, so that undo removes it.
    fn adopt(&self, folder: &WorkPath) -> Result<()>;

    /// Fails as writing, appending or copying to `path` would. Like the other checks, it changes
    /// nothing, so an action can ask while it prepares.
    fn check_write(&self, path: &WorkPath) -> Result<()>;

    /// Fails as [`create_dir`](Self::create_dir) would.
    fn check_create_dir(&self, path: &WorkPath) -> Result<()>;

    /// Fails as [`rename`](Self::rename) would.
    fn check_rename(&self, from: &WorkPath, to: &WorkPath) -> Result<()>;

    /// Fails as [`remove`](Self::remove) would, supposing that a folder has been emptied by then.
    fn check_remove(&self, path: &WorkPath) -> Result<()>;

    /// A whole file of at most `max_bytes`.
    fn read(&self, path: &WorkPath, max_bytes: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = self.open(path)?.take(max_bytes.saturating_add(1)).read_to_end(&mut bytes);
        read.map_err(|error| Failure::unreadable(path, error))?;
        if bytes.len() as u64 > max_bytes {
            return Err(Failure::too_large(format!("`{path}` is over the limit of {max_bytes} bytes.")));
        }
        Ok(bytes)
    }

    /// A whole UTF-8 file of at most `max_bytes`.
    fn read_text(&self, path: &WorkPath, max_bytes: u64) -> Result<String> {
        String::from_utf8(self.read(path, max_bytes)?)
            .map_err(|_| Failure::new("not_text", format!("`{path}` is not UTF-8 text.")))
    }
}

pub trait Reader: Read + Seek + Send {}

impl<T: Read + Seek + Send> Reader for T {}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    pub path: WorkPath,
    pub kind: EntryKind,
    /// The size of a file, and 0 for anything else.
    pub bytes: u64,
    /// Whether this is a file with Unix's permission to be run.
    pub executable: bool,
    pub modified: Option<Timestamp>,
}

impl Entry {
    /// This entry and all below it, each folder just before the entries that `list` gives for it.
    /// No symlink is followed, so a walk cannot go round in circles. It carries on past a folder
    /// that cannot be listed.
    pub fn walk(self, mut list: impl FnMut(&Self) -> Result<Vec<Self>>) -> impl Iterator<Item = Result<Self>> {
        let mut waiting = vec![Ok(self)];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            if let Ok(folder @ Self { kind: EntryKind::Folder, .. }) = &next {
                match list(folder) {
                    Ok(entries) => waiting.extend(entries.into_iter().rev().map(Ok)),
                    Err(failure) => waiting.push(Err(failure)),
                }
            }
            Some(next)
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum EntryKind {
    File,
    Folder,
    Symlink,
    /// A socket, pipe or device.
    Other,
}

/// The refusals that both the workspace and tools give.
impl Failure {
    pub fn missing(path: &WorkPath) -> Self {
        Self::not_found(format!("`{path}` does not exist.")).hint("List its folder to see what is there.")
    }

    pub fn unreadable(path: &WorkPath, why: impl Display) -> Self {
        Self::new("io", format!("Cannot read `{path}`: {why}."))
    }

    pub fn already_exists(path: &WorkPath) -> Self {
        Self::new("already_exists", format!("`{path}` already exists."))
            .hint("Give the whole new path, name included, and one that is free.")
    }
}
