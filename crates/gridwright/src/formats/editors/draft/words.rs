//! What the words in a name suggest.

use crate::formats::editors::rules::Role;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hint {
    Is(Role),
    /// A thing that some games let the player push.
    Crate,
    /// An exit, or a target.
    Goal,
    /// Floor from above, and wall from the side.
    Ground,
    /// The words fit several meanings. It holds the advice to give.
    Doubt(&'static str),
}

/// Some entries are two words run together, and these count as one.
const VOCABULARY: &[(Hint, &str)] = &[
    (Hint::Is(Role::Wall), "wall collision collide collider solid obstacle pillar solidblock"),
    (Hint::Is(Role::Floor), "floor path"),
    (Hint::Is(Role::Start), "player start hero entrance"),
    (Hint::Is(Role::Exit), "exit finish stair"),
    (Hint::Is(Role::Treasure), "treasure chest coin gem gold item pickup loot potion"),
    (Hint::Is(Role::Key), "key keycard"),
    (Hint::Is(Role::Door), "door lock secretwall"),
    (Hint::Is(Role::Button), "button"),
    (Hint::Is(Role::Teleporter), "teleporter teleport portal warp"),
    (Hint::Is(Role::OneWay), "oneway conveyor conveyer ledge"),
    (Hint::Is(Role::Block), "push pushable movable moveable"),
    (Hint::Is(Role::Target), "target"),
    (Hint::Is(Role::Pit), "pit hole chasm"),
    (Hint::Is(Role::Ice), "ice icy slippery icefloor"),
    (Hint::Is(Role::Crumble), "crumble crumbling crumblefloor crumblingfloor crackedfloor"),
    (Hint::Is(Role::Hazard), "hazard spike lava acid death deadly kill killzone spiketrap"),
    (Hint::Is(Role::Plate), "plate"),
    (Hint::Is(Role::Switch), "switch switche lever"),
    (Hint::Is(Role::Gate), "gate"),
    (Hint::Is(Role::Ladder), "ladder"),
    (Hint::Is(Role::Platform), "jumpthrough jumpthru semisolid"),
    (Hint::Is(Role::Ignore), "deco decor decoration background bg shadow light torch lamp"),
    (Hint::Is(Role::Ignore), "sound music camera enemy mob monster npc sign message label note"),
    (Hint::Crate, "block crate box boulder barrel"),
    (Hint::Goal, "goal"),
    (Hint::Ground, "ground"),
    (Hint::Doubt(r#""platform" if it can be jumped through, else "wall""#), "platform"),
    (Hint::Doubt(r#""hazard", "wall" or "floor""#), "water trap"),
    (MIXED, "no non not fake breakable destructible moving bombable cracked hidden open"),
];

const MIXED: Hint = Hint::Doubt("its name could mean several things");

/// Words in the name of a key, a door or a signal that do not say which.
const FILLER: &str = "locked closed shut small left right up down top bottom pressure floor wall";

/// The other words that the name of a start may have.
const AROUND_A_START: &str = "spawn spawner point position pos location marker level";

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The words of a name such as `SecretWall_2`, each in the singular.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut was_small = false;
    for c in name.chars().take(200) {
        spaced.extend((c.is_uppercase() && was_small).then_some(' '));
        spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
        was_small = c.is_lowercase();
    }
    let is_stem = |rest: &&str| rest.len() > 1 && !rest.ends_with('s');
    let singular = |word: &str| word.strip_suffix('s').filter(is_stem).unwrap_or(word).to_owned();
    spaced.split_whitespace().map(singular).collect()
}

fn look_up(word: &str) -> Option<Hint> {
    VOCABULARY.iter().find(|(_, known)| is_among(word, known)).map(|&(hint, _)| hint)
}

/// What these names suggest, if they agree.
pub(super) fn hint_of<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Hint> {
    // A door is often tagged as wall too, and a key as floor.
    let agreed = |first, second| match (first, second) {
        (Hint::Is(Role::Wall | Role::Floor), Hint::Is(role))
        | (Hint::Is(role), Hint::Is(Role::Wall | Role::Floor))
            if role.is_thing() =>
        {
            Hint::Is(role)
        }
        _ if first == second => first,
        _ => MIXED,
    };
    names.into_iter().filter_map(hint_of_one).reduce(agreed)
}

fn hint_of_one(name: &str) -> Option<Hint> {
    let words = words(name);
    let (mut hints, mut has_other_words, mut rest) = (Vec::new(), false, &words[..]);
    while let [word, after @ ..] = rest {
        let pair = after.first().and_then(|next| look_up(&format!("{word}{next}")));
        let hint = pair.or_else(|| look_up(word));
        has_other_words |= hint.is_none() && !is_among(word, AROUND_A_START);
        hints.extend(hint);
        rest = &after[usize::from(pair.is_some())..];
    }
    // "Player" says as often whom a thing is for.
    let hint = hints.into_iter().reduce(compound)?;
    Some(if hint == Hint::Is(Role::Start) && has_other_words { MIXED } else { hint })
}

/// What two words mean together. The second is the noun, where the first can describe it.
fn compound(first: Hint, second: Hint) -> Hint {
    use Hint::{Crate, Doubt, Is};
    use Role::*;
    match (first, second) {
        _ if first == second => first,
        (Is(Block), Crate) | (Crate, Is(Block)) => Is(Block),
        (Is(OneWay), Doubt(_)) if Some(second) == look_up("platform") => Is(Platform),
        (Crate, Is(Target) | Hint::Goal) => Is(Target),
        (Is(Wall | Floor), Is(Button | Switch | Plate | Hazard | Ignore))
        | (Is(Treasure | Key | Door), Is(Key | Door)) => second,
        _ => MIXED,
    }
}

/// Which of its kind a thing is, such as `red` for both `RedKey` and `door_red_left`.
pub(super) fn qualifier(name: &str) -> Option<String> {
    let is_noun = |word: &str| {
        use Role::*;
        matches!(look_up(word), Some(Hint::Is(Key | Door | Plate | Switch | Gate)))
    };
    let mut words = words(name);
    words.retain(|word| !is_noun(word) && !is_among(word, FILLER));
    (!words.is_empty()).then(|| words.join("_"))
}
