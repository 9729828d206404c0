use std::io::{self, Cursor};

use jiff::tz::TimeZone;
use toolroom_kit::prelude::*;
use toolroom_kit::{Entry, EntryKind, Files};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::tree::{count_of, followed, leave_out_special, not_overwritten, reply_despite, total_bytes, whole};
use crate::wording::size;

/// The archive is built in memory.
const MAX_ZIPPED_BYTES: u64 = 256 << 20;

/// Pack a file or folder into a zip archive, under its own name. Symlinks inside a folder are left
/// out.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Zip {
    /// The file or folder to pack; `.` is the whole workspace.
    source: WorkPath,
    /// The archive to write, such as `reports.zip`.
    destination: WorkPath,
    /// Replace a file that is at `destination`.
    #[serde(default)]
    overwrite: bool,
}

impl Zip {
    /// What is to be packed, and sentences on what is left out.
    fn members(&self, files: &dyn Files) -> Result<(Vec<Entry>, Vec<String>)> {
        let Self { source, destination, .. } = self;
        files.check_write(destination)?;
        if !self.overwrite && files.entry(destination)?.is_some() {
            return Err(not_overwritten(destination));
        }
        let archive = files.resolve(destination)?.below(&files.resolve(source)?);
        if archive.as_ref().is_some_and(WorkPath::is_root) {
            return Err(Failure::invalid(format!("`{source}` cannot be its own archive.")));
        }
        let mut entries = whole(files, followed(files, source)?)?;
        entries.retain(|entry| !entry.path.is_root() && entry.path.below(source) != archive);
        let left_out = leave_out_special(&mut entries);
        if total_bytes(&entries) > MAX_ZIPPED_BYTES {
            return Err(Failure::too_large(format!("`{source}` is over the limit of {}.", size(MAX_ZIPPED_BYTES)))
                .hint("Pack its folders one at a time."));
        }
        Ok((entries, left_out))
    }

    fn pack(&self, files: &dyn Files, entries: &[Entry], zone: &TimeZone) -> io::Result<Vec<u8>> {
        let base = self.source.parent().unwrap_or_default();
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for entry in entries {
            let name = entry.path.below(&base).unwrap_or_default();
            // Zip keeps the time on the wall clock, and none before 1980.
            let modified = entry.modified.and_then(|time| zone.to_datetime(time).try_into().ok());
            let options = SimpleFileOptions::default().last_modified_time(modified.unwrap_or_default());
            if entry.kind == EntryKind::Folder {
                archive.add_directory(name.as_str(), options)?;
            } else {
                archive.start_file(name, options.unix_permissions(if entry.executable { 0o755 } else { 0o644 }))?;
                io::copy(&mut files.open(&entry.path).map_err(io::Error::other)?, &mut archive)?;
            }
        }
        Ok(archive.finish()?.into_inner())
    }
}

impl Action for Zip {
    const NAME: &str = "zip";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        let files = call.files()?;
        self.members(files)?;
        Ok(Plan::default().uses(&files.resolve(&self.source)?).replaces(&self.destination))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let files = call.files()?;
        let (entries, left_out) = self.members(files)?;
        let archive = self.pack(files, &entries, call.now().time_zone()).map_err(|error| {
            error
                .downcast()
                .unwrap_or_else(|error| Failure::new("io", format!("Cannot zip `{}`: {error}.", self.source)))
        })?;
        let bytes = files.write(&self.destination, &mut archive.as_slice())?;
        let packed = count_of(EntryKind::File, &entries);
        Ok(reply_despite(&left_out, json!({ "path": self.destination, "files": packed, "bytes": bytes })))
    }
}

/// Hand the CEO a copy of a file. To send a folder, `zip` it first.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Send {
    /// The file, relative to the workspace.
    path: WorkPath,
    /// What the CEO should know about it.
    #[serde(default)]
    #[schemars(length(max = 2000))]
    note: String,
}

impl Action for Send {
    const NAME: &str = "send";
    // The copy goes to Toolroom's own records, and nothing leaves the machine.
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        if followed(call.files()?, &self.path)?.kind != EntryKind::File {
            return Err(Failure::new("not_a_file", format!("`{}` is not a regular file.", self.path))
                .hint("To send a folder, `zip` it first."));
        }
        Ok(Plan::default().uses(&self.path))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        call.deliver(&self.path, &self.note)?;
        Ok(Reply::done(format!("Sent `{}` to the CEO.", self.path)).with(json!({ "path": self.path })))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use toolroom_workspace::{Change, Journal, Workspace};
    use zip::ZipArchive;

    use super::*;

    struct ReadOnly;

    impl Journal for ReadOnly {
        fn may_read(&self) -> Result<()> {
            Ok(())
        }

        fn may_write(&self) -> Result<()> {
            unreachable!("packing only reads")
        }

        fn room(&self) -> u64 {
            0
        }

        fn record(&self, _: &Change, _: Option<&[u8]>) -> Result<()> {
            self.may_write()
        }
    }

    #[test]
    fn an_archive_reads_back_under_the_name_of_its_folder() {
        let files = Workspace::open(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap().files(Arc::new(ReadOnly));
        let zip = Zip::deserialize(json!({ "source": "src/datetime", "destination": "out.zip" })).unwrap();
        let (members, _) = zip.members(&files).unwrap();
        let mut archive = ZipArchive::new(Cursor::new(zip.pack(&files, &members, &TimeZone::UTC).unwrap())).unwrap();

        assert_eq!(archive.len(), members.len());
        assert!(archive.by_name("datetime/").unwrap().is_dir());
        let packed = io::read_to_string(archive.by_name("datetime/mod.rs").unwrap()).unwrap();
        assert_eq!(packed, include_str!("../datetime/mod.rs"));
    }
}
