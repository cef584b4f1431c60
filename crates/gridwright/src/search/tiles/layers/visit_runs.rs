//! A visit under run limits: land the stretches that enter, relax, and pass on those that leave.

use super::relax::{Tolls, relax};
use super::runs::{Course, ENDED, Gain, Limits, READY, lengths};
use super::visit::{LayerVisit, gainers};
use super::{LayerFlood, plane_along};
use crate::Result;
use crate::grid::set_bits;
use crate::search::memory::out_of_memory;
use crate::search::tiles::{Line, PITCH, Side};
use crate::search::vector::{Cost, LANES, Row};

impl<C: Cost, const H: usize> LayerVisit<'_, C, H> {
    #[inline(always)]
    pub(super) fn with_runs<R: Row<Cost = C>>(
        &mut self,
        tolls: &Tolls<C>,
        limits: Limits,
    ) -> Result<()> {
        let Self { rules, tile, .. } = *self;
        let slots = [self.flood.slot(tile, READY, rules)?, self.flood.slot(tile, ENDED, rules)?];
        let stack = self.stack();
        let (entering, unlanded) = (stack.entering, std::mem::take(&mut stack.unlanded));
        let mut unswept = std::mem::take(&mut stack.unswept).map(|layers| layers != 0);
        let count = lengths(limits);
        let course = |out: Side| Course {
            axis: out.axis(),
            to_last: out.is_last(),
            tolls: &tolls[out.axis()],
            limits,
        };
        let toward = |out: Side| {
            entering[out.opposite().0].map_or(0..0, |first| first as usize..first as usize + count)
        };

        let LayerFlood { layers, stretches, .. } = &mut *self.flood;
        let [ready, ended] = layers.get_disjoint_mut(slots).expect("layers differ");
        for side in set_bits(unlanded.into()) {
            let out = Side(side as usize & 3).opposite();
            let ends = &course(out).landing::<R>(&stretches[toward(out)]);
            let gain = course(out).end::<R, H>(
                ends,
                &mut ready.0[out.axis()],
                &mut ended.0[out.axis()],
                rules,
            );
            unswept[out.axis()] |= gain != Gain::None;
        }
        if unswept != [false; 2] {
            relax::<R, H>(ready, Some(ended), tolls, rules, unswept);
        } else if limits.1.is_some_and(|max| max as usize <= PITCH) {
            // Nor can any stretch cross the whole tile.
            return Ok(());
        }

        for (side, next) in self.sides() {
            // The stretches that leave are worked out at the end of the list, and stay there if new.
            let LayerFlood { layers, stretches, frontier } = &mut *self.flood;
            let first = stretches.len();
            stretches.try_reserve(count).map_err(out_of_memory)?;
            stretches.resize(first + count, [C::INFINITE; LANES]);
            let (kept, leaving) = stretches.split_at_mut(first);
            let plane =
                &layers[slots[0]].0[side.axis()][plane_along::<H>(side.axis(), side.is_last())];
            course(side).leaving::<R>(plane, &kept[toward(side)], leaving);
            let known = frontier.get(next.index).and_then(|it| it.entering[side.opposite().0]);
            let mut least = R::splat(C::INFINITE);
            for (moves, costs) in leaving.iter().enumerate() {
                least = least.min(match known {
                    Some(known) => gain(R::load(costs), &mut kept[known as usize + moves]),
                    None => R::load(costs),
                });
            }
            let is_queued = self.queue(side, next, READY, PITCH - side.line(), least);
            if is_queued {
                let stack = self.flood.stack(next, rules.interrupt)?;
                stack.entering[side.opposite().0].get_or_insert(first as u32);
                stack.unlanded |= 1 << side.opposite().0;
            }
            if known.is_some() || !is_queued {
                self.flood.stretches.truncate(first);
            }
        }
        Ok(())
    }
}

/// Lowers `known`, and gives `offer` where it was below.
#[inline(always)]
fn gain<R: Row>(offer: R, known: &mut Line<R::Cost>) -> R {
    let gainers = gainers(offer, known);
    offer.lower(known);
    gainers
}
