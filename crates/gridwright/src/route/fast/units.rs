//! Rules as whole numbers.

use crate::Heading;
use crate::route::scale::{Scale, common_denominator, in_common_units, whole};
use crate::route::{Motion, Rules};
use crate::search::EndTurns;
use crate::search::tiles::Prices;

/// √2 as a fraction, and the part by which a sum of such may be out.
#[derive(Clone, Copy)]
pub(in crate::route) struct Root {
    pub(super) diagonal: u64,
    pub(super) straight: u64,
    pub(in crate::route) rounding: f64,
}

impl Root {
    pub(super) const UNUSED: Self = Self { diagonal: 1, straight: 1, rounding: 1e-12 };
}

/// It ranks any two routes rightly unless their numbers of diagonal moves differ by 13,860 or more.
pub(super) const FINE_ROOT: Root = Root { diagonal: 19_601, straight: 13_860, rounding: 2e-9 };
/// The smallest that keeps costs within one part in a million.
pub(in crate::route) const COARSE_ROOT: Root =
    Root { diagonal: 1_393, straight: 985, rounding: 3e-7 };

#[derive(Clone, Copy)]
pub(super) struct Units {
    pub(super) prices: Prices,
    /// A half turn, at no more than two quarter turns: axes cannot express a dearer one.
    pub(super) reverse: u64,
    pub(super) scale: Scale,
    /// Whether the scale is [fine](Scale::fine), so that equal costs may differ by rounding.
    pub(super) is_fine: bool,
}

impl Units {
    /// None if the costs are too far apart to be counted.
    #[inline(always)]
    pub(super) fn of(motion: &Motion<'_>) -> Option<Self> {
        let weighing = &motion.map.prepared.weighing;
        let step = motion.rules.step * weighing.unit();
        if !(1e-280..1e280).contains(&step) {
            return None;
        }
        let exact = if weighing.is_real() { None } else { Self::exact(step, motion.rules) };
        exact.or_else(|| Self::fine(step, motion))
    }

    /// None unless the prices are multiples of one fraction.
    #[inline(always)]
    fn exact(step: f64, rules: &Rules) -> Option<Self> {
        if rules.diagonal {
            return Self::exact_with_diagonals(step, rules);
        }
        let (costs, mut counts) =
            ([step, rules.turn, rules.reverse_cost().min(2.0 * rules.turn)], [0; 3]);
        let scale = in_common_units(&costs, &mut counts)?;
        let [step, turn, reverse] = counts;
        Some(Self { prices: Prices { step, turn, diagonal: None }, reverse, scale, is_fine: false })
    }

    #[inline(always)]
    fn exact_with_diagonals(step: f64, rules: &Rules) -> Option<Self> {
        let Root { diagonal, straight: usual, .. } = FINE_ROOT;
        let (slant, eighth) = (rules.diagonal_factor(), rules.turn / step / 2.0);
        // Any finer, and long routes would outgrow the 32 bits of the compass.
        let (straight, diagonal) = if rules.has_root_of_two() {
            let parts = common_denominator([eighth * usual as f64], 8.0)? as u64;
            (usual * parts, diagonal * parts)
        } else {
            let parts = common_denominator([eighth, slant], 8.0 * usual as f64)? as u64;
            // The kernel of axes takes it that diagonal prices never fit 16 bits.
            let straight = usual.next_multiple_of(parts);
            (straight, whole(slant * straight as f64)?)
        };
        let turn = 2 * whole(eighth * straight as f64)?;
        ((turn > 0) == (rules.turn > 0.0)).then_some(Self {
            prices: Prices { step: straight, turn, diagonal: Some(diagonal) },
            reverse: 2 * turn,
            scale: Scale::fraction(step, straight as f64),
            is_fine: false,
        })
    }

    /// None with diagonals and turning costs, since the compass has no long lanes.
    fn fine(step: f64, motion: &Motion<'_>) -> Option<Self> {
        let Motion { map, rules, .. } = *motion;
        (!rules.diagonal || rules.turn == 0.0).then_some(())?;
        let slant = rules.diagonal.then(|| rules.diagonal_factor());
        let (turn, reverse) = (rules.turn, rules.reverse_cost().min(2.0 * rules.turn));
        let [lightest, heaviest] = [map.weights.min, map.weights.max].map(|it| rules.step * it);
        let dearest = heaviest.max(step) * slant.unwrap_or(1.0) + 2.0 * turn;
        let (scale, _) = Scale::fine(motion, [step, lightest, turn, reverse], dearest)?;
        let diagonal = slant.map(|slant| scale.nearest(step * slant));
        let prices = Prices { step: scale.nearest(step), turn: scale.nearest(turn), diagonal };
        // Two quarter turns must not undercut the half turn that equals them.
        let reverse = scale.nearest(reverse).min(2 * prices.turn);
        Some(Self { prices, reverse, scale, is_fine: true })
    }

    /// Prices under which, among routes of equal cost, fewer turns are cheaper. Some route of least
    /// cost must have no more than `most_turns`, so that turns never outweigh a unit of cost.
    pub(super) fn counting_turns(self, most_turns: u64) -> Option<Self> {
        (!self.is_fine).then_some(())?;
        let scaled =
            |units: u64| units.checked_mul(most_turns + 1).filter(|&units| units < 1 << 40);
        let (step, turn) = (scaled(self.prices.step)?, scaled(self.prices.turn)? + 1);
        let prices = Prices { step, turn, ..self.prices };
        Some(Self { prices, reverse: scaled(self.reverse)? + 1, ..self })
    }

    pub(super) fn turn(&self, from: Heading, to: Heading) -> u64 {
        [0, self.prices.turn, self.reverse, self.prices.turn][from.eighths_to(to) / 2]
    }

    /// What it costs to turn between `heading` and each straight heading, unless that is all free.
    pub(super) fn end_turns(&self, heading: Option<Heading>) -> EndTurns {
        let heading = heading.filter(|_| self.prices.turn > 0)?;
        Some(Heading::FOUR.map(|other| self.turn(heading, other)))
    }
}
