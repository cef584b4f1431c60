//! Which of the game's moves an arrow key stands for.

use crate::level::game::{Game, Move, Turn, World};
use crate::level::gravity::Stance;
use crate::level::mechanics::Name;
use crate::{Heading, Pos};

/// An arrow key.
#[derive(Clone, Copy)]
pub(crate) struct Press {
    pub(crate) heading: Heading,
    /// For a player who is outside, the cell to step into.
    pub(crate) entrance: Option<Pos>,
}

type State = (Turn, Stance);

impl Game<'_> {
    /// The move that a key makes, and where that leads.
    ///
    /// From outside, a key that names no entrance takes the nearest to `last_cell` that goes its way.
    /// In the air, a key that can do nothing else lets the player fall by a cell.
    pub(super) fn obey(
        &self,
        state: &State,
        press: Press,
        last_cell: Pos,
    ) -> Option<(Move, State)> {
        let mut tries = self.tries(state);
        let entrance = |step: &Move| self.press_for(state, *step).entrance;
        let distance = |at: Pos| at.x.abs_diff(last_cell.x) + at.y.abs_diff(last_cell.y);
        tries.retain(|step| press.entrance.is_none_or(|at| entrance(step) == Some(at)));
        tries.sort_by_key(|step| entrance(step).map(distance));
        let go = |heading| {
            let mut steps = tries.iter().filter(|step| step.heading == heading);
            steps.find_map(|&step| Some((step, self.after(state, step)?)))
        };
        let is_in_air = !self.is_at_rest(&state.0.world, state.1);
        go(press.heading).or_else(|| is_in_air.then(|| go(Heading::S))?)
    }

    pub(super) fn press_for(&self, (_, from): &State, step: Move) -> Press {
        let level = self.level;
        let entrance = level.cell_of(step.to.place).filter(|_| level.cell_of(from.place).is_none());
        Press { heading: step.heading, entrance: entrance.map(|cell| level.pos(cell)) }
    }

    pub(super) fn possible_presses(&self, state: &State) -> Vec<Press> {
        let steps = self.tries(state).into_iter().filter(|&it| self.after(state, it).is_some());
        steps.map(|step| self.press_for(state, step)).collect()
    }

    /// Whether one move leads from `later` to `earlier`.
    pub(super) fn leads_back(&self, later: &State, earlier: &State) -> bool {
        let mut ends = self.tries(later).into_iter().filter_map(|step| self.after(later, step));
        ends.any(|(turn, stance)| stance == earlier.1 && turn.world == earlier.0.world)
    }

    pub(super) fn keys_held(&self, world: &World) -> Vec<(String, u32)> {
        let names = self.level.key_names.iter().enumerate();
        let counts = names.map(|(key, name)| (name, self.value(world, None, Name::Key(key))));
        counts.filter(|it| it.1 > 0).map(|(name, count)| (name.to_string(), count)).collect()
    }

    fn tries(&self, (turn, stance): &State) -> Vec<Move> {
        let mut tries = Vec::new();
        if !turn.has_won {
            self.moves(&turn.world, *stance, |step| tries.push(step));
        }
        tries
    }

    /// On a copy, since even a move that fails may change the world.
    fn after(&self, (turn, from): &State, step: Move) -> Option<State> {
        let mut turn = turn.clone();
        self.make(&mut turn, *from, step).map(|to| (turn, to))
    }
}
