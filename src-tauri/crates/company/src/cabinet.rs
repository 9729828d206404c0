//! Which manifests are in force, and the only code that changes that.
//!
//! What is on disk is accepted as it is, except under the desktop app: there a file that would
//! widen access is held until the CEO confirms it, and its last accepted text stays in force. That
//! text is in the database and the file stays held under any later host, so a restart confirms
//! nothing.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toolroom_kit::{Failure, Preview, Result};

use crate::home::{Home, cannot, write_atomically};
use crate::manifest::{self, Edit, EmployeeId, FOUNDER_LEVEL, Faults, HOSTED, Manifest, Manifests, Slot};
use crate::request::{Matter, Question, Request};
use crate::roster::Roster;
use crate::store::{Store, accepted};
use crate::{Company, Event, Mode};

/// `00001` is the CEO.
const FOUNDERS: [(&str, &str); 4] = [("00002", "HR"), ("00003", "COO"), ("00004", "EA"), ("00005", "CSO")];

pub(crate) struct Cabinet {
    accepted: Manifests,
    /// What the roster in force was made from.
    published: Option<Faults>,
}

/// A change to the manifests, by the CEO.
pub(crate) enum Amendment {
    /// Edits a manifest, which begins as the given text if it is not there yet.
    Edit(Slot, &'static str, Vec<Edit>),
    /// Moves a prepared folder into the home as this manifest's.
    Install(Slot, PathBuf),
    /// Moves a manifest's folder out of use, to the given place.
    Retire(Slot, PathBuf),
}

impl Cabinet {
    pub fn open(home: &Home, store: &Store) -> Result<Self> {
        let mut texts = store.with(accepted::all)?;
        if !home.employees().exists() && texts.is_empty() {
            texts = found(home, store)?;
        }
        let parsed =
            texts.into_iter().filter_map(|(slot, text)| Manifest::parse(&slot, text).ok().map(|it| (slot, it)));
        Ok(Self { accepted: parsed.collect(), published: None })
    }
}

/// Gives a new home its founders, all or none.
fn found(home: &Home, store: &Store) -> Result<Vec<(Slot, String)>> {
    let draft = tempfile::tempdir_in(home.path()).map_err(cannot("write in", home.path()))?;
    let mut profiles = Vec::new();
    for (id, role) in FOUNDERS {
        let slot = Slot::Profile(EmployeeId::from(id));
        let text = format!("name: {role}\nrole: {role}\nlevel: {FOUNDER_LEVEL}\nhosting: {HOSTED}\n");
        write_atomically(&draft.path().join(slot.file()), &text)?;
        profiles.push((slot, text));
    }
    move_folder(&draft.path().join("employees"), &home.employees())?;
    store.durably(|db| profiles.iter().try_for_each(|(slot, text)| accepted::set(db, slot, Some(text))))?;
    Ok(profiles)
}

impl Company {
    /// Brings the roster up to date with the manifests on disk.
    pub fn reload(&self) -> Result<()> {
        self.reload_with(&mut self.cabinet.lock())
    }

    fn reload_with(&self, cabinet: &mut Cabinet) -> Result<()> {
        let (mut on_disk, faults) = manifest::scan(self.home(), &cabinet.accepted)?;
        // A file that cannot be read says nothing new, so mending it needs no confirmation.
        on_disk.extend(faults.keys().filter_map(|slot| Some((slot.clone(), Arc::clone(cabinet.accepted.get(slot)?)))));

        let mut asked = self.open_requests()?;
        asked.retain(|request| request.slot().is_some());
        let is_guarded =
            |slot: &Slot| self.mode == Mode::Desktop || asked.iter().any(|request| request.slot() == Some(slot));
        let mut held = Vec::new();
        let mut next = on_disk.clone();
        if differences(&cabinet.accepted, &on_disk).iter().any(is_guarded)
            && !self.widenings(&cabinet.accepted, &on_disk).is_empty()
        {
            next = cabinet.accepted.clone();
            // Each file is judged on top of those before it, so that two harmless edits cannot add
            // up. Holdings go first: a hire whose profile is accepted is then shown with its tools.
            for slot in differences(&cabinet.accepted, &on_disk).into_iter().rev() {
                let trial = replaced(&next, &slot, on_disk.get(&slot));
                if is_guarded(&slot) && !self.widenings(&next, &trial).is_empty() {
                    held.push(slot);
                } else {
                    next = trial;
                }
            }
        }
        let questions = held.iter().map(|slot| self.change_question(&next, slot, on_disk.get(slot))).collect();
        self.accept(cabinet, next)?;
        if cabinet.published.as_ref() != Some(&faults) {
            self.roster.send_replace(Arc::new(Roster::new(&self.builtins, &cabinet.accepted, &faults)));
            cabinet.published = Some(faults);
            self.tell(Event::Office);
        }
        self.ask_only(&asked, questions)
    }

