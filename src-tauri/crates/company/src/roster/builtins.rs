use std::collections::BTreeMap;
use std::sync::Arc;

use include_dir::Dir;
use toolroom_kit::Toolset;

use crate::manifest::{Manifest, Problem, Slot};

/// The tools that are compiled into the program.
pub struct Builtins(BTreeMap<&'static str, Builtin>);

pub(crate) struct Builtin {
    pub toolset: Toolset,
    /// `assets/tools/<category>/<id>`.
    pub assets: Option<&'static Dir<'static>>,
    pub manifest: Result<Arc<Manifest>, Problem>,
}

impl Builtins {
    /// The tools that Toolroom ships.
    pub fn shipped() -> Self {
        toolroom_tools::all().into_iter().fold(Self(BTreeMap::new()), Self::with)
    }

    #[must_use]
    pub fn with(mut self, toolset: Toolset) -> Self {
        let assets = toolroom_tools::ASSETS.dirs().flat_map(Dir::dirs).find(|dir| dir.path().ends_with(toolset.id));
        let file = assets.and_then(|dir| dir.get_file(dir.path().join("tool.yaml")));
        let text = file.and_then(|file| file.contents_utf8()).unwrap_or_default();
        let manifest = Manifest::parse(&Slot::Tool(toolset.id.into()), text.into());
        self.0.insert(toolset.id, Builtin { toolset, assets, manifest });
        self
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Builtin> {
        self.0.get(id)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Builtin> {
        self.0.values()
    }
}
