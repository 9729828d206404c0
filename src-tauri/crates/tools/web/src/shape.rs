//! Keeping what is sent and what is answered compact.

use serde_json::Value;
use toolroom_kit::paging::PAGE_BYTES;

/// Adds to `data` as much of `text` as one reply holds, from the character `offset` on, and where the rest starts.
pub fn add_portion(data: &mut Value, name: &str, text: &str, offset: Option<usize>, max_chars: Option<usize>) {
    let (offset, total, mut bytes) = (offset.unwrap_or(0), text.chars().count(), 0);
    let fits = |character: &char| {
        bytes += if matches!(character, '"' | '\\' | '\n' | '\t') { 2 } else { character.len_utf8() };
        bytes <= PAGE_BYTES
    };
    let portion: String = text.chars().skip(offset).take(max_chars.unwrap_or(20_000)).take_while(fits).collect();
    let next = offset.saturating_add(portion.chars().count());
    data[name] = portion.into();
    data["total_chars"] = total.into();
    if next < total {
        data["next_offset"] = next.into();
    }
}
