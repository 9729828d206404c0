//! A text file of art, read line by line so that an error can say where it is.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};

pub struct Source {
    path: PathBuf,
    text: String,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    path: &'a Path,
    number: usize,
    pub text: &'a str,
}

impl Source {
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        Self { path: path.into(), text: text.trim_start_matches('\u{feff}').to_owned() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self::new(path, &text))
    }

    /// The lines that are neither blank nor comments.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        (1..)
            .zip(self.text.lines())
            .map(|(number, text)| Line { path: &self.path, number, text: text.trim_end() })
            .filter(|line| !line.text.is_empty() && !line.text.starts_with("//"))
    }

    /// Where to report a fault of the whole file.
    pub fn start(&self) -> Line<'_> {
        Line { path: &self.path, number: 1, text: "" }
    }
}

impl Line<'_> {
    pub fn error(&self, cause: impl Display) -> Error {
        anyhow!("{}:{}: {cause}", self.path.display(), self.number)
    }
}
