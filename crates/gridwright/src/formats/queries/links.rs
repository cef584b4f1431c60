//! Tables of links: one-way moves between two cells, at a cost.

use super::{QueryReader, table};
use crate::formats::numbers::parse_number;
use crate::formats::{Frame, decode_text};
use crate::{Error, Grid, Result};

/// Adds each row of `sx,sy,gx,gy,cost` to the grid. With a frame, the positions are in metres.
pub(in crate::formats) fn read_links(
    bytes: &[u8],
    frame: Option<Frame>,
    grid: &mut Grid,
) -> Result<()> {
    let reader = QueryReader::new(grid).metres(frame);
    // The grid checks this too, but could name a point in metres only by its cell.
    let end = |what: &str, x: &str, y: &str| match reader.position(x, y)? {
        cell if grid.contains(cell) && !grid.is_open(cell) => {
            Err(Error::invalid(format!("the link's {what} {x:.40},{y:.40} is on a wall")))
        }
        cell => Ok(cell),
    };
    let rows = table::read(&decode_text(bytes)?, &table::LINKS, |[sx, sy, gx, gy, cost]| {
        Ok((end("start", sx, sy)?, end("end", gx, gy)?, parse_number(cost)?))
    })?;
    rows.into_iter().try_for_each(|row| {
        let (from, to, cost) = row.value?;
        grid.add_link(from, to, cost).map_err(|error| error.at_line(row.line))
    })
}
