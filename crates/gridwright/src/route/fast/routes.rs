//! Routes: by a simple shape, along dead ends, or by the tile kernel.

use super::{AxisGuides, Fast, Job, Method, Sound, Units};
use crate::route::general::General;
use crate::route::searches::by_any_method;
use crate::route::spread::{Spread, Trace, Wanted};
use crate::route::{Leg, Motion, Query, Route, Rules};
use crate::search::tiles::axes::{Axes, AxisOptions, AxisState};
use crate::search::tiles::{Landmarks, State, TileFlood, axis_of};
use crate::search::{Answer, Cost, Direction, EndTurns, Ends, FORBIDDEN, two_turn_route};
use crate::{Heading, Interrupt, Pos, Result};

impl Fast {
    pub(in crate::route) fn route(
        &mut self,
        motion: Motion<'_>,
        query: &Query,
        general: &mut General,
        interrupt: &Interrupt,
    ) -> Result<Answer<Route>> {
        let (rules, sound) = (motion.rules, Sound::for_route(query, &motion));
        if !motion.may_connect(query.start, query.goal) {
            return Ok(Answer::NoRoute);
        }
        let Some(job) = &Job::new(&motion, sound, interrupt) else {
            return match simple_route_within_limits(motion, query, interrupt) {
                Some(route) => Ok(Answer::Found(route)),
                None => self.within_one_tree(&motion, query, sound),
            };
        };
        let mut answer = |job: &Job<'_>| -> Result<_> {
            let legs = match job.units.prices.need_compass() {
                true => self.compass_legs(job, query)?,
                false => match self.jump_point_legs(job, query)? {
                    Answer::Declined => self.legs(job, &ends_of(query, &job.units))?,
                    answer => answer,
                },
            };
            Ok(legs.map(|legs| Route::new(*query, legs, &motion)))
        };
        let mut route = match answer(job)? {
            Answer::Found(route) => route,
            other => return Ok(other),
        };
        if rules.fewest_turns && route.turns() > 0 {
            let Some(units) = job.units.counting_turns(route.turns() as u64) else {
                return Ok(Answer::Declined);
            };
            match answer(&Job { units, ..*job })? {
                Answer::Found(straighter) => route = straighter,
                other => return Ok(other),
            }
        }
        // A dear half turn was priced too low, which is harmless if the route makes none.
        if rules.reverse_cost() <= 2.0 * rules.turn || !route.reverses() {
            Ok(Answer::Found(route))
        } else if rules.fewest_turns || rules.diagonal {
            Ok(Answer::Declined)
        } else {
            self.route_with_loops(job, query, motion, general)
        }
    }

    /// Between its last visit to the start and its first to the goal, a cheapest route never
    /// doubles back. So it is enough to know the cheapest way to face about at each end, which may
    /// be a small loop, and to charge that for a half turn there.
    fn route_with_loops(
        &mut self,
        job: &Job<'_>,
        query: &Query,
        motion: Motion<'_>,
        general: &mut General,
    ) -> Result<Answer<Route>> {
        let mut ends = ends_of(query, &job.units);
        let about_faces = [
            (query.start, query.facing, &mut ends.at_start),
            (query.goal, query.arrive.map(Heading::opposite), &mut ends.at_goal),
        ];
        let mut loops = [Vec::new(), Vec::new()];
        for (end, (cell, before, turns)) in about_faces.into_iter().enumerate() {
            let Some(before) = before else { continue };
            let about = Query::new(cell, cell).facing(before).arrive(before.opposite());
            let mut price = FORBIDDEN;
            let seeds = motion.seeds(&[cell], about.facing);
            let (direction, wanted) = (Direction::Forward, Wanted::One(cell, about.arrive));
            let spread =
                Spread { motion, direction, seeds: &seeds, wanted, interrupt: job.interrupt };
            let trace = by_any_method(self, general, spread)?.trace(cell, about.arrive);
            if let Some(Trace { legs, .. }) = trace {
                let cost = Route::new(about, legs.clone(), &motion).cost();
                let Some(whole) = job.units.scale.units(cost) else { return Ok(Answer::Declined) };
                (price, loops[end]) = (whole, legs);
            }
            let moving = if end == 0 { before.opposite() } else { before };
            turns.get_or_insert_default()[moving as usize / 2] = price;
        }
        let with_loops = |middle: Vec<Leg>| {
            let [mut first, mut last] = loops;
            if middle.first().and_then(Leg::way) != query.facing.map(Heading::opposite) {
                first.clear();
            }
            if middle.last().and_then(Leg::way) != query.arrive.map(Heading::opposite) {
                last.clear();
            }
            Route::new(*query, [first, middle, last].concat(), &motion)
        };
        Ok(self.legs(job, &ends)?.map(with_loops))
    }

    /// A cheapest route that never doubles back, between ends that differ.
    fn legs(&mut self, job: &Job<'_>, ends: &Ends) -> Result<Answer<Vec<Leg>>> {
        let Job { map, units, .. } = job;
        if job.sound.allows(Method::TwoTurns)
            && let Some(corners) =
                two_turn_route(map.grid.open_rows(), &map.prepared.columns, ends, &units.prices)
        {
            return Ok(Answer::Found(Leg::through(&corners)));
        }
        let mut in_core = *ends;
        let [leaving, entering] = self.climb(job, ends.start, ends.goal);
        if let Some((root, heading)) = leaving {
            (in_core.start, in_core.at_start) = (root, units.end_turns(Some(heading)));
        }
        if let Some((root, heading)) = entering {
            (in_core.goal, in_core.at_goal) = (root, units.end_turns(Some(heading)));
        }
        if in_core.start != in_core.goal {
            match self.search(job, &in_core)? {
                Answer::Found(()) => {}
                Answer::NoRoute => return Ok(Answer::NoRoute),
                Answer::Declined => return Ok(Answer::Declined),
            }
        }
        let legs = self.joined_legs();
        let (first, last) = (legs[0].facing, legs[legs.len() - 1].facing);
        let is_allowed = ends.leaving(first) + ends.entering(last) < FORBIDDEN;
        Ok(if is_allowed { Answer::Found(legs) } else { Answer::NoRoute })
    }

    /// Begins a route with its parts in dead ends. For each end that has such a part, returns the
    /// cell where that joins the rest, and the heading of the route in the dead end there.
    pub(super) fn climb(
        &mut self,
        job: &Job<'_>,
        start: Pos,
        goal: Pos,
    ) -> [Option<(Pos, Heading)>; 2] {
        self.corners.iter_mut().for_each(Vec::clear);
        let [from_start, from_goal, _] = &mut self.corners;
        if let Some(dead_ends) = job.dead_ends {
            dead_ends.climb([start, goal], [from_start, from_goal]);
        }
        [
            from_start.last_chunk().map(|&[before, root]| (root, Heading::between(before, root))),
            from_goal.last_chunk().map(|&[after, root]| (root, Heading::between(root, after))),
        ]
    }

    pub(super) fn joined_legs(&mut self) -> Vec<Leg> {
        let [corners, from_goal, backwards] = &mut self.corners;
        corners.extend(backwards.iter().rev().chain(from_goal.iter().rev()));
        Leg::through(corners)
    }

    /// Leaves the corners of the route, from the goal backwards, in the last of `self.corners`.
    fn search(&mut self, job: &Job<'_>, ends: &Ends) -> Result<Answer<()>> {
        let (area, moves) = (job.map.grid.area(), distance(ends.start, ends.goal));
        let AxisGuides { narrow, wide, long, .. } = job.landmarks();
        let (mut corners, mut reached) = (std::mem::take(&mut self.corners[2]), Answer::Declined);
        // Wider lanes with landmarks beat narrower ones without.
        if wide.is_none() && long.is_none() && job.may_fit::<u16>(moves) {
            let flood = &mut self.narrow(area).flood;
            reached = search_in(flood, job, ends, narrow.as_ref(), &mut corners)?;
        }
        if reached.is_declined() && long.is_none() && job.may_fit::<u32>(moves) {
            reached =
                search_in(&mut self.wide(area).flood, job, ends, wide.as_ref(), &mut corners)?;
        }
        if reached.is_declined() && job.may_fit::<u64>(moves) {
            reached =
                search_in(&mut self.long(area).flood, job, ends, long.as_ref(), &mut corners)?;
        }
        self.corners[2] = corners;
        Ok(reached)
    }
}

