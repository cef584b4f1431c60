//! The rules as whole numbers, for the planes kernel.

use std::array;

use super::Cut;
use crate::route::Motion;
use crate::route::fast::Scale;
use crate::route::fast::units::{DIAGONAL, STRAIGHT, gcd, in_common_units};
use crate::search::FORBIDDEN;
use crate::search::tiles::Prices;
use crate::search::tiles::planes::Tariff;

#[derive(Clone, Copy)]
pub(super) struct Fares {
    pub(super) tariff: Tariff,
    pub(super) scale: Scale,
    /// No drive is cheaper than these, or dearer than this.
    pub(super) least: Prices,
    pub(super) dearest_drive: u64,
    /// Of any move and the turn after it.
    pub(super) dearest_move: u64,
    /// The part by which costs may be out, since √2 is counted as a fraction.
    pub(super) rounding: f64,
}

impl Fares {
    /// None unless all prices are multiples of one fraction.
    pub(super) fn of(motion: &Motion<'_>, cut: &Cut) -> Option<Self> {
        let Motion { map, grid, rules, .. } = motion;
        let (step, backing) = (rules.step / cut.per_move(), rules.backing.unwrap_or(1.0));
        let (slant, reverse) = (rules.diagonal_cost.unwrap_or(1.0), rules.reverse_cost());
        let least_turn = if rules.diagonal { rules.turn / 2.0 } else { rules.turn };
        let mut prices = vec![step, step * slant, step * backing, step * backing * slant];
        prices.extend([least_turn, if reverse.is_finite() { reverse } else { 0.0 }]);
        prices.extend(grid.links().map(|(.., cost)| cost));
        let mut counts = vec![0; prices.len()];
        let mut scale = in_common_units(&prices, &mut counts)?;
        let has_roots = rules.diagonal && rules.diagonal_cost.is_none();
        if has_roots {
            let times = |index| if index == 1 || index == 3 { DIAGONAL } else { STRAIGHT };
            counts.iter_mut().enumerate().for_each(|(index, count)| *count *= times(index));
            let unit = counts.iter().fold(0, |unit, &count| gcd(count, unit));
            counts.iter_mut().for_each(|count| *count /= unit);
            scale = scale.times(unit, STRAIGHT);
        }
        let (drives, turn, links) = (&counts[..4], counts[4], &counts[6..]);
        if drives.contains(&0) {
            return None;
        }
        let mut turns: [u64; 5] =
            array::from_fn(|eighths| turn * (eighths * rules.headings().len() / 8) as u64);
        turns[4] = if reverse.is_finite() { counts[5] } else { FORBIDDEN };

        let lightest = (map.weights.min * map.factors.min * cut.per_move() * (1.0 + 1e-12)) as u64;
        let [straight, diagonal] =
            [0, 1].map(|it| drives[it].min(drives[it + 2]).saturating_mul(lightest));
        let least = Prices {
            step: if rules.diagonal { straight.min(diagonal) } else { straight },
            turn: if rules.diagonal { 0 } else { turn },
            diagonal: rules.diagonal.then_some(diagonal.min(straight.saturating_mul(2))),
        };
        let dearest_drive =
            drives.iter().max()?.checked_mul(cut.lattice.heaviest().max(lightest))?;
        let jump = if grid.ways().teleporters.is_empty() { 0 } else { scale.nearest(rules.step) };
        let dearest_hop = links.iter().copied().fold(dearest_drive.checked_add(jump)?, u64::max);
        Some(Self {
            tariff: Tariff { drives: [[drives[0], drives[1]], [drives[2], drives[3]]], turns },
            scale,
            least,
            dearest_drive,
            dearest_move: dearest_hop.min(FORBIDDEN) + turns[3].max(counts[5]),
            rounding: if has_roots { 2e-9 } else { 1e-12 },
        })
    }
}
