//! Each key of a rule reaches the level: leaving it out, or changing it, changes the answer.

use super::legends::legend;
use super::*;
use crate::assert_refused;

/// Such as "safe in 4".
#[track_caller]
fn answer(level: Result<Level>) -> String {
    outline(level).split(':').next().unwrap().to_owned()
}

/// A rule for the character `?`.
fn rule(keys: &str) -> String {
    format!("[[rule]]\nchar = '?'\n{keys}")
}

/// The player, the exit, and these rules for the objects of a Tiled map.
fn with_ends(more: &str) -> LevelRules {
    rules(&format!("{more}\n{}", super::rules::ENDS))
}

const LOST: &str = "unfinishable";

#[test]
fn grounds_and_what_lies_on_them() {
    for (level, expected) in [
        ("@ox", "safe in 1"),
        ("@ox\n##*", "safe in 1"),
        ("@O>", LOST),
        ("@oO>", "safe in 3"),
        ("@^>", LOST),
        ("@~~.\n#>##", LOST),
        ("@%a\nA##\n>##", LOST),
        ("@_=>", "safe in 3"),
        ("@_.=>", LOST),
        ("@/R>", "safe in 3"),
        ("@R/>", LOST),
    ] {
        assert_eq!(answer(read(level, &legend(""))), expected, "{level}");
    }
}

#[test]
fn further_keys() {
    let (switch, door) = ("is = 'switch'\nsignal = 'red'", "is = 'door'\nkey = 'a'");
    let (key, exit) = ("is = 'key'\nkey = 'b'", "is = 'exit'\nwhen = 'a'");
    for (level, plain, further, without, with) in [
        ("@??R>", switch, "sets = 'on'", "safe in 6", "safe in 4"),
        ("@?R>", switch, "sets = 'off'", "safe in 3", LOST),
        ("@a?>", door, "cost = 2", "safe in 3", LOST),
        ("@a?A>", key, "removes = ['a']", "safe in 4", LOST),
        ("@?a", exit, "walk_over = true", LOST, "safe in 3"),
        ("@?", "is = 'exit'", "when = 'a'", "safe in 1", LOST),
    ] {
        assert_eq!(answer(read(level, &legend(&rule(plain)))), without, "{further}");
        let rules = legend(&rule(&format!("{plain}\n{further}")));
        assert_eq!(answer(read(level, &rules)), with, "{further}");
    }
    assert_eq!(answer(read("@R>", &legend("on = 'red'"))), "safe in 2");
}

#[test]
fn a_list_gives_one_piece_several_meanings() {
    let on_ice = legend(&rule("is = ['key', 'ice']\nkey = 'a'"));
    assert_eq!(answer(read("@?.A>", &on_ice)), "safe in 4");
    assert_eq!(answer(read("@?.\n#>#", &on_ice)), LOST);
    let placed = legend("[[place]]\nat = [0, 0]\nis = ['start', 'plate']\nsignal = 'weight'");
    assert_eq!(answer(read(".=>", &placed)), "safe in 2");
}

#[test]
fn jumps_come_from_the_settings_and_from_keys() {
    let (cliff, gap) = ("..>\n..#\n@?#\n###", "......\n@?...>\n##...#");
    let side = |settings: &str, keys: &str| {
        legend(&format!(
            "gravity = true\n{settings}\n{}",
            rule(&format!("is = 'key'\nkey = 'j'\n{keys}"))
        ))
    };
    for (level, jump) in [(cliff, "jump_height = 2"), (gap, "jump_length = 3")] {
        let finishes = |level: &str, rules| report(read(level, &rules)).tour().is_some();
        assert!(!finishes(level, side("", "")), "{jump}");
        assert!(finishes(level, side(jump, "")) && finishes(level, side("", jump)), "{jump}");
        let bare = level.replace('?', ".");
        assert!(!finishes(&bare, side("", jump)) && finishes(&bare, side("holding = 'j'", jump)));
    }
    let warnings =
        |rules| LevelReader::new().rules(rules).read(b"@?>").unwrap().warnings().concat();
    assert!(warnings(legend("jump_height = 2")).contains("without gravity = true"));
    let boots = rule("is = 'key'\nkey = 'j'\njump_height = 2");
    assert!(warnings(legend(&boots)).starts_with("the rule on line 2 of the rules gives a jump"));
}

