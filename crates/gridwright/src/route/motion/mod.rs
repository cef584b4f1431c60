//! The model of movement: what one move or one turn costs, at one cell.
//!
//! A state is a cell and the way faced. A *drive* is a move to a neighbour, forward or backing. A
//! *hop* is a link, or a drive onto a teleporter with the jump that follows. Between two moves comes
//! at most one turn. The general search walks this model, and the planes kernel is cut from it.

mod bounds;

pub(super) use bounds::Pace;

use super::body::Clearance;
use super::{Gait, Leg, Map, Rules};
use crate::search::Direction;
use crate::{Error, Grid, Heading, Pos, Result};

#[derive(Clone, Copy)]
pub(super) struct Motion<'a> {
    pub(super) map: &'a Map,
    /// The positions, which are the map's cells unless the body is a square.
    pub(super) grid: &'a Grid,
    pub(super) rules: &'a Rules,
    /// Where a footprint fits, if the body has one.
    pub(super) clearance: Option<&'a Clearance>,
}

/// One move, as seen from the end that a search has reached.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) far: Pos,
    pub(super) cost: f64,
    pub(super) gait: Gait,
    /// The one that it steps onto.
    pub(super) teleporter: Option<Pos>,
}

impl<'a> Motion<'a> {
    /// Refuses rules that are wrong in themselves, or for this map.
    #[inline]
    pub(super) fn new(map: &'a Map, rules: &'a Rules) -> Result<Self> {
        rules.validate()?;
        map.require_suits(rules)?;
        Ok(Self::trusting(map, rules))
    }

    #[inline]
    pub(super) fn trusting(map: &'a Map, rules: &'a Rules) -> Self {
        Self { map, grid: &map.grid, rules, clearance: map.clearance(rules.diagonal) }
    }

    /// Whether every heading of a cell is as good as every other.
    pub(super) fn turns_are_free(&self) -> bool {
        self.rules.turns_are_free() && self.clearance.is_none()
    }

    /// With no heading, whether it fits at any.
    #[inline]
    pub(super) fn fits(&self, cell: Pos, heading: Option<Heading>) -> bool {
        let Some(clearance) = self.clearance else { return self.grid.is_open(cell) };
        let headings = heading.as_ref().map_or(self.rules.headings(), std::slice::from_ref);
        headings.iter().any(|&heading| clearance.stands(heading).get(cell))
    }

    #[inline]
    pub(super) fn require_end(
        &self,
        what: &str,
        cell: Pos,
        heading: Option<Heading>,
    ) -> Result<()> {
        if self.fits(cell, heading) { Ok(()) } else { self.refuse_end(what, cell, heading) }
    }

    #[cold]
    fn refuse_end(&self, what: &str, cell: Pos, heading: Option<Heading>) -> Result<()> {
        self.grid.require_inside(what, cell)?;
        Err(Error::invalid(match heading.filter(|_| self.fits(cell, None)) {
            _ if !self.map.grid().is_open(cell) => {
                format!("{what} {cell} is on a wall; choose an open cell")
            }
            Some(heading) => format!("the body does not fit at {what} {cell} facing {heading}"),
            None => format!("the body does not fit at {what} {cell}"),
        }))
    }

    /// Infinite if it is forbidden. It is the same both ways.
    #[inline]
    pub(super) fn turn(&self, cell: Pos, from: Heading, to: Heading) -> f64 {
        let is_clear = match from.eighths_to(to) {
            _ if self.clearance.is_none() => true,
            0 => self.fits(cell, Some(from)),
            1..4 => self.can_turn_clockwise(cell, from, to),
            4 => self.can_turn_clockwise(cell, from, to) || self.can_turn_clockwise(cell, to, from),
            _ => self.can_turn_clockwise(cell, to, from),
        };
        if is_clear { self.rules.turn_cost(from, to) } else { f64::INFINITY }
    }

    pub(super) fn can_turn_clockwise(&self, cell: Pos, from: Heading, to: Heading) -> bool {
        let passed =
            self.rules.headings().iter().filter(|&&it| from.eighths_to(it) < from.eighths_to(to));
        self.clearance.is_none_or(|clear| passed.into_iter().all(|&it| clear.turns(it).get(cell)))
    }

