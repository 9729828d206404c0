//! From a table to a file's bytes.

pub mod xlsx;

use std::fmt::Write;

use toolroom_kit::prelude::*;

use crate::spelling::number;
use crate::{Cell, Table, Workbook, read_file};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Csv,
    Tsv,
    Json,
    JsonLines,
    Xlsx,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(name: &str) -> Option<Self> {
        Some(match &*name.rsplit_once('.')?.1.to_ascii_lowercase() {
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "json" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "xlsx" => Self::Xlsx,
            _ => return None,
        })
    }

    fn for_saving(path: &WorkPath) -> Result<Self> {
        Self::of(path.as_str()).ok_or_else(|| {
            Failure::invalid(format!("`{path}` does not name a format for a table."))
                .hint("End the name in `.csv`, `.tsv`, `.json`, `.jsonl` or `.xlsx`.")
        })
    }
}

/// The plan of a call that writes a table to `path`.
pub fn plan_save(call: &Call, path: &WorkPath, overwrite: bool) -> Result<Plan> {
    Format::for_saving(path)?;
    plan_file(call, path, overwrite)
}

/// The plan of a call that writes any file to `path`. One table does not take the place of several sheets.
pub fn plan_file(call: &Call, path: &WorkPath, overwrite: bool) -> Result<Plan> {
    let plan = Plan::saving(call, path, overwrite)?;
    if Format::of(path.as_str()) != Some(Format::Xlsx) || call.files()?.entry(path)?.is_none() {
        return Ok(plan);
    }
    let bytes = read_file(call, path)?;
    match Workbook::open(&bytes, path.as_str()).map(|book| book.sheet_count()) {
        Ok(sheets @ 2..) => {
            let message = format!("`{path}` has {sheets} sheets, and saving a table there would delete them all.");
            Err(Failure::new("has_other_sheets", message)
                .hint("Save to another file. `add_sheet` of `excel` can then take that as its `source`."))
        }
        // Its sheets are there, but cannot be counted.
        Err(failure) if failure.code != "damaged" => Err(failure),
        _ => Ok(plan),
    }
}

impl Table {
    /// Writes the table in the format that the extension names, and gives the file's size.
    pub fn save(&self, call: &Call, path: &WorkPath) -> Result<u64> {
        let bytes = self.encode(Format::for_saving(path)?)?;
        call.files()?.write(path, &mut bytes.as_slice())
    }

    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        let records = |start: &str, between: &str, end: &str| {
            let mut text = String::from(start);
            for row in 0..self.len() {
                text.extend([if row > 0 { between } else { "" }, &self.row_json(row).to_string()]);
            }
            Ok((text + end).into_bytes())
        };
        match format {
            Format::Csv => self.delimited(b','),
            Format::Tsv => self.delimited(b'\t'),
            Format::Json if self.is_empty() => records("[", "", "]\n"),
            Format::Json => records("[\n  ", ",\n  ", "\n]\n"),
            Format::JsonLines => records("", "\n", if self.is_empty() { "" } else { "\n" }),
            Format::Xlsx => xlsx::workbook(&[("Sheet1", self)]),
        }
    }

    pub fn delimited(&self, delimiter: u8) -> Result<Vec<u8>> {
        let failed = |error: &dyn std::error::Error| Failure::new("io", format!("Cannot write the table: {error}."));
        if self.columns().len() == 0 {
            return Ok(Vec::new());
        }
        let (mut writer, mut field) =
            (csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new()), String::new());
        writer.write_record(self.names().map(|name| [guard(name), name].concat())).map_err(|error| failed(&error))?;
        for row in 0..self.len() {
            for column in self.columns() {
                field.clear();
                match (column.plain_number(row), column.cell(row)) {
                    (Some(digits), _) => field.push_str(digits),
                    // A formula's references mean nothing outside its sheet.
                    (_, Cell::Text(text) | Cell::Formula(text)) => field.extend([guard(text), text]),
                    (_, cell) => write!(field, "{cell}").map_err(|error| failed(&error))?,
                }
                writer.write_field(&field).map_err(|error| failed(&error))?;
            }
            writer.write_record(None::<&[u8]>).map_err(|error| failed(&error))?;
        }
        writer.into_inner().map_err(|error| failed(&error))
    }
}

/// The apostrophe that keeps a spreadsheet from running text as a formula, if the text needs one.
fn guard(text: &str) -> &'static str {
    let bare = text.trim_start_matches('\'').trim_start();
    let is_harmless = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit()) || number::is_number(bare);
    let could_run =
        bare.starts_with(['=', '@']) || bare.strip_prefix(['+', '-']).is_some_and(|rest| !is_harmless(rest));
    if could_run { "'" } else { "" }
}

/// The text that was given to [`guard`].
pub(crate) fn unguard(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| !guard(text).is_empty()).unwrap_or(field)
}
