//! All that is within reach when no key is ever spent, in one flood.
//!
//! The flood never restarts: a locked door joins its key's waiting list, and the key releases the
//! list. So each cell is reached once, however long the chain of keys.
//!
//! Floor spreads 64 cells at a time, along the bits of a word. So do treasures, and the letters
//! that are known to be no news and no obstacle. Only the other cells are looked at one by one.

use super::layout::{Cell, Ground, Item, Level};
use super::letters::{EXIT, FIRST_DOOR, FIRST_KEY, FLOOR, TREASURE};
use super::movement::Place;
use crate::grid::set_bits;
use crate::{Interrupt, Result};

const WORDS_BETWEEN_POLLS: u32 = 1 << 14;

/// 64 cells of a row.
#[derive(Clone, Copy, Default)]
struct Word {
    /// Cells, not yet reached, that the flood crosses freely.
    open: u64,
    /// Cells that need a look when the flood touches them.
    special: u64,
    /// Cells that the flood has touched since the word's last turn. It is on the stack if any has.
    offered: u64,
    /// The treasures of a text level, which are crossed as floor is and counted at the end.
    treasures: u64,
}

/// What opens doors: each of the level's keys, then a lock for each built door, which buttons turn.
type Lock = usize;

/// When a key that is found takes effect.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unlock {
    /// When the flood runs dry, which divides the level into spheres.
    BySphere,
    /// Few doors wait, but the spheres mean nothing.
    AtOnce,
}

struct KeyFlood<'a, F> {
    level: &'a Level,
    /// Each row ends with an empty word, and an empty row lies above and below.
    words: Vec<Word>,
    stride: usize,
    /// The words with offered cells. Taking the newest keeps the work in the cache.
    stack: Vec<u32>,
    is_turned: Vec<bool>,
    is_found: Vec<bool>,
    /// The locks found in this sphere.
    found: Vec<Lock>,
    waiting: Vec<Vec<Cell>>,
    /// By teleporter: whether the player has stood on it.
    has_landed: Vec<bool>,
    /// A bit for the code of each key that has been found, and of each door that has been opened.
    crossable: u64,
    sphere: u32,
    /// Those of custom tiles.
    treasures: usize,
    mark: F,
}

/// Floods the level, and returns the number of treasures reached.
///
/// `mark(first, cells, sphere)` hears of reached cells, as bits that count from the cell `first`.
pub(super) fn flood(
    level: &Level,
    held: &[u32],
    unlock: Unlock,
    interrupt: &Interrupt,
    mark: impl FnMut(Cell, u64, u32),
) -> Result<usize> {
    let mut is_turned: Vec<bool> = held.iter().map(|&count| count > 0).collect();
    is_turned.resize(held.len() + level.doors.len(), false);
    let stride = level.width.div_ceil(64) as usize + 1;
    let mut flood = KeyFlood {
        level,
        words: words_of(level, stride),
        stride,
        stack: Vec::new(),
        is_found: is_turned.clone(),
        found: Vec::new(),
        waiting: vec![Vec::new(); is_turned.len()],
        is_turned,
        has_landed: vec![false; level.teleporters.len()],
        crossable: 0,
        sphere: 0,
        treasures: 0,
        mark,
    };
    match level.start {
        Some(start) => flood.arrive(start),
        None => flood.leave(level.start_place()),
    }
    let mut turns = 0u32;
    loop {
        while let Some(index) = flood.stack.pop() {
            flood.spread(index as usize);
            if unlock == Unlock::AtOnce && !flood.found.is_empty() {
                flood.turn_found_locks();
            }
            turns = turns.wrapping_add(1);
            if turns.is_multiple_of(WORDS_BETWEEN_POLLS) {
                interrupt.check()?;
            }
        }
        if flood.found.is_empty() {
            let taken = |word: &Word| (word.treasures & !word.open).count_ones() as usize;
            return Ok(flood.treasures + flood.words.iter().map(taken).sum::<usize>());
        }
        flood.turn_found_locks();
    }
}

fn words_of(level: &Level, stride: usize) -> Vec<Word> {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    // Codes are below 128, so adding to all eight at once carries into each one's top bit only.
    let at_least = |codes: u64, least: u8| {
        let tops = (codes + ONES * u64::from(128 - least)) >> 7 & ONES;
        tops.wrapping_mul(0x0102_0408_1020_4080) >> 56
    };
    let mut words = vec![Word::default(); stride * (level.height as usize + 2)];
    let rows = level.codes.chunks(level.width as usize);
    for (row, words) in rows.zip(words[stride..].chunks_mut(stride)) {
        for (codes, word) in row.chunks(64).zip(words) {
            let mut padded = [0; 64];
            padded[..codes.len()].copy_from_slice(codes);
            for (group, &eight) in padded.as_chunks().0.iter().enumerate() {
                let from = |least| at_least(u64::from_le_bytes(eight), least) << (8 * group);
                word.open |= from(FLOOR);
                word.treasures |= from(TREASURE);
                word.special |= from(FIRST_KEY);
            }
            word.treasures &= !word.special;
            word.open &= !word.special;
        }
    }
    words
}

/// The runs of `open` that hold a bit of `seeds`.
#[inline]
fn runs(seeds: u64, open: u64) -> u64 {
    let mut reached = seeds & open;
    // A carry runs to the top of each run, and doubling steps come back down.
    reached |= (open ^ open.wrapping_add(reached)) & open;
    let mut clear = open;
    for step in [1, 2, 4, 8, 16, 32] {
        reached |= reached >> step & clear;
        clear &= clear >> step;
    }
    reached
}

