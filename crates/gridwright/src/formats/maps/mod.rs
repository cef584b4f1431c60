//! Reading a map of any kind.

mod characters;
mod format;

use std::path::{Path, PathBuf};

pub use format::MapFormat;

use super::Frame;
#[cfg(feature = "editors")]
use super::editors::{self, LevelRules};
use super::file::{Notes, Reading, Resolver};
use super::numbers::{Meaning, NPY_MAGIC, read_npy, read_numbers};
use super::text::{decode, tidy};
use crate::{Error, Grid, Pos, Result};

/// Reads maps of every [`MapFormat`]. The content decides the kind, never the file's name.
///
/// ```
/// use gridwright::formats::MapReader;
///
/// let map = MapReader::new().read(b"S.#\n..E\n")?;
/// assert_eq!(map.goals(), [(2, 1).into()]);
/// assert!(!map.grid().is_open((2, 0).into()));
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MapReader {
    format: Option<MapFormat>,
    weights: bool,
    radius: Option<f64>,
    keepout: Option<PathBuf>,
    #[cfg(feature = "editors")]
    rules: Option<LevelRules>,
    level: Option<String>,
    resolver: Resolver,
}

/// A map as it was read: its cells, and what else its file said.
#[derive(Clone, Debug)]
pub struct MapFile {
    pub(super) grid: Grid,
    pub(super) starts: Vec<Pos>,
    pub(super) goals: Vec<Pos>,
    pub(super) frame: Option<Frame>,
    pub(super) notes: Notes,
}

impl MapReader {
    /// A reader that takes each map as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the map as this kind, whatever it looks like.
    pub fn format(self, format: impl Into<Option<MapFormat>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Takes the numbers of a numeric map for the weights of its cells, with 0 for a wall.
    pub fn weights(self, weights: bool) -> Self {
        Self { weights, ..self }
    }

    /// Closes the cells of a ROS map whose centre is within this many metres of a wall's centre.
    pub fn radius(self, metres: impl Into<Option<f64>>) -> Self {
        Self { radius: metres.into(), ..self }
    }

    /// Closes the cells of a ROS map that the Nav2 keepout mask with this description forbids.
    ///
    /// As in Nav2, the [`radius`](Self::radius) does not widen these.
    pub fn keepout(self, mask: impl Into<PathBuf>) -> Self {
        Self { keepout: Some(mask.into()), ..self }
    }

    /// Says what the tiles of a Tiled or LDtk file mean. All but its walls is open, doors too.
    #[cfg(feature = "editors")]
    pub fn rules(self, rules: impl Into<Option<LevelRules>>) -> Self {
        Self { rules: rules.into(), ..self }
    }

    /// Reads the level of this name, from an LDtk project that holds several.
    pub fn level(self, name: &str) -> Self {
        Self { level: Some(name.to_owned()), ..self }
    }

    /// Takes every file from `resolver` instead of the disk.
    pub fn resolver(self, resolver: Resolver) -> Self {
        Self { resolver, ..self }
    }

    /// Reads the map at `path`, and any files that it names. Errors name the file.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<MapFile> {
        let path = path.as_ref();
        self.read_at(&self.resolver.read(path)?, path)
            .map_err(|error| error.in_file(path.display()))
    }

    /// Reads a map from memory. Any files that it names are looked for from the current folder.
    pub fn read(&self, bytes: &[u8]) -> Result<MapFile> {
        self.read_at(bytes, Path::new(""))
    }

    fn read_at(&self, bytes: &[u8], path: &Path) -> Result<MapFile> {
        let reading = Reading::new(&self.resolver);
        let map = self.read_map(bytes, path, &reading)?;
        Ok(MapFile { notes: reading.finish(), ..map })
    }

    #[cfg_attr(not(any(feature = "ros", feature = "editors")), expect(unused_variables))]
    fn read_map(&self, bytes: &[u8], path: &Path, reading: &Reading) -> Result<MapFile> {
        let binary = MapFormat::of_binary(bytes)?;
        let exact = if binary.is_some() { "".into() } else { decode(bytes)? };
        let text = tidy(&*exact);
        let format = match (self.format, binary) {
            (Some(given), Some(seen)) if given != seen => {
                let cause = format!("this is a binary file of the kind {seen}, not {given}");
                return Err(Error::invalid(cause));
            }
            (_, None) if text.trim_ascii_start().is_empty() => return Err(empty()),
            (given, seen) => given.or(seen).unwrap_or_else(|| MapFormat::of_text(&text)),
        };
        self.require_options_fit(format)?;
        let meaning = if self.weights { Meaning::Weights } else { Meaning::Walls };
        let grid = match format {
            MapFormat::Text => return characters::read_text(&text),
            MapFormat::MovingAi => characters::read_moving_ai(&text)?,
            MapFormat::Numbers if bytes.starts_with(NPY_MAGIC) => read_npy(bytes, meaning)?,
            MapFormat::Numbers => read_numbers(&text, meaning)?,
            #[cfg(feature = "images")]
            MapFormat::Image => {
                super::image::read_walls(if binary.is_some() { bytes } else { text.as_bytes() })?
            }
            #[cfg(feature = "ros")]
            MapFormat::Ros => {
                let keepout = self.keepout.as_deref();
                return super::ros::read(&exact, path, self.radius, keepout, reading);
            }
            #[cfg(feature = "editors")]
            MapFormat::Editor => {
                let (rules, level) = (self.rules.as_ref(), self.level.as_deref());
                return editors::read_map(&exact, path, rules, level, reading);
            }
            #[allow(unreachable_patterns, reason = "reached when a feature is off")]
            _ => {
                let cause = format!("this build has no reader for maps of the kind {format}");
                return Err(Error::invalid(cause));
            }
        };
        Ok(MapFile::plain(grid))
    }

    fn require_options_fit(&self, format: MapFormat) -> Result<()> {
        let options = [
            (self.weights, "weights", MapFormat::Numbers),
            (self.radius.is_some(), "radius", MapFormat::Ros),
            (self.keepout.is_some(), "keepout", MapFormat::Ros),
            #[cfg(feature = "editors")]
            (self.rules.is_some(), "rules", MapFormat::Editor),
            (self.level.is_some(), "level", MapFormat::Editor),
        ];
        match options.iter().find(|&&(given, _, needed)| given && needed != format) {
            Some((_, option, needed)) => Err(Error::of_option(
                option,
                format!("is for maps of the kind {needed}, and this one is of the kind {format}"),
            )),
            None => Ok(()),
        }
    }
}

fn empty() -> Error {
    Error::invalid("the map is empty")
}

impl MapFile {
    pub(super) fn plain(grid: Grid) -> Self {
        Self { grid, starts: Vec::new(), goals: Vec::new(), frame: None, notes: Notes::default() }
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells, to keep.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// The cells that the file marks as a start, such as `S` in a text map.
    pub fn starts(&self) -> &[Pos] {
        &self.starts
    }

    /// The cells that the file marks as a goal, such as `E` in a text map.
    pub fn goals(&self) -> &[Pos] {
        &self.goals
    }

    /// Where a ROS map lies in the world.
    pub fn frame(&self) -> Option<Frame> {
        self.frame
    }

    /// The other files that this map names or was read with, such as its image.
    pub fn linked_files(&self) -> &[PathBuf] {
        &self.notes.linked_files
    }

    /// What the file holds that was not understood, and may change the answer.
    pub fn warnings(&self) -> &[String] {
        &self.notes.warnings
    }
}
