//! The walls and weights of a map, cut into tiles.

use std::array;

use super::weights::{CellWeights, WeightList, Weights, weighed};
use super::{Aligned, HORIZONTAL, PITCH, Side, TilePos, VERTICAL, line_and_lane};
use crate::Pos;
use crate::grid::{BitRows, Patch, Region};
use crate::search::vector::{Cost, LANES, Row, Square, prefetch};

/// A bit for each open cell of a tile, by axis and line.
pub(super) type Masks = [[u16; LANES]; 2];

/// The walls and weights of one tile.
#[derive(Clone, Copy)]
pub(super) struct TileTerrain<'a> {
    pub(super) masks: &'a Masks,
    /// By axis.
    pub(super) weights: Option<Weights<'a, u8, 2>>,
}

impl TileTerrain<'_> {
    /// What it costs to enter the cells of one line.
    #[inline(always)]
    pub(super) fn costs<R: Row>(&self, price: u64, axis: usize, line: usize) -> R {
        match self.weights {
            Some(weights) => weights.costs(price, axis, line),
            None => R::splat(Cost::saturate(price)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// How many tiles had an open cell before any edits.
    pub(super) open_tiles: usize,
    masks: Vec<Aligned<Masks>>,
    /// A wall holds 1, or if they are real, anything.
    weights: WeightList<u8, 2>,
    /// The lightest and the heaviest. Without it every cell weighs 1, whatever `weights` holds.
    range: Option<[f64; 2]>,
}

impl Terrain {
    /// `transposed` is `open` with rows and columns swapped.
    pub(crate) fn new(open: &BitRows, transposed: &BitRows) -> Self {
        let tiles_across = |cells: u32| (cells as usize - 1).div_ceil(PITCH).max(1);
        let (width, height) = (open.width(), open.height());
        let (columns, rows) = (tiles_across(width), tiles_across(height));
        let window =
            |bits, line: usize, lane: usize| Patch::of(bits, Pos::new(lane as u32, line as u32)).0;
        let mut masks = Vec::with_capacity(columns * rows);
        for y in (0..rows).map(|row| row * PITCH) {
            for x in (0..columns).map(|column| column * PITCH) {
                masks.push(Aligned([window(open, y, x), window(transposed, x, y)]));
            }
        }
        let open_tiles = masks.iter().filter(|tile| tile.0[VERTICAL] != [0; LANES]).count();
        let (weights, range) = (WeightList::EMPTY, None);
        Self { width, height, columns, rows, open_tiles, masks, weights, range }
    }

    /// Stores every cell's weight. They count once they have a [range](Self::set_range).
    pub(crate) fn weigh(&mut self, weights: Option<CellWeights<'_>>) {
        self.weights = WeightList::EMPTY;
        match weights {
            Some(CellWeights::Bytes(bytes)) => {
                self.weights = WeightList::Whole(self.cut(bytes, 1, |byte| byte));
            }
            Some(CellWeights::Reals(reals, factor)) => {
                self.weights = WeightList::Real(self.cut(reals, 1.0, |real| real * factor));
            }
            None => {}
        }
    }

    fn cut<W: Copy>(
        &self,
        weights: &[W],
        one: W,
        count: impl Fn(W) -> W,
    ) -> Vec<Aligned<[Square<W>; 2]>> {
        let cut = |tile: TilePos| {
            let mut rows = [[one; LANES]; LANES];
            let lanes = LANES.min((self.width - tile.origin.x) as usize);
            let from_origin = weights.chunks(self.width as usize).skip(tile.origin.y as usize);
            for (row, source) in rows.iter_mut().zip(from_origin) {
                row[..lanes].copy_from_slice(&source[tile.origin.x as usize..][..lanes]);
                *row = row.map(&count);
            }
            Aligned([rows, array::from_fn(|x| array::from_fn(|y| rows[y][x]))])
        };
        (0..self.len()).map(|index| cut(self.tile(index))).collect()
    }

    pub(crate) fn set_range(&mut self, range: Option<[f64; 2]>) {
        self.range = range;
    }

    pub(crate) fn set_open(&mut self, cell: Pos, open: bool) {
        for (tile, local) in self.tiles_with(cell) {
            set_open(&mut self.masks[tile.index].0, local, open);
        }
    }

    /// Changes one of the weights that are stored.
    pub(crate) fn set_weight(&mut self, cell: Pos, weight: f64) {
        for (tile, local) in self.tiles_with(cell) {
            for axis in [VERTICAL, HORIZONTAL] {
                let (line, lane) = line_and_lane(local, axis);
                self.weights.set(tile.index, [axis, line, lane], weight);
            }
        }
    }

    pub(crate) fn is_open(&self, cell: Pos) -> bool {
        let is_open = |(tile, local): (TilePos, Pos)| {
            self.ground(tile).masks[VERTICAL][local.y as usize] >> local.x & 1 == 1
        };
        cell.x < self.width && cell.y < self.height && self.tiles_with(cell).any(is_open)
    }

    /// What it costs to enter a cell on the map, where weight 1 has this price.
    #[inline]
    pub(crate) fn cost(&self, price: u64, cell: Pos) -> u64 {
        if self.range.is_none() {
            return price;
        }
        let column = (cell.x as usize / PITCH).min(self.columns - 1);
        let tile = self.tile_at(column, (cell.y as usize / PITCH).min(self.rows - 1));
        let (x, y) = ((cell.x - tile.origin.x) as usize, (cell.y - tile.origin.y) as usize);
        self.ground(tile).weights.map_or(price, |weights| weights.cost(price, VERTICAL, y, x))
    }

    /// About `count` open cells, spread over the tiles that have any.
    pub(crate) fn sample(&self, count: usize) -> Vec<Pos> {
        let first_open = |tile: TilePos| {
            let (y, row) =
                (0..).zip(self.ground(tile).masks[VERTICAL]).find(|&(_, row)| row != 0)?;
            Some(tile.origin.offset((row.trailing_zeros() as i32, y)))
        };
        let cells = (0..self.len()).filter_map(|index| first_open(self.tile(index)));
        cells.clone().step_by(cells.count() / count + 1).collect()
    }

    /// The least [cost](Self::cost) of any open cell.
    #[inline]
    pub(crate) fn cheapest(&self, price: u64) -> u64 {
        self.range.map_or(price, |[lightest, _]| weighed(price, lightest))
    }

    #[inline]
    pub(crate) fn dearest(&self, price: u64) -> u64 {
        self.range.map_or(price, |[_, heaviest]| weighed(price, heaviest))
    }

    #[inline]
    pub(super) fn has_real_weights(&self) -> bool {
        self.range.is_some() && self.weights.is_real()
    }

    pub(super) fn len(&self) -> usize {
        self.columns * self.rows
    }

    #[inline]
    pub(super) fn prefetch(&self, tile: usize) {
        prefetch(&self.masks[tile]);
        if self.range.is_some() {
            self.weights.prefetch(tile);
        }
    }

    #[inline]
    pub(super) fn ground(&self, tile: TilePos) -> TileTerrain<'_> {
        let weights = self.range.and_then(|_| self.weights.get(tile.index));
        TileTerrain { masks: &self.masks[tile.index].0, weights }
    }

    #[inline]
    pub(super) fn tile(&self, index: usize) -> TilePos {
        let (index, columns) = (index as u32, self.columns as u32);
        self.tile_at((index % columns) as usize, (index / columns) as usize)
    }

    #[inline]
    pub(super) fn tile_at(&self, column: usize, row: usize) -> TilePos {
        let origin = Pos::new((column * PITCH) as u32, (row * PITCH) as u32);
        TilePos { index: row * self.columns + column, origin }
    }

    /// The one, two or four tiles that hold `cell`, and where it lies in each.
    #[inline]
    pub(super) fn tiles_with(&self, cell: Pos) -> impl Iterator<Item = (TilePos, Pos)> + use<> {
        let span = |at: u32, count: usize| {
            (at.saturating_sub(1) as usize / PITCH)..(at as usize / PITCH + 1).min(count)
        };
        let (across, columns) = (span(cell.x, self.columns), self.columns);
        span(cell.y, self.rows).flat_map(move |row| {
            across.clone().map(move |column| {
                let origin = Pos::new((column * PITCH) as u32, (row * PITCH) as u32);
                let local = Pos::new(cell.x - origin.x, cell.y - origin.y);
                (TilePos { index: row * columns + column, origin }, local)
            })
        })
    }

    /// A tile that holds two cells that touch, unless one is off the map.
    #[inline]
    pub(super) fn tile_with_both(&self, a: Pos, b: Pos) -> Option<TilePos> {
        let [column, row] = [a.x.min(b.x), a.y.min(b.y)].map(|at| at as usize / PITCH);
        (a.x.max(b.x) < self.width && a.y.max(b.y) < self.height)
            .then(|| self.tile_at(column.min(self.columns - 1), row.min(self.rows - 1)))
    }

    /// Gives `each` the first cell and the costs of those of a tile's `rows` that are on the map.
    #[inline]
    pub(super) fn for_each_row<C>(
        &self,
        tile: TilePos,
        rows: &Square<C>,
        mut each: impl FnMut(Pos, &[C]),
    ) {
        let Pos { x, y } = tile.origin;
        for (y, row) in (y..self.height).zip(rows) {
            each(Pos::new(x, y), &row[..LANES.min((self.width - x) as usize)]);
        }
    }

    /// Every tile that holds a cell of `region`.
    pub(super) fn tiles_in(&self, region: Region) -> impl Iterator<Item = TilePos> {
        let span = |first: u32, end: u32, count: usize| {
            first.saturating_sub(1) as usize / PITCH..(end as usize).div_ceil(PITCH).min(count)
        };
        let columns = span(region.left, region.right, self.columns);
        span(region.top, region.bottom, self.rows)
            .flat_map(move |row| columns.clone().map(move |column| self.tile_at(column, row)))
    }

    /// A bit for each side of `tile` that has a tile beyond it.
    #[inline]
    pub(super) fn inner_sides(&self, tile: TilePos) -> u32 {
        let Pos { x, y } = tile.origin;
        u32::from(y > 0)
            | u32::from(x > 0) << 1
            | u32::from(y + (LANES as u32) < self.height) << 2
            | u32::from(x + (LANES as u32) < self.width) << 3
    }

    #[inline(always)]
    pub(super) fn is_inner_side(&self, tile: TilePos, side: Side) -> bool {
        self.inner_sides(tile) >> side.0 & 1 == 1
    }

    /// The index of the tile beyond an inner side.
    #[inline(always)]
    pub(super) fn beyond(&self, tile: TilePos, side: Side) -> usize {
        let stride = if side.axis() == VERTICAL { self.columns } else { 1 };
        if side.is_last() { tile.index + stride } else { tile.index - stride }
    }

    /// Borders are stored with the tile below or to the right, by axis. The map's own outline maps
    /// to places that no inner border uses.
    #[inline(always)]
    pub(super) fn border_owner(&self, tile: TilePos, side: Side) -> usize {
        if side.is_last() { self.beyond(tile, side) } else { tile.index }
    }

    pub(super) fn border_owners(&self) -> usize {
        self.len() + self.columns
    }
}

#[inline]
pub(super) fn set_open(masks: &mut Masks, local: Pos, open: bool) {
    for (axis, lines) in masks.iter_mut().enumerate() {
        let (line, lane) = line_and_lane(local, axis);
        lines[line] = lines[line] & !(1 << lane) | u16::from(open) << lane;
    }
}
