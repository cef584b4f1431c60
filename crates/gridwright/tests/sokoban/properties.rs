//! Every answer agrees with the plain search. `GRIDWRIGHT_TEST_EFFORT=N` tries N times the seeds.

use std::collections::HashSet;
use std::panic::catch_unwind;

use gridwright::level::{Check, Verdict};

use crate::plain::EveryPlay;
use crate::random;
use crate::sketch::Sketch;

const MOST_STATES: usize = 20_000;

/// The verdict and the fewest choices, unless the plain search gives up.
fn compare(sketch: &Sketch) -> Option<(Verdict, Option<usize>)> {
    let (plain, level) = (EveryPlay::new(sketch, MOST_STATES)?, sketch.level());
    plain.confirm(&Check::new().run(&level).unwrap());
    let report = Check::new().finishable(true).run(&level).unwrap();
    let is_finishable = plain.verdict() != Verdict::Unfinishable;
    assert_eq!(report.is_finishable(), Some(is_finishable));
    assert_eq!(report.solution().map(|walk| sketch.is_won_by(walk)), is_finishable.then_some(true));
    Some((plain.verdict(), plain.fewest_choices()))
}

/// Tells what kinds of answer there were.
fn compare_many(
    sizes: &[[usize; 2]],
    most_blocks: usize,
    seeds: u64,
) -> HashSet<(Verdict, Option<usize>)> {
    let effort = std::env::var("GRIDWRIGHT_TEST_EFFORT").map_or(1, |it| it.parse().unwrap());
    let answers = (0..seeds * effort).filter_map(|seed| {
        let sketch = random::sketch(seed, sizes[seed as usize % sizes.len()], most_blocks);
        catch_unwind(|| compare(&sketch)).unwrap_or_else(|_| panic!("seed {seed}: {sketch:?}"))
    });
    answers.collect()
}

#[test]
fn small_boards() {
    let answers =
        compare_many(&[[4, 4], [5, 4], [3, 6], [5, 5], [6, 5], [7, 1], [1, 7], [6, 2]], 3, 2000);
    assert!(answers.contains(&(Verdict::Safe, None)));
    assert!(answers.contains(&(Verdict::Unfinishable, Some(0))));
    assert!((1..=3).all(|choices| answers.contains(&(Verdict::SoftLock, Some(choices)))));
}

#[test]
fn crowded_boards() {
    let answers = compare_many(&[[4, 4], [5, 4], [5, 5], [6, 6]], 8, 500);
    assert!(answers.contains(&(Verdict::SoftLock, Some(2))));
}

/// The last of each are too large, and go to the general engine.
#[test]
fn boards_around_the_sizes_of_bitboards() {
    let by_cells = [
        [9, 7],
        [8, 8],
        [13, 5],
        [16, 8],
        [43, 3],
        [16, 16],
        [13, 20],
        [32, 16],
        [27, 19],
        [32, 32],
        [41, 25],
    ];
    let by_width = [[3, 70], [62, 4], [63, 3], [63, 16], [64, 3], [65, 4]];
    for sizes in [&by_cells[..], &by_width] {
        assert!(compare_many(sizes, 3, 200).contains(&(Verdict::SoftLock, Some(1))));
    }
}
