//! What a page asks of levels: to list them, to settle their rules, and to play one.
#![cfg(all(feature = "editors", feature = "render"))]

use gridwright::schema::{LevelPlay, Source};
use serde_json::{Value, json};

use crate::calls::{call, drawn, file, text};

fn open(options: Value, source: &Source) -> LevelPlay {
    call(options, &[], |it| it.open_level(source)).unwrap()
}

fn parsed(json: Result<String, String>) -> Value {
    serde_json::from_str(&json.unwrap()).unwrap()
}

#[test]
fn a_play_tells_its_state_and_after_a_search_where_it_was_lost() {
    let mut level = open(json!({"consume": "all", "holding": "z"}), &text("$A@aA>"));
    assert_eq!(drawn(level.play("", true).unwrap())["at"], json!([2, 0]));
    let state = json!({
        "moves": "EWWW", "refused": [0, 2], "possible": ["E"], "at": [0, 0], "steps": 4,
        "is_at_rest": true, "keys": {"z": 1}, "treasures": {"collected": 1, "total": 1},
        "goal": "exit", "has_won": false, "outcome": null, "lost_at": null, "lost_by": null,
    });
    assert_eq!(drawn(level.play("WENWWW", true).unwrap()), state);
    let judged = drawn(level.judge("EWWW", true).unwrap());
    assert_eq!(judged["lost_at"], json!({"move": 3, "step": 3}));
    let picture = level.play("EWWWE", true).unwrap().picture.unwrap();
    assert!(picture.to_svg().contains("The step that lost the goal"));
    assert_eq!(drawn(level.play("EW", true).unwrap())["outcome"], "not_lost");
    assert_eq!(drawn(level.play("EEEW", true).unwrap())["refused"], json!([3]));
    for moves in ["EX", "E3", "3S", "é", "1,2,3N"] {
        assert!(level.play(moves, false).unwrap_err().to_string().contains("is not a move"));
    }
}

#[test]
fn from_outside_a_key_takes_the_nearest_entrance_or_the_one_named() {
    let mut level = open(json!({}), &text("#.#.#\n#.#.#\n#$#.#\n"));
    let mut taken = |moves| drawn(level.play(moves, true).unwrap())["moves"].clone();
    assert_eq!(taken("S"), "1,0S");
    assert_eq!(taken("E 0,0S 3,0S N N"), "3,0SN3,2N");
}

#[test]
fn in_the_air_a_key_that_can_do_nothing_else_falls() {
    let mut level = open(json!({"rules": "rules/side-view.toml"}), &file("levels/cliffs.txt"));
    assert_eq!(drawn(level.play("NN", true).unwrap())["moves"], "NS");
    let over_spikes = drawn(level.judge("EEEE", true).unwrap());
    assert_eq!([&over_spikes["moves"], &over_spikes["outcome"]], ["EEES", "falling"]);
}

#[test]
fn a_search_that_runs_out_is_undecided() {
    let mut level = open(json!({"memory_limit": 0}), &file("levels/crates.xsb"));
    assert_eq!(drawn(level.judge("N", true).unwrap())["outcome"], "undecided");
    let mut level = open(json!({}), &file("levels/crates.xsb"));
    assert_eq!(drawn(level.judge("SENW", true).unwrap())["lost_at"]["move"], 3);
}

#[test]
fn a_list_names_broken_levels_too() {
    let list = |options, given: &[_], path| {
        let spell = |error: &gridwright::Error| error.spelled(str::to_uppercase);
        parsed(call(options, given, |it| it.list_levels(&file(path), spell)))
    };
    let bare = list(json!({}), &[], "levels/keep.ldtk");
    assert!(bare["needs_rules"] == true && bare["error"].to_string().contains("needs RULES"));
    let unruled = list(json!({"rules": "r"}), &[("r", "version = 1")], "levels/keep.ldtk");
    let first = &unruled["levels"][0];
    assert!(first["name"].is_string() && first["error"].to_string().contains("no rule says"));

    let pack =
        list(json!({}), &[("a.xsb", "#####\n#@$.#\n#####\n\n#####\n# $.#\n#####\n")], "a.xsb");
    assert_eq!(pack["levels"][0], json!({"name": "1", "size": [5, 3], "error": null}));
    assert!(pack["levels"][1]["name"] == "2" && pack["levels"][1]["error"].is_string());
    assert_eq!(pack["needs_rules"], false);
}

#[test]
fn a_draft_has_notes_and_cells_for_each_rule() {
    let crypt = file("levels/crypt.tmx");
    let draft = parsed(call(json!({}), &[], |it| it.draft_rules(&crypt)));
    let (rules, notes) = (draft["text"].as_str().unwrap(), draft["rules"].as_array().unwrap());
    assert_eq!(
        rules,
        gridwright::formats::LevelRules::draft(["../../examples/levels/crypt.tmx"]).unwrap()
    );
    let cells = parsed(call(json!({"rules": "r"}), &[("r", rules)], |it| it.rule_cells(&crypt)));
    let written = Vec::from_iter(rules.split("\n[[rule]]\n").skip(1));
    assert_eq!([written.len(), cells["rules"].as_array().unwrap().len()], [notes.len(); 2]);
    for (rule, note) in written.iter().zip(notes) {
        assert!(rule.starts_with(note["selector"].as_str().unwrap()), "{note}");
    }
    let start = written.iter().position(|rule| rule.contains("is = \"start\"")).unwrap();
    assert_eq!(cells["rules"][start], json!([cells["width"].as_u64().unwrap() + 1]));
    assert!(notes[start]["count"] == 1 && notes[start]["clues"][0].is_string());
    assert_eq!(cells["unruled"], json!([]));
}
