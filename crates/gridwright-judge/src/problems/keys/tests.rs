use super::{Keys, generate};
use crate::problems::checks::{edge, shrunk};
use crate::problems::hunt::rebuild;
use crate::problems::{Modelled, Outcome};

check_problem!(Keys);

#[test]
fn edges_are_what_their_names_say() {
    for (name, answers) in [
        ("doors-before-their-key", vec![4; 4]),
        ("chain-z-to-a", vec![26]),
        ("each-letter", [1, 1, 0].repeat(26)),
        ("border-key", vec![1; 12]),
    ] {
        assert_eq!(edge::<Keys>(0, name).right_outcome(), Outcome::Answers(answers), "{name}");
    }
}

#[test]
fn shrinking_reaches_the_simplest_case() {
    let keys = shrunk::<Keys>(20, |found| found.iter().any(|&documents| documents > 0));
    assert!(keys.starts_with("1\n2 2\n") && keys.matches('*').count() == 3, "{keys}");
}

#[test]
#[ignore = "rewrites a source file"]
fn rebuild_killers() {
    rebuild::<Keys>(&[5, 7, 10], 20_000, |_| {
        vec![generate::each_letter(b"az"), generate::long_chain(), generate::littered_with_keys(1)]
    });
}
