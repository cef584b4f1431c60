//! Arrows, costs by direction, backing, links, and the rules of diagonals.

use serde_json::json;

use super::answer;
use crate::support::{Scratch, run_line};

/// A `.npy` file of bytes with this shape, which are 1 but for `others`.
fn table(shape: [usize; 3], others: &[([usize; 3], u8)]) -> Vec<u8> {
    let [layers, height, width] = shape;
    let header = format!(
        "{{'descr': '|u1', 'fortran_order': False, 'shape': ({layers}, {height}, {width})}}\n"
    );
    let mut factors = vec![1; layers * height * width];
    others.iter().for_each(|&([d, y, x], factor)| factors[(d * height + y) * width + x] = factor);
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), &factors].concat()
}

#[test]
fn each_rule_of_a_move_reaches_the_search() {
    for (map, flags, cost) in [
        ("S>E", "", json!(2)),
        ("S←E", "", json!(null)),
        ("S<E\n...", "", json!(4)),
        ("Sv#\n#>E", "--turn 1", json!(5)),
        ("S.E", "--facing W --reverse never --backing 1.5", json!(3)),
        ("S.E", "--facing W --turn 1 --backing 9", json!(4)),
        ("S>E", "--facing W --reverse never --backing 2", json!(4)),
        ("S<E", "--facing W --backing 2", json!(null)),
        ("S.\n.E", "--diagonal --diagonal-cost 1", json!(1)),
        ("S#\n.E", "--diagonal --diagonal-cost 1.5", json!(2)),
        ("S#\n.E", "--diagonal --diagonal-cost 1.5 --corners 1", json!(1.5)),
        ("S#\n#E", "--diagonal --diagonal-cost 1.5 --corners 1", json!(null)),
        ("S#\n#E", "--diagonal --diagonal-cost 1.5 --corners 2", json!(1.5)),
    ] {
        assert_eq!(answer(map, flags)["cost"], cost, "{map:?} {flags}");
    }
    let backwards = answer("S.E", "--facing W --arrive W --turn 5 --backing 2 --actions");
    assert_eq!((&backwards["actions"], &backwards["turns"]), (&json!("BB"), &json!(0)));
}

#[test]
fn a_table_prices_each_move_by_the_cell_that_it_leaves() {
    let files = Scratch::with(&[("map", "S.E\n...\n")]);
    files.write("dear.npy", table([4, 2, 3], &[([1, 0, 1], 2), ([3, 0, 1], 9)]));
    files.write("shut.npy", table([4, 2, 3], &[([1, 0, 1], 0)]));
    files.write("eight.npy", table([8, 2, 3], &[([2, 0, 0], 5)]));
    let cost = |flags| files.run(&format!("route map --json {flags}")).json()[0]["cost"].clone();
    assert_eq!(cost("--moves dear.npy"), 3);
    assert_eq!(cost("--moves dear.npy --from 2,0 --to 0,0"), 4);
    assert_eq!(cost("--moves shut.npy"), 4);
    assert_eq!(cost("--moves eight.npy --diagonal --diagonal-cost 1.25"), 2.5);
}

#[test]
fn a_link_is_one_move_that_goes_one_way() {
    let files = Scratch::with(&[("map", "S.#.E\n"), ("links", "sx,sy,gx,gy,cost\n1,0,3,0,0.5\n")]);
    assert_eq!(
        files.run("route map --links links --actions --json").json(),
        [
            json!({"from": [0, 0], "to": [4, 0], "cost": 2.5, "steps": 3, "turns": 0, "actions": "FTF",
                "path": [[0, 0], [1, 0], [3, 0], [4, 0]], "end": [4, 0], "length": 2,
                "waypoints": [[0, 0], [1, 0], [3, 0], [4, 0]]})
        ]
    );
    assert_eq!(files.run("route map --links links --from 4,0 --to 0,0").code, 1);
    let drawn = files.run("route map --links links").stdout;
    assert!(drawn.starts_with("ST#tE\nT  a link starts\nt  a link ends\n"), "{drawn}");
}

