//! `route --queries` and `field --each` as whole processes, beside the baselines of the library's
//! benchmark, with the answers checked equal. Then one very large map in every format.
//!
//! `cargo bench -p gridwright-cli --bench batches -- [routes] [fields] [large]`

#[allow(dead_code, reason = "shared with the library's benchmark")]
#[path = "../../gridwright/benches/routing/baselines.rs"]
mod baselines;
#[path = "../../gridwright/tests/support/data.rs"]
mod data;
#[path = "batches/job.rs"]
mod job;
#[path = "batches/large_map.rs"]
mod large_map;
#[allow(dead_code, reason = "shared with the library's benchmark")]
#[path = "../../gridwright/benches/routing/workload.rs"]
mod workload;

use std::fs::File;
use std::hint::black_box;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use baselines::{Dial, Padded, STEP, TURN};
use gridwright::route::{Map, Router, Rules};
use gridwright::{Grid, Pos};
use job::Job;
use serde::Deserialize;
use workload::{Subject, Table, benchmark_set, connected_pairs, is_wanted, print_machine, timed};

const QUERIES: usize = 3000;
/// A* would take minutes over all the queries, so it answers the first of them.
const BASELINE_QUERIES: usize = 50;
/// One thread reads the map, so a second gains more on a batch this many times as long.
const LONGER: usize = 5;
const GOALS: usize = 200;
const BASELINE_GOALS: usize = 20;

fn main() {
    print_machine();
    let folder = tempfile::tempdir().unwrap();
    if let Some(maps) = data::outside_data("maps") {
        let set = benchmark_set(&maps);
        if is_wanted("routes") {
            routes(&set, folder.path());
        }
        if is_wanted("fields") {
            fields(&set, folder.path());
        }
    }
    if is_wanted("large") {
        large_map::compare_formats(folder.path());
    }
}

#[derive(Deserialize)]
struct RouteRow {
    cost: f64,
    steps: usize,
    #[serde(default)]
    path: Vec<(u32, u32)>,
}

fn routes(set: &[Subject], folder: &Path) {
    let title = format!("`route --queries --json`: {QUERIES} random connected pairs, per route");
    let columns = [
        "A*, µs",
        "Library, µs",
        "Process, µs",
        "Ratio",
        "`--paths`, µs",
        "Ratio",
        "Gain from two threads",
        &format!("On {LONGER} times the batch"),
    ];
    let mut table = Table::new(&title, &columns);
    for Subject { name, path, grid } in set {
        let (pairs, padded) = (connected_pairs(grid, QUERIES), Padded::new(grid));
        let sample = &pairs[..BASELINE_QUERIES];
        let (theirs, sampled): (f64, Vec<f64>) =
            timed(1, || sample.iter().map(|&(from, to)| padded.route(from, to)).collect());
        let (library, costs) = timed(1, || library_costs(grid, &pairs));
        assert_eq!(costs[..BASELINE_QUERIES], sampled);

        let rows: String = pairs.iter().map(|(from, to)| format!("{from},{to}\n")).collect();
        std::fs::write(folder.join("queries.csv"), &rows).unwrap();
        std::fs::write(folder.join("longer.csv"), rows.repeat(LONGER)).unwrap();
        let flags = ["queries.csv", "queries.csv --paths", "longer.csv"]
            .map(|queries| format!("--queries {queries} --step {STEP} --turn {TURN} --json"));
        let [plain, paths, longer] =
            flags.each_ref().map(|flags| Job::new(folder, "route", path, flags));
        let has_the_costs = |rows: &[RouteRow]| rows.iter().map(|row| &row.cost).eq(&costs);
        let ([one, two], rows) = plain.medians([1, 2]);
        assert!(has_the_costs(&rows));
        let ([full], rows) = paths.medians([1]);
        assert!(has_the_costs(&rows) && rows.iter().all(|row| row.path.len() == row.steps + 1));
        let ([long_one, long_two], _) = longer.medians::<RouteRow, 2>([1, 2]);
        let gain = long_one / long_two;

        let theirs = theirs * 1e6 / BASELINE_QUERIES as f64;
        let [library, bare, full] = [library, one, full].map(|s| s * 1e6 / QUERIES as f64);
        table.row(
            name,
            &[theirs, library, bare, theirs / bare, full, theirs / full, one / two, gain],
        );
    }
    table.finish();
}

