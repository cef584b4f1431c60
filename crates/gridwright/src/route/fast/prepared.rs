//! What the fast methods know about a map, and how it follows edits.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::diagonal::JumpPoints;
use super::map_core::Core;
use super::planes::{Cut, Cutter, LinkCosts, PlaneGuides};
use super::weighing::Weighing;
use super::{Job, Method, Sound, Units};
use crate::grid::{BitRows, Region};
use crate::route::body::Clearance;
use crate::route::map::Summary;
use crate::route::{Map, Motion, Rules};
use crate::search::dead_ends::DeadEnds;
use crate::search::tiles::{Landmarks, Prices, Terrain};
use crate::search::{Cost, Workers, get_or_make};
use crate::{Grid, Pos, Result};

pub(super) const MAX_BYTES_FOR_LANDMARKS: usize = 256 << 20;

/// No diagonals, or how many cells beside one may be walls.
const CORNER_RULES: [Option<u32>; 4] = [None, Some(0), Some(1), Some(2)];

#[derive(Clone, Debug)]
pub(in crate::route) struct Prepared {
    /// The open cells, column by column.
    pub(super) columns: BitRows,
    pub(super) terrain: Terrain,
    pub(super) weighing: Weighing,
    core: Core,
    pub(super) guides: Guides,
    pub(super) jump_points: JumpPoints,
    /// For the planes kernel, each made when first needed: one for each of [`CORNER_RULES`].
    cuts: [OnceLock<Option<Cut>>; 4],
    link_costs: OnceLock<LinkCosts>,
}

/// Landmarks in at most one type of lane.
#[derive(Clone, Debug, Default)]
pub(super) struct AxisGuides {
    pub(super) narrow: Option<Landmarks<u16>>,
    pub(super) wide: Option<Landmarks<u32>>,
    pub(super) long: Option<Landmarks<u64>>,
    /// The prices, and the weight that counted as 1.
    placed_under: Option<(Prices, f64)>,
}

impl AxisGuides {
    pub(super) const NONE: &Self =
        &Self { narrow: None, wide: None, long: None, placed_under: None };
}

/// Landmarks, and the edits made since.
#[derive(Clone, Debug, Default)]
pub(super) struct Guides {
    axes: AxisGuides,
    planes: Option<PlaneGuides>,
    /// What edited cells weighed when the landmarks were placed. A wall weighs infinity.
    weights_then: HashMap<Pos, f64>,
    /// The landmarks rest while any cell is cheaper than it was then.
    cheaper_cells: usize,
}

impl Guides {
    #[inline]
    pub(super) fn for_axes(&self, prices: Prices, unit: f64) -> Option<&AxisGuides> {
        let holds = self.cheaper_cells == 0 && self.axes.placed_under == Some((prices, unit));
        holds.then_some(&self.axes)
    }

    pub(super) fn for_planes(&self) -> Option<&PlaneGuides> {
        self.planes.as_ref().filter(|_| self.cheaper_cells == 0)
    }

    fn note_edit(&mut self, cell: Pos, old: f64, new: f64) {
        if self.axes.placed_under.is_some() || self.planes.is_some() {
            let [old, new] =
                [old, new].map(|weight| if weight > 0.0 { weight } else { f64::INFINITY });
            let then = *self.weights_then.entry(cell).or_insert(old);
            self.cheaper_cells =
                self.cheaper_cells + usize::from(new < then) - usize::from(old < then);
        }
    }
}

impl Map {
    /// With the terrain of the core.
    #[inline]
    pub(in crate::route::fast) fn dead_ends(&self) -> Option<&(DeadEnds, Terrain)> {
        self.prepared.core.get(&self.grid, &self.prepared.weighing)
    }
}

impl Prepared {
    pub(in crate::route) fn new(grid: &Grid, weights: &Summary) -> Self {
        let (columns, weighing) = (grid.open_rows().transposed(), Weighing::new(grid, weights));
        let mut terrain = Terrain::new(grid.open_rows(), &columns);
        weighing.weigh(grid, &mut terrain);
        Self {
            columns,
            terrain,
            core: Core::new(grid, &weighing),
            weighing,
            guides: Guides::default(),
            jump_points: JumpPoints::default(),
            cuts: Default::default(),
            link_costs: OnceLock::new(),
        }
    }

    /// A copy without what opening a cell would make useless, or dear to keep up.
    pub(in crate::route) fn without_shortcuts(&self) -> Self {
        Self {
            columns: self.columns.clone(),
            terrain: self.terrain.clone(),
            weighing: self.weighing.clone(),
            core: Core::unused(),
            guides: Guides::default(),
            jump_points: JumpPoints::default(),
            cuts: self.cuts.clone(),
            link_costs: self.link_costs.clone(),
        }
    }

    /// None if it would take too much memory.
    pub(super) fn cut(&self, motion: &Motion<'_>) -> Option<&Cut> {
        let Motion { map, grid, rules, clearance } = *motion;
        let index = if rules.diagonal { 1 + rules.corners as usize } else { 0 };
        let (terrain, corners) = (&self.terrain, CORNER_RULES[index]);
        let cutter =
            Cutter { grid, terrain, clearance, corners, summaries: [map.weights, map.factors] };
        get_or_make(&self.cuts[index], || cutter.cut()).as_ref()
    }

