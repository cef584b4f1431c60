//! Cells, arrows, factors and links that change between queries.

use std::f64::consts::SQRT_2;

use gridwright::route::{Map, Query, Router, Rules};
use gridwright::{Grid, Heading};
use rand::RngExt;
use rand_pcg::Pcg64;

use crate::case::{Case, Scene};
use crate::convert::{heading_of, hundredths, pos, rules_of};
use crate::plain::{Body, Cell, Law, Tile, plus};
use crate::random::{
    board, cramped_board, footprint, for_seeds, heading, law, maybe_heading, pick, with_backing,
    with_diagonals,
};
use crate::ways;

#[test]
fn kernel_follows_edits() {
    let mut router = Router::new();
    for_seeds(60, |rng| {
        let (size, weights) =
            ((33, pick(rng, &[5, 17, 32])), pick(rng, &[&[100][..], &[200, 500], &[50, 250]]));
        let original = board(rng, size, weights);
        let law = Law { diagonal: rng.random_bool(0.3), ..law(rng, &[100], &[0, 500]) };
        let mut scene = Scene::new(original.clone(), law, Body::Point);
        let mut map = scene.map();
        // Some runs only shut and reopen doors, which leaves the map's optimisation in use.
        let new_weights = pick(
            rng,
            &[&[0][..], &[0, 100], &[0, 100, 900], &[0, 100, 50, 7_000_000], &[100, 150, 137]],
        );
        for _ in 0..4 {
            if rng.random_bool(0.5) {
                map.optimize_for(&rules_of(law)).unwrap();
            }
            for _ in 0..rng.random_range(1..40) {
                let cell = (rng.random_range(1..size.0), pick(rng, &[0, 3, 15, 16, 30]) % size.1);
                let restored = original[cell].weight;
                let weight = if rng.random_bool(0.3) { restored } else { pick(rng, new_weights) };
                scene.board[cell].weight = weight;
                map.set_weight(pos(cell), hundredths(weight)).unwrap();
            }
            let case = Case::new(&scene, &map);
            case.check_routes(rng, &mut router);
            case.check_fields(rng, &mut router);
        }
    });
}

/// Changes the twin's board and the map alike, at an open cell.
type Edit = fn(&mut Pcg64, &mut Scene, &mut Map, Cell);

const EDITS: [Edit; 7] = [set_cell, set_region, set_arrow, set_move, add_link, remove_link, relax];

fn set_cell(rng: &mut Pcg64, scene: &mut Scene, map: &mut Map, _: Cell) {
    let cell = pick(rng, &scene.board.cells().collect::<Vec<_>>());
    scene.board[cell].weight = pick(rng, &[0, 0, 100, 100, 300]);
    map.set_weight(pos(cell), hundredths(scene.board[cell].weight)).unwrap();
}

fn set_region(rng: &mut Pcg64, scene: &mut Scene, map: &mut Map, corner: Cell) {
    let (width, height) = pick(rng, &[(1, 17), (17, 1), (3, 3), (2, 2)]);
    let region = (0..height).flat_map(|y| (0..width).map(move |x| plus(corner, (x, y))));
    let cells: Vec<Cell> = region.filter(|&cell| scene.board.get(cell).is_some()).collect();
    let weight = pick(rng, &[0, 100, 100, 50, 400]);
    cells.iter().for_each(|&cell| scene.board[cell].weight = weight);
    map.set_weights(cells.into_iter().map(|cell| (pos(cell), hundredths(weight)))).unwrap();
}

fn set_arrow(rng: &mut Pcg64, scene: &mut Scene, map: &mut Map, cell: Cell) {
    scene.board[cell].arrow = maybe_heading(rng, scene.law);
    map.set_arrow(pos(cell), heading_of(scene.board[cell].arrow)).unwrap();
}

fn set_move(rng: &mut Pcg64, scene: &mut Scene, map: &mut Map, cell: Cell) {
    let (direction, factor) = (heading(rng, scene.law), pick(rng, &[0, 25, 100, 300]));
    scene.board[cell].factors[direction] = factor;
    map.set_move(pos(cell), Heading::EIGHT[direction], hundredths(factor)).unwrap();
}

