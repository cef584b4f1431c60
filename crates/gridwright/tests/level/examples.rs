//! Particular levels: what the report says, the budgets, and mistakes in building.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gridwright::level::{Check, Goal, Level, LevelBuilder, Report, Thing, Verdict};
use gridwright::{Clock, ErrorKind, Grid, Heading, Interrupt, Pos};

/// Rows are joined by `/`.
#[track_caller]
fn run(check: Check, rows: &str) -> Report {
    check.run(&rows.replace('/', "\n").parse().unwrap()).unwrap()
}

fn spending() -> Check {
    Check::new().consume_all()
}

#[test]
fn the_summary_gives_the_reason() {
    let all = || Check::new().collect_all(true);
    for (check, level, summary) in [
        (Check::new(), "@aA>", "The level can be finished, and nobody can get stuck."),
        (Check::new(), "@.", "There is nothing to reach or to collect."),
        (
            spending(),
            "#######/#$A@A>#/###a###",
            "Spending key a on the door at 2,1 leaves none for the door at 4,1, which guards the exit.",
        ),
        (
            spending().holding("aa"),
            ".A@A.A>",
            "Spending key a on the door at 1,0 leaves too few for the door at 5,0, which guards the exit.",
        ),
        (Check::new(), ">@→.", "Taking the one-way passage at 2,0 leaves no way to the exit."),
        (
            Check::new(),
            "a@→A>",
            "Taking the one-way passage at 2,0 puts key a at 0,0 out of reach, and it is needed for the door at 3,0, which guards the exit.",
        ),
        (
            Check::new(),
            "aa@→A>",
            "Taking the one-way passage at 3,0 leaves no key a within reach for the door at 4,0, which guards the exit.",
        ),
        (Check::new(), "@#>", "No way leads to the exit, even with every door open."),
        (
            Check::new(),
            "@A>",
            "The door at 1,0, which guards the exit, stays shut: the level has no key a.",
        ),
        (
            Check::new(),
            "@Aa>",
            "The door at 1,0, which guards the exit, stays shut: key a, at 2,0, is out of reach.",
        ),
        (
            spending(),
            "@aAA>",
            "The door at 3,0, which guards the exit, stays shut: there are too few copies of key a to go round.",
        ),
        (
            all(),
            ">@↓/#B$",
            "The door at 1,1, which guards the exit, stays shut: the level has no key b.",
        ),
        (
            Check::new(),
            "$←@→$",
            "No one play reaches all that the goal asks for: from one part of it, the one-way passage at 3,0, on the way to the treasure at 0,0, leads another way.",
        ),
        (
            Check::new(),
            "@←>",
            "The one-way passage at 1,0, on the way to the exit, leads another way.",
        ),
        (
            all(),
            "@>$",
            "The exit at 1,0, on the way to the treasure at 2,0, cannot be walked through.",
        ),
    ] {
        assert_eq!(run(check, level).summary(), summary, "{level}");
    }
}

#[test]
fn the_goal_follows_from_the_level() {
    let all = || Check::new().collect_all(true);
    assert_eq!(run(Check::new(), "$@a>").goal(), Goal::Exit);
    assert_eq!(run(all(), "$@a>").goal(), Goal::TreasuresThenExit);
    assert_eq!(run(all(), "$@a").goal(), Goal::Treasures);
    assert_eq!(run(all(), "@a").goal(), Goal::Keys);
    assert_eq!(run(all(), "@>$").verdict(), Verdict::Unfinishable);
}

#[test]
fn a_tour_leaves_what_it_does_not_need() {
    assert_eq!(run(Check::new().tour(true), "a....@.>/######A#").tour().unwrap().steps(), 2);
    assert_eq!(run(spending().tour(true), "$AaAaA>").tour().unwrap().steps(), 1);
}

#[test]
fn a_tour_may_go_round_outside() {
    let report = run(Check::new().tour(true), "$#$");
    assert_eq!(report.tour().unwrap().steps(), 3);
    let outside: Vec<bool> = report.tour().unwrap().path().iter().map(Option::is_none).collect();
    assert_eq!(outside, [true, false, true, false]);
}

#[test]
fn held_keys_are_read_as_people_type_them() {
    for keys in ["cz", "c z", "c,z", " z, c ", "c\u{A0}z", "c\tz"] {
        assert_eq!(run(Check::new().holding(keys), "@CZ>").verdict(), Verdict::Safe, "{keys}");
    }
    for (keys, verdict) in [("a", Verdict::Unfinishable), ("aa", Verdict::Safe)] {
        assert_eq!(run(spending().holding(keys), "@AA>").verdict(), verdict);
    }
    assert_eq!(run(Check::new().holding("0"), "@A>").verdict(), Verdict::Unfinishable);
    let error = Check::new().holding("C").run(&"@C>".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("small letters"), "{error}");
}

