//! Why the goal cannot be met from some state.

use std::collections::HashSet;

use super::Search;
use super::graph::Graph;
use crate::Pos;
use crate::level::budget::{Budgeted, Cutoff};
use crate::level::game::{Turn, World};
use crate::level::gravity::Stance;
use crate::level::report::{BlockTrouble, Loss};
use crate::level::{Goal, Thing, ThingKind};

/// How hard to look for all that the plays from a state reach, before saying no more than the verdict.
const WORK_TO_EXPLAIN: usize = 1 << 25;

impl Search<'_> {
    /// `walk` has led there.
    pub(super) fn explain_loss(
        &self,
        (mut turn, stance): (Turn, Stance),
        walk: &[Option<Pos>],
    ) -> Budgeted<Loss> {
        let (level, goal) = (self.game.level, self.game.terms.goal);
        if goal == Goal::Targets {
            return Ok(Loss { blocks: Some(self.block_trouble(&turn.world)), ..Loss::default() });
        }
        let needs_treasures =
            self.bare.is_some() || matches!(goal, Goal::Treasures | Goal::TreasuresThenExit);
        if let Some(bare) = self.bare {
            self.game.without_treasures(&turn.world.clone(), bare, &mut turn.world);
        }
        turn.events.retain(|_| walk.is_empty());
        let budget = self.limits.of_work(WORK_TO_EXPLAIN);
        let explored =
            Graph::new(self.bare.unwrap_or(self.game), &(turn, stance), &|_, _| None, &budget)
                .and_then(|mut graph| graph.extend(0, usize::MAX).map(|_| graph));
        let mut graph = match explored {
            Ok(graph) => graph,
            Err(Cutoff::OutOf(_)) => return Ok(Loss::default()),
            Err(interrupted) => return Err(interrupted),
        };
        level
            .cell_of(stance.place)
            .into_iter()
            .for_each(|cell| graph.is_entered[cell as usize] = true);
        let is_entered = |cell| graph.is_entered[cell as usize];
        let walked = HashSet::<&Pos>::from_iter(walk.iter().flatten());
        let is_missed = |thing: &&Thing| {
            let is_needed = match thing.kind {
                ThingKind::Treasure => needs_treasures,
                kind => kind == ThingKind::Key && goal == Goal::Keys,
            };
            is_needed && !is_entered(level.cell(thing.at)) && !walked.contains(&thing.at)
        };
        let gets_to_exit = graph.nodes.iter().any(|node| node.lacks_only_treasures);
        let wanted = match self.things.iter().find(is_missed) {
            Some(missed) => vec![missed],
            None if gets_to_exit => Vec::new(),
            None => self.things.iter().filter(|thing| thing.kind == ThingKind::Exit).collect(),
        };
        Ok(Loss::on_the_way(level, self.things, &wanted, is_entered))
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
