//! The part of a result that is kept.

use serde_json::Value;

/// A double holds this many decimal digits exactly.
const EXACT_DIGITS: usize = 15;

#[derive(Clone, Copy)]
pub struct Window {
    pub skip: usize,
    pub rows: usize,
    pub bytes: usize,
}

pub struct Rows {
    pub columns: Vec<String>,
    /// Each is an array.
    pub values: Vec<Value>,
    pub has_more: bool,
    pub affected: u64,
    pub last_id: Option<i64>,
    room: Window,
}

impl Rows {
    pub fn new(columns: impl IntoIterator<Item: Into<String>>, room: Window) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { columns, values: Vec::new(), has_more: false, affected: 0, last_id: None, room }
    }

    /// Offers the next row, and says whether to go on.
    pub fn offer(&mut self, row: impl FnOnce() -> Vec<Value>) -> bool {
        if self.room.skip > 0 {
            self.room.skip -= 1;
            return true;
        }
        self.has_more |= self.values.len() == self.room.rows;
        if !self.has_more {
            let row = row();
            let bytes: usize = row.iter().map(|value| value.as_str().map_or(20, str::len) + 4).sum();
            self.has_more = bytes > self.room.bytes && !self.values.is_empty();
            self.room.bytes = self.room.bytes.saturating_sub(bytes);
            self.values.extend((!self.has_more).then(|| row.into()));
        }
        !self.has_more
    }

    /// Each row as an object, without its empty fields.
    pub fn objects(&self) -> Vec<Value> {
        let object = |row: &Value| {
            let fields = self.columns.iter().zip(row.as_array().into_iter().flatten());
            fields.filter(|(_, value)| !value.is_null()).map(|(name, value)| (name.clone(), value.clone())).collect()
        };
        self.values.iter().map(object).collect()
    }
}

/// A number where JSON can carry it exactly, and otherwise its digits as text.
pub fn decimal(text: &str) -> Value {
    let digits = text.trim_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    let whole = text.parse::<i64>().ok().map(Value::from);
    whole.or_else(|| (digits <= EXACT_DIGITS).then(|| float(text))).unwrap_or_else(|| text.into())
}

/// JSON has no infinity and no NaN, so those stay text.
pub fn float(text: &str) -> Value {
    text.parse::<f64>().ok().filter(|number| number.is_finite()).map_or_else(|| text.into(), Value::from)
}

/// As PostgreSQL writes them.
pub fn binary(bytes: &[u8]) -> Value {
    format!("\\x{}", hex::encode(bytes)).into()
}
