//! The rules, and what they charge.

/// A length of one cell.
const ONE: u128 = 1_000_000_000_000;
const ROOT_TWO: u128 = 1_414_213_562_373;

/// A cost of a hundredth. A move multiplies four amounts in hundredths by its length.
const HUNDREDTH: u128 = 1_000_000 * ONE;

/// A cost, and then the number of turns.
pub type Score = (u128, u32);

pub fn real(cost: u128) -> f64 {
    let unit = 100 * HUNDREDTH;
    (cost / unit) as f64 + (cost % unit) as f64 / unit as f64
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Law {
    pub step: u64,
    pub turn: u64,
    pub reverse: Option<u64>,
    pub backing: Option<u64>,
    pub diagonal: bool,
    /// √2 unless it is given.
    pub diagonal_cost: Option<u64>,
    pub corners: u8,
    pub min_run: Option<u32>,
    pub max_run: Option<u32>,
    pub jumps: u32,
    pub breaks: u32,
}

impl Law {
    pub fn headings(&self) -> impl Iterator<Item = usize> + use<> {
        (0..8).step_by(if self.diagonal { 1 } else { 2 })
    }

    /// The heading that is given, or else every one.
    pub fn allowed(&self, given: Option<usize>) -> impl Iterator<Item = usize> + use<> {
        self.headings().filter(move |&heading| given.is_none_or(|only| only == heading))
    }

    /// Jumps, breaks or a run limit, with which stops and flows are refused.
    pub fn has_budget(&self) -> bool {
        self.jumps > 0 || self.breaks > 0 || self.longest_counted_run() > 0
    }

    pub(super) fn longest_counted_run(&self) -> u32 {
        self.max_run.or(self.min_run).unwrap_or(0)
    }

    pub(super) fn price_of_turn(&self, from: usize, to: usize) -> Option<Score> {
        let halves = match from.abs_diff(to) {
            0 => return Some((0, 0)),
            1 | 7 => self.turn,
            2 | 6 => 2 * self.turn,
            3 | 5 => 3 * self.turn,
            _ => 2 * self.reverse?,
        };
        Some((u128::from(halves) * HUNDREDTH / 2, 1))
    }

    /// `times` holds the weight of the cell entered, the move's factor and that of its gait.
    pub(super) fn price_of_move(&self, is_diagonal: bool, times: [u64; 3]) -> u128 {
        let diagonal = self.diagonal_cost.map_or(ROOT_TWO, |cost| u128::from(cost) * (ONE / 100));
        let length = if is_diagonal { diagonal } else { ONE };
        times.map(u128::from).iter().product::<u128>() * u128::from(self.step) * length
    }
}

pub(super) fn exactly(hundredths: u64) -> u128 {
    u128::from(hundredths) * HUNDREDTH
}
