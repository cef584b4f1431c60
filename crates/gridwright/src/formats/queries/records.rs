//! Splitting a table into records and cells, with a spreadsheet's quoting.
//!
//! Not the `csv` crate: it has no limit on columns, lets a quote that is never closed swallow the
//! rest of the file without an error, and takes a quote after padding, as in `1, "a, b"`, for text.

use crate::{Error, ErrorKind, Result};

/// More columns than a spreadsheet has.
const MAX_CELLS: usize = 20_000;

/// In the order in which they are tried. A space stands for any run of spaces and tabs.
pub(super) const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b' '];

#[derive(Clone)]
pub(super) struct Records<'a> {
    rest: &'a str,
    next_line: usize,
    is_unfinished: bool,
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self::part(text, 1, false)
    }

    /// Whole lines of a stream, from the line of this number on. If it `is_unfinished`, a record
    /// with an open quote is left unread.
    pub(super) fn part(text: &'a str, line: usize, is_unfinished: bool) -> Self {
        Self { rest: text, next_line: line, is_unfinished }
    }

    /// What has not been read.
    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    /// The line on which the rest starts.
    pub(super) fn line(&self) -> usize {
        self.next_line
    }

    /// Fills `cells` with the next record that is not empty, and gives its line.
    ///
    /// Cells are trimmed and unquoted, and empty ones at the end are dropped.
    pub(super) fn next(
        &mut self,
        separator: u8,
        cells: &mut Vec<&'a str>,
    ) -> Result<Option<usize>> {
        cells.clear();
        while !self.rest.is_empty() {
            let (line, start) = (self.next_line, self.clone());
            match self.take_record(separator, cells) {
                Err(open_quote)
                    if self.is_unfinished && open_quote.kind() == ErrorKind::Invalid =>
                {
                    *self = start;
                    break;
                }
                taken => taken.map_err(|error| error.at_line(line))?,
            }
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            if !cells.is_empty() {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn take_record(&mut self, separator: u8, cells: &mut Vec<&'a str>) -> Result<()> {
        self.next_line += 1;
        while !self.take_cell(separator, cells)? {}
        Ok(())
    }

    /// Says whether the cell was the record's last.
    fn take_cell(&mut self, separator: u8, cells: &mut Vec<&'a str>) -> Result<bool> {
        if cells.len() == MAX_CELLS {
            return Err(Error::too_large(format!(
                "a row is over the limit of {MAX_CELLS} columns"
            )));
        }
        let padding: &[char] = if separator == b'\t' { &[' '] } else { &[' ', '\t'] };
        let rest = self.rest.trim_start_matches(padding);
        let quoted =
            quoted_length(rest).ok_or_else(|| Error::invalid("a quote is never closed"))?;
        self.next_line += rest[..quoted].bytes().filter(|&byte| byte == b'\n').count();
        let ends_cell =
            |byte| byte == separator || byte == b'\n' || separator == b' ' && byte == b'\t';
        let end = quoted + rest[quoted..].bytes().take_while(|&byte| !ends_cell(byte)).count();
        let cell = rest[..end].trim_ascii_end();
        cells.push(if quoted > 0 && quoted == cell.len() {
            cell[1..quoted - 1].trim()
        } else {
            cell
        });
        self.rest = rest.get(end + 1..).unwrap_or_default();
        Ok(rest.as_bytes().get(end).is_none_or(|&byte| byte == b'\n'))
    }
}

/// The length of the quoted part that `cell` starts with, quotes included: 0 if there is none.
fn quoted_length(cell: &str) -> Option<usize> {
    let mut length = 0;
    // A doubled quote reads as one part that closes and another that opens.
    while let Some(inside) = cell[length..].strip_prefix('"') {
        length += inside.find('"')? + 2;
    }
    Some(length)
}
