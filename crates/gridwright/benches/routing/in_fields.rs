//! Work whose time is counted in whole fields: a footprint's preparation, a small field, a matrix.

use std::hint::black_box;

use gridwright::Pos;
use gridwright::formats::MapReader;
use gridwright::route::{Body, FieldQuery, Map, Router};

use crate::workload::{Subject, Table, connected_pairs, in_turns, timed};
use crate::{RULES, data, time_fields};

fn stations(subject: &Subject, count: usize) -> Vec<Pos> {
    connected_pairs(&subject.grid, count).iter().map(|pair| pair.1).collect()
}

/// The first route does the preparing, so it is timed too, and goes nowhere.
pub fn preparing(_: &[Subject]) {
    let Some(path) = data::outside_data("ros").map(|folder| folder.join("warehouse.yaml")) else {
        return;
    };
    if !path.exists() {
        return println!("\nskipped: there is no {}", path.display());
    }
    let file = MapReader::new().load(&path).unwrap();
    let corners = "[[0.6, 0.3], [0.6, -0.3], [-0.6, -0.3], [-0.6, 0.3]]";
    let cell_size = file.frame().unwrap().resolution();
    let subject = Subject { name: "warehouse", path, grid: file.into_grid() };
    let prepare =
        || Map::with_body(subject.grid.clone(), Body::footprint(corners, cell_size).unwrap());
    let (map, goals) = (prepare(), stations(&subject, 40));
    let cell = *goals.iter().find(|&&cell| map.fits(cell, None, &RULES)).unwrap();
    let (plain, mut router) = (Map::new(subject.grid.clone()), Router::new());
    let title = "Preparing a footprint of 1.2 × 0.6 m on the ROS warehouse map";
    let mut table = Table::new(title, &["A point's field, µs", "Preparing, µs", "In fields"]);
    for (name, rules) in [("Four headings", RULES), ("Eight headings", RULES.diagonal(true))] {
        let mut field = |&goal: &Pos| {
            black_box(router.field(&plain, &FieldQuery::to(goal), &rules).unwrap());
        };
        let [seconds, ten_fields] = in_turns(
            7,
            || drop(prepare().route((cell, cell), &rules).unwrap()),
            || goals[..10].iter().for_each(&mut field),
        );
        let field = ten_fields / 10.0;
        table.row(name, &[field * 1e6, seconds * 1e6, seconds / field]);
    }
    table.finish();
}

pub fn budgets(set: &[Subject]) {
    let title = "Fields within a cost of 8, over 40 random goals";
    let mut table = Table::new(title, &["Whole field, µs", "Within 8, µs", "Ratio"]);
    for subject in set {
        let (map, goals, mut router) =
            (Map::new(subject.grid.clone()), stations(subject, 40), Router::new());
        let within = |goal: Pos| FieldQuery::to(goal).max_cost(8.0);
        for &goal in &goals {
            let mut whole = router.field(&map, &FieldQuery::to(goal), &RULES).unwrap().to_vec();
            whole.iter_mut().filter(|cost| **cost > 8.0).for_each(|cost| *cost = f64::INFINITY);
            assert!(router.field(&map, &within(goal), &RULES).unwrap().to_vec() == whole);
        }
        let mut field = |&goal: &Pos| {
            black_box(router.field(&map, &within(goal), &RULES).unwrap().reached());
        };
        let small = timed(5, || goals.iter().for_each(&mut field)).0 / goals.len() as f64;
        let whole = time_fields(&map, &goals);
        table.row(subject.name, &[whole * 1e6, small * 1e6, whole / small]);
    }
    table.finish();
}

pub fn matrices(set: &[Subject]) {
    let mut table =
        Table::new("A matrix of 300 stations", &["300 fields, ms", "Matrix, ms", "Ratio"]);
    for subject in set {
        let (map, stations) = (Map::new(subject.grid.clone()), stations(subject, 300));
        let ([router, other], mut rows) = (&mut <[Router; 2]>::default(), Vec::new());
        let mut row =
            |&from: &Pos| router.costs(&map, &FieldQuery::from(from), &stations, &RULES).unwrap();
        let mut field = |&goal: &Pos| {
            black_box(other.field(&map, &FieldQuery::to(goal), &RULES).unwrap());
        };
        let [matrix, fields] = in_turns(
            5,
            || rows = stations.iter().map(&mut row).collect(),
            || stations.iter().for_each(&mut field),
        );
        for (column, &goal) in stations.iter().enumerate() {
            let field = router.field(&map, &FieldQuery::to(goal), &RULES).unwrap();
            assert!(rows.iter().zip(&stations).all(|(row, &from)| row[column] == field.cost(from)));
        }
        table.row(subject.name, &[fields * 1e3, matrix * 1e3, fields / matrix]);
    }
    table.finish();
}
