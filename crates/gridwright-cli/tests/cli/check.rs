//! `gridwright check`.

use serde_json::json;

use crate::support::{Scratch, repository, run, run_line};

const SOFT_LOCK: &str = "#######\n#$A@A>#\n###a###\n";
const FILES: [(&str, &str); 4] =
    [("safe", "@aA>"), ("lock", SOFT_LOCK), ("shut", "@Aa>"), ("broken", "@.\n.?")];

/// Too few keys, with `--holding` 68, for a lattice of treasures, which only a long search shows.
pub fn hard_level() -> String {
    let mut rows = vec![format!("${}\n", "A.A$".repeat(5)); 11];
    rows[0].replace_range(..1, "@");
    rows.join(&format!("{}A\n", "A#".repeat(10)))
}

#[test]
fn json_of_a_soft_lock() {
    let run = run_line("check - --consume a --tour --json", SOFT_LOCK);
    let thing = |what, x, y| json!({"what": what, "at": [x, y]});
    let expected = json!({
        "level": "standard input",
        "verdict": "softlock",
        "reason": "Spending key a on the door at 2,1 leaves none for the door at 4,1, which guards the exit.",
        "goal": "exit",
        "assumed": "every door spends its key; all passages go both ways",
        "warnings": [],
        "treasures": {"reachable": 1, "total": 1},
        "spheres": [[thing("a", 3, 2)], [thing("$", 1, 1), thing(">", 5, 1)]],
        "out_of_reach": [],
        "witness": [thing("A", 2, 1)],
        "witness_path": [[3, 1], [3, 2], [3, 1], [2, 1]],
        "blocked": null,
        "obstacle": null,
        "tour": {"steps": 4, "path": [[3, 1], [3, 2], [3, 1], [4, 1], [5, 1]]},
    });
    assert_eq!((run.code, run.json(), run.stderr), (3, vec![expected], String::new()));
}

#[test]
fn json_of_an_unfinishable_level() {
    let run = run_line("check - --tour --json", "@Aa>");
    let row = &run.json()[0];
    assert_eq!((run.code, &row["verdict"]), (1, &json!("unfinishable")));
    assert_eq!(row["blocked"], json!([{"what": "A", "at": [1, 0], "keys": [[2, 0]]}]));
    assert_eq!((row.get("tour"), row.get("witness")), (Some(&json!(null)), Some(&json!(null))));
}

#[test]
fn a_tour_from_outside() {
    let tour = &run_line("check - --tour --json", "#$#\n###\n").json()[0]["tour"];
    assert_eq!(*tour, json!({"steps": 1, "path": [null, [1, 0]]}));
}

#[test]
fn json_names_an_obstacle() {
    let rules = "version = 1\nrule = [{ char = '@', is = 'start' }, { char = '>', is = 'exit' }, \
        { char = '!', is = 'hazard' }]";
    let files = Scratch::with(&[("level", "@!>"), ("rules", rules)]);
    let row = &files.run("check level --rules rules --json").json()[0];
    assert_eq!(row["obstacle"], json!({"what": "!", "at": [1, 0], "kind": "hazard"}));
    assert_eq!((&row["blocked"], row.get("solution")), (&json!([]), None));
}

#[test]
fn finishable_asks_only_for_a_way() {
    let run = run_line("check - --consume a --finishable --json", SOFT_LOCK);
    let row = &run.json()[0];
    assert_eq!(
        (run.code, &row["verdict"], &row["witness"]),
        (0, &json!("finishable"), &json!(null))
    );
    let path = row["solution"]["path"].as_array().unwrap();
    assert_eq!((&path[0], path.last().unwrap()), (&json!([3, 1]), &json!([5, 1])));
    assert_eq!(row["solution"], json!({"steps": path.len() - 1, "path": path}));

    let text = run_line("check - --finishable", "@.>").stdout;
    assert!(
        text.starts_with("standard input: finishable\n") && !text.contains("--seconds"),
        "{text}"
    );
    let lost = run_line("check - --finishable --json", "@Aa>");
    assert_eq!((lost.code, lost.json()[0].get("solution")), (1, Some(&json!(null))));
    let line =
        format!("check - --finishable --consume all --holding {} --seconds 0", "a".repeat(68));
    assert_eq!(run_line(&line, hard_level()).code, 4);
}

