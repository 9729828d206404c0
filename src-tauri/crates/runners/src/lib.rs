//! The tool types whose actions come from a manifest and its folder rather than from built-in code.

mod reference;

pub use reference::reference;
