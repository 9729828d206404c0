//! The colours that grids may use, each under a one-character key.

use anyhow::Result;
use image::Rgba;

use crate::source::{Line, Source};

const TRANSPARENT_KEY: char = '.';
/// Transparency, and the marks that start a sprite and a comment.
const RESERVED_KEYS: [char; 3] = [TRANSPARENT_KEY, '=', '/'];

pub struct Color {
    key: char,
    pub name: String,
    pub rgba: Rgba<u8>,
}

pub struct Palette {
    pub colors: Vec<Color>,
}

impl Palette {
    pub fn parse(source: &Source) -> Result<Self> {
        let mut colors: Vec<Color> = Vec::new();
        for line in source.lines() {
            let color = Color::parse(line)?;
            if let Some(earlier) = colors.iter().find(|other| other.key == color.key || other.name == color.name) {
                return Err(line.error(format!("repeats the key or the name of `{} {}`", earlier.key, earlier.name)));
            }
            colors.push(color);
        }
        Ok(Self { colors })
    }

    pub fn pixel(&self, key: char) -> Option<Rgba<u8>> {
        if key == TRANSPARENT_KEY {
            return Some(Rgba([0; 4]));
        }
        self.colors.iter().find(|color| color.key == key).map(|color| color.rgba)
    }
}

impl Color {
    fn parse(line: Line) -> Result<Self> {
        let [key, name, hex] = line.text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(line.error("expected a key, a name and a colour, such as `w white fffaf0`"));
        };
        let key = key.parse().map_err(|_| line.error(format!("the key `{key}` is not one character")))?;
        if RESERVED_KEYS.contains(&key) {
            return Err(line.error(format!("the key `{key}` is reserved")));
        }
        let rgba = parse_hex(hex).ok_or_else(|| line.error(format!("`{hex}` is not RRGGBB or RRGGBBAA")))?;
        Ok(Self { key, name: name.to_owned(), rgba })
    }
}

fn parse_hex(hex: &str) -> Option<Rgba<u8>> {
    let value = hex.chars().try_fold(0, |value: u32, digit| Some(value << 4 | digit.to_digit(16)?))?;
    match hex.len() {
        6 => Some(Rgba((value << 8 | 0xff).to_be_bytes())),
        8 => Some(Rgba(value.to_be_bytes())),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_opaque_and_translucent_colours() {
        let palette = Palette::parse(&Source::new("p.txt", "# ink 010203\n~ shadow 01020380")).unwrap();
        assert_eq!(
            ['#', '~', '.', 'x'].map(|key| palette.pixel(key)),
            [Some(Rgba([1, 2, 3, 255])), Some(Rgba([1, 2, 3, 128])), Some(Rgba([0; 4])), None]
        );
    }

    #[test]
    fn a_bad_palette_names_file_line_and_cause() {
        for (text, expected) in [
            ("# ink", "p.txt:1: expected a key, a name and a colour, such as `w white fffaf0`"),
            ("## ink 000000", "p.txt:1: the key `##` is not one character"),
            (". ink 000000", "p.txt:1: the key `.` is reserved"),
            ("# ink 00000g", "p.txt:1: `00000g` is not RRGGBB or RRGGBBAA"),
            ("# ink 000", "p.txt:1: `000` is not RRGGBB or RRGGBBAA"),
            ("# ink 000000\n\n# coal 111111", "p.txt:3: repeats the key or the name of `# ink`"),
        ] {
            assert_eq!(Palette::parse(&Source::new("p.txt", text)).err().unwrap().to_string(), expected);
        }
    }
}
