//! A prepared map that threads share: making it, reading its cells, and lending routers for it.

use std::ffi::{c_char, c_void};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use gridwright::formats::Frame;
use gridwright::route::Router;
use gridwright::schema::{Movement, Site, Source, invalid};
use gridwright::{Interrupt, Result};

use crate::cells::{for_c, gw_cell};
use crate::options::{call, gw_options};
use crate::pointers::{array, buffer, give, give_both, handle, lent, required, string};
use crate::shared::{Shared, lock};
use crate::status::{guard, gw_status, warn};

/// A map that is ready for searches. A search sees it as it was when the search began. An edit does
/// not wait for searches, but copies the map if one is under way.
pub struct gw_grid {
    pub site: Shared<Site>,
    starts: Vec<gw_cell>,
    goals: Vec<gw_cell>,
    /// Kept so that the next call reuses their memory.
    idle_routers: Mutex<Vec<Router>>,
}

impl gw_grid {
    fn new(site: Site) -> Self {
        site.warnings.iter().for_each(warn);
        let [starts, goals] = site.marks().map(|cells| for_c(cells.iter().copied()));
        Self { site: Shared::new(site), starts, goals, idle_routers: Mutex::default() }
    }

    /// The map as it is now, prepared for the body.
    pub fn prepared(&self, movement: &Movement) -> Result<Arc<Site>> {
        let site = self.site.current();
        if site.is_prepared(movement, false)? {
            return Ok(site);
        }
        self.site.change(|site| site.prepare_if_needed(movement))?;
        Ok(self.site.current())
    }

    pub fn with_router<T>(&self, interrupt: &Interrupt, work: impl FnOnce(&mut Router) -> T) -> T {
        let mut router = self.lend(interrupt);
        let done = work(&mut router);
        self.take_back([router]);
        done
    }

    pub fn lend(&self, interrupt: &Interrupt) -> Router {
        let idle = lock(&self.idle_routers).pop();
        idle.unwrap_or_default().interrupt(interrupt.clone())
    }

    /// Routers that shared a job have the same to warn of, so it is said once.
    pub fn take_back(&self, routers: impl IntoIterator<Item = Router>) {
        let mut warning = None;
        for mut router in routers {
            warning = warning.or(router.take_warning());
            lock(&self.idle_routers).push(router);
        }
        warning.iter().for_each(warn);
    }
}

/// Makes a grid from a map of characters ('#' is a wall, and 'S' and 'E' are marks), of numbers, or
/// from Moving AI. The one option is "weights", with which numbers are weights and 0 is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_from_text(
    text: *const c_char,
    options: Option<&gw_options>,
    grid: Option<&mut *mut gw_grid>,
) -> gw_status {
    make(grid, || {
        // SAFETY: the header's rule for strings.
        Site::of_text(unsafe { string(text, "text") }?, &gw_options::or_default(options).named())
    })
}

/// Makes a grid from width * height bytes, row by row, of which all but 0 are walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_from_walls(
    width: i32,
    height: i32,
    walls: *const u8,
    length: usize,
    grid: Option<&mut *mut gw_grid>,
) -> gw_status {
    make(grid, || {
        // SAFETY: the header's rule for arrays.
        let walls = unsafe { array(walls, length, "walls") }?;
        Site::of_walls(side(width, "width")?, side(height, "height")?, walls)
    })
}

/// Makes a grid from what it costs to enter each of width * height cells, row by row. 0 is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_from_weights(
    width: i32,
    height: i32,
    weights: *const f64,
    length: usize,
    grid: Option<&mut *mut gw_grid>,
) -> gw_status {
    make(grid, || {
        // SAFETY: the header's rule for arrays.
        let weights = unsafe { array(weights, length, "weights") }?;
        Site::of_weights(side(width, "width")?, side(height, "height")?, weights)
    })
}

/// Makes a grid from a map file of any kind. The options are those of reading a map, such as
/// "weights", "radius" and "rules".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_from_file(
    path: *const c_char,
    options: Option<&gw_options>,
    grid: Option<&mut *mut gw_grid>,
) -> gw_status {
    // SAFETY: the header's rule for strings.
    make(grid, || load(&unsafe { file(path) }?, options))
}

/// The same from what such a file would hold. Files that it names are sought from the current folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_from_bytes(
    bytes: *const c_void,
    length: usize,
    options: Option<&gw_options>,
    grid: Option<&mut *mut gw_grid>,
) -> gw_status {
    // SAFETY: the header's rule for arrays.
    make(grid, || load(&unsafe { content(bytes, length) }?, options))
}

/// Frees a grid. Routes, replies and steppers that came from it do not need it.
#[unsafe(no_mangle)]
pub extern "C" fn gw_grid_free(grid: Option<Box<gw_grid>>) {
    drop(grid);
}

