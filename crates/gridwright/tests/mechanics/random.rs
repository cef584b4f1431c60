//! Small random levels, each dense in a few mechanics.

use gridwright::level::Sets;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::sketch::{Door, Ground, Item, Jump, KEYS, PLATES, SOUTH, SWITCHES, Sketch};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Anything anywhere, seen from above.
    Mixed,
    /// Blocks and targets in an open room, and little else.
    Blocks,
    /// Switches, plates, keys and gates in narrow passages.
    Signals,
    SideView,
    /// Many treasures among one-way cells and ice, for an exit that may ask for them all.
    Hoard,
    /// Likewise among ledges.
    SideHoard,
}

/// The signal of a plate that no condition names.
const IDLE: usize = 2;

struct Maker {
    rng: Pcg64,
    sketch: Sketch,
    /// Scales the chance of each mechanic.
    variety: f64,
}

pub fn sketch(seed: u64, style: Style) -> Sketch {
    let mut rng = Pcg64::seed_from_u64(seed);
    let variety = match style {
        Style::Mixed | Style::SideView => *[0.6, 1.0, 1.6].choose(&mut rng).unwrap(),
        _ => *[0.0, 0.4, 0.8].choose(&mut rng).unwrap(),
    };
    let mut maker = Maker { rng, sketch: Sketch::default(), variety };
    match style {
        Style::Mixed | Style::Hoard => maker.room(3..=7, 1..=4, 0.25),
        Style::Blocks => maker.room(3..=6, 3..=5, 0.15),
        Style::Signals => maker.room(4..=9, 1..=3, 0.3),
        Style::SideView | Style::SideHoard => maker.side_view(),
    }
    maker.lay_ground(style);
    maker.furnish(style);
    maker.wire();
    // Keys and doors alone have an engine and a twin of their own. An idle plate keeps a level from them.
    let idle = maker.cell_where(can_hold_item).filter(|_| maker.sketch.blocks.is_empty());
    maker.sketch.items.extend(idle.map(|cell| (cell, Item::Plate(IDLE))));
    maker.sketch
}

type Range = std::ops::RangeInclusive<usize>;

