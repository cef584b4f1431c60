//! The rules of play, as the manual words them.

use gridwright::level::Sets;

use crate::sketch::{Ground, Item, Jump, KEYS, NORTH, PLATES, SOUTH, SWITCHES, Sketch};

/// A set of cells, items or doors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Set(u128);

impl Set {
    pub fn has(self, member: usize) -> bool {
        self.0 >> member & 1 == 1
    }

    pub fn add(&mut self, member: usize) {
        self.0 |= 1 << member;
    }

    fn remove(&mut self, member: usize) {
        self.0 &= !(1 << member);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// `None` is outside.
    pub at: Option<usize>,
    pub rise: u32,
    pub drift: u32,
    pub keys: [u32; 3],
    pub is_on: [bool; 2],
    /// The items that were picked up or pressed.
    pub taken: Set,
    pub opened: Set,
    pub blocks: Set,
    pub crumbled: Set,
    pub filled: Set,
    pub has_won: bool,
}

/// All that follows from one decision of the player: the state after each step.
pub type Turn = Vec<State>;

impl Sketch {
    pub fn first_state(&self) -> State {
        let mut state =
            State { at: self.start, keys: self.held, is_on: self.starts_on, ..State::default() };
        self.blocks.iter().for_each(|&cell| state.blocks.add(cell));
        self.start.into_iter().for_each(|cell| self.pick_up(&mut state, cell));
        state.has_won = self.has_collected(&state) || self.has_placed_blocks(&state);
        state
    }

    pub fn turns(&self, state: &State) -> Vec<Turn> {
        self.written_turns(state).into_iter().map(|(_, turn)| turn).collect()
    }

    /// Each with its heading, and from outside with its cell before that.
    pub fn written_turns(&self, state: &State) -> Vec<(String, Turn)> {
        if state.has_won {
            return Vec::new();
        }
        let mut turns = Vec::new();
        for (way, letter) in "NESW".chars().enumerate() {
            let Some(here) = state.at else {
                let is_edge = |&cell: &usize| self.beside(cell, (way + 2) % 4).is_none();
                let edge = (0..self.ground.len()).filter(is_edge);
                turns.extend(edge.filter_map(|cell| {
                    Some((
                        format!("{}{letter}", self.pos(cell)),
                        self.turn(*state, Some(cell), way)?,
                    ))
                }));
                continue;
            };
            if !matches!(self.ground[here], Ground::OneWay(only) if only != way)
                && let Some((rise, drift)) = self.jump_left(state, way)
            {
                let state = State { rise, drift, ..*state };
                let turn = self.turn(state, self.beside(here, way), way);
                turns.extend(turn.map(|turn| (letter.to_string(), turn)));
            }
        }
        turns
    }

    pub fn is_at_rest(&self, state: &State) -> bool {
        let (Some(here), Some(_)) = (state.at, self.gravity) else { return true };
        let bears = |below| {
            self.ground[below] == Ground::Ladder
                || matches!(self.ground[below], Ground::Door(door) if !state.opened.has(door))
                || !self.can_enter(state, below, SOUTH)
        };
        self.ground[here] == Ground::Ladder || self.beside(here, SOUTH).is_some_and(bears)
    }

    /// The rise and drift that a step leaves, if gravity allows it.
    fn jump_left(&self, state: &State, way: usize) -> Option<(u32, u32)> {
        let Some(mut jump) = self.gravity else { return Some((0, 0)) };
        for &(_, Jump { height, length }) in
            self.jumps_with_keys.iter().filter(|(key, _)| state.keys[*key] > 0)
        {
            jump = Jump { height: jump.height.max(height), length: jump.length.max(length) };
        }
        let can_go_up = jump.height >= 1 || self.ground[state.at?] == Ground::Ladder;
        match (self.is_at_rest(state), way) {
            (true, NORTH) => can_go_up.then_some((jump.height.saturating_sub(1), jump.length)),
            (true, _) => Some((0, 0)),
            (false, NORTH) => Some((state.rise.checked_sub(1)?, state.drift)),
            (false, SOUTH) => Some((0, state.drift.max(1))),
            (false, _) => Some((state.rise, state.drift.checked_sub(1)?)),
        }
    }

