//! A drawing as SVG. Text stays text, so the viewer's fonts show any script.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::markup::Escaped;
use super::png;
use crate::render::scene::{Colour, Point, Scene};
use crate::render::still::{Align, Drawing, Image, Item, Stroke, Text};

/// The fallbacks are no wider than the font that the layout measured.
const FONTS: &str = "'Noto Sans','Segoe UI',Helvetica,Arial,sans-serif";

pub(crate) fn write(drawing: &Drawing, scene: &Scene) -> String {
    let (title, summary) = (Escaped(&scene.title), Escaped(&scene.summary));
    let preface = format!(
        "<title>{title}</title>\n<desc>{summary}</desc>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    element(drawing, &preface)
}

/// An `svg` element that holds `preface` and then the drawing.
pub(super) fn element(drawing: &Drawing, preface: &str) -> String {
    let Drawing { width, height, items } = drawing;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" fill=\"none\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{preface}{}</svg>\n",
        Elements(items)
    )
}

struct Elements<'a>(&'a [Item]);

impl fmt::Display for Elements<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|item| match item {
            Item::Fill(path, colour) => {
                writeln!(f, r#"<path {} d="{path}"/>"#, Ink("fill", *colour))
            }
            Item::Tiles(path, colour) => {
                let ink = Ink("fill", *colour);
                writeln!(f, r#"<path {ink} shape-rendering="crispEdges" d="{path}"/>"#)
            }
            Item::Stroke(path, Stroke { colour, width, dots }) => {
                write!(f, r#"<path {} stroke-width="{width:.1}""#, Ink("stroke", *colour))?;
                if let Some(gap) = dots {
                    write!(f, r#" stroke-dasharray="0 {gap:.1}""#)?;
                }
                writeln!(f, r#" d="{path}"/>"#)
            }
            Item::Text(text) => write_text(f, text),
            Item::Image(image) => write_image(f, image),
            Item::Group(at, items) => {
                writeln!(f, "<g transform=\"translate({at})\">\n{}</g>", Elements(items))
            }
        })
    }
}

fn write_text(f: &mut fmt::Formatter<'_>, text: &Text) -> fmt::Result {
    let Text { at: Point(x, y), font, .. } = text;
    let anchor = match text.align {
        Align::Left => "",
        Align::Centre => r#" text-anchor="middle""#,
        Align::Right => r#" text-anchor="end""#,
    };
    let weight = if font.bold { r#" font-weight="bold""# } else { "" };
    let (size, ink, text) = (font.size, Ink("fill", text.colour), Escaped(&text.text));
    writeln!(
        f,
        r#"<text x="{x:.1}" y="{y}" font-size="{size:.1}"{weight}{anchor} {ink}>{text}</text>"#
    )
}

fn write_image(f: &mut fmt::Formatter<'_>, image: &Image) -> fmt::Result {
    let Image { width, height, .. } = image;
    // Hard edges suit cells of several pixels, and would drop thin walls among smaller ones.
    let edges = if *width >= 2.0 * image.columns as f64 { "pixelated" } else { "auto" };
    writeln!(
        f,
        "<image width=\"{width}\" height=\"{height}\" preserveAspectRatio=\"none\" \
         style=\"image-rendering:{edges}\" href=\"data:image/png;base64,{}\"/>",
        BASE64_STANDARD.encode(png::write_image(image))
    )
}

/// A colour attribute. Its opacity goes apart, since drawing programs reject eight hex digits.
struct Ink(&'static str, Colour);

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(attribute, Colour([red, green, blue, opacity])) = *self;
        write!(f, r##"{attribute}="#{red:02x}{green:02x}{blue:02x}""##)?;
        if opacity < 255 {
            write!(f, r#" {attribute}-opacity="{:.2}""#, f64::from(opacity) / 255.0)?;
        }
        Ok(())
    }
}
