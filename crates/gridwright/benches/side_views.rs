//! Side views of 512 × 128 cells with three abilities, each checked on one thread.

use std::time::{Duration, Instant};

use gridwright::Grid;
use gridwright::level::{Check, Level, Verdict};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const WIDTH: u32 = 512;
const HEIGHT: u32 = 128;
const FLOOR: u32 = HEIGHT - 2;
const LEVELS: u64 = 10;
/// Each with its jump's height and length. One lies in each of the first three quarters of the map.
const ABILITIES: [(&str, u32, u32); 3] = [("boots", 4, 2), ("cape", 2, 6), ("wings", 6, 4)];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    /// With a hundred coins on the floor, which the exit asks for.
    Coins,
    /// With a well near the far end, which no jump leaves.
    Well,
}

fn main() {
    println!("| Level | Safe | Soft lock | Unfinishable | Undecided | Median, ms | Slowest, ms |");
    println!("| --- |{}", " ---: |".repeat(6));
    let kinds = [("Plain", Kind::Plain), ("100 coins", Kind::Coins), ("A well", Kind::Well)];
    for (name, kind) in kinds {
        let check =
            Check::new().collect_all(kind == Kind::Coins).time_limit(Duration::from_secs(2));
        let (mut verdicts, mut times) = (Vec::new(), Vec::new());
        for seed in 0..LEVELS {
            let (level, began) = (cavern(seed, kind), Instant::now());
            verdicts.push(check.run(&level).unwrap().verdict());
            times.push(began.elapsed().as_secs_f64() * 1e3);
        }
        assert!(kind != Kind::Well || !verdicts.contains(&Verdict::Safe));
        times.sort_by(f64::total_cmp);
        let counts = [Verdict::Safe, Verdict::SoftLock, Verdict::Unfinishable, Verdict::Undecided]
            .map(|verdict| verdicts.iter().filter(|&&it| it == verdict).count().to_string());
        let [median, slowest] = [times.len() / 2, times.len() - 1].map(|index| times[index]);
        println!("| {name} | {} | {median:.0} | {slowest:.0} |", counts.join(" | "));
    }
}

/// Four halls full of ledges, platforms and ladders. The wall after each has a gap that needs its ability.
fn cavern(seed: u64, kind: Kind) -> Level {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut is_wall = vec![[false; WIDTH as usize]; HEIGHT as usize];
    let mut fill = |xs: std::ops::Range<u32>, ys: std::ops::Range<u32>, wall| {
        ys.for_each(|y| is_wall[y as usize][xs.start as usize..xs.end as usize].fill(wall));
    };
    let (mut platforms, mut ladders) = (Vec::new(), Vec::new());
    for hall in [0, 128, 256, 384] {
        for _ in 0..300 {
            let (x, y) = (hall + rng.random_range(12..106), 3 * rng.random_range(1..40));
            match rng.random_range(0..5) {
                0 => platforms.extend((x..x + 8).map(|x| (x, y))),
                _ => fill(x..x + rng.random_range(2..10), y..y + 1, true),
            }
        }
        let x = hall + rng.random_range(20..100);
        ladders.extend((2..=FLOOR).map(|y| (x, y)));
    }
    fill(0..WIDTH, FLOOR + 1..HEIGHT, true);
    for x in [127, 255, 383] {
        fill(x..x + 1, 0..FLOOR - 8, true);
    }
    fill(127..128, FLOOR - 3..FLOOR + 1, true);
    fill(383..384, FLOOR - 5..FLOOR + 1, true);
    if kind == Kind::Well {
        fill(503..506, FLOOR - 7..FLOOR + 1, true);
        fill(504..505, FLOOR - 7..FLOOR + 1, false);
        ladders.extend((FLOOR - 8..=FLOOR).flat_map(|y| [(502, y), (506, y)]));
    }
    let walls = Grid::from_walls(WIDTH, HEIGHT, |at| is_wall[at.y as usize][at.x as usize]);
    let mut level = Level::builder(&walls.unwrap());
    level.gravity(2, 2).start((2, FLOOR)).exit((WIDTH - 2, FLOOR));
    for ((name, height, length), x) in ABILITIES.into_iter().zip([60, 190, 320]) {
        level.key(name, (x, FLOOR)).jump_with(name, height, length);
    }
    platforms.retain(|cell| !ladders.contains(cell));
    platforms.into_iter().for_each(|at| _ = level.platform(at));
    ladders.into_iter().for_each(|at| _ = level.ladder(at));
    (253..258).for_each(|x| _ = level.hazard((x, FLOOR + 1)));
    let coins = (0..100).filter(|_| kind == Kind::Coins);
    coins.for_each(|coin| _ = level.treasure((coin / 25 * 128 + 10 + coin % 25 * 4, FLOOR)));
    level.build().unwrap()
}
