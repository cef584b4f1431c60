//! Tighter bounds by ALT: A*, landmarks and the triangle inequality.
//!
//! If the cost from a landmark to the goal exceeds its cost to a cell, the difference must still be
//! paid from that cell; and likewise the other way round. Bounds are asked for only on borders, so
//! only those costs are kept. They stay valid while no cell is cheaper than it was.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the target features")]

use super::axes::{AxisBorders, AxisOptions, relax};
use super::compass::CompassBorders;
use super::placing::{BorderFlood, BorderTable, COUNT, Placing, blank_lines};
use super::{
    Aligned, Borders, Line, Prices, Side, State, Terrain, TilePos, TileSearch, TileTerrain,
};
use crate::search::vector::{Cost, Kernel, LANES, Row, Width, prefetch};
use crate::search::{Direction, Workers};
use crate::{Interrupt, Pos, Result};

#[derive(Clone, Debug)]
pub(crate) struct Landmarks<C> {
    prices: Prices,
    /// With one slot for each border.
    costs: BorderTable<C>,
}

impl<C: Cost> Landmarks<C> {
    /// Spreads landmarks over what `first` reaches. Gives up if costs come near the limit of `C`,
    /// since routes would then overflow.
    pub(crate) fn new(
        terrain: &Terrain,
        prices: Prices,
        width: Width,
        first: Pos,
        workers: Workers<'_>,
    ) -> Result<Option<Self>> {
        workers.interrupt.check()?;
        let outward = Outward { terrain, prices, width, interrupt: workers.interrupt };
        let (mut scratch, mut from_first) = (Default::default(), blank_lines(terrain, 1)?);
        if !outward.fill(&mut scratch, 0, first, &mut from_first)? {
            return Ok(None);
        }
        let placing = Placing::new(terrain, prices.at_lightest(terrain), from_first);
        Ok(placing.finish(&outward, scratch, workers)?.map(|costs| Self { prices, costs }))
    }

    #[inline(always)]
    fn along(&self, owner: usize, axis: usize) -> &[Line<C>; COUNT] {
        &self.costs[2 * owner + axis].0
    }

    /// The memory that landmarks for `terrain` take.
    pub(crate) fn bytes_for(terrain: &Terrain) -> usize {
        terrain.border_owners().saturating_mul(2 * COUNT * size_of::<Line<C>>())
    }

    pub(super) fn guide(
        &self,
        terrain: &Terrain,
        prices: Prices,
        width: Width,
        goal: Pos,
    ) -> Option<Guide<'_, C>> {
        let (tile, goal) = terrain.tiles_with(goal).next()?;
        (prices == self.prices).then(|| width.run(Survey { landmarks: self, terrain, tile, goal }))
    }
}

/// The landmarks, and what is known of their costs to one goal.
pub(super) struct Guide<'a, C> {
    landmarks: &'a Landmarks<C>,
    /// A cell that is nearer to the landmark than this has the difference still to pay.
    low: [Line<C>; COUNT],
    /// So has a cell that is farther than this.
    high: [Line<C>; COUNT],
}

impl<C: Cost> Guide<'_, C> {
    #[inline(always)]
    pub(super) fn prefetch(&self, owner: usize, axis: usize) {
        prefetch(self.landmarks.along(owner, axis));
    }

    #[inline(always)]
    pub(super) fn along<R: Row<Cost = C>>(&self, owner: usize, axis: usize) -> R {
        let costs = self.landmarks.along(owner, axis);
        let mut bounds = [R::splat(C::ZERO); 2];
        for landmark in 0..COUNT {
            let cost = R::load(&costs[landmark]);
            bounds[0] = bounds[0].max(R::load(&self.low[landmark]).sub(cost));
            bounds[1] = bounds[1].max(cost.sub(R::load(&self.high[landmark])));
        }
        bounds[0].max(bounds[1])
    }
}

/// Every route enters the goal's tile by a border, so that tile's borders tell where the goal is.
struct Survey<'a, 'b, C> {
    landmarks: &'a Landmarks<C>,
    terrain: &'b Terrain,
    tile: TilePos,
    goal: Pos,
}

