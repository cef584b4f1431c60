//! The floor of a puzzle, and how the player and the blocks move on it.

use std::num::NonZeroU8;

use super::Puzzle;
use super::cells::Cells;
use crate::Heading;

/// Indexes [`Heading::FOUR`].
pub(super) type Way = usize;
pub(super) const WAYS: [Way; 4] = [0, 1, 2, 3];

pub(super) const fn opposite(way: Way) -> Way {
    way ^ 2
}

/// Walks can be undone, so all that matters of the player is the region that they can walk in.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct State<const N: usize> {
    pub(super) blocks: Cells<N>,
    pub(super) region: Cells<N>,
}

/// By way, the blocks that can be moved so.
pub(super) type Movable<const N: usize> = [Cells<N>; 4];

/// Which way time runs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Motion {
    Push,
    Pull,
}

impl Motion {
    pub(super) fn reversed(self) -> Self {
        if self == Self::Push { Self::Pull } else { Self::Push }
    }
}

/// A push or a pull, before the player's new region is known.
#[derive(Clone, Copy)]
pub(super) struct Shove<const N: usize> {
    pub(super) from: usize,
    pub(super) to: usize,
    /// Afterwards.
    pub(super) blocks: Cells<N>,
    pub(super) player: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Board<const N: usize> {
    /// Unsigned and narrow, so that the compiler knows which way each shift goes.
    width: NonZeroU8,
    pub(super) floor: Cells<N>,
    /// By way, the cells that have floor beside them that way. So rows need no border between them.
    pub(super) open: [Cells<N>; 4],
    pub(super) targets: Cells<N>,
    pub(super) start: State<N>,
    player: usize,
}

impl<const N: usize> Board<N> {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let set = |cells: &[usize]| Cells::from_iter(cells.iter().copied());
        let (floor, blocks, width) = (set(&puzzle.floor), set(&puzzle.blocks), puzzle.width);
        let column = |x| Cells::from_iter((x..64 * N).step_by(width));
        let edges = [Cells::NONE, column(width - 1), Cells::NONE, column(0)];
        let mut board = Self {
            width: NonZeroU8::new(width as u8).expect("the start is a cell"),
            floor,
            open: [floor; 4],
            targets: set(&puzzle.targets),
            start: State { blocks, region: Cells::NONE },
            player: puzzle.player,
        };
        board.open = WAYS.map(|way| (floor & floor.shifted(-board.offset(way))) - edges[way]);
        board.start.region = board.flood(Cells::one(puzzle.player), floor - blocks);
        board
    }

    pub(super) fn with_targets(self, targets: Cells<N>) -> Self {
        Self { targets, ..self }
    }

    pub(super) fn with_walls(self, walls: Cells<N>) -> Self {
        let open = WAYS.map(|way| self.open[way] - walls - self.step(walls, opposite(way)));
        Self { floor: self.floor - walls, open, ..self }
    }

    #[inline(always)]
    fn offset(&self, way: Way) -> isize {
        let width = isize::from(self.width.get());
        [-width, 1, width, -1][way]
    }

    fn beside(&self, cell: usize, way: Way) -> usize {
        cell.wrapping_add_signed(self.offset(way))
    }

    /// The floor that is one step that way from `cells`.
    #[inline(always)]
    pub(super) fn step(&self, cells: Cells<N>, way: Way) -> Cells<N> {
        (cells & self.open[way]).shifted(self.offset(way))
    }

    /// `cells` and the floor beside them.
    #[inline(always)]
    pub(super) fn spread(&self, cells: Cells<N>) -> Cells<N> {
        cells
            | self.step(cells, 0)
            | self.step(cells, 1)
            | self.step(cells, 2)
            | self.step(cells, 3)
    }

    /// All of `within` that is joined to `cells`.
    #[inline]
    pub(super) fn flood(&self, mut cells: Cells<N>, within: Cells<N>) -> Cells<N> {
        loop {
            let more = self.spread(cells) & within;
            if more == cells {
                return cells;
            }
            cells = more;
        }
    }