fn corridor(length: u32) -> LevelBuilder {
    Level::builder(&Grid::from_walls(length, 1, |_| false).unwrap())
}

#[test]
fn keys_may_have_any_names_and_number() {
    let mut builder = corridor(1002);
    for number in 0..500 {
        let name = format!("key {number}");
        builder.key(&name, (2 * number + 1, 0)).door(&name, [(2 * number + 2, 0)]);
    }
    let level = builder.start((0, 0)).exit((1001, 0)).build().unwrap();
    let report = spending().tour(true).holding("key 7,gold").run(&level).unwrap();
    assert_eq!((report.verdict(), report.spheres().len()), (Verdict::Safe, 500));
    assert_eq!(report.tour().unwrap().steps(), 1001);
    assert_eq!(report.unknown_keys(), ["gold"]);
}

/// A level that has a soft lock if the key `wasted` is spent. The keys `others` lie behind the exit.
fn wasteful(wasted: &str, others: &[&str]) -> Level {
    let mut builder = corridor(6);
    builder.door(wasted, [(0, 0)]).start((1, 0)).key(wasted, (2, 0)).door(wasted, [(3, 0)]);
    others.iter().for_each(|name| _ = builder.key(name, (5, 0)));
    builder.exit((4, 0)).build().unwrap()
}

#[test]
fn all_is_every_key_unless_it_names_keys_of_the_level() {
    let text = |rows: &str| rows.parse::<Level>().unwrap();
    for (keys, level, verdict) in [
        ("all", wasteful("red", &[]), Verdict::SoftLock),
        (" All ", wasteful("red", &[]), Verdict::SoftLock),
        ("ALL", wasteful("red", &["all"]), Verdict::SoftLock),
        ("All", wasteful("red", &["All"]), Verdict::Safe),
        ("all", wasteful("red", &["a", "l"]), Verdict::Safe),
        ("all", text("B@bB>a"), Verdict::SoftLock),
        ("All", text("B@bB>al"), Verdict::SoftLock),
        ("all", text("B@bB>aL"), Verdict::Safe),
        ("all", text("L@lL>a"), Verdict::SoftLock),
    ] {
        let report = Check::new().consume(keys).run(&level).unwrap();
        assert_eq!(
            (report.verdict(), report.unknown_keys()),
            (verdict, &[][..]),
            "{keys}: {report}"
        );
    }
}

#[test]
fn a_name_that_says_what_a_thing_is_gets_no_second_noun() {
    for (name, called) in [
        ("key", "key"),
        ("small key", "small key"),
        ("BossKey", "BossKey"),
        ("monkey", "key monkey"),
    ] {
        let shut = corridor(3).start((0, 0)).door(name, [(1, 0)]).exit((2, 0)).build().unwrap();
        let summary = Check::new().run(&shut).unwrap().summary();
        assert!(summary.ends_with(&format!("the level has no {called}.")), "{summary}");
        let report = spending().run(&wasteful(name, &[])).unwrap().to_string();
        for words in ["Spending {} on", "1. Spend {} on", "Sphere 1      {} at 2,0"] {
            assert!(report.contains(&words.replace("{}", called)), "{report}");
        }
    }
    let error = corridor(2).door("a", [(0, 0)]).gate([(0, 0)]).build().unwrap_err().to_string();
    assert!(error.contains("both a door and a door (gate);"), "{error}");
}

#[test]
fn mistakes_in_building_name_their_place() {
    type Mistake = fn(&mut LevelBuilder) -> &mut LevelBuilder;
    let mistakes: [(Mistake, &str); 9] = [
        (|level| level.key("a", (9, 0)), "the key at 9,0"),
        (|level| level.start((0, 0)).start((1, 0)), "a start at 0,0 and another at 1,0"),
        (|level| level.start((0, 0)).exit((0, 0)), "also an exit"),
        (|level| level.exit((1, 0)).gate([(1, 0)]), "the cell 1,0 is both an exit"),
        (|level| level.door("a", [(0, 0), (2, 0)]), "do not touch"),
        (|level| level.gate(Vec::<Pos>::new()), "a door has no cells"),
        (|level| level.button((0, 0), [(1, 0)]), "opens 1,0, where there is no door"),
        (|level| level.gate([(1, 0)]).teleporter((0, 0), (1, 0)), "1,0 is in a door"),
        (|level| level.one_way((0, 0), Heading::NE), "points NE"),
    ];
    for (mistake, cause) in mistakes {
        let message = mistake(&mut corridor(4)).build().unwrap_err().to_string();
        assert!(message.contains(cause), "expected {cause:?} in {message:?}");
    }
}

