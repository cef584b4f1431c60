//! The benchmark set, its queries, and how times are taken and shown.

use std::path::{Path, PathBuf};
use std::time::Instant;

use gridwright::formats::MapReader;
use gridwright::route::{Map, Query, Router, Rules};
use gridwright::{Grid, Pos};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const BENCHMARK_SET: [&str; 8] = [
    "Berlin_0_1024",
    "Paris_1_512",
    "orz900d",
    "32room_000",
    "random512-25-0",
    "maze512-8-0",
    "maze512-1-0",
    "warehouse_long_corridor_large",
];

pub struct Subject {
    pub name: &'static str,
    pub path: PathBuf,
    pub grid: Grid,
}

pub fn benchmark_set(folder: &Path) -> Vec<Subject> {
    let load = |name: &'static str| {
        let path = folder.join(format!("{name}.map"));
        Subject { name, grid: MapReader::new().load(&path).unwrap().into_grid(), path }
    };
    BENCHMARK_SET.map(load).into()
}

/// Pairs of open cells that have a route, drawn uniformly. More pairs extend the same list.
pub fn connected_pairs(grid: &Grid, count: usize) -> Vec<(Pos, Pos)> {
    let (map, mut router, mut rng) =
        (Map::new(grid.clone()), Router::new(), Pcg64::seed_from_u64(1));
    let mut cell =
        || Pos::new(rng.random_range(0..grid.width()), rng.random_range(0..grid.height()));
    let pairs = std::iter::repeat_with(|| (cell(), cell()));
    let has_route = |&(from, to): &(Pos, Pos)| {
        router.route(&map, Query::new(from, to), &Rules::new()).is_ok_and(|route| route.is_some())
    };
    pairs.filter(has_route).take(count).collect()
}

/// The median seconds of `runs` runs, and the last result.
pub fn timed<T>(runs: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let mut times = Vec::new();
    loop {
        let began = Instant::now();
        let result = std::hint::black_box(work());
        times.push(began.elapsed().as_secs_f64());
        if times.len() == runs {
            times.sort_by(f64::total_cmp);
            return (times[runs / 2], result);
        }
    }
}

/// The median seconds of each of two sides, which take turns.
pub fn in_turns(runs: usize, mut first: impl FnMut(), mut second: impl FnMut()) -> [f64; 2] {
    let times: Vec<_> =
        (0..runs).map(|_| [timed(1, &mut first).0, timed(1, &mut second).0]).collect();
    [0, 1].map(|side| {
        let mut times: Vec<f64> = times.iter().map(|both| both[side]).collect();
        times.sort_by(f64::total_cmp);
        times[runs / 2]
    })
}

/// Prints a Markdown table, row by row, that ends with each column's geometric mean.
pub struct Table(Vec<Vec<f64>>);

impl Table {
    pub fn new(title: &str, columns: &[&str]) -> Self {
        println!("\n{title}\n\n| Map | {} |", columns.join(" | "));
        println!("| --- |{}", " ---: |".repeat(columns.len()));
        Self(Vec::new())
    }

    pub fn row(&mut self, name: &str, values: &[f64]) {
        let digits = |value: f64| [100.0, 10.0].iter().filter(|&&limit| value < limit).count();
        let cells: Vec<_> =
            values.iter().map(|&value| format!("{value:.*}", digits(value))).collect();
        println!("| {name} | {} |", cells.join(" | "));
        self.0.push(values.to_vec());
    }

    pub fn finish(mut self) {
        let mean = |column: usize| {
            (self.0.iter().map(|row| row[column].ln()).sum::<f64>() / self.0.len() as f64).exp()
        };
        let means: Vec<f64> = (0..self.0[0].len()).map(mean).collect();
        self.row("**Geometric mean**", &means);
    }
}

/// Whether the arguments name this section, or name none.
pub fn is_wanted(section: &str) -> bool {
    let named: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    named.is_empty() || named.iter().any(|word| word == section)
}

pub fn print_machine() {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let name = name.map_or(std::env::consts::ARCH, |(_, name)| name);
    println!("{name}, {}-bit vectors", gridwright::route::vector_bits());
}
