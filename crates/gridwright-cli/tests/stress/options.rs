//! The flags of `stress`, and what it refuses.

use crate::compilers::TOOLS;
use crate::support::{Run, Scratch};
use crate::{result, source, stress, text};

const BINARY: &str = env!("CARGO_BIN_EXE_gridwright");

fn wrong_and_right() -> Scratch {
    let (wrong, right) =
        (source("monkey/wrong/visited_cells.py"), source("monkey/right/layers.py"));
    Scratch::with(&[("wrong.py", &wrong), ("right.py", &right)])
}

#[test]
fn run_tests_any_program_with_the_input_of_solve() {
    let folder = Scratch::with(&[]);
    for problem in ["racetrack", "keys", "monkey", "sharks"] {
        let line = format!("{problem} --json --max-cases 4 --run");
        result(
            &stress(&folder, &line, &[&format!("'{BINARY}' solve {problem} --strict")]),
            &["PASS"],
        );
    }
    let result = result(&stress(&folder, "monkey --json --run", &["echo 7"]), &["WA"]);
    let seen = ["solution", "input", "expected", "got"].map(|field| text(&result[field]));
    assert_eq!(seen, ["echo 7", "0\n1 1\n0\n", "0", "7"]);
}

#[test]
fn run_puts_each_file_in_place_of_braces() {
    let name = "a $(touch made).awk";
    let folder = Scratch::with(&[(name, "0\n"), ("one.in", "0\n1 1\n0\n")]);
    result(&stress(&folder, "monkey --json --cases . --run", &["cat {}", name]), &["PASS"]);
    assert_eq!(folder.file_names(), [name, "one.in"]);
    stress(&folder, "monkey --run cat", &[name]).assert_refused("write {} where each belongs");
}

#[test]
fn a_saved_counterexample_fails_again_until_the_solution_is_fixed() {
    needs!("py");
    let folder = wrong_and_right();
    let found = result(&stress(&folder, "monkey wrong.py --json --out saved", &[]), &["WA"]);
    assert_eq!(folder.read("saved/wrong.in"), text(&found["input"]).as_bytes());
    assert_eq!(
        folder.read("saved/wrong.out").trim_ascii_end(),
        text(&found["expected"]).as_bytes()
    );

    let again = result(&stress(&folder, "monkey wrong.py --json --cases saved", &[]), &["WA"]);
    assert_eq!((&again["input"], &again["got"]), (&found["input"], &found["got"]));
    let fixed = result(&stress(&folder, "monkey right.py --json --cases saved", &[]), &["PASS"]);
    assert_eq!(fixed["cases"], 1);
}

#[test]
fn saved_cases_reach_a_solution_in_the_judges_form() {
    let folder =
        Scratch::with(&[("A.IN", "\u{FEFF}\r\n0\r\n\r\n2  1\r\n0\t0"), ("A.OUT", "1\r\n")]);
    result(&stress(&folder, "monkey --json --cases . --run", &["cat > seen; echo 1"]), &["PASS"]);
    assert_eq!(folder.read("seen"), b"0\n2 1\n0 0\n");
}

#[test]
fn spaces_between_cells_and_keys_lose_nothing_of_a_saved_case() {
    let folder = Scratch::with(&[("a.in", "1\n2 2\n* *\n* Z\nc z\n")]);
    let line = "keys --json --cases . --run";
    result(&stress(&folder, line, &["cat > seen; echo 0"]), &["PASS"]);
    assert_eq!(folder.read("seen"), b"1\n2 2\n**\n*Z\ncz\n");
}

#[test]
fn a_failure_exits_with_1_though_nobody_reads_it() {
    let folder = Scratch::with(&[("a", ""), ("b", "")]);
    for flags in ["a", "a --json", "a b"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(&format!("stress monkey {flags} --run"));
        let ran = Run::from(command.arg("cat {}").stdout(writer).output().unwrap());
        assert_eq!((ran.code, ran.stderr.as_str()), (1, ""), "{flags}");
    }
}

#[test]
fn a_counterexample_replaces_no_input() {
    let (fails, passes) = ("0\n1 1\n0\n", "0\n2 1\n0 0\n");
    let folder = Scratch::with(&[("b", "1\n"), ("a.in", fails), ("b.in", passes)]);
    result(&stress(&folder, "monkey b --json --cases . --out ./ --run", &["cat {}"]), &["WA"]);
    std::fs::create_dir(folder.path("out")).unwrap();
    for input in ["../b", "../b.in"] {
        std::os::unix::fs::symlink(input, folder.path("out/b.in")).unwrap();
        stress(&folder, "monkey b --cases . --out out --run", &["cat {}"])
            .assert_refused("this is also an input");
        std::fs::remove_file(folder.path("out/b.in")).unwrap();
    }
    assert_eq!([folder.read("b"), folder.read("b.in")], [b"1\n", passes.as_bytes()]);
}

