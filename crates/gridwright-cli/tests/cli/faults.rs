//! Long jobs and what befalls them. An output file is whole or untouched, whatever goes wrong.

use std::io::Read;
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use crate::support::{Scratch, has_python};

const FILES: [&str; 3] = ["goals", "map", "old.npy"];

/// Enough goals that their rows fill a pipe several times.
fn long_job() -> Scratch {
    Scratch::with(&[("goals", &"0,0\n".repeat(20_000)), ("map", "...\n...\n"), ("old.npy", "old")])
}

/// Starts the long job after the shell's `setting`, and sends it `signals` in the midst of its work.
fn signalled(files: &Scratch, setting: &str, signals: &str) -> Child {
    let script = format!("ulimit -c 0; {setting} exec \"$0\" field map --each goals --out old.npy");
    // The tests themselves may be run with some signals ignored.
    let mut env = Command::new("env");
    env.args(["--default-signal", "sh", "-c", &script, env!("CARGO_BIN_EXE_gridwright")]);
    let mut child = env.current_dir(files.path("")).stdout(Stdio::piped()).spawn().unwrap();
    // The work has started once it prints, and cannot end while the pipe is not emptied.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert_eq!(files.file_names().len(), FILES.len() + 1);
    assert_eq!(
        files
            .shell(&format!("set -e; for it in {signals}; do kill -$it {}; done", child.id()))
            .code,
        0
    );
    child
}

#[track_caller]
fn assert_untouched(files: &Scratch) {
    assert_eq!(files.file_names(), FILES);
    assert_eq!(files.read("old.npy"), b"old");
}

#[test]
fn a_signal_leaves_the_old_file_and_no_draft() {
    let (hup_int_term, io_power_and_real_time) = ([1, 2, 15], [29, 30, 40, 64]);
    // QUIT, TRAP, ABRT, USR1, USR2, ALRM, XCPU, VTALRM, PROF and SYS.
    let fatal = [3, 5, 6, 10, 12, 14, 24, 26, 27, 31];
    let endings = (hup_int_term.map(|it| (it, Some(130), None)).into_iter())
        .chain(fatal.map(|it| (it, None, Some(it))))
        .chain(io_power_and_real_time.map(|it| (it, Some(128 + it), None)));
    for (signal, code, killer) in endings {
        let files = long_job();
        let status = signalled(&files, "", &signal.to_string()).wait().unwrap();
        assert_eq!((status.code(), status.signal()), (code, killer), "signal {signal}");
        assert_untouched(&files);
    }
}