/// A route that is cheapest without run limits, and keeps them, is cheapest with them.
fn simple_route_within_limits(
    motion: Motion<'_>,
    query: &Query,
    interrupt: &Interrupt,
) -> Option<Route> {
    let Motion { map, grid, rules, .. } = motion;
    (rules.min_run.or(rules.max_run).is_some() && !rules.fewest_turns).then_some(())?;
    let unlimited = Motion { rules: &Rules { min_run: None, max_run: None, ..*rules }, ..motion };
    let sound =
        Some(Sound::for_route(query, &unlimited)).filter(|it| it.allows(Method::TwoTurns))?;
    let units = Job::new(&unlimited, sound, interrupt)?.units;
    let ends = ends_of(query, &units);
    let legs = Leg::through(&two_turn_route(
        grid.open_rows(),
        &map.prepared.columns,
        &ends,
        &units.prices,
    )?);
    let allowed = rules.min_run.unwrap_or(1)..=rules.max_run.unwrap_or(u32::MAX);
    legs.iter().all(|leg| allowed.contains(&leg.moves())).then_some(())?;
    Some(Route::new(*query, legs, &motion)).filter(|route| !route.reverses())
}

fn ends_of(query: &Query, units: &Units) -> Ends {
    let [at_start, at_goal] = [query.facing, query.arrive].map(|heading| units.end_turns(heading));
    Ends { start: query.start, goal: query.goal, at_start, at_goal }
}

