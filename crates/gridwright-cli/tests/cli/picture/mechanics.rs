//! Blocks, signals, kinds of ground and side views.

use gridwright::level::{Check, Level};
use gridwright::render::Picture;
use rand::{RngExt, SeedableRng};

use super::results::{FLOOR, MISTAKE, ROUTE, START, WHITE, is_hatched};
use super::sketch::sketch;
use super::still::{Colour, Still};

const BLOCK: Colour = [0xe0, 0xa4, 0x58];
const TRACK: Colour = [0xea, 0xc2, 0x8a];
const TARGET: Colour = [0x0b, 0x8a, 0x6b];
const PIT: Colour = [0x15, 0x11, 0x0e];
const ICE: Colour = [0xbf, 0xe3, 0xf5];
const CRUMBLE: Colour = [0xdd, 0xd2, 0xb8];
const HAZARD: Colour = [0xb0, 0x30, 0x6a];
const TIMBER: Colour = [0x9c, 0x6a, 0x35];

fn picture(level: &Level, check: Check) -> Picture {
    Picture::level(level, &check.run(level).unwrap()).unwrap()
}

fn still(level: &Level, check: Check) -> Still {
    let picture = picture(level, check);
    Still::read(&picture.to_svg(), &picture.to_png())
}

fn finishable() -> Check {
    Check::new().finishable(true)
}

/// Near the rim of a block, where it has no mark.
fn rim(still: &Still, x: u32, y: u32) -> Colour {
    still.colour(0, f64::from(x), f64::from(y) - 0.29)
}

fn is_ringed(still: &Still, x: u32, y: u32) -> bool {
    [-0.44, 0.44]
        .iter()
        .all(|by| still.colour(0, f64::from(x) - by, f64::from(y) - 0.44) == MISTAKE)
}

#[test]
fn a_solution_shows_where_a_block_began_and_how_it_went() {
    let still = still(&sketch("####### #@b..x# #######", &[]), finishable());
    assert_eq!(rim(&still, 5, 1), TARGET);
    assert!(![BLOCK, FLOOR].contains(&rim(&still, 2, 1)), "a pale square is left");
    assert_eq!([1.18, 1.0].map(|y| still.colour(0, 3.9, y)), [TRACK, ROUTE]);
    still.assert_says(&[
        "Finishable. The level can be finished. A solution takes 3 steps.",
        "Block on a target",
        "Where a block began",
    ]);
    still.assert_omits(&["Sphere", "shortest"]);
}

#[test]
fn several_blocks_have_a_letter_at_either_end_and_leave_the_start_in_view() {
    let still = still(&sketch("######## #x.b@bx# ########", &[]), Check::new().tour(true));
    assert_eq!([3, 1, 5, 6].map(|x| still.label(0, x, 1)), ["A", "A", "B", "B"]);

    let mut level = Level::builder(&gridwright::Grid::from_walls(4, 2, |_| false).unwrap());
    let level = level.start((0, 0)).target((0, 0)).block((1, 0)).build().unwrap();
    let covered = self::still(&level, finishable());
    assert_eq!([rim(&covered, 0, 0), covered.colour(0, -0.47, 0.3)], [TARGET, START]);
}

#[test]
fn the_push_that_loses_is_ringed_and_points_at_the_block() {
    let still = still(&sketch("###### #.b@.# #....# #.x..# #....# ######", &[]), Check::new());
    still.assert_says(&["Unfinishable.", "Block that can get to no target"]);
    assert!(is_ringed(&still, 2, 1));

    let still = self::still(&sketch("####### #.b@x.# #.###.# #.....# #######", &[]), Check::new());
    still.assert_says(&["Soft lock. Pushing the block at 2,1 west", "That is step 1 of 1."]);
    assert!(is_ringed(&still, 2, 1));
    assert_eq!([1.25, 2.75].map(|x| still.colour(0, x, 1.05) == MISTAKE), [true, false]);
    assert_eq!(rim(&still, 1, 1), BLOCK);
}

#[test]
fn kinds_of_ground_have_their_own_looks() {
    let still = still(&sketch("########## #>@~%O^#~# ##########", &[]), Check::new());
    assert_eq!([1, 3, 4].map(|x| still.ground(0, x, 1)), [FLOOR, ICE, CRUMBLE]);
    assert_eq!(still.colour(0, 3.2, 1.2), WHITE);
    assert_eq!([5.0, 6.0].map(|x| still.colour(0, x, 1.1)), [PIT, HAZARD]);
    assert_eq!([3, 6, 8].map(|x| is_hatched(&still, x, 1)), [false, false, true]);
    still.assert_says(&["Ice", "Crumbling floor", "Pit", "Hazard"]);
}