/// The command's work without its reading and printing.
fn library_costs(grid: &Grid, pairs: &[(Pos, Pos)]) -> Vec<f64> {
    let rules = Rules::new().step(STEP.into()).turn(TURN.into());
    let (mut map, mut router) = (Map::new(grid.clone()), Router::new());
    map.optimize_for(&rules).unwrap();
    pairs.iter().map(|&pair| router.route(&map, pair, &rules).unwrap().unwrap().cost()).collect()
}

#[derive(Deserialize)]
struct FieldRow {
    reached: usize,
    max: f64,
}

fn fields(set: &[Subject], folder: &Path) {
    let title = format!("`field --each`: {GOALS} random goals, per field");
    let columns = [
        "Bucket queue, µs",
        "`--json`, µs",
        "Ratio",
        "Gain from two threads",
        "`--out` uint32, µs",
        "Ratio",
        "`--out` float64, µs",
        "Ratio",
        "Only writing that float64, µs",
    ];
    let mut table = Table::new(&title, &columns);
    for Subject { name, path, grid } in set {
        let goals: Vec<Pos> = connected_pairs(grid, GOALS).iter().map(|pair| pair.1).collect();
        let (padded, mut dial) = (Padded::new(grid), Dial::default());
        let sample = &goals[..BASELINE_GOALS];
        let (theirs, ()) =
            timed(1, || sample.iter().for_each(|&goal| black_box(&mut dial).field(&padded, goal)));
        // The baseline still holds the last field of its sample.
        let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Pos::new(x, y)));
        let expected: Vec<Option<f64>> = cells.map(|cell| dial.cost(&padded, cell)).collect();

        let rows: String = goals.iter().map(|goal| format!("{goal}\n")).collect();
        std::fs::write(folder.join("goals.csv"), rows).unwrap();
        let flags = format!("--each goals.csv --step {STEP} --turn {TURN} --json");
        let ([one, two], rows) =
            Job::new(folder, "field", path, &flags).medians::<FieldRow, 2>([1, 2]);
        let (row, reached) = (&rows[BASELINE_GOALS - 1], expected.iter().flatten().copied());
        assert_eq!((row.reached, row.max), (reached.clone().count(), reached.fold(0.0, f64::max)));

        let out = folder.join("fields.npy");
        let write = |dtype: &str, expected: Vec<u8>| {
            let flags = format!("{flags} --out fields.npy --dtype {dtype}");
            let seconds = Job::new(folder, "field", path, &flags).time(1);
            assert!(read_field(&out, BASELINE_GOALS - 1, expected.len()) == expected);
            std::fs::remove_file(&out).unwrap();
            seconds
        };
        let whole = |cost: &Option<f64>| cost.map_or(u32::MAX, |cost| cost as u32).to_ne_bytes();
        let real = |cost: &Option<f64>| cost.unwrap_or(f64::INFINITY).to_ne_bytes();
        let compact = write("uint32", expected.iter().flat_map(whole).collect());
        let full = write("float64", expected.iter().flat_map(real).collect());
        let floor = time_plain_write(&out, GOALS * expected.len() * size_of::<f64>());

        let theirs = theirs * 1e6 / BASELINE_GOALS as f64;
        let [json, compact, full, floor] =
            [one, compact, full, floor].map(|s| s * 1e6 / GOALS as f64);
        let ratios = [json, compact, full].map(|ours| theirs / ours);
        table.row(
            name,
            &[theirs, json, ratios[0], one / two, compact, ratios[1], full, ratios[2], floor],
        );
    }
    table.finish();
}

/// The `length` bytes of one field in a file of [`GOALS`] of them.
fn read_field(path: &Path, index: usize, length: usize) -> Vec<u8> {
    let (mut file, mut bytes) = (File::open(path).unwrap(), vec![0; length]);
    file.seek(SeekFrom::End(-(((GOALS - index) * length) as i64))).unwrap();
    file.read_exact(&mut bytes).unwrap();
    bytes
}

/// The seconds that the system takes to accept a file of this size from a plain loop.
fn time_plain_write(path: &Path, length: usize) -> f64 {
    let (mut file, block) = (File::create(path).unwrap(), vec![1; 1 << 18]);
    let blocks = length.div_ceil(block.len());
    let (seconds, ()) = timed(1, || (0..blocks).for_each(|_| file.write_all(&block).unwrap()));
    std::fs::remove_file(path).unwrap();
    seconds
}
