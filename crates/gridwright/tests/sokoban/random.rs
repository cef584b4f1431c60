//! Seeded levels: a small room with blocks, somewhere on a board of any size.

use rand::prelude::*;
use rand_pcg::Pcg64;

use crate::sketch::{Sketch, State};

/// The floor touches all four edges, so the solver needs the whole board.
pub fn sketch(seed: u64, [width, height]: [usize; 2], most_blocks: usize) -> Sketch {
    let rng = &mut Pcg64::seed_from_u64(seed);
    let [columns, rows] = [width, height].map(|side| {
        let length = rng.random_range(3..=5).min(side);
        let first = rng.random_range(0..=side - length);
        first..first + length
    });
    let mut room = Vec::from_iter(rows.flat_map(|y| columns.clone().map(move |x| y * width + x)));
    room.shuffle(rng);
    room.truncate(room.len() - rng.random_range(0..=room.len() / 3));
    let mut is_wall = Vec::from_iter((0..width * height).map(|cell| !room.contains(&cell)));
    for corner in [0, width * height - 1] {
        stairs(room[0], corner, width).for_each(|cell| is_wall[cell] = false);
    }
    let count = rng.random_range(1..=most_blocks).min(room.len() - 1);
    let spare = if rng.random_ratio(1, 4) { rng.random_range(0..count) } else { 0 };
    let start = State { player: room[0], blocks: room[1..=count].to_vec() };
    let mut sketch = Sketch { width, is_wall, targets: start.blocks[spare..].to_vec(), start };
    match rng.random_ratio(1, 4) {
        true => {
            room.shuffle(rng);
            sketch.targets = room[..count - spare + usize::from(rng.random_ratio(1, 10))].to_vec();
        }
        false => (0..rng.random_range(10..200)).for_each(|_| pull(&mut sketch, &room, rng)),
    }
    sketch.start.blocks.sort_unstable();
    sketch
}

/// A passage that turns at every step while it can, so that no block gets far along it.
fn stairs(from: usize, to: usize, width: usize) -> impl Iterator<Item = usize> {
    let toward = |from: usize, to: usize| from + usize::from(from < to) - usize::from(from > to);
    std::iter::successors(Some(from), move |&cell| {
        let (x, y) = (cell % width, cell / width);
        let mut steps = [y * width + toward(x, to % width), toward(y, to / width) * width + x];
        steps.rotate_left((x + y) % 2);
        steps.into_iter().find(|&next| next != cell)
    })
}

/// Plays one step backward, so that the level can still be won.
fn pull(sketch: &mut Sketch, room: &[usize], rng: &mut Pcg64) {
    let (way, player) = (rng.random_range(0..4), sketch.start.player);
    let is_free = |cell: &usize| room.contains(cell) && !sketch.start.blocks.contains(cell);
    let Some(next) = sketch.beside(player, way).filter(is_free) else { return };
    let behind = sketch.beside(player, (way + 2) % 4);
    if let Some(block) = sketch.start.blocks.iter_mut().find(|block| Some(**block) == behind) {
        *block = player;
    }
    sketch.start.player = next;
}
