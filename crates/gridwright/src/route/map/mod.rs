//! A grid, prepared for routing.

mod census;
mod edits;
mod opened;
mod splits;

use std::sync::OnceLock;

pub(super) use census::Summary;
pub(super) use opened::Opened;

use super::body::{Body, Clearance, Shape, squares};
use super::fast::Prepared;
use super::{Motion, Query, Route, Router, Rules};
use crate::grid::{BitRows, Region};
use crate::lean::IS_LEAN;
use crate::search::{Components, Workers, get_or_make, require_room};
use crate::{Error, ErrorKind, Grid, Heading, Interrupt, Pos, Result};
use census::{Census, MoveCensus};
use opened::History;
use splits::Splits;

/// Enough for weights, dead ends and landmarks together, and twice as much is for real weights.
const AMPLE_BYTES_PER_CELL: usize = 32;
/// For the small allocations, which abort where they fail.
const SPARE_BYTES: usize = 8 << 20;

/// A [`Grid`] prepared for routing one [`Body`]. Threads can share it, and cells can change between
/// queries.
#[derive(Clone, Debug)]
pub struct Map {
    /// The positions that searches see. They are the cells, unless the body is a square.
    pub(super) grid: Grid,
    square: Option<Box<Square>>,
    body: Body,
    /// Of a footprint, for four headings and for eight, each made when first needed.
    clearances: [OnceLock<Clearance>; 2],
    pub(super) weights: Summary,
    /// Of the moves that are allowed.
    pub(super) factors: Summary,
    censuses: (Census, MoveCensus),
    pub(super) components: Components,
    /// None until a cell closes.
    pub(super) splits: Option<Splits>,
    pub(super) prepared: Prepared,
    /// Whether a cell has changed since the map was last prepared as a whole.
    edited: bool,
    history: History,
}

/// What a square body makes its positions from.
#[derive(Clone, Debug)]
struct Square {
    size: u32,
    cells: Grid,
    fits: BitRows,
}

impl Map {
    /// Prepares `grid` for a point, in time that grows with its area.
    pub fn new(grid: Grid) -> Self {
        Self::with_body(grid, Body::point())
    }

    /// Prepares `grid` for `body`. As in Nav2, a footprint sets the inscribed radius of any inflation.
    pub fn with_body(mut grid: Grid, body: Body) -> Self {
        let mut square = None;
        match body.shape() {
            Shape::Point => {}
            Shape::Square(size) => {
                let (size, width, height) = (*size, grid.width(), grid.height());
                let positions = grid.without_inflation();
                let (cells, mut fits) =
                    (std::mem::replace(&mut grid, positions), BitRows::new(width, height));
                squares(cells.open_rows(), size, Region::whole(width, height), &mut fits);
                cells
                    .open_rows()
                    .ones()
                    .filter(|&it| !fits.get(it))
                    .for_each(|it| grid.put(it, 0.0));
                square = Some(Box::new(Square { size, cells, fits }));
            }
            Shape::Footprint(footprint) => grid.set_inscribed_radius(footprint.inscribed_radius()),
        }
        let censuses = (Census::new(&grid), MoveCensus::new(&grid));
        let weights = censuses.0.total;
        Self {
            square,
            body,
            clearances: Default::default(),
            weights,
            factors: censuses.1.total(&grid),
            censuses,
            components: Components::new(grid.open_rows()),
            splits: None,
            prepared: Prepared::new(&grid, &weights),
            edited: false,
            history: History::new(),
            grid,
        }
    }

    /// The cells as they are now.
    pub fn grid(&self) -> &Grid {
        self.square.as_ref().map_or(&self.grid, |square| &square.cells)
    }

    /// What moves on it.
    pub fn body(&self) -> &Body {
        &self.body
    }

    /// Whether the body can stand at `cell` with this heading, or with any that the rules have.
    pub fn fits(&self, cell: impl Into<Pos>, heading: Option<Heading>, rules: &Rules) -> bool {
        heading.is_none_or(|heading| rules.headings().contains(&heading))
            && Motion::trusting(self, rules).fits(cell.into(), heading)
    }

