//! Which turns and moves are legal.

use super::law::exactly;
use super::{Board, Cell, Law, MOVES, Outline, Score, plus};

const JUMPS: [Cell; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub cell: Cell,
    pub heading: usize,
    /// It has just stepped onto a teleporter, whose jump comes before anything else.
    pub is_carried: bool,
    /// Moves in the current stretch: 0 before the first move.
    pub(super) run: u32,
    pub(super) jumps: u32,
    pub(super) breaks: u32,
}

impl State {
    pub fn new(cell: Cell, heading: usize) -> Self {
        Self { cell, heading, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Forward,
    Backward,
    Jump(Cell),
    Link(Cell),
    Teleport,
}

/// A body under some rules. A square is a point on the board of its positions.
#[derive(Clone)]
pub struct Mover<'a> {
    pub board: Board,
    pub law: Law,
    pub outline: &'a Outline,
}

impl Mover<'_> {
    fn is_clear(&self, cell: Cell, covered: &[Cell]) -> bool {
        covered.iter().all(|&by| self.board.is_open(plus(cell, by)))
    }

    fn has_room(&self, cell: Cell, heading: usize) -> bool {
        self.is_clear(cell, &self.outline.standing[heading])
    }

    /// Whether a route may have an end here.
    pub fn fits(&self, cell: Cell, heading: Option<usize>) -> bool {
        self.board.is_open(cell) && self.law.allowed(heading).any(|it| self.has_room(cell, it))
    }

    /// Whether there is room to turn clockwise from one heading to another.
    pub fn can_swing(&self, cell: Cell, from: usize, to: usize) -> bool {
        let eighths = (to + 8 - from) % 8;
        (from..from + eighths)
            .all(|heading| self.is_clear(cell, &self.outline.turning[heading % 8]))
    }

    fn may_end_stretch(&self, state: State) -> bool {
        state.run == 0 || state.run >= self.law.min_run.unwrap_or(0)
    }

    /// The one change of heading that may come before a move, or after the last.
    pub fn turn(&self, state: State, heading: usize) -> Option<(State, Score)> {
        let State { cell, heading: from, .. } = state;
        let has_room = match (heading + 8 - from) % 8 {
            0 => return Some((state, (0, 0))),
            1..4 => self.can_swing(cell, from, heading),
            4 => self.can_swing(cell, from, heading) || self.can_swing(cell, heading, from),
            _ => self.can_swing(cell, heading, from),
        };
        let is_legal = has_room && !state.is_carried && self.may_end_stretch(state);
        let score = self.law.price_of_turn(from, heading).filter(|_| is_legal)?;
        Some((State { heading, run: 0, ..state }, score))
    }

    /// The score of ending in `state`, if that is allowed.
    pub fn stop(&self, state: State, arrive: Option<usize>) -> Option<Score> {
        let (_, score) = self.turn(state, arrive.unwrap_or(state.heading))?;
        let is_at_rest = self.board.is_open(state.cell) && !state.is_carried;
        (is_at_rest && self.may_end_stretch(state)).then_some(score)
    }

    /// Every gait that might be legal in `cell`.
    pub(super) fn gaits(&self, cell: Cell) -> impl Iterator<Item = Gait> {
        let jumps = JUMPS[..if self.law.jumps > 0 { 8 } else { 0 }].iter();
        let jumps = jumps.map(move |&by| Gait::Jump(plus(cell, by)));
        let links = self.board[cell].links.keys().copied().map(Gait::Link);
        [Gait::Forward, Gait::Backward, Gait::Teleport].into_iter().chain(jumps).chain(links)
    }

    /// One move, which leaves the heading alone, and its cost.
    pub fn go(&self, state: State, gait: Gait) -> Option<(State, u128)> {
        if state.is_carried != (gait == Gait::Teleport) {
            return None;
        }
        let here = &self.board[state.cell];
        match gait {
            Gait::Forward => self.step(state, state.heading, 100),
            Gait::Backward => self.step(state, (state.heading + 4) % 8, self.law.backing?),
            Gait::Link(to) => Some((self.land(state, to)?, exactly(*here.links.get(&to)?))),
            Gait::Teleport => Some((self.land(state, here.teleporter?)?, exactly(self.law.step))),
            Gait::Jump(to) => {
                let next = State { jumps: state.jumps + 1, ..self.land(state, to)? };
                let is_knights = JUMPS.iter().any(|&by| plus(state.cell, by) == to);
                let cost = self.law.price_of_move(false, [self.board[to].weight, 100, 100]);
                (is_knights && next.jumps <= self.law.jumps).then_some((next, cost))
            }
        }
    }

    fn land(&self, state: State, cell: Cell) -> Option<State> {
        let next = State { cell, is_carried: false, ..state };
        (self.board.is_open(cell) && self.has_room(cell, state.heading)).then_some(next)
    }

    fn step(&self, state: State, direction: usize, gait_factor: u64) -> Option<(State, u128)> {
        let (law, from, (dx, dy)) = (&self.law, state.cell, MOVES[direction]);
        let to = plus(from, (dx, dy));
        let (here, there) = (&self.board[from], self.board.get(to)?);
        let mut next = State { cell: to, run: state.run + 1, ..state };
        let mut weight = there.weight;
        if weight == 0 {
            (weight, next.breaks) = (100, state.breaks + 1);
        }

        let is_diagonal = direction % 2 == 1;
        let beside = [plus(from, (dx, 0)), plus(from, (0, dy))];
        let walls_beside = beside.iter().filter(|&&cell| !self.board.is_open(cell)).count();
        // Backing sweeps what a move forward from the other cell does.
        let rear = if direction == state.heading { from } else { to };
        let is_legal = here.arrow.is_none_or(|arrow| arrow == direction)
            && here.factors[direction] > 0
            && (!is_diagonal || walls_beside <= law.corners.into())
            && self.is_clear(rear, &self.outline.moving[state.heading])
            && next.breaks <= law.breaks
            && law.max_run.is_none_or(|max| next.run <= max);

        next.run = next.run.min(law.longest_counted_run());
        next.is_carried = there.teleporter.is_some();
        let times = [weight, here.factors[direction], gait_factor];
        is_legal.then(|| (next, law.price_of_move(is_diagonal, times)))
    }
}
