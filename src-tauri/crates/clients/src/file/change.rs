//! Writing a change, and the copies that are kept from before it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use tempfile::NamedTempFile;
use toolroom_kit::{Failure, Preview, Result, Secret};

use super::{mask, read_text};
use crate::cannot;

const BACKUPS: &str = ".toolroom-backups";

/// A file's next text. It holds keys, so only its [`diff`](Self::diff) can be shown.
pub struct Change {
    pub(super) path: PathBuf,
    pub(super) before: Option<String>,
    pub(super) after: String,
    pub(super) shown: Vec<String>,
}

impl Change {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_empty(&self) -> bool {
        self.old_text() == self.after
    }

    /// A unified diff, in which other entries' values and all comments are `…`.
    pub fn diff(&self) -> String {
        let [before, after] = [self.old_text(), &self.after].map(|text| mask::all_but(text, &self.shown));
        match Preview::diff("", &before, &after) {
            Preview::Diff { diff, .. } => diff,
            _ => String::new(),
        }
    }

    /// The same for the same change to the same text.
    pub fn digest(&self) -> String {
        let parts = [&self.path.to_string_lossy(), self.old_text(), &self.after];
        blake3::hash(parts.join("\0").as_bytes()).to_hex().to_string()
    }

    /// Writes the file, and gives the path of its backup. No backup beside it, of this change or an earlier
    /// one, is left with a key that has `moved` to the vault.
    pub fn apply(&self, now: Timestamp, moved: &[Secret]) -> Result<Option<PathBuf>> {
        let backups = Backups(self.path.with_file_name(BACKUPS));
        backups.forget(moved)?;
        if self.is_empty() {
            return Ok(None);
        }
        // A file that is kept in a repository and linked here stays a link.
        let target = match dunce::canonicalize(&self.path) {
            Err(error) if self.path.is_symlink() => return Err(cannot("follow the link", &self.path)(error)),
            target => target.unwrap_or_else(|_| self.path.clone()),
        };
        if target.metadata().is_ok_and(|old| old.permissions().readonly()) {
            return Err(Failure::new("read_only", format!("{} is read-only.", target.display()))
                .hint("Make it writable, or change it in whatever makes it."));
        }
        let draft = draft_of(&target, &self.after).map_err(cannot("write", &target))?;
        let backup = self.before.as_ref().map(|text| backups.keep(&self.path, &mask::keys(text, moved), now));
        let backup = backup.transpose()?;
        if read_text(&self.path)? != self.before {
            backup.iter().for_each(|path| _ = fs::remove_file(path));
            return Err(self.overtaken());
        }
        draft.persist(&target).map_err(|failed| cannot("write", &target)(failed.error))?;
        Ok(backup)
    }

    /// The refusal of a change to a file that is no longer as it was shown.
    pub fn overtaken(&self) -> Failure {
        Failure::new(
            "changed_since",
            format!("{} has changed since the preview, so it was left alone.", self.path.display()),
        )
        .hint("Try again. If it keeps changing, close its client first.")
    }

    fn old_text(&self) -> &str {
        self.before.as_deref().unwrap_or_default()
    }
}

/// A folder of copies that only this user can read. A whole copy holds the file's keys, so it stays beside
/// the file: no key is then in a place where it was not before, such as Toolroom's home.
struct Backups(PathBuf);

impl Backups {
    fn forget(&self, keys: &[Secret]) -> Result<()> {
        for path in fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let Ok(Some(text)) = read_text(&path) else { continue };
            let masked = mask::keys(&text, keys);
            if masked != text {
                draft_of(&path, &masked).and_then(|draft| Ok(draft.persist(&path)?)).map_err(cannot("write", &path))?;
            }
        }
        Ok(())
    }

    fn keep(&self, file: &Path, text: &str, now: Timestamp) -> Result<PathBuf> {
        let stamp = now.strftime("%Y%m%d-%H%M%S-").to_string();
        let name = format!("-{}", file.file_name().unwrap_or_default().to_string_lossy().trim_start_matches('.'));
        let write = || {
            fs::create_dir_all(&self.0)?;
            fs::write(self.0.join(".gitignore"), "*\n")?;
            let mut copy = tempfile::Builder::new().prefix(&stamp).rand_bytes(4).suffix(&name).tempfile_in(&self.0)?;
            copy.write_all(text.as_bytes())?;
            copy.as_file().sync_all()?;
            Ok(copy.keep()?.1)
        };
        write().map_err(cannot("back up", file))
    }
}

/// A file that is ready to be renamed over `target`, with its permissions.
fn draft_of(target: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = target.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    if let Ok(old) = target.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok(draft)
}
