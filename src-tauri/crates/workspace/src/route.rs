//! Following symlinks.
//!
//! cap-std would follow them too, and is what keeps a link swapped in later from leading out. They
//! are followed here first because the guard and the journal need to know where a path ends up.

use std::path::{Component, Path, PathBuf};

use toolroom_kit::{Failure, Result, WorkPath};

use crate::Workspace;
use crate::failures::Context;

/// Linux gives up at the same count.
pub(crate) const MAX_SYMLINKS: usize = 40;

/// Where a path leads.
pub(crate) struct Route {
    /// The real place, which need not exist.
    pub place: WorkPath,
    /// The other names of that place that were met on the way, one for each symlink.
    pub aliases: Vec<PathBuf>,
}

impl Workspace {
    /// The real place that `path` names, with every symlink followed. It need not exist.
    pub fn resolve(&self, path: &WorkPath) -> Result<WorkPath> {
        Ok(self.route(path)?.place)
    }

    pub(crate) fn route(&self, path: &WorkPath) -> Result<Route> {
        self.follow(path, true)
    }

    /// The route to the entry that `path` names, which may itself be a symlink.
    pub(crate) fn route_to_entry(&self, path: &WorkPath) -> Result<Route> {
        self.follow(path, false)
    }

    fn follow(&self, path: &WorkPath, follow_last: bool) -> Result<Route> {
        let outside = || {
            Failure::new("outside_workspace", format!("`{path}` leads outside the workspace through a symlink."))
                .hint("Only what is inside the workspace can be reached.")
        };
        let mut route = Route { place: WorkPath::root(), aliases: Vec::new() };
        let mut ahead: Vec<String> = path.names().rev().map(String::from).collect();
        while let Some(name) = ahead.pop() {
            let next = route.place.join(&name).map_err(|_| outside())?;
            let follows = follow_last || !ahead.is_empty();
            if !(follows && self.stat(&next)?.is_some_and(|found| found.is_symlink())) {
                route.place = next;
                continue;
            }
            if route.aliases.len() == MAX_SYMLINKS {
                return Err(Failure::new("symlink_loop", format!("`{path}` leads into a loop of symlinks.")));
            }
            route.aliases.push(next.names().chain(ahead.iter().rev().map(String::as_str)).collect());

            let target = self.link_target(&next)?;
            let mut target = Path::new(&target);
            if let Some(inside) = self.roots.iter().find_map(|root| target.strip_prefix(root).ok()) {
                route.place = WorkPath::root();
                target = inside;
            }
            for component in target.components().rev() {
                if matches!(component, Component::RootDir | Component::Prefix(_)) {
                    return Err(outside());
                }
                ahead.extend(component.as_os_str().to_str().map(String::from));
            }
        }
        Ok(route)
    }

    pub(crate) fn link_target(&self, link: &WorkPath) -> Result<String> {
        let target = self.dir.read_link_contents(link).cannot("follow", link)?.into_os_string();
        target
            .into_string()
            .map_err(|_| Failure::new("io", format!("The target of the symlink `{link}` is not UTF-8.")))
    }
}
