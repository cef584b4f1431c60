//! LDtk's levels, worlds and separate level files.

use serde_json::{Value, json};

use super::*;
use crate::assert_refused;

const KEEP: &str = "safe in 38: brass 5,1 | Button 14,0, Treasure 15,3 | Exit 1,5, Treasure 6,5";

fn keep() -> Value {
    let text = std::fs::read_to_string(in_repository("examples/levels/keep.ldtk")).unwrap();
    serde_json::from_str(&text).unwrap()
}

/// Walls only, with each level on its own.
fn apart() -> LevelRules {
    rules("from_outside = true\n[[rule]]\nvalue = 1\nis = 'wall'\n[[rule]]\nis = 'ignore'")
}

fn names(project: &Value, rules: LevelRules) -> Vec<Option<String>> {
    let file = LevelReader::new().rules(rules).read(project.to_string().as_bytes()).unwrap();
    file.levels().iter().map(|level| level.as_ref().unwrap().name().map(str::to_owned)).collect()
}

#[test]
fn joined_levels_are_one_world() {
    assert_eq!(outline(read(keep().to_string(), &game())), KEEP);
    assert_eq!(names(&keep(), game()), [None]);
    assert_eq!(names(&keep(), apart()), [Some("Hall".into()), Some("Cellar".into())]);
}

#[test]
fn a_report_says_where_the_editor_shows_a_cell() {
    let mut project = keep();
    project["levels"][0]["layerInstances"][0]["entityInstances"].as_array_mut().unwrap().remove(1);
    let report = report(read(project.to_string(), &game())).to_string();
    assert!(report.contains("door at 8,2 (Cellar 0,2), which guards the button"), "{report}");
}

#[test]
fn a_world_may_lie_anywhere_and_have_gaps() {
    let mut project = keep();
    for level in project["levels"].as_array_mut().unwrap() {
        level["worldX"] = json!(level["worldX"].as_i64().unwrap() - 1000);
        level["worldY"] = json!(-48);
    }
    assert_eq!(outline(read(project.to_string(), &game())), KEEP);
    project["levels"][1]["worldX"] = json!(-1000 + 128 + 16);
    assert!(outline(read(project.to_string(), &game())).starts_with("unfinishable"));
}

#[test]
fn several_worlds_are_several_levels() {
    let mut project = keep();
    let levels = std::mem::replace(&mut project["levels"], json!([]));
    let world = |name| json!({"identifier": name, "worldLayout": "Free", "levels": levels});
    project["worlds"] = json!([world("Day"), world("Night")]);
    assert_eq!(names(&project, game()), [Some("Day".into()), Some("Night".into())]);
    assert_eq!(names(&project, apart())[3].as_deref(), Some("Night/Cellar"));
}

#[test]
fn one_level_can_be_chosen() {
    let (text, reader) = (keep().to_string(), || LevelReader::new().rules(apart()));
    let file = reader().level("Cellar").read(text.as_bytes()).unwrap();
    assert_eq!((file.levels().len(), file.levels()[0].as_ref().unwrap().width()), (1, 9));
    assert_refused(reader().level("Attic").read(text.as_bytes()), "it has Hall, Cellar");
}

#[test]
fn levels_may_have_files_of_their_own() {
    let mut project = keep();
    let [hall, cellar] = [0, 1].map(|index| {
        let level = &mut project["levels"][index];
        let text = level.to_string();
        level["layerInstances"] = Value::Null;
        level["externalRelPath"] = json!(format!("keep/{index}.ldtkl"));
        text
    });
    let project = project.to_string();
    let files = [("keep.ldtk", &*project), ("keep/0.ldtkl", &*hall), ("keep/1.ldtkl", &*cellar)];
    assert_eq!(outline(load(&saved("separate", &files), &game())), KEEP);
    assert_eq!(read(&cellar, &apart()).unwrap().name(), Some("Cellar"));

    let path = saved("separate", &[files[0], ("keep/0.ldtkl", "{"), files[2]]);
    let file = LevelReader::new().rules(apart()).load(&path).unwrap();
    assert_refused(file.levels()[0].clone(), "0.ldtkl: line 1, column 1: the JSON is broken");
    assert_eq!(file.levels()[1].as_ref().unwrap().name(), Some("Cellar"));
}

