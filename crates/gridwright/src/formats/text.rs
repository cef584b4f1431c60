//! The one decoder that every reader of text goes through, and how errors point into its result.

use std::borrow::Cow;

use crate::{Error, Result};

/// Decodes text as people save it: UTF-8, UTF-16 or CP949, with or without a byte-order mark.
///
/// The mark is dropped, and no other character is changed.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    Ok(match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err(Error::invalid("the text is UTF-32; save it as UTF-8"));
        }
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?.into(),
        [0xEF, 0xBB, 0xBF, rest @ ..] => eight_bit(rest)?,
        _ => match unmarked_utf16(bytes) {
            Some(unit) => utf16(bytes, unit)?.into(),
            None => eight_bit(bytes)?,
        },
    })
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

/// Eight-bit text has no zero bytes, while UTF-16 has one in every ASCII character.
fn unmarked_utf16(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let sample = &pairs[..pairs.len().min(256)];
    let zeros = |side: usize| sample.iter().filter(|pair| pair[side] == 0).count();
    let (first, second) = (zeros(0), zeros(1));
    if !odd_byte.is_empty() || first.abs_diff(second) <= sample.len() / 4 {
        return None;
    }
    Some(if second > first { u16::from_le_bytes } else { u16::from_be_bytes })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
        .collect::<Result<String, _>>()
        .ok()
        .filter(|_| odd_byte.is_empty())
        .ok_or_else(|| Error::invalid("the text starts as UTF-16 but is damaged; save it as UTF-8"))
}

fn eight_bit(bytes: &[u8]) -> Result<Cow<'_, str>> {
    const LATIN_NO_BREAK_SPACE: u8 = 0xA0;
    let valid = match std::str::from_utf8(bytes) {
        Ok(text) => return Ok(text.into()),
        Err(error) => error.valid_up_to(),
    };
    if bytes.iter().all(|&byte| byte.is_ascii() || byte == LATIN_NO_BREAK_SPACE) {
        return Ok(bytes.iter().map(|&b| char::from(b)).collect());
    }
    // The WHATWG's EUC-KR is CP949.
    #[cfg(feature = "cp949")]
    if let Some(text) =
        encoding_rs::EUC_KR.decode_without_bom_handling_and_without_replacement(bytes)
    {
        return Ok(text);
    }
    let line = 1 + bytes[..valid].iter().filter(|&&byte| byte == b'\n').count();
    Err(Error::invalid("this is not text in a known encoding; save it as UTF-8").at_line(line))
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

/// Gives `error` the line and column at which `part`, a slice of `text`, starts.
#[cold]
pub(crate) fn point_at(error: Error, text: &str, part: &str) -> Error {
    let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
    let line_start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
    error.at(line, 1 + before[line_start..].chars().count())
}

/// A user's text in quotes, cut short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
