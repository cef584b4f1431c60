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

/// The draft for a corridor that also has these layers.
fn draft_of(folder: &str, layers: &str) -> String {
    let draft = LevelRules::draft([saved(folder, &[("a.tmx", &corridor(9, layers))])]).unwrap();
    assert!(draft.parse::<LevelRules>().is_ok(), "{draft}");
    draft
}

/// The meaning in the last rule that has this line.
#[track_caller]
fn meaning<'a>(draft: &'a str, selector: &str) -> &'a str {
    let (_, rule) = draft.rsplit_once(&format!("\n{selector}\n")).expect(draft);
    rule.split_once("is = ").unwrap().1.split(['\n', '#']).next().unwrap().trim().trim_matches('"')
}

#[test]
fn names_are_guessed_only_where_they_leave_no_doubt() {
    // Each row is a game, since one kind of piece may settle another.
    for game in [
        &[("Block", "?"), ("Goal", "?"), ("Water", "?"), ("Platform", "?"), ("Gate", "?")][..],
        &[
            ("Crate", "block"),
            ("Target", "target"),
            ("Pit", "pit"),
            ("IceFloor", "ice"),
            ("Ladder", "?"),
        ],
        &[("PushBlock", "block"), ("Crumbling floor", "crumble"), ("FloorSpikes", "hazard")],
        &[("PressurePlate", "plate"), ("RedSwitch", "switch"), ("Target", "?"), ("Goal", "exit")],
        &[("Ladder", "ladder"), ("OneWayPlatform", "platform"), ("Ground", "?")],
        &[("DoorKey", "key"), ("KeyDoor", "door"), ("WallTorch", "ignore"), ("Ground", "floor")],
        &[("BombableWall", "?"), ("CrackedWall", "?"), ("HiddenWall", "?"), ("OpenDoor", "?")],
        &[("PlayerBlocker", "?"), ("FakeWall", "?"), ("BackgroundWall", "?"), ("ExitDoor", "?")],
    ] {
        let things = (1..).zip(game).map(|(x, (class, _))| object(class, (x, 0), "", &[]));
        let draft = draft_of("doubts", &things.collect::<String>());
        for (class, expected) in game {
            assert_eq!(meaning(&draft, &format!("class = {class:?}")), *expected, "{class}");
        }
        assert_eq!(draft.contains("\ngravity = true"), game[0] == ("Ladder", "ladder"));
    }
}

#[test]
fn a_layer_that_names_the_player_is_not_the_start() {
    for (name, count, expected) in [
        ("Player Death Zones", 1, "?"),
        ("Player", 2, "?"),
        ("Player Spawn", 1, "start"),
        ("Death Zones", 2, "hazard"),
    ] {
        let shapes = object("", (1, 0), "", &[]).replace("Things", name).repeat(count);
        assert_eq!(meaning(&draft_of("layers", &shapes), &format!("layer = {name:?}")), expected);
    }
}

#[test]
fn a_solid_property_makes_a_wall_only_if_it_says_so() {
    for (class, value, expected) in [
        ("Zorp", "true", "wall"),
        ("Zorp", "Full", "wall"),
        ("Zorp", "", "?"),
        ("Zorp", "0", "?"),
        ("Wall", "false", "?"),
        ("Lamp", "true", "?"),
    ] {
        let draft = draft_of("solid", &object(class, (1, 0), "", &[("solid", value)]));
        assert_eq!(meaning(&draft, &format!("class = {class:?}")), expected, "{class} {value}");
    }
}

#[test]
fn a_thing_may_also_be_marked_as_wall() {
    let door = object("Zorp", (1, 0), "", &[("entity", "door_red"), ("tile", "Wall")]);
    let draft = draft_of("marked", &door);
    assert!(draft.contains("is = \"door\"\nkey = \"red\"") && !draft.contains("no rule reads"));
}

#[test]
fn fields_that_no_rule_reads_are_pointed_out() {
    let draft = draft_of("unread", &object("Door", (1, 0), "", &[("key", "red"), ("count", "3")]));
    assert!(draft.contains("#   field \"count\", which no rule reads: \"3\"\n#   field \"key\": "));
    assert!(draft.contains("\n# cost = { field = \"count\" }"), "{draft}");
}

#[test]
fn signals_are_drafted_from_fields() {
    let things = object("Lever", (1, 0), "", &[("channel", "4")])
        + &object("Gate", (2, 0), "", &[("channel", "4")]);
    let rules = draft_of("signals", &things).parse().unwrap();
    assert!(report(read(corridor(4, &things), &rules)).tour().is_some());
}

#[test]
fn a_text_level_gets_a_legend() {
    let draft = |text| LevelRules::draft([saved("legends", &[("a.txt", text)])]).unwrap();
    let (dungeon, puzzle) = ("@.→.$>\n######\n", "######\n#+$ *#\n#   ##\n#####\n");
    assert_eq!(outline(read(dungeon, &draft(dungeon).parse().unwrap())), outline(dungeon.parse()));
    assert!(draft("@oO>").contains(r#"is = "?"  # "door" with key = "o", if it goes with o"#));
    assert_eq!(meaning(&draft("@oO>"), r#"char = "o""#), "?");
    assert_eq!(meaning(&draft("@$. *#"), r#"char = "*""#), r#"["block", "target"]"#);
    assert_refused(read(puzzle, &draft(puzzle).parse().unwrap()), r#"left as "?""#);
    assert_eq!(meaning(&draft("wwww\nw@\"w"), r#"char = "w""#), "?");
    let pack = LevelRules::draft([in_repository("examples/levels/crates.xsb")]);
    assert_refused(pack, "crates.xsb: a pack of Sokoban levels needs no rules");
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
