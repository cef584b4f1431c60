//! Diagonal routes with free turns, on boards that are open enough for jump points.

use gridwright::route::{FieldQuery, Map, Query, Router, Rules};
use gridwright::{Grid, Pos};
use rand::RngExt;
use rand_pcg::Pcg64;

use crate::case::{Case, Scene};
use crate::convert::{hundredths, pos, rules_of};
use crate::plain::{Board, Body, Cell, Law};
use crate::random::{board, for_seeds, law, pick};

/// One side lies around the edge of a word. The other is short, which keeps the twin quick.
fn size(rng: &mut Pcg64) -> Cell {
    let (long, short) = (pick(rng, &[63, 64, 65, 127, 128, 129, 200]), pick(rng, &[2, 9, 20, 33]));
    pick(rng, &[(long, short), (short, long), (long, short), (short, long), (66, 70)])
}

/// Rooms with doors, a board of wide cells, a hall with boxes and diamonds, or one with pillars.
fn open_board(rng: &mut Pcg64, size: Cell) -> Board {
    let (kind, scale) = (rng.random_range(0..5), pick(rng, &[7, 12, 16]));
    let plan = board(rng, (size.0 / scale + 1, size.1 / scale + 1), &[100]);
    let mut shape = || {
        let centre = (rng.random_range(0..size.0), rng.random_range(0..size.1));
        (centre, pick(rng, &[(0, 14), (14, 0), (3, 6), (9, 2)]), pick(rng, &[5, 9, 99]))
    };
    let shapes: Vec<_> = (0..=size.0 * size.1 / 500).map(|_| shape()).collect();
    let pillars = pick(rng, &[0.0, 0.001, 0.003, if kind == 4 { 0.1 } else { 0.0 }]);
    Board::new(size, |(x, y)| {
        let is_wall = match kind {
            0 => (x % scale == 5 || y % scale == 5) && rng.random_bool(0.9),
            1 => !plan.is_open((x / scale, y / scale)),
            2 | 3 => shapes.iter().any(|&(centre, half, radius)| {
                let (dx, dy) = ((x - centre.0).abs(), (y - centre.1).abs());
                dx <= half.0 && dy <= half.1 && dx + dy <= radius
            }),
            _ => false,
        };
        if is_wall || rng.random_bool(pillars) { 0 } else { 100 }
    })
}

/// The costs of 1 and 2 are not for jump points, and those beside them are.
fn scene(rng: &mut Pcg64) -> Scene {
    let cost = pick(rng, &[100, 105, 150, 195, 200]);
    let diagonal_cost = rng.random_bool(0.5).then_some(cost);
    let law = Law { diagonal: true, diagonal_cost, ..law(rng, &[100, 250], &[0]) };
    let (size, body) =
        (size(rng), if rng.random_bool(0.1) { Body::Square(2) } else { Body::Point });
    Scene::new(open_board(rng, size), law, body)
}

#[test]
fn kernel_of_jump_points_alone_and_with_its_graph() {
    let mut router = Router::new();
    for_seeds(30, |rng| {
        let scene = scene(rng);
        let (plain, mut optimized) = (scene.map(), scene.map());
        optimized.optimize_for(&rules_of(scene.law)).unwrap();
        for map in [&plain, &optimized] {
            Case::new(&scene, map).check_routes(rng, &mut router);
        }
    });
}

#[test]
fn kernel_of_jump_points_follows_edits() {
    let mut router = Router::new();
    for_seeds(20, |rng| {
        let mut scene = scene(rng);
        let (original, mut map) = (scene.board.clone(), scene.map());
        if rng.random_bool(0.6) {
            map.optimize_for(&rules_of(scene.law)).unwrap();
        }
        // Some runs only close cells, which leaves the landmarks in use.
        let (cells, weights) = (Vec::from_iter(original.cells()), pick(rng, &[[0, 0], [0, 100]]));
        for is_undone in [false, false, true] {
            let ((x, y), weight) = (pick(rng, &cells), pick(rng, &weights));
            let (width, height) = pick(rng, &[(1, 1), (1, 20), (20, 1), (4, 4)]);
            let mut edits = Vec::new();
            for &cell in &cells {
                if is_undone
                    || (x..x + width).contains(&cell.0) && (y..y + height).contains(&cell.1)
                {
                    scene.board[cell].weight =
                        if is_undone { original[cell].weight } else { weight };
                    edits.push((pos(cell), hundredths(scene.board[cell].weight)));
                }
            }
            map.set_weights(edits).unwrap();
            Case::new(&scene, &map).check_routes(rng, &mut router);
        }
    });
}

/// A field comes from the tiles, which the twin has checked, and is quick enough for long diagonals.
#[test]
fn jump_points_agree_with_fields_on_large_boards() {
    let (mut router, mut flooder) = (Router::new(), Router::new());
    for_seeds(24, |rng| {
        let size = (pick(rng, &[128, 191, 260]), pick(rng, &[129, 192]));
        let board = open_board(rng, size);
        let rules = Rules::new().diagonal(true);
        let rules = pick(rng, &[rules, rules.diagonal_cost(1.05), rules.diagonal_cost(1.95)]);
        let is_wall = |cell: Pos| !board.is_open((cell.x as i32, cell.y as i32));
        let mut map = Map::new(Grid::from_walls(size.0 as u32, size.1 as u32, is_wall).unwrap());
        let mut cells = board.open_cells();
        for stage in ["plain", "optimized", "closed", "opened"] {
            if stage == "optimized" {
                map.optimize_for(&rules).unwrap();
            } else if stage == "closed" {
                let (x, y) = pick(rng, &cells);
                let wall = cells.extract_if(.., |cell| cell.0 == x && (cell.1 - y).abs() < 50);
                map.set_weights(wall.map(|cell| (pos(cell), 0.0))).unwrap();
            } else if stage == "opened" {
                let (_, y) = pick(rng, &cells);
                map.set_weights((0..size.0).map(|x| (pos((x, y)), 1.0))).unwrap();
            }
            let goal = pos(pick(rng, &cells));
            let field = flooder.field(&map, &FieldQuery::to(goal), &rules).unwrap();
            for _ in 0..60 {
                let start = pos(pick(rng, &cells));
                let route = router.route(&map, Query::new(start, goal), &rules).unwrap();
                let [got, best] =
                    [route.map(|it| it.cost()), field.cost(start)].map(|it| it.unwrap_or(-1.0));
                assert!((got - best).abs() < 1e-5, "{stage}, {start} to {goal}: {got}, not {best}");
            }
        }
    });
}

/// Their costs pass 2³² units, which the landmarks must survive and the search must decline.
#[test]
fn very_long_routes_leave_jump_points() {
    let (width, height, rules) = (60_000, 26, Rules::new().diagonal(true));
    let is_wall = |Pos { x, y }| y % 8 == 3 && x > 0 || y % 8 == 7 && x < width - 1;
    let mut map = Map::new(Grid::from_walls(width, height, is_wall).unwrap());
    let across = f64::from(width - 1);
    for is_optimized in [false, true] {
        if is_optimized {
            map.optimize_for(&rules).unwrap();
        }
        for (lane, crossings) in [(1, 1.0), (6, 6.0)] {
            let query = Query::new((0, 2), ((width - 1) * (lane % 2), 4 * lane));
            let cost = map.route(query, &rules).unwrap().unwrap().cost();
            let best = crossings * across + 2.0 + (crossings - 1.0) * (2.0 * 2f64.sqrt());
            assert!((cost - best).abs() < 1e-6, "{cost}, not {best}");
        }
    }
}
