//! The alphabet of text levels, which is also how cells are stored: a byte each.

use std::sync::{Arc, LazyLock};

use super::layout::{Cell, Ground, Item, Level, Tile};
use super::terms::Settings;
use crate::Heading;

pub(super) const WALL: u8 = 0;
pub(super) const FLOOR: u8 = 1;
pub(super) const TREASURE: u8 = 2;
pub(super) const FIRST_KEY: u8 = 3;
pub(super) const FIRST_DOOR: u8 = FIRST_KEY + 26;
pub(super) const EXIT: u8 = FIRST_DOOR + 26;
const FIRST_ARROW: u8 = EXIT + 1;
/// A cell whose tile is kept in the level's own table.
pub(super) const CUSTOM: u8 = 0x7F;

/// In the order of [`Heading::FOUR`].
const ARROWS: [char; 4] = ['↑', '→', '↓', '←'];

#[inline]
pub(super) fn is_special(code: u8) -> bool {
    code > FLOOR
}

/// The arrow that stands for one-way floor of a straight heading.
pub(crate) fn arrow(heading: Heading) -> char {
    ARROWS[heading as usize / 2]
}

#[inline]
pub(super) fn tile(code: u8) -> &'static Tile {
    static TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| {
        let tile = |ground, name: char, items| Tile { ground, name: name_of(name), items };
        let mut tiles = vec![
            tile(Ground::Wall, '#', vec![]),
            tile(Ground::Floor, '.', vec![]),
            tile(Ground::Floor, '.', vec![Item::Treasure(name_of('$'))]),
        ];
        tiles.extend((0..26).map(|key| tile(Ground::Floor, '.', vec![Item::Key(key)])));
        for (key, letter) in ('A'..='Z').enumerate() {
            tiles.push(tile(Ground::Door { key: Some(key), built: None }, letter, vec![]));
        }
        tiles.push(tile(Ground::Exit, '>', vec![]));
        tiles.extend(Heading::FOUR.map(|way| tile(Ground::OneWay(way), arrow(way), vec![])));
        tiles
    });
    &TILES[usize::from(code)]
}

fn name_of(letter: char) -> Arc<str> {
    letter.encode_utf8(&mut [0; 4]).into()
}

/// A level that is being read from text, a row at a time.
#[derive(Default)]
pub(crate) struct Letters {
    codes: Vec<u8>,
    start: Option<Cell>,
}

impl Letters {
    pub(crate) fn with_capacity(cells: usize) -> Self {
        Self { codes: Vec::with_capacity(cells), start: None }
    }

    /// Adds a row of `*`, `.`, `$` and letters. If it holds anything else, adds none of it and
    /// returns false.
    pub(crate) fn push_plain_row(&mut self, row: &[u8]) -> bool {
        // Arithmetic rather than a table, so that the compiler does it a vector at a time.
        let code_of = |byte: u8| {
            let (key, door) = (byte.wrapping_sub(b'a'), byte.wrapping_sub(b'A'));
            let mut code = CUSTOM;
            code = if key < 26 { key.wrapping_add(FIRST_KEY) } else { code };
            code = if door < 26 { door.wrapping_add(FIRST_DOOR) } else { code };
            code = if byte == b'*' { WALL } else { code };
            code = if byte == b'.' { FLOOR } else { code };
            if byte == b'$' { TREASURE } else { code }
        };
        let first = self.codes.len();
        self.codes.extend(row.iter().map(|&byte| code_of(byte)));
        let is_plain = !self.codes[first..].contains(&CUSTOM);
        if !is_plain {
            self.codes.truncate(first);
        }
        is_plain
    }

    /// Adds one cell, or returns false if `letter` means nothing. The last `@` is the start.
    pub(crate) fn push(&mut self, letter: char) -> bool {
        let code = match letter {
            '#' | '*' => WALL,
            '.' | '@' => FLOOR,
            '$' => TREASURE,
            '>' => EXIT,
            'a'..='z' => FIRST_KEY + (letter as u8 - b'a'),
            'A'..='Z' => FIRST_DOOR + (letter as u8 - b'A'),
            _ => match ARROWS.iter().position(|&arrow| arrow == letter) {
                Some(way) => FIRST_ARROW + way as u8,
                None => return false,
            },
        };
        if letter == '@' {
            self.start = Some(self.codes.len() as Cell);
        }
        self.codes.push(code);
        true
    }

    /// The caller has checked the size, and that the cells fill whole rows.
    pub(crate) fn finish(self, width: u32, settings: Settings) -> Level {
        let key_names = ('a'..='z').map(name_of).collect();
        let plain = Level::of_codes(width, self.codes, settings);
        Level { start: self.start, key_names, is_lettered: true, ..plain }
    }
}
