//! Files that others made with the real editors.

use super::*;
use crate::data::outside_data;

fn maps_in(folder: &Path) -> Vec<PathBuf> {
    let is_map = |path: &Path| match path.extension().and_then(|ending| ending.to_str()) {
        Some("json") => path.ends_with("map.json"),
        ending => matches!(ending, Some("tmx" | "ldtk" | "ldtkl")),
    };
    let mut maps = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        maps.extend(if path.is_dir() { maps_in(&path) } else { Vec::new() });
        maps.extend(is_map(&path).then_some(path));
    }
    maps.sort();
    maps
}

#[test]
fn every_map_loads_and_its_draft_covers_it() {
    let (Some(tiled), Some(ldtk)) = (outside_data("tiled"), outside_data("ldtk")) else { return };
    let maps = [maps_in(&tiled), maps_in(&ldtk)].concat();
    assert!(maps.len() >= 30, "{maps:?}");
    for path in maps {
        // Only the selectors are kept, so that no guess can be at fault.
        let draft = LevelRules::draft([&path]).unwrap();
        let bare =
            draft.split("[[rule]]").skip(1).map(|rule| rule.split("\nis = ").next().unwrap());
        let bare: String =
            bare.map(|selector| format!("[[rule]]{selector}\nis = 'wall'\n")).collect();
        assert!(draft.parse::<LevelRules>().is_ok(), "{draft}");
        let reader = LevelReader::new().rules(rules(&format!("from_outside = true\n{bare}")));
        for level in reader.load(&path).unwrap().levels() {
            Check::new().run(level.as_ref().unwrap()).unwrap();
        }
    }
}

#[test]
fn the_encodings_of_one_map_agree() {
    let Some(folder) = outside_data("tiled/encodings") else { return };
    let rules = rules("[[rule]]\ntile = '0-40'\nis = 'wall'\n[[rule]]\nis = 'ignore'");
    let walls = |name: &str| {
        let path = folder.join(format!("tiled_{name}.tmx"));
        crate::drawn(MapReader::new().rules(rules.clone()).load(path).unwrap().grid())
    };
    assert!(walls("csv").contains('#') && walls("csv").contains('.'));
    for name in ["base64", "base64_gzip", "base64_zlib", "base64_zstandard", "base64_external"] {
        assert!(walls(name) == walls("csv"), "{name}");
    }
}

#[test]
fn the_top_down_sample_is_one_safe_world() {
    let Some(path) = outside_data("ldtk/Typical_TopDown_example.ldtk") else { return };
    for rules in [shipped("ldtk-top-down"), drafted(&path)] {
        let file = LevelReader::new().rules(rules).load(&path).unwrap();
        let [level] = file.levels() else { panic!("expected one world") };
        let report = Check::new().run(level.as_ref().unwrap()).unwrap();
        assert_eq!(report.verdict().to_string(), "safe");
        assert_eq!((report.treasures().reachable(), report.treasures().total()), (6, 6));
    }
}

#[test]
fn the_platformer_sample_has_a_door_with_no_key_and_a_drop_with_no_way_back() {
    let Some(path) = outside_data("ldtk/Typical_2D_platformer_example.ldtk") else { return };
    let level = load(&path, &shipped("ldtk-platformer")).unwrap();
    let locked = Check::new().run(&level).unwrap();
    assert_eq!((locked.answer(), locked.treasures().reachable()), ("unfinishable", 2));
    assert_eq!(locked.blocked()[0].door().at(), (29, 7).into());
    let unlocked = Check::new().holding("key").run(&level).unwrap();
    assert_eq!((unlocked.answer(), unlocked.treasures().reachable()), ("softlock", 3));
    // Left of the start, the roof of the level below makes a shelf.
    let end = unlocked.witness().unwrap().walk().path().last().unwrap().unwrap();
    assert!((5..9).contains(&end.x) && end.y == 42, "{end}");
}

#[test]
fn the_dungeon_has_a_potion_out_of_reach() {
    let Some(path) = outside_data("tiled/dungeonracer/dungeon1.tmx") else { return };
    let level = load(&path, &shipped("dungeonracer")).unwrap();
    for (check, lost) in [(Check::new(), 1), (Check::new().holding("a"), 0)] {
        let report = check.run(&level).unwrap();
        assert_eq!(report.verdict().to_string(), "safe");
        assert_eq!(report.treasures().total() - report.treasures().reachable(), lost);
    }
}

#[test]
fn the_puzzles_can_all_be_finished() {
    let Some(folder) = outside_data("tiled/pyweek27") else { return };
    let maps = maps_in(&folder);
    assert_eq!(maps.len(), 9);
    for path in maps {
        assert!(report(load(&path, &shipped("pyweek27"))).tour().is_some(), "{}", path.display());
    }
}
