//! A map that is ready for searches, and its positions in its user's terms.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use super::bodies::Bodies;
use super::labels::Labels;
use super::notation::ROW_FIRST;
use super::{Movement, Notation, Point, count_threads};
use crate::formats::{Frame, QueryReader};
use crate::grid::BitRows;
use crate::route::Map;
use crate::search::Workers;
use crate::{Error, ErrorKind, Grid, Interrupt, Pos, Result};

/// A map that is ready for searches, with what is needed to talk about it in its user's terms.
#[derive(Clone, Debug)]
pub struct Site {
    /// What the file holds that was not understood. They are errors so that they can name options.
    pub warnings: Vec<Error>,
    /// The other files that the map names, which no output may replace.
    pub linked_files: Vec<PathBuf>,
    /// Where a ROS map lies in the world.
    pub frame: Option<Frame>,
    pub(super) starts: Vec<Pos>,
    pub(super) goals: Vec<Pos>,
    pub(super) bodies: Bodies,
    pub(super) notation: Notation,
    /// The options that closed cells which the file leaves open.
    pub(super) closers: Vec<&'static str>,
    pub(super) opens_unknown: bool,
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    pub(super) kept_out: Option<Arc<BitRows>>,
    /// The payback that batches have missed since the last one optimized. Copies share it.
    pub(super) missed: Arc<AtomicU64>,
    pub(super) json_labels: OnceLock<Labels>,
    pub(super) plain_labels: OnceLock<Labels>,
}

impl Site {
    /// Prepares a grid that comes from no file.
    pub fn new(grid: Grid, notation: Notation) -> Self {
        Self::of_map(Map::new(grid), notation)
    }

    pub(super) fn of_map(map: Map, notation: Notation) -> Self {
        Self {
            warnings: Vec::new(),
            linked_files: Vec::new(),
            frame: None,
            starts: Vec::new(),
            goals: Vec::new(),
            bodies: Bodies::new(map),
            notation,
            closers: Vec::new(),
            opens_unknown: false,
            kept_out: None,
            missed: Arc::default(),
            json_labels: OnceLock::new(),
            plain_labels: OnceLock::new(),
        }
    }

    /// How its positions are written.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// The cells as they are now.
    pub fn grid(&self) -> &Grid {
        self.bodies.grid()
    }

    /// Makes `change` to the map of each body that is kept.
    pub fn edit(&mut self, change: impl Fn(&mut Map) -> Result<()>) -> Result<()> {
        self.bodies.edit(change)
    }

    /// Whether it has been [prepared](Self::prepare), or even [optimized](Self::optimize).
    pub fn is_prepared(&self, movement: &Movement, optimized: bool) -> Result<bool> {
        let rules = optimized.then(|| movement.rules()).transpose()?;
        Ok(self.bodies.has(&movement.body(self.frame)?, rules))
    }

    /// Keeps a map for the body of `movement`, which each request would otherwise prepare anew.
    pub fn prepare(&mut self, movement: &Movement) -> Result<()> {
        let kept = self.bodies.keep(&movement.body(self.frame)?);
        // The first question about a footprint finds where it fits.
        kept.map.fits((0, 0), None, &movement.rules()?);
        Ok(())
    }

    /// The same, but quick if it has been done.
    pub fn prepare_if_needed(&mut self, movement: &Movement) -> Result<()> {
        if self.is_prepared(movement, false)? { Ok(()) } else { self.prepare(movement) }
    }

    /// Keeps a map that is [optimized](Map::optimize_until) for `movement`. That uses all cores,
    /// unless `threads` says fewer.
    pub fn optimize(
        &mut self,
        movement: &Movement,
        threads: Option<NonZero<usize>>,
        interrupt: &Interrupt,
    ) -> Result<()> {
        let (rules, threads) = (movement.rules()?, count_threads(threads, usize::MAX));
        let kept = self.bodies.keep(&movement.body(self.frame)?);
        match kept.optimize(rules, Workers { threads, interrupt }) {
            // Each thread takes memory of its own.
            Err(error) if error.kind() == ErrorKind::TooLarge && threads > 1 => {
                kept.optimize(rules, Workers { threads: 1, interrupt })
            }
            done => done,
        }
    }