#[test]
fn an_entity_lies_where_its_pivot_and_its_layer_put_it() {
    let mut project = keep();
    for level in project["levels"].as_array_mut().unwrap() {
        let layer = &mut level["layerInstances"][0];
        layer["__pxTotalOffsetX"] = json!(32);
        for entity in layer["entityInstances"].as_array_mut().unwrap() {
            let px = |axis: usize| entity["px"][axis].as_i64().unwrap();
            entity["px"] = json!([px(0) + 8 - 32, px(1) + 16]);
            entity["__pivot"] = json!([0.5, 1]);
        }
    }
    assert_eq!(outline(read(project.to_string(), &game())), KEEP);
}

#[test]
fn what_cannot_be_one_grid_is_refused() {
    for (pointer, value, cause) in [
        ("/worldLayout", json!("LinearHorizontal"), "have no positions"),
        ("/levels/1/worldDepth", json!(1), "Hall and Cellar lie at different depths"),
        ("/levels/1/layerInstances/1/intGridCsv", json!([1]), "its intGridCsv has 1 values"),
        ("/levels/1/layerInstances/1/__gridSize", json!(0), "0 × 0 pixels"),
        ("/levels/1/pxWid", json!("wide"), "the JSON is not as the editor writes it"),
        ("/levels", json!([]), "has no levels"),
    ] {
        let mut project = keep();
        *project.pointer_mut(pointer).unwrap() = value;
        assert_refused(read(project.to_string(), &game()), cause);
    }
}

/// One row of three cells, with a rock whose entity says only where it is.
fn early_project() -> Value {
    let rock = json!({"identifier": "Rock", "tags": ["solid"], "width": 32, "pivotX": 1});
    let layer = json!({
        "__identifier": "Things", "__cWid": 3, "__cHei": 1, "__gridSize": 16, "layerDefUid": 1,
        "entityInstances": [{"__identifier": "Rock", "px": [48, 0]}],
    });
    let level = json!({"identifier": "A", "pxWid": 48, "pxHei": 16, "layerInstances": [layer]});
    json!({"defs": {"entities": [rock]}, "levels": [level]})
}

#[test]
fn an_early_entity_takes_what_it_lacks_from_its_definition() {
    let rules = rules("[[rule]]\ntag = 'solid'\nis = 'wall'\n[[rule]]\nis = 'ignore'");
    assert_eq!(walls(&early_project().to_string(), &rules), ".##");
    let alone = early_project()["levels"][0].to_string();
    assert!(warnings(&alone, "is = 'wall'").contains(r#""Rock" has its tags in the project"#));
}

#[test]
fn a_layer_that_is_not_read_as_drawn_gets_a_warning() {
    let mut project = early_project();
    assert_eq!(warnings(&project.to_string(), "is = 'wall'"), "");
    project["defs"]["layers"] = json!([{"uid": 1, "parallaxFactorX": 0.5}]);
    assert!(warnings(&project.to_string(), "is = 'wall'").contains("parallax"));
    let layer = &mut project["levels"][0]["layerInstances"][0];
    (layer["__type"], layer["entityInstances"]) = (json!("AutoLayer"), json!([]));
    assert!(warnings(&project.to_string(), "is = 'wall'").contains("LDtk's own rules"));
    assert_eq!(warnings(&project.to_string(), "value = 1\nis = 'wall'"), "");
}

#[test]
fn images_are_listed_by_their_exact_names() {
    let names = ["art/line\u{2028}break.png", "wide\u{3000}space.png"];
    let mut project = early_project();
    project["defs"]["tilesets"] = json!([{"uid": 2, "identifier": "Set", "relPath": names[0]}]);
    project["levels"][0]["bgRelPath"] = json!(names[1]);
    let file = LevelReader::new().rules(apart()).read(project.to_string().as_bytes()).unwrap();
    assert_eq!(file.linked_files(), names.map(PathBuf::from));
}
