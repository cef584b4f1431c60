//! Levels that random ones seldom are, and the limits of a check.

use std::time::Duration;

use gridwright::formats::LevelReader;
use gridwright::level::{Check, Report, Verdict};

use crate::data::outside_data;
use crate::plain::EveryPlay;
use crate::sketch::Sketch;

fn checked(rows: &[&str]) -> Report {
    let sketch = Sketch::of_rows(rows);
    let report = Check::new().run(&sketch.level()).unwrap();
    EveryPlay::new(&sketch, usize::MAX).unwrap().confirm(&report);
    report
}

#[test]
fn a_win_ends_the_play_before_a_block_can_go_too_far() {
    assert_eq!(checked(&["@$ .  "]).verdict(), Verdict::Safe);
    assert_eq!(checked(&["@*  "]).verdict(), Verdict::Safe);
}

#[test]
fn a_spare_block_may_be_wasted_but_can_get_in_the_way() {
    assert_eq!(checked(&[" $@$."]).verdict(), Verdict::Safe);
    assert_eq!(checked(&[".$@$."]).verdict(), Verdict::Safe);
    assert_eq!(checked(&["#.#", "#$#", " @ ", "$$ ", "   "]).verdict(), Verdict::SoftLock);
}

#[test]
fn what_is_walled_off_stays_as_it_is() {
    assert_eq!(checked(&["@$.#*$"]).verdict(), Verdict::Safe);
    assert_eq!(checked(&["@$.#$."]).verdict(), Verdict::Unfinishable);
}

#[test]
fn pushes_that_cannot_be_undone_count_as_choices() {
    let report = checked(&[" .$@$ . "]);
    assert_eq!(report.witness().unwrap().choices().len(), 2);
}

#[test]
fn a_hall_with_too_many_states_to_list_has_a_witness_of_one_choice() {
    let mut rows = vec![" ".repeat(30); 30];
    for y in [12, 14, 16] {
        rows[y].replace_range(10..20, "$.$.$.$.$.");
    }
    rows[0].replace_range(..1, "@");
    let sketch = Sketch::of_rows(&Vec::from_iter(rows.iter().map(String::as_str)));
    let report = Check::new().run(&sketch.level()).unwrap();
    let witness = report.witness().unwrap();
    assert!(witness.is_shortest() && witness.choices().len() == 1);
    let is_at_edge =
        |&block: &usize| [block % 30, block / 30].iter().any(|it| [0, 29].contains(it));
    let states = sketch.replay(witness.walk());
    let first_at_edge = states.iter().position(|state| state.blocks.iter().any(is_at_edge));
    assert!(first_at_edge.is_none_or(|at| at == states.len() - 1));
}

/// The target needs a push from a cell that the block itself cuts off. With so many spare blocks, it
/// takes a long search to learn that.
fn endless() -> Sketch {
    Sketch::of_rows(&[
        "@        ####",
        " $ $ $ $ ####",
        "         ## #",
        " $ $ $ $    #",
        "         ##.#",
        " $ $ $ $ ####",
        "         ####",
    ])
}

#[test]
fn a_search_stops_at_its_limits() {
    let level = endless().level();
    for check in [Check::new().memory_limit(1 << 20), Check::new().time_limit(Duration::ZERO)] {
        let report = check.finishable(true).run(&level).unwrap();
        assert_eq!((report.answer(), report.is_finishable()), ("undecided", None));
    }
    let interrupt = gridwright::Interrupt::when(|| true);
    assert!(Check::new().interrupt(interrupt).run(&level).is_err());
}

#[test]
fn a_witness_found_with_little_memory_is_true() {
    let mut cut_short = 0;
    for seed in 0..300 {
        let sketch = crate::random::sketch(seed, [6, 6], 4);
        let Some(plain) = EveryPlay::new(&sketch, 20_000) else { continue };
        for kilobytes in [6, 8, 12, 16, 24] {
            let report = Check::new().memory_limit(kilobytes << 10).run(&sketch.level()).unwrap();
            assert!(
                [Verdict::Undecided, plain.verdict()].contains(&report.verdict()),
                "seed {seed}"
            );
            if let Some(witness) = report.witness() {
                plain.confirm_witness(witness);
                cut_short += usize::from(!witness.is_shortest());
            }
        }
    }
    assert!(cut_short > 0);
}

#[test]
fn published_levels_are_solved() {
    for (name, count) in [("boxoban-hard-000.txt", 1000), ("microban_155.xsb", 90)] {
        let Some(path) = outside_data(&format!("sokoban/{name}")) else { return };
        let sketches = Sketch::pack(&std::fs::read_to_string(&path).unwrap());
        let pack = LevelReader::new().sokoban(true).load(&path).unwrap();
        for (level, sketch) in pack.levels().iter().zip(&sketches[..count]) {
            let report = Check::new().finishable(true).run(level.as_ref().unwrap()).unwrap();
            assert!(sketch.is_won_by(report.solution().unwrap()));
        }
    }
}
