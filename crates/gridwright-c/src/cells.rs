//! Cells and headings as C has them. They are signed, so that an error can say -1.

use gridwright::schema::{Site, invalid};
use gridwright::{Heading, Pos, Result};

/// A column and a row, from 0,0 at the top left. It is never in metres.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct gw_cell {
    pub x: i32,
    pub y: i32,
}

/// One of GW_NORTH to GW_NORTH_WEST, which go clockwise. North is towards row 0.
pub type gw_heading = i32;

/// No arrow on a cell, or no move in a flow.
pub const GW_NO_HEADING: gw_heading = -1;
/// In a flow, the next move is a link.
#[expect(dead_code, reason = "it names the library's own value for the header")]
pub const GW_LINK: gw_heading = -2;

impl From<Pos> for gw_cell {
    /// No side of a grid is too long for this.
    fn from(Pos { x, y }: Pos) -> Self {
        Self { x: x as i32, y: y as i32 }
    }
}

impl gw_cell {
    /// Refuses a cell that is off the map, and calls it `what`. `Site::cell` would take it as metres
    /// where the site's positions are.
    pub fn on(self, site: &Site, what: impl std::fmt::Display) -> Result<Pos> {
        let (Self { x, y }, grid) = (self, site.grid());
        Some(Pos::new(x as u32, y as u32)).filter(|&cell| grid.contains(cell)).ok_or_else(|| {
            let size = format!("{} wide and {} high", grid.width(), grid.height());
            invalid(format!("{what} {x},{y} is off the map, which is {size}"))
        })
    }
}

pub fn all_on(site: &Site, cells: &[gw_cell], what: &str) -> Result<Vec<Pos>> {
    cells.iter().map(|cell| cell.on(site, what)).collect()
}

pub fn for_c(cells: impl IntoIterator<Item = Pos>) -> Vec<gw_cell> {
    cells.into_iter().map(gw_cell::from).collect()
}

pub fn heading_of(number: gw_heading, what: impl std::fmt::Display) -> Result<Heading> {
    let fault = || invalid(format!("{what} is {number}; write GW_NORTH (0) to GW_NORTH_WEST (7)"));
    Heading::EIGHT.get(number as usize).copied().ok_or_else(fault)
}

/// The values of a gw_heading.
#[expect(dead_code, reason = "it names the places in `Heading::EIGHT` for the header")]
#[repr(C)]
pub enum gw_compass {
    GW_NORTH = 0,
    GW_NORTH_EAST = 1,
    GW_EAST = 2,
    GW_SOUTH_EAST = 3,
    GW_SOUTH = 4,
    GW_SOUTH_WEST = 5,
    GW_WEST = 6,
    GW_NORTH_WEST = 7,
}