    fn turn(&self, before: State, to: Option<usize>, way: usize) -> Option<Turn> {
        if !self.can_go(&before, to, way) {
            return None;
        }
        let mut turn = Vec::new();
        let mut state = before;
        let mut block = None;
        if let Some(cell) = to.filter(|&cell| before.blocks.has(cell)) {
            let beyond = self.beside(cell, way).filter(|&it| self.takes_block(&before, it))?;
            self.move_block(&mut state, cell, beyond);
            block = Some(beyond);
        }
        self.step(&before, &mut state, to, &mut turn)?;
        while let Some(cell) = block.filter(|&cell| self.ground[cell] == Ground::Ice) {
            block = self.beside(cell, way).filter(|&next| self.takes_block(&state, next));
            block.into_iter().for_each(|next| self.move_block(&mut state, cell, next));
        }
        *turn.last_mut()? = state;
        let mut entered = to;
        while let Some(cell) = entered.filter(|&cell| self.ground[cell] == Ground::Ice) {
            entered = self.beside(cell, way);
            if !self.can_go(&state, entered, way) || entered.is_some_and(|it| state.blocks.has(it))
            {
                break;
            }
            self.step(&state.clone(), &mut state, entered, &mut turn)?;
        }
        if let Some(last) = turn.iter().position(|state| self.has_collected(state)) {
            turn.truncate(last + 1);
        }
        let end = turn.last_mut()?;
        end.has_won |= self.has_collected(end) || self.has_placed_blocks(end);
        if self.is_at_rest(end) {
            (end.rise, end.drift) = (0, 0);
        }
        Some(turn)
    }

    /// Moves the player by a cell, and through any teleporter there. `None` if that is deadly.
    fn step(
        &self,
        before: &State,
        state: &mut State,
        to: Option<usize>,
        turn: &mut Turn,
    ) -> Option<()> {
        self.enter(before, state, to);
        turn.push(*state);
        match to.map(|cell| &self.ground[cell]) {
            Some(Ground::Hazard) => return None,
            Some(&Ground::Teleporter { to }) => {
                (state.rise, state.drift) = (0, 0);
                self.enter(before, state, Some(to));
                turn.push(*state);
            }
            _ => {}
        }
        Some(())
    }

    fn enter(&self, before: &State, state: &mut State, to: Option<usize>) {
        if let Some(left) = state.at.filter(|&cell| self.is_crumbling(state, cell)) {
            state.crumbled.add(left);
        }
        state.at = to;
        let Some(cell) = to else { return };
        match self.ground[cell] {
            Ground::Exit { .. } => state.has_won = self.is_exit_ready(before, cell),
            Ground::Door(door) if !state.opened.has(door) => {
                state.opened.add(door);
                if let Some(key) = self.doors[door].key.filter(|&key| self.is_spent[key]) {
                    state.keys[key] -= self.doors[door].cost;
                }
            }
            _ => {}
        }
        self.pick_up(state, cell);
        for item in self.items_at(cell) {
            if let &Item::Switch(signal, sets) = item {
                state.is_on[signal] = sets == Sets::On || sets != Sets::Off && !state.is_on[signal];
            }
        }
    }

    fn pick_up(&self, state: &mut State, here: usize) {
        for (id, (cell, item)) in self.items.iter().enumerate() {
            match item {
                _ if state.taken.has(id) => continue,
                Item::Treasure if *cell == here => {}
                Item::Key { key, removes } if *cell == here => {
                    removes.iter().for_each(|&other| state.keys[other] = 0);
                    state.keys[*key] += 1;
                }
                Item::Button { door } if self.presses(here, *cell) => state.opened.add(*door),
                _ => continue,
            }
            state.taken.add(id);
        }
    }

    fn presses(&self, here: usize, button: usize) -> bool {
        use Ground::{Door, Exit, Gate, Teleporter};
        here == button
            || self.ground[button] == Ground::Wall
                && (0..4).any(|way| self.beside(button, way) == Some(here))
                && !matches!(self.ground[here], Door(_) | Exit { .. } | Gate(_) | Teleporter { .. })
    }

    fn can_go(&self, state: &State, to: Option<usize>, way: usize) -> bool {
        to.map_or(self.start.is_none(), |cell| self.can_enter(state, cell, way))
    }

    /// Leaving aside any block in the cell, and whether it is deadly.
    fn can_enter(&self, state: &State, cell: usize, way: usize) -> bool {
        match self.ground[cell] {
            Ground::Platform => way != SOUTH,
            Ground::Teleporter { to } => {
                let falls_in = state.at == Some(to) && self.is_crumbling(state, to);
                self.is_open(state, to) && !state.blocks.has(to) && !falls_in
            }
            _ => self.is_open(state, cell),
        }
    }

    fn is_open(&self, state: &State, cell: usize) -> bool {
        match &self.ground[cell] {
            Ground::Wall => false,
            Ground::Gate(when) => self.holds(state, when),
            Ground::Exit { walk_over, .. } => *walk_over || self.is_exit_ready(state, cell),
            &Ground::Door(id) => {
                let door = self.doors[id];
                state.opened.has(id) || door.key.is_some_and(|key| state.keys[key] >= door.cost)
            }
            _ => !self.is_pit(state, cell),
        }
    }

    fn is_exit_ready(&self, state: &State, cell: usize) -> bool {
        let Ground::Exit { when, .. } = &self.ground[cell] else { return false };
        when.as_ref().is_none_or(|when| self.holds(state, when))
            && (!self.collect_all || self.holds(state, "all_treasures"))
    }

