//! Making a failing case simpler while it still fails. Every candidate is a legal input.

use crate::problems::Case;

/// What became of a candidate.
pub enum Tried {
    StillFails,
    Passes,
    /// There was no time left to try it.
    Stop,
}

/// Applies edits, boldest first, until a whole round of them gains nothing.
pub fn shrink<C: Case, E>(
    mut case: C,
    mut try_it: impl FnMut(&C) -> Result<Tried, E>,
) -> Result<C, E> {
    // Different edits often give the same case, and trying one may take a whole process.
    let mut passed = std::collections::HashSet::new();
    loop {
        let size_before = case.size();
        let (mut edits, mut next) = (case.edits(), 0);
        while let Some(edit) = edits.get(next) {
            let candidate = edit(&case);
            let is_worth_trying = candidate.size() < case.size()
                && candidate.is_legal()
                && passed.insert(fingerprint(&candidate));
            match if is_worth_trying { try_it(&candidate)? } else { Tried::Passes } {
                Tried::Passes => next += 1,
                Tried::Stop => return Ok(case),
                Tried::StillFails => {
                    // A smaller board has other edits, and its bold ones are worth another try.
                    next = if candidate.size().cells < case.size().cells { 0 } else { next };
                    case = candidate;
                    edits = case.edits();
                }
            }
        }
        if case.size() == size_before {
            return Ok(case);
        }
    }
}

fn fingerprint(case: &impl Case) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(case.text())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::{Keys, Monkey, Outcome, Racetrack, Sharks};
    use crate::rng::Rng;

    fn shrunk<C: Case>(side: usize, fails: impl Fn(&[i64]) -> bool) -> C {
        let fails = |case: &C| matches!(case.right_outcome(), Outcome::Answers(it) if fails(&it));
        let mut rng = Rng::new(1);
        let start = std::iter::repeat_with(|| C::random_legal(&mut rng, side)).find(fails).unwrap();
        let try_it = |case: &C| {
            let legal = C::PROBLEM.read_strict(case.text());
            legal.map(|_| if fails(case) { Tried::StillFails } else { Tried::Passes })
        };
        shrink(start, try_it).unwrap()
    }

    #[test]
    fn reaches_the_simplest_case_through_legal_ones() {
        assert_eq!(shrunk::<Racetrack>(25, |_| true).text(), "[[0,0,0],[0,0,0],[0,0,0]]\n");
        assert_eq!(shrunk::<Monkey>(60, |_| true).text(), "0\n1 1\n0\n");
        let keys = shrunk::<Keys>(20, |found| found.iter().any(|&documents| documents > 0)).text();
        assert!(keys.starts_with("1\n2 2\n") && keys.matches('*').count() == 3, "{keys}");
        assert!(shrunk::<Sharks>(20, |_| true).text().starts_with("2 2 1\n"));
    }

    #[test]
    fn stops_when_told_to_and_keeps_the_best_so_far() {
        let start = Racetrack::random_legal(&mut Rng::new(1), 25);
        let mut replies = [Tried::StillFails, Tried::Stop].into_iter();
        let end = shrink(start.clone(), |_| replies.next().ok_or("asked again")).unwrap();
        assert!(end.size() < start.size());
    }
}
