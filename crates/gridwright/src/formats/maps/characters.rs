//! Maps with a character per cell: plain text, and Moving AI's `.map`.

use std::borrow::Cow;

use super::MapFile;
use crate::formats::cells::{find_rare, pack_row, unequal_row};
use crate::formats::text::{point_at, quoted};
use crate::grid::{BitRows, checked_area};
use crate::{Error, Grid, Heading, Pos, Result};

/// Keeps the lists of `S` and `E` cells small beside the grid.
const MAX_MARKS: usize = 1 << 20;

/// Each in its two spellings.
const ARROWS: [(char, u8, Heading); 4] = [
    ('↑', b'^', Heading::N),
    ('→', b'>', Heading::E),
    ('↓', b'v', Heading::S),
    ('←', b'<', Heading::W),
];

#[inline]
pub(super) fn is_text_cell(cell: u8) -> bool {
    let is_floor = (cell == b'.') | (cell == b' ') | (cell == b'S') | (cell == b'E');
    is_floor | is_text_wall(cell) | is_arrow(cell)
}

#[inline]
fn is_arrow(cell: u8) -> bool {
    ARROWS.iter().fold(false, |found, arrow| found | (cell == arrow.1))
}

/// Makes every cell one byte. Lines and columns keep their numbers.
fn with_ascii_arrows(text: &str) -> Cow<'_, str> {
    let plain = |c| ARROWS.iter().find(|arrow| arrow.0 == c).map_or(c, |arrow| arrow.1.into());
    if text.is_ascii() { text.into() } else { text.chars().map(plain).collect() }
}

#[inline]
fn is_text_wall(cell: u8) -> bool {
    (cell == b'#') | (cell == b'*')
}

pub(super) fn read_text(text: &str) -> Result<MapFile> {
    let text = &*with_ascii_arrows(text);
    let mut rows = text_rows(text)?;
    for row in &rows {
        let legend = "# and * are walls, . space S and E are open, and ^ > v < are one-way";
        require_known(text, row, is_text_cell, legend)?;
    }
    drop_padding(text, &mut rows)?;
    let width = rows[0].len();
    if let Some(row) = rows.iter().find(|row| row.len() != width) {
        return Err(point_at(unequal_row(row.len(), width), text, &row[row.len().min(width)..]));
    }
    let mut map = MapFile::plain(pack(&rows, |cell| !is_text_wall(cell)));
    for (y, row) in (0..).zip(&rows) {
        let first_arrow = find_rare(row.as_bytes(), is_arrow).unwrap_or(width);
        for (x, cell) in (0..).zip(row.bytes()).skip(first_arrow) {
            let arrow = ARROWS.iter().find(|arrow| arrow.1 == cell);
            map.grid.set_arrow(Pos::new(x, y), arrow.map(|arrow| arrow.2))?;
        }
        for (mark, found) in [('S', &mut map.starts), ('E', &mut map.goals)] {
            found.extend(row.match_indices(mark).map(|(x, _)| Pos::new(x as u32, y)));
            if found.len() > MAX_MARKS {
                let cause = format!("more than the limit of {MAX_MARKS} cells are marked {mark}");
                return Err(point_at(Error::too_large(cause), text, row));
            }
        }
    }
    Ok(map)
}

/// The lines that are rows, of which there is at least one.
///
/// A space is a cell, so a line of spaces is a row exactly when it is as long as one.
fn text_rows(text: &str) -> Result<Vec<&str>> {
    let lines = || text.lines().map(|line| line.trim_matches('\t'));
    let is_blank = |line: &str| line.trim_ascii_start().is_empty();
    let width = lines().find(|line| !is_blank(line)).ok_or_else(super::empty)?.len();
    let mut rows = Vec::new();
    let (mut gap, mut gaps) = (None, Vec::new());
    for line in lines() {
        if is_blank(line) && line.len() != width {
            gap = gap.or(Some(line)).filter(|_| !rows.is_empty());
        } else {
            gaps.extend(gap.take());
            rows.push(line);
            checked_area(width as u64, rows.len() as u64)?;
        }
    }
    // Editors strip a row of spaces down to nothing. A gap after every row is double spacing.
    if let Some(gap) = gaps.first()
        && gaps.len() + 1 < rows.len()
        && rows.iter().any(|row| row.trim_ascii_end().contains(' '))
    {
        let cause = "this blank line could be a row of open cells; fill it with dots, or remove it";
        return Err(point_at(Error::invalid(cause), text, gap));
    }
    Ok(rows)
}

