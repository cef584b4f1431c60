//! Guessing what a kind of piece means from the words in its names.

use super::census::{Field, Kind, Tally};
use super::toml_text;
use crate::formats::editors::rules::parse_heading;

/// The first meaning that has one of the words wins, so a "key door" is a door and a "wall button" a button.
const VOCABULARY: [(&str, &str); 12] = [
    ("button", "button switch lever plate"),
    ("teleporter", "teleporter teleport portal warp"),
    ("exit", "exit goal finish stair"),
    ("door", "door gate lock secretwall"),
    ("key", "key keycard"),
    ("one-way", "oneway conveyor conveyer ledge"),
    ("start", "player start hero entrance"),
    ("treasure", "treasure chest coin gem gold item pickup loot potion"),
    ("wall", "wall collision collide solid block obstacle pillar"),
    ("floor", "floor ground path ladder"),
    ("ignore", "deco decor decoration background bg shadow light torch lamp sound music camera"),
    ("ignore", "enemy mob monster npc sign message label note"),
];

/// The lines of a rule after its selector.
pub(super) struct Guess {
    /// Narrows the rule to a part of its kind.
    pub(super) condition: Vec<String>,
    pub(super) is: &'static str,
    pub(super) settings: Vec<String>,
}

/// Words in the name of a key or door that do not say which key.
const FILLER: [&str; 10] =
    ["locked", "closed", "shut", "small", "left", "right", "up", "down", "top", "bottom"];

/// The words of a name such as `SecretWall_2`, each in the singular.
fn single_words(name: &str) -> Vec<String> {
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

/// The single words, and each pair of them run together.
fn words(name: &str) -> Vec<String> {
    let words = single_words(name);
    let pairs: Vec<String> = words.windows(2).map(<[String]>::concat).collect();
    [words, pairs].concat()
}

fn role_of(names: &[&str]) -> Option<&'static str> {
    let words: Vec<String> = names.iter().flat_map(|name| words(name)).collect();
    let is_named =
        |known: &str| known.split(' ').any(|known| words.iter().any(|word| word == known));
    VOCABULARY.iter().find(|(_, known)| is_named(known)).map(|&(role, _)| role)
}

/// Such as `red` for both `RedKey` and `door_red_left`.
fn key_name<'a>(role: &str, mut names: impl Iterator<Item = &'a str>) -> String {
    let name = names.find(|name| role_of(&[name]) == Some(role)).unwrap_or_default();
    let mut words = single_words(name);
    words.retain(|word| role_of(&[word]).is_none() && !FILLER.contains(&word.as_str()));
    if words.is_empty() { "key".into() } else { words.join("_") }
}

fn from_field(setting: &str, name: &str) -> String {
    format!("{setting} = {{ field = {} }}", toml_text(name))
}

fn is_flag(field: &Field) -> bool {
    field.texts.contains("true") || field.texts.contains("false")
}

/// The names of a piece: its own, then its tags and the values that all of its kind share.
fn names<'a>(kind: &'a Kind, tally: &'a Tally) -> [Vec<&'a str>; 2] {
    let own = match kind {
        Kind::Value { name, .. } | Kind::Class { class: name, .. } | Kind::Named(name) => {
            vec![name.as_str()]
        }
        Kind::Tiles { .. } | Kind::Shapes { .. } => Vec::new(),
    };
    let is_shared = |field: &Field| field.texts.len() == 1 && field.present == tally.count;
    let shared = tally.fields.iter().filter(|(_, field)| is_shared(field));
    let shared = shared.flat_map(|(name, field)| {
        field.texts.iter().map(move |text| if text == "true" { name } else { text })
    });
    [own, tally.tags.iter().chain(shared).map(String::as_str).collect()]
}

