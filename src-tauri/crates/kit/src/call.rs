use std::ops::Deref;
use std::sync::Arc;

use jiff::ZonedDateTime;

use crate::{Files, Records, Result, WorkPath};

/// All that an action may touch. The host makes the handles for one call, with the rights of its
/// risk, and they stop working when it ends or times out.
pub trait Handles: Send + Sync {
    fn caller(&self) -> &Caller;

    /// The time, in the user's zone.
    fn now(&self) -> ZonedDateTime;

    /// The workspace, for a tool declared [`with_workspace`](crate::Toolset::with_workspace).
    fn files(&self) -> Result<&dyn Files>;

    fn records(&self) -> &dyn Records;

    /// Hands the CEO a copy of a workspace file, with a note.
    fn deliver(&self, path: &WorkPath, note: &str) -> Result<()>;
}

/// The employee who makes a call.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Caller {
    pub id: String,
    pub name: String,
}

/// One call's [`Handles`].
#[derive(Clone)]
pub struct Call(Arc<dyn Handles>);

impl Call {
    pub fn new(handles: Arc<dyn Handles>) -> Self {
        Self(handles)
    }
}

impl Deref for Call {
    type Target = dyn Handles;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}
