//! ROS maps: metres, poses, and the layers of Nav2's costmap.

use std::f64::consts::{FRAC_PI_2, PI};

use serde_json::{Value, json};

use crate::support::{Scratch, run_line};

fn description(image: &str, mode: &str) -> String {
    let thresholds = if mode == "scale" { [1.0, 0.0] } else { [0.65, 0.196] };
    format!(
        "image: {image}\nmode: {mode}\nresolution: 0.05\norigin: [0, 0, 0]\nnegate: 0\n\
         occupied_thresh: {}\nfree_thresh: {}\n",
        thresholds[0], thresholds[1]
    )
}

/// Adds `NAME.yaml`, whose image has these rows of `.` free, `#` occupied, `?` unknown and `/` half.
fn draw(files: &Scratch, name: &str, mode: &str, rows: &str) {
    let (width, height) = (rows.lines().next().unwrap().len(), rows.lines().count());
    let grey = |cell| [" 200", " 0", " 150", " 100"][".#?/".find(cell).unwrap()];
    let pixels: String = rows.lines().flat_map(str::chars).map(grey).collect();
    files.write(&format!("{name}.pgm"), format!("P2 {width} {height} 200{pixels}\n"));
    files.write(&format!("{name}.yaml"), description(&format!("{name}.pgm"), mode));
}

/// Adds `NAME.yaml`, whose image is one row of white with this pixel in its middle.
fn paint(files: &Scratch, name: &str, colour: png::ColorType, middle: &[u8]) {
    let (white, mut bytes) = (vec![255; middle.len()], Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(colour);
    encoder.write_header().unwrap().write_image_data(&[&white, middle, &white].concat()).unwrap();
    files.write(&format!("{name}.png"), bytes);
    files.write(&format!("{name}.yaml"), description(&format!("{name}.png"), "trinary"));
}

fn map(rows: &str) -> Scratch {
    let files = Scratch::with(&[]);
    draw(&files, "map", "trinary", rows);
    files
}

#[track_caller]
fn answer(files: &Scratch, line: &str) -> Value {
    let run = files.run(&format!("route {line} --json"));
    assert!(run.code < 2, "{}", run.stderr);
    run.json().remove(0)
}

#[test]
fn poses_and_lengths_are_in_metres() {
    let files = map("#.\n..");
    let route = "map.yaml --metres --from 0.01,0.01 --to 0.06,0.06";
    let forwards = answer(&files, &format!("{route} --arrive W"));
    assert_eq!(
        forwards["poses"],
        json!([[0.025, 0.025, 0], [0.075, 0.025, 0], [0.075, 0.075, PI]])
    );
    assert_eq!((&forwards["length"], &forwards["end"]), (&json!(0.1), &json!([0.075, 0.075])));
    let backing = answer(&files, &format!("{route} --facing W --arrive S --backing 1 --turn 1"));
    assert_eq!(
        backing["poses"],
        json!([[0.025, 0.025, PI], [0.075, 0.025, PI], [0.075, 0.075, -FRAC_PI_2]])
    );
    assert!(files.run(&format!("route {route}")).stdout.ends_with("2 steps, 1 turn, 0.1 m\n"));
    assert_eq!(answer(&files, "map.yaml --from 0,1 --to 1,0").get("poses"), None);
}

#[test]
fn a_tolerance_a_link_and_a_footprint_are_in_metres() {
    let files = map("........");
    let route = "map.yaml --metres --from 0.075,0 --to 0.325,0";
    assert_eq!(answer(&files, &format!("{route} --within 0.15"))["cost"], 2);
    assert_eq!(answer(&files, &format!("{route} --within 0.149"))["cost"], 3);
    files.write("links.csv", "0.125,0,0.325,0,0\n");
    assert_eq!(answer(&files, &format!("{route} --links links.csv"))["cost"], 1);
    assert_eq!(answer(&files, "map.yaml --from 1,0 --to 6,0 --footprint 0.025")["cost"], 5);
    let too_wide = files.run(&format!("route {route} --footprint 0.03"));
    too_wide.assert_refused("the body does not fit at the start 0.075,0.025");
}

#[test]
fn masks_and_unknown_space_change_the_route() {
    let files = map(".....\n.....\n..?..");
    draw(&files, "top", "trinary", "..#..\n.....\n.....");
    draw(&files, "middle", "trinary", ".....\n..#..\n.....");
    draw(&files, "slow", "scale", "../..\n../..\n../..");
    for (flags, cost) in [
        ("--keepout top.yaml", json!(6)),
        ("--keepout top.yaml --keepout middle.yaml", json!(null)),
        ("--keepout top.yaml --keepout middle.yaml --unknown", json!(8)),
        ("--speed slow.yaml", json!(5)),
    ] {
        let route = answer(&files, &format!("map.yaml --from 0,0 --to 4,0 {flags}"));
        assert_eq!(route["cost"], cost, "{flags}");
    }
    let masked = "field map.yaml --to 0,0 --keepout top.yaml --speed slow.yaml";
    for mask in ["top", "slow"] {
        std::fs::hard_link(files.path(&format!("{mask}.pgm")), files.path(&format!("{mask}.npy")))
            .unwrap();
        files.run(&format!("{masked} --out {mask}.npy")).assert_refused("also an input");
    }
}

#[test]
fn inflation_keeps_a_route_off_the_wall() {
    let files = map(&("#".repeat(12) + &"\n............".repeat(4)));
    let route = "map.yaml --from 0,1 --to 11,1 --turn 0.1";
    assert_eq!(answer(&files, route)["steps"], 11);
    let inflated = answer(&files, &format!("{route} --inflation 0.1,1"));
    assert_eq!(inflated["waypoints"], json!([[0, 1], [0, 3], [11, 3], [11, 1]]));
}

#[test]
fn humble_takes_the_mean_of_all_channels() {
    let files = map("...");
    paint(&files, "faint", png::ColorType::Rgba, &[255, 255, 255, 200]);
    paint(&files, "green", png::ColorType::Rgb, &[0, 255, 0]);
    for (line, newest, humble) in [
        ("faint.yaml", json!(null), json!(2)),
        ("map.yaml --keepout green.yaml", json!(2), json!(null)),
    ] {
        let cost =
            |flag| answer(&files, &format!("{line} --from 0,0 --to 2,0 {flag}"))["cost"].clone();
        assert_eq!([cost(""), cost("--nav2 humble")], [newest, humble], "{line}");
    }
}

#[test]
fn bad_layers_are_refused_by_their_cause() {
    let files = map("...");
    draw(&files, "walls", "trinary", ".#.");
    files.write("text.txt", "S.E\n");
    for (flags, cause) in [
        ("--speed walls.yaml", "trinary"),
        ("--speed walls.pgm", "walls.pgm"),
        ("--keepout walls.yaml --keepout text.txt", "text.txt"),
        ("--inflation 0.5", "write RADIUS,SCALING"),
        ("--inflation -1,3", "--inflation"),
        ("--inflation 0.5,nan", "--inflation"),
        ("--nav2 hubble", "humble"),
    ] {
        files.run(&format!("route map.yaml --from 0,0 --to 2,0 {flags}")).assert_refused(cause);
    }
    for flag in ["--speed walls.yaml", "--inflation 0.5,3", "--unknown", "--nav2 humble"] {
        let name = flag.split(' ').next().unwrap();
        run_line(&format!("route - {flag}"), "S.E").assert_refused(&format!("{name} is for"));
    }
}
