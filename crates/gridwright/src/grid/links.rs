//! One-way connections between cells, found from either end.

use std::collections::BTreeMap;

use super::Pos;

/// A row and a column, which sort as cells are listed.
type Key = (u32, u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    by_start: BTreeMap<(Key, Key), f64>,
    by_end: BTreeMap<(Key, Key), f64>,
}

impl Links {
    /// Of two links between the same cells, the cheaper stays.
    pub(super) fn add(&mut self, from: Pos, to: Pos, cost: f64) {
        let kept = self.by_start.entry((key(from), key(to))).or_insert(cost);
        *kept = kept.min(cost);
        self.by_end.insert((key(to), key(from)), *kept);
    }

    pub(super) fn remove(&mut self, from: Pos, to: Pos) -> bool {
        self.by_end.remove(&(key(to), key(from)));
        self.by_start.remove(&(key(from), key(to))).is_some()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.by_start.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Pos, Pos, f64)> {
        self.by_start.iter().map(|(&(from, to), &cost)| (cell(from), cell(to), cost))
    }

    /// The far end and the cost of each link that starts at `from`.
    pub(crate) fn leaving(&self, from: Pos) -> impl Iterator<Item = (Pos, f64)> {
        far_ends(&self.by_start, from)
    }

    /// The same for each link that ends at `to`.
    pub(crate) fn entering(&self, to: Pos) -> impl Iterator<Item = (Pos, f64)> {
        far_ends(&self.by_end, to)
    }
}

fn far_ends(links: &BTreeMap<(Key, Key), f64>, near: Pos) -> impl Iterator<Item = (Pos, f64)> {
    let range = (key(near), (0, 0))..=(key(near), (u32::MAX, u32::MAX));
    links.range(range).map(|(&(_, far), &cost)| (cell(far), cost))
}

fn key(Pos { x, y }: Pos) -> Key {
    (y, x)
}

fn cell((y, x): Key) -> Pos {
    Pos::new(x, y)
}
