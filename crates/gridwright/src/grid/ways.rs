//! What makes a grid differ by direction: arrows, the cost of each move, links and teleporters.

use super::{Grid, Heading, Links, Pos, Region};
use crate::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(crate) struct Ways {
    /// Row by row, or empty if there has never been one.
    arrows: Vec<Option<Heading>>,
    arrow_count: usize,
    /// By direction, a grid whose weights are the factors of the moves that leave each cell.
    moves: [Option<Box<Grid>>; 8],
    /// By direction, how many factors are not 1. They are counted only without a whole table.
    odd_moves: [usize; 8],
    /// The number of directions in the last whole table of moves.
    layers: Option<usize>,
    pub(crate) links: Links,
    pub(crate) teleporters: Links,
}

impl Ways {
    /// The factors of the moves in one direction, unless they are all 1.
    #[inline]
    pub(crate) fn moves(&self, direction: Heading) -> Option<&Grid> {
        self.moves[direction as usize].as_deref()
    }

    /// The arrow of each cell, row by row, if there are any.
    pub(crate) fn arrows(&self) -> Option<&[Option<Heading>]> {
        (self.arrow_count > 0).then_some(&self.arrows)
    }

    /// Whether a move to a neighbour may be dearer one way than the other, or be forbidden one way.
    #[inline]
    pub(crate) fn are_directed(&self) -> bool {
        self.arrow_count > 0 || self.moves.iter().any(Option::is_some)
    }

    /// Whether a move may join cells that do not touch.
    #[inline]
    pub(crate) fn have_links(&self) -> bool {
        !(self.links.is_empty() && self.teleporters.is_empty())
    }
}

impl Grid {
    /// Makes a cell one-way, or with `None` ordinary again. It can be entered from any side, and a
    /// move leaves it only in the arrow's direction.
    pub fn set_arrow(&mut self, cell: Pos, arrow: Option<Heading>) -> Result<()> {
        self.require_inside("the cell", cell)?;
        if self.arrow(cell) != arrow {
            let (index, area) = (self.index(cell), self.area());
            self.ways.arrows.resize(area, None);
            let old = std::mem::replace(&mut self.ways.arrows[index], arrow);
            self.ways.arrow_count += usize::from(arrow.is_some());
            self.ways.arrow_count -= usize::from(old.is_some());
        }
        Ok(())
    }

    /// The only direction in which a move leaves `cell`, if it is one-way.
    #[inline]
    pub fn arrow(&self, cell: Pos) -> Option<Heading> {
        (self.ways.arrow_count > 0 && self.contains(cell))
            .then(|| self.ways.arrows[self.index(cell)])?
    }

    /// Every one-way cell, row by row.
    pub fn arrows(&self) -> impl Iterator<Item = (Pos, Heading)> {
        let cells = Region::whole(self.width(), self.height()).cells();
        cells.zip(self.ways.arrows().unwrap_or_default()).filter_map(|(at, &way)| Some((at, way?)))
    }

    /// Gives every move a factor: one that leaves a cell in a direction costs that many times as
    /// much, and 0 forbids it. `factor` is asked direction by direction, clockwise from north, and
    /// row by row. The table serves only rules that agree with it on `diagonal`.
    pub fn set_moves(
        &mut self,
        diagonal: bool,
        mut factor: impl FnMut(Pos, Heading) -> f64,
    ) -> Result<()> {
        let directions: &[Heading] = if diagonal { &Heading::EIGHT } else { &Heading::FOUR };
        let (mut moves, mut fault) = (<[Option<Box<Grid>>; 8]>::default(), Ok(()));
        for &direction in directions {
            let layer = Grid::from_weights(self.width(), self.height(), |cell| {
                let factor = factor(cell, direction);
                if fault.is_ok() {
                    fault = require_factor(cell, direction, factor);
                }
                factor
            });
            fault.clone()?;
            moves[direction as usize] = Some(Box::new(layer?));
        }
        (self.ways.moves, self.ways.layers) = (moves, Some(directions.len()));
        Ok(())
    }

    /// Gives one move its factor, as [`set_moves`](Self::set_moves) does for all.
    pub fn set_move(&mut self, cell: Pos, direction: Heading, factor: f64) -> Result<()> {
        self.require_inside("the cell", cell)?;
        require_factor(cell, direction, factor)?;
        let (width, height) = (self.width(), self.height());
        let Ways { moves, odd_moves, layers, .. } = &mut self.ways;
        let (slot, odd) = (&mut moves[direction as usize], &mut odd_moves[direction as usize]);
        let layer = match slot {
            Some(layer) => layer,
            None => slot.insert(Box::new(Grid::from_walls(width, height, |_| false)?)),
        };
        let old = layer.weight(cell);
        layer.put(cell, factor);
        if layers.is_none() {
            *odd = *odd + usize::from(factor != 1.0) - usize::from(old != 1.0);
            slot.take_if(|_| *odd == 0);
        }
        Ok(())
    }

