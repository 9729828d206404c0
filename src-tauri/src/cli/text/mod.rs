//! Replies as a person reads them.

mod authoring;
mod clients;
mod servers;
mod setup;
mod staff;
mod tasks;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;
use serde_json::{Value, json};
use toolroom_company::{Delivery, LedgerEntry, RegisterPage, RequestView, Rule, Settings, ToolView, UndoState};
use toolroom_gateway::commands::{Connection, Done, NewToken};
use toolroom_kit::{Impact, Message, Outcome, Preview};

pub use self::staff::{Fired, Names};
pub use self::tasks::{Ending, call_line};

pub trait Text {
    fn text(&self) -> String;
}

/// For a reply that has employees' ids, where a person wants their names.
pub trait NamingText {
    fn text(&self, names: &Names) -> String;
}

/// Spells out what could move the cursor or turn the text around, since agents write some of it.
pub fn harmless(text: &str) -> String {
    let is_command =
        |c: char| c.is_control() && c != '\n' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if is_command(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

fn table<const N: usize>(empty: &str, head: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    ragged_table(empty, head.map(String::from).into(), rows.into_iter().map(Vec::from))
}

/// For columns that are known only when the program runs.
fn ragged_table(empty: &str, head: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows = rows.into_iter().map(|row| row.iter().map(|cell| one_line(cell)).collect());
    let rows: Vec<Vec<_>> = [head].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return empty.into();
    }
    let width = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let line =
        |row: &[String]| row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}  ")).collect::<String>();
    lines(rows.iter().map(|row| line(row).trim_end().into()))
}

/// A line break in an agent's text must not pass for a row of ours.
fn one_line(text: &str) -> String {
    text.replace('\n', "\\n")
}

fn gist(text: &str) -> String {
    const CHARS: usize = 100;
    let cut = if text.chars().nth(CHARS).is_some() { "…" } else { "" };
    format!("{}{cut}", one_line(&text.chars().take(CHARS).collect::<String>()))
}

