//! Cheap proofs that a state cannot win, or that most of its pushes can wait.
//!
//! A *dead square* is one from which a lone block gets to no target. A block is *frozen* if walls and
//! other frozen blocks hold it along both axes. A *corral* is floor that blocks fence off from the player.

use super::board::{Board, Motion, Movable, State, WAYS, opposite};
use super::cells::Cells;

pub(super) struct Deadlocks<'a, const N: usize> {
    board: &'a Board<N>,
    /// How many more blocks there are than targets.
    pub(super) spare: usize,
    dead_squares: Cells<N>,
    /// Where a block may go in a play that wins.
    allowed: Cells<N>,
    /// By axis, the cells in which no such play moves a block along it.
    pinned: [Cells<N>; 2],
}

impl<'a, const N: usize> Deadlocks<'a, N> {
    pub(super) fn new(board: &'a Board<N>) -> Self {
        let spare = board.start.blocks.len().saturating_sub(board.targets.len());
        let live = board.range(board.targets, Motion::Pull);
        let allowed = if spare == 0 { live } else { board.floor };
        let pinned = [0, 1].map(|way| {
            let has_room = board.open[way] & board.open[opposite(way)];
            let has_use = board.step(allowed, way) | board.step(allowed, opposite(way));
            board.floor - (has_room & has_use)
        });
        Self { board, spare, dead_squares: board.floor - live, allowed, pinned }
    }

    /// Whether too many blocks are on dead squares, or frozen off the targets.
    #[inline]
    pub(super) fn is_lost(&self, blocks: Cells<N>) -> bool {
        let useless = (blocks & self.dead_squares) | (self.frozen(blocks) - self.board.targets);
        !useless.is_empty() && useless.len() > self.spare
    }

    /// Supposes that all are, and lets go of those that could move even so.
    #[inline]
    fn frozen(&self, mut blocks: Cells<N>) -> Cells<N> {
        loop {
            let beside = |way| self.board.step(blocks, way);
            let held = |axis: usize| self.pinned[axis] | beside(axis) | beside(opposite(axis));
            let still = blocks & held(0) & held(1);
            if still == blocks {
                return blocks;
            }
            blocks = still;
        }
    }

    /// Whether frozen blocks keep all others from some target, as when a room is filled from its door.
    fn is_walled_off(&self, blocks: Cells<N>) -> bool {
        let frozen = self.frozen(blocks);
        !frozen.is_empty() && {
            let range = self.board.with_walls(frozen).range(blocks - frozen, Motion::Push);
            !self.board.is_won(frozen | range)
        }
    }

    /// Some pushes, of which one leads on to a win if any push does.
    #[inline]
    pub(super) fn pushes_to_try(&self, state: State<N>) -> Movable<N> {
        let board = self.board;
        if self.is_walled_off(state.blocks) {
            return [Cells::NONE; 4];
        }
        let all = board.movable(state, Motion::Push, self.allowed);
        let corrals = board.regions(board.floor - state.blocks - state.region);
        let fences = corrals.filter_map(|corral| self.pi_corral(state, corral));
        let choices = fences.map(|fence| all.map(|blocks| blocks & fence));
        choices.min_by_key(|pushes| pushes.iter().map(|it| it.len()).sum::<usize>()).unwrap_or(all)
    }

    /// Grows a corral into a *PI-corral* and returns its blocks: one of them has to move, and whatever
    /// happens outside, the first to do so is pushed inward, by a push that is possible now. That push
    /// is in the way of nothing outside, so it may as well come first.
    fn pi_corral(&self, State { blocks, region }: State<N>, corral: Cells<N>) -> Option<Cells<N>> {
        let board = self.board;
        let mut inside = board.spread(corral);
        loop {
            let (fence, mut obstacles) = (inside & blocks, Cells::NONE);
            for way in WAYS {
                let back = |cells| board.step(cells, opposite(way));
                let may_move =
                    fence & board.step(board.floor - inside, way) & back(self.allowed - fence);
                let outward = board.step(may_move & board.step(region, way), way) - inside;
                if outward.meets(region) {
                    return None;
                }
                obstacles |= outward | (back(may_move) - region);
            }
            if obstacles.is_empty() {
                let is_unfinished = (board.targets - blocks).meets(inside)
                    || self.spare == 0 && !(fence - board.targets).is_empty();
                return is_unfinished.then_some(fence);
            }
            inside |=
                obstacles | board.spread(board.flood(obstacles - blocks, board.floor - blocks));
        }
    }
}
