//! Reads a judge's input a line at a time, and knows which line it is on.
//!
//! A row must fill exactly one line. Reading loose tokens instead would shift a short row into the
//! next, and take a board whose width and height are swapped for a different board.

use std::fmt::Display;
use std::ops::RangeInclusive;

pub(super) use crate::formats::quoted;
use crate::wording::counted;
use crate::{Error, Result};

/// A position in decoded text. Blank lines are passed over.
#[derive(Clone)]
pub(super) struct Reader<'a> {
    rest: &'a str,
    /// The number of the line that `rest` starts with.
    next_number: usize,
    line: &'a str,
    line_number: usize,
    strict: bool,
}

impl<'a> Reader<'a> {
    pub(super) fn new(text: &'a str, strict: bool) -> Self {
        Self { rest: text, next_number: 1, line: "", line_number: 0, strict }
    }

    /// Whether the statement's limits and guarantees are to be enforced.
    pub(super) fn is_strict(&self) -> bool {
        self.strict
    }

    /// The text after the line that was read last.
    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    /// The number of the line that was read last, counted from 1.
    pub(super) fn line_number(&self) -> usize {
        self.line_number
    }

    /// The next line that is not blank, without the space around it.
    pub(super) fn next_line(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            self.rest = rest;
            self.next_number += 1;
            if !line.trim_start().is_empty() {
                (self.line, self.line_number) = (line, self.next_number - 1);
                return Some(line.trim());
            }
        }
        None
    }

    /// The next line, which has to hold `what`.
    pub(super) fn line(&mut self, what: impl Display) -> Result<&'a str> {
        self.next_line().ok_or_else(|| {
            let cause = match self.line_number {
                0 => format!("the input is empty; it should start with {what}"),
                _ => format!("the input ends before {what}"),
            };
            Error::invalid(cause).at_line(self.line_number + 1)
        })
    }

    /// A line of exactly `N` whole numbers.
    pub(super) fn numbers<const N: usize>(&mut self, what: impl Display) -> Result<[u64; N]> {
        let mut numbers = [0; N];
        self.row(N, what, |index, number| {
            numbers[index] = number;
            Ok(())
        })?;
        Ok(numbers)
    }

    /// A line of exactly `count` whole numbers, each handed to `take` with its index.
    ///
    /// `take` refuses a number by returning the cause.
    pub(super) fn row(
        &mut self,
        count: usize,
        what: impl Display,
        mut take: impl FnMut(usize, u64) -> Result<(), String>,
    ) -> Result<()> {
        let mut found = 0;
        // A line of nothing but commas or brackets is as good as blank.
        while found == 0 {
            self.line(&what)?;
            for (offset, word) in words(self.line) {
                let taken = match whole_number(word) {
                    Some(number) if found < count => take(found, number),
                    Some(_) => Ok(()),
                    None => Err(not_a_number(word, &what)),
                };
                taken.map_err(|cause| self.error_at_byte(offset, cause))?;
                found += 1;
            }
        }
        self.require_count(count, found, what)
    }

    /// A [`row`](Self::row) of single digits, which may also be packed with nothing between them.
    pub(super) fn digit_row(
        &mut self,
        count: usize,
        what: impl Display,
        mut take: impl FnMut(usize, u64) -> Result<(), String>,
    ) -> Result<()> {
        let is_packed = |line: &&str| line.len() > 1 && line.bytes().all(|b| b.is_ascii_digit());
        let Some(digits) = self.clone().next_line().filter(is_packed) else {
            return self.row(count, what, take);
        };
        self.next_line();
        for (index, digit) in digits.bytes().enumerate().take(count) {
            take(index, (digit - b'0').into()).map_err(|cause| self.error_at(index, cause))?;
        }
        self.require_count(count, digits.len(), what)
    }

    fn require_count(&self, count: usize, found: usize, what: impl Display) -> Result<()> {
        if found == count {
            return Ok(());
        }
        let expected = counted(count, "number");
        Err(self.error(format!("expected {expected} for {what}, but found {found}")))
    }

    /// Refuses anything after the input's proper end. `hint` says what set its length.
    pub(super) fn finish(mut self, hint: impl Display) -> Result<()> {
        while let Some(line) = self.next_line() {
            if words(line).next().is_some() {
                let line = quoted(line);
                return Err(self.error(format!("{line} follows the end of the input; {hint}")));
            }
        }
        Ok(())
    }

    /// When strict, refuses a `value` on the last line that is outside the statement's `range`.
    pub(super) fn limit(&self, name: &str, value: u64, range: RangeInclusive<u64>) -> Result<()> {
        if self.strict && !range.contains(&value) {
            let (least, most) = range.into_inner();
            return Err(self
                .error(format!("{name} is {value}, but the statement allows {least} to {most}")));
        }
        Ok(())
    }

    /// An error on the line that was read last.
    pub(super) fn error(&self, cause: impl Into<String>) -> Error {
        Error::invalid(cause).at_line(self.line_number)
    }

    /// An error `offset` bytes into the last line, as [`line`](Self::line) returned it.
    pub(super) fn error_at(&self, offset: usize, cause: impl Into<String>) -> Error {
        self.error_at_byte(self.line.len() - self.line.trim_start().len() + offset, cause)
    }

    fn error_at_byte(&self, offset: usize, cause: impl Into<String>) -> Error {
        let before = self.line.char_indices().take_while(|&(start, _)| start < offset).count();
        Error::invalid(cause).at(self.line_number, before + 1)
    }
}

/// What lies between the separators of a line, with the offset of each.
#[inline]
fn words(line: &str) -> impl Iterator<Item = (usize, &[u8])> {
    let is_separator = |byte: u8| {
        matches!(byte, b' ' | b'\t' | b',' | b';' | b'"' | b'[' | b']' | b'{' | b'}' | b'(' | b')')
    };
    let bytes = line.as_bytes();
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(|&byte| !is_separator(byte))?;
        let length = bytes[start..].iter().position(|&byte| is_separator(byte));
        end = length.map_or(bytes.len(), |length| start + length);
        Some((start, &bytes[start..end]))
    })
}

#[inline]
fn whole_number(word: &[u8]) -> Option<u64> {
    match *word {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        _ => longer_whole_number(word),
    }
}

/// Also reads `1.0` and `1.000e+00`, as numpy and spreadsheets write whole numbers.
fn longer_whole_number(word: &[u8]) -> Option<u64> {
    let word = std::str::from_utf8(word).ok()?;
    word.parse().ok().or_else(|| {
        let real: f64 = word.parse().ok()?;
        (real.fract() == 0.0 && (0.0..2f64.powi(53)).contains(&real)).then_some(real as u64)
    })
}

#[cold]
fn not_a_number(word: &[u8], what: impl Display) -> String {
    let fault = match word.iter().all(u8::is_ascii_digit) {
        true => "is too large",
        false => "is not a whole number of 0 or more",
    };
    format!("{} {fault}; this line should hold {what}", quoted(&String::from_utf8_lossy(word)))
}
