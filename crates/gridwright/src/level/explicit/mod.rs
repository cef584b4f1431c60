//! Exact answers about every play of a level in which things move, break or are switched.
//!
//! It searches the states of the [`Game`] themselves. First a best-first search looks for a win, and
//! then the same graph grows breadth first, until it is complete or shows a soft lock.

mod flood;
mod graph;
mod guide;
mod interner;
mod loss;
mod midplay;
mod play;
mod puzzle;
mod retrace;
mod tour;
mod traps;
mod treasures;
mod win;

use super::budget::{Budget, Budgeted, Limits};
use super::game::{Detail, Game, World};
use super::gravity::Stance;
use super::terms::Terms;
use super::{Level, Report, Thing, ThingKind, Verdict, Witness};
use crate::Result;
use graph::{Fate, Graph, WON};
use guide::Guide;
#[cfg(all(feature = "render", feature = "schema"))]
pub(super) use midplay::narrow;
use play::Play;
use treasures::Prospects;

/// The searches of one level.
struct Search<'a> {
    game: &'a Game<'a>,
    things: &'a [Thing],
    /// With the memory that the guide and the prospects leave.
    limits: Limits,
    guide: Guide<'a>,
    /// If treasures only open the way out.
    prospects: Option<Prospects<'a>>,
}

/// Completes a report that holds what the spheres show. Each finding is written at once, so that it
/// stands if the budget runs out.
pub(super) fn judge(
    level: &Level,
    things: &[Thing],
    limits: &Limits,
    report: &mut Report,
) -> Result<()> {
    let (terms, budget) = (report.terms.clone(), limits.budget());
    let (game, bare) = games(level, &terms, report);
    report.treasures.is_exact = report.treasures.reachable == 0;
    let in_spheres = std::mem::take(&mut report.treasures.reachable);
    let search = Search::new(&game, bare.as_ref(), things, &budget);
    let Some(search) = report.within_budget(search)? else { return Ok(()) };
    let verdict = search.find_verdict(report);
    report.within_budget(verdict)?;
    if !report.treasures.is_exact && report.treasures.reachable < in_spheres {
        let count = search.count_treasures(in_spheres, report);
        report.within_budget(count)?;
    }
    report.treasures.is_exact |= report.treasures.reachable == in_spheres;
    if report.wants.tour && report.is_finishable == Some(true) {
        let hopeless = |world: &_, at| search.hopeless(world, at);
        let tour = tour::shortest_tour(&game, &hopeless, &search.limits.budget());
        let tour = report.within_budget(tour)?.flatten();
        report.lacks_tour = tour.is_none();
        report.tour = tour.map(|moves| Play::new(&game, &moves, &[]).walk).or(report.tour.take());
    }
    Ok(())
}

/// The game to search, and the same without its treasures if that gives [`Prospects`].
fn games<'a>(level: &'a Level, terms: &'a Terms, report: &Report) -> (Game<'a>, Option<Game<'a>>) {
    let game = Game::new(level, terms, Detail::Needed);
    let bare = Prospects::suit(&game, report).then(|| Game::new(level, terms, Detail::NoTreasures));
    (game, bare)
}

impl<'a> Search<'a> {
    fn new(
        game: &'a Game<'a>,
        bare: Option<&'a Game<'a>>,
        things: &'a [Thing],
        budget: &'a Budget,
    ) -> Budgeted<Self> {
        let prospects = bare.map(|bare| Prospects::new(game, bare, budget)).transpose()?;
        let guide = Guide::new(game, budget)?;
        Ok(Self { game, things, limits: budget.left_over(), guide, prospects })
    }

    fn fate(&self, world: &World, stance: Stance) -> Option<Fate> {
        match &self.prospects {
            Some(prospects) => prospects.fate(world, stance),
            None => self.guide.lacks_blocks(world).then_some(Fate::Lost),
        }
    }

    /// For a search that has to go all the way.
    fn hopeless(&self, world: &World, stance: Stance) -> Option<Fate> {
        self.fate(world, stance).filter(|&fate| fate == Fate::Lost)
    }

    fn find_verdict(&self, report: &mut Report) -> Budgeted<()> {
        match report.is_finishable {
            Some(false) => self.note_unfinishable(None, report),
            _ => self.search_plays(report),
        }
    }

