//! A map's dead ends and the terrain of the rest, and how they follow edits.

use std::sync::OnceLock;

use super::weighing::Weighing;
use crate::search::dead_ends::DeadEnds;
use crate::search::get_or_make;
use crate::search::tiles::Terrain;
use crate::{Grid, Pos};

/// Dead ends take up to 12 bytes a cell.
const MAX_AREA: usize = 1 << 25;
/// An edit counts as moving at least this many cells, since any may tip a map into having dead ends.
const LEAST_UPKEEP: usize = 16;

/// Edits are followed one by one until that has cost about as much as starting afresh. The next
/// question then does that, so a long run of edits pays for it once.
#[derive(Clone, Debug)]
pub(super) struct Core {
    /// It holds none where dead ends are too few to matter.
    found: OnceLock<Option<(DeadEnds, Terrain)>>,
    /// How many more cells may move. None if dead ends are never to be looked for.
    patience: Option<usize>,
}

impl Core {
    pub(super) fn new(grid: &Grid, weighing: &Weighing) -> Self {
        if grid.area() > MAX_AREA {
            return Self::unused();
        }
        Self { found: find(grid, weighing).into(), patience: Some(grid.area() / 4) }
    }

    pub(super) fn unused() -> Self {
        Self { found: None.into(), patience: None }
    }

    #[inline]
    pub(super) fn get(&self, grid: &Grid, weighing: &Weighing) -> Option<&(DeadEnds, Terrain)> {
        get_or_make(&self.found, || find(grid, weighing)).as_ref()
    }

    pub(super) fn terrain_mut(&mut self) -> Option<&mut Terrain> {
        Some(&mut self.found.get_mut()?.as_mut()?.1)
    }

    /// Follows a cell that has opened or closed. Says whether the core may have grown.
    pub(super) fn toggle(&mut self, grid: &Grid, cell: Pos) -> bool {
        let (Some(found), Some(patience)) = (self.found.get_mut(), &mut self.patience) else {
            return false;
        };
        let (mut moved, mut has_grown) = (Vec::new(), false);
        if let Some((dead_ends, terrain)) = found {
            dead_ends.toggle(cell, &mut moved);
            for &cell in &moved {
                has_grown |= dead_ends.is_in_core(cell) && !terrain.is_open(cell);
                terrain.set_open(cell, dead_ends.is_in_core(cell));
            }
        }
        *patience = patience.saturating_sub(moved.len().max(LEAST_UPKEEP));
        if *patience == 0 {
            *patience = grid.area() / 4;
            has_grown |= self.found.take().flatten().is_some();
        }
        has_grown
    }
}

fn find(grid: &Grid, weighing: &Weighing) -> Option<(DeadEnds, Terrain)> {
    let (dead_ends, core) = DeadEnds::find(grid.open_rows())?;
    let mut terrain = Terrain::new(&core, &core.transposed());
    weighing.weigh(grid, &mut terrain);
    Some((dead_ends, terrain))
}
