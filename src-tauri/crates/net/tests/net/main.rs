//! The address rules as pure functions, and the client against listeners on loopback. No test here
//! gives the client any other address, so a broken guard still sends nothing off this computer.

#![expect(clippy::unwrap_used, reason = "a helper of the tests fails them by panicking")]

mod addresses;
mod limits;
mod redirects;
mod retries;
mod support;
