//! Which things belong together: a key and its doors, a button and its doors, a teleporter and
//! where it leads, a signal and its gates. Those that do get one colour and one label.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::Pos;
use crate::level::{Circuit, Condition, Level, Thing, ThingKind};
use crate::render::results::palette::DISTINCT;
use crate::render::scene::Colour;

/// A key that is named after a colour would puzzle in any other.
const NAMED_COLOURS: [(&str, Colour); 12] = [
    ("blue", DISTINCT[0]),
    ("orange", DISTINCT[1]),
    ("green", DISTINCT[2]),
    ("pink", DISTINCT[3]),
    ("cyan", DISTINCT[4]),
    ("red", DISTINCT[5]),
    ("purple", DISTINCT[6]),
    ("yellow", DISTINCT[7]),
    ("gold", Colour::hex(0xeebb2b)),
    ("silver", Colour::hex(0xc4cbd4)),
    ("bronze", Colour::hex(0xa8672f)),
    ("white", Colour::WHITE),
];

/// A longer label would be too small to read.
const LONGEST_LABEL: usize = 4;

pub(super) struct Group {
    /// Its own number, or for a condition those of the keys and signals that it names.
    pub ids: Vec<usize>,
    pub colour: Colour,
    pub label: String,
}

#[derive(Default)]
pub(super) struct Matching<'a> {
    groups: Vec<Group>,
    by_key: HashMap<&'a str, usize>,
    by_signal: HashMap<&'a str, usize>,
    by_condition: HashMap<&'a str, usize>,
    /// Buttons, teleporters and doors without a key.
    by_place: HashMap<(ThingKind, Pos), usize>,
}

impl<'a> Matching<'a> {
    pub fn new(level: &'a Level, things: &'a [Thing]) -> Self {
        let mut matching = Self::default();
        let mut labels = HashSet::new();
        let keys: BTreeSet<_> = things.iter().filter_map(Thing::key).collect();
        let (mut signals, mut conditions) = (BTreeSet::new(), BTreeSet::new());
        for circuit in things.iter().filter_map(|thing| level.circuit_of(thing)) {
            match circuit {
                Circuit::Signal(name) => signals.extend([name]),
                Circuit::Gates(when) => conditions.extend([when]),
                Circuit::Exits(when) => conditions.extend(when),
            }
        }
        let named: Vec<_> = keys.union(&signals).filter_map(|name| colour_of(name)).collect();
        let mut spare: Vec<_> =
            DISTINCT.into_iter().filter(|colour| !named.contains(colour)).collect();
        if spare.is_empty() {
            spare = DISTINCT.into();
        }
        let mut spare = spare.into_iter().cycle();
        for key in keys {
            let initial = initial(key);
            let numbered = (2..).map(|number| format!("{initial}{number}"));
            let label = std::iter::once(initial.clone())
                .chain(numbered)
                .find(|label| labels.insert(label.clone()));
            let group =
                matching.add(label.unwrap_or_default(), colour_of(key).or_else(|| spare.next()));
            matching.by_key.insert(key, group);
        }

        let mut numbers = (1u32..).map(|it| it.to_string()).filter(|it| !labels.contains(it));
        let mut number = || numbers.next().unwrap_or_default();
        for signal in signals {
            let group = matching.add(number(), colour_of(signal).or_else(|| spare.next()));
            matching.by_signal.insert(signal, group);
        }
        for thing in things {
            let target_kind = match thing.kind() {
                ThingKind::Button => ThingKind::Door,
                ThingKind::Teleporter => ThingKind::Teleporter,
                _ => continue,
            };
            let targets = level.targets_of(thing).into_iter().map(|at| (target_kind, at));
            let places: Vec<_> = targets.chain([(thing.kind(), thing.at())]).collect();
            let known = places.iter().find_map(|place| matching.by_place.get(place).copied());
            let group = known.unwrap_or_else(|| matching.add(number(), spare.next()));
            for place in places {
                matching.by_place.entry(place).or_insert(group);
            }
        }
        for when in conditions {
            matching.add_condition(when, &mut number);
        }
        matching
    }

