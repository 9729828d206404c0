//! The files that one process sees.

use std::path::{Path, PathBuf};

use crate::system::System;
use crate::{Job, Sandbox};

/// At one path, the later of these wins.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sight {
    /// The path is a symlink to this one, or lies below one.
    Link(PathBuf),
    Read,
    Write,
    Hidden,
}

/// Each folder comes before what is inside it, so a later entry overrides an earlier one.
#[derive(Debug, Default)]
pub(crate) struct View(pub Vec<(PathBuf, Sight)>);

impl View {
    pub fn of(sandbox: &Sandbox, system: &System, job: &Job) -> Self {
        let hidden = sandbox.hidden.lock().clone();
        let read = system.visible.iter().chain([&sandbox.launcher]).chain(&job.read).map(|path| (path, Sight::Read));
        let write = job.write.iter().map(|path| (path, Sight::Write));
        let hidden = hidden.iter().chain(&system.hidden).map(|path| (path, Sight::Hidden));

        let mut wanted = Vec::new();
        for (path, sight) in read.chain(write).chain(hidden).filter(|(path, _)| path.is_absolute()) {
            let Some(real) = dunce::canonicalize(path).ok().filter(|real| !is_reserved(real)) else { continue };
            if real != *path && sight != Sight::Hidden {
                wanted.push((path.components().collect(), Sight::Link(real.clone())));
            }
            wanted.push((real, sight));
        }
        wanted.sort();

        // A mount costs a third of a millisecond, so one that changes nothing is left out.
        let mut view = Self::default();
        for (path, sight) in wanted {
            let around = view.sight_of(&path);
            let is_needed = match sight {
                Sight::Link(_) => *around == Sight::Hidden,
                _ => *around != sight,
            };
            if is_needed {
                view.0.push((path, sight));
            }
        }
        // These are not resolved: the launcher checks that no symlink was followed to them.
        let mut pins: Vec<_> = job.pins.iter().collect();
        pins.sort_by_key(|pin| &pin.path);
        view.0.extend(pins.iter().map(|pin| (pin.path.clone(), if pin.writable { Sight::Write } else { Sight::Read })));
        view
    }

    fn sight_of(&self, path: &Path) -> &Sight {
        self.0.iter().rev().find(|(folder, _)| path.starts_with(folder)).map_or(&Sight::Hidden, |(_, sight)| sight)
    }
}

/// Whether listing `path` would lay the host's own over a folder that each sandbox has for itself.
pub fn is_reserved(path: &Path) -> bool {
    ["/", "/tmp", "/dev"].iter().any(|own| path == Path::new(own)) || path.starts_with("/proc")
}
