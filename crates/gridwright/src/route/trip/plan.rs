//! Finds the route of a trip.

use super::Trip;
use super::order::{MAX_STOPS_FOR_BEST_ORDER, Tours, good_order};
use crate::route::path::Itinerary;
use crate::route::searches::Searches;
use crate::route::spread::{Costs, Seed, Trace, Wanted};
use crate::route::{FieldQuery, Motion, Route};
use crate::search::Direction;
use crate::{Error, Pos, Result};

struct Planner<'a> {
    trip: &'a Trip,
    motion: Motion<'a>,
    searches: &'a mut Searches,
    /// Of the stops. None while the best is still to be found.
    order: Option<Vec<usize>>,
}

impl Trip {
    /// The trip has been validated, and any ends to open are open.
    pub(in crate::route) fn plan(
        &self,
        motion: Motion<'_>,
        searches: &mut Searches,
    ) -> Result<Option<Route>> {
        self.require_room(&motion)?;
        let (count, ends) = (self.stops.len(), self.listed_ends(&motion));
        let is_best_order = !self.any_order || count <= MAX_STOPS_FOR_BEST_ORDER;
        let order = (!self.any_order || count < 2).then(|| (0..count).collect());
        let mut planner = Planner { trip: self, motion, searches, order };
        if !is_best_order {
            planner.order = planner.good_order()?;
            if planner.order.is_none() {
                return Ok(None);
            }
        }
        let mut route = ends.as_ref().map(|ends| planner.route_to(ends)).transpose()?.flatten();
        if route.is_none() && (self.near || ends.is_none()) {
            let ends = planner.survey_ends()?;
            route = planner.route_to(&ends)?;
        }
        match &mut route {
            Some(Route { itinerary: Some(itinerary), .. }) => {
                itinerary.is_best_order = is_best_order
            }
            None if !is_best_order => {
                let cause = format!("no route was found through {count} stops with ");
                let limit =
                    format!(", and only up to {MAX_STOPS_FOR_BEST_ORDER} are tried in every order");
                return Err(Error::too_large(cause).option("any_order").then(limit));
            }
            _ => {}
        }
        Ok(route)
    }
}