#[test]
fn an_ignored_or_harmless_signal_lets_the_file_be_finished() {
    let files = long_job();
    let job = signalled(&files, "trap '' HUP INT QUIT TERM;", "HUP INT QUIT TERM WINCH CONT URG");
    assert_eq!(job.wait_with_output().unwrap().status.code(), Some(0));
    assert_eq!(files.read("old.npy").len(), 128 + 20_000 * 6 * 8);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_draft() {
    // A limit on file size fails a write part-way, as a full disk does.
    for setting in ["trap '' XFSZ; ulimit -f 100", "ulimit -f 100"] {
        let files = long_job();
        let run =
            files.shell(&format!("{setting}; gridwright field map --each goals --out old.npy"));
        assert_eq!(run.code, 2);
        assert!(run.stderr.contains("old.npy: cannot be written"), "{}", run.stderr);
        assert_untouched(&files);
    }
    let files = long_job();
    files
        .shell("ulimit -f 0; gridwright cases racetrack --out .")
        .assert_refused("001-killer.in: cannot be written");
    assert_untouched(&files);
}

/// Each way to write a file, and the name that it writes.
const WRITERS: [(&str, &str); 4] = [
    ("field map --to 0,0 --out new.csv", "new.csv"),
    ("route map --from 0,0 --to 1,1 --picture new.svg", "new.svg"),
    ("cases racetrack --out .", "001-killer.out"),
    ("stress monkey --run true --out .", "counterexample.in"),
];

#[test]
fn a_read_only_file_is_refused() {
    for ((line, name), mode) in WRITERS.into_iter().zip([444, 464, 400, 444]) {
        let files = Scratch::with(&[("map", "..\n..\n"), (name, "old")]);
        files
            .shell(&format!("chmod {mode} {name}; gridwright {line}"))
            .assert_refused(&format!("{name}: this file is read-only"));
        assert_eq!((files.file_names().len(), files.read(name)), (2, b"old".into()), "{line}");
    }
}

#[test]
fn a_replaced_file_keeps_its_permissions_whatever_the_umask() {
    for ((line, name), mode) in WRITERS.into_iter().zip([666, 664, 600, 755]) {
        let files = Scratch::with(&[("map", "..\n..\n"), (name, "old")]);
        let script = format!("chmod {mode} {name}; umask 027; gridwright {line} > /dev/null");
        let run = files.shell(&format!("{script}; stat -c %a {name}"));
        assert_eq!(run.stdout, format!("{mode}\n"), "{line}");
        assert_ne!(files.read(name), b"old", "{line}");
    }
}

#[test]
fn links_to_a_new_file_are_written_through() {
    for (line, name) in WRITERS {
        let files = Scratch::with(&[("map", "..\n..\n")]);
        let links = format!("mkdir -p a/b; ln -s a/b/middle {name}; ln -s ../end a/b/middle");
        let run = files.shell(&format!("{links}; gridwright {line}"));
        assert!(files.path(name).is_symlink() && files.path("a/b/middle").is_symlink(), "{line}");
        assert!(!files.read("a/end").is_empty(), "{line}: {}", run.stderr);
    }
}

#[test]
fn links_that_lead_nowhere_are_refused() {
    for (target, cause) in [("new.csv", "in a circle"), ("absent/new.csv", "its folder cannot")] {
        let files = Scratch::with(&[("map", "..\n")]);
        symlink(target, files.path("new.csv")).unwrap();
        files.run(WRITERS[0].0).assert_refused(cause);
        assert!(files.path("new.csv").is_symlink());
    }
}

#[test]
fn a_table_that_the_disk_cannot_hold_is_refused_before_the_work() {
    let map = (".".repeat(4000) + "\n").repeat(4000);
    let files = Scratch::with(&[("goals", &"0,0\n".repeat(1_000_000)), ("map", &map)]);
    // The limit on file size keeps this test from filling a disk if it fails.
    files
        .shell(
            "ulimit -f 100; gridwright field map --each goals --by-heading --diagonal --out f.npy",
        )
        .assert_refused("f.npy: cannot be written: it would take 1.02 PB");
    assert_eq!(files.file_names(), ["goals", "map"]);
}

#[test]
fn a_full_standard_output_is_an_error() {
    let run = long_job().shell("gridwright field map --each goals --json > /dev/full");
    run.assert_refused("No space left");
}

#[test]
fn a_closed_pipe_ends_quietly_but_a_file_is_still_finished() {
    let files = long_job();
    let run = files.shell(
        "yes 0,0,2,1 | head -n 20000 | { gridwright route map --queries -; echo $? >&2; } | head -n 1 \
         && { gridwright field map --each goals --out old.npy; echo $? >&2; } | head -n 1",
    );
    assert_eq!((run.stderr.as_str(), run.stdout.lines().count()), ("0\n0\n", 2));
    assert_eq!(files.read("old.npy").len(), 128 + 20_000 * 6 * 8);
}

#[test]
fn a_long_batch_shows_progress_only_on_a_terminal() {
    if !has_python("the progress bar") {
        return;
    }
    // The reader's pause makes the batch long on any machine.
    let script = format!(
        "'{}' field map --each goals | {{ head -c 1; sleep 0.5; cat; }} > /dev/null",
        env!("CARGO_BIN_EXE_gridwright")
    );
    let files = long_job();
    std::fs::write(files.path("job"), script).unwrap();
    assert_eq!(files.shell("sh job").stderr, "");
    let run = files.shell(r#"TERM=xterm python3 -c 'import pty; pty.spawn(["sh", "job"])'"#);
    assert!(run.stdout.contains("/20,000 fields"), "{}{}", run.stdout, run.stderr);
}

#[test]
fn an_output_never_replaces_an_input() {
    let description = "image: floor.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n\
                       occupied_thresh: 0.6\nfree_thresh: 0.2\n";
    let files = Scratch::with(&[
        ("map.csv", "0,0\n"),
        ("goals.npy", "0,0\n"),
        ("map.yaml", description),
        ("floor.png", "P2 1 1 1 1"),
    ]);
    symlink("map.csv", files.path("link.csv")).unwrap();
    std::fs::hard_link(files.path("map.csv"), files.path("hard.csv")).unwrap();
    symlink(".", files.path("here")).unwrap();
    for line in [
        "field map.csv --to 0,0 --out ./map.csv",
        "field map.csv --to 0,0 --out link.csv",
        "field map.csv --to 0,0 --out hard.csv",
        "field here/map.csv --to 0,0 --out here/here/map.csv",
        "field - --to 0,0 --out hard.csv < map.csv",
        "field - --to 0,0 --out map.csv < map.csv",
        "field map.csv --each goals.npy --out goals.npy",
        "route map.yaml --from 0,0 --to 0,0 --picture floor.png",
    ] {
        files.shell(&format!("gridwright {line}")).assert_refused("this is also an input");
    }
}
