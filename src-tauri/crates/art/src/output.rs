//! A file built from grids, which can be compared with the one on disk or written over it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::codecs::ico::{IcoEncoder, IcoFrame};
use image::{ExtendedColorType, RgbaImage};

pub struct Output {
    path: PathBuf,
    content: Content,
}

pub(crate) enum Content {
    Png(RgbaImage),
    /// One picture in several sizes, the largest last.
    Ico(Vec<RgbaImage>),
    Text(String),
}

impl Output {
    pub(crate) fn new(path: PathBuf, content: Content) -> Self {
        Self { path, content }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Compares pixels and lines, since bytes vary with the encoder's version and git's line endings.
    pub fn is_current(&self) -> bool {
        let pixels = || image::open(&self.path).ok().map(|image| image.into_rgba8());
        match &self.content {
            Content::Png(image) => pixels().as_ref() == Some(image),
            // The decoder reads only the largest size.
            Content::Ico(sizes) => pixels().as_ref() == sizes.last(),
            Content::Text(text) => fs::read_to_string(&self.path).is_ok_and(|found| found.lines().eq(text.lines())),
        }
    }

    pub fn write(&self) -> Result<()> {
        match &self.content {
            Content::Png(image) => image.save(&self.path).map_err(Into::into),
            Content::Ico(sizes) => write_ico(&self.path, sizes),
            Content::Text(text) => fs::write(&self.path, text).map_err(Into::into),
        }
        .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn write_ico(path: &Path, sizes: &[RgbaImage]) -> Result<()> {
    let frames = sizes
        .iter()
        .map(|image| IcoFrame::as_png(image, image.width(), image.height(), ExtendedColorType::Rgba8))
        .collect::<Result<Vec<_>, _>>()?;
    Ok(IcoEncoder::new(File::create(path)?).encode_images(&frames)?)
}
