//! LaCAM: a depth-first search over configurations, which makes one successor at a time by PIBT.
//!
//! Each time the search comes back to a configuration, it forces other moves on more of the robots.
//! In the end every joint move has been forced, so the search is complete.

use super::moment::Timeline;
use super::pibt::Pibt;
use super::retime::retime;
use crate::IS_WASM;
use crate::fleet::Fleet;
use crate::fleet::configurations::{Configurations, Id};
use crate::fleet::distances::Distances;
use crate::fleet::effort::{Effort, Finding};
use crate::fleet::floor::Cell;
use crate::fleet::path::Path;
use crate::fleet::rng::Rng;
use crate::fleet::timed::Timetable;

/// Among obstacles, a step that fails may have been doomed by one of so many before it.
const LONGEST_RETREAT: usize = 12;
/// A configuration is stacked again each time that it is reached.
const MOST_OPEN: usize = if IS_WASM { 1 << 24 } else { 1 << 26 };

/// The moves that are forced next in a configuration: the `index`-th way to move `count` robots.
#[derive(Clone, Copy, Default)]
struct Constraint {
    count: u32,
    index: u64,
}

pub(super) struct Lacam<'a> {
    fleet: &'a Fleet,
    fixed: Option<&'a Timetable>,
    timeline: Timeline<'a>,
    pibt: Pibt<'a>,
    rng: Rng,
    configurations: Configurations,
    /// For each configuration the robots by priority: the longest away from its goal is first.
    orders: Vec<u32>,
    constraints: Vec<Constraint>,
}

impl<'a> Lacam<'a> {
    pub(super) fn new(
        fleet: &'a Fleet,
        distances: &'a Distances,
        fixed: Option<&'a Timetable>,
        rng: &mut Rng,
    ) -> Self {
        let timeline = Timeline::new(fleet);
        let mut order = Vec::from_iter(0..fleet.len() as u32);
        rng.shuffle(&mut order);
        order.sort_by_key(|&it| !distances.of(it as usize).at(fleet.starts[it as usize]));
        let mut configurations = Configurations::new(timeline.first().len());
        configurations.insert(&timeline.first(), None);
        Self {
            fleet,
            fixed,
            timeline,
            pibt: Pibt::new(fleet, distances, fixed, timeline.beat, rng.bits()),
            rng: Rng::new(rng.bits()),
            configurations,
            orders: order,
            constraints: vec![Constraint::default()],
        }
    }

    pub(super) fn search(&mut self, effort: &mut Effort<'_>) -> Finding<Vec<Path>> {
        let Self { fleet, timeline, .. } = *self;
        let goals_free_from =
            |fixed: &Timetable| fleet.goals.iter().map(|&it| fixed.free_from(it)).max();
        let (earliest_end, robots) =
            (self.fixed.and_then(goals_free_from).unwrap_or(0), fleet.len());
        let (mut open, mut forced, mut next) = (vec![0], Vec::new(), Vec::new());

        while let Some(&id) = open.last() {
            let all = &self.configurations;
            let now = timeline.read(all.get(id), all.get(all.ancestors(id).nth(1).unwrap_or(id)));
            if now.cells == fleet.goals && now.tick >= earliest_end {
                return Finding::Found(self.paths(id));
            } else if !effort.spend(robots + self.pibt.take_work())
                || all.is_full()
                || open.len() > MOST_OPEN
            {
                return Finding::GaveUp;
            }
            let order = &self.orders[id as usize * robots..][..robots];
            if !self.constraints[id as usize].advance(fleet, now.cells, order, id, &mut forced) {
                open.pop();
                continue;
            }
            let Some(cells) = self.pibt.step(now, order, &forced) else {
                if !timeline.is_settled(now) {
                    open.extend(self.retreat(id));
                }
                continue;
            };
            timeline.write(now, cells, &mut next);
            let (child, is_new) = self.configurations.insert(&next, Some(id));
            if is_new {
                self.inherit_order(id, &next);
                self.constraints.push(Constraint::default());
            }
            open.push(child);
        }
        Finding::Exhausted
    }

    /// The robot that had been away from its goal for longest when the search ended.
    pub(super) fn straggler(&self) -> usize {
        self.orders[self.orders.len() - self.fleet.len()] as usize
    }

    /// Robots on their goals go to the back, in the order that they had at first.
    fn inherit_order(&mut self, parent: Id, cells: &[Cell]) {
        let (robots, goals) = (self.fleet.len(), &self.fleet.goals);
        for (from, is_home) in [(parent as usize * robots, false), (0, true)] {
            for index in from..from + robots {
                let robot = self.orders[index];
                if (cells[robot as usize] == goals[robot as usize]) == is_home {
                    self.orders.push(robot);
                }
            }
        }
    }

    /// Now and then, a configuration shortly before this one.
    fn retreat(&mut self, id: Id) -> Option<Id> {
        let steps = Some(self.rng.below(4 * LONGEST_RETREAT)).filter(|&it| it < LONGEST_RETREAT)?;
        self.configurations.ancestors(id).take(steps + 2).last()
    }

    fn paths(&self, last: Id) -> Vec<Path> {
        let (fleet, steps) = (self.fleet, self.configurations.lineage(last));
        if self.fixed.is_none() {
            let headings = fleet.rotates.then(|| fleet.headings.clone());
            return retime(&fleet.floor, fleet.len(), headings, &steps);
        }
        let path = |robot: usize| Path::through((0..).zip(steps.iter().map(|it| it[robot])));
        (0..fleet.len()).map(path).collect()
    }
}

impl Constraint {
    /// Writes its moves to `forced`, and becomes the next. Says no once all have been tried.
    fn advance(
        &mut self,
        fleet: &Fleet,
        cells: &[Cell],
        order: &[u32],
        id: Id,
        forced: &mut Vec<(usize, Cell)>,
    ) -> bool {
        let Some(robots) = order.get(..self.count as usize) else { return false };
        // The index has a digit for each robot. What each digit means differs by configuration.
        let (mut digits, mut is_last, mut rng) = (self.index, true, Rng::new(id.into()));
        forced.clear();
        for robot in robots.iter().map(|&robot| robot as usize) {
            let moves = || fleet.floor.moves(cells[robot]);
            let base = moves().count() + 1;
            let digit = (digits % base as u64) as usize;
            let choice = moves().nth((digit + rng.below(base)) % base);
            forced.push((robot, choice.map_or(cells[robot], |(_, cell)| cell)));
            is_last &= digit == base - 1;
            digits /= base as u64;
        }
        *self = if is_last {
            Self { count: self.count + 1, index: 0 }
        } else {
            Self { index: self.index + 1, ..*self }
        };
        true
    }
}
