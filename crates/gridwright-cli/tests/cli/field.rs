use serde_json::json;

use crate::support::{Scratch, run_line};

const MAP: (&str, &str) = ("map", "..#.\nE.#.\n");
const NONE: f64 = f64::INFINITY;

/// The header of a `.npy` file without its padding, and its data.
pub fn split_npy(bytes: &[u8]) -> (&str, &[u8]) {
    let rest = bytes.strip_prefix(b"\x93NUMPY\x01\x00").unwrap();
    let (header, data) = rest[2..].split_at(u16::from_le_bytes([rest[0], rest[1]]).into());
    assert!((bytes.len() - data.len()).is_multiple_of(64) && header.ends_with(b"\n"));
    (std::str::from_utf8(header).unwrap().trim_end(), data)
}

pub fn reals(data: &[u8]) -> Vec<f64> {
    data.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect()
}

#[test]
fn a_field_is_summed_up_and_a_small_one_is_drawn() {
    assert_eq!(
        run_line("field - --turn 5 --json", MAP.1).stdout,
        "{\"to\":[[0,1]],\"reached\":4,\"max\":7}\n"
    );
    assert_eq!(
        run_line("field - --turn 5", MAP.1).stdout,
        "1 7 # -\n0 1 # -\nTo 0,1: 4 cells have a route, and the dearest costs 7\n"
    );
    let too_wide = run_line("field - --to 0,0", ".".repeat(200)).stdout;
    assert!(too_wide.starts_with("To 0,0: 200 cells") && too_wide.contains("--out costs.npy"));
    let nearest = [json!({"to": [[0, 0], [4, 0]], "reached": 5, "max": 2})];
    assert_eq!(run_line("field - --to 0,0 --to 4,0 --json", ".....").json(), nearest);
    assert_eq!(run_line("field - --json", "E...E").json(), nearest);
}

#[test]
fn npy_and_csv_hold_the_costs() {
    let files = Scratch::with(&[MAP]);
    assert_eq!(files.run("field map --turn 0.5 --out f.NPY").code, 0);
    let bytes = files.read("f.NPY");
    let (header, data) = split_npy(&bytes);
    assert_eq!(header, "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 4), }");
    assert_eq!(reals(data), [1.0, 2.5, NONE, NONE, 0.0, 1.0, NONE, NONE]);
    files.run("field map --turn 0.5 --out f.csv");
    assert_eq!(files.read("f.csv"), b"1,2.5,inf,inf\n0,1,inf,inf\n");
    files.run("field map --dtype uint32 --out f.csv");
    assert!(files.read("f.csv").starts_with(b"1,2,4294967295,4294967295\n"));
}

#[test]
fn each_goal_and_heading_has_its_layer() {
    let files = Scratch::with(&[("map", "..#\n"), ("goals", "x,y\n1,0\n0,0\n")]);
    let run =
        files.run("field map --each goals --turn 1 --by-heading --dtype uint32 --out f.npy --json");
    assert_eq!(run.json()[1], json!({"to": [[0, 0]], "reached": 2, "max": 1}));
    let bytes = files.read("f.npy");
    let (header, data) = split_npy(&bytes);
    assert_eq!(header, "{'descr': '<u4', 'fortran_order': False, 'shape': (2, 4, 1, 3), }");
    let to_the_right = [2, 1, 2, 3].map(|cost| [cost, 0, u32::MAX]).concat();
    let to_the_left = [2, 3, 2, 1].map(|cost| [0, cost, u32::MAX]).concat();
    let expected = to_the_right.iter().chain(&to_the_left).flat_map(|cost| cost.to_le_bytes());
    assert_eq!(data, expected.collect::<Vec<_>>());
    files.run("field map --to 0,0 --diagonal --by-heading --out f.npy");
    assert!(split_npy(&files.read("f.npy")).0.contains("(8, 1, 3)"));
}

#[test]
fn fields_of_several_bands_land_in_place_at_any_thread_count() {
    let goals = [(0, 0), (299, 149), (7, 100), (150, 3), (42, 42)];
    let rows: String = goals.iter().map(|(x, y)| format!("{x},{y}\n")).collect();
    let files = Scratch::with(&[("map", &(".".repeat(300) + "\n").repeat(150)), ("goals", &rows)]);
    let distances = |(x, y): (i32, i32)| {
        (0..300 * 150).map(move |cell| f64::from((cell % 300 - x).abs() + (cell / 300 - y).abs()))
    };
    let expected: Vec<f64> = goals.into_iter().flat_map(distances).collect();
    for threads in [1, 4] {
        let run =
            files.run(&format!("field map --each goals --out f.npy --json --threads {threads}"));
        assert!(run.json().iter().zip(goals).all(|(row, (x, y))| row["to"] == json!([[x, y]])));
        assert!(reals(split_npy(&files.read("f.npy")).1) == expected, "{threads} threads");
    }
}

#[test]
fn fields_that_are_found_together_keep_their_order_and_their_errors() {
    let goals: String = (0..70).map(|x| format!("{x},0\n")).collect();
    let corridor = ".".repeat(70);
    let lonely = [("walled", &*format!("{corridor}#.")), ("late", &("71,0\n".repeat(21) + &goals))];
    let files = Scratch::with(&[("map", &corridor), ("goals", &goals), lonely[0], lonely[1]]);
    let distances = |goal: i32| (0..70).map(move |x: i32| f64::from((x - goal).abs()));
    for threads in [1, 4] {
        let run =
            files.run(&format!("field map --each goals --out f.npy --json --threads {threads}"));
        let summary = |x: i32| json!({"to": [[x, 0]], "reached": 70, "max": x.max(69 - x)});
        assert_eq!(run.json(), Vec::from_iter((0..70).map(summary)));
        assert_eq!(
            reals(split_npy(&files.read("f.npy")).1),
            Vec::from_iter((0..70).flat_map(distances))
        );
        let flags = format!("--step 0.5 --dtype uint32 --out g.npy --threads {threads}");
        let run = files.run(&format!("field walled --each late {flags}"));
        assert!(run.stdout.lines().count() == 21 && run.stderr.contains("the cost 0.5 at 1,0"));
    }
}

