//! Packs sprites into one picture, and describes it for the room.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use image::RgbaImage;
use image::imageops::replace;
use image::math::Rect;
use serde_json::{Value, json};

use crate::grid::Sprite;
use crate::palette::Palette;

const MIN_WIDTH_PX: u32 = 256;
/// Keeps a scaled sprite from picking up its neighbour's edge.
const GUTTER_PX: u32 = 1;

pub struct Atlas {
    pub image: RgbaImage,
    frames: BTreeMap<String, Rect>,
}

impl Atlas {
    /// Fills rows from the left, tallest sprite first.
    pub fn pack(sprites: &[Sprite]) -> Self {
        let mut sprites: Vec<_> = sprites.iter().collect();
        sprites.sort_by_key(|sprite| (Reverse(sprite.image.height()), &sprite.name));
        let atlas_width = sprites.iter().map(|sprite| sprite.image.width()).fold(MIN_WIDTH_PX, u32::max);

        let mut frames = BTreeMap::new();
        let (mut x, mut y, mut bottom) = (0, 0, 1);
        for sprite in &sprites {
            let (width, height) = sprite.image.dimensions();
            if x + width > atlas_width {
                (x, y) = (0, bottom + GUTTER_PX);
            }
            frames.insert(sprite.name.clone(), Rect { x, y, width, height });
            x += width + GUTTER_PX;
            bottom = bottom.max(y + height);
        }

        let mut image = RgbaImage::new(atlas_width, bottom);
        for sprite in sprites {
            let frame = frames[&sprite.name];
            replace(&mut image, &sprite.image, frame.x.into(), frame.y.into());
        }
        Self { image, frames }
    }

    /// JSON with one entry a line, so that a change reads well as a diff.
    pub fn table(&self, palette: &Palette) -> String {
        let colors = entries(palette.colors.iter().map(|color| (&color.name, json!(color.rgba.0))));
        let frames = entries(
            self.frames.iter().map(|(name, at)| (name, json!({ "x": at.x, "y": at.y, "w": at.width, "h": at.height }))),
        );
        format!("{{\n  \"colors\": {{\n{colors}\n  }},\n  \"frames\": {{\n{frames}\n  }}\n}}\n")
    }
}

fn entries<'a>(pairs: impl Iterator<Item = (&'a String, Value)>) -> String {
    pairs.map(|(name, value)| format!("    {}: {value}", json!(name))).collect::<Vec<_>>().join(",\n")
}

#[cfg(test)]
mod tests {
    use image::Rgba;
    use image::imageops::crop_imm;

    use super::*;

    #[test]
    fn every_frame_holds_its_own_sprite() {
        let sprites: Vec<_> = (1..=30)
            .map(|n: u8| Sprite {
                name: format!("s{n}"),
                image: RgbaImage::from_pixel(u32::from(n) * 10, u32::from(n % 7 + 1), Rgba([n, 0, 0, 255])),
            })
            .collect();
        let atlas = Atlas::pack(&sprites);
        for sprite in &sprites {
            let Rect { x, y, width, height } = atlas.frames[&sprite.name];
            assert_eq!(crop_imm(&atlas.image, x, y, width, height).to_image(), sprite.image, "{}", sprite.name);
        }
    }
}
