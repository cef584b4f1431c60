//! Files that ask for absurd amounts of work are refused before it is done.

use gridwright::ErrorKind;

use super::tiled::{packed, packed_layer};
use super::*;
use crate::assert_refused;

#[test]
fn absurd_sizes() {
    let far = object("Wall", (99_999_999, 99_999_999), "", &[]);
    let line = r#"<object type="Wall"><polyline points="0,0 1e15,1e15"/></object>"#;
    let sheet = r#"<object type="Wall" width="64000" height="64000"/>"#;
    let exits = r#"<object type="Exit" width="64000" height="64000"/>"#;
    for map in [
        tmx(900_000, 900_000, ""),
        tmx(1, 1, &packed_layer(900_000, 900_000, "zlib", "")),
        tmx(1, 1, &packed_layer(u64::MAX, 2, "zlib", "")),
        tmx(1, 1, &far).replace("<map ", r#"<map infinite="1" "#),
        tmx(1, 1, &format!("<objectgroup>{line}</objectgroup>")),
        tmx(4000, 4000, &format!("<objectgroup>{}</objectgroup>", sheet.repeat(1000))),
        tmx(4000, 4000, &format!("<objectgroup>{exits}</objectgroup>")),
        r#"{"levels": [{"identifier": "A", "pxWid": 1e9, "pxHei": 1e300}]}"#.into(),
    ] {
        let error = read(&map, &game()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    }
}

#[test]
fn a_layer_is_unpacked_no_further_than_its_size() {
    for compression in ["zlib", "gzip", "zstd"] {
        // The damage at the end would be reported if the reader came to it.
        let mut data = packed(&vec![2; 1 << 20], compression);
        data.truncate((data.len() - 16) / 4 * 4);
        let map = tmx(2, 1, &packed_layer(2, 1, compression, &data));
        assert_refused(read(map, &game()), "more than the 2 tiles");
    }
}

#[test]
fn deep_nesting() {
    const DEEP: usize = 500_000;
    let groups = "<group>".repeat(DEEP) + &"</group>".repeat(DEEP);
    assert_refused(read(tmx(1, 1, &groups), &game()), "nested 64 deep");
    for start in [r#"{"layers":"#, r#"{"levels":"#, r#"{"other":"#] {
        assert_refused(read(start.to_owned() + &"[".repeat(DEEP), &game()), "JSON");
    }
    let groups = r#"{"layers":["#.repeat(DEEP / 10) + &"]}".repeat(DEEP / 10);
    assert_refused(read(groups, &game()), "recursion limit");
    for brackets in ["[", "{a="] {
        let rules = format!("version = 1\nholding = {}", brackets.repeat(DEEP / 2));
        assert_refused(rules.parse::<LevelRules>(), "line 2");
    }
}

#[test]
fn entities_of_xml_are_not_expanded() {
    let map = tmx(1, 1, &csv_layer("L", 1, 1, "&b;"));
    let map = format!(r#"<!DOCTYPE map [<!ENTITY a "2"><!ENTITY b "&a;&a;">]>{map}"#);
    assert_refused(read(map, &game()), "the XML is broken");
}

#[test]
fn elements_are_counted_before_they_are_parsed() {
    // The parser would stop at the first, which has no name.
    let map = tmx(1, 1, &format!("< />{}", "<a/>".repeat(1 << 21)));
    assert_refused(read(map, &game()), "limit of 2097152 elements");
}

#[test]
fn a_tag_has_few_attributes() {
    let attributes = |count| (0..count).map(|index| format!(" a{index}='>'")).collect::<String>();
    let map = |count| tmx(1, 1, &format!("<other{}/>", attributes(count)));
    assert_eq!(walls(&map(64), &game()), ".");
    assert_refused(read(map(65), &game()), "64 attributes");
}

#[test]
fn a_file_that_names_itself_or_a_folder() {
    for (source, cause) in [("a.tmx", "expected a Tiled <tileset>"), (".", "not an ordinary file")]
    {
        let map = tmx(1, 1, &format!(r#"<tileset firstgid="9" source="{source}"/>"#));
        assert_refused(load(&saved("loop", &[("a.tmx", &map)]), &game()), cause);
    }
}
