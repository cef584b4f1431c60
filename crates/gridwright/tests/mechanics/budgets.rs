//! A search that is cut short claims nothing false, and large levels of the usual kinds need little.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gridwright::level::{Check, Level, LevelBuilder, ThingKind, Verdict};
use gridwright::{Clock, Grid, Heading, Pos};

use crate::compare::assert_is_true;
use crate::drawing::draw;
use crate::search::EveryPlay;

/// Ends the time at a given look at the clock.
fn cut_short(check: Check, looks: u64) -> Check {
    let seconds = AtomicU64::new(0);
    let clock = Clock::new(move || Duration::from_secs(seconds.fetch_add(1, Ordering::Relaxed)));
    check.clock(clock).time_limit(Duration::from_secs(looks))
}

#[test]
fn too_little_time_gives_no_wrong_answer() {
    let levels = [
        draw("@$.$.$. .$.$.$1 $.$.$.$").exit('1', "treasures >= 11"),
        draw("@$.$.$#. .$.$.$1. $.$.$.>#").gate('1', "treasures >= 10 and not treasures >= 11"),
        draw("@.....# .o.o..x ...o..x $.....x"),
    ];
    let mut answers = BTreeSet::new();
    for level in levels {
        let plays = EveryPlay::new(&level.sketch, usize::MAX).unwrap();
        for looks in [0, 2, 3, 5, 8, 13, 21] {
            let check = level.sketch.check().tour(looks % 2 == 1);
            let report = cut_short(check, looks).run(&level.sketch.level()).unwrap();
            assert_is_true(&plays, &report);
            answers.insert(report.answer());
        }
    }
    assert!(["undecided", "safe", "softlock"].iter().all(|it| answers.contains(it)), "{answers:?}");
}

/// Two floors, with a hole in the upper one at the east end. The player starts on that one.
fn two_floors(width: u32, jump_height: u32) -> LevelBuilder {
    let is_wall = |pos: Pos| pos.y == 7 || pos.y == 3 && pos.x < width - 1;
    let mut level = Level::builder(&Grid::from_walls(width, 8, is_wall).unwrap());
    level.start((0, 2)).exit((0, 6)).gravity(jump_height, 1);
    for x in 1..width - 1 {
        level.treasure((x, 1)).treasure((x, 5));
    }
    level
}

#[test]
fn hundreds_of_treasures_that_only_open_the_exit_take_little_memory() {
    let check = Check::new().collect_all(true).memory_limit(64 << 20);
    let report = check.run(&two_floors(100, 4).build().unwrap()).unwrap();
    assert_eq!((report.verdict(), report.treasures().reachable()), (Verdict::Safe, 196));

    let report = check.run(&two_floors(100, 1).build().unwrap()).unwrap();
    assert_eq!(report.verdict(), Verdict::SoftLock, "{report}");
    assert_eq!(report.witness().unwrap().choices().last().unwrap().kind(), ThingKind::Ledge);
}

#[test]
fn the_spheres_tell_what_is_in_the_way_when_the_plays_are_too_many() {
    let mut level = Level::builder(&Grid::from_walls(40, 1, |_| false).unwrap());
    level.start((20, 0)).gate_when("treasures >= 99", [(38, 0)]).exit((39, 0));
    (0..20).for_each(|x| _ = level.treasure((x, 0)));
    let report = Check::new().memory_limit(3000).run(&level.build().unwrap()).unwrap();
    assert_eq!(report.verdict(), Verdict::Unfinishable);
    assert_eq!(report.blocked()[0].door().at(), Pos::new(38, 0));
}

#[test]
fn a_jump_as_great_as_the_level_does_not_hold_up_the_spheres() {
    let mut level = Level::builder(&Grid::from_walls(200, 100, |pos| pos.y == 99).unwrap());
    level.start((0, 98)).exit((199, 0)).gravity(100, 500);
    let report = Check::new().memory_limit(1 << 20).run(&level.build().unwrap()).unwrap();
    assert_eq!((report.verdict(), report.spheres()[0].len()), (Verdict::Undecided, 1));
}

#[test]
fn one_treasure_with_no_way_on_is_found_among_many() {
    let mut level = Level::builder(&Grid::from_walls(100, 1, |_| false).unwrap());
    level.start((1, 0)).exit((0, 0)).hazard((99, 0)).one_way((98, 0), Heading::E);
    (2..99).for_each(|x| _ = level.treasure((x, 0)));
    let report = Check::new().collect_all(true).memory_limit(20_000).run(&level.build().unwrap());
    assert_eq!(report.unwrap().verdict(), Verdict::Unfinishable);
}