    /// The same, but where memory is short the map stays as it is.
    pub fn optimize_if_room(
        &mut self,
        movement: &Movement,
        threads: Option<NonZero<usize>>,
        interrupt: &Interrupt,
    ) -> Result<()> {
        match self.optimize(movement, threads, interrupt) {
            Err(error) if error.kind() == ErrorKind::TooLarge => Ok(()),
            done => done,
        }
    }

    /// Tells the keepout zones from the walls in a picture of this map.
    #[cfg(feature = "render")]
    pub fn mark_keepout(&self, picture: crate::render::Picture) -> crate::render::Picture {
        // An edit may have opened some.
        picture.with_keepout(self.keepout_zones().filter(|&cell| !self.grid().is_open(cell)))
    }

    /// A reader of files of positions on this map.
    pub fn query_reader(&self) -> QueryReader {
        QueryReader::new(self.grid()).metres(self.notation.frame())
    }

    /// The cell at `point`, which an error calls `what`.
    pub fn cell(&self, what: &str, point: Point) -> Result<Pos> {
        self.notation.cell(self.grid(), what, point).map_err(|error| match self.notation {
            Notation::ColumnRow if self.frame.is_some() => {
                error.then("; give a cell, or add ").option("metres")
            }
            _ => error,
        })
    }

    /// The start that is `given`, or else the one that the map marks.
    pub(super) fn start(&self, given: Option<Point>) -> Result<Pos> {
        match (given, &self.starts[..]) {
            (Some(point), _) => self.cell("the start", point),
            (None, &[only]) => Ok(only),
            (None, []) => Err(unmarked("start", 'S', "from")),
            (None, &[a, b, ..]) => {
                let (a, b) = (self.name(a), self.name(b));
                let cause = format!("both {a} and {b} are marked as the start; choose with ");
                Err(Error::invalid(cause).option("from"))
            }
        }
    }

    /// The goals that are `given`, or else those that the map marks. There is at least one.
    pub(super) fn goals(&self, given: &[Point]) -> Result<Vec<Pos>> {
        match (given, &self.goals[..]) {
            ([], []) => Err(unmarked("goal", 'E', "to")),
            ([], marked) => Ok(marked.to_vec()),
            _ => given.iter().map(|&point| self.cell("the goal", point)).collect(),
        }
    }

    /// Refuses a cell that is off the map.
    pub(super) fn inside(&self, what: &str, cell: Pos) -> Result<()> {
        if self.grid().contains(cell) { Ok(()) } else { Err(self.closed(what, cell)) }
    }

    /// Refuses a cell that is not open.
    pub(super) fn open(&self, what: impl std::fmt::Display, cell: Pos) -> Result<()> {
        if self.grid().is_open(cell) { Ok(()) } else { Err(self.closed(&what.to_string(), cell)) }
    }

    /// An error of the library, with its cells as this site's user would write them.
    pub fn reworded(&self, error: Error) -> Error {
        error.reworded(|words| self.notation.reword(words))
    }

    /// Says why a cell is not open.
    #[cold]
    pub(super) fn closed(&self, what: &str, cell: Pos) -> Error {
        if let Err(off_the_map) = self.cell(what, self.notation.point(cell)) {
            return off_the_map;
        }
        let closes_unknown = self.frame.is_some() && !self.opens_unknown;
        let unknown = if closes_unknown { " or in unknown space" } else { "" };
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

    /// Each writes a cell as an item of a JSON list, with its comma.
    pub(super) fn json_labels(&self) -> &Labels {
        self.json_labels.get_or_init(|| Labels::new(self, ["[", "],"]))
    }
}

/// Asks for the option that gives an end which the map does not mark.
fn unmarked(what: &str, letter: char, option: &str) -> Error {
    Error::invalid(format!("the map marks no {what} ({letter}); give ")).option(option).then(" X,Y")
}