    /// The factor of the move that leaves `cell` in `direction`, which is 1 unless it was set.
    #[inline]
    pub fn move_factor(&self, cell: Pos, direction: Heading) -> f64 {
        self.ways.moves(direction).map_or(1.0, |layer| layer.weight(cell))
    }

    /// Whether neither an arrow nor a factor forbids leaving `cell` in `direction`.
    #[inline]
    pub(crate) fn allows(&self, cell: Pos, direction: Heading) -> bool {
        self.arrow(cell).is_none_or(|arrow| arrow == direction)
            && self.ways.moves(direction).is_none_or(|factors| factors.is_open(cell))
    }

    /// Whether the moves were given a whole table, or any has a factor other than 1.
    pub fn has_moves(&self) -> bool {
        self.ways.moves.iter().any(Option::is_some)
    }

    /// 4 or 8, if the moves were given a whole table.
    pub fn move_layers(&self) -> Option<usize> {
        self.ways.layers
    }

    /// Adds a one-way move between two open cells, at exactly `cost`, which may be 0. It leaves the
    /// heading alone and ignores arrows. Of two links between the same cells, the cheaper stays.
    pub fn add_link(&mut self, from: Pos, to: Pos, cost: f64) -> Result<()> {
        self.require_link(from, to, cost).map(|()| self.put_link(from, to, cost))
    }

    pub(crate) fn require_link(&self, from: Pos, to: Pos, cost: f64) -> Result<()> {
        self.require_ends("link", from, to)?;
        if !(cost >= 0.0 && cost.is_finite()) {
            return Err(Error::invalid(format!(
                "the link from {from} to {to} costs {cost}; a cost is a finite number, 0 or more"
            )));
        }
        Ok(())
    }

    /// Stores a link of sound cost, even if an end is closed.
    pub(crate) fn put_link(&mut self, from: Pos, to: Pos, cost: f64) {
        // Adding 0 takes the sign off −0.
        self.ways.links.add(from, to, cost + 0.0);
    }

    /// Says whether there was such a link.
    pub fn remove_link(&mut self, from: Pos, to: Pos) -> bool {
        self.ways.links.remove(from, to)
    }

    /// The two ends and the cost of every link.
    pub fn links(&self) -> impl Iterator<Item = (Pos, Pos, f64)> {
        self.ways.links.iter()
    }

    /// Whoever steps onto `at` is then moved to `to` at once, for the cost of a step. Starting or
    /// arriving on a teleporter does not set it off. It replaces any that was there.
    pub fn add_teleporter(&mut self, at: Pos, to: Pos) -> Result<()> {
        self.require_ends("teleporter", at, to)?;
        if let Some(old) = self.teleporter(at) {
            self.ways.teleporters.remove(at, old);
        }
        self.ways.teleporters.add(at, to, 0.0);
        Ok(())
    }

    /// The cell and the destination of every teleporter.
    pub fn teleporters(&self) -> impl Iterator<Item = (Pos, Pos)> {
        self.ways.teleporters.iter().map(|(at, to, _)| (at, to))
    }

    /// Where the teleporter at `cell` leads.
    #[inline]
    pub(crate) fn teleporter(&self, cell: Pos) -> Option<Pos> {
        let teleporters = Some(&self.ways.teleporters).filter(|all| !all.is_empty())?;
        teleporters.leaving(cell).next().map(|(to, _)| to)
    }

    #[inline]
    pub(crate) fn ways(&self) -> &Ways {
        &self.ways
    }

    fn require_ends(&self, what: &str, from: Pos, to: Pos) -> Result<()> {
        for (end, cell) in [("start", from), ("end", to)] {
            let end = format!("the {what}'s {end}");
            self.require_inside(&end, cell)?;
            if !self.is_open(cell) {
                return Err(Error::invalid(format!("{end} {cell} is on a wall")));
            }
        }
        Ok(())
    }
}

#[inline]
pub(crate) fn require_factor(cell: Pos, direction: Heading, factor: f64) -> Result<()> {
    if factor >= 0.0 && factor.is_finite() {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "the move {direction} from {cell} has the factor {factor}; a factor is a finite number above 0, or 0 to forbid the move"
    )))
}
