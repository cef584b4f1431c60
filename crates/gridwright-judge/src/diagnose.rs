//! Naming a mistake, by finding a model that answers as the solution does.

use crate::examination::Diagnosis;
use crate::languages::Fault;
use crate::problems::{Mistake, Model, Modelled, Outcome};
use crate::solution::{Attempt, Verdict};

const MOST_OBSERVATIONS: usize = 120;
/// With fewer, some model matches by chance.
const FEWEST_OBSERVATIONS: usize = 8;

/// Crashes that name their own cause: the runtimes' words for it, its name, and advice.
const CRASHES: [(&[&str], &str, &str); 2] = [
    (
        &["RecursionError", "StackOverflowError", "Maximum call stack", "overflowed its stack"],
        "The recursion is too deep",
        "One path can cover most of the board. Use a queue or a stack of your own, \
         or in Python call sys.setrecursionlimit.",
    ),
    (
        &["IndexError", "IndexOutOfBounds", "index out of bounds"],
        "An index is out of bounds",
        "Check the sizes of the arrays, which side is the width, and that each index is tested \
         before it is used.",
    ),
];

struct Observation<C> {
    case: C,
    right: Outcome,
    got: Outcome,
}

impl<C: Modelled> Observation<C> {
    fn new(case: &C, attempt: &Attempt) -> Self {
        let answers = attempt.got.split_whitespace().map(C::read_answer);
        let got = answers.collect::<Option<_>>().map_or(Outcome::Unknown, Outcome::Answers);
        Self { case: case.clone(), right: case.right_outcome(), got }
    }

    fn is_wrong(&self) -> bool {
        self.got != self.right
    }

    fn is_predicted_by(&self, model: &Model<C::Rules>) -> bool {
        self.got != Outcome::Unknown && self.case.play(&model.rules) == self.got
    }
}

/// The answers that a solution has given on small cases.
pub struct Evidence<C>(Vec<Observation<C>>);

impl<C: Modelled> Evidence<C> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn has(&self, case: &C) -> bool {
        self.0.iter().any(|seen| seen.case == *case)
    }

    pub fn record(&mut self, case: &C, attempt: &Attempt) {
        // Right answers say less, and must leave room for wrong ones.
        let room = match attempt.verdict {
            Verdict::Pass => MOST_OBSERVATIONS / 2,
            Verdict::WrongAnswer => MOST_OBSERVATIONS,
            _ => 0,
        };
        if self.0.len() < room && case.size().is_small() && !self.has(case) {
            self.0.push(Observation::new(case, attempt));
        }
    }

    pub fn diagnose(&self, case: &C, attempt: &Attempt) -> Option<Diagnosis> {
        let models = C::MODELS();
        let model = match attempt.verdict {
            Verdict::WrongAnswer if self.0.len() >= FEWEST_OBSERVATIONS => {
                self.best_match(&models, &Observation::new(case, attempt))
            }
            verdict if verdict.is_exhaustion() => {
                let mut slow = models.iter().filter(|model| model.mistake.is_slowness);
                slow.find(|model| case.play(&model.rules) == Outcome::TooSlow)
            }
            _ => None,
        }?;
        let Mistake { name, advice, .. } = model.mistake;
        let is_loose = attempt.verdict == Verdict::WrongAnswer
            && !self.0.iter().all(|seen| seen.is_predicted_by(model));
        Some(Diagnosis {
            is_loose,
            trace: case.trace(&model.rules),
            ..Diagnosis::plain(name, advice)
        })
    }

    /// A model has to give the very answer of the counterexample, and fit the other evidence.
    fn best_match<'a>(
        &self,
        models: &'a [Model<C::Rules>],
        counterexample: &Observation<C>,
    ) -> Option<&'a Model<C::Rules>> {
        let suspects: Vec<_> =
            models.iter().filter(|it| counterexample.is_predicted_by(it)).collect();
        let wrong: Vec<_> = self.0.iter().filter(|seen| seen.is_wrong()).collect();

        // Real programs differ from their model in details, so a few answers may disagree.
        let mut allowed_misses = wrong.len() / 4;
        let mut best = None;
        for &model in &suspects {
            let misses = self.0.iter().filter(|seen| !seen.is_predicted_by(model));
            match misses.take(allowed_misses + 1).count() {
                0 => return Some(model),
                misses if misses <= allowed_misses => {
                    (best, allowed_misses) = (Some(model), misses - 1)
                }
                _ => {}
            }
        }

        // Otherwise it is enough that some form of the mistake gives nearly each wrong answer.
        let mut first_forms = suspects;
        first_forms.dedup_by_key(|model| model.mistake.name);
        best.or(first_forms.into_iter().filter(|model| model.mistake.depends_on_order).find(
            |first| {
                let forms =
                    || models.iter().filter(|model| model.mistake.name == first.mistake.name);
                let unexplained =
                    wrong.iter().filter(|seen| !forms().any(|it| seen.is_predicted_by(it)));
                wrong.len() >= 3 && unexplained.count() <= wrong.len() / 10
            },
        ))
    }
}

/// What can be told from one run, with no model: a sanitizer's finding, a crash, or stray output.
pub fn at_a_glance(attempt: &Attempt, expected: &str) -> Option<Diagnosis> {
    if let Some(Fault { line, what }) = &attempt.fault {
        let place = line.as_ref().map_or(String::new(), |(number, _)| format!(" at line {number}"));
        let advice = "A sanitizer found this. The result of such an access is a matter of luck, \
            so the program may pass on one machine and fail on another.";
        return Some(Diagnosis::plain(&format!("Out of bounds{place}: {what}"), advice));
    }
    if attempt.verdict == Verdict::RuntimeError {
        let detail = attempt.detail.as_deref()?;
        let crash = CRASHES.iter().find(|(signs, ..)| signs.iter().any(|it| detail.contains(it)));
        return crash.map(|(_, name, advice)| Diagnosis::plain(name, advice));
    }
    let numbers = attempt.got.split(|c: char| !c.is_ascii_digit() && c != '-');
    let mut numbers = numbers.filter(|number| !number.is_empty());
    let holds_answer = expected.split_whitespace().all(|answer| numbers.any(|it| it == answer));
    let has_extra = attempt.got.split_whitespace().count() > expected.split_whitespace().count()
        || attempt.got.contains(|c: char| c.is_alphabetic() || ":=[#".contains(c));
    let advice = "The right answer is there, but other output comes with it, and a judge compares \
        all of it. Remove the extra print, or send it to standard error.";
    (attempt.verdict == Verdict::WrongAnswer && holds_answer && has_extra)
        .then(|| Diagnosis::plain("A stray debug print", advice))
}