    fn accept(&self, cabinet: &mut Cabinet, next: Manifests) -> Result<()> {
        let changed = differences(&cabinet.accepted, &next);
        if !changed.is_empty() {
            self.store
                .durably(|db| changed.iter().try_for_each(|slot| accepted::set(db, slot, text(next.get(slot)))))?;
            *cabinet = Cabinet { accepted: next, published: None };
        }
        Ok(())
    }

    fn widenings(&self, old: &Manifests, new: &Manifests) -> Vec<String> {
        if differences(old, new).is_empty() {
            return Vec::new();
        }
        let roster = |manifests| Roster::new(&self.builtins, manifests, &Faults::new());
        roster(new).widenings(&roster(old))
    }

    fn change_question(&self, accepted: &Manifests, slot: &Slot, edited: Option<&Arc<Manifest>>) -> Question {
        let (before, after) = (text(accepted.get(slot)), text(edited));
        let matter = Matter::Change { slot: slot.clone(), text: after.map(Into::into) };
        let why = self.widenings(accepted, &replaced(accepted, slot, edited)).join(" ");
        Question {
            preview: Some(Preview::diff(slot.file(), before.unwrap_or_default(), after.unwrap_or_default())),
            ..Question::new(matter, format!("A hand edit of {} would widen access", slot.file()), why)
        }
    }

    /// Leaves open exactly these questions about hand edits, where `asked` were.
    fn ask_only(&self, asked: &[Request], mut questions: Vec<Question>) -> Result<()> {
        for open in asked {
            let same = |new: &Question| new.matter == open.question.matter && new.why == open.question.why;
            match questions.iter().position(same) {
                Some(index) => _ = questions.swap_remove(index),
                None => self.withdraw(open)?,
            }
        }
        questions.into_iter().try_for_each(|question| self.raise(&crate::random_id("change", 8)?, question).map(drop))
    }

    /// Takes the CEO's answer on a hand edit, which made the manifest read `shown`. A refused edit
    /// is set aside and the accepted text put back, so that the files stay the truth.
    pub(crate) fn settle_change(&self, slot: &Slot, shown: Option<&str>, approved: bool) -> Result<()> {
        let mut cabinet = self.cabinet.lock();
        let path = self.home().path().join(slot.file());
        if approved {
            let manifest = shown.map(|text| Manifest::parse(slot, text.into())).transpose()?;
            let next = replaced(&cabinet.accepted, slot, manifest.as_ref());
            self.accept(&mut cabinet, next)?;
        } else if manifest::read(&path, &slot.file())?.as_deref() == shown {
            if let Some(declined) = shown {
                write_atomically(&path.with_extension("yaml.declined"), declined)?;
            }
            match text(cabinet.accepted.get(slot)) {
                Some(accepted) => write_atomically(&path, accepted)?,
                None => fs::remove_file(&path).map_err(cannot("remove", &path))?,
            }
        }
        self.reload_with(&mut cabinet)
    }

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

fn move_folder(from: &Path, to: &Path) -> Result<()> {
    // A trailing separator would make a symlink stand for the folder that it leads to.
    let (from, to) = (from.components().as_path(), to.components().as_path());
    if to.exists() {
        return Err(Failure::new("exists", format!("{} is in the way.", to.display())));
    }
    to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(from, to)).map_err(cannot("move", from))
}

fn text(manifest: Option<&Arc<Manifest>>) -> Option<&str> {
    manifest.map(|manifest| manifest.text.as_str())
}

fn differences(old: &Manifests, new: &Manifests) -> BTreeSet<Slot> {
    old.keys().chain(new.keys()).filter(|slot| text(old.get(slot)) != text(new.get(slot))).cloned().collect()
}

fn replaced(manifests: &Manifests, slot: &Slot, manifest: Option<&Arc<Manifest>>) -> Manifests {
    let mut manifests = manifests.clone();
    match manifest {
        Some(manifest) => manifests.insert(slot.clone(), Arc::clone(manifest)),
        None => manifests.remove(slot),
    };
    manifests
}
