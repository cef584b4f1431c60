//! Boards of numbers: tables, packed digits, literals pasted from a program, and `.npy` arrays.

mod board;
mod literal;
mod npy;
mod table;

pub(super) use board::Meaning;
pub(super) use npy::{MAGIC as NPY_MAGIC, read_moves, read_npy};

use super::text::quoted;
use crate::{Error, Grid, Result};

/// Reads decoded text as a board on which 0 is open and 1 is a wall, in any of the forms of a map.
pub(crate) fn read_board(text: &str) -> Result<Grid> {
    read_numbers(text, Meaning::WallsOnly)
}

pub(super) fn read_numbers(text: &str, meaning: Meaning) -> Result<Grid> {
    let mut board = board::Board::new(meaning);
    let mut lines = text.lines().filter(|line| !is_comment(line));
    if lines.any(|line| ['[', '{', '('].iter().any(|&bracket| line.contains(bracket))) {
        literal::read(text, &mut board)?;
    } else {
        table::read(text, &mut board)?;
    }
    board.finish()
}

/// Whether a line holds nothing but a remark, such as the header that `numpy.savetxt` writes.
///
/// A space must follow the `#`, or a row that starts with a spreadsheet's `#N/A` would be lost.
pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_ascii_start();
    line == "#" || line.starts_with("# ") || line.starts_with("//")
}

/// A number as a program or a spreadsheet writes it. A comma is taken for the decimal mark.
#[inline]
pub(super) fn parse_number(word: &str) -> Result<f64> {
    match word.as_bytes() {
        &[digit @ b'0'..=b'9'] => Ok((digit - b'0').into()),
        _ => word.parse().or_else(|_| parse_unusual(word)),
    }
}

fn parse_unusual(word: &str) -> Result<f64> {
    if let Some((whole, fraction)) = word.split_once(',')
        && let Ok(number) = format!("{whole}.{fraction}").parse()
    {
        let leads_thousands = whole.trim_start_matches('-').starts_with(|c| c != '0');
        if leads_thousands && fraction.len() == 3 {
            return Err(Error::invalid(format!(
                "the comma in {} could mark decimals or thousands; write a point or leave it out",
                quoted(word)
            )));
        }
        return Ok(number);
    }
    word.replace('\u{2212}', "-")
        .parse()
        .map_err(|_| Error::invalid(format!("{} is not a number", quoted(word))))
}

/// The value of a cell, which may also be written as a truth value.
#[inline]
fn parse_cell(word: &str) -> Result<f64> {
    if word.eq_ignore_ascii_case("false") {
        Ok(0.0)
    } else if word.eq_ignore_ascii_case("true") {
        Ok(1.0)
    } else {
        parse_number(word)
    }
}
