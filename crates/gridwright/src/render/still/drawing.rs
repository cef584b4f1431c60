//! A box of shapes, text and images, in pixels, that can be put inside another.

use super::Font;
use crate::render::scene::{Colour, Path, Point};

/// A PNG has this many of its pixels to one of a drawing, each way.
pub(crate) const DENSITY: f64 = 2.0;

#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub width: f64,
    pub height: f64,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub(crate) enum Item {
    Fill(Path, Colour),
    /// A fill without soft edges, so that neighbours leave no seam.
    Tiles(Path, Colour),
    Stroke(Path, Stroke),
    Text(Text),
    Image(Image),
    Group(Point, Vec<Item>),
}

/// Its ends and corners are round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub colour: Colour,
    pub width: f64,
    /// The distance between dots, if it is dotted.
    pub dots: Option<f64>,
}

#[derive(Debug)]
pub(crate) struct Text {
    pub text: String,
    /// On the baseline.
    pub at: Point,
    pub align: Align,
    pub font: Font,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

/// Rows of `columns` colours, stretched over a rectangle at the origin.
#[derive(Debug)]
pub(crate) struct Image {
    pub width: f64,
    pub height: f64,
    pub columns: usize,
    pub pixels: Vec<Colour>,
}

impl Drawing {
    pub fn new(width: f64, height: f64) -> Self {
        Self { width, height, items: Vec::new() }
    }

    /// Lines of `text` within `width`.
    pub fn paragraph(
        text: &str,
        font: Font,
        colour: Colour,
        width: f64,
        most_lines: usize,
    ) -> Self {
        let leading = (font.size * 1.45).round();
        let mut drawing = Self::default();
        for line in font.wrap(text, width, most_lines) {
            drawing.width = drawing.width.max(font.width(&line));
            let at = Point(0.0, drawing.height + leading / 2.0);
            drawing.write(line, at, Align::Left, font, colour);
            drawing.height += leading;
        }
        drawing
    }

    pub fn stroke(&mut self, path: Path, colour: Colour, width: f64) {
        self.items.push(Item::Stroke(path, Stroke { colour, width, dots: None }));
    }

    /// Writes a line whose capitals are centred on the height of `at`.
    pub fn write(&mut self, text: String, at: Point, align: Align, font: Font, colour: Colour) {
        let baseline = ((at.1 + 0.36 * font.size) * DENSITY).round() / DENSITY;
        self.items.push(Item::Text(Text { text, at: Point(at.0, baseline), align, font, colour }));
    }

    /// Puts `other` at whole pixels, and grows to hold it.
    pub fn place(&mut self, other: Self, x: f64, y: f64) {
        let at = Point(x.round(), y.round());
        self.width = self.width.max(at.0 + other.width);
        self.height = self.height.max(at.1 + other.height);
        self.items.push(Item::Group(at, other.items));
    }

    /// Puts `other` under all that is here, `gap` away. An empty one takes no room.
    pub fn stack(&mut self, other: Self, gap: f64) {
        if other.height > 0.0 {
            self.place(other, 0.0, if self.height > 0.0 { self.height + gap } else { 0.0 });
        }
    }
}
