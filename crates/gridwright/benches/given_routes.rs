//! Times routes that a binding's benchmark chooses, so that both sides do the same work.
//!
//! It reads a line of `sx sy gx gy` for each route and then a table of weights, with an empty line
//! between them. It prints the microseconds for a route with all its cells, and the sum of the costs.

use std::hint::black_box;
use std::io::{read_to_string, stdin};
use std::time::Instant;

use gridwright::formats::MapReader;
use gridwright::route::{Map, Query, Router, Rules};

fn main() {
    let has = |word| std::env::args().any(|argument| argument == word);
    if !has("--given") {
        return println!("crates/gridwright-wasm/js/benches/peers.js runs this one.");
    }
    let input = read_to_string(stdin()).unwrap();
    let (rows, weights) = input.split_once("\n\n").unwrap();
    let numbers = Vec::from_iter(rows.split_whitespace().map(|word| word.parse::<u32>().unwrap()));
    let queries = numbers.as_chunks().0.iter().map(|&[a, b, c, d]| Query::new((a, b), (c, d)));
    let map =
        Map::new(MapReader::new().weights(true).read(weights.as_bytes()).unwrap().into_grid());
    let rules =
        Rules::new().diagonal(has("--diagonal")).turn(if has("--turn") { 5.0 } else { 0.0 });
    let (mut router, mut total) = (Router::new(), 0.0);
    let mut pass = || {
        let began = Instant::now();
        total = 0.0;
        for query in queries.clone() {
            let route = router.route(&map, query, &rules).unwrap().unwrap();
            black_box(Vec::from_iter(route.path()));
            total += route.cost();
        }
        began.elapsed().as_secs_f64() * 1e6 / queries.len() as f64
    };
    let mut times = [(); 7].map(|()| pass());
    times.sort_by(f64::total_cmp);
    println!("{} {total}", times[3]);
}
