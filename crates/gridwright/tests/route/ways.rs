//! Seeded arrows, factors, links and teleporters for a board.

use rand::RngExt;
use rand_pcg::Pcg64;

use crate::plain::{Board, Cell, Law, MOVES, plus};
use crate::random::{heading, pick};

pub type Addition = fn(&mut Pcg64, &mut Board, Law);

/// Each kind now and then.
pub fn mixed(rng: &mut Pcg64, board: &mut Board, law: Law) {
    for add in [arrows, factors, links, teleporters] {
        if rng.random_bool(0.35) {
            add(rng, board, law);
        }
    }
}

/// Scattered arrows, some of them diagonal whatever the rules, or whole one-way aisles.
pub fn arrows(rng: &mut Pcg64, board: &mut Board, law: Law) {
    let (share, aisles) = pick(rng, &[(0.01, false), (0.1, false), (0.3, false), (0.0, true)]);
    for cell @ (x, y) in board.open_cells() {
        if rng.random_bool(share) {
            let diagonal = law.diagonal || rng.random_bool(0.05);
            board[cell].arrow = Some(heading(rng, Law { diagonal, ..law }));
        } else if aisles && x % 7 != 0 && y % 3 != 2 {
            board[cell].arrow = Some([2, 6][y as usize % 2]);
        }
    }
}

/// Factors here and there or everywhere, or a wind that is the same in every cell.
pub fn factors(rng: &mut Pcg64, board: &mut Board, law: Law) {
    let kinds: [&[u64]; 6] = [
        &[0, 100, 100],
        &[100, 200, 300],
        &[0, 100, 200, 900],
        &[25, 50, 100, 150],
        &[100, 30_000],
        &[0, 1, 103, 99_999],
    ];
    let (factors, share) = (pick(rng, &kinds), pick(rng, &[0.05, 0.5, 1.0]));
    let wind = rng.random_bool(0.2).then(|| [(); 8].map(|()| pick(rng, factors)));
    for cell in board.cells() {
        for direction in law.headings() {
            if let Some(wind) = wind {
                board[cell].factors[direction] = wind[direction];
            } else if rng.random_bool(share) {
                board[cell].factors[direction] = pick(rng, factors);
            }
        }
    }
}

/// Chains and cycles of links, some of them free and some to their own cell.
pub fn links(rng: &mut Pcg64, board: &mut Board, law: Law) {
    let cells = board.open_cells();
    let costs = [0, 0, law.step, 3 * law.step, 20 * law.step, pick(rng, &[100, 100, 37])];
    let mut ends = vec![pick(rng, &cells)];
    for _ in 0..pick(rng, &[1, 2, 4, 12]) {
        let (from, to) = (another(rng, board, &cells, &ends), another(rng, board, &cells, &ends));
        board[from].links.insert(to, pick(rng, &costs));
        if rng.random_bool(0.3) {
            board[to].links.insert(from, pick(rng, &costs));
        }
        ends.extend([from, to]);
    }
}

/// Teleporters that go one way or both, onto each other, and side by side.
pub fn teleporters(rng: &mut Pcg64, board: &mut Board, _: Law) {
    let cells = board.open_cells();
    let mut ends = vec![pick(rng, &cells)];
    for _ in 0..pick(rng, &[1, 2, 6]) {
        let (at, to) = (another(rng, board, &cells, &ends), another(rng, board, &cells, &ends));
        if at != to {
            board[at].teleporter = Some(to);
            if rng.random_bool(0.4) {
                board[to].teleporter = Some(at);
            }
        }
        ends.extend([at, to]);
    }
}

/// One of the `earlier` cells, an open cell beside one, or any of `cells`.
fn another(rng: &mut Pcg64, board: &Board, cells: &[Cell], earlier: &[Cell]) -> Cell {
    let earlier = pick(rng, earlier);
    let beside = plus(earlier, pick(rng, &MOVES));
    match rng.random_range(0..5) {
        0 => earlier,
        1 if board.is_open(beside) => beside,
        _ => pick(rng, cells),
    }
}
