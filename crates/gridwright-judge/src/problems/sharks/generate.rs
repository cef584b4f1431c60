//! Seas of sharks.
//!
//! Sharks on opposite colours of a checkerboard never meet, so most seas here use one colour.

use super::model::{Rules, simulate};
use super::{Case, LAST_TICK, PLAIN_ORDER, Shark, Sharks};
use crate::problems::{Generated, first_found};
use crate::rng::Rng;

const LONGEST_SCENT: usize = 1000;
const LARGEST: usize = 20;

pub fn shark(rng: &mut Rng, side: usize) -> Shark {
    let mut preferences = [PLAIN_ORDER; 4];
    preferences.iter_mut().for_each(|order| rng.shuffle(order));
    Shark { x: rng.below(side), y: rng.below(side), heading: rng.below(4), preferences }
}

/// Up to `count` sharks, on the cells that `suits` allows.
fn sea(
    rng: &mut Rng,
    side: usize,
    count: usize,
    scent: usize,
    suits: impl Fn(usize, usize) -> bool,
) -> Sharks {
    let mut cells: Vec<_> = (0..side * side).map(|cell| (cell % side, cell / side)).collect();
    cells.retain(|&(x, y)| suits(x, y));
    rng.shuffle(&mut cells);
    let sharks = cells.into_iter().take(count).map(|(x, y)| Shark { x, y, ..shark(rng, side) });
    Sharks { side, scent, sharks: sharks.collect() }
}

fn one_colour(x: usize, y: usize) -> bool {
    (x + y).is_multiple_of(2)
}

fn last_tick(case: &Sharks) -> Option<usize> {
    simulate(case, &Rules { last_tick: 2 * LAST_TICK, ..Rules::default() }, |_| {}).try_into().ok()
}

/// With a long scent the sharks pace on the spot until the first scents fade, so lengthening the
/// scent often delays the end by just as much.
pub fn ending_at(rng: &mut Rng, tick: usize) -> Sharks {
    first_found(|| {
        let (side, count, scent) = (rng.within(3..=4), rng.within(2..=3), rng.within(20..=21));
        let mut case = sea(rng, side, count, scent, one_colour);
        case.scent += tick.checked_sub(last_tick(&case).filter(|&end| end > scent)?)?;
        (case.is_legal() && last_tick(&case) == Some(tick)).then_some(case)
    })
}

/// A sea whose last two sharks meet within these ticks. Ask only for what is common: this draws
/// seas until one fits.
fn ending_within(
    rng: &mut Rng,
    side: usize,
    count: usize,
    scent: usize,
    ticks: std::ops::Range<usize>,
) -> Sharks {
    let ends = |case: &Sharks| last_tick(case).is_some_and(|tick| ticks.contains(&tick));
    first_found(|| Some(sea(rng, side, count, scent, one_colour)).filter(ends))
}

impl Generated for Sharks {
    const MAX_SIDE: usize = LARGEST;
    const KILLERS: &str = include_str!("killers.txt");

    /// Usually a sea on which one shark is left in time, since -1 hides nearly every mistake.
    fn random(rng: &mut Rng, side: usize) -> Self {
        let side = rng.within((side / 2).max(2)..=side.max(2));
        let mut draw = || {
            let most_sharks = *rng.pick(&[2, 4, side, side * side / 2]);
            let longest_scent = *rng.pick(&[2, 4, 4, 10, 30, LONGEST_SCENT]);
            let (count, scent) =
                (rng.within(2..=most_sharks.max(2)), rng.within(1..=longest_scent));
            let (colour, mixed) = (rng.below(2), rng.percent(15));
            sea(rng, side, count, scent, |x, y| mixed || one_colour(x + colour, y))
        };
        let mut case = draw();
        for _ in 0..3 {
            if last_tick(&case).is_none() {
                case = draw();
            }
        }
        case
    }

    fn mutated(&self, rng: &mut Rng) -> Self {
        let index = rng.below(self.sharks.len());
        let mut case = self.clone();
        match rng.below(8) {
            0 => case.side += 1,
            1 => case.scent = case.scent + rng.below(5).min(3) - 1,
            2 => case.sharks.swap(0, index),
            3 => case.sharks.push(shark(rng, self.side)),
            4 => case.sharks[index] = shark(rng, self.side),
            _ => {
                let heading = rng.below(4);
                rng.shuffle(&mut case.sharks[index].preferences[heading]);
            }
        }
        case
    }

    fn edges(rng: &mut Rng) -> Vec<(String, Self)> {
        let mut all_meet = sea(rng, 3, 4, 1, |x, y| !one_colour(x, y));
        for shark in &mut all_meet.sharks {
            let inwards = if shark.x == 1 { 1 - shark.y / 2 } else { 3 - shark.x / 2 };
            shark.preferences = [PLAIN_ORDER.map(|offset| (inwards + offset) % 4); 4];
        }
        // Every third column is left empty, so that each shark starts beside an empty cell.
        let crowded = |x: usize, _| x % 3 != 1;
        let edges = [
            ("smallest", ending_within(rng, 2, 2, 1, 1..2)),
            ("smallest-never-meet", sea(rng, 2, 2, LONGEST_SCENT, |_, y| y == 0)),
            ("four-meet", all_meet),
            ("ten-sharks", ending_within(rng, 5, 10, 2, 1..LAST_TICK)),
            ("long-run", ending_within(rng, 12, 12, 30, 150..LAST_TICK)),
            ("ends-at-999", ending_at(rng, LAST_TICK - 1)),
            ("ends-at-1000", ending_at(rng, LAST_TICK)),
            ("ends-at-1001", ending_at(rng, LAST_TICK + 1)),
            ("two-largest", ending_within(rng, LARGEST, 2, 3, 20..LAST_TICK)),
            ("long-scent-ends-largest", ending_within(rng, LARGEST, 4, 300, 300..LAST_TICK)),
            ("many-sharks-end-largest", ending_within(rng, LARGEST, usize::MAX, 60, 1..LAST_TICK)),
            ("longest-scent-largest", sea(rng, LARGEST, 40, LONGEST_SCENT, one_colour)),
            ("one-colour-largest", sea(rng, LARGEST, usize::MAX, 1, one_colour)),
            ("crowded-largest", sea(rng, LARGEST, usize::MAX, LONGEST_SCENT, crowded)),
        ];
        edges.into_iter().map(|(name, case)| (name.into(), case)).collect()
    }
}
