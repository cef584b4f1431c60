//! The options that say how to read a map, and the map that results.

use std::path::PathBuf;
use std::sync::OnceLock;

use serde::Deserialize;

use super::labels::Labels;
use super::{Notation, Point, Source};
use crate::formats::{Frame, MapFormat, MapReader, QueryReader, Resolver};
use crate::route::{Map, Rules};
use crate::{Error, Grid, Interrupt, Pos, Result};

/// How to read a map.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Reading the map"))]
pub struct MapRequest {
    /// The kind of map, if its content misleads: text, numbers, movingai, image, ros or editor
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND"))]
    pub format: Option<MapFormat>,

    /// A numeric map holds the weight of each cell, and 0 is a wall
    #[cfg_attr(feature = "clap", arg(long))]
    pub weights: bool,

    /// ROS: take and give positions in metres, in the map's frame; costs stay per cell
    #[cfg_attr(feature = "clap", arg(long, alias = "meters"))]
    pub metres: bool,

    /// ROS: close the cells whose centre is within R metres of a wall's centre
    #[cfg_attr(feature = "clap", arg(long, value_name = "R"))]
    pub radius: Option<f64>,

    /// ROS: close what this Nav2 keepout mask forbids
    #[cfg_attr(feature = "clap", arg(long, value_name = "MASK.yaml"))]
    pub keepout: Option<PathBuf>,

    /// Tiled, LDtk: what the tiles mean, as for `check`; all but the walls is open
    #[cfg(feature = "editors")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath))]
    pub rules: Option<Source>,

    /// LDtk: the level to read, if the project holds several
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub level: Option<String>,
}

impl MapRequest {
    /// Reads the map, and prepares it for searches. Unless in metres, positions are written as `cells`.
    pub fn open(&self, map: &Source, files: &Resolver, cells: Notation) -> Result<Site> {
        let mut reader = MapReader::new().resolver(files.clone());
        reader = reader.format(self.format).weights(self.weights).radius(self.radius);
        reader = self.keepout.iter().fold(reader, MapReader::keepout);
        reader = self.level.as_deref().into_iter().fold(reader, MapReader::level);
        #[cfg(feature = "editors")]
        if let Some(rules) = &self.rules {
            reader = reader.rules(rules.rules(files)?);
        }
        let file = match map {
            Source::File(path) => reader.load(path)?,
            Source::Content { .. } => map.parse(files, |bytes| reader.read(bytes))?,
        };

        let mut warnings = file.warnings().to_vec();
        let notation = match file.frame() {
            _ if !self.metres => cells,
            Some(frame) => {
                warnings.extend(Some(frame.origin()[2]).filter(|&yaw| yaw != 0.0).map(|yaw| {
                    format!("the origin's yaw of {yaw} is ignored, as by Nav2's costmaps")
                }));
                Notation::Metres(frame)
            }
            None => {
                let fault = "needs a ROS map's YAML file, which gives its resolution";
                return Err(map.blame(Error::of_option("metres", fault)));
            }
        };
        let closers = [self.radius.map(|_| "radius"), self.keepout.as_ref().map(|_| "keepout")];
        Ok(Site {
            warnings,
            linked_files: file.linked_files().to_vec(),
            starts: file.starts().to_vec(),
            goals: file.goals().to_vec(),
            closers: closers.into_iter().flatten().collect(),
            frame: file.frame(),
            ..Site::new(file.into_grid(), notation)
        })
    }
}

/// A map that is ready for searches, with what is needed to talk about it in its user's terms.
#[derive(Clone, Debug)]
pub struct Site {
    /// What the file holds that was not understood.
    pub warnings: Vec<String>,
    /// The other files that the map names, which no output may replace.
    pub linked_files: Vec<PathBuf>,
    /// Where a ROS map lies in the world.
    pub frame: Option<Frame>,
    pub(super) starts: Vec<Pos>,
    pub(super) goals: Vec<Pos>,
    map: Map,
    optimized_for: Option<Rules>,
    notation: Notation,
    /// The options that closed cells which the file leaves open.
    closers: Vec<&'static str>,
    json_labels: OnceLock<Labels>,
    plain_labels: OnceLock<Labels>,
}

impl Site {
    /// From this many routes on, a batch gains by optimizing the map first.
    pub const LARGE_BATCH: usize = 100;

