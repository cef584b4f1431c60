//! Which open cells are joined, so that "no route" needs no search: connected components, by
//! union-find.
//!
//! The unit is a run of open cells within one word of a row. A run's number is the count of runs
//! that start before it, so nothing is stored per cell.

use std::collections::HashMap;

use crate::grid::{BitRows, set_bits};
use crate::{Heading, Pos};

/// Opening a cell joins components at once. Closing one never splits them, so after that two
/// cells of one component may turn out to have no route.
#[derive(Clone, Debug)]
pub(crate) struct Components {
    /// The open cells at the time when the runs were numbered.
    numbered: BitRows,
    /// For each word, the number of its first run.
    first_run: Vec<u32>,
    /// A forest over the runs, and after them over the cells that were opened later.
    parents: Vec<u32>,
    opened_later: HashMap<Pos, u32>,
}

#[inline]
fn run_starts(word: u64) -> u64 {
    word & !(word << 1)
}

/// The run that holds the set bit `bit` of `word`.
#[inline]
fn run_at(word: u64, first_run: u32, bit: u32) -> u32 {
    first_run + (run_starts(word) << (63 - bit)).count_ones() - 1
}

impl Components {
    pub(crate) fn new(open: &BitRows) -> Self {
        let (words, stride) = (open.words(), open.row(0).len());
        let mut first_run = Vec::with_capacity(words.len());
        let mut runs = 0;
        for &word in words {
            first_run.push(runs);
            runs += run_starts(word).count_ones();
        }
        let mut parents: Vec<u32> = (0..runs).collect();
        for (index, (&word, &first)) in words.iter().zip(&first_run).enumerate() {
            if word & 1 == 1 && index % stride > 0 && words[index - 1] >> 63 == 1 {
                join_to_lower(&mut parents, first - 1, first);
            }
            let Some(above) = index.checked_sub(stride) else { continue };
            for bit in set_bits(run_starts(word & words[above])) {
                let upper = run_at(words[above], first_run[above], bit);
                join_to_lower(&mut parents, upper, run_at(word, first, bit));
            }
        }
        // Parents come before their children, so one pass points every run at its root.
        for run in 0..parents.len() {
            parents[run] = parents[parents[run] as usize];
        }
        Self { numbered: open.clone(), first_run, parents, opened_later: HashMap::new() }
    }

    /// False only if no walk joins these two open cells.
    #[inline]
    pub(crate) fn may_connect(&self, a: Pos, b: Pos) -> bool {
        self.component(a) == self.component(b)
    }

    /// Takes note that `cell` is now set in `open`.
    pub(crate) fn open(&mut self, cell: Pos, open: &BitRows) {
        self.number(cell);
        for neighbour in Heading::FOUR.map(|heading| cell.offset(heading.delta())) {
            if open.get(neighbour) {
                // It may have been opened by the same edit, and still wait for its own call.
                self.number(neighbour);
                let mut roots = [self.component(cell), self.component(neighbour)];
                // Linking in a scrambled order keeps the trees shallow, whatever the edits.
                roots.sort_by_key(|root| root.wrapping_mul(0x9E37_79B1));
                self.parents[roots[1] as usize] = roots[0];
            }
        }
    }

    fn number(&mut self, cell: Pos) {
        if !self.numbered.get(cell) {
            self.opened_later.entry(cell).or_insert_with(|| {
                self.parents.push(self.parents.len() as u32);
                self.parents.len() as u32 - 1
            });
        }
    }

    #[inline(always)]
    fn component(&self, cell: Pos) -> u32 {
        let mut node = if self.numbered.get(cell) {
            let index = cell.y as usize * self.numbered.row(0).len() + cell.x as usize / 64;
            run_at(self.numbered.words()[index], self.first_run[index], cell.x % 64)
        } else {
            self.opened_later[&cell]
        };
        while self.parents[node as usize] != node {
            node = self.parents[node as usize];
        }
        node
    }
}

#[inline]
fn join_to_lower(parents: &mut [u32], a: u32, b: u32) {
    let [a, b] = [a, b].map(|mut node| {
        while parents[node as usize] != node {
            parents[node as usize] = parents[parents[node as usize] as usize];
            node = parents[node as usize];
        }
        node
    });
    parents[a.max(b) as usize] = a.min(b);
}
