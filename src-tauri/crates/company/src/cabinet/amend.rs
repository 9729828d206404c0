//! The CEO's changes to the manifests.

use std::path::PathBuf;

use toolroom_kit::Result;

use super::{replaced, text};
use crate::Company;
use crate::home::{move_folder, write_atomically};
use crate::manifest::{self, Edit, Manifest, Slot};
use crate::roster::Roster;

pub(crate) enum Amendment {
    /// Edits a manifest, which begins as the given text if it is not there yet.
    Edit(Slot, &'static str, Vec<Edit>),
    /// Moves a prepared folder into the home as this manifest's.
    Install(Slot, PathBuf),
    /// Moves a manifest's folder out of use, to the given place.
    Retire(Slot, PathBuf),
}

impl Company {
    /// Makes the amendments that `plan` works out from the current roster, if `may_widen` allows
    /// all that they widen. Otherwise it changes nothing, and gives back what they would widen.
    pub(crate) fn amend(
        &self,
        plan: impl FnOnce(&Roster) -> Result<Vec<Amendment>>,
        may_widen: impl Fn(&String) -> bool,
    ) -> Result<Result<(), Vec<String>>> {
        let mut cabinet = self.cabinet.lock();
        self.reload_with(&mut cabinet)?;
        let amendments = plan(&self.roster())?;

        let mut next = cabinet.accepted.clone();
        let mut chores: Vec<Box<dyn FnOnce() -> Result<()>>> = Vec::new();
        for amendment in amendments {
            let (Amendment::Edit(slot, ..) | Amendment::Install(slot, _) | Amendment::Retire(slot, _)) = &amendment;
            let (slot, file) = (slot.clone(), slot.file());
            let path = self.home().path().join(&file);
            let folder = path.with_file_name("");
            let new_text = match amendment {
                Amendment::Edit(_, blank, edits) => {
                    // The two differ while a hand edit is held, which this must not slip into force.
                    let on_disk = manifest::read(&path, &file)?;
                    let written = manifest::edited(&file, on_disk.as_deref().unwrap_or(blank), &edits)?;
                    Manifest::parse(&slot, written.clone())?;
                    chores.push(Box::new(move || write_atomically(&path, &written)));
                    Some(manifest::edited(&file, text(next.get(&slot)).unwrap_or(blank), &edits)?)
                }
                Amendment::Install(_, draft) => {
                    let text = manifest::read(&draft.join("tool.yaml"), &file)?;
                    // A tool of this id whose folder was deleted by hand has left its keys behind.
                    if let Slot::Tool(id) = slot.clone() {
                        chores.push(Box::new(move || self.forget_account(&id)));
                    }
                    chores.push(Box::new(move || move_folder(&draft, &folder)));
                    text
                }
                Amendment::Retire(_, place) => {
                    chores.push(Box::new(move || move_folder(&folder, &place)));
                    None
                }
            };
            next = replaced(&next, &slot, new_text.map(|text| Manifest::parse(&slot, text)).transpose()?.as_ref());
        }

        let widenings = self.widenings(&cabinet.accepted, &next);
        if !widenings.iter().all(may_widen) {
            return Ok(Err(widenings));
        }
        chores.into_iter().try_for_each(|chore| chore())?;
        self.accept(&mut cabinet, next)?;
        self.reload_with(&mut cabinet).map(Ok)
    }
}