impl Maker {
    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.rng).unwrap().clone()
    }

    /// Mostly none, or else up to `most`.
    fn some(&mut self, most: usize) -> usize {
        if self.rng.random_bool(0.25 * self.variety) { self.rng.random_range(1..=most) } else { 0 }
    }

    fn room(&mut self, widths: Range, heights: Range, most_walls: f64) {
        let (width, height) = (self.rng.random_range(widths), self.rng.random_range(heights));
        let walls = self.rng.random_range(0.0..most_walls) * f64::from(height > 1);
        let cell = |_| if self.rng.random_bool(walls) { Ground::Wall } else { Ground::Floor };
        (self.sketch.width, self.sketch.ground) = (width, (0..width * height).map(cell).collect());
        self.sketch.ground[width - 3..width].fill(Ground::Floor);
    }

    fn jump(&mut self, more: u32) -> Jump {
        Jump {
            height: self.one_of(&[0, 1, 1, 2, 2]) + self.rng.random_range(0..=more),
            length: self.one_of(&[0, 1, 1, 2, 3]) + self.rng.random_range(0..=more),
        }
    }

    fn side_view(&mut self) {
        self.room(3..=8, 2..=6, 0.35);
        let (width, cells) = (self.sketch.width, self.sketch.ground.len());
        let solid = self.one_of(&[0.7, 0.9, 1.0]);
        for cell in cells - width..cells {
            if self.rng.random_bool(solid) {
                self.sketch.ground[cell] = Ground::Wall;
            }
        }
        if cells >= 4 * width && self.rng.random_bool(0.7) {
            // An upper floor, with a hole or two.
            self.sketch.ground[width..2 * width].fill(Ground::Wall);
            for _ in 0..2 {
                self.sketch.ground[width + self.rng.random_range(0..width)] = Ground::Floor;
            }
        }
        self.sketch.gravity = Some(self.jump(0));
        for _ in 0..self.some(2) {
            let with_key = (self.rng.random_range(0..2), self.jump(2));
            self.sketch.jumps_with_keys.push(with_key);
        }
    }

    fn cell_where(&mut self, is_fit: impl Fn(&Sketch, usize) -> bool) -> Option<usize> {
        let cells = (0..self.sketch.ground.len()).filter(|&cell| is_fit(&self.sketch, cell));
        Vec::from_iter(cells).choose(&mut self.rng).copied()
    }

    /// Leaves two cells of floor, for the start and an exit.
    fn lay(&mut self, count: usize, mut ground: impl FnMut(&mut Self) -> Ground) {
        let mut floor = self.sketch.cells_of(&Ground::Floor);
        floor.shuffle(&mut self.rng);
        for cell in floor.into_iter().skip(2).take(count) {
            self.sketch.ground[cell] = ground(self);
        }
    }

    fn lay_some(&mut self, most: usize, ground: Ground) {
        let count = self.some(most);
        self.lay(count, |_| ground.clone());
    }

    fn lay_ground(&mut self, style: Style) {
        if self.sketch.gravity.is_some() {
            for ground in [Ground::Ladder, Ground::Platform] {
                let count = self.one_of(&[0, 1, 3, 5]);
                self.lay(count, |_| ground.clone());
            }
        } else {
            self.lay_some(12, Ground::Ice);
            self.lay_some(3, Ground::Crumble);
            self.lay_some(2, Ground::Pit);
        }
        self.lay_some(2, Ground::Hazard);
        let count = if style == Style::Hoard { self.rng.random_range(1..=6) } else { self.some(3) };
        self.lay(count, |maker| Ground::OneWay(maker.rng.random_range(0..4)));
        let count = self.some(3) + usize::from(style == Style::Signals) * self.one_of(&[1, 2, 3]);
        self.lay(count, |_| Ground::Gate(String::new()));
        let count = self.some(3) + self.some(2);
        self.lay(count, |maker| {
            let key = maker.one_of(&[Some(0), Some(0), Some(0), Some(1), None]);
            let cost = maker.one_of(&[1, 1, 1, 1, 1, 2, 2, 0]);
            maker.sketch.doors.push(Door { key, cost });
            Ground::Door(maker.sketch.doors.len() - 1)
        });
        for door in (0..self.sketch.doors.len()).map(Ground::Door) {
            let second =
                self.sketch.beside(self.sketch.cells_of(&door)[0], self.rng.random_range(0..4));
            if let Some(cell) = second.filter(|&cell| self.sketch.ground[cell] == Ground::Wall) {
                self.sketch.ground[cell] = door;
            }
        }
        let count = self.some(2);
        self.lay(count, |_| Ground::Teleporter { to: 0 });
        self.lay_exits(style);
        for from in self.sketch.cells_of(&Ground::Teleporter { to: 0 }) {
            let to = self.cell_where(can_stand).unwrap();
            self.sketch.ground[from] = Ground::Teleporter { to };
        }
    }

    fn lay_exits(&mut self, style: Style) {
        let is_hoard = matches!(style, Style::Hoard | Style::SideHoard);
        let count = self.one_of(if style == Style::Blocks { &[0, 0, 0, 1] } else { &[0, 1, 1, 2] });
        self.sketch.collect_all = self.rng.random_bool(if is_hoard { 0.6 } else { 0.25 });
        for _ in 0..count.min(self.sketch.cells_of(&Ground::Floor).len() - 1) {
            let when = match style {
                Style::Blocks => self.one_of(&[Some("all_targets"), Some("")]),
                _ if is_hoard => self.one_of(&[None, None, Some("all_treasures")]),
                _ => self.one_of(&[None, None, Some("")]),
            };
            let walk_over = self.rng.random_bool(0.4);
            let cell = self.cell_where(|sketch, cell| sketch.ground[cell] == Ground::Floor);
            self.sketch.ground[cell.unwrap()] =
                Ground::Exit { when: when.map(str::to_owned), walk_over };
        }
    }

    /// Items mostly have a cell to themselves.
    fn put(&mut self, count: usize, mut item: impl FnMut(&mut Self) -> Item) {
        for _ in 0..count {
            let may_share = self.rng.random_bool(0.15);
            let cell = self.cell_where(|sketch, cell| {
                let is_free = sketch.start != Some(cell)
                    && !sketch.blocks.contains(&cell)
                    && sketch.items.iter().all(|item| item.0 != cell);
                can_hold_item(sketch, cell) && (may_share || is_free)
            });
            let item = item(self);
            self.sketch.items.extend(cell.map(|cell| (cell, item)));
        }
    }

    fn furnish(&mut self, style: Style) {
        let is_side_view = self.sketch.gravity.is_some();
        if is_side_view || self.rng.random_bool(0.85) {
            let can_start = |sketch: &Sketch, cell| {
                can_stand(sketch, cell) && !matches!(sketch.ground[cell], Ground::Exit { .. })
            };
            let on_a_wall = self.cell_where(|sketch, cell| {
                let below = sketch.beside(cell, SOUTH).map(|below| &sketch.ground[below]);
                can_start(sketch, cell) && below == Some(&Ground::Wall)
            });
            let on_a_wall = on_a_wall.filter(|_| is_side_view && self.rng.random_bool(0.8));
            self.sketch.start = on_a_wall.or_else(|| self.cell_where(can_start));
        }
        if !is_side_view {
            self.add_blocks(style);
        }
        let count = match style {
            Style::Hoard | Style::SideHoard => self.rng.random_range(3..=7),
            _ => self.some(3) + self.some(1),
        };
        self.put(count, |_| Item::Treasure);
        let extra = usize::from(style == Style::Signals);
        let wanted = self.sketch.doors.len() + self.sketch.jumps_with_keys.len() + extra;
        let count = self.rng.random_range(0..=wanted.min(3)) + self.some(2);
        self.put(count, |maker| {
            let removes = (0..maker.some(2)).map(|_| maker.rng.random_range(0..3)).collect();
            Item::Key { key: maker.one_of(&[0, 0, 0, 1, 1, 2]), removes }
        });
        let count = self.some(2) + extra * self.one_of(&[0, 1, 2, 3]);
        self.put(count, |maker| {
            let sets = maker.one_of(&[Sets::Toggle, Sets::Toggle, Sets::On, Sets::Off]);
            Item::Switch(maker.one_of(&[0, 0, 1]), sets)
        });
        let count = self.some(2) + extra * self.one_of(&[0, 0, 1, 2]);
        self.put(count, |maker| Item::Plate(maker.one_of(&[0, 0, 1])));
        for door in 0..self.sketch.doors.len() {
            let chance = if self.sketch.doors[door].key.is_some() { 0.15 } else { 0.9 };
            let cell = self.cell_where(|sketch, cell| {
                sketch.ground[cell] == Ground::Wall || can_hold_item(sketch, cell)
            });
            let cell = cell.filter(|_| self.rng.random_bool(chance));
            self.sketch.items.extend(cell.map(|cell| (cell, Item::Button { door })));
        }
        self.sketch.held = [(); 3].map(|()| self.one_of(&[0, 0, 0, 0, 1, 2]));
        self.sketch.is_spent = [(); 3].map(|()| self.rng.random_bool(0.6));
        self.sketch.starts_on = [(); 2].map(|()| self.rng.random_bool(0.15));
    }

    fn add_blocks(&mut self, style: Style) {
        let is_puzzle = style == Style::Blocks;
        let count =
            if is_puzzle { self.one_of(&[1, 1, 2, 2, 3]) } else { self.some(2) + self.some(1) };
        for _ in 0..count {
            let may_be_at_edge = self.rng.random_bool(if is_puzzle { 0.2 } else { 0.7 });
            let cell = self.cell_where(|sketch, cell| {
                matches!(sketch.ground[cell], Ground::Floor | Ground::Ice | Ground::Gate(_))
                    && (may_be_at_edge || (0..4).all(|way| sketch.beside(cell, way).is_some()))
                    && sketch.start != Some(cell)
                    && !sketch.blocks.contains(&cell)
            });
            self.sketch.blocks.extend(cell);
        }
        let blocks = self.sketch.blocks.len();
        if is_puzzle || blocks > 0 && self.rng.random_bool(0.4) {
            let count = self.one_of(&[1, blocks, blocks]).max(1);
            self.put(count, |_| Item::Target);
        }
    }

    /// Fills in the conditions, once it is known which names the level has.
    fn wire(&mut self) {
        let mut names = vec!["treasures", "all_treasures", "all_targets"];
        for (_, item) in &self.sketch.items {
            match *item {
                Item::Key { key, .. } => names.extend([KEYS[key]; 2]),
                Item::Switch(signal, _) => names.extend([SWITCHES[signal]; 4]),
                Item::Plate(signal) => names.extend([PLATES[signal]; 4]),
                _ => {}
            }
        }
        for cell in 0..self.sketch.ground.len() {
            let condition = self.condition(&names, 2);
            if let Ground::Gate(when) | Ground::Exit { when: Some(when), .. } =
                &mut self.sketch.ground[cell]
                && when.is_empty()
            {
                *when = condition;
            }
        }
    }

    fn condition(&mut self, names: &[&str], depth: u32) -> String {
        let form = self.rng.random_range(if depth == 0 { 5..12 } else { 0..12 });
        let mut part = || self.condition(names, depth - 1);
        match form {
            0 => format!("{} and {}", part(), part()),
            1 => format!("{} or {}", part(), part()),
            2 => format!("not ({})", part()),
            3 | 4 => format!("not {}", part()),
            5 => format!("{} >= {}", self.one_of(names), self.one_of(&[0, 1, 2, 2, 3])),
            _ => self.one_of(names).to_owned(),
        }
    }
}

fn can_stand(sketch: &Sketch, cell: usize) -> bool {
    !matches!(sketch.ground[cell], Ground::Wall | Ground::Door(_) | Ground::Pit | Ground::Hazard)
}

fn can_hold_item(sketch: &Sketch, cell: usize) -> bool {
    can_stand(sketch, cell)
        && !matches!(sketch.ground[cell], Ground::Exit { .. } | Ground::Teleporter { .. })
}
