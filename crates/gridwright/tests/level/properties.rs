//! Every part of a report agrees with the plain search. `GRIDWRIGHT_LEVELS=N` tries more levels.

use std::collections::BTreeMap;
use std::panic::catch_unwind;

use gridwright::Pos;
use gridwright::judge::Problem;
use gridwright::level::{Report, Thing, ThingKind, Verdict, Walk};

use crate::plain::{EveryPlay, Place, State};
use crate::random::{self, Style};
use crate::sketch::{Ground, Item, KEYS, Sketch};

const MOST_FAILURES: usize = 5;

#[test]
fn scattered_letters() {
    compare_many(Style::Scatter, false);
}

#[test]
fn rooms_of_letters() {
    compare_many(Style::Rooms, false);
}

#[test]
fn scattered_wide_doors_buttons_and_teleporters() {
    compare_many(Style::Scatter, true);
}

#[test]
fn rooms_with_wide_doors_buttons_and_teleporters() {
    compare_many(Style::Rooms, true);
}

#[test]
fn halls_of_letters() {
    compare_many(Style::Halls, false);
}

#[test]
fn halls_with_wide_doors_buttons_and_teleporters() {
    compare_many(Style::Halls, true);
}

/// Few levels have a door that is paid for before its button is pressed, and then a drop.
#[test]
fn a_key_may_be_spent_before_a_button_opens_the_door() {
    let seeds =
        [(7272, Style::Rooms), (2230, Style::Halls), (5672, Style::Halls), (6397, Style::Halls)];
    for (seed, style) in seeds {
        assert_eq!(compare(&random::sketch(seed, style, true)), Verdict::SoftLock);
    }
}

#[test]
fn spheres_of_long_levels() {
    for seed in 0..500 {
        let sketch = random::sketch(seed, Style::Long, seed % 2 == 0);
        compare_spheres(&sketch, &sketch.check().run(&sketch.level()).unwrap());
    }
}

#[test]
fn the_keys_problem_counts_the_treasures_in_the_spheres() {
    for seed in 0..1500 {
        let style = [Style::Scatter, Style::Rooms, Style::Long][seed as usize % 3];
        let mut sketch = Sketch { start: None, held: [0; 3], ..random::sketch(seed, style, false) };
        let foreign = sketch.ground.iter_mut();
        foreign
            .filter(|ground| !matches!(ground, Ground::Floor | Ground::Door(_)))
            .for_each(|ground| *ground = Ground::Wall);
        // A wall all round, open only above the first cell, leaves the doors something to guard.
        let rows: String = sketch.letters().lines().map(|row| format!("#{row}#\n")).collect();
        let (width, height) = (sketch.width + 2, sketch.ground.len() / sketch.width + 2);
        let wall = "#".repeat(width - 2);
        let building = format!("#.{wall}\n{rows}##{wall}").replace('#', "*");
        sketch.start = Some(0).filter(|_| sketch.ground[0] == Ground::Floor);
        if sketch.start.is_none() {
            continue;
        }
        let reached = sketch.spheres().pop().unwrap();
        let taken = reached.into_iter().fold(0, |taken, place| taken | sketch.items_from(place));
        let answer = Problem::Keys.solve(format!("1\n{height} {width}\n{building}\n0\n")).unwrap();
        assert_eq!(
            answer,
            format!("{}\n", (taken & sketch.treasures()).count_ones()),
            "{building}"
        );
    }
}

/// Keys and doors behind a wall change no play, but they push the others' bits into later words.
#[test]
fn walled_off_clutter_changes_nothing() {
    let outline = |report: Report| {
        let choices = report.witness().map(|witness| witness.choices().len());
        (report.verdict(), report.treasures(), choices, report.tour().map(Walk::steps))
    };
    for seed in 0..2000 {
        let sketch = random::sketch(seed, Style::Rooms, false);
        if sketch.start.is_none() || !sketch.ground.contains(&Ground::Exit) {
            continue;
        }
        let rows = (50 + seed as usize % 40) / sketch.width;
        let row = |cell: &str| cell.repeat(sketch.width) + "\n";
        let clutter = row(["a", "A"][seed as usize % 2]).repeat(rows) + &row("#");
        let check = sketch.check().tour(true);
        let cluttered = check.run(&(clutter + &sketch.letters()).parse().unwrap()).unwrap();
        assert_eq!(outline(cluttered), outline(check.run(&sketch.level()).unwrap()), "{sketch}");
    }
}