/// The meaning of a piece whose names give none, from its fields and its layers.
fn role_by_setting(kind: &Kind, tally: &Tally, is_plain: bool) -> Option<&'static str> {
    let is_solid = |(name, field): (&String, &Field)| {
        role_of(&[name]) == Some("wall") && field.present == tally.count && !is_flag(field)
    };
    if tally.fields.iter().any(is_solid) {
        return Some("wall");
    }
    let layers: Vec<&str> = tally.layers.iter().map(String::as_str).collect();
    // A layer's name speaks for plain tiles. Of things with a name it says only that a value blocks.
    role_of(&layers)
        .filter(|&role| is_plain || role == "wall" && matches!(kind, Kind::Value { .. }))
}

/// The rules for one kind: any that take a part of it, then one for the rest.
pub(super) fn guess(kind: &Kind, tally: &Tally) -> Vec<Guess> {
    let [own, shared] = names(kind, tally);
    let is_plain = own.iter().all(|name| name.is_empty()) && shared.is_empty();
    let role = role_of(&own).or(role_of(&shared)).or(role_by_setting(kind, tally, is_plain));
    let all_names = || own.iter().chain(&shared).copied();
    let field = |fits: &dyn Fn(&str, &Field) -> bool| {
        tally.fields.iter().find(|(name, field)| fits(name, field))
    };
    let links = field(&|_, field| field.has_links).map(|(name, _)| name);
    let is_about = |name: &str, topics: &[&str]| {
        words(name).iter().any(|word| topics.contains(&word.as_str()))
    };
    let key_field = field(&|name, field| {
        is_about(name, &["key", "lock", "locked", "color", "colour"])
            && !is_flag(field)
            && !field.has_links
    });
    let mut guesses = Vec::new();
    let mut settings = Vec::new();
    let is = match (role, key_field, links) {
        (Some(role @ ("key" | "door")), Some((name, field)), _) => {
            if field.present < tally.count {
                let condition = vec![format!("where = {{ {} = \"\" }}", toml_text(name))];
                let is = if role == "door" { "door" } else { "?" };
                guesses.push(Guess { condition, is, settings: Vec::new() });
            }
            settings.push(from_field("key", name));
            role
        }
        (Some("door"), ..) if own.iter().any(|name| is_about(name, &["gate", "secretwall"])) => {
            "door"
        }
        (Some(role @ ("key" | "door")), ..) => {
            let key = toml_text(&key_name(role, all_names()));
            settings.push(format!("key = {key}  # doors and keys with the same name go together"));
            role
        }
        (Some(role @ ("button" | "teleporter")), _, Some(name)) => {
            settings.push(from_field(if role == "button" { "opens" } else { "to" }, name));
            role
        }
        (Some("one-way"), ..) => {
            let named = all_names().flat_map(words).find_map(|word| parse_heading(&word));
            let is_heading = |text: &String| parse_heading(text).is_some();
            let in_field =
                field(&|_, field| !field.texts.is_empty() && field.texts.iter().all(is_heading));
            let in_field = in_field.map(|(name, _)| from_field("heading", name));
            settings.extend(in_field.or(named.map(|way| format!("heading = \"{way}\""))));
            if settings.is_empty() { "?" } else { "one-way" }
        }
        (Some("treasure"), ..) => {
            // An item whose type is a key for some and not for others.
            let is_key = |text: &&String| role_of(&[text]) == Some("key");
            let holds_keys = field(&|_, field| field.texts.iter().any(|text| is_key(&text)));
            if let Some((name, field)) = holds_keys {
                let keys: Vec<_> =
                    field.texts.iter().filter(is_key).map(|key| toml_text(key)).collect();
                let condition =
                    vec![format!("where = {{ {} = [{}] }}", toml_text(name), keys.join(", "))];
                guesses.push(Guess {
                    condition,
                    is: "key",
                    settings: vec![from_field("key", name)],
                });
                settings.push(from_field("label", name));
            }
            "treasure"
        }
        (Some("button" | "teleporter") | None, ..) => "?",
        (Some(role), ..) => role,
    };
    guesses.push(Guess { condition: Vec::new(), is, settings });
    guesses
}
