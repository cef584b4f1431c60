//! Small levels drawn as text, with a space between rows.
//!
//! Beside the signs of a text level there are `o` block, `x` target, `*` block on a target, `_` pit,
//! `~` ice, `%` crumbling floor, `^` hazard, `p` and `q` plates, `s` and `t` switches, `H` ladder and
//! `=` platform. A digit is floor until it is given a meaning.

use gridwright::level::{Report, Sets, Walk};

use crate::compare::compare;
use crate::search::EveryPlay;
use crate::sketch::{Door, EAST, Ground, Item, Jump, NORTH, SOUTH, Sketch, WEST};

#[derive(Clone)]
#[must_use]
pub struct Drawing {
    pub sketch: Sketch,
    signs: Vec<char>,
}

pub fn draw(text: &str) -> Drawing {
    let rows = Vec::from_iter(text.split_whitespace());
    let (width, signs) = (rows[0].chars().count(), Vec::from_iter(rows.concat().chars()));
    assert!(rows.iter().all(|row| row.chars().count() == width), "{text} is ragged");
    let mut sketch =
        Sketch { width, ground: vec![Ground::Floor; signs.len()], ..Sketch::default() };
    signs.iter().enumerate().for_each(|(cell, &sign)| put(&mut sketch, cell, sign));
    Drawing { sketch, signs }
}

fn key_of(letter: char) -> usize {
    "abc".find(letter.to_ascii_lowercase()).unwrap()
}

fn put(sketch: &mut Sketch, cell: usize, sign: char) {
    let item = match sign {
        '.' | '0'..='9' => return,
        '@' => return sketch.start = Some(cell),
        'o' => return sketch.blocks.push(cell),
        '*' => return "ox".chars().for_each(|sign| put(sketch, cell, sign)),
        '$' => Item::Treasure,
        'a'..='c' => Item::Key { key: key_of(sign), removes: Vec::new() },
        'x' => Item::Target,
        'p' | 'q' => Item::Plate(usize::from(sign == 'q')),
        's' | 't' => Item::Switch(usize::from(sign == 't'), Sets::Toggle),
        _ => return sketch.ground[cell] = ground_of(sketch, sign),
    };
    sketch.items.push((cell, item));
}

fn ground_of(sketch: &mut Sketch, sign: char) -> Ground {
    match sign {
        '#' => Ground::Wall,
        '>' => Ground::Exit { when: None, walk_over: false },
        '↑' => Ground::OneWay(NORTH),
        '→' => Ground::OneWay(EAST),
        '↓' => Ground::OneWay(SOUTH),
        '←' => Ground::OneWay(WEST),
        '_' => Ground::Pit,
        '~' => Ground::Ice,
        '%' => Ground::Crumble,
        '^' => Ground::Hazard,
        'H' => Ground::Ladder,
        '=' => Ground::Platform,
        _ => {
            sketch.doors.push(Door { key: Some(key_of(sign)), cost: 1 });
            Ground::Door(sketch.doors.len() - 1)
        }
    }
}

impl Drawing {
    fn cell_of(&self, sign: char) -> usize {
        self.signs.iter().position(|&it| it == sign).unwrap()
    }

    fn at_each(mut self, sign: char, change: impl Fn(&mut Sketch, usize)) -> Self {
        let cells = self.cell_of(sign)..self.signs.len();
        cells.filter(|&it| self.signs[it] == sign).for_each(|it| change(&mut self.sketch, it));
        self
    }

    fn ground(self, sign: char, ground: Ground) -> Self {
        self.at_each(sign, |sketch, cell| sketch.ground[cell] = ground.clone())
    }

    fn item(self, sign: char, item: Item) -> Self {
        self.at_each(sign, |sketch, cell| sketch.items.push((cell, item.clone())))
    }

    /// Adds all that the `others` stand for.
    pub fn with(self, sign: char, others: &str) -> Self {
        self.at_each(sign, |sketch, cell| others.chars().for_each(|it| put(sketch, cell, it)))
    }

    pub fn gate(self, sign: char, when: &str) -> Self {
        self.ground(sign, Ground::Gate(when.into()))
    }

    pub fn exit(self, sign: char, when: &str) -> Self {
        self.ground(sign, Ground::Exit { when: Some(when.into()), walk_over: false })
    }

    pub fn walk_over(self, sign: char, when: Option<&str>) -> Self {
        self.ground(sign, Ground::Exit { when: when.map(Into::into), walk_over: true })
    }

    pub fn teleporter(self, sign: char, to: char) -> Self {
        let to = self.cell_of(to);
        self.ground(sign, Ground::Teleporter { to })
    }

    /// One door, of all the cells with that sign.
    pub fn door(mut self, sign: char, key: Option<char>, cost: u32) -> Self {
        self.sketch.doors.push(Door { key: key.map(key_of), cost });
        let door = Ground::Door(self.sketch.doors.len() - 1);
        self.ground(sign, door)
    }

    pub fn button(self, sign: char, door: char) -> Self {
        let Ground::Door(door) = self.sketch.ground[self.cell_of(door)] else { panic!("no door") };
        self.item(sign, Item::Button { door })
    }

    pub fn key(self, sign: char, key: char, removes: &str) -> Self {
        let removes = removes.chars().map(key_of).collect();
        self.item(sign, Item::Key { key: key_of(key), removes })
    }

    /// Of the signal `s`.
    pub fn switch(self, sign: char, sets: Sets) -> Self {
        self.item(sign, Item::Switch(0, sets))
    }

    /// The signal `s` starts on.
    pub fn on(mut self) -> Self {
        self.sketch.starts_on[0] = true;
        self
    }

    pub fn spending(mut self) -> Self {
        self.sketch.is_spent = [true; 3];
        self
    }

    pub fn holding(mut self, keys: &str) -> Self {
        keys.chars().for_each(|key| self.sketch.held[key_of(key)] += 1);
        self
    }

    pub fn collect_all(mut self) -> Self {
        self.sketch.collect_all = true;
        self
    }

    pub fn gravity(mut self, height: u32, length: u32) -> Self {
        self.sketch.gravity = Some(Jump { height, length });
        self
    }

    pub fn jump_with(mut self, key: char, height: u32, length: u32) -> Self {
        self.sketch.jumps_with_keys.push((key_of(key), Jump { height, length }));
        self
    }

    /// The library's, once it has been found to agree with the twin.
    pub fn report(&self) -> Report {
        println!("{}", self.sketch);
        compare(&EveryPlay::new(&self.sketch, usize::MAX).unwrap())
    }

    #[track_caller]
    fn is(&self, verdict: &str, tour: Option<usize>) {
        let report = self.report();
        assert_eq!((report.answer(), report.tour().map(Walk::steps)), (verdict, tour), "{report}");
    }

    #[track_caller]
    pub fn is_safe(&self, tour: usize) {
        self.is("safe", Some(tour));
    }

    #[track_caller]
    pub fn has_soft_lock(&self, tour: usize) {
        self.is("softlock", Some(tour));
    }

    #[track_caller]
    pub fn is_unfinishable(&self) {
        self.is("unfinishable", None);
    }
}
