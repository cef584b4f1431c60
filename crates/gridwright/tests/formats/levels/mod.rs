//! Text levels, Sokoban packs, Tiled maps, LDtk projects and rules files.

mod drafts;
mod ldtk;
mod legends;
mod limits;
mod meanings;
mod placement;
mod published;
mod rules;
mod sokoban;
mod text;
mod tiled;

use std::path::{Path, PathBuf};

use gridwright::Result;
use gridwright::formats::{LevelReader, LevelRules, MapReader};
use gridwright::level::{Check, Level, Report};

use crate::parsers::in_repository;

fn shipped(name: &str) -> LevelRules {
    LevelRules::load(in_repository(&format!("examples/rules/{name}.toml"))).unwrap()
}

/// The example game's rules, which know the classes that the maps below use.
fn game() -> LevelRules {
    shipped("game")
}

#[track_caller]
fn rules(body: &str) -> LevelRules {
    format!("version = 1\n{body}").parse().unwrap()
}

fn drafted(path: &Path) -> LevelRules {
    LevelRules::draft([path]).unwrap().parse().unwrap()
}

fn read(file: impl AsRef<[u8]>, rules: &LevelRules) -> Result<Level> {
    LevelReader::new().rules(rules.clone()).read(file.as_ref())?.levels()[0].clone()
}

fn load(path: &Path, rules: &LevelRules) -> Result<Level> {
    LevelReader::new().rules(rules.clone()).load(path)?.levels()[0].clone()
}

#[track_caller]
fn walls(file: &str, rules: &LevelRules) -> String {
    crate::drawn(MapReader::new().rules(rules.clone()).read(file.as_bytes()).unwrap().grid())
}

/// A line for each warning that the file gets under this one rule.
#[track_caller]
fn warnings(file: &str, rule: &str) -> String {
    let reader = LevelReader::new().rules(rules(&format!("[[rule]]\n{rule}")));
    reader.read(file.as_bytes()).unwrap().warnings().join("\n")
}

#[track_caller]
fn report(level: Result<Level>) -> Report {
    Check::new().tour(true).run(&level.unwrap()).unwrap()
}

/// Such as "safe in 9: brass 2,1 | Exit 4,1", with the tour's steps and the spheres.
#[track_caller]
fn outline(level: Result<Level>) -> String {
    let report = report(level);
    let spheres = report.spheres().iter().map(|things| {
        let things = things.iter().map(|thing| format!("{} {}", thing.what(), thing.at()));
        things.collect::<Vec<_>>().join(", ")
    });
    let steps = report.tour().map(|tour| format!(" in {}", tour.steps())).unwrap_or_default();
    format!("{}{steps}: {}", report.verdict(), spheres.collect::<Vec<_>>().join(" | "))
}

/// Writes `files` into an empty folder of this name, and returns the path of the first.
fn saved(folder: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("levels").join(folder);
    if folder.exists() {
        std::fs::remove_dir_all(&folder).unwrap();
    }
    for (name, text) in files {
        std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.join(name), text).unwrap();
    }
    folder.join(files[0].0)
}

/// A map of 16-pixel tiles, whose ids 1, 2 and 3 are a Wall, a Floor and a Conveyor to the right.
fn tmx(width: u64, height: u64, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><tile id="0" type="Wall"/><tile id="1" class="Floor"/><tile id="2" type="Conveyor"><properties><property name="heading" value="right"/></properties></tile></tileset>
{layers}
</map>"#
    )
}

fn csv_layer(name: &str, width: u64, height: u64, ids: &str) -> String {
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{ids}</data></layer>"#
    )
}

/// An object that fills one cell. `more` is attributes, and `properties` are names with values.
fn object(class: &str, (x, y): (i32, i32), more: &str, properties: &[(&str, &str)]) -> String {
    let property = |(name, value): &(&str, &str)| match value.strip_prefix('#') {
        Some(id) => format!(r#"<property name="{name}" type="object" value="{id}"/>"#),
        None => format!(r#"<property name="{name}" value="{value}"/>"#),
    };
    format!(
        r#"<objectgroup name="Things"><object type="{class}" x="{}" y="{}" width="16" height="16" {more}><properties>{}</properties></object></objectgroup>"#,
        16 * x,
        16 * y,
        properties.iter().map(property).collect::<String>()
    )
}

/// One row with the player at its left end and the exit at its right.
fn corridor(length: u64, layers: &str) -> String {
    let (player, exit) =
        (object("Player", (0, 0), "", &[]), object("Exit", (length as i32 - 1, 0), "", &[]));
    tmx(length, 1, &format!("{layers}{player}{exit}"))
}
