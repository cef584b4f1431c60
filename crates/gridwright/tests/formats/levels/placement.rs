//! A piece lies where Tiled draws it.

use serde_json::json;

use super::*;

fn all_walls() -> LevelRules {
    rules("[[rule]]\nis = 'wall'")
}

/// A map of 4 × 3 cells with one tileset, whose tiles are the size of a cell unless `tileset` says not.
fn map(grid: [u32; 2], tileset: &str, layers: &str) -> String {
    let orientation = if grid[0] == grid[1] { "orthogonal" } else { "isometric" };
    let size = format!(r#"tilewidth="{}" tileheight="{}""#, grid[0], grid[1]);
    let tile_size = if tileset.contains("tilewidth") { "" } else { &size };
    format!(
        r#"<map orientation="{orientation}" width="4" height="3" {size}>
<tileset firstgid="1" name="set" {tile_size} {tileset}</tileset>{layers}</map>"#
    )
}

const SQUARE: [u32; 2] = [16, 16];
const DIAMOND: [u32; 2] = [64, 32];

fn objects(object: &str) -> String {
    format!("<objectgroup><object {object}</object></objectgroup>")
}

/// One tile, at 1,1.
fn one_tile(attributes: &str) -> String {
    csv_layer("L", 4, 3, "0,0,0,0, 0,1,0,0, 0,0,0,0")
        .replace("name=", &format!("{attributes} name="))
}

#[test]
fn a_tile_object_covers_its_picture() {
    let collection = r#"tilewidth="64" tileheight="64"><tile id="0"><image source="a" width="16" height="32"/></tile>
<tile id="1" width="32" height="16"><image source="a" width="64" height="64"/></tile>"#;
    let fit = r#"fillmode="preserve-aspect-fit">"#;
    let right = r#"><tileoffset x="16"/>"#;
    for (tileset, object, expected) in [
        (r#"><tileoffset x="16" y="-16"/>"#, r#"gid="1" x="0" y="48">"#, "..../.#../...."),
        (right, r#"gid="1" x="0" y="16" width="32" height="16">"#, "..##/..../...."),
        (right, r#"gid="1" x="0" y="0" rotation="90">"#, "..../#.../...."),
        (r#"objectalignment="topright">"#, r#"gid="1" x="32" y="32">"#, "..../..../.#.."),
        (collection, r#"gid="1" x="16" y="48">"#, "..../.#../.#.."),
        (collection, r#"gid="2" x="16" y="48" width="0" height="0">"#, "..../..../.##."),
        (fit, r#"gid="1" x="0" y="16" width="48" height="16">"#, ".#../..../...."),
        (">", r#"gid="536870913" x="0" y="48" width="32" height="16">"#, "..../#.../#..."),
    ] {
        let map = map(SQUARE, tileset, &objects(object));
        assert_eq!(walls(&map, &all_walls()), expected, "{map}");
    }
}

#[test]
fn a_tile_in_a_layer_takes_one_cell() {
    let tall = r#"tilewidth="16" tileheight="48"><tileoffset y="16"/>"#;
    let shrunk = r#"tilewidth="64" tileheight="64" tilerendersize="grid"><tileoffset x="64"/>"#;
    let block = r#"tilewidth="64" tileheight="64"><tileoffset y="16"/>"#;
    for (grid, tileset, layer, expected, is_doubted) in [
        (SQUARE, r#"><tileoffset x="32" y="-16"/>"#, "", "...#/..../....", false),
        (SQUARE, r#"><tileoffset y="4"/>"#, "", "..../.#../....", false),
        (SQUARE, tall, "", "..../.#../....", true),
        (SQUARE, shrunk, "", "..../..#./....", false),
        (SQUARE, ">", r#"x="2" y="1""#, "..../..../...#", false),
        (DIAMOND, block, "", "..../.#../....", false),
        (DIAMOND, r#"><tileoffset x="-32" y="16"/>"#, "", "..../..../.#..", false),
        (DIAMOND, ">", r#"offsetx="32" offsety="16""#, "..../..#./....", false),
        (DIAMOND, ">", r#"offsety="-32""#, "#.../..../....", false),
    ] {
        let map = map(grid, tileset, &one_tile(layer));
        assert_eq!(walls(&map, &all_walls()), expected, "{map}");
        assert_eq!(
            warnings(&map, "is = 'wall'").contains("larger than a cell"),
            is_doubted,
            "{map}"
        );
    }
}

#[test]
fn pictures_and_text_stand_upright_on_an_isometric_map() {
    let block = r#"tilewidth="64" tileheight="64"><tileoffset y="16"/>"#;
    for (tileset, object, expected) in [
        (">", r#"gid="1" x="64" y="64">"#, "..../.#../...."),
        (block, r#"gid="1" x="64" y="64">"#, "..../.#../...."),
        (r#"objectalignment="top">"#, r#"gid="1" x="64" y="64">"#, "..../..../..#."),
        (r#"objectalignment="center">"#, r#"gid="1" x="48" y="48">"#, "..../.#../...."),
        (r#"><tileoffset x="32" y="16"/>"#, r#"gid="1" x="64" y="64">"#, "..../..#./...."),
        (">", r#"x="32" y="0" width="96" height="32">"#, ".###/..../...."),
        // Level on the screen, so along the map's other diagonal.
        (">", r#"x="0" y="80" width="176" height="16"><text>Hi</text>"#, "..#./.#../#..."),
        // From the foot of the screen to its left, a length counts half.
        (">", r#"x="80" y="16" rotation="90"><polyline points="0,0 62,62"/>"#, ".##./.#../...."),
    ] {
        let map = map(DIAMOND, tileset, &objects(object));
        assert_eq!(walls(&map, &all_walls()), expected, "{map}");
    }
}

#[test]
fn a_flip_on_an_isometric_map_is_on_the_screen() {
    let (across, down) = (1u32 << 31, 1 << 30);
    // The tile points east, and lies between the player and the exit.
    for (flags, player, exit) in [
        (0, (0, 1), (2, 1)),
        (across, (1, 0), (1, 2)),
        (down, (1, 2), (1, 0)),
        (across | down, (2, 1), (0, 1)),
    ] {
        let mut ids = [1; 9];
        ids[4] = 3 | flags;
        [player, exit].iter().for_each(|&(x, y)| ids[(3 * y + x) as usize] = 2);
        let layer = csv_layer("L", 3, 3, &ids.map(|id| id.to_string()).join(","));
        let layers = layer + &object("Player", player, "", &[]) + &object("Exit", exit, "", &[]);
        let map = tmx(3, 3, &layers).replace("orthogonal", "isometric");
        assert_eq!(report(read(map, &game())).tour().map(|tour| tour.steps()), Some(2), "{flags}");
    }
}

#[test]
fn round_thin_and_empty_shapes() {
    for (object, expected) in [
        (r#"x="0" y="7" width="64" height="34"><capsule/>"#, ".##./####/.##."),
        (r#"x="0" y="0" width="64" height="16"><capsule/>"#, "####/..../...."),
        (r#"x="0" y="17" width="64" height="4"><ellipse/>"#, "..../####/...."),
        (r#"x="0" y="0"><polygon points="1,1 64,1 64,4 4,4 4,48 1,48"/>"#, "####/#.../#..."),
        (r#"x="0" y="10" width="70" height="2" rotation="10">"#, "##../..##/...."),
        (r#"x="20" y="20" width="40" height="40"><point/>"#, "..../.#../...."),
    ] {
        assert_eq!(walls(&map(SQUARE, ">", &objects(object)), &all_walls()), expected, "{object}");
    }
}

#[test]
fn a_polygon_covers_what_the_same_rectangle_does() {
    let steps = || (0..48).step_by(5);
    for (x, y) in steps().flat_map(|x| steps().map(move |y| (x, y))) {
        for (width, height) in [(60, 3), (3, 40), (3, 3), (20, 12), (33, 21)] {
            let points = format!("0,0 {width},0 {width},{height} 0,{height}");
            let [rectangle, polygon] = [
                format!(r#"x="{x}.5" y="{y}.5" width="{width}" height="{height}">"#),
                format!(r#"x="{x}.5" y="{y}.5"><polygon points="{points}"/>"#),
            ]
            .map(|object| walls(&map(SQUARE, ">", &objects(&object)), &all_walls()));
            assert_eq!(polygon, rectangle, "{width} × {height} at {x},{y}");
        }
    }
}

#[test]
fn json_places_things_as_xml_does() {
    let tileset = json!({
        "firstgid": 1, "tilewidth": 64, "tileheight": 64, "tileoffset": {"x": 48, "y": 0},
        "tiles": [{"id": 0, "image": "a.png", "imagewidth": 16, "imageheight": 16}],
    });
    let objects = json!([
        {"gid": 1, "x": 0, "y": 16},
        {"capsule": true, "x": 0, "y": 7, "width": 64, "height": 34},
        {"point": true, "x": 0, "y": 0, "width": 64, "height": 64},
    ]);
    let map = json!({
        "width": 4, "height": 3, "tilewidth": 16, "tileheight": 16,
        "tilesets": [tileset], "layers": [{"objects": objects}],
    });
    assert_eq!(walls(&map.to_string(), &all_walls()), "####/####/.##.");
}

#[test]
fn an_object_may_replace_the_shape_of_its_template() {
    let template = r#"<template><object width="64" height="48"><polygon points="0,0 9,0 0,9"/></object></template>"#;
    let map = map(SQUARE, ">", &objects(r#"template="t.tx"><ellipse/>"#));
    let path = saved("reshaped", &[("a.tmx", &map), ("t.tx", template)]);
    let file = MapReader::new().rules(all_walls()).load(path).unwrap();
    assert_eq!(crate::drawn(file.grid()), ".##./####/.##.");
}

#[test]
fn what_is_not_read_is_said_unless_it_is_ignored() {
    let shapes = r#"><tile id="0"><objectgroup><object width="4"/></objectgroup></tile>"#;
    let image = r#"<imagelayer name="Sky"><image source="sky.png"/></imagelayer>"#;
    let group = format!(r#"<group name="Far" parallaxy="0.5">{}</group>"#, one_tile(""));
    for (tileset, layers, expected) in [
        (shapes, &*one_tile(""), r#"tileset "set" has collision shapes"#),
        (r#"source="lost.tsx">"#, &one_tile(""), r#"tileset "lost" cannot be read"#),
        (">", image, r#"layer "Sky" is an image"#),
        (">", &group, r#"layer "Far/L" scrolls with parallax"#),
    ] {
        let map = map(SQUARE, tileset, layers);
        let said = warnings(&map, "is = 'wall'");
        assert!(said.starts_with(expected) && said.lines().count() == 1, "{said}");
        assert_eq!(warnings(&map, "is = 'ignore'"), "");
    }
}
