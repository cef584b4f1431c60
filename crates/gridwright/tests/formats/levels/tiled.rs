//! Tiled's encodings, layers, objects and linked files.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::json;

use super::*;
use crate::assert_refused;

const IDS: [u32; 6] = [1, 2, 0, 2, 1, 1 | 1 << 31];
const WALLS: &str = "#../.##";

pub fn packed(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => {
            let level = ruzstd::encoding::CompressionLevel::Fastest;
            out = ruzstd::encoding::compress_to_vec(&bytes[..], level);
        }
        _ => out = bytes,
    }
    STANDARD.encode(out)
}

pub fn packed_layer(width: u64, height: u64, compression: &str, data: &str) -> String {
    format!(
        r#"<layer name="L" width="{width}" height="{height}"><data encoding="base64" compression="{compression}"> {data} </data></layer>"#
    )
}

fn tmj(is_infinite: bool, layers: serde_json::Value) -> String {
    let tiles = json!([{"id": 0, "type": "Wall"}, {"id": 1, "type": "Floor"}]);
    json!({
        "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16, "infinite": is_infinite,
        "tilesets": [{"firstgid": 1, "name": "set", "tiles": tiles}], "layers": layers,
    })
    .to_string()
}

#[test]
fn every_encoding_gives_the_same_walls() {
    let csv = IDS.map(|id| id.to_string()).join(",");
    let elements = IDS.map(|id| format!(r#"<tile gid="{id}"/>"#).replace(r#" gid="0""#, ""));
    let elements = elements.concat();
    let mut maps = vec![
        tmx(3, 2, &csv_layer("L", 3, 2, &csv)),
        tmx(3, 2, &format!(r#"<layer width="3" height="2"><data>{elements}</data></layer>"#)),
        tmj(false, json!([{"width": 3, "height": 2, "data": IDS}])),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&IDS, compression);
        maps.push(tmx(3, 2, &packed_layer(3, 2, compression, &data)));
        let layer = json!({"width": 3, "height": 2, "compression": compression, "data": data});
        maps.push(tmj(false, json!([layer])));
    }
    maps.iter().for_each(|map| assert_eq!(walls(map, &game()), WALLS, "{map}"));
}

#[test]
fn an_infinite_map_reaches_as_far_as_its_contents() {
    let chunk = |x, y, ids| json!({"x": x, "y": y, "width": 2, "height": 1, "data": ids});
    let map = tmj(true, json!([{"chunks": [chunk(-2, -1, [0, 1]), chunk(0, 1, [2, 1])]}]));
    assert_eq!(walls(&map, &game()), "#../.../..#");

    let chunk = r#"<chunk x="-2" y="0" width="2" height="1">2,1</chunk>"#;
    let layer = format!(r#"<layer name="L"><data encoding="csv">{chunk}</data></layer>"#);
    let things = object("Player", (-2, 0), "", &[]) + &object("Treasure", (1, 0), "", &[]);
    let map = tmx(30, 20, &(layer + &things)).replace("<map ", r#"<map infinite="1" "#);
    assert_eq!(walls(&map, &game()), ".#..");
    assert_eq!(
        report(read(&map, &game())).summary(),
        "No way leads to the Treasure at 3,0 (1,0 in the editor), even with every door open."
    );
}

#[test]
fn groups_pass_on_their_names_and_offsets() {
    let inner = format!(r#"<group name="In" offsetx="16">{}</group>"#, csv_layer("L", 1, 1, "2"));
    let map = tmx(3, 2, &format!(r#"<group name="Out" offsetx="16" offsety="16">{inner}</group>"#));
    for layer in ["L", "In", "Out", "Out/In/L", "Out/*"] {
        let rules = rules(&format!("[[rule]]\nlayer = '{layer}'\nis = 'wall'"));
        assert_eq!(walls(&map, &rules), ".../..#", "{layer}");
    }
}

#[test]
fn shapes_cover_the_cells_whose_centres_they_hold() {
    for (attributes, inside, expected) in [
        (r#"x="16" y="0" width="32" height="30""#, "", ".##./.##./...."),
        (r#"x="20" y="20" width="2" height="2""#, "", "..../.#../...."),
        (r#"x="50" y="5""#, "<point/>", "...#/..../...."),
        (r#"x="32" y="0" width="48" height="16" rotation="90""#, "", ".#../.#../.#.."),
        (r#"x="0" y="0" width="64" height="48""#, "<ellipse/>", ".##./####/.##."),
        (r#"x="0" y="0""#, r#"<polygon points="0,0 50,0 0,50"/>"#, "###./##../#..."),
        (r#"x="8" y="8""#, r#"<polyline points="0,0 32,0 32,32"/>"#, "###./..#./..#."),
        (r#"gid="2" x="16" y="32" width="16" height="32""#, "", ".#../.#../...."),
        (r#"x="-99" y="32" width="999" height="999""#, "", "..../..../####"),
    ] {
        let object = format!(r#"<object type="Wall" {attributes}>{inside}</object>"#);
        let map = tmx(4, 3, &format!("<objectgroup>{object}</objectgroup>"));
        assert_eq!(walls(&map, &game()), expected, "{object}");
    }
}

#[test]
fn a_flipped_tile_points_another_way() {
    let (across, down, transposed) = (1u32 << 31, 1 << 30, 1 << 29);
    // The player starts above the tile or left of it, and the exit is opposite.
    let passes = |flags: u32, (width, height): (u64, u64)| {
        let layer = csv_layer("L", width, height, &format!("2,{},2", 3 | flags));
        let far = (width as i32 - 1, height as i32 - 1);
        let things = object("Player", (0, 0), "", &[]) + &object("Exit", far, "", &[]);
        report(read(tmx(width, height, &(layer + &things)), &game())).tour().is_some()
    };
    assert!(passes(0, (3, 1)) && passes(down, (3, 1)) && !passes(across, (3, 1)));
    assert!(passes(transposed, (1, 3)) && passes(transposed | across, (1, 3)));
    assert!(!passes(transposed | down, (1, 3)) && !passes(0, (1, 3)));
}

#[test]
fn templates_and_tilesets_are_found_from_the_file_that_names_them() {
    let things = r#"<objectgroup><object template="../parts/key.tx" x="16" y="16"/>
<object template="../parts/key.tx" x="32" y="16"><properties><property name="key" value="iron"/></properties></object>
<object template="..\parts\door.tj" x="48" y="0"/></objectgroup>"#;
    let key =
        r#"<template><tileset firstgid="7" source="sets/items.tsj"/><object gid="8"/></template>"#;
    let properties = json!([{"name": "key", "type": "string", "value": "brass"}]);
    let door =
        json!({"object": {"type": "Door", "width": 16, "height": 16, "properties": properties}});
    let tiles = json!([{"id": 1, "type": "Key", "properties": properties}]);
    let items = json!({"name": "items", "tilewidth": 16, "tileheight": 16, "tiles": tiles});
    let path = saved(
        "templates",
        &[
            ("maps/a.TMX", &corridor(5, things)),
            ("parts/key.tx", key),
            ("parts/door.tj", &door.to_string()),
            ("parts/sets/items.tsj", &items.to_string()),
        ],
    );
    assert_eq!(outline(load(&path, &game())), "safe in 4: brass 1,0, iron 2,0 | Exit 4,0");
    assert_eq!(LevelReader::new().rules(game()).load(&path).unwrap().linked_files().len(), 3);
}

#[test]
fn a_missing_tileset_matters_only_to_rules_that_need_it() {
    let layer = csv_layer("L", 2, 1, "0,10");
    let map = tmx(2, 1, &format!(r#"<tileset firstgid="9" source="lost.tsx"/>{layer}"#));
    assert_eq!(walls(&map, &rules("[[rule]]\ntileset = 'lost'\ntile = 1\nis = 'wall'")), ".#");
    assert_refused(read(&map, &game()), "lost.tsx: cannot be read");
}

#[test]
fn the_example_is_safe() {
    assert_eq!(
        outline(load(&in_repository("examples/levels/crypt.tmx"), &game())),
        "safe in 32: iron 8,1, brass 4,3 | chalice 6,8, Exit 12,8, Button 1,9"
    );
}

#[test]
fn broken_maps_name_the_place_and_the_cause() {
    let layer = |ids| tmx(2, 1, &csv_layer("L", 2, 1, ids));
    let with = |compression, data: &str| tmx(2, 1, &packed_layer(2, 1, compression, data));
    let good = layer("2,2");
    for (map, cause) in [
        (
            layer("2"),
            r#"line 3, column 1: layer "L": its size asks for 2 tiles, but its data ends after 1"#,
        ),
        (layer("2,2,2"), "more than the 2 tiles"),
        (layer("2,x"), r#""x" is not a tile id"#),
        (with("", "!!"), "not base64"),
        (with("", "AAAAAAA="), "in the middle of a tile"),
        (with("zlib", &packed(&[2, 2], "gzip")), "zlib data is damaged"),
        (with("zstd", &packed(&[2, 2], "")), "zstd data is damaged"),
        (with("lzma", ""), "is not gzip, zlib or zstd"),
        (good.replace("</map>", ""), "the file ends before </map>"),
        (good.replace("</layer>", "</group>"), "line 3, column 69: the XML is broken"),
        (good.replace("orthogonal", "hexagonal"), "only orthogonal and isometric"),
        (good.replacen(r#"tilewidth="16""#, r#"tilewidth="0""#, 1), "0 × 16 pixels"),
        (
            good.replacen(r#"width="2""#, r#"width="-2""#, 1),
            r#"line 1, column 1: <map> has width="-2""#,
        ),
        (good.replace(r#"firstgid="1""#, r#"firstgid="5""#), "id 2 is in no tileset"),
        (good.clone(), "the level has no start"),
        (corridor(3, &object("Key", (7, 0), "", &[("key", "a")])), "lies outside the level"),
        (corridor(3, r#"<objectgroup><object template="no.tx"/></objectgroup>"#), "no.tx: cannot"),
        (good.replace("csv", "hex"), r#"its encoding, "hex", is not csv or base64"#),
        (good.replacen(r#" height="1""#, "", 1), "line 1, column 1: <map> missing field `height`"),
        (
            tmx(1, 1, "<objectgroup>\n<object><polygon points='0,0 1,x'/></object></objectgroup>"),
            "line 4",
        ),
        (
            tmj(false, json!([{"objects": [{"properties": {"hp": 3}}]}])),
            "later Tiled and save it again",
        ),
        ("<tileset/>".into(), "expected a Tiled <map>"),
        ("{\n\"layers\": [".into(), "line 2, column 11: the JSON is broken"),
        (r#"{"layers": []}"#.into(), "missing field `width`"),
        ("{}".into(), "neither a Tiled map"),
    ] {
        assert_refused(read(&map, &game()), cause);
    }
    assert_refused(LevelReader::new().read(good.as_bytes()), "needs --rules");
}

#[test]
fn xml_may_have_a_doctype_comments_and_stray_ends() {
    let map = tmx(2, 1, &csv_layer("L", 2, 1, "1,<!-- 1, --><![CDATA[2]]>"));
    let start = "\n <?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>";
    assert_eq!(walls(&format!("{start}{map}\n\u{1A}"), &game()), "#.");
}

#[test]
fn a_member_of_a_class_may_refer_to_an_object() {
    let rules = rules(
        "[[rule]]\nclass = 'Lever'\nis = 'button'\nopens = { field = 'link.target' }
[[rule]]\nclass = 'Door'\nis = 'door'\n[[place]]\nat = [0, 0]\nis = 'start'\n[[place]]\nat = [2, 1]\nis = 'exit'",
    );
    let member = r#"<properties><property name="target" type="object" value="7"/></properties>"#;
    let xml = [
        format!(r#"type="class">{member}"#),
        format!(r#"type="list"><item type="class">{member}</item>"#),
    ];
    let xml = xml.map(|link| {
        let lever = format!(r#"<object type="Lever"><properties><property name="link" {link}</property></properties></object>"#);
        let door = r#"<object id="7" type="Door" x="16" width="16" height="32"/>"#;
        tmx(3, 2, &format!("<objectgroup>{}{door}</objectgroup>", lever.replace("<object ", "<object y='20' ")))
    });
    let class = json!({"name": "link", "type": "class", "value": {"target": 7}});
    let json = [json!({"name": "link", "type": "list", "value": [class]}), class].map(|link| {
        let door = json!({"id": 7, "type": "Door", "x": 16, "width": 16, "height": 32});
        tmj(false, json!([{"objects": [{"type": "Lever", "y": 20, "properties": [link]}, door]}]))
    });
    for map in xml.iter().chain(&json) {
        assert_eq!(outline(read(map, &rules)), "safe in 3: Lever 0,1 | exit 2,1", "{map}");
    }
}

#[test]
fn every_file_that_a_map_names_is_listed() {
    let parts = "<tileset firstgid='8'><image source='own.png'/></tileset>
<tileset firstgid='9' source='sets/wide\u{3000}space.tsx'/>
<group><imagelayer><image source='sky.png'/></imagelayer></group>";
    let tileset = "<tileset><tile id='0'><image source='tree.png'/></tile></tileset>";
    let files = [("a.tmx", &*corridor(2, parts)), ("sets/wide\u{3000}space.tsx", tileset)];
    let path = saved("named", &files);
    let names = ["own.png", files[1].0, "sets/tree.png", "sky.png"];
    let file = LevelReader::new().rules(game()).load(&path).unwrap();
    assert_eq!(file.linked_files(), names.map(|name| path.with_file_name(name)));
}

#[test]
fn xml_that_was_edited_by_hand_need_not_be_well_formed() {
    let layer = csv_layer("L", 2, 1, "1,2");
    let quotes = format!("<!-- {} -->", "'a' ".repeat(70));
    for extra in [
        "<!-- ---- walls \u{1B} ---- -->",
        &quotes,
        "<ed:note xsi:a='1'b='hp<3'>a]]>b\u{C}&#x1B;</ed:note>",
        "<tileset firstgid='9'><tile id='0'><image source='a.png' width=''/></tile></tileset>",
    ] {
        assert_eq!(walls(&tmx(2, 1, &format!("{extra}{layer}")), &game()), "#.", "{extra}");
    }
    for (before, after) in [
        ("<!-- mine -->\n<?xml version='1.0'?>", "</map>"),
        ("<?XML encoding='UTF-8'?>", "<map/>"),
        ("<!DOCTYPE map [<!ENTITY a 'b>'><!ENTITY c 'd'>]>", ""),
    ] {
        assert_eq!(walls(&format!("{before}{}{after}", tmx(2, 1, &layer)), &game()), "#.");
    }
}

#[test]
fn mending_changes_no_name_and_no_place() {
    let rules = rules("[[rule]]\nclass = \"a<\\u001B\"\nis = 'wall'\n[[rule]]\nis = 'floor'");
    let names = ["a<\u{1B}", "a&lt;&#27;", "a<&#x1b;", "a<&#28;", "a<&amp;#27;"];
    let objects: String = (0..).zip(names).map(|(x, name)| object(name, (x, 0), "", &[])).collect();
    assert_eq!(walls(&tmx(5, 1, &objects), &rules), "###..");

    let tiles = "<layer width='2' height='1'><data><tile\ngid='1'></tile><tile/></data></layer>";
    assert_eq!(walls(&tmx(2, 1, tiles), &game()), "#.");
    let short = format!("{tiles}<!-- 벽 -->{}", csv_layer("L", 2, 1, "1"));
    let map = format!("<!--\n-->{}", tmx(2, 1, &short));
    assert_refused(read(map, &game()), r#"line 5, column 48: layer "L""#);
}

#[test]
fn json_may_write_null_for_what_it_does_not_use() {
    let layer = json!({"width": 3, "height": 2, "data": IDS, "encoding": null, "x": null});
    let objects = json!({"objects": [{"type": "Floor", "point": null, "capsule": null}]});
    let nulls = r#""tileoffset":null,"fillmode":null,"tilerendersize":null,"firstgid""#;
    let map = tmj(false, json!([layer, objects])).replace(r#""firstgid""#, nulls);
    assert_eq!(walls(&map, &game()), WALLS);
}
