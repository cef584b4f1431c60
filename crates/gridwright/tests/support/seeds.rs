//! What tests on seeded grids have in common.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

/// Around the edges of tiles, which overlap by one cell, and of words.
pub const TILE_EDGES: [i32; 14] = [1, 2, 3, 14, 15, 16, 17, 30, 31, 32, 33, 46, 47, 65];

/// Runs `case` with `count` seeds, or as many times more as `GRIDWRIGHT_TEST_EFFORT` says.
pub fn for_seeds(count: u64, mut case: impl FnMut(&mut Pcg64)) {
    struct Report(u64);
    impl Drop for Report {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    let effort =
        std::env::var("GRIDWRIGHT_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    // Narrower widths and WebAssembly repeat the tests of kernels, so each takes half of the seeds.
    let is_narrowed = std::env::var_os("GRIDWRIGHT_VECTOR_BITS").is_some();
    let parts = if is_narrowed || cfg!(target_family = "wasm") { 2 } else { 1 };
    for seed in 0..u64::div_ceil(count * effort, parts) {
        let _report = Report(seed);
        #[cfg(target_family = "wasm")]
        crate::wasm::note_seed(seed);
        case(&mut Pcg64::seed_from_u64(seed));
    }
}

pub fn pick<T: Copy>(rng: &mut Pcg64, choices: &[T]) -> T {
    *choices.choose(rng).unwrap()
}
