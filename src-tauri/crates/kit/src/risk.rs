use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a call can do to the world, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Risk {
    /// Changes nothing, and gets read-only handles.
    Read,
    /// Changes only the workspace or Toolroom's own records, and can be undone.
    Write,
    /// Deletes, sends, publishes, spends, changes an outside system or runs arbitrary code.
    Destructive,
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
