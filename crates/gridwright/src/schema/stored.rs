//! Putting a stored grid together again. The end of a link or teleporter may be a wall by now.

#[cfg(feature = "render")]
use super::Site;
use crate::{Grid, Pos, Result};

/// As [`Grid::add_link`], but an end may be closed.
pub fn restore_link(grid: &mut Grid, from: Pos, to: Pos, cost: f64) -> Result<()> {
    with_open(grid, [from, to], |grid| grid.add_link(from, to, cost))
}

/// As [`Grid::add_teleporter`], but an end may be closed.
pub fn restore_teleporter(grid: &mut Grid, at: Pos, to: Pos) -> Result<()> {
    with_open(grid, [at, to], |grid| grid.add_teleporter(at, to))
}

#[cfg(feature = "render")]
impl Site {
    /// The cells that its pictures show as keepout zones while they are closed.
    pub fn keepout_zones(&self) -> impl Iterator<Item = Pos> {
        self.kept_out.iter().flat_map(|cells| cells.ones())
    }

    /// Restores the [`keepout_zones`](Self::keepout_zones). Cells off the map are left out.
    pub fn restore_keepout_zones(&mut self, cells: impl IntoIterator<Item = Pos>) {
        let grid = self.grid();
        let mut zones = crate::grid::BitRows::new(grid.width(), grid.height());
        cells.into_iter().filter(|&cell| grid.contains(cell)).for_each(|it| zones.set(it, true));
        self.kept_out = Some(zones.into());
    }
}

fn with_open(
    grid: &mut Grid,
    ends: [Pos; 2],
    add: impl FnOnce(&mut Grid) -> Result<()>,
) -> Result<()> {
    let is_wall = |&end: &Pos| grid.contains(end) && !grid.is_open(end);
    let walls = Vec::from_iter(ends.into_iter().filter(is_wall));
    walls.iter().for_each(|&wall| grid.put(wall, 1.0));
    let added = add(grid);
    walls.iter().for_each(|&wall| grid.put(wall, 0.0));
    added
}
