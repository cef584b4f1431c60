//! Reports on random levels agree with the plain search. `GRIDWRIGHT_TEST_EFFORT` multiplies their number.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::compare::{assert_is_true, compare};
use crate::random::{self, Style};
use crate::search::EveryPlay;

const MOST_STATES: usize = 2000;
const DRAWS: u64 = 12;
const MOST_FAILURES: usize = 3;
const VERDICTS: [&str; 3] = ["safe", "softlock", "unfinishable"];

#[test]
fn mixes_of_everything() {
    compare_many(Style::Mixed);
}

#[test]
fn rooms_of_blocks() {
    compare_many(Style::Blocks);
}

#[test]
fn passages_with_signals() {
    compare_many(Style::Signals);
}

#[test]
fn side_views() {
    compare_many(Style::SideView);
}

#[test]
fn many_treasures_among_one_way_cells() {
    compare_many(Style::Hoard);
}

#[test]
fn many_treasures_among_ledges() {
    compare_many(Style::SideHoard);
}

#[test]
fn too_little_memory_gives_no_wrong_answer() {
    for style in [Style::Mixed, Style::Blocks, Style::SideView, Style::Hoard] {
        for_levels(style, 40, &["undecided"], |plays, seed| {
            let (level, check) = (plays.sketch.level(), plays.sketch.check());
            let check = check.tour(seed % 2 == 0).finishable(seed % 5 == 0);
            let limits = (0..20).map(|step| (200.0 * 1.4f64.powi(step)) as usize);
            let reports = limits.map(|bytes| check.clone().memory_limit(bytes).run(&level));
            let answers = reports.map(|report| {
                let report = report.unwrap();
                assert_is_true(plays, &report);
                report.answer()
            });
            Vec::from_iter(answers)[seed as usize % 20]
        });
    }
}

fn compare_many(style: Style) {
    for_levels(style, 300, &VERDICTS, |plays, _| compare(plays).answer());
}

/// Tries `count` levels with `case`, which must give each of the `outcomes` now and then.
fn for_levels(
    style: Style,
    count: u64,
    outcomes: &[&str],
    case: impl Fn(&EveryPlay<'_>, u64) -> &'static str,
) {
    let effort = std::env::var("GRIDWRIGHT_TEST_EFFORT").map_or(1, |it| it.parse().unwrap());
    let (mut tally, mut failures) = (BTreeMap::new(), Vec::new());
    for seed in 0..count * effort {
        // Soft locks are rare, so each verdict is looked for in turn.
        let sketches =
            Vec::from_iter((0..DRAWS).map(|nth| random::sketch(seed * DRAWS + nth, style)));
        let searched = sketches.iter().filter_map(|sketch| EveryPlay::new(sketch, MOST_STATES));
        let is_wanted = |plays: &EveryPlay<'_>| {
            plays.verdict() == VERDICTS[seed as usize % 3] && plays.states.len() > 3
        };
        let wanted = searched.clone().find(is_wanted);
        let Some(plays) = wanted.or_else(|| searched.clone().next()) else { continue };
        match catch_unwind(AssertUnwindSafe(|| case(&plays, seed))) {
            Ok(outcome) => *tally.entry(outcome).or_insert(0) += 1,
            Err(_) => {
                eprintln!("{style:?}, seed {seed}:\n{}", plays.sketch);
                failures.push(seed);
            }
        }
        if failures.len() == MOST_FAILURES {
            break;
        }
    }
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");
    println!("{style:?}: {tally:?}");
    for outcome in outcomes {
        let times = tally.get(outcome).copied().unwrap_or(0);
        assert!(times > count * effort / 10, "too few levels are {outcome}: {tally:?}");
    }
}