/// Rooms in a row, with a door after each. `spare` is the room that has a door to a cupboard.
fn row_of_rooms(rooms: usize, are_keys_first: bool, spare: Option<usize>) -> String {
    let keys = if are_keys_first { "a".repeat(rooms) } else { String::new() };
    let room = if are_keys_first { "..A" } else { ".aA" };
    let row = format!("@{keys}{}>", room.repeat(rooms));
    let column = spare.map(|room| 1 + keys.len() + 3 * room);
    let side = |cell| (0..row.len()).map(|x| if Some(x) == column { cell } else { '#' }).collect();
    [side('$'), side('A'), row.clone()].join("/")
}

#[test]
fn long_rows_of_spent_keys_need_few_states() {
    for are_keys_first in [false, true] {
        let check = || spending().memory_limit(1 << 20);
        assert_eq!(run(check(), &row_of_rooms(200, are_keys_first, None)).verdict(), Verdict::Safe);
        for spare in [0, 100, 199] {
            let report = run(check(), &row_of_rooms(200, are_keys_first, Some(spare)));
            let witness = report.witness().unwrap();
            assert_eq!((witness.choices().len(), witness.is_shortest()), (spare + 1, true));
        }
    }
}

#[test]
fn keys_in_one_hall_before_a_ledge_need_few_states() {
    // The ledge is a short cut past the first door, and the door in the last row wastes a key.
    let level = format!("@{}.A.A>/{}→.##/A{}", ".a".repeat(40), ".".repeat(82), "#".repeat(85));
    for (holding, choices) in [("", Some(1)), ("a", Some(2)), ("aa", None)] {
        let report = run(spending().holding(holding).memory_limit(1 << 20), &level);
        assert_eq!(report.verdict(), choices.map_or(Verdict::Safe, |_| Verdict::SoftLock));
        assert_eq!(report.witness().map(|witness| witness.choices().len()), choices);
    }
}

#[test]
fn a_teleporter_in_the_way_is_named() {
    let mut builder = corridor(5);
    builder.start((0, 0)).door("a", [(1, 0)]).teleporter((2, 0), (0, 0)).exit((4, 0));
    let report = Check::new().holding("a").run(&builder.build().unwrap()).unwrap();
    assert_eq!(report.obstacle().map(Thing::at), Some(Pos::new(2, 0)));
    assert!(report.blocked().is_empty());
}

/// A hall of cupboards with two doors each and a key at the back, and just enough keys to open them all
/// and the exit. A door and `ledge` both join it to the start.
fn hall_of_cupboards(ledge: char) -> String {
    const CUPBOARDS: usize = 24;
    [
        format!("#####{}#", "a#".repeat(CUPBOARDS)),
        format!("#####{}#", "A#".repeat(CUPBOARDS)),
        format!("#####{}#", ".#".repeat(CUPBOARDS)),
        format!("#####{}#", "A#".repeat(CUPBOARDS)),
        format!("@A...{}.", "..".repeat(CUPBOARDS)),
        format!("a#...{}.", "a.".repeat(CUPBOARDS)),
        format!(".{ledge}.a.{}A", "##".repeat(CUPBOARDS)),
        format!("#####{}>", "##".repeat(CUPBOARDS)),
    ]
    .join("/")
}

#[test]
fn a_ledge_back_to_either_of_two_doors_is_never_for_good() {
    let level = hall_of_cupboards('←').replace("a#...", "aA...");
    let check = spending().holding("a").memory_limit(1 << 20);
    assert_eq!(run(check, &level).verdict(), Verdict::Safe);
}

#[test]
fn keys_to_walk_past_and_doors_in_any_order_need_few_states() {
    let check = || spending().memory_limit(1 << 20);
    assert_eq!(run(check(), &hall_of_cupboards('←')).verdict(), Verdict::Safe);
    // Here the ledge is the only way in, and cannot be undone.
    let level = hall_of_cupboards('→').replace("@A", "@#");
    assert_eq!(run(check(), &level).verdict(), Verdict::Safe);
}

