//! Hands questions to the tile kernels and their shortcuts, where the rules allow.
//!
//! Costs are counted in whole units, in 16-bit lanes first and then in 32-bit ones. Plain routes and
//! fields go to the kernels of axes and of the compass, which are the fastest, and all else to that
//! of planes. What fits none of them is declined, and goes to the general search.

mod compass;
mod fields;
mod lockstep;
mod multiples;
mod planes;
mod prepared;
mod routes;
mod samples;
mod soundness;
mod tree;
mod units;

pub(super) use lockstep::Shared;
pub(super) use prepared::Prepared;
pub(super) use units::{COARSE_ROOT, Scale};

use crate::route::{Map, Motion};
use crate::search::dead_ends::DeadEnds;
use crate::search::tiles::{
    Landmarks, State, Terrain, TileFlood, TileKernel, TileSearch, axes::Axes, compass::Compass,
};
use crate::search::{Cost, Width};
use crate::{Interrupt, Pos};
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
        let Motion { map, rules, .. } = *motion;
        let units = sound.allows(Method::Kernels).then(|| Units::of(map, rules))??;
        let prepared = &map.prepared;
        let (dead_ends, terrain) = match &prepared.dead_ends {
            Some((dead_ends, core)) if sound.allows(Method::DeadEnds) => (Some(dead_ends), core),
            _ => (None, &prepared.terrain),
        };
        Some(Self { map, sound, units, dead_ends, terrain, width: Width::in_use(), interrupt })
    }

    /// Whether it is worth trying a whole field in 16 bits.
    fn field_may_be_narrow(&self) -> bool {
        let Self { map, units: Units { prices, .. }, .. } = self;
        let (terrain, across) = (&map.prepared.terrain, map.grid.width() + map.grid.height());
        prices.fit::<u16>(terrain) && u64::from(across) * prices.step * terrain.lightest() < 60_000
    }

    /// Landmarks know the core alone, so they need the dead ends too.
    fn may_use_landmarks(&self) -> bool {
        self.sound.allows(Method::Landmarks) && self.sound.allows(Method::DeadEnds)
    }

    fn landmarks(&self) -> (Option<&'a Landmarks<u16>>, Option<&'a Landmarks<u32>>) {
        if self.may_use_landmarks() { self.map.prepared.guides.valid() } else { (None, None) }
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
        self.map.components.may_connect(a, b) || !Sound::under(self).allows(Method::Components)
    }
}

#[derive(Default)]
pub(super) struct Fast {
    narrow: Scratch<u16>,
    wide: Scratch<u32>,
    compass: TileFlood<Compass>,
    planes: planes::PlaneFloods,
    together: lockstep::Together,
    /// From the start to the core, from the goal to the core, and backwards through the core.
    corners: [Vec<Pos>; 3],
}

#[derive(Default)]
struct Scratch<C: Cost> {
    flood: TileFlood<Axes<C>>,
    /// A field's costs by axis, from which some layers are worked out.
    by_axis: Vec<C>,
    twigs: Vec<[C; 2]>,
    table: Vec<C>,
}

#[derive(Clone, Copy, PartialEq)]
enum Memory {
    Narrow,
    Wide,
    Compass,
    Planes,
}

/// On larger maps only one kernel keeps its memory at a time.
const HUGE_AREA: usize = 1 << 24;

impl Fast {
    fn narrow(&mut self, area: usize) -> &mut Scratch<u16> {
        self.make_room(area, Memory::Narrow);
        &mut self.narrow
    }

    fn wide(&mut self, area: usize) -> &mut Scratch<u32> {
        self.make_room(area, Memory::Wide);
        &mut self.wide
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
        if needed != Memory::Compass {
            self.compass = TileFlood::default();
        }
        if needed != Memory::Planes {
            self.planes = planes::PlaneFloods::default();
        }
    }
}
