//! Small random levels, dense in the things that make plays differ.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::sketch::{Ground, Item, Sketch};

const MOST_DOORS: usize = 8;
/// Each key that can be walked past doubles the states of the plain search.
const MOST_DOORS_IN_HALLS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Anything anywhere.
    Scatter,
    /// Rooms of one cell, with a wall, floor, door or one-way cell between neighbours.
    Rooms,
    /// Rooms of 2 × 2 cells, in which a player can walk past a key, with about as many keys as doors.
    Halls,
    /// A few long rows, which cross the flood's words.
    Long,
}

struct Maker {
    rng: Pcg64,
    sketch: Sketch,
    names: usize,
    one_way: f64,
}

pub fn sketch(seed: u64, style: Style, is_built: bool) -> Sketch {
    let mut rng = Pcg64::seed_from_u64(seed);
    let names = *[1, 1, 2, 3].choose(&mut rng).unwrap();
    let one_way = *[0.0, 0.0, 0.08, 0.25].choose(&mut rng).unwrap();
    let spends = *[0.0, 0.6, 1.0, 1.0].choose(&mut rng).unwrap();
    let sketch = Sketch {
        held: [(); 3].map(|()| *[0, 0, 0, 0, 1, 1, 2].choose(&mut rng).unwrap()),
        is_spent: [(); 3].map(|()| rng.random_bool(spends)),
        collect_all: rng.random_bool(0.3),
        is_built,
        ..Sketch::default()
    };
    let mut maker = Maker { rng, sketch, names, one_way };
    match style {
        Style::Scatter => maker.scatter(),
        Style::Rooms => maker.rooms(),
        Style::Halls => maker.halls(),
        Style::Long => maker.long(),
    }
    maker.furnish(style);
    maker.sketch
}

impl Maker {
    fn fill(&mut self, width: usize, height: usize) {
        (self.sketch.width, self.sketch.ground) = (width, vec![Ground::Wall; width * height]);
    }

    fn open(&mut self, cell: usize, door: f64) {
        self.sketch.ground[cell] = if self.rng.random_bool(self.one_way) {
            Ground::OneWay(self.rng.random_range(0..4))
        } else if self.rng.random_bool(door) && self.sketch.doors.len() < MOST_DOORS {
            let is_gate = self.sketch.is_built && self.rng.random_bool(0.15);
            self.sketch.doors.push((!is_gate).then(|| self.rng.random_range(0..self.names)));
            Ground::Door(self.sketch.doors.len() - 1)
        } else {
            Ground::Floor
        };
    }

    fn scatter(&mut self) {
        let (width, height) = (self.rng.random_range(2..=7), self.rng.random_range(1..=5));
        self.fill(width, height);
        let walls = self.rng.random_range(0.0..0.35);
        for cell in 0..width * height {
            if !self.rng.random_bool(walls) {
                self.open(cell, 0.25);
            }
        }
    }

    fn long(&mut self) {
        let width = *[63, 64, 65, 127, 128, 129, 200].choose(&mut self.rng).unwrap();
        let height = self.rng.random_range(1..=4);
        self.fill(width, height);
        self.one_way /= 8.0;
        for cell in 0..width * height {
            let is_at_seam = matches!(cell % width % 64, 0 | 63);
            if !self.rng.random_bool(0.04 * (height - 1) as f64) {
                self.open(cell, if is_at_seam { 0.4 } else { 0.005 });
            }
        }
    }

    /// A tree of passages joins the rooms, and a few more make loops.
    fn rooms(&mut self) {
        let (columns, rows) = (self.rng.random_range(2..=5), self.rng.random_range(1..=3));
        let width = 2 * columns - 1;
        self.fill(width, 2 * rows - 1);
        let rooms = (0..rows).flat_map(|y| (0..columns).map(move |x| 2 * y * width + 2 * x));
        let mut passages = Vec::new();
        for room in rooms {
            self.sketch.ground[room] = Ground::Floor;
            for way in [1, 2] {
                let passage = self.sketch.beside(room, way);
                passages.extend(passage.map(|passage| (room, passage, way)));
            }
        }
        passages.shuffle(&mut self.rng);
        let mut part: Vec<usize> = (0..self.sketch.ground.len()).collect();
        let loops = *[0.0, 0.3, 0.8].choose(&mut self.rng).unwrap();
        for (room, passage, way) in passages {
            let (here, there) = (part[room], part[2 * passage - room]);
            if here != there || self.rng.random_bool(loops) {
                part.iter_mut().filter(|part| **part == there).for_each(|part| *part = here);
                self.open(passage, 0.55);
                if let Ground::OneWay(heading) = &mut self.sketch.ground[passage] {
                    *heading = (way + 2 * (*heading % 2)) % 4;
                }
            }
        }
    }

