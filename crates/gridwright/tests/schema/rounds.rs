//! When a batch optimizes its map, and that threads make no difference to the result.

use std::num::NonZero;

use gridwright::route::{Query, Router};
use gridwright::schema::{Notation, Rounds, RouteRequest, Site, from_json};
use gridwright::{Grid, Interrupt};

const SIDE: u32 = 160;

/// Long walls with a gap at each end by turns, so that a route across visits every tile.
fn winding() -> Site {
    let gap = |x: u32| if x % 40 == 10 { 0..5 } else { SIDE - 5..SIDE };
    let grid = Grid::from_walls(SIDE, SIDE, |it| it.x % 20 == 10 && !gap(it.x).contains(&it.y));
    Site::new(grid.unwrap(), Notation::ColumnRow)
}

fn long() -> Query {
    Query::new((0, 80), (SIDE - 1, 80))
}

fn short() -> Query {
    Query::new((8, 8), (13, 8))
}

/// The row before which the batch optimizes. A stream's rows arrive so many at a time.
fn optimizes_at(
    site: &Site,
    options: &str,
    rows: &[Query],
    stream: Option<usize>,
) -> Option<usize> {
    let request: RouteRequest = from_json(options).unwrap();
    let (job, mut router, mut done) = (request.on(site).unwrap(), Router::new(), 0);
    let mut rounds = Rounds::new(site, stream.is_none().then_some(rows.len()));
    for mut waiting in rows.chunks(stream.unwrap_or(rows.len())) {
        while let Some(round) = rounds.next(&mut waiting) {
            if round.optimize_first {
                return Some(done);
            }
            for &query in round.rows {
                rounds.count(|| job.answer(&mut router, query, &[])).unwrap();
            }
            done += round.rows.len();
        }
    }
    assert_eq!(done, rows.len());
    None
}

fn batch(options: &str, rows: &[Query]) -> Option<usize> {
    optimizes_at(&winding(), options, rows, None)
}

#[test]
fn many_long_routes_optimize_early_on_every_kernel() {
    for options in [r#"{"turn": 5}"#, r#"{"turn": 5, "diagonal": true}"#, r#"{"backing": 0.5}"#] {
        assert!(matches!(batch(options, &[long(); 1000]), Some(8 | 16)), "{options}");
        assert_eq!(batch(options, &[long(); 10]), None, "{options}");
    }
}

#[test]
fn short_routes_never_optimize_even_after_a_few_long_ones() {
    let mut rows = vec![short(); 5000];
    rows[..3].fill(long());
    assert_eq!(batch(r#"{"turn": 5}"#, &rows), None);
}

#[test]
fn long_routes_after_short_ones_optimize() {
    let rows = [vec![short(); 200], vec![long(); 2000]].concat();
    assert_eq!(batch(r#"{"turn": 5}"#, &rows), Some(512));
}

#[test]
fn trips_that_cannot_gain_never_optimize() {
    assert_eq!(batch(r#"{"turn": 5, "via": [[80, 80]]}"#, &[long(); 300]), None);
    let from_a_wall = Query::new((10, 80), (SIDE - 1, 80));
    assert_eq!(batch(r#"{"turn": 5, "open_ends": true}"#, &[from_a_wall; 300]), None);
}

#[test]
fn a_stream_optimizes_at_the_same_row_however_it_arrives() {
    let at = |size| optimizes_at(&winding(), r#"{"turn": 5}"#, &[long(); 1000], Some(size));
    assert!(at(1).is_some_and(|row| (9..=128).contains(&row)), "{:?}", at(1));
    assert_eq!([at(7), at(1000)], [at(1); 2]);
}

#[test]
fn batches_that_are_too_short_to_pay_add_up() {
    let site = winding();
    let optimizes = |_: &usize| optimizes_at(&site, "{}", &[long(); 8], None).is_some();
    assert!((0..100).find(optimizes).is_some_and(|batches| batches > 4));
}

#[test]
fn landmarks_are_the_same_on_any_number_of_threads() {
    for options in [r#"{"turn": 5}"#, r#"{"turn": 5, "diagonal": true}"#, r#"{"backing": 0.5}"#] {
        let (request, site) = (from_json::<RouteRequest>(options).unwrap(), winding());
        let [one, many] = [1, 4].map(|threads| {
            let mut site = site.clone();
            site.optimize(&request.movement, NonZero::new(threads), &Interrupt::default()).unwrap();
            assert_eq!(optimizes_at(&site, options, &[long(); 200], Some(200)), None, "{options}");
            format!("{site:?}")
        });
        assert!(one == many, "{options}");
    }
}
