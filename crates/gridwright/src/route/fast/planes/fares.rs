//! The rules as whole numbers, for the planes kernel.

use super::Cut;
use crate::Grid;
use crate::route::Motion;
use crate::route::fast::units::{COARSE_ROOT, FINE_ROOT, Root};
use crate::route::scale::{FINE_ROUNDING, Scale, common_unit, in_common_units, reduce};
use crate::search::tiles::planes::Tariff;
use crate::search::tiles::{Prices, weighed};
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

/// A drive of weight 1 forward and then backing, each straight and then diagonal; the least turn;
/// and a half turn, or 0 if that is forbidden.
type PriceList<T> = [T; 6];

impl Fares {
    /// None if the costs are too far apart to be counted.
    pub(super) fn of(motion: &Motion<'_>, cut: &Cut) -> Option<Self> {
        let Motion { map, grid, rules, .. } = motion;
        let links = map.prepared.link_costs(grid);
        let exact = |root| Self::exact(root, motion, cut, links);
        let exact = if !rules.has_root_of_two() {
            exact(Root::UNUSED)
        } else {
            // Fractional weights multiply every count, which can leave 32 bits too little room.
            let across = u64::from(grid.width() + grid.height());
            let has_room =
                |fares: &Self| fares.dearest_drive.saturating_mul(across) < u32::INFINITE.wide();
            exact(FINE_ROOT).filter(has_room).or_else(|| exact(COARSE_ROOT).filter(has_room))
        };
        exact.or_else(|| Self::fine(motion, cut, links))
    }

    /// None unless all prices are multiples of one fraction.
    fn exact(root: Root, motion: &Motion<'_>, cut: &Cut, links: LinkCosts) -> Option<Self> {
        (!cut.weights.are_real()).then_some(())?;
        let (mut prices, mut counts) = ([links.unit?; 7], [0; 7]);
        let slant = motion.rules.diagonal_cost.filter(|_| !motion.rules.has_root_of_two());
        prices[..6].copy_from_slice(&list(motion, cut, slant.unwrap_or(1.0)));
        let scale = in_common_units(&prices, &mut counts)?;
        for (index, count) in counts.iter_mut().enumerate() {
            *count *= if matches!(index, 1 | 3) { root.diagonal } else { root.straight };
        }
        let scale = scale.times(reduce(&mut counts), root.straight);
        let [counts @ .., _] = counts;
        Self::new(counts, scale, root.rounding, motion, cut, links)
    }

    fn fine(motion: &Motion<'_>, cut: &Cut, links: LinkCosts) -> Option<Self> {
        let rules = motion.rules;
        let prices @ [drives @ .., least_turn, half_turn] =
            list(motion, cut, if rules.diagonal { rules.diagonal_factor() } else { 1.0 });
        let [lightest, heaviest] = range(motion, cut);
        let dearest_drive = drives.into_iter().fold(0.0, f64::max) * heaviest.max(1.0);
        let dearest =
            (dearest_drive + rules.step).max(links.dearest) + half_turn.max(3.0 * least_turn);
        let rounded = prices.into_iter().chain(drives.map(|price| price * lightest));
        let (scale, rounding) = Scale::fine(motion, rounded.chain([links.cheapest]), dearest)?;
        Self::new(prices.map(|price| scale.nearest(price)), scale, rounding, motion, cut, links)
    }

    fn new(
        counts: PriceList<u64>,
        scale: Scale,
        rounding: f64,
        motion: &Motion<'_>,
        cut: &Cut,
        links: LinkCosts,
    ) -> Option<Self> {
        let Motion { map, grid, rules, .. } = motion;
        let [drives @ .., least_turn, half_turn] = counts;
        let [forward, forward_diagonal, back, back_diagonal] = drives;
        (!drives.contains(&0)).then_some(())?;
        let by_angle = |eighths| least_turn * (eighths * rules.headings().len() / 8) as u64;
        let reverse = if rules.reverse_cost().is_finite() { half_turn } else { FORBIDDEN };
        let turns = [0, by_angle(1), by_angle(2), by_angle(3), reverse];
        let [lightest, heaviest] = range(motion, cut);
        let straight = weighed(forward.min(back), lightest);
        let diagonal = weighed(forward_diagonal.min(back_diagonal), lightest);
        let least = match rules.diagonal {
            true => Prices {
                step: straight.min(diagonal),
                turn: 0,
                diagonal: Some(diagonal.min(2 * straight)),
            },
            false => Prices { step: straight, turn: least_turn, diagonal: None },
        };
        let dearest_drive = weighed(drives.into_iter().max()?, heaviest);
        let jump = if grid.ways().teleporters.is_empty() { 0 } else { scale.nearest(rules.step) };
        let dearest_hop = (dearest_drive + jump).max(scale.nearest(links.dearest));
        Some(Self {
            tariff: Tariff { drives: [[forward, forward_diagonal], [back, back_diagonal]], turns },
            scale,
            least,
            dearest_drive,
            dearest_move: dearest_hop.min(FORBIDDEN) + by_angle(3).max(half_turn),
            rounding: rounding + if map.weights.is_rounded { FINE_ROUNDING } else { 0.0 },
        })
    }
}

fn list(motion: &Motion<'_>, cut: &Cut, slant: f64) -> PriceList<f64> {
    let rules = motion.rules;
    let (step, backing) = (rules.step * cut.unit, rules.backing.unwrap_or(1.0));
    let least_turn = if rules.diagonal { rules.turn / 2.0 } else { rules.turn };
    let half_turn = Some(rules.reverse_cost()).filter(|cost| cost.is_finite()).unwrap_or(0.0);
    [step, step * slant, step * backing, step * backing * slant, least_turn, half_turn]
}

/// No move is lighter or heavier than these, as `cut` counts.
fn range(motion: &Motion<'_>, cut: &Cut) -> [f64; 2] {
    let (weights, factors) = (motion.map.weights, motion.map.factors);
    let range = [weights.min * factors.min, weights.max * factors.max].map(|it| it / cut.unit);
    if cut.weights.are_real() { range } else { range.map(f64::round) }
}

/// What the kernel needs to know of the costs of all links.
#[derive(Clone, Copy, Debug)]
pub(in crate::route::fast) struct LinkCosts {
    /// Each is a multiple of this.
    unit: Option<f64>,
    /// Of those above 0.
    cheapest: f64,
    dearest: f64,
}

impl LinkCosts {
    pub(in crate::route::fast) fn of(grid: &Grid) -> Self {
        let none = Self { unit: Some(0.0), cheapest: f64::INFINITY, dearest: 0.0 };
        grid.links().filter(|link| link.2 > 0.0).fold(none, |all, (.., cost)| Self {
            unit: all.unit.and_then(|unit| common_unit(unit, cost)),
            cheapest: all.cheapest.min(cost),
            dearest: all.dearest.max(cost),
        })
    }
}