    /// Only the passages that make loops are one-way, so that most levels turn on their keys.
    fn halls(&mut self) {
        let (columns, rows) = *[(2, 2), (3, 2), (3, 2), (4, 2)].choose(&mut self.rng).unwrap();
        let width = 3 * columns - 1;
        self.fill(width, 3 * rows - 1);
        self.sketch.is_spent = [true, true, self.rng.random_bool(0.5)];
        self.sketch.held = [self.sketch.held[0], 0, 0];
        self.one_way = 0.0;
        let mut passages = Vec::new();
        for room in 0..columns * rows {
            let (x, y) = (room % columns, room / columns);
            let corner = 3 * y * width + 3 * x;
            for cell in [0, 1, width, width + 1] {
                self.sketch.ground[corner + cell] = Ground::Floor;
            }
            let along = self.rng.random_range(0..2);
            passages.extend((x + 1 < columns).then_some((room, 1, corner + 2 + along * width, 1)));
            passages.extend((y + 1 < rows).then_some((
                room,
                columns,
                corner + 2 * width + along,
                2,
            )));
        }
        passages.shuffle(&mut self.rng);
        let mut part = Vec::from_iter(0..columns * rows);
        for (room, onward, cell, way) in passages {
            let (here, there) = (part[room], part[room + onward]);
            part.iter_mut().filter(|part| **part == there).for_each(|part| *part = here);
            if here != there || self.rng.random_bool(0.25) {
                self.open(
                    cell,
                    if self.sketch.doors.len() < MOST_DOORS_IN_HALLS { 0.6 } else { 0.0 },
                );
            } else if self.rng.random_bool(0.5) {
                self.sketch.ground[cell] =
                    Ground::OneWay((way + 2 * self.rng.random_range(0..2)) % 4);
            }
        }
    }

    fn furnish(&mut self, style: Style) {
        let mut free: Vec<usize> = self.sketch.cells_of(Ground::Floor).collect();
        free.shuffle(&mut self.rng);
        self.sketch.start = free.pop_if(|_| self.rng.random_bool(0.85));
        for _ in 0..*[0, 1, 1, 1, 2].choose(&mut self.rng).unwrap() {
            free.pop().into_iter().for_each(|cell| self.sketch.ground[cell] = Ground::Exit);
        }
        if self.sketch.is_built {
            self.add_machines(&mut free);
            // Items may share a cell, and lie on one-way floor or under the start.
            free.extend(free.first().copied().into_iter().chain(self.sketch.start));
            free.extend((0..4).flat_map(|way| self.sketch.cells_of(Ground::OneWay(way))));
            free.shuffle(&mut self.rng);
        }
        let is_stocked = matches!(style, Style::Halls);
        let mut items =
            vec![Item::Treasure; self.rng.random_range(0..=if is_stocked { 1 } else { 3 })];
        items.extend(
            self.sketch.doors.iter().flatten().filter(|_| is_stocked).copied().map(Item::Key),
        );
        for _ in 0..self.rng.random_range(if is_stocked { 0..=1 } else { 1..=5 }) {
            items.push(Item::Key(self.rng.random_range(0..self.names)));
        }
        items.shuffle(&mut self.rng);
        self.sketch.items.extend(free.into_iter().zip(items));
    }

    /// Wide doors, teleporters and buttons.
    fn add_machines(&mut self, free: &mut Vec<usize>) {
        let Self { rng, sketch, .. } = self;
        for door in 0..sketch.doors.len() {
            let first = sketch.cells_of(Ground::Door(door)).next().unwrap();
            let second = sketch.beside(first, rng.random_range(0..4));
            if let Some(cell) = second.filter(|&cell| sketch.ground[cell] == Ground::Wall)
                && rng.random_bool(0.3)
            {
                sketch.ground[cell] = Ground::Door(door);
            }
        }
        let can_land = |ground| !matches!(ground, Ground::Wall | Ground::Door(_));
        let landings: Vec<usize> =
            (0..sketch.ground.len()).filter(|&cell| can_land(sketch.ground[cell])).collect();
        for _ in 0..*[0, 0, 1, 2].choose(rng).unwrap() {
            let Some(from) = free.pop() else { break };
            let back = free.pop_if(|_| rng.random_bool(0.4));
            back.into_iter().for_each(|back| sketch.ground[back] = Ground::Teleporter { to: from });
            let to = back.unwrap_or(*landings.choose(rng).unwrap());
            sketch.ground[from] = Ground::Teleporter { to };
        }
        let spots: Vec<usize> = sketch.cells_of(Ground::Wall).chain(free.iter().copied()).collect();
        for door in 0..sketch.doors.len() {
            let chance = if sketch.doors[door].is_some() { 0.12 } else { 0.8 };
            if let Some(&cell) = spots.choose(rng).filter(|_| rng.random_bool(chance)) {
                let other = rng.random_bool(0.2).then(|| rng.random_range(0..sketch.doors.len()));
                sketch.items.push((cell, Item::Button([door].into_iter().chain(other).collect())));
            }
        }
    }
}
