//! Fields from a cell and within a budget, flows, and rows of a matrix.

use gridwright::Heading::{E, N, S, W};
use gridwright::route::{FieldQuery, Map, Router, Rules};

use super::{at, map};

const NONE: f64 = f64::INFINITY;

fn costs(map: &Map, query: FieldQuery, rules: Rules) -> Vec<f64> {
    Router::new().field(map, &query, &rules).unwrap().to_vec()
}

#[test]
fn a_field_from_a_cell_is_not_the_field_to_it() {
    let (lane, rules) = (map(&[">.5"]), Rules::new().turn(1.0));
    assert_eq!(costs(&lane, FieldQuery::to((1, 0)), rules), [1.0, 0.0, 1.0]);
    let from = FieldQuery::from(at(1, 0));
    assert_eq!(costs(&lane, from.clone(), rules), [1.0, 0.0, 5.0]);
    assert_eq!(costs(&lane, from.clone().facing(E), rules), [3.0, 0.0, 5.0]);
    assert_eq!(costs(&lane, from.facing(E).arrive(W), rules), [3.0, 2.0, 7.0]);
}

#[test]
fn a_budget_includes_what_costs_exactly_as_much() {
    let (lane, query) = (map(&["....."]), FieldQuery::from(at(0, 0)));
    assert_eq!(
        costs(&lane, query.clone().max_cost(2.0), Rules::new()),
        [0.0, 1.0, 2.0, NONE, NONE]
    );
    assert_eq!(costs(&lane, query.clone().max_cost(0.0), Rules::new())[..2], [0.0, NONE]);
    // Three times 0.1 is more than 0.3 in floating point.
    let tenths = costs(&lane, query.max_cost(0.3), Rules::new().step(0.1));
    assert_eq!(tenths.iter().filter(|cost| cost.is_finite()).count(), 4);
}

#[test]
fn a_flow_gives_the_next_move_and_the_goal_that_it_leads_to() {
    let mut lane = map(&["....#.#."]);
    lane.add_link(at(5, 0), at(2, 0), 1.0).unwrap();
    let query = FieldQuery::nearest([at(3, 0), at(0, 0)]);
    let flow = Router::new().flow(&lane, &query, &Rules::new()).unwrap();
    assert_eq!(flow.directions(), [-1, 3, 1, -1, -1, -2, -1, -1]);
    assert_eq!(flow.nearest(), [1, 1, 0, 0, -1, 0, -1, -1]);
}

#[test]
fn a_flow_stops_at_its_goal_though_free_links_lead_there_again() {
    let mut pair = map(&[".."]);
    pair.add_link(at(0, 0), at(1, 0), 0.0).unwrap();
    pair.add_link(at(1, 0), at(0, 0), 0.0).unwrap();
    for arrive in [N, E, S, W] {
        let query = FieldQuery::to((0, 0)).arrive(arrive);
        let flow = Router::new().flow(&pair, &query, &Rules::new().never_reverse()).unwrap();
        assert_eq!(flow.directions(), [-1, -2], "{arrive}");
    }
}

#[test]
fn a_flow_leaves_a_cycle_of_free_links() {
    let mut shaft = map(&[".#.", ".##"]);
    shaft.add_link(at(0, 0), at(2, 0), 0.0).unwrap();
    shaft.add_link(at(2, 0), at(0, 0), 0.0).unwrap();
    let flow = Router::new().flow(&shaft, &FieldQuery::to((0, 1)), &Rules::new().never_reverse());
    assert_eq!(flow.unwrap().directions(), [2, -1, -2, -1, -1, -1]);
}

#[test]
fn a_matrix_has_a_row_from_each_station() {
    let (lane, stations) = (map(&[".>.7"]), [at(0, 0), at(2, 0), at(3, 0)]);
    let row = |from| Router::new().costs(&lane, &FieldQuery::from(from), &stations, &Rules::new());
    let rows = stations.map(|from| row(from).unwrap());
    assert_eq!(rows[0], [Some(0.0), Some(2.0), Some(9.0)]);
    assert_eq!(rows[1], [None, Some(0.0), Some(7.0)]);
    assert_eq!(rows[2], [None, Some(1.0), Some(0.0)]);
}
