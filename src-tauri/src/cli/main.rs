//! `toolroom`: the CEO's commands, the headless host and the stdio bridge.

mod args;
mod call;
mod help;
mod input;
mod login;
mod task;
mod text;

use std::io::Write;
use std::process::ExitCode;

use serde::Serialize;
use toolroom_company::{Home, Restore};
use toolroom_gateway::commands::{
    Backup, Command, ListProblems, PasteTool, RekeyVault, SaveTemplate, SetConfig, SetProviderKey, ShowVault, Staff,
    UnlockVault,
};
use toolroom_gateway::{Host, HostKind, Link, bridge, claim, process, restore};
use toolroom_kit::{Outcome, Result};

use crate::args::{
    Cli, Config, Folders, Hosts, Kits, Models, Requests, Rules, Settings, Tasks, Templates, Tools, Vault, Verb,
};
use crate::text::{Fired, Names, NamingText, Text, harmless};

fn main() -> ExitCode {
    #[cfg(unix)]
    if std::env::args_os().nth(1).is_some_and(|first| first == toolroom_sandbox::LAUNCHER_FLAG) {
        return toolroom_sandbox::launcher::main();
    }
    let Cli { verb, json } = help::parse();
    process::start_logging();
    // On stdio, standard output belongs to MCP.
    let terminal = Terminal { json: json && !matches!(verb, Verb::Mcp { .. }) };
    let result = tokio::runtime::Runtime::new()
        .map_err(toolroom_company::cannot("start", "threads".as_ref()))
        .and_then(|runtime| {
            let result = runtime.block_on(terminal.run(verb));
            // A tool that timed out may never give its thread back.
            runtime.shutdown_background();
            result
        });
    result.unwrap_or_else(|failure| {
        eprintln!("toolroom: {}", harmless(&failure.to_string()));
        if terminal.json {
            terminal.print(&Outcome::from(failure));
        }
        ExitCode::FAILURE
    })
}

struct Terminal {
    json: bool,
}

