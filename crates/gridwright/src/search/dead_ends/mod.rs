//! The trees of one-cell corridors that hang off a map.
//!
//! Tiles are slow in such corridors: many turns for few cells. But a tree has one way between any
//! two cells, so it needs no search. Peeling dead ends until none is left gives the trees, and the
//! rest of the map, its core. That is the graph's 2-core, or in a perfect maze a single cell.

mod edits;

use super::tiles::{CellWeights, Prices, axis_of};
use super::vector::Cost;
use crate::grid::{BitRows, set_bits};
use crate::{Heading, Pos};

const IN_CORE: u32 = u32::MAX;
/// For a cell, a wall. For a twig's parent, that an edit has taken the twig away.
const GONE: u32 = u32::MAX - 1;

/// A peeled cell.
#[derive(Clone, Copy, Debug)]
struct Twig {
    /// The cell's index, and in the low two bits the way toward the core: N, E, S or W.
    cell_and_way: u32,
    /// The index of the next twig that way, which is always greater.
    parent: u32,
}

impl Twig {
    #[inline]
    fn cell(self) -> usize {
        (self.cell_and_way >> 2) as usize
    }

    #[inline]
    fn way(self) -> usize {
        (self.cell_and_way & 3) as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DeadEnds {
    width: u32,
    /// In the order of peeling.
    twigs: Vec<Twig>,
    twig_at: Vec<u32>,
    open_cells: usize,
}

/// A walk toward the core.
struct Climb<'a> {
    twig: u32,
    cell: Pos,
    way: usize,
    corners: &'a mut Vec<Pos>,
}

impl DeadEnds {
    /// The dead ends and the core, if the dead ends are a large enough share of the map to matter.
    pub(crate) fn find(open: &BitRows) -> Option<(Self, BitRows)> {
        let (width, area) = (open.width(), open.width() as usize * open.height() as usize);
        let open_cells: usize = open.words().iter().map(|word| word.count_ones() as usize).sum();
        if cells_in_open_squares(open) * 3 > open_cells {
            return None;
        }
        let offsets = offsets(width);
        let mut ways = vec![0u8; area];
        let mut leaves = Vec::new();
        for y in 0..open.height() {
            for (index, &word) in open.row(y).iter().enumerate() {
                let beside = open.neighbours(index, y);
                for bit in set_bits(word) {
                    let cell = y as usize * width as usize + index * 64 + bit as usize;
                    ways[cell] = (0..4).map(|way| ((beside[way] >> bit) as u8 & 1) << way).sum();
                }
                let [n, e, s, w] = beside;
                let single = word & (n ^ e ^ s ^ w) & !(n & e | s & w);
                leaves.extend(set_bits(single).map(|bit| y * width + index as u32 * 64 + bit));
            }
        }
        let (mut twigs, mut twig_at) = (Vec::new(), vec![GONE; area]);
        for mut cell in leaves.into_iter().map(|leaf| leaf as usize) {
            while ways[cell].is_power_of_two() {
                let way = std::mem::take(&mut ways[cell]).trailing_zeros();
                twig_at[cell] = twigs.len() as u32;
                twigs.push(Twig { cell_and_way: (cell as u32) << 2 | way, parent: IN_CORE });
                cell = cell.wrapping_add_signed(offsets[way as usize]);
                ways[cell] &= !(1 << (way ^ 2));
            }
        }
        if twigs.len() * 4 < open_cells {
            return None;
        }
        let mut core = BitRows::new(width, open.height());
        for cell in open.ones() {
            if let slot @ &mut GONE = &mut twig_at[(cell.y * width + cell.x) as usize] {
                *slot = IN_CORE;
                core.set(cell, true);
            }
        }
        for twig in &mut twigs {
            twig.parent = twig_at[twig.cell().wrapping_add_signed(offsets[twig.way()])];
        }
        Some((Self { width, twigs, twig_at, open_cells }, core))
    }

    /// Walks from both cells until the walks meet or reach the core, and lists the corners of each,
    /// its first and last cells included.
    pub(crate) fn climb(&self, cells: [Pos; 2], [first, second]: [&mut Vec<Pos>; 2]) {
        let begin = |cell, corners| Climb { twig: self.twig_of(cell), cell, way: 4, corners };
        let (mut a, mut b) = (begin(cells[0], first), begin(cells[1], second));
        // A twig is peeled before all those that lie beyond it, so the lesser cannot be the meeting.
        while a.twig != b.twig {
            self.climb_to(&mut a, b.twig);
            self.climb_to(&mut b, a.twig);
        }
        a.corners.push(a.cell);
        b.corners.push(b.cell);
    }

