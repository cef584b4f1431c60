use super::{MOST_JUMPS, Monkey, generate};
use crate::problems::checks::{edge, shrunk};
use crate::problems::hunt::rebuild;
use crate::problems::{Generated, Modelled, Outcome};
use crate::rng::Rng;

check_problem!(Monkey);

#[test]
fn edges_are_what_their_names_say() {
    assert_eq!(edge::<Monkey>(0, "all-30-jumps-wide").right_outcome(), Outcome::answer(30));
    assert_eq!(edge::<Monkey>(0, "one-jump-short-tall").right_outcome(), Outcome::answer(-1));
}

#[test]
fn each_of_the_eight_jumps_has_an_edge_that_needs_it() {
    let mut edges = Monkey::edges(&mut Rng::new(0));
    edges.retain(|(name, _)| name.starts_with("jump-"));
    for jump in 0..super::JUMPS.len() {
        let mut without = super::model::Rules::default();
        without.jumps[jump] = None;
        assert!(edges.iter().any(|(_, case)| case.exposes(&without)), "jump {jump}");
    }
}

#[test]
fn shrinking_reaches_the_simplest_case() {
    assert_eq!(shrunk::<Monkey>(60, |_| true), "0\n1 1\n0\n");
}

#[test]
#[ignore = "rewrites a source file"]
fn rebuild_killers() {
    rebuild::<Monkey>(&[5, 7, 10], 100_000, |_| {
        vec![generate::stepping_stones(MOST_JUMPS, MOST_JUMPS), generate::sealed_goal(24, 2)]
    });
}
