//! Where landmarks go: by farthest-point selection, in waves.
//!
//! A landmark should lie as far as possible from those before it, which takes their floods to tell.
//! So that threads can share the floods, several are chosen at a time, and the costs between those
//! of one wave are only estimated. The waves are fixed, so the landmarks are the same on any number
//! of threads.

use std::array;
use std::sync::Mutex;

use super::{Aligned, Line, Prices, Side, Terrain, TileFlood, TileKernel, TilePos, VERTICAL};
use crate::search::vector::{Cost, LANES};
use crate::search::{Workers, payback, require_room, resize_or_refuse};
use crate::{Pos, Result};

pub(super) const COUNT: usize = 16;
/// The numbers of the landmarks in each wave. Estimates come from the landmarks so far, so the first
/// waves are small. Two in a row tend to lie at opposite ends of the map, and are both even or both
/// odd, so that each half surrounds the map by itself.
const WAVES: [&[usize]; 6] =
    [&[0], &[2], &[1, 3], &[5, 7, 4, 6], &[8, 10, 9, 11], &[13, 15, 12, 14]];
const WIDEST_WAVE: usize = 4;
/// No more threads are used than keep their floods within this.
const MAX_BYTES_FOR_FLOODS: usize = 512 << 20;
/// For each tile.
const BYTES_TO_QUEUE: usize = 64;

/// The costs along borders, by slot and then by landmark. Slots go by the tile that owns the border,
/// then by its axis, and then by whatever else a kernel tells apart there.
pub(super) type BorderTable<C> = Vec<Aligned<[Line<C>; COUNT]>>;

/// Finds the costs along every border, from or to one cell.
pub(super) trait BorderFlood<C>: Sync {
    /// The memory of one thread.
    type Scratch: Default + Send;
    const SLOTS_PER_BORDER: usize;

    /// Of that memory.
    fn bytes_per_tile(&self) -> usize;

    /// Writes them by slot, over those of any earlier flood. False if they are too large for `C`.
    fn fill(
        &self,
        scratch: &mut Self::Scratch,
        landmark: usize,
        cell: Pos,
        lines: &mut [Line<C>],
    ) -> Result<bool>;
}

/// A cost for each slot of `terrain`, all infinite.
pub(super) fn blank_lines<C: Cost>(terrain: &Terrain, per_border: usize) -> Result<Vec<Line<C>>> {
    let (mut lines, slots) = (Vec::new(), terrain.border_owners() * 2 * per_border);
    resize_or_refuse(&mut lines, slots, [C::INFINITE; LANES]).map(|()| lines)
}

/// Landmarks that are being placed.
pub(super) struct Placing<'a, C> {
    terrain: &'a Terrain,
    /// No move is cheaper.
    least: Prices,
    /// By slot, the cost from the nearest landmark. It is 0 where none may go.
    nearest: Vec<Line<C>>,
    costs: BorderTable<C>,
}

/// A cell on a border, which may become a landmark.
#[derive(Clone, Copy)]
struct Spot {
    cell: Pos,
    slot: usize,
    lane: usize,
}

impl<'a, C: Cost> Placing<'a, C> {
    /// Landmarks go where `from_first` is finite and not 0, and the first where it is greatest.
    pub(super) fn new(terrain: &'a Terrain, least: Prices, from_first: Vec<Line<C>>) -> Self {
        let mut nearest = from_first;
        for cost in nearest.as_flattened_mut() {
            *cost = if *cost == C::INFINITE { C::ZERO } else { *cost };
        }
        Self { terrain, least, nearest, costs: Vec::new() }
    }

