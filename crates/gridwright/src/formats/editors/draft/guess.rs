//! Guessing what a kind of piece means, from its names and fields and from what else the game has.
//!
//! A wrong guess can give a wrong verdict, while `"?"` only asks a question. So doubt gives `"?"`.

use std::collections::BTreeSet;

use super::census::{Census, Field, Kind, Tally};
use super::words::{Hint, hint_of, is_among, qualifier, words};
use super::{characters, toml_text};
use crate::formats::editors::rules::{Role, parse_heading};

/// The lines of a rule after its selector.
pub(super) struct Guess {
    /// Narrows the rule to a part of its kind.
    pub(super) filter: Vec<String>,
    pub(super) roles: Vec<Role>,
    /// What to choose from, for a `"?"`.
    pub(super) advice: Option<String>,
    pub(super) settings: Vec<String>,
    /// The fields that the rule reads.
    pub(super) fields: Vec<String>,
}

impl Guess {
    pub(super) fn of(role: Role) -> Self {
        let [filter, settings, fields] = Default::default();
        Self { filter, roles: vec![role], advice: None, settings, fields }
    }

    pub(super) fn open(advice: impl Into<String>) -> Self {
        Self { advice: Some(advice.into()), ..Self::of(Role::Unchosen) }
    }

    pub(super) fn on(mut self, ground: Role) -> Self {
        self.roles.push(ground);
        self
    }

    pub(super) fn with(mut self, setting: String) -> Self {
        self.settings.push(setting);
        self
    }

    fn reading(mut self, key: &str, field: &str) -> Self {
        self.fields.push(field.to_owned());
        self.with(from_field(key, field))
    }

    /// Only for the pieces whose field has one of `values`, which are TOML.
    fn only(mut self, field: &str, values: &str) -> Self {
        self.fields.push(field.to_owned());
        self.filter.push(format!("where = {{ {} = {values} }}", toml_text(field)));
        self
    }
}

fn from_field(key: &str, field: &str) -> String {
    format!("{key} = {{ field = {} }}", toml_text(field))
}

/// A kind of piece, with what its names suggest.
struct Clues<'a> {
    kind: &'a Kind,
    tally: &'a Tally,
    /// Its own name, then its tags and the values that all of its kind share.
    names: Vec<&'a str>,
    hint: Option<Hint>,
}

/// What the game has, which settles some doubts.
pub(super) struct Game {
    levels: usize,
    characters: BTreeSet<char>,
    has_crates: bool,
    has_places_for_crates: bool,
    has_buttons: bool,
    pub(super) is_side_view: bool,
}

impl Game {
    pub(super) fn of(census: &Census) -> Self {
        let hints = census.kinds.iter().filter_map(|(kind, tally)| Clues::new(kind, tally).hint);
        let hints: Vec<Hint> = hints.collect();
        let has = |roles: &[Role]| roles.iter().any(|&role| hints.contains(&Hint::Is(role)));
        let character = |kind: &Kind| if let Kind::Character(c) = kind { Some(*c) } else { None };
        let is_side_view = has(&[Role::Ladder, Role::Platform])
            && !has(&[Role::Block, Role::Target, Role::Pit, Role::Ice, Role::Crumble]);
        Self {
            levels: census.levels.len(),
            characters: census.kinds.keys().filter_map(character).collect(),
            has_crates: has(&[Role::Block]) || hints.contains(&Hint::Crate),
            has_places_for_crates: has(&[Role::Target, Role::Plate]) && !is_side_view,
            has_buttons: has(&[Role::Button]),
            is_side_view,
        }
    }

