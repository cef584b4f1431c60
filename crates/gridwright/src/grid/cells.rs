//! A rectangle of walls and open cells.

use super::{BitRows, Inflation, Pos, Ways};
use crate::{Error, IS_WASM, Result};

/// As many as 16,384 × 16,384, or on WebAssembly 4,096 × 4,096, on which a real for each of eight
/// headings takes 1 GiB.
const MAX_CELLS: u64 = if IS_WASM { 1 << 24 } else { 1 << 28 };
/// Keeps the padding of a very thin grid to whole words and tiles small.
const MAX_SIDE: u64 = 1 << 20;

/// The number of cells in a grid of this size, or why there can be no such grid.
///
/// Readers call this on a header's claim before they allocate anything.
pub(crate) fn checked_area(width: u64, height: u64) -> Result<usize> {
    if width == 0 || height == 0 {
        Err(Error::invalid(format!("a grid of {width} × {height} has no cells")))
    } else if width.max(height) > MAX_SIDE || width * height > MAX_CELLS {
        Err(Error::too_large(format!(
            "a grid of {width} × {height} is over the limit of {MAX_CELLS} cells and {MAX_SIDE} a side"
        )))
    } else {
        Ok((width * height) as usize)
    }
}

/// What it costs to enter each open cell, in the narrowest form that holds it. Walls hold 1.
#[derive(Clone, Debug)]
enum Weights {
    AllOne,
    Bytes(Vec<u8>),
    Reals(Vec<f64>),
}

/// A rectangle of cells. Each is a wall, or is open and has a weight, which is 1 unless stated.
///
/// Routes also heed its [arrows](Self::set_arrow), [moves](Self::set_moves),
/// [links](Self::add_link) and [teleporters](Self::add_teleporter).
#[derive(Clone, Debug)]
pub struct Grid {
    open: BitRows,
    weights: Weights,
    pub(super) ways: Ways,
    pub(super) inflation: Option<Box<Inflation>>,
}

impl Grid {
    /// Builds a grid by asking `is_wall` about every cell, row by row.
    pub fn from_walls(
        width: u32,
        height: u32,
        mut is_wall: impl FnMut(Pos) -> bool,
    ) -> Result<Self> {
        checked_area(width.into(), height.into())?;
        Ok(Self::from_open_rows(BitRows::from_fn(width, height, |pos| !is_wall(pos))))
    }

    /// Builds a grid by asking `weight` about every cell, row by row. A weight of 0 is a wall.
    ///
    /// A negative, infinite or NaN weight is an error.
    pub fn from_weights(
        width: u32,
        height: u32,
        mut weight: impl FnMut(Pos) -> f64,
    ) -> Result<Self> {
        checked_area(width.into(), height.into())?;
        let mut grid = Self::from_open_rows(BitRows::new(width, height));
        let (mut row, mut bytes) = (vec![0.0; width as usize], vec![0; width as usize]);
        for y in 0..height {
            (0..width).zip(&mut row).for_each(|(x, slot)| *slot = weight(Pos::new(x, y)));
            if !(as_bytes(&row, &mut bytes) && grid.store_row(y, &bytes)) {
                for (cell, &weight) in (0..).map(|x| Pos::new(x, y)).zip(&row) {
                    grid.require_weight(cell, weight)?;
                    grid.put(cell, weight);
                }
            }
        }
        Ok(grid)
    }

    /// Fills a row of walls with whole weights. Declines if the other rows are not stored as bytes.
    fn store_row(&mut self, y: u32, weights: &[u8]) -> bool {
        let first = self.index(Pos::new(0, y));
        if !self.is_weighted() && weights.iter().fold(0, |any, weight| any | weight) > 1 {
            self.weights = Weights::Bytes(vec![1; self.area()]);
        }
        match &mut self.weights {
            Weights::AllOne => {}
            Weights::Bytes(bytes) => {
                bytes[first..].iter_mut().zip(weights).for_each(|(byte, &new)| *byte = new.max(1));
            }
            Weights::Reals(_) => return false,
        }
        for (word, cells) in self.open.row_mut(y).iter_mut().zip(weights.chunks(64)) {
            *word = cells.iter().rfold(0, |word, &weight| word << 1 | u64::from(weight > 0));
        }
        true
    }

    pub(crate) fn from_open_rows(open: BitRows) -> Self {
        Self { open, weights: Weights::AllOne, ways: Ways::default(), inflation: None }
    }

    /// A copy in which each cell has the weight that it has now, and an edit changes no other.
    pub(crate) fn without_inflation(&self) -> Self {
        let Self { open, weights, ways, inflation: _ } = self;
        Self { open: open.clone(), weights: weights.clone(), ways: ways.clone(), inflation: None }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.open.width()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.open.height()
    }