    /// The cost of a drive toward `way`, if nothing but a wall at one of its ends could forbid it.
    #[inline]
    pub(super) fn drive(&self, from: Pos, facing: Heading, way: Heading) -> Option<f64> {
        let (grid, to) = (self.grid, from.offset(way.delta()));
        let mut cost = self.rules.step * grid.entry_weight(to);
        if way.is_diagonal() {
            let beside = [Pos::new(from.x, to.y), Pos::new(to.x, from.y)];
            let walls = beside.into_iter().filter(|&cell| !grid.is_open(cell)).count();
            cost *= (walls as u32 <= self.rules.corners).then(|| self.rules.diagonal_factor())?;
        }
        if way != facing {
            cost *= self.rules.backing?;
        }
        let rear = if way == facing { from } else { to };
        let is_clear = self.clearance.is_none_or(|clearance| clearance.moves(facing).get(rear));
        (is_clear && grid.allows(from, way)).then(|| cost * grid.move_factor(from, way))
    }

    /// Every move that leaves `cell` while facing this way, or in a backward search that enters it.
    #[inline]
    pub(super) fn moves(
        &self,
        cell: Pos,
        facing: Heading,
        direction: Direction,
        mut each: impl FnMut(Move),
    ) {
        self.drives(cell, facing, direction, |drive| {
            if self.grid.teleporter(direction.order(cell, drive.far).1).is_none() {
                each(drive);
            }
        });
        if self.grid.ways().have_links() {
            self.hops(cell, facing, direction, each);
        }
    }

    /// Teleporters count as floor.
    #[inline]
    fn drives(&self, cell: Pos, facing: Heading, direction: Direction, mut each: impl FnMut(Move)) {
        let gaits = [(Gait::Forward, facing), (Gait::Backward, facing.opposite())];
        for &(gait, way) in &gaits[..1 + usize::from(self.rules.backing.is_some())] {
            let far = cell.offset(direction.along(way).delta());
            if self.grid.is_open(far)
                && let Some(cost) = self.drive(direction.order(cell, far).0, facing, way)
            {
                each(Move { far, cost, gait, teleporter: None });
            }
        }
    }

    pub(super) fn hops(
        &self,
        cell: Pos,
        facing: Heading,
        direction: Direction,
        mut each: impl FnMut(Move),
    ) {
        let (ways, fits) = (self.grid.ways(), |cell| self.fits(cell, Some(facing)));
        let link = |(far, cost)| Move { far, cost, gait: Gait::Link, teleporter: None };
        let and_jump = |drive: Move, at, far| Move {
            far,
            cost: drive.cost + self.rules.step,
            teleporter: Some(at),
            ..drive
        };
        if direction == Direction::Forward {
            ways.links.leaving(cell).filter(|&(far, _)| fits(far)).map(link).for_each(&mut each);
            self.drives(cell, facing, direction, |drive| {
                if let Some(to) = self.grid.teleporter(drive.far).filter(|&to| fits(to)) {
                    each(and_jump(drive, drive.far, to));
                }
            });
        } else {
            ways.links.entering(cell).filter(|&(far, _)| fits(far)).map(link).for_each(&mut each);
            for (at, _) in ways.teleporters.entering(cell).filter(|&(at, _)| fits(at)) {
                self.drives(at, facing, direction, |drive| each(and_jump(drive, at, drive.far)));
            }
        }
    }

    /// Adds the cheapest move that takes a search from `near` to `far`, at any of `facings`, to legs
    /// that are listed back toward its seed. There is such a move.
    pub(super) fn add_cheapest_move(
        &self,
        [near, far]: [Pos; 2],
        facings: &[Heading],
        direction: Direction,
        legs: &mut Vec<Leg>,
    ) {
        let mut best: Option<(Move, Heading)> = None;
        for &facing in facings {
            self.moves(near, facing, direction, |next| {
                if next.far == far && best.is_none_or(|(best, _)| next.cost < best.cost) {
                    best = Some((next, facing));
                }
            });
        }
        let (Move { gait, teleporter, .. }, facing) = best.expect("the search made such a move");
        let (from, to) = direction.order(near, far);
        let first = Some(Leg { from, to: teleporter.unwrap_or(to), facing, gait });
        let jump = teleporter.map(|at| Leg { from: at, to, facing, gait: Gait::Teleport });
        legs.extend(<[_; 2]>::from(direction.order(jump, first)).into_iter().flatten());
    }
}
