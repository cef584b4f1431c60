//! Text levels that a legend gives a meaning.

use super::*;
use crate::assert_refused;
use crate::saved::as_people_save;

/// The example legend after these settings or rules, which come first.
pub(super) fn legend(before: &str) -> LevelRules {
    let example = std::fs::read_to_string(in_repository("examples/rules/legend.toml")).unwrap();
    rules(&format!("{before}\n{}", example.split_once("version = 1").unwrap().1))
}

/// A legend in which no white space is a cell.
fn dotted(more: &str) -> LevelRules {
    let plain = "{ char = '#', is = 'wall' }, { char = '.', is = 'floor' }, { char = '@', is = 'start' }, { char = '>', is = 'exit' }";
    rules(&format!("rule = [{plain}, {more}]"))
}

fn all(text: &str, rules: &LevelRules) -> Vec<Result<Level>> {
    LevelReader::new().rules(rules.clone()).read(text.as_bytes()).unwrap().levels().to_vec()
}

#[test]
fn things_are_called_by_their_characters() {
    let rules =
        dotted("{ char = ['◆', 7], is = 'treasure' }, { char = '*', is = 'key', key = 'k' }");
    assert_eq!(outline(read("@◆7*>", &rules)), "safe in 4: ◆ 1,0, 7 2,0, k 3,0, > 4,0");
}

