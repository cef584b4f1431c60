//! The kinds of map, and telling them apart by their content.

use std::fmt;
use std::str::FromStr;

use super::characters::is_text_cell;
use crate::formats::numbers::{NPY_MAGIC, is_comment};
use crate::formats::text::{find_named, quoted};
use crate::{Error, Result};

/// A kind of map file. It prints and parses as the name that `--format` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapFormat {
    /// `text`: `#` and `*` are walls; `.`, space, `S` and `E` are open; arrows are one-way.
    Text,
    /// `numbers`: a JSON array, CSV, spaced or packed digits, or a NumPy `.npy` array.
    Numbers,
    /// `movingai`: the `.map` files of the Moving AI benchmarks.
    MovingAi,
    /// `image`: PNG, BMP or Netpbm, with dark pixels for walls.
    Image,
    /// `ros`: the YAML description of a ROS map.
    Ros,
    /// `editor`: a Tiled or LDtk file, or text with a legend, which rules give a meaning.
    Editor,
}

/// Each kind's own name comes first.
const NAMES: [(MapFormat, &[&str]); 6] = [
    (MapFormat::Text, &["text", "txt"]),
    (MapFormat::Numbers, &["numbers", "json", "csv", "tsv", "digits", "npy"]),
    (MapFormat::MovingAi, &["movingai", "moving-ai", "map"]),
    (MapFormat::Image, &["image", "png", "bmp", "pgm", "pbm", "ppm", "pam", "pnm"]),
    (MapFormat::Ros, &["ros", "yaml"]),
    (MapFormat::Editor, &["editor", "tiled", "ldtk"]),
];

/// A JSON object with one of these is an editor's file, and not a board with a name.
const EDITOR_KEYS: [&str; 7] =
    ["layers", "tilesets", "tilewidth", "levels", "worlds", "layerInstances", "__header__"];

/// How much of a text is looked at to tell its kind.
const SAMPLE_BYTES: usize = 1 << 16;

impl MapFormat {
    /// The kind of a binary file, or `None` for text.
    pub(in crate::formats) fn of_binary(bytes: &[u8]) -> Result<Option<Self>> {
        let instead = match bytes {
            _ if bytes.starts_with(NPY_MAGIC) => return Ok(Some(Self::Numbers)),
            [0x89, b'P', b'N', b'G', ..]
            | [b'B', b'M', _, _, _, _, 0, 0, ..]
            | [b'P', b'4'..=b'6', b'\t'..=b' ' | b'#', ..]
            | [b'P', b'7', b'\n', ..] => return Ok(Some(Self::Image)),
            [0xFF, 0xD8, 0xFF, ..] | [b'G', b'I', b'F', b'8', ..] => {
                "this kind of image is not read; save it as PNG or PGM"
            }
            [b'P', b'K', 3, 4, ..] => {
                "this is a zip archive; save a spreadsheet as CSV, and an array with numpy.save"
            }
            [0x1F, 0x8B, ..] => "this file is compressed; unpack it first",
            _ => return Ok(None),
        };
        Err(Error::invalid(instead))
    }

    pub(in crate::formats) fn of_text(text: &str) -> Self {
        let text = text.trim_ascii_start();
        let end = (0..=text.len().min(SAMPLE_BYTES)).rfind(|&end| text.is_char_boundary(end));
        let sample = &text[..end.unwrap_or_default()];
        let first_word = sample.split([' ', '\t', '\n']).next().unwrap_or_default();
        let has_key = |keys: &[&str]| keys.iter().any(|key| has_key(sample, key));
        // A text map may start with `<` too, but goes on with a cell.
        let opens_tag = |next: u8| next.is_ascii_alphabetic() || matches!(next, b'?' | b'!');
        let is_xml = matches!(*sample.as_bytes(), [b'<', next, ..] if opens_tag(next) && !is_text_cell(next));
        if ["type", "height", "width"].iter().any(|key| first_word.eq_ignore_ascii_case(key)) {
            Self::MovingAi
        } else if matches!(first_word, "P1" | "P2" | "P3") {
            Self::Image
        } else if sample.bytes().all(|byte| is_text_cell(byte) || byte == b'\n') {
            Self::Text
        } else if is_xml || sample.starts_with('{') && has_key(&EDITOR_KEYS) {
            Self::Editor
        } else if has_key(&["image", "resolution", "occupied_thresh"]) {
            Self::Ros
        } else if looks_numeric(sample) {
            Self::Numbers
        } else {
            Self::Text
        }
    }
}

/// Whether `key`, quoted or not, comes before a colon somewhere outside a comment.
fn has_key(sample: &str, key: &str) -> bool {
    sample.lines().filter(|line| !is_comment(line)).any(|line| {
        let mut after_key = line.split(key).skip(1);
        after_key.any(|rest| rest.trim_start_matches(['"', '\'', ' ']).starts_with(':'))
    })
}

/// A stray character must not change the kind, so that its reader can point at it.
fn looks_numeric(sample: &str) -> bool {
    // A line that starts with `#` is a remark if it has words, and else a row of a text map.
    let has_words =
        |line: &str| line.bytes().filter(u8::is_ascii_alphanumeric).count() * 2 > line.len();
    let lines = || sample.lines().filter(|line| !(is_comment(line) && has_words(line)));
    let count = |of: &[u8]| lines().flat_map(str::bytes).filter(|byte| of.contains(byte)).count();
    let numeric = count(b"0123456789[]{},;");
    let lower = sample.to_ascii_lowercase();
    numeric > 0 && numeric >= count(b"#*.") || lower.contains("true") || lower.contains("false")
}

impl fmt::Display for MapFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1[0])
    }
}

impl FromStr for MapFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        find_named(&NAMES, name).ok_or_else(|| {
            let (name, names) = (quoted(name), NAMES.map(|(_, names)| names[0]).join(", "));
            Error::invalid(format!("{name} is not a kind of map; choose from {names}"))
        })
    }
}
