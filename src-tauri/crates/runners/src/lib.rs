//! The tool types whose actions come from a manifest and its folder rather than from built-in code.

pub mod command;
pub mod http;
mod manifest;
pub mod mcp;
pub mod openapi;
pub mod python;
mod reference;

pub use manifest::or_empty;
pub use reference::reference;
