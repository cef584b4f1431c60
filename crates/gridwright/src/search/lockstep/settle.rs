//! Sweeps down and up the map until no cost falls.

use super::{Floor, Line, Source};
use crate::search::vector::{Cost, Kernel, Row};

/// The work of sweeping along a cell, and of starting a span, where a step from row to row is 1.
const CELL_WORK: usize = 2;
const SPAN_WORK: usize = 10;

/// Says whether it got there within its budget.
pub(super) struct Settle<'a> {
    pub(super) floor: &'a Floor,
    pub(super) sources: &'a [Source],
    pub(super) turn: u16,
    pub(super) budget: usize,
    /// All infinite at first.
    pub(super) plane: &'a mut [Line],
}

impl Kernel<u16> for Settle<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<R: Row<Cost = u16>>(self) -> bool {
        let Self { floor, sources, turn, budget, plane } = self;
        let (width, height) = (floor.width, floor.height);
        // For each row, the bands that the row below has yet to hear of, and the row above.
        let mut news = vec![[0; 2]; height];
        // A route that sets out along its row has only one turn to pay for.
        for source in sources {
            set_out(source, turn, floor.tolls(source.y), &mut plane[source.y * width..]);
            news[source.y] = [u64::MAX; 2];
        }
        let (mut pass, mut work) = (0, 0);
        while work <= budget {
            let (upward, mut is_settled) = (pass % 2, pass > 0);
            for count in 1..height {
                let [from, y] =
                    [count - 1, count].map(|it| if upward == 1 { height - 1 - it } else { it });
                let bands = std::mem::take(&mut news[from][upward]);
                if bands == 0 {
                    continue;
                }
                let rows = [from, y].map(|y| y * width..(y + 1) * width);
                let [behind, row] = plane.get_disjoint_mut(rows).expect("the rows differ");
                let (tolls, mut changed) = (floor.tolls(y), 0);
                for span in floor.spans(y).iter().filter(|span| span.bands & bands != 0) {
                    let columns = || span.columns.clone();
                    let (costs, tolls) = (&mut row[columns()], &tolls[columns()]);
                    work += SPAN_WORK + costs.len();
                    if step_across::<R>(&behind[columns()], tolls, costs) {
                        sweep_along::<R>(costs, tolls, turn.plus(turn));
                        work += CELL_WORK * costs.len();
                        changed |= span.bands;
                    }
                }
                news[y] = news[y].map(|bands| bands | changed);
                is_settled &= changed == 0;
            }
            if is_settled {
                return true;
            }
            (pass, work) = (pass + 1, work + height);
        }
        false
    }
}

/// Lowers the costs along the run of `source` to those of going straight there, plus `surcharge`.
pub(super) fn set_out(source: &Source, surcharge: u16, tolls: &[u16], row: &mut [Line]) {
    let Source { x, lane, cost, .. } = *source;
    row[x][lane] = row[x][lane].min(cost);
    for way in [-1, 1] {
        let (mut x, mut cost) = (x.wrapping_add_signed(way), cost.plus(surcharge));
        while let Some(&toll) = tolls.get(x).filter(|&&toll| toll < u16::INFINITE) {
            cost = cost.plus(toll);
            row[x][lane] = row[x][lane].min(cost);
            x = x.wrapping_add_signed(way);
        }
    }
}

/// Moves from one row into the next, and says whether that lowered any cost.
#[inline(always)]
fn step_across<R: Row<Cost = u16>>(behind: &[Line], tolls: &[u16], costs: &mut [Line]) -> bool {
    let mut changes = R::splat(0);
    for ((behind, &toll), costs) in behind.iter().zip(tolls).zip(costs) {
        changes = changes.or(R::load(behind).add(R::splat(toll)).lower(costs));
    }
    !changes.is_zero()
}

/// Lowers each cost to that of another cell of its run, plus the way from there and `surcharge`.
#[inline(always)]
pub(super) fn sweep_along<R: Row<Cost = u16>>(costs: &mut [Line], tolls: &[u16], surcharge: u16) {
    match surcharge {
        // A loop of its own spares each cell half of its arithmetic.
        0 => sweep_both_ways::<R>(costs, tolls, None),
        _ => sweep_both_ways(costs, tolls, Some(R::splat(surcharge))),
    }
}

/// The two ways are interleaved, since each alone is one chain of dependent instructions. Their
/// order does not matter: going back the way one came never pays.
#[inline(always)]
fn sweep_both_ways<R: Row<Cost = u16>>(costs: &mut [Line], tolls: &[u16], surcharge: Option<R>) {
    const UNROLLED: usize = 2;
    let (tolls, last_tolls) = tolls[..costs.len()].as_chunks::<UNROLLED>();
    let (costs, last_costs) = costs.as_chunks_mut::<UNROLLED>();
    let [mut eastward, mut westward] = [R::splat(u16::INFINITE); 2];
    for (costs, &toll) in last_costs.iter_mut().zip(last_tolls).rev() {
        westward = enter(westward, costs, toll, surcharge);
    }
    for (left, right) in (0..costs.len()).zip((0..costs.len()).rev()) {
        for (i, j) in (0..UNROLLED).zip((0..UNROLLED).rev()) {
            eastward = enter(eastward, &mut costs[left][i], tolls[left][i], surcharge);
            westward = enter(westward, &mut costs[right][j], tolls[right][j], surcharge);
        }
    }
    for (costs, &toll) in last_costs.iter_mut().zip(last_tolls) {
        eastward = enter(eastward, costs, toll, surcharge);
    }
}

/// Moves the `carried` costs into a cell, and gives those to carry on from it.
#[inline(always)]
pub(super) fn enter<R: Row<Cost = u16>>(
    carried: R,
    costs: &mut Line,
    toll: u16,
    surcharge: Option<R>,
) -> R {
    let (moved, here) = (carried.add(R::splat(toll)), R::load(costs));
    moved.min(here).store(costs);
    match surcharge {
        Some(surcharge) => moved.min(here.add(surcharge)),
        None => moved.min(here),
    }
}
