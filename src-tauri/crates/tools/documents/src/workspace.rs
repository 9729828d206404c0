//! The files that the tools take and make.

use toolroom_kit::prelude::*;
use toolroom_kit::wording::size;
use toolroom_paper::{Block, Picture, markdown};

pub const MAX_FILE_BYTES: u64 = 128 << 20;
pub const MAX_MARKDOWN_CHARS: usize = 1_000_000;
/// Of all the images that one call puts in a document.
const MAX_PICTURE_BYTES: u64 = 64 << 20;
const MAX_MEGAPIXELS: u64 = 500;

pub fn read(call: &Call, path: &WorkPath) -> Result<Vec<u8>> {
    let files = call.files()?;
    if files.entry(&files.resolve(path)?)?.is_some_and(|entry| entry.bytes > MAX_FILE_BYTES) {
        return Err(Failure::too_large(format!("`{path}` is over the limit of {}.", size(MAX_FILE_BYTES))));
    }
    files.read(path, MAX_FILE_BYTES)
}

pub fn write(call: &Call, path: &WorkPath, mut bytes: &[u8]) -> Result<u64> {
    call.files()?.write(path, &mut bytes)
}

/// In lower case, and empty if there is none.
pub fn extension(path: &WorkPath) -> String {
    path.name().and_then(|name| name.rsplit_once('.')).map(|(_, end)| end.to_lowercase()).unwrap_or_default()
}

/// The file's name without its extension.
pub fn stem(path: &WorkPath) -> &str {
    let name = path.name().unwrap_or_default();
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The plan of a call that makes a file with one of these extensions.
pub fn creating(call: &Call, path: &WorkPath, extensions: &[&str], overwrite: bool) -> Result<Plan> {
    if !extensions.contains(&extension(path).as_str()) {
        return Err(Failure::invalid(format!("The name `{path}` must end in `.{}`.", extensions.join("` or `."))));
    }
    Plan::saving(call, path, overwrite)
}

/// The plan of a call that changes a file.
pub fn editing(call: &Call, path: &WorkPath) -> Result<Plan> {
    let files = call.files()?;
    files.open(path)?;
    files.check_write(path)?;
    Ok(Plan::default().replaces(path))
}

/// The workspace's images, as one call reads them.
pub struct Pictures<'a> {
    call: &'a Call,
    bytes: u64,
    /// An image counts for at least one.
    megapixels: u64,
}

impl<'a> Pictures<'a> {
    pub fn new(call: &'a Call) -> Self {
        Self { call, bytes: 0, megapixels: 0 }
    }

    pub fn load(&mut self, path: &WorkPath) -> Result<Picture> {
        let picture = Picture::new(read(self.call, path)?).map_err(|why| about(path, why))?;
        self.bytes += picture.bytes.len() as u64;
        self.megapixels += (u64::from(picture.width) * u64::from(picture.height)).div_ceil(1_000_000);
        if self.bytes > MAX_PICTURE_BYTES || self.megapixels > MAX_MEGAPIXELS {
            let limit = size(MAX_PICTURE_BYTES);
            return Err(Failure::too_large(format!("The images come to over {limit} or {MAX_MEGAPIXELS} megapixels.")));
        }
        Ok(picture)
    }

    /// Markdown as blocks, with the images that it names.
    pub fn markdown(&mut self, text: &str) -> Result<Vec<Block>> {
        markdown::blocks(text, &mut |address| {
            if address.contains("://") || address.starts_with("data:") {
                return Err(Failure::invalid("An image must be a file in the workspace, not a web address.")
                    .hint("Save it there first, and give its path."));
            }
            self.load(&WorkPath::new(&percent_encoding::percent_decode_str(address).decode_utf8_lossy())?)
        })
    }
}

/// The blocks of a document's Markdown, of which there must be some.
pub fn content(call: &Call, markdown: &str) -> Result<Vec<Block>> {
    let blocks = Pictures::new(call).markdown(markdown)?;
    if blocks.iter().all(|block| *block == Block::PageBreak) {
        return Err(Failure::invalid("The Markdown has nothing to print."));
    }
    Ok(blocks)
}

/// The title that was given, or else the first heading, or else the file's name.
pub fn title(given: Option<String>, blocks: &[Block], path: &WorkPath) -> String {
    let heading = blocks.iter().find_map(|block| match block {
        Block::Heading { text, .. } => Some(text.plain()),
        _ => None,
    });
    given.or(heading).unwrap_or_else(|| stem(path).into())
}

pub fn damaged(path: &WorkPath, why: impl std::fmt::Display) -> Failure {
    Failure::new("damaged", format!("`{path}` is damaged: {why}.")).hint("Ask for a fresh copy.")
}

/// A failure that names the file that it is about.
pub fn about(path: &WorkPath, why: Failure) -> Failure {
    Failure { message: format!("`{path}`: {}", why.message), ..why }
}