/// Gives the number of columns and of rows, which never change.
#[unsafe(no_mangle)]
pub extern "C" fn gw_grid_size(
    grid: Option<&gw_grid>,
    width: Option<&mut i32>,
    height: Option<&mut i32>,
) -> gw_status {
    give_both((width, "width"), (height, "height"), || {
        let site = site_of(grid)?;
        Ok((site.grid().width() as i32, site.grid().height() as i32))
    })
}

/// Lends the cells that the map marks as starts, such as the 'S' of a text. There may be none.
#[unsafe(no_mangle)]
pub extern "C" fn gw_grid_starts(
    grid: Option<&gw_grid>,
    cells: Option<&mut *const gw_cell>,
    count: Option<&mut usize>,
) -> gw_status {
    give_both((cells, "cells"), (count, "count"), || Ok(lent(&required(grid, "grid")?.starts)))
}

/// Lends the cells that the map marks as goals, such as each 'E' of a text. There may be none.
#[unsafe(no_mangle)]
pub extern "C" fn gw_grid_goals(
    grid: Option<&gw_grid>,
    cells: Option<&mut *const gw_cell>,
    count: Option<&mut usize>,
) -> gw_status {
    give_both((cells, "cells"), (count, "count"), || Ok(lent(&required(grid, "grid")?.goals)))
}

/// Gives what it costs to enter a cell: 0 for a wall, and 1 for an ordinary cell.
#[unsafe(no_mangle)]
pub extern "C" fn gw_grid_weight(
    grid: Option<&gw_grid>,
    cell: gw_cell,
    weight: Option<&mut f64>,
) -> gw_status {
    give(weight, "weight", || {
        let site = site_of(grid)?;
        Ok(site.grid().weight(cell.on(&site, "the cell")?))
    })
}

/// Fills width * height weights, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_weights(
    grid: Option<&gw_grid>,
    weights: *mut f64,
    length: usize,
) -> gw_status {
    guard(|| {
        let site = site_of(grid)?;
        let area = site.grid().width() as usize * site.grid().height() as usize;
        // SAFETY: the header's rule for arrays.
        let weights = unsafe { buffer(weights, length, area, "weights") }?;
        weights.iter_mut().zip(site.cells()).for_each(|(out, at)| *out = site.grid().weight(at));
        Ok(())
    })
}

/// On a ROS map, gives the cell that holds a point in metres.
#[unsafe(no_mangle)]
pub extern "C" fn gw_grid_cell_at(
    grid: Option<&gw_grid>,
    x: f64,
    y: f64,
    cell: Option<&mut gw_cell>,
) -> gw_status {
    give(cell, "cell", || Ok(frame_of(&*site_of(grid)?)?.cell((x, y))?.into()))
}

/// On a ROS map, gives the centre of a cell in metres.
#[unsafe(no_mangle)]
pub extern "C" fn gw_grid_centre(
    grid: Option<&gw_grid>,
    cell: gw_cell,
    x: Option<&mut f64>,
    y: Option<&mut f64>,
) -> gw_status {
    give_both((x, "x"), (y, "y"), || {
        let site = site_of(grid)?;
        Ok(frame_of(&site)?.centre(cell.on(&site, "the cell")?))
    })
}

pub fn site_of(grid: Option<&gw_grid>) -> Result<Arc<Site>> {
    Ok(required(grid, "grid")?.site.current())
}

/// # Safety
/// As for [`string`].
pub unsafe fn file(path: *const c_char) -> Result<Source> {
    // SAFETY: the caller vouches for it.
    Ok(PathBuf::from(unsafe { string(path, "path") }?).into())
}

/// # Safety
/// As for [`array`].
pub unsafe fn content(bytes: *const c_void, length: usize) -> Result<Source> {
    // SAFETY: the caller vouches for it.
    let bytes = unsafe { array(bytes.cast::<u8>(), length, "bytes") }?;
    Ok(Source::Content { name: None, bytes: bytes.into() })
}

fn make(grid: Option<&mut *mut gw_grid>, site: impl FnOnce() -> Result<Site>) -> gw_status {
    give(grid, "grid", || Ok(handle(gw_grid::new(site()?))))
}

fn load(map: &Source, options: Option<&gw_options>) -> Result<Site> {
    let options = gw_options::or_default(options);
    call(&options.named(), options.control()).load(map)
}

fn side(cells: i32, name: &str) -> Result<u32> {
    cells.try_into().map_err(|_| invalid(format!("the {name} is {cells}; it must be 1 or more")))
}

fn frame_of(site: &Site) -> Result<Frame> {
    site.frame.ok_or_else(|| invalid("only a ROS map has positions in metres"))
}
