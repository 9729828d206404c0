//! The refusals that more than one operation gives.

use std::io::{self, ErrorKind};

use toolroom_kit::{EntryKind, Failure, Result, WorkPath};

pub(crate) trait Context<T> {
    /// Turns an I/O error into a failure that says what was tried on which path.
    fn cannot(self, verb: &str, path: &WorkPath) -> Result<T>;
}

impl<T> Context<T> for io::Result<T> {
    fn cannot(self, verb: &str, path: &WorkPath) -> Result<T> {
        self.map_err(|error| match error.downcast::<Failure>() {
            Ok(failure) => failure,
            Err(error) if error.kind() == ErrorKind::NotFound => Failure::missing(path),
            Err(error) => Failure::new("io", format!("Cannot {verb} `{path}`: {error}.")),
        })
    }
}

pub(crate) fn not_a_file(path: &WorkPath, kind: EntryKind) -> Failure {
    Failure::new("not_a_file", format!("`{path}` is {}, not a regular file.", noun(kind)))
}

pub(crate) fn not_a_folder(path: &WorkPath, kind: EntryKind) -> Failure {
    Failure::new("not_a_folder", format!("`{path}` is {}, not a folder.", noun(kind)))
}

fn noun(kind: EntryKind) -> &'static str {
    match kind {
        EntryKind::File => "a file",
        EntryKind::Folder => "a folder",
        EntryKind::Symlink => "a symlink",
        EntryKind::Other => "a pipe, socket or device",
    }
}
