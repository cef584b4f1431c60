//! A row of numbers to a line: CSV in its dialects, spaced numbers, or packed digits.
//!
//! Not the `csv` crate: the usual row is taken whole, with no splitting, and errors give a column.

use super::board::Board;
use super::{is_comment, parse_cell};
use crate::formats::text::point_at;
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Packed,
    Spaced,
    /// With a separator other than the comma, a comma is the decimal mark.
    Separated(u8),
}

impl Layout {
    fn of(first_row: &str) -> Self {
        // A semicolon at the very end closes the row, and separates nothing.
        let row = first_row.trim_end_matches(';');
        let comma_then_tab = row.contains(",\t");
        if row.contains(';') {
            Self::Separated(b';')
        } else if row.contains('\t') && !comma_then_tab && !row.contains(' ') {
            Self::Separated(b'\t')
        } else if row.contains(',') {
            Self::Separated(b',')
        } else if row.bytes().all(|byte| byte.is_ascii_digit()) {
            Self::Packed
        } else {
            Self::Spaced
        }
    }
}

pub(super) fn read(text: &str, board: &mut Board) -> Result<()> {
    let mut rows = text.lines().map(str::trim_ascii).filter(|line| holds_cells(line));
    let Some(first) = rows.next() else { return Ok(()) };
    let layout = Layout::of(first);
    let mut rows = rows.peekable();
    if layout == Layout::Separated(b';') && rows.peek().is_none() && first.contains(',') {
        let cause = "this could be several rows, or one row with decimal commas; \
                     put each row on a line of its own, or write decimal points";
        return Err(point_at(Error::invalid(cause), text, first));
    }
    let rows = std::iter::once(first).chain(rows);
    if matches!(layout, Layout::Separated(b';' | b'\t')) {
        let find = |mark| rows.clone().find_map(|row| row.matches(mark).next());
        if let Some(point) = find(',').and_then(|_| find('.')) {
            let cause = "beside decimal commas, this point could mark thousands; \
                         use one decimal mark, and none for thousands";
            return Err(point_at(Error::invalid(cause), text, point));
        }
    }
    for row in rows {
        read_row(row, layout, board).map_err(|(error, part)| point_at(error, text, part))?;
    }
    Ok(())
}

/// Spreadsheets write an empty row as separators alone, and may announce theirs with `sep=`.
fn holds_cells(line: &str) -> bool {
    !is_comment(line)
        && !line.starts_with("sep=")
        && line.contains(|c| !matches!(c, ',' | ';' | '"' | ' ' | '\t'))
}

/// An error comes with the part of the row that it is about.
fn read_row<'a>(row: &'a str, layout: Layout, board: &mut Board) -> Result<(), (Error, &'a str)> {
    let cells = row.trim_end_matches([',', ';', ' ', '\t']);
    let separator: &[u8] = match &layout {
        Layout::Packed => b"",
        Layout::Spaced => b" ",
        Layout::Separated(separator) => std::slice::from_ref(separator),
    };
    if !board.push_digits(cells.as_bytes(), separator) {
        let mut push = |word: &'a str| read_cell(word, board).map_err(|error| (error, word));
        match layout {
            Layout::Packed => cells.split_inclusive(|_| true).try_for_each(push)?,
            Layout::Spaced => cells.split_ascii_whitespace().try_for_each(|word| {
                if word.contains(',') { Err((mixed_separators(), word)) } else { push(word) }
            })?,
            // Tabs also serve to line columns up, so a run of them is one separator.
            Layout::Separated(b'\t') => cells.split_ascii_whitespace().try_for_each(push)?,
            Layout::Separated(separator) => {
                cells.split(char::from(separator)).map(str::trim_ascii).try_for_each(push)?;
            }
        }
    }
    board.end_row().map_err(|error| (error, row))
}

#[inline]
fn read_cell(word: &str, board: &mut Board) -> Result<()> {
    let unquoted = word.strip_prefix('"').and_then(|word| word.strip_suffix('"'));
    match unquoted.map_or(word, str::trim_ascii) {
        "" => Err(Error::invalid(
            "this cell is empty; every cell needs a number, with no heading row or index column",
        )),
        " " | "," | ";" | "\t" => Err(mixed_separators()),
        word if word.starts_with('"') => Err(Error::invalid(
            "this quoted cell holds a separator; write numbers with no mark for thousands",
        )),
        word => board.push(parse_cell(word)?),
    }
}

fn mixed_separators() -> Error {
    Error::invalid("this row is not separated as the first is; write all rows in the same way")
}
