//! Turns rows of palette keys into pixels.

use anyhow::Result;
use image::RgbaImage;

use crate::palette::Palette;
use crate::source::{Line, Source};

pub struct Sprite {
    pub name: String,
    pub image: RgbaImage,
}

/// Adds a sheet's sprites to those of earlier sheets, with which they share one set of names.
pub fn parse_sheet(source: &Source, palette: &Palette, sprites: &mut Vec<Sprite>) -> Result<()> {
    let lines: Vec<_> = source.lines().collect();
    for block in lines.chunk_by(|_, next| !next.text.starts_with('=')) {
        let (header, rows) = (block[0], &block[1..]);
        let name = parse_name(header)?;
        if sprites.iter().any(|sprite| sprite.name == name) {
            return Err(header.error(format!("there is already a sprite named `{name}`")));
        }
        sprites.push(Sprite { name: name.to_owned(), image: parse_rows(header, rows, palette)? });
    }
    Ok(())
}

/// Reads a file that is one square grid with no name.
pub fn parse_icon(source: &Source, palette: &Palette, side_px: u32) -> Result<RgbaImage> {
    let icon = parse_rows(source.start(), &source.lines().collect::<Vec<_>>(), palette)?;
    let (width, height) = icon.dimensions();
    if (width, height) != (side_px, side_px) {
        return Err(source.start().error(format!("the icon is {width}x{height}, and must be {side_px}x{side_px}")));
    }
    Ok(icon)
}

fn parse_name(header: Line<'_>) -> Result<&str> {
    let Some(name) = header.text.strip_prefix('=').map(str::trim) else {
        return Err(header.error("a sprite must start with `= name`"));
    };
    if name.is_empty() || !name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '_')) {
        return Err(header.error(format!("the name `{name}` must be made of a-z, 0-9 and _")));
    }
    Ok(name)
}

fn parse_rows(header: Line, rows: &[Line], palette: &Palette) -> Result<RgbaImage> {
    let width = rows.first().ok_or_else(|| header.error("the grid has no rows"))?.text.chars().count();
    let mut image = RgbaImage::new(width.try_into()?, rows.len().try_into()?);
    for (y, row) in (0..).zip(rows) {
        let found = row.text.chars().count();
        if found != width {
            return Err(row.error(format!("this row is {found} wide, but the first is {width}")));
        }
        for (x, key) in (0..).zip(row.text.chars()) {
            let unknown = || row.error(format!("`{key}` in column {} is not in the palette", x + 1));
            image.put_pixel(x, y, palette.pixel(key).ok_or_else(unknown)?);
        }
    }
    Ok(image)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn palette() -> Palette {
        Palette::parse(&Source::new("palette.txt", "# ink 010203")).unwrap()
    }

    fn sheet(text: &str) -> Result<Vec<(String, u32, Vec<u8>)>> {
        let mut sprites = Vec::new();
        parse_sheet(&Source::new("s.txt", text), &palette(), &mut sprites)?;
        Ok(sprites.into_iter().map(|Sprite { name, image }| (name, image.width(), image.into_raw())).collect())
    }

    #[test]
    fn reads_a_sheet_with_comments_a_bom_and_crlf() {
        assert_eq!(
            sheet("\u{feff}// Two.\r\n= wide\r\n#.\r\n\r\n= tall\r\n.\r\n#\r\n").unwrap(),
            [("wide".into(), 2, vec![1, 2, 3, 255, 0, 0, 0, 0]), ("tall".into(), 1, vec![0, 0, 0, 0, 1, 2, 3, 255])]
        );
    }

    #[test]
    fn a_bad_sheet_names_file_line_and_cause() {
        for (text, expected) in [
            ("##", "s.txt:1: a sprite must start with `= name`"),
            ("= Big Mug\n#", "s.txt:1: the name `Big Mug` must be made of a-z, 0-9 and _"),
            ("= mug\n= cup\n#", "s.txt:1: the grid has no rows"),
            ("= mug\n##\n###", "s.txt:3: this row is 3 wide, but the first is 2"),
            ("= mug\n##\n#é", "s.txt:3: `é` in column 2 is not in the palette"),
            ("= mug\n#\n\n= mug\n#", "s.txt:4: there is already a sprite named `mug`"),
        ] {
            assert_eq!(sheet(text).unwrap_err().to_string(), expected);
        }
    }

    #[test]
    fn an_icon_must_have_its_size() {
        let icon = |text| parse_icon(&Source::new("icon.txt", text), &palette(), 2);
        assert_eq!(icon("##\n##").unwrap().dimensions(), (2, 2));
        assert_eq!(icon("##").unwrap_err().to_string(), "icon.txt:1: the icon is 2x1, and must be 2x2");
    }
}
