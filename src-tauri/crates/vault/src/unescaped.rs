//! Text with its escapes undone. Encoders differ in which characters they escape, so a secret has
//! too many spellings to list.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

/// Those of an address, of JSON and of HTML.
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?i-u)%[0-9a-f]{2}|\\u[0-9a-f]{4}|\\[/"\\n]|&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|amp|lt|gt|quot|apos);"#)
        .expect("it is a pattern")
});

pub(crate) struct Unescaped {
    pub bytes: Vec<u8>,
    /// Where each escape ends: in these bytes, and in the source.
    marks: Vec<(usize, usize)>,
}

impl Unescaped {
    /// `None` if there is no escape in it.
    pub fn of(source: &[u8]) -> Option<Self> {
        let (mut bytes, mut marks, mut done) = (Vec::new(), Vec::new(), 0);
        for escape in ESCAPE.find_iter(source) {
            let Some(meaning) = str::from_utf8(escape.as_bytes()).ok().and_then(meaning) else { continue };
            bytes.extend_from_slice(&source[done..escape.start()]);
            bytes.extend(meaning);
            done = escape.end();
            marks.push((bytes.len(), done));
        }
        (done > 0).then(|| Self { bytes: [&bytes, &source[done..]].concat(), marks })
    }

    pub fn source_of(&self, span: Range<usize>) -> Range<usize> {
        let in_source = |at| {
            let earlier = &self.marks[..self.marks.partition_point(|(end, _)| *end <= at)];
            earlier.last().map_or(at, |(end, source_end)| source_end + (at - end))
        };
        in_source(span.start)..in_source(span.end)
    }
}

fn meaning(escape: &str) -> Option<Vec<u8>> {
    let numbered = |digits, radix| char::from_u32(u32::from_str_radix(digits, radix).ok()?);
    let escape = escape.trim_end_matches(';').to_ascii_lowercase();
    let character = match escape.split_at(2) {
        _ if escape.starts_with('%') => return u8::from_str_radix(&escape[1..], 16).ok().map(|byte| vec![byte]),
        (r"\u", digits) => numbered(digits, 16)?,
        ("&#", digits) => digits.strip_prefix('x').map_or_else(|| numbered(digits, 10), |hex| numbered(hex, 16))?,
        (r"\n", _) => '\n',
        ("&a", "mp") => '&',
        ("&a", "pos") => '\'',
        ("&l", _) => '<',
        ("&g", _) => '>',
        ("&q", _) => '"',
        _ => escape.chars().last()?,
    };
    Some(character.to_string().into_bytes())
}
