//! The workspace, on real folders. The tests make symlinks and pipes, and so are for Unix.

#![cfg(unix)]
#![allow(clippy::unwrap_used)]

mod confinement;
mod journal;
mod measure;
mod protected;
mod round_trip;
mod support;
mod undo;
mod watch;
