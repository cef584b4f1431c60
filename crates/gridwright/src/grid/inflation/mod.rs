//! Nav2's inflation: cells weigh more the nearer they are to an obstacle.
//!
//! An inflated grid keeps the layers that it was made from. An edit changes those, and the cells
//! within its reach are weighed again, so the grid always equals one made afresh.

mod distance;

use std::collections::BTreeMap;

use distance::Distances;
#[cfg(feature = "ros")]
pub(crate) use distance::clear_of_walls;

use super::{Grid, Pos, Region};

/// The greatest cost of a cell that is not forbidden, in Nav2's `cost_values.hpp`.
const MAX_COST: f64 = 252.0;
/// NavFn's price for a cell of no cost, and for each unit of cost, in `navfn.hpp`.
const NEUTRAL_PRICE: f64 = 50.0;
const PRICE_PER_COST: f64 = 0.8;

/// All that an inflated grid is made from. Lengths are in cells.
#[derive(Clone, Debug)]
pub struct Inflation {
    /// Each cell's own weight, which edits set. Its walls are the obstacles and unknown space.
    pub floor: Grid,
    /// Its walls are the cells around which there is a cost.
    pub obstacles: Grid,
    /// A factor for each cell, which edits leave alone: 0 in a keepout zone, above 1 in a slow one.
    pub masks: Grid,
    /// Cells this near to a wall of the floor are closed.
    pub radius: f64,
    /// The cost starts to fall this far from an obstacle.
    pub inscribed: f64,
    /// Further from an obstacle than this, there is no cost.
    pub cutoff: f64,
    /// The cost falls by a factor of e to this power with each cell.
    pub scaling: f64,
}

impl Inflation {
    /// What `grid` is made from, if it is inflated.
    #[cfg(feature = "schema")]
    pub fn of(grid: &Grid) -> Option<&Self> {
        grid.inflation.as_deref()
    }

    /// The inflated grid.
    #[cfg(any(feature = "ros", feature = "schema"))]
    pub fn into_grid(self) -> crate::Result<Grid> {
        let size = |grid: &Grid| (grid.width(), grid.height());
        let (width, height) = size(&self.floor);
        let numbers = [self.radius, self.inscribed, self.cutoff, self.scaling];
        if [&self.obstacles, &self.masks].map(size) != [(width, height); 2]
            || !numbers.iter().all(|&number| number >= 0.0)
        {
            let cause = "an inflation needs layers of one size, and numbers of 0 or more";
            return Err(crate::Error::invalid(cause));
        }
        let mut grid = Grid::from_open_rows(super::BitRows::new(width, height));
        self.weigh(Region::whole(width, height), |cell, weight| grid.put(cell, weight));
        grid.inflation = Some(Box::new(self));
        Ok(grid)
    }

    /// Applies sound edits to the layers and to `grid`. Lists the cells whose weight changed, each
    /// with the weight before.
    pub(super) fn edit(&mut self, grid: &mut Grid, edits: &[(Pos, f64)]) -> Vec<(Pos, f64)> {
        let reach = self.radius.max(self.cutoff) as u32;
        // Edits in one block share a pass, so that neither many close ones nor two far apart are slow.
        let side = reach.saturating_mul(4).max(16);
        let mut blocks = BTreeMap::new();
        for &(cell, weight) in edits {
            self.floor.put(cell, weight);
            self.obstacles.put(cell, (weight > 0.0).into());
            let edited = blocks.entry((cell.y / side, cell.x / side)).or_insert(Region::of(cell));
            *edited = edited.joined(Region::of(cell));
        }
        let mut changed = Vec::new();
        for edited in blocks.into_values() {
            self.weigh(edited.grown(reach, grid.width(), grid.height()), |cell, weight| {
                let old = grid.weight(cell);
                if weight != old {
                    grid.put(cell, weight);
                    changed.push((cell, old));
                }
            });
        }
        changed
    }

