//! Plain operations on real places, under cap-std's confinement but with no guard and no journal.

use std::io::{self, ErrorKind, Read};

use cap_fs_ext::{FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::fs::{Dir, File, Metadata, OpenOptions};
use cap_tempfile::TempFile;
use jiff::Timestamp;
use toolroom_kit::{Entry, EntryKind, Failure, Result, WorkPath};

use crate::failures::{Context, not_a_file, not_a_folder};
use crate::{Workspace, platform};

/// The permissions that a written file ends up with.
pub(crate) enum Rights {
    Default,
    Mode(u32),
    /// Those of the file that it replaces, and the same owner.
    Like(Metadata),
}

impl Workspace {
    /// What is at `place`, without following a symlink there.
    pub(crate) fn stat(&self, place: &WorkPath) -> Result<Option<Metadata>> {
        match self.dir.symlink_metadata(place) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            found => found.map(Some).cannot("look at", place),
        }
    }

    pub(crate) fn existing(&self, place: &WorkPath) -> Result<Metadata> {
        self.stat(place)?.ok_or_else(|| Failure::missing(place))
    }

    pub(crate) fn entry(&self, place: &WorkPath) -> Result<Option<Entry>> {
        Ok(self.stat(place)?.map(|metadata| describe(place.clone(), &metadata)))
    }

    /// The entries of the folder at `place`, by name, with paths under `shown_as`.
    pub(crate) fn children(&self, place: &WorkPath, shown_as: &WorkPath) -> Result<Vec<Entry>> {
        let metadata = self.existing(place)?;
        if !metadata.is_dir() {
            return Err(not_a_folder(place, kind(&metadata)));
        }
        let mut entries = Vec::new();
        for child in self.dir.read_dir(place).cannot("list", place)? {
            let child = child.cannot("list", place)?;
            let name = child.file_name();
            let path = shown_as.join(&name.to_string_lossy())?;
            let mut entry = match child.metadata() {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                metadata => describe(path, &metadata.cannot("list", place)?),
            };
            if name.to_str().is_none() {
                // No `WorkPath` spells this name, so the entry can be shown but never opened.
                entry.kind = EntryKind::Other;
            }
            entries.push(entry);
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(entries)
    }

    /// Visits what is at `place` and everything below it, in a fixed order and following no symlink.
    pub(crate) fn walk(&self, place: &WorkPath, mut visit: impl FnMut(&Entry) -> Result<()>) -> Result<()> {
        let Some(top) = self.entry(place)? else { return Ok(()) };
        top.walk(|folder| self.children(&folder.path, &folder.path)).try_for_each(|entry| visit(&entry?))
    }

    pub(crate) fn open_to_read(&self, place: &WorkPath) -> Result<File> {
        self.open_file(place, OpenOptions::new().read(true))
    }

    /// Opens a regular file. Opening a pipe would wait for its other end, and opening a device can
    /// start it, so the kind is checked first, and again in case the file was swapped meanwhile.
    pub(crate) fn open_file(&self, place: &WorkPath, options: &mut OpenOptions) -> Result<File> {
        let regular = |metadata: Metadata| match kind(&metadata) {
            EntryKind::File => Ok(()),
            other => Err(not_a_file(place, other)),
        };
        regular(self.existing(place)?)?;
        let file =
            self.dir.open_with(place, options.nonblock(true).follow(FollowSymlinks::No)).cannot("open", place)?;
        regular(file.metadata().cannot("open", place)?)?;
        Ok(file)
    }

    /// The nearest folder that exists at or above `folder`, and those missing below it, topmost first.
    pub(crate) fn missing_folders(&self, folder: &WorkPath) -> Result<(WorkPath, Vec<WorkPath>)> {
        let mut missing = Vec::new();
        let mut nearest = folder.clone();
        loop {
            match (self.stat(&nearest)?, nearest.parent()) {
                (Some(found), _) if !found.is_dir() => return Err(not_a_folder(&nearest, kind(&found))),
                (None, Some(parent)) => missing.insert(0, std::mem::replace(&mut nearest, parent)),
                _ => return Ok((nearest, missing)),
            }
        }
    }

    /// Writes `content` to a temporary file, lets `ready` see that, and then renames it to `place`.
    /// The folders above `place` need not exist until `ready` returns.
    pub(crate) fn put(
        &self,
        place: &WorkPath,
        content: &mut dyn Read,
        rights: &Rights,
        ready: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<u64> {
        let (nearest, _) = self.missing_folders(&place.parent().unwrap_or_default())?;
        let folder = self.dir.open_dir(&nearest).cannot("write", place)?;
        let (mut staged, bytes) = stage(&folder, content, rights).cannot("write", place)?;
        ready(staged.as_file_mut())?;
        staged.replace(place.below(&nearest).unwrap_or_default().as_str()).cannot("write", place)?;
        Ok(bytes)
    }
}

fn stage<'d>(folder: &'d Dir, content: &mut dyn Read, rights: &Rights) -> io::Result<(TempFile<'d>, u64)> {
    let mut staged = TempFile::new(folder)?;
    let file = staged.as_file_mut();
    // Before the content, so that a private file is never open to others.
    match rights {
        Rights::Default => {}
        Rights::Mode(mode) => set_mode(file, *mode)?,
        Rights::Like(old) => {
            platform::keep_owner(file, old);
            set_mode(file, platform::mode(old))?;
        }
    }
    let bytes = io::copy(content, file)?;
    file.sync_data()?;
    Ok((staged, bytes))
}

fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    file.set_permissions(platform::with_mode(file.metadata()?.permissions(), mode))
}

pub(crate) fn kind(metadata: &Metadata) -> EntryKind {
    match metadata.file_type() {
        kind if kind.is_symlink() => EntryKind::Symlink,
        kind if kind.is_dir() => EntryKind::Folder,
        kind if kind.is_file() => EntryKind::File,
        _ => EntryKind::Other,
    }
}

fn describe(path: WorkPath, metadata: &Metadata) -> Entry {
    let kind = kind(metadata);
    let bytes = if kind == EntryKind::File { metadata.len() } else { 0 };
    let modified = metadata.modified().ok().and_then(|time| Timestamp::try_from(time.into_std()).ok());
    let executable = cfg!(unix) && kind == EntryKind::File && platform::mode(metadata) & 0o100 != 0;
    Entry { path, kind, bytes, executable, modified }
}