    /// The connected parts of `cells`.
    pub(super) fn regions(&self, mut cells: Cells<N>) -> impl Iterator<Item = Cells<N>> {
        std::iter::from_fn(move || {
            let region = self.flood(Cells::one(cells.first()?), cells);
            cells = cells - region;
            Some(region)
        })
    }

    /// Where a lone block gets to from `cells` in no move, one, two and so on, if the player could
    /// always get round it.
    pub(super) fn rings(&self, cells: Cells<N>, motion: Motion) -> impl Iterator<Item = Cells<N>> {
        let mut seen = cells;
        std::iter::successors(Some(cells), move |&ring| {
            let moved = WAYS.map(|way| match motion {
                Motion::Push => self.step(ring & self.open[opposite(way)], way),
                Motion::Pull => self.step(ring, way) & self.open[way],
            });
            let next = (moved[0] | moved[1] | moved[2] | moved[3]) - seen;
            seen |= next;
            (!next.is_empty()).then_some(next)
        })
    }

    /// All of those rings together.
    pub(super) fn range(&self, cells: Cells<N>, motion: Motion) -> Cells<N> {
        self.rings(cells, motion).fold(Cells::NONE, |all, ring| all | ring)
    }

    pub(super) fn is_won(&self, blocks: Cells<N>) -> bool {
        (self.targets - blocks).is_empty()
    }

    /// The moves that take a block to a cell of `onto`.
    #[inline]
    pub(super) fn movable(&self, state: State<N>, motion: Motion, onto: Cells<N>) -> Movable<N> {
        let State { blocks, region } = state;
        WAYS.map(|way| {
            let before = |cells| self.step(cells, opposite(way));
            match motion {
                Motion::Push => blocks & self.step(region, way) & before(onto - blocks),
                Motion::Pull => blocks & before(onto & region & before(region)),
            }
        })
    }

    pub(super) fn shoves(
        &self,
        blocks: Cells<N>,
        motion: Motion,
        movable: Movable<N>,
    ) -> impl Iterator<Item = Shove<N>> {
        let shove = move |from, way| {
            let to = self.beside(from, way);
            let player = if motion == Motion::Push { from } else { self.beside(to, way) };
            Shove { from, to, blocks: blocks ^ Cells::one(from) ^ Cells::one(to), player }
        };
        WAYS.into_iter().flat_map(move |way| movable[way].iter().map(move |from| shove(from, way)))
    }

    #[inline]
    pub(super) fn after(&self, before: State<N>, shove: Shove<N>) -> State<N> {
        // A block that lands outside the region takes nothing from it.
        let kept = if before.region.has(shove.to) { Cells::NONE } else { before.region };
        let region = self.flood(kept | Cells::one(shove.player), self.floor - shove.blocks);
        State { blocks: shove.blocks, region }
    }

    /// The steps of a play in which the blocks lie as in `stages`, from the start and one push apart.
    /// With them come the places of the pushes among the steps.
    pub(super) fn steps(&self, stages: &[Cells<N>]) -> (Vec<Heading>, Vec<usize>) {
        let (mut steps, mut pushes, mut player) = (Vec::new(), Vec::new(), self.player);
        let mut rings = Vec::new();
        for (&before, &after) in stages.iter().zip(&stages[1..]) {
            let (from, to) = (before - after, after - before);
            let push = WAYS.into_iter().find(|&way| self.step(from, way) == to);
            let push = push.expect("stages are one push apart");
            let mut near = self.step(from, opposite(push));
            while !near.has(player) {
                rings.push(near);
                near = self.spread(near) - before;
            }
            while let Some(nearer) = rings.pop() {
                let leads = |&way: &Way| self.step(Cells::one(player), way).meets(nearer);
                let way = WAYS.into_iter().find(leads).expect("each ring touches the next");
                steps.push(Heading::FOUR[way]);
                player = self.beside(player, way);
            }
            pushes.push(steps.len());
            steps.push(Heading::FOUR[push]);
            player = self.beside(player, push);
        }
        (steps, pushes)
    }
}
