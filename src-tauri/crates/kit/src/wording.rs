//! Numbers and text as they appear in messages.

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `1 byte`, `1.5 KiB`, `16 MiB`.
pub fn size(bytes: u64) -> String {
    let units = [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)];
    match units.into_iter().find(|(_, unit)| bytes >= *unit) {
        Some((name, unit)) => format!("{} {name}", (bytes as f64 / unit as f64 * 10.0).round() / 10.0),
        None => count(bytes as usize, "byte"),
    }
}

/// At most `chars` characters of `text` from a little before byte `focus`, with `…` where it is cut.
pub fn excerpt(text: &str, focus: usize, chars: usize) -> String {
    if text.chars().nth(chars).is_none() {
        return text.into();
    }
    let before = text[..text.floor_char_boundary(focus)].char_indices().rev().take(chars / 4);
    let start = before.last().map_or(0, |(at, _)| at);
    let shown: String = text[start..].chars().take(chars).collect();
    let mark = |cut| if cut { "…" } else { "" };
    format!("{}{shown}{}", mark(start > 0), mark(start + shown.len() < text.len()))
}

/// The items of a setting that lists several, with commas, semicolons or white space between them.
pub fn listed(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| matches!(c, ',' | ';') || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// On one line, with single spaces.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
