//! Files as people save them give the clean file's result.

use gridwright::formats::{decode, decode_text};

use crate::{assert_refused, walls};

pub fn as_people_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{FEFF}{text}");
    let windows = marked.replace('\n', "\r\n");
    vec![
        ("byte-order mark", marked.clone().into()),
        ("two marks", format!("\u{FEFF}{marked}").into()),
        ("UTF-16 from Windows", utf16(&windows, u16::to_le_bytes)),
        ("big-endian UTF-16", utf16(&marked, u16::to_be_bytes)),
        ("unmarked UTF-16", utf16(text, u16::to_le_bytes)),
        ("unmarked big-endian UTF-16", utf16(text, u16::to_be_bytes)),
        ("CRLF", windows.into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("no last newline", text.trim_end().into()),
        ("blank lines around", format!("\n \n{text}\n\t\n").into()),
        ("doubled lines", text.replace('\n', "\n\n").into()),
        ("tabs after lines", text.replace('\n', "\t\n").into()),
        ("no-break spaces", text.replace(' ', "\u{A0}").into()),
        (
            "Latin-1 no-break spaces",
            text.bytes().map(|b| if b == b' ' { 0xA0 } else { b }).collect(),
        ),
        ("spaces of no width", text.replace('\n', "\u{200B}\n").into()),
        ("code fence", format!("```text\n{text}```\n").into()),
    ]
}

#[test]
fn maps() {
    let office = crate::parsers::in_repository("examples/maps/office.pgm");
    let ros = format!(
        "image: '{}'\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n",
        office.display()
    );
    for clean in [
        "S #\n#.E\n",
        "0 0 1\n1 0 0\n",
        "001\n100\n",
        "[[0, 0, 1],\n [1, 0, 0]]\n",
        "type octile\nheight 2\nwidth 3\nmap\n..@\n@..\n",
        "P2\n3 2\n1\n1 1 0\n0 1 1\n",
        "P1\n3 2\n0 0 1\n1 0 0\n",
        &ros,
    ] {
        for (how, saved) in as_people_save(clean) {
            assert_eq!(walls(saved), walls(clean), "{how}: {clean}");
        }
    }
}

#[test]
fn queries() {
    for clean in ["sx, sy, gx, gy\n0, 1, 2, 3\n", "0 1 2 3\n", "version 1\n0 m 8 4 0 1 2 3 2.8\n"] {
        for (how, saved) in as_people_save(clean) {
            assert_eq!(crate::queries::rows(saved), ["0,1>2,3"], "{how}: {clean}");
        }
    }
}

#[test]
fn korean_titles() {
    assert_eq!(decode_text(b"\xB0\xE6\xB7\xCE\r\n").unwrap(), "경로\n");
    let unmarked: Vec<u8> = "경로\n0,1,2,3\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode_text(&unmarked).unwrap(), "경로\n0,1,2,3\n");
}

#[test]
fn decoding_changes_no_character() {
    let text = "```\r\na\u{A0}b\u{3000}c\u{2028}d\u{200B}\u{FEFF}\r```";
    let marked = format!("\u{FEFF}{text}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for saved in [text.as_bytes(), marked.as_bytes(), &utf16] {
        assert_eq!(decode(saved).unwrap(), text);
    }
    assert_eq!(decode(b"a\xA0b").unwrap(), "a\u{A0}b");
    assert_eq!(decode(b"\xEF\xBB\xBF\xB1\xE6").unwrap(), "길");
    assert_refused(decode(b"\xFF\xFE\0\0a\0\0\0"), "UTF-32");
}

#[test]
fn lines_keep_their_numbers() {
    crate::assert_map_refused("\r\n```\r\n..\r\n.?\r\n```", "line 4, column 2");
    assert_refused(decode_text(b"ok\n\xFF\xFF"), "line 2: this is not text in a known encoding");
    assert_refused(decode_text(b"\xFF\xFEa\0b"), "starts as UTF-16 but is damaged");
}
