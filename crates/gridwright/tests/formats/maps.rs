use gridwright::formats::{MapFormat, MapReader, Nav2};
use gridwright::{ErrorKind, Pos};
use rand::{RngExt, SeedableRng};

use crate::{assert_map_refused, assert_refused, walls};

#[test]
fn a_text_map_has_walls_floor_and_marks() {
    let map = MapReader::new().read(b"#S *\nE..E\n").unwrap();
    assert_eq!(crate::drawn(map.grid()), "#..#/....");
    assert_eq!(map.starts(), [Pos::new(1, 0)]);
    assert_eq!(map.goals(), [Pos::new(0, 1), Pos::new(3, 1)]);
}

#[test]
fn every_form_agrees_at_widths_around_a_word() {
    for width in [1, 7, 8, 9, 63, 64, 65, 128, 131] {
        let mut random = rand_pcg::Pcg64::seed_from_u64(width);
        let rows: Vec<Vec<bool>> =
            (0..3).map(|_| (0..width).map(|_| random.random()).collect()).collect();
        let write = |open: &str, wall: &str, between: &str, end: &str| {
            let row = |row: &Vec<bool>| {
                row.iter().map(|&w| if w { wall } else { open }).collect::<Vec<_>>().join(between)
            };
            rows.iter().map(row).collect::<Vec<_>>().join(end)
        };
        let forms = [
            write(".", "#", "", "\n"),
            write("0", "1", "", "\n"),
            write("0", "1", ",", "\n"),
            write("0", "1", " ", "\n"),
            format!("[[{}]]", write("0", "1", ",", "],[")),
            format!("type octile\nheight 3\nwidth {width}\nmap\n{}", write(".", "@", "", "\n")),
        ];
        for form in forms {
            assert_eq!(walls(&form), write(".", "#", "", "/"), "seed {width}");
        }
    }
}

#[test]
fn spaces_are_cells_unless_they_only_pad_a_dotted_map() {
    assert_eq!(walls("   \n # \nS E\n   \n"), ".../.#./.../...");
    assert_eq!(walls("S. \n.#.\n"), ".../.#.");
    assert_eq!(walls(" \n\nS.#  \n..E\n    \n"), "..#/...");
    assert_eq!(walls("#.# \n#.# \n"), "#.#/#.#");
    assert_map_refused("S.# \n..E \n", "line 1, column 4: every row ends in spaces");
    assert_map_refused("# #\n\n# #\n# #\n", "line 2, column 1: this blank line could be a row");
    assert_eq!(walls("# #\n\n# #\n\n###\n"), "#.#/#.#/###");
}

#[test]
fn a_bad_text_map_is_refused_with_its_place() {
    assert_map_refused("\n...\n..\n", "line 3, column 3: this row has 2 cells but the first has 3");
    assert_map_refused("...\n.é.\n", "line 2, column 2: 'é' is not a cell");
    assert_map_refused("###\n#1#\n###\n", "line 2, column 2: '1' is not a cell");
    assert_map_refused(" \n\n", "the map is empty");
}

#[test]
fn moving_ai_has_its_own_alphabet_and_no_marks() {
    let map = MapReader::new().read(b"type octile\nwidth 4\nheight 2\nmap\n@OTW\n.GSE\n").unwrap();
    assert_eq!(crate::drawn(map.grid()), "####/....");
    assert!(map.starts().is_empty() && map.goals().is_empty());
}

#[test]
fn moving_ai_rows_must_match_the_header() {
    let map = |rows: &str| format!("type octile\nheight 2\nwidth 2\nmap\n{rows}");
    assert_map_refused(map("..\n"), "line 5: the header gives a height of 2, but the rows end");
    assert_map_refused(map("..\n..\n..\n"), "line 7, column 1: the header gives a height of 2");
    assert_map_refused(map("..\n...\n"), "line 6, column 1: the header gives a width of 2");
    assert_map_refused(map("..\n.#\n"), "line 6, column 2: '#' is not a cell");
    assert_map_refused("type octile\nheight 2\nmap\n", "must give a height and a width");
    assert_map_refused("type octile\nheight -2\n", "\"-2\" is not a size");
    let huge = MapReader::new().read(b"type octile\nheight 900000\nwidth 900000\nmap\n");
    assert_eq!(huge.unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_given_format_overrides_the_content() {
    assert_refused(MapReader::new().format(MapFormat::Text).read(b"01\n"), "'0' is not a cell");
    assert_refused(MapReader::new().format(MapFormat::Text).read(b"\x93NUMPY"), "kind numbers");
    for name in ["text", "numbers", "movingai", "image", "ros", "editor"] {
        assert_eq!(name.to_uppercase().parse::<MapFormat>().unwrap().to_string(), name);
    }
}

#[test]
fn an_option_for_another_kind_of_map_is_refused() {
    assert_refused(MapReader::new().weights(true).read(b"..\n"), "--weights is for");
    assert_refused(MapReader::new().radius(1.0).read(b"00\n"), "--radius is for");
    assert_refused(MapReader::new().keepout("mask.yaml").read(b"00\n"), "--keepout is for");
    assert_refused(MapReader::new().inflation(1.0, 3.0).read(b".."), "--inflation is for");
    assert_refused(MapReader::new().speed("mask.yaml").read(b".."), "--speed is for");
    assert_refused(MapReader::new().unknown(true).read(b".."), "--unknown is for");
    assert_refused(MapReader::new().nav2(Nav2::Jazzy).read(b".."), "--nav2 is for");
    assert_refused(MapReader::new().as_played(true).read(b".."), "--as-played is for");
}

#[test]
fn other_binary_files_say_what_would_help() {
    assert_map_refused(b"\xFF\xD8\xFF\xE0", "save it as PNG or PGM");
    assert_map_refused(b"PK\x03\x04", "save a spreadsheet as CSV");
    assert_map_refused(b"\xFF\xFF\xFF", "save it as UTF-8");
    let missing = MapReader::new().load("no-such.map").unwrap_err();
    assert_eq!(missing.kind(), ErrorKind::Io(std::io::ErrorKind::NotFound));
    assert!(missing.to_string().starts_with("no-such.map: "));
}
