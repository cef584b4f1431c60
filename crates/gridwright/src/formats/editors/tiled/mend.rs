//! Makes XML fit for its parser, which is stricter than people's files and limits nothing itself.
//!
//! Every line keeps its number, and in a file that needs no mending each tag keeps its column.

use crate::formats::text::stand_in;
use crate::{Error, Result};

const MAX_DEPTH: usize = 64;
const MAX_ELEMENTS: usize = 1 << 21;
const MAX_ATTRIBUTES: usize = 64;

/// The root element alone, with any `<tile>` elements of its layers as CSV, which takes far less memory.
pub(super) fn mended(mut rest: &str) -> Result<String> {
    let mut out = String::with_capacity(rest.len());
    let (mut open, mut elements) = (Vec::new(), 0);
    while !rest.is_empty() && (elements == 0 || !open.is_empty()) {
        let piece;
        (piece, rest) = rest.split_at(piece_length(rest).unwrap_or(rest.len()));
        let tag = piece.strip_prefix('<').filter(|tag| !tag.starts_with(['!', '?']));
        let name = tag.and_then(|tag| tag.split([' ', '\t', '\r', '\n', '>']).next());
        match name.map(|name| name.trim_end_matches('/')) {
            Some(name @ ("tile" | "/tile")) if matches!(open.last(), Some(&("data" | "chunk"))) => {
                let gid = piece.split_once("gid").and_then(|(_, on)| on.split(['"', '\'']).nth(1));
                let csv = if name == "tile" { [gid.unwrap_or("0"), ","] } else { [""; 2] };
                csv.iter().for_each(|part| push_text(part, &mut out));
                out.extend(blanked(piece).skip(csv[0].len() + csv[1].len()));
            }
            Some(name) => {
                push_tag(piece, &mut out)?;
                elements += usize::from(!name.starts_with('/'));
                match name.starts_with('/') {
                    true => drop(open.pop()),
                    false => open.extend((!piece.ends_with("/>")).then_some(name)),
                }
            }
            // With the DOCTYPE go any entities, so none is ever expanded.
            None if open.is_empty() => out.extend(blanked(piece)),
            None if piece.starts_with('<') => {
                elements += 1;
                match piece.strip_prefix("<!--").and_then(|words| words.strip_suffix("-->")) {
                    Some(words) => out += &format!("<!--{}-->", String::from_iter(blanked(words))),
                    None => out += piece,
                }
            }
            None => push_text(piece, &mut out),
        }
        if elements > MAX_ELEMENTS || open.len() > MAX_DEPTH {
            return Err(too_large());
        }
    }
    Ok(out)
}

fn too_large() -> Error {
    Error::too_large(format!(
        "the XML is over the limit of {MAX_ELEMENTS} elements, nested {MAX_DEPTH} deep and with {MAX_ATTRIBUTES} attributes each"
    ))
}

/// The length of the tag, comment or run of text that comes first, if it ends.
fn piece_length(text: &str) -> Option<usize> {
    for (start, end) in [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")] {
        if let Some(inside) = text.strip_prefix(start) {
            return Some(start.len() + inside.find(end)? + end.len());
        }
    }
    let Some(mut rest) = text.strip_prefix('<') else { return text.find('<') };
    while let Some((_, _, after)) = next_value(rest) {
        rest = after;
    }
    Some(text.len() - rest.len() + rest.find('>')? + 1)
}

/// What comes before the next value of a tag, the value with its quotes, and what follows it.
fn next_value(tag: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = tag.split_at(tag.find(['"', '\'', '>'])?);
    let quote = rest.chars().next().filter(|&mark| mark != '>')?;
    let (value, after) = rest.split_at(rest[1..].find(quote)? + 2);
    Some((before, value, after))
}

fn push_tag(mut tag: &str, out: &mut String) -> Result<()> {
    // Without a colon, a prefix need not be declared.
    let push_names = |names: &str, out: &mut String| {
        out.extend(names.chars().map(|c| if c == ':' { '_' } else { c }));
    };
    for _ in 0..=MAX_ATTRIBUTES {
        let Some((before, value, after)) = next_value(tag) else {
            push_names(tag, out);
            return Ok(());
        };
        push_names(before, out);
        push_text(value, out);
        out.extend(after.starts_with(char::is_alphabetic).then_some(' '));
        tag = after;
    }
    Err(too_large())
}

/// Escapes angle brackets, and hides control characters, whether they are raw or written as `&#27;`.
fn push_text(mut text: &str, out: &mut String) {
    let is_special = |byte| matches!(byte, b'<' | b'>' | b'&' | ..=8 | 11 | 12 | 14..=31);
    while let Some(at) = text.bytes().position(is_special) {
        *out += &text[..at];
        let first = char::from(text.as_bytes()[at]);
        text = &text[at + 1..];
        match (first, control_reference(text)) {
            ('<', _) => *out += "&lt;",
            ('>', _) => *out += "&gt;",
            ('&', Some((hidden, rest))) => {
                out.push(hidden);
                text = rest;
            }
            _ => out.push(stand_in(first).unwrap_or(first)),
        }
    }
    *out += text;
}

/// The stand-in for the `#27;` or `#x1B;` that `text` starts with, and what follows it.
fn control_reference(text: &str) -> Option<(char, &str)> {
    let number = text.strip_prefix('#')?;
    let (digits, radix) = number.strip_prefix('x').map_or((number, 10), |digits| (digits, 16));
    let (digits, rest) = digits.split_at(digits.find(|c: char| !c.is_ascii_hexdigit())?);
    Some((stand_in(u8::from_str_radix(digits, radix).ok()?.into())?, rest.strip_prefix(';')?))
}

fn blanked(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|c| if c == '\n' { c } else { ' ' })
}
