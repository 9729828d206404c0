//! A function's code, as the zip archive that Lambda takes.

use std::io::{self, Cursor};

use toolroom_kit::prelude::*;
use toolroom_kit::wording::size;
use toolroom_kit::{Entry, EntryKind, Files};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

/// Lambda's limits for an archive that is sent to it directly.
const MAX_ZIPPED_BYTES: u64 = 50 << 20;
const MAX_UNZIPPED_BYTES: u64 = 250 << 20;

pub struct Package {
    pub zip: Vec<u8>,
    /// A line for each file.
    pub contents: Vec<String>,
}

impl Package {
    /// `path` is an archive, or a folder to pack.
    pub fn of(files: &dyn Files, path: &WorkPath) -> Result<Self> {
        let top = files.entry(&files.resolve(path)?)?.ok_or_else(|| Failure::missing(path))?;
        let package = if top.kind == EntryKind::Folder { Self::pack(files, top)? } else { Self::read(files, path)? };
        if package.contents.is_empty() {
            return Err(Failure::invalid(format!("`{path}` holds no files.")));
        }
        Ok(package)
    }

    fn read(files: &dyn Files, path: &WorkPath) -> Result<Self> {
        let zip = files.read(path, MAX_ZIPPED_BYTES)?;
        let unfit = |error| Failure::invalid(format!("`{path}` is neither a folder nor a zip archive: {error}."));
        let mut archive = ZipArchive::new(Cursor::new(&zip)).map_err(unfit)?;
        let indices = 0..archive.len();
        let line = |index| {
            let member = archive.by_index_raw(index)?;
            Ok(format!("{} ({})", String::from_utf8_lossy(member.name_raw()), size(member.size())))
        };
        let contents = indices.map(line).collect::<Result<_, _>>().map_err(unfit)?;
        Ok(Self { zip, contents })
    }

    fn pack(files: &dyn Files, folder: Entry) -> Result<Self> {
        let top = folder.path.clone();
        let list = |it: &Entry| if it.path.name() == Some(".git") { Ok(Vec::new()) } else { files.list(&it.path) };
        let entries = folder.walk(list).collect::<Result<Vec<_>>>()?;
        let too_large = |limit, state| {
            Failure::too_large(format!("`{top}` is over the {} {state} that Lambda takes.", size(limit)))
        };
        if entries.iter().map(|entry| entry.bytes).sum::<u64>() > MAX_UNZIPPED_BYTES {
            return Err(too_large(MAX_UNZIPPED_BYTES, "of files"));
        }
        let (mut archive, mut contents) = (ZipWriter::new(Cursor::new(Vec::new())), Vec::new());
        for entry in entries.iter().filter(|entry| entry.kind != EntryKind::Folder) {
            let name = entry.path.below(&top).unwrap_or_default();
            if entry.kind != EntryKind::File {
                contents.push(format!("{name} is left out, as it is no plain file"));
                continue;
            }
            // With a fixed time, the same files make the same archive, which is the one that was approved.
            let options = SimpleFileOptions::default().last_modified_time(DateTime::default());
            let options = options.unix_permissions(if entry.executable { 0o755 } else { 0o644 });
            let mut file = files.open(&entry.path)?;
            let started = archive.start_file(&name, options).map_err(io::Error::from);
            started
                .and_then(|()| io::copy(&mut file, &mut archive))
                .map_err(|error| Failure::unreadable(&entry.path, error))?;
            contents.push(format!("{name} ({})", size(entry.bytes)));
        }
        let zip = archive.finish().map_err(|error| Failure::unreadable(&top, error))?.into_inner();
        if zip.len() as u64 > MAX_ZIPPED_BYTES {
            return Err(too_large(MAX_ZIPPED_BYTES, "when zipped"));
        }
        Ok(Self { zip, contents })
    }
}
