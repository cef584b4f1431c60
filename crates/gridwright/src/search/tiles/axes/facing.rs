//! Turns the costs of turning first into the costs of facing a heading.
//!
//! Facing a heading, one turns now, or moves on and has the same choice again. So one sweep against
//! the heading finishes a table that holds the costs of turning now.

use super::Axes;
use super::window::Window;
use crate::Heading;
use crate::search::tiles::{Gates, HORIZONTAL, PITCH, Terrain, TileKernel, axis_of};
use crate::search::vector::{Cost, Kernel, LANES, Row};

pub(crate) struct MoveOn<'a, C> {
    pub(crate) terrain: &'a Terrain,
    pub(crate) step: u64,
    pub(crate) heading: Heading,
    /// Row by row.
    pub(crate) table: &'a mut [C],
}

impl<C: Cost> Kernel<C> for MoveOn<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<R: Row<Cost = C>>(self) {
        let Self { terrain, heading, table, .. } = self;
        let axis = axis_of(heading);
        let from_last = matches!(heading, Heading::S | Heading::E);
        let (infinite, mut planes) = (R::opaque_infinite(), Axes::<C>::UNREACHED);
        let flip = if from_last { PITCH } else { 0 };
        for count in 0..terrain.len() {
            let tile = terrain.tile(if from_last { terrain.len() - 1 - count } else { count });
            let (window, ground) = (Window::of(tile, terrain), terrain.ground(tile));
            let open = Gates::straight(&ground.masks[axis ^ 1], infinite);
            if ground.masks[axis] == [0; LANES] {
                continue;
            }
            for line in planes.0.as_flattened_mut() {
                infinite.store(line);
            }
            let [rows, columns] = &mut planes.0;
            window.read::<R>(table, rows);
            if axis == HORIZONTAL {
                R::lower_to_transpose(columns, rows, C::ZERO);
            }
            let lines = if axis == HORIZONTAL { &mut *columns } else { &mut *rows };
            let mut onward = R::load(&lines[flip]);
            for count in 1..LANES {
                let (ahead, line) = ((count - 1) ^ flip, count ^ flip);
                let price = ground.costs(self.step, axis, ahead);
                onward = R::load(&lines[line]).min(onward.add(open.toll(price, line)));
                onward.store(&mut lines[line]);
            }
            if axis == HORIZONTAL {
                R::lower_to_transpose(rows, columns, C::ZERO);
            }
            window.write::<R>(rows, table);
        }
    }
}