impl Planner<'_> {
    fn route_to(&mut self, ends: &[Pos]) -> Result<Option<Route>> {
        let Self { trip, motion, .. } = *self;
        // The components of a copy with open ends also remember the trips before this one.
        let is_joined = |end: &Pos| trip.open_ends || motion.may_connect(trip.start, *end);
        let ends: Vec<Pos> = ends.iter().copied().filter(is_joined).collect();
        let (route, order, steps) = match ends[..] {
            [] => return Ok(None),
            [end] if trip.stops.is_empty() => {
                (self.searches.route(motion, trip.query_to(end))?, Vec::new(), Vec::new())
            }
            _ => {
                let seeds = motion.seeds(&ends, trip.arrive);
                let Some(order) = self.order_before(&seeds)? else { return Ok(None) };
                let (route, steps) = self.through(&order, seeds)?.unzip();
                (route, order, steps.unwrap_or_default())
            }
        };
        Ok(route.map(|mut route| {
            let (goal, stops) = (trip.goal_at(route.end()), self.stops_in(&order));
            route.itinerary =
                Some(Box::new(Itinerary { goal, stops, order, is_best_order: true, steps }));
            route
        }))
    }

    /// None if no order has a route to these ends.
    fn order_before(&mut self, ends: &[Seed]) -> Result<Option<Vec<usize>>> {
        let Self { trip, motion, .. } = *self;
        if self.order.is_some() {
            return Ok(self.order.clone());
        }
        let far_end = Some((trip.start, trip.facing));
        let tours =
            Tours::new(motion, Direction::Backward, ends, &trip.stops, far_end, self.searches)?;
        Ok(tours.best_order().map(|order| order.into_iter().rev().collect()))
    }

    /// The route through the stops in `order` to one of the `seeds`, and each stop's place in it.
    fn through(
        &mut self,
        order: &[usize],
        mut seeds: Vec<Seed>,
    ) -> Result<Option<(Route, Vec<usize>)>> {
        let Self { trip, motion, .. } = *self;
        // For each stop, the way on from each heading at which it may be reached.
        let mut onward: Vec<[Option<Trace>; 8]> = Vec::new();
        for stop in self.stops_in(order).into_iter().rev() {
            let (stop, mut traces) = ([stop], <[Option<Trace>; 8]>::default());
            let costs =
                self.searches.spread(motion, Direction::Backward, &seeds, Wanted::Each(&stop))?;
            let reached = seeds_at(&motion, stop[0], &*costs);
            for seed in &reached {
                traces[seed.heading as usize] = costs.trace(seed.cell, Some(seed.heading));
            }
            drop(costs);
            onward.push(traces);
            seeds = reached;
        }
        let wanted = Wanted::One(trip.start, trip.facing);
        let costs = self.searches.spread(motion, Direction::Backward, &seeds, wanted)?;
        let Some(mut whole) = costs.trace(trip.start, trip.facing) else { return Ok(None) };
        let (mut steps, mut so_far) = (Vec::new(), whole.steps());
        for mut traces in onward.into_iter().rev() {
            let next = traces[whole.seed.1 as usize].take().expect("a seed has a route");
            steps.push(so_far);
            so_far += next.steps();
            whole.legs.extend(next.legs);
            whole.seed = next.seed;
        }
        Ok(Some((Route::new(trip.query_to(whole.seed.0), whole.legs, &motion), steps)))
    }

    /// The best cells to end on, by a field from the start that has passed every stop.
    fn survey_ends(&mut self) -> Result<Vec<Pos>> {
        let Self { trip, motion, .. } = *self;
        let rules = motion.rules.fewest_turns(false);
        let motion = Motion { rules: &rules, ..motion };
        if trip.stops.is_empty() {
            let query = FieldQuery::from(trip.start).facing(trip.facing).arrive(trip.arrive);
            return Ok(trip.best_ends(&self.searches.field(motion, &query)?, trip.near));
        }
        let mut seeds = motion.seeds(&[trip.start], trip.facing);
        match &self.order {
            None => {
                let forward = Direction::Forward;
                seeds = Tours::new(motion, forward, &seeds, &trip.stops, None, self.searches)?
                    .last_states();
            }
            Some(order) => {
                for stop in self.stops_in(order) {
                    let stop = [stop];
                    let costs = self.searches.spread(
                        motion,
                        Direction::Forward,
                        &seeds,
                        Wanted::Each(&stop),
                    )?;
                    let reached = seeds_at(&motion, stop[0], &*costs);
                    drop(costs);
                    seeds = reached;
                }
            }
        }
        Ok(trip.best_ends(&self.searches.field_from(motion, &seeds, trip.arrive)?, trip.near))
    }

    /// An order by the costs between stops at their best headings. None if no order can have a route.
    fn good_order(&mut self) -> Result<Option<Vec<usize>>> {
        let Self { trip, motion, .. } = *self;
        let mut costs = Vec::new();
        for (index, &from) in trip.stops.iter().chain([&trip.start]).enumerate() {
            let facing = trip.facing.filter(|_| index == trip.stops.len());
            let field = self.searches.field(motion, &FieldQuery::from(from).facing(facing))?;
            let cost = |&cell: &Pos| field.cost(cell).unwrap_or(f64::INFINITY);
            let to_end = trip.best_ends(&field, false).first().map_or(f64::INFINITY, cost);
            costs.push(trip.stops.iter().map(cost).chain([to_end]).collect::<Vec<_>>());
        }
        let order = good_order(&costs);
        if order.is_some() || !trip.near {
            return Ok(order);
        }
        costs.iter_mut().for_each(|row| row[trip.stops.len()] = 0.0);
        Ok(good_order(&costs))
    }

    fn stops_in(&self, order: &[usize]) -> Vec<Pos> {
        order.iter().map(|&stop| self.trip.stops[stop]).collect()
    }
}

/// The states of `cell` that a search has reached, to seed the next. Their costs count from the
/// cheapest, so that a long trip does not outgrow the kernel's lanes.
fn seeds_at(motion: &Motion<'_>, cell: Pos, costs: &dyn Costs) -> Vec<Seed> {
    let (mut seeds, least) = (motion.seeds(&[cell], None), costs.score(cell, None).cost);
    seeds.retain_mut(|seed| {
        seed.score = costs.score(cell, Some(seed.heading));
        seed.score.cost = (seed.score.cost - least).max(0.0);
        seed.score.cost.is_finite() && least.is_finite()
    });
    seeds
}