    /// Answers one query; `None` means that there is no route. For many, keep a [`Router`].
    pub fn route(&self, query: impl Into<Query>, rules: &Rules) -> Result<Option<Route>> {
        Router::new().route(self, query, rules)
    }

    /// Invests the time of about twenty fields to make later routes under `rules` faster, on most
    /// maps two to five times. It pays from about 160 routes on, and never changes a cost. With
    /// one-way moves, backing or a footprint it takes about a hundred fields. Jumps, breaks, run limits
    /// and a [`Trip`](super::Trip) with stops or several ends do not gain.
    ///
    /// The gain lasts while cells are closed, made heavier, or put back as they were. Routes run at
    /// their ordinary speed while any cell is cheaper than it was, or the weights have another common
    /// unit, and in a maze once a wall has opened. Calling this again does nothing unless the rules or
    /// some cell have changed.
    ///
    /// Diagonal routes with free turns and no weights get a graph of the map's corners, unless those
    /// are very many, and gain two to ten times. Where walls are long, as in rooms and streets, that
    /// is all they get: the gain then fades as closed cells add corners, and rests while any cell
    /// has a weight.
    pub fn optimize_for(&mut self, rules: &Rules) -> Result<()> {
        self.optimize_until(rules, &Interrupt::default())
    }

    /// As [`optimize_for`](Self::optimize_for), unless `interrupt` stops it. The map then answers
    /// as rightly as before, and a later call does the job.
    pub fn optimize_until(&mut self, rules: &Rules, interrupt: &Interrupt) -> Result<()> {
        self.optimize_on(rules, Workers { threads: 1, interrupt })
    }

    pub(crate) fn optimize_on(&mut self, rules: &Rules, workers: Workers<'_>) -> Result<()> {
        rules.validate()?;
        self.require_suits(rules)?;
        if IS_LEAN {
            return Ok(());
        } else if self.edited {
            workers.interrupt.check()?;
            self.require_room_for_another()?;
            *self = Self::with_body(self.grid().clone(), self.body.clone());
        }
        require_room(SPARE_BYTES)?;
        // What is placed must leave room for the searches that it is to speed up.
        let placed =
            Prepared::optimize(self, rules, workers).and_then(|()| require_room(SPARE_BYTES));
        placed.inspect_err(|error| {
            if error.kind() == ErrorKind::TooLarge {
                self.prepared.forget_optimizing();
            }
        })
    }

    /// Making or copying a map aborts if memory runs out, so this asks for the memory first.
    pub(crate) fn require_room_for_another(&self) -> Result<()> {
        let per_cell = AMPLE_BYTES_PER_CELL << u32::from(self.grid.real_weights().is_some());
        require_room(self.grid.area().saturating_mul(per_cell))
    }

    /// Refuses rules that do not go with this map or its body.
    #[inline]
    pub(crate) fn require_suits(&self, rules: &Rules) -> Result<()> {
        let (ways, headings) = (self.grid.ways(), rules.headings().len());
        if let Some(layers) = self.grid.move_layers().filter(|&layers| layers != headings) {
            let with = if rules.diagonal { "with" } else { "without" };
            let fault = format!("has {layers} layers, but needs {headings} {with} ");
            return Err(Error::of_option("moves", fault).option("diagonal"));
        }
        let Some(budget) = rules.budget() else { return Ok(()) };
        let refuse =
            |what| Error::of_option(budget, format!("cannot be used on a map with {what}"));
        Err(match self.body.shape() {
            Shape::Footprint(_) => Error::conflict("footprint", budget),
            Shape::Square(_) if rules.breaks > 0 => Error::conflict("size", "breaks"),
            _ if self.grid.has_moves() => Error::conflict("moves", budget),
            _ if !ways.links.is_empty() => Error::conflict("links", budget),
            _ if ways.arrows().is_some() => refuse("one-way cells"),
            _ if ways.have_links() => refuse("teleporters"),
            _ => return Ok(()),
        })
    }

    #[inline]
    pub(super) fn clearance(&self, diagonal: bool) -> Option<&Clearance> {
        let Shape::Footprint(footprint) = self.body.shape() else { return None };
        let new = || Clearance::new(footprint, self.grid.open_rows(), diagonal);
        Some(get_or_make(&self.clearances[usize::from(diagonal)], new))
    }
}
