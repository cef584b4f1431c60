//! Making a failing case simpler while it still fails. Every candidate is a legal input.

use std::hash::BuildHasher;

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
        let (mut edits, mut next) = (Vec::from_iter(case.edits()), 0);
        while let Some(edit) = edits.get(next) {
            let candidate = edit(&case);
            let is_worth_trying = candidate.size() < case.size()
                && candidate.is_legal()
                && passed.insert(passed.hasher().hash_one(candidate.text()));
            match if is_worth_trying { try_it(&candidate)? } else { Tried::Passes } {
                Tried::Passes => next += 1,
                Tried::Stop => return Ok(case),
                Tried::StillFails => {
                    // A smaller board has other edits, and its bold ones are worth another try.
                    next = if candidate.size().cells < case.size().cells { 0 } else { next };
                    case = candidate;
                    edits = case.edits().collect();
                }
            }
        }
        if case.size() == size_before {
            return Ok(case);
        }
    }
}
