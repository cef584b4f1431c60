use std::path::PathBuf;

use gridwright::Pos;
use gridwright::formats::{MapFile, MapReader};
use rand::{RngExt, SeedableRng};

use crate::{among, assert_map_refused, assert_refused, drawn};

const USUAL: &str =
    "resolution: 0.05\norigin: [-1, 2, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n";

/// Writes a description, and its image beside it.
fn write(name: &str, keys: &str, image: impl AsRef<[u8]>) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("ros");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join(format!("{name}.image")), image).unwrap();
    let path = folder.join(format!("{name}.yaml"));
    std::fs::write(&path, format!("image: {name}.image\n{keys}")).unwrap();
    path
}

fn load(name: &str, keys: &str, image: impl AsRef<[u8]>) -> MapFile {
    MapReader::new().load(write(name, keys, image)).unwrap()
}

#[test]
fn each_mode_has_its_own_thresholds() {
    // Occupancies of 0, exactly 0.2, just above that, just below 0.6, exactly 0.6, and 1.
    let greys = "P2 6 1 255 255 204 203 103 102 0";
    let walls = |keys: &str| drawn(load("modes", keys, greys).grid());
    assert_eq!(walls(USUAL), "..####");
    assert_eq!(walls(&format!("{USUAL}mode: Scale")), "....##");
    assert_eq!(walls(&USUAL.replace("negate: 0", "negate: true")), "#####.");
    let raw = load("raw", &format!("{USUAL}mode: raw"), "P2 5 1 255 0 99 100 101 255");
    assert_eq!(drawn(raw.grid()), "..###");
}

#[test]
fn a_pixel_that_is_not_opaque_is_unknown() {
    let image = crate::images::png(
        2,
        png::ColorType::GrayscaleAlpha,
        png::BitDepth::Eight,
        &[255, 255, 255, 254],
    );
    assert_eq!(drawn(load("alpha", USUAL, image).grid()), ".#");
}

#[test]
fn metres_count_from_the_lower_left_corner() {
    let frame = load("frame", USUAL, format!("P2 4 2 1 {}", "1 ".repeat(8))).frame().unwrap();
    assert_eq!(frame.cell((-1.0, 2.0)).unwrap(), Pos::new(0, 1));
    assert_eq!(frame.cell((-0.85, 2.05)).unwrap(), Pos::new(3, 0));
    assert_eq!(frame.centre(Pos::new(3, 0)), (-0.825, 2.075));
    assert_refused(frame.cell((-0.8, 2.0)), "x is from -1 to -0.8 metres and y from 2 to 2.1");
    assert_refused(frame.cell((f64::NAN, 2.0)), "off the map");
}

#[test]
fn a_radius_closes_what_measuring_every_pair_would() {
    for seed in 0..60 {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        let (width, height) = (random.random_range(1..80i64), random.random_range(1..20i64));
        let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let walls: Vec<_> = cells().filter(|_| random.random_bool(0.01)).collect();
        let image: String =
            cells().map(|cell| if walls.contains(&cell) { " 0" } else { " 1" }).collect();
        let path = write("radius", USUAL, format!("P2 {width} {height} 1{image}"));
        let centimetres = if seed == 0 { 1 << 30 } else { random.random_range(0..40i64) };
        let map = MapReader::new().radius(centimetres as f64 / 100.0).load(path).unwrap();
        for (x, y) in cells() {
            let near = |&(wx, wy): &(i64, i64)| {
                25 * ((wx - x).pow(2) + (wy - y).pow(2)) <= centimetres.pow(2)
            };
            let open = map.grid().is_open(Pos::new(x as u32, y as u32));
            assert_eq!(open, !walls.iter().any(near), "seed {seed}, cell {x},{y}");
        }
    }
}

#[test]
fn a_mask_is_placed_by_its_own_frame_and_is_not_widened() {
    let map = write("floor", USUAL, format!("P2 8 3 1 {}", "1 ".repeat(24)));
    // Cells twice as wide, one map cell to the right: forbidden, unknown, forbidden.
    let keys = USUAL.replace("0.05", "0.1").replace("[-1,", "[-0.95,");
    let mask = write("mask", &keys, "P2 3 1 255 0 150 0");
    let map = MapReader::new().keepout(&mask).radius(0.1).load(map).unwrap();
    assert_eq!(drawn(map.grid()), "......../.##..##./.##..##.");
    assert_eq!(map.linked_files().len(), 3);
}

#[test]
fn any_style_of_yaml_is_read() {
    let keys = "# a comment\nextra: {origin: [9], list: [[1], 2]}\nresolution:\t'0.5'\norigin:\n  - 1\n  - 2 # y\n  - 3\n\
                negate: no\noccupied_thresh: .65\nfree_thresh: 2e-1\n";
    let frame = load("styles", keys, "P2 1 1 1 1").frame().unwrap();
    assert_eq!((frame.origin(), frame.resolution()), ([1.0, 2.0, 3.0], 0.5));
}