    fn is_crumbling(&self, state: &State, cell: usize) -> bool {
        self.ground[cell] == Ground::Crumble && !state.crumbled.has(cell)
    }

    fn is_pit(&self, state: &State, cell: usize) -> bool {
        (self.ground[cell] == Ground::Pit || state.crumbled.has(cell)) && !state.filled.has(cell)
    }

    fn takes_block(&self, state: &State, cell: usize) -> bool {
        let is_in_the_way = |(id, (at, item)): (usize, &(usize, Item))| match item {
            Item::Treasure | Item::Key { .. } => *at == cell && !state.taken.has(id),
            Item::Button { .. } | Item::Switch(..) => *at == cell,
            Item::Target | Item::Plate(_) => false,
        };
        let is_fit = match &self.ground[cell] {
            Ground::Floor | Ground::Ice | Ground::Pit => true,
            Ground::Crumble => state.crumbled.has(cell),
            Ground::Gate(when) => self.holds(state, when),
            Ground::Door(door) => state.opened.has(*door),
            _ => false,
        };
        is_fit && !state.blocks.has(cell) && !self.items.iter().enumerate().any(is_in_the_way)
    }

    fn move_block(&self, state: &mut State, from: usize, to: usize) {
        state.blocks.remove(from);
        if self.is_pit(state, to) { state.filled.add(to) } else { state.blocks.add(to) }
    }

    fn items_at(&self, cell: usize) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.0 == cell).map(|item| &item.1)
    }

    /// The numbers of the items of one kind.
    pub fn ids(&self, is_wanted: impl Fn(&Item) -> bool) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter(move |&id| is_wanted(&self.items[id].1))
    }

    pub fn treasures(&self) -> impl Iterator<Item = usize> {
        self.ids(|item| *item == Item::Treasure)
    }

    fn has_exit(&self) -> bool {
        self.ground.iter().any(|ground| matches!(ground, Ground::Exit { .. }))
    }

    fn has_targets(&self) -> bool {
        self.items.iter().any(|item| item.1 == Item::Target)
    }

    /// Whether the goal is treasures or keys, and is met.
    fn has_collected(&self, state: &State) -> bool {
        let has_treasures = self.treasures().next().is_some();
        let is_wanted = |item: &Item| match has_treasures {
            true => *item == Item::Treasure,
            false => matches!(item, Item::Key { .. }),
        };
        self.ids(is_wanted).all(|id| state.taken.has(id)) && !self.has_targets() && !self.has_exit()
    }

    /// Whether the goal is targets, and is met.
    fn has_placed_blocks(&self, state: &State) -> bool {
        self.has_targets() && self.holds(state, "all_targets") && !self.has_exit()
    }

    /// Splits a condition at its loosest operator. Its words are parted by single spaces.
    fn holds(&self, state: &State, condition: &str) -> bool {
        if let Some((left, right)) = split_outside_brackets(condition, " or ") {
            self.holds(state, left) || self.holds(state, right)
        } else if let Some((left, right)) = split_outside_brackets(condition, " and ") {
            self.holds(state, left) && self.holds(state, right)
        } else if let Some(rest) = condition.strip_prefix("not ") {
            !self.holds(state, rest)
        } else if let Some(rest) = condition.strip_prefix('(') {
            self.holds(state, rest.strip_suffix(')').unwrap())
        } else if let Some((name, least)) = split_outside_brackets(condition, " >= ") {
            self.value(state, name) >= least.parse().unwrap()
        } else {
            self.value(state, condition) >= 1
        }
    }

    fn value(&self, state: &State, name: &str) -> u32 {
        let among = |names: &[&str]| names.iter().position(|known| *known == name);
        let cells_of = |wanted: Item| self.items.iter().filter(move |it| it.1 == wanted);
        if let Some(key) = among(&KEYS) {
            return state.keys[key];
        }
        u32::from(match (name, among(&SWITCHES), among(&PLATES)) {
            (_, Some(signal), _) => state.is_on[signal],
            (_, _, Some(signal)) => cells_of(Item::Plate(signal))
                .any(|&(cell, _)| state.at == Some(cell) || state.blocks.has(cell)),
            ("treasures", ..) => {
                return self.treasures().filter(|&id| state.taken.has(id)).count() as u32;
            }
            ("all_treasures", ..) => self.treasures().all(|id| state.taken.has(id)),
            ("all_targets", ..) => cells_of(Item::Target).all(|&(cell, _)| state.blocks.has(cell)),
            _ => panic!("nothing is called {name:?}"),
        })
    }
}

fn split_outside_brackets<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let mut depth = 0;
    for (at, sign) in text.char_indices() {
        depth += i32::from(sign == '(') - i32::from(sign == ')');
        if depth == 0 && text[at..].starts_with(word) {
            return Some((&text[..at], &text[at + word.len()..]));
        }
    }
    None
}