#[test]
fn a_field_can_start_from_a_cell_and_stop_at_a_cost() {
    let field = |flags| run_line(&format!("field - {flags}"), "..>.\n").stdout;
    assert_eq!(field("--from 1,0 --json"), "{\"from\":[1,0],\"reached\":4,\"max\":2}\n");
    assert!(field("--from 3,0").starts_with("- - 1 0\nFrom 3,0: 2 cells"));
    assert!(field("--from 1,0 --turn 2 --facing E --arrive N").starts_with("7 2 3 4\n"));
    assert!(field("--from 0,0 --max-cost 2").starts_with("0 1 2 -\n"));
    assert!(field("--to 3,0 --max-cost 1.5").starts_with("- - 1 0\n"));
    let layers = field("--from 0,0 --facing E --turn 1 --by-heading");
    assert!(layers.starts_with("Arriving N\n1 2 3 4\n\nArriving E\n0 1 2 3\n"), "{layers}");
}

#[test]
fn the_flow_and_the_nearest_goal_are_tables_of_the_fields_shape() {
    let files =
        Scratch::with(&[("map", "E...#..E\n"), ("links", "3,0,6,0,0\n"), ("goals", "0,0\n7,0")]);
    let table = |name| {
        let bytes = files.read(name);
        let (header, data) = split_npy(&bytes);
        (header.replace("'fortran_order': False, ", ""), data.to_vec())
    };
    let signed = |numbers: &[i8]| Vec::from_iter(numbers.iter().map(|&number| number as u8));
    assert_eq!(files.run("field map --links links --turn 9 --facing E --flow f.csv").code, 0);
    assert_eq!(files.read("f.csv"), b"-1,1,1,-2,-1,1,1,-1\n");
    assert_eq!(files.run("field map --flow f.npy --nearest n.npy").code, 0);
    let (flow, nearest) = ([-1, 3, 3, 3, -1, 1, 1, -1], [0, 0, 0, 0, -1, 1, 1, 1]);
    assert_eq!(table("f.npy"), ("{'descr': '<i1', 'shape': (1, 8), }".into(), signed(&flow)));
    let nearest = nearest.map(i32::to_le_bytes).concat();
    assert_eq!(table("n.npy"), ("{'descr': '<i4', 'shape': (1, 8), }".into(), nearest));

    assert_eq!(files.run("field map --each goals --by-heading --diagonal --flow f.npy").code, 0);
    let (left, right) = ([-1, 6, 6, 6, -1, -1, -1, -1], [-1, -1, -1, -1, -1, 2, 2, -1]);
    let layers = signed(&[left.repeat(8), right.repeat(8)].concat());
    assert_eq!(table("f.npy"), ("{'descr': '<i1', 'shape': (2, 8, 1, 8), }".into(), layers));
}

#[test]
fn what_cannot_be_written_is_refused_and_leaves_no_file() {
    let files = Scratch::with(&[("bad", "0,0\n2,0\n"), ("goals", "0,0\n"), MAP]);
    for (flags, cause) in [
        ("--out f.txt", "ends in .npy or .csv"),
        ("--out f.csv --by-heading", "a .csv holds one plain field"),
        ("--out f.csv --each goals", "a .csv holds one plain field"),
        ("--out absent/f.npy", "its folder cannot be written to"),
        ("--out f.npy --dtype uint32 --turn 0.5", "the cost 2.5 at 1,0 does not fit uint32"),
        ("--out f.npy --dtype uint32 --step 4294967295", "does not fit uint32"),
        ("--out f.npy --each bad", "bad: line 2: the goal 2,0 is on a wall"),
        ("--out f.npy --to 9,9", "the goal 9,9 is off the map"),
        ("--out f.npy --picture f.gif", "f.gif"),
        ("--dtype uint32", "--out"),
        ("--out f.npy --flow ./f.npy", "--out and --flow name the same file"),
        ("--out f.npy --flow g.npy --jumps 1", "--jumps"),
        ("--flow f.npy --nearest g.txt", "ends in .npy or .csv"),
        ("--flow f.npy --from 0,0", "--from"),
        ("--from 0,0 --to 1,0", "--from cannot be combined with --to"),
        ("--from 0,0 --each goals", "--each"),
        ("--from 2,0", "the start 2,0 is on a wall"),
        ("--by-heading --facing N", "--facing cannot be combined with --by-heading"),
        ("--from 0,0 --by-heading --arrive N", "--arrive cannot be combined with --by-heading"),
        ("--max-cost -1", "--max-cost is -1"),
        ("--each goals --threads 0", "write 1 or more"),
    ] {
        files.run(&format!("field map {flags}")).assert_refused(cause);
        assert_eq!(files.file_names(), ["bad", "goals", "map"], "{flags}");
    }
    run_line("field -", "...").assert_refused("give --to X,Y or --each FILE");
}

#[test]
fn one_field_and_many_are_drawn() {
    let files = Scratch::with(&[MAP, ("goals", &"0,0\n".repeat(13))]);
    assert_eq!(files.run("field map --picture one.png").code, 0);
    assert!(files.read("one.png").starts_with(b"\x89PNG"));
    assert_eq!(files.run("field map --each goals --picture many.svg").code, 0);
    assert!(String::from_utf8(files.read("many.svg")).unwrap().contains("12 of 13"));
}
