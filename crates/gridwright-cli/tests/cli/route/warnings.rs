//! The one warning of a run that needs the general search.

use crate::support::Scratch;

fn files() -> Scratch {
    let (map, rows) = ("S.#..\n..#..\n....E\n", "0,0,4,2\n".repeat(300));
    Scratch::with(&[("map", map), ("rows", &rows), ("cells", &"0,0\n4,2\n".repeat(20))])
}

const QUESTIONS: [&str; 7] = [
    "route map",
    "route map --all-best",
    "route map --queries rows --threads 1",
    "route map --queries rows --threads 2",
    "field map",
    "field map --each cells",
    "matrix map --each cells",
];

#[test]
fn every_command_warns_once_and_names_the_options() {
    let files = files();
    for question in QUESTIONS {
        let run = files.run(&format!("{question} --jumps 1 --diagonal"));
        let start = "warning: --jumps with --diagonal needs the general search";
        assert!(run.stderr.starts_with(start), "{question}: {}", run.stderr);
        assert_eq!((run.code, run.stderr.lines().count()), (0, 1), "{question}");
    }
}

#[test]
fn each_cause_has_its_own_words() {
    for (flags, cause) in [
        ("--max-run 2 --diagonal", "--max-run with --diagonal"),
        ("--max-run 2 --breaks 1", "--max-run with --breaks"),
        ("--jumps 1 --breaks 1", "--jumps with --breaks"),
        ("--jumps 32", "--jumps above 31"),
        ("--min-run 256", "--min-run above 255"),
        ("--jumps 1 --step 1e-100 --turn 1e100", "so wide a range of costs"),
        ("--jumps 1 --diagonal --turn 1 --to 0,0 --facing E --arrive W", "--jumps with --diagonal"),
        ("--jumps 1 --all-best", "--all-best with --jumps"),
        ("--fewest-turns --diagonal", "--fewest-turns with --diagonal"),
        ("--fewest-turns --backing 0.5", "--fewest-turns here"),
        ("--step 1e-100 --turn 1e100", "so wide a range of costs"),
    ] {
        let warning = files().run(&format!("route map {flags}")).stderr;
        assert!(warning.starts_with(&format!("warning: {cause} needs")), "{flags}: {warning}");
    }
}

#[test]
fn fast_questions_are_silent() {
    let files = files();
    for question in QUESTIONS {
        assert_eq!(files.run(&format!("{question} --turn 5")).stderr, "", "{question}");
    }
    for flags in ["--to 0,0 --fewest-turns", "--turn 1 --reverse 9 --facing W --to 1,0"] {
        assert_eq!(files.run(&format!("route map {flags}")).stderr, "", "{flags}");
    }
}
