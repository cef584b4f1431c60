//! A level of Sokoban as plain data, with its rules.

use gridwright::level::{Level, Walk};
use gridwright::{Grid, Pos};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub player: usize,
    /// In order.
    pub blocks: Vec<usize>,
}

/// Cells are numbered row by row.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub width: usize,
    pub is_wall: Vec<bool>,
    pub targets: Vec<usize>,
    pub start: State,
}

impl Sketch {
    /// The levels of a pack, in which every row has a wall.
    pub fn pack(text: &str) -> Vec<Self> {
        let is_row =
            |line: &&str| line.contains('#') && line.chars().all(|it| " #@+$*.".contains(it));
        let lines = Vec::from_iter(text.lines());
        lines
            .split(|line| !is_row(line))
            .filter(|rows| !rows.is_empty())
            .map(Self::of_rows)
            .collect()
    }

    pub fn of_rows(rows: &[&str]) -> Self {
        let width = rows.iter().map(|row| row.len()).max().unwrap();
        let letters = String::from_iter(rows.iter().map(|row| format!("{row:#<width$}")));
        let cells = |of: &str| {
            Vec::from_iter(letters.match_indices(|it| of.contains(it)).map(|(cell, _)| cell))
        };
        Self {
            width,
            is_wall: letters.chars().map(|letter| letter == '#').collect(),
            targets: cells(".*+"),
            start: State { player: cells("@+")[0], blocks: cells("$*") },
        }
    }

    pub fn pos(&self, cell: usize) -> Pos {
        Pos::new((cell % self.width) as u32, (cell / self.width) as u32)
    }

    fn cell(&self, pos: Pos) -> usize {
        pos.y as usize * self.width + pos.x as usize
    }

    pub fn level(&self) -> Level {
        let (width, height) = (self.width as u32, (self.is_wall.len() / self.width) as u32);
        let walls = Grid::from_walls(width, height, |pos| self.is_wall[self.cell(pos)]).unwrap();
        let mut builder = Level::builder(&walls);
        builder.start(self.pos(self.start.player));
        self.start.blocks.iter().for_each(|&cell| _ = builder.block(self.pos(cell)));
        self.targets.iter().for_each(|&cell| _ = builder.target(self.pos(cell)));
        builder.build().unwrap()
    }

    /// The floor to the north, east, south or west, for a `way` from 0 to 3.
    pub fn beside(&self, cell: usize, way: usize) -> Option<usize> {
        let next = match way {
            0 => cell.checked_sub(self.width)?,
            1 if cell % self.width + 1 < self.width => cell + 1,
            2 => cell + self.width,
            3 if !cell.is_multiple_of(self.width) => cell - 1,
            _ => return None,
        };
        (!*self.is_wall.get(next)?).then_some(next)
    }

    pub fn is_won(&self, state: &State) -> bool {
        self.targets.iter().all(|target| state.blocks.contains(target))
    }

    /// None if the step is impossible, or the play has ended.
    pub fn step(&self, state: &State, way: usize) -> Option<State> {
        let player = self.beside(state.player, way).filter(|_| !self.is_won(state))?;
        let mut blocks = state.blocks.clone();
        if let Some(pushed) = blocks.iter().position(|&block| block == player) {
            blocks[pushed] = self.beside(player, way).filter(|cell| !blocks.contains(cell))?;
            blocks.sort_unstable();
        }
        Some(State { player, blocks })
    }

    /// The states along a walk, which has to be legal.
    pub fn replay(&self, walk: &Walk) -> Vec<State> {
        let mut cells = walk.path().iter().map(|pos| self.cell(pos.unwrap()));
        assert_eq!(cells.next(), Some(self.start.player));
        let mut states = vec![self.start.clone()];
        for cell in cells {
            let mut steps = (0..4).filter_map(|way| self.step(states.last().unwrap(), way));
            let next = steps.find(|next| next.player == cell).expect("an illegal step");
            states.push(next);
        }
        states
    }

    pub fn is_won_by(&self, walk: &Walk) -> bool {
        self.is_won(self.replay(walk).last().unwrap())
    }
}
