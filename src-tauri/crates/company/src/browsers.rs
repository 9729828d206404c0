//! Each employee's browser: starting it from the tool's settings, and ending it once it is not wanted.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use parking_lot::Mutex;
use tokio::sync::Notify;
use toolroom_browser::{Browser, Rules, Screen, Setup};
use toolroom_kit::browser::{PROGRAM_SETTING, PROGRAMS};
use toolroom_kit::{Failure, Result};

use crate::account::Account;
use crate::call::Reach;
use crate::home::cannot;
use crate::roster::Roster;
use crate::store::hosts;
use crate::{Company, off_thread};

#[derive(Default)]
pub(crate) struct Browsers {
    /// By tool and employee. None is ever removed, so a profile has one browser at a time.
    desks: Mutex<HashMap<(String, String), Arc<Desk>>>,
}

#[derive(Default)]
pub(crate) struct Desk {
    /// A call holds this for as long as it uses the page.
    pub turn: Arc<tokio::sync::Mutex<()>>,
    /// Told at the end of each turn.
    pub used: Notify,
    browser: Mutex<Option<Arc<Browser>>>,
}

impl Desk {
    pub fn browser(&self) -> Option<Arc<Browser>> {
        self.browser.lock().clone().filter(|browser| browser.is_open())
    }

    /// Returns once nothing of its browser is left.
    pub async fn close(&self) {
        let browser = self.browser.lock().clone();
        if let Some(browser) = browser {
            browser.close().await;
        }
    }

    /// Returns once no call has used the page for `time`.
    async fn idle_for(&self, time: Duration) {
        while tokio::time::timeout(time, self.used.notified()).await.is_ok() || self.turn.try_lock().is_err() {}
    }
}

impl Browsers {
    pub fn desk(&self, tool: &str, employee: &str) -> Arc<Desk> {
        Arc::clone(self.desks.lock().entry((tool.into(), employee.into())).or_default())
    }

    /// An empty name stands for all.
    pub async fn close(&self, tool: &str, employee: &str) {
        for desk in self.desks_of(tool, employee) {
            desk.close().await;
        }
    }

    fn desks_of(&self, tool: &str, employee: &str) -> Vec<Arc<Desk>> {
        let fits = |name: &str, wanted: &str| wanted.is_empty() || name == wanted;
        let desks = self.desks.lock();
        desks.iter().filter(|(key, _)| fits(&key.0, tool) && fits(&key.1, employee)).map(|it| it.1.clone()).collect()
    }
}

impl Company {
    /// The employee's browser, which is started if none runs with the tool's present settings. The
    /// caller has the desk's turn.
    pub(crate) async fn open_browser(self: &Arc<Self>, tool: &str, employee: &str) -> Result<Arc<Browser>> {
        let (desk, mut roster) = (self.browsers.desk(tool, employee), self.roster.subscribe());
        let then = Arc::clone(&roster.borrow());
        let account = self.account(then.tool(tool)?)?;
        let revoked = || Failure::new("not_granted", format!("The CEO has taken {tool} away."));
        let standing = then.standing(tool, employee).ok_or_else(revoked)?;
        // A page of the workspace goes on reading the folder that it was opened from.
        let project = then.employee(employee)?.project.clone();
        let setup = self.browser_setup(&account, employee)?;
        let idle_time = Duration::from_secs(number(&account, "IDLE_SECONDS")?);
        if let Some(browser) = desk.browser().filter(|browser| *browser.setup() == setup) {
            return Ok(browser);
        }
        desk.close().await;
        let browser = Browser::start(&self.sandbox, &self.lookup, setup, self.browser_rules(tool, employee)).await?;
        *desk.browser.lock() = Some(Arc::clone(&browser));

        let (kept, closing) = (Arc::clone(&browser), self.closing.clone());
        let (tool, employee) = (tool.to_owned(), employee.to_owned());
        self.programs.spawn(async move {
            let has_changed = |now: &Arc<Roster>| {
                now.standing(&tool, &employee).as_ref() != Some(&standing)
                    || now.employee(&employee).is_ok_and(|employee| employee.project != project)
            };
            let regranted = async { _ = roster.wait_for(has_changed).await };
            tokio::select! {
                () = kept.ended() => {}
                () = desk.idle_for(idle_time) => {}
                () = regranted => {}
                () = closing.cancelled() => {}
            }
            kept.close().await;
        });
        Ok(browser)
    }

    /// Ends an employee's browsers, and removes their cookies and all else that they kept.
    pub(crate) async fn forget_browsers(&self, employee: &str) -> Result<()> {
        for desk in self.browsers.desks_of("", employee) {
            desk.close().await;
            // The call whose turn it is may have been starting one.
            let _turn = desk.turn.lock().await;
            desk.close().await;
        }
        let folder = self.home().browser_profiles(employee);
        off_thread(move || match fs::remove_dir_all(&folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(cannot("remove", &folder)(error)),
            _ => Ok(()),
        })
        .await
    }

    /// A page outlives its call, so these look the CEO's answers up each time.
    fn browser_rules(self: &Arc<Self>, tool: &str, employee: &str) -> Rules {
        let (company, tool, employee) = (Arc::downgrade(self), tool.to_owned(), employee.to_owned());
        Box::new(move |url| {
            let company = company.upgrade().ok_or_else(|| Failure::new("ended", "Toolroom is closing."))?;
            let account = company.account(company.roster().tool(&tool)?)?;
            let allowed = company.store.with(|db| hosts::for_call(db, &tool, &employee))?;
            Reach { account: account.into(), visits: Arc::default() }.leave(&allowed, url)
        })
    }

    fn browser_setup(&self, account: &Account, employee: &str) -> Result<Setup> {
        Ok(Setup {
            program: self.chromium(account)?,
            profile: self.home().browser_profiles(employee).join(&account.tool.id),
            screen: self.screen(account)?,
            user_agent: account.plain("USER_AGENT").map(Into::into),
            patience: Duration::from_millis(number(account, "TIMEOUT_MS")?),
            limits: account.tool.manifest.sandbox.limits(),
            is_unconfined: self.runs_unconfined(&account.tool)?,
        })
    }

    fn chromium(&self, account: &Account) -> Result<PathBuf> {
        let found = match account.plain(PROGRAM_SETTING) {
            Some(path) => Some(PathBuf::from(path)).filter(|path| path.is_absolute()),
            None => PROGRAMS.iter().find_map(|name| self.sandbox.find(name)),
        };
        let lack = || {
            self.lacks_program(account)
                .unwrap_or_else(|| Failure::unfit(PROGRAM_SETTING, "is not the full path of a program"))
        };
        found.and_then(|path| dunce::canonicalize(path).ok()).filter(|path| path.is_file()).ok_or_else(lack)
    }

    fn screen(&self, account: &Account) -> Result<Option<Screen>> {
        let is_headless = account.plain("HEADLESS").map_or(Ok(true), |text| text.trim().to_lowercase().parse());
        let variable = |name| (self.environment)(name).filter(|value| !value.is_empty());
        let screen = || Screen { display: variable("DISPLAY"), authority: variable("XAUTHORITY") };
        Ok((!is_headless.map_err(|_| Failure::unfit("HEADLESS", "is not `true` or `false`"))?).then(screen))
    }
}

fn number(account: &Account, name: &str) -> Result<u64> {
    let number = account.plain(name).and_then(|text| text.trim().parse::<u32>().ok()).filter(|number| *number > 0);
    number.map(Into::into).ok_or_else(|| Failure::unfit(name, "is not a whole number above 0"))
}
