//! A real company in a temporary home, driven through its public interface.

#![expect(clippy::unwrap_used, reason = "a helper of the tests fails them by panicking")]

mod support;
mod tools;
