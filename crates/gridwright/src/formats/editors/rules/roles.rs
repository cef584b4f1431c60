//! The meanings that a rule may give, and the keys that go with each.

use std::fmt;

use serde::de::value::{SeqAccessDeserializer, StrDeserializer};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::level::Ground;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    Wall,
    Floor,
    /// Floor, even over a wall.
    Bridge,
    Ignore,
    Start,
    Exit,
    Treasure,
    Key,
    Door,
    Button,
    Teleporter,
    OneWay,
    Block,
    Target,
    Pit,
    Ice,
    Crumble,
    Hazard,
    Plate,
    Switch,
    Gate,
    Ladder,
    Platform,
    /// Left open by a draft.
    #[serde(rename = "?")]
    Unchosen,
}

/// The keys that go with a meaning, and what to say if it cannot do without.
pub(super) const FURTHER_KEYS: &[(Role, &str, Option<&str>)] = &[
    (Role::Exit, "when", None),
    (Role::Exit, "walk_over", None),
    (Role::Key, "key", Some(r#"name it, as key = "red" or key = { field = "colour" }"#)),
    (Role::Key, "removes", None),
    (Role::Key, "jump_height", None),
    (Role::Key, "jump_length", None),
    (Role::Door, "key", None),
    (Role::Door, "cost", None),
    (Role::Door, "merge", None),
    (Role::Button, "opens", Some(r#"say which doors, as opens = { field = "targets" }"#)),
    (Role::Teleporter, "to", Some(r#"say where it leads, as to = { field = "target" }"#)),
    (Role::Teleporter, "both_ways", None),
    (Role::OneWay, "heading", Some(r#"write heading = "N", "E", "S" or "W""#)),
    (Role::Plate, "signal", Some(NAME_THE_SIGNAL)),
    (Role::Switch, "signal", Some(NAME_THE_SIGNAL)),
    (Role::Switch, "sets", None),
    (Role::Gate, "when", Some(r#"say when it is open, as when = "red and not blue""#)),
    (Role::Gate, "merge", None),
];

const NAME_THE_SIGNAL: &str = r#"name it, as signal = "red" or signal = { field = "colour" }"#;

impl Role {
    /// Whether it is more than wall, floor or nothing.
    pub(crate) fn is_thing(self) -> bool {
        !matches!(self, Self::Ignore | Self::Floor | Self::Wall | Self::Bridge)
    }

    /// Whether it lies in one cell, however large its piece is drawn.
    pub(crate) fn takes_one_cell(self) -> bool {
        matches!(self, Self::Start | Self::Treasure | Self::Key | Self::Block)
    }

    /// Whether it lies on the ground of its cell, rather than being that ground.
    fn lies_on_ground(self) -> bool {
        self.takes_one_cell()
            || matches!(self, Self::Button | Self::Target | Self::Plate | Self::Switch)
    }

    /// The ground that it is, if that needs no further keys.
    pub(crate) fn plain_ground(self) -> Option<Ground> {
        Some(match self {
            Self::Pit => Ground::Pit,
            Self::Ice => Ground::Ice,
            Self::Crumble => Ground::Crumble,
            Self::Hazard => Ground::Hazard,
            Self::Ladder => Ground::Ladder,
            Self::Platform => Ground::Platform,
            _ => return None,
        })
    }

    /// As a rules file has it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Floor => "floor",
            Self::Bridge => "bridge",
            Self::Ignore => "ignore",
            Self::Start => "start",
            Self::Exit => "exit",
            Self::Treasure => "treasure",
            Self::Key => "key",
            Self::Door => "door",
            Self::Button => "button",
            Self::Teleporter => "teleporter",
            Self::OneWay => "one-way",
            Self::Block => "block",
            Self::Target => "target",
            Self::Pit => "pit",
            Self::Ice => "ice",
            Self::Crumble => "crumble",
            Self::Hazard => "hazard",
            Self::Plate => "plate",
            Self::Switch => "switch",
            Self::Gate => "gate",
            Self::Ladder => "ladder",
            Self::Platform => "platform",
            Self::Unchosen => "?",
        }
    }
}

/// The value of `is` in a rules file.
pub(crate) fn as_written(roles: &[Role]) -> String {
    match Vec::from_iter(roles.iter().map(|role| role.name()))[..] {
        [only] => format!("{only:?}"),
        ref several => format!("{several:?}"),
    }
}

/// Reads `is`: one meaning, or a list of those that can share a cell.
pub(super) fn one_or_more<'a, D: Deserializer<'a>>(value: D) -> Result<Vec<Role>, D::Error> {
    struct Roles;

    impl<'a> Visitor<'a> for Roles {
        type Value = Vec<Role>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a meaning in quotes, or a list of them")
        }

        fn visit_str<E: Error>(self, word: &str) -> Result<Vec<Role>, E> {
            Ok(vec![Role::deserialize(StrDeserializer::new(word))?])
        }

        fn visit_seq<A: SeqAccess<'a>>(self, list: A) -> Result<Vec<Role>, A::Error> {
            let roles = Vec::deserialize(SeqAccessDeserializer::new(list))?;
            clash(&roles).map_or(Ok(roles), |cause| Err(A::Error::custom(cause)))
        }
    }

    value.deserialize_any(Roles)
}

/// Why no piece can have all these meanings.
fn clash(roles: &[Role]) -> Option<String> {
    if roles.is_empty() {
        return Some("the list has no meaning in it".into());
    }
    let stands_alone = |role| matches!(role, Role::Ignore | Role::Unchosen);
    let mut pairs =
        (0..roles.len()).flat_map(|end| roles[..end].iter().map(move |&a| (a, roles[end])));
    pairs.find_map(|(first, second)| {
        let are_grounds =
            [first, second].iter().all(|&it| !it.lies_on_ground() && it != Role::Floor);
        let clashes = are_grounds
            || [first, second].into_iter().any(stands_alone)
            || [first, second].contains(&Role::Floor) && [first, second].contains(&Role::Wall);
        let (first, second) = (first.name(), second.name());
        match first == second {
            true => Some(format!("{first:?} is listed twice")),
            false => clashes.then(|| format!("a cell cannot be both {first:?} and {second:?}")),
        }
    })
}
