//! What the fast methods know about a map, and how it follows edits.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::multiples::Multiples;
use super::planes::{Cut, Cutter, PlaneGuides};
use super::{Job, Method, Sound, Units};
use crate::grid::{BitRows, Region, WeightRange};
use crate::route::body::Clearance;
use crate::route::{Map, Motion, Rules};
use crate::search::dead_ends::DeadEnds;
use crate::search::tiles::{Landmarks, Terrain};
use crate::search::{Cost, Workers, get_or_make};
use crate::{Grid, Pos, Result};

/// Dead ends take up to 12 bytes a cell.
const MAX_AREA_FOR_DEAD_ENDS: usize = 1 << 25;
pub(super) const MAX_BYTES_FOR_LANDMARKS: usize = 256 << 20;

/// No diagonals, or how many cells beside one may be walls.
const CORNER_RULES: [Option<u32>; 4] = [None, Some(0), Some(1), Some(2)];

#[derive(Clone, Debug)]
pub(in crate::route) struct Prepared {
    /// The open cells, column by column.
    pub(super) columns: BitRows,
    pub(super) terrain: Terrain,
    /// With the terrain of the core. Dropped at the first edit.
    pub(super) dead_ends: Option<(DeadEnds, Terrain)>,
    pub(super) guides: Guides,
    /// For a grid whose weights are not bytes. Dropped at the first edit that does not fit.
    pub(super) multiples: Option<Multiples>,
    /// For the planes kernel, each made when first needed: one for each of [`CORNER_RULES`].
    cuts: [OnceLock<Option<Cut>>; 4],
}

/// Landmarks in at most one type of lane, and the edits made since.
#[derive(Clone, Debug, Default)]
pub(super) struct Guides {
    narrow: Option<Landmarks<u16>>,
    wide: Option<Landmarks<u32>>,
    planes: Option<PlaneGuides>,
    /// What edited cells weighed when the landmarks were placed. A wall weighs infinity.
    weights_then: HashMap<Pos, f64>,
    /// The landmarks rest while any cell is cheaper than it was then.
    cheaper_cells: usize,
}

impl Guides {
    pub(super) fn valid(&self) -> (Option<&Landmarks<u16>>, Option<&Landmarks<u32>>) {
        if self.cheaper_cells > 0 {
            (None, None)
        } else {
            (self.narrow.as_ref(), self.wide.as_ref())
        }
    }

    pub(super) fn for_planes(&self) -> Option<&PlaneGuides> {
        self.planes.as_ref().filter(|_| self.cheaper_cells == 0)
    }

    fn note_edit(&mut self, cell: Pos, old: f64, new: f64) {
        if self.narrow.is_some() || self.wide.is_some() || self.planes.is_some() {
            let [old, new] =
                [old, new].map(|weight| if weight > 0.0 { weight } else { f64::INFINITY });
            let then = *self.weights_then.entry(cell).or_insert(old);
            self.cheaper_cells =
                self.cheaper_cells + usize::from(new < then) - usize::from(old < then);
        }
    }
}

impl Prepared {
    pub(in crate::route) fn new(grid: &Grid, range: &WeightRange) -> Self {
        let multiples = grid.has_real_weights().then(|| Multiples::of(grid)).flatten();
        let weights = match &multiples {
            Some(multiples) => Some((&multiples.bytes[..], multiples.range)),
            None => grid.byte_weights().map(|bytes| (bytes, (range.min as u8, range.max as u8))),
        };
        let terrain_of = |open: &BitRows, columns: &BitRows| match weights {
            Some((bytes, range)) => Terrain::new(open, columns).weighted(bytes, range),
            None => Terrain::new(open, columns),
        };
        let columns = grid.open_rows().transposed();
        let dead_ends = (grid.area() <= MAX_AREA_FOR_DEAD_ENDS)
            .then(|| DeadEnds::find(grid.open_rows()))
            .flatten()
            .map(|(dead_ends, core)| (dead_ends, terrain_of(&core, &core.transposed())));
        let terrain = terrain_of(grid.open_rows(), &columns);
        Self {
            columns,
            terrain,
            dead_ends,
            guides: Guides::default(),
            multiples,
            cuts: Default::default(),
        }
    }

    /// A copy without what opening a cell would make useless.
    pub(in crate::route) fn without_shortcuts(&self) -> Self {
        Self {
            columns: self.columns.clone(),
            terrain: self.terrain.clone(),
            dead_ends: None,
            guides: Guides::default(),
            multiples: self.multiples.clone(),
            cuts: self.cuts.clone(),
        }
    }

    /// None if the weights do not fit the planes kernel.
    pub(super) fn cut(&self, motion: &Motion<'_>) -> Option<&Cut> {
        let Motion { grid, rules, clearance, .. } = *motion;
        let index = if rules.diagonal { 1 + rules.corners as usize } else { 0 };
        let cutter =
            Cutter { grid, terrain: &self.terrain, clearance, corners: CORNER_RULES[index] };
        get_or_make(&self.cuts[index], || cutter.cut()).as_ref()
    }

