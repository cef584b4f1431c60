//! What a report must have in common with the search of every play.

use gridwright::level::{Report, ThingKind, Verdict, Walk};

use crate::search::EveryPlay;
use crate::sketch::Item;

/// Asks each question with no limit, and returns the full report.
pub fn compare(plays: &EveryPlay<'_>) -> Report {
    let (level, check) = (plays.sketch.level(), plays.sketch.check());
    let report = check.clone().tour(true).run(&level).unwrap();
    assert_eq!(report.answer(), plays.verdict(), "{report}");
    assert_eq!(report.tour().map(Walk::steps), plays.shortest_tour(), "tour\n{report}");
    assert!(report.tour_is_shortest() && report.treasures().is_exact());
    assert_is_true(plays, &report);

    let quick = check.finishable(true).run(&level).unwrap();
    let can_finish = plays.verdict() != "unfinishable";
    assert_eq!(quick.answer(), if can_finish { "finishable" } else { "unfinishable" });
    assert_eq!(quick.solution().is_some(), can_finish);
    assert_is_true(plays, &quick);
    report
}

/// Whatever the report claims is so, even if its budget ran out.
pub fn assert_is_true(plays: &EveryPlay<'_>, report: &Report) {
    assert!(report.to_string().starts_with(&report.summary()));
    if report.verdict() != Verdict::Undecided {
        assert_eq!(report.verdict().to_string(), plays.verdict(), "{report}");
        assert_eq!(report.witness().is_some(), report.verdict() == Verdict::SoftLock);
    }
    assert_ne!(report.is_finishable(), Some(plays.verdict() == "unfinishable"), "{report}");
    for walk in report.tour().into_iter().chain(report.solution()) {
        let wins = plays.sketch.replay(walk).iter().any(|play| play[play.len() - 1].has_won);
        assert!(wins, "{:?} does not meet the goal", walk.path());
    }
    if let Some(tour) = report.tour().filter(|_| report.tour_is_shortest()) {
        assert_eq!(Some(tour.steps()), plays.shortest_tour(), "tour");
    }
    compare_witness(plays, report);
    compare_reach(plays, report);
}

fn compare_witness(plays: &EveryPlay<'_>, report: &Report) {
    let Some(witness) = report.witness() else { return };
    assert!(!witness.choices().is_empty(), "no choice\n{report}");
    let mut replays = plays.sketch.replay(witness.walk());
    replays.retain(|play| plays.is_stuck(&play[play.len() - 1]));
    assert!(!replays.is_empty(), "the witness is not stuck\n{report}");
    if witness.is_shortest() {
        let loses_last = replays.iter().any(|play| {
            let mut earlier = play.iter().rev().skip(1);
            earlier.find(|it| plays.sketch.is_at_rest(it)).is_none_or(|it| plays.can_win(it))
        });
        assert!(loses_last, "the goal is lost before the last choice\n{report}");
    }
}

fn compare_reach(plays: &EveryPlay<'_>, report: &Report) {
    let (sketch, treasures) = (plays.sketch, report.treasures());
    let reachable = sketch.treasures().filter(|&id| plays.is_ever_taken(id)).count();
    assert_eq!(treasures.total(), sketch.treasures().count());
    assert!(treasures.reachable() <= reachable, "too many treasures\n{report}");
    if treasures.is_exact() {
        assert_eq!(treasures.reachable(), reachable, "treasures\n{report}");
        let lost = report.out_of_reach().iter().filter(|it| it.kind() == ThingKind::Treasure);
        assert_eq!(lost.count(), treasures.total() - reachable, "lost treasures\n{report}");
    }
    for thing in report.out_of_reach() {
        let cell = sketch.cell(thing.at());
        let is_reached = match thing.kind() {
            ThingKind::Exit => plays.states.iter().any(|it| it.has_won && it.at == Some(cell)),
            ThingKind::Button => sketch
                .ids(|item| matches!(item, Item::Button { .. }))
                .any(|id| sketch.items[id].0 == cell && plays.is_ever_taken(id)),
            _ => plays.visited.has(cell),
        };
        assert!(!is_reached, "{thing:?} is within reach\n{report}");
    }
}
