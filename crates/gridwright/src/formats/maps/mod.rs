//! Reading a map of any kind.

mod characters;
mod format;
mod map_file;

use std::path::{Path, PathBuf};

pub use format::MapFormat;
pub use map_file::MapFile;

use super::costmap::{Costmap, Nav2};
#[cfg(feature = "editors")]
use super::editors::{self, LevelRules};
use super::file::{Reading, Resolver};
use super::numbers::{Meaning, NPY_MAGIC, read_moves, read_npy, read_numbers};
use super::queries::read_links;
use super::text::{decode, tidy};
use crate::lean::{IS_LEAN, with_remedy};
use crate::{Error, Result};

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
    moves: Option<PathBuf>,
    links: Option<PathBuf>,
    metres: bool,
    costmap: Costmap,
    #[cfg(feature = "editors")]
    rules: Option<LevelRules>,
    level: Option<String>,
    as_played: bool,
    pub(super) resolver: Resolver,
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

    /// Takes the [factors of the moves](crate::Grid::set_moves) from a `.npy` array of shape
    /// (4, height, width) for N, E, S and W, or (8, height, width) clockwise from N.
    pub fn moves(self, array: impl Into<PathBuf>) -> Self {
        Self { moves: Some(array.into()), ..self }
    }

    /// Adds a [link](crate::Grid::add_link) for each row of a table of `sx,sy,gx,gy,cost`.
    pub fn links(self, table: impl Into<PathBuf>) -> Self {
        Self { links: Some(table.into()), ..self }
    }

    /// Takes the positions of the [`links`](Self::links) as metres, in the frame of a ROS map.
    pub fn metres(self, metres: bool) -> Self {
        Self { metres, ..self }
    }

    /// Closes the cells of a ROS map whose centre is within this many metres of a wall's centre.
    pub fn radius(mut self, metres: impl Into<Option<f64>>) -> Self {
        self.costmap.radius = metres.into();
        self
    }

    /// Weighs the cells of a ROS map by Nav2's inflation cost, from 1 up to 5.02 beside an obstacle.
    ///
    /// These are Nav2's `inflation_radius`, in metres, and `cost_scaling_factor`. The inscribed
    /// radius is the [`radius`](Self::radius), or that of a map's footprint. Edits of the grid keep
    /// the inflation up to date.
    pub fn inflation(mut self, radius: f64, scaling: f64) -> Self {
        self.costmap.inflation = Some((radius, scaling));
        self
    }

    /// Closes the cells of a ROS map that the Nav2 keepout mask with this description forbids.
    /// Each call adds a mask.
    ///
    /// As in Nav2, the [`radius`](Self::radius) does not widen these.
    pub fn keepout(mut self, mask: impl Into<PathBuf>) -> Self {
        self.costmap.keepouts.push(mask.into());
        self
    }

    /// Weighs the cells of a ROS map by the Nav2 speed mask with this description: a cell at half
    /// speed weighs double.
    pub fn speed(mut self, mask: impl Into<PathBuf>) -> Self {
        self.costmap.speed = Some(mask.into());
        self
    }

    /// Takes the unknown cells of a ROS map for free space.
    pub fn unknown(mut self, open: bool) -> Self {
        self.costmap.unknown = open;
        self
    }

    /// Reads the pixels of a ROS map and its masks as this release of Nav2 does.
    pub fn nav2(mut self, release: impl Into<Option<Nav2>>) -> Self {
        self.costmap.nav2 = release.into();
        self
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

    /// Makes the one-way cells and teleporters of a Tiled or LDtk level act as they do in a
    /// [`Check`](crate::level::Check). Otherwise they are plain floor, with a warning.
    pub fn as_played(self, as_played: bool) -> Self {
        Self { as_played, ..self }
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
        let map = self.read_noting(bytes, path, &reading)?;
        Ok(MapFile { notes: reading.finish(), ..map })
    }

    /// Leaves the notes in `reading`, which may be that of a file that names this map.
    pub(super) fn read_noting(
        &self,
        bytes: &[u8],
        path: &Path,
        reading: &Reading,
    ) -> Result<MapFile> {
        let mut map = self.read_map(bytes, path, reading)?;
        if self.metres && map.frame.is_none() {
            let fault = "needs a ROS map's YAML file, which gives its resolution";
            return Err(Error::of_option("metres", fault));
        }
        if let Some(path) = &self.moves {
            read_moves(&reading.read_given(path)?, &mut map.grid)
                .map_err(|error| error.in_file(path.display()))?;
        }
        if let Some(path) = &self.links {
            read_links(
                &reading.read_given(path)?,
                map.frame.filter(|_| self.metres),
                &mut map.grid,
            )
            .map_err(|error| error.in_file(path.display()))?;
        }
        Ok(map)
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
            #[cfg(feature = "editors")]
            (None | Some(MapFormat::Text), None)
                if editors::takes_as_text(self.rules.as_ref(), &text) =>
            {
                MapFormat::Editor
            }
            (given, seen) => given.or(seen).unwrap_or_else(|| MapFormat::of_text(&text)),
        };
        self.require_options_fit(format)?;
        let grid = match format {
            MapFormat::Numbers if bytes.starts_with(NPY_MAGIC) => read_npy(bytes, self.meaning())?,
            #[cfg(feature = "images")]
            MapFormat::Image => {
                super::image::read_walls(if binary.is_some() { bytes } else { text.as_bytes() })?
            }
            #[cfg(feature = "ros")]
            MapFormat::Ros => return super::ros::read(&exact, path, &self.costmap, reading),
            #[cfg(feature = "editors")]
            MapFormat::Editor => {
                let (rules, level) = (self.rules.as_ref(), self.level.as_deref());
                return editors::read_map(&exact, path, rules, level, self.as_played, reading);
            }
            _ => {
                let lacking = || format!("this build has no reader for maps of the kind {format}");
                return self.read_cells(format, &text).ok_or_else(|| Error::invalid(lacking()))?;
            }
        };
        Ok(MapFile::plain(grid))
    }

    /// None unless `format` writes its cells out, as characters or as numbers.
    fn read_cells(&self, format: MapFormat, text: &str) -> Option<Result<MapFile>> {
        Some(match format {
            MapFormat::Text => characters::read_text(text),
            MapFormat::MovingAi => characters::read_moving_ai(text).map(MapFile::plain),
            MapFormat::Numbers if IS_LEAN => {
                Err(with_remedy(Error::invalid("the map is a table of numbers: ")))
            }
            MapFormat::Numbers => read_numbers(text, self.meaning()).map(MapFile::plain),
            _ => return None,
        })
    }

    fn meaning(&self) -> Meaning {
        if self.weights { Meaning::Weights } else { Meaning::Walls }
    }

    fn require_options_fit(&self, format: MapFormat) -> Result<()> {
        let options = [
            (self.weights, "weights", MapFormat::Numbers),
            (self.costmap.radius.is_some(), "radius", MapFormat::Ros),
            (self.costmap.inflation.is_some(), "inflation", MapFormat::Ros),
            (!self.costmap.keepouts.is_empty(), "keepout", MapFormat::Ros),
            (self.costmap.speed.is_some(), "speed", MapFormat::Ros),
            (self.costmap.unknown, "unknown", MapFormat::Ros),
            (self.costmap.nav2.is_some(), "nav2", MapFormat::Ros),
            #[cfg(feature = "editors")]
            (self.rules.is_some(), "rules", MapFormat::Editor),
            (self.level.is_some(), "level", MapFormat::Editor),
            (self.as_played, "as_played", MapFormat::Editor),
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

/// Reads a map whose cells are written out. It links in no decoder and no other reader, which are
/// several times the size of routing itself.
#[cfg(feature = "schema")]
pub(crate) fn read_plain_map(text: &str, weights: bool) -> Result<MapFile> {
    let (reader, text) = (MapReader::new().weights(weights), tidy(text));
    if text.trim_ascii_start().is_empty() {
        return Err(empty());
    }
    let format = MapFormat::of_text(&text);
    reader.require_options_fit(format)?;
    let other = || Error::invalid(format!("this is a map of the kind {format}; load it as a file"));
    reader.read_cells(format, &text).ok_or_else(other)?
}

fn empty() -> Error {
    Error::invalid("the map is empty")
}
