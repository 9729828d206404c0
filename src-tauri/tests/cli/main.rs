//! The built `toolroom` program, run as a user runs it.

#![expect(clippy::unwrap_used, reason = "a helper of the tests fails them by panicking")]

mod hosts;
mod http;
mod input;
mod setup;
mod story;
mod support;
