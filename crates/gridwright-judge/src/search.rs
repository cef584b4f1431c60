//! One solution's examination: search, confirm, gather evidence, shrink, confirm again, diagnose.

use std::time::{Duration, Instant};

use crate::Progress;
use crate::diagnose::{Evidence, at_a_glance};
use crate::entry::{Entry, Kind};
use crate::examination::{Diagnosis, Examination};
use crate::languages::{Language, Refusal};
use crate::problems::Modelled;
use crate::process::Limits;
use crate::rng::Rng;
use crate::shrink::{Tried, shrink};
use crate::solution::{Attempt, Solution, Verdict};
use crate::suite::{self, Fresh, Test};

/// The search leaves the rest of the budget for shrinking.
const SEARCH_SHARE: f64 = 0.85;
/// After a wrong answer, this many killers and new cases are run to tell the models apart.
const PROBES: [usize; 2] = [28, 12];
/// A busy or slow processor stretches even processor time, so a run has to break the judge's limit
/// by half, or by this much, before it counts.
const MOST_GRACE: Duration = Duration::from_secs(2);
/// Quick runs allowed after the time is up, rather than lose all that shrinking gained.
const SPARE_TRIES: usize = 8;

pub struct Settings {
    pub seed: u64,
    pub budget: Duration,
    pub max_cases: usize,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Cases to run instead of searching.
    pub saved: Option<Vec<Test>>,
}

struct Failure<C> {
    /// A saved case may be one that the models cannot take.
    case: Option<C>,
    test: Test,
    attempt: Attempt,
}

struct Examiner<'a, C> {
    settings: &'a Settings,
    solution: Solution,
    evidence: Evidence<C>,
    started: Instant,
    cases: usize,
    unrepeated: usize,
    longest_run: Duration,
    notes: Vec<String>,
    progress: Progress<'a>,
}

pub fn examine<C: Modelled>(
    entry: &Entry,
    settings: &Settings,
    progress: Progress,
) -> anyhow::Result<Examination> {
    progress(&format!("building {}", entry.name));
    let mut result = Examination::new(entry, C::PROBLEM, settings.saved.is_some());
    // A command may be in any language, so it is treated like the slowest.
    let language =
        if let Kind::Source(_, language) = entry.kind { language } else { Language::Python };
    let usual = if C::IS_FUNCTION { C::LIMITS } else { language.allowance(C::LIMITS) };
    let limits = Limits {
        time: settings.time_limit.unwrap_or(usual.time),
        memory: settings.memory_limit.unwrap_or(usual.memory),
    };
    let grace = match (settings.time_limit, &entry.kind) {
        (Some(_), _) => Duration::ZERO,
        // This judge states no limit, and a right recursion in Python takes twice the one that we assume.
        (None, Kind::Source(_, Language::Python)) if C::IS_FUNCTION => {
            language.allowance(usual).time - usual.time
        }
        (None, _) => MOST_GRACE.min(usual.time / 2),
    };
    let trial = Test::of("trial", &C::killers()[0])?;
    let solution = match Solution::build(entry, C::IS_FUNCTION, limits, grace, &trial) {
        Ok(solution) => solution,
        Err(error) => {
            let Refusal(message) = error.downcast()?;
            (result.verdict, result.detail) = (Verdict::CompileError, Some(message));
            return Ok(result);
        }
    };

    let mut examiner = Examiner::<C> {
        settings,
        notes: solution.notes().into(),
        solution,
        evidence: Evidence::new(),
        started: Instant::now(),
        cases: 0,
        unrepeated: 0,
        longest_run: Duration::ZERO,
        progress,
    };
    let failure = match &settings.saved {
        Some(tests) => examiner.run_saved(tests)?,
        None => examiner.search(language != Language::Python)?,
    };
    if let Some(failure) = failure {
        let (Failure { test, attempt, .. }, diagnosis) = examiner.explain(failure)?;
        result.verdict = attempt.verdict;
        result.got = Some(attempt.got)
            .filter(|got| !got.is_empty() || attempt.verdict == Verdict::WrongAnswer);
        (result.counterexample, result.detail, result.diagnosis) =
            (Some(test), attempt.detail, diagnosis);
    } else {
        examiner.note_close_calls();
    }
    Ok(Examination { cases: examiner.cases, notes: examiner.notes, ..result })
}

