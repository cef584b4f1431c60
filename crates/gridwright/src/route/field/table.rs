//! The forms in which a field's costs are kept.

use std::ops::Range;

use crate::route::scale::Scale;
use crate::search::{Cost, push_or_refuse, resize_or_refuse};
use crate::{Grid, Pos, Result};

/// A table of the cells reached is quicker than one of all cells while they are this small a share.
const SPARSE_SHARE: usize = 16;

/// The costs of a field, layer by layer and row by row.
#[derive(Clone, Copy, Debug)]
pub(in crate::route) enum Table<'a> {
    /// Infinite where there is no route.
    Reals(&'a [f64]),
    Narrow(&'a [u16], Scale),
    Wide(&'a [u32], Scale),
    Long(&'a [u64], Scale),
    /// Only the cells that have a route, so that a small field costs little on a large map.
    Sparse {
        entries: &'a [Entry],
        layers: usize,
        /// Whether they were counted in 64 bits.
        is_long: bool,
    },
}

impl Table<'_> {
    /// Whether its costs may have been rounded to a [fine](Scale::fine) scale.
    pub(in crate::route) fn may_be_rounded(&self) -> bool {
        matches!(self, Self::Long(..) | Self::Sparse { is_long: true, .. })
    }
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
    wide: Vec<u32>,
    long: Vec<u64>,
    entries: Vec<Entry>,
}

impl Tables {
    /// A table of the costs below `too_dear`. For each layer, `rows` tells of runs of cells by the
    /// first cell and the costs, and they cover about `area` cells. The least cost of a cell counts.
    pub(in crate::route) fn gather<C: Cost>(
        &mut self,
        grid: &Grid,
        layers: usize,
        area: usize,
        (scale, too_dear): (Scale, C),
        rows: impl Fn(usize, &mut dyn FnMut(Pos, &[C])),
    ) -> Result<Table<'_>> {
        if area * SPARSE_SHARE < grid.area() {
            let mut costs = Vec::new();
            for layer in 0..layers {
                rows(layer, &mut |first, row| {
                    let within = (grid.index(first)..).zip(row).filter(|(_, it)| **it < too_dear);
                    costs.extend(
                        within.map(|(cell, it)| (cell, layer, scale.cost(it.wide() as f64))),
                    );
                });
            }
            self.sparse(costs, layers, C::IS_LONG)
        } else if C::IS_LONG {
            fill(&mut self.long, grid, layers, too_dear, rows)
                .map(|()| Table::Long(&self.long, scale))
        } else {
            fill(&mut self.wide, grid, layers, too_dear, rows)
                .map(|()| Table::Wide(&self.wide, scale))
        }
    }

    /// Keeps the least of the finite costs that are given for each cell and layer.
    pub(in crate::route) fn sparse(
        &mut self,
        costs: impl IntoIterator<Item = (usize, usize, f64)>,
        layers: usize,
        is_long: bool,
    ) -> Result<Table<'_>> {
        let entry = |(cell, layer, cost)| Entry { cell: cell as u32, layer: layer as u32, cost };
        self.entries.clear();
        costs.into_iter().try_for_each(|it| push_or_refuse(&mut self.entries, entry(it)))?;
        self.entries.sort_unstable_by_key(|entry| (entry.cell, entry.layer, entry.cost.to_bits()));
        self.entries.dedup_by_key(|entry| (entry.cell, entry.layer));
        Ok(Table::Sparse { entries: &self.entries, layers, is_long })
    }
}

fn fill<C: Cost, T: Cost>(
    tables: &mut Vec<T>,
    grid: &Grid,
    layers: usize,
    too_dear: C,
    rows: impl Fn(usize, &mut dyn FnMut(Pos, &[C])),
) -> Result<()> {
    tables.clear();
    resize_or_refuse(tables, layers * grid.area(), T::INFINITE)?;
    for (layer, table) in tables.chunks_mut(grid.area()).enumerate() {
        rows(layer, &mut |first, row| {
            for (slot, &units) in table[grid.index(first)..].iter_mut().zip(row) {
                *slot = slot.lesser(if units < too_dear {
                    T::saturate(units.wide())
                } else {
                    T::INFINITE
                });
            }
        });
    }
    Ok(())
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
