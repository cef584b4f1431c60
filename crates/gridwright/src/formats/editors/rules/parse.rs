//! From the text of a rules file to its rules. Version 1 may gain keys, and never loses or changes one.

use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::roles::{FURTHER_KEYS, as_written};
use super::values::{Text, When};
use super::{Role, Rule, RuleSet};
use crate::formats::text::point_at;
use crate::level::{Condition, Written};
use crate::{Error, Result};

const MAX_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct Header {
    version: Spanned<NonZeroU64>,
}

pub(super) fn parse(text: &str, name: Arc<str>) -> Result<RuleSet> {
    if text.len() > MAX_BYTES {
        let cause = format!("the rules file is over the limit of {MAX_BYTES} bytes");
        return Err(Error::too_large(cause));
    }
    let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let file = File { text, name, line_ends };
    let mut top = DeTable::parse(text).map_err(|error| {
        file.error(error.span().unwrap_or_default(), error.message()).within("this is not TOML")
    })?;
    top.get_mut().iter_mut().for_each(|(_, value)| keep_digits(value.get_mut()));
    // A later version may have other keys, so this comes first.
    let hint = "; a rules file starts with version = 1";
    let Header { version } = file.read(&top).map_err(|error| error.then(hint))?;
    if version.get_ref().get() > 1 {
        let cause =
            format!("these rules are of version {version}, which is new; update gridwright");
        return Err(file.error(version.span(), cause));
    }
    let [_, rules, places] = ["version", "rule", "place"].map(|key| top.get_mut().remove(key));
    let settings = file.read(&top)?;
    let has_lists = [&rules, &places].into_iter().flat_map(tables).any(lists_signals);
    let rules = file.rules(&rules, "rule", has_lists)?;
    let places = file.rules(&places, "place", has_lists)?;
    Ok(RuleSet { name: file.name, rules, places, ..settings })
}

/// Whether `key` stands anywhere in as much of `text` as is TOML.
#[cfg(feature = "schema")]
pub(super) fn has_key(text: &str, key: &str) -> bool {
    fn is_in(value: &DeValue<'_>, key: &str) -> bool {
        match value {
            DeValue::Array(items) => items.iter().any(|item| is_in(item.get_ref(), key)),
            DeValue::Table(table) => {
                table.contains_key(key) || table.values().any(|item| is_in(item.get_ref(), key))
            }
            _ => false,
        }
    }
    text.len() <= MAX_BYTES
        && is_in(&DeValue::Table(DeTable::parse_recoverable(text).0.into_inner()), key)
}

/// The items of a list, or else the one value.
fn tables<'a, 'b>(value: &'a Option<Spanned<DeValue<'b>>>) -> &'a [Spanned<DeValue<'b>>] {
    let items = value.as_ref().and_then(|value| value.get_ref().as_array());
    items.map_or(value.as_slice(), |items| items)
}

/// Whether the rule refers to plates and switches, which then need no names for their signals.
fn lists_signals(rule: &Spanned<DeValue<'_>>) -> bool {
    let when = rule.get_ref().get("when").map(Spanned::get_ref);
    when.is_some_and(|when| when.get("all").or(when.get("any")).is_some())
}

/// No key takes a fraction, so `1.10` is a name, and keeps its zero.
fn keep_digits(value: &mut DeValue<'_>) {
    match value {
        DeValue::Float(real) => {
            *value = DeValue::String(real.as_str().trim_end_matches(".0").to_owned().into());
        }
        DeValue::Array(items) => items.iter_mut().for_each(|item| keep_digits(item.get_mut())),
        DeValue::Table(table) => table.iter_mut().for_each(|(_, item)| keep_digits(item.get_mut())),
        _ => {}
    }
}

/// Serde blames the whole list at `span`. A key that takes a list takes one item too, so each is tried.
fn bad_item<T: DeserializeOwned>(table: &DeTable<'_>, span: &Range<usize>) -> Option<Range<usize>> {
    let (key, list) = table.iter().find(|(_, value)| value.span() == *span)?;
    let is_good = |item: &&Spanned<DeValue<'_>>| {
        let alone = DeTable::from_iter([(key.clone(), (*item).clone())]);
        T::deserialize(Spanned::new(item.span(), alone).into_deserializer()).is_ok()
    };
    let (good, bad): (Vec<_>, Vec<_>) = list.get_ref().as_array()?.iter().partition(is_good);
    good.first().and(bad.first()).map(|item| item.span())
}

/// The text that errors point into.
struct File<'a> {
    text: &'a str,
    name: Arc<str>,
    line_ends: Vec<usize>,
}

