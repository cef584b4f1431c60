//! The forms in which a field's costs are kept.

use std::ops::Range;

use crate::route::fast::Scale;

/// The costs of a field, layer by layer and row by row.
#[derive(Clone, Copy, Debug)]
pub(in crate::route) enum Table<'a> {
    /// Infinite where there is no route.
    Reals(&'a [f64]),
    Narrow(&'a [u16], Scale),
    Wide(&'a [u32], Scale),
    /// Only the cells that have a route, so that a small field costs little on a large map.
    Sparse {
        entries: &'a [Entry],
        layers: usize,
    },
}

/// They are sorted by cell, and then by layer.
#[derive(Clone, Copy, Debug)]
pub(in crate::route) struct Entry {
    cell: u32,
    layer: u32,
    cost: f64,
}

/// The memory of the tables that no kernel keeps for itself.
#[derive(Default)]
pub(in crate::route) struct Tables {
    pub(in crate::route) reals: Vec<f64>,
    pub(in crate::route) units: Vec<u32>,
    entries: Vec<Entry>,
}

impl Tables {
    /// Keeps the least of the finite costs that are given for each cell and layer.
    pub(in crate::route) fn sparse(
        &mut self,
        costs: impl IntoIterator<Item = (usize, usize, f64)>,
        layers: usize,
    ) -> Table<'_> {
        let entry = |(cell, layer, cost)| Entry { cell: cell as u32, layer: layer as u32, cost };
        self.entries.clear();
        self.entries.extend(costs.into_iter().map(entry));
        self.entries.sort_unstable_by_key(|entry| (entry.cell, entry.layer, entry.cost.to_bits()));
        self.entries.dedup_by_key(|entry| (entry.cell, entry.layer));
        Table::Sparse { entries: &self.entries, layers }
    }
}

pub(super) fn best_of_each(entries: &[Entry]) -> impl Iterator<Item = f64> {
    let cells = entries.chunk_by(|a, b| a.cell == b.cell);
    cells.map(|layers| layers.iter().fold(f64::INFINITY, |best, entry| best.min(entry.cost)))
}

/// The entries within `part` of a table whose layers have this area, each with its place in that part.
pub(super) fn scatter(
    entries: &[Entry],
    area: usize,
    part: Range<usize>,
) -> impl Iterator<Item = (usize, f64)> {
    let Range { start: first, end } = part;
    (first / area..end.div_ceil(area)).flat_map(move |layer| {
        let place = move |entry: &Entry| layer * area + entry.cell as usize;
        let within = entries[entries.partition_point(|entry| place(entry) < first)..].iter();
        let within = within.take_while(move |entry| place(entry) < end);
        let in_layer = within.filter(move |entry| entry.layer as usize == layer);
        in_layer.map(move |entry| (place(entry) - first, entry.cost))
    })
}
