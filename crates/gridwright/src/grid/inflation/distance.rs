//! How far each cell is from the nearest wall: Meijster's exact Euclidean distance transform.
//!
//! Of the walls in one column, only the one nearest to a row matters to that row. Along the row,
//! the squared distance to it is a parabola, and one sweep finds the lower envelope of them all.
//! So the time is linear in the area, however far the walls reach.

use crate::Pos;
use crate::grid::{BitRows, Region};

/// The squared distances between centres, for one row of a region after another.
pub(super) struct Distances<'a> {
    open: &'a BitRows,
    region: Region,
    /// Holds every wall that can be within the radius of the region.
    window: Region,
    reach: u32,
    limit: i64,
    /// For each column of the window, the rows of the last wall passed and of the next.
    walls: Vec<[Option<u32>; 2]>,
    envelope: Vec<Parabola>,
    row: Vec<Option<u64>>,
}

#[derive(Clone, Copy)]
struct Parabola {
    column: i64,
    /// The squared number of rows to the column's nearest wall.
    least: i64,
    /// The first column at which it is the lowest.
    from: i64,
}

impl<'a> Distances<'a> {
    /// Walls more than `radius` cells away do not count.
    pub(super) fn new(open: &'a BitRows, region: Region, radius: f64) -> Self {
        let radius = radius.min(f64::from(open.width() + open.height()));
        let (reach, limit) = (radius as u32, (radius * radius) as i64);
        let window = region.grown(reach, open.width(), open.height());
        let first_wall = |x| [None, next_wall(open, x, window.top, window.bottom)];
        let walls = (window.left..window.right).map(first_wall).collect();
        Self { open, region, window, reach, limit, walls, envelope: Vec::new(), row: Vec::new() }
    }

    /// Row `y` of the region, from left to right. Rows must be asked for from the top down.
    pub(super) fn row(&mut self, y: u32) -> &[Option<u64>] {
        self.find_envelope(y);
        let (mut lowest, limit) = (&self.envelope[..], self.limit);
        self.row.clear();
        self.row.extend((self.region.left..self.region.right).map(i64::from).map(|x| {
            while lowest.get(1).is_some_and(|next| next.from <= x) {
                lowest = &lowest[1..];
            }
            let squared = lowest.first().map(|wall| (x - wall.column).pow(2) + wall.least)?;
            (squared <= limit).then_some(squared as u64)
        }));
        &self.row
    }

    fn find_envelope(&mut self, y: u32) {
        self.envelope.clear();
        for (x, [above, below]) in (self.window.left..).zip(&mut self.walls) {
            while let Some(passed) = below.filter(|&wall| wall <= y) {
                *above = Some(passed);
                *below = next_wall(self.open, x, passed + 1, self.window.bottom);
            }
            let rows_to = |wall: Option<u32>| wall.map_or(u32::MAX, |wall| wall.abs_diff(y));
            let rows = rows_to(*above).min(rows_to(*below));
            if rows > self.reach {
                continue;
            }
            let mut new = Parabola { column: x.into(), least: i64::from(rows).pow(2), from: 0 };
            while let Some(last) = self.envelope.last() {
                new.from = new.overtakes(last).max(0);
                if new.from > last.from {
                    break;
                }
                self.envelope.pop();
            }
            self.envelope.push(new);
        }
    }
}

impl Parabola {
    /// The first column at which this one is lower than one to its left.
    fn overtakes(&self, left: &Self) -> i64 {
        let gap = self.column.pow(2) + self.least - left.column.pow(2) - left.least;
        gap.div_euclid(2 * (self.column - left.column)) + 1
    }
}

fn next_wall(open: &BitRows, x: u32, top: u32, bottom: u32) -> Option<u32> {
    (top..bottom).find(|&y| !open.get(Pos::new(x, y)))
}

/// The cells whose centre is more than `radius` cells from the centre of every wall.
#[cfg(feature = "ros")]
pub(crate) fn clear_of_walls(open: &BitRows, radius: f64) -> BitRows {
    let (width, height) = (open.width(), open.height());
    let mut distances = Distances::new(open, Region::whole(width, height), radius);
    let mut clear = BitRows::new(width, height);
    for y in 0..height {
        for (word, cells) in clear.row_mut(y).iter_mut().zip(distances.row(y).chunks(64)) {
            *word = cells.iter().rfold(0, |word, wall| word << 1 | u64::from(wall.is_none()));
        }
    }
    clear
}