#[test]
fn a_walk_leaves_floor_crumbled_and_pits_filled() {
    let still = still(&sketch("######## #@%bO.># #%#O#### ########", &[]), finishable());
    let is_dark = |(x, y): (u32, u32)| still.colour(0, f64::from(x), f64::from(y) + 0.3) == PIT;
    assert_eq!([(2, 1), (1, 2), (4, 1), (3, 2)].map(is_dark), [true, false, false, true]);
    still.assert_says(&["Crumbled to a pit", "Filled pit"]);
}

#[test]
fn a_gate_is_labelled_by_what_its_condition_names() {
    let conditions = ["weight", "not lever", "lever and red", "treasures >= 1 or coin >= 2"];
    let still = still(&sketch("@._/+-c$E ######### GIJC#####", &conditions), Check::new());
    assert_eq!([2, 3, 4, 5, 8].map(|x| still.label(0, x, 0)), ["3", "1", "2+", "2–", "4"]);
    assert_eq!([0, 1, 2, 3].map(|x| still.label(0, x, 2)), ["3", "!1", "1&2", "C×2"]);
    assert_eq!(still.colour(0, 2.2, 0.2), still.colour(0, 0.25, 2.0), "a plate and its gate");
    assert_ne!(still.colour(0, 2.2, 0.2), still.colour(0, 3.3, 0.2));
    still.assert_says(&["Signal “lever”", "Needs not lever", "Needs treasures >= 1 or coin >= 2"]);
    still.assert_says(&["Shut gate", "Open gate", "Shut exit", "Door that needs so many keys"]);
    still.assert_omits(&["Needs weight"]);
}

#[test]
fn gates_and_signals_are_as_the_walk_leaves_them() {
    let level = sketch("####### #@/G.># #I##### #######", &["lever", "not lever"]);
    let is_open = |still: &Still, x, y| still.colour(0, x, y + 0.3) == FLOOR;
    let before =
        still(&sketch("####### #@/G### #I.>### #######", &["lever", "not lever"]), Check::new());
    assert_eq!([is_open(&before, 3.0, 1.0), is_open(&before, 1.0, 2.0)], [false, true]);
    before.assert_omits(&["with its signal on"]);
    let after = still(&level, finishable());
    assert_eq!([is_open(&after, 3.0, 1.0), is_open(&after, 1.0, 2.0)], [true, false]);
    after.assert_says(&["Switch, with its signal on", "as the walk leaves it"]);
}

#[test]
fn what_is_in_the_way_is_ringed() {
    for (rows, at, meaning) in [
        ("###### #@.G># ###### #/####", (3, 1), "Gate in the way"),
        ("###### #@.E.# ###### #/####", (3, 1), "Exit that stays shut"),
        ("###### #@.O># ######", (3, 1), "In the way"),
        ("=.... ....> ...## ...## ...## .@.## #####", (3, 1), "Ledge that no jump reaches"),
    ] {
        let still = still(&sketch(rows, &["lever"]), Check::new());
        still.assert_says(&["Unfinishable.", meaning]);
        assert!(is_ringed(&still, at.0, at.1), "{meaning}");
    }
}

#[test]
fn a_fall_is_ringed_at_its_ledge_and_ends_where_the_player_is_stuck() {
    let still = still(
        &sketch("####### #.@.H># #.##### #.##### #.##### #.##### #######", &[]),
        Check::new(),
    );
    assert!(is_ringed(&still, 2, 1));
    assert_eq!([still.colour(0, 1.3, 5.0), still.colour(0, 4.28, 1.15)], [MISTAKE, TIMBER]);
    still.assert_says(&["Where the player is stuck", "Ladder"]);
}

#[test]
fn spheres_are_shown_where_keys_open_a_level_up() {
    let climb = still(&sketch("..... ....> ...## ...## ...## j@=## #####", &[]), Check::new());
    assert_ne!(climb.ground(0, 1, 5), climb.ground(0, 4, 1));
    climb.assert_says(&["Sphere 2", "A play may get to less."]);
    for puzzle in ["@ccC~> ######", "@/.G.> ######", "@c.^.. >#####"] {
        still(&sketch(puzzle, &["lever"]), Check::new()).assert_omits(&["Sphere"]);
    }
}

