//! The built-in font, so that a PNG looks the same on every machine and text can be fitted.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

pub(crate) static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is well formed"));

/// Each glyph with its advance, in multiples of the font size.
pub(crate) fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> + '_ {
    let advance = |glyph| f32::from(FACE.glyph_hor_advance(glyph).unwrap_or(0)) / f32::from(FACE.units_per_em());
    text.chars().map(|c| FACE.glyph_index(c).unwrap_or_default()).map(move |glyph| (glyph, advance(glyph)))
}

/// The width of a label in the built-in font.
pub(crate) fn exact_width(text: &str, size: f32) -> f32 {
    size * glyphs(text).map(|(_, advance)| advance).sum::<f32>()
}

/// The room to leave for a label. In a browser it is estimated, so that a page which makes only SVG need not load the font.
pub fn text_width(text: &str, size: f32) -> f32 {
    if cfg!(all(target_family = "wasm", target_os = "unknown")) {
        // A digit is 0.64 of the size wide, and most letters are narrower. Capitals and other scripts may be wider.
        size * text.chars().map(|c| if c.is_ascii() && !c.is_ascii_uppercase() { 0.64 } else { 0.85 }).sum::<f32>()
    } else {
        exact_width(text, size)
    }
}

/// Breaks text into lines no wider than `width`, between words where it can.
pub fn wrap_text(text: &str, size: f32, width: f32) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for c in text.chars() {
        line.push(c);
        if c != ' ' && line.len() > c.len_utf8() && text_width(&line, size) > width {
            let rest = line.split_off(line.rfind(' ').map_or(line.len() - c.len_utf8(), |space| space + 1));
            lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
        }
    }
    lines.push(line);
    lines
}

/// The outline of a label whose baseline begins at `origin`. Blank text has none.
pub(crate) fn outline(text: &str, size: f32, origin: [f32; 2]) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), origin, scale: size / f32::from(FACE.units_per_em()) };
    for (glyph, advance) in glyphs(text) {
        FACE.outline_glyph(glyph, &mut pen);
        pen.origin[0] += size * advance;
    }
    pen.path.finish()
}

struct Pen {
    path: PathBuilder,
    origin: [f32; 2],
    scale: f32,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.origin[0] + x * self.scale, self.origin[1] - y * self.scale)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.0, to.1);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.0, to.1);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (by, to) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(by.0, by.1, to.0, to.1);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(first.0, first.1, second.0, second.1, to.0, to.1);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_breaks_between_words_and_within_one_that_is_too_long() {
        let width = text_width("00000", 10.0) + 0.5;
        assert_eq!(wrap_text("00 00 000 0000000", 10.0, width), ["00 00", "000", "00000", "00"]);
    }
}
