//! The exit code is the same whether or not anybody reads the output.

use crate::support::{Scratch, repository};

#[test]
fn a_closed_pipe_does_not_change_the_exit_code() {
    let sharks =
        std::fs::read_to_string(repository().join("examples/judge/sharks-cycle.in")).unwrap();
    let files = Scratch::with(&[
        ("open", "S.E\n"),
        ("shut", "S#E\n"),
        ("safe", "@.>\n"),
        ("lost", "@#>\n"),
        ("stuck", "$A@aA>\n"),
        ("good-rows", &"0,0,2,0\n".repeat(20_000)),
        ("last-row-bad", &("0,0,2,0\n".repeat(20_000) + "0,0,9,9\n")),
        ("stations", "0,0\n2,0\n"),
        ("cycle", &sharks),
        ("sharks", &sharks.replace("6 3 5", "6 3 1000000000")),
    ]);
    for (line, code) in [
        ("route open", 0),
        ("route shut", 1),
        ("route shut --json", 1),
        ("route open --queries good-rows", 0),
        ("route open --queries last-row-bad", 2),
        ("route open --queries last-row-bad --json", 2),
        ("matrix open --each stations", 0),
        ("check safe", 0),
        ("check lost", 1),
        ("check safe safe lost --json", 1),
        ("check safe stuck --consume all", 3),
        ("check safe absent --json", 2),
        ("simulate sharks --ticks 2000", 4),
        ("simulate sharks --ticks 2000 --trace", 4),
        ("simulate cycle --trace --json", 0),
        ("completions bash", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let unread = files.command(line).stdout(writer).output().unwrap();
        let read = files.run(line);
        assert_eq!((read.code, unread.status.code()), (code, Some(code)), "{line}");
        assert_eq!(read.stderr.as_bytes(), unread.stderr, "{line}");
    }
}

#[test]
fn a_picture_is_saved_though_nobody_reads() {
    let files = Scratch::with(&[("lost", "@#>\n")]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    files.command("check lost lost --json --picture p.svg").stdout(writer).status().unwrap();
    assert!(files.read("p.svg").starts_with(b"<"));
}
