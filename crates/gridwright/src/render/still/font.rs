//! The built-in font, Noto Sans, which covers the Latin, Greek and Cyrillic alphabets.

use std::sync::LazyLock;

use tiny_skia::Transform;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::render::scene::Path;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    pub size: f64,
    pub bold: bool,
}

impl Font {
    pub const fn regular(size: f64) -> Self {
        Self { size, bold: false }
    }

    pub const fn bold(size: f64) -> Self {
        Self { size, bold: true }
    }

    fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            [notosans::REGULAR_TTF, notosans::BOLD_TTF]
                .map(|bytes| Face::parse(bytes, 0).expect("the built-in font is sound"))
        });
        &FACES[usize::from(self.bold)]
    }

    /// A character that the font lacks is spelled in Latin letters, so that a name stays readable.
    fn glyphs(self, character: char) -> impl Iterator<Item = GlyphId> {
        let face = self.face();
        let own = face.glyph_index(character).filter(|_| !character.is_control());
        let spelled = match own {
            Some(_) => "",
            None if character.is_control() => "?",
            None => deunicode::deunicode_char(character).unwrap_or("?"),
        };
        own.into_iter().chain(spelled.chars().filter_map(|letter| face.glyph_index(letter)))
    }

    fn pixels_per_unit(self) -> f64 {
        self.size / f64::from(self.face().units_per_em())
    }

    fn advance(self, glyph: GlyphId) -> f64 {
        f64::from(self.face().glyph_hor_advance(glyph).unwrap_or(0)) * self.pixels_per_unit()
    }

    /// The room that `text` needs, whether it is set in this font or by a viewer that has more.
    pub fn width(self, text: &str) -> f64 {
        let width = |character| {
            let own: f64 = self.glyphs(character).map(|glyph| self.advance(glyph)).sum();
            if self.face().glyph_index(character).is_some() { own } else { own.max(self.size) }
        };
        text.chars().map(width).sum()
    }

    /// The outline of `text`, from the origin along the baseline, and its length.
    pub fn outline(self, text: &str) -> (Path, f64) {
        let (mut line, mut left, scale) = (Path::default(), 0.0, self.pixels_per_unit() as f32);
        for glyph in text.chars().flat_map(|character| self.glyphs(character)) {
            let mut shape = Path::default();
            self.face().outline_glyph(glyph, &mut shape);
            let upright = Transform::from_scale(scale, -scale);
            line.append(shape.transformed(upright.post_translate(left as f32, 0.0)));
            left += self.advance(glyph);
        }
        (line, left)
    }

    /// Drops the first folders of a path that is wider than `width`, since its end says the most.
    pub fn shorten_path(self, text: &str, width: f64) -> String {
        let mut shortened = text.to_owned();
        // A slash after a space is more likely to be part of a sentence.
        let first_word = text.split(' ').next().unwrap_or_default();
        for (slash, _) in first_word.match_indices(['/', '\\']).filter(|&(slash, _)| slash > 0) {
            if self.width(&shortened) <= width {
                break;
            }
            shortened = format!("…{}", &text[slash..]);
        }
        shortened
    }

    /// Breaks `text` into at most `most_lines` lines within `width`, and marks a cut with "…".
    pub fn wrap(self, text: &str, width: f64, most_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let is_last = lines.len() + 1 == most_lines;
            let mut used = 0.0;
            let overflow = rest.char_indices().find(|&(at, character)| {
                used += self.width(character.encode_utf8(&mut [0; 4]));
                at > 0 && used > width + 0.01
            });
            let Some((overflow, _)) = overflow else {
                lines.push(rest.to_owned());
                break;
            };
            let gap =
                if rest[overflow..].starts_with(' ') { None } else { rest[..overflow].rfind(' ') };
            let (line, after) = rest.split_at(gap.unwrap_or(overflow));
            if is_last {
                lines.push(format!("{line}…"));
                break;
            }
            lines.push(line.to_owned());
            rest = after.trim_start();
        }
        lines
    }
}

impl OutlineBuilder for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FONT: Font = Font::regular(10.0);

    #[test]
    fn what_the_font_lacks_is_spelled_out() {
        let drawn = |text| FONT.outline(text).0.to_string();
        assert_eq!(drawn("경주로.java").len(), drawn("gyeongjuro.java").len());
        assert_ne!(drawn("é"), drawn("e"));
        assert_eq!(drawn("\u{1b}"), drawn("?"));
    }

    #[test]
    fn a_long_path_keeps_its_end() {
        let within = |text, room| FONT.shorten_path(text, FONT.width(room));
        assert_eq!(within("/game/levels/cave.tmx", "…/levels/cave.tmx"), "…/levels/cave.tmx");
        assert_eq!(within("C:\\game\\cave.tmx", "tmx"), "…\\cave.tmx");
        assert_eq!(within("levels/cave.tmx", "levels/cave.tmx"), "levels/cave.tmx");
        assert_eq!(within("Speed in m/s", "m/s"), "Speed in m/s");
    }

    #[test]
    fn wrapping_breaks_at_spaces_then_anywhere() {
        let width = FONT.width("one two");
        assert_eq!(FONT.wrap("one two six", width, 3), ["one two", "six"]);
        assert_eq!(FONT.wrap("one two six", width, 1), ["one two…"]);
        assert_eq!(FONT.wrap("0000000", FONT.width("000"), 3), ["000", "000", "0"]);
    }
}
