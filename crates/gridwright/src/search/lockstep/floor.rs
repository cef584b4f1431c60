//! A map as the sweeps see it: what each cell costs to enter, and the spans that are worth sweeping.

use std::ops::Range;

use crate::grid::BitRows;
use crate::search::memory::resize_or_refuse;
use crate::search::vector::{Cost, LANES, widely};
use crate::{Pos, Result};

/// Starting a span costs as much as sweeping a few cells, so a span that is shorter than this...
const SHORT_SPAN: usize = 32;
/// ...goes on through as many walls as this.
const THIN_WALL: usize = 4;

/// Some whole runs of open cells in one row, with the walls between them.
pub(super) struct Span {
    pub(super) columns: Range<usize>,
    /// A bit for each 64th of the map's width that it touches.
    pub(super) bands: u64,
}

#[derive(Default)]
pub(crate) struct Floor {
    pub(super) width: usize,
    pub(super) height: usize,
    open_cells: usize,
    /// The price of entering each cell, row by row. A wall's is infinite.
    tolls: Vec<u16>,
    spans: Vec<Span>,
    /// Where each row's spans begin, and where the last row's end.
    first_spans: Vec<usize>,
}

impl Floor {
    /// A row must hold a block of sixteen cells.
    pub(crate) const LEAST_WIDTH: usize = LANES;

    /// `step` times any weight must be finite.
    pub(crate) fn new(open: &BitRows, weights: Option<&[u8]>, step: u16) -> Result<Self> {
        let (width, height) = (open.width() as usize, open.height() as usize);
        let mut floor = Self { width, height, first_spans: vec![0], ..Self::default() };
        resize_or_refuse(&mut floor.tolls, width * height, u16::INFINITE)?;
        for y in 0..height {
            for run in runs(open, y as u32) {
                let cells = y * width + run.start..y * width + run.end;
                let tolls = &mut floor.tolls[cells.clone()];
                tolls.fill(step);
                for (toll, &weight) in
                    tolls.iter_mut().zip(weights.map_or(&[][..], |it| &it[cells]))
                {
                    *toll *= u16::from(weight);
                }
                floor.add_run(y, run);
            }
            floor.first_spans.push(floor.spans.len());
        }
        Ok(floor)
    }

    fn add_run(&mut self, y: usize, run: Range<usize>) {
        let [first, last] = [run.start, run.end - 1].map(|x| x * 64 / self.width);
        let bands = u64::MAX << first & u64::MAX >> (63 - last);
        self.open_cells += run.len();
        match self.spans[self.first_spans[y]..].last_mut() {
            Some(Span { columns, bands: others })
                if columns.len() < SHORT_SPAN && run.start - columns.end <= THIN_WALL =>
            {
                (columns.end, *others) = (run.end, *others | bands);
            }
            _ => self.spans.push(Span { columns: run, bands }),
        }
    }

    pub(crate) fn open_cells(&self) -> usize {
        self.open_cells
    }

    pub(crate) fn toll(&self, cell: Pos) -> u16 {
        self.tolls(cell.y as usize)[cell.x as usize]
    }

    /// Takes each cell's own toll off its finite costs, layer by layer.
    pub(super) fn deduct_tolls(&self, table: &mut [u16]) {
        for layer in table.chunks_mut(self.area()) {
            let cells = layer.iter_mut().zip(&self.tolls);
            let deduct = |(cost, &toll): (&mut u16, _)| {
                *cost -= if *cost == u16::INFINITE { 0 } else { toll };
            };
            widely(
                #[inline(always)]
                || cells.for_each(deduct),
            );
        }
    }

    #[inline(always)]
    pub(super) fn area(&self) -> usize {
        self.tolls.len()
    }

    #[inline(always)]
    pub(super) fn all_tolls(&self) -> &[u16] {
        &self.tolls
    }

    #[inline(always)]
    pub(super) fn tolls(&self, y: usize) -> &[u16] {
        &self.tolls[y * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn spans(&self, y: usize) -> &[Span] {
        &self.spans[self.first_spans[y]..self.first_spans[y + 1]]
    }
}

/// The columns of each run of open cells in row `y`.
fn runs(open: &BitRows, y: u32) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let first = (end..open.width()).find(|&x| open.get(Pos::new(x, y)))?;
        end = open.run_around(Pos::new(first, y)).1 + 1;
        Some(first as usize..end as usize)
    })
}
