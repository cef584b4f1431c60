//! One straight stretch of a route, or one leap, and what it costs.

use super::Rules;
use crate::{Grid, Heading, Pos};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    Forward,
    Backward,
    /// Of a knight.
    Jump,
    Link,
    /// From a teleporter that was just stepped onto.
    Teleport,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leg {
    pub(crate) from: Pos,
    pub(crate) to: Pos,
    pub(crate) facing: Heading,
    pub(crate) gait: Gait,
}

/// A cost in parts that are summed apart, so that it rounds the same however it was found.
#[derive(Clone, Copy, Default)]
pub(super) struct CostSum {
    /// In steps.
    straight: f64,
    /// In diagonal steps.
    diagonal: f64,
    links: f64,
}

impl CostSum {
    pub(super) fn cost(self, rules: &Rules) -> f64 {
        rules.step * (self.straight + self.diagonal * rules.diagonal_factor()) + self.links
    }
}

impl Leg {
    /// Forward. `from` and `to` differ, and share a row, a column or a diagonal.
    #[inline]
    pub(super) fn straight(from: Pos, to: Pos) -> Self {
        Self { from, to, facing: Heading::between(from, to), gait: Gait::Forward }
    }

    /// The legs from corner to corner. A corner may be repeated.
    pub(super) fn through(corners: &[Pos]) -> Vec<Self> {
        let mut legs = Vec::with_capacity(corners.len());
        let pairs = corners.windows(2).filter(|pair| pair[0] != pair[1]);
        legs.extend(pairs.map(|pair| Self::straight(pair[0], pair[1])));
        legs
    }

    /// The direction of travel, unless it is a leap.
    #[inline]
    pub(crate) fn way(&self) -> Option<Heading> {
        match self.gait {
            Gait::Forward => Some(self.facing),
            Gait::Backward => Some(self.facing.opposite()),
            Gait::Jump | Gait::Link | Gait::Teleport => None,
        }
    }

    #[inline]
    pub(crate) fn moves(&self) -> u32 {
        match self.way() {
            Some(_) => self.from.x.abs_diff(self.to.x).max(self.from.y.abs_diff(self.to.y)),
            None => 1,
        }
    }

    /// The cells entered, in order.
    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = Pos> {
        let (dx, dy) = self.way().map_or((0, 0), Heading::delta);
        (1 - self.moves() as i32..1).map(move |back| self.to.offset((dx * back, dy * back)))
    }

    /// The distance covered, in cells. A link covers none.
    pub(super) fn length(&self) -> f64 {
        let (dx, dy) = (self.from.x.abs_diff(self.to.x), self.from.y.abs_diff(self.to.y));
        match self.gait {
            Gait::Link | Gait::Teleport => 0.0,
            _ => (f64::from(dx).powi(2) + f64::from(dy).powi(2)).sqrt(),
        }
    }

    /// Adds its price to `sum`. Its cells must be on `grid`, and unless `is_weighted` they all weigh 1.
    #[inline(always)]
    pub(super) fn pay(&self, grid: &Grid, is_weighted: bool, rules: &Rules, sum: &mut CostSum) {
        let Some(way) = self.way() else {
            match self.gait {
                Gait::Link => sum.links += self.link_cost(grid),
                Gait::Teleport => sum.straight += 1.0,
                _ => sum.straight += grid.entry_weight(self.to),
            }
            return;
        };
        let is_even = !is_weighted && grid.ways().moves(way).is_none();
        let mut weight = if is_even { self.moves().into() } else { self.weight(grid, way) };
        if self.gait == Gait::Backward {
            weight *= rules.backing.unwrap_or(1.0);
        }
        if way.is_diagonal() {
            sum.diagonal += weight;
        } else {
            sum.straight += weight;
        }
    }

    #[inline]
    fn weight(&self, grid: &Grid, way: Heading) -> f64 {
        let weights = self.cells().map(|cell| (cell, grid.entry_weight(cell)));
        match grid.ways().moves(way) {
            None => weights.map(|(_, weight)| weight).sum(),
            Some(factors) => {
                let back = way.opposite().delta();
                weights.map(|(cell, weight)| weight * factors.weight(cell.offset(back))).sum()
            }
        }
    }

    #[cold]
    fn link_cost(&self, grid: &Grid) -> f64 {
        grid.ways()
            .links
            .leaving(self.from)
            .find(|link| link.0 == self.to)
            .map_or(0.0, |link| link.1)
    }
}
