//! `gridwright check` on many levels: packs, legends, threads and the table.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::check::hard_level;
use crate::support::{Scratch, run_line};

const EASY: &str = "#####\n#@$.#\n#####\n";
/// The block can be pushed past its target.
const RISKY: &str = "######\n#@$. #\n#    #\n######\n";
const LOST: &str = "#####\n#$@.#\n#####\n";
const TWO_PLAYERS: &str = "######\n#@$.@#\n######\n";

fn pack(levels: &[&str]) -> String {
    (1..).zip(levels).map(|(number, level)| format!("; {number}\n\n{level}\n")).collect()
}

fn words(line: &str) -> String {
    Vec::from_iter(line.split_whitespace()).join(" ")
}

#[test]
fn a_pack_is_known_by_its_ending_or_by_the_flag() {
    let pack = pack(&[EASY, RISKY, LOST]);
    let files = Scratch::with(&[("a.xsb", &pack), ("a.txt", &pack)]);
    let piped = run_line("check - --format sokoban --json", &pack);
    for run in
        [files.run("check a.xsb --json"), files.run("check a.txt --format sokoban --json"), piped]
    {
        let verdicts = Vec::from_iter(run.json().iter().map(|row| row["verdict"].clone()));
        assert_eq!((run.code, json!(verdicts)), (1, json!(["safe", "softlock", "unfinishable"])));
    }
    files.run("check a.txt").assert_refused("give --format sokoban");
    assert!(files.run("check a.txt --draft-rules").stdout.contains("--format sokoban"));
    assert!(!run_line("check -", "#####\n#@$..#\n").stderr.contains("sokoban"));
}

#[test]
fn rows_keep_their_numbers_when_every_level_is_broken() {
    let table = Scratch::with(&[("a.xsb", &pack(&[TWO_PLAYERS; 2]))]).run("check a.xsb").stdout;
    let names = table.lines().skip(1).take(2).map(|row| row.split(' ').next().unwrap());
    assert_eq!(Vec::from_iter(names), ["a.xsb:1", "a.xsb:2"]);
}

#[test]
fn a_push_in_a_witness_has_its_direction_and_its_step() {
    let rules = "version = 1\nrule = [{ char = '@', is = 'start' }, { char = 'o', is = 'block' }, \
        { char = 'x', is = 'target' }, { char = '.', is = 'floor' }]";
    let files =
        Scratch::with(&[("level", "xo.@.ox\n"), ("trap", "...\n.ox\n.@.\n"), ("rules", rules)]);
    let rows = files.run("check level trap --rules rules --json").json();
    assert_eq!((&rows[0]["verdict"], &rows[0]["goal"]), (&json!("safe"), &json!("targets")));
    let push = &rows[1]["witness"][0];
    assert_eq!((&push["kind"], &push["at"]), (&json!("block"), &json!([1, 1])));
    assert!(["N", "S", "W"].contains(&push["direction"].as_str().unwrap()), "{push}");
    assert_eq!(rows[1]["witness_path"][push["step"].as_u64().unwrap() as usize], push["at"]);
}

#[test]
fn all_output_is_the_same_on_any_number_of_threads() {
    let levels = [EASY, RISKY, TWO_PLAYERS, LOST].repeat(50);
    let files = Scratch::with(&[("a.xsb", &pack(&levels)), ("idle", "@.."), ("bad", "@?")]);
    for flags in ["", "--json", "--finishable --tour --picture p.svg"] {
        let [one, many] = [1, 8].map(|threads| {
            let run =
                files.run(&format!("check idle a.xsb bad a.xsb idle {flags} --threads {threads}"));
            (run.code, run.stdout, run.stderr, std::fs::read(files.path("p.svg")).ok())
        });
        assert_eq!((one.0, one.2.lines().count()), (2, 103));
        assert!(one == many, "{flags}");
        assert!(flags != "--json" || one.1.lines().count() == 302);
    }
}

#[test]
fn a_level_is_printed_while_the_next_is_searched() {
    let files = Scratch::with(&[("easy", "@>"), ("hard", &hard_level())]);
    for flags in ["--threads 1", "--threads 2", "--json"] {
        let keys = "a".repeat(68);
        let line = format!("check easy hard hard --consume all --holding {keys} {flags}");
        let mut child = files.command(&line).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.any(|line| line.contains("safe")));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(lines.count(), 0, "{flags}");
    }
}

#[test]
fn the_table_shows_each_goal() {
    let files = Scratch::with(&[("a", "@$>"), ("b", "@$"), ("c", "@a"), ("d.xsb", EASY)]);
    let table = files.run("check a b c d.xsb --collect-all --finishable").stdout;
    let rows = Vec::from_iter(table.lines().take(5));
    assert_eq!(words(rows[0]), "Level Verdict Goal Treasures Steps Why");
    let from_goal = |row: &&str| words(&row[rows[0].find("Goal").unwrap()..]);
    let rest = Vec::from_iter(rows[1..].iter().map(from_goal));
    assert_eq!(rest, ["treasures, exit 1/1 2", "treasures 1/1 1", "keys - 1", "targets - 1"]);
}

#[test]
fn a_long_table_names_its_failures_again() {
    let mut levels = vec![EASY; 1000];
    (levels[6], levels[8]) = (LOST, TWO_PLAYERS);
    levels[100..110].fill(RISKY);
    let table = Scratch::with(&[("a.xsb", &pack(&levels))]).run("check a.xsb").stdout;
    let (rows, summary) = table.split_once("\n\n").unwrap();
    assert_eq!(words(rows.lines().next().unwrap()), "Level Verdict Goal Why");
    assert_eq!(rows.lines().count(), 1001);
    let expected = [
        "1000 levels: 1 broken, 988 safe, 10 softlock, 1 unfinishable.",
        "  broken: a.xsb:9",
        "  softlock: a.xsb:101, a.xsb:102, a.xsb:103, a.xsb:104, a.xsb:105 and 5 more",
        "  unfinishable: a.xsb:7",
        "Assumed for a.xsb:1 and 998 more: blocks are pushed one at a time, and never pulled.",
    ];
    assert_eq!(Vec::from_iter(summary.lines()), expected);
}

#[test]
fn only_the_commonest_assumptions_are_listed() {
    let files = Scratch::with(&[]);
    let names = Vec::from_iter(('a'..='j').map(String::from));
    for name in &names {
        files.write(name, format!("@{name}{}zZ>", name.to_uppercase()));
    }
    let table = files.run(&format!("check {} j --consume abcdefghij", names.join(" "))).stdout;
    let assumed = Vec::from_iter(table.lines().filter(|line| line.starts_with("Assumed")));
    assert_eq!(assumed.len(), 8);
    assert!(assumed[0].starts_with("Assumed for j and 1 more: doors spend key j"), "{table}");
    assert!(table.ends_with("--json says what was assumed for 2 more levels.\n"), "{table}");
}