/// In a rectangle whose floor is drawn with dots, spaces after the rows are a slip of the keyboard.
fn drop_padding(text: &str, rows: &mut [&str]) -> Result<()> {
    let width = rows[0].trim_ascii_end().len();
    let is_bare = |row: &&str| row.trim_ascii_end().len() == width && !row[..width].contains(' ');
    let is_padded = rows.iter().any(|row| row.len() > width)
        && rows.iter().all(is_bare)
        && rows.iter().any(|row| row.contains('.'));
    if !is_padded {
        return Ok(());
    }
    let could_be_floor = rows.iter().all(|row| row.len() == rows[0].len())
        && rows.iter().any(|row| !is_text_wall(row.as_bytes()[width - 1]));
    if could_be_floor {
        let cause = "every row ends in spaces, which could be open cells or a slip; \
                     write dots there, or remove them";
        return Err(point_at(Error::invalid(cause), text, &rows[0][width..]));
    }
    rows.iter_mut().for_each(|row| *row = &row[..width]);
    Ok(())
}

pub(super) fn read_moving_ai(text: &str) -> Result<Grid> {
    let is_open = |cell| (cell == b'.') | (cell == b'G') | (cell == b'S') | (cell == b'E');
    let is_wall = |cell| (cell == b'@') | (cell == b'O') | (cell == b'T') | (cell == b'W');
    let mut lines = text.lines().map(str::trim_ascii).filter(|line| !line.is_empty());
    let (width, height) = moving_ai_header(text, &mut lines)?;
    let mut rows = Vec::new();
    for row in lines {
        let refuse = |cause: String| Err(point_at(Error::invalid(cause), text, row));
        if rows.len() == height {
            return refuse(format!("the header gives a height of {height}, but more rows follow"));
        }
        let legend = "@ O T and W block, and . G S and E are open";
        require_known(text, row, |cell| is_open(cell) | is_wall(cell), legend)?;
        if row.len() != width {
            let length = row.len();
            return refuse(format!(
                "the header gives a width of {width}, but this row's is {length}"
            ));
        }
        rows.push(row);
    }
    if rows.len() < height {
        let cause =
            format!("the header gives a height of {height}, but the rows end after {}", rows.len());
        return Err(Error::invalid(cause).at_line(text.trim_end().lines().count()));
    }
    Ok(pack(&rows, is_open))
}

/// Reads up to the line `map`, and gives the width and the height.
fn moving_ai_header<'a>(
    text: &str,
    lines: &mut impl Iterator<Item = &'a str>,
) -> Result<(usize, usize)> {
    let (mut width, mut height) = (None, None);
    for line in lines {
        let refuse = |cause: String| point_at(Error::invalid(cause), text, line);
        let (key, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let side = match key {
            _ if key.eq_ignore_ascii_case("type") => continue,
            _ if key.eq_ignore_ascii_case("width") => &mut width,
            _ if key.eq_ignore_ascii_case("height") => &mut height,
            _ if line.eq_ignore_ascii_case("map") => {
                let missing = || refuse("the header must give a height and a width".into());
                let (width, height) = width.zip(height).ok_or_else(missing)?;
                checked_area(width, height).map_err(|error| point_at(error, text, line))?;
                return Ok((width as usize, height as usize));
            }
            _ => {
                let found = quoted(line);
                return Err(refuse(format!(
                    "expected type, height, width or map, but found {found}"
                )));
            }
        };
        let value = value.trim_ascii();
        let number = value.parse::<u64>();
        let number = number.map_err(|_| refuse(format!("{} is not a size", quoted(value))))?;
        if side.replace(number).is_some_and(|earlier| earlier != number) {
            return Err(refuse(format!("the {key} is given twice")));
        }
    }
    Err(Error::invalid(
        "the header of a Moving AI map ends with the line \"map\", which is missing",
    ))
}

#[inline]
fn require_known(text: &str, row: &str, is_known: impl Fn(u8) -> bool, legend: &str) -> Result<()> {
    // Every known cell is ASCII, so the first unknown byte starts a character.
    let Some(at) = find_rare(row.as_bytes(), |cell| !is_known(cell)) else { return Ok(()) };
    let unknown = row[at..].chars().next().unwrap_or_default();
    let cause = format!("{unknown:?} is not a cell of this kind of map; {legend}");
    Err(point_at(Error::invalid(cause), text, &row[at..]))
}

fn pack(rows: &[&str], is_open: impl Fn(u8) -> bool) -> Grid {
    let mut open = BitRows::new(rows[0].len() as u32, rows.len() as u32);
    for (y, row) in (0..).zip(rows) {
        pack_row(row.as_bytes(), open.row_mut(y), &is_open);
    }
    Grid::from_open_rows(open)
}