    /// Whether `pos` is on the grid.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        pos.x < self.width() && pos.y < self.height()
    }

    /// Whether `pos` is on the grid and not a wall.
    #[inline]
    pub fn is_open(&self, pos: Pos) -> bool {
        self.open.get(pos)
    }

    /// The weight of a cell: 0 for a wall, and off the grid.
    #[inline]
    pub fn weight(&self, pos: Pos) -> f64 {
        if self.is_open(pos) { self.entry_weight(pos) } else { 0.0 }
    }

    /// The weight of a cell on the grid, where a wall that is broken into weighs 1.
    #[inline]
    pub(crate) fn entry_weight(&self, pos: Pos) -> f64 {
        match &self.weights {
            Weights::AllOne => 1.0,
            Weights::Bytes(bytes) => bytes[self.index(pos)].into(),
            Weights::Reals(reals) => reals[self.index(pos)],
        }
    }

    /// Whether any cell has ever had a weight other than 0 or 1.
    pub fn is_weighted(&self) -> bool {
        !matches!(self.weights, Weights::AllOne)
    }

    /// Changes one cell: 0 makes it a wall, and 1 an ordinary open cell.
    ///
    /// On an [inflated](crate::formats::MapReader::inflation) grid this is the cell's weight before
    /// inflation and masks, and the cells around it follow.
    #[inline]
    pub fn set_weight(&mut self, pos: Pos, weight: f64) -> Result<()> {
        match self.inflation {
            Some(_) => self.edit(&[(pos, weight)]).map(drop),
            None => self.require_weight(pos, weight).map(|()| self.put(pos, weight)),
        }
    }

    /// Changes many cells, in order. If any is refused, none changes.
    pub fn set_weights(&mut self, cells: impl IntoIterator<Item = (Pos, f64)>) -> Result<()> {
        self.edit(&Vec::from_iter(cells)).map(drop)
    }

    /// The same. Lists each change of a cell's weight, with the weight before it.
    pub(crate) fn edit(&mut self, edits: &[(Pos, f64)]) -> Result<Vec<(Pos, f64)>> {
        edits.iter().try_for_each(|&(cell, weight)| self.require_weight(cell, weight))?;
        if let Some(mut inflation) = self.inflation.take() {
            let changed = inflation.edit(self, edits);
            self.inflation = Some(inflation);
            return Ok(changed);
        }
        let change = |&(cell, weight): &(Pos, f64)| {
            let old = self.weight(cell);
            self.put(cell, weight);
            (old != weight).then_some((cell, old))
        };
        Ok(edits.iter().filter_map(change).collect())
    }

    #[inline]
    fn require_weight(&self, pos: Pos, weight: f64) -> Result<()> {
        self.require_inside("the cell", pos)?;
        if !(weight >= 0.0 && weight.is_finite()) {
            return Err(Error::invalid(format!(
                "the cell {pos} has weight {weight}; a weight is a finite number above 0, or 0 for a wall"
            )));
        }
        Ok(())
    }

    /// Stores a sound weight, and does nothing else.
    #[inline]
    pub(crate) fn put(&mut self, pos: Pos, weight: f64) {
        self.open.set(pos, weight > 0.0);
        self.store_weight(self.index(pos), if weight > 0.0 { weight } else { 1.0 });
    }

    #[inline]
    fn store_weight(&mut self, index: usize, weight: f64) {
        match &mut self.weights {
            Weights::AllOne if weight == 1.0 => {}
            Weights::Bytes(bytes) if f64::from(weight as u8) == weight => {
                bytes[index] = weight as u8;
            }
            Weights::Reals(reals) => reals[index] = weight,
            _ => self.widen_and_store(index, weight),
        }
    }

    #[cold]
    fn widen_and_store(&mut self, index: usize, weight: f64) {
        self.weights = match &self.weights {
            Weights::Bytes(bytes) => Weights::Reals(bytes.iter().map(|&b| b.into()).collect()),
            _ => Weights::Bytes(vec![1; self.area()]),
        };
        self.store_weight(index, weight);
    }

    /// The weights row by row, if they are not all 1 and are stored as bytes.
    #[inline]
    pub(crate) fn byte_weights(&self) -> Option<&[u8]> {
        if let Weights::Bytes(bytes) = &self.weights { Some(bytes) } else { None }
    }

    /// The same if they are stored as reals.
    #[inline]
    pub(crate) fn real_weights(&self) -> Option<&[f64]> {
        if let Weights::Reals(reals) = &self.weights { Some(reals) } else { None }
    }

    #[inline]
    pub(crate) fn require_inside(&self, what: &str, pos: Pos) -> Result<()> {
        if self.contains(pos) {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{what} {pos} is off the map, which is {} wide and {} high",
            self.width(),
            self.height()
        )))
    }

    #[inline]
    pub(crate) fn area(&self) -> usize {
        self.width() as usize * self.height() as usize
    }

    #[inline]
    pub(crate) fn index(&self, pos: Pos) -> usize {
        pos.y as usize * self.width() as usize + pos.x as usize
    }

    #[inline]
    pub(crate) fn open_rows(&self) -> &BitRows {
        &self.open
    }
}

/// Whether every weight is a whole number from 0 to 255. If so, `bytes` now holds them.
fn as_bytes(weights: &[f64], bytes: &mut [u8]) -> bool {
    // Adding 2⁵² leaves a whole number in the low bits, and vectorises where a cast does not.
    const SHIFT: f64 = (1u64 << 52) as f64;
    weights.iter().zip(bytes).fold(true, |all_fit, (&weight, byte)| {
        *byte = (weight + SHIFT).to_bits() as u8;
        all_fit & (f64::from(*byte) == weight)
    })
}
