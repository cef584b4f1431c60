//! The rules that a verdict rests on, and the doubts about them.

use super::words::list;
use crate::level::{Goal, Report, ThingKind};
use crate::wording::{counted, key_called};

/// What is assumed of each kind of thing that a level holds.
const MECHANICS: [(ThingKind, &str); 7] = [
    (ThingKind::Block, "blocks are pushed one at a time, and never pulled"),
    (ThingKind::Pit, "a block fills a pit"),
    (ThingKind::Ice, "whatever moves onto ice slides on"),
    (ThingKind::Crumble, "crumbling floor becomes a pit when it is left"),
    (ThingKind::Hazard, "nobody walks into a hazard"),
    (ThingKind::Gate, "a gate can be entered only while its condition holds"),
    (ThingKind::Platform, "nobody drops through a platform"),
];

impl Report {
    /// The rules that the verdict rests on, in a few words for people.
    pub fn assumptions(&self) -> String {
        let outline = &self.outline;
        let (has, mut clauses) = (|kind| outline.kinds.contains(&kind), Vec::new());
        let spent = outline.spent_keys.iter().map(|key| key_called(key));
        clauses.extend(match (spent.len(), outline.keeps_keys) {
            (0, false) if outline.has_mechanics => None,
            (0, _) => Some("keys are never spent".to_owned()),
            (_, false) => Some("every door spends its key".to_owned()),
            (_, true) => Some(format!("doors spend {}, and no other", list(spent))),
        });
        let held = outline.key_names.iter().zip(&self.terms.held).filter(|(_, count)| **count > 0);
        let with_count = |(key, &count)| match count {
            1 => format!("{key}"),
            _ => format!("{count} × {key}"),
        };
        let held: Vec<String> = held.map(with_count).collect();
        if !held.is_empty() {
            clauses.push(format!("the player starts with {}", list(held.iter())));
        }
        let passages = match (outline.has_one_way, outline.has_teleporters) {
            (true, true) => Some("some floor is one-way, and teleporters work when stepped on"),
            (true, false) => Some("some floor is one-way"),
            (false, true) => Some("teleporters work when stepped on"),
            (false, false) if outline.has_mechanics => None,
            (false, false) if outline.has_choices() => Some("all passages go both ways"),
            (false, false) => Some("all passages go both ways, so there can be no soft lock"),
        };
        let mechanics = MECHANICS.iter().filter(|it| has(it.0)).map(|it| it.1);
        clauses.extend(
            passages.into_iter().chain(mechanics).map(String::from).chain(self.model_of_jumping()),
        );
        if clauses.is_empty() { "all passages go both ways".into() } else { clauses.join("; ") }
    }

    fn model_of_jumping(&self) -> Option<String> {
        let ((_, own), of_keys) = self.outline.jumps.split_first()?;
        let (up, across) = (counted(own.height as usize, "cell"), own.length);
        let of_keys = of_keys.iter().map(|(key, jump)| {
            let jump = jump.max(*own);
            format!(", or {} and {} with {}", jump.height, jump.length, key_called(key))
        });
        Some(format!(
            "a jump rises {up} and goes {across} across, in any order{}; a fall may go one cell across for each cell down, and does no harm; nobody falls off the map",
            String::from_iter(of_keys)
        ))
    }

    /// What makes it doubtful that the level was read as it was meant, in sentences for people.
    pub fn warnings(&self) -> Vec<String> {
        let (outline, mut warnings) = (&self.outline, Vec::new());
        if self.has_no_goal() {
            warnings.push("the level has no goal: no exit, target, treasure or key".to_owned());
        }
        if outline.start.is_none() && outline.exits == 0 {
            let keys =
                self.spheres.iter().flatten().chain(&self.out_of_reach).filter_map(|it| it.key());
            let letters = std::collections::BTreeSet::from_iter(keys);
            let mut warning = "the level has neither a start nor an exit".to_owned();
            if outline.is_lettered && self.terms.goal == Goal::Keys && !letters.is_empty() {
                let letters = list(letters.into_iter());
                warning += &format!(
                    ", and its letters ({letters}) are taken for keys; a rules file can give it a legend"
                );
            }
            warnings.push(warning);
        }
        warnings.extend(self.warnings_of_keys());
        warnings
    }

    /// Those that tell of a key which was given, but which the level does not have.
    pub(crate) fn warnings_of_keys(&self) -> impl Iterator<Item = String> {
        self.terms.doubtful_keys.iter().map(|key| format!("no key or door is called {key:?}"))
    }

    pub(super) fn has_no_goal(&self) -> bool {
        self.terms.goal == Goal::Keys && !self.outline.kinds.contains(&ThingKind::Key)
    }
}
