use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Corners, JumpGraph, Octile, Sights};
use crate::grid::BitRows;
use crate::search::Workers;
use crate::{Interrupt, Pos};

/// As in a map, the rows have all of an edit at once, and the columns get it cell by cell.
#[test]
fn edits_leave_the_counts_and_sights_of_a_fresh_map() {
    let rng = &mut Pcg64::seed_from_u64(1);
    for (width, height) in [(1, 70), (63, 2), (64, 65), (65, 128), (200, 9), (5, 257)] {
        let mut rows = BitRows::from_fn(width, height, |_| rng.random_bool(0.995));
        let mut columns = rows.transposed();
        let mut corners = Corners::count(&rows);
        let mut sights = Sights::new(&rows, &columns).unwrap();
        let mut cells = Vec::new();
        for round in 0..200 {
            // Every other round undoes the one before, which keeps the lines long.
            if round % 2 == 0 {
                let mut along = |side: u32| match rng.random_bool(0.5) {
                    true => rng.random_range(0..side),
                    false => (64 * rng.random_range(1..4) - rng.random_range(0..2)) % side,
                };
                cells = (0..=round % 7).map(|_| Pos::new(along(width), along(height))).collect();
            }
            cells.iter().for_each(|&cell| rows.set(cell, !rows.get(cell)));
            for &cell in &cells {
                let turned = Pos::new(cell.y, cell.x);
                corners.flip(&columns, turned);
                columns.set(turned, !columns.get(turned));
                sights.update(&rows, &columns, cell);
            }
            assert_eq!(corners, Corners::count(&rows));
            assert!(
                sights == Sights::new(&rows, &columns).unwrap(),
                "{width} × {height}: {cells:?}"
            );
        }
    }
}

#[test]
fn the_graph_is_the_same_on_any_number_of_threads() {
    let (rng, first) = (&mut Pcg64::seed_from_u64(2), Pos::new(1, 1));
    let in_wall = |Pos { x, y }| x % 8 == 0 || y % 8 == 0;
    let rows = BitRows::from_fn(130, 130, |cell| !in_wall(cell) || rng.random_bool(0.15));
    let (open, octile) = ([&rows, &rows.transposed()], Octile::new([5, 7]).unwrap());
    let [one, three] = [1, 3].map(|threads| {
        let workers = Workers { threads, interrupt: &Interrupt::default() };
        format!("{:?}", JumpGraph::new(open, octile, first, workers).unwrap().unwrap())
    });
    assert!(one == three);
}
