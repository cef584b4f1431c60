//! Tiled and LDtk files, text levels with a legend, and the rules that give them a meaning.
//!
//! Each editor's reader makes a [`Document`]. The rules sort its pieces onto a canvas, and the pieces
//! that are more than ground then furnish a level.

mod as_map;
mod canvas;
mod document;
mod draft;
mod furnish;
mod ldtk;
mod legend;
mod quota;
mod rules;
mod shape;
mod tiled;

use std::path::Path;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

pub use rules::LevelRules;
#[cfg(all(feature = "render", feature = "schema"))]
pub(crate) use {canvas::Selection, draft::Draft};

use super::file::Reading;
use super::levels::{is_from_editor, numbered};
use super::text::{exact_or_tidied, tidy};
use super::{MapFile, quoted};
use crate::level::Level;
use crate::wording::some_of;
use crate::{Error, ErrorKind, Result};
use canvas::Canvas;
use document::{Document, Editor, Sheet};
use quota::Quota;
use rules::{Names, RuleSet};

/// The sheets that make one level.
struct World<'a> {
    name: Option<String>,
    sheets: &'a [Sheet],
}

/// Every level of the file, or only the one called `wanted`, each with its name.
pub(super) fn read_levels(
    text: &str,
    path: &Path,
    rules: Option<&LevelRules>,
    wanted: Option<&str>,
    reading: &Reading,
) -> Result<Vec<(Option<String>, Result<Level>)>> {
    let (document, quota, rules) = read_with_rules(text, path, rules, reading)?;
    let with_start = |level: Level| match level.start() {
        None if !rules.from_outside => Err(Error::invalid(match document.editor {
            Editor::Text => {
                "the level has no start; give it a character whose rule says is = \"start\", or set from_outside = true"
            }
            _ => {
                "the level has no start; give the player a rule with is = \"start\", or set from_outside = true, or join = true if this is one room of a world"
            }
        })),
        _ => Ok(level),
    };
    let mut names = Names::new();
    let read = |world: &World<'_>| {
        let level = build(&document, world, rules, &quota, &mut names).and_then(with_start);
        (world.name.clone(), level.map_err(|error| within(error, world)))
    };
    let levels = worlds(&document, rules, wanted)?.iter().map(read).collect();
    rules.stray_names(names).into_iter().for_each(|doubt| reading.warn(doubt));
    Ok(levels)
}

/// For a pack or a text level that is read without these rules.
pub(super) fn warn_of_unused(rules: &LevelRules, is_pack: bool, reading: &Reading) {
    let file = if is_pack { "a Sokoban pack" } else { "a text level unless some rule has `char`" };
    for setting in rules.0.mechanics() {
        reading.warn(format!("the rules set `{setting}`, which does not apply to {file}"));
    }
}

/// The file's only level, or the one called `wanted`, as a map for routes.
pub(super) fn read_map(
    text: &str,
    path: &Path,
    rules: Option<&LevelRules>,
    wanted: Option<&str>,
    as_played: bool,
    reading: &Reading,
) -> Result<MapFile> {
    let (document, quota, rules) = read_with_rules(text, path, rules, reading)?;
    let world = only_world(&document, rules, wanted)?;
    let level = build(&document, &world, rules, &quota, &mut Names::new())
        .map_err(|error| within(error, &world))?;
    if rules.gravity {
        reading.warn("the level is a side view, and a route ignores gravity");
    }
    as_map::convert(&level, as_played, reading)
}

/// The cells of each rule in the file's only level, or in the one called `wanted`.
#[cfg(all(feature = "render", feature = "schema"))]
pub(super) fn read_selection(
    text: &str,
    path: &Path,
    rules: Option<&LevelRules>,
    wanted: Option<&str>,
    reading: &Reading,
) -> Result<Selection> {
    let (document, quota, rules) = read_with_rules(text, path, rules, reading)?;
    let world = only_world(&document, rules, wanted)?;
    Selection::of(&document, world.sheets, rules, &quota).map_err(|error| within(error, &world))
}

/// Whether `text`, which is tidied, is read by the legend of these rules.
pub(super) fn takes_as_text(rules: Option<&LevelRules>, text: &str) -> bool {
    rules.is_some_and(|rules| {
        // A level may start as XML or JSON does, if the legend has such characters.
        let is_all_cells = || {
            let legend = rules.0.legend();
            text.chars().all(|c| c.is_whitespace() || legend.contains(&c))
        };
        rules.0.has_legend() && (!is_from_editor(text) || is_all_cells())
    })
}

fn read_with_rules<'a>(
    text: &str,
    path: &Path,
    rules: Option<&'a LevelRules>,
    reading: &'a Reading,
) -> Result<(Document, Quota<'a>, &'a RuleSet)> {
    let has_legend = rules.is_some_and(|rules| rules.0.has_legend());
    let tidied = has_legend.then(|| tidy(text)).filter(|text| takes_as_text(rules, text));
    let (document, quota) = match tidied {
        Some(text) => {
            let (legend, quota) = (require_rules(rules)?.legend(), Quota::for_text(reading));
            quota.copy(text.len())?;
            (legend::read(&text, path, |c| legend.contains(&c), &quota)?, quota)
        }
        None => read_document(text, path, reading)?,
    };
    let rules = require_rules(rules)?;
    rules.doubt().into_iter().for_each(|doubt| reading.warn(doubt));
    Ok((document, quota, rules))
}

