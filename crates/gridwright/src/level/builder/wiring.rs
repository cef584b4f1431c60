//! The names of a level's signals, and the conditions that speak of them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{LevelBuilder, Placed};
use crate::level::condition::{Condition, Fault};
use crate::level::gravity::Jump;
use crate::level::layout::KeyId;
use crate::level::mechanics::{Mechanics, Name, When};
use crate::wording::some_of;
use crate::{Error, Result};

const BUILT_IN: [(&str, Name); 3] = [
    ("treasures", Name::Treasures),
    ("all_treasures", Name::AllTreasures),
    ("all_targets", Name::AllTargets),
];

/// The names that a level's rules give, whether or not it has such a piece.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declared {
    pub(crate) keys: Vec<Arc<str>>,
    pub(crate) switches: Vec<Arc<str>>,
    pub(crate) plates: Vec<Arc<str>>,
    pub(crate) conditions: Vec<(Arc<str>, Written)>,
}

/// Where a rules file spells out a condition.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub(crate) file: Arc<str>,
    pub(crate) line: usize,
    /// That of its first character, if the others follow it one for one.
    pub(crate) column: Option<usize>,
}

impl Written {
    /// The place of the character that has `before` others before it.
    fn cite(&self, before: usize) -> String {
        let column = self.column.map(|first| format!(", column {}", first + before));
        format!(" (line {}{} of {})", self.line, column.unwrap_or_default(), self.file)
    }
}

/// Numbers names in the order of their first mention.
#[derive(Default)]
pub(super) struct Numbering {
    pub(super) names: Vec<Arc<str>>,
    ids: HashMap<Arc<str>, usize>,
}

impl Numbering {
    pub(super) fn id(&mut self, name: &Arc<str>) -> usize {
        *self.ids.entry(name.clone()).or_insert_with(|| {
            self.names.push(name.clone());
            self.names.len() - 1
        })
    }
}

#[derive(Default)]
pub(super) struct Wiring {
    pub(super) keys: Numbering,
    pub(super) switches: Numbering,
    pub(super) plates: Numbering,
    /// The text of each condition, and what first had it.
    conditions: Numbering,
    owners: Vec<String>,
}

impl Wiring {
    /// `owner` is such as "the gate at 3,4".
    pub(super) fn condition(&mut self, text: &Arc<str>, owner: impl FnOnce() -> String) -> usize {
        let id = self.conditions.id(text);
        if id == self.owners.len() {
            self.owners.push(owner());
        }
        id
    }

    /// Once every piece is placed.
    pub(super) fn finish(&mut self, builder: &LevelBuilder, into: &mut Mechanics) -> Result<()> {
        let mut jumps = BTreeMap::<KeyId, Jump>::new();
        for (key, jump) in &builder.jumps_with_keys {
            let greatest = jumps.entry(self.keys.id(key)).or_default();
            *greatest = greatest.max(*jump);
        }
        into.jumps_with_keys = jumps.into_iter().collect();
        builder.declared.switches.iter().for_each(|signal| _ = self.switches.id(signal));
        builder.declared.plates.iter().for_each(|signal| _ = self.plates.id(signal));
        for signal in &builder.signals_on {
            if self.plates.ids.contains_key(signal) && !self.switches.ids.contains_key(signal) {
                return Err(Error::invalid(format!(
                    "{signal:?} is the signal of a plate, and `on` is for switches; a plate is on while something is on it"
                )));
            }
            self.switches.id(signal);
        }
        for (text, owner) in self.conditions.names.clone().into_iter().zip(self.owners.clone()) {
            // A field that holds only a name has no quotes around it.
            let text =
                if self.knows(text.trim(), builder) { spelled(text.trim()).into() } else { text };
            let refuse = |Fault { offset, cause }| {
                let column = text[..offset].chars().count() + 1;
                let written = builder.declared.conditions.iter().find(|it| it.0 == text);
                let written = written.map(|it| it.1.cite(column - 1)).unwrap_or_default();
                Error::invalid(format!(
                    "the condition {text:?} of {owner}, at character {column}{written}: {cause}"
                ))
            };
            let condition = Condition::parse(&text, |name| self.resolve(name, builder));
            into.conditions.push(When { condition: condition.map_err(refuse)?, text });
        }
        let starts_on = |name: &Arc<str>| (name.clone(), builder.signals_on.contains(name));
        into.switches = self.switches.names.iter().map(starts_on).collect();
        into.plates = self.plates.names.clone();
        Ok(())
    }

    fn knows(&self, name: &str, builder: &LevelBuilder) -> bool {
        [&self.keys, &self.switches, &self.plates].iter().any(|it| it.ids.contains_key(name))
            || builder.declared.keys.iter().any(|key| **key == *name)
    }

    fn resolve(&mut self, name: &str, builder: &LevelBuilder) -> Result<Name, String> {
        // A key that only the rules know gets a number only now, so that others stay unknown.
        if let Some(key) = builder.declared.keys.iter().find(|key| ***key == *name) {
            self.keys.id(key);
        }
        let meanings = [
            ("a key", self.keys.ids.get(name).copied().map(Name::Key)),
            ("the signal of a switch", self.switches.ids.get(name).copied().map(Name::Switch)),
            ("the signal of a plate", self.plates.ids.get(name).copied().map(Name::Plate)),
            ("built in", BUILT_IN.iter().find(|it| it.0 == name).map(|it| it.1)),
        ];
        let mut found = meanings.into_iter().filter_map(|(what, meaning)| Some((what, meaning?)));
        match (found.next(), found.next()) {
            (Some((_, only)), None) => Ok(only),
            (Some((first, _)), Some((second, _))) => {
                Err(format!("{name:?} is both {first} and {second}; rename one"))
            }
            (None, _) => {
                let own = [&self.keys, &self.switches, &self.plates].map(|it| &it.names);
                let own = own.into_iter().flatten().map(|name| &**name);
                let known = some_of(own.chain(BUILT_IN.map(|it| it.0)).map(spelled), 12, ", ");
                Err(format!("no key or signal is called {name:?}; the names are {known}"))
            }
        }
    }
}

/// The name as a condition has it: in double quotes, if it needs them.
fn spelled(name: &str) -> String {
    match Condition::parse(name, |word| Ok(word == name)) {
        Ok(Condition::AtLeast(true, 1)) => name.into(),
        _ => format!("\"{name}\""),
    }
}

impl Placed {
    /// Whether the engine for keys and doors knows nothing of it.
    pub(super) fn is_a_mechanic(&self) -> bool {
        match self {
            Self::Exit { when, walk_over } => when.is_some() || *walk_over,
            Self::Key { removes } => !removes.is_empty(),
            Self::Door { key, cost, .. } => key.is_some() && *cost != 1,
            Self::Ground(_) | Self::Block | Self::Target => true,
            Self::Plate { .. } | Self::Switch { .. } | Self::Gate { .. } => true,
            #[cfg(feature = "editors")]
            Self::Floor => false,
            Self::Start | Self::Treasure | Self::Button { .. } => false,
            Self::OneWay(_) | Self::Teleporter { .. } => false,
        }
    }
}
