use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// Why something was not done: a code for programs, a message that names the cause, and hints on
/// how to recover.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Failure {
    pub code: String,
    pub message: String,
    pub hints: Vec<String>,
    /// Tells the agent to stop its task.
    pub critical: bool,
}

impl Failure {
    pub fn new(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.into(), message: message.into(), hints: Vec::new(), critical: false }
    }

    /// Arguments that make no sense, whether or not they fit the schema.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new("invalid_arguments", message)
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new("not_found", message)
    }

    /// Input past a stated limit.
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::new("too_large", message)
    }

    /// A variable that the call cannot do without has no value.
    pub fn unset(variable: &str) -> Self {
        Self::new("needs_setup", format!("The CEO has not set this tool's {variable}."))
    }

    /// A variable's value is of no use. `why` goes on from its name, as in "is not a number".
    pub fn unfit(variable: &str, why: &str) -> Self {
        Self::new("needs_setup", format!("This tool's {variable} {why}."))
            .hint("The CEO can change it on the tool's page.")
    }

    /// The end of a call that the CEO or its agent has stopped.
    pub fn cancelled() -> Self {
        Self::new("cancelled", "The call was cancelled.")
    }

    /// Whether the other side may have done what was asked. Only a refusal shows that it did not.
    pub fn leaves_doubt(&self) -> bool {
        matches!(&*self.code, "timeout" | "connection_lost" | "service_error" | "bad_response")
    }

    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    #[must_use]
    pub fn critical(mut self) -> Self {
        self.critical = true;
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.hints.iter().try_for_each(|hint| write!(f, "\n{hint}"))
    }
}

impl std::error::Error for Failure {}