    /// Tells `store` the weight of each cell of the region.
    fn weigh(&self, region: Region, mut store: impl FnMut(Pos, f64)) {
        let mut to_wall = Distances::new(self.floor.open_rows(), region, self.radius);
        let mut to_obstacle = Distances::new(self.obstacles.open_rows(), region, self.cutoff);
        for y in region.top..region.bottom {
            for ((x, wall), obstacle) in (region.left..).zip(to_wall.row(y)).zip(to_obstacle.row(y))
            {
                let cell = Pos::new(x, y);
                let factor = match wall {
                    Some(_) => 0.0,
                    None => obstacle.map_or(1.0, |squared| self.factor((squared as f64).sqrt())),
                };
                let weight = factor * self.masks.weight(cell) * self.floor.weight(cell);
                store(cell, weight.min(f64::MAX));
            }
        }
    }

    /// Nav2's cost at this distance from an obstacle, priced as its default planner does.
    ///
    /// That makes the weights at most 255 times 0.02, which the vector kernels take.
    fn factor(&self, distance: f64) -> f64 {
        let beyond = distance - self.inscribed;
        let share = if beyond > 0.0 { (-self.scaling * beyond).exp() } else { 1.0 };
        let cost = (MAX_COST * share).trunc();
        (NEUTRAL_PRICE + PRICE_PER_COST * cost).trunc() / NEUTRAL_PRICE
    }
}

impl Grid {
    /// Inflates the grid, if it is inflated at all, for a body with this inscribed radius in cells.
    ///
    /// No cell is closed for it: the body keeps itself off the walls.
    pub(crate) fn set_inscribed_radius(&mut self, cells: f64) {
        let Some(mut inflation) = self.inflation.take() else { return };
        inflation.inscribed = cells.max(inflation.radius);
        let whole = Region::whole(self.width(), self.height());
        inflation.weigh(whole, |cell, weight| self.put(cell, weight));
        self.inflation = Some(inflation);
    }
}

#[cfg(all(test, feature = "ros"))]
mod tests {
    use super::*;

    /// A corridor with an obstacle at its left end.
    fn corridor(inscribed: f64) -> Inflation {
        let walls = |wall| Grid::from_walls(40, 1, |cell| Some(cell.x) == wall).unwrap();
        let (floor, obstacles, masks) = (walls(Some(0)), walls(Some(0)), walls(None));
        Inflation { floor, obstacles, masks, radius: 1.0, inscribed, cutoff: 4.0, scaling: 0.5 }
    }

    fn weights(grid: &Grid) -> Vec<(Pos, f64)> {
        Region::whole(40, 1).cells().map(|cell| (cell, grid.weight(cell))).collect()
    }

    #[test]
    fn an_edit_lists_each_changed_cell_once() {
        let mut grid = corridor(1.0).into_grid().unwrap();
        let mut before = weights(&grid);
        // The second and third are in different blocks, and within reach of each other.
        let edits = [(0, 1.0), (15, 0.0), (17, 0.0), (39, 1.0)];
        let mut changed = grid.edit(&edits.map(|(x, weight)| (Pos::new(x, 0), weight))).unwrap();
        changed.sort_by_key(|(cell, _)| cell.x);
        before.retain(|&(cell, weight)| grid.weight(cell) != weight);
        assert_eq!((changed.len(), &changed), (5 + 11, &before));
    }

    #[test]
    fn a_footprint_moves_the_cost_outwards_and_closes_nothing() {
        let mut grid = corridor(1.0).into_grid().unwrap();
        grid.set_inscribed_radius(3.0);
        let first = Vec::from_iter((0..6).map(|x| grid.weight(Pos::new(x, 0))));
        assert_eq!(first, [0.0, 0.0, 5.02, 5.02, 3.42, 1.0]);
        assert_eq!(weights(&grid), weights(&corridor(3.0).into_grid().unwrap()));
    }

    #[test]
    fn stored_parts_that_do_not_fit_are_refused() {
        let masks = Grid::from_walls(39, 1, |_| false).unwrap();
        assert!(Inflation { masks, ..corridor(1.0) }.into_grid().is_err());
        assert!(corridor(f64::NAN).into_grid().is_err());
    }
}
