//! From a winning play on the graph to a walk on the cells.
//!
//! The walk always goes to the nearest thing that is of use, so it needs one short search for each.

use super::Plays;
use super::facts::Facts;
use super::graph::NodeId;
use super::graph::Way::{Backward, Forward};
use super::marks::Marks;
use super::retrace::Player;
use crate::level::Walk;
use crate::level::budget::{Budget, Budgeted};

/// A walk that makes these choices, each from a settled state, and then meets the goal.
pub(super) fn solution(
    plays: &Plays<'_>,
    facts: &Facts,
    choices: &[NodeId],
    budget: &Budget,
) -> Budgeted<Walk> {
    let graph = &plays.graph;
    let mut player = Player::new(plays, budget);
    let [mut ahead, mut component] = [(); 2].map(|()| Marks::new(graph));
    let mut choices = choices.iter().copied().peekable();
    while !player.has_won() {
        let (here, choice) = (player.node(), choices.peek().copied());
        let may_leave = player.lacking == 0;
        let is_next = |id: NodeId| Some(id) == choice || may_leave && graph[id].is_exit;
        if facts.is_order_free[here as usize] {
            let has_moved = player.go(|_| true, is_next, |_| true)?;
            assert!(has_moved, "the search won by a play that no walk makes");
        } else {
            // What is left behind may be lost, so the component is emptied first.
            let bits = player.bits.clone();
            ahead.restart(here).spread(graph, Forward, |_, to| plays.is_open(to, &bits));
            component.restart(here).spread(graph, Backward, |_, from| ahead.has(from));
            budget.work(ahead.nodes().len())?;
            let is_inside = |id| component.has(id);
            let is_way_out = |id: NodeId| may_leave && graph[id].is_exit;
            while !player.has_won() && player.go(is_inside, is_way_out, |_| true)? {}
            if player.bits == bits && !player.has_won() {
                let has_moved = player.go(is_inside, is_next, |_| false)?;
                assert!(has_moved, "the search won by a play that no walk makes");
            }
        }
        choices.next_if_eq(&player.node());
    }
    Ok(player.walk())
}
