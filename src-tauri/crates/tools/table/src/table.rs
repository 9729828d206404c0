use std::collections::{HashMap, HashSet};

use serde_json::Value;
use toolroom_kit::prelude::*;
use toolroom_kit::wording::{count, excerpt, squeezed};

use crate::column::Stored;
use crate::{Cell, Column, ReadOptions, Values, fold, tidy};

pub const MAX_CELLS: usize = 30_000_000;
/// SQLite's limit too.
pub(crate) const MAX_COLUMNS: usize = 2000;

#[derive(Debug, Default)]
pub struct Table {
    stored: Vec<Stored>,
    rows: usize,
    /// The file's name, if there is one.
    pub(crate) source: String,
    /// Each row's line in that file.
    pub(crate) lines: Vec<u32>,
    pub(crate) notes: Vec<String>,
    pub(crate) options: ReadOptions,
    /// Whether the format implies that `1.234` has decimals.
    pub(crate) expects_points: bool,
    pub(crate) digest: [u8; 32],
    pub(crate) keeps_formulas: bool,
}

impl Table {
    /// Short columns are filled out. A name that is empty or repeated is made distinct.
    pub fn new(columns: Vec<(String, Values)>) -> Result<Self> {
        let rows = columns.iter().map(|(_, values)| values.len()).max().unwrap_or(0);
        Self::check_size(rows, columns.len())?;
        let mut taken = HashSet::new();
        let store = |((name, mut values), place): ((String, Values), usize)| {
            let name = squeezed(&tidy(&name));
            let base = if name.is_empty() { format!("column_{place}") } else { name };
            let (mut name, mut copy) = (base.clone(), 1);
            while !taken.insert(fold(&name).into_owned()) {
                copy += 1;
                name = format!("{base}_{copy}");
            }
            values.resize(rows);
            Stored { name, values, ..Stored::default() }
        };
        Ok(Self {
            stored: columns.into_iter().zip(1..).map(store).collect(),
            rows,
            expects_points: true,
            ..Self::default()
        })
    }

    pub fn check_size(rows: usize, columns: usize) -> Result<()> {
        if columns > MAX_COLUMNS || rows.saturating_mul(columns) > MAX_CELLS {
            let limits =
                format!("A table may have {MAX_COLUMNS} columns and {MAX_CELLS} cells, and this one has more.");
            return Err(Failure::too_large(limits).hint("Work on a part of it."));
        }
        Ok(())
    }

