//! What the rules say of a level, whatever it holds: the terms of play, gravity, and names.

use std::collections::HashSet;
use std::sync::Arc;

use super::values::{Text, When, Words};
use super::{Role, Rule, RuleSet};
use crate::formats::editors::document::Sheet;
use crate::formats::quoted;
use crate::level::{LevelBuilder, Settings, ThingKind};

/// The names of keys, and the signals of switches.
pub(in crate::formats::editors) type Names = HashSet<(ThingKind, Arc<str>)>;

fn words(list: &Option<Words>) -> impl Iterator<Item = &str> {
    list.iter().flat_map(Words::all).map(|word| &*word.0)
}

/// Each list of keys, which may be one name, and each of its words.
fn with_parts<'a>(lists: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    lists.flat_map(|list| list.split([',', ' ']).chain([list]))
}

/// The name, if the rule spells it out.
fn given(text: &Option<Text>) -> Option<&str> {
    if let Some(Text::Given(name)) = text { Some(name) } else { None }
}

impl Rule {
    /// The keys that picking this one up takes away.
    pub(in crate::formats::editors) fn removed_keys(&self) -> Vec<Arc<str>> {
        words(&self.removes).map(Arc::from).collect()
    }

    /// The height and length of jump that this key gives, if it gives either.
    pub(in crate::formats::editors) fn jump(&self) -> Option<(u32, u32)> {
        let (height, length) = (self.jump_height, self.jump_length);
        height.or(length).map(|_| (height.unwrap_or(0), length.unwrap_or(0)))
    }

    /// A condition may name what the rules give and this level lacks.
    fn declare(&self, builder: &mut LevelBuilder) {
        let declared = &mut builder.declared;
        declared
            .keys
            .extend(given(&self.key).map(Arc::from).into_iter().chain(self.removed_keys()));
        if let Some(signal) = given(&self.signal) {
            declared.plates.extend(self.is(Role::Plate).then(|| signal.into()));
            declared.switches.extend(self.is(Role::Switch).then(|| signal.into()));
        }
        if let (Some(When::Text(Text::Given(text))), Some(written)) = (&self.when, &self.when_at) {
            declared.conditions.push((text.as_str().into(), written.clone()));
        }
    }
}

impl RuleSet {
    fn all(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().chain(&self.places)
    }

    /// Once the pieces of `sheets` are placed.
    pub(in crate::formats::editors) fn apply_terms(
        &self,
        builder: &mut LevelBuilder,
        sheets: &[Sheet],
    ) {
        builder.settings = self.settings();
        words(&self.on).for_each(|signal| _ = builder.signal_on(signal));
        if self.gravity {
            builder.gravity(self.jump_height.unwrap_or(1), self.jump_length.unwrap_or(1));
            self.give_jumps_of_absent_keys(builder, sheets);
        }
        builder.declared.keys.extend(with_parts(words(&self.holding)).map(Arc::from));
        self.all().for_each(|rule| rule.declare(builder));
    }

    /// The player may hold one from the start. A key that the level has takes its jump from its piece.
    fn give_jumps_of_absent_keys(&self, builder: &mut LevelBuilder, sheets: &[Sheet]) {
        let placed = Names::from_iter(builder.placed_names());
        for rule in self.all() {
            if let Some((key, (height, length))) = given(&rule.key).zip(rule.jump())
                && !placed.contains(&(ThingKind::Key, key.into()))
                && sheets.iter().any(|sheet| rule.takes_sheet(sheet))
            {
                builder.jump_with(key, height, length);
            }
        }
    }

    /// Here "all" in small letters means every key, whatever the keys are called.
    fn settings(&self) -> Settings {
        let [mut consume, holding] = [&self.consume, &self.holding]
            .map(|list| Vec::from_iter(words(list).map(String::from)));
        let consume_all = consume.extract_if(.., |word| word == "all").count() > 0;
        // A field may hold any name, so then the settings are taken at their word.
        let has_fields = self.all().any(|rule| matches!(rule.key, Some(Text::Field { .. })));
        let own = words(&self.holding).chain(words(&self.consume)).filter(|_| has_fields);
        let names = self.all().filter_map(|rule| given(&rule.key)).chain(own);
        let keys_of_game = with_parts(names).map(String::from).collect();
        Settings { holding, consume, consume_all, collect_all: self.collect_all, keys_of_game }
    }

    /// The settings in use that only a level which is read by the rules can follow.
    pub(in crate::formats::editors) fn mechanics(&self) -> impl Iterator<Item = &'static str> {
        self.gravity.then_some("gravity").into_iter().chain(words(&self.on).next().map(|_| "on"))
    }

    /// A warning for each name in `on` and `removes` that no rule gives, and no piece has in `names`.
    pub(in crate::formats::editors) fn stray_names(&self, mut names: Names) -> Vec<String> {
        let keys = self.all().filter_map(|rule| given(&rule.key));
        let keys = keys.chain(with_parts(words(&self.holding)));
        names.extend(keys.map(|key| (ThingKind::Key, key.into())));
        let switches = self.all().filter(|rule| rule.is(Role::Switch));
        let signals = switches.filter_map(|rule| given(&rule.signal));
        names.extend(signals.map(|signal| (ThingKind::Switch, signal.into())));

        let lacks = |kind, name: &str| !names.contains(&(kind, name.into()));
        let mut doubts = Vec::new();
        for name in words(&self.on).filter(|name| lacks(ThingKind::Switch, name)).map(quoted) {
            doubts.push(format!("`on` names {name}, but no switch has that signal"));
        }
        for rule in self.all() {
            for name in words(&rule.removes).filter(|name| lacks(ThingKind::Key, name)).map(quoted)
            {
                doubts
                    .push(format!("{} removes {name}, but no key is called that", self.cite(rule)));
            }
        }
        doubts
    }

    /// What the rules say in vain.
    pub(in crate::formats::editors) fn doubt(&self) -> Option<&'static str> {
        let has_jump = self.jump_height.or(self.jump_length).is_some();
        (has_jump && !self.gravity)
            .then_some("the rules set a jump, which means nothing without gravity = true")
    }
}
