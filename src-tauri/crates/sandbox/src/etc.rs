//! The harmless part of `/etc`, whose rest has the machine's keys and passwords.
//!
//! A mount for each entry would take longer than most programs run. So they are copied into one
//! folder, which a sandbox sees as `/etc`.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::view::Sight;

/// Where the launcher writes the sandbox's own `/etc/hosts`.
pub(crate) const HOSTS: &str = "/dev/.hosts";

#[rustfmt::skip]
const ENTRIES: [&str; 14] = [
    "/etc/alternatives", "/etc/ld.so.cache", "/etc/fonts", "/etc/services", "/etc/protocols", "/etc/mime.types", "/etc/R",
    "/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ca-certificates/extracted",
    "/etc/pki/ca-trust", "/etc/pki/tls/certs", "/etc/pki/tls/cert.pem", "/etc/ld.so.conf",
];

/// Whether the copy has `path`.
pub(crate) fn has(path: &Path) -> bool {
    ENTRIES.iter().any(|entry| path.starts_with(entry))
}

/// The folder of a copy that also has a place for each of `listed`. It is named after those and the
/// times at which its entries changed, so an upgrade makes a new one.
pub(crate) fn copy_into(cache: &Path, listed: &[&(PathBuf, Sight)]) -> io::Result<PathBuf> {
    let (user, group) = (rustix::process::getuid().as_raw(), rustix::process::getgid().as_raw());
    let entries: Vec<_> = ENTRIES.map(PathBuf::from).into_iter().chain(java_settings()).collect();
    let times: Vec<_> = entries.iter().map(|it| it.metadata().ok().map(|it| (it.ctime(), it.ctime_nsec()))).collect();
    let mut hasher = DefaultHasher::new();
    (&entries, times, listed, user, group).hash(&mut hasher);
    let copy = cache.join(format!("etc-{:016x}", hasher.finish()));
    if copy.exists() {
        return Ok(copy);
    }

    let draft = fs::create_dir_all(cache).and_then(|()| tempfile::tempdir_in(cache))?;
    entries.iter().try_for_each(|entry| copy_public_files(entry, draft.path()))?;
    fs::write(draft.path().join("passwd"), format!("tool:x:{user}:{group}::/tmp:/bin/sh\n"))?;
    fs::write(draft.path().join("group"), format!("tool:x:{group}:\n"))?;
    for (path, sight) in listed {
        let place = place_of(path, draft.path())?;
        match sight {
            Sight::Link(target) => symlink(target, place),
            _ if path.is_dir() => fs::create_dir_all(place),
            _ => fs::write(place, ""),
        }?;
    }
    if draft.path().join("hosts").symlink_metadata().is_err() {
        symlink(HOSTS, draft.path().join("hosts"))?;
    }
    fs::rename(draft.path(), &copy).or_else(|error| if copy.exists() { Ok(()) } else { Err(error) })?;
    Ok(copy)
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
        let (from, to) = (found.path(), place_of(found.path(), into)?);
        if found.file_type().is_symlink() {
            // A relative link may lead out of the copy.
            symlink(from.with_file_name(fs::read_link(from)?), to)?;
        } else if found.file_type().is_file() {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}

/// Makes the folders above it.
fn place_of(path: &Path, copy: &Path) -> io::Result<PathBuf> {
    let place = copy.join(path.strip_prefix("/etc").map_err(io::Error::other)?);
    place.parent().map_or(Ok(()), fs::create_dir_all).map(|()| place)
}
