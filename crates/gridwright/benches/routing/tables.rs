//! Many tables on the maps of multi-robot work: `Router::fields` beside a loop of `Router::field`.

use std::hint::black_box;
use std::path::Path;

use gridwright::Pos;
use gridwright::formats::{MapReader, QueryReader};
use gridwright::route::{FieldQuery, Map, Router, Rules};

use crate::data;
use crate::workload::{Subject, Table, in_turns};

const MAPS: [&str; 5] = [
    "warehouse-20-40-10-2-2",
    "warehouse-10-20-10-2-1",
    "Paris_1_256",
    "room-64-64-8",
    "random-32-32-20",
];

pub fn compare(_: &[Subject]) {
    let Some(folder) = data::outside_data("maps") else { return };
    let title = "A table for each goal of `*-random-1.scen`, in µs each and as a gain over a loop";
    let columns = ["Turn 0", "Gain", "Turn 1", "Gain", "Turn 1, by heading", "Gain"];
    let mut table = Table::new(title, &columns);
    for name in MAPS {
        let (map, goals) = load(&folder, name);
        let cases = [(0.0, false), (1.0, false), (1.0, true)].map(|(turn, by_heading)| {
            let queries = goals.iter().map(|&goal| FieldQuery::to(goal).by_heading(by_heading));
            time_tables(&map, queries, &Rules::new().turn(turn))
        });
        table.row(name, cases.as_flattened());
    }
    table.finish();
}

fn load(folder: &Path, name: &str) -> (Map, Vec<Pos>) {
    let grid = MapReader::new().load(folder.join(format!("{name}.map"))).unwrap().into_grid();
    let bytes = std::fs::read(folder.join(format!("{name}-random-1.scen"))).unwrap();
    let rows = QueryReader::new(&grid).routes(&bytes).unwrap();
    let goals = rows.iter().map(|row| row.value().unwrap().goal()).collect();
    (Map::new(grid), goals)
}

/// The microseconds for each table, and the gain.
fn time_tables(
    map: &Map,
    queries: impl ExactSizeIterator<Item = FieldQuery> + Clone,
    rules: &Rules,
) -> [f64; 2] {
    let [router, alone] = &mut <[Router; 2]>::default();
    let mut fields = router.fields(map, queries.clone(), rules);
    for query in queries.clone() {
        let field = fields.next_field().unwrap().unwrap();
        assert!(field.to_vec() == alone.field(map, &query, rules).unwrap().to_vec());
    }
    let [together, in_a_loop] = in_turns(
        7,
        || {
            let mut fields = router.fields(map, queries.clone(), rules);
            while let Some(field) = fields.next_field() {
                black_box(field.unwrap());
            }
        },
        || {
            for query in queries.clone() {
                black_box(alone.field(map, &query, rules).unwrap());
            }
        },
    );
    [together * 1e6 / queries.len() as f64, in_a_loop / together]
}
