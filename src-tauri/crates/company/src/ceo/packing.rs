//! A tool's files as a folder and as a zip.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use toolroom_kit::{Failure, Result, WorkPath};
use walkdir::{DirEntry, WalkDir};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::home::cannot;

const MAX_FILES: usize = 20_000;
const MAX_BYTES: u64 = 512 << 20;
/// What other programs leave in a folder, and is no part of a tool.
const LITTER: [&str; 8] =
    [".git", ".venv", "venv", "__pycache__", ".mypy_cache", ".ruff_cache", "__MACOSX", ".DS_Store"];

/// A file of a tool, by its path from the tool's folder.
pub(super) struct Packed {
    pub name: String,
    pub bytes: Vec<u8>,
    pub executable: bool,
}

/// A symlink is refused: what it leads to was never reviewed.
pub(super) fn read_folder(folder: &Path) -> Result<Vec<Packed>> {
    let is_environment = |entry: &DirEntry| entry.file_type().is_dir() && entry.path().join("pyvenv.cfg").exists();
    let is_own = |entry: &DirEntry| {
        entry.depth() == 0 || !(LITTER.iter().any(|litter| entry.file_name() == *litter) || is_environment(entry))
    };
    let walk = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own).skip(1).take(MAX_FILES + 1);
    let entries = walk.collect::<Result<Vec<_>, _>>().map_err(|error| cannot("read", folder)(error.into()))?;
    let size = |entry: &DirEntry| entry.metadata().map_or(0, |metadata| metadata.len());
    if entries.len() > MAX_FILES || entries.iter().map(size).sum::<u64>() > MAX_BYTES {
        return Err(too_large());
    }
    let pack = |entry: &DirEntry| {
        let path = entry.path();
        if !entry.file_type().is_file() {
            return Err(not_a_file(&path.display()));
        }
        let parts: Vec<_> =
            path.strip_prefix(folder).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
        Ok(Packed {
            name: parts.join("/"),
            bytes: fs::read(path).map_err(cannot("read", path))?,
            executable: is_executable(path),
        })
    };
    entries.iter().filter(|entry| !entry.file_type().is_dir()).map(pack).collect()
}

pub(super) fn write_folder(files: &[Packed], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).map_err(cannot("create", folder))?;
    files.iter().try_for_each(|file| {
        let path = folder.join(&file.name);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, if file.executable { 0o755 } else { 0o644 });
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| options.write(true).create_new(true).open(&path));
        written.and_then(|mut opened| opened.write_all(&file.bytes)).map_err(cannot("write", Path::new(&file.name)))
    })
}

/// Also gives the one folder that held all of the files, if there was one.
pub(super) fn read_zip(path: &Path) -> Result<(Vec<Packed>, Option<String>)> {
    let damaged =
        |error: &dyn std::fmt::Display| Failure::invalid(format!("{} cannot be unpacked: {error}.", path.display()));
    let mut archive =
        ZipArchive::new(File::open(path).map_err(cannot("open", path))?).map_err(|error| damaged(&error))?;
    if archive.len() > MAX_FILES || archive.decompressed_size().is_some_and(|bytes| bytes > MAX_BYTES.into()) {
        return Err(too_large());
    }
    let (mut files, mut room) = (Vec::new(), MAX_BYTES);
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        // Windows PowerShell writes its own separator.
        let written = entry.name().map_err(|error| damaged(&error))?.replace('\\', "/");
        if written.ends_with('/') || written.split('/').any(|part| LITTER.contains(&part)) {
            continue;
        }
        let name =
            WorkPath::new(&written).map_err(|_| damaged(&format!("`{written}` leads out of the tool's folder")))?;
        if entry.is_symlink() {
            return Err(not_a_file(&name));
        }
        // An entry can hold more than it says.
        let mut bytes = Vec::new();
        (&mut entry).take(room + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        room = room.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        files.push(Packed {
            name: name.to_string(),
            bytes,
            executable: entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0),
        });
    }
    let top = |file: &Packed| file.name.split_once('/').map(|(top, _)| top.to_owned());
    let wrapper = top(files.first().ok_or_else(|| damaged(&"it has no files"))?)
        .filter(|first| files.iter().all(|file| top(file).as_ref() == Some(first)));
    for file in &mut files {
        file.name.drain(..wrapper.as_ref().map_or(0, |wrapper| wrapper.len() + 1));
    }
    Ok((files, wrapper))
}

/// Never replaces a file.
pub(super) fn write_zip(files: &[Packed], wrapper: &str, path: &Path) -> Result<PathBuf> {
    if path.exists() || !path.parent().is_some_and(Path::is_dir) {
        let why = if path.exists() { "it exists already" } else { "its folder does not exist" };
        return Err(Failure::invalid(format!("Cannot write {}: {why}.", path.display())));
    }
    let write = || -> io::Result<_> {
        let mut archive = ZipWriter::new(tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?);
        for file in files {
            let options = SimpleFileOptions::default().unix_permissions(if file.executable { 0o755 } else { 0o644 });
            archive.start_file(format!("{wrapper}/{}", file.name), options)?;
            archive.write_all(&file.bytes)?;
        }
        Ok(archive.finish()?.persist_noclobber(path)?)
    };
    write().map(|_| path.into()).map_err(cannot("write", path))
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o100 != 0);
    #[cfg(not(unix))]
    path.extension().is_some_and(|extension| extension == "sh")
}

fn too_large() -> Failure {
    Failure::too_large(format!("A tool has at most {MAX_FILES} files and {} MB.", MAX_BYTES >> 20))
}

fn not_a_file(name: &dyn std::fmt::Display) -> Failure {
    Failure::invalid(format!("{name} is a symlink or a special file.")).hint("Put a copy of the file in its place.")
}
