//! The tool types whose actions come from a manifest and its folder rather than from built-in code.

pub mod http;
pub mod openapi;
mod reference;

pub use reference::reference;