    #[inline]
    fn climb_to(&self, climb: &mut Climb<'_>, least_twig: u32) {
        // Corners come at random, so they are gathered without a branch.
        let mut batch = [Pos::default(); 64];
        while climb.twig < least_twig {
            let (mut index, mut cell, mut way, mut corners) =
                (climb.twig, climb.cell, climb.way, 0);
            while index < least_twig && corners < batch.len() {
                let twig = self.twigs[index as usize];
                batch[corners] = cell;
                corners += usize::from(twig.way() != way);
                way = twig.way();
                cell = cell.offset(Heading::FOUR[way].delta());
                index = twig.parent;
            }
            climb.corners.extend_from_slice(&batch[..corners]);
            (climb.twig, climb.cell, climb.way) = (index, cell, way);
        }
    }

    /// Whether the core is so small that hardly a route enters it.
    pub(crate) fn are_nearly_all(&self) -> bool {
        self.twigs.len() * 100 >= self.open_cells * 99
    }

    pub(crate) fn len(&self) -> usize {
        self.twigs.len()
    }

    /// Notes the costs of the walk from `source`, which has `cost`, to the core. Returns where that
    /// walk ends, and the costs there by axis.
    pub(crate) fn cost_to_core<C: Cost>(
        &self,
        source: Pos,
        cost: C,
        known: &mut TwigCosts<'_, C>,
    ) -> (Pos, [C; 2]) {
        let (mut cell, mut costs, mut index) = (source, [cost; 2], self.twig_of(source));
        while let Some(twig) = self.twigs.get(index as usize) {
            let noted = &mut known.costs[index as usize];
            *noted = [0, 1].map(|axis| noted[axis].min(costs[axis]));
            let heading = Heading::FOUR[twig.way()];
            cell = cell.offset(heading.delta());
            let next = twig.cell().wrapping_add_signed(offsets(self.width)[twig.way()]);
            let axis = axis_of(heading);
            costs = known.after_move(costs[axis], next, axis).map(C::saturate);
            index = twig.parent;
        }
        (cell, costs)
    }

    /// Spreads the costs of the core, and of the walks to it, out to every twig. Hands the index of
    /// each twig's cell, and its costs by axis, to `write`.
    #[inline]
    pub(crate) fn spread<C: Cost>(
        &self,
        known: &mut TwigCosts<'_, C>,
        in_core: impl Fn(Pos, usize) -> C,
        mut write: impl FnMut(usize, [C; 2]),
    ) {
        for (index, twig) in self.twigs.iter().enumerate().rev() {
            let (cell, axis) = (twig.cell(), twig.way() & 1);
            let inward = match known.costs.get(twig.parent as usize) {
                Some(costs) => costs[axis],
                None if twig.parent == GONE => continue,
                None => {
                    let at = Pos::new(cell as u32 % self.width, cell as u32 / self.width);
                    in_core(at.offset(Heading::FOUR[twig.way()].delta()), axis)
                }
            };
            let offered = known.after_move(inward, cell, axis);
            let costs = &mut known.costs[index];
            *costs = [0, 1].map(|axis| C::saturate(offered[axis].min(costs[axis].wide())));
            write(cell, *costs);
        }
    }

    #[inline]
    fn twig_of(&self, cell: Pos) -> u32 {
        self.twig_at[(cell.y * self.width + cell.x) as usize]
    }
}

/// The costs of one field in the dead ends.
pub(crate) struct TwigCosts<'a, C> {
    /// By twig and axis. In that order a corridor is a run of neighbours, whichever way it winds.
    pub(crate) costs: &'a mut [[C; 2]],
    pub(crate) weights: Option<CellWeights<'a>>,
    pub(crate) prices: Prices,
}

impl<C: Cost> TwigCosts<'_, C> {
    #[inline]
    fn after_move(&self, cost: C, into: usize, axis: usize) -> [u64; 2] {
        let step = self.prices.step;
        let price = self.weights.map_or(step, |weights| weights.cost(step, into));
        [axis, axis ^ 1].map(|turns| cost.wide() + (price + self.prices.turn * turns as u64))
    }
}

fn offsets(width: u32) -> [isize; 4] {
    [-(width as isize), 1, width as isize, -1]
}

/// Roughly: the cells that are the top left of four open ones. Those are never dead ends.
fn cells_in_open_squares(open: &BitRows) -> usize {
    let below = open.words().iter().skip(open.row(0).len());
    let pairs = open.words().iter().zip(below).map(|(upper, lower)| upper & lower);
    pairs.map(|both| (both & both >> 1).count_ones() as usize).sum()
}
