//! Solutions that misbehave. Each gives up by itself after a while, should a limit fail to hold.

use std::process::{Command, Stdio};

use crate::support::{Run, Scratch};
use crate::{UNHURRIED, result, source, stress, text};

const ONE_CELL: (&str, &str) = ("one.in", "0\n1 1\n0\n");

fn on_one_case(name: &str, program: &str, limits: &str) -> Run {
    let folder = Scratch::with(&[(name, program), ONE_CELL]);
    stress(&folder, &format!("monkey {name} --json --cases . {limits}"), &[])
}

#[test]
fn an_endless_loop_is_stopped_and_its_input_shrunk() {
    needs!("py");
    let program = "import time\ndef solution(board):\n    while time.process_time() < 30: pass\n";
    let folder = Scratch::with(&[("a.py", program)]);
    let result =
        result(&stress(&folder, "racetrack a.py --json --time-limit 200ms", &[]), &["TLE"]);
    assert_eq!(result["input"], "[[0,0,0],[0,0,0],[0,0,0]]\n");
}

#[test]
fn waiting_for_ever_is_too_slow_as_well() {
    needs!("py");
    let ran = on_one_case("a.py", "import time\ntime.sleep(120)\nprint(0)\n", "--time-limit 0.5");
    assert!(text(&result(&ran, &["TLE"])["detail"]).contains("waited"));
}

#[test]
fn a_solution_that_is_stopped_is_too_slow_as_well() {
    needs!("py");
    for program in [
        "os.kill(os.getpid(), signal.SIGSTOP)",
        "os.killpg(0, signal.SIGSTOP)",
        // The system discards this signal unless the process is in a group of its own.
        "os.wait() if os.fork() else (os.setpgid(0, 0), os.kill(0, signal.SIGTSTP))",
        "os.system('sh -c \"kill -STOP \\\\$\\\\$\"; true')",
    ] {
        let ran = on_one_case("a.py", &format!("import os, signal\n{program}\n"), "--time-limit 1");
        assert!(text(&result(&ran, &["TLE"])["detail"]).contains("stopped"), "{program}");
    }
}

#[test]
fn a_slow_start_within_the_limit_is_no_failure() {
    needs!("py");
    let ran = on_one_case("a.py", "import time\ntime.sleep(1)\nprint(0)\n", "--time-limit 60");
    assert_eq!(result(&ran, &["PASS"])["notes"].to_string(), "[]");
}

#[test]
fn a_run_just_over_the_judges_limit_gets_a_note_and_no_verdict() {
    needs!("c");
    let program = "#include <stdio.h>\n#include <time.h>\n\
        int main(void) { while (clock() < 2.1 * CLOCKS_PER_SEC) {} puts(\"0\"); }";
    let notes = result(&on_one_case("a.c", program, ""), &["PASS"])["notes"].to_string();
    assert!(notes.contains("over the limit of 2 s"), "{notes}");
}

#[test]
fn a_flood_of_output_is_cut_off() {
    needs!("py");
    let ran = on_one_case("a.py", "for _ in range(64): print('x' * 2**20)\n", "");
    assert!(text(&result(&ran, &["OLE"])["got"]).len() <= 1 << 16);
}

#[test]
fn a_flood_of_error_output_is_allowed() {
    needs!("py");
    let program = "import sys\nfor _ in range(32): print('x' * 2**20, file=sys.stderr)\nprint(0)\n";
    result(&on_one_case("a.py", program, "--time-limit 60"), &["PASS"]);
}

#[test]
fn memory_is_limited() {
    needs!("py");
    let program = "import time\nkept = b'x' * (200 << 20)\ntime.sleep(20)\nprint(0)\n";
    result(&on_one_case("a.py", program, "--memory-limit 64 --time-limit 60"), &["MLE"]);
}

/// Starts a child in a session of its own and a file in the temporary folder, and records every id.
fn littering(folder: &Scratch) -> String {
    format!(
        "import os, subprocess, tempfile\ntempfile.mkstemp()\n\
         child = subprocess.Popen(['sleep', '120'], start_new_session={})\n\
         with open(file={:?}, mode='a') as ids: print(os.getpid(), child.pid, file=ids)\n",
        // Elsewhere a child that leaves its session cannot be found.
        if cfg!(target_os = "linux") { "True" } else { "False" },
        folder.path("ids"),
    )
}