#[test]
fn a_character_with_no_rule_is_refused_where_it_stands() {
    let rules = dotted("{ char = '*', is = 'wall' }, { layer = '*', is = 'floor' }");
    assert_refused(read("\n  @..\n  .w>\n  ww?", &rules), "line 3, column 4: no rule says");
    assert_refused(read("@w>\nww.", &rules), r#"character "w": at 1,0 and 2 more"#);
    assert_refused(read("@ >", &rules), r#"character " ": at 1,0"#);
    assert_eq!(outline(read("@w>", &dotted("{ is = 'wall' }"))), "unfinishable: ");
}

#[test]
fn a_level_needs_a_start_unless_it_is_entered_from_outside() {
    assert_refused(read("..>", &legend("")), "the level has no start");
    assert_eq!(read("..>", &legend("from_outside = true")).unwrap().start(), None);
    assert_refused(read("\n \n", &legend("")), "the level is empty");
}

#[test]
fn short_rows_are_filled_out_with_wall() {
    let rules = dotted("{ char = '-', is = 'ignore' }");
    assert_eq!(walls("@-.\n.\n-.>.", &rules), "...#/.###/....");
}

#[test]
fn empty_lines_separate_levels_that_go_by_number() {
    let text = "@>\n\n\n@.@>\n\n.@\n.>\n";
    let levels = all(text, &legend("join = true\ncell_size = 16"));
    assert_eq!(levels.len(), 3);
    assert_refused(levels[1].clone(), "line 4: level 2: there is a start at 0,0 and another");
    let last = levels[2].clone().unwrap();
    assert_eq!((last.name(), last.width(), last.height()), (Some("3"), 2, 2));
    assert_eq!(read("@>", &legend("")).unwrap().name(), None);

    let only = |name| LevelReader::new().rules(legend("")).level(name).read(text.as_bytes());
    assert_eq!(outline(only("3").unwrap().levels()[0].clone()), "safe in 1: > 1,1");
    assert_refused(only("4"), r#"no level called "4"; it has 1 to 3"#);
}

#[test]
fn a_rule_selects_a_level_by_its_number_or_its_file() {
    let path = saved("numbered", &[("caves.txt", "@.>\n\n@.>\n")]);
    for (level, verdicts) in [
        ("2", ["safe", "unfinishable"]),
        ("'caves:1'", ["unfinishable", "safe"]),
        ("'caves'", ["unfinishable"; 2]),
        ("'cliffs'", ["safe"; 2]),
    ] {
        let rules = legend(&format!("[[place]]\nlevel = {level}\nat = [1, 0]\nis = 'wall'"));
        let file = LevelReader::new().rules(rules).load(&path).unwrap();
        let found = file.levels().iter().map(|level| report(level.clone()).answer());
        assert_eq!(Vec::from_iter(found), verdicts, "{level}");
    }
}

#[test]
fn a_space_is_a_cell_only_if_the_legend_has_it() {
    assert_eq!(walls(" @ \n   \n #>", &legend("")), ".../.../.#.");
    assert_eq!(walls(" \n  \n@>\n ", &legend("")), "../..");
    assert_eq!(all("@>\n\n  \n\n@>", &legend("")).len(), 2);
    assert_eq!(walls("\t @. \n\t #>\t", &dotted("")), "../#.");
    assert_eq!(all("@>\n  \n@>", &dotted("")).len(), 2);
}

#[test]
fn a_line_that_only_looks_empty_is_named() {
    assert_refused(read("@.>\n \n@.>", &legend("")), "line 2 does not separate two levels");
}

#[test]
fn settings_that_cannot_apply_get_a_warning() {
    let warnings = |settings, is_pack| {
        let reader = LevelReader::new().rules(rules(settings)).sokoban(is_pack);
        reader.read(b"#####\n#@$.#\n#####").unwrap().warnings().concat()
    };
    assert!(
        warnings("gravity = true", false).contains("`gravity`, which does not apply to a text")
    );
    assert!(warnings("on = 'red'", true).contains("`on`, which does not apply to a Sokoban pack"));
    assert_eq!(warnings("gravity = false\non = []", false), "");
}

#[test]
fn doors_that_touch_are_one_door_if_they_are_alike() {
    let doors = "consume = 'all'\nholding = 'a'
        [[rule]]\nchar = ['[', ']']\nis = 'door'\nkey = 'a'
        [[rule]]\nchar = 'D'\nis = 'door'\nkey = 'a'\nmerge = false
        [[rule]]\nchar = ['G', 'H']\nis = 'door'
        [[rule]]\nchar = 'g'\nis = 'button'\nopens = 'G'";
    for (level, verdict) in [
        ("@AA>", "safe"),
        ("@[]>", "safe"),
        ("@DD>", "unfinishable"),
        ("@A.A>", "unfinishable"),
        ("@gGG>", "safe"),
        ("@gGH>", "unfinishable"),
    ] {
        assert_eq!(report(read(level, &legend(doors))).answer(), verdict, "{level}");
    }
}

#[test]
fn a_level_may_start_as_an_editors_file_does() {
    let rules = dotted(
        "{ char = ['{', '<', 'a'], is = 'floor' }, { class = 'Player', is = 'start' }, { class = 'Exit', is = 'exit' }",
    );
    assert_eq!(outline(read("{@>", &rules)), "safe in 1: > 2,0");
    assert_eq!(outline(read("<a@>", &rules)), "safe in 1: > 3,0");
    assert_eq!(outline(read(corridor(3, ""), &rules)), "safe in 2: Exit 2,0");
}

#[test]
fn rules_with_no_legend_leave_text_as_it_is() {
    assert_eq!(outline(read("@a#\n\n.A>\n", &game())), "safe in 3: a 1,0 | > 2,1");
}

#[test]
fn levels_as_people_save_them() {
    let (clean, rules) = ("#@ a\n#A\n#>\n\n@ >\n", legend(""));
    let outlines = |bytes: &[u8]| {
        let file = LevelReader::new().rules(rules.clone()).read(bytes).unwrap();
        Vec::from_iter(file.levels().iter().cloned().map(outline))
    };
    assert_eq!(outlines(clean.as_bytes()), ["safe in 6: a 3,0 | > 1,2", "safe in 2: > 2,0"]);
    // An empty line has a meaning here.
    let keeps_lines = |(how, _): &(&str, _)| !["doubled lines", "CR CR LF"].contains(how);
    for (how, saved) in as_people_save(clean).into_iter().filter(keeps_lines) {
        assert_eq!(outlines(&saved), outlines(clean.as_bytes()), "{how}");
    }
}

#[test]
fn a_route_avoids_what_kills_and_is_warned_of_what_it_ignores() {
    let map = |text: &str, rules| MapReader::new().rules(rules).read(text.as_bytes()).unwrap();
    let cave = map("@O^#o~~%=_/Ax>", legend(""));
    assert_eq!(crate::drawn(cave.grid()), ".###..........");
    assert_eq!(
        cave.warnings(),
        [
            "the level has 1 block, 1 gate, 2 icy cells and 1 crumbling cell, which a route takes for plain floor"
        ]
    );
    assert!(map("@O^>", legend("")).warnings().is_empty());
    assert_eq!(
        map("@H=>", shipped("side-view")).warnings(),
        ["the level is a side view, and a route ignores gravity"]
    );
}

#[test]
fn the_examples_of_the_manual() {
    let example = |level: &str, rules| {
        report(load(&in_repository(&format!("examples/levels/{level}")), &shipped(rules)))
    };
    assert_eq!(example("crates.xsb", "legend").answer(), "softlock");
    assert_eq!(example("ice-cave.txt", "legend").answer(), "softlock");
    let cliffs = example("cliffs.txt", "side-view");
    assert_eq!(cliffs.answer(), "safe");
    assert!(cliffs.tour().unwrap().path().contains(&Some((1, 3).into())), "the boots are needed");
}
