//! A shortest walk that meets the goal.
//!
//! Only the cells that give something, the doors and the exits change a state. So A* runs over such
//! *stops* and the inventory, with the walks between neighbouring stops as its moves.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::Plays;
use super::bits::States;
use super::inventory::Gain;
use super::tour_bound::TourBound;
use super::walker::{Meet, Walker};
use crate::level::budget::{Budget, Budgeted};
use crate::level::movement::Place;
use crate::level::{Ground, Walk};

/// The first stop is the start.
pub(super) struct Stop<'a> {
    place: Place,
    door: Option<usize>,
    pub(super) gains: &'a [Gain],
    pub(super) is_exit: bool,
    /// The stops that a walk reaches without crossing another, and its steps.
    pub(super) legs: Vec<(u32, u32)>,
}

fn is_stop(plays: &Plays<'_>, place: Place) -> bool {
    !plays.level.is_bare(place)
        && (matches!(plays.level.ground_of(place), Ground::Door { .. } | Ground::Exit)
            || !plays.inventory.gains_at(place).is_empty())
}

fn stops<'a>(
    plays: &'a Plays<'_>,
    walker: &mut Walker<'_>,
    budget: &Budget,
) -> Budgeted<Vec<Stop<'a>>> {
    let mut places = vec![plays.level.start_place()];
    let mut ids = HashMap::from([(places[0], 0)]);
    let mut stops = Vec::new();
    while let Some(&place) = places.get(stops.len()) {
        let mut legs = Vec::new();
        walker.search(place, budget, |next, steps| {
            if !is_stop(plays, next) {
                return Meet::Cross;
            }
            let id = *ids.entry(next).or_insert_with(|| {
                places.push(next);
                places.len() as u32 - 1
            });
            legs.push((id, steps));
            Meet::Avoid
        })?;
        // The bound keeps a copy of them.
        budget.hold(size_of_val(&legs[..]) + size_of::<Stop<'_>>())?;
        let (door, gains) = (plays.inventory.door_at(place), plays.inventory.gains_at(place));
        let is_exit = plays.level.ground_of(place) == Ground::Exit;
        stops.push(Stop { place, door, gains, is_exit, legs });
    }
    Ok(stops)
}

/// Steps onto a stop, unless it is shut to the player.
fn enter(Plays { inventory, .. }: &Plays<'_>, stop: &Stop<'_>, bits: &mut [u64]) -> bool {
    let admits = stop.door.is_none_or(|door| inventory.admits(door, bits));
    inventory.enter(stop.door, stop.gains, bits);
    admits && (!stop.is_exit || inventory.has_all_wanted(bits))
}

pub(super) fn shortest_tour(plays: &Plays<'_>, budget: &Budget) -> Budgeted<Option<Walk>> {
    let mut walker = Walker::new(plays.level);
    let stops = stops(plays, &mut walker, budget)?;
    let mut bound = TourBound::new(plays, &stops, budget)?;
    let mut bits = plays.inventory.at_start();
    enter(plays, &stops[0], &mut bits);
    let mut states = States::new(bits.len());
    states.add(0, &bits, budget)?;
    // By state: the fewest steps known, and the state before it.
    let mut best: Vec<(u64, u32)> = vec![(0, 0)];
    // Of equal bounds, the walk that has come farthest goes first.
    let mut queue = BinaryHeap::from([(Reverse(0), 0, 0u32)]);
    while let Some((_, steps, id)) = queue.pop() {
        let (stop, before) = states.get(id as usize);
        let (stop, before) = (&stops[stop as usize], before.to_vec());
        if steps > best[id as usize].0 {
            continue;
        }
        if plays.inventory.meets_goal(&before, stop.is_exit) {
            let trail = std::iter::successors(Some(id), |&id| Some(best[id as usize].1));
            let trail = trail.take_while(|&id| id != 0).map(|id| states.get(id as usize).0);
            let mut path = vec![stops[0].place];
            for stop in trail.collect::<Vec<_>>().into_iter().rev() {
                walker.extend(&mut path, budget, |place| match place {
                    _ if place == stops[stop as usize].place => Meet::Arrive,
                    _ if is_stop(plays, place) => Meet::Avoid,
                    _ => Meet::Cross,
                })?;
            }
            return Ok(Some(walker.finish(&path)));
        }
        for &(next, length) in &stop.legs {
            budget.work(16 + bits.len())?;
            bits.copy_from_slice(&before);
            if !enter(plays, &stops[next as usize], &mut bits) {
                continue;
            }
            let steps = steps + u64::from(length);
            let (reached, is_new) = states.add(next, &bits, budget)?;
            if is_new {
                budget.push(&mut best, (u64::MAX, 0))?;
            }
            if steps < best[reached].0 {
                best[reached] = (steps, id);
                if let Some(more) = bound.steps_left(next, &bits, budget)? {
                    budget.enqueue(&mut queue, (Reverse(steps + more), steps, reached as u32))?;
                }
            }
        }
    }
    Ok(None)
}
