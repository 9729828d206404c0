//! The folder that holds a company.

use std::fs::{self, DirEntry, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use toolroom_kit::{Failure, Result};

use crate::manifest::EmployeeId;

pub(crate) const DATABASE: &str = "toolroom.db";
pub(crate) const MAKE_ROOM: &str = "Free some space on that disk, and try again.";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Home(PathBuf);

/// The right to host a home, which one process has at a time. The system takes it back when the
/// process ends, however it ends.
#[derive(Debug)]
pub struct Tenancy {
    pub(crate) home: Home,
    _lock: File,
}

impl Tenancy {
    pub fn home(&self) -> &Home {
        &self.home
    }
}

impl Home {
    /// `TOOLROOM_HOME`, else the platform's data folder.
    pub fn from_env() -> Result<Self> {
        let chosen = std::env::var_os("TOOLROOM_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
        let path = chosen.or_else(|| Some(dirs::data_dir()?.join("toolroom")));
        Self::at(&path.ok_or_else(|| Failure::new("no_home", "There is no data folder.").hint("Set TOOLROOM_HOME."))?)
    }

    /// The home at `path`, created for this user alone if it is missing.
    pub fn at(path: &Path) -> Result<Self> {
        if path.to_str().is_none() {
            return Err(Failure::new("no_home", format!("The home's path is not UTF-8: {}.", path.display())));
        }
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path).map_err(cannot("create", path))?;
        dunce::canonicalize(path).map(Self).map_err(cannot("open", path))
    }

    /// Becomes the host, or gives `None` while another process is.
    pub fn occupy(&self) -> Result<Option<Tenancy>> {
        let path = self.0.join("host.lock");
        let lock = File::options().create(true).append(true).read(true).open(&path).map_err(|error| {
            cannot("write in", &self.0)(error).hint("Make the home writable, or set TOOLROOM_HOME to a copy of it.")
        })?;
        match lock.try_lock() {
            Ok(()) => Ok(Some(Tenancy { home: self.clone(), _lock: lock })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(cannot("lock", &path)(error)),
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// `path` as it is stored, so that the home can move, even from Windows.
    pub(crate) fn shorten(&self, path: &Path) -> PathBuf {
        let Ok(within) = path.strip_prefix(&self.0) else { return path.into() };
        within.iter().collect::<Vec<_>>().join("/".as_ref()).into()
    }

    /// It exists while a restore changes one company for another, and says where the earlier one goes.
    pub(crate) fn restore_mark(&self) -> PathBuf {
        self.0.join("restoring")
    }

    pub fn log_file(&self) -> PathBuf {
        self.0.join("logs").join("toolroom.log")
    }

    pub(crate) fn tools(&self) -> PathBuf {
        self.0.join("tools")
    }

    pub(crate) fn employees(&self) -> PathBuf {
        self.0.join("employees")
    }

    pub(crate) fn workspaces(&self) -> PathBuf {
        self.0.join("workspaces")
    }

    pub(crate) fn own_workspace(&self, employee: &EmployeeId) -> PathBuf {
        self.workspaces().join(employee.as_str())
    }

    /// An employee's browser profiles, a folder for each instance of the tool.
    pub(crate) fn browser_profiles(&self, employee: &str) -> PathBuf {
        self.0.join("browsers").join(employee)
    }

    /// Where the folders of fired employees and removed tools go.
    pub(crate) fn former(&self) -> PathBuf {
        self.0.join("former")
    }

    pub(crate) fn deliveries(&self) -> PathBuf {
        self.0.join("deliveries")
    }

    /// It is made when it is first wanted.
    pub(crate) fn skills(&self) -> Result<PathBuf> {
        let folder = self.0.join("skills");
        fs::create_dir_all(&folder).map_err(cannot("create", &folder)).map(|()| folder)
    }

    /// A Python tool's packages.
    pub(crate) fn environment(&self, tool: &str) -> PathBuf {
        self.0.join("environments").join(tool)
    }

    /// What Toolroom has unpacked or fetched for itself.
    pub(crate) fn programs(&self) -> PathBuf {
        self.0.join("programs")
    }

    /// A temporary folder from which a rename can reach any place in the home.
    pub(crate) fn draft(&self) -> Result<TempDir> {
        tempfile::tempdir_in(&self.0).map_err(cannot("write in", &self.0))
    }

    pub(crate) fn starters(&self) -> PathBuf {
        self.0.join("starters")
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.0.join(DATABASE)
    }

    /// The real path of `folder`, if an employee may work there: never where it could reach the
    /// files that say what it may do.
    pub(crate) fn project_folder(folder: &Path, guarded: &[PathBuf]) -> Result<PathBuf> {
        let unfit =
            |why: &str| Failure::new("bad_workspace", format!("{} cannot be a workspace: {why}.", folder.display()));
        if !folder.is_absolute() {
            return Err(unfit("it is not an absolute path"));
        }
        let real = dunce::canonicalize(folder).map_err(|error| unfit(&error.to_string()))?;
        if real.to_str().is_none() {
            return Err(unfit("its path is not UTF-8"));
        }
        if !real.is_dir() {
            return Err(unfit("it is not a folder"));
        }
        if guarded.iter().any(|ours| ours.starts_with(&real) || real.starts_with(ours)) {
            return Err(unfit("it overlaps Toolroom's home or manifests"));
        }
        Ok(real)
    }

    /// Where the home and its manifests really are. Any of them may be a symlink into a repository.
    pub(crate) fn guarded(&self) -> Result<Vec<PathBuf>> {
        let mut all = vec![self.0.join("settings.yaml"), self.0.join("skills"), self.tools(), self.employees()];
        for parent in [self.tools(), self.employees()] {
            all.extend(entries_in(&parent)?.iter().filter(|entry| is_link(entry)).map(DirEntry::path));
        }
        let home = dunce::canonicalize(&self.0).map_err(cannot("open", &self.0))?;
        let elsewhere =
            all.iter().filter_map(|path| dunce::canonicalize(path).ok()).filter(|it| !it.starts_with(&home));
        Ok(elsewhere.chain([home.clone()]).collect())
    }
}

/// Words an I/O error as "Cannot read /some/path: permission denied".
pub fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Failure {
    move |error| {
        let failure = Failure::new("io", format!("Cannot {verb} {}: {error}.", path.display()));
        if error.kind() == io::ErrorKind::StorageFull { failure.hint(MAKE_ROOM) } else { failure }
    }
}

/// Replaces a file so that a reader, or a crash, finds all of the old content or all of the new.
pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        // A manifest kept in a repository and linked here stays a link.
        let target = dunce::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder = target.parent().ok_or(io::ErrorKind::InvalidInput)?;
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(content.as_ref())?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        #[cfg(unix)]
        File::open(folder)?.sync_all()?;
        Ok(())
    };
    write().map_err(cannot("write", path))
}

/// The names of the folders in `parent`, other than hidden ones. A missing parent has none.
pub(crate) fn folders_in(parent: &Path) -> Result<Vec<String>> {
    let is_folder =
        |entry: &DirEntry| entry.file_type().is_ok_and(|kind| kind.is_dir()) || is_link(entry) && entry.path().is_dir();
    let folders = entries_in(parent)?.into_iter().filter(is_folder);
    Ok(folders.filter_map(|entry| entry.file_name().into_string().ok()).filter(|name| !name.starts_with('.')).collect())
}

fn entries_in(parent: &Path) -> Result<Vec<DirEntry>> {
    match fs::read_dir(parent) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect).map_err(cannot("list", parent)),
    }
}

fn is_link(entry: &DirEntry) -> bool {
    entry.file_type().map_or(true, |kind| kind.is_symlink())
}

/// Moves a folder to where there is nothing yet.
pub(crate) fn move_folder(from: &Path, to: &Path) -> Result<()> {
    // A trailing separator would make a symlink stand for the folder that it leads to.
    let (from, to) = (from.components().as_path(), to.components().as_path());
    if to.exists() {
        return Err(Failure::new("already_exists", format!("{} is in the way.", to.display())));
    }
    to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(from, to)).map_err(cannot("move", from))
}
