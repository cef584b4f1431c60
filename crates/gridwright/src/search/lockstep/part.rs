//! Adds the routes that end horizontally, and parts the lanes into tables, a row at a time.

use super::floor::Span;
use super::settle::{enter, set_out, sweep_along};
use super::{Floor, Line, Source, Turning, blocks};
use crate::search::vector::{Cost, Kernel, LANES, Row};

/// Gives the greatest finite cost in the plane, and leaves them all infinite.
pub(super) struct Parting<'a> {
    pub(super) floor: &'a Floor,
    pub(super) sources: &'a [Source],
    pub(super) turning: Turning,
    pub(super) plane: &'a mut [Line],
    /// Room for two rows.
    pub(super) rows: &'a mut [Line],
    /// An equal part for each lane.
    pub(super) tables: &'a mut [u16],
}

impl Kernel<u16> for Parting<'_> {
    type Output = u16;

    #[inline(always)]
    fn run<R: Row<Cost = u16>>(self) -> u16 {
        let Self { floor, mut sources, turning, plane, rows, tables } = self;
        let (Turning { turn, by_heading, .. }, width) = (turning, floor.width);
        let (row, second_row) = rows.split_at_mut(width);
        // The compiler sees that these are equally long, and checks one bound for all.
        let (len, mut parts) = (tables.len() / LANES, <[&mut [u16]; LANES]>::default());
        let mut rest = tables;
        for part in &mut parts {
            (*part, rest) = rest.split_at_mut(len);
        }
        let surcharge = R::splat(if by_heading { turn } else { 0 });
        let (infinite, mut dearest) = (R::opaque_infinite(), R::splat(0));
        for (y, vertical) in plane.chunks_exact_mut(width).enumerate() {
            for (vertical, copy) in vertical.iter_mut().zip(&mut *row) {
                let costs = R::load(vertical);
                dearest = dearest.max(costs.xor(costs.equal(infinite)));
                costs.add(surcharge).store(copy);
                infinite.store(vertical);
            }
            let count = sources.iter().take_while(|source| source.y == y).count();
            let (in_row, tolls) = (sources.split_off(..count).unwrap_or_default(), floor.tolls(y));
            if by_heading {
                in_row.iter().for_each(|source| row[source.x][source.lane] = source.cost);
                sweep_apart::<R>(row, second_row, tolls);
                transpose::<R>(second_row, &mut parts, floor.area() + y * width);
            } else if turn > 0 {
                // A last stretch along the row pays for one turn, or for none if it is also the first.
                for Span { columns, .. } in floor.spans(y) {
                    sweep_along::<R>(&mut row[columns.clone()], &tolls[columns.clone()], turn);
                }
                in_row.iter().for_each(|source| set_out(source, 0, tolls, row));
            }
            transpose::<R>(row, &mut parts, y * width);
        }
        u16::INFINITE - infinite.sub(dearest).least()
    }
}

/// Sweeps the costs in `east` westward into `west`, and eastward in place.
#[inline(always)]
fn sweep_apart<R: Row<Cost = u16>>(east: &mut [Line], west: &mut [Line], tolls: &[u16]) {
    let mut carried = R::splat(u16::INFINITE);
    for ((costs, west), &toll) in east.iter().zip(west).zip(tolls).rev() {
        R::load(costs).store(west);
        carried = enter(carried, west, toll, None);
    }
    carried = R::splat(u16::INFINITE);
    for (costs, &toll) in east.iter_mut().zip(tolls) {
        carried = enter(carried, costs, toll, None);
    }
}

/// Writes each lane of `row` to its table, from index `first` on.
#[inline(always)]
fn transpose<R: Row<Cost = u16>>(row: &[Line], tables: &mut [&mut [u16]; LANES], first: usize) {
    for block in blocks(row.len()) {
        let cells = row[block.clone()].try_into().expect("a block is square");
        let mut lanes = [[u16::INFINITE; LANES]; LANES];
        R::lower_to_transpose(&mut lanes, cells, 0);
        let place = first + block.start..first + block.end;
        for (costs, table) in lanes.iter().zip(&mut *tables) {
            R::load(costs).store(&mut table[place.clone()]);
        }
    }
}