/// Of two links between the same cells, the cheaper stays.
fn add_link(rng: &mut Pcg64, scene: &mut Scene, map: &mut Map, from: Cell) {
    let to = pick(rng, &scene.board.open_cells());
    for _ in 0..pick(rng, &[1, 1, 2]) {
        let cost = pick(rng, &[0, 100, 900]);
        let kept = scene.board[from].links.entry(to).or_insert(cost);
        *kept = cost.min(*kept);
        map.add_link(pos(from), pos(to), hundredths(cost)).unwrap();
    }
}

fn remove_link(rng: &mut Pcg64, scene: &mut Scene, map: &mut Map, _: Cell) {
    if let Some(from) = find(rng, scene, |tile| !tile.links.is_empty()) {
        let (to, _) = scene.board[from].links.pop_first().unwrap();
        assert!(map.remove_link(pos(from), pos(to)) && !map.remove_link(pos(from), pos(to)));
    }
}

/// Makes a one-way cell ordinary, which may open a way that the map's optimisation ruled out.
fn relax(rng: &mut Pcg64, scene: &mut Scene, map: &mut Map, _: Cell) {
    if let Some(cell) = find(rng, scene, |tile| tile.arrow.is_some()) {
        scene.board[cell].arrow = None;
        map.set_arrow(pos(cell), None).unwrap();
    }
}

fn find(rng: &mut Pcg64, scene: &Scene, is_wanted: impl Fn(&Tile) -> bool) -> Option<Cell> {
    let cells: Vec<Cell> = scene.board.cells().filter(|&it| is_wanted(&scene.board[it])).collect();
    (!cells.is_empty()).then(|| pick(rng, &cells))
}

fn any_law(rng: &mut Pcg64, diagonal: f64) -> Law {
    let law = law(rng, &[100, 100, 200], &[0, 300]);
    let law = with_diagonals(rng, law, diagonal);
    with_backing(rng, law, 0.3)
}

/// A round makes edits of one kind, so that no other kind hides what it leaves out of date. Some
/// rounds then ask under other rules than those that the map was last used with.
#[test]
fn kernel_follows_edits_of_every_kind_for_every_body() {
    let mut router = Router::new();
    for_seeds(40, |rng| {
        let (size, law) = ((pick(rng, &[9, 18, 33]), pick(rng, &[7, 17])), any_law(rng, 0.2));
        let mut scene = match rng.random_range(0..4) {
            0 => Scene::new(cramped_board(rng, size, &[100], 3), law, footprint(rng)),
            1 => Scene::new(cramped_board(rng, size, &[100], 2), law, Body::Square(2)),
            _ => Scene::new(board(rng, size, &[100]), law, Body::Point),
        };
        if rng.random_bool(0.5) {
            ways::mixed(rng, &mut scene.board, law);
        }
        let mut map = scene.map();
        for _ in 0..4 {
            if rng.random_bool(0.6) {
                map.optimize_for(&rules_of(scene.law)).unwrap();
            }
            let edit = pick(rng, &EDITS);
            for _ in 0..pick(rng, &[1, 3, 12]) {
                if let Some(cell) = find(rng, &scene, |tile| tile.weight > 0) {
                    edit(rng, &mut scene, &mut map, cell);
                }
            }
            if rng.random_bool(0.2) {
                map.optimize_for(&rules_of(scene.law)).unwrap();
            }
            if rng.random_bool(0.4) {
                // A whole table of factors says whether there are diagonals.
                let layers = map.grid().move_layers();
                scene.law = any_law(rng, layers.map_or(0.3, |layers| f64::from(layers == 8)));
            }
            Case::new(&scene, &map).check(rng, &mut router);
        }
    });
}

/// Around the corner of four tiles, where a bound that is too high ends the search too soon.
#[test]
fn kernel_keeps_diagonal_routes_cheapest_when_an_optimised_map_gains_weights() {
    let rules = Rules::new().diagonal(true);
    let mut map = Map::new(Grid::from_walls(46, 46, |_| false).unwrap());
    map.optimize_for(&rules).unwrap();
    for (y, columns) in [(16, 13..=15), (17, 12..=15), (18, 15..=15), (19, 15..=15)] {
        columns.for_each(|x| map.set_weight((x, y), 3.0).unwrap());
    }
    let route = map.route(Query::new((15, 15), (14, 18)), &rules).unwrap().unwrap();
    assert_eq!(route.cost(), 4.0 + 2.0 * SQRT_2);
}