    /// It has the colour of the one key or signal that it names, and is spelled in their labels if
    /// that is short. Otherwise it gets a `number` of its own.
    fn add_condition(&mut self, when: &'a str, number: impl FnOnce() -> String) {
        let mut ids = Vec::new();
        let condition = Condition::parse(when, |name| {
            let group = self.named(name);
            ids.extend(group.filter(|group| !ids.contains(group)));
            Ok(group)
        });
        let label = condition.ok().and_then(|condition| self.spell(&condition));
        let label = label.filter(|it| it.chars().count() <= LONGEST_LABEL).unwrap_or_else(number);
        let colour = if let [only] = ids[..] { self.groups[only].colour } else { Colour::MUTED };
        self.by_condition.insert(when, self.groups.len());
        self.groups.push(Group { ids, colour, label });
    }

    /// A condition cannot have a name that a key and a signal share.
    fn named(&self, name: &str) -> Option<usize> {
        self.by_key.get(name).or(self.by_signal.get(name)).copied()
    }

    /// Such as `1&!2`. None if it needs brackets, or names what has no label.
    fn spell(&self, condition: &Condition<Option<usize>>) -> Option<String> {
        let part = |part: &Condition<_>| self.spell(part).filter(|it| !it.contains(['&', '|']));
        let join = |parts: &[_], sign| {
            Some(parts.iter().map(part).collect::<Option<Vec<_>>>()?.join(sign))
        };
        match condition {
            Condition::AtLeast(group, least) => Some(times(&self.groups[(*group)?].label, *least)),
            Condition::Not(inner) => Some(format!("!{}", part(inner)?)),
            Condition::All(parts) => join(parts, "&"),
            Condition::Any(parts) => join(parts, "|"),
        }
    }

    fn add(&mut self, label: String, colour: Option<Colour>) -> usize {
        let index = self.groups.len();
        let colour = colour.unwrap_or(Colour::MUTED);
        self.groups.push(Group { ids: vec![index], colour, label });
        index
    }

    pub fn group_of(&self, thing: &Thing) -> Option<&Group> {
        let index = match thing.key() {
            Some(key) => self.by_key.get(key),
            None => self.by_place.get(&(thing.kind(), thing.at())),
        };
        Some(&self.groups[*index?])
    }

    pub fn group_in(&self, circuit: Circuit) -> Option<&Group> {
        let index = match circuit {
            Circuit::Signal(name) => self.by_signal.get(name),
            Circuit::Gates(when) => self.by_condition.get(when),
            Circuit::Exits(when) => self.by_condition.get(when?),
        };
        Some(&self.groups[*index?])
    }

    /// Whether the condition is no more than the name of a key or a signal.
    pub fn is_name(&self, when: &str) -> bool {
        self.named(when.trim().trim_matches('"')).is_some()
    }

    /// The first number that no group has.
    pub fn free_id(&self) -> usize {
        self.groups.len()
    }
}

/// The label for so many of a key.
pub(super) fn times(label: &str, count: u32) -> String {
    if count == 1 { label.into() } else { format!("{label}×{count}") }
}

/// The words of a name such as `RedKey` or `key_red`, in small letters.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        if before.is_lowercase() && !letter.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    let words = spaced.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The first letter of the word that tells this key from others.
fn initial(key: &str) -> String {
    let words = words(key);
    let word = words.iter().find(|word| *word != "key").map_or(key, String::as_str);
    // A script without capitals could not tell a door's label from its key's, nor fit in a PNG.
    match word.chars().next() {
        Some(letter) if !letter.is_ascii() && !letter.is_lowercase() => {
            let spelled = deunicode::deunicode_char(letter).and_then(|s| s.chars().next());
            spelled.unwrap_or('?').to_lowercase().collect()
        }
        letter => letter.into_iter().collect(),
    }
}

fn colour_of(key: &str) -> Option<Colour> {
    let words = words(key);
    let is_named = |name: &str| words.iter().any(|word| word == name);
    NAMED_COLOURS.into_iter().find_map(|(name, colour)| is_named(name).then_some(colour))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_takes_its_label_and_colour_from_its_name() {
        for name in ["blue", "BlueKey", "KeyBlue", "key_blue", "the BLUE key"] {
            assert_eq!(colour_of(name), Some(DISTINCT[0]), "{name}");
        }
        assert_eq!(colour_of("sacred"), None);
        assert_eq!(["KeyBlue", "Key2", "key", "q", "?"].map(initial), ["b", "2", "k", "q", "?"]);
        assert_eq!(["Ключ", "금 열쇠", "鉄"].map(initial), ["к", "g", "t"]);
    }
}
