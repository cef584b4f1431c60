//! Command lines written against a release keep working, and the files stored with it open.
//!
//! Each folder here is one release, and is never edited. Its `transcript.txt`, which
//! `scripts/freeze-commands.py` filled in, has shell lines after `$`, then any exit code after `?`,
//! then the standard output. JSON may gain fields, and a value such as `"<string>"` stands for any
//! of that type. All other output must be the same.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;

use serde_json::Value;

fn keeps_value(released: &Value, now: &Value) -> bool {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => (released.iter())
            .all(|(name, value)| now.get(name).is_some_and(|now| keeps_value(value, now))),
        (Value::Array(released), Value::Array(now)) => {
            released.len() == now.len() && released.iter().zip(now).all(|(a, b)| keeps_value(a, b))
        }
        // A whole number must stay one, for readers with types. A fraction is rounded anyway.
        _ if released.is_f64() => {
            (released.as_f64().zip(now.as_f64())).is_some_and(|(a, b)| (a - b).abs() < 1e-6)
        }
        _ => match released.as_str() {
            Some("<string>") => now.is_string(),
            Some("<number>") => now.is_number(),
            Some("<array>") => now.is_array(),
            Some("<any>") => true,
            _ => released == now,
        },
    }
}

fn keeps_line(released: &str, now: &str) -> bool {
    match (serde_json::from_str(released), serde_json::from_str(now)) {
        (Ok(released @ Value::Object(_)), Ok(now)) => keeps_value(&released, &now),
        _ => released == now,
    }
}

/// Runs one entry of a transcript, and tells how the result differs, if it does.
fn broken(entry: &str, folder: &Path) -> Option<String> {
    let mut lines = entry.lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    let (command, released) = (lines.next().unwrap(), lines.collect::<Vec<_>>());
    let programs = Path::new(env!("CARGO_BIN_EXE_gridwright")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    let ran = shell.args(["-c", command]).env("PATH", path).current_dir(folder).output().unwrap();
    let now = match ran.status.code().expect("ended by a signal") {
        0 => String::new(),
        code => format!("? {code}\n"),
    } + &String::from_utf8_lossy(&ran.stdout);
    let is_kept = now.lines().count() == released.len()
        && released.iter().zip(now.lines()).all(|(released, now)| keeps_line(released, now));
    let (released, stderr) = (released.join("\n"), String::from_utf8_lossy(&ran.stderr));
    (!is_kept).then(|| format!("$ {command}\n-- released:\n{released}\n-- now:\n{now}{stderr}\n"))
}

#[test]
fn released_command_lines_give_their_released_answers() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let entries = here.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        // The commands write files, so they run in a copy.
        let scratch = tempfile::tempdir().unwrap();
        let copy = scratch.path().join("copy");
        assert!(Command::new("cp").arg("-R").args([&release, &copy]).status().unwrap().success());
        let transcript = std::fs::read_to_string(release.join("transcript.txt")).unwrap();
        let entries = transcript.split("\n$ ").skip(1);
        let breaks: String = entries.filter_map(|entry| broken(entry, &copy)).collect();
        assert!(breaks.is_empty(), "{}:\n\n{breaks}", release.display());
    }
}

#[test]
fn only_new_fields_and_free_values_may_differ() {
    let released = r#"{"cost":8,"at":[[1,2]],"why":"<string>","max":0.3,"tour":null}"#;
    let now = r#"{"tour":null,"cost":8,"new":1,"at":[[1,2]],"why":"words","max":0.30000001}"#;
    assert!(keeps_line(released, now));
    for (old, new) in [
        ("8", "9"),
        ("8", "8.0"),
        ("0.30", "0.31"),
        ("cost", "price"),
        ("1,2", "2,1"),
        ("]]", "],[3,4]]"),
        (r#""words""#, "null"),
        (r#""tour":null,"#, ""),
    ] {
        assert!(!keeps_line(released, &now.replace(old, new)), "{old} became {new}");
    }
}
