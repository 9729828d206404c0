//! New workbooks and new sheets.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;
use toolroom_kit::prelude::*;
use toolroom_kit::wording::count;
use toolroom_table::xlsx::{self, refused};
use toolroom_table::{Cell, Format, ReadOptions, Table};

use super::address::Spot;
use super::format::freeze;
use super::styles::Look;
use super::{edit, entry, plan_edit};
use crate::rows::delivery::Report;

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct NewSheet {
    /// The sheet's name, of at most 31 characters.
    name: String,
    #[serde(flatten)]
    content: Content,
}

// serde cannot deny unknown fields around this, since it flattens another, so the schemas do.
#[derive(Deserialize, JsonSchema)]
struct Content {
    /// The header. The default is the keys of the rows.
    #[serde(default)]
    columns: Vec<String>,
    /// The rows from row 2 on, each an object or a list in the order of `columns`. A cell is a number,
    /// text, true, false, null, a date as `2026-03-14`, or `{"formula": "=B2*C2"}`.
    #[serde(default)]
    rows: Vec<Value>,
    /// A file whose table fills the sheet, in place of `columns` and `rows`.
    source: Option<WorkPath>,
    #[serde(flatten)]
    reading: ReadOptions,
}

impl Content {
    fn table(&self, call: &Call, workbook: &WorkPath, report: &mut Report) -> Result<Arc<Table>> {
        let Some(source) = &self.source else { return Ok(entry::table(&self.columns, &self.rows)?.into()) };
        if !self.columns.is_empty() || !self.rows.is_empty() {
            return Err(Failure::invalid("Give either `source`, or `columns` and `rows`."));
        }
        let table = Table::open(call, source, &self.reading)?;
        table.notes().iter().for_each(|note| report.note(note));
        report.doubts(table.columns().filter(|column| column.doubt().is_some()), Some(workbook));
        Ok(table)
    }
}

fn check_name(name: &str) -> Result<()> {
    if name.contains(char::is_control) {
        return Err(Failure::invalid("A sheet's name cannot have a control character."));
    }
    rust_xlsxwriter::utility::check_sheet_name(name).map_err(refused)
}

/// Create an xlsx workbook. Each sheet gets a header that stays in view, and columns that fit. Text
/// that starts with `=` stays text.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Create {
    /// The file to write, ending in `.xlsx`.
    path: WorkPath,
    /// The sheets, in order.
    #[schemars(length(min = 1, max = 100))]
    sheets: Vec<NewSheet>,
    /// Replace a file that is at `path`.
    #[serde(default)]
    overwrite: bool,
}

impl Action for Create {
    const NAME: &str = "create";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        if Format::of(self.path.as_str()) != Some(Format::Xlsx) {
            return Err(Failure::invalid(format!("`{}` must end in `.xlsx`.", self.path)));
        }
        self.sheets.iter().try_for_each(|sheet| check_name(&sheet.name))?;
        Plan::saving(call, &self.path, self.overwrite)
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (mut report, mut tables, mut cells) = (Report::default(), Vec::new(), 0);
        for sheet in &self.sheets {
            let table = sheet.content.table(call, &self.path, &mut report)?;
            cells += table.len() * table.columns().len();
            Table::check_size(cells, 1)?;
            tables.push(table);
        }
        let sheets: Vec<(&str, &Table)> =
            self.sheets.iter().zip(&tables).map(|(sheet, table)| (&*sheet.name, &**table)).collect();
        let bytes = call.files()?.write(&self.path, &mut xlsx::workbook(&sheets)?.as_slice())?;
        let listed: Value = sheets.iter().map(|(name, table)| json!({ "name": name, "rows": table.len() })).collect();
        let message = format!("Created `{}` with {}.", self.path, count(sheets.len(), "sheet"));
        Ok(report.say(message, json!({ "path": self.path, "sheets": listed, "bytes": bytes })))
    }
}

/// Add a sheet at the end of a workbook, empty or with a table.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct AddSheet {
    /// The xlsx or xlsm workbook.
    path: WorkPath,
    /// The new sheet's name, of at most 31 characters.
    name: String,
    #[serde(flatten)]
    content: Content,
}

impl Action for AddSheet {
    const NAME: &str = "add_sheet";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        plan_edit(call, &self.path)
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        check_name(&self.name)?;
        let mut report = Report::default();
        let table = self.content.table(call, &self.path, &mut report)?;
        super::fill::check_size(table.len() + 1, table.columns().len())?;
        let is_copied = self.content.source.is_some();
        let mut cells = BTreeMap::new();
        for (column, place) in table.columns().zip(0..) {
            // A formula from another sheet would refer to the wrong cells.
            let cell = |row| match column.cell(row) {
                Cell::Formula(text) if is_copied => Cell::Text(text),
                cell => cell,
            };
            let below = [Cell::Text(column.name())].into_iter().chain((0..table.len()).map(cell)).zip(0..);
            cells.extend(
                below.filter(|(cell, _)| *cell != Cell::Empty).map(|(cell, row)| (Spot { row, column: place }, cell)),
            );
        }

        edit(call, &self.path, |book| {
            let sheet = book.add_sheet(&self.name)?;
            book.edit(sheet, |opened, styles| {
                for (column, place) in table.columns().zip(0..) {
                    let style = xlsx::number_format(column)
                        .map(|code| styles.restyle(0, &Look::of_format(&code)))
                        .transpose()?;
                    opened.edit_column(place, |run| {
                        run.set("width", xlsx::width(column, table.len()) / 7);
                        run.set("customWidth", 1);
                        run.set("style", style.unwrap_or(0));
                    });
                    let header = styles.restyle(0, &Look::of_header(xlsx::is_figure(column)))?;
                    opened.edit(0, [place], |_, cell| {
                        cell.set("s", header);
                        Ok(())
                    })?;
                }
                if cells.is_empty() { Ok(()) } else { freeze(opened, Spot { row: 1, column: 0 }) }
            })?;
            if !cells.is_empty() {
                book.write(sheet, &cells, None)?;
            }
            let message = format!("Added the sheet `{}` to `{}`.", self.name, self.path);
            Ok(report.say(message, json!({ "path": self.path, "sheet": self.name, "rows": table.len() })))
        })
    }
}