fn headed(title: String, headings: impl IntoIterator<Item = (String, String)>, text: &str) -> String {
    let headings = headings.into_iter().map(|(label, value)| one_line(&format!("{label}: {value}")));
    format!("{}\n\n{text}", lines([title].into_iter().chain(headings)))
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

fn word(variant: impl Serialize) -> String {
    json!(variant).as_str().unwrap_or_default().into()
}

fn time(time: Timestamp) -> String {
    time.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M:%S").to_string()
}

impl Text for Done {
    fn text(&self) -> String {
        self.message.clone()
    }
}

impl Text for NewToken {
    fn text(&self) -> String {
        self.token.clone()
    }
}

impl Text for Connection {
    fn text(&self) -> String {
        let Self { command, args, env, url } = self;
        let snippet = json!({ "mcpServers": { "toolroom": { "command": command, "args": args, "env": env } } });
        let http = url.iter().map(|url| format!("Or over HTTP: {url}, with a bearer token from `toolroom token`."));
        lines([format!("{snippet:#}")].into_iter().chain(http))
    }
}

impl Text for Settings {
    fn text(&self) -> String {
        let settings = json!(self);
        lines(settings.as_object().into_iter().flatten().map(|(key, value)| format!("{key}: {value}")))
    }
}

impl Text for Outcome {
    fn text(&self) -> String {
        let data = if self.data == Value::Null { String::new() } else { format!("{:#}", self.data) };
        let ids = [("call", &self.call_id), ("request", &self.request_id)];
        let ids = ids.into_iter().filter(|(_, id)| !id.is_empty()).map(|(name, id)| format!(", {name} {id}"));
        let head = format!("{}{}", self.status, ids.collect::<String>());
        let images = self.images.iter().map(|it| format!("It shows an image ({}), which --json gives.", it.media_type));
        lines([head, self.message.clone(), data].into_iter().chain(images).chain(self.hints.iter().cloned()))
    }
}

impl Text for ToolView {
    fn text(&self) -> String {
        let restricted = if self.restricted { ", restricted" } else { "" };
        // A duplicate's name ends in its id already.
        let id = format!(" ({})", self.id);
        let actions =
            self.actions.iter().map(|action| [action.name.clone(), word(action.risk), gist(&action.description)]);
        lines([
            format!("{}{id}: {}{restricted}", self.name.trim_end_matches(&id), word(self.state)),
            self.description.clone(),
            self.problem.clone().unwrap_or_default(),
            self.folder.as_ref().map(|folder| format!("Its files are in {}", folder.display())).unwrap_or_default(),
            lines(self.missing.iter().chain(&self.declares).cloned()),
            table("", ["ACTION", "RISK", "DESCRIPTION"], actions),
        ])
    }
}

impl Text for Vec<ToolView> {
    fn text(&self) -> String {
        let row = |tool: &ToolView| {
            let about = tool.problem.as_ref().unwrap_or(&tool.name);
            [tool.id.clone(), tool.category.clone(), word(tool.state), about.clone()]
        };
        table("There are no tools.", ["ID", "CATEGORY", "STATE", "NAME"], self.iter().map(row))
    }
}

impl Text for Vec<RequestView> {
    fn text(&self) -> String {
        let requests = self.iter().map(|request| {
            let preview = match request.preview.clone() {
                Some(Preview::Text { title, text } | Preview::Diff { title, diff: text }) => format!("{title}\n{text}"),
                Some(Preview::List { title, items, more }) => {
                    let more = (more > 0).then(|| format!("and {more} more"));
                    lines([title].into_iter().chain(items.iter().map(|item| one_line(item))).chain(more))
                }
                Some(Preview::Impact(Impact { title, headings, text, .. })) => headed(title, headings, &text),
                Some(Preview::Message(Message { title, headings, text, attachments })) => {
                    let attached = attachments.into_iter().map(|file| ("Attachment".into(), file));
                    headed(title, headings.into_iter().chain(attached), &text)
                }
                None => String::new(),
            };
            let details = lines([request.reason.clone(), request.arguments.to_string(), preview]);
            format!("{}  {}\n    {}", request.id, one_line(&request.title), details.trim_end().replace('\n', "\n    "))
        });
        if self.is_empty() { "Nothing waits for you.".into() } else { lines(requests) }
    }
}

impl NamingText for Rule {
    fn text(&self, names: &Names) -> String {
        vec![self.clone()].text(names)
    }
}

impl NamingText for Vec<Rule> {
    fn text(&self, names: &Names) -> String {
        let row = |rule: &Rule| {
            let only = rule.only.as_ref().map(|only| format!("{}={}", only.argument, only.value));
            let (id, action) = (rule.id.to_string(), format!("{} {}", rule.tool, rule.action));
            [
                id,
                names.of(rule.employee.as_str()),
                action,
                word(rule.effect),
                only.unwrap_or_default(),
                rule.expires_at.map(time).unwrap_or_default(),
            ]
        };
        table("There are no rules.", ["ID", "EMPLOYEE", "ACTION", "EFFECT", "ONLY", "UNTIL"], self.iter().map(row))
    }
}

impl Text for Vec<LedgerEntry> {
    fn text(&self) -> String {
        let row = |entry: &LedgerEntry| {
            let undo = if entry.undo == UndoState::None { String::new() } else { word(entry.undo) };
            let action = format!("{} {}", entry.tool, entry.action).trim().into();
            [
                time(entry.at),
                entry.call_id.clone(),
                entry.employee_name.clone(),
                action,
                word(entry.status),
                undo,
                entry.message.clone(),
            ]
        };
        table(
            "Nothing has happened yet.",
            ["TIME", "CALL", "EMPLOYEE", "ACTION", "STATUS", "UNDO", "MESSAGE"],
            self.iter().map(row),
        )
    }
}

impl Text for RegisterPage {
    fn text(&self) -> String {
        let head = self.columns.iter().map(|column| column.to_uppercase()).collect();
        let table = ragged_table("No record was found.", head, self.rows.iter().map(|row| row.cells.clone()));
        let more = (self.total > self.rows.len()).then(|| format!("{} of {} are shown.", self.rows.len(), self.total));
        lines([table].into_iter().chain(more))
    }
}

impl Text for Vec<Delivery> {
    fn text(&self) -> String {
        let row = |sent: &Delivery| {
            [time(sent.at), sent.employee_name.clone(), sent.path.display().to_string(), sent.note.clone()]
        };
        table("Nobody has sent you a file.", ["TIME", "FROM", "FILE", "NOTE"], self.iter().map(row))
    }
}
