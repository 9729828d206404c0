use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::http::Url;
use crate::{Call, Failure, Result, Risk, WorkPath};

/// What a call is about to do, worked out without doing any of it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plan {
    /// A risk above the action's own, and the reason that the CEO is given.
    pub raised: Option<(Risk, String)>,
    pub preview: Option<Preview>,
    /// What the call acts on. An approval no longer counts once any of it has changed.
    pub subjects: Vec<Subject>,
    /// Addresses that the agent chose. An address can carry data out, so a new site asks.
    pub visits: Vec<Url>,
    /// The simple commands within its `command` argument, as words with single spaces between. A
    /// rule that asks or forbids covers the call if any of them starts with the rule's words.
    pub commands: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    /// A file or folder that the call reads, sends or moves.
    Uses(WorkPath),
    /// A file or folder that the call overwrites or removes, so that undo has to keep it. It need
    /// not exist.
    Replaces(WorkPath),
    /// Anything else, as text that changes when the thing does: a record, a commit id.
    Fact(String),
}

impl Plan {
    /// The plan of a call that saves a whole file.
    pub fn saving(call: &Call, path: &WorkPath, overwrite: bool) -> Result<Self> {
        let files = call.files()?;
        files.check_write(path)?;
        if !overwrite && files.entry(path)?.is_some() {
            return Err(Failure::already_exists(path).hint("To replace a file, set `overwrite`."));
        }
        Ok(Self::default().replaces(path))
    }

    pub fn showing(preview: Preview) -> Self {
        Self { preview: Some(preview), ..Self::default() }
    }

    #[must_use]
    pub fn raise(mut self, risk: Risk, reason: impl Into<String>) -> Self {
        self.raised = Some((risk, reason.into()));
        self
    }

    #[must_use]
    pub fn uses(self, path: &WorkPath) -> Self {
        self.about(Subject::Uses(path.clone()))
    }

    #[must_use]
    pub fn replaces(self, path: &WorkPath) -> Self {
        self.about(Subject::Replaces(path.clone()))
    }

    #[must_use]
    pub fn fact(self, fact: impl Into<String>) -> Self {
        self.about(Subject::Fact(fact.into()))
    }

    #[must_use]
    pub fn visits(mut self, url: &Url) -> Self {
        self.visits.push(url.clone());
        self
    }

    fn about(mut self, subject: Subject) -> Self {
        self.subjects.push(subject);
        self
    }
}

/// What the CEO sees of a call before approving it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Preview {
    Text {
        title: String,
        text: String,
    },
    /// The things affected; `more` counts those left out of `items`.
    List {
        title: String,
        items: Vec<String>,
        more: usize,
    },
    /// A unified diff.
    Diff {
        title: String,
        diff: String,
    },
    /// Something that people will receive.
    Message(Message),
    /// A change to a system: where it happens, and what it does there.
    Impact(Impact),
}

/// What a call will do to a server, cluster, account or repository.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Impact {
    /// What approving does: `Terminate 2 instances`.
    pub title: String,
    /// The labelled lines that say where: the account, region, cluster or host.
    pub headings: Vec<(String, String)>,
    /// The plan, the commits, or the things affected, in lines.
    pub text: String,
    /// Whether a line of `text` that starts with `+` or `-` is something added or removed.
    pub is_diff: bool,
}

impl Impact {
    /// The most that is shown. An approval is bound to the rest too.
    const MAX_SHOWN_BYTES: usize = 200_000;

    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), ..Self::default() }
    }

    pub fn diff(title: impl Into<String>, diff: impl Into<String>) -> Self {
        Self { is_diff: true, ..Self::new(title, diff) }
    }

    /// An empty value makes no line.
    #[must_use]
    pub fn heading(mut self, label: impl Into<String>, value: impl Into<String>) -> Self {
        self.headings.extend(Some((label.into(), value.into())).filter(|(_, value)| !value.is_empty()));
        self
    }
}

/// Shows an impact, and binds an approval to all of it. So it must not hold what changes by itself, as a clock does.
impl From<Impact> for Plan {
    fn from(mut impact: Impact) -> Self {
        let whole = format!("{impact:?}");
        let rest = impact.text.split_off(impact.text.floor_char_boundary(Impact::MAX_SHOWN_BYTES));
        if !rest.is_empty() {
            impact.headings.push(("Not shown".into(), format!("The last {} lines", rest.lines().count())));
        }
        Self::showing(Preview::Impact(impact)).fact(whole)
    }
}

/// A message as its recipients will see it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Message {
    /// What approving does: `Send this message to #sales`.
    pub title: String,
    /// The labelled lines above the text. They name every recipient.
    pub headings: Vec<(String, String)>,
    pub text: String,
    /// Each with its name and size.
    pub attachments: Vec<String>,
}

impl Message {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), ..Self::default() }
    }

    /// An empty value makes no line.
    #[must_use]
    pub fn heading(mut self, label: impl Into<String>, value: impl Into<String>) -> Self {
        self.headings.extend(Some((label.into(), value.into())).filter(|(_, value)| !value.is_empty()));
        self
    }
}

/// Shows a message, and binds an approval to all that is shown.
impl From<Message> for Plan {
    fn from(message: Message) -> Self {
        let shown = format!("{message:?}");
        Self::showing(Preview::Message(message)).fact(shown)
    }
}

impl Preview {
    pub fn diff(title: impl Into<String>, before: &str, after: &str) -> Self {
        /// Past this, the diff is still right but no longer the shortest.
        const EFFORT: std::time::Duration = std::time::Duration::from_millis(200);
        let lines = similar::TextDiff::configure().timeout(EFFORT).diff_lines(before, after);
        Self::Diff { title: title.into(), diff: lines.unified_diff().to_string() }
    }
}
