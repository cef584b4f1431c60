//! From the text of a rules file to its rules. Version 1 may gain keys, and never loses or changes one.

use std::num::NonZeroU64;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Role, Rule, RuleSet};
use crate::formats::text::point_at;
use crate::{Error, Result};

const MAX_BYTES: usize = 1 << 20;

/// The keys that go with one meaning, and what to say if it cannot do without.
const FURTHER_KEYS: &[(Role, &str, Option<&str>)] = &[
    (Role::Key, "key", Some(r#"name it, as key = "red" or key = { field = "colour" }"#)),
    (Role::Door, "key", None),
    (Role::Door, "merge", None),
    (Role::Button, "opens", Some(r#"say which doors, as opens = { field = "targets" }"#)),
    (Role::Teleporter, "to", Some(r#"say where it leads, as to = { field = "target" }"#)),
    (Role::Teleporter, "both_ways", None),
    (Role::OneWay, "heading", Some(r#"write heading = "N", "E", "S" or "W""#)),
];

#[derive(Deserialize)]
struct Header {
    version: Spanned<NonZeroU64>,
}

pub(super) fn parse(text: &str) -> Result<RuleSet> {
    if text.len() > MAX_BYTES {
        let cause = format!("the rules file is over the limit of {MAX_BYTES} bytes");
        return Err(Error::too_large(cause));
    }
    let file = File(text);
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
    let (rules, places) = (file.rules(rules, "rule")?, file.rules(places, "place")?);
    Ok(RuleSet { rules, places, ..settings })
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
struct File<'a>(&'a str);

impl File<'_> {
    fn error(&self, span: Range<usize>, cause: impl Into<String>) -> Error {
        point_at(Error::invalid(cause), self.0, self.0.get(span.start..).unwrap_or(self.0))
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
    fn rules(&self, value: Option<Spanned<DeValue<'_>>>, heading: &str) -> Result<Vec<Rule>> {
        let line_ends: Vec<usize> = self.0.match_indices('\n').map(|(offset, _)| offset).collect();
        let items = value.as_ref().and_then(|value| value.get_ref().as_array());
        let rule = |item: &Spanned<DeValue<'_>>| {
            let not_table =
                || self.error(item.span(), format!("expected a table headed [[{heading}]]"));
            let table = item.get_ref().as_table().ok_or_else(not_table)?;
            let rule: Rule = self.read(&Spanned::new(item.span(), table.clone()))?;
            self.check_keys(Spanned::new(item.span(), table), &rule, heading)?;
            Ok(Rule { line: 1 + line_ends.partition_point(|&end| end < item.span().start), ..rule })
        };
        items.map_or(value.as_slice(), |items| items).iter().map(rule).collect()
    }

    /// Refuses a key that is out of place in this table, and the lack of one that it needs.
    fn check_keys(&self, table: Spanned<&DeTable<'_>>, rule: &Rule, heading: &str) -> Result<()> {
        let (span, table, is_place) = (table.span(), table.into_inner(), heading == "place");
        let own = FURTHER_KEYS.iter().filter(|(role, ..)| *role == rule.is);
        let lacks_cells = is_place && rule.at.as_ref().is_none_or(|at| at.all().is_empty());
        let mut missing = (own.clone().filter_map(|&(_, key, hint)| Some((key, hint?))))
            .chain([("is", r#"give a meaning, such as is = "wall" or is = "ignore""#)])
            .filter(|&(key, _)| !table.contains_key(key))
            .chain(lacks_cells.then_some(("at", "write the cell as at = [x, y]")));
        if let Some((key, hint)) = missing.next() {
            return Err(self.error(span, format!("`{key}` is missing; {hint}")));
        }
        let fits = |name: &str| match name {
            "is" | "label" | "level" => true,
            "at" => is_place,
            _ if own.clone().any(|&(_, key, _)| key == name) => true,
            _ => !is_place && FURTHER_KEYS.iter().all(|&(_, key, _)| key != name),
        };
        let Some(key) = table.keys().find(|key| !fits(key.get_ref())) else { return Ok(()) };
        let (name, is) = (key.get_ref(), table["is"].get_ref().as_str().unwrap_or_default());
        let cause = format!("{name:?} means nothing in a {heading} with is = {is:?}");
        Err(self.error(key.span(), cause))
    }
}