fn require_rules(rules: Option<&LevelRules>) -> Result<&RuleSet> {
    rules.map(|rules| &*rules.0).ok_or_else(|| {
        let error = Error::invalid("an editor's file needs ").option("rules");
        error
            .then(" to say what its tiles mean; ")
            .option("draft_rules")
            .then(" writes a draft of one")
    })
}

/// Also gives what is left of the limits, for building its levels.
fn read_document<'a>(text: &str, path: &Path, from: &'a Reading) -> Result<(Document, Quota<'a>)> {
    let quota = Quota::new(from);
    quota.copy(text.len())?;
    Ok((exact_or_tidied(text, |text| read_by_editor(text, path, &quota))?.tidy_names(), quota))
}

fn read_by_editor(text: &str, path: &Path, quota: &Quota) -> Result<Document> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Signs {
        layers: Option<IgnoredAny>,
        levels: Option<IgnoredAny>,
        worlds: Option<IgnoredAny>,
        layer_instances: Option<IgnoredAny>,
    }

    if is_xml(text) {
        return tiled::read(text, path, quota);
    }
    match from_json(text)? {
        Signs { layers: Some(_), .. } => tiled::read(text, path, quota),
        Signs { levels: Some(_), .. } | Signs { worlds: Some(_), .. } => {
            ldtk::read(from_json(text)?, path, quota)
        }
        Signs { layer_instances: Some(_), .. } => ldtk::read_lone_level(text, path, quota),
        _ => Err(Error::invalid(
            "this JSON is neither a Tiled map, which has layers, nor an LDtk project, which has levels",
        )),
    }
}

fn worlds<'a>(
    document: &'a Document,
    rules: &RuleSet,
    wanted: Option<&str>,
) -> Result<Vec<World<'a>>> {
    if document.editor == Editor::Text {
        let world = |(index, name)| World { name, sheets: &document.sheets[index..=index] };
        return Ok(numbered(document.sheets.len(), wanted)?.map(world).collect());
    }
    let mut worlds = Vec::new();
    for sheets in document.sheets.chunk_by(|a, b| rules.join && a.world == b.world) {
        let name = match (&sheets[0].world, &sheets[0].name) {
            _ if document.editor == Editor::Tiled => None,
            (world, _) if rules.join => world.clone(),
            (Some(world), level) => Some(format!("{world}/{level}")),
            (None, level) => Some(level.clone()),
        };
        worlds.push(World { name, sheets });
    }
    let Some(wanted) = wanted else { return Ok(worlds) };
    let known = names(&worlds);
    worlds.retain(|world| world.name.as_deref() == Some(wanted));
    if worlds.is_empty() {
        let error = Error::invalid(format!("the file has no level called {}; ", quoted(wanted)));
        return Err(match known.is_empty() {
            true => error.then("it is one level, so leave out ").option("level"),
            false => error.then(format!("it has {known}")),
        });
    }
    Ok(worlds)
}

fn only_world<'a>(
    document: &'a Document,
    rules: &RuleSet,
    wanted: Option<&str>,
) -> Result<World<'a>> {
    let mut worlds = worlds(document, rules, wanted)?;
    if worlds.len() == 1 {
        return Ok(worlds.remove(0));
    }
    let cause = format!("the file holds {} levels; choose one with ", worlds.len());
    Err(Error::invalid(cause).option("level").then(", from ").then(names(&worlds)))
}

fn names(worlds: &[World<'_>]) -> String {
    some_of(worlds.iter().filter_map(|world| world.name.clone()), 20, ", ")
}

/// Adds the keys and signals of its pieces to `names`.
fn build(
    document: &Document,
    world: &World<'_>,
    rules: &RuleSet,
    quota: &Quota,
    names: &mut Names,
) -> Result<Level> {
    if let [first, rest @ ..] = world.sheets
        && let Some(other) =
            rest.iter().find(|sheet| !sheet.is_placed || sheet.depth != first.depth)
    {
        return Err(Error::invalid(match other.is_placed {
            false => "the levels of a linear world have no positions, so they cannot be joined; remove join = true".into(),
            true => format!("{} and {} lie at different depths, so they cannot be joined on one grid", first.name, other.name),
        }));
    }
    let canvas = Canvas::paint(document, world.sheets, rules, quota)?;
    let mut builder = furnish::furnish(&canvas)?;
    names.extend(builder.placed_names());
    rules.apply_terms(&mut builder, world.sheets);
    builder.name.clone_from(&world.name);
    builder.rooms = canvas.rooms;
    builder.build()
}

/// Names the level that an error is in, unless the error is in a file of its own.
fn within(error: Error, world: &World<'_>) -> Error {
    let error = match world.sheets[0].in_text.as_ref().and_then(|text| text.blank_line) {
        Some(line) if lacks_place(&error) => error.then(format!(
            "; line {line} does not separate two levels, since it holds white space that is a cell"
        )),
        _ => error,
    };
    if let (Some(name), Some(text)) = (&world.name, &world.sheets[0].in_text) {
        let line = error.line().unwrap_or(text.line);
        return error.within(format!("level {name}")).at_line(line);
    }
    match &world.name {
        Some(name) if lacks_place(&error) || error.kind() == ErrorKind::TooLarge => {
            error.within(format!("level {name}"))
        }
        _ => error,
    }
}

fn lacks_place(error: &Error) -> bool {
    error.kind() == ErrorKind::Invalid && error.line().is_none()
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|error| super::json::error(&error, "not as the editor writes it"))
}

/// A file's name without its ending.
fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
