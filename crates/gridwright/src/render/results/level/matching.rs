//! Which things belong together: a key and its doors, a button and its doors, a teleporter and
//! where it leads. Those that do get one colour and one label.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::Pos;
use crate::level::{Level, Thing, ThingKind};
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

pub(super) struct Group {
    pub index: usize,
    pub colour: Colour,
    pub label: String,
}

#[derive(Default)]
pub(super) struct Matching<'a> {
    groups: Vec<Group>,
    by_key: HashMap<&'a str, usize>,
    /// Buttons, teleporters and doors without a key.
    by_place: HashMap<(ThingKind, Pos), usize>,
}

impl<'a> Matching<'a> {
    pub fn new(level: &Level, things: &'a [Thing]) -> Self {
        let mut matching = Self::default();
        let mut labels = HashSet::new();
        let keys: BTreeSet<_> = things.iter().filter_map(Thing::key).collect();
        let named: Vec<_> = keys.iter().filter_map(|key| colour_of(key)).collect();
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

        let mut links = 0;
        for thing in things {
            let target_kind = match thing.kind() {
                ThingKind::Button => ThingKind::Door,
                ThingKind::Teleporter => ThingKind::Teleporter,
                _ => continue,
            };
            let targets = level.targets_of(thing).into_iter().map(|at| (target_kind, at));
            let places: Vec<_> = targets.chain([(thing.kind(), thing.at())]).collect();
            let known = places.iter().find_map(|place| matching.by_place.get(place).copied());
            let group = known.unwrap_or_else(|| {
                links += 1;
                matching.add(links.to_string(), spare.next())
            });
            for place in places {
                matching.by_place.entry(place).or_insert(group);
            }
        }
        matching
    }

    fn add(&mut self, label: String, colour: Option<Colour>) -> usize {
        let index = self.groups.len();
        let colour = colour.unwrap_or(Colour::MUTED);
        self.groups.push(Group { index, colour, label });
        index
    }

    pub fn group_of(&self, thing: &Thing) -> Option<&Group> {
        let index = match thing.key() {
            Some(key) => self.by_key.get(key),
            None => self.by_place.get(&(thing.kind(), thing.at())),
        };
        Some(&self.groups[*index?])
    }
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
