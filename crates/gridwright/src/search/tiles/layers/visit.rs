//! One visit to a tile: relax its layers from the bottom up, and lower those of its neighbours.

use super::leaps::{land, leap, walls};
use super::relax::{Tolls, Turns, relax, toll};
use super::relaxation::Relaxation;
use super::{Allowance, Layer, LayerFlood, LayerRules, Stack, plane_along};
use crate::Result;
use crate::grid::set_bits;
use crate::search::tiles::bound::Bound;
use crate::search::tiles::frontier::tie_beyond;
use crate::search::tiles::{Aligned, Line, PITCH, Side, TilePos};
use crate::search::vector::{Cost, Kernel, LANES, Row};

pub(super) struct LayerVisit<'a, C: Cost, const H: usize> {
    pub(super) flood: &'a mut LayerFlood<C, H>,
    pub(super) rules: &'a LayerRules<'a>,
    pub(super) tile: TilePos,
    pub(super) bound: Option<&'a Bound<'a, C>>,
    pub(super) relaxation: Option<&'a Relaxation<'a, C>>,
    /// A neighbour is not told of what has a key this great.
    pub(super) limit: u64,
}

impl<C: Cost, const H: usize> Kernel<C> for LayerVisit<'_, C, H> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<R: Row<Cost = C>>(mut self) -> Result<()> {
        let (ground, step) = (self.rules.terrain.ground(self.tile), self.rules.step);
        let Aligned(tolls) = &mut Aligned([[[C::ZERO; LANES]; LANES]; 2]);
        for (axis, lines) in tolls.iter_mut().enumerate() {
            for (line, costs) in lines.iter_mut().enumerate() {
                toll::<R>(&ground, step, axis, line).store(costs);
            }
        }
        match self.rules.allowance {
            Allowance::Runs(min, max) if H == 4 => self.with_runs::<R>(tolls, (min, max)),
            _ => self.with_leaps::<R>(tolls),
        }
    }
}

