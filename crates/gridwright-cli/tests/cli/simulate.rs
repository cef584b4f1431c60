use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::support::{command, run};

const ENDS: &str = "examples/judge/sharks.in";
const CYCLES: &str = "examples/judge/sharks-cycle.in";

#[test]
fn each_outcome_has_its_object_and_exit_code() {
    for (file, ticks, code, object) in [
        (ENDS, "5", 0, r#"{"outcome":"ends","tick":5}"#),
        (ENDS, "4", 4, r#"{"outcome":"undecided","tick":4}"#),
        (ENDS, "0", 4, r#"{"outcome":"undecided","tick":0}"#),
        (CYCLES, "51", 0, r#"{"outcome":"cycle","tick":21,"period":30}"#),
        (CYCLES, "50", 4, r#"{"outcome":"undecided","tick":50}"#),
    ] {
        let plain = run(&["simulate", file, "--ticks", ticks, "--json"], "");
        assert_eq!((plain.code, plain.stdout.trim_end(), &*plain.stderr), (code, object, ""));

        let traced = run(&["simulate", file, "--ticks", ticks, "--json", "--trace"], "");
        let mut rows = traced.json();
        assert_eq!((traced.code, rows.pop()), (code, plain.json().pop()));
        let printed: Vec<_> = rows.iter().map(|row| row["tick"].as_u64().unwrap()).collect();
        assert_eq!(printed, (0..=ticks.parse().unwrap()).collect::<Vec<u64>>());
    }
}

#[test]
fn a_trace_shows_sharks_and_scents_up_to_the_end() {
    let last_tick = "tick 5\nshark 1 at 0,1 heading S (down)\n\
                     shark 2 is driven out at 0,1 by shark 1\n\
                     1:2 1:1   .   .\n1:3 2:2   .   .\n  . 2:1   .   .\n  .   .   .   .\n\n\
                     It ends at tick 5, when only shark 1 is left.\n";
    let text = run(&["simulate", ENDS, "--trace"], "").stdout;
    assert!(text.starts_with("tick 0\n") && text.ends_with(last_tick), "{text}");

    let rows = run(&["simulate", ENDS, "--trace", "--json"], "").json();
    assert_eq!(rows[5]["sharks"], json!([{"number": 1, "at": [0, 1], "heading": "S"}]));
    assert_eq!(rows[5]["scents"][3], json!({"at": [1, 1], "owner": 2, "left": 2}));
}

#[test]
fn an_endless_trace_starts_at_once_and_ends_with_its_pipe() {
    let input = tempfile::NamedTempFile::new().unwrap();
    let cycles = include_str!("../../../../examples/judge/sharks-cycle.in");
    std::fs::write(&input, cycles.replacen("6 3 5", "6 3 1000000000", 1)).unwrap();
    let path = input.path().to_str().unwrap();
    let mut child = command(&["simulate", path, "--trace", "--ticks", "1000000000000"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut start = [0; 7];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&start, output.status.code(), &*output.stderr), (b"tick 0\n", Some(4), &b""[..]));
}

#[test]
fn a_damaged_input_prints_nothing() {
    let damaged = run(&["simulate", "-", "--trace"], "2 2 1\n1 0\n0 x\n");
    assert_eq!((damaged.code, &*damaged.stdout), (2, ""));
    assert!(damaged.stderr.contains("line 3, column 3"), "{}", damaged.stderr);
}