    /// Follows a change to the cells of `region`. A cut that cannot is made afresh when next needed,
    /// but one that could not be made is not tried again.
    pub(in crate::route) fn recut(
        &mut self,
        grid: &Grid,
        clearances: &[OnceLock<Clearance>; 2],
        region: Region,
    ) {
        for (slot, corners) in self.cuts.iter_mut().zip(CORNER_RULES) {
            let clearance = clearances[usize::from(corners.is_some())].get();
            let cutter = Cutter { grid, terrain: &self.terrain, clearance, corners };
            if let Some(Some(cut)) = slot.get_mut()
                && cutter.recut(cut, region).is_none()
            {
                slot.take();
            }
        }
    }

    pub(in crate::route) fn has_cuts(&self) -> bool {
        self.cuts.iter().any(|slot| slot.get().is_some_and(Option::is_some))
    }

    /// After an edit that may have made a move cheaper, and was not to a cell's weight.
    pub(in crate::route) fn forget_landmarks(&mut self) {
        self.guides = Guides::default();
    }

    pub(in crate::route) fn add_link(&mut self, from: Pos, to: Pos, cost: f64) {
        let cuts = self.cuts.iter_mut().filter_map(|slot| slot.get_mut()?.as_mut());
        cuts.for_each(|cut| cut.add_link(&self.terrain, [from, to], cost));
    }

    pub(in crate::route) fn set_weight(&mut self, grid: &Grid, cell: Pos, old: f64, new: f64) {
        self.columns.set(Pos::new(cell.y, cell.x), new > 0.0);
        let multiple =
            self.multiples.as_mut().and_then(|multiples| multiples.set(grid.index(cell), new));
        if multiple.is_none() {
            self.multiples = None;
        }
        // A weight that is no byte takes the map off the kernel, so its rounding does not matter.
        self.terrain.set(cell, multiple.unwrap_or(new.ceil() as u8));
        if self.dead_ends.take().is_some() {
            self.guides = Guides::default();
        }
        self.guides.note_edit(cell, old, new);
    }

    /// The weights as the kernels count them, row by row.
    pub(super) fn byte_weights<'a>(&'a self, grid: &'a Grid) -> Option<&'a [u8]> {
        self.multiples.as_ref().map(|multiples| &multiples.bytes[..]).or(grid.byte_weights())
    }

    /// The map has not been edited since it was prepared.
    pub(in crate::route) fn place_landmarks(
        map: &mut Map,
        rules: &Rules,
        workers: Workers<'_>,
    ) -> Result<()> {
        let (motion, interrupt) = (Motion::trusting(map, rules), workers.interrupt);
        let is_a_tree =
            map.prepared.dead_ends.as_ref().is_some_and(|(trees, _)| trees.are_nearly_all());
        let sound = Sound::under(&motion);
        let needs_planes = Job::new(&motion, sound, interrupt).is_none()
            && !(is_a_tree && sound.allows(Method::DeadEnds));
        if needs_planes && let Some(placed) = PlaneGuides::place(motion, workers)? {
            map.prepared.guides.planes = Some(placed);
        }

        let rules = Motion::trusting(map, rules).without_idle_backing(false);
        let motion = Motion::trusting(map, &rules);
        let sound = Sound::under(&motion);
        let can_place = |job: &Job<'_>| job.may_use_landmarks() && sound.allows(Method::Reversal);
        let Some(job) = &Job::new(&motion, sound, interrupt).filter(can_place) else {
            return Ok(());
        };
        let (narrow, wide) = job.landmarks();
        if narrow.map(Landmarks::prices).or(wide.map(Landmarks::prices)) == Some(job.units.prices) {
            return Ok(());
        }
        let Some(cell) = cell_in_largest_part(job) else { return Ok(()) };
        let narrow = landmarks(job, cell, workers)?;
        let wide = if narrow.is_none() { landmarks(job, cell, workers)? } else { None };
        (map.prepared.guides.narrow, map.prepared.guides.wide) = (narrow, wide);
        Ok(())
    }
}

fn landmarks<C: Cost>(
    job: &Job<'_>,
    first: Pos,
    workers: Workers<'_>,
) -> Result<Option<Landmarks<C>>> {
    let Job { terrain, units: Units { prices, .. }, width, .. } = *job;
    let fits =
        prices.fit::<C>(terrain) && Landmarks::<C>::bytes_for(terrain) <= MAX_BYTES_FOR_LANDMARKS;
    if fits { Landmarks::new(terrain, prices, width, first, workers) } else { Ok(None) }
}

/// Judged from a sample of the core, since a wrong choice costs only speed.
fn cell_in_largest_part(job: &Job<'_>) -> Option<Pos> {
    let sample = job.terrain.sample(64);
    let company = |&cell: &Pos| {
        sample.iter().filter(|&&other| job.map.components.may_connect(cell, other)).count()
    };
    sample.iter().copied().max_by_key(company)
}
