//! The sharks problem: a square sea, how long scent lasts, and each shark's habits.

mod generate;
mod mistakes;
mod model;
#[cfg(test)]
mod tests;

use gridwright::judge::Problem;

use super::board::{Area, Board, halvings, parts};
use super::{Case, Edit, Size, edits, joined, numbers};
use crate::process::Limits;

const LAST_TICK: usize = 1000;
const PLAIN_ORDER: [usize; 4] = [0, 1, 2, 3];

#[derive(Clone, Debug, PartialEq)]
pub struct Sharks {
    side: usize,
    scent: usize,
    sharks: Vec<Shark>,
}

/// Headings are indices into [`STEPS`](super::board::STEPS), so one less than in the input.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shark {
    x: usize,
    y: usize,
    heading: usize,
    preferences: [[usize; 4]; 4],
}

impl Sharks {
    fn sea(&self) -> Board {
        Board::from_fn(self.side, self.side, |_, _| 0)
    }

    fn cell(&self, shark: &Shark) -> usize {
        shark.y * self.side + shark.x
    }

    /// Takes out the area's rows and columns, with the sharks in them.
    fn cut(&mut self, Area { rows, columns }: &Area) {
        self.side -= rows.len();
        self.sharks.retain(|it| !rows.contains(&it.y) && !columns.contains(&it.x));
        for shark in &mut self.sharks {
            shark.x -= usize::from(shark.x > columns.start) * columns.len();
            shark.y -= usize::from(shark.y > rows.start) * rows.len();
        }
    }
}

impl Case for Sharks {
    const PROBLEM: Problem = Problem::Sharks;
    const LIMITS: Limits = Limits::new(1, 512);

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

    fn size(&self) -> Size {
        let orders = self.sharks.iter().flat_map(|shark| shark.preferences);
        let habits = orders.filter(|&order| order != PLAIN_ORDER).count();
        Size {
            cells: self.side * self.side,
            clutter: 2000 * self.sharks.len() + self.scent + habits,
        }
    }

    fn edits(&self) -> impl Iterator<Item = Edit<Self>> {
        let count = self.sharks.len();
        let scents =
            [1, 2, 3].into_iter().chain(halvings(self.scent).map(|less| self.scent - less));
        let habits =
            (0..count).flat_map(|shark| [0..4, 0..1, 1..2, 2..3, 3..4].map(|it| (shark, it)));
        edits(parts(count), |it: &mut Self, gone| _ = it.sharks.drain(gone.clone()))
            .chain(edits(self.sea().squares(), Self::cut))
            .chain(edits(scents, |it: &mut Self, &scent| it.scent = scent))
            .chain(edits(habits, |it: &mut Self, (shark, headings)| {
                it.sharks[*shark].preferences[headings.clone()].fill(PLAIN_ORDER);
            }))
    }
}
