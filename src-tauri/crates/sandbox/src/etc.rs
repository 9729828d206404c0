//! The harmless part of `/etc`, whose rest has the machine's keys and passwords.
//!
//! A mount for each entry would take longer than most programs run. So they are copied into one
//! folder, and a sandbox has symlinks into that.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Where a sandbox sees the copy.
pub(crate) const MOUNT: &str = "/.system";

#[rustfmt::skip]
const ENTRIES: [&str; 14] = [
    "/etc/alternatives", "/etc/ld.so.cache", "/etc/fonts", "/etc/services", "/etc/protocols", "/etc/mime.types", "/etc/R",
    "/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ca-certificates/extracted",
    "/etc/pki/ca-trust", "/etc/pki/tls/certs", "/etc/pki/tls/cert.pem", "/etc/ld.so.conf",
];

pub(crate) struct Etc {
    pub copy: PathBuf,
    pub entries: Vec<PathBuf>,
}

impl Etc {
    /// The copy is named after the times at which its entries changed, so an upgrade makes a new one.
    pub fn copied_into(cache: &Path) -> io::Result<Self> {
        let (mut hasher, mut entries) = (DefaultHasher::new(), Vec::new());
        for entry in ENTRIES.map(PathBuf::from).into_iter().chain(java_settings()) {
            let Ok(found) = entry.metadata() else { continue };
            (&entry, found.ctime(), found.ctime_nsec()).hash(&mut hasher);
            entries.push(entry);
        }
        let copy = cache.join(format!("etc-{:016x}", hasher.finish()));
        if !copy.exists() {
            let draft = fs::create_dir_all(cache).and_then(|()| tempfile::tempdir_in(cache))?;
            entries.iter().try_for_each(|entry| copy_public_files(entry, draft.path()))?;
            fs::rename(draft.path(), &copy).or_else(|error| if copy.exists() { Ok(()) } else { Err(error) })?;
        }
        Ok(Self { copy, entries })
    }
}

/// Debian has a folder for each version.
fn java_settings() -> Option<PathBuf> {
    let program = fs::read_link("/etc/alternatives/java").ok()?;
    let (version, _) = program.iter().find_map(|part| part.to_str()?.split_once("-openjdk"))?;
    Some(format!("/etc/{version}-openjdk").into())
}

fn copy_public_files(entry: &Path, into: &Path) -> io::Result<()> {
    let is_public = |found: &walkdir::DirEntry| found.metadata().is_ok_and(|it| it.mode() & 0o004 != 0);
    for found in WalkDir::new(entry).follow_root_links(false).into_iter().filter_entry(is_public).flatten() {
        let (from, to) = (found.path(), within(into, found.path()));
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        if found.file_type().is_symlink() {
            // A relative link may lead out of the copy.
            symlink(from.with_file_name(fs::read_link(from)?), to)?;
        } else if found.file_type().is_file() {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}

pub(crate) fn within(folder: &Path, absolute: &Path) -> PathBuf {
    folder.join(absolute.strip_prefix("/").unwrap_or(absolute))
}