fn compare_many(style: Style, is_built: bool) {
    let count = std::env::var("GRIDWRIGHT_LEVELS").map_or(1500, |count| count.parse().unwrap());
    let mut verdicts = BTreeMap::new();
    let mut failures = Vec::new();
    for seed in 0..count {
        let sketch = random::sketch(seed, style, is_built);
        match catch_unwind(|| compare(&sketch)) {
            Ok(verdict) => *verdicts.entry(verdict.to_string()).or_insert(0) += 1,
            Err(_) => {
                eprintln!("seed {seed}:\n{sketch}");
                failures.push(seed);
            }
        }
        if failures.len() == MOST_FAILURES {
            break;
        }
    }
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");
    for verdict in ["safe", "softlock", "unfinishable"] {
        assert!(verdicts[verdict] > count / 25, "too few levels are {verdict}: {verdicts:?}");
    }
}

fn compare(sketch: &Sketch) -> Verdict {
    let plays = EveryPlay::new(sketch);
    let report = sketch.check().tour(true).run(&sketch.level()).unwrap();
    assert_eq!(report.verdict().to_string(), plays.verdict());
    assert!(report.to_string().starts_with(&report.summary()));

    let treasures = report.treasures();
    assert_eq!(treasures.total(), sketch.treasures().count_ones() as usize);
    assert_eq!(treasures.reachable(), plays.reachable_treasures().count_ones() as usize);
    assert!(treasures.is_exact());
    compare_spheres(sketch, &report);

    assert_eq!(report.tour().map(Walk::steps), plays.shortest_tour(), "tour");
    if let Some(tour) = report.tour() {
        assert!(sketch.is_won(*replay(sketch, tour).last().unwrap()));
    }
    assert_eq!(report.witness().is_some(), report.verdict() == Verdict::SoftLock);
    compare_witness(sketch, &plays, &report);
    match report.verdict() {
        Verdict::Unfinishable => {
            compare_blocked(sketch, &report);
            compare_obstacle(sketch, &report);
        }
        _ => assert!(report.blocked().is_empty() && report.obstacle().is_none()),
    }
    compare_solution(sketch, &plays);
    report.verdict()
}

fn compare_solution(sketch: &Sketch, plays: &EveryPlay<'_>) {
    let report = sketch.check().finishable(true).run(&sketch.level()).unwrap();
    let can_win = plays.verdict() != "unfinishable";
    assert_eq!(report.answer(), if can_win { "finishable" } else { "unfinishable" });
    assert_eq!(report.treasures().reachable(), plays.reachable_treasures().count_ones() as usize);
    assert!(report.witness().is_none() && report.tour().is_none());
    assert_eq!(report.solution().is_some(), can_win);
    if let Some(solution) = report.solution() {
        let states = replay(sketch, solution);
        assert_eq!(states.iter().position(|&it| sketch.is_won(it)), Some(solution.steps()));
    }
}

/// The states along a walk, which must be legal.
fn replay(sketch: &Sketch, walk: &Walk) -> Vec<State> {
    let mut cells = walk.path().iter().map(|pos| pos.map(|pos| sketch.cell(pos)));
    let mut states = vec![sketch.first_state()];
    assert_eq!(cells.next(), Some(sketch.start));
    for cell in cells {
        let mut steps = sketch.steps(*states.last().unwrap()).into_iter();
        states.push(steps.find(|state| state.place.cell() == cell).expect("an illegal step"));
    }
    states
}

fn compare_spheres(sketch: &Sketch, report: &Report) {
    let spheres = sketch.spheres();
    let mut expected = Vec::new();
    for (id, (cell, item)) in sketch.items.iter().enumerate() {
        let what = match item {
            Item::Key(key) => KEYS[*key],
            Item::Treasure => "$",
            Item::Button(_) => "button",
        };
        let gives = |&place: &Place| sketch.items_from(place) >> id & 1 == 1;
        let sphere = spheres.iter().position(|places| places.iter().any(gives));
        expected.extend(sphere.map(|sphere| (sphere, *cell, what)));
    }
    for exit in sketch.cells_of(Ground::Exit) {
        let sphere = spheres.iter().position(|places| places.contains(&Place::On(exit)));
        expected.extend(sphere.map(|sphere| (sphere, exit, ">")));
    }
    let mut found = Vec::new();
    for (sphere, things) in report.spheres().iter().enumerate() {
        found.extend(things.iter().map(|thing| (sphere, sketch.cell(thing.at()), thing.what())));
    }
    assert!(found.is_sorted_by_key(|&(sphere, cell, _)| (sphere, cell)));
    expected.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, expected, "spheres");
}

