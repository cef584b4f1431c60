//! Arrows, tables of moves, links, and levels as they are played.

use gridwright::formats::{LevelRules, MapFile, MapReader};
use gridwright::{Heading, Pos, Result};

use crate::numbers::npy;
use crate::saved::as_people_save;
use crate::{among, assert_map_refused, assert_refused, drawn};

fn arrows(map: &MapFile) -> Vec<String> {
    map.grid().arrows().map(|(cell, heading)| format!("{cell} {heading}")).collect()
}

#[test]
fn arrows_have_two_spellings() {
    let korean = ("CP949", b"\xA1\xE7S\xA1\xE8#\n\xA1\xE9\xA1\xE6.E\n".to_vec());
    let texts = ["<S^#\nv>.E\n", "←S↑#\n↓→.E\n", "←S^#\nv→.E\n"];
    for (how, saved) in texts.into_iter().flat_map(as_people_save).chain([korean]) {
        let map = MapReader::new().read(&saved).expect(how);
        assert_eq!(arrows(&map), ["0,0 W", "2,0 N", "0,1 S", "1,1 E"], "{how}");
        assert_eq!((&*drawn(map.grid()), map.goals()), ("...#/....", &[Pos::new(3, 1)][..]));
    }
}

#[test]
fn a_bad_map_with_arrows_is_refused_with_its_place() {
    assert_map_refused("→→→\n←←\n", "line 2, column 3: this row has 2 cells but the first has 3");
    assert_map_refused("→→↗\n", "line 1, column 3: '↗' is not a cell");
    assert_map_refused("<v.\n.V.\n", "line 2, column 2: 'V' is not a cell");
    assert_map_refused("<map></map>", "<map> missing field `width`");
}

/// The map is 3 wide and 2 high.
fn with_moves(array: &[u8]) -> Result<MapFile> {
    among(&[("moves.npy", array)]).moves("moves.npy").read(b"...\n..#\n")
}

#[test]
fn moves_go_clockwise_from_north_in_either_order() {
    for headings in [&Heading::FOUR[..], &Heading::EIGHT] {
        let layers = headings.len() as u16;
        let factor = |layer: u16, y: u16, x: u16| 100 * layer + 10 * y + x;
        let by_rows = (0..layers * 6).map(|at| factor(at / 6, at / 3 % 2, at % 3));
        let by_columns =
            (0..layers * 6).map(|at| factor(at % layers, at / layers % 2, at / layers / 2));
        let shape = format!("({layers}, 2, 3)");
        for array in [
            npy(
                "'<f4'",
                "False",
                &shape,
                &Vec::from_iter(by_rows.flat_map(|n| f32::from(n).to_le_bytes())),
            ),
            npy("'>u2'", "True", &shape, &Vec::from_iter(by_columns.flat_map(u16::to_be_bytes))),
        ] {
            let map = with_moves(&array).unwrap();
            assert_eq!(map.grid().move_layers(), Some(headings.len()));
            assert_eq!(map.linked_files(), ["moves.npy"].map(std::path::PathBuf::from));
            for (layer, &heading) in (0..).zip(headings) {
                for (x, y) in (0..6).map(|at| (at % 3, at / 3)) {
                    let found = map.grid().move_factor(Pos::new(x.into(), y.into()), heading);
                    assert_eq!(found, f64::from(factor(layer, y, x)), "{x},{y} {heading}");
                }
            }
        }
    }
}

#[test]
fn a_bad_table_of_moves_is_refused_with_its_cause() {
    for shape in ["(2, 3, 4)", "(4, 3, 2)", "(2, 3)", "(4, 2, 3, 1)"] {
        let refusal = with_moves(&npy("'|u1'", "False", shape, &[1; 24]));
        assert_refused(refusal.clone(), &format!("moves.npy: the array has the shape {shape:?}"));
        assert_refused(refusal, "(4, 2, 3), or (8, 2, 3) with --diagonal");
    }
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        let factors = (0..24).flat_map(|at| if at == 10 { bad } else { 1.0 }.to_le_bytes());
        let refusal = with_moves(&npy("'<f4'", "False", "(4, 2, 3)", &Vec::from_iter(factors)));
        for part in ["moves.npy: ", "1,1", " E", &bad.to_string()] {
            assert_refused(refusal.clone(), part);
        }
    }
    assert_refused(with_moves(&npy("'|u1'", "False", "(4, 2, 3)", &[1; 23])), "takes 24 bytes");
    assert_refused(with_moves(b"1,1,1\n"), "moves.npy: this is not a whole .npy file");
}

