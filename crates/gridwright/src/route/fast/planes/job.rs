//! Puts a search to the planes kernel, in its terms.

use super::{Cut, Fares};
use crate::route::Motion;
use crate::route::fast::{Method, Sound};
use crate::route::spread::{Seed, Spread};
use crate::search::tiles::planes::{Aim, DirectedLandmarks, PlaneRules, Planes, Pose};
use crate::search::tiles::{State, TileFlood, can_count};
use crate::search::{Cost, Direction, Width};
use crate::{Heading, Interrupt, Pos, Result};

#[derive(Clone, Copy)]
pub(super) struct PlaneJob<'a> {
    pub(super) motion: Motion<'a>,
    pub(super) direction: Direction,
    pub(super) fares: Fares,
    cut: &'a Cut,
    interrupt: &'a Interrupt,
}

impl<'a> PlaneJob<'a> {
    /// None if the rules or their costs do not suit the kernel.
    pub(super) fn new(
        motion: Motion<'a>,
        direction: Direction,
        interrupt: &'a Interrupt,
    ) -> Option<Self> {
        let cut = Sound::under(&motion)
            .allows(Method::Planes)
            .then(|| motion.map.prepared.cut(&motion))??;
        Some(Self { motion, direction, fares: Fares::of(&motion, cut)?, cut, interrupt })
    }

    pub(super) fn fits<C: Cost>(&self) -> bool {
        let is_real = self.cut.weights.are_real();
        can_count::<C>(self.fares.dearest_drive, is_real, &self.motion.map.prepared.terrain)
    }

    /// False if the costs do not fit `C`.
    pub(super) fn settle<C: Cost, const N: usize>(
        &self,
        spread: &Spread<'_>,
        flood: &mut TileFlood<Planes<C, N>>,
        landmarks: Option<&DirectedLandmarks<C>>,
    ) -> Result<bool> {
        let Self { motion, direction, fares, .. } = *self;
        let ceiling = self.at_most(spread.ceiling()) + 1;
        let likely = ceiling.min(fares.least.step.saturating_mul(spread.reach().into()));
        if !self.fits::<C>() || !C::IS_LONG && likely >= C::INFINITE.wide() {
            return Ok(false);
        }
        let by_hop = |cell| motion.least_by_hop(cell, direction) * (1.0 - 2.0 * fares.rounding);
        let target = spread.target().map(|cell| (cell, self.at_most(by_hop(cell))));
        let states = spread.wanted_states();
        let wanted = &Vec::from_iter(states.iter().map(|(cell, it)| (*cell, self.headings(it))));
        let may_be_shut_in = motion.clearance.is_some() || motion.grid.ways().arrows().is_some();
        let seeds = Vec::from_iter(spread.seeds.iter().map(|seed| self.pose(seed)));
        self.with_rules(|rules| {
            flood.settle(rules, &seeds, Aim { wanted, ceiling, target, landmarks, may_be_shut_in })
        })
    }

    pub(super) fn pose(&self, seed: &Seed) -> Pose {
        State {
            cell: seed.cell,
            way: seed.heading,
            cost: self.fares.scale.nearest(seed.score.cost),
        }
    }

    pub(super) fn with_rules<T>(&self, work: impl FnOnce(&PlaneRules<'_>) -> T) -> T {
        let Self { motion, direction, fares, cut, interrupt } = *self;
        let Motion { map, rules, .. } = motion;
        work(&PlaneRules {
            terrain: &map.prepared.terrain,
            lattice: &cut.lattice,
            tariff: fares.tariff,
            least: fares.least,
            dearest_move: fares.dearest_move,
            direction,
            may_back: rules.backing.is_some(),
            may_double_back: !rules.turns_are_free()
                && (rules.diagonal || !rules.one_turn_is_cheapest()),
            hops: &|cell, facing, direction| self.hops(cell, facing, direction),
            width: Width::in_use(),
            interrupt,
        })
    }

    /// Each with the turn that may follow it.
    fn hops(&self, cell: Pos, facing: Heading, direction: Direction) -> Vec<Pose> {
        let (motion, mut poses) = (self.motion, Vec::new());
        motion.hops(cell, facing, direction, |hop| {
            for &way in motion.rules.headings() {
                let cost = hop.cost + motion.turn(hop.far, facing, way);
                poses.push(State { cell: hop.far, way, cost: self.fares.scale.nearest(cost) });
            }
        });
        poses
    }

    /// The most units that do not exceed `cost`.
    pub(super) fn at_most(&self, cost: f64) -> u64 {
        self.fares.scale.at_most(cost, self.fares.rounding)
    }

    pub(super) fn headings<'h>(&self, heading: &'h Option<Heading>) -> &'h [Heading] {
        heading.as_ref().map_or(self.motion.rules.headings(), std::slice::from_ref)
    }
}