    pub(super) fn link_costs(&self, grid: &Grid) -> LinkCosts {
        *get_or_make(&self.link_costs, || LinkCosts::of(grid))
    }

    /// Follows a change to the cells of `region`. A cut that cannot is made afresh when next needed.
    pub(in crate::route) fn recut(
        &mut self,
        grid: &Grid,
        summaries: [Summary; 2],
        clearances: &[OnceLock<Clearance>; 2],
        region: Region,
    ) {
        for (slot, corners) in self.cuts.iter_mut().zip(CORNER_RULES) {
            let clearance = clearances[usize::from(corners.is_some())].get();
            let cutter = Cutter { grid, terrain: &self.terrain, clearance, corners, summaries };
            match slot.get_mut() {
                Some(Some(cut)) if cutter.suits(cut) => cutter.recut(cut, region),
                _ => drop(slot.take()),
            }
        }
    }

    pub(in crate::route) fn has_cuts(&self) -> bool {
        self.cuts.iter().any(|slot| slot.get().is_some())
    }

    /// After an edit that may have made a move cheaper, and was not to a cell's weight.
    pub(in crate::route) fn forget_landmarks(&mut self) {
        self.guides = Guides::default();
    }

    pub(in crate::route) fn forget_optimizing(&mut self) {
        (self.guides, self.jump_points) = Default::default();
    }

    pub(in crate::route) fn forget_link_costs(&mut self) {
        self.link_costs.take();
    }

    pub(in crate::route) fn add_link(&mut self, from: Pos, to: Pos) {
        self.forget_link_costs();
        let cuts = self.cuts.iter_mut().filter_map(|slot| slot.get_mut()?.as_mut());
        cuts.for_each(|cut| cut.add_link(&self.terrain, [from, to]));
    }

    /// Follows these cells of `grid`, each with the weight that it had. The cuts are left to
    /// [`recut`](Self::recut).
    pub(in crate::route) fn follow(
        &mut self,
        grid: &Grid,
        weights: &Summary,
        changes: &[(Pos, f64)],
    ) {
        for &(cell, old) in changes {
            let new = grid.weight(cell);
            if (old > 0.0) != (new > 0.0) {
                self.jump_points.flip(grid.open_rows(), &mut self.columns, cell);
                self.terrain.set_open(cell, new > 0.0);
                // Landmarks know nothing of a cell that joins the core.
                if self.core.toggle(grid, cell) {
                    self.guides = Guides::default();
                }
            }
            self.guides.note_edit(cell, old, new);
        }
        let terrains = [Some(&mut self.terrain), self.core.terrain_mut()].into_iter().flatten();
        self.weighing.follow(grid, weights, changes.iter().map(|change| change.0), terrains);
    }

    /// Places landmarks, or makes the graph of jump points. The map has not been edited since it was
    /// prepared.
    pub(in crate::route) fn optimize(
        map: &mut Map,
        rules: &Rules,
        workers: Workers<'_>,
    ) -> Result<()> {
        let (motion, interrupt) = (Motion::trusting(map, rules), workers.interrupt);
        let is_a_tree = map.dead_ends().is_some_and(|(trees, _)| trees.are_nearly_all());
        let sound = Sound::under(&motion);
        let needs_planes = Job::new(&motion, sound, interrupt).is_none()
            && !(is_a_tree && sound.allows(Method::DeadEnds));
        if needs_planes && let Some(placed) = PlaneGuides::place(motion, workers)? {
            map.prepared.guides.planes = Some(placed);
        }

        let rules = Motion::trusting(map, rules).without_idle_backing(false);
        if JumpPoints::optimize(map, &rules, workers)? {
            return Ok(());
        }
        let motion = Motion::trusting(map, &rules);
        let sound = Sound::under(&motion);
        let can_place = |job: &Job<'_>| job.may_use_landmarks() && sound.allows(Method::Reversal);
        let Some(job) = &Job::new(&motion, sound, interrupt).filter(can_place) else {
            return Ok(());
        };
        if job.landmarks().placed_under.is_some() {
            return Ok(());
        }
        let Some(cell) = cell_in_largest_part(job) else { return Ok(()) };
        let narrow = landmarks(job, cell, workers)?;
        let wide = if narrow.is_none() { landmarks(job, cell, workers)? } else { None };
        let is_placed = narrow.is_some() || wide.is_some();
        let long = if is_placed || job.units.prices.need_compass() {
            None
        } else {
            landmarks(job, cell, workers)?
        };
        let placed_under = Some((job.units.prices, map.prepared.weighing.unit()));
        map.prepared.guides.axes = AxisGuides { narrow, wide, long, placed_under };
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
pub(super) fn cell_in_largest_part(job: &Job<'_>) -> Option<Pos> {
    let sample = job.terrain.sample(64);
    let company = |&cell: &Pos| {
        sample.iter().filter(|&&other| job.map.components.may_connect(cell, other)).count()
    };
    sample.iter().copied().max_by_key(company)
}
