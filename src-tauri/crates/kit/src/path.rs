use std::borrow::Cow;
use std::fmt;
use std::path::{Component, Path};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{Failure, Result};

/// A place in the workspace: relative, with `/` between its names, and with no `.` or `..`.
///
/// This gives one spelling to each path, and a clear error to a wrong one. The confinement itself,
/// symlinks included, is the work of [`Files`](crate::Files).
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct WorkPath(String);

impl WorkPath {
    /// The JSON Schema `format` of a path argument, by which a rule knows that it covers a folder.
    pub const FORMAT: &str = "workspace-path";

    /// The workspace itself.
    pub fn root() -> Self {
        Self::default()
    }

    pub fn new(path: &str) -> Result<Self> {
        Self::root().join(path)
    }

    /// The place that `path` names, starting from this folder.
    pub fn join(&self, path: &str) -> Result<Self> {
        let refusal = |why: &str| {
            Failure::new("outside_workspace", format!("`{path}` {why}."))
                .hint("Give a path relative to the workspace, such as `reports/june.md`.")
        };
        if path.contains('\0') {
            return Err(Failure::invalid("A path cannot contain a NUL character."));
        }
        let mut names: Vec<&str> = self.names().collect();
        for component in Path::new(path).components() {
            match component {
                Component::Normal(name) => names.extend(name.to_str()),
                Component::CurDir => {}
                Component::ParentDir => _ = names.pop().ok_or_else(|| refusal("leads outside the workspace"))?,
                Component::RootDir | Component::Prefix(_) => {
                    return Err(refusal("is an absolute path, which no tool takes"));
                }
            }
        }
        Ok(Self(names.join("/")))
    }

    pub fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    /// The path as text; the workspace itself is `.`.
    pub fn as_str(&self) -> &str {
        if self.is_root() { "." } else { &self.0 }
    }

    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split_terminator('/')
    }

    /// The last name, which the workspace itself lacks.
    pub fn name(&self) -> Option<&str> {
        self.names().next_back()
    }

    pub fn parent(&self) -> Option<Self> {
        let name = self.name()?;
        Some(Self(self.0[..self.0.len() - name.len()].trim_end_matches('/').into()))
    }

    /// The rest of this path below `folder`, if it is that folder or lies inside it.
    pub fn below(&self, folder: &Self) -> Option<Self> {
        let mut names = self.names();
        let inside = folder.names().all(|name| names.next() == Some(name));
        inside.then(|| Self(names.collect::<Vec<_>>().join("/")))
    }

    /// Whether this is `folder` or lies inside it.
    pub fn is_within(&self, folder: &Self) -> bool {
        self.below(folder).is_some()
    }
}

impl AsRef<Path> for WorkPath {
    fn as_ref(&self) -> &Path {
        Path::new(self.as_str())
    }
}

impl fmt::Display for WorkPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl TryFrom<String> for WorkPath {
    type Error = Failure;

    fn try_from(path: String) -> Result<Self> {
        Self::new(&path)
    }
}

impl From<WorkPath> for String {
    fn from(path: WorkPath) -> Self {
        path.to_string()
    }
}

impl JsonSchema for WorkPath {
    fn schema_name() -> Cow<'static, str> {
        "WorkPath".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": Self::FORMAT })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(text: &str) -> WorkPath {
        WorkPath::new(text).unwrap()
    }

    #[test]
    fn each_place_has_one_spelling() {
        for (typed, spelled) in [("", "."), ("./", "."), ("a//b/", "a/b"), ("a/../b/./c", "b/c")] {
            assert_eq!(path(typed).as_str(), spelled);
        }
    }

    #[test]
    fn a_way_out_is_refused() {
        for typed in ["..", "a/../../b", "/etc/passwd"] {
            assert_eq!(WorkPath::new(typed).unwrap_err().code, "outside_workspace");
        }
    }

    #[test]
    fn folders_contain_by_whole_names() {
        assert_eq!(path("a/b/c").below(&path("a")), Some(path("b/c")));
        assert_eq!(path("ab/c").below(&path("a")), None);
        assert_eq!(path("a").parent(), Some(WorkPath::root()));
        assert_eq!(WorkPath::root().parent(), None);
    }
}
