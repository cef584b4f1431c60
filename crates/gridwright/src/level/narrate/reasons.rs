//! The reason for a verdict, in one sentence.

use super::words::{list, sentence};
use crate::level::report::{Loss, Resource};
use crate::level::{Blocked, Goal, Report, Thing, ThingKind, Verdict, Witness};

impl Report {
    /// The reason for the verdict, in a sentence for people. The wording may change between releases.
    pub fn summary(&self) -> String {
        sentence(&match (self.verdict(), &self.witness) {
            (Verdict::Undecided, _) => self.why_undecided(),
            (Verdict::Unfinishable, _) => self.why_unfinishable(),
            (_, Some(witness)) => self.why_stuck(witness),
            (Verdict::Safe, _) if self.has_no_goal() => {
                "there is nothing to reach or to collect".into()
            }
            (Verdict::Safe, _) => "the level can be finished, and nobody can get stuck".into(),
            (Verdict::SoftLock, _) => {
                "the level can be finished, but a player can get stuck".into()
            }
        })
    }

    fn has_no_goal(&self) -> bool {
        let mut things = self.spheres.iter().flatten().chain(&self.out_of_reach);
        things.all(|thing| thing.kind == ThingKind::Button)
    }

    fn guarding(&self, blocked: &Blocked) -> String {
        format!(
            "{}, which guards {}",
            self.mention(&blocked.door),
            self.mention_goal(&blocked.guards)
        )
    }

    fn spends(&self, key: &str) -> bool {
        self.outline.spent_keys.iter().any(|spent| **spent == *key)
    }

    pub(super) fn why_shut(&self, blocked: &Blocked) -> String {
        let places = list(blocked.keys.iter().map(|&pos| self.place(pos)));
        let cause = match (blocked.door.key(), blocked.keys.len()) {
            (Some(key), _) if blocked.is_short && self.spends(key) => {
                format!("there are too few keys {key} to go round")
            }
            (Some(key), _) if blocked.is_short => {
                format!("no way leads to it from key {key}, at {places}")
            }
            (Some(key), 0) if self.spends(key) => format!("there is no key {key} to find"),
            (Some(key), 0) => format!("the level has no key {key}"),
            (Some(key), 1) => format!("key {key}, at {places}, is out of reach"),
            (Some(key), _) => format!("every key {key} is out of reach"),
            (None, 0) => "nothing opens it".into(),
            (None, _) if blocked.is_short => {
                format!("no way leads to it from its button, at {places}")
            }
            (None, _) => format!("its button, at {places}, is out of reach"),
        };
        format!("{}, stays shut: {cause}", self.guarding(blocked))
    }

    fn why_unfinishable(&self) -> String {
        let Loss { blocked, cut_off } = &self.loss;
        let is_direct = |blocked: &&Blocked| self.is_goal(&blocked.guards);
        match (cut_off, blocked.iter().find(is_direct).or(blocked.first())) {
            (Some(thing), _) => {
                format!("no way leads to {}, even with every door open", self.mention_goal(thing))
            }
            (None, Some(blocked)) => self.why_shut(blocked),
            (None, None) => "no one play reaches all that the goal asks for".into(),
        }
    }

    fn is_goal(&self, thing: &Thing) -> bool {
        matches!(thing.kind, ThingKind::Exit | ThingKind::Treasure) || self.terms.goal == Goal::Keys
    }

    fn why_stuck(&self, witness: &Witness) -> String {
        let Some((last, earlier)) = witness.choices.split_last() else {
            return "a player can get stuck".into();
        };
        let deed = match last.key() {
            Some(key) => format!("spending key {key} on {}", self.mention(last)),
            None => format!("taking {}", self.mention(last)),
        };
        let Loss { blocked, cut_off } = &witness.loss;
        let rivals =
            || blocked.iter().filter(|blocked| last.key.is_some() && blocked.door.key == last.key);
        let rival = rivals().find(|blocked| self.is_goal(&blocked.guards)).or(rivals().next());
        let outcome = match (cut_off, rival, blocked.first()) {
            (Some(thing), ..) => format!("leaves no way to {}", self.mention_goal(thing)),
            (_, Some(rival), _) if rival.is_short => {
                format!("leaves too few for {}", self.guarding(rival))
            }
            (_, Some(rival), _) => format!("leaves none for {}", self.guarding(rival)),
            (.., Some(blocked)) if !blocked.is_short && !blocked.keys.is_empty() => {
                self.out_of_reach_for(blocked)
            }
            (.., Some(blocked)) => format!("means that {}", self.why_shut(blocked)),
            _ => "leaves no one play that reaches all that the goal asks for".into(),
        };
        match earlier.len() {
            0 => format!("{deed} {outcome}"),
            1 => format!("after one earlier choice, {deed} {outcome}"),
            count => format!("after {count} earlier choices, {deed} {outcome}"),
        }
    }

    fn out_of_reach_for(&self, blocked: &Blocked) -> String {
        let door = self.guarding(blocked);
        let opener = blocked.door.key().map_or("button".into(), |key| format!("key {key}"));
        let article = if blocked.door.key.is_none() { "the " } else { "" };
        match blocked.keys[..] {
            [only] => {
                let place = self.place(only);
                format!(
                    "puts {article}{opener} at {place} out of reach, and it is needed for {door}"
                )
            }
            _ => format!("leaves no {opener} within reach for {door}"),
        }
    }

    pub(super) fn shortage(&self) -> &'static str {
        match self.ran_out_of {
            Some(Resource::Memory) => "memory ran out",
            _ => "time ran out",
        }
    }

    fn why_undecided(&self) -> String {
        let shortage = self.shortage();
        match (self.proved, self.is_finishable) {
            (Verdict::Safe, _) => {
                format!("the level is safe, but {shortage} before the shortest tour was found")
            }
            (Verdict::SoftLock, _) => {
                format!(
                    "the level has a soft lock, and {shortage} before the shortest tour was found"
                )
            }
            (_, Some(true)) => {
                format!("the level can be finished, but {shortage} in the search for a soft lock")
            }
            _ => format!("{shortage} before it was known whether the level can be finished"),
        }
    }
}
