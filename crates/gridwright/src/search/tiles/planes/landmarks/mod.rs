//! ALT for a directed graph, where the cost from a landmark says nothing of the cost to it.
//!
//! Half of the landmarks keep the costs *from* them: a state that is nearer to one than the goal is
//! has the difference still to pay. The others keep the costs *to* them: so has a state that is
//! farther from one. Costs are kept on borders alone, for each plane that can cross there. They serve
//! forward searches, and stay valid while no move is cheaper than it was.

mod guide;

pub(crate) use guide::DirectedGuide;

use super::border::edge;
use super::{PlaneRules, Planes, headings};
use crate::search::tiles::placing::{
    BorderFlood, BorderTable, COUNT, Placing, blank_lines, on_border,
};
use crate::search::tiles::{Line, PITCH, Side, State, Terrain, TileFlood, TileKernel};
use crate::search::vector::{Cost, Kernel, LANES, Row};
use crate::search::{Direction, Workers};
use crate::{Pos, Result};

#[derive(Clone, Debug)]
pub(crate) struct DirectedLandmarks<C> {
    /// By [`slot`]. Even landmarks keep the costs from them, and odd ones the costs to them.
    costs: BorderTable<C>,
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

impl<C: Cost> DirectedLandmarks<C> {
    /// No cost that is kept is greater, so a key this close to infinity proves that there is no route.
    pub(super) fn dearest() -> u64 {
        C::INFINITE.wide() / 3
    }

    /// The memory that they take.
    pub(crate) fn bytes_for<const N: usize>(terrain: &Terrain) -> usize {
        terrain.border_owners().saturating_mul(2 * (N - 2) * size_of::<[Line<C>; COUNT]>())
    }

    /// Spreads landmarks over the states that can both reach `first` and be reached from it. Gives
    /// up if costs are too large for `C`.
    pub(crate) fn new<const N: usize>(
        rules: &PlaneRules<'_>,
        first: Pos,
        mut flood: TileFlood<Planes<C, N>>,
        workers: Workers<'_>,
    ) -> Result<Option<Self>> {
        workers.interrupt.check()?;
        let (terrain, either_way) = (rules.terrain, EitherWay::<N>(rules));
        let [mut outward, mut inward] =
            [blank_lines(terrain, N - 2)?, blank_lines(terrain, N - 2)?];
        if !either_way.fill(&mut flood, 0, first, &mut outward)?
            || !either_way.fill(&mut flood, 1, first, &mut inward)?
        {
            return Ok(None);
        }
        for (out, back) in outward.as_flattened_mut().iter_mut().zip(inward.into_flattened()) {
            *out = if back == C::INFINITE { back } else { *out };
        }
        let placing = Placing::new(terrain, rules.least, outward);
        Ok(placing.finish(&either_way, flood, workers)?.map(|costs| Self { costs }))
    }
}

/// Floods from an even landmark, and toward an odd one.
struct EitherWay<'a, const N: usize>(&'a PlaneRules<'a>);

impl<C: Cost, const N: usize> BorderFlood<C> for EitherWay<'_, N> {
    type Scratch = TileFlood<Planes<C, N>>;
    const SLOTS_PER_BORDER: usize = N - 2;

    fn bytes_per_tile(&self) -> usize {
        size_of_val(&Planes::<C, N>::UNREACHED)
    }

    fn fill(
        &self,
        flood: &mut Self::Scratch,
        landmark: usize,
        cell: Pos,
        borders: &mut [Line<C>],
    ) -> Result<bool> {
        let direction = [Direction::Forward, Direction::Backward][landmark % 2];
        let rules = &PlaneRules { direction, ..*self.0 };
        let seeds = Vec::from_iter(headings(N).iter().map(|&way| State { cell, way, cost: 0 }));
        let search = rules.search(&seeds, None);
        flood.fill(&search)?;
        rules.width.run(CopyBorders { flood, terrain: rules.terrain, borders });
        Ok(flood.dearest(&search, &[], rules.dearest_move) < DirectedLandmarks::<C>::dearest())
    }
}

/// Copies the costs of a filled flood into the order of [`slot`].
struct CopyBorders<'a, C: Cost, const N: usize> {
    flood: &'a TileFlood<Planes<C, N>>,
    terrain: &'a Terrain,
    borders: &'a mut [Line<C>],
}

impl<C: Cost, const N: usize> Kernel<C> for CopyBorders<'_, C, N> {
    type Output = ();

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) {
        let Self { flood, terrain, borders } = self;
        borders.fill([C::INFINITE; LANES]);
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
    }
}