fn links(table: impl AsRef<[u8]>, metres: bool) -> Result<Vec<String>> {
    let yaml = "image: map.pgm\nresolution: 0.5\norigin: [-1, 0, 0]\nnegate: 0\n\
                occupied_thresh: 0.6\nfree_thresh: 0.2\n";
    let files = among(&[("links.csv", table.as_ref()), ("map.pgm", b"P2 3 2 1 1 0 1 1 1 1")]);
    let map = files.links("links.csv").metres(metres).read(yaml.as_bytes())?;
    assert!(map.linked_files().contains(&"links.csv".into()));
    Ok(map.grid().links().map(|(from, to, cost)| format!("{from}>{to} {cost}")).collect())
}

#[test]
fn links_as_people_save_them() {
    let expected = ["0,0>2,0 1.5", "2,1>0,1 0"];
    for clean in [
        "0,0,2,0,1.5\n2,1,0,1,0\n",
        "Lifts\nCost;name;from_x;from_y;to_x;to_y\n1,5;east;0;0;2;0\n0;west;2;1;0;1\n",
    ] {
        for (how, saved) in as_people_save(clean) {
            assert_eq!(links(saved, false).unwrap(), expected, "{how}");
        }
    }
    assert_eq!(links("-0.9,0.6,0.3,0.9,1.5\n0,0,-1,0,0\n", true).unwrap(), expected);
    assert!(links("sx,sy,gx,gy,cost\n", false).unwrap().is_empty());
}

#[test]
fn a_bad_link_names_its_line() {
    for (row, cause) in [
        ("0,0,1,0,1", "the link's end 1,0 is on a wall"),
        ("3,0,0,0,1", "the link's start 3,0 is off the map"),
        ("0,0,2,0,-1", "the link from 0,0 to 2,0 costs -1"),
        ("0,0,2,0,nan", "the link from 0,0 to 2,0 costs NaN"),
        ("0,0,2,0", "expected 5 cells, sx,sy,gx,gy,cost, but found 4"),
    ] {
        assert_refused(
            links(format!("0,0,2,0,1\n\n{row}"), false),
            &format!("links.csv: line 3: {cause}"),
        );
    }
    assert_refused(links("-0.3,0.7,0,0,1", true), "line 1: the link's start -0.3,0.7 is on a wall");
    assert_refused(links("sx,sy,gx,gy\n0,0,2,0", false), "the header has no column cost");
    assert_refused(MapReader::new().metres(true).read(b".."), "--metres needs a ROS map");
}

#[test]
fn a_level_as_played_has_its_arrows_and_teleporters() {
    let tiled = br#"{"width":6,"height":1,"tilewidth":8,"tileheight":8,"layers":[],"tilesets":[]}"#;
    let read = |places: &str, as_played| {
        let rules: LevelRules = format!("version = 1\nplace = [{places}]").parse().unwrap();
        MapReader::new().rules(rules).as_played(as_played).read(tiled).unwrap()
    };
    let places = r#"{ at = [0, 0], is = "one-way", heading = "E" },
                    { at = [1, 0], is = "teleporter", to = [4, 0], both_ways = true }"#;
    let played = read(places, true);
    assert_eq!((arrows(&played), played.warnings()), (vec!["0,0 E".into()], &[][..]));
    let (left, right) = (Pos::new(1, 0), Pos::new(4, 0));
    assert_eq!(Vec::from_iter(played.grid().teleporters()), [(left, right), (right, left)]);

    let plain = read(places, false);
    assert_eq!(plain.grid().arrows().count() + plain.grid().teleporters().count(), 0);
    let warning =
        "the level has 1 one-way cell and 2 teleporters, taken for plain floor without --as-played";
    assert_eq!(plain.warnings(), [warning]);
    assert!(read("", false).warnings().is_empty());
}