impl<F: FnMut(Cell, u64, u32)> KeyFlood<'_, F> {
    fn spread(&mut self, index: usize) {
        let (row, column) = (index as u32 / self.stride as u32, index as u32 % self.stride as u32);
        let first = (row - 1) * self.level.width + column * 64;
        let mut offered = std::mem::take(&mut self.words[index].offered);
        let mut reached = 0;
        self.open_crossable(index, first);
        while offered != 0 {
            let word = &mut self.words[index];
            let run = runs(offered, word.open);
            let touched = (offered | run << 1 | run >> 1) & word.special;
            word.open &= !run;
            word.special &= !touched;
            reached |= run;
            offered = 0;
            for bit in set_bits(touched) {
                offered |= u64::from(self.touch(first + bit)) << bit;
            }
            self.words[index].open |= offered;
        }
        (self.mark)(first, reached, self.sphere);
        self.offer(index - self.stride, reached);
        self.offer(index + self.stride, reached);
        self.offer(index - 1, reached << 63);
        self.offer(index + 1, reached >> 63);
    }

    /// Makes floor of a word's crossable letters. Having no branch for each, it is far quicker than
    /// touching them.
    #[inline]
    fn open_crossable(&mut self, index: usize, first: Cell) {
        let (word, codes) = (&mut self.words[index], &self.level.codes[first as usize..]);
        let is_crossable = |bit: u32| self.crossable >> codes[bit as usize].min(63) & 1;
        let opened =
            set_bits(word.special).fold(0, |opened, bit| opened | is_crossable(bit) << bit);
        word.open |= opened;
        word.special &= !opened;
    }

    #[inline]
    fn offer(&mut self, index: usize, cells: u64) {
        let word = &mut self.words[index];
        let fresh = cells & (word.open | word.special);
        if fresh != 0 && word.offered == 0 {
            self.stack.push(index as u32);
        }
        word.offered |= fresh;
    }

    fn locate(&self, cell: Cell) -> (usize, u64) {
        let pos = self.level.pos(cell);
        ((pos.y as usize + 1) * self.stride + pos.x as usize / 64, 1 << (pos.x % 64))
    }

    /// Looks at a special cell, and says whether the flood crosses it as it does floor.
    #[inline]
    fn touch(&mut self, cell: Cell) -> bool {
        let code = self.level.codes[cell as usize];
        match code {
            FIRST_KEY..FIRST_DOOR => self.find((code - FIRST_KEY).into()),
            FIRST_DOOR..EXIT if self.opens(cell, [(code - FIRST_DOOR).into()]) => {}
            FIRST_DOOR..EXIT => return false,
            _ => return self.touch_tile(cell),
        }
        self.crossable |= 1 << code;
        true
    }

    fn touch_tile(&mut self, cell: Cell) -> bool {
        let level = self.level;
        let Some(place) = level.entering(cell) else { return false };
        let ground = level.tile(cell).ground;
        if let Ground::Door { key, built } = ground {
            let buttons = built.map(|door| level.key_names.len() + door);
            if !self.opens(cell, key.into_iter().chain(buttons)) {
                return false;
            }
        }
        let crosses = matches!(ground, Ground::Floor | Ground::Door { .. });
        if !crosses {
            self.leave(place);
        }
        self.pick_up(cell);
        crosses
    }

    /// Whether one of `locks` is turned. If none is, the door waits for each.
    #[inline]
    fn opens(&mut self, door: Cell, locks: impl IntoIterator<Item = Lock> + Clone) -> bool {
        let opens = locks.clone().into_iter().any(|lock| self.is_turned[lock]);
        if !opens {
            locks.into_iter().for_each(|lock| self.waiting[lock].push(door));
        }
        opens
    }

    fn leave(&mut self, place: Place) {
        self.level.steps_from(place, |next| self.arrive(next));
    }

    /// Offers the place's cell. But a word has only one bit for a teleporter, which stands for
    /// stepping into it, so having landed on one is dealt with here.
    fn arrive(&mut self, place: Place) {
        let Some(cell) = self.level.cell_of(place) else { return };
        match self.level.ground_of(place) {
            Ground::Teleporter(id) if place == cell => {
                if !std::mem::replace(&mut self.has_landed[id], true) {
                    self.pick_up(cell);
                    self.leave(place);
                }
            }
            _ => {
                let (index, bit) = self.locate(cell);
                self.offer(index, bit);
            }
        }
    }

    fn pick_up(&mut self, cell: Cell) {
        let level = self.level;
        (self.mark)(cell, 1, self.sphere);
        for item in &level.tile(cell).items {
            match *item {
                Item::Treasure(_) => self.treasures += 1,
                Item::Key(key) => self.find(key),
                Item::Button(id) => {
                    let doors = &level.buttons[id].doors;
                    doors.iter().for_each(|door| self.find(level.key_names.len() + door));
                }
                _ => unreachable!("a level with mechanics has a flood of its own"),
            }
        }
    }

    #[inline]
    fn find(&mut self, lock: Lock) {
        if !std::mem::replace(&mut self.is_found[lock], true) {
            self.found.push(lock);
        }
    }

    fn turn_found_locks(&mut self) {
        self.sphere += 1;
        for lock in std::mem::take(&mut self.found) {
            for door in std::mem::take(&mut self.waiting[lock]) {
                if !self.was_released(door) {
                    let (index, bit) = self.locate(door);
                    self.words[index].special |= bit;
                    self.offer(index, bit);
                }
            }
            self.is_turned[lock] = true;
        }
    }

    /// A door with both a key and a button waits in two lists, and must come back only once.
    #[inline]
    fn was_released(&self, door: Cell) -> bool {
        !self.level.buttons.is_empty()
            && matches!(self.level.tile(door).ground, Ground::Door { key: Some(key), built: Some(id) }
                if self.is_turned[key] || self.is_turned[self.level.key_names.len() + id])
    }
}