impl<'a, C: Cost> Kernel<C> for Survey<'a, '_, C> {
    type Output = Guide<'a, C>;

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) -> Guide<'a, C> {
        let Self { landmarks, terrain, tile, goal } = self;
        let prices = &landmarks.prices;
        let mut planes = Aligned([[[C::INFINITE; LANES]; LANES]; 2]);
        planes.0[0][goal.y as usize][goal.x as usize] = C::ZERO;
        planes.0[1][goal.x as usize][goal.y as usize] = C::ZERO;
        let ground = terrain.ground(tile);
        if size_of::<C>() > 2 && prices.diagonal.is_some() {
            // These costs run from the goal, and with weights a diagonal route toward it may be
            // cheaper by more than the slack. Without them, neither way is overestimated.
            let ground = TileTerrain { weights: None, ..ground };
            relax::<R, true>(&mut planes, ground, &Prices { turn: 0, ..*prices }, [true; 2], false);
        } else {
            relax::<R, false>(&mut planes, ground, prices, [true; 2], false);
        }

        // A route and its reverse differ by the weights of their two ends.
        let mut slack = terrain.dearest(prices.step) - terrain.cheapest(prices.step);
        if prices.need_compass() {
            // Only a cell's best heading is kept, so joining two routes may cost a half turn.
            slack += 2 * prices.turn;
        }
        let (infinite, blank) = (R::splat(C::INFINITE), [[C::INFINITE; LANES]; COUNT]);
        let mut guide = Guide { landmarks, low: blank, high: blank };
        let inner_sides = terrain.inner_sides(tile);
        for landmark in 0..COUNT {
            let (mut low, mut high) = (infinite, R::splat(C::ZERO));
            for side in Side::ALL {
                if inner_sides >> side.0 & 1 == 1 {
                    let costs = landmarks.along(terrain.border_owner(tile, side), side.axis());
                    let from_goal = R::load(&planes.0[side.axis()][side.line()]);
                    low = low.min(R::load(&costs[landmark]).add(from_goal));
                    high = high.max(R::load(&costs[landmark]).sub(from_goal));
                }
            }
            let low = low.least().wide().saturating_sub(slack);
            let high = C::INFINITE.wide() - infinite.sub(high).least().wide() + slack;
            R::splat(C::saturate(low)).store(&mut guide.low[landmark]);
            R::splat(C::saturate(high)).store(&mut guide.high[landmark]);
        }
        guide
    }
}

/// Floods from a landmark, on the kernel that the prices need.
#[derive(Clone, Copy)]
struct Outward<'a> {
    terrain: &'a Terrain,
    prices: Prices,
    width: Width,
    interrupt: &'a Interrupt,
}

impl<C: Cost> BorderFlood<C> for Outward<'_> {
    type Scratch = (AxisBorders<C>, CompassBorders);
    const SLOTS_PER_BORDER: usize = 1;

    fn bytes_per_tile(&self) -> usize {
        match self.prices.need_compass() {
            true => CompassBorders::BYTES_PER_TILE,
            false => size_of::<Borders<C>>(),
        }
    }

    fn fill(
        &self,
        (axes, compass): &mut Self::Scratch,
        _: usize,
        cell: Pos,
        lines: &mut [Line<C>],
    ) -> Result<bool> {
        let (Self { terrain, prices, width, interrupt }, (borders, _)) =
            (*self, lines.as_chunks_mut());
        if prices.need_compass() {
            let (seeds, options) = (&[State { cell, way: None, cost: 0 }], Direction::Forward);
            let search = TileSearch { terrain, prices, seeds, options, width, interrupt };
            for (into, from) in borders.iter_mut().zip(compass.fill(&search)?) {
                *into = from.map(|line| line.map(|cost| C::saturate(cost.into())));
            }
        } else {
            let (seeds, options) =
                (&[0, 1].map(|way| State { cell, way, cost: 0 }), AxisOptions::default());
            let search = TileSearch { terrain, prices, seeds, options, width, interrupt };
            borders.iter_mut().zip(axes.fill(&search)?).for_each(|(into, from)| *into = from.0);
        }
        let dearest = C::greatest_finite(lines.as_flattened()).map_or(0, C::wide);
        Ok(dearest <= C::INFINITE.wide() / 4 * 3)
    }
}