#[test]
fn saved_cases_that_are_damaged_or_wrongly_answered_are_refused() {
    let refused =
        |files: &[(&str, &str)]| stress(&Scratch::with(files), "monkey --cases . --run true", &[]);
    refused(&[]).assert_refused("holds no .in file");
    refused(&[("a.in", "0\n2 2\n0 0\n")]).assert_refused("a.in");
    refused(&[("a.in", "0\n1 1\n0\n"), ("a.out", "5\n")])
        .assert_refused("not the right answer, which is 0");
}

#[test]
fn a_seed_fixes_the_cases() {
    let cases = |seed: u32| {
        let folder = Scratch::with(&[]);
        let command = format!("tee -a seen | '{BINARY}' solve racetrack");
        let line = format!("racetrack --json --max-cases 50 --time-limit 120 --seed {seed} --run");
        result(&stress(&folder, &line, &[&command]), &["PASS"]);
        // A case is run twice when the machine is slow.
        let seen = String::from_utf8(folder.read("seen")).unwrap();
        seen.lines().map(String::from).collect::<std::collections::BTreeSet<_>>()
    };
    let first = cases(1);
    assert_eq!(first, cases(1));
    assert_ne!(first, cases(2));
}

#[test]
fn the_search_ends_with_its_seconds_and_says_what_it_left_out() {
    needs!("py");
    let ran = wrong_and_right().run("stress monkey right.py --json --seconds 0.001");
    assert!(result(&ran, &["PASS"])["notes"].to_string().contains("--seconds"));
}

#[test]
fn a_picture_shows_the_right_answer_beside_the_mistake() {
    needs!("py");
    for (problem, name) in [
        ("monkey", "visited_cells.py"),
        ("racetrack", "starts_right_only.py"),
        ("keys", "floor_entrances.py"),
        ("sharks", "not_simultaneous.py"),
    ] {
        let folder = Scratch::with(&[("a.py", &source(&format!("{problem}/wrong/{name}")))]);
        result(&stress(&folder, &format!("{problem} a.py --json --picture a.svg"), &[]), &["WA"]);
        let picture = String::from_utf8(folder.read("a.svg")).unwrap();
        assert!(
            picture.contains("The right answer") && picture.contains("With the mistake"),
            "{name}"
        );
    }
}

#[test]
fn a_pass_draws_nothing() {
    needs!("py");
    let folder = wrong_and_right();
    let ran = stress(&folder, "monkey right.py --max-cases 1 --picture a.png", &[]);
    assert!(ran.code == 0 && ran.stderr.contains("nothing to draw"), "{}", ran.stderr);
    assert_eq!(folder.file_names(), ["right.py", "wrong.py"]);
}

#[test]
fn a_missing_compiler_is_no_verdict() {
    for (ending, tool) in TOOLS {
        let name = format!("a.{ending}");
        let folder = Scratch::with(&[(&name, "")]);
        let mut command = folder.command(&format!("stress keys {name} --json"));
        let ran = Run::from(command.env("PATH", folder.path("")).output().unwrap());
        ran.assert_refused(&format!("{tool} is not installed"));
    }
}

#[test]
fn a_missing_module_or_command_is_no_verdict() {
    needs!("py");
    let folder = Scratch::with(&[("a.py", "import no_such_module\n")]);
    stress(&folder, "keys a.py", &[]).assert_refused("needs the Python module 'no_such_module'");
    stress(&folder, "keys --run ./no-such-program", &[]).assert_refused("cannot be started");
}

#[test]
fn bad_arguments_are_refused_before_any_work() {
    let folder = Scratch::with(&[("a.py", ""), ("a.rb", "")]);
    std::fs::create_dir(folder.path("empty")).unwrap();
    for (arguments, cause) in [
        ("keys absent.py", "absent.py: cannot be read"),
        ("keys a.rb", "--run"),
        ("keys empty", "holds no .java"),
        ("keys a.py --seconds 0", "seconds above 0"),
        ("keys a.py --time-limit nan", "seconds above 0"),
        ("keys a.py --memory-limit lots", "megabytes"),
        ("keys a.py --out a.rb", "cannot be used as a folder"),
        ("keys a.py --picture a.gif", ".png"),
        ("chess a.py", "racetrack"),
    ] {
        folder.run(&format!("stress {arguments}")).assert_refused(cause);
    }
}
