//! Routes and fields beside their baselines, on one thread, with every answer checked equal.
//!
//! `cargo bench --bench routing` runs every section that `main` lists, or those named after `--`.

mod baselines;
mod cliffs;
#[path = "../../tests/support/data.rs"]
mod data;
mod diagonals;
mod in_fields;
mod tables;
mod vehicles;
mod workload;

use std::hint::black_box;

use baselines::{Dial, Padded, STEP, TURN};
use gridwright::route::{FieldQuery, Map, Router, Rules};
use gridwright::{Grid, Pos};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use vehicles::Vehicle;
use workload::{Subject, Table, benchmark_set, connected_pairs, is_wanted, print_machine, timed};

const RULES: Rules = Rules::new().step(STEP as f64).turn(TURN as f64);
const ROUTE_COLUMNS: [&str; 7] = [
    "A*, µs",
    "Ours, µs",
    "Ratio",
    "Optimised, µs",
    "Ratio",
    "`Map::new`, in A* routes",
    "With `optimize_for`",
];

type Section = (&'static str, fn(&[Subject]));

fn main() {
    let Some(folder) = data::outside_data("maps") else { return };
    let set = benchmark_set(&folder);
    print_machine();
    let sections: [Section; 15] = [
        ("routes", routes),
        ("fields", fields),
        ("tables", tables::compare),
        ("weights", weights),
        ("diagonals", diagonals::compare),
        ("compass", compass),
        ("cliffs", cliffs::rules),
        ("edits", cliffs::edits),
        ("scaling", scaling),
        ("moves", |set| vehicles::compare(set, Vehicle::InLanes)),
        ("backing", |set| vehicles::compare(set, Vehicle::Backing)),
        ("footprint", |set| vehicles::compare(set, Vehicle::Footprint)),
        ("preparing", in_fields::preparing),
        ("budgets", in_fields::budgets),
        ("matrices", in_fields::matrices),
    ];
    sections.iter().filter(|(name, _)| is_wanted(name)).for_each(|(_, section)| section(&set));
}

fn routes(set: &[Subject]) {
    let mut table =
        Table::new("Routes: step 1, turn 5, 200 random connected pairs", &ROUTE_COLUMNS);
    for Subject { name, grid, .. } in set {
        table.row(name, &compare_routes(grid, &connected_pairs(grid, 200), &RULES, Padded::route));
    }
    table.finish();
}

fn weights(set: &[Subject]) {
    let mut table = Table::new("Routes with random weights 1–9: 50 pairs", &ROUTE_COLUMNS);
    for Subject { name, grid, .. } in set {
        let mut rng = Pcg64::seed_from_u64(2);
        let weight = |cell| grid.weight(cell) * f64::from(rng.random_range(1..=9));
        let weighted = Grid::from_weights(grid.width(), grid.height(), weight).unwrap();
        table.row(
            name,
            &compare_routes(&weighted, &connected_pairs(grid, 50), &RULES, Padded::route),
        );
    }
    table.finish();
}

fn compass(set: &[Subject]) {
    let mut table = Table::new("Diagonal routes with turn 5: 20 pairs", &ROUTE_COLUMNS);
    for Subject { name, grid, .. } in set {
        let (pairs, rules) = (connected_pairs(grid, 20), RULES.diagonal(true));
        table.row(name, &compare_routes(grid, &pairs, &rules, Padded::turning_diagonal_route));
    }
    table.finish();
}

fn compare_routes(
    grid: &Grid,
    pairs: &[(Pos, Pos)],
    rules: &Rules,
    baseline: fn(&Padded, Pos, Pos) -> f64,
) -> [f64; 7] {
    let padded = Padded::new(grid);
    let (theirs, expected): (f64, Vec<f64>) =
        timed(1, || pairs.iter().map(|&(from, to)| baseline(&padded, from, to)).collect());
    let mut router = Router::new();
    let mut time_routes = |map: &Map| {
        let mut cost = |&pair: &(Pos, Pos)| {
            let route = router.route(map, pair, rules).unwrap().unwrap();
            black_box(route.path().collect::<Vec<Pos>>());
            route.cost()
        };
        let (seconds, costs): (f64, Vec<f64>) = timed(5, || pairs.iter().map(&mut cost).collect());
        assert!(costs.iter().zip(&expected).all(|(ours, theirs)| (ours - theirs).abs() < 1e-6));
        seconds
    };
    let (preparing, map) = timed(5, || Map::new(grid.clone()));
    let (optimising, optimised) = timed(5, || {
        let mut map = Map::new(grid.clone());
        map.optimize_for(rules).unwrap();
        map
    });
    let (plain, guided, count) = (time_routes(&map), time_routes(&optimised), pairs.len() as f64);
    let [one_route, micros] = [theirs / count, 1e6 / count];
    [
        theirs * micros,
        plain * micros,
        theirs / plain,
        guided * micros,
        theirs / guided,
        preparing / one_route,
        optimising / one_route,
    ]
}

fn fields(set: &[Subject]) {
    let title = "Fields: step 1, turn 5, 40 random goals";
    let mut table = Table::new(title, &["Bucket queue, µs", "Ours, µs", "Ratio"]);
    for Subject { name, grid, .. } in set {
        let goals: Vec<Pos> = connected_pairs(grid, 40).iter().map(|pair| pair.1).collect();
        let (padded, mut dial) = (Padded::new(grid), Dial::default());
        let (map, mut router) = (Map::new(grid.clone()), Router::new());
        for &goal in &goals {
            dial.field(&padded, goal);
            let field = router.field(&map, &FieldQuery::to(goal), &RULES).unwrap();
            let mut cells =
                (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Pos::new(x, y)));
            assert!(cells.all(|cell| field.cost(cell) == dial.cost(&padded, cell)));
        }
        let (theirs, ()) =
            timed(3, || goals.iter().for_each(|&goal| black_box(&mut dial).field(&padded, goal)));
        let ours = time_fields(&map, &goals);
        table.row(
            name,
            &[theirs * 1e6 / goals.len() as f64, ours * 1e6, theirs / goals.len() as f64 / ours],
        );
    }
    table.finish();
}

/// Seconds per field.
fn time_fields(map: &Map, goals: &[Pos]) -> f64 {
    let mut router = Router::new();
    let mut field = |&goal: &Pos| {
        black_box(router.field(map, &FieldQuery::to(goal), &RULES).unwrap());
    };
    timed(3, || goals.iter().for_each(&mut field)).0 / goals.len() as f64
}

fn scaling(_: &[Subject]) {
    let title = "Fields on square maps with random walls, in ns per cell";
    let mut table = Table::new(title, &["316²", "1,000²", "3,162²", "First step", "Second step"]);
    for share in [0.05, 0.25] {
        let [small, medium, large] = [316, 1000, 3162].map(|side| {
            let mut rng = Pcg64::seed_from_u64(3);
            let grid = Grid::from_walls(side, side, |_| rng.random_bool(share)).unwrap();
            let goals: Vec<Pos> = connected_pairs(&grid, 10).iter().map(|pair| pair.1).collect();
            time_fields(&Map::new(grid), &goals) * 1e9 / f64::from(side * side)
        });
        table.row(
            &format!("{}% walls", share * 100.0),
            &[small, medium, large, medium / small, large / medium],
        );
    }
    table.finish();
}
