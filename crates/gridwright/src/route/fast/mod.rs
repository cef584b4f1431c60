//! Hands questions to the fast methods, where the rules allow.
//!
//! Costs are counted in whole units, in lanes of 16 bits first, then of 32 and of 64. Plain routes and
//! fields go to the kernels of axes and of the compass, unless jump points or lockstep suit the map
//! better. Jumps, breaks and run limits go to the kernel of layers, and all else to that of planes.
//! What fits none of them is declined, and goes to the general search.

mod compass;
mod diagonal;
mod fields;
mod layers;
mod lockstep;
mod map_core;
mod planes;
mod prepared;
mod routes;
mod samples;
mod soundness;
mod ties;
mod tree;
mod units;
mod weighing;

pub(super) use lockstep::Shared;
pub(super) use prepared::Prepared;
pub(super) use units::COARSE_ROOT;

use crate::lean::IS_LEAN;
use crate::route::scale::Scale;
use crate::route::spread::{Costs, Spread};
use crate::route::{Map, Motion};
use crate::search::dead_ends::DeadEnds;
use crate::search::jump_points::JumpSearch;
use crate::search::tiles::{
    State, Terrain, TileFlood, TileKernel, TileSearch, axes::Axes, compass::Compass,
};
use crate::search::{Cost, Width};
use crate::{Interrupt, Pos, Result};
use prepared::AxisGuides;
use soundness::{Method, Sound};
use units::Units;

/// One question, in the terms of the kernels. A shortcut that is not sound for it is left out.
#[derive(Clone, Copy)]
struct Job<'a> {
    map: &'a Map,
    sound: Sound,
    units: Units,
    dead_ends: Option<&'a DeadEnds>,
    /// Without those dead ends.
    terrain: &'a Terrain,
    width: Width,
    interrupt: &'a Interrupt,
}

impl<'a> Job<'a> {
    /// None if the question is not for the kernels of axes and of the compass.
    #[inline(always)]
    fn new(motion: &Motion<'a>, sound: Sound, interrupt: &'a Interrupt) -> Option<Self> {
        let (map, units) = (motion.map, sound.allows(Method::Kernels).then(|| Units::of(motion))??);
        let (dead_ends, terrain) = match map.dead_ends() {
            Some((dead_ends, core)) if sound.allows(Method::DeadEnds) => (Some(dead_ends), core),
            _ => (None, &map.prepared.terrain),
        };
        Some(Self { map, sound, units, dead_ends, terrain, width: Width::in_use(), interrupt })
    }

    /// Whether lanes of `C` are worth trying for a route of about this many moves.
    #[inline(always)]
    fn may_fit<C: Cost>(&self, moves: u32) -> bool {
        if IS_LEAN && C::IS_LONG {
            return false;
        }
        let (prices, terrain) = (self.units.prices, &self.map.prepared.terrain);
        let room = C::INFINITE.wide() / 8 * 7;
        prices.fit::<C>(terrain)
            && (C::IS_LONG || u64::from(moves) * terrain.cheapest(prices.step) < room)
    }

    #[inline(always)]
    fn field_may_fit<C: Cost>(&self) -> bool {
        self.may_fit::<C>(self.map.grid.width() + self.map.grid.height())
    }

    /// Landmarks know the core alone, so they need the dead ends too.
    #[inline(always)]
    fn may_use_landmarks(&self) -> bool {
        self.sound.allows(Method::Landmarks) && self.sound.allows(Method::DeadEnds)
    }

    #[inline(always)]
    fn landmarks(&self) -> &'a AxisGuides {
        let Prepared { guides, weighing, .. } = &self.map.prepared;
        let valid =
            self.may_use_landmarks().then(|| guides.for_axes(self.units.prices, weighing.unit()));
        valid.flatten().unwrap_or(AxisGuides::NONE)
    }

    #[inline]
    fn search<K: TileKernel>(
        &self,
        seeds: &'a [State<K::Way>],
        options: K::Options<'a>,
    ) -> TileSearch<'a, K> {
        let Self { terrain, units: Units { prices, .. }, width, interrupt, .. } = *self;
        TileSearch { terrain, prices, seeds, options, width, interrupt }
    }
}

impl Motion<'_> {
    /// False only if no route joins these two open cells.
    #[inline]
    pub(super) fn may_connect(&self, a: Pos, b: Pos) -> bool {
        self.map.components.may_connect(a, b) || !self.stays_in_component()
    }

    pub(super) fn stays_in_component(&self) -> bool {
        Sound::under(self).allows(Method::Components)
    }

    /// A limit that no stretch on the map could reach is none.
    pub(super) fn binding_max_run(&self) -> Option<u32> {
        self.rules.max_run.filter(|&moves| moves < self.grid.width().max(self.grid.height()))
    }

    /// Whether only memory keeps it from the kernel of planes.
    pub(super) fn outgrows_planes(&self) -> bool {
        Sound::under(self).allows(Method::Planes) && self.map.prepared.cut(self).is_none()
    }
}

#[derive(Default)]
pub(super) struct Fast {
    narrow: Scratch<u16>,
    wide: Scratch<u32>,
    long: Scratch<u64>,
    compass: TileFlood<Compass>,
    jump_points: JumpSearch,
    planes: planes::PlaneFloods,
    layers: layers::LayerFloods,
    together: lockstep::Together,
    /// From the start to the core, from the goal to the core, and backwards through the core.
    corners: [Vec<Pos>; 3],
}

#[derive(Default)]
struct Scratch<C: Cost> {
    flood: TileFlood<Axes<C>>,
    /// From the goal, to meet the other.
    flood_back: TileFlood<Axes<C>>,
    /// A field's costs by axis, from which some layers are worked out.
    by_axis: Vec<C>,
    twigs: Vec<[C; 2]>,
    table: Vec<C>,
}

#[derive(Clone, Copy, PartialEq)]
enum Memory {
    Narrow,
    Wide,
    Long,
    Compass,
    Planes,
    Layers,
}

/// On larger maps only one kernel keeps its memory at a time.
const HUGE_AREA: usize = 1 << 24;

impl Fast {
    /// None if the search is for the general method.
    pub(super) fn spread<'a>(
        &'a mut self,
        spread: Spread<'a>,
    ) -> Result<Option<Box<dyn Costs + 'a>>> {
        match spread.motion.rules.budget() {
            _ if IS_LEAN => Ok(None),
            Some(_) => self.spread_in_layers(spread),
            None => self.spread_on_planes(spread),
        }
    }

    fn narrow(&mut self, area: usize) -> &mut Scratch<u16> {
        self.make_room(area, Memory::Narrow);
        &mut self.narrow
    }

    fn wide(&mut self, area: usize) -> &mut Scratch<u32> {
        self.make_room(area, Memory::Wide);
        &mut self.wide
    }

    fn long(&mut self, area: usize) -> &mut Scratch<u64> {
        self.make_room(area, Memory::Long);
        &mut self.long
    }

    fn make_room(&mut self, area: usize, needed: Memory) {
        if area <= HUGE_AREA {
            return;
        }
        if needed != Memory::Narrow {
            self.narrow = Scratch::default();
        }
        if needed != Memory::Wide {
            self.wide = Scratch::default();
        }
        if needed != Memory::Long {
            self.long = Scratch::default();
        }
        if needed != Memory::Compass {
            self.compass = TileFlood::default();
        }
        if needed != Memory::Layers {
            self.layers = layers::LayerFloods::default();
        }
        if needed != Memory::Planes {
            self.planes = planes::PlaneFloods::default();
        }
    }
}
