use serde_json::json;

use crate::field::{reals, split_npy};
use crate::support::Scratch;

/// The arrow lets nothing go left, and the last station is walled off.
const FILES: [(&str, &str); 2] = [("map", ".>..#.\n"), ("stations", "x,y\n0,0\n3,0\n5,0\n")];

#[test]
fn a_row_holds_the_costs_from_its_station() {
    let files = Scratch::with(&FILES);
    assert_eq!(
        files.run("matrix map --each stations --json").stdout,
        "{\"from\":[0,0],\"costs\":[0,3,null]}\n{\"from\":[3,0],\"costs\":[null,0,null]}\n\
         {\"from\":[5,0],\"costs\":[null,null,0]}\n"
    );
    let first = |flags| files.run(&format!("matrix map --each stations --json {flags}")).json();
    assert_eq!(first("--turn 2 --facing N --arrive W")[0]["costs"], json!([2, 9, null]));
    assert_eq!(first("--max-cost 2")[0]["costs"], json!([0, null, null]));
    assert_eq!(
        files.run("matrix map --each stations --step 0.5").stdout,
        "from            0,0       3,0       5,0\n\
         0,0               0       1.5         -\n\
         3,0               -         0         -\n\
         5,0               -         -         0\n"
    );
}

#[test]
fn the_table_is_saved_as_a_field_is() {
    let files = Scratch::with(&FILES);
    let run = files.run("matrix map --each stations --out m.npy");
    assert_eq!(run.stdout, "The costs between 3 stations are in m.npy\n");
    let (bytes, none) = (files.read("m.npy"), f64::INFINITY);
    let (header, data) = split_npy(&bytes);
    assert_eq!(header, "{'descr': '<f8', 'fortran_order': False, 'shape': (3, 3), }");
    assert_eq!(reals(data), [0.0, 3.0, none, none, 0.0, none, none, none, 0.0]);
    files.run("matrix map --each stations --out m.csv --dtype uint32");
    assert!(files.read("m.csv").starts_with(b"0,3,4294967295\n4294967295,0,"));
}

#[test]
fn rows_keep_their_order_at_any_thread_count() {
    let stations: String = (0..300).map(|x| format!("{x},0\n")).collect();
    let files = Scratch::with(&[("map", &".".repeat(300)), ("stations", &stations)]);
    let costs = |from: i32| Vec::from_iter((0..300).map(|to: i32| (from - to).abs()));
    let rows = Vec::from_iter((0..300).map(|x| json!({"from": [x, 0], "costs": costs(x)})));
    let csv: String =
        (0..300).map(|x| json!(costs(x)).to_string().replace(['[', ']'], "") + "\n").collect();
    for threads in [1, 4] {
        let run = files
            .run(&format!("matrix map --each stations --json --out m.csv --threads {threads}"));
        assert!(run.json() == rows && files.read("m.csv") == csv.as_bytes(), "{threads} threads");
    }
}

#[test]
fn a_bad_matrix_is_refused_and_leaves_no_file() {
    let files = Scratch::with(&[("bad", "0,0\n4,0\n"), ("in.csv", "0,0\n"), FILES[0], FILES[1]]);
    for (flags, cause) in [
        ("", "--each"),
        ("--each bad --out m.npy", "bad: line 2: the station 4,0 is on a wall"),
        ("--each stations --size 2", "line 2: the body does not fit at the station 0,0"),
        ("--each stations --out m.npy --dtype uint32 --step 0.5", "m.npy: the cost 1.5 does not"),
        ("--each stations --out m.txt", "ends in .npy or .csv"),
        ("--each stations --max-cost -1", "--max-cost is -1"),
        ("--each stations --jumps 1", "--jumps"),
        ("--each in.csv --out in.csv", "also an input"),
    ] {
        files.run(&format!("matrix map {flags}")).assert_refused(cause);
        assert_eq!(files.file_names(), ["bad", "in.csv", "map", "stations"], "{flags}");
    }
}
