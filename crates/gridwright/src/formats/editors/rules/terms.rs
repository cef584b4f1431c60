//! What the rules say of a level, whatever it holds: the terms of play, gravity, and names.

use std::sync::Arc;

use super::values::{Text, When, Words};
use super::{Role, Rule, RuleSet};
use crate::level::{LevelBuilder, Settings};

fn words(list: &Option<Words>) -> impl Iterator<Item = &str> {
    list.iter().flat_map(Words::all).map(|word| &*word.0)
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
}

impl RuleSet {
    pub(in crate::formats::editors) fn apply_terms(&self, builder: &mut LevelBuilder) {
        builder.settings = self.settings();
        words(&self.on).for_each(|signal| _ = builder.signal_on(signal));
        if self.gravity {
            builder.gravity(self.jump_height.unwrap_or(1), self.jump_length.unwrap_or(1));
        }
        // An entry of `holding` is one name, or several.
        let parts = words(&self.holding).flat_map(|list| list.split([',', ' ']));
        builder.declared.keys.extend(words(&self.holding).chain(parts).map(Arc::from));
        self.rules.iter().chain(&self.places).for_each(|rule| self.declare(rule, builder));
    }

    /// Here "all" in small letters means every key, whatever the keys are called.
    fn settings(&self) -> Settings {
        let [mut consume, holding] = [&self.consume, &self.holding]
            .map(|list| Vec::from_iter(words(list).map(String::from)));
        let consume_all = consume.extract_if(.., |word| word == "all").count() > 0;
        Settings { holding, consume, consume_all, collect_all: self.collect_all }
    }

    /// A condition may name what the rules give and this level lacks.
    fn declare(&self, rule: &Rule, builder: &mut LevelBuilder) {
        if let Some(Text::Given(key)) = &rule.key {
            builder.declared.keys.push(key.as_str().into());
            // The player may hold it from the start.
            if let Some((height, length)) = rule.jump().filter(|_| self.gravity) {
                builder.jump_with(key, height, length);
            }
        }
        let declared = &mut builder.declared;
        declared.keys.extend(rule.removed_keys());
        if let Some(Text::Given(signal)) = &rule.signal {
            declared.plates.extend(rule.is(Role::Plate).then(|| signal.as_str().into()));
            declared.switches.extend(rule.is(Role::Switch).then(|| signal.as_str().into()));
        }
        if let (Some(When::Text(Text::Given(text))), Some(written)) = (&rule.when, &rule.when_at) {
            declared.conditions.push((text.as_str().into(), written.clone()));
        }
    }

    /// What the rules say in vain.
    pub(in crate::formats::editors) fn doubt(&self) -> Option<&'static str> {
        let has_jump = self.jump_height.or(self.jump_length).is_some();
        (has_jump && !self.gravity)
            .then_some("the rules set a jump, which means nothing without gravity = true")
    }
}
