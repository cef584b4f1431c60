use super::{LAST_TICK, Sharks, generate};
use crate::problems::checks::{edge, shrunk};
use crate::problems::hunt::rebuild;
use crate::problems::{Case, Modelled, Outcome};

check_problem!(Sharks);

#[test]
fn shark_runs_end_exactly_around_the_cap() {
    use gridwright::scent::{Outcome, Simulation};
    for (seed, tick) in (0..4).flat_map(|seed| [999, 1000, 1001].map(|tick| (seed, tick))) {
        let case: Sharks = edge(seed, &format!("ends-at-{tick}"));
        let world = gridwright::judge::read_world(case.text()).unwrap();
        let outcome = Simulation::new().run(&world).unwrap();
        assert!(
            matches!(outcome, Outcome::Ends { tick: end, .. } if end == tick),
            "seed {seed}: {outcome:?}"
        );
    }
}

#[test]
fn four_sharks_meet_at_once() {
    assert_eq!(edge::<Sharks>(0, "four-meet").right_outcome(), Outcome::answer(1));
}

#[test]
fn shrinking_reaches_the_simplest_case() {
    assert!(shrunk::<Sharks>(20, |_| true).starts_with("2 2 1\n"));
}

#[test]
#[ignore = "rewrites a source file"]
fn rebuild_killers() {
    rebuild::<Sharks>(&[4, 6], 10_000, |rng| {
        [LAST_TICK, LAST_TICK + 1].map(|tick| generate::ending_at(rng, tick)).into()
    });
}
