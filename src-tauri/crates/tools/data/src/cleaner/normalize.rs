use std::collections::HashMap;

use indexmap::IndexMap;
use serde_json::{Map, Value};
use toolroom_kit::prelude::*;
use toolroom_kit::wording::squeezed;
use toolroom_table::{Cell, Column, Kind, ReadOptions, Table, Values, fold, tidy};

use super::{LINES_SHOWN, deliver_with};
use crate::rows::chosen;
use crate::rows::delivery::{Delivery, Report};

/// Make a table's values consistent: trim text and close up its spaces, spell each value that
/// differs only in case in its commonest way, and write numbers as `1234.5` and dates as `2026-03-14`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Normalize {
    /// The table's file.
    path: WorkPath,
    /// The columns to clean. The default is all.
    #[serde(default)]
    columns: Vec<String>,
    /// Change the case of text, or `keep` each cell's own.
    case: Option<Case>,
    /// Whole values to replace first, in any case, such as `{"N.Y.": "New York", "unknown": ""}`.
    #[serde(default)]
    #[schemars(with = "std::collections::HashMap<String, String>")]
    replace: IndexMap<String, String>,
    /// The type of some columns, where it cannot be seen or is not wanted, such as `{"zip": "text"}`.
    #[serde(default)]
    #[schemars(with = "std::collections::HashMap<String, Type>")]
    types: IndexMap<String, Type>,
    /// Empty the cells that do not fit a column of numbers or dates. The reply lists them.
    #[serde(default)]
    empty_invalid: bool,
    #[serde(flatten)]
    delivery: Delivery,
    #[serde(flatten)]
    reading: ReadOptions,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Case {
    Lower,
    Upper,
    Title,
    Keep,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Type {
    Text,
    Number,
    Date,
}

impl Normalize {
    fn text(&self, column: Column, rows: usize) -> Values {
        let (labels, mut values) = (column.labels(false), Values::default());
        for row in 0..rows {
            let usual =
                if column.kind() == Kind::Text { labels.rows[labels.codes[row] as usize] as usize } else { row };
            let text = close_up(column.text(if self.case.is_none() { usual } else { row }));
            values.push(Cell::Text(&match self.case {
                Some(Case::Lower) => text.to_lowercase(),
                Some(Case::Upper) => text.to_uppercase(),
                Some(Case::Title) => title_case(&text),
                Some(Case::Keep) | None => text,
            }));
        }
        values
    }

    /// Reads each cell by itself, and adds those that do not fit to `emptied`.
    fn convert(&self, column: Column, rows: usize, wanted: Type, emptied: &mut Vec<usize>) -> Result<Values> {
        let mut values = Values::default();
        for row in 0..rows {
            let read = match wanted {
                Type::Date => column.date(row).map(|date| date.map(|date| date.to_string())),
                _ => column.decimal(row),
            };
            match read {
                Ok(text) => values.push_untyped(&text.unwrap_or_default()),
                Err(failure) if failure.code == "bad_value" && self.empty_invalid => {
                    emptied.push(row);
                    values.push(Cell::Empty);
                }
                Err(failure) if failure.code == "bad_value" => {
                    return Err(Failure { hints: Vec::new(), ..failure }.hint(
                        "Give it a value in `replace`, set `empty_invalid`, or make the column `text` in `types`.",
                    ));
                }
                Err(failure) => return Err(failure),
            }
        }
        Ok(values)
    }

    /// The table with `replace` done, so that a column's type is judged afterwards.
    fn replaced(&self, table: &Table, columns: &[Column]) -> Option<Result<Table>> {
        let replacements: HashMap<_, _> = self.replace.iter().map(|(old, new)| (fold(old), &**new)).collect();
        let replace = |column: Column, row| {
            replacements.get(&fold(column.text(row))).copied().filter(|_| columns.contains(&column))
        };
        (!replacements.is_empty()).then(|| table.respelled(replace))
    }
}

impl Action for Normalize {
    const NAME: &str = "normalize";
    const RISK: Risk = Risk::Read;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        self.delivery.plan(call)
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let original = Table::open(call, &self.path, &self.reading)?;
        let replaced = self.replaced(&original, &chosen(&original, &self.columns)?).transpose()?;
        let table = replaced.as_ref().unwrap_or(&original);
        let types =
            self.types.iter().map(|(name, wanted)| Ok((table.column(name)?, *wanted))).collect::<Result<Vec<_>>>()?;
        let (columns, mut report) = (chosen(table, &self.columns)?, Report::on(table));

        let (mut mended, mut changed, mut emptied) = (Vec::new(), Map::new(), Vec::new());
        for (column, before) in table.columns().zip(original.columns()) {
            let given = types.iter().find(|(typed, _)| *typed == column).map(|&(_, wanted)| wanted);
            if given.is_none() && !columns.contains(&column) {
                continue;
            }
            let (mut misfits, rows) = (Vec::new(), table.len());
            let values = match (given, column.doubt(), column.looks_like()) {
                (None, Some(doubt), _) if doubt.code == "mixed_units" || doubt.code == "not_calculated" => {
                    return Err(doubt.clone());
                }
                (Some(Type::Text), ..) => self.text(column, rows),
                (Some(wanted), ..) => self.convert(column, rows, wanted, &mut misfits)?,
                (None, Some(_), Kind::Date) => self.convert(column, rows, Type::Date, &mut misfits)?,
                (None, Some(_), _) => self.convert(column, rows, Type::Number, &mut misfits)?,
                (None, None, _) if column.kind() == Kind::Text => self.text(column, rows),
                (None, None, _) => {
                    report.doubts([column].into_iter(), None);
                    column.take(&(0..rows).collect::<Vec<_>>())
                }
            };
            let cleaned = Table::new(vec![(String::new(), values)])?;
            let values = cleaned.columns().map(|it| it.take(&(0..rows).collect::<Vec<_>>())).next().unwrap_or_default();
            let differing = (0..rows).filter(|&row| values.exact(row) != before.exact(row)).count();
            if differing > 0 {
                changed.insert(column.name().into(), differing.into());
            }
            emptied.extend(misfits.into_iter().map(|row| (column, row)));
            mended.push((column, values));
        }

        report = report.fact("changed", changed);
        if self.empty_invalid {
            let cite = |&(column, row): &(Column, usize)| json!({ "line": table.line(row), "column": column.name(), "value": column.text(row) });
            report = report
                .fact("emptied", emptied.len())
                .fact("emptied_cells", emptied.iter().take(LINES_SHOWN).map(cite).collect::<Value>());
        }
        deliver_with(call, table, mended, &self.delivery, report)
    }
}

/// Each line with single spaces between its words, and nothing invisible that copying leaves behind.
fn close_up(text: &str) -> String {
    let is_stray = |c: char| (c.is_control() && !c.is_whitespace()) || matches!(c, '\u{200b}' | '\u{feff}' | '\u{ad}');
    let visible = tidy(text).replace(is_stray, "");
    visible.lines().map(squeezed).collect::<Vec<_>>().join("\n")
}

fn title_case(text: &str) -> String {
    let word = |word: &str| {
        let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
        first.to_uppercase() + &rest.to_lowercase()
    };
    text.split_inclusive([' ', '\n', '-', '/', '(']).map(word).collect()
}
