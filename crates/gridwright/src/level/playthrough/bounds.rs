//! Bisection for the first state of a play that cannot win. No later state can, so one such parts
//! the play in two. A state is known by the number of moves that lead to it.

use crate::level::budget::Budgeted;

#[derive(Clone, Copy, Default)]
pub(in crate::level) struct Bounds {
    /// How many states from the start are known to be able to win.
    pub(super) winnable: usize,
    /// The first that is known not to be.
    pub(super) lost_from: Option<usize>,
}

impl Bounds {
    /// For a play that goes another way after so many `moves`.
    pub(super) fn forget_after(&mut self, moves: usize) {
        self.winnable = self.winnable.min(moves + 1);
        self.lost_from = self.lost_from.filter(|&from| from <= moves);
    }

    /// The `last` state comes first, since most plays are not lost.
    pub(super) fn next_to_ask(self, last: usize) -> Option<usize> {
        match self.lost_from {
            None => (self.winnable <= last).then_some(last),
            Some(lost) => (self.winnable < lost).then(|| self.winnable.midpoint(lost)),
        }
    }

    /// Asks about states until the answer is exact. What it learns stands if the budget runs out.
    pub(in crate::level) fn narrow(
        &mut self,
        last: usize,
        mut can_win: impl FnMut(usize) -> Budgeted<bool>,
    ) -> Budgeted<()> {
        while let Some(state) = self.next_to_ask(last) {
            match can_win(state)? {
                true => self.winnable = state + 1,
                false => self.lost_from = Some(state),
            }
        }
        Ok(())
    }
}
