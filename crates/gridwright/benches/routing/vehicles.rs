//! Routes with lanes, backing or a footprint, beside A* over the same states and the plain route.

use std::hint::black_box;

use gridwright::route::{Body, Map, Query, Router, Rules};
use gridwright::{Grid, Heading, Pos};
use pathfinding::directed::astar::astar;

use crate::RULES;
use crate::baselines::{STEP, TURN};
use crate::workload::{Subject, Table, connected_pairs, in_turns, timed};

const PAIRS: usize = 50;
const AGAINST_LANE: u32 = 3;
const BACKING: u32 = 2;
/// It stands on three cells in a row, and a quarter turn sweeps seven.
const BODY: [(f64, f64); 4] = [(1.3, 0.4), (1.3, -0.4), (-1.3, -0.4), (-1.3, 0.4)];

#[derive(Clone, Copy, PartialEq)]
pub enum Vehicle {
    /// Rows run east and west by turns, and columns north and south.
    InLanes,
    /// It starts facing east, since with free ends backing never pays and the plain kernel answers.
    Backing,
    Footprint,
}

pub fn compare(set: &[Subject], vehicle: Vehicle) {
    let title = match vehicle {
        Vehicle::InLanes => "Routes with moves that cost three times as much against a lane",
        Vehicle::Backing => "Routes that start facing east, with backing at twice the cost",
        Vehicle::Footprint => "Routes with a footprint of 2.6 × 0.8 cells",
    };
    let columns = ["A*, µs", "Ours, µs", "Ratio", "× plain", "Optimised, µs", "Ratio", "× plain"];
    let mut table = Table::new(&format!("{title}: turn 5, {PAIRS} pairs"), &columns);
    for Subject { name, grid, .. } in set {
        let (mut map, rules) = vehicle.prepare(grid);
        let fits = |cell: Pos| map.fits(cell, None, &rules);
        let pairs = connected_pairs(grid, 10 * PAIRS).into_iter();
        let pairs: Vec<_> =
            pairs.filter(|&(from, to)| fits(from) && fits(to)).take(PAIRS).collect();
        let states = States::new(grid, vehicle);
        let (theirs, expected): (f64, Vec<_>) =
            timed(1, || pairs.iter().map(|&(from, to)| states.route(from, to)).collect());
        let costs = |router: &mut Router, map: &Map, rules: &Rules, facing: Option<Heading>| {
            let cost = |&(from, to): &(Pos, Pos)| {
                let route =
                    router.route(map, Query::new(from, to).facing(facing), rules).unwrap()?;
                black_box(route.path().collect::<Vec<Pos>>());
                Some(route.cost() as u32)
            };
            pairs.iter().map(cost).collect::<Vec<_>>()
        };
        let (mut plain, [router, plain_router]) =
            (Map::new(grid.clone()), &mut <[Router; 2]>::default());
        let micros = 1e6 / pairs.len() as f64;
        let mut row = vec![theirs * micros];
        for _ in ["as it is", "optimised"] {
            let [ours, plainly] = in_turns(
                7,
                || assert_eq!(costs(router, &map, &rules, vehicle.facing()), expected),
                || drop(costs(plain_router, &plain, &RULES, None)),
            );
            row.extend([ours * micros, theirs / ours, ours / plainly]);
            map.optimize_for(&rules).unwrap();
            plain.optimize_for(&RULES).unwrap();
        }
        let found = expected.iter().flatten().count();
        let note =
            if found < pairs.len() { format!(" ({found} have a route)") } else { String::new() };
        table.row(&format!("{name}{note}"), &row);
    }
    table.finish();
}

impl Vehicle {
    fn facing(self) -> Option<Heading> {
        (self == Self::Backing).then_some(Heading::E)
    }

    fn prepare(self, grid: &Grid) -> (Map, Rules) {
        let mut grid = grid.clone();
        match self {
            Self::InLanes => {
                grid.set_moves(false, |cell, way| lane_factor(cell, way as usize / 2).into())
                    .unwrap();
                (Map::new(grid), RULES)
            }
            Self::Backing => (Map::new(grid), RULES.backing(BACKING.into())),
            Self::Footprint => (Map::with_body(grid, Body::polygon(&BODY).unwrap()), RULES),
        }
    }
}

