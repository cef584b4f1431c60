//! Bytes to text, what is forgiven in pasted text, and how errors point into it.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result};

/// Decodes text as people save it: UTF-8, UTF-16 or CP949, with or without a byte-order mark.
///
/// The mark is dropped, and no other character is changed.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if let [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] = bytes {
        return Err(Error::invalid("the text is UTF-32; save it as UTF-8"));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unicode_form(bytes), 0));
    let bytes = &bytes[mark..];
    let read = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes)
    };
    let text = read(encoding);
    if encoding != UTF_8 {
        let cause = "the text starts as UTF-16 but is damaged; save it as UTF-8";
        return text.ok_or_else(|| Error::invalid(cause));
    }
    text.or_else(|| read(legacy_encoding(bytes))).ok_or_else(|| {
        let valid = &bytes[..Encoding::utf8_valid_up_to(bytes)];
        Error::invalid("this is not text in a known encoding; save it as UTF-8")
            .at_line(valid.split(|&byte| byte == b'\n').count())
    })
}

/// The byte-order mark that goes with text that starts so, if it is UTF-16. Otherwise it is empty.
pub(super) fn utf16_mark(start: &[u8]) -> &'static [u8] {
    let whole_pairs = &start[..start.len() & !1];
    match Encoding::for_bom(start).map_or_else(|| unicode_form(whole_pairs), |found| found.0) {
        form if form == UTF_16LE => &[0xFF, 0xFE],
        form if form == UTF_16BE => &[0xFE, 0xFF],
        _ => &[],
    }
}

// Stored files rely on the two choices below, which no library makes: a statistical detector
// never answers UTF-16, and has too little to go on in a title of two Korean syllables.

/// Eight-bit text has no zero bytes, while UTF-16 has one in every ASCII character.
fn unicode_form(unmarked: &[u8]) -> &'static Encoding {
    let (pairs, odd_byte) = unmarked.as_chunks::<2>();
    let sample = &pairs[..pairs.len().min(256)];
    let [first, second] = [0, 1].map(|side| sample.iter().filter(|pair| pair[side] == 0).count());
    if !odd_byte.is_empty() || first.abs_diff(second) <= sample.len() / 4 {
        return UTF_8;
    }
    if second > first { UTF_16LE } else { UTF_16BE }
}

/// CP949, which the web calls EUC-KR, would join a Latin no-break space to the letter after it.
fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    if bytes.iter().all(|&byte| byte.is_ascii() || byte == 0xA0) { WINDOWS_1252 } else { EUC_KR }
}

/// Reads text that may have been pasted: it is [decoded](decode), and then tidied.
///
/// Every line end becomes `\n` and every no-break space a space, so lines keep their numbers.
/// What comes along when text is pasted from a web page is dropped: characters of no width, and a
/// Markdown code fence around it all.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    decode(bytes).map(tidy)
}

/// Undoes what pasting does to text, as [`decode_text`] describes.
pub(super) fn tidy<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let mut text = text.into();
    if text.contains('\r') {
        text = with_unix_line_ends(&text).into();
    }
    if !text.is_ascii() && text.chars().any(|c| as_seen(c) != Some(c)) {
        text = text.chars().filter_map(as_seen).collect();
    }
    without_fence(&text).map_or(text, Cow::from)
}

/// Parses a structured file as it is written. Only if that fails is it taken for pasted, and tidied.
///
/// Of two errors the later is reported, since the attempt that got further understood more.
#[cfg(any(feature = "editors", feature = "ros"))]
pub(super) fn exact_or_tidied<T>(text: &str, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    let reach = |error: &Error| (error.line().unwrap_or(usize::MAX), error.column());
    parse(text).or_else(|exact| match tidy(text) {
        tidied if tidied == text => Err(exact),
        tidied => parse(&tidied).map_err(|error| std::cmp::max_by_key(error, exact, reach)),
    })
}

/// The text with the lines of a Markdown code fence around it emptied, if it has one.
fn without_fence(text: &str) -> Option<String> {
    let fenced = text.trim_ascii_start();
    let (_language, rest) = fenced.strip_prefix("```")?.split_once('\n')?;
    let inside = rest.trim_ascii_end().strip_suffix("```")?;
    Some([&text[..text.len() - fenced.len()], "\n", inside].concat())
}

fn with_unix_line_ends(text: &str) -> String {
    let mut unix = String::with_capacity(text.len());
    let mut pieces = text.split('\r');
    unix.extend(pieces.next());
    for piece in pieces {
        if !piece.starts_with('\n') {
            unix.push('\n');
        }
        unix.push_str(piece);
    }
    unix
}

/// The plain character that `c` looks like, if it shows at all.
fn as_seen(c: char) -> Option<char> {
    match c {
        '\u{A0}' | '\u{2002}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        _ => Some(c),
    }
}

/// Where the stand-ins for control characters start, among the last characters for private use.
#[cfg(any(feature = "editors", feature = "ros"))]
const STAND_INS: u32 = 0x10_FF00;

/// What to hand a parser of XML or YAML in place of a control character, which it would refuse.
#[cfg(any(feature = "editors", feature = "ros"))]
pub(super) fn stand_in(c: char) -> Option<char> {
    let is_refused = c.is_control() && !matches!(c, '\0' | '\t' | '\n' | '\r' | '\u{85}');
    char::from_u32(STAND_INS + u32::from(c)).filter(|_| is_refused)
}

/// Puts back what [`stand_in`] replaced.
#[cfg(any(feature = "editors", feature = "ros"))]
pub(super) fn without_stand_ins(text: String) -> String {
    let hidden = |c| char::from_u32(u32::from(c).checked_sub(STAND_INS)?);
    let restore = |c| hidden(c).filter(|&control| stand_in(control).is_some()).unwrap_or(c);
    if text.is_ascii() { text } else { text.chars().map(restore).collect() }
}

/// Gives `error` the line and column at which `part`, a slice of `text`, starts.
#[cold]
pub(crate) fn point_at(error: Error, text: &str, part: &str) -> Error {
    let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
    error.at(line, 1 + before[line_start..].chars().count())
}

/// The choice that has `name` among its names, in either case.
pub(super) fn find_named<T: Copy>(choices: &[(T, &[&str])], name: &str) -> Option<T> {
    let is_named = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    choices.iter().find(|(_, names)| is_named(names)).map(|&(choice, _)| choice)
}

/// A user's text in quotes, cut short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
