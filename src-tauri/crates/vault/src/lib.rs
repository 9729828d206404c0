//! What keeps secrets: the key that seals them, the keychain that holds the key, the scrubber that
//! takes them out of what tools say, and OAuth. Storing the sealed bytes is the caller's work.

mod key;
mod keychain;
pub mod oauth;
mod scrub;
mod unescaped;

pub use key::{Key, Stretch};
pub use keychain::Keychain;
pub use scrub::Scrubber;