impl File<'_> {
    fn error(&self, span: Range<usize>, cause: impl Into<String>) -> Error {
        point_at(Error::invalid(cause), self.text, self.text.get(span.start..).unwrap_or(self.text))
    }

    fn line_of(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn read<T: DeserializeOwned>(&self, table: &Spanned<DeTable<'_>>) -> Result<T> {
        T::deserialize(table.clone().into_deserializer()).map_err(|error| {
            // The second line names the key.
            let cause = error.to_string().trim_end().replace("\nin `", ", in `");
            let span = error.span().unwrap_or(table.span());
            self.error(bad_item::<T>(table.get_ref(), &span).unwrap_or(span), cause)
        })
    }

    /// The tables headed `[[heading]]`.
    fn rules(
        &self,
        value: &Option<Spanned<DeValue<'_>>>,
        heading: &str,
        has_lists: bool,
    ) -> Result<Vec<Rule>> {
        let rule = |item: &Spanned<DeValue<'_>>| {
            let not_table =
                || self.error(item.span(), format!("expected a table headed [[{heading}]]"));
            let table = item.get_ref().as_table().ok_or_else(not_table)?;
            let rule: Rule = self.read(&Spanned::new(item.span(), table.clone()))?;
            self.require_keys(Spanned::new(item.span(), table), &rule, heading, has_lists)?;
            self.refuse_stray_keys(table, &rule, heading)?;
            let when_at = match &rule.when {
                Some(When::Text(Text::Given(text))) => {
                    Some(self.condition(text, table["when"].span())?)
                }
                _ => None,
            };
            Ok(Rule { line: self.line_of(item.span().start), when_at, ..rule })
        };
        tables(value).iter().map(rule).collect()
    }

    /// Checks the form of the condition that the string at `span` holds. Its names wait for a level.
    fn condition(&self, text: &str, span: Range<usize>) -> Result<Written> {
        let literal = &self.text[span.clone()];
        let quotes =
            if literal.starts_with("\"\"\"") || literal.starts_with("'''") { 3 } else { 1 };
        let inside = literal.get(quotes..).unwrap_or_default();
        let is_verbatim = inside.starts_with(text) && !text.contains('\n');
        if let Err(fault) = Condition::parse(text, |_| Ok(())) {
            // After an escape, the file's columns are no longer the condition's.
            let before = &text[..fault.offset];
            let spellings = [before.to_owned(), before.replace('"', "\\\"")];
            let spelled = spellings.into_iter().find(|before| inside.starts_with(before));
            let at = span.start + spelled.map_or(0, |before| quotes + before.len());
            return Err(self.error(at..at, format!("this is no condition: {}", fault.cause)));
        }
        let line_start = self.text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let column = 1 + self.text[line_start..span.start].chars().count() + quotes;
        let (file, line) = (self.name.clone(), self.line_of(span.start));
        Ok(Written { file, line, column: is_verbatim.then_some(column) })
    }

    fn require_keys(
        &self,
        table: Spanned<&DeTable<'_>>,
        rule: &Rule,
        heading: &str,
        has_lists: bool,
    ) -> Result<()> {
        let own = FURTHER_KEYS.iter().filter(|&&(role, ..)| rule.is(role));
        let lacks_cells =
            heading == "place" && rule.at.as_ref().is_none_or(|at| at.all().is_empty());
        let mut missing = (own.filter_map(|&(_, key, hint)| Some((key, hint?))))
            .chain([("is", r#"give a meaning, such as is = "wall" or is = "ignore""#)])
            .chain(
                (rule.is(Role::Door) && rule.cost.is_some())
                    .then_some(("key", "say which keys it costs")),
            )
            .filter(|&(key, _)| {
                !(table.get_ref().contains_key(key) || key == "signal" && has_lists)
            })
            .chain(lacks_cells.then_some(("at", "write the cell as at = [x, y]")));
        missing.next().map_or(Ok(()), |(key, hint)| {
            Err(self.error(table.span(), format!("`{key}` is missing; {hint}")))
        })
    }

    fn refuse_stray_keys(&self, table: &DeTable<'_>, rule: &Rule, heading: &str) -> Result<()> {
        let is_place = heading == "place";
        let fits = |name: &str| match name {
            "is" | "label" | "level" => true,
            "at" => is_place,
            _ if FURTHER_KEYS.iter().any(|&(role, key, _)| key == name && rule.is(role)) => true,
            _ => !is_place && FURTHER_KEYS.iter().all(|&(_, key, _)| key != name),
        };
        let Some(key) = table.keys().find(|key| !fits(key.get_ref())) else { return Ok(()) };
        let is = as_written(&rule.roles);
        let cause = format!("{:?} means nothing in a {heading} with is = {is}", key.get_ref());
        Err(self.error(key.span(), cause))
    }
}
