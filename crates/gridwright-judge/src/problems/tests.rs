//! What has to hold for every problem. The models share no code with the library's solvers.

use super::*;
use crate::suite::{Fresh, Test, prepared, test_set};

fn answers(text: &str) -> Outcome {
    Outcome::Answers(text.split_whitespace().map(|word| word.parse().unwrap()).collect())
}

/// Also shows that every case is legal under `solve --strict`, and reads back as itself.
fn unbent_model_agrees_with_the_library<C: Case>() {
    for seed in 0..2 {
        let mut rng = Rng::new(seed);
        let cases = prepared::<C>(&mut rng, false).into_iter().chain(Fresh::new(rng).take(150));
        for (name, case) in cases {
            let test =
                Test::of(&name, &case).unwrap_or_else(|it| panic!("seed {seed}, {name}: {it}"));
            assert!(
                case.is_legal() && C::parse(&test.input).as_ref() == Some(&case),
                "seed {seed}, {name}"
            );
            assert_eq!(
                case.right_outcome(),
                answers(&test.expected),
                "seed {seed}:\n{}",
                test.input
            );
        }
    }
}

fn legality_agrees_with_the_library<C: Case>() {
    let mut rng = Rng::new(7);
    for _ in 0..500 {
        let case = C::random(&mut rng, 4).mutated(&mut rng);
        let edits = case.edits();
        let case = if edits.is_empty() { case } else { rng.pick(&edits)(&case) };
        assert!(
            !case.is_legal() || C::PROBLEM.read_strict(case.text()).is_ok(),
            "seed 7:\n{}",
            case.text()
        );
    }
}

fn written_set_fails_every_model<C: Case>() {
    let tests = test_set::<C>(0).unwrap();
    let cases: Vec<_> =
        tests.iter().map(|it| (C::parse(&it.input).unwrap(), answers(&it.expected))).collect();
    for Model { mistake, rules } in C::models() {
        let fails = cases.iter().any(|(case, right)| case.play(&rules).fails(right));
        assert!(fails, "{}: {rules:?} survives; run scripts/rebuild-killers.sh", mistake.name);
    }
}

macro_rules! for_every_problem {
    ($($test:ident),*) => {$(
        mod $test {
            use super::*;

            #[test]
            fn racetrack() { $test::<Racetrack>() }
            #[test]
            fn keys() { $test::<Keys>() }
            #[test]
            fn monkey() { $test::<Monkey>() }
            #[test]
            fn sharks() { $test::<Sharks>() }
        }
    )*};
}

for_every_problem!(
    unbent_model_agrees_with_the_library,
    legality_agrees_with_the_library,
    written_set_fails_every_model
);

fn edge<C: Case>(seed: u64, name: &str) -> C {
    C::edges(&mut Rng::new(seed)).into_iter().find(|edge| edge.0 == name).expect(name).1
}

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
fn edges_are_what_their_names_say() {
    assert_eq!(edge::<Monkey>(0, "all-30-jumps-wide").right_outcome(), Outcome::answer(30));
    assert_eq!(edge::<Monkey>(0, "one-jump-short-tall").right_outcome(), Outcome::answer(-1));
    assert_eq!(edge::<Sharks>(0, "four-meet").right_outcome(), Outcome::answer(1));
    assert_eq!(
        edge::<Keys>(0, "doors-before-their-key").right_outcome(),
        Outcome::Answers(vec![4; 4])
    );
    assert_eq!(edge::<Keys>(0, "chain-z-to-a").right_outcome(), Outcome::answer(26));
    assert_eq!(
        edge::<Keys>(0, "each-letter").right_outcome(),
        Outcome::Answers([1, 1, 0].repeat(26))
    );
    assert_eq!(edge::<Keys>(0, "border-key").right_outcome(), Outcome::Answers(vec![1; 12]));
}

#[test]
fn a_traced_walk_costs_what_its_model_answers() {
    let case = &Racetrack::killers()[0];
    for model in Racetrack::models().iter().filter(|it| it.mistake.name == "One cost per cell") {
        let Some(Trace::Walk(walk)) = case.trace(&model.rules) else { panic!("{:?}", model.rules) };
        let corners = walk.windows(3).filter(|it| it[0].x != it[2].x && it[0].y != it[2].y).count();
        let cost = 100 * (walk.len() - 1) + 500 * corners;
        let Outcome::Answers(answer) = case.play(&model.rules) else { panic!("{:?}", model.rules) };
        // A form that takes its cost from the table and its heading from the queue misjudges corners.
        let miscounts = format!("{:?}", model.rules).contains("CostFromTable");
        assert!(miscounts || answer == [cost as i64], "{:?}", model.rules);
    }
}
