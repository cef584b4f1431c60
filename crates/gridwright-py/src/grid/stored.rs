//! Putting a map together from the parts that a pickle holds.

use gridwright::formats::Frame;
use gridwright::schema::{Inflation, Site, restore_link, restore_teleporter};
use gridwright::{Grid, Pos};
use numpy::{PyReadonlyArray2, PyReadonlyArray3};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::{FrameNumbers, Map};
use crate::convert::{NOTATION, Place, arrow};
use crate::tables::{MoveTable, Table};
use crate::work::detached;

/// The cells, in the most compact form that holds them.
#[derive(FromPyObject)]
enum Floor<'py> {
    Walls(PyReadonlyArray2<'py, u8>),
    Weights(PyReadonlyArray2<'py, f64>),
    Inflated([PyReadonlyArray2<'py, f64>; 3], [f64; 4]),
}

/// Each is as [`Cells`](super::Cells) gives it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Parts<'py> {
    floor: Floor<'py>,
    frame: Option<FrameNumbers>,
    arrows: Option<PyReadonlyArray2<'py, u8>>,
    moves: Option<PyReadonlyArray3<'py, f64>>,
    has_table_of_moves: bool,
    links: Vec<(Place, Place, f64)>,
    teleporters: Vec<(Place, Place)>,
    /// True or false for each cell.
    keepout_zones: Option<PyReadonlyArray2<'py, u8>>,
}

impl Parts<'_> {
    pub(super) fn assemble(self, py: Python<'_>) -> PyResult<Map> {
        let Self {
            floor,
            frame,
            arrows,
            moves,
            has_table_of_moves,
            links,
            teleporters,
            keepout_zones,
        } = self;
        let mut grid = floor.to_grid(py)?;
        let arrows = arrows.as_ref().map(Table::of).transpose()?;
        if arrows.is_some_and(|table| (table.width, table.height) != (grid.width(), grid.height()))
        {
            return Err(PyValueError::new_err("the arrows do not have the shape of the grid"));
        }
        let moves = moves.as_ref().map(|moves| MoveTable::of(moves, &grid)).transpose()?;
        let cell = |(y, x)| Pos::new(x, y);
        let zones = keepout_zones.as_ref().map(Table::of).transpose()?;
        detached(py, move |_| {
            for (at, code) in arrows.iter().flat_map(Table::entries) {
                grid.set_arrow(at, arrow(code))?;
            }
            match moves {
                Some(table) if has_table_of_moves => table.set_whole(&mut grid)?,
                Some(table) => table.set_singly(&mut grid)?,
                None => {}
            }
            for (from, to, cost) in links {
                restore_link(&mut grid, cell(from), cell(to), cost)?;
            }
            for (at, to) in teleporters {
                restore_teleporter(&mut grid, cell(at), cell(to))?;
            }
            let frame = frame.map(|(x, y, yaw, size)| Frame::new(&grid, [x, y, yaw], size));
            let mut site = Site::new(grid, NOTATION);
            site.frame = frame.transpose()?;
            if let Some(zones) = zones {
                site.restore_keepout_zones(zones.entries().filter(|it| it.1 != 0).map(|it| it.0));
            }
            Ok(Map::new(site))
        })
    }
}

impl Floor<'_> {
    fn to_grid(&self, py: Python<'_>) -> PyResult<Grid> {
        let weighted = |weights| {
            let table = Table::<f64>::of(weights)?;
            detached(py, |_| table.to_grid())
        };
        match self {
            Self::Walls(walls) => {
                let table = Table::<u8>::of(walls)?;
                detached(py, |_| table.to_grid())
            }
            Self::Weights(weights) => weighted(weights),
            &Self::Inflated(ref layers, [radius, inscribed, cutoff, scaling]) => {
                let [floor, obstacles, masks] = layers.each_ref().map(weighted);
                let (floor, obstacles, masks) = (floor?, obstacles?, masks?);
                let parts =
                    Inflation { floor, obstacles, masks, radius, inscribed, cutoff, scaling };
                detached(py, |_| parts.into_grid())
            }
        }
    }
}