    /// The rules for one kind: any that take a part of it, then one for the rest.
    pub(super) fn guess(&self, kind: &Kind, tally: &Tally) -> Vec<Guess> {
        if let Kind::Character(character) = kind {
            return vec![characters::guess(*character, &self.characters)];
        }
        let clues = Clues::new(kind, tally);
        let is_named = matches!(kind, Kind::Class { .. } | Kind::Named(_));
        let role = match clues.hint {
            None => Ok(Role::Unchosen),
            Some(Hint::Doubt(advice)) => Err(advice),
            Some(Hint::Crate) if is_named && self.has_places_for_crates => Ok(Role::Block),
            Some(Hint::Crate) => Err(r#""block" if it can be pushed, else "wall""#),
            Some(Hint::Goal) if self.has_crates => Err(r#""exit", or "target" for a block"#),
            Some(Hint::Goal) => Ok(Role::Exit),
            Some(Hint::Ground | Hint::Is(Role::Floor)) if self.is_side_view => {
                Err(r#""wall" if the player stands on top of it, else "floor""#)
            }
            Some(Hint::Ground) => Ok(Role::Floor),
            Some(Hint::Is(Role::Target)) if !self.has_crates => Err("nothing looks like a block"),
            Some(Hint::Is(Role::Ladder | Role::Platform)) if !self.is_side_view => {
                Err(r#""ladder" or "platform" in a side view, which needs gravity = true"#)
            }
            Some(Hint::Is(Role::Start)) if tally.count > self.levels => {
                Err("there are too many for each to be a start")
            }
            Some(Hint::Is(role)) => Ok(role),
        };
        match role {
            Err(advice) => vec![Guess::open(advice)],
            Ok(Role::Key) => clues.keyed(Role::Key),
            Ok(role @ (Role::Door | Role::Gate)) => clues.barrier(role, self.has_buttons),
            Ok(Role::Treasure) => clues.treasure(),
            Ok(role @ (Role::Plate | Role::Switch)) => vec![clues.signal(role)],
            Ok(Role::Button) => vec![clues.linked(Role::Button, "opens")],
            Ok(Role::Teleporter) => vec![clues.linked(Role::Teleporter, "to")],
            Ok(Role::OneWay) => vec![clues.one_way()],
            Ok(role) => vec![Guess::of(role)],
        }
    }
}

/// The names of a kind and of its layers that suggest what it is taken for.
#[cfg(all(feature = "render", feature = "schema"))]
pub(super) fn clues_of<'a>(kind: &'a Kind, tally: &'a Tally) -> Vec<&'a str> {
    let Clues { names, hint, .. } = Clues::new(kind, tally);
    let names = names.into_iter().chain(tally.layers.iter().map(String::as_str));
    names.filter(|&name| hint.is_some() && hint_of([name]) == hint).collect()
}

impl Field {
    fn is_flag(&self) -> bool {
        self.texts.contains("true") || self.texts.contains("false")
    }

    fn holds_names(&self) -> bool {
        !self.is_flag() && !self.has_links
    }

    fn holds_counts(&self) -> bool {
        !self.texts.is_empty() && self.texts.iter().all(|text| text.parse::<u32>().is_ok())
    }

    /// Whether each of `count` pieces has a value that says yes.
    fn is_always_set(&self, count: usize) -> bool {
        let says_no = |text: &String| is_among(&text.to_lowercase(), "false 0 no none off");
        self.present == count && !self.has_empty && !self.texts.iter().any(says_no)
    }
}

impl<'a> Clues<'a> {
    fn new(kind: &'a Kind, tally: &'a Tally) -> Self {
        let own = match kind {
            Kind::Value { name, .. } | Kind::Class { class: name, .. } | Kind::Named(name) => name,
            Kind::Character(_) | Kind::Tiles { .. } | Kind::Shapes { .. } => "",
        };
        let is_shared = |field: &Field| field.texts.len() == 1 && field.present == tally.count;
        let shared = tally.fields.iter().filter(|(_, field)| is_shared(field));
        let shared = shared.flat_map(|(name, field)| {
            field.texts.iter().map(move |text| if text == "true" { name } else { text })
        });
        let shared: Vec<&str> = tally.tags.iter().chain(shared).map(String::as_str).collect();
        let named = hint_of([own]).or_else(|| hint_of(shared.iter().copied()));

        let wall = Some(Hint::Is(Role::Wall));
        let solidity = tally.fields.iter().find(|(name, _)| hint_of([name.as_str()]) == wall);
        let is_solid = solidity.map(|(_, field)| field.is_always_set(tally.count));
        let hint = match (named, is_solid) {
            (None, Some(true)) => wall,
            (None | Some(Hint::Is(Role::Wall)), Some(false))
            | (Some(Hint::Ground | Hint::Is(Role::Floor | Role::Ignore)), Some(true)) => {
                Some(Hint::Doubt("its fields leave it open whether it is a wall"))
            }
            (Some(_), _) => named,
            // A layer's name speaks for plain tiles. Of things with a name it says only that a value blocks.
            (None, None) => hint_of(tally.layers.iter().map(String::as_str)).filter(|&hint| {
                own.is_empty() && shared.is_empty()
                    || Some(hint) == wall && matches!(kind, Kind::Value { .. })
            }),
        };
        Self { kind, tally, names: [vec![own], shared].concat(), hint }
    }

    /// The first field that `fits`, and whose name has one of the words in `topics`.
    fn field_about(&self, topics: &str, fits: fn(&Field) -> bool) -> Option<(&'a str, &'a Field)> {
        let is_about = |name| words(name).iter().any(|word| is_among(word, topics));
        let mut fields = self.tally.fields.iter().map(|(name, field)| (name.as_str(), field));
        fields.find(|(name, field)| is_about(name) && fits(field))
    }

    fn links(&self) -> Option<&'a str> {
        self.tally.fields.iter().find(|(_, field)| field.has_links).map(|(name, _)| name.as_str())
    }

    /// What sets it apart from others with its meaning.
    fn qualifier(&self) -> Option<String> {
        qualifier(self.names.iter().find(|name| hint_of([**name]) == self.hint)?)
    }

    fn key_field(&self) -> Option<(&'a str, &'a Field)> {
        // A door's `keys` may be how many it needs.
        let is_count = |name: &str, field: &Field| field.holds_counts() && name.ends_with('s');
        self.field_about("key lock locked color colour", Field::holds_names)
            .filter(|(name, field)| !is_count(name, field))
    }

    /// A key, or a door that one opens.
    fn keyed(&self, role: Role) -> Vec<Guess> {
        if let Some((name, field)) = self.key_field() {
            let nameless = Guess::of(if role == Role::Door { role } else { Role::Unchosen });
            let nameless = (field.present < self.tally.count).then(|| nameless.only(name, "\"\""));
            return nameless.into_iter().chain([Guess::of(role).reading("key", name)]).collect();
        }
        let unlocked =
            self.field_about("lock locked", Field::is_flag).filter(|_| role == Role::Door);
        let unlocked = unlocked.map(|(name, _)| Guess::of(Role::Floor).only(name, "false"));
        let key = toml_text(&self.qualifier().unwrap_or_else(|| "key".into()));
        let key = format!("key = {key}  # doors and keys with the same name go together");
        unlocked.into_iter().chain([Guess::of(role).with(key)]).collect()
    }

    fn barrier(&self, role: Role, has_buttons: bool) -> Vec<Guess> {
        let topics = match role {
            Role::Gate if !has_buttons => "when condition signal channel color colour",
            _ => "when condition signal channel",
        };
        if let Some((name, _)) = self.field_about(topics, Field::holds_names) {
            return vec![Guess::of(Role::Gate).reading("when", name)];
        }
        let is_secret =
            matches!(self.kind, Kind::Class { class, .. } if words(class).concat() == "secretwall");
        let mut guesses = match self.links() {
            _ if self.key_field().is_some() => self.keyed(Role::Door),
            Some(name) => {
                let list = from_field("all", name);
                vec![Guess::open(format!(
                    "\"gate\" with when = {{ {list} }} or any, if those are its switches"
                ))]
            }
            None if role == Role::Door && !is_secret => self.keyed(Role::Door),
            None if has_buttons => vec![Guess::of(Role::Door)],
            None => vec![Guess::open(r#""gate" with when, or "door" with key"#)],
        };
        let count = self
            .field_about("count cost price amount key need needed required", Field::holds_counts);
        if let (Some((name, _)), Some(last)) = (count, guesses.last_mut())
            && last.roles == [Role::Door]
            && !last.fields.iter().any(|read| read == name)
        {
            last.settings
                .push(format!("# {}  # if it needs that many keys", from_field("cost", name)));
        }
        guesses
    }

    /// A plate or a switch.
    fn signal(&self, role: Role) -> Guess {
        if let Some(name) = self.links() {
            let opens = from_field("opens", name);
            return Guess::open(format!(
                "\"button\" with {opens} if that is for good, else {:?}",
                role.name()
            ));
        }
        if let Some((name, _)) = self.field_about("signal channel color colour", Field::holds_names)
        {
            return Guess::of(role).reading("signal", name);
        }
        let signal = toml_text(&self.qualifier().unwrap_or_else(|| role.name().into()));
        Guess::of(role).with(format!(
            "signal = {signal}  # for a gate's `when`; leave it out if gates list their own"
        ))
    }

    fn linked(&self, role: Role, key: &str) -> Guess {
        match self.links() {
            Some(name) => Guess::of(role).reading(key, name),
            None => Guess::open(format!("{:?} with {key}", role.name())),
        }
    }

    fn one_way(&self) -> Guess {
        let is_heading = |text: &String| parse_heading(text).is_some();
        let holds_headings =
            |field: &Field| !field.texts.is_empty() && field.texts.iter().all(is_heading);
        let in_field = self.tally.fields.iter().find(|(_, field)| holds_headings(field));
        let named =
            self.names.iter().flat_map(|name| words(name)).find_map(|word| parse_heading(&word));
        match (in_field, named) {
            (Some((name, _)), _) => Guess::of(Role::OneWay).reading("heading", name),
            (_, Some(way)) => Guess::of(Role::OneWay).with(format!("heading = \"{way}\"")),
            _ => Guess::open(r#""one-way" with heading, or "platform" in a side view"#),
        }
    }

    /// An item may be a key for some values of a field, and not for others.
    fn treasure(&self) -> Vec<Guess> {
        let is_key = |text: &&String| hint_of([text.as_str()]) == Some(Hint::Is(Role::Key));
        for (name, field) in &self.tally.fields {
            let keys: Vec<_> =
                field.texts.iter().filter(is_key).map(|key| toml_text(key)).collect();
            if !keys.is_empty() {
                let key = Guess::of(Role::Key).only(name, &format!("[{}]", keys.join(", ")));
                return vec![
                    key.reading("key", name),
                    Guess::of(Role::Treasure).reading("label", name),
                ];
            }
        }
        vec![Guess::of(Role::Treasure)]
    }
}
