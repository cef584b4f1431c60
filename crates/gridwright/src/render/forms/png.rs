//! A drawing as a PNG file.

use tiny_skia::{FillRule, LineCap, LineJoin, Pixmap, PremultipliedColorU8, StrokeDash, Transform};

use crate::render::scene::{Colour, Path, Point};
use crate::render::still::{Align, DENSITY, Drawing, Image, Item, Stroke, Text};

pub(crate) fn write(drawing: &Drawing) -> Vec<u8> {
    let [width, height] =
        [drawing.width, drawing.height].map(|side| (side * DENSITY).ceil() as u32);
    let mut canvas = Canvas(Pixmap::new(width, height).expect("the layout bounds the size"));
    canvas.0.fill(tiny_skia::Color::WHITE);
    canvas.draw(&drawing.items, Transform::from_scale(DENSITY as f32, DENSITY as f32));
    let pixels = canvas.0.pixels().iter();
    let samples: Vec<u8> =
        pixels.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    encode(width, height, png::ColorType::Rgb, &samples)
}

/// An image at one pixel to a colour.
pub(super) fn write_image(image: &Image) -> Vec<u8> {
    let samples: Vec<u8> = image.pixels.iter().flat_map(|colour| colour.0).collect();
    let rows = image.pixels.len() / image.columns;
    encode(image.columns as u32, rows as u32, png::ColorType::Rgba, &samples)
}

fn encode(width: u32, height: u32, colour_type: png::ColorType, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(colour_type);
    // Flat colours compress best as they are.
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(samples));
    written.expect("the samples match the size, and memory takes every write");
    file
}

struct Canvas(Pixmap);

impl Canvas {
    /// `place` takes the items' own coordinates to pixels.
    fn draw(&mut self, items: &[Item], place: Transform) {
        for item in items {
            match item {
                Item::Fill(path, colour) => self.fill(path, *colour, place, true),
                Item::Tiles(path, colour) => self.fill(path, *colour, place, false),
                Item::Stroke(path, stroke) => self.stroke(path, *stroke, place),
                Item::Text(text) => self.text(text, place),
                Item::Image(image) => self.image(image, place),
                Item::Group(at, items) => self.draw(items, shifted(place, *at)),
            }
        }
    }

    fn fill(&mut self, path: &Path, colour: Colour, place: Transform, anti_alias: bool) {
        let Some(path) = path.finished() else { return };
        let paint = tiny_skia::Paint { anti_alias, ..paint(colour) };
        self.0.fill_path(&path, &paint, FillRule::Winding, place, None);
    }

    fn stroke(&mut self, path: &Path, Stroke { colour, width, dots }: Stroke, place: Transform) {
        let Some(path) = path.finished() else { return };
        let stroke = tiny_skia::Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            dash: dots.and_then(|gap| StrokeDash::new(vec![0.0, gap as f32], 0.0)),
            ..Default::default()
        };
        self.0.stroke_path(&path, &paint(colour), &stroke, place, None);
    }

    fn text(&mut self, text: &Text, place: Transform) {
        let (path, length) = text.font.outline(&text.text);
        let left = match text.align {
            Align::Left => text.at.0,
            Align::Centre => text.at.0 - length / 2.0,
            Align::Right => text.at.0 - length,
        };
        self.fill(&path, text.colour, shifted(place, Point(left, text.at.1)), true);
    }

    /// Each pixel gets the mean of the colours under it, so edges stay hard when it is enlarged and
    /// thin lines stay in view when it is reduced.
    fn image(&mut self, image: &Image, place: Transform) {
        let [left, top] = [place.tx, place.ty].map(|n| n.round() as usize);
        let [width, height] = [image.width, image.height].map(|n| (n * DENSITY).round() as usize);
        let span = |pixel: usize, pixels: usize, sources: usize| {
            let first = pixel * sources / pixels;
            first..((pixel + 1) * sources / pixels).max(first + 1)
        };
        let spans: Vec<_> = (0..width).map(|x| span(x, width, image.columns)).collect();
        let stride = self.0.width() as usize;
        for y in 0..height {
            let rows = span(y, height, image.pixels.len() / image.columns);
            let pixels = &mut self.0.pixels_mut()[(top + y) * stride + left..][..width];
            for (pixel, columns) in pixels.iter_mut().zip(&spans) {
                let under = [pixel.red(), pixel.green(), pixel.blue()].map(u32::from);
                let mut sums = [0; 3];
                for row in rows.clone() {
                    for Colour(over) in &image.pixels[row * image.columns..][columns.clone()] {
                        let opacity = u32::from(over[3]);
                        for channel in 0..3 {
                            sums[channel] += u32::from(over[channel]) * opacity
                                + under[channel] * (255 - opacity);
                        }
                    }
                }
                let [red, green, blue] =
                    sums.map(|sum| (sum / (255 * rows.len() * columns.len()) as u32) as u8);
                *pixel = PremultipliedColorU8::from_rgba(red, green, blue, 255).unwrap_or(*pixel);
            }
        }
    }
}

fn shifted(place: Transform, Point(x, y): Point) -> Transform {
    place.pre_translate(x as f32, y as f32)
}

fn paint(Colour([red, green, blue, opacity]): Colour) -> tiny_skia::Paint<'static> {
    let mut paint = tiny_skia::Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The red of each pixel, for an image of black and white that is drawn `width` wide.
    fn reds(row: &[u32], width: f64) -> Vec<u8> {
        let pixels = row.iter().map(|&hex| Colour::hex(hex)).collect();
        let mut drawing = Drawing::new(width, 1.0 / DENSITY);
        let image = Image { width, height: drawing.height, columns: row.len(), pixels };
        drawing.items.push(Item::Image(image));
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(write(&drawing))).read_info().unwrap();
        let mut samples = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut samples).unwrap();
        samples.into_iter().step_by(3).collect()
    }

    #[test]
    fn an_image_is_enlarged_with_hard_edges_and_reduced_by_its_mean() {
        assert_eq!(reds(&[0, 0xffffff], 2.0), [0, 0, 255, 255]);
        assert_eq!(reds(&[0, 0xffffff, 0xffffff, 0xffffff], 1.0), [127, 255]);
    }
}
