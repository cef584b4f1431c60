//! Adds the routes that end horizontally, and parts the lanes into tables, a row at a time.

use std::array;

use super::settle::{set_out, sweep_along};
use super::{Floor, Line, Source, Turning, blocks};
use crate::search::vector::{Cost, Kernel, LANES, Row};

/// Gives the greatest finite cost in the plane, and leaves them all infinite.
pub(super) struct Part<'a> {
    pub(super) floor: &'a Floor,
    pub(super) sources: &'a [Source],
    pub(super) turning: Turning,
    pub(super) plane: &'a mut [Line],
    /// Room for two rows.
    pub(super) rows: &'a mut [Line],
    /// An equal part for each lane.
    pub(super) tables: &'a mut [u16],
}

impl Kernel<u16> for Part<'_> {
    type Output = u16;

    #[inline(always)]
    fn run<R: Row<Cost = u16>>(self) -> u16 {
        let Self { floor, mut sources, turning, plane, rows, tables } = self;
        let (Turning { turn, by_heading, .. }, width) = (turning, floor.width);
        let (row, second_row) = rows.split_at_mut(width);
        let mut tables = tables.chunks_exact_mut(tables.len() / LANES);
        let mut tables = array::from_fn(|_| tables.next().expect("each lane has a part"));
        let surcharge = R::splat(if by_heading { turn } else { 0 });
        let (infinite, mut dearest) = (R::opaque_infinite(), R::splat(0));
        for (y, vertical) in plane.chunks_exact_mut(width).enumerate() {
            for (vertical, copy) in vertical.iter_mut().zip(&mut *row) {
                let costs = R::load(vertical);
                dearest = dearest.max(costs.xor(costs.equal(infinite)));
                costs.add(surcharge).store(copy);
                infinite.store(vertical);
            }
            let in_row;
            (in_row, sources) = sources.split_at(sources.iter().take_while(|it| it.y == y).count());
            let tolls = floor.tolls(y);
            if by_heading {
                in_row.iter().for_each(|source| row[source.x][source.lane] = source.cost);
                sweep_apart::<R>(row, second_row, tolls);
                transpose::<R>(second_row, &mut tables, floor.area() + y * width);
            } else if turn > 0 {
                sweep_along::<R>(row, tolls, turn);
                in_row.iter().for_each(|source| set_out(source, 0, tolls, row));
            }
            transpose::<R>(row, &mut tables, y * width);
        }
        u16::INFINITE - infinite.sub(dearest).least()
    }
}

/// Sweeps the costs in `east` westward into `west`, and eastward in place.
#[inline(always)]
fn sweep_apart<R: Row<Cost = u16>>(east: &mut [Line], west: &mut [Line], tolls: &[u16]) {
    let mut carried = R::splat(u16::INFINITE);
    for ((costs, west), &toll) in east.iter().zip(west).zip(tolls).rev() {
        carried = carried.add(R::splat(toll)).min(R::load(costs));
        carried.store(west);
    }
    carried = R::splat(u16::INFINITE);
    for (costs, &toll) in east.iter_mut().zip(tolls) {
        carried = carried.add(R::splat(toll)).min(R::load(costs));
        carried.store(costs);
    }
}

/// Writes each lane of `row` to its table, from index `first` on.
#[inline(always)]
fn transpose<R: Row<Cost = u16>>(row: &[Line], tables: &mut [&mut [u16]; LANES], first: usize) {
    let mut parts: [&mut [u16]; LANES] = Default::default();
    for (part, table) in parts.iter_mut().zip(tables) {
        *part = &mut table[first..first + row.len()];
    }
    for block in blocks(row.len()) {
        let cells = row[block.clone()].try_into().expect("a block is square");
        let mut lanes = [[u16::INFINITE; LANES]; LANES];
        R::lower_to_transpose(&mut lanes, cells, 0);
        for (costs, part) in lanes.iter().zip(&mut parts) {
            R::load(costs).store(&mut part[block.clone()]);
        }
    }
}
