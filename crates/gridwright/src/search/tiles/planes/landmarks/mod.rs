//! ALT for a directed graph, where the cost from a landmark says nothing of the cost to it.
//!
//! Half of the landmarks keep the costs *from* them: a state that is nearer to one than the goal is
//! has the difference still to pay. The others keep the costs *to* them: so has a state that is
//! farther from one. Costs are kept on borders alone, for each plane that can cross there. They serve
//! forward searches, and stay valid while no move is cheaper than it was.

mod guide;

use std::array;

pub(crate) use guide::DirectedGuide;

use super::border::edge;
use super::{PlaneRules, Planes, headings};
use crate::search::tiles::{
    Aligned, Line, PITCH, Side, State, Terrain, TileFlood, TilePos, VERTICAL,
};
use crate::search::vector::{Cost, Kernel, LANES, Row};
use crate::search::{Direction, resize_or_refuse};
use crate::{Pos, Result};

/// Even ones keep the costs from them, and odd ones the costs to them.
const COUNT: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct DirectedLandmarks<C> {
    /// By [`slot`], and then by landmark.
    costs: Vec<Aligned<[Line<C>; COUNT]>>,
}

/// The planes that do not run along `side`.
#[inline(always)]
fn planes_across<const N: usize>(side: Side) -> impl Iterator<Item = usize> {
    (0..N).filter(move |plane| plane % (N / 2) != N / 4 * (1 - side.axis()))
}

/// Where the costs of one such plane on one border are kept.
#[inline(always)]
fn slot<const N: usize>(owner: usize, side: Side, plane: usize) -> usize {
    // Counted from the one after a plane that runs along the border.
    let after = (plane + N - 1 - N / 4 * (1 - side.axis())) % N;
    (2 * owner + side.axis()) * (N - 2) + after - after / (N / 2)
}

fn slots<const N: usize>(terrain: &Terrain) -> usize {
    terrain.len() * 2 * (N - 2)
}

impl<C: Cost> DirectedLandmarks<C> {
    /// No cost that is kept is greater, so a key this close to infinity proves that there is no route.
    pub(super) fn dearest() -> u64 {
        C::INFINITE.wide() / 3
    }

    /// The memory that they take.
    pub(crate) fn bytes_for<const N: usize>(terrain: &Terrain) -> usize {
        slots::<N>(terrain) * size_of::<[Line<C>; COUNT]>()
    }

    /// Spreads landmarks over the states that can both reach `first` and be reached from it, each as
    /// far as possible from those before it. Gives up if costs are too large for `C`.
    pub(crate) fn new<const N: usize>(
        rules: &PlaneRules<'_>,
        first: Pos,
        flood: &mut TileFlood<Planes<C, N>>,
    ) -> Result<Option<Self>> {
        let mut borders_from = |cell, direction| -> Result<_> {
            rules.interrupt.check()?;
            let rules = &PlaneRules { direction, ..*rules };
            let seeds = Vec::from_iter(headings(N).iter().map(|&way| State { cell, way, cost: 0 }));
            let search = rules.search(&seeds, None);
            flood.fill(&search)?;
            let fits = flood.dearest(&search, &[], rules.dearest_move) < Self::dearest();
            Ok(fits.then(|| rules.width.run(CopyBorders { flood, terrain: rules.terrain })))
        };
        let Some(mut nearest) = borders_from(first, Direction::Forward)? else { return Ok(None) };
        let Some(inward) = borders_from(first, Direction::Backward)? else { return Ok(None) };
        for (near, &back) in nearest.as_flattened_mut().iter_mut().zip(inward.as_flattened()) {
            // A state that is not joined both ways is never the farthest.
            *near = if back.max(*near) == C::INFINITE { C::ZERO } else { *near };
        }
        let mut costs = Vec::new();
        resize_or_refuse(&mut costs, nearest.len(), Aligned([[C::INFINITE; LANES]; COUNT]))?;
        for landmark in 0..COUNT {
            let Some(cell) = farthest::<C, N>(rules.terrain, &nearest) else { return Ok(None) };
            let direction = [Direction::Forward, Direction::Backward][landmark % 2];
            let Some(found) = borders_from(cell, direction)? else { return Ok(None) };
            for ((kept, near), found) in costs.iter_mut().zip(&mut nearest).zip(found) {
                kept.0[landmark] = found;
                *near = array::from_fn(|lane| near[lane].min(found[lane]));
            }
        }
        Ok(Some(Self { costs }))
    }
}

/// Copies the costs of a filled flood into the order of [`slot`].
struct CopyBorders<'a, C: Cost, const N: usize> {
    flood: &'a TileFlood<Planes<C, N>>,
    terrain: &'a Terrain,
}

impl<C: Cost, const N: usize> Kernel<C> for CopyBorders<'_, C, N> {
    type Output = Vec<Line<C>>;

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) -> Vec<Line<C>> {
        let Self { flood, terrain } = self;
        let mut borders = vec![[C::INFINITE; LANES]; slots::<N>(terrain)];
        for index in 0..terrain.len() {
            let tile = terrain.tile(index);
            for side in [Side(0), Side(1)] {
                if !terrain.is_inner_side(tile, side) {
                    continue;
                }
                let both = [(index, side), (terrain.beyond(tile, side), side.opposite())];
                for plane in planes_across::<N>(side) {
                    let line = &mut borders[slot::<N>(index, side, plane)];
                    for (tile, side) in both {
                        if let Some(costs) = flood.frontier.get(tile) {
                            edge::<R, N>(&costs.planes, plane, side).lower(line);
                        }
                    }
                    // Each end of a border lies in two more tiles.
                    for lane in [0, PITCH] {
                        let cell = on_border(tile, side, lane);
                        if cell.x < terrain.width && cell.y < terrain.height {
                            line[lane] = flood.cost(terrain, cell, headings(N)[plane]);
                        }
                    }
                }
            }
        }
        borders
    }
}

/// The cell on a border with the greatest of these costs, unless all are 0.
fn farthest<C: Cost, const N: usize>(terrain: &Terrain, costs: &[Line<C>]) -> Option<Pos> {
    let greatest = C::greatest_finite(costs.as_flattened()).filter(|&cost| cost > C::ZERO)?;
    let has_it = |line: &Line<C>| line.iter().fold(false, |any, &cost| any | (cost == greatest));
    let slot = costs.iter().position(has_it)?;
    let (border, lane) = (slot / (N - 2), costs[slot].iter().position(|&cost| cost == greatest)?);
    Some(on_border(terrain.tile(border / 2), Side(border % 2), lane))
}

/// Of a tile's top or left side.
#[inline(always)]
fn on_border(tile: TilePos, side: Side, lane: usize) -> Pos {
    tile.origin.offset(if side.axis() == VERTICAL { (lane as i32, 0) } else { (0, lane as i32) })
}
