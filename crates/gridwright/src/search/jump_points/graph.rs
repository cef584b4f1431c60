//! The jump points of a map, with the hops between them and their costs to some landmarks.
//!
//! It remembers the cells that it was made for. While some of those are closed, hops are scanned for
//! again, and the landmarks still guide the search.

use super::hops::{Hop, Scanner};
use super::landmarks::{Landmarks, Marks};
use super::lists::Lists;
use super::nodes::{Hops, Nodes};
use super::search::{Network, Scanned};
use super::{Corners, JumpQuery, JumpSearch, Octile, Sights, unpack};
use crate::grid::BitRows;
use crate::search::{Answer, Workers, require_room, widely};
use crate::{Heading, Pos, Result};

/// With more hops than this for each open cell, tiles and their landmarks are faster.
const HOPS_PER_CELL: usize = 2;
/// But not on a map so small that it has no more than these.
const FEW_HOPS: usize = 1 << 15;
/// Hardly a map has fewer, so one with too many corners is refused without a scan.
const HOPS_PER_CORNER: usize = 4;
/// These two keep the graph under 200 MB.
const MAX_HOPS: usize = 1 << 23;
const MAX_CORNERS: usize = 1 << 19;
/// What making it may take at once, for each hop, corner and cell.
const PEAK_BYTES: [usize; 3] = [40, 256, 2];

#[derive(Clone, Debug)]
pub(crate) struct JumpGraph {
    open: BitRows,
    sights: Sights,
    octile: Octile,
    nodes: Nodes,
    /// By node and then by arrival.
    onward: Lists<Hop>,
    landmarks: Landmarks,
    /// As they were.
    pub(crate) corners: Corners,
    /// How many cells are now open that were not, and the other way round.
    pub(crate) opened: usize,
    pub(crate) closed: usize,
}

impl JumpGraph {
    /// None if it would not pay, or would take too much memory. Landmarks go where `first` can reach.
    pub(crate) fn new(
        [rows, columns]: [&BitRows; 2],
        octile: Octile,
        first: Pos,
        workers: Workers<'_>,
    ) -> Result<Option<Self>> {
        workers.interrupt.check()?;
        let corners = Corners::count(rows);
        let limit = (HOPS_PER_CELL * corners.open_cells).clamp(FEW_HOPS, MAX_HOPS);
        let counts = [limit, corners.corners, 64 * rows.words().len()];
        let bytes =
            counts.into_iter().zip(PEAK_BYTES).map(|(count, each)| count.saturating_mul(each));
        if corners.corners > MAX_CORNERS.min(limit / HOPS_PER_CORNER)
            || require_room(bytes.fold(0, usize::saturating_add)).is_err()
        {
            return Ok(None);
        }
        let (sights, nodes) = (Sights::new(rows, columns)?, Nodes::new(rows));
        let scanner = Scanner::thorough(&sights, octile);
        let Some(Hops { all, onward }) = nodes.hops(scanner, limit, workers)? else {
            return Ok(None);
        };
        let landmarks = Landmarks::new(scanner, &nodes.cells, all, first, workers)?;
        let (open, opened, closed) = (rows.clone(), 0, 0);
        Ok(Some(Self { open, sights, octile, nodes, onward, landmarks, corners, opened, closed }))
    }

    /// Takes note that `cell` has become a wall, or has ceased to be one.
    pub(crate) fn flip(&mut self, cell: Pos, is_open: bool) {
        let was_open = self.open.get(cell);
        let count = if was_open { &mut self.closed } else { &mut self.opened };
        *count = if is_open == was_open { *count - 1 } else { *count + 1 };
    }

    /// Those of the map while no cell differs.
    #[inline]
    pub(crate) fn sights(&self) -> &Sights {
        &self.sights
    }

    /// As [`JumpSearch::route`]. No cell has been opened, and the prices are the graph's.
    pub(crate) fn route(
        &self,
        search: &mut JumpSearch,
        query: &JumpQuery<'_>,
        corners: &mut Vec<Pos>,
    ) -> Result<Answer<()>> {
        let Some(goal) = query.unless_one_hop(corners) else { return Ok(Answer::Found(())) };
        self.first_hops(goal.cell, &mut search.hops);
        widely(
            #[inline(always)]
            || {
                let scanner = Scanner::thorough(&self.sights, self.octile);
                let marks = self.landmarks.of_cell(scanner, goal.cell, &search.hops);
                if self.closed == 0 {
                    return search.run(query, &goal, &Stored { graph: self, goal: marks }, corners);
                }
                let network = Scanned::new(
                    query,
                    #[inline(always)]
                    |cell| match self.nodes.find(cell) {
                        Some(node) => self.landmarks.of_node(node).gap(&marks),
                        None => self.octile.between(cell, goal.cell),
                    },
                );
                search.run(query, &goal, &network, corners)
            },
        )
    }

    fn first_hops(&self, from: Pos, hops: &mut Vec<Hop>) {
        hops.clear();
        Scanner::thorough(&self.sights, self.octile).scan(from, u8::MAX, hops);
        self.nodes.renumber(hops);
    }
}

struct Stored<'a> {
    graph: &'a JumpGraph,
    goal: Marks,
}

impl Network for Stored<'_> {
    #[inline(always)]
    fn cell(&self, node: u32) -> Pos {
        unpack(self.graph.nodes.cells[node as usize])
    }

    #[inline(always)]
    fn to_go(&self, node: u32) -> u32 {
        self.graph.landmarks.of_node(node).gap(&self.goal)
    }

    fn first_hops(&self, start: Pos, hops: &mut Vec<Hop>) {
        self.graph.first_hops(start, hops);
    }

    #[inline(always)]
    fn hops<'a>(&'a self, node: u32, arrival: Heading, _: &'a mut Vec<Hop>) -> &'a [Hop] {
        self.graph.onward.get(4 * node as usize + arrival as usize / 2)
    }
}
