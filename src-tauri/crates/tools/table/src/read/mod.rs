//! From a file's bytes to a table.

mod delimited;
mod grid;
mod json;
mod package;
mod parquet;
mod workbook;

use std::borrow::Cow;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use serde_json::Value;
use toolroom_kit::prelude::*;
use toolroom_kit::wording::size;

pub use json::parse_json;
pub use package::check_package;
pub use workbook::Workbook;

use crate::{Format, ReadOptions, Table};

pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// What a packed file may grow to.
const MAX_UNPACKED_BYTES: usize = 1 << 30;

impl Table {
    /// Reads a workspace file, or recalls the table if the same bytes were read a short while ago.
    pub fn open(call: &Call, path: &WorkPath, options: &ReadOptions) -> Result<Arc<Self>> {
        let bytes = read_file(call, path)?;
        let reading = format!("table {:?} {options:?}\n", path.as_str());
        let digest = blake3::Hasher::new().update(reading.as_bytes()).update(&bytes).finalize().into();
        if let Some(table) = call.cache().recall(digest).and_then(|cached| cached.downcast().ok()) {
            return Ok(table);
        }
        let mut table = Self::parse(bytes, path.as_str(), options)?;
        table.digest = digest;
        let table = Arc::new(table);
        call.cache().keep(digest, table.clone(), table.bytes());
        Ok(table)
    }

    /// A binary format is known by its first bytes, since exports often have the wrong extension.
    pub fn parse(bytes: Vec<u8>, name: &str, options: &ReadOptions) -> Result<Self> {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
        let mut table = match (&bytes[..], extension.as_deref()) {
            ([], _) => return Err(empty(name)),
            ([b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..], _)
            | (_, Some("xlsx" | "xlsm" | "xlsb" | "ods")) => workbook::read(&bytes, name, options)?,
            ([b'P', b'A', b'R', b'1', .., b'P', b'A', b'R', b'1'], _) | (_, Some("parquet")) => {
                parquet::read(bytes, name)?
            }
            _ => {
                let text = decode(&bytes, name, options.encoding.as_deref())?;
                match (Format::of(name), text.trim_start().as_bytes()) {
                    (_, []) => return Err(empty(name)),
                    (Some(Format::Json | Format::JsonLines), _) | (None, [b'{', ..] | [b'[', b'{' | b'\n', ..]) => {
                        json::read(&text, name)?
                    }
                    (None, [b'<', ..]) | (None, [b'%', b'P', b'D', b'F', ..]) => {
                        return Err(Failure::new(
                            "unsupported_format",
                            format!("`{name}` is a document, not a table."),
                        )
                        .hint("`converter` makes a table of XML."));
                    }
                    _ => delimited::read(&text, name, options)?,
                }
            }
        };
        (table.source, table.options) = (name.into(), options.clone());
        for wanted in &options.text_columns {
            if table.find(wanted).is_none() {
                table.notes.push(format!("`text_columns` names `{wanted}`, which is no column of `{name}`."));
            }
        }
        Ok(table)
    }

    /// The records in a document. Nested objects become columns such as `address.city`.
    pub fn from_document(document: &Value, name: &str) -> Result<Self> {
        json::records(document, name)
    }
}

/// A file of at most [`MAX_FILE_BYTES`]. A larger one is refused unread.
pub fn read_file(call: &Call, path: &WorkPath) -> Result<Vec<u8>> {
    let unreadable = |error| Failure::unreadable(path, error);
    let mut file = call.files()?.open(path)?;
    let length = file.seek(SeekFrom::End(0)).map_err(unreadable)?;
    if length > MAX_FILE_BYTES {
        let message = format!("`{path}` has {}, over the limit of {}.", size(length), size(MAX_FILE_BYTES));
        return Err(Failure::too_large(message).hint("Split it into smaller files."));
    }
    let mut bytes = vec![0; length as usize];
    file.rewind().and_then(|()| file.read_exact(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// Text in the encoding that its byte order mark names, or else `encoding`, or else UTF-8.
pub fn decode<'a>(bytes: &'a [u8], name: &str, encoding: Option<&str>) -> Result<Cow<'a, str>> {
    const HINT: &str = "Set `encoding` to the file's, such as `windows-1252`, `shift_jis` or `utf-16le`.";
    let known = |label: &str| {
        Encoding::for_label(label.as_bytes())
            .ok_or_else(|| Failure::invalid(format!("`{label}` is not a known encoding.")).hint(HINT))
    };
    let (text, used, is_malformed) = encoding.map_or(Ok(UTF_8), known)?.decode(bytes);
    if is_malformed {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count() + 1;
        return Err(
            Failure::new("not_text", format!("Line {line} of `{name}` is not {} text.", used.name())).hint(HINT)
        );
    }
    Ok(text)
}

fn empty(name: &str) -> Failure {
    Failure::new("empty_file", format!("`{name}` is empty."))
}

fn damaged(name: &str, why: impl std::fmt::Display) -> Failure {
    Failure::new("damaged", format!("`{name}` is damaged, or not what its name says: {why}."))
        .hint("Get a new copy, or export it again.")
}

fn encrypted(name: &str) -> Failure {
    Failure::new("encrypted", format!("`{name}` is protected by a password.")).hint("Save a copy without one.")
}

fn unpacks_too_large(name: &str) -> Failure {
    Failure::too_large(format!("`{name}` unpacks to more than the limit of {}.", size(MAX_UNPACKED_BYTES as u64)))
}