    /// None if costs are too large for `C`, or there is no room for so many landmarks.
    pub(super) fn finish<F: BorderFlood<C>>(
        mut self,
        flood: &F,
        scratch: F::Scratch,
        workers: Workers<'_>,
    ) -> Result<Option<BorderTable<C>>> {
        let (terrain, unknown) = (self.terrain, Aligned([[C::INFINITE; LANES]; COUNT]));
        resize_or_refuse(&mut self.costs, self.nearest.len(), unknown)?;
        let affordable = MAX_BYTES_FOR_FLOODS / (terrain.len() * flood.bytes_per_tile());
        let mut states = vec![(scratch, blank_lines(terrain, F::SLOTS_PER_BORDER)?)];
        for _ in 1..workers.threads.min(WIDEST_WAVE).min(affordable) {
            states.push((Default::default(), blank_lines(terrain, F::SLOTS_PER_BORDER)?));
        }
        // The queues of the floods abort if they cannot grow.
        require_room(states.len() * terrain.len() * (flood.bytes_per_tile() + BYTES_TO_QUEUE))?;
        for wave in WAVES {
            let Some(spots) = self.choose(wave.len(), F::SLOTS_PER_BORDER) else { return Ok(None) };
            let (shared, jobs) = (Mutex::new(Some(self)), wave.iter().zip(spots));
            workers.for_each(jobs, &mut states, |(scratch, lines), (&landmark, spot)| {
                let fits = flood.fill(scratch, landmark, spot.cell, lines)?;
                let mut placing = shared.lock().expect("no thread has panicked");
                placing.take_if(|_| !fits);
                placing.iter_mut().for_each(|placing| placing.keep(landmark, lines));
                Ok(())
            })?;
            let Ok(Some(placing)) = shared.into_inner() else { return Ok(None) };
            self = placing;
        }
        Ok(Some(self.costs))
    }

    /// The order of these calls within a wave does not matter.
    fn keep(&mut self, landmark: usize, found: &[Line<C>]) {
        for ((kept, near), found) in self.costs.iter_mut().zip(&mut self.nearest).zip(found) {
            kept.0[landmark] = *found;
            *near = match landmark {
                // The cell that the placing began from is no landmark.
                0 => array::from_fn(|lane| {
                    let is_barred = near[lane] == C::ZERO || found[lane] == C::INFINITE;
                    if is_barred { C::ZERO } else { found[lane] }
                }),
                _ => array::from_fn(|lane| near[lane].min(found[lane])),
            };
        }
    }

    /// Each is the farthest from the landmarks and from the wave so far.
    fn choose(&self, size: usize, per_border: usize) -> Option<Vec<Spot>> {
        let mut wave: Vec<Spot> = Vec::new();
        for _ in 0..size {
            let (mut best, mut farthest) = (None, 0);
            for (slot, line) in self.nearest.iter().enumerate() {
                let greatest = line.iter().copied().fold(C::ZERO, Ord::max);
                if greatest.wide() <= farthest {
                    continue;
                }
                let (border, lane) =
                    (slot / per_border, line.iter().position(|&it| it == greatest)?);
                let cell = on_border(self.terrain.tile(border / 2), Side(border % 2), lane);
                let spot = Spot { cell, slot, lane };
                let apart = wave.iter().map(|&other| self.estimate(spot, other));
                let far = apart.fold(greatest.wide(), u64::min);
                if far > farthest {
                    (best, farthest) = (Some(spot), far);
                }
            }
            wave.push(best?);
        }
        Some(wave)
    }

    /// The cost between two spots, from their distance and the triangle inequality.
    fn estimate(&self, a: Spot, b: Spot) -> u64 {
        let (dx, dy) = (a.cell.x.abs_diff(b.cell.x), a.cell.y.abs_diff(b.cell.y));
        let moves = if self.least.diagonal.is_some() { dx.max(dy) } else { dx + dy };
        let cost =
            |spot: Spot, landmark: usize| self.costs[spot.slot].0[landmark][spot.lane].wide();
        let by_landmarks = (0..COUNT).map(|it| cost(a, it).abs_diff(cost(b, it)));
        let least = by_landmarks.fold(self.least.step * u64::from(moves), u64::max);
        // On the benchmark maps, half as much again gives landmarks as good as exact costs do.
        least.saturating_add(least / 2)
    }
}

/// Of a tile's top or left side.
#[inline(always)]
pub(super) fn on_border(tile: TilePos, side: Side, lane: usize) -> Pos {
    tile.origin.offset(if side.axis() == VERTICAL { (lane as i32, 0) } else { (0, lane as i32) })
}

/// A search with landmarks still makes about so many visits, and this part of any others.
const FEWEST_VISITS: u64 = 16;
const STILL_VISITED: u64 = 3;

impl<K: TileKernel> TileFlood<K> {
    /// After a search toward a goal, which landmarks would have guided.
    #[inline]
    pub(super) fn note_payback(&self, terrain: &Terrain) {
        let further = self.frontier.visits().saturating_sub(FEWEST_VISITS);
        if further > 0 {
            let tiles = terrain.open_tiles + terrain.len() / 8;
            payback::note(further - further / STILL_VISITED, K::VISITS_TO_PLACE * tiles as u64);
        }
    }
}