#[test]
fn a_soft_lock_does_not_wait_long_to_be_proved_shortest() {
    let readings = Arc::new(AtomicU64::new(0));
    let counter = readings.clone();
    let clock = Clock::new(move || Duration::from_secs(counter.fetch_add(1, Ordering::Relaxed)));
    let check = spending().clock(clock).time_limit(Duration::from_secs(100));
    let report = run(check, &hall_of_cupboards('→').replacen('a', ".", 2));
    assert_eq!(report.verdict(), Verdict::SoftLock);
    assert!(!report.witness().unwrap().is_shortest());
    assert!(readings.load(Ordering::Relaxed) < 30, "{readings:?}");
}

#[test]
fn a_tour_that_runs_out_of_budget_gives_the_best_walk_found() {
    let row = |y: usize| {
        String::from_iter((0..40).map(|x| if (x * x + 7 * y) % 11 == 1 { '$' } else { '.' }))
    };
    let level = Vec::from_iter((0..40).map(row)).join("/").replacen('.', "@", 1);
    let report = run(Check::new().tour(true).memory_limit(1 << 22), &level);
    assert_eq!((report.verdict(), report.tour_is_shortest()), (Verdict::Undecided, false));
    let path = Vec::from_iter(report.tour().unwrap().path().iter().flatten());
    assert!(path.windows(2).all(|it| it[0].x.abs_diff(it[1].x) + it[0].y.abs_diff(it[1].y) == 1));
    for (y, row) in (0..).zip(level.split('/')) {
        assert!((0..).zip(row.chars()).all(|(x, it)| it != '$' || path.contains(&&Pos::new(x, y))));
    }
}

/// Too few keys for a lattice of treasures with a door in every wall, which only a long search shows.
fn hard_level() -> String {
    let mut rows = vec![format!("${}", "A.A$".repeat(5)); 11];
    rows[0].replace_range(..1, "@");
    rows.join(&format!("/{}A/", "A#".repeat(10)))
}

#[test]
fn a_spent_budget_gives_undecided() {
    let check = || spending().holding(&"a".repeat(68));
    for (check, cause) in [
        (check().time_limit(Duration::ZERO), "Time ran out"),
        (check().memory_limit(1 << 16), "Memory ran out"),
    ] {
        let report = run(check, &hard_level());
        assert_eq!(report.verdict(), Verdict::Undecided);
        assert!(report.summary().contains(cause), "{}", report.summary());
        assert!(report.witness().is_none() && report.blocked().is_empty());
    }
}

#[test]
fn a_time_limit_goes_by_the_given_clock() {
    const HOUR: u64 = 3600;
    let readings = Arc::new(AtomicU64::new(0));
    let counter = readings.clone();
    let hours = move || 1000 + counter.fetch_add(1, Ordering::Relaxed);
    let check = (spending().holding(&"a".repeat(68)))
        .clock(Clock::new(move || Duration::from_secs(hours() * HOUR)))
        .time_limit(Duration::from_secs(5 * HOUR));
    let report = run(check, &hard_level());
    assert!(report.summary().contains("Time ran out"), "{}", report.summary());
    // One sets the deadline, five reach it, and one may stop the count of treasures.
    assert!((6..=7).contains(&readings.load(Ordering::Relaxed)), "{readings:?}");
}

#[test]
fn an_interrupt_stops_a_check() {
    let check = spending().holding(&"a".repeat(68)).interrupt(Interrupt::when(|| true));
    let error = check.run(&hard_level().replace('/', "\n").parse().unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
}

#[test]
fn a_door_that_a_button_opens_is_not_paid_for_to_get_its_key_back() {
    let rows = ["#.#.#####", "#.#.#####", "#.#.#####", "........."];
    let walls = Grid::from_walls(9, 4, |at| rows[at.y as usize].as_bytes()[at.x as usize] == b'#');
    let mut level = Level::builder(&walls.unwrap());
    level.start((0, 3)).key("a", (1, 3)).key("a", (1, 0)).key("b", (3, 0)).exit((8, 3));
    level.door("a", [(1, 2)]).door("a", [(3, 2)]).door("a", [(5, 3)]).door("b", [(7, 3)]);
    let level = level.button((3, 1), [(1, 2)]).build().unwrap();
    assert_eq!(spending().run(&level).unwrap().verdict(), Verdict::SoftLock);
}

#[test]
fn a_witness_is_shown_however_little_memory_is_left_for_its_walk() {
    let level = format!("$A{}@aA>", ".".repeat(200_000));
    let report = run(spending().memory_limit(1 << 19), &level);
    assert_eq!(report.witness().map(|it| it.choices().len()), Some(1));
}
