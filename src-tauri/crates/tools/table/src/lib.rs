//! Tables, as people save them.
//!
//! A [`Table`] keeps each cell's text, a column at a time. What a column means is worked out when a
//! caller first asks, so a column that is ambiguous stands in the way only of those who use it.

// With `../clippy.toml`, these keep a tool to the handles of its call.
#![forbid(clippy::disallowed_methods, clippy::disallowed_types, clippy::print_stdout)]

mod cell;
mod column;
mod labels;
mod meaning;
mod options;
pub mod parts;
mod read;
mod spelling;
mod table;
mod values;
mod write;

pub use cell::{Cell, moment_of, number_json, round_to, seconds_of};
pub use column::Column;
pub use labels::{Labels, fold, tidy};
pub use meaning::Kind;
pub use options::{DateOrder, DecimalMark, ReadOptions};
pub use read::{MAX_FILE_BYTES, Workbook, check_package, decode, parse_json, read_file};
pub use table::{MAX_CELLS, Table, name_key};
pub use values::Values;
pub use write::{Format, plan_file, plan_save, xlsx};
