use bytes::Bytes;
use jiff::Timestamp;
use jiff::tz::Offset;
use parquet::basic::{LogicalType, TimeUnit};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use serde_json::Value;
use toolroom_kit::prelude::*;

use super::{MAX_UNPACKED_BYTES, damaged, encrypted, unpacks_too_large};
use crate::values::Tag;
use crate::{Cell, Table, Values, number_json};

pub fn read(bytes: Vec<u8>, name: &str) -> Result<Table> {
    if bytes.ends_with(b"PARE") {
        return Err(encrypted(name));
    }
    let reader = SerializedFileReader::new(Bytes::from(bytes)).map_err(|error| damaged(name, error))?;
    let chunks = || reader.metadata().row_groups().iter().flat_map(|group| group.columns());
    let total = |sum: usize, part: i64| sum.saturating_add(part.try_into().unwrap_or(usize::MAX));
    Table::check_size(chunks().map(|chunk| chunk.num_values()).fold(0, total), 1)?;
    if chunks().map(|chunk| chunk.uncompressed_size()).fold(0, total) > MAX_UNPACKED_BYTES {
        return Err(unpacks_too_large(name));
    }

    let fields = reader.metadata().file_metadata().schema().get_fields();
    // The row reader gives these as plain numbers.
    let nanoseconds = [true, false].map(|is_utc| LogicalType::timestamp(is_utc, TimeUnit::NANOS));
    let in_nanoseconds: Vec<bool> = fields
        .iter()
        .map(|field| field.get_basic_info().logical_type_ref().is_some_and(|it| nanoseconds.contains(it)))
        .collect();
    let mut columns: Vec<_> = fields.iter().map(|field| (field.name().to_owned(), Values::default())).collect();
    for (record, rows) in reader.get_row_iter(None).map_err(|error| damaged(name, error))?.zip(1..) {
        Table::check_size(rows, columns.len().max(1))?;
        let record = record.map_err(|error| damaged(name, error))?;
        for (((_, field), (_, values)), is_moment) in record.get_column_iter().zip(&mut columns).zip(&in_nanoseconds) {
            match field {
                Field::Long(nanoseconds) if *is_moment => push_moment(values, nanoseconds.div_euclid(1000)),
                _ => push(values, field),
            }
        }
        if columns.iter().map(|(_, values)| values.bytes()).sum::<usize>() > MAX_UNPACKED_BYTES {
            return Err(unpacks_too_large(name));
        }
    }
    Table::new(columns)
}

fn push(values: &mut Values, field: &Field) {
    match field {
        Field::Str(text) => values.push_text(Tag::Text, text),
        Field::Date(_) => values.push_shown(Tag::Date, field),
        Field::Decimal(_) => values.push_text(Tag::Number, field.to_string().trim_end_matches('.')),
        Field::TimestampMillis(milliseconds) => push_moment(values, milliseconds.saturating_mul(1000)),
        Field::TimestampMicros(microseconds) => push_moment(values, *microseconds),
        _ => values.push_json(&json(field)),
    }
}

fn push_moment(values: &mut Values, microseconds: i64) {
    match Timestamp::from_microsecond(microseconds) {
        Ok(moment) => values.push(Cell::DateTime(Offset::UTC.to_datetime(moment))),
        Err(_) => values.push_shown(Tag::Literal, microseconds),
    }
}

fn json(field: &Field) -> Value {
    let key = |field: &Field| if let Field::Str(text) = field { text.clone() } else { field.to_string() };
    match *field {
        Field::Null => Value::Null,
        Field::Bool(truth) => truth.into(),
        Field::Byte(whole) => whole.into(),
        Field::Short(whole) => whole.into(),
        Field::Int(whole) => whole.into(),
        Field::Long(whole) => whole.into(),
        Field::UByte(whole) => whole.into(),
        Field::UShort(whole) => whole.into(),
        Field::UInt(whole) => whole.into(),
        Field::ULong(whole) => whole.into(),
        // By way of its digits, or 0.1 would become 0.100000001490116.
        Field::Float(_) | Field::Float16(_) => field.to_string().parse().map_or(Value::Null, number_json),
        Field::Double(number) => number_json(number),
        Field::Bytes(ref bytes) => hex::encode(bytes.data()).into(),
        Field::Group(ref row) => row.get_column_iter().map(|(name, field)| (name.clone(), json(field))).collect(),
        Field::ListInternal(ref list) => list.elements().iter().map(json).collect(),
        Field::MapInternal(ref map) => map.entries().iter().map(|(name, field)| (key(name), json(field))).collect(),
        _ => key(field).into(),
    }
}