impl Terminal {
    async fn run(&self, verb: Verb) -> Result<ExitCode> {
        // A package is built, and a shell is started, with no wish for a home.
        if let Verb::Completions { shell } = verb {
            help::print_completions(shell);
            return Ok(ExitCode::SUCCESS);
        }
        let link = &Link::new(Home::from_env()?);
        if let Verb::Staff(_) | Verb::Tools(Tools::List(_)) | Verb::Settings(Settings::Show(_)) = verb {
            for problem in link.run(ListProblems {}).await? {
                eprintln!("toolroom: {}", harmless(&problem));
            }
        }
        match verb {
            Verb::Serve { port, for_bridge } => {
                self.serve(&link.home, port, if for_bridge { HostKind::StandIn } else { HostKind::Serve }).await
            }
            Verb::Mcp { employee, own_workspace } => {
                let folder = std::env::current_dir().ok().filter(|folder| !own_workspace && folder.to_str().is_some());
                bridge::serve(link.home.clone(), employee, folder).await
            }
            Verb::Call(command) => {
                let outcome = call::call(link, command).await?;
                self.print(&outcome);
                return Ok(if outcome.status.is_done() { ExitCode::SUCCESS } else { ExitCode::FAILURE });
            }
            Verb::Task { task, detach } => return task::run(self, link, task, detach).await,
            Verb::Tasks(Tasks::List(command)) => self.show_naming(link, command).await,
            Verb::Tasks(Tasks::Show(command)) => self.show(link, command).await,
            Verb::Tasks(Tasks::Cancel(command)) => self.show(link, command).await,
            Verb::Tasks(Tasks::Export(command)) => self.show(link, command).await,
            Verb::Tasks(Tasks::Clear(command)) => self.show(link, command).await,
            Verb::Models(Models::List(command)) => self.show(link, command).await,
            Verb::Models(Models::Add(command)) => self.show(link, command).await,
            Verb::Models(Models::Offered(command)) => self.show(link, command).await,
            Verb::Models(Models::Use(command)) => self.show(link, command).await,
            Verb::Models(Models::Reset(command)) => self.show(link, command).await,
            Verb::Models(Models::Test(command)) => self.show(link, command).await,
            Verb::Models(Models::Remove(command)) => self.show(link, command).await,
            Verb::Models(Models::Key(command)) => {
                self.show(link, SetProviderKey { key: input::hidden("Key")?, ..command }).await
            }
            Verb::Plan(command) => self.show(link, command).await,
            Verb::Auto(command) => self.show(link, command).await,
            Verb::Agenda(command) => self.show(link, command).await,
            Verb::Tools(Tools::List(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Show(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Check(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Test(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Add(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Paste(command)) => {
                self.show(link, PasteTool { snippet: input::pasted()?, ..command }).await
            }
            Verb::Tools(Tools::Search(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Get(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Enable(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Disable(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Remove(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Risk(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Restrict(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Unrestrict(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Operations(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Duplicate(command)) => self.show(link, command).await,
            Verb::Tools(Tools::New(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Starters(command)) => self.show(link, command).await,
            Verb::Tools(Tools::SaveStarter(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Install(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Review(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Rename(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Icon(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Export(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Unconfine(command)) => self.show(link, command).await,
            Verb::Tools(Tools::Confine(command)) => self.show(link, command).await,
            Verb::Doctor(command) => self.show(link, command).await,
            Verb::Backup(command) => self.show(link, Backup { passphrase: input::passphrase(true)?, ..command }).await,
            Verb::Restore { backup, replace } => {
                let asked = Restore { backup, replace, passphrase: input::passphrase(false)?.into() };
                restore(&link.home, asked).await.map(|restored| self.print(&restored))
            }
            Verb::Completions { .. } => Ok(()),
            Verb::Config(Config::Mark(command)) => self.show(link, command).await,
            Verb::Config(Config::List(command)) => self.show(link, command).await,
            Verb::Config(Config::Set(command)) => {
                self.show(link, SetConfig { value: input::hidden(&command.name)?, ..command }).await
            }
            Verb::Config(Config::Inherit(command)) => self.show(link, command).await,
            Verb::Config(Config::Unset(command)) => self.show(link, command).await,
            Verb::Login { tool, no_browser } => {
                login::login(link, &tool, !no_browser).await.map(|done| self.print(&done))
            }
            Verb::Logout(command) => self.show(link, command).await,
            Verb::Vault(Vault::Status(command)) => self.show(link, command).await,
            Verb::Vault(Vault::Unlock { passphrase }) => {
                let is_new = passphrase && !link.run(ShowVault {}).await?.has_passphrase;
                self.show(link, UnlockVault { passphrase: passphrase.then(|| input::passphrase(is_new)).transpose()? })
                    .await
            }
            Verb::Vault(Vault::Rekey { passphrase }) => {
                self.show(link, RekeyVault { passphrase: passphrase.then(|| input::passphrase(true)).transpose()? })
                    .await
            }
            Verb::Hosts(Hosts::List(command)) => self.show_naming(link, command).await,
            Verb::Hosts(Hosts::Allow(command)) => self.show_naming(link, command).await,
            Verb::Hosts(Hosts::Remove(command)) => self.show(link, command).await,
            Verb::Templates(Templates::List(command)) => self.show(link, command).await,
            Verb::Templates(Templates::Show(command)) => self.show(link, command).await,
            Verb::Templates(Templates::Render(command)) => self.show(link, command).await,
            Verb::Templates(Templates::Save(command)) => {
                self.show(link, SaveTemplate { text: input::all()?, ..command }).await
            }
            Verb::Templates(Templates::Remove(command)) => self.show(link, command).await,
            Verb::Hire(command) => self.show(link, command).await,
            Verb::Staff(command) => self.show(link, command).await,
            Verb::Fire(command) => call::noting_delay(link, link.run(command)).await.map(|it| self.print(&Fired(it))),
            Verb::Edit(command) => self.show(link, command).await,
            Verb::Pause(command) => self.show(link, command).await,
            Verb::Resume(command) => self.show(link, command).await,
            Verb::Grant(command) => self.show(link, command).await,
            Verb::Revoke(command) => self.show(link, command).await,
            Verb::Equip(command) => self.show(link, command).await,
            Verb::Kits(Kits::List(command)) => self.show(link, command).await,
            Verb::Kits(Kits::Save(command)) => self.show(link, command).await,
            Verb::Kits(Kits::Remove(command)) => self.show(link, command).await,
            Verb::Token(command) => self.show(link, command).await,
            Verb::Connection(command) => self.show(link, command).await,
            Verb::Clients(command) => self.show(link, command).await,
            Verb::Connect(command) => self.show(link, command).await,
            Verb::Disconnect(command) => self.show(link, command).await,
            Verb::Import(command) => self.show(link, command).await,
            Verb::Folders(Folders::Forget(command)) => self.show(link, command).await,
            Verb::Requests(Requests::List(command)) => self.show(link, command).await,
            Verb::Requests(Requests::Approve(command)) => self.show(link, command).await,
            Verb::Requests(Requests::Deny(command)) => self.show(link, command).await,
            Verb::Rules(Rules::List(command)) => self.show_naming(link, command).await,
            Verb::Rules(Rules::Add(command)) => self.show_naming(link, command).await,
            Verb::Rules(Rules::Set(command)) => self.show_naming(link, command).await,
            Verb::Rules(Rules::Remove(command)) => self.show(link, command).await,
            Verb::Log(command) => self.show(link, command).await,
            Verb::ExportLog(command) => self.show(link, command).await,
            Verb::Cancel(command) => self.show(link, command).await,
            Verb::Undo(command) => self.show(link, command).await,
            Verb::Deliveries(command) => self.show(link, command).await,
            Verb::Records(command) => self.show(link, command).await,
            Verb::Settings(Settings::Show(command)) => self.show(link, command).await,
            Verb::Settings(Settings::Set(command)) => self.show(link, command).await,
        }
        .map(|()| ExitCode::SUCCESS)
    }

    async fn show<C: Command<Reply: Text>>(&self, link: &Link, command: C) -> Result<()> {
        call::noting_delay(link, link.run(command)).await.map(|reply| self.print(&reply))
    }

    async fn show_naming<C: Command<Reply: NamingText>>(&self, link: &Link, command: C) -> Result<()> {
        let reply = call::noting_delay(link, link.run(command)).await?;
        let names = Names(if self.json { Vec::new() } else { link.run(Staff {}).await? });
        self.print_as(&reply, |reply| reply.text(&names));
        Ok(())
    }

    fn print(&self, reply: &(impl Serialize + Text)) {
        self.print_as(reply, Text::text);
    }

    fn print_as<T: Serialize>(&self, reply: &T, text: impl FnOnce(&T) -> String) {
        let text = if self.json { serde_json::json!(reply).to_string() } else { harmless(&text(reply)) };
        // The reader of a pipe may have had enough.
        _ = writeln!(std::io::stdout(), "{text}");
    }

    async fn serve(&self, home: &Home, port: Option<u16>, kind: HostKind) -> Result<()> {
        let Some(tenancy) = claim(home, kind).await? else { return Ok(()) };
        let told_to_stop = process::told_to_stop();
        let host = Host::start(tenancy, kind, port).await?;
        self.print(&Serving { url: host.url() });
        tokio::select! {
            () = told_to_stop => {}
            () = host.knocked(), if kind == HostKind::StandIn => {}
        }
        host.stop().await;
        Ok(())
    }
}

#[derive(Serialize)]
struct Serving<'a> {
    url: Option<&'a str>,
}

impl Text for Serving<'_> {
    fn text(&self) -> String {
        let place = self.url.map(|url| format!(" at {url}")).unwrap_or_default();
        format!("Toolroom is open{place}. `toolroom requests list` shows what waits for you.")
    }
}
