use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use toolroom_kit::{Failure, Result, Secret};

use super::{FOLDERS, MANIFESTS, archive};
use crate::home::{DATABASE, cannot, move_folder, write_atomically};
use crate::{Company, Home, Options, Tenancy};

/// What belongs to the company that is replaced, though no backup has it.
const LEFT_BEHIND: [&str; 2] = ["browsers", "environments"];
/// Each goes wherever the database does.
const DATABASE_FILES: [&str; 3] = ["toolroom.db-shm", "toolroom.db-wal", DATABASE];

pub struct Restore {
    pub backup: PathBuf,
    pub passphrase: Secret,
    /// Whether a company that is in the home may be set aside.
    pub replace: bool,
}

#[derive(Debug, Serialize)]
pub struct Restored {
    pub home: PathBuf,
    /// Whether the vault still takes the backup's passphrase, for lack of a keychain.
    pub keeps_passphrase: bool,
    /// Where the company that was in the home is now.
    pub set_aside: Option<PathBuf>,
    /// Agents' files that this computer cannot hold, each with the reason.
    pub left_out: Vec<String>,
}

impl Restore {
    /// The home is touched only once the backup has opened as a company of its own.
    pub async fn run(self, tenancy: Tenancy, options: Options) -> Result<Restored> {
        let home = tenancy.home();
        let is_taken = parts().any(|part| home.path().join(part).symlink_metadata().is_ok());
        if is_taken && !self.replace {
            return Err(Failure::new("already_exists", format!("{} has a company already.", home.path().display()))
                .hint("Add `--replace` to set that one aside, or set TOOLROOM_HOME to a new folder."));
        }
        let draft = home.draft()?;
        let left_out = archive::unpack(&self.backup, draft.path())?;
        let aside = home.path().join("replaced").join((options.clock)().strftime("%Y-%m-%d-%H%M%S%.3f").to_string());
        let keeps_passphrase = self.open(draft.path(), options).await?;
        change_over(home, draft.path(), &aside)?;
        Ok(Restored { home: home.path().into(), keeps_passphrase, set_aside: is_taken.then_some(aside), left_out })
    }

    /// Checks the unpacked company, and moves its secrets to this computer's key. Says if there is none.
    async fn open(self, folder: &Path, options: Options) -> Result<bool> {
        let busy = || Failure::new("busy", format!("Another program has {} open.", folder.display()));
        let company = Company::open(Home::at(folder)?.occupy()?.ok_or_else(busy)?, options)?;
        company.store.check()?;
        let wrong = |_| Failure::new("wrong_passphrase", "That is not the backup's passphrase. Nothing was changed.");
        company.unlock_vault(Some(self.passphrase)).await.map_err(wrong)?;
        Ok(company.adopt_vault().await.is_err())
    }
}

fn parts() -> impl Iterator<Item = &'static str> {
    MANIFESTS.into_iter().chain(FOLDERS).chain(LEFT_BEHIND).chain(DATABASE_FILES)
}

/// Moves the home's company aside and the draft's in, or puts back what it has moved.
fn change_over(home: &Home, draft: &Path, aside: &Path) -> Result<()> {
    let moves: Vec<_> = [(home.path(), aside), (draft, home.path())]
        .into_iter()
        .flat_map(|(from, to)| parts().map(move |part| (from.join(part), to.join(part))))
        .filter(|(from, _)| from.symlink_metadata().is_ok())
        .collect();
    let (mark, mut done) = (home.restore_mark(), 0);
    let was_whole = !mark.exists();
    if was_whole {
        write_atomically(&mark, aside.display().to_string())?;
    }
    let moved = moves.iter().try_for_each(|(from, to)| move_folder(from, to).map(|()| done += 1));
    if moved.is_err() {
        moves[..done].iter().rev().try_for_each(|(from, to)| move_folder(to, from))?;
    }
    if moved.is_ok() || was_whole {
        fs::remove_file(&mark).map_err(cannot("remove", &mark))?;
    }
    moved
}

/// Half of a company could have its grants and not its rules.
pub(crate) fn check_is_whole(home: &Home) -> Result<()> {
    let Ok(aside) = fs::read_to_string(home.restore_mark()) else { return Ok(()) };
    Err(Failure::new("half_restored", format!("A restore into {} was cut off.", home.path().display()))
        .hint(format!("Run `toolroom restore --replace` again. What it had set aside is in {aside}.")))
}