fn with_own_temporary_folder(folder: &Scratch, line: &str) -> Command {
    std::fs::create_dir(folder.path("tmp")).unwrap();
    let mut command = folder.command(&format!("{line} {UNHURRIED} --time-limit 120"));
    command.env("TMPDIR", folder.path("tmp"));
    command
}

#[track_caller]
fn assert_nothing_is_left(folder: &Scratch) {
    let ids = String::from_utf8(folder.read("ids")).unwrap();
    assert!(!ids.is_empty());
    for id in ids.split_whitespace() {
        assert!(!signal("0", id), "process {id} is still there");
    }
    assert_eq!(folder.path("tmp").read_dir().unwrap().count(), 0);
    assert_eq!(folder.file_names(), ["a.py", "ids", "tmp"]);
}

fn signal(name: &str, id: &str) -> bool {
    let mut kill = Command::new("sh");
    kill.args(["-c", "kill -s $0 $1", name, id]).stderr(Stdio::null()).status().unwrap().success()
}

#[test]
fn children_and_files_left_behind_are_cleared_away() {
    needs!("py");
    let folder = Scratch::with(&[]);
    let program = littering(&folder) + &source("monkey/right/layers.py");
    std::fs::write(folder.path("a.py"), program).unwrap();
    let mut command = with_own_temporary_folder(&folder, "stress monkey a.py --json --max-cases 3");
    result(&command.output().unwrap().into(), &["PASS"]);
    assert_nothing_is_left(&folder);
}

/// Starts `stress` on a solution that litters and then waits for its child, with `env`'s `flag`.
#[cfg(target_os = "linux")]
fn waiting(folder: &Scratch, flag: &str) -> std::process::Child {
    std::fs::write(folder.path("a.py"), littering(folder) + "child.wait()\n").unwrap();
    let stress = with_own_temporary_folder(folder, "stress monkey a.py --picture a.png");
    let mut env = Command::new("env");
    env.args(["--default-signal", flag]).arg(stress.get_program()).args(stress.get_args());
    env.current_dir(folder.path("")).env("TMPDIR", folder.path("tmp"));
    let mut child = env.stdout(Stdio::piped()).spawn().unwrap();
    while !std::fs::read(folder.path("ids")).is_ok_and(|ids| ids.ends_with(b"\n")) {
        assert_eq!(child.try_wait().unwrap(), None, "the solution never started");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_leaves_no_process_and_no_file() {
    needs!("py");
    for (name, code) in
        [("INT", Some(130)), ("TERM", Some(130)), ("HUP", Some(130)), ("USR1", None)]
    {
        let folder = Scratch::with(&[]);
        let child = waiting(&folder, "--");
        assert!(signal(name, &child.id().to_string()));
        let ran = child.wait_with_output().unwrap();
        assert_eq!((ran.status.code(), ran.stdout), (code, Vec::new()), "{name}");
        assert_nothing_is_left(&folder);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored() {
    use std::os::unix::process::ExitStatusExt;
    needs!("py");
    let folder = Scratch::with(&[]);
    let mut child = waiting(&folder, "--ignore-signal=HUP,INT");
    for name in ["HUP", "INT", "ALRM"] {
        assert!(signal(name, &child.id().to_string()));
    }
    assert_eq!(child.wait().unwrap().signal(), Some(14), "only the alarm may end it");
    assert_nothing_is_left(&folder);
}

#[test]
#[cfg(target_os = "linux")]
fn a_verdict_does_not_depend_on_the_signals_that_are_ignored() {
    let folder = Scratch::with(&[ONE_CELL]);
    for name in ["HUP", "INT", "TERM", "ALRM"] {
        let run = folder.shell(&format!(
            "env --ignore-signal={name},CHLD '{}' stress monkey --json --cases . \
             --run 'kill -{name} $$; echo 0'",
            env!("CARGO_BIN_EXE_gridwright")
        ));
        assert_eq!(result(&run, &["RE"])["detail"], "It was ended by a signal.", "{name}");
    }
}

#[test]
fn a_failure_that_a_clean_run_does_not_repeat_is_only_noted() {
    let folder = Scratch::with(&[ONE_CELL]);
    let command = "if [ -e ran ]; then echo 0; else touch ran; echo 1; fi";
    let ran = stress(&folder, "monkey --json --cases . --run", &[command]);
    assert!(result(&ran, &["PASS"])["notes"].to_string().contains("failed 1 of the cases once"));
}