    /// Prepares a grid that comes from no file.
    pub fn new(grid: Grid, notation: Notation) -> Self {
        Self {
            warnings: Vec::new(),
            linked_files: Vec::new(),
            frame: None,
            starts: Vec::new(),
            goals: Vec::new(),
            map: Map::new(grid),
            optimized_for: None,
            notation,
            closers: Vec::new(),
            json_labels: OnceLock::new(),
            plain_labels: OnceLock::new(),
        }
    }

    /// How its positions are written.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// The prepared map.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The prepared map, to change its cells.
    pub fn edit(&mut self) -> &mut Map {
        self.optimized_for = None;
        &mut self.map
    }

    /// Whether [`optimize`](Self::optimize) would do nothing.
    pub fn is_optimized_for(&self, rules: &Rules) -> bool {
        self.optimized_for == Some(*rules)
    }

    /// See [`Map::optimize_until`].
    pub fn optimize(&mut self, rules: &Rules, interrupt: &Interrupt) -> Result<()> {
        self.edit().optimize_until(rules, interrupt)?;
        self.optimized_for = Some(*rules);
        Ok(())
    }

    /// A reader of files of positions on this map.
    pub fn query_reader(&self) -> QueryReader {
        let frame = self.frame.filter(|_| matches!(self.notation, Notation::Metres(_)));
        QueryReader::new(self.map.grid()).metres(frame)
    }

    /// The cell at `point`, which an error calls `what`.
    pub fn cell(&self, what: &str, point: Point) -> Result<Pos> {
        let (x, y) = match (&self.notation, point.0.0, point.1.0) {
            (Notation::Metres(frame), x, y) => {
                return frame.cell((x, y)).map_err(|error| error.within(what));
            }
            (Notation::ColumnRow, x, y) | (Notation::RowColumn, y, x) => (x, y),
        };
        let (cell, grid) = (Pos::new(x as u32, y as u32), self.map.grid());
        if grid.contains(cell) && (x, y) == (cell.x.into(), cell.y.into()) {
            return Ok(cell);
        }
        let (width, height) = (grid.width(), grid.height());
        let error = Error::invalid(format!("{what} {} is ", self.notation.write(point)));
        let error = match self.notation {
            Notation::RowColumn => {
                let shape = format!("off the grid, whose shape is ({height}, {width})");
                return Err(error.then(shape).then(ROW_FIRST));
            }
            _ if x.fract() != 0.0 || y.fract() != 0.0 => error.then("not a column and a row"),
            _ => error.then(format!("off the map, which is {width} wide and {height} high")),
        };
        Err(match self.frame {
            Some(_) => error.then("; give a cell, or add ").option("metres"),
            None => error,
        })
    }

    /// Refuses an end that no route can have.
    #[inline]
    pub fn require_open(&self, what: &str, cell: Pos) -> Result<Pos> {
        if self.map.grid().is_open(cell) { Ok(cell) } else { Err(self.closed(what, cell)) }
    }

    /// The cell at `point`, if a route can end there.
    pub fn end(&self, what: &str, point: Point) -> Result<Pos> {
        self.require_open(what, self.cell(what, point)?)
    }

    #[cold]
    fn closed(&self, what: &str, cell: Pos) -> Error {
        if let Err(off_the_map) = self.cell(what, self.notation.point(cell)) {
            return off_the_map;
        }
        let unknown = if self.frame.is_some() { " or in unknown space" } else { "" };
        let error = Error::invalid(format!("{what} {} is on a wall{unknown}", self.name(cell)));
        let error =
            self.closers.iter().fold(error, |error, name| error.then(", or within ").option(name));
        match self.notation {
            Notation::RowColumn => error.then(ROW_FIRST),
            _ => error.then("; choose an open cell"),
        }
    }

    /// A cell as its user would write it.
    pub fn name(&self, cell: Pos) -> String {
        self.notation.write(self.notation.point(cell))
    }

    /// Writes each of these cells of the map as a space and `X,Y`.
    pub fn write_cells(&self, out: &mut Vec<u8>, cells: &[Pos]) {
        self.plain_labels.get_or_init(|| Labels::new(self, [" ", ""])).write(out, cells);
    }

    /// Writes these cells of the map as a JSON list.
    pub(super) fn write_json(&self, out: &mut Vec<u8>, cells: &[Pos]) {
        out.push(b'[');
        self.json_labels.get_or_init(|| Labels::new(self, ["[", "],"])).write(out, cells);
        out.pop_if(|last| *last == b',');
        out.push(b']');
    }
}

/// Swapped axes are the usual cause of a bad cell in this notation.
const ROW_FIRST: &str = "; a cell is (row, column)";
