//! The rules as whole numbers, for the planes kernel.

use super::Cut;
use crate::route::Motion;
use crate::route::fast::Scale;
use crate::route::fast::units::{COARSE_ROOT, FINE_ROOT, Root, in_common_units, reduce};
use crate::search::tiles::Prices;
use crate::search::tiles::planes::Tariff;
use crate::search::{Cost, FORBIDDEN};

#[derive(Clone, Copy)]
pub(super) struct Fares {
    pub(super) tariff: Tariff,
    pub(super) scale: Scale,
    /// No drive is cheaper than these, or dearer than this.
    pub(super) least: Prices,
    pub(super) dearest_drive: u64,
    /// Of any move and the turn after it.
    pub(super) dearest_move: u64,
    /// The part by which costs may be out.
    pub(super) rounding: f64,
}

impl Fares {
    /// None unless all prices are multiples of one fraction.
    pub(super) fn of(motion: &Motion<'_>, cut: &Cut) -> Option<Self> {
        let Motion { grid, rules, .. } = motion;
        if !rules.diagonal || rules.diagonal_cost.is_some() {
            return Self::with(Root::UNUSED, motion, cut);
        }
        // Fractional weights multiply every count, which can leave too little room for a long route.
        let across = u64::from(grid.width() + grid.height());
        let has_room =
            |fares: &Self| fares.dearest_drive.saturating_mul(across) < u32::INFINITE.wide();
        Self::with(FINE_ROOT, motion, cut)
            .filter(has_room)
            .or_else(|| Self::with(COARSE_ROOT, motion, cut))
    }

    fn with(root: Root, motion: &Motion<'_>, cut: &Cut) -> Option<Self> {
        let Motion { map, grid, rules, .. } = motion;
        let (step, backing) = (rules.step / cut.per_move(), rules.backing.unwrap_or(1.0));
        let (slant, links) = (rules.diagonal_cost.unwrap_or(1.0), cut.link_costs?);
        let reverse = Some(rules.reverse_cost()).filter(|cost| cost.is_finite());
        let prices = [
            (step, root.straight),
            (step * slant, root.diagonal),
            (step * backing, root.straight),
            (step * backing * slant, root.diagonal),
            (if rules.diagonal { rules.turn / 2.0 } else { rules.turn }, root.straight),
            (reverse.unwrap_or(0.0), root.straight),
            (links.unit, root.straight),
        ];
        let mut counts = [0; 7];
        let scale = in_common_units(&prices.map(|price| price.0), &mut counts)?;
        counts.iter_mut().zip(prices).for_each(|(count, price)| *count *= price.1);
        let unit = reduce(&mut counts);
        let [drives @ .., least_turn, half_turn, _] = counts;
        let [forward, forward_diagonal, back, back_diagonal] = drives;
        (!drives.contains(&0)).then_some(())?;

        let scale = scale.times(unit, root.straight);
        let by_angle = |eighths| least_turn * (eighths * rules.headings().len() / 8) as u64;
        let half_turn = reverse.map(|_| half_turn);
        let turns = [0, by_angle(1), by_angle(2), by_angle(3), half_turn.unwrap_or(FORBIDDEN)];
        let lightest = (map.weights.min * map.factors.min * cut.per_move() * (1.0 + 1e-12)) as u64;
        let straight = forward.min(back).saturating_mul(lightest);
        let diagonal = forward_diagonal.min(back_diagonal).saturating_mul(lightest);
        let least = match rules.diagonal {
            true => Prices {
                step: straight.min(diagonal),
                turn: 0,
                diagonal: Some(diagonal.min(straight.saturating_mul(2))),
            },
            false => Prices { step: straight, turn: least_turn, diagonal: None },
        };
        let dearest_drive =
            drives.iter().max()?.checked_mul(cut.lattice.heaviest().max(lightest))?;
        let jump = if grid.ways().teleporters.is_empty() { 0 } else { scale.nearest(rules.step) };
        let dearest_hop = dearest_drive.saturating_add(jump).max(scale.nearest(links.dearest));
        Some(Self {
            tariff: Tariff { drives: [[forward, forward_diagonal], [back, back_diagonal]], turns },
            scale,
            least,
            dearest_drive,
            dearest_move: dearest_hop.min(FORBIDDEN) + by_angle(3).max(half_turn.unwrap_or(0)),
            rounding: root.rounding,
        })
    }
}

/// What the kernel needs to know of the costs of all links.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LinkCosts {
    /// Each is a multiple of this.
    unit: f64,
    dearest: f64,
}

impl LinkCosts {
    /// None if there is then no common unit.
    pub(super) fn and(self, cost: f64) -> Option<Self> {
        let unit = in_common_units(&[self.unit, cost], &mut [0; 2])?.cost(1.0);
        Some(Self {
            unit: if cost > 0.0 { unit } else { self.unit },
            dearest: self.dearest.max(cost),
        })
    }
}
