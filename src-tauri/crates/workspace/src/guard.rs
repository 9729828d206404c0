//! Keeps changes off the [`protected`] files, by whatever name they are reached.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use toolroom_kit::{Failure, Result, WorkPath};

use crate::route::{MAX_SYMLINKS, Route};
use crate::{Workspace, protected};

/// How many protected folders deep the search for symlinks goes: enough for `.git/hooks`.
const LINK_SEARCH_DEPTH: usize = 2;

pub(crate) struct Guard {
    workspace: Workspace,
    /// For each folder searched so far, where the protected symlinks in it point, as when a hook is
    /// a link to a script in the project.
    linked: Mutex<HashMap<PathBuf, Vec<PathBuf>>>,
}

impl Guard {
    pub fn new(workspace: &Workspace) -> Self {
        Self { workspace: workspace.clone(), linked: Mutex::default() }
    }

    /// Refuses a change at the end of `route`.
    pub fn check_route(&self, route: &Route) -> Result<()> {
        match route.aliases.iter().find(|alias| self.is_listed(alias)) {
            Some(alias) => Err(refusal(alias.display())),
            None => self.check(&route.place),
        }
    }

    /// Refuses a change at a real place.
    pub fn check(&self, place: &WorkPath) -> Result<()> {
        if self.protects(place) { Err(refusal(place)) } else { Ok(()) }
    }

    pub fn protects(&self, place: &WorkPath) -> bool {
        self.is_listed(place.as_ref()) || self.is_linked(place)
    }

    fn is_listed(&self, path: &Path) -> bool {
        // On Windows `GIT~1` can be another name for `.git`, so such a name is looked up.
        let may_be_short = cfg!(windows) && path.to_string_lossy().contains('~');
        self.workspace.roots.iter().map(|root| root.join(path)).any(|full| {
            protected::covers(&full) || may_be_short && destination(&full).is_some_and(|long| protected::covers(&long))
        })
    }

    /// Any folder above `place` may be the top of a repository or a home, also above the workspace.
    fn is_linked(&self, place: &WorkPath) -> bool {
        let [given, real] = self.workspace.roots.each_ref().map(|root| root.join(place));
        let spelled = protected::spelling(&real);
        let mut linked = self.linked.lock();
        given.ancestors().skip(1).chain(real.ancestors().skip(1)).any(|folder| {
            let targets = linked.entry(folder.into()).or_insert_with(|| link_targets(folder, LINK_SEARCH_DEPTH));
            targets.iter().any(|target| spelled.starts_with(target))
        })
    }
}

/// The [spelling](protected::spelling) of each place that a protected symlink in `folder` points at.
/// This looks outside the workspace, but only at names, and none of them reaches a tool.
fn link_targets(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut targets = Vec::new();
    // Refusing over a folder that cannot be listed would shut every workspace below it.
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
        if kind.is_symlink() && protected::covers(&path) {
            targets.extend(destination(&path).as_deref().map(protected::spelling));
        } else if kind.is_dir() && depth > 0 {
            if protected::covers(&path) {
                targets.extend(link_targets(&path, depth - 1));
            } else if protected::is_approach(&path) {
                targets.extend(link_targets(&path, depth));
            }
        }
    }
    targets
}

/// The real name of the place that `path` leads to, which need not exist.
fn destination(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_SYMLINKS {
        let present = path.ancestors().find(|above| above.symlink_metadata().is_ok())?;
        let absent = path.strip_prefix(present).ok()?;
        if let Ok(real) = dunce::canonicalize(present) {
            return Some(real.join(absent));
        }
        let dangling = present.parent()?.join(fs::read_link(present).ok()?);
        path = dangling.components().chain(absent.components()).collect();
    }
    None
}

pub(crate) fn refusal(path: impl std::fmt::Display) -> Failure {
    Failure::new("protected", format!("`{path}` is protected: other programs run it, or take commands from it."))
        .hint("No tool may change it. Ask the CEO to make this change by hand.")
}