fn distance(a: Pos, b: Pos) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

/// An axis would let a route set off either way for one price. So an end with a heading is closed,
/// and the route begins or ends one move away from it.
fn search_in<C: Cost>(
    flood: &mut TileFlood<Axes<C>>,
    job: &Job<'_>,
    ends: &Ends,
    landmarks: Option<&Landmarks<C>>,
    corners: &mut Vec<Pos>,
) -> Result<Answer<()>> {
    let (mut ends, terrain) = (*ends, job.terrain);
    let price_into = |cell| terrain.cost(job.units.prices.step, cell);
    let mut one_move = FORBIDDEN;
    if distance(ends.start, ends.goal) == 1 && ends.at_start.or(ends.at_goal).is_some() {
        let heading = Heading::between(ends.start, ends.goal);
        one_move = ends.leaving(heading) + price_into(ends.goal) + ends.entering(heading);
        ends.at_start.get_or_insert_default();
        ends.at_goal.get_or_insert_default();
    }
    let closed = [ends.at_start.map(|_| ends.start), ends.at_goal.map(|_| ends.goal)];
    let is_open = |cell| terrain.is_open(cell) && !closed.contains(&Some(cell));
    let seeds = end_states(ends.start, ends.at_start, |heading| {
        let cell = ends.start.offset(heading.delta());
        is_open(cell).then(|| (cell, price_into(cell)))
    });
    let targets = end_states(ends.goal, ends.at_goal, |heading| {
        let cell = ends.goal.offset(heading.opposite().delta());
        is_open(cell).then(|| (cell, price_into(ends.goal)))
    });
    let search = job.search(&seeds, AxisOptions { closed, is_backward: false });
    match flood.reach(&search, ends.goal, &targets, one_move, landmarks)? {
        Answer::Found(target) => {
            corners.push(ends.goal);
            flood.trace(&search, target, corners);
            corners.push(ends.start);
        }
        Answer::NoRoute if one_move < FORBIDDEN => corners.extend([ends.goal, ends.start]),
        failed => return Ok(failed.map(drop)),
    }
    Ok(Answer::Found(()))
}

/// The states that stand for one end. `beside` gives the neighbour that a move along a heading
/// joins it to, and the price of that move.
pub(super) fn end_states(
    cell: Pos,
    turns: EndTurns,
    beside: impl Fn(Heading) -> Option<(Pos, u64)>,
) -> Vec<AxisState> {
    let Some(turns) = turns else {
        return [0, 1].map(|way| State { cell, way, cost: 0 }).into();
    };
    let allowed = Heading::FOUR.into_iter().zip(turns).filter(|&(_, turn)| turn < FORBIDDEN);
    allowed
        .filter_map(|(heading, turn)| {
            let (cell, price) = beside(heading)?;
            Some(State { cell, way: axis_of(heading), cost: price + turn })
        })
        .collect()
}
