//! Which nodes are reached in at least one play.

use super::Plays;
use super::bits::States;
use super::budget::Budgeted;
use super::graph::NodeId;
use super::scout::Scout;

/// How far a player gets who cannot meet the goal.
pub(super) struct Reach {
    /// By node.
    pub(super) visited: Vec<bool>,
    /// By node: where the player can still go when the play ends.
    pub(super) at_end: Vec<bool>,
    /// The nodes that could be entered then, but only by leaving a part of the goal behind.
    pub(super) declined: Vec<NodeId>,
}

impl Reach {
    /// All plays taken together.
    pub(super) fn of_all_plays(visited: Vec<bool>) -> Self {
        Self { at_end: visited.clone(), visited, declined: Vec::new() }
    }
}

impl Scout<'_> {
    /// Marks in `seen` what some play from this state reaches, until all of `targets` are marked.
    pub(super) fn explore(
        &mut self,
        (mut node, mut bits): (NodeId, Vec<u64>),
        mut targets: Vec<NodeId>,
        seen: &mut [bool],
    ) -> Budgeted<()> {
        let mut states = States::new(bits.len());
        let mut untried = Vec::new();
        loop {
            let home = self.settle(node, &mut bits)?;
            if let (id, true) = states.add(home, &bits, self.budget)? {
                self.mark_home(seen);
                self.mark_choices(seen);
                while targets.pop_if(|id| seen[*id as usize]).is_some() {}
                if targets.is_empty() {
                    return Ok(());
                }
                self.keep_useful_choices(&bits);
                untried.extend(self.choices.iter().rev().map(|&choice| (id, choice)));
            }
            let Some((id, choice)) = untried.pop() else { return Ok(()) };
            node = choice;
            bits.copy_from_slice(states.get(id).1);
            self.plays.graph.enter(node, &self.plays.inventory, &mut bits);
        }
    }

    /// Follows one sensible play until it runs out of choices that leave the goal ahead.
    pub(super) fn play_out(&mut self, (mut node, mut bits): (NodeId, Vec<u64>)) -> Budgeted<Reach> {
        let nowhere = || vec![false; self.plays.graph.len()];
        let mut reach = Reach { visited: nowhere(), at_end: nowhere(), declined: Vec::new() };
        loop {
            self.settle(node, &mut bits)?;
            self.mark_home(&mut reach.visited);
            self.keep_useful_choices(&bits);
            let mut hopeful = None;
            for &choice in &self.choices {
                if self.roams || self.has_goal_ahead(choice, &bits)? {
                    hopeful = Some(choice);
                    break;
                }
            }
            let Some(choice) = hopeful else {
                self.mark_home(&mut reach.at_end);
                return Ok(Reach { declined: self.choices.clone(), ..reach });
            };
            node = choice;
            self.plays.graph.enter(node, &self.plays.inventory, &mut bits);
        }
    }

    /// Whether each missing part of the goal could be reached from `node` if every door were open.
    fn has_goal_ahead(&self, node: NodeId, bits: &[u64]) -> Budgeted<bool> {
        let Plays { graph, inventory, .. } = self.plays;
        let ahead = graph.spread(&mut vec![false; graph.len()], [node], |node| &node.out, |_| true);
        self.budget.work(ahead.len())?;
        let mut bits = bits.to_vec();
        ahead.iter().for_each(|&id| _ = graph.enter(id, inventory, &mut bits));
        Ok(inventory.meets_goal(&bits, ahead.iter().any(|&id| graph[id].is_exit)))
    }

    fn mark_home(&self, seen: &mut [bool]) {
        let exits = self.rim.nodes().iter().filter(|&&id| self.plays.graph[id].is_exit);
        self.home.nodes().iter().chain(exits).for_each(|&id| seen[id as usize] = true);
    }

    /// The search passes over doors that add nothing new, so it credits them and their pockets here.
    fn mark_choices(&self, seen: &mut [bool]) {
        for &door in self.choices.iter().filter(|_| self.roams) {
            seen[door as usize] = true;
            let behind = self.plays.graph[door].out.iter();
            for pocket in behind.filter_map(|&id| self.facts.pocket_of[id as usize]) {
                let nodes = &self.facts.pockets[pocket as usize].nodes;
                nodes.iter().for_each(|&id| seen[id as usize] = true);
            }
        }
    }
}