#[test]
fn a_fall_out_of_a_joined_level_is_deadly() {
    let entity = |name, x| serde_json::json!({"__identifier": name, "iid": name, "px": [x, 0]});
    let level = |name, x, height: u32, values: &[u32], entities: &[serde_json::Value]| {
        let layer = serde_json::json!({
            "__identifier": "L", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": height,
            "intGridCsv": values, "entityInstances": entities,
        });
        serde_json::json!({
            "identifier": name, "worldX": x, "worldY": 0, "pxWid": 32, "pxHei": 16 * height,
            "layerInstances": [layer],
        })
    };
    let levels = [
        level("Shelf", 0, 3, &[0, 0, 0, 1, 0, 1], &[entity("Player", 16)]),
        level("Shaft", 32, 4, &[0, 0, 1, 1, 1, 1, 1, 1], &[entity("Exit", 16)]),
    ];
    let world = serde_json::json!({"worldLayout": "Free", "levels": levels}).to_string();
    let rules = with_ends("join = true\ngravity = true\n[[rule]]\nvalue = 1\nis = 'wall'");
    assert_eq!(answer(read(world, &rules)), "safe in 2");
}

#[test]
fn a_condition_may_name_what_only_the_rules_have() {
    let gate = |when: &str| {
        let others =
            "holding = 'map'\n[[rule]]\nchar = 'k'\nis = 'key'\nkey = 'k'\nremoves = 'rust'";
        read(
            "@?>",
            &legend(&format!("{others}\n{}", rule(&format!("is = 'gate'\nwhen = '{when}'")))),
        )
    };
    assert_eq!(answer(gate("map and not (a or k or rust or red or weight)")), "safe in 2");
    assert_eq!(answer(gate("a or k or rust or red or weight")), LOST);
    assert_refused(
        gate("map and blue"),
        r#"(line 11, column 17 of the rules): no key or signal is called "blue""#,
    );
    let shared = legend(&rule("is = 'key'\nkey = 'red'"));
    assert_refused(read("@R>", &shared), r#""red" is both a key and the signal of a switch"#);
}

#[test]
fn signals_conditions_and_costs_may_be_fields() {
    let rules = with_ends(
        "holding = ['coin', 'coin']
        [[rule]]\nclass = 'Lever'\nis = 'switch'\nsets = 'on'\nsignal = { field = 'f' }
        [[rule]]\nclass = 'Gate'\nis = 'gate'\nwhen = { field = 'f' }
        [[rule]]\nclass = 'Toll'\nis = 'door'\nkey = 'coin'\ncost = { field = 'f' }",
    );
    let level = |class, value| {
        let things = object("Lever", (1, 0), "", &[("f", "red")])
            + &object(class, (2, 0), "", &[("f", value)]);
        read(corridor(4, &things), &rules)
    };
    for (class, open, shut) in
        [("Gate", &["red and coin", ""][..], "not red"), ("Toll", &["2", "2.0", "0", ""], "3")]
    {
        open.iter()
            .for_each(|value| assert_eq!(answer(level(class, value)), "safe in 3", "{value}"));
        assert_eq!(answer(level(class, shut)), LOST);
    }
    assert_refused(level("Gate", "red and"), r#""red and" of the gate at 2,0, at character 8"#);
    assert_refused(level("Toll", "-1"), r#"at 2,0 has the cost "-1", which is no number of keys"#);
}

#[test]
fn a_gate_may_list_its_switches() {
    let level = |when: &str, listed: &str| {
        let rules = with_ends(&format!(
            "[[rule]]\nclass = 'Lever'\nis = 'switch'\nsets = 'on'\n[[rule]]\nclass = 'Gate'\nis = 'gate'\nwhen = {when}"
        ));
        let things = [
            object("Lever", (1, 0), "id='7'", &[]),
            object("Gate", (2, 0), "", &[("switches", listed)]),
            object("Lever", (3, 0), "id='8'", &[]),
        ];
        read(corridor(5, &things.concat()), &rules)
    };
    let (all, any) = ("{ all = { field = 'switches' } }", "{ any = { field = 'switches' } }");
    for (when, listed, expected) in [
        (all, "#7", "safe in 4"),
        (all, "#8", LOST),
        (all, "Lever", LOST),
        (any, "Lever", "safe in 4"),
        ("{ all = [[1, 0], [3, 0]] }", "", LOST),
        ("{ any = [[1, 0], [3, 0]] }", "", "safe in 4"),
    ] {
        assert_eq!(answer(level(when, listed)), expected, "{when} {listed}");
    }
    assert_refused(level(all, ""), "at 2,0 lists no plate or switch");
    assert_refused(level(any, "Exit"), r#""Exit" at 4,0, which is no plate or switch"#);
    assert_refused(level("{ any = [0, 0] }", ""), "waits for 0,0, where there is no plate");
}

#[test]
fn a_jump_comes_only_from_rules_that_are_about_the_level() {
    let finishes = |level: &str, settings: &str, other: &str| {
        let boots = "is = 'key'\nkey = 'j'\njump_height";
        let own = rule(&format!("{boots} = 1"));
        let rules = format!("gravity = true\n{settings}\n[[rule]]\n{other}\n{boots} = 5\n{own}");
        report(read(format!("..>\n..#\n{level}\n###"), &legend(&rules))).tour().is_some()
    };
    assert!(!finishes("@?#", "", "char = '!'") && finishes("@!#", "", "char = '!'"));
    for (level, expected) in [("1", true), ("2", false)] {
        let other = format!("char = '?'\nlevel = {level}");
        assert_eq!(finishes("@?#", "", &other), expected);
        assert_eq!(finishes("@.#", "holding = 'j'", &other), expected);
    }
}

#[test]
fn links_that_would_mislead_are_refused() {
    let listing = |plate: &str| {
        let gate = rule("is = 'gate'\nwhen = { all = '!' }");
        legend(&format!("{gate}\n[[rule]]\nchar = '!'\nis = 'plate'\n{plate}"))
    };
    assert_eq!(answer(read("@!.!?>", &listing(""))), LOST);
    assert_eq!(answer(read("@!?>", &listing("signal = 'p'"))), "safe in 3");
    assert_refused(read("@!.!?>", &listing("signal = 'p'")), r#"1,0, which shares its signal "p""#);
    assert_refused(read("@!?>", &listing("signal = 'a\"b'")), "take the double quote out");
    for gate in ["'R'", "[2, 0]"] {
        let button = legend(&rule(&format!("is = 'button'\nopens = {gate}")));
        assert_refused(
            read("@?R>", &button),
            r#"not a door; make the button a switch with sets = "on""#,
        );
    }
    assert_refused(read("@_=>", &legend("on = 'weight'")), "`on` is for switches");
}

#[test]
fn a_name_that_nothing_gives_gets_a_warning() {
    let warnings = |level: &str, rules| {
        LevelReader::new().rules(rules).read(level.as_bytes()).unwrap().warnings().concat()
    };
    let removing = |name| legend(&rule(&format!("is = 'key'\nkey = 'j'\nremoves = '{name}'")));
    assert_eq!(warnings("@>", legend("on = 'red'")) + &warnings("@?>", removing("a")), "");
    assert_eq!(
        warnings("@>", legend("on = 'rde'")),
        r#"`on` names "rde", but no switch has that signal"#
    );
    assert!(
        warnings("@?>", removing("q9")).ends_with(r#"removes "q9", but no key is called that"#)
    );
    let levers = || {
        with_ends("on = 'red'\n[[rule]]\nclass = 'Lever'\nis = 'switch'\nsignal = { field = 's' }")
    };
    for (signal, is_known) in [("red", true), ("blue", false)] {
        let level = corridor(3, &object("Lever", (1, 0), "", &[("s", signal)]));
        assert_eq!(warnings(&level, levers()).is_empty(), is_known);
    }
}

#[test]
fn a_key_of_the_game_that_a_level_lacks_is_no_warning() {
    let report = |settings: &str, key: &str| {
        let rules = format!("{settings}\n{}", rule(&format!("is = 'key'\nkey = {key}")));
        report(read("@>", &legend(&rules)))
    };
    let lacking = report("consume = 'brass'", "'brass'");
    assert_eq!((lacking.unknown_keys(), lacking.warnings().len()), (&["brass".to_owned()][..], 0));
    assert!(report("consume = 'old brass'", "'old brass'").warnings().is_empty());
    assert!(report("consume = 'brass'", "{ field = 'colour' }").warnings().is_empty());
    let slip = report("consume = 'bras'\nholding = ['bras', 'bras']", "'brass'");
    assert_eq!(slip.warnings(), [r#"no key or door is called "bras""#]);
}

#[test]
fn conditions_from_fields() {
    let level = |when| {
        let rules = "[[rule]]\nclass = 'Lever'\nis = 'switch'\nsignal = 'red lever'
            [[rule]]\nclass = 'Gate'\nis = 'gate'\nwhen = { field = 'when' }";
        let things =
            object("Lever", (1, 0), "", &[]) + &object("Gate", (2, 0), "", &[("when", when)]);
        read(corridor(4, &things), &with_ends(rules))
    };
    assert_eq!(answer(level("red lever")), "safe in 3");
    assert_refused(level("red"), r#"the names are "red lever", treasures"#);
    assert!(report(level("not&#10;  all_treasures")).summary().contains("`not all_treasures`"));
}

#[test]
fn mistakes_name_the_place_and_the_cause() {
    for (keys, cause) in [
        ("is = 'gate'", "line 2, column 1: `when` is missing"),
        ("is = 'plate'", "`signal` is missing"),
        ("is = 'door'\ncost = 2", "`key` is missing"),
        (
            "is = 'gate'\nwhen = 'a and or b'",
            "line 4, column 15: this is no condition: `or` stands",
        ),
        ("is = 'exit'\nwhen = \"\\\"a b\\\" > 1\"", "line 4, column 17: this is no condition"),
        ("is = 'gate'\nwhen = '''a and\n (b'''", "line 5, column 4: this is no condition"),
        ("is = 'gate'\nwhen = ''", "line 4, column 8: expected a condition"),
        ("is = 'gate'\nwhen = { both = 'a' }", "{ all = … } or { any = … }"),
        ("is = 'switch'\nsignal = 'a'\nsets = 'up'", r#"line 5, column 8: expected "toggle""#),
        ("is = 'door'\nkey = 'a'\ncost = 0", "line 5, column 8: expected a whole number from 1"),
        ("is = 'key'\nkey = 'a'\njump_height = -1", "line 5, column 15"),
        (
            "is = 'plate'\nsignal = 'a'\nsets = 'on'",
            r#""sets" means nothing in a rule with is = "plate""#,
        ),
        ("is = ['block', 'ice']\nwhen = 'a'", r#"with is = ["block", "ice"]"#),
        ("is = ['ice', 'pit']", r#"line 3, column 6: a cell cannot be both "ice" and "pit""#),
        ("is = ['block', 'ignore']", "cannot be both"),
        ("is = ['block', 'block']", "listed twice"),
        ("is = ['block', 'slime']", "line 3, column 16: unknown variant `slime`"),
        ("is = []", "the list has no meaning"),
        ("is = 'wall'\nchar = '##'", r###"line 4, column 8: "##" is not one character"###),
        ("is = 'wall'\nchar = ['#', '']", "line 4, column 14"),
    ] {
        assert_refused(format!("version = 1\n[[rule]]\n{keys}").parse::<LevelRules>(), cause);
    }
}
