//! What rules files can say, and how they are refused.

use super::*;
use crate::assert_refused;

pub(super) const ENDS: &str =
    "[[rule]]\nclass = 'Player'\nis = 'start'\n[[rule]]\nclass = 'Exit'\nis = 'exit'";

#[test]
fn a_file_of_version_1_keeps_its_meaning() {
    let rules = include_str!("frozen/version-1.toml").parse().unwrap();
    let layers = [
        csv_layer("Ground", 16, 1, "2,2,2,2,4,4,1,3,2,2,2,2,1,2,2,2"),
        csv_layer("Notes", 16, 1, &"1,".repeat(16)),
        object("Player", (0, 0), "", &[]),
        object("Item", (2, 0), "", &[("kind", "red")]),
        object("Item", (3, 0), "", &[("kind", "red")]),
        object("", (6, 0), r#"name="plank""#, &[]),
        object("Lever", (8, 0), "", &[]),
        object("Door", (10, 0), "", &[("key", "blue")]),
        object("Pad", (11, 0), "", &[]),
        object("Item", (8, 0), "", &[("kind", "crown")]),
    ];
    let path = saved("frozen", &[("here.tmx", &tmx(16, 1, &layers.concat()))]);
    assert_eq!(
        outline(load(&path, &rules)),
        "safe in 13: red 2,0, red 3,0 | crown 8,0, Lever 8,0 | exit 14,0"
    );
    let report = report(load(&path, &rules));
    assert_eq!(report.goal(), gridwright::level::Goal::TreasuresThenExit);
    assert!(report.assumptions().contains("spend key red, and no other"));
}

#[test]
fn door_tiles_that_touch_are_one_door_unless_the_rule_says_not() {
    let map = corridor(4, &csv_layer("L", 4, 1, "0,9,9,0"));
    for (merge, verdict) in [(true, "safe"), (false, "unfinishable")] {
        let door = format!("[[rule]]\ntile = 8\nis = 'door'\nkey = 'small key'\nmerge = {merge}");
        let rules = rules(&format!("consume = 'all'\nholding = 'small key'\n{ENDS}\n{door}"));
        assert_eq!(report(read(&map, &rules)).verdict().to_string(), verdict);
    }
}

#[test]
fn a_door_whose_key_is_empty_stands_open_unless_a_button_refers_to_it() {
    let door = object("Door", (1, 0), r#"id="5""#, &[("key", "")]);
    assert_eq!(outline(read(corridor(4, &door), &game())), "safe in 3: Exit 3,0");
    let button = object("Button", (2, 0), "", &[("opens", "#5")]);
    assert_eq!(
        report(read(corridor(4, &(door + &button)), &game())).summary(),
        "The door at 1,0, which guards the exit, stays shut: its button, at 2,0, is out of reach."
    );
}

#[test]
fn a_button_may_be_in_reach_and_still_of_no_use() {
    let layers = [
        csv_layer("L", 5, 1, &format!("0,{},0,0,0", 3u32 | 1 << 31)),
        object("Button", (0, 0), "", &[("opens", "Gate")]),
        object("Player", (2, 0), "", &[]),
        object("Gate", (3, 0), "", &[]),
        object("Exit", (4, 0), "", &[]),
    ];
    assert_eq!(
        report(read(tmx(5, 1, &layers.concat()), &game())).summary(),
        "The door at 3,0, which guards the exit, stays shut: no way leads to it from its button, at 0,0."
    );
}

#[test]
fn links_go_by_reference_or_by_name() {
    for target in ["#5", "far"] {
        let layers = [
            csv_layer("L", 5, 1, "0,0,1,0,0"),
            object("Teleporter", (1, 0), "", &[("to", target)]),
            object("Teleporter", (3, 0), r#"id="5" name="far""#, &[("to", "#0")]),
        ];
        assert_eq!(outline(read(corridor(5, &layers.concat()), &game())), "safe in 3: Exit 4,0");
    }
}

#[test]
fn what_no_rule_covers_is_reported() {
    let layers = csv_layer("L", 4, 1, "0,9,9,0") + &object("Spikes", (2, 0), "", &[]);
    let map = corridor(4, &layers);
    assert_refused(
        read(&map, &game()),
        r#"tile 8 of tileset "set" in layer "L": at 1,0 and 1 more"#,
    );
    assert_refused(read(&map, &game()), r#"object of class "Spikes" in layer "Things": at 2,0"#);
    let open = rules(&format!("{ENDS}\n[[rule]]\nis = '?'"));
    assert_refused(read(&map, &open), r#"left as "?" by the rule on line 8"#);
}

#[test]
fn a_piece_that_does_not_fit_its_rule_is_named() {
    let at = (1, 0);
    for (piece, cause) in [
        (
            object("Key", at, "", &[("colour", "red")]),
            r#"needs the field "key", but it has "colour""#,
        ),
        (object("Key", at, "", &[("key", "")]), "the field that names it is empty"),
        (object("Key", at, "", &[("key", "#4")]), "holds a reference or a point"),
        (object("Button", at, "", &[("opens", "#77")]), "which is not in this level"),
        (
            object("Button", at, "", &[("opens", "hatch")]),
            "nothing else in the level has that label",
        ),
        (object("Conveyor", at, "", &[("heading", "in")]), r#"has the heading "in""#),
        (object("Player", at, "", &[]), "a start at 1,0 and another at 0,0"),
    ] {
        assert_refused(read(corridor(3, &piece), &game()), cause);
        assert_refused(read(corridor(3, &piece), &game()), " at 1,0");
    }
    let stray = rules(&format!("{ENDS}\n[[place]]\nat = [3, 0]\nis = 'wall'"));
    assert_refused(read(corridor(3, ""), &stray), "at 3,0, which is off the level");
}

#[test]
fn broken_rules_name_the_place_and_the_cause() {
    assert_refused("join = true".parse::<LevelRules>(), "starts with version = 1");
    assert_refused("version = 2".parse::<LevelRules>(), "update gridwright");
    for (body, cause) in [
        ("join = ", "line 2, column 8: this is not TOML"),
        ("jion = true", "line 2, column 1: unknown field `jion`"),
        (
            "join = 'yes'",
            r#"line 2, column 8: invalid type: string "yes", expected a boolean, in `join`"#,
        ),
        ("empty = 'lava'", "`floor` or `wall`"),
        ("cell_size = 0", "a number of pixels"),
        ("rule = 3", "a table headed [[rule]]"),
        ("[[rule]]\nlayer = 'L'", "line 2, column 1: `is` is missing"),
        (
            "[[rule]]\nis = 'lava'",
            "line 3, column 6: unknown variant `lava`, expected one of `wall`",
        ),
        ("[[rule]]\nis = 'key'", "`key` is missing"),
        ("[[rule]]\nis = 'wall'\nkey = 'a'", r#"line 4, column 1: "key" means nothing"#),
        ("[[rule]]\nis = 'wall'\njoin = true", "line 4, column 1: unknown field `join`"),
        ("[[rule]]\nis = 'wall'\ntile = '7-4'", "a range such as"),
        ("[[rule]]\nis = 'one-way'\nheading = 'NE'", r#""N", "E", "S" or "W""#),
        ("[[rule]]\nis = 'button'\nopens = [1, 2, 3]", "or a cell [x, y]"),
        (
            "[[rule]]\nis = 'door'\nkey = { feild = 'a' }",
            r#"line 4, column 7: expected a name that is not empty, or { field = "name" }"#,
        ),
        ("[[rule]]\nis = 'key'\nkey = ''", "line 4, column 7: expected a name"),
        ("[[rule]]\nis = 'wall'\nat = [0, 0]", r#"line 4, column 1: "at" means nothing in a rule"#),
        ("[[place]]\nis = 'wall'\nat = [0, 0]\ntile = 1", r#""tile" means nothing in a place"#),
        ("[[place]]\nis = 'wall'\nat = []", "`at` is missing"),
        ("[[place]]\nis = 'start'", "`at` is missing"),
        ("[[place]]\nis = 'wall'\nat = [\n[0, 0],\n[1, -1],\n]", "line 6, column 1: expected"),
        ("[[rule]]\nis = 'wall'\ntile = [1, 'x']", r#"line 4, column 12: "x" is not an id"#),
        ("holding = ['a', {}]", "line 2, column 17: expected"),
    ] {
        assert_refused(format!("version = 1\n{body}").parse::<LevelRules>(), cause);
    }
}

#[test]
fn door_objects_that_touch_are_one_door_if_the_rule_says_so() {
    let halves = [1, 2].map(|x| object("Door", (x, 0), &format!("name='half {x}'"), &[]));
    for (merge, verdict) in [("merge = true", "safe"), ("", "unfinishable")] {
        let door = format!("[[rule]]\nis = 'door'\nkey = 'a'\n{merge}");
        let rules = rules(&format!("consume = 'all'\nholding = 'a'\n{ENDS}\n{door}"));
        let report = report(read(corridor(4, &halves.concat()), &rules));
        assert_eq!(report.verdict().to_string(), verdict);
    }
}

#[test]
fn all_may_have_capitals_unless_a_key_has_that_name() {
    let map = corridor(6, &csv_layer("L", 6, 1, "0,1,0,1,2,0"));
    for (other_key, verdict) in [("b", "unfinishable"), ("All", "safe")] {
        let doors = format!(
            "[[rule]]\ntile = 0\nis = 'door'\nkey = 'a'\n[[rule]]\nis = 'key'\nkey = '{other_key}'"
        );
        let rules = rules(&format!("consume = 'All'\nholding = 'a'\n{ENDS}\n{doors}"));
        assert_eq!(report(read(&map, &rules)).verdict().to_string(), verdict);
    }
}

#[test]
fn pasted_rules_match_names_as_they_look() {
    let map = tmx(1, 1, &object("stone\u{3000}wall", (0, 0), "", &[("on\u{A0}it", "1.10")]));
    for space in [" ", "\u{A0}", "\u{3000}", r"\u3000"] {
        let text = format!(
            "```toml\nversion\u{A0}=\u{A0}1\n[[rule]]\nclass = \"stone{space}wall\"\nwhere = {{ \"on{space}it\" = 1.10 }}\nis = 'wall'\n```"
        );
        assert_eq!(walls(&map, &text.parse().unwrap()), "#", "{text}");
    }
}
