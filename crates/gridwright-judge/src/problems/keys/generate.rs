//! Buildings, keys and doors.

use super::{Board, Building, DOCUMENT, FLOOR, Keys, WALL};
use crate::problems::Generated;
use crate::rng::Rng;

const MOST_BUILDINGS: usize = 100;
const LARGEST: usize = 100;

fn alphabet() -> Vec<u8> {
    (b'a'..=b'z').collect()
}

fn drawn(rows: &[&[u8]], held: &[u8]) -> Building {
    let plan = Board::from_fn(rows[0].len(), rows.len(), |x, y| rows[y][x]);
    Building { plan, held: held.into() }
}

fn filled(side: usize, at: impl FnMut(usize, usize) -> u8) -> Building {
    Building { plan: Board::from_fn(side, side, at), held: Vec::new() }
}

fn symbol(rng: &mut Rng, letters: &[u8]) -> u8 {
    match rng.below(10) {
        0..3 => FLOOR,
        3..5 => DOCUMENT,
        5..7 => *rng.pick(letters),
        _ => rng.pick(letters).to_ascii_uppercase(),
    }
}

/// The border is often nearly all wall, since otherwise doors seldom matter.
fn building(rng: &mut Rng, width: usize, height: usize, letters: &[u8]) -> Building {
    let (inner_walls, outer_walls) = (rng.within(0..=45), *rng.pick(&[30, 60, 80, 90]));
    let plan = Board::from_fn(width, height, |x, y| {
        let on_border = x == 0 || y == 0 || x + 1 == width || y + 1 == height;
        let is_wall = rng.percent(if on_border { outer_walls } else { inner_walls });
        if is_wall { WALL } else { symbol(rng, letters) }
    });
    let chance = *rng.pick(&[0, 0, 30, 60]);
    Building { plan, held: letters.iter().copied().filter(|_| rng.percent(chance)).collect() }
}

/// For each letter, its key found, held and missing.
pub fn each_letter(letters: &[u8]) -> Keys {
    let ways = |key: u8| {
        let behind_door = [key.to_ascii_uppercase(), DOCUMENT, WALL];
        let others: Vec<u8> = alphabet().into_iter().filter(|&other| other != key).collect();
        [
            drawn(&[b"***", &behind_door, &[WALL, WALL, key]], b""),
            drawn(&[b"***", &behind_door, b"***"], &[key]),
            drawn(&[b"***", &behind_door, b"***"], &others),
        ]
    };
    Keys(letters.iter().copied().flat_map(ways).collect())
}

/// For each cell of a small building's border, the only way in, or the only key, is there.
fn all_round_the_border(symbol: u8, held: &[u8]) -> Keys {
    let border = (0..16).filter(|cell| ![5, 6, 9, 10].contains(cell));
    let buildings = border.map(|cell| {
        let mut building = drawn(&[b"****", b"*$$*", b"*$$*", b"****"], held);
        if symbol.is_ascii_lowercase() {
            building = drawn(&[b"****", b"*BB*", b"*B$*", b"****"], held);
            building.plan.cells[if cell == 11 { 14 } else { 11 }] = symbol.to_ascii_uppercase();
        }
        building.plan.cells[cell] = symbol;
        building
    });
    Keys(buildings.collect())
}

/// Several doors of one letter are passed on the way to their key, whichever way a search leans.
fn doors_before_their_key() -> Keys {
    let corridor =
        drawn(&[b"******", b"*$*$**", b"*A*A**", b"....a*", b"*A*A**", b"*$*$**", b"******"], b"");
    let lying = [corridor.plan.half_turned(), corridor.plan.clone()];
    let plans = lying.into_iter().flat_map(|plan| [plan.transposed(), plan]);
    Keys(plans.map(|plan| Building { plan, held: Vec::new() }).collect())
}

/// Cells off one corridor, each locked, with the key to the cell before it and a document.
fn chain(letters: &[u8]) -> Building {
    let mut building = drawn(&[&[WALL; 55][..]; 6], b"");
    let cells = &mut building.plan.cells;
    cells[55..109].fill(FLOOR);
    cells[108] = letters[0];
    for (index, key) in letters.iter().enumerate() {
        let door = 2 * 55 + 51 - 2 * index;
        cells[door] = key.to_ascii_uppercase();
        cells[door + 55] = letters.get(index + 1).copied().unwrap_or(FLOOR);
        cells[door + 110] = DOCUMENT;
    }
    building
}

pub fn long_chain() -> Keys {
    Keys(vec![chain(&alphabet())])
}