    /// `plays` is the graph that has shown it.
    fn note_unfinishable(&self, plays: Option<&Graph<'_>>, report: &mut Report) -> Budgeted<()> {
        (report.proved, report.is_finishable) = (Verdict::Unfinishable, Some(false));
        report.loss = self.explain_unfinishable(plays)?;
        Ok(())
    }

    fn search_plays(&self, report: &mut Report) -> Budgeted<()> {
        let (game, start, wants) = (self.game, self.game.start(), report.wants);
        if let Some(puzzle) = self.as_puzzle(&start) {
            return self.search_puzzle(&puzzle, report);
        }
        let (fate, hopeless) =
            (|world: &_, at| self.fate(world, at), |world: &_, at| self.hopeless(world, at));
        if wants.solution || wants.tour {
            let budget = self.limits.budget();
            let mut graph = Graph::new(game, &start, &hopeless, &budget)?;
            report.is_finishable = Some(graph.find_win(&self.guide)?);
            self.note_treasures(&graph, !graph.has_win, report);
            let Some(path) = graph.path(graph.start, |node| node == WON) else {
                return self.note_unfinishable(Some(&graph), report);
            };
            report.keep_solution(Play::new(game, &graph.retrace(&path).0, &[]).walk);
            if wants.solution {
                return Ok(());
            }
        }
        let budget = self.limits.budget();
        let mut graph = Graph::new(game, &start, &fate, &budget)?;
        let can_win = graph.find_win(&self.guide);
        self.note_treasures(&graph, matches!(can_win, Ok(false)), report);
        if !*report.is_finishable.insert(can_win?) {
            return self.note_unfinishable(Some(&graph), report);
        }
        let trap = graph.find_trap();
        self.note_treasures(&graph, matches!(trap, Ok(None)), report);
        let Some(trap) = trap? else {
            report.proved = Verdict::Safe;
            return Ok(());
        };
        let (moves, counts) = graph.retrace(&trap.path);
        drop(graph);
        let chosen = Vec::from_iter(trap.choices.iter().map(|&index| counts[index] - 1));
        self.add_witness(Play::new(game, &moves, &chosen), trap.is_shortest, report)
    }

    fn add_witness(&self, play: Play, is_shortest: bool, report: &mut Report) -> Budgeted<()> {
        let Play { walk, end, choices, deeds } = play;
        let loss = self.explain_loss(end, walk.path())?.unwrap_or_default();
        report.proved = Verdict::SoftLock;
        report.witness = Some(Witness { choices, deeds, walk, is_shortest, loss });
        Ok(())
    }

    /// Counts those that the plays of `graph` reach.
    fn note_treasures(&self, graph: &Graph<'_>, is_complete: bool, report: &mut Report) {
        let is_entered = |thing: &&Thing| graph.is_entered[self.game.level.cell(thing.at) as usize];
        let in_spheres =
            report.spheres.iter().flatten().filter(|it| it.kind == ThingKind::Treasure);
        let (reached, missed): (Vec<_>, Vec<_>) = in_spheres.partition(is_entered);
        report.treasures.reachable = report.treasures.reachable.max(reached.len());
        if is_complete
            && !graph.is_pruned
            && !std::mem::replace(&mut report.treasures.is_exact, true)
        {
            report.out_of_reach.extend(missed.into_iter().cloned());
            report.out_of_reach.sort_by_key(|thing| self.game.level.cell(thing.at));
        }
    }

    /// Searches on until it has seen all that are in the spheres, or every play.
    fn count_treasures(&self, in_spheres: usize, report: &mut Report) -> Budgeted<()> {
        if let Some(prospects) = &self.prospects {
            self.note_treasures(&prospects.graph, true, report);
            return Ok(());
        }
        let (budget, mut next) = (self.limits.budget(), Some(0));
        let mut graph = Graph::new(self.game, &self.game.start(), &|_, _| None, &budget)?;
        while let Some(first) = next.filter(|_| report.treasures.reachable < in_spheres) {
            let extended = graph.extend(first, 2 * graph.nodes.len());
            self.note_treasures(&graph, matches!(extended, Ok(None)), report);
            next = extended?;
        }
        Ok(())
    }
}
