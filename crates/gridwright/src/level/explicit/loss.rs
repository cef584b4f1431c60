//! Why the goal cannot be met from some state.

use std::collections::HashSet;

use super::Search;
use super::graph::{Graph, NodeId};
use crate::level::budget::{Budgeted, Cutoff};
use crate::level::game::{Turn, World};
use crate::level::gravity::Stance;
use crate::level::layout::Cell;
use crate::level::loss::{BlockTrouble, Loss};
use crate::level::obstacle::Extent;
use crate::level::spheres::Spheres;
use crate::level::{Goal, Thing, ThingKind};
use crate::{Heading, Pos};

/// How hard to look for all that the plays from a state reach, before saying no more than the verdict.
const WORK_TO_EXPLAIN: u64 = 1 << 25;

impl Search<'_> {
    /// `plays` is the graph from the start, if it is complete.
    pub(super) fn explain_unfinishable(&self, plays: Option<&Graph<'_>>) -> Budgeted<Loss> {
        let whole = self.prospects.as_ref().map(|it| &it.graph).or(plays);
        if let Some(graph) = whole.filter(|_| self.game.terms.goal != Goal::Targets) {
            return Ok(self.loss_in(graph, &[]));
        }
        if let Some(loss) = self.explain_loss(self.game.start(), &[])? {
            return Ok(loss);
        }
        // The plays are too many, but it was the spheres that showed the goal to be out of reach.
        let level = self.game.level;
        let spheres = Spheres::new(level, &self.game.terms.held, &self.limits.interrupt)
            .map_err(Cutoff::Interrupted)?;
        let is_entered = |cell| spheres.of_cell(level.pos(cell)).is_some();
        Ok(Loss::on_the_way(level, self.things, &self.wanted(is_entered, false), is_entered))
    }

    /// `walk` has led there. None if the plays from there are too many to tell.
    pub(super) fn explain_loss(
        &self,
        (mut turn, stance): (Turn, Stance),
        walk: &[Option<Pos>],
    ) -> Budgeted<Option<Loss>> {
        if self.game.terms.goal == Goal::Targets {
            return Ok(Some(Loss {
                blocks: Some(self.block_trouble(&turn.world)),
                ..Loss::default()
            }));
        }
        let game = self.prospects.as_ref().map_or(self.game, |prospects| {
            self.game.without_treasures(&turn.world.clone(), prospects.graph.game, &mut turn.world);
            prospects.graph.game
        });
        let budget = self.limits.of_work(WORK_TO_EXPLAIN);
        let explored = Graph::new(game, &(turn, stance), &|_, _| None, &budget)
            .and_then(|mut graph| graph.extend(0, usize::MAX).map(|_| graph));
        match explored {
            Ok(graph) => Ok(Some(self.loss_in(&graph, walk))),
            Err(Cutoff::OutOf(_)) => Ok(None),
            Err(interrupted) => Err(interrupted),
        }
    }

    /// `graph` holds every play that follows `walk`.
    fn loss_in(&self, graph: &Graph<'_>, walk: &[Option<Pos>]) -> Loss {
        let level = self.game.level;
        let walked = HashSet::<Cell>::from_iter(walk.iter().flatten().map(|&pos| level.cell(pos)));
        let (is_entered, was_entered) =
            (|cell| graph.is_entered[cell as usize], |cell| walked.contains(&cell));
        let outside = graph.stances.index(Stance::on(level.start_place()));
        let extent = Extent {
            is_entered: &is_entered,
            was_entered: &was_entered,
            goes_outside: level.start.is_none()
                && (0..graph.nodes.len() as NodeId).any(|node| graph.holds(node, outside)),
            refusal: &|cells| graph.refusal(cells),
        };
        let gets_to_exit = graph.nodes.iter().any(|node| node.lacks_only_treasures);
        let wanted = self.wanted(|cell| is_entered(cell) || was_entered(cell), gets_to_exit);
        Loss::beyond(&extent, level, self.things, &wanted)
    }

    /// Things of which the goal needs any one, and which no play gets: a treasure, a key or the exits.
    fn wanted(&self, is_met: impl Fn(Cell) -> bool, gets_to_exit: bool) -> Vec<&Thing> {
        let goal = self.game.terms.goal;
        let needs_treasures =
            self.prospects.is_some() || matches!(goal, Goal::Treasures | Goal::TreasuresThenExit);
        let is_missed = |thing: &&Thing| {
            let is_needed = match thing.kind {
                ThingKind::Treasure => needs_treasures,
                kind => kind == ThingKind::Key && goal == Goal::Keys,
            };
            is_needed && !is_met(self.game.level.cell(thing.at))
        };
        match self.things.iter().find(is_missed) {
            Some(missed) => vec![missed],
            None if needs_treasures && gets_to_exit => Vec::new(),
            None => self.things.iter().filter(|thing| thing.kind == ThingKind::Exit).collect(),
        }
    }

    fn block_trouble(&self, world: &World) -> BlockTrouble {
        let (blocks, targets) = (self.game.blocks(world).len(), self.game.targets.len());
        match self.guide.stranded(world).next().filter(|_| self.guide.lacks_blocks(world)) {
            _ if blocks < targets => BlockTrouble::TooFew { blocks, targets },
            Some(cell) => BlockTrouble::Stranded(self.game.level.pos(cell)),
            None => BlockTrouble::NoWay,
        }
    }
}

impl Graph<'_> {
    /// See [`Extent::refusal`].
    fn refusal(&self, cells: &[Cell]) -> Option<Thing> {
        let level = self.game.level;
        let around = |&cell: &Cell| Heading::FOUR.map(|way| level.beside(level.pos(cell), way));
        let mut beside = Vec::from_iter(cells.iter().flat_map(around));
        beside.sort_unstable();
        (0..).zip(&self.nodes).find_map(|(id, node)| {
            let stances =
                self.region(id).iter().cloned().flatten().map(|it| self.stances.stance(it));
            stances
                .filter(|from| beside.binary_search(&level.cell_of(from.place)).is_ok())
                .find_map(|from| self.game.refusal(self.worlds.get(node.world), from, cells))
        })
    }
}