#[test]
fn a_tour_that_runs_out_is_the_best_so_far() {
    let hoard = format!("@{}\n{}", ".".repeat(29), format!("{}\n", "$..$.".repeat(6)).repeat(8));
    let run = run_line("check - --tour --seconds 0 --json", hoard);
    let row = &run.json()[0];
    assert_eq!((run.code, &row["tour"]["is_shortest"]), (4, &json!(false)));
    assert_eq!(row["tour"]["steps"], row["tour"]["path"].as_array().unwrap().len() - 1);
}

#[test]
fn letters_of_ones_own_do_not_pass_in_silence() {
    let level = "wwwww\nwA.xw\nwwwww\n";
    let run = run_line("check - --json", level);
    let warnings = run.json()[0]["warnings"].as_array().unwrap().clone();
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    let warning = warning.as_str().unwrap();
    assert!(warning.contains("neither a start nor an exit") && warning.contains("(w and x)"));
    assert_eq!((run.code, run.stderr), (0, format!("warning: standard input: {warning}\n")));
}

#[test]
fn strict_fails_on_any_warning_and_still_reports() {
    let files = Scratch::with(&[FILES[0], FILES[2], ("idle", "@..")]);
    for (levels, lax, strict) in
        [("safe", 0, 0), ("shut", 1, 1), ("idle", 0, 2), ("idle safe", 0, 2), ("shut idle", 1, 2)]
    {
        let [first, second] = ["", "--strict"].map(|it| files.run(&format!("check {levels} {it}")));
        assert_eq!((first.code, second.code, first.stdout), (lax, strict, second.stdout));
        assert_eq!(
            second.stderr.contains("--strict allows no warning, but idle: the level"),
            strict == 2
        );
    }
}

#[test]
fn a_files_warning_is_printed_once_and_is_in_the_json_of_each_level() {
    let layer = json!({"__identifier": "Walls", "__type": "AutoLayer", "__gridSize": 16, "__cWid": 1,
        "__cHei": 1, "autoLayerTiles": [{"px": [0, 0], "t": 1}]});
    let level =
        |name| json!({"identifier": name, "pxWid": 16, "pxHei": 16, "layerInstances": [layer]});
    let project = json!({"levels": [level("A"), level("B")]}).to_string();
    let rules = "version = 1\nrule = [{ layer = 'Walls', is = 'wall' }]\n\
        place = [{ at = [0, 0], is = 'exit' }]\nfrom_outside = true";
    let run =
        Scratch::with(&[("a", &project), ("r", rules)]).run("check a --rules r --json --strict");
    let rows = run.json();
    let warning = rows[0]["warnings"][0].as_str().expect(&run.stderr);
    assert_eq!((run.code, rows.len(), &rows[1]["warnings"]), (2, 2, &json!([warning])));
    assert_eq!(run.stderr.matches(&format!("warning: a: {warning}")).count(), 1, "{}", run.stderr);
}

#[test]
fn each_flag_changes_the_verdict() {
    for (level, flags, code) in [
        ("@CZ>", &[][..], 1),
        ("@CZ>", &["--holding", "c z"], 0),
        ("@CZ>", &["--holding", "c", "--holding", "z"], 0),
        ("@aAA>", &[], 0),
        ("@aAA>", &["--consume", "b"], 0),
        ("@aAA>", &["--consume", "ab"], 1),
        ("@aAA>", &["--consume", "all"], 1),
        ("@aAA>", &["--consume", "all", "--holding", "a"], 0),
        ("$←@>", &[], 3),
        ("$←@>", &["--collect-all"], 1),
    ] {
        assert_eq!(run(&[&["check", "-"], flags].concat(), level).code, code, "{level} {flags:?}");
    }
}

#[test]
fn the_report_says_what_was_assumed() {
    let report = run_line("check -", SOFT_LOCK).stdout;
    assert!(report.starts_with("standard input: safe\n"), "{report}");
    assert!(report.contains("keys are never spent; all passages go both ways, so there can be no"));
}

#[test]
fn the_worst_exit_counts() {
    let files = Scratch::with(&FILES);
    std::fs::write(files.path("hard"), hard_level().replace('A', "Z")).unwrap();
    let flags = format!("--consume all --holding {} --seconds 0 --json", "z".repeat(68));
    let best_first = [("safe", 0), ("hard", 4), ("lock", 3), ("shut", 1), ("broken", 2)];
    for (index, (worst, code)) in best_first.into_iter().enumerate() {
        let better: Vec<&str> = best_first[..index].iter().map(|(name, _)| *name).collect();
        let run = files.run(&format!("check {0} {worst} {0} {flags}", better.join(" ")));
        assert_eq!(run.code, code, "{worst}");
        assert_eq!(run.json().len(), 2 * index + usize::from(worst != "broken"));
    }
}

