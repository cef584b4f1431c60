//! `--queries -` as a program would use it: one row in, one answer out.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc::channel;
use std::time::Duration;

use crate::support::{Scratch, run_line};

/// Only a command that waits for more input takes this long.
const NEVER: Duration = Duration::from_secs(60);

#[test]
fn each_row_is_answered_before_the_next_is_sent() {
    let files = Scratch::with(&[("map", "....#.\n")]);
    let mut command = files.command("route map --queries - --json --picture all.svg");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line))
    });
    let mut ask = |text: &str| {
        input.write_all(text.as_bytes()).unwrap();
        let line = answers.recv_timeout(NEVER).expect(text).unwrap();
        serde_json::from_str::<serde_json::Value>(&line).unwrap()
    };
    assert_eq!(ask("gx,gy,sx,sy\n3,0,0,0\n2,0")["cost"], 3);
    assert_eq!(ask(",0,0\r\n")["cost"], 2);
    assert!(ask("5,0,0,0\n")["cost"].is_null());
    assert!(ask("oops\n")["error"].as_str().unwrap().starts_with("standard input: line 5: "));
    // Enough for several rounds.
    (0..120).for_each(|n| assert_eq!(ask(&format!("{},0,0,0\n", n % 4))["cost"], n % 4));
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert!(String::from_utf8(files.read("all.svg")).unwrap().contains("Of 124 queries"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_file_gives_the_same_table_through_a_pipe() {
    let rows: String = (0..20_000).map(|n| format!("{},0,{},0\n", n % 7, n % 5)).collect();
    let files = Scratch::with(&[("map", ".....#.\n"), ("rows", rows.trim_end())]);
    let piped = files.shell("cat rows | gridwright route map --queries -");
    let read = files.run("route map --queries rows");
    assert!(piped.stdout.replace("standard input", "rows") == read.stdout && piped.code == 2);
}

#[test]
fn a_stream_that_is_no_table_is_refused() {
    let route = |input: &str| run_line("route examples/maps/yard.txt --queries - --json", input);
    route("").assert_refused("standard input: ");
    route("sx,sy,gx,goal\n0,0,1,0\n").assert_refused("the header has no column gy");
}
