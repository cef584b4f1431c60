//! Guessing what the characters of text levels mean, from what is customary.

use std::collections::BTreeSet;

use super::guess::Guess;
use crate::formats::editors::rules::Role;

/// `all` are those that the levels have.
pub(super) fn guess(character: char, all: &BTreeSet<char>) -> Guess {
    let has = |other| all.contains(&other);
    let is_sokoban = has(' ') && has('.') && has('$') && all.iter().all(|&c| "#@+$*. ".contains(c));
    // Two cases of a letter are as often a block and a pit, or have nothing to do with each other.
    let paired = |role: Role, other: char| {
        let (role, key) = (role.name(), character.to_ascii_lowercase());
        Guess::open(format!("{role:?} with key = \"{key}\", if it goes with {other}"))
    };
    let (small, capital) = (character.to_ascii_lowercase(), character.to_ascii_uppercase());
    let one_way = |heading| Guess::of(Role::OneWay).with(format!("heading = \"{heading}\""));
    match character {
        '#' => Guess::of(Role::Wall),
        ' ' => Guess::of(Role::Floor),
        '@' => Guess::of(Role::Start),
        '.' if is_sokoban => Guess::of(Role::Target),
        '$' if is_sokoban => Guess::of(Role::Block),
        '*' if is_sokoban => Guess::of(Role::Block).on(Role::Target),
        '+' if is_sokoban => Guess::of(Role::Start).on(Role::Target),
        '.' if !has(' ') => Guess::of(Role::Floor),
        '$' if !has(' ') => Guess::of(Role::Treasure),
        '>' if !has('<') => Guess::of(Role::Exit),
        'a'..='z' if has(capital) => paired(Role::Key, capital),
        'A'..='Z' if has(small) => paired(Role::Door, small),
        '↑' => one_way('N'),
        '→' => one_way('E'),
        '↓' => one_way('S'),
        '←' => one_way('W'),
        _ => Guess::of(Role::Unchosen),
    }
}
