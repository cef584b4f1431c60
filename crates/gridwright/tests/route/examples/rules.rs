//! Turns, budgets, exact costs, bad questions and interrupts.

use std::sync::atomic::{AtomicU32, Ordering};

use gridwright::route::{FieldQuery, Map, Query, Router, Rules};
use gridwright::{ErrorKind, Grid, Heading, Interrupt};

use super::map;

#[test]
fn a_car_that_cannot_reverse_drives_round_the_block() {
    let street = map(&["....", "##.#", "##.#"]);
    let query = Query::new((1, 0), (0, 0)).facing(Heading::E);
    let rules = Rules::new().turn(1.0).never_reverse();
    assert_eq!(street.route(query, &rules).unwrap(), None);

    let block = map(&["....", "##.."]);
    let route = block.route(query, &rules).unwrap().unwrap();
    assert_eq!((route.cost(), route.steps(), route.turns()), (11.0, 7, 4));
}

#[test]
fn a_route_of_no_moves_has_one_change_and_meets_any_run_limit() {
    let query = Query::new((0, 0), (0, 0)).facing(Heading::N).arrive(Heading::SW);
    let rules = Rules::new().turn(4.0).diagonal(true).min_run(3);
    let route = map(&["."]).route(query, &rules).unwrap().unwrap();
    assert_eq!((route.cost(), route.turns(), route.actions().as_str()), (6.0, 1, "Ll"));
}

#[test]
fn doors_shut_and_open_between_queries() {
    let mut hall = map(&["..#.."]);
    let cost = |hall: &Map| {
        hall.route(Query::new((0, 0), (4, 0)), &Rules::new()).unwrap().map(|route| route.cost())
    };
    assert_eq!(cost(&hall), None);
    hall.open((2, 0)).unwrap();
    assert_eq!(cost(&hall), Some(4.0));
    hall.set_weight((2, 0), 7.0).unwrap();
    hall.open((2, 0)).unwrap();
    assert_eq!(cost(&hall), Some(10.0));
    hall.close((3, 0)).unwrap();
    assert_eq!(cost(&hall), None);
    assert!(hall.close((5, 0)).is_err() && hall.set_weight((0, 0), -1.0).is_err());
}

#[test]
fn whole_costs_are_exact_up_to_two_to_the_53() {
    let rules = Rules::new().turn(2f64.powi(52) - 3.0);
    let route = map(&["..#", "#.."]).route(Query::new((0, 0), (2, 1)), &rules).unwrap().unwrap();
    assert_eq!(route.cost() as u64, (1 << 53) - 3);
}

#[test]
fn a_huge_budget_is_as_cheap_as_none() {
    let open = Map::new(Grid::from_walls(301, 301, |_| false).unwrap());
    let rules = Rules::new().jumps(u32::MAX).breaks(u32::MAX);
    assert_eq!(open.route(Query::new((0, 0), (300, 300)), &rules).unwrap().unwrap().steps(), 200);
}

#[test]
fn compact_tables_refuse_costs_that_do_not_fit() {
    let (line, mut router, mut out) = (map(&["...#"]), Router::new(), [0; 4]);
    let mut copy = |step| {
        let field = router.field(&line, &FieldQuery::to((0, 0)), &Rules::new().step(step)).unwrap();
        field.copy_to_u32(0, &mut out).map(|()| out).map_err(|error| error.to_string())
    };
    assert_eq!(copy(1.0), Ok([0, 1, 2, u32::MAX]));
    assert_eq!(copy(2e9), Ok([0, 2_000_000_000, 4_000_000_000, u32::MAX]));
    assert!(copy(3e9).unwrap_err().contains("6000000000 at 2,0"));
    assert!(copy(0.5).unwrap_err().contains("0.5 at 1,0"));
}

#[test]
fn bad_questions_name_their_cause() {
    let (room, good, plain) = (map(&["..", ".#"]), Query::new((0, 0), (1, 0)), Rules::new());
    for (query, rules, cause) in [
        (Query::new((1, 1), (0, 0)), plain, "the start 1,1 is on a wall"),
        (Query::new((0, 0), (2, 0)), plain, "the goal 2,0 is off the map"),
        (good.facing(Heading::NE), plain, "--facing NE needs --diagonal"),
        (good.arrive(Heading::SW), plain, "--arrive SW needs --diagonal"),
        (good, plain.step(0.0), "step is 0"),
        (good, plain.turn(f64::NAN), "turn is NaN"),
        (good, plain.reverse(-1.0), "reverse is -1"),
        (good, plain.step(1e308), "rescale"),
        (good, plain.min_run(3).max_run(2), "more than --max-run"),
        (good, plain.jumps(1).max_run(2), "jumps cannot be combined with --max-run"),
        (good, plain.breaks(1).diagonal(true), "breaks cannot be combined with --diagonal"),
    ] {
        let message = room.route(query, &rules).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_interrupt_stops_either_search_and_the_router_recovers() {
    let city =
        Map::new(Grid::from_walls(1200, 1200, |cell| cell.x % 7 == 3 && cell.y % 5 == 2).unwrap());
    let mut router = Router::new().interrupt(Interrupt::when(|| true));
    for rules in [Rules::new(), Rules::new().jumps(1)] {
        let error = router.field(&city, &FieldQuery::to((0, 0)), &rules).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Interrupted);
    }
    let field =
        router.field(&map(&["...", "##."]), &FieldQuery::to((2, 1)), &Rules::new()).unwrap();
    assert_eq!(field.cost((0, 0)), Some(3.0));
}

#[test]
fn optimising_can_be_stopped_at_any_point_and_done_later() {
    let walls = Grid::from_walls(40, 40, |cell| cell.x % 7 == 3 && cell.y % 5 > 0).unwrap();
    let query = Query::new((0, 2), (39, 37));
    for rules in [Rules::new().turn(3.0), Rules::new().turn(1.0).diagonal(true)] {
        let mut city = Map::new(walls.clone());
        city.optimize_for(&rules.turn(9.0)).unwrap();
        city.close((3, 5)).unwrap();
        let cost = |city: &Map| city.route(query, &rules).unwrap().unwrap().cost();
        let (expected, mut stops) = (cost(&city), 0);
        loop {
            let asked = AtomicU32::new(0);
            let interrupt = Interrupt::when(move || asked.fetch_add(1, Ordering::Relaxed) == stops);
            let outcome = city.optimize_until(&rules, &interrupt);
            assert_eq!(cost(&city), expected);
            let Err(error) = outcome else { break };
            assert_eq!(error.kind(), ErrorKind::Interrupted);
            stops += 1;
        }
        assert!(stops > 16, "it can be stopped before each of its floods, not {stops} times");
        city.optimize_until(&rules, &Interrupt::when(|| true)).expect("nothing is left to do");
    }
}
