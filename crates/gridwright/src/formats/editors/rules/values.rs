//! The forms that a value may take in a rules file.

use std::num::NonZeroU32;
use std::ops::RangeInclusive;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::Heading;
use crate::formats::editors::shape::Point;
use crate::formats::text::{quoted, tidy};
use crate::level::Sets;

/// Text, or a number or boolean as an editor writes it. It is tidied, as a level's names are.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "Scalar")]
pub(crate) struct Word(pub(crate) String);

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected text in quotes")]
enum Scalar {
    Text(String),
    Number(i64),
    Flag(bool),
}

impl From<Scalar> for Word {
    fn from(scalar: Scalar) -> Self {
        Self(match scalar {
            Scalar::Text(text) => tidy(text).into_owned(),
            Scalar::Number(number) => number.to_string(),
            Scalar::Flag(flag) => flag.to_string(),
        })
    }
}

/// A word that a rule gives, or takes from a field of the piece.
#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = r#"expected a name that is not empty, or { field = "name" }"#)]
pub(crate) enum Text {
    Given(#[serde(deserialize_with = "not_empty")] String),
    Field { field: Word },
}

fn not_empty<'a, D: Deserializer<'a>>(value: D) -> Result<String, D::Error> {
    Some(Word::deserialize(value)?.0).filter(|word| !word.is_empty()).ok_or(D::Error::custom(""))
}

pub(super) fn heading<'a, D: Deserializer<'a>>(value: D) -> Result<Option<Text>, D::Error> {
    match Text::deserialize(value)? {
        Text::Given(word) if parse_heading(&word).is_none() => {
            Err(D::Error::custom(r#"expected "N", "E", "S" or "W""#))
        }
        heading => Ok(Some(heading)),
    }
}

pub(super) fn cost<'a, D: Deserializer<'a>>(value: D) -> Result<Option<Text>, D::Error> {
    let is_sound = |cost: &Text| match cost {
        Text::Given(number) => number.parse::<NonZeroU32>().is_ok(),
        Text::Field { .. } => true,
    };
    let fault = r#"expected a whole number from 1 up, or { field = "name" }"#;
    Text::deserialize(value).ok().filter(is_sound).map(Some).ok_or_else(|| D::Error::custom(fault))
}

pub(super) fn sets<'a, D: Deserializer<'a>>(value: D) -> Result<Sets, D::Error> {
    Sets::named(&Word::deserialize(value)?.0)
        .ok_or_else(|| D::Error::custom(r#"expected "toggle", "on" or "off""#))
}

/// A condition, or the plates and switches whose signals make one.
#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(
    expecting = r#"expected a condition in quotes, { field = "name" }, { all = … } or { any = … }"#
)]
pub(crate) enum When {
    Text(Text),
    All { all: Target },
    Any { any: Target },
}

/// What a button opens, where a teleporter leads, or what a gate waits for. A field holds
/// references, points or labels.
#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = r#"expected { field = "name" }, a label in quotes, or a cell [x, y]"#)]
pub(crate) enum Target {
    Cells(OneOrMore<(u32, u32)>),
    Labels(OneOrMore<String>),
    Field { field: Word },
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected one name or cell, or a list of them")]
pub(crate) enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}

pub(crate) type Words = OneOrMore<Word>;

impl<T> OneOrMore<T> {
    pub(crate) fn all(&self) -> &[T] {
        match self {
            Self::One(item) => std::slice::from_ref(item),
            Self::More(items) => items,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a number of pixels, or [width, height]")]
pub(crate) enum CellSize {
    Square(NonZeroU32),
    Oblong([NonZeroU32; 2]),
}

impl CellSize {
    pub(crate) fn pixels(self) -> Point {
        match self {
            Self::Square(side) => [side.get().into(); 2],
            Self::Oblong(sides) => sides.map(|side| side.get().into()),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Words")]
pub(super) struct TileIds(pub(super) Vec<RangeInclusive<u32>>);

impl TryFrom<Words> for TileIds {
    type Error = String;

    fn try_from(words: Words) -> Result<Self, String> {
        let range = |Word(word): &Word| {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            let ids = first.trim().parse().ok().zip(last.trim().parse().ok());
            let fault = || format!(r#"{} is not an id, or a range such as "4-7""#, quoted(word));
            ids.map(|(first, last)| first..=last).filter(|ids| !ids.is_empty()).ok_or_else(fault)
        };
        words.all().iter().map(range).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "Words")]
pub(super) struct Characters(pub(super) Vec<char>);

impl TryFrom<Words> for Characters {
    type Error = String;

    fn try_from(words: Words) -> Result<Self, String> {
        let hint = r#"write one, or a list such as ["a", "b"]"#;
        if words.all().is_empty() {
            return Err(format!("the list has no character; {hint}"));
        }
        let one = |Word(word): &Word| {
            let fault = || format!("{} is not one character of a row; {hint}", quoted(word));
            word.parse().ok().filter(|&c| c != '\n').ok_or_else(fault)
        };
        words.all().iter().map(one).collect::<Result<_, _>>().map(Self)
    }
}

/// Also takes the words that a game's own fields are likely to hold.
pub(crate) fn parse_heading(word: &str) -> Option<Heading> {
    match word.to_ascii_lowercase().as_str() {
        "n" | "north" | "up" | "top" => Some(Heading::N),
        "e" | "east" | "right" => Some(Heading::E),
        "s" | "south" | "down" | "bottom" => Some(Heading::S),
        "w" | "west" | "left" => Some(Heading::W),
        _ => None,
    }
}