/// A wide door goes by its first cell.
fn name_cell(sketch: &Sketch, cell: usize) -> Pos {
    match sketch.ground[cell] {
        door @ Ground::Door(_) => sketch.pos(sketch.cells_of(door).next().unwrap()),
        _ => sketch.pos(cell),
    }
}

fn compare_witness(sketch: &Sketch, plays: &EveryPlay<'_>, report: &Report) {
    let Some(witness) = report.witness() else { return };
    let states = replay(sketch, witness.walk());
    let [.., before, last] = states[..] else { panic!("the witness does not move") };
    assert!(plays.can_win(before) && !plays.can_win(last), "the last step should lose");
    let choices = states.windows(2).filter(|step| sketch.is_choice(step[0], step[1]));
    let made: Vec<Pos> = choices
        .map(|step| {
            // Stepping off a teleporter on which one arrived can be for good too.
            let is_floor = sketch.ground_at(step[1].place) == Ground::Floor;
            name_cell(sketch, step[usize::from(!is_floor)].place.cell().unwrap())
        })
        .collect();
    assert_eq!(witness.choices().iter().map(Thing::at).collect::<Vec<_>>(), made, "choices");
    assert_eq!(Some(made.len()), plays.fewest_choices_to_lose(), "fewest choices");
    assert!(witness.is_shortest());
}

/// The doors named are real, and some are named whenever the level could be finished without doors.
fn compare_blocked(sketch: &Sketch, report: &Report) {
    let reached = sketch.spheres().pop().unwrap();
    let has_choices = sketch.is_spent.contains(&true)
        || (sketch.ground.iter())
            .any(|g| matches!(g, Ground::OneWay(_) | Ground::Teleporter { .. }));
    for blocked in report.blocked() {
        let Ground::Door(door) = sketch.ground[sketch.cell(blocked.door().at())] else {
            panic!("{blocked:?} is no door");
        };
        assert_eq!(blocked.door().kind(), ThingKind::Door);
        let opens = |item: &Item| match item {
            Item::Key(key) => sketch.doors[door] == Some(*key),
            Item::Button(doors) => doors.contains(&door),
            Item::Treasure => false,
        };
        let openers = sketch.items.iter().filter(|(_, item)| opens(item)).map(|(cell, _)| *cell);
        let listed = blocked.keys().iter().map(|&pos| sketch.cell(pos));
        assert_eq!(as_set(listed), as_set(openers), "the keys of a blocked door");

        let is_door = |place: &Place| sketch.ground_at(*place) == Ground::Door(door);
        let is_met = reached.iter().any(|&place| sketch.neighbours(place).iter().any(is_door));
        assert!(is_met, "no player comes to a blocked door");
        assert!(has_choices || !reached.iter().any(is_door), "a blocked door opens");
    }
    let mut unlocked = Sketch { held: [1; 3], is_spent: [false; 3], ..sketch.clone() };
    unlocked.doors.fill(Some(0));
    if EveryPlay::new(&unlocked).verdict() != "unfinishable" {
        assert!(!report.blocked().is_empty(), "doors are to blame, but none is named");
    }
}

/// What is named is real, and something is named whenever the walls alone leave a way.
fn compare_obstacle(sketch: &Sketch, report: &Report) {
    if let Some(obstacle) = report.obstacle() {
        let kind = match sketch.ground[sketch.cell(obstacle.at())] {
            Ground::Exit => ThingKind::Exit,
            Ground::OneWay(_) => ThingKind::OneWay,
            Ground::Teleporter { .. } => ThingKind::Teleporter,
            ground => panic!("{ground:?} is no obstacle"),
        };
        assert_eq!(obstacle.kind(), kind);
    }
    // A way that leads through the outside has no cells to blame.
    if sketch.start.is_none() {
        return;
    }
    let mut bare = sketch.clone();
    let open = bare.ground.iter_mut().filter(|ground| **ground != Ground::Wall);
    open.for_each(|ground| *ground = Ground::Floor);
    let places = bare.within_walk(bare.first_state());
    let is_reached = |cell| places.contains(&Place::On(cell));
    let mut items = sketch.items.iter().filter(|(_, item)| !matches!(item, Item::Button(_)));
    if items.all(|&(cell, _)| is_reached(cell)) && sketch.cells_of(Ground::Exit).all(is_reached) {
        assert!(report.obstacle().is_some() || !report.blocked().is_empty(), "{report}");
    }
}

fn as_set(cells: impl Iterator<Item = usize>) -> std::collections::BTreeSet<usize> {
    cells.collect()
}