#[test]
fn many_levels_give_one_table_even_if_some_are_broken() {
    let run = Scratch::with(&FILES).run("check broken lock missing safe --consume all");
    let rows = run.stdout.lines().skip(1).take(4);
    let rows: Vec<Vec<&str>> = rows.map(|row| row.split_whitespace().take(2).collect()).collect();
    assert_eq!(rows.concat().join(" "), "broken broken lock softlock missing broken safe safe");
    assert!(run.stdout.contains("4 levels: 2 broken, 1 safe, 1 softlock."), "{}", run.stdout);
    assert!(run.stderr.contains("broken: line 2, column 2") && run.stderr.contains("missing: can"));
    assert_eq!(run.code, 2);
}

#[test]
fn a_spent_budget_is_undecided() {
    for (budget, cause) in [("--seconds 0.01", "Time"), ("--memory-limit 1", "Memory")] {
        let line = format!("check - --consume all --holding {} {budget}", "a".repeat(68));
        let run = run_line(&line, hard_level());
        assert_eq!(run.code, 4);
        assert!(run.stdout.contains(&format!("undecided\n{cause} ran out")), "{}", run.stdout);
    }
}

#[test]
fn broken_rules_stop_only_the_levels_that_need_them() {
    let files = Scratch::with(&[FILES[0], ("rules", "version = 1\njoin = 3")]);
    std::fs::copy(repository().join("examples/levels/keep.ldtk"), files.path("keep")).unwrap();
    let run = files.run("check keep safe --rules rules --json");
    assert_eq!((run.code, run.json().len(), run.stderr.lines().count()), (2, 1, 1));
    assert!(run.stderr.contains("rules: line 2, column 8"), "{}", run.stderr);
    files.run("check keep").assert_refused("--draft-rules");
}

#[test]
fn a_broken_legend_stops_text_levels_but_no_pack() {
    for rule in
        ["[[rule]]\nchar = 'x'\nis = 'wal'", "[[rule]]\nchar = 'x\n", "rule = [{ char = '#' }"]
    {
        let rules = format!("version = 1\n{rule}");
        let files = Scratch::with(&[FILES[0], ("a.xsb", "#####\n#@$.#\n#####"), ("rules", &rules)]);
        let run = files.run("check safe a.xsb --rules rules");
        assert!(run.stdout.contains("its rules are broken\na.xsb  safe"), "{rule}: {}", run.stdout);
        files.run("check safe --rules rules").assert_refused("rules: line ");
    }
}

#[test]
fn a_draft_gives_a_first_verdict() {
    let levels = "examples/levels/crypt.tmx examples/levels/keep.ldtk";
    let draft = run_line(&format!("check --draft-rules {levels}"), "");
    let files = Scratch::with(&[("draft.toml", &draft.stdout)]);
    let path = files.path("draft.toml");
    let args = ["check", "--json", "--rules", path.to_str().unwrap()];
    let run = run(&args.into_iter().chain(levels.split(' ')).collect::<Vec<_>>(), "");
    assert_eq!((draft.code, run.code, run.json().len()), (0, 0, 2), "{}", run.stderr);
}

#[test]
fn pictures() {
    let files = Scratch::with(&FILES);
    for (name, mark) in [("a.png", "PNG"), ("a.svg", "<svg"), ("a.html", "<script")] {
        assert_eq!(files.run(&format!("check lock shut --consume all --picture {name}")).code, 1);
        assert!(String::from_utf8_lossy(&files.read(name)).contains(mark), "{name}");
    }
    files.run("check lock --picture a.gif").assert_refused("a.gif");
}

#[test]
fn bad_flags_are_refused() {
    for (flags, cause) in [
        ("--holding A", "small letters"),
        ("--seconds=-1", "a number of seconds"),
        ("--level Hall", "leave out --level"),
        ("--threads 0", "1 or more"),
        ("--format tiles", "sokoban"),
        ("--draft-rules", "needs a file's path"),
    ] {
        run_line(&format!("check - {flags}"), "@>").assert_refused(cause);
    }
}

#[test]
fn names_from_a_file_cannot_steer_the_terminal() {
    let project = json!({"levels": [{"identifier": "\u{1B}[2J", "pxWid": 16, "pxHei": 16}]});
    let rules = "version = 1\nfrom_outside = true";
    let run = Scratch::with(&[("a", &project.to_string()), ("r", rules)]).run("check a --rules r");
    assert!(run.stdout.starts_with("a:\\u{1b}[2J: safe"), "{}", run.stdout);
}
