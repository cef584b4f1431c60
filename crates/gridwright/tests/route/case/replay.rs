//! Executes a route's actions along its path under the plain rules.

use gridwright::route::Route;

use crate::convert::{cell_of, heading_of};
use crate::plain::{Cell, Errand, Gait, Mover, Score, State, squared_distance};

const MOVE_LETTERS: [char; 4] = ['F', 'B', 'J', 'T'];

/// Asserts that the route is legal, does the errand and describes itself truly, and scores it.
pub fn replay(mover: &Mover, has_footprint: bool, errand: &Errand, route: &Route) -> Score {
    let (path, actions) = (route.path().map(cell_of).collect::<Vec<_>>(), route.actions());
    let letters: Vec<char> = actions.chars().filter(|it| MOVE_LETTERS.contains(it)).collect();
    assert_eq!((letters.len(), path.len()), (route.steps(), route.steps() + 1), "{route:?}");
    check_ends(errand, route, &path);
    check_stops(errand, route, &path);
    check_line(route, &path, &letters);

    let first = route.start_heading().map(|heading| heading as usize);
    let is_free = errand.facing.is_none() && errand.arrive.is_none() && route.steps() == 0;
    assert_eq!(first.is_none(), is_free && !has_footprint, "{route:?}");
    assert!(mover.fits(errand.start, first), "no room at the start: {route:?}");
    let (mut state, mut score) = (State::new(errand.start, first.unwrap_or(0)), (0, 0));
    let mut headings = vec![first];
    for (index, spelled) in actions.split(MOVE_LETTERS).enumerate() {
        let illegal = |what| panic!("an illegal {what} after {index} moves: {actions} {route:?}");
        let faced = heading_after(mover, has_footprint, state, spelled);
        let Some((turned, turn)) = faced.and_then(|faced| mover.turn(state, faced)) else {
            illegal("turn")
        };
        score = (score.0 + turn.0, score.1 + turn.1);
        let Some(&next) = path.get(index + 1) else {
            if mover.stop(state, faced).is_none() || faced != errand.arrive.or(Some(state.heading))
            {
                illegal("end")
            }
            headings[index] = first.and(faced);
            break;
        };
        let gait = match letters[index] {
            'F' => Gait::Forward,
            'B' => Gait::Backward,
            'J' => Gait::Jump(next),
            _ if state.is_carried => Gait::Teleport,
            _ => Gait::Link(next),
        };
        let Some((moved, cost)) = mover.go(turned, gait).filter(|(it, _)| it.cell == next) else {
            illegal("move")
        };
        (state, score.0) = (moved, score.0 + cost);
        headings.push(faced);
    }

    let headings: Vec<_> = headings.into_iter().map(heading_of).collect();
    assert_eq!(route.end_heading(), headings[route.steps()], "{route:?}");
    assert_eq!(route.headings(), headings, "{route:?}");
    assert_eq!(route.turns(), score.1 as usize, "{route:?}");
    score
}

/// None if that is no way to spell one change of heading, or a half turn has no room on that side.
fn heading_after(mover: &Mover, has_footprint: bool, state: State, spelled: &str) -> Option<usize> {
    let State { cell, heading, .. } = state;
    let opposite = (heading + 4) % 8;
    match spelled {
        "U" if has_footprint => None,
        "RR" => (has_footprint && mover.can_swing(cell, heading, opposite)).then_some(opposite),
        "LL" => (has_footprint && mover.can_swing(cell, opposite, heading)).then_some(opposite),
        _ => {
            let by = ["", "r", "R", "Rr", "U", "Ll", "L", "l"].iter().position(|&it| it == spelled);
            Some((heading + by?) % 8).filter(|&faced| mover.law.headings().any(|it| it == faced))
        }
    }
}

fn check_ends(errand: &Errand, route: &Route, path: &[Cell]) {
    let (goal, end) = (cell_of(route.goal()), cell_of(route.end()));
    assert_eq!((cell_of(route.start()), path[0]), (errand.start, errand.start), "{route:?}");
    assert_eq!(path.last(), Some(&end), "{route:?}");
    let is_closest = errand.goals.iter().all(|&it| errand.miss(goal, end) <= errand.miss(it, end));
    assert!(errand.goals.contains(&goal) && is_closest, "the wrong goal: {route:?} {errand:?}");
    assert!(errand.near || errand.miss(goal, end) == 0, "the wrong end: {route:?} {errand:?}");
    assert!(errand.facing.is_none() || route.start_heading() == heading_of(errand.facing));
}

fn check_stops(errand: &Errand, route: &Route, path: &[Cell]) {
    let mut listed = route.order().to_vec();
    if errand.any_order {
        listed.sort_unstable();
        assert_eq!(route.is_best_order(), errand.stops.len() <= 12, "{route:?}");
    }
    assert!(listed.into_iter().eq(0..errand.stops.len()), "no order of the stops: {route:?}");
    let stops: Vec<Cell> = route.order().iter().map(|&index| errand.stops[index]).collect();
    assert_eq!(route.stops().iter().copied().map(cell_of).collect::<Vec<_>>(), stops);
    let mut rest = path;
    for stop in stops {
        let at = rest.iter().position(|&cell| cell == stop);
        rest = &rest[at.unwrap_or_else(|| panic!("{stop:?} is not passed in turn: {route:?}"))..];
    }
}

/// The length and the waypoints. A cell that follows itself may be listed once or twice.
fn check_line(route: &Route, path: &[Cell], letters: &[char]) {
    let moves = || path.windows(2).zip(letters);
    let lengths = moves().filter(|&(_, &letter)| letter != 'T');
    let length: f64 = lengths.map(|(it, _)| f64::from(squared_distance(it[0], it[1])).sqrt()).sum();
    assert!((route.length() - length).abs() < 1e-9, "the length is not {length}: {route:?}");

    let direction = |(ends, letter): (&[Cell], &char)| {
        "FB".contains(*letter).then(|| (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1))
    };
    let directions: Vec<_> =
        [None].into_iter().chain(moves().map(direction)).chain([None]).collect();
    let corners = path.iter().zip(directions.windows(2));
    let corners = corners.filter(|(_, ways)| ways[0].is_none() || ways[0] != ways[1]);
    let mut expected: Vec<Cell> = corners.map(|(&cell, _)| cell).collect();
    let mut got: Vec<Cell> = route.waypoints().into_iter().map(cell_of).collect();
    expected.dedup();
    got.dedup();
    assert_eq!(got, expected, "the waypoints of {route:?}");
}