#[test]
fn arrows_and_backing_are_drawn() {
    assert!(run_line("route -", "S←E\n...\n").stdout.starts_with("S<E\n└─┘\nFrom"));
    let backing = run_line("route - --facing W --reverse never --backing 2", "S..E").stdout;
    assert!(backing.starts_with("SBBE\nB  a move backwards starts\n"), "{backing}");
}

/// Two rows of four cells, from the top left to the top right, with these places in between.
fn level(places: &str) -> Scratch {
    let map =
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8"/>"#;
    let ends = "{ at = [0, 0], is = 'start' }, { at = [3, 0], is = 'exit' }";
    Scratch::with(&[
        ("map.tmx", map),
        ("r.toml", &format!("version = 1\nplace = [{ends}, {places}]")),
    ])
}

#[test]
fn a_level_is_routed_as_played_or_with_a_warning() {
    let wall = "{ at = [2, 0], is = 'wall' }, { at = [2, 1], is = 'wall' }";
    for (places, ignored, played) in [
        ("{ at = [1, 0], is = 'one-way', heading = 'W' }".into(), json!(3), 5),
        (format!("{wall}, {{ at = [1, 0], is = 'teleporter', to = [3, 1] }}"), json!(null), 3),
    ] {
        let files = level(&places);
        let run = files.run("route map.tmx --rules r.toml --json");
        assert!(run.stderr.starts_with("warning: ") && run.stderr.contains("--as-played"));
        assert_eq!(run.json()[0]["cost"], ignored);
        let run = files.run("route map.tmx --rules r.toml --json --as-played");
        assert_eq!((&run.json()[0]["cost"], &*run.stderr), (&json!(played), ""));
    }
}

#[test]
fn bad_moves_are_refused_by_their_cause() {
    let files = Scratch::with(&[
        ("map", "S.#E\n"),
        ("arrows", "S>E\n"),
        ("queries", "0,0,1,0\n"),
        ("good", "1,0,3,0,1\n"),
        ("to-wall", "1,0,3,0,1\n1,0,2,0,1\n"),
        ("off-map", "1,0,9,0,1\n"),
        ("negative", "1,0,3,0,-1\n"),
    ]);
    files.write("four.npy", table([4, 1, 4], &[]));
    files.write("eight.npy", table([8, 1, 4], &[]));
    files.write("turned.npy", table([4, 4, 1], &[]));
    for (line, cause) in [
        ("map --moves turned.npy", "(4, 4, 1)"),
        ("map --moves four.npy --diagonal", "--diagonal"),
        ("map --moves eight.npy", "--diagonal"),
        ("map --moves eight.npy --queries queries", "--diagonal"),
        ("map --moves absent.npy", "absent.npy: cannot be read"),
        ("map --links to-wall", "to-wall: line 2: "),
        ("map --links to-wall", "2,0 is on a wall"),
        ("map --links off-map", "9,0 is off the map"),
        ("map --links negative", "costs -1"),
        ("map --links good --breaks 1", "--breaks"),
        ("arrows --jumps 1", "--jumps"),
        ("arrows --max-run 2 --queries queries", "--max-run"),
        ("map --backing 0", "--backing is 0"),
        ("map --backing 2 --min-run 2", "--min-run"),
        ("map --corners 1", "--diagonal"),
        ("map --diagonal --corners 3", "--corners is 3"),
        ("map --diagonal --corners 0.5", "--corners is 0.5"),
        ("map --diagonal-cost 1", "--diagonal"),
        ("map --diagonal --diagonal-cost 0", "--diagonal-cost is 0"),
        ("map --as-played", "--as-played is for"),
    ] {
        files.run(&format!("route {line}")).assert_refused(cause);
    }
    files.run("field map --moves four.npy --out four.npy").assert_refused("also an input");
}