#[test]
fn a_bad_description_is_refused_with_its_place() {
    let with = |from: &str, to: &str| format!("image: absent.pgm\n{}", USUAL.replace(from, to));
    for (from, to, line, cause) in [
        ("negate: 0\n", "", 1, "missing field `negate`"),
        (", 0]", "]", 3, "expected an array of length 3"),
        ("0.05", "5 cm", 2, "\"5 cm\" is not a number"),
        ("0.6", "nan", 5, "\"nan\" is not a number"),
        ("negate: 0", "negate: 0.5", 4, "\"0.5\" is not 0 or 1"),
        ("negate: 0", "negate: 0\nnegate: 1", 5, "duplicate mapping key `negate`"),
        ("negate: 0", "negate: 0\nmode: binary", 5, "\"binary\" is not trinary, scale or raw"),
        ("negate: 0", "negate: 0\nmode:", 5, "is not trinary, scale or raw"),
        ("0]", "0", 4, "not valid YAML"),
    ] {
        let refusal = MapReader::new().read(with(from, to).as_bytes());
        assert_eq!(refusal.as_ref().unwrap_err().line(), Some(line), "{to}");
        assert_refused(refusal, cause);
    }
    let doubling = |level| format!("a{}: &a{0} [*a{level}, *a{level}]\n", level + 1);
    let swollen =
        format!("{}a0: &a0 x\n{}", with("", ""), (0..40).map(doubling).collect::<String>());
    assert_map_refused(swollen, "too large or too complex");
    assert_map_refused(format!("image:\n{USUAL}"), "needs a file name");
    assert_map_refused(with("", ""), "absent.pgm: cannot be read");
    let flat = write("flat", &USUAL.replace("0.05", "0"), "P2 1 1 1 1");
    assert_refused(MapReader::new().load(&flat), "flat.yaml: the resolution is 0.0");
    assert_refused(MapReader::new().radius(-1.0).load(&flat), "the radius is -1");
}

#[test]
fn every_file_comes_from_the_resolver() {
    let [map, mask] = ["a.bmp", "b.pgm"].map(|image| format!("image: {image}\n{USUAL}"));
    let reader = among(&[
        ("site/map.yaml", map.as_bytes()),
        ("site/a.bmp", &crate::images::bmp(&[&[0, 205, 255, 150]])),
        ("masks/mask.yaml", mask.as_bytes()),
        ("masks/b.pgm", b"P2 4 1 1 1 1 0 1"),
    ]);
    let file = reader.clone().keepout("masks/mask.yaml").load("site/map.yaml").unwrap();
    assert_eq!(drawn(file.grid()), "#.##");
    assert_eq!(
        file.linked_files(),
        ["site/a.bmp", "masks/mask.yaml", "masks/b.pgm"].map(PathBuf::from)
    );
    assert!(file.warnings().is_empty());
    let on_disk = crate::parsers::in_repository("examples/maps/yard.txt");
    assert_refused(reader.load(on_disk), "yard.txt: cannot be read");
}

#[test]
fn a_name_is_taken_as_written_before_it_is_tidied() {
    let reader = among(&[("1\u{3000}F.pgm", b"P2 2 1 1 0 1"), ("1 F.pgm", b"P2 2 1 1 1 0")]);
    let read = |name: &str| reader.read(format!("image: {name}\n{USUAL}").as_bytes());
    assert_eq!(drawn(read("1\u{3000}F.pgm").unwrap().grid()), "#.");
    assert_eq!(drawn(read("1\u{A0}F.pgm\u{A0}").unwrap().grid()), ".#");
    assert_refused(read("2\u{3000}F.pgm"), "2\u{3000}F.pgm: cannot be read");
}

#[test]
fn a_mode_is_found_in_pasted_or_unusual_yaml() {
    let reader = among(&[("a.pgm", b"P2 2 1 255 0 150")]);
    for ending in [
        "\u{200B}mode: scale",
        "mode\u{A0}: scale",
        "mode: !!str scale\nnote: .inf\nnote: again\n---\nmode: raw",
        "chosen: &chosen scale\nmode: *chosen",
    ] {
        let map = reader.read(format!("image: a.pgm\n{USUAL}{ending}").as_bytes()).unwrap();
        assert_eq!(drawn(map.grid()), "#.", "{ending}");
    }
}

#[test]
fn control_characters_may_stand_in_comments_and_names() {
    let reader = among(&[("a\u{92}.pgm", b"P2 2 1 1 0 1")]);
    let text = format!("# \u{1B}[0m\u{C}\nimage: a\u{92}.pgm # \u{7F}\n{USUAL}note: a\u{8}b");
    assert_eq!(drawn(reader.read(text.as_bytes()).unwrap().grid()), "#.");
}
