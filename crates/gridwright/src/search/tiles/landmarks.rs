//! Tighter bounds by ALT: A*, landmarks and the triangle inequality.
//!
//! If the cost from a landmark to the goal exceeds its cost to a cell, the difference must still be
//! paid from that cell; and likewise the other way round. Bounds are asked for only on borders, so
//! only those costs are kept. They stay valid while no cell is cheaper than it was.

#![expect(clippy::needless_range_loop, reason = "iterator closures would lose the target features")]

use std::array;

use super::axes::{Axes, Closed, relax};
use super::compass::Compass;
use super::{
    Aligned, Borders, Line, Prices, Side, State, Terrain, TileFlood, TilePos, TileSearch,
    TileTerrain, VERTICAL,
};
use crate::search::vector::{Cost, Kernel, LANES, Row, Width, prefetch};
use crate::search::{Direction, resize_or_refuse};
use crate::{Interrupt, Pos, Result};

const COUNT: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Landmarks<C> {
    prices: Prices,
    /// By border owner, axis and landmark.
    costs: Vec<Aligned<[[Line<C>; COUNT]; 2]>>,
}

impl<C: Cost> Landmarks<C> {
    /// Spreads landmarks over what `first` reaches, each as far as possible from those before it.
    /// Gives up if costs come near the limit of `C`, since routes would then overflow.
    pub(crate) fn new(
        terrain: &Terrain,
        prices: Prices,
        width: Width,
        first: Pos,
        interrupt: &Interrupt,
    ) -> Result<Option<Self>> {
        let mut costs = Vec::new();
        let unknown = Aligned([[[C::INFINITE; LANES]; COUNT]; 2]);
        resize_or_refuse(&mut costs, terrain.border_owners(), unknown)?;
        let mut axes = TileFlood::<Axes<C>>::default();
        let mut compass = TileFlood::<Compass>::default();
        let mut borders_from = |cell| -> Result<Vec<Borders<C>>> {
            interrupt.check()?;
            if prices.need_compass() {
                let (seeds, options) = (&[State { cell, way: None, cost: 0 }], Direction::Forward);
                compass.fill(&TileSearch { terrain, prices, seeds, options, width, interrupt })?;
                return Ok(compass.borders(terrain));
            }
            let (seeds, options) =
                (&[0, 1].map(|way| State { cell, way, cost: 0 }), Closed::default());
            axes.fill(&TileSearch { terrain, prices, seeds, options, width, interrupt })?;
            Ok(axes.kernel.borders.clone())
        };
        let mut nearest = borders_from(first)?;
        for landmark in 0..COUNT {
            let Some((cell, cost)) = width.run(Farthest { terrain, costs: &nearest }) else {
                return Ok(None);
            };
            if cost.wide() > C::INFINITE.wide() / 4 * 3 {
                return Ok(None);
            }
            for ((found, kept), nearest) in
                borders_from(cell)?.iter().zip(&mut costs).zip(&mut nearest)
            {
                for axis in 0..2 {
                    kept.0[axis][landmark] = found.0[axis];
                    let old = if landmark == 0 { found.0[axis] } else { nearest.0[axis] };
                    nearest.0[axis] = array::from_fn(|lane| old[lane].min(found.0[axis][lane]));
                }
            }
        }
        Ok(Some(Self { prices, costs }))
    }

    pub(crate) fn prices(&self) -> Prices {
        self.prices
    }

    /// The memory that landmarks for `terrain` take.
    pub(crate) fn bytes_for(terrain: &Terrain) -> usize {
        terrain.border_owners() * 2 * COUNT * size_of::<Line<C>>()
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
        prefetch(&self.landmarks.costs[owner].0[axis]);
    }

    #[inline(always)]
    pub(super) fn along<R: Row<Cost = C>>(&self, owner: usize, axis: usize) -> R {
        let costs = &self.landmarks.costs[owner].0[axis];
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
        if size_of::<C>() == 4 && prices.diagonal.is_some() {
            // These costs run from the goal, and with weights a diagonal route toward it may be
            // cheaper by more than the slack. Without them, neither way is overestimated.
            let ground = TileTerrain { weights: None, ..ground };
            relax::<R, true>(&mut planes, ground, &Prices { turn: 0, ..*prices }, [true; 2]);
        } else {
            relax::<R, false>(&mut planes, ground, prices, [true; 2]);
        }

        // A route and its reverse differ by the weights of their two ends.
        let mut slack = prices.step * (terrain.heaviest() - terrain.lightest());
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
                    let costs = &landmarks.costs[terrain.border_owner(tile, side)].0[side.axis()];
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

/// Finds the border cell with the greatest finite cost.
struct Farthest<'a, C> {
    terrain: &'a Terrain,
    costs: &'a [Borders<C>],
}

impl<C: Cost> Kernel<C> for Farthest<'_, C> {
    type Output = Option<(Pos, C)>;

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) -> Self::Output {
        let infinite = R::splat(C::INFINITE);
        let (mut least_room, mut place) = (C::INFINITE, None);
        for owner in 0..self.terrain.len() {
            for axis in 0..2 {
                let line = R::load(&self.costs[owner].0[axis]);
                let room = infinite.sub(line).or(line.infinite_where_equal(infinite)).least();
                if room < least_room {
                    (least_room, place) = (room, Some((owner, axis)));
                }
            }
        }
        let (owner, axis) = place?;
        let cost = C::saturate(C::INFINITE.wide() - least_room.wide());
        let lane = self.costs[owner].0[axis].iter().position(|&other| other == cost)? as i32;
        let offset = if axis == VERTICAL { (lane, 0) } else { (0, lane) };
        Some((self.terrain.tile(owner).origin.offset(offset), cost))
    }
}
