//! Packs of Sokoban levels.

use super::*;
use crate::assert_refused;
use crate::data::outside_data;
use crate::saved::as_people_save;

const FIRST: &str = "#####\n#@$.#\n#####\n";
const SECOND: &str = "  ####\n###* #\n# $ +#\n# ####\n#  #\n####\n";

fn pack(text: impl AsRef<[u8]>) -> Result<Vec<Result<Level>>> {
    Ok(LevelReader::new().sokoban(true).read(text.as_ref())?.levels().to_vec())
}

/// The size, the start and the shortest solution of each level.
#[track_caller]
fn shapes(text: impl AsRef<[u8]>) -> Vec<String> {
    let shape = |level: Result<Level>| {
        let steps = report(level.clone()).tour().map(|tour| tour.steps());
        let level = level.unwrap();
        format!("{}x{} {} {steps:?}", level.width(), level.height(), level.start().unwrap())
    };
    pack(text).unwrap().into_iter().map(shape).collect()
}

#[test]
fn each_character_has_its_meaning() {
    let expected = ["6x4 1,1 Some(7)"];
    assert_eq!(shapes("######\n#+$ *#\n#   ##\n#####"), ["6x4 1,1 Some(5)"]);
    for floor in [" ", "-", "_"] {
        assert_eq!(shapes("######\n#+ $ #\n#    #\n######".replace(' ', floor)), expected);
    }
    assert_eq!(shapes("######\n#P b #\n#    #\n######"), expected);
    assert_eq!(shapes("@$.#"), ["4x1 0,0 Some(1)"]);
}

#[test]
fn what_is_no_row_is_a_title_or_a_comment() {
    let clean = shapes(format!("{FIRST}\n{SECOND}"));
    assert_eq!(clean.len(), 2);
    for between in [
        "; 2",
        "Level 2",
        "2",
        "#2",
        "# Level 2",
        "### Level 2 ###",
        "## 2 ##",
        "'Duh!'",
        "-----",
        "*****",
        "...",
        " ",
        "Title: #1 @ $5\nAuthor: 이",
        "\n########\n",
        "\n#######\n#  2  #\n#######\n",
        "Comment:\n#####\n#@$ #\nComment-End:",
        "Solution\nrrUUlld3R",
    ] {
        let text = format!("{between}\n{FIRST}{between}\n{SECOND}{between}\n");
        assert_eq!(shapes(text), clean, "{between}");
    }
}

#[test]
fn a_row_within_a_level_needs_no_wall() {
    assert_eq!(shapes("#####\n#@$.#\n-\n#####"), ["5x4 1,1 Some(1)"]);
    assert_eq!(shapes("\t#####\n\t#@$.#\n\t#####"), shapes(FIRST));
}

#[test]
fn a_broken_level_names_its_place_and_spoils_no_other() {
    for (level, cause) in [
        ("#####\n# $.#\n#####", "line 5: level 2: there is no player"),
        ("#####\n#@$+#\n#####", "line 6, column 4: level 2: a level has one player"),
        ("#####\n#@$.#\n# x #\n#####", "line 7, column 3: level 2: 'x' is not a cell"),
        ("#####\n#@$x#\n#####", "line 6, column 4: level 2: 'x' is not a cell"),
        ("#####\n#@$.#\n#\t#\n#####", r"line 7, column 2: level 2: '\t' is not a cell"),
        ("#######\n#@$.###\n#$  .# ;\n#######", "line 7, column 8: level 2: ';' is not a cell"),
        ("#######\n#@$.###\n#$xxx.#\n#######", "line 7, column 3: level 2: 'x' is not a cell"),
        ("5#|#@$.#|5#", "line 5: level 2: this row is run-length encoded"),
        ("7#\n#@$2-.#\n7#", "line 5: level 2: this row is run-length encoded"),
    ] {
        let levels = pack(format!("{FIRST}\n{level}\n\n{FIRST}")).unwrap();
        assert_eq!(
            Vec::from_iter(levels.iter().map(Result::is_ok)),
            [true, false, true],
            "{level}"
        );
        assert_refused(levels[1].clone(), cause);
    }
    assert_refused(pack("; only words\n"), "the file has no Sokoban level");
}

#[test]
fn a_level_that_walls_do_not_enclose_gets_a_warning() {
    let warnings = |text: &str| {
        LevelReader::new().sokoban(true).read(text.as_bytes()).unwrap().warnings().concat()
    };
    assert_eq!(warnings(&format!("{FIRST}\n{SECOND}\n*####\n#@$.#\n#####")), "");
    let cut = warnings(&format!("{FIRST}\n#######\n#@$ . #\nx $  .#\n#######"));
    assert!(cut.starts_with("walls do not enclose level 2 on line 5;"), "{cut}");
    assert!(warnings("####### One\n#@$ . #\n#######").contains("enclose the level on line 2;"));
}

#[test]
fn a_title_may_be_in_any_encoding() {
    assert_eq!(shapes([b"Title: caf\xE9\n", FIRST.as_bytes()].concat()), shapes(FIRST));
}

#[test]
fn the_ending_makes_a_file_a_pack_whatever_the_rules() {
    let text = format!("{FIRST}\n{SECOND}");
    for name in ["a.xsb", "a.sok", "A.SOK"] {
        let reader = LevelReader::new().rules(shipped("legend")).level("2");
        let file = reader.load(saved("packs", &[(name, &text)])).unwrap();
        let [Ok(level)] = file.levels() else { panic!("expected one level") };
        assert_eq!((level.name(), level.start()), (Some("2"), Some((4, 2).into())));
    }
    assert_refused(LevelReader::new().load(saved("packs", &[("a.txt", &text)])), "line");
}

#[test]
fn packs_as_people_save_them() {
    let clean = format!("; 1\n{FIRST}\n; 2\n{SECOND}");
    // An empty line ends a level.
    let keeps_lines = |(how, _): &(&str, _)| !["doubled lines", "CR CR LF"].contains(how);
    for (how, saved) in as_people_save(&clean).into_iter().filter(keeps_lines) {
        assert_eq!(shapes(saved), shapes(&clean), "{how}");
    }
}

#[test]
fn published_packs_are_read_whole() {
    for (name, count, first) in
        [("microban_155.xsb", 155, (6, 7)), ("boxoban-hard-000.txt", 1000, (10, 10))]
    {
        let Some(path) = outside_data(&format!("sokoban/{name}")) else { return };
        let file = LevelReader::new().sokoban(true).load(path).unwrap();
        assert!(file.warnings().is_empty(), "{:?}", file.warnings());
        let levels = Vec::from_iter(file.levels().iter().map(|level| level.as_ref().unwrap()));
        assert_eq!((levels.len(), (levels[0].width(), levels[0].height())), (count, first));
    }
}
