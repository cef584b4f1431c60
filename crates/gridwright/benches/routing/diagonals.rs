//! Eight-way routes with free turns, as the Moving AI benchmark poses them.

use gridwright::formats::QueryReader;
use gridwright::route::{Map, Query, Router, Rules};

use crate::workload::{Subject, Table, in_turns, timed};

const RULES: Rules = Rules::new().diagonal(true);
const ROUTES: usize = 500;

pub fn compare(set: &[Subject]) {
    let title = format!("Diagonal routes: {ROUTES} queries spread evenly over each `.scen` file");
    let columns = ["Alone, µs", "Optimised, µs", "With `optimize_for`, ms"];
    let mut table = Table::new(&title, &columns);
    for Subject { name, grid, path } in set {
        let Ok(text) = std::fs::read_to_string(path.with_extension("map.scen")) else { continue };
        let rows = QueryReader::new(grid).routes(text.as_bytes()).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        let with_cost = |index: usize| {
            let row = &rows[index * rows.len() / ROUTES];
            let cost = lines[row.line() - 1].split_whitespace().last().unwrap();
            (row.value().unwrap(), cost.parse().unwrap())
        };
        let cases: Vec<(Query, f64)> = (0..ROUTES).map(with_cost).collect();
        let (preparing, optimised) = timed(5, || {
            let mut map = Map::new(grid.clone());
            map.optimize_for(&RULES).unwrap();
            map
        });
        let plain = Map::new(grid.clone());
        let [alone, guided] = in_turns(5, || solve(&plain, &cases), || solve(&optimised, &cases));
        let micros = 1e6 / ROUTES as f64;
        table.row(name, &[alone * micros, guided * micros, preparing * 1e3]);
    }
    table.finish();
}

fn solve(map: &Map, cases: &[(Query, f64)]) {
    let mut router = Router::new();
    for &(query, expected) in cases {
        let cost = router.route(map, query, &RULES).unwrap().unwrap().cost();
        // Some files give only six digits.
        assert!((cost - expected).abs() <= 1e-5 * expected, "{query:?}: {cost}, not {expected}");
    }
}