impl<C: Cost, const H: usize> LayerVisit<'_, C, H> {
    #[inline(always)]
    pub(super) fn stack(&mut self) -> &mut Stack {
        self.flood.frontier.get_mut(self.tile.index)
    }

    #[inline(always)]
    pub(super) fn sides(&self) -> impl Iterator<Item = (Side, TilePos)> + use<C, H> {
        let (sides, tile) = (self.rules.terrain.inner_sides(self.tile), self.tile);
        let columns = self.rules.terrain.columns;
        set_bits(sides.into())
            .map(move |side| Side(side as usize & 3))
            .map(move |side| (side, tile.beyond(side, columns)))
    }

    #[inline(always)]
    fn with_leaps<R: Row<Cost = C>>(&mut self, tolls: &Tolls<C>) -> Result<()> {
        let Self { rules, tile, .. } = *self;
        let is_jumping = matches!(rules.allowance, Allowance::Jumps(_));
        let has_leaps = is_jumping || walls(rules.terrain, tile, 0) != [0; LANES];
        let mut lowered = std::mem::take(&mut self.stack().unswept);
        while lowered[0] | lowered[1] != 0 {
            let layer = (lowered[0] | lowered[1]).trailing_zeros() as usize;
            let unswept = lowered.map(|layers| layers >> layer & 1 == 1);
            lowered = lowered.map(|layers| layers & !(1 << layer));
            let slot = self.stack().slots[layer] as usize;
            let below = layer.checked_sub(1).and_then(|below| self.stack().nearest(below));
            relax::<R, H>(&mut self.flood.layers[slot], None, tolls, rules, unswept);
            for (side, next) in self.sides() {
                self.pass_border::<R>(side, next, layer, slot, below)?;
            }
            if layer == rules.allowance.leaps() || !has_leaps {
                continue;
            }
            for (side, next) in self.sides().filter(|_| is_jumping) {
                self.jump_across::<R>(side, next, layer + 1, slot)?;
            }
            let is_new = self.stack().stored >> (layer + 1) & 1 == 0;
            let above = self.flood.slot(tile, layer + 1, rules)?;
            let [from, into] =
                self.flood.layers.get_disjoint_mut([slot, above]).expect("layers differ");
            if !is_new {
                lower_to::<R, H>(into, from);
            }
            for axis in 0..2 {
                let gains =
                    leap::<R, H>(&mut into.0[axis], &from.0[axis], axis, &tolls[axis], rules, tile);
                lowered[axis] |= u32::from(gains) << (layer + 1);
            }
        }
        Ok(())
    }

    /// Offers the costs on one side, where they beat those of the layer that is stored `below`.
    #[inline(always)]
    fn pass_border<R: Row<Cost = C>>(
        &mut self,
        side: Side,
        next: TilePos,
        layer: usize,
        slot: usize,
        below: Option<usize>,
    ) -> Result<()> {
        let (axis, line) = (side.axis(), side.line());
        let mut offers = [R::splat(C::INFINITE); H];
        for (plane, offer) in offers.iter_mut().enumerate() {
            // Only a jump leaves a border on a heading that does not lead out.
            if plane == plane_along::<H>(axis, side.is_last())
                || matches!(self.rules.allowance, Allowance::Jumps(_))
            {
                *offer = R::load(&self.flood.layers[slot].0[axis][plane][line]);
                if let Some(below) = below {
                    *offer = gainers(*offer, &self.flood.layers[below].0[axis][plane][line]);
                }
            }
        }
        self.offer(side, next, layer, PITCH - line, offers)
    }

    /// The jumps that no tile holds go from the line before a border to the line after it.
    #[inline(always)]
    fn jump_across<R: Row<Cost = C>>(
        &mut self,
        side: Side,
        next: TilePos,
        layer: usize,
        from: usize,
    ) -> Result<()> {
        let (axis, line) = (side.axis(), side.line() ^ 1);
        let toll: R = toll(&self.rules.terrain.ground(next), self.rules.step, axis, PITCH - line);
        let mut arrivals = [toll; H];
        for (arrival, plane) in arrivals.iter_mut().zip(&self.flood.layers[from].0[axis]) {
            *arrival = land(R::load(&plane[line]), toll);
        }
        self.offer(side, next, layer, PITCH - line, Turns::new(self.rules).turned(arrivals))
    }

    /// Lowers one line of a neighbour, if that gains by it.
    #[inline(always)]
    fn offer<R: Row<Cost = C>>(
        &mut self,
        side: Side,
        next: TilePos,
        layer: usize,
        line: usize,
        offers: [R; H],
    ) -> Result<()> {
        let known = self.flood.frontier.get(next.index).and_then(|stack| stack.nearest(layer));
        let mut least = R::splat(C::INFINITE);
        for (plane, &offer) in offers.iter().enumerate() {
            least = least.min(match known {
                Some(slot) => gainers(offer, &self.flood.layers[slot].0[side.axis()][plane][line]),
                None => offer,
            });
        }
        if self.queue(side, next, layer, line, least) {
            let planes = self.flood.lowering(next, layer, side.axis(), self.rules)?;
            for (plane, offer) in planes.iter_mut().zip(offers) {
                offer.lower(&mut plane[line]);
            }
        }
        Ok(())
    }

    /// Queues a neighbour that gains these costs on one line, unless they are too dear to matter.
    #[inline(always)]
    pub(super) fn queue<R: Row<Cost = C>>(
        &mut self,
        side: Side,
        next: TilePos,
        layer: usize,
        line: usize,
        mut keys: R,
    ) -> bool {
        if keys.xor(R::splat(C::INFINITE)).is_zero() {
            return false;
        }
        if let Some(bound) = self.bound {
            let mut rest: R = match self.rules.allowance {
                Allowance::Jumps(count) => {
                    bound.with_jumps(next, side.axis(), line, count - layer as u32)
                }
                _ => bound.on_line::<R, false>(next, side.axis(), line),
            };
            if let Some(relaxation) = self.relaxation {
                rest = rest.max(relaxation.along(self.rules.terrain, self.tile, side));
            }
            keys = keys.add(rest);
        }
        let key = keys.least().wide();
        if key < self.limit {
            let tie = self.bound.map_or(0, |bound| tie_beyond(self.tile, side, bound.goal));
            self.flood.frontier.push(next.index, key, tie);
        }
        key < self.limit
    }
}

/// `offer` where it is below `known`, and else infinite.
#[inline(always)]
pub(super) fn gainers<R: Row>(offer: R, known: &Line<R::Cost>) -> R {
    offer.or(offer.max(R::load(known)).infinite_where_equal(offer))
}

#[inline(always)]
fn lower_to<R: Row, const H: usize>(layer: &mut Layer<R::Cost, H>, below: &Layer<R::Cost, H>) {
    let lines = layer.0.as_flattened_mut().as_flattened_mut();
    for (line, below) in lines.iter_mut().zip(below.0.as_flattened().as_flattened()) {
        R::load(below).lower(line);
    }
}
