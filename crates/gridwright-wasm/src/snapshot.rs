//! Carries a grid from the module for routing to the full one.
//!
//! It travels as its weights and its *ways*: five numbers for each arrow, odd move and link. Nothing
//! else can be given to a grid that was not loaded from a file.

use gridwright::schema::Site;
use gridwright::{Heading, Result};

use crate::{grids, host};

#[cfg(not(feature = "full"))]
pub fn give(site: &mut Site) -> Result<()> {
    let grid = site.grid();
    let way = |at: gridwright::Pos, [a, b, c]: [f64; 3]| [at.x.into(), at.y.into(), a, b, c];
    let number = |heading: Heading| f64::from(heading as u8);
    let arrows = grid.arrows().map(|(at, arrow)| way(at, [number(arrow), 0.0, 0.0]));
    let moves = (grid.has_moves().then(|| site.cells()).into_iter().flatten())
        .flat_map(|at| {
            Heading::EIGHT.map(|to| way(at, [number(to), 0.0, grid.move_factor(at, to)]))
        })
        .filter(|way| way[4] != 1.0);
    let links = grid.links().map(|(from, to, cost)| way(from, [to.x.into(), to.y.into(), cost]));
    let ways = [Vec::from_iter(arrows), Vec::from_iter(moves), Vec::from_iter(links)];
    host::give(&[grid.width(), grid.height()].map(f64::from));
    grids::weights(site)?;
    ways.iter().for_each(|ways| host::give(ways.as_flattened()));
    Ok(())
}

#[cfg(feature = "full")]
pub fn restore(objects: &mut crate::objects::Objects) -> Result<()> {
    use gridwright::schema::{Notation, restore_link};
    use gridwright::{Grid, Pos};

    let ([width, height], weights) = (grids::take_size()?, host::take::<f64>());
    let mut grid = Grid::from_weights(width, height, |at| weights[(at.y * width + at.x) as usize])?;
    let cell = |x: f64, y: f64| Pos::new(x as u32, y as u32);
    let heading = |number: f64| Heading::EIGHT[number as usize];
    for &[x, y, arrow, _, _] in host::take().as_chunks().0 {
        grid.set_arrow(cell(x, y), Some(heading(arrow)))?;
    }
    for &[x, y, direction, _, factor] in host::take().as_chunks().0 {
        grid.set_move(cell(x, y), heading(direction), factor)?;
    }
    for &[x, y, to_x, to_y, cost] in host::take().as_chunks().0 {
        restore_link(&mut grid, cell(x, y), cell(to_x, to_y), cost)?;
    }
    objects.give(Site::new(grid, Notation::ColumnRow));
    Ok(())
}
