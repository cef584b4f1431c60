//! Cells, and all that a map says about each.

use std::collections::BTreeMap;
use std::fmt;

use super::{Cell, plus};

#[derive(Clone, Debug)]
pub struct Tile {
    /// 0 is a wall.
    pub weight: u64,
    pub arrow: Option<usize>,
    /// For a move that leaves this cell, by its direction.
    pub factors: [u64; 8],
    /// The cost of each link that starts here, by its far end.
    pub links: BTreeMap<Cell, u64>,
    pub teleporter: Option<Cell>,
}

#[derive(Clone)]
pub struct Board(Vec<Vec<Tile>>);

impl Board {
    pub fn new((width, height): Cell, mut weight: impl FnMut(Cell) -> u64) -> Self {
        let mut tile = |cell| Tile {
            weight: weight(cell),
            arrow: None,
            factors: [100; 8],
            links: BTreeMap::new(),
            teleporter: None,
        };
        Self((0..height).map(|y| (0..width).map(|x| tile((x, y))).collect()).collect())
    }

    pub fn size(&self) -> Cell {
        (self.0[0].len() as i32, self.0.len() as i32)
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = self.size();
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// The place of `cell` among [`cells`](Self::cells).
    pub fn index(&self, (x, y): Cell) -> usize {
        (y * self.size().0 + x) as usize
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.0.iter().flatten()
    }

    pub fn get(&self, (x, y): Cell) -> Option<&Tile> {
        self.0.get(y as usize)?.get(x as usize)
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.get(cell).is_some_and(|tile| tile.weight > 0)
    }

    pub fn open_cells(&self) -> Vec<Cell> {
        self.cells().filter(|&cell| self.is_open(cell)).collect()
    }

    /// The board of the positions of a square, which is placed by its top left cell.
    pub fn positions(&self, side: i32) -> Self {
        let mut positions = self.clone();
        for cell in self.cells() {
            let mut square = (0..side).flat_map(|y| (0..side).map(move |x| plus(cell, (x, y))));
            if !square.all(|part| self.is_open(part)) {
                positions[cell].weight = 0;
            }
        }
        positions
    }
}

impl std::ops::Index<Cell> for Board {
    type Output = Tile;

    fn index(&self, (x, y): Cell) -> &Tile {
        &self.0[y as usize][x as usize]
    }
}

impl std::ops::IndexMut<Cell> for Board {
    fn index_mut(&mut self, (x, y): Cell) -> &mut Tile {
        &mut self.0[y as usize][x as usize]
    }
}

/// A drawing, and under it what that leaves out, unless there is too much to read.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = |tile: &Tile| match tile.arrow {
            _ if tile.weight == 0 => '#',
            Some(arrow) => ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][arrow],
            None => '.',
        };
        for row in &self.0 {
            writeln!(out, "{}", row.iter().map(sign).collect::<String>())?;
        }
        let mut notes = Vec::new();
        for (cell, tile) in self.cells().zip(self.tiles()) {
            let parts = [
                (tile.weight != 0 && tile.weight != 100).then(|| format!("weight {}", tile.weight)),
                (tile.factors != [100; 8]).then(|| format!("factors {:?}", tile.factors)),
                (!tile.links.is_empty()).then(|| format!("links {:?}", tile.links)),
                tile.teleporter.map(|to| format!("teleports to {to:?}")),
            ];
            notes.extend(parts.into_iter().flatten().map(|part| format!("{cell:?} {part}")));
        }
        match notes.len() {
            ..=60 => write!(out, "{}", notes.join("\n")),
            count => write!(out, "with {count} weights, factors and links"),
        }
    }
}
