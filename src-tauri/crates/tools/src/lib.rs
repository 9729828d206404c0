//! The built-in tools. Each is one module here, one manifest in [`ASSETS`] and one line of [`all`].

use include_dir::{Dir, include_dir};
use toolroom_kit::Toolset;

/// The tools' manifests and icons, as `<category>/<id>/tool.yaml`.
pub static ASSETS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/../../../assets/tools");

/// The code of every built-in tool.
pub fn all() -> Vec<Toolset> {
    vec![]
}