impl<C: Modelled> Examiner<'_, C> {
    fn time_left(&self) -> Duration {
        self.settings.budget.saturating_sub(self.started.elapsed())
    }

    fn search(&mut self, with_heaviest: bool) -> anyhow::Result<Option<Failure<C>>> {
        let mut rng = Rng::new(self.settings.seed);
        let prepared = suite::prepared::<C>(&mut rng, with_heaviest);
        let prepared_count = prepared.len();
        for (name, case) in prepared.into_iter().chain(Fresh::new(rng)) {
            if let Some(failure) = self.try_case(Test::of(&name, &case)?, Some(case))? {
                return Ok(Some(failure));
            }
            let share = if self.cases < prepared_count { 1.0 } else { SEARCH_SHARE };
            let is_late = self.started.elapsed() >= self.settings.budget.mul_f64(share);
            if is_late || self.cases >= self.settings.max_cases {
                break;
            }
        }
        if self.cases < prepared_count.min(self.settings.max_cases) {
            self.notes.push(format!(
                "The time ran out before the last {} of the prepared cases, which are the largest. \
                 Give it more with --seconds.",
                prepared_count - self.cases
            ));
        }
        Ok(None)
    }

    fn note_close_calls(&mut self) {
        if self.unrepeated > 0 {
            self.notes.push(format!(
                "It failed {} of the cases once, but not when they were run again. \
                 It may be near a limit, or depend on chance.",
                self.unrepeated
            ));
        }
        let [longest, limit] =
            [self.longest_run, self.solution.limits.time].map(|it| it.as_secs_f64());
        if longest > limit {
            self.notes.push(format!(
                "Its slowest case took {longest:.1} s, over the limit of {limit} s, but by too \
                 little to be sure. To enforce the limit exactly, give it as --time-limit."
            ));
        }
    }

    fn run_saved(&mut self, tests: &[Test]) -> anyhow::Result<Option<Failure<C>>> {
        for test in tests {
            let case = C::PROBLEM.read_strict(&test.input).ok().and_then(|_| C::parse(&test.input));
            let case = case.filter(C::is_legal);
            // The library reads more spellings of an input than a solution has to.
            let input = case.as_ref().map_or_else(|| test.input.clone(), C::text);
            if let Some(failure) = self.try_case(Test { input, ..test.clone() }, case)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    /// Returns a failure only if a clean run repeats it.
    fn try_case(&mut self, test: Test, case: Option<C>) -> anyhow::Result<Option<Failure<C>>> {
        self.cases += 1;
        (self.progress)(&format!("case {}", self.cases));
        let mut attempt = self.solution.try_quickly(&test)?;
        if attempt.verdict != Verdict::Pass {
            let first = std::mem::replace(&mut attempt, self.solution.try_cleanly(&test)?);
            // A quick try gets less time, so running out of it says nothing.
            if first.verdict != Verdict::TimeLimit && !first.verdict.is_like(attempt.verdict) {
                let was_shared = self.solution.stop_sharing_a_process();
                self.unrepeated += usize::from(!was_shared);
            }
        }
        self.longest_run = self.longest_run.max(attempt.time);
        case.iter().for_each(|case| self.evidence.record(case, &attempt));
        Ok((attempt.verdict != Verdict::Pass).then_some(Failure { case, test, attempt }))
    }

    fn explain(
        &mut self,
        mut failure: Failure<C>,
    ) -> anyhow::Result<(Failure<C>, Option<Diagnosis>)> {
        let glance = |it: &Failure<C>| at_a_glance(&it.attempt, &it.test.expected);
        let mut diagnosis = None;
        if let Some(found) = failure.case.clone() {
            let verdict = failure.attempt.verdict;
            let mut smallest = found.clone();
            if verdict == Verdict::WrongAnswer && glance(&failure).is_none() {
                self.probe(&mut smallest)?;
            } else if verdict.is_exhaustion() {
                // The case as found shows the cause best.
                diagnosis = self.evidence.diagnose(&found, &failure.attempt);
            }
            if self.settings.saved.is_none() {
                failure = self.shrink(smallest, &found, verdict)?.unwrap_or(failure);
            }
        }
        let is_heavy = failure.case.as_ref().is_some_and(|case| !case.size().is_small());
        if is_heavy && failure.attempt.verdict.is_exhaustion() {
            let note = "The input is legal, but a judge's own tests may all be lighter.";
            self.notes.push(note.into());
        }
        let modelled = || self.evidence.diagnose(failure.case.as_ref()?, &failure.attempt);
        let diagnosis = glance(&failure).or(diagnosis).or_else(modelled);
        Ok((failure, diagnosis))
    }

    /// Gathers evidence on more cases, and keeps any wrong answer on a smaller one.
    fn probe(&mut self, smallest: &mut C) -> anyhow::Result<()> {
        (self.progress)("looking for the cause");
        let reserve = self.time_left() / 2;
        let is_new = |case: &C| case.size().is_small() && !self.evidence.has(case);
        let killers = C::killers().into_iter().filter(is_new).take(PROBES[0]);
        let fresh = Fresh::<C>::new(Rng::new(!self.settings.seed)).map(|(_, case)| case);
        let probes: Vec<C> = killers.chain(fresh.filter(is_new).take(PROBES[1])).collect();
        for case in probes {
            if self.time_left() <= reserve {
                break;
            }
            let verdict = self.observe(&case)?;
            if verdict == Verdict::WrongAnswer && case.size() < smallest.size() {
                *smallest = case;
            }
        }
        Ok(())
    }

    /// The simplest failure that a clean run confirms, if it is simpler than the one `found`.
    fn shrink(
        &mut self,
        start: C,
        found: &C,
        verdict: Verdict,
    ) -> anyhow::Result<Option<Failure<C>>> {
        (self.progress)("shrinking");
        // Confirming such a failure takes a whole limit.
        let whole_limit = self.solution.limits.time + self.solution.grace;
        let reserve = if verdict.is_exhaustion() { whole_limit } else { Duration::ZERO };
        let (mut steps, mut is_cut_short) = (vec![start.clone()], false);
        shrink(start, |candidate| {
            is_cut_short = self.time_left() <= reserve;
            anyhow::Ok(if is_cut_short {
                Tried::Stop
            } else if self.observe(candidate)?.is_like(verdict) {
                steps.push(candidate.clone());
                Tried::StillFails
            } else {
                Tried::Passes
            })
        })?;
        if is_cut_short && !verdict.is_exhaustion() {
            let note = "The time ran out while shrinking. More --seconds may give a smaller input.";
            self.notes.push(note.into());
        }

        // The last steps may fail only a quick try, so go back until one really fails.
        let mut spare_tries = if verdict.is_exhaustion() { 0 } else { SPARE_TRIES };
        for case in steps.into_iter().rev().take_while(|case| case != found) {
            let test = Test::of("shrunk", &case)?;
            let attempt = self.solution.try_cleanly(&test)?;
            if attempt.verdict.is_like(verdict) {
                return Ok(Some(Failure { case: Some(case), test, attempt }));
            } else if self.time_left() <= reserve / 2 {
                let Some(fewer) = spare_tries.checked_sub(1) else { break };
                spare_tries = fewer;
            }
        }
        Ok(None)
    }

    fn observe(&mut self, case: &C) -> anyhow::Result<Verdict> {
        let attempt = self.solution.try_quickly(&Test::of("", case)?)?;
        self.evidence.record(case, &attempt);
        Ok(attempt.verdict)
    }
}
