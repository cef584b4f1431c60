//! Changing a grid.

use std::ffi::c_int;

use gridwright::schema::{Movement, Site};
use gridwright::{Pos, Result};

use crate::cells::{GW_NO_HEADING, all_on, gw_cell, gw_heading, heading_of};
use crate::grid::gw_grid;
use crate::options::gw_options;
use crate::pointers::{array, give, required};
use crate::status::{guard, gw_status};

/// Sets what it costs to enter a cell. 0 makes it a wall, and 1 an ordinary cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_set_weight(
    grid: *mut gw_grid,
    cell: gw_cell,
    weight: f64,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let grid = unsafe { grid.as_ref() };
    guard(|| edit(grid, &[cell], |site, cells| site.set_weights(cells, &[weight])))
}

/// Sets a weight for each of the cells, or one for all. If any is refused, none changes, as with
/// every edit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_set_weights(
    grid: *mut gw_grid,
    cells: *const gw_cell,
    count: usize,
    weights: *const f64,
    weight_count: usize,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let grid = unsafe { grid.as_ref() };
    guard(|| {
        // SAFETY: the header's rule for arrays.
        let (cells, weights) =
            unsafe { (array(cells, count, "cells")?, array(weights, weight_count, "weights")?) };
        edit(grid, cells, |site, cells| site.set_weights(cells, weights))
    })
}

/// Makes the walls among the cells ordinary cells. The others keep their weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_open(
    grid: *mut gw_grid,
    cells: *const gw_cell,
    count: usize,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let grid = unsafe { grid.as_ref() };
    // SAFETY: the header's rule for arrays.
    guard(|| edit(grid, unsafe { array(cells, count, "cells") }?, Site::open_cells))
}

/// Makes the cells one-way, or with GW_NO_HEADING takes their arrows away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_set_arrow(
    grid: *mut gw_grid,
    cells: *const gw_cell,
    count: usize,
    heading: gw_heading,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let grid = unsafe { grid.as_ref() };
    guard(|| {
        // SAFETY: the header's rule for arrays.
        let cells = unsafe { array(cells, count, "cells") }?;
        let arrow = (heading != GW_NO_HEADING).then(|| heading_of(heading, "the heading"));
        edit(grid, cells, |site, cells| site.set_arrows(cells, &[arrow.transpose()?]))
    })
}

/// Makes the move that leaves each of the cells in `direction` cost `factor` times as much. 0 forbids it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_set_move(
    grid: *mut gw_grid,
    cells: *const gw_cell,
    count: usize,
    direction: gw_heading,
    factor: f64,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let grid = unsafe { grid.as_ref() };
    guard(|| {
        // SAFETY: the header's rule for arrays.
        let cells = unsafe { array(cells, count, "cells") }?;
        let direction = heading_of(direction, "the direction")?;
        edit(grid, cells, |site, cells| site.set_move(cells, direction, &[factor]))
    })
}

/// Adds a one-way move between two open cells, such as a lift.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_add_link(
    grid: *mut gw_grid,
    from: gw_cell,
    to: gw_cell,
    cost: f64,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let grid = unsafe { grid.as_ref() };
    guard(|| edit(grid, &[from, to], |site, ends| site.add_link(ends[0], ends[1], cost)))
}

/// Takes a link away, and gives 1 if there was one and else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_remove_link(
    grid: *mut gw_grid,
    from: gw_cell,
    to: gw_cell,
    was_there: Option<&mut c_int>,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let grid = unsafe { grid.as_ref() };
    give(was_there, "was_there", || {
        edit(grid, &[from, to], |site, ends| site.remove_link(ends[0], ends[1])).map(c_int::from)
    })
}

/// Spends the time of some tens of fields to make later routes under the same rules faster. It never
/// changes a cost. Other calls on the grid wait for it. The options are the rules, and "threads".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_optimize(
    grid: *mut gw_grid,
    options: Option<&gw_options>,
) -> gw_status {
    // SAFETY: the header's rule for handles.
    let grid = unsafe { grid.as_ref() };
    guard(|| {
        let (named, control) = gw_options::or_default(options).for_threads()?;
        let movement: Movement = named.read()?;
        edit(grid, &[], |site, _| site.optimize(&movement, control.threads, &control.interrupt))
    })
}

fn edit<T>(
    grid: Option<&gw_grid>,
    cells: &[gw_cell],
    change: impl FnOnce(&mut Site, &[Pos]) -> Result<T>,
) -> Result<T> {
    required(grid, "grid")?.site.change(|site| {
        let cells = all_on(site, cells, "the cell")?;
        change(site, &cells)
    })
}