#[test]
fn a_tour_that_is_not_proved_shortest_says_so() {
    let level = sketch("........ .b.b.b.. ..@..... .x.x.x.. ........", &[]);
    let within = |bytes| Check::new().finishable(true).tour(true).memory_limit(bytes);
    let is_cut_short = |check: &Check| {
        let report = check.run(&level).unwrap();
        report.tour().is_some() && !report.tour_is_shortest()
    };
    let check = (10..26).map(|power| within(1 << power)).find(is_cut_short).unwrap();
    let still = still(&level, check);
    still.assert_says(&["The best tour found takes", "The tour is not proved shortest."]);
    still.assert_omits(&["A shortest tour"]);
}

#[test]
fn a_large_side_view_is_small_in_every_form() {
    let sign = |x: u32, y: u32| match (x, y) {
        (0, 126) => '@',
        (511, 6) => '>',
        (_, 127) => '#',
        _ if x % 16 == 8 => 'H',
        _ if y % 8 == 7 => '#',
        _ if y % 8 == 4 && x % 16 < 6 => '=',
        _ => '.',
    };
    let rows: String =
        (0..128).flat_map(|y| (0..512).map(move |x| sign(x, y)).chain([' '])).collect();
    let picture = picture(&sketch(&rows, &[]), finishable());
    let (svg, png) = (picture.to_svg(), picture.to_png());
    for size in [svg.len(), png.len(), picture.to_html().len()] {
        assert!(size < 200_000, "{size}");
    }
    let still = Still::read(&svg, &png);
    assert_eq!([still.colour(0, 104.0, 60.0), still.colour(0, 106.0, 62.0)], [TIMBER, FLOOR]);
}

#[test]
fn every_walk_through_random_levels_is_replayed() {
    let mut walks = 0;
    for seed in 0..400 {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        let signs = ["........#~~~bbxO%^_/+-GIJcCT$E", ".........###HH=^_/+-GIJjcCT$E"];
        let signs = signs[usize::from(seed % 3 == 0)].as_bytes();
        let mut row = |cells| -> String {
            (0..cells).map(|_| char::from(signs[random.random_range(0..signs.len())])).collect()
        };
        // The last row gives each name in a condition a meaning.
        let rows = format!("@{} {} {} {} ##### _/+c#", row(4), row(5), row(5), row(5));
        let level = sketch(&rows, &["weight", "not lever", "red or coin >= 2", "not weight"]);
        let report = Check::new().tour(true).collect_all(seed % 2 == 0).run(&level).unwrap();
        let picture = Picture::level(&level, &report).unwrap_or_else(|it| panic!("{rows}: {it}"));
        assert_eq!(picture.to_svg().contains("A shortest tour"), report.tour().is_some(), "{rows}");
        walks += usize::from(report.tour().is_some()) + usize::from(report.witness().is_some());
    }
    assert!(walks > 50, "{walks}");
}

#[test]
fn a_report_of_another_level_is_an_error() {
    let sketches =
        ["@b.x", "@.bx", ".@bx", "@b.x ....", "@b.......x", "@~~~~~~~~>", "@>", "@.......>"];
    let levels = sketches.map(|rows| sketch(rows, &[]));
    for (one, level) in levels.iter().enumerate() {
        let report = finishable().run(level).unwrap();
        let fits = |other: usize| match Picture::level(&levels[other], &report) {
            Ok(picture) => !picture.to_svg().is_empty(),
            Err(error) => error.to_string() != "this report is of another level",
        };
        let fitting = Vec::from_iter((0..levels.len()).filter(|&other| fits(other)));
        assert_eq!(fitting, [one], "{}", sketches[one]);
    }
}

#[test]
fn a_key_keeps_its_colour_beside_a_signal_of_its_name() {
    let door = |signal| {
        let mut level = Level::builder(&gridwright::Grid::from_walls(5, 2, |_| false).unwrap());
        level.start((0, 0)).exit((1, 0)).key("iron", (2, 1)).door("iron", [(3, 1)]);
        rim(&still(&level.plate(signal, (4, 1)).build().unwrap(), Check::new()), 3, 1)
    };
    assert_eq!(door("iron"), door("weight"));
    assert_ne!(door("iron"), FLOOR);
}