/// `way` counts from north, clockwise.
fn lane_factor(cell: Pos, way: usize) -> u32 {
    let lane = if way.is_multiple_of(2) { cell.x } else { cell.y };
    if lane as usize % 2 == way / 2 { 1 } else { AGAINST_LANE }
}

/// The graph for A*, worked out before the clock starts.
struct States {
    width: u32,
    vehicle: Vehicle,
    /// By cell, a bit for each heading at which the body fits, and then for each turn clockwise.
    clear: Vec<u8>,
}

impl States {
    fn new(grid: &Grid, vehicle: Vehicle) -> Self {
        let clear_at = |cell: Pos| {
            let open = |offsets: &[(i32, i32)]| {
                let is_open = |&(dx, dy): &(i32, i32)| grid.is_open(shifted(cell, (dx, dy)));
                grid.is_open(cell) && (vehicle != Vehicle::Footprint || offsets.iter().all(is_open))
            };
            let stands = [open(&[(0, -1), (0, 1)]), open(&[(-1, 0), (1, 0)])];
            let turns = [open(&[(1, -1), (-1, 1)]), open(&[(1, 1), (-1, -1)])];
            let bit = |way: usize| {
                u8::from(stands[way % 2]) << way
                    | u8::from(stands == [true; 2] && turns[way % 2]) << (4 + way)
            };
            (0..4).map(bit).sum()
        };
        let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Pos::new(x, y)));
        Self { width: grid.width(), vehicle, clear: cells.map(clear_at).collect() }
    }

    fn at(&self, cell: Pos) -> u8 {
        let index = cell.y as usize * self.width as usize + cell.x as usize;
        self.clear.get(index).filter(|_| cell.x < self.width).copied().unwrap_or(0)
    }

    /// Bounded by the Manhattan distance plus a turn if not in line.
    fn route(&self, from: Pos, to: Pos) -> Option<u32> {
        let gears = if self.vehicle == Vehicle::Backing { 2 } else { 1 };
        let successors = |&(x, y, before): &(u16, u16, Option<u8>)| {
            let (cell, here) =
                (Pos::new(x.into(), y.into()), self.at(Pos::new(x.into(), y.into())));
            (0..4 * gears).filter_map(move |choice: u8| {
                let (facing, is_backing) = (choice % 4, choice >= 4);
                let before = before.unwrap_or(facing);
                let (needs, turns) = match (facing + 4 - before) % 4 {
                    0 => (1 << facing, 0),
                    1 => (16 << before, 1),
                    2 => (0xF0, 2),
                    _ => (16 << facing, 1),
                };
                let way = usize::from(facing ^ (2 * u8::from(is_backing)));
                let next = shifted(cell, Heading::FOUR[way].delta());
                let factor = match self.vehicle {
                    Vehicle::InLanes => lane_factor(cell, way),
                    _ if is_backing => BACKING,
                    _ => 1,
                };
                (here & needs == needs && self.at(next) >> facing & 1 == 1).then_some((
                    (next.x as u16, next.y as u16, Some(facing)),
                    STEP * factor + TURN * turns,
                ))
            })
        };
        let bound = |&(x, y, facing): &(u16, u16, Option<u8>)| {
            let apart = [to.x.abs_diff(x.into()), to.y.abs_diff(y.into())];
            let in_line = facing.is_none_or(|facing| apart[usize::from(facing % 2)] == 0);
            STEP * (apart[0] + apart[1]) + if in_line { 0 } else { TURN }
        };
        let is_goal = |&(x, y, _): &(u16, u16, Option<u8>)| Pos::new(x.into(), y.into()) == to;
        let facing = self.vehicle.facing().map(|heading| heading as u8 / 2);
        astar(&(from.x as u16, from.y as u16, facing), successors, bound, is_goal)
            .map(|found| found.1)
    }
}

fn shifted(cell: Pos, (dx, dy): (i32, i32)) -> Pos {
    Pos::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy))
}
