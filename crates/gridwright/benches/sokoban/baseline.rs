//! The plain way to solve a small level: breadth-first search over the player's moves.

use std::collections::{HashSet, VecDeque};
use std::hash::{BuildHasherDefault, Hasher};

use crate::sketch::Sketch;

/// A state is one number: a bit for each cell that has a block, and above those the player's cell.
const PLAYER: usize = 120;

/// One multiplication, so that the standard hasher's cost does not flatter the other side.
#[derive(Default)]
struct StateHasher(u64);

impl Hasher for StateHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("only states are hashed");
    }

    fn write_u128(&mut self, state: u128) {
        let (low, high) = (state as u64, (state >> 64) as u64);
        let product =
            u128::from(low ^ 0x9E37_79B9_7F4A_7C15) * u128::from(high ^ 0xD1B5_4A32_D192_ED03);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// It stops at the first win. The level has walls all round.
pub fn is_finishable(sketch: &Sketch) -> bool {
    assert!(sketch.is_wall.len() <= PLAYER);
    let bits = |cells: &[usize]| cells.iter().fold(0u128, |bits, cell| bits | 1 << cell);
    let (targets, width) = (bits(&sketch.targets), sketch.width as isize);
    let start = bits(&sketch.start.blocks) | (sketch.start.player as u128) << PLAYER;
    let mut seen = HashSet::<_, BuildHasherDefault<StateHasher>>::from_iter([start]);
    let mut queue = VecDeque::from([start]);
    while let Some(state) = queue.pop_front() {
        for step in [-width, 1, width, -1] {
            let player = ((state >> PLAYER) as usize).wrapping_add_signed(step);
            let (beyond, mut blocks) = (player.wrapping_add_signed(step), state % (1 << PLAYER));
            if sketch.is_wall[player] {
                continue;
            }
            if blocks >> player & 1 == 1 {
                if sketch.is_wall[beyond] || blocks >> beyond & 1 == 1 {
                    continue;
                }
                blocks ^= 1 << player | 1 << beyond;
            }
            if blocks & targets == targets {
                return true;
            }
            let next = blocks | (player as u128) << PLAYER;
            if seen.insert(next) {
                queue.push_back(next);
            }
        }
    }
    false
}
