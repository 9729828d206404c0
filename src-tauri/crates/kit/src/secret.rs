use std::fmt;

use zeroize::Zeroizing;

/// A key, token or password. It cannot be serialized or printed, and is wiped when dropped.
///
/// ```
/// assert_eq!(format!("{:?}", toolroom_kit::Secret::new("hunter2")), "[secret]");
/// ```
///
/// ```compile_fail
/// serde_json::to_string(&toolroom_kit::Secret::new("hunter2"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(Zeroizing<String>);

impl Secret {
    /// What stands where a secret would have been shown.
    pub const MASK: &str = "[secret]";

    pub fn new(text: impl Into<String>) -> Self {
        Self(Zeroizing::new(text.into()))
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::MASK)
    }
}
