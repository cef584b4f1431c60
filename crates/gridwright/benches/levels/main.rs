//! Checks of levels with spent keys, on one thread, with the verdicts held to known answers where
//! a plain search can find them.
//!
//! `cargo bench --bench levels`

mod dungeon;
#[path = "../../tests/level/plain.rs"]
#[expect(dead_code)]
mod plain;
#[path = "../../tests/level/sketch.rs"]
#[expect(dead_code)]
mod sketch;

use std::time::{Duration, Instant};

use dungeon::{Dungeon, Recipe};
use gridwright::level::{Check, Report, Verdict};
use plain::EveryPlay;
use sketch::{Ground, Item, Sketch};

const ROOMS: usize = 200;
const DUNGEONS: u64 = 1000;
/// How many of each kind the plain search checks, drawn with rooms of one cell.
const SEARCHED_PLAINLY: usize = 5;
const LARGE_DUNGEONS: u64 = 500;
const TIME_LIMIT: Duration = Duration::from_secs(2);

fn main() {
    rows();
    dungeons();
    large_dungeons();
}

/// The seconds to read and check a level, and the report.
fn timed(level: &str) -> (f64, Report) {
    let (check, started) = (Check::new().consume_all().time_limit(TIME_LIMIT), Instant::now());
    let report = check.run(&level.parse().unwrap()).unwrap();
    (started.elapsed().as_secs_f64(), report)
}

/// Rooms of 5 × 3 cells, each with a door to the next. Key `n` lies in the room `room_of(n)`.
fn row(room_of: fn(usize) -> usize, spare: Option<usize>) -> String {
    let width = 6 * ROOMS + 3;
    let mut rows = vec![vec!['#'; width]; 7 + ROOMS];
    for room in 0..ROOMS {
        (3..6).for_each(|y| rows[y][6 * room + 1..][..5].fill('.'));
        rows[4][6 * room + 6] = 'A';
    }
    for key in 0..ROOMS {
        // The keys of one room lie along a passage that leads down from it.
        let x = 6 * room_of(key) + 3;
        rows[5..].iter_mut().find(|row| row[x] != 'a').unwrap()[x] = 'a';
    }
    (rows[4][1], rows[4][width - 2]) = ('@', '>');
    if let Some(room) = spare {
        (rows[2][6 * room + 3], rows[1][6 * room + 3]) = ('A', '$');
    }
    rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
}

fn rows() {
    println!("A row of {ROOMS} rooms with {ROOMS} spent keys, in milliseconds\n");
    println!("| Keys | No spare door | In the first room | In the middle | In the last |");
    println!("| --- {}|", "| ---: ".repeat(4));
    type RoomOf = fn(usize) -> usize;
    let layouts: [(&str, RoomOf); 3] = [
        ("One in each room", |key| key),
        ("Two in every other room", |key| key / 2 * 2),
        ("All in the first room", |_| 0),
    ];
    for (name, room_of) in layouts {
        print!("| {name} |");
        for spare in [None, Some(0), Some(ROOMS / 2), Some(ROOMS - 1)] {
            let (seconds, report) = timed(&row(room_of, spare));
            assert_eq!(report.verdict(), spare.map_or(Verdict::Safe, |_| Verdict::SoftLock));
            let choices = report.witness().map(|witness| witness.choices().len());
            assert_eq!(choices, spare.map(|room| room + 1));
            print!(" {:.1} |", 1e3 * seconds);
        }
        println!();
    }
}

fn dungeons() {
    println!("\n{DUNGEONS} dungeons of 64 × 64 with 8 spent keys\n");
    println!("| Key names | One-way passages | Safe | Soft lock | A second | Slowest, ms |");
    println!("{}|", "| ---: ".repeat(6));
    for (names, ledges) in [(1, 0), (3, 0), (3, 2)] {
        let dungeons: Vec<Dungeon> =
            (0..DUNGEONS).map(|seed| Dungeon::new(seed, Recipe::small(names, ledges))).collect();
        let results: Vec<(f64, Report)> =
            dungeons.iter().map(|dungeon| timed(&dungeon.drawn(6))).collect();
        for (dungeon, (_, report)) in dungeons.iter().zip(&results).take(SEARCHED_PLAINLY) {
            // The size of the rooms matters only where a player can walk past a key and then drop.
            let small = dungeon.drawn(1);
            let verdict = if ledges == 0 { report.verdict() } else { timed(&small).1.verdict() };
            assert_eq!(verdict.to_string(), EveryPlay::new(&sketch_of(&small)).verdict());
        }
        let count =
            |verdict| results.iter().filter(|(_, report)| report.verdict() == verdict).count();
        let times = || results.iter().map(|(seconds, _)| *seconds);
        println!(
            "| {names} | {ledges} | {} | {} | {:.0} | {:.1} |",
            count(Verdict::Safe),
            count(Verdict::SoftLock),
            DUNGEONS as f64 / times().sum::<f64>(),
            1e3 * times().fold(0.0, f64::max)
        );
    }
}

fn large_dungeons() {
    println!(
        "\n{LARGE_DUNGEONS} dungeons of 64 to 196 rooms with 20 doors and 4 to 6 one-way passages\n"
    );
    println!(
        "| Key names | Safe | Soft lock | Proved shortest | Undecided | Median, ms | 99th in 100, ms |"
    );
    println!("{}|", "| ---: ".repeat(7));
    for names in [1, 2, 3, 5, 10, 20] {
        let seeds = (0..LARGE_DUNGEONS).map(|seed| seed + LARGE_DUNGEONS * names as u64);
        let levels = seeds.map(|seed| Dungeon::new(seed, Recipe::large(seed, names)).drawn(5));
        let (mut times, reports): (Vec<f64>, Vec<Report>) = levels.map(|it| timed(&it)).unzip();
        times.sort_by(f64::total_cmp);
        let count = |verdict| reports.iter().filter(|report| report.verdict() == verdict).count();
        println!(
            "| {names} | {} | {} | {} | {} | {:.1} | {:.0} |",
            count(Verdict::Safe),
            count(Verdict::SoftLock),
            reports.iter().filter_map(Report::witness).filter(|it| it.is_shortest()).count(),
            count(Verdict::Undecided),
            1e3 * times[times.len() / 2],
            1e3 * times[times.len() * 99 / 100 - 1],
        );
    }
}

/// Leaves out the treasures, on which the verdict does not depend.
fn sketch_of(text: &str) -> Sketch {
    let width = text.find('\n').unwrap();
    let mut sketch = Sketch { width, is_spent: [true; 3], ..Sketch::default() };
    for (cell, letter) in text.lines().flat_map(str::chars).enumerate() {
        match letter {
            '@' => sketch.start = Some(cell),
            'a'..='c' => sketch.items.push((cell, Item::Key(letter as usize - 'a' as usize))),
            'A'..='C' => sketch.doors.push(Some(letter as usize - 'A' as usize)),
            _ => {}
        }
        sketch.ground.push(match letter {
            '#' => Ground::Wall,
            '>' => Ground::Exit,
            '↑' => Ground::OneWay(0),
            '→' => Ground::OneWay(1),
            '↓' => Ground::OneWay(2),
            '←' => Ground::OneWay(3),
            'A'..='C' => Ground::Door(sketch.doors.len() - 1),
            _ => Ground::Floor,
        });
    }
    sketch
}
