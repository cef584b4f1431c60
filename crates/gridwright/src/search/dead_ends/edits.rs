//! Keeps the trees and the core right while cells open and close.
//!
//! A twig that leaves the trees keeps its place in the list, and a cell that is peeled goes to the
//! end of it. So every parent still comes after its children.

use super::{DeadEnds, GONE, IN_CORE, Twig};
use crate::{Heading, Pos};

impl DeadEnds {
    pub(crate) fn is_in_core(&self, cell: Pos) -> bool {
        self.twig_of(cell) == IN_CORE
    }

    /// Opens a wall, or closes an open cell. Adds to `moved` each cell that may have joined the core
    /// or left it.
    pub(crate) fn toggle(&mut self, cell: Pos, moved: &mut Vec<Pos>) {
        let was_open = self.twig_of(cell) != GONE;
        self.join_core(cell, moved);
        let mut leaves = vec![cell];
        for (way, mut next) in self.beside(cell) {
            if was_open {
                // What hung from the cell is now a tree of its own.
                if self.way_to_core(next) == Some(way ^ 2) {
                    self.join_core(next, moved);
                }
            } else {
                // The way to the core may now lie on a loop.
                while let Some(way) = self.way_to_core(next) {
                    self.join_core(next, moved);
                    next = next.offset(Heading::FOUR[way].delta());
                }
            }
            leaves.push(next);
        }
        if was_open {
            self.mark(cell, GONE);
        }
        leaves.into_iter().for_each(|leaf| self.peel(leaf, moved));
    }

    fn join_core(&mut self, cell: Pos, moved: &mut Vec<Pos>) {
        let index = self.twig_of(cell);
        if let Some(twig) = self.twigs.get_mut(index as usize) {
            twig.parent = GONE;
        }
        self.mark(cell, IN_CORE);
        moved.push(cell);
    }

    /// Peels the core from `cell` on, for as long as that is a dead end of it.
    fn peel(&mut self, mut cell: Pos, moved: &mut Vec<Pos>) {
        while self.is_in_core(cell) {
            let mut onward = self.beside(cell).filter(|&(_, next)| self.is_in_core(next));
            let (Some((way, next)), None) = (onward.next(), onward.next()) else { return };
            let cell_and_way = (cell.y * self.width + cell.x) << 2 | way as u32;
            self.twigs.push(Twig { cell_and_way, parent: IN_CORE });
            self.mark(cell, self.twigs.len() as u32 - 1);
            moved.push(std::mem::replace(&mut cell, next));
        }
    }

    /// Also tells the twigs that hang from `cell`.
    fn mark(&mut self, cell: Pos, twig: u32) {
        self.twig_at[(cell.y * self.width + cell.x) as usize] = twig;
        for (way, next) in self.beside(cell) {
            if self.way_to_core(next) == Some(way ^ 2) {
                let child = self.twig_of(next);
                self.twigs[child as usize].parent = twig;
            }
        }
    }

    fn way_to_core(&self, cell: Pos) -> Option<usize> {
        self.twigs.get(self.twig_of(cell) as usize).map(|twig| twig.way())
    }

    /// The neighbours on the map, each with the way to it.
    fn beside(&self, cell: Pos) -> impl Iterator<Item = (usize, Pos)> + use<> {
        let (width, height) = (self.width, self.twig_at.len() as u32 / self.width);
        let all = Heading::FOUR.map(|way| cell.offset(way.delta())).into_iter().enumerate();
        all.filter(move |(_, next)| next.x < width && next.y < height)
    }
}
