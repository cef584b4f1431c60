//! Pictures and replays of results.
//!
//! A [`Picture`] is made from a result, and saved as a PNG, as an SVG, or as one page of HTML that
//! replays it.
//!
//! ```
//! use gridwright::render::Picture;
//! use gridwright::route::{Map, Query, Rules};
//!
//! let map = Map::new(gridwright::Grid::from_walls(5, 3, |cell| cell.x == 2 && cell.y < 2)?);
//! let query = Query::new((0, 0), (4, 0));
//! let route = map.route(query, &Rules::new().turn(5.0))?;
//! let svg = Picture::route(map.grid(), query, route.as_ref()).titled("Round the wall").to_svg();
//! assert!(svg.contains("Cost 18 from 0,0 to 4,0"));
//! # Ok::<(), gridwright::Error>(())
//! ```

// A result becomes a `scene`. For PNG and SVG, `still` lays the scene out; the page does so itself.
pub(crate) mod forms;
pub(crate) mod results;
pub(crate) mod scene;
mod still;

use std::path::Path;

use crate::{Error, Result};
use scene::Scene;

/// A kind of file that a [`Picture`] can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A still picture in pixels.
    Png,
    /// A still picture in shapes and text.
    Svg,
    /// A page that replays the result.
    Html,
}

impl Form {
    /// The form that the ending of a file's name asks for, in either letter case.
    pub fn of(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            Some("html" | "htm") => Ok(Self::Html),
            _ => Err(Error::invalid("the name of a picture must end in .png, .svg or .html")
                .in_file(path.display())),
        }
    }
}

/// A result, drawn with a legend and coordinates.
///
/// How it looks may change between releases.
#[derive(Clone)]
pub struct Picture(pub(crate) Scene);

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Picture").field("title", &self.0.title).finish_non_exhaustive()
    }
}

impl Picture {
    /// The most pictures that [`side_by_side`](Self::side_by_side) shows.
    pub const MAX_SIDE_BY_SIDE: usize = 12;

    /// The first few of `pictures` as one, each under its own title, with a common legend.
    pub fn side_by_side(pictures: impl IntoIterator<Item = Self>) -> Self {
        let mut scene = Scene::default();
        for picture in pictures.into_iter().take(Self::MAX_SIDE_BY_SIDE) {
            scene.absorb(picture.0);
        }
        Self(scene)
    }

    /// Replaces the title, with the name of a file for instance.
    #[must_use]
    pub fn titled(mut self, title: impl Into<String>) -> Self {
        self.0.title = title.into();
        self
    }

    /// Replaces the sentence under the title.
    #[must_use]
    pub fn summarised(mut self, summary: impl Into<String>) -> Self {
        self.0.summary = summary.into();
        self
    }

    /// Adds a sentence in small print.
    #[must_use]
    pub fn noted(mut self, note: impl Into<String>) -> Self {
        self.0.note(note);
        self
    }

    /// The picture as a PNG file, at twice the size of the SVG so that it stays sharp.
    ///
    /// Its font is built in. Text in a script other than Latin, Greek or Cyrillic is spelled in
    /// Latin letters.
    pub fn to_png(&self) -> Vec<u8> {
        forms::png::write(&still::lay_out(&self.0))
    }

    /// The picture as an SVG file.
    pub fn to_svg(&self) -> String {
        forms::svg::write(&still::lay_out(&self.0), &self.0)
    }

    /// A page that replays the result. It needs no other file and no network.
    pub fn to_html(&self) -> String {
        forms::html::write(&self.0)
    }

    /// The content of a file in the given form.
    pub fn to_bytes(&self, form: Form) -> Vec<u8> {
        match form {
            Form::Png => self.to_png(),
            Form::Svg => self.to_svg().into_bytes(),
            Form::Html => self.to_html().into_bytes(),
        }
    }
}