    pub fn from_rows<'a>(
        names: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = Cell<'a>>>,
    ) -> Result<Self> {
        let mut columns: Vec<_> = names.into_iter().map(|name| (name.into(), Values::default())).collect();
        for row in rows {
            let mut cells = row.into_iter();
            columns.iter_mut().for_each(|(_, values)| values.push(cells.next().unwrap_or(Cell::Empty)));
        }
        Self::new(columns)
    }

    /// Each row is a list in the order of `names`, or an object. With no names, the objects' keys serve.
    pub fn from_json(names: impl IntoIterator<Item = impl Into<String>>, rows: &[Value]) -> Result<Self> {
        Self::from_json_by(names, rows, |values, value| {
            values.push_json(value);
            Ok(())
        })
    }

    /// The same, where `push` says what each value is.
    pub fn from_json_by(
        names: impl IntoIterator<Item = impl Into<String>>,
        rows: &[Value],
        push: impl Fn(&mut Values, &Value) -> Result<()>,
    ) -> Result<Self> {
        let mut columns: Vec<(String, _)> = names.into_iter().map(|name| (name.into(), Values::default())).collect();
        let mut places: HashMap<_, _> = columns.iter().zip(0..).map(|(it, place)| (name_key(&it.0), place)).collect();
        let is_open = columns.is_empty();
        for (row, given) in rows.iter().enumerate() {
            let fault = |what: String| Failure::invalid(format!("Row {} {what}.", row + 1));
            Self::check_size(rows.len(), columns.len())?;
            let cells: Vec<(usize, &Value)> = match given {
                Value::Array(cells) if cells.len() <= columns.len() => cells.iter().enumerate().collect(),
                Value::Array(cells) => {
                    let what = format!("has {} for {}", count(cells.len(), "value"), count(columns.len(), "column"));
                    return Err(fault(what).hint("Name every column, or give each row as an object."));
                }
                Value::Object(fields) => {
                    let mut place_of = |name: &String| match columns.iter().position(|(known, _)| known == name) {
                        Some(place) => Ok(place),
                        None if is_open && !places.contains_key(&name_key(name)) => {
                            Self::check_size(rows.len(), columns.len() + 1)?;
                            places.insert(name_key(name), columns.len());
                            columns.push((name.clone(), Values::default()));
                            Ok(columns.len() - 1)
                        }
                        None => places
                            .get(&name_key(name))
                            .copied()
                            .ok_or_else(|| fault(format!("has `{name}`, which is no column"))),
                    };
                    fields.iter().map(|(name, value)| Ok((place_of(name)?, value))).collect::<Result<_>>()?
                }
                _ => return Err(fault("is neither a list nor an object".into())),
            };
            for (place, value) in cells {
                let (name, values) = &mut columns[place];
                if values.len() > row {
                    return Err(fault(format!("has two values for `{name}`")));
                }
                values.resize(row);
                push(values, value)?;
            }
        }
        columns.iter_mut().for_each(|(_, values)| values.resize(rows.len()));
        Self::new(columns)
    }

    /// A table of some columns' cells in some rows.
    pub fn select(columns: &[Column], rows: &[usize]) -> Result<Self> {
        Self::new(columns.iter().map(|&column| (column.name().into(), column.take(rows))).collect())
    }

    /// A copy in which some cells have other text, to be read as if a CSV file had it.
    pub fn respelled<'a>(&'a self, new_text: impl Fn(Column<'a>, usize) -> Option<&'a str>) -> Result<Self> {
        let respell = |column: Column<'a>| {
            let mut values = Values::default();
            (0..self.rows).for_each(|row| match new_text(column, row) {
                Some(text) => values.push_untyped(text),
                None => values.push_text(column.tag(row), column.exact(row)),
            });
            (column.name().into(), values)
        };
        self.derive(self.columns().map(respell).collect())
    }

    /// A copy with more columns, each of which replaces any that has its name.
    pub fn with(&self, added: impl IntoIterator<Item = (String, Values)>) -> Result<Self> {
        let mut columns: Vec<_> =
            self.stored.iter().map(|stored| (stored.name.clone(), stored.values.clone())).collect();
        for (name, values) in added {
            match columns.iter_mut().find(|(known, _)| name_key(known) == name_key(&name)) {
                Some((_, old)) => *old = values,
                None => columns.push((name, values)),
            }
        }
        self.derive(columns)
    }

    /// A table of the same rows, whose messages still name the file's lines.
    fn derive(&self, columns: Vec<(String, Values)>) -> Result<Self> {
        let (source, lines, notes) = (self.source.clone(), self.lines.clone(), self.notes.clone());
        Ok(Self { source, lines, notes, expects_points: self.expects_points, ..Self::new(columns)? }
            .read_as(&self.options))
    }

    /// Takes on the options that settle how text is read as numbers and dates.
    #[must_use]
    pub fn read_as(self, options: &ReadOptions) -> Self {
        Self { options: options.clone(), ..self }
    }

    /// Has formulas written to a workbook as such. Those copied from another sheet would refer to the wrong cells.
    #[must_use]
    pub fn with_formulas(self) -> Self {
        Self { keeps_formulas: true, ..self }
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    pub fn columns(&self) -> impl ExactSizeIterator<Item = Column<'_>> + Clone {
        self.stored.iter().map(|stored| Column { table: self, stored })
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.columns().map(Column::name)
    }

    /// The column with a name, in any case, and with spaces, `_` and `-` alike.
    pub fn find(&self, name: &str) -> Option<Column<'_>> {
        let by = |form: fn(&str) -> String| {
            let wanted = form(name);
            self.columns().find(|column| form(column.name()) == wanted)
        };
        by(|name| fold(name).into()).or_else(|| by(name_key))
    }

    pub fn column(&self, name: &str) -> Result<Column<'_>> {
        self.find(name).ok_or_else(|| {
            let names = excerpt(&self.names().collect::<Vec<_>>().join("`, `"), 0, 1500);
            let failure = Failure::new("no_such_column", format!("There is no column `{name}` in {}.", self.title()))
                .hint(format!("Its columns are `{names}`. If those are not the names, set `header_row`."));
            self.notes.iter().fold(failure, Failure::hint)
        })
    }

    /// A row's line in its file, counted from 1.
    pub fn line(&self, row: usize) -> usize {
        self.lines.get(row).map_or(row + 1, |&line| line as usize)
    }

    /// What the reader left out, for the caller to pass on.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A hash of the file and the options that an opened table came from.
    pub fn digest(&self) -> [u8; 32] {
        self.digest
    }

    pub fn row_json(&self, row: usize) -> Value {
        self.columns().map(|column| (column.name(), column.cell(row).to_json())).collect()
    }

    pub(crate) fn title(&self) -> String {
        if self.source.is_empty() { "the data".into() } else { format!("`{}`", self.source) }
    }

    /// About how much memory the table holds once its columns have been interpreted.
    pub fn bytes(&self) -> usize {
        self.stored.iter().map(|stored| stored.values.bytes() + self.rows * size_of::<f64>()).sum()
    }
}

impl Column<'_> {
    /// A copy of the cells in some rows.
    pub fn take(self, rows: &[usize]) -> Values {
        let mut values = Values::default();
        rows.iter().for_each(|&row| values.copy(self, row));
        values
    }
}

/// What two names of one column have in common.
pub fn name_key(name: &str) -> String {
    fold(name).split([' ', '_', '-', '\n']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
