//! Dungeons as a generator makes them: rooms on a lattice, joined by a tree and some loops.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const TREASURES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// Rooms along each side.
    pub side: usize,
    /// How often a room grows from the newest one, which makes long wings.
    pub winding: f64,
    /// Passages beyond those of the tree, other than the one-way ones.
    pub loops: usize,
    /// Further loops that are one-way.
    pub ledges: usize,
    pub doors: usize,
    /// Beyond the one that each door has.
    pub spare_keys: usize,
    /// How many names the keys share.
    pub names: usize,
    /// Whether ledges lead back towards the start, as short cuts do, and not just anywhere.
    pub ledges_lead_back: bool,
}

pub struct Dungeon {
    side: usize,
    /// Two rooms side by side, and the cell in the wall between them.
    passages: Vec<(usize, usize, char)>,
    /// Each with its room, and a number that picks its cell there.
    contents: Vec<(usize, usize, char)>,
}

fn neighbours(room: usize, side: usize) -> impl Iterator<Item = usize> {
    let across =
        [room.wrapping_sub(1), room + 1].into_iter().filter(move |n| n / side == room / side);
    across.chain([room.wrapping_sub(side), room + side]).filter(move |&other| other < side * side)
}

impl Dungeon {
    /// Each key lies in a room that was made before its door, so every dungeon's keys go round.
    pub fn new(seed: u64, recipe: Recipe) -> Self {
        let (mut rng, side) = (Pcg64::seed_from_u64(seed), recipe.side);
        let mut rooms = vec![rng.random_range(0..side * side)];
        let mut passages = Vec::new();
        while rooms.len() < side * side {
            let newest = rng.random_bool(recipe.winding).then(|| rooms[rooms.len() - 1]);
            let from = newest.unwrap_or_else(|| *rooms.choose(&mut rng).unwrap());
            let fresh = Vec::from_iter(neighbours(from, side).filter(|to| !rooms.contains(to)));
            if let Some(&to) = fresh.choose(&mut rng) {
                passages.push((from, to, '.'));
                rooms.push(to);
            }
        }
        let age = |room: usize| rooms.iter().position(|&other| other == room).unwrap();
        while passages.len() < rooms.len() - 1 + recipe.loops + recipe.ledges {
            let from = *rooms.choose(&mut rng).unwrap();
            let to = *Vec::from_iter(neighbours(from, side)).choose(&mut rng).unwrap();
            let is_ledge = passages.len() >= rooms.len() - 1 + recipe.loops;
            if passages.iter().any(|&(a, b, _)| [(a, b), (b, a)].contains(&(from, to)))
                || is_ledge && recipe.ledges_lead_back && age(from) < age(to)
            {
                continue;
            }
            let arrow = [['←', '→'], ['↑', '↓']][usize::from(from.abs_diff(to) > 1)];
            passages.push((from, to, if is_ledge { arrow[usize::from(to > from)] } else { '.' }));
        }

        let mut contents = vec![(rooms[0], 0, '@'), (rooms[rooms.len() - 1], 0, '>')];
        let mut lay = |thing: char, rooms: &[usize], rng: &mut Pcg64| {
            let is_empty = |&&room: &&usize| contents.iter().all(|it| it.0 != room);
            let room = **Vec::from_iter(rooms.iter().filter(is_empty)).choose(rng).unwrap();
            contents.push((room, rng.random_range(0..1 << 16), thing));
        };
        let mut locked = Vec::from_iter(2..passages.len() - recipe.ledges);
        locked.shuffle(&mut rng);
        locked.truncate(recipe.doors);
        locked.sort_unstable();
        let name = |number: usize| char::from(b'a' + (number % recipe.names) as u8);
        let mut keys = Vec::from_iter((0..recipe.doors).map(name));
        keys.shuffle(&mut rng);
        for (passage, key) in locked.into_iter().zip(keys) {
            passages[passage].2 = key.to_ascii_uppercase();
            lay(key, &rooms[..rooms.len().min(passage + 1)], &mut rng);
        }
        (0..recipe.spare_keys).for_each(|number| lay(name(number), &rooms, &mut rng));
        (0..TREASURES).for_each(|_| lay('$', &rooms, &mut rng));
        Self { side, passages, contents }
    }

    /// With rooms of `room` × `room` cells. The start and the exit are in a corner.
    pub fn drawn(&self, room: usize) -> String {
        let (pitch, side) = (room + 1, self.side * (room + 1) + 1);
        let floor = |x, y| if x % pitch == 0 || y % pitch == 0 { '#' } else { '.' };
        let mut rows: Vec<Vec<char>> =
            (0..side).map(|y| (0..side).map(|x| floor(x, y)).collect()).collect();
        let corner = |id: usize| [id % self.side, id / self.side].map(|at| at * pitch + 1);
        for &(id, spot, thing) in &self.contents {
            let [x, y] = corner(id);
            rows[y + spot / room % room][x + spot % room] = thing;
        }
        for &(from, to, cell) in &self.passages {
            let ([x, y], middle) = (corner(from.max(to)), (room - 1) / 2);
            let is_across = from.abs_diff(to) == 1;
            *if is_across { &mut rows[y + middle][x - 1] } else { &mut rows[y - 1][x + middle] } =
                cell;
        }
        rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
    }
}

impl Recipe {
    /// 81 rooms with 8 doors and four loops, of which `ledges` are one-way.
    pub fn small(names: usize, ledges: usize) -> Self {
        let (side, winding, loops, doors) = (9, 0.8, 4 - ledges, 8);
        Self { side, winding, loops, ledges, doors, spare_keys: 0, names, ledges_lead_back: false }
    }

    /// 64 to 196 rooms with 20 doors and 4 to 6 ledges, and all else left to chance.
    pub fn large(seed: u64, names: usize) -> Self {
        let mut rng = Pcg64::seed_from_u64(!seed);
        Self {
            side: rng.random_range(8..=14),
            winding: *[0.5, 0.8, 0.95].choose(&mut rng).unwrap(),
            loops: *[0, 4, 8, 16].choose(&mut rng).unwrap(),
            ledges: rng.random_range(4..=6),
            doors: 20,
            spare_keys: *[0, 0, 2].choose(&mut rng).unwrap(),
            names,
            ledges_lead_back: rng.random_bool(0.5),
        }
    }
}
