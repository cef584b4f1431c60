//! The sharks problem: a square sea, how long scent lasts, and each shark's habits.

mod generate;
mod mistakes;
mod model;

use std::time::Duration;

use gridwright::judge::Problem;

use super::board::{Board, STEPS, halvings, spans};
use super::{Case, Edit, Model, Outcome, Size, Trace, joined, numbers};
use crate::process::{Limits, MEGABYTE};
use crate::rng::Rng;

const LONGEST_SCENT: usize = 1000;
const LAST_TICK: usize = 1000;
const PLAIN_ORDER: [usize; 4] = [0, 1, 2, 3];

#[derive(Clone, Debug, PartialEq)]
pub struct Sharks {
    side: usize,
    scent: usize,
    sharks: Vec<Shark>,
}

/// Headings are indices into [`STEPS`], so one less than in the input.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shark {
    x: usize,
    y: usize,
    heading: usize,
    preferences: [[usize; 4]; 4],
}

impl Sharks {
    /// 1 where a shark starts.
    fn sea(&self) -> Board {
        let mut sea = Board::from_fn(self.side, self.side, |_, _| 0);
        self.sharks.iter().for_each(|shark| sea.cells[self.cell(shark)] = 1);
        sea
    }

    fn cell(&self, shark: &Shark) -> usize {
        shark.y * self.side + shark.x
    }

    fn changed(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        change(&mut changed);
        changed
    }
}

fn edit(change: impl Fn(&mut Sharks) + 'static) -> Edit<Sharks> {
    Box::new(move |case| case.changed(&change))
}

impl Case for Sharks {
    const PROBLEM: Problem = Problem::Sharks;
    const LIMITS: Limits = Limits { time: Duration::from_secs(1), memory: 512 * MEGABYTE };
    const MAX_SIDE: usize = 20;
    const KILLERS: &str = include_str!("killers.txt");

    type Rules = model::Rules;

    fn models() -> Vec<Model<Self::Rules>> {
        mistakes::models()
    }

    fn play(&self, rules: &Self::Rules) -> Outcome {
        Outcome::answer(model::play(self, rules))
    }

    fn trace(&self, rules: &Self::Rules) -> Option<Trace> {
        model::trace(self, rules)
    }

    fn text(&self) -> String {
        let mut sea = vec![0; self.side * self.side];
        self.sharks.iter().zip(1..).for_each(|(shark, number)| sea[self.cell(shark)] = number);
        let mut lines = vec![joined([self.side, self.sharks.len(), self.scent], " ")];
        lines.extend(sea.chunks(self.side).map(|row| joined(row, " ")));
        lines.push(joined(self.sharks.iter().map(|shark| shark.heading + 1), " "));
        let orders = self.sharks.iter().flat_map(|shark| shark.preferences);
        lines.extend(orders.map(|order| joined(order.map(|heading| heading + 1), " ")));
        lines.join("\n") + "\n"
    }

    fn parse(text: &str) -> Option<Self> {
        let [side, count, scent, ref rest @ ..] = numbers(text)?[..] else { return None };
        let (sea, rest) = rest.split_at_checked(side.checked_mul(side)?)?;
        let heading = |at: usize| rest.get(at)?.checked_sub(1).filter(|&heading| heading < 4);
        let sharks = (0..count).map(|index| {
            let cell = sea.iter().position(|&number| number == index + 1)?;
            let mut preferences = [PLAIN_ORDER; 4];
            for (offset, choice) in preferences.as_flattened_mut().iter_mut().enumerate() {
                *choice = heading(count + 16 * index + offset)?;
            }
            Some(Shark { x: cell % side, y: cell / side, heading: heading(index)?, preferences })
        });
        Some(Self { side, scent, sharks: sharks.collect::<Option<_>>()? })
    }

    fn is_legal(&self) -> bool {
        let in_limits = (2..=Self::MAX_SIDE).contains(&self.side)
            && (1..=LONGEST_SCENT).contains(&self.scent)
            && self.sharks.len() >= 2
            && self.sharks.iter().all(|shark| shark.x.max(shark.y) < self.side);
        in_limits && {
            let sea = self.sea();
            let can_move =
                |it| STEPS.iter().any(|&step| sea.moved_to_open(self.cell(it), step).is_some());
            sea.count(1) == self.sharks.len() && self.sharks.iter().all(can_move)
        }
    }

    fn size(&self) -> Size {
        let orders = self.sharks.iter().flat_map(|shark| shark.preferences);
        let habits = orders.filter(|&order| order != PLAIN_ORDER).count();
        Size {
            cells: self.side * self.side,
            clutter: 2000 * self.sharks.len() + self.scent + habits,
        }
    }

    fn edits(&self) -> Vec<Edit<Self>> {
        let count = self.sharks.len();
        let mut edits = Vec::new();
        for gone in halvings(count).flat_map(|length| spans(count, length)) {
            edits.push(edit(move |case| drop(case.sharks.drain(gone.clone()))));
        }
        for area in self.sea().squares() {
            edits.push(edit(move |case| {
                case.side -= area.rows.len();
                case.sharks
                    .retain(|it| !area.rows.contains(&it.y) && !area.columns.contains(&it.x));
                for shark in &mut case.sharks {
                    shark.x -= usize::from(shark.x > area.columns.start) * area.columns.len();
                    shark.y -= usize::from(shark.y > area.rows.start) * area.rows.len();
                }
            }));
        }
        for scent in [1, 2, 3].into_iter().chain(halvings(self.scent).map(|less| self.scent - less))
        {
            edits.push(edit(move |case| case.scent = scent));
        }
        for index in 0..count {
            edits.push(edit(move |case| case.sharks[index].preferences = [PLAIN_ORDER; 4]));
            for heading in 0..4 {
                edits.push(edit(move |case| case.sharks[index].preferences[heading] = PLAIN_ORDER));
            }
        }
        edits
    }

    fn random(rng: &mut Rng, side: usize) -> Self {
        generate::random(rng, side)
    }

    fn mutated(&self, rng: &mut Rng) -> Self {
        let index = rng.below(self.sharks.len());
        self.changed(|case| match rng.below(8) {
            0 => case.side += 1,
            1 => case.scent = case.scent + rng.below(5).min(3) - 1,
            2 => case.sharks.swap(0, index),
            3 => case.sharks.push(generate::shark(rng, self.side)),
            4 => case.sharks[index] = generate::shark(rng, self.side),
            _ => {
                let heading = rng.below(4);
                rng.shuffle(&mut case.sharks[index].preferences[heading]);
            }
        })
    }

    fn edges(rng: &mut Rng) -> Vec<(String, Self)> {
        generate::edges(rng)
    }

    #[cfg(test)]
    fn bred(rng: &mut Rng) -> Vec<Self> {
        [LAST_TICK, LAST_TICK + 1].map(|tick| generate::ending_at(rng, tick)).into()
    }
}
