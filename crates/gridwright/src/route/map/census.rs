//! What the weights of a grid have in common, kept exact under edits.
//!
//! The choice of method goes by this, so a map that was edited is searched as a fresh one is.

use crate::grid::set_bits;
use crate::route::scale::common_unit;
use crate::{Grid, Heading, Pos};

/// No kernel counts in larger whole weights.
const MAX_MULTIPLE: f64 = 65_535.5;
const BRANCHES: usize = 8;

/// Of some weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::route) struct Summary {
    pub(in crate::route) min: f64,
    pub(in crate::route) max: f64,
    pub(in crate::route) all_whole: bool,
    /// Each is a multiple of this, up to 65,535 times.
    pub(in crate::route) unit: Option<f64>,
    /// Whether that is so only of the decimals that some of them [stand for](as_typed).
    pub(in crate::route) is_rounded: bool,
}

impl Summary {
    const EMPTY: Self =
        Self { min: f64::MAX, max: 0.0, all_whole: true, unit: Some(0.0), is_rounded: false };
    const ONES: Self =
        Self { min: 1.0, max: 1.0, all_whole: true, unit: Some(1.0), is_rounded: false };

    /// Whether all are 1.
    #[inline]
    pub(in crate::route) fn is_even(&self) -> bool {
        self.min == 1.0 && self.max == 1.0
    }

    /// The heaviest, in units.
    pub(in crate::route) fn multiple(&self) -> Option<f64> {
        self.unit.map(|unit| (self.max / unit).round())
    }

    #[inline]
    fn joined(self, other: Self) -> Self {
        let (min, max) = (self.min.min(other.min), self.max.max(other.max));
        let unit = self.unit.zip(other.unit).and_then(|(a, b)| common_unit(a, b));
        let is_rounded = self.is_rounded || other.is_rounded;
        let unit = unit.filter(|unit| max <= unit * MAX_MULTIPLE);
        Self { min, max, all_whole: self.all_whole && other.all_whole, unit, is_rounded }
    }

    /// Of the open cells in one word of the grid's bits.
    fn of_word(grid: &Grid, index: usize) -> Self {
        let (words, stride) = (grid.open_rows().words(), grid.open_rows().row(0).len());
        let (x, y) = ((index % stride * 64) as u32, (index / stride) as u32);
        let (mut summary, mut last) = (Self::EMPTY, 0.0);
        for weight in set_bits(words[index]).map(|bit| grid.entry_weight(Pos::new(x + bit, y))) {
            if weight != std::mem::replace(&mut last, weight) {
                let (all_whole, typed) = (weight as u64 as f64 == weight, as_typed(weight));
                let (unit, is_rounded) = (Some(typed), typed != weight);
                summary =
                    summary.joined(Self { min: weight, max: weight, all_whole, unit, is_rounded });
            }
        }
        summary
    }

    fn of_all(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(Self::EMPTY, Self::joined)
    }

    /// Bytes count as they are, which spares a copy of them.
    fn of_a_grid(self) -> Self {
        match self {
            Self::EMPTY => Self::ONES,
            Self { all_whole: true, max: ..=255.0, .. } => Self { unit: Some(1.0), ..self },
            _ => self,
        }
    }
}

/// The summary of one grid's open cells.
#[derive(Clone, Debug)]
pub(super) struct Census {
    pub(super) total: Summary,
    /// A segment tree over the words of the grid's bits, leaves first. The first edit builds it.
    levels: Vec<Vec<Summary>>,
}

impl Census {
    pub(super) fn new(grid: &Grid) -> Self {
        let mut open = grid.open_rows().ones();
        let total = match grid.byte_weights() {
            _ if !grid.is_weighted() => Summary::ONES,
            // Walls hold 1, so the bytes alone tell the range only if some open cell holds 1 too.
            Some(bytes) if open.any(|cell| bytes[grid.index(cell)] == 1) => {
                Summary { max: bytes.iter().copied().fold(1, u8::max).into(), ..Summary::ONES }
            }
            _ => Summary::of_all(leaves(grid)).of_a_grid(),
        };
        Self { total, levels: Vec::new() }
    }

    /// Takes note that these cells, which come row by row, have changed.
    pub(super) fn follow(&mut self, grid: &Grid, cells: impl IntoIterator<Item = Pos>) {
        if !grid.is_weighted() {
            return;
        }
        if self.levels.is_empty() {
            let above = |level: &Vec<Summary>| {
                let parents = level.chunks(BRANCHES).map(|it| Summary::of_all(it.iter().copied()));
                (level.len() > 1).then(|| parents.collect())
            };
            self.levels = std::iter::successors(Some(leaves(grid).collect()), above).collect();
        }
        let (stride, mut last) = (grid.open_rows().row(0).len(), None);
        for word in cells.into_iter().map(|cell| cell.y as usize * stride + cell.x as usize / 64) {
            if last.replace(word) != Some(word) {
                self.put(word, Summary::of_word(grid, word));
            }
        }
        self.total = self.levels[self.levels.len() - 1][0].of_a_grid();
    }

    fn put(&mut self, mut index: usize, mut summary: Summary) {
        for level in &mut self.levels {
            if std::mem::replace(&mut level[index], summary) == summary {
                return;
            }
            index /= BRANCHES;
            summary = Summary::of_all(level[index * BRANCHES..].iter().copied().take(BRANCHES));
        }
    }
}

/// The short decimal that `weight` is the float32 of, such as 1.2 for 1.2000000477. It is nearer
/// than [`FINE_ROUNDING`](crate::route::scale::FINE_ROUNDING).
#[inline]
fn as_typed(weight: f64) -> f64 {
    let decimal = (weight * 1e4 + 0.5) as i64 as f64 / 1e4;
    if weight < 1e3 && f64::from(decimal as f32) == weight { decimal } else { weight }
}

fn leaves(grid: &Grid) -> impl Iterator<Item = Summary> {
    (0..grid.open_rows().words().len()).map(|index| Summary::of_word(grid, index))
}

/// The same for the factors of the moves in each direction.
#[derive(Clone, Debug)]
pub(super) struct MoveCensus([Option<Census>; 8]);

impl MoveCensus {
    pub(super) fn new(grid: &Grid) -> Self {
        Self(Heading::EIGHT.map(|way| grid.ways().moves(way).map(Census::new)))
    }

    pub(super) fn follow(&mut self, grid: &Grid, cell: Pos, way: Heading) {
        let census = &mut self.0[way as usize];
        match grid.ways().moves(way) {
            Some(factors) => {
                census.get_or_insert_with(|| Census::new(factors)).follow(factors, [cell])
            }
            None => *census = None,
        }
    }

    pub(super) fn total(&self, grid: &Grid) -> Summary {
        let unset = grid.move_layers().is_none().then_some(Summary::ONES);
        Summary::of_all(self.0.iter().flatten().map(|census| census.total).chain(unset))
    }
}
