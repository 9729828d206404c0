//! Permissions, metadata and symlinks, which Unix and Windows do differently.

pub(crate) use os::*;

#[cfg(unix)]
mod os {
    use std::io;

    use cap_std::fs::{Dir, File, Metadata, MetadataExt, Permissions, PermissionsExt};
    use toolroom_kit::WorkPath;

    pub(crate) fn mode(metadata: &Metadata) -> u32 {
        // New content must not inherit a set-user-id bit.
        metadata.mode() & if metadata.is_dir() { 0o7777 } else { 0o777 }
    }

    pub(crate) fn with_mode(_: Permissions, mode: u32) -> Permissions {
        Permissions::from_mode(mode)
    }

    /// Text that changes when the file does. A program can set back the time of modification, but
    /// not that of the last change of status.
    pub(crate) fn stamp(file: &Metadata) -> String {
        format!("{:?}", (file.len(), file.ino(), file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()))
    }

    /// The same, unless the last change is so recent that a coarse clock could give the next its time.
    pub(crate) fn settled_stamp(folder: &Metadata) -> Option<String> {
        const COARSEST_CLOCK_SECONDS: i64 = 2;
        (folder.ctime() + COARSEST_CLOCK_SECONDS < jiff::Timestamp::now().as_second()).then(|| stamp(folder))
    }

    pub(crate) fn keep_owner(file: &File, old: &Metadata) {
        // Only root may give a file away, and for anyone else the write is still wanted.
        _ = std::os::unix::fs::fchown(file, Some(old.uid()), Some(old.gid()));
    }

    pub(crate) fn symlink(dir: &Dir, target: &str, link: &WorkPath) -> io::Result<()> {
        dir.symlink_contents(target, link)
    }
}

#[cfg(windows)]
mod os {
    use std::io;

    use cap_std::fs::{Dir, File, Metadata, Permissions};
    use toolroom_kit::WorkPath;

    pub(crate) fn mode(metadata: &Metadata) -> u32 {
        if metadata.permissions().readonly() { 0o555 } else { 0o755 }
    }

    pub(crate) fn with_mode(mut permissions: Permissions, mode: u32) -> Permissions {
        permissions.set_readonly(mode & 0o222 == 0);
        permissions
    }

    pub(crate) fn stamp(file: &Metadata) -> String {
        format!("{:?}", (file.len(), file.created().ok(), file.modified().ok()))
    }

    /// A program can set back every time that Windows keeps.
    pub(crate) fn settled_stamp(_: &Metadata) -> Option<String> {
        None
    }

    pub(crate) fn keep_owner(_: &File, _: &Metadata) {}

    pub(crate) fn symlink(dir: &Dir, target: &str, link: &WorkPath) -> io::Result<()> {
        let place = link.parent().unwrap_or_default().join(target);
        if place.is_ok_and(|place| dir.is_dir(place)) {
            dir.symlink_dir(target, link)
        } else {
            dir.symlink_file(target, link)
        }
    }
}
