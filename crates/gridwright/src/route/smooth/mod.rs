//! Straight segments at any angle in place of a route's steps.
//!
//! This is shortcutting by local search. It starts from the route's corners, and then skips corners,
//! slides one along the route, or cuts one off, for as long as the way stays legal and gets shorter.
//! Each change is judged with the turns at both its ends, so every state on the way can be driven.
//! The result is short, but need not be the shortest.

mod ground;
mod track;

use std::iter::successors;

use super::{Map, Route};
use crate::Pos;
use track::Track;

/// The cells that sliding a corner must save, so that two corners do not creep on and on.
const WORTH_A_SLIDE: f64 = 0.05;
/// The cells that cutting off a corner must save, since it makes two of one.
const WORTH_A_CUT: f64 = 1.0;

impl Map {
    /// Cells of `route`, a route on this map, to be joined by straight segments at any angle.
    ///
    /// The segments are together no longer than the route, and clear for the body. A footprint faces
    /// along each, or against it where the route backs, and has room for every turn. They keep to
    /// arrows and forbidden moves, and cross no ground that is dearer than what they replace.
    ///
    /// These cells always stay: the two ends, the stops, both ends of each link and jump, each broken
    /// wall, and each change between going forward and backing.
    ///
    /// ```
    /// use gridwright::route::{Map, Query, Rules};
    /// use gridwright::{Grid, Pos};
    ///
    /// let map = Map::new(Grid::from_walls(9, 4, |_| false)?);
    /// let route = map.route(Query::new((0, 0), (8, 3)), &Rules::new())?.unwrap();
    /// assert_eq!(map.smooth(&route), [Pos::new(0, 0), Pos::new(8, 3)]);
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn smooth(&self, route: &Route) -> Vec<Pos> {
        let track = Track::new(self, route);
        // Waypoints are indices in the path. The next to be judged is on top of `ahead`.
        let (mut behind, mut ahead) = (vec![0], track.corners());
        ahead.reverse();
        while !ahead.is_empty() {
            match shortcut(&track, &behind, &ahead) {
                Some((replaced, by)) => {
                    ahead.truncate(ahead.len() - replaced);
                    ahead.extend(by.iter().rev());
                    // The waypoint before has a new neighbour, and so a new chance.
                    ahead.extend(behind.pop_if(|&mut step| !track.is_fixed(step)));
                }
                None => behind.extend(ahead.pop()),
            }
        }
        behind.into_iter().map(|step| track.cell(step)).collect()
    }
}

/// How many of the next waypoints to replace, and with which.
fn shortcut(track: &Track, behind: &[usize], ahead: &[usize]) -> Option<(usize, Vec<usize>)> {
    let (here, before) = (behind[behind.len() - 1], behind.iter().nth_back(1).copied());
    let next = |skipped: usize| ahead.iter().nth_back(skipped).copied();
    let fixed = track.next_fixed(here);
    let free = ahead.len() - ahead.partition_point(|&step| step >= fixed);
    for count in halvings(free) {
        if track.allows(before, &[here, next(count)?], next(count + 1)) {
            return Some((count, Vec::new()));
        }
    }

    let (corner, end) = (next(0).filter(|_| free > 0)?, next(1)?);
    let length = track.length(&[here, corner, end]);
    for stride in halvings((corner - here).max(end - corner) - 1) {
        let earlier = corner.saturating_sub(stride).max(here + 1);
        let later = (corner + stride).min(end - 1);
        for (chain, worth) in [
            (&[here, earlier, end][..], WORTH_A_SLIDE),
            (&[here, later, end], WORTH_A_SLIDE),
            (&[here, earlier, later, end], WORTH_A_CUT),
        ] {
            if track.length(chain) <= length - worth && track.allows(before, chain, next(2)) {
                return Some((1, chain[1..chain.len() - 1].to_vec()));
            }
        }
    }
    None
}

/// `most`, half of it, and so on down to 1.
fn halvings(most: usize) -> impl Iterator<Item = usize> {
    successors(Some(most), |count| Some(count / 2)).take_while(|&count| count > 0)
}
