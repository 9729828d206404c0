use std::collections::BTreeMap;
use std::fmt::Debug;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use tempfile::TempDir;
use toolroom_kit::{Failure, Files, Result, WorkPath};
use toolroom_workspace::{Change, Confined, Journal, Workspace};
use walkdir::WalkDir;

pub type Steps = Vec<(Change, Option<Vec<u8>>)>;

/// More than a test could wait to have read.
pub const HUGE_BYTES: u64 = 1 << 40;

/// Every entry by path, with its mode and its content or target.
pub type Tree = BTreeMap<PathBuf, (u32, Vec<u8>)>;

/// A workspace with a folder around it, so that there is an outside to fail to reach.
pub struct Site {
    pub outside: TempDir,
    pub root: PathBuf,
    pub workspace: Workspace,
}

impl Site {
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self::at("work", files)
    }

    pub fn at(folder: &str, files: &[(&str, &str)]) -> Self {
        let outside = TempDir::new().unwrap();
        let root = outside.path().join(folder);
        fs::create_dir_all(&root).unwrap();
        let site = Self { workspace: Workspace::open(&root).unwrap(), outside, root };
        files.iter().for_each(|(name, text)| site.put(name, text));
        site
    }

    pub fn put(&self, name: &str, text: &str) {
        fs::write(self.with_parent(name), text).unwrap();
    }

    /// Gives a file a size without using the disk for it.
    pub fn stretch(&self, name: &str, bytes: u64) -> fs::File {
        let file = fs::File::options().create(true).append(true).open(self.with_parent(name)).unwrap();
        file.set_len(bytes).unwrap();
        file
    }

    pub fn link(&self, name: &str, target: impl AsRef<Path>) {
        symlink(target, self.with_parent(name)).unwrap();
    }

    fn with_parent(&self, name: &str) -> PathBuf {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap()
    }

    pub fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.root.join(name)).unwrap().permissions().mode() & 0o7777
    }

    pub fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.root.join(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    /// The workspace and all that surrounds it.
    pub fn tree(&self) -> Tree {
        let describe = |entry: walkdir::DirEntry| {
            let content = match entry.file_type() {
                kind if kind.is_file() => fs::read(entry.path()).unwrap(),
                kind if kind.is_symlink() => fs::read_link(entry.path()).unwrap().into_os_string().into_encoded_bytes(),
                _ => Vec::new(),
            };
            (entry.path().into(), (entry.metadata().unwrap().permissions().mode(), content))
        };
        WalkDir::new(&self.outside).into_iter().map(|entry| describe(entry.unwrap())).collect()
    }

    pub fn files(&self) -> Confined {
        self.workspace.files(Log::with_room(u64::MAX))
    }

    /// Runs one call, which must succeed, and gives its steps.
    pub fn call<T>(&self, work: impl FnOnce(&dyn Files) -> Result<T>) -> Steps {
        let log = Log::with_room(u64::MAX);
        work(&self.workspace.files(log.clone())).unwrap();
        log.steps()
    }

    /// Runs something that must fail and change nothing.
    #[track_caller]
    pub fn refused<T: Debug>(&self, work: impl FnOnce(&dyn Files) -> Result<T>) -> Failure {
        let before = self.tree();
        let failure = work(&self.files()).unwrap_err();
        assert_eq!(self.tree(), before, "{failure}");
        failure
    }
}

#[derive(Default)]
pub struct Log {
    room: u64,
    read_only: bool,
    steps: Mutex<Steps>,
    pub ended: AtomicBool,
    pub refuses_records: AtomicBool,
}

impl Log {
    pub fn with_room(room: u64) -> Arc<Self> {
        Arc::new(Self { room, ..Self::default() })
    }

    pub fn read_only() -> Arc<Self> {
        Arc::new(Self { read_only: true, ..Self::default() })
    }

    pub fn steps(&self) -> Steps {
        self.steps.lock().clone()
    }
}

impl Journal for Log {
    fn may_read(&self) -> Result<()> {
        if self.ended.load(Ordering::SeqCst) { Err(Failure::new("ended", "The call has ended.")) } else { Ok(()) }
    }

    fn may_write(&self) -> Result<()> {
        if self.read_only { Err(Failure::new("read_only", "No.")) } else { self.may_read() }
    }

    fn room(&self) -> u64 {
        self.room
    }

    fn record(&self, change: &Change, kept: Option<&[u8]>) -> Result<()> {
        // By way of JSON, as the database holds it.
        let stored = serde_json::from_str(&serde_json::to_string(change).unwrap()).unwrap();
        self.steps.lock().push((stored, kept.map(Vec::from)));
        if self.refuses_records.load(Ordering::SeqCst) { Err(Failure::new("refused", "No.")) } else { Ok(()) }
    }
}

pub fn path(text: &str) -> WorkPath {
    WorkPath::new(text).unwrap()
}

pub fn write(files: &dyn Files, name: &str, text: &str) -> Result<()> {
    files.write(&path(name), &mut text.as_bytes()).map(drop)
}

pub type Operation = fn(&dyn Files, &str) -> Result<()>;

/// Every way to put something at a path. Each needs a file named `source`.
pub const LANDINGS: [Operation; 5] = [
    |files, name| write(files, name, "new"),
    |files, name| files.append(&path(name), b"new").map(drop),
    |files, name| files.create_dir(&path(name)),
    |files, name| files.copy(&path("source"), &path(name)).map(drop),
    |files, name| files.rename(&path("source"), &path(name)),
];

/// A site on which each of [`EACH_CHANGE`] can be made.
pub fn furnished() -> Site {
    let site = Site::with(&[("file", "old"), ("folder/inner", "inner")]);
    fs::create_dir(site.root.join("empty")).unwrap();
    site.link("link", "file");
    site.link("dangling", "/nowhere/at/all");
    site.set_mode("file", 0o750);
    site.set_mode("empty", 0o700);
    site
}

pub type Call = fn(&dyn Files) -> Result<()>;

pub const EACH_CHANGE: [Call; 12] = [
    |files| write(files, "new", "new"),
    |files| write(files, "a/b/new", "new"),
    |files| write(files, "file", "new"),
    |files| write(files, "link", "new"),
    |files| files.append(&path("file"), b"er").map(drop),
    |files| files.copy(&path("file"), &path("folder/inner")).map(drop),
    |files| files.create_dir(&path("a/b")),
    |files| files.rename(&path("file"), &path("moved")),
    |files| files.rename(&path("folder"), &path("a/moved")),
    |files| files.remove(&path("file")),
    |files| files.remove(&path("dangling")),
    |files| files.remove(&path("empty")),
];
