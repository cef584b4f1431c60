//! A simulation of the sharks, with a dial for every way in which people bend it.

use gridwright::Heading;

use super::{LAST_TICK, PLAIN_ORDER, Sharks};
use crate::problems::board::{Board, DOWN, LEFT, RIGHT, STEPS, UP};
use crate::problems::{Model, Modelled, Outcome, Trace, rules};

/// How a shark with no free cell beside it chooses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Retreat {
    Preferred,
    LeastPreferred,
    InPlainOrder,
    StraightBack,
    AnyScent,
    Stays,
    /// Its own scent is as good as a free cell.
    EvenWhenFree,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    LowestStays,
    HighestStays,
    /// The lowest stays, but the last to arrive marks the cell.
    LoserMarks,
    /// The lowest stays, with the heading of the last to arrive.
    LoserSteers,
    /// However many meet, one is taken off the count.
    CountsOneLoser,
    /// Only sharks that meet shark 1 leave.
    OnlyFirstBites,
    /// The loser's scents go with it.
    LoserScentVanishes,
}

rules! {
    last_tick: usize = LAST_TICK,
    extra_ticks: i64 = 0,
    /// How much longer than it should the scent at the start lasts, and all later scent.
    extra_scent: [isize; 2] = [0, 0],
    marks_start: bool = true,
    marks_at_once: bool = false,
    renews_scent: bool = true,
    scent_fades: bool = true,
    retreat: Retreat = Retreat::Preferred,
    turns_when_free: bool = true,
    turns_in_retreat: bool = true,
    meeting: Meeting = Meeting::LowestStays,
    /// The way that each of the input's four headings is taken to point.
    compass: [usize; 4] = [UP, DOWN, LEFT, RIGHT],
}

#[derive(Clone, Copy)]
struct Swimmer {
    index: usize,
    cell: usize,
    heading: usize,
}

pub struct Sea<'a> {
    case: &'a Sharks,
    rules: &'a Rules,
    board: Board,
    tick: usize,
    living: Vec<Swimmer>,
    /// For each cell, who marked it last and the last tick whose moves smell that.
    scents: Vec<Option<(usize, usize)>>,
    /// For each cell, the tick of the latest arrival and who holds it.
    arrivals: Vec<(usize, usize)>,
    counted: usize,
}

impl Sea<'_> {
    fn owner(&self, cell: usize) -> Option<usize> {
        let fresh = |&(_, until): &(usize, usize)| until >= self.tick || !self.rules.scent_fades;
        self.scents[cell].filter(fresh).map(|(owner, _)| owner)
    }

    fn mark(&mut self, shark: Swimmer) {
        let extra = self.rules.extra_scent[self.tick.min(1)];
        let until = (self.tick + self.case.scent).saturating_add_signed(extra);
        let still_there = self.scents[shark.cell].is_some_and(|(_, until)| until > self.tick);
        if self.rules.renews_scent || !still_there {
            self.scents[shark.cell] = Some((shark.index, until));
        }
    }

    fn moved(&self, shark: Swimmer) -> Swimmer {
        let rules = self.rules;
        let first = |order: [usize; 4], suits: &dyn Fn(Option<usize>) -> bool, turns: bool| {
            order.into_iter().find_map(|way| {
                let cell = self.board.moved(shark.cell, STEPS[rules.compass[way]])?;
                let heading = if turns { way } else { shark.heading };
                suits(self.owner(cell)).then_some(Swimmer { cell, heading, ..shark })
            })
        };
        let mut order = self.case.sharks[shark.index].preferences[shark.heading];
        let is_own = |owner| owner == Some(shark.index);
        let is_free = |it: Option<usize>| {
            it.is_none() || rules.retreat == Retreat::EvenWhenFree && is_own(it)
        };
        if let Some(moved) = first(order, &is_free, rules.turns_when_free) {
            return moved;
        }
        match rules.retreat {
            Retreat::LeastPreferred => order.reverse(),
            Retreat::InPlainOrder => order = PLAIN_ORDER,
            Retreat::StraightBack => order = [shark.heading ^ 1; 4],
            Retreat::Stays => return shark,
            _ => {}
        }
        let will_do = |owner| is_own(owner) || rules.retreat == Retreat::AnyScent;
        first(order, &will_do, rules.turns_in_retreat).unwrap_or(shark)
    }

    fn step(&mut self) {
        self.tick += 1;
        let mut moved = std::mem::take(&mut self.living);
        for shark in &mut moved {
            *shark = self.moved(*shark);
            if self.rules.marks_at_once {
                self.mark(*shark);
            }
        }
        let mut losers: Vec<Swimmer> = Vec::new();
        for shark in moved {
            let (arrived, holder) = self.arrivals[shark.cell];
            let meeting = self.rules.meeting;
            if arrived != self.tick || meeting == Meeting::OnlyFirstBites && holder != 0 {
                self.arrivals[shark.cell] = (self.tick, self.living.len());
                self.living.push(shark);
                continue;
            }
            match meeting {
                Meeting::HighestStays => self.living[holder] = shark,
                Meeting::LoserSteers => self.living[holder].heading = shark.heading,
                Meeting::LoserScentVanishes => {
                    self.scents.iter_mut().for_each(|it| _ = it.take_if(|it| it.0 == shark.index));
                }
                _ => {}
            }
            let is_third = losers.iter().any(|loser| loser.cell == shark.cell);
            self.counted -= usize::from(meeting != Meeting::CountsOneLoser || !is_third);
            losers.push(shark);
        }
        self.living.sort_by_key(|shark| shark.index);
        (0..self.living.len()).for_each(|index| self.mark(self.living[index]));
        if self.rules.meeting == Meeting::LoserMarks {
            losers.into_iter().for_each(|loser| self.mark(loser));
        }
    }
}

/// The answer. `watch` sees the sea at every tick, from 0.
pub fn simulate(case: &Sharks, rules: &Rules, mut watch: impl FnMut(&Sea)) -> i64 {
    let cells = case.side * case.side;
    let sharks = case.sharks.iter().enumerate();
    let living =
        sharks.map(|(index, it)| Swimmer { index, cell: case.cell(it), heading: it.heading });
    let mut sea = Sea {
        case,
        rules,
        board: case.sea(),
        tick: 0,
        living: living.collect(),
        scents: vec![None; cells],
        arrivals: vec![(0, 0); cells],
        counted: case.sharks.len(),
    };
    if rules.marks_start {
        (0..sea.living.len()).for_each(|index| sea.mark(sea.living[index]));
    }
    watch(&sea);
    while sea.tick < rules.last_tick {
        sea.step();
        watch(&sea);
        if sea.counted == 1 {
            return sea.tick as i64 + rules.extra_ticks;
        }
    }
    -1
}

impl Modelled for Sharks {
    type Rules = Rules;
    const MODELS: fn() -> Vec<Model<Rules>> = super::mistakes::models;

    fn play(&self, rules: &Rules) -> Outcome {
        Outcome::answer(simulate(self, rules, |_| {}))
    }

    fn trace(&self, rules: &Rules) -> Option<Trace> {
        let mut sharks = Vec::new();
        simulate(self, rules, |sea| {
            let headings = [Heading::N, Heading::S, Heading::W, Heading::E];
            let shown = |it: &Swimmer| {
                (it.index as u32 + 1, sea.board.pos(it.cell), headings[rules.compass[it.heading]])
            };
            sharks.push(sea.living.iter().map(shown).collect());
        });
        let scent_lasts = self.scent.saturating_add_signed(rules.extra_scent[1]).max(1) as u32;
        Some(Trace::Ticks { scent_lasts, sharks })
    }
}