/// The same chain at the far end of a largest hall.
fn hall_with_chain(rng: &mut Rng) -> Building {
    let mut letters = alphabet();
    rng.shuffle(&mut letters);
    let chain = chain(&letters).plan;
    filled(LARGEST, |x, y| {
        match (x.checked_sub(LARGEST - chain.width), y.checked_sub(LARGEST / 2)) {
            (Some(x), Some(y)) if y < chain.height => chain.at(x, y),
            _ => FLOOR,
        }
    })
}

pub fn littered_with_keys(count: usize) -> Keys {
    Keys(vec![filled(LARGEST, |x, y| if x == y { DOCUMENT } else { b'a' + (x % 26) as u8 }); count])
}

impl Generated for Keys {
    const MAX_SIDE: usize = LARGEST;
    const KILLERS: &str = include_str!("killers.txt");

    fn random(rng: &mut Rng, side: usize) -> Self {
        let mut letters = alphabet();
        rng.shuffle(&mut letters);
        letters.truncate(rng.within(1..=side.max(2)));
        let count = if side > 30 { 2 } else { *rng.pick(&[1, 2, 3, side]) };
        let buildings = (0..count).map(|_| {
            let (width, height) = (rng.within(2..=side.max(2)), rng.within(2..=side.max(2)));
            building(rng, width, height, &letters)
        });
        Keys(buildings.collect())
    }

    fn mutated(&self, rng: &mut Rng) -> Self {
        let (mut case, index) = (self.clone(), rng.below(self.0.len()));
        let plan = &mut case.0[index].plan;
        match rng.below(12) {
            0 => case.swap_letters(b'a', *rng.pick(&alphabet())),
            1 => case.0.extend(Self::random(rng, 4).0),
            2 => *plan = plan.transposed(),
            3 => *plan = plan.half_turned(),
            4 => *plan = plan.stretched(rng, true, false),
            5 => *plan = plan.stretched(rng, false, true),
            _ => {
                let cell = rng.below(plan.cells.len());
                plan.cells[cell] = if rng.percent(25) { WALL } else { symbol(rng, b"abc") };
            }
        }
        case
    }

    fn edges(rng: &mut Rng) -> Vec<(String, Self)> {
        let one = |building| Keys(vec![building]);
        let backwards: Vec<u8> = alphabet().into_iter().rev().collect();
        let smallest = [b"****", b"....", b"$$$$", b"aA$B", b"ZZZZ"]
            .map(|it| drawn(&[&it[..2], &it[2..]], b""));
        let shrinking = (2..=12)
            .rev()
            .map(|side| filled(side, |_, _| if side % 2 == 0 { DOCUMENT } else { WALL }));
        let snake = filled(LARGEST, |x, y| match (x, y) {
            (0, 1) => FLOOR,
            (0 | 99, _) | (_, 0 | 99) => WALL,
            _ if y % 2 == 1 || x == if y % 4 == 2 { 98 } else { 1 } => DOCUMENT,
            _ => WALL,
        });
        let locked = filled(LARGEST, |x, y| match (x, y) {
            (99, 99) => b'z',
            _ if (x + y) % 2 == 0 => DOCUMENT,
            _ => b'Z',
        });
        let edges = [
            ("smallest", Keys(smallest.into())),
            ("first-and-last-letter", each_letter(b"az")),
            ("each-letter", each_letter(&alphabet())),
            ("border-floor", all_round_the_border(FLOOR, b"")),
            ("border-document", all_round_the_border(DOCUMENT, b"")),
            ("border-key", all_round_the_border(b'a', b"")),
            ("border-door-locked", all_round_the_border(b'A', b"")),
            ("border-door-held", all_round_the_border(b'A', b"a")),
            ("doors-before-their-key", doors_before_their_key()),
            ("all-keys-held", one(Building { held: backwards.clone(), ..chain(&alphabet()) })),
            ("chain-a-to-z", long_chain()),
            ("chain-z-to-a", one(chain(&backwards))),
            ("ever-smaller", Keys(shrinking.collect())),
            ("widest", one(building(rng, LARGEST, 2, b"abc"))),
            ("tallest", one(building(rng, 2, LARGEST, b"abc"))),
            (
                "most-cases",
                Keys((0..MOST_BUILDINGS).map(|_| building(rng, 5, 4, b"abz")).collect()),
            ),
            ("documents-largest", one(filled(LARGEST, |_, _| DOCUMENT))),
            ("snake-largest", one(snake)),
            ("doors-largest", one(locked)),
            ("keys-largest", littered_with_keys(4)),
            (
                "random-largest",
                Keys((0..2).map(|_| building(rng, LARGEST, LARGEST, &backwards)).collect()),
            ),
            ("chains-largest", Keys((0..MOST_BUILDINGS).map(|_| hall_with_chain(rng)).collect())),
        ];
        edges.into_iter().map(|(name, case)| (name.into(), case)).collect()
    }
}
