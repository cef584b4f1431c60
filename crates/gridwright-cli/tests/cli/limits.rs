//! Absurd input is answered or refused, under a cap of 2 GB.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::support::{Run, Scratch, repository};

/// The cap on processor time catches a hang; it is far above what any of these takes.
fn capped(files: &Scratch, script: &str) -> Run {
    files.shell(&format!("ulimit -v 2000000; ulimit -t 20; {script}"))
}

#[test]
fn absurd_maps_are_refused() {
    let brackets = "[".repeat(500_000);
    let ros = |image: &str| {
        format!(
            "image: {image}\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 1\nfree_thresh: 0\n"
        )
    };
    let aliases: String = (1..40)
        .map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9)))
        .collect();
    for (map, cause) in [
        ("type octile\nheight 900000\nwidth 900000\nmap\n.\n".to_owned(), "over the limit"),
        ("type octile\nheight 16000\nwidth 16000\nmap\n.\n".to_owned(), "a width of 16000"),
        ("P5 900000 900000 255\n".to_owned(), "over the limit"),
        ("P2 16000 16000 255 0".to_owned(), "has no grey"),
        (brackets.clone(), "expected a list of rows"),
        (format!("{brackets}0"), "expected a list of rows"),
        (format!("[[0],{brackets}"), "expected a number"),
        (".".repeat(2_000_000), "over the limit"),
        ("0\n".repeat(2_000_000), "over the limit"),
        (format!("image: {brackets}"), "not valid YAML"),
        (format!("a0: &a0 x\n{aliases}image: *a39\n"), "too large or too complex"),
        (ros("pipe"), "not an ordinary file"),
    ] {
        let files = Scratch::with(&[("map", &map)]);
        capped(&files, "mkfifo pipe; gridwright route map --from 0,0 --to 0,0")
            .assert_refused(cause);
    }
}

/// A PNG with the header of a black image of this size, and the zlib stream `pixels` for its data.
fn png(side: u32, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, side, side).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, pixels).unwrap();
    drop(writer);
    bytes
}

/// The start of a zlib stream that gives 4 GB of zeros.
fn endless_zeros() -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::best());
    let mut megabyte = || {
        encoder.write_all(&[0; 1 << 20]).and_then(|()| encoder.flush()).unwrap();
        std::mem::take(encoder.get_mut())
    };
    // A flush ends a block on a whole byte, so that the second can be repeated.
    [megabyte(), megabyte().repeat(4000)].concat()
}

#[test]
fn binary_maps_that_claim_or_unpack_too_much_are_cut_short() {
    let header = "{'descr': '<f8', 'fortran_order': False, 'shape': (900000, 900000)}";
    let npy = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    let zeros = endless_zeros();
    for (map, cause) in [
        (npy, "900000 × 900000 is over the limit"),
        (png(900_000, &zeros), "900000 × 900000 is over the limit"),
        (png(4, &zeros), "the start 0,0 is on a wall"),
    ] {
        let files = Scratch::with(&[]);
        std::fs::write(files.path("map"), map).unwrap();
        capped(&files, "gridwright route map --from 0,0 --to 0,0").assert_refused(cause);
    }
}

#[test]
fn absurd_editor_files_are_refused() {
    let zeros = BASE64_STANDARD.encode(endless_zeros());
    let tiled = |side: u32| {
        let size = format!("width='{side}' height='{side}'");
        format!(
            "<map orientation='orthogonal' {size} tilewidth='8' tileheight='8'><layer name='G' {size}>\
             <data encoding='base64' compression='zlib'>{zeros}</data></layer></map>"
        )
    };
    let brackets = "[".repeat(500_000) + &"]".repeat(500_000);
    let groups = r#"[{"type":"group","layers":"#.repeat(50_000) + "[]" + &"}]".repeat(50_000);
    let rules = std::fs::read_to_string(repository().join("examples/rules/game.toml")).unwrap();
    for (level, rules, cause) in [
        (tiled(4), rules.as_str(), "holds more than the 16 tiles"),
        (tiled(900_000), &rules, "over the limit"),
        (
            format!("<map>{}{}</map>", "<g>".repeat(500_000), "</g>".repeat(500_000)),
            &rules,
            "nested 64 deep",
        ),
        (format!(r#"{{"layers":{groups}}}"#), &rules, "level: line 1"),
        (format!(r#"{{"levels":{brackets}}}"#), &rules, "level: line 1"),
        (tiled(4), &format!("version = 1\na = {brackets}"), "rules: line 2"),
    ] {
        let files = Scratch::with(&[("level", &level), ("rules", rules)]);
        for command in ["check", "route"] {
            capped(&files, &format!("gridwright {command} level --rules rules"))
                .assert_refused(cause);
        }
    }
}

#[test]
fn many_fields_stream_through_less_memory_than_they_fill() {
    let map = (".".repeat(256) + "\n").repeat(256);
    let files = Scratch::with(&[("map", &map), ("goals", &"0,0\n".repeat(200))]);
    let run =
        files.shell("ulimit -d 40000; gridwright field map --each goals --out f.npy --threads 2");
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert_eq!(files.path("f.npy").metadata().unwrap().len(), 128 + 200 * 256 * 256 * 8);
}

#[test]
fn a_file_over_the_limit_is_refused_unread() {
    let files = Scratch::with(&[("map", "S.E")]);
    std::fs::File::create(files.path("huge")).unwrap().set_len(5_000_000_000).unwrap();
    for line in ["route huge", "route map --queries huge", "solve monkey huge"] {
        capped(&files, &format!("gridwright {line}")).assert_refused("limit of 1000000000 bytes");
    }
}

#[test]
fn absurd_rules_are_answered() {
    let files = Scratch::with(&[("map", &format!("S{}E", ".".repeat(99)))]);
    for (flags, cost) in [
        ("--jumps 4294967295", Some(100)),
        ("--jumps 99999999999999999999", Some(100)),
        ("--breaks 4294967295", Some(100)),
        ("--max-run 4294967295", Some(100)),
        ("--min-run 4294967295", None),
        ("--turn 1e200", Some(100)),
    ] {
        let run = capped(&files, &format!("gridwright route map --json {flags}"));
        assert!(run.code < 2, "{flags}: {}", run.stderr);
        assert_eq!(run.json()[0]["cost"].as_u64(), cost, "{flags}");
    }
    capped(&files, "gridwright route map --step 1e308").assert_refused("1e290");
    for count in ["-1", "1.5", "nan"] {
        capped(&files, &format!("gridwright route map --jumps {count}"))
            .assert_refused("a whole number, 0 or more");
    }
}

#[test]
fn absurd_judge_headers_are_refused() {
    let files = Scratch::with(&[]);
    for (problem, input) in [
        ("monkey", "1\\n900000 900000\\n0"),
        ("keys", "1\\n900000 900000\\n."),
        ("keys", "999999999999"),
        ("sharks", "900000 2 1\\n1 2"),
        ("sharks", "2 999999999 1\\n1 2\\n0 0"),
    ] {
        capped(&files, &format!("printf '{input}' | gridwright solve {problem}"))
            .assert_refused("line ");
    }
}
