//! Rules, weights and edits that are one small step from a plain route, beside that route.

use std::f64::consts::FRAC_PI_2;
use std::hint::black_box;

use gridwright::route::{FieldQuery, Map, Router, Rules};
use gridwright::{Grid, Pos};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::RULES;
use crate::workload::{Subject, Table, connected_pairs, in_turns};

/// From a number between 0 and 1.
type Weight = fn(f64) -> f64;

const EVEN: Weight = |_| 1.0;
const VARIANTS: [(&str, Rules, Weight); 9] = [
    ("3 jumps", RULES.jumps(3), EVEN),
    ("1 break", RULES.breaks(1), EVEN),
    ("Runs of 4 to 10", RULES.min_run(4).max_run(10), EVEN),
    ("Weights 1–9", RULES, |random| (1.0 + 9.0 * random).floor()),
    ("Real weights", RULES, |random| 1.0 + 8.0 * random),
    ("Float32", RULES, |random| [1.0f32, 1.2, 1.5][(3.0 * random) as usize].into()),
    ("Weights 1–1,000", RULES, |random| (1.0 + 1000.0 * random).floor()),
    ("Turn π/2", RULES.turn(FRAC_PI_2), EVEN),
    ("Diagonal, turn 0.25", RULES.diagonal(true).turn(0.25), EVEN),
];

pub fn rules(set: &[Subject]) {
    let title = "The time of a route over that of a plain one: step 1, turn 5, 20 pairs";
    let mut table = Table::new(title, &VARIANTS.map(|variant| variant.0));
    for Subject { name, grid, .. } in set {
        let (plain, pairs) = (Map::new(grid.clone()), connected_pairs(grid, 20));
        let ratios = VARIANTS.map(|(_, rules, weight)| {
            let mut rng = Pcg64::seed_from_u64(2);
            let weight = |cell| grid.weight(cell) * weight(rng.random());
            let map = Map::new(Grid::from_weights(grid.width(), grid.height(), weight).unwrap());
            let mut router = Router::new();
            for (&(from, to), cost) in pairs.iter().zip(costs(&mut router, &map, &pairs, &rules)) {
                let back = router.field(&map, &FieldQuery::to(to), &rules).unwrap().cost(from);
                assert!(cost.zip(back).map_or(cost == back, |(a, b)| (a - b).abs() <= a * 1e-6));
            }
            ratio([(&map, &rules), (&plain, &RULES)], &pairs)
        });
        table.row(name, &ratios);
    }
    table.finish();
}

/// Changes a map, given some of its open cells and some of its walls.
type Edit = fn(&mut Map, &[Pos], &[Pos]);

const EDITS: [(&str, Edit); 5] = [
    ("One weight of 1.5", |map, open, _| map.set_weight(open[0], 1.5).unwrap()),
    ("Weights undone", |map, open, _| {
        for weight in [1.5, 0.001, 1e6, FRAC_PI_2, 1.0] {
            map.set_weight(open[0], weight).unwrap();
        }
    }),
    ("One wall opened", |map, _, walls| map.open(walls[0]).unwrap()),
    ("100 closed, 100 opened", |map, open, walls| {
        open.iter().for_each(|&cell| map.close(cell).unwrap());
        walls.iter().for_each(|&cell| map.open(cell).unwrap());
    }),
    ("Cut in two", |map, _, _| {
        let (x, height) = (map.grid().width() / 2, map.grid().height());
        map.set_weights((0..height).map(|y| (Pos::new(x, y), 0.0))).unwrap();
    }),
];

pub fn edits(set: &[Subject]) {
    let title = "The time of a route on an edited map over that on a fresh one: 100 pairs";
    let mut table = Table::new(title, &EDITS.map(|edit| edit.0));
    for Subject { name, grid, .. } in set {
        let (mut rng, pairs) = (Pcg64::seed_from_u64(4), connected_pairs(grid, 100));
        let mut cell =
            || Pos::new(rng.random_range(0..grid.width()), rng.random_range(0..grid.height()));
        let [open, walls] = [true, false].map(|is_open| {
            let cells = std::iter::repeat_with(&mut cell).filter(|&it| grid.is_open(it) == is_open);
            Vec::from_iter(cells.take(100))
        });
        let ratios = EDITS.map(|(_, edit)| {
            let mut edited = Map::new(grid.clone());
            edit(&mut edited, &open, &walls);
            let now = edited.grid();
            let fresh = Map::new(
                Grid::from_weights(now.width(), now.height(), |it| now.weight(it)).unwrap(),
            );
            let pairs = Vec::from_iter(
                pairs.iter().copied().filter(|it| now.is_open(it.0) && now.is_open(it.1)),
            );
            let answers = |map| costs(&mut Router::new(), map, &pairs, &RULES);
            assert_eq!(answers(&edited), answers(&fresh));
            ratio([(&edited, &RULES), (&fresh, &RULES)], &pairs)
        });
        table.row(name, &ratios);
    }
    table.finish();
}

fn costs(router: &mut Router, map: &Map, pairs: &[(Pos, Pos)], rules: &Rules) -> Vec<Option<f64>> {
    let cost = |&pair: &(Pos, Pos)| Some(router.route(map, pair, rules).unwrap()?.cost());
    pairs.iter().map(cost).collect()
}

/// The time of the first side over that of the second.
fn ratio(sides: [(&Map, &Rules); 2], pairs: &[(Pos, Pos)]) -> f64 {
    let [first, second] = sides.map(|(map, rules)| {
        let mut router = Router::new();
        move || drop(black_box(costs(&mut router, map, pairs, rules)))
    });
    let [first, second] = in_turns(5, first, second);
    first / second
}
