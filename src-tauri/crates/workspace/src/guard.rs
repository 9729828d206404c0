//! Keeps changes off the [`protected`] files, by whatever name they are reached.

use std::path::Path;

use toolroom_kit::{Entry, EntryKind, Failure, Result, WorkPath};

use crate::route::Route;
use crate::{Workspace, protected};

/// How far down the search for protected symlinks goes: enough for `.git/hooks/pre-commit`.
const LINK_SEARCH_DEPTH: usize = 3;

pub(crate) struct Guard {
    workspace: Workspace,
    /// Where protected symlinks point, as when a hook is a link to a script in the project.
    linked: Vec<WorkPath>,
}

impl Guard {
    pub fn new(workspace: &Workspace) -> Self {
        let mut guard = Self { workspace: workspace.clone(), linked: Vec::new() };
        guard.find_links(&WorkPath::root(), LINK_SEARCH_DEPTH);
        guard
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
        self.is_listed(place.as_ref()) || self.linked.iter().any(|target| place.is_within(target))
    }

    fn is_listed(&self, path: &Path) -> bool {
        // On Windows `GIT~1` can be another name for `.git`, so such a name is looked up.
        let may_be_short = cfg!(windows) && path.to_string_lossy().contains('~');
        self.workspace.roots.iter().map(|root| root.join(path)).any(|full| {
            protected::covers(&full) || may_be_short && long_name(&full).is_some_and(|long| protected::covers(&long))
        })
    }

    fn find_links(&mut self, folder: &WorkPath, depth: usize) {
        // A link that cannot be read, or that leads outside, points at nothing that a tool can change.
        for Entry { path, kind, .. } in self.workspace.children(folder, folder).unwrap_or_default() {
            match kind {
                EntryKind::Symlink if self.is_listed(path.as_ref()) => {
                    self.linked.extend(self.workspace.resolve(&path).ok());
                }
                EntryKind::Folder if depth > 1 && self.is_listed(path.as_ref()) => self.find_links(&path, depth - 1),
                _ => {}
            }
        }
    }
}

fn long_name(path: &Path) -> Option<std::path::PathBuf> {
    path.ancestors().find_map(|above| Some(dunce::canonicalize(above).ok()?.join(path.strip_prefix(above).ok()?)))
}

pub(crate) fn refusal(path: impl std::fmt::Display) -> Failure {
    Failure::new("protected", format!("`{path}` is protected: other programs run it, or take commands from it."))
        .hint("No tool may change it. Ask the CEO to make this change by hand.")
}
