//! Drafts of rules files.

use super::*;
use crate::assert_refused;

#[test]
fn the_drafts_of_the_examples_agree_with_their_rules() {
    for name in ["examples/levels/crypt.tmx", "examples/levels/keep.ldtk"] {
        let path = in_repository(name);
        assert_eq!(outline(load(&path, &drafted(&path))), outline(load(&path, &game())), "{name}");
    }
}

#[test]
fn what_has_no_telling_name_is_left_open() {
    let path = saved("open", &[("a.tmx", &corridor(3, &object("Zorp", (1, 0), "", &[])))]);
    assert_refused(load(&path, &drafted(&path)), r#""Zorp" in layer "Things", left as "?""#);
}

#[test]
fn keys_are_matched_to_doors_by_the_other_words_of_their_names() {
    let things = ["SmallKey", "LockedDoor", "key_red", "RedDoorLeft", "BossDoor"];
    let things = (1..).zip(things).map(|(x, class)| object(class, (x, 0), "", &[]));
    let path = saved("words", &[("a.tmx", &corridor(7, &things.collect::<String>()))]);
    assert_eq!(
        report(load(&path, &drafted(&path))).summary(),
        "The door at 5,0, which guards the exit, stays shut: the level has no key boss."
    );
}

#[test]
fn odd_names_stay_text() {
    let name = "wall &quot;&#10;[[rule]] \\ * 벽 &#127;";
    let path = saved("odd", &[("a.tmx", &corridor(3, &object(name, (1, 0), "", &[(name, name)])))]);
    assert_eq!(outline(load(&path, &drafted(&path))), "unfinishable: ");
}

#[test]
fn a_text_level_has_no_draft() {
    let draft = LevelRules::draft([in_repository("examples/levels/cellar.txt")]);
    assert_refused(draft, "cellar.txt: this is not a Tiled or LDtk file");
}

#[test]
fn a_draft_selects_any_name_and_cannot_steer_a_terminal() {
    let odd = [
        '\0', '\r', '\u{1B}', '\u{85}', '\u{9B}', '\u{2028}', '\u{202E}', '\u{2066}', '\u{3000}',
        '*',
    ];
    for c in odd {
        let name = format!("wall{c}");
        let properties = [serde_json::json!({"name": name, "value": name})];
        let objects = serde_json::json!([
            {"type": name, "properties": properties},
            {"type": "wallow floor", "x": 16},
        ]);
        let map = serde_json::json!({
            "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16,
            "layers": [{"name": name, "objects": objects}],
        })
        .to_string();
        let draft = LevelRules::draft([saved("steering", &[("a.tmj", &map)])]).unwrap();
        assert!((c == '*' || !draft.contains(c)) && !draft.contains(r"\u{"), "{draft:?}");
        assert_eq!(walls(&map, &draft.parse().unwrap()), "#.", "{draft}");
    }
}

#[test]
fn the_name_of_a_missing_tileset_stays_in_its_comment() {
    let tileset = "<tileset firstgid='9' source='a\u{2028}b.tsx'/>";
    let map = tmx(1, 1, &(tileset.to_owned() + &csv_layer("Walls", 1, 1, "9")));
    assert_eq!(walls(&map, &drafted(&saved("missing", &[("a.tmx", &map)]))), "#");
}
