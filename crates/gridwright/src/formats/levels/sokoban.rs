//! Packs of Sokoban levels, as `.xsb` and `.sok` files have them.
//!
//! No mark sets a level off from the titles and comments around it, so lines are told by their look.

use std::ops::Range;

use super::numbered;
use crate::formats::file::Reading;
use crate::grid::checked_area;
use crate::level::Level;
use crate::wording::some_of;
use crate::{Error, Grid, Heading, Pos, Result};

/// In all levels, with short rows filled out.
const MAX_CELLS: u64 = 1 << 27;
/// Blocks and targets in all levels.
const MAX_THINGS: usize = 1 << 22;
/// A line between walls with more strange characters than this is a title, and not a mistyped row.
const MOST_SLIPS: usize = 2;

const LEGEND: &str = "# is a wall, a space, - or _ floor, @ the player, $ a block, . a target, and + and * the player and a block on a target";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Row,
    /// A row only where it lies within a level: it has no wall, or a slip.
    Doubtful,
    RunLengths,
    Words,
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    kind: Kind,
}

/// Every level of the pack, or only the one whose number is `wanted`.
pub(super) fn read(
    text: &str,
    wanted: Option<&str>,
    reading: &Reading,
) -> Result<Vec<Result<Level>>> {
    let lines = lines_of(text);
    let boards = Vec::from_iter(boards_of(&lines));
    if boards.is_empty() {
        return Err(Error::invalid(format!("the file has no Sokoban level; {LEGEND}")));
    }
    let cells = boards.iter().map(|board| width_of(board) as u64 * board.len() as u64);
    let things = boards.iter().copied().flatten().flat_map(|line| line.text.bytes());
    if cells.sum::<u64>() > MAX_CELLS || things.filter(|&cell| is_thing(cell)).count() > MAX_THINGS
    {
        return Err(Error::too_large(format!(
            "the pack is over the limit of {MAX_CELLS} cells, or of {MAX_THINGS} blocks and targets"
        )));
    }
    let mut open = Vec::new();
    let read = |(index, name): (usize, Option<String>)| {
        let context = name.as_ref().map(|name| format!("level {name}"));
        let (level, is_enclosed) = build(boards[index], name)
            .map_err(|error| context.iter().fold(error, Error::within))?;
        if !is_enclosed {
            let level = context.as_deref().unwrap_or("the level");
            open.push(format!("{level} on line {}", boards[index][0].number));
        }
        Ok(level)
    };
    let levels = numbered(boards.len(), wanted)?.map(read).collect();
    if !open.is_empty() {
        let open = some_of(open.into_iter(), 5, ", ");
        reading.warn(format!(
            "walls do not enclose {open}; a mistyped row may have been taken for a title"
        ));
    }
    Ok(levels)
}

/// Whether the text has a sound Sokoban level, with a target for each block.
pub(in crate::formats) fn looks_like_a_pack(text: &str) -> bool {
    boards_of(&lines_of(text)).filter_map(|board| rows_of(board).ok()).any(|rows| {
        let count =
            |is: fn(u8) -> bool| rows.iter().copied().flatten().filter(|&&it| is(it)).count();
        count(is_block) > 0 && count(is_block) == count(is_target)
    })
}

fn is_floor(cell: u8) -> bool {
    matches!(cell, b' ' | b'-' | b'_')
}

fn is_player(cell: u8) -> bool {
    matches!(cell, b'@' | b'+' | b'p' | b'P')
}

fn is_block(cell: u8) -> bool {
    matches!(cell, b'$' | b'*' | b'b' | b'B')
}

fn is_target(cell: u8) -> bool {
    matches!(cell, b'.' | b'*' | b'+' | b'B' | b'P')
}

fn is_thing(cell: u8) -> bool {
    is_player(cell) || is_block(cell) || is_target(cell)
}

fn is_cell(c: char) -> bool {
    u8::try_from(c).is_ok_and(|cell| cell == b'#' || is_floor(cell) || is_thing(cell))
}

fn lines_of(text: &str) -> Vec<Line<'_>> {
    let line = |(number, text): (usize, _)| {
        let text = str::trim_end(text);
        Line { number, text, kind: kind_of(text) }
    };
    let mut lines: Vec<Line<'_>> = (1..).zip(text.lines()).map(line).collect();
    // To drop a mistyped row as a title would leave a part of its level to be judged.
    for index in 0..lines.len() {
        let Line { text, kind, .. } = lines[index];
        if kind == Kind::Words
            && text.trim_start().starts_with('#')
            && text.contains(['$', '.', '@', '*', '+'])
            && lines[index.saturating_sub(1)..].iter().take(3).any(|line| line.kind == Kind::Row)
        {
            lines[index].kind = Kind::Row;
        }
    }
    // A comment of many lines may hold a drawing.
    let mut opened = None;
    for index in 0..lines.len() {
        let Some((key, _)) = lines[index].text.trim_start().split_once(':') else { continue };
        if key.eq_ignore_ascii_case("comment") && lines[index].text.ends_with(':') {
            opened = Some(index);
        } else if ["comment-end", "comment_end"].iter().any(|end| key.eq_ignore_ascii_case(end)) {
            let first = opened.take().unwrap_or(index);
            lines[first..index].iter_mut().for_each(|line| line.kind = Kind::Words);
        }
    }
    lines
}

fn kind_of(line: &str) -> Kind {
    let line = line.trim_start();
    let inner = line.trim_matches([' ', '-', '_']);
    let is_walled = inner.len() > 1 && inner.starts_with(['#', '*']) && inner.ends_with(['#', '*']);
    // Outside walls, the letters that some packs have for cells are more likely a word.
    let is_strange = |&c: &char| !is_cell(c) || c.is_alphabetic() && !is_walled;
    match line.chars().filter(is_strange).count() {
        0 if line.contains('#') => Kind::Row,
        0 if !line.is_empty() => Kind::Doubtful,
        _ if has_run_lengths(line) => Kind::RunLengths,
        1..=MOST_SLIPS if is_walled => Kind::Doubtful,
        _ => Kind::Words,
    }
}

/// Such as `4#|#2-.#`, but not the titles `#12` and `## 12 ##`.
fn has_run_lengths(line: &str) -> bool {
    let is_mark = |c: char| c.is_ascii_digit() || matches!(c, '|' | '(' | ')');
    let is_run = |pair: &[u8]| pair[0].is_ascii_digit() && b"#-_$.*".contains(&pair[1]);
    line.chars().all(|c| is_cell(c) || is_mark(c))
        && line.contains('#')
        && line.trim_end_matches(['-', '_']).ends_with(['#', '|', ')'])
        && (line.as_bytes().windows(2).any(is_run) || line.contains("#|"))
}

fn boards_of<'a, 'b>(lines: &'a [Line<'b>]) -> impl Iterator<Item = &'a [Line<'b>]> {
    lines.split(|line| line.kind == Kind::Words).flat_map(boards_in)
}

/// The levels among lines that touch. A doubtful line parts two if each has a player.
fn boards_in<'a, 'b>(lines: &'a [Line<'b>]) -> Vec<&'a [Line<'b>]> {
    let has_player =
        |line: &Line<'_>| line.kind != Kind::Doubtful && line.text.bytes().any(is_player);
    let last_player = lines.iter().rposition(has_player);
    let mut boards: Vec<Range<usize>> = Vec::new();
    let mut is_peopled = false;
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.kind != Kind::Doubtful) {
        match boards.last_mut() {
            Some(board) if board.end == index || !is_peopled || last_player < Some(index) => {
                board.end = index + 1;
            }
            _ => {
                boards.push(index..index + 1);
                is_peopled = false;
            }
        }
        is_peopled |= has_player(line);
    }
    let is_rule = |line: &Line<'_>| line.text.trim_start().bytes().all(|cell| cell == b'#');
    let is_title =
        |line: &Line<'_>| line.kind == Kind::Doubtful && !line.text.bytes().any(is_thing);
    let is_banner = |board: &[Line<'_>]| board.iter().all(|line| is_rule(line) || is_title(line));
    boards.into_iter().map(|board| &lines[board]).filter(|board| !is_banner(board)).collect()
}

fn width_of(board: &[Line<'_>]) -> usize {
    board.iter().map(|line| line.text.len()).max().unwrap_or_default()
}

/// The rows, once each character is known to be a cell. Tabs that indent them all are dropped.
fn rows_of<'a>(board: &[Line<'a>]) -> Result<Vec<&'a [u8]>> {
    let tabs = board.iter().map(|line| line.text.bytes().take_while(|&cell| cell == b'\t').count());
    let indent = tabs.min().unwrap_or_default();
    let mut start = None;
    let mut rows = Vec::new();
    for (y, line) in board.iter().enumerate() {
        if line.kind == Kind::RunLengths {
            let cause = "this row is run-length encoded, which is not read; save the pack with a character for each cell";
            return Err(Error::invalid(cause).at_line(line.number));
        }
        let row = &line.text[indent..];
        for (x, cell) in row.chars().enumerate() {
            let refuse = |cause| Err(Error::invalid(cause).at(line.number, indent + x + 1));
            if !is_cell(cell) {
                return refuse(format!("{cell:?} is not a cell of a Sokoban level; {LEGEND}"));
            }
            if is_player(cell as u8)
                && let Some((x, y)) = start.replace((x, y))
            {
                return refuse(format!(
                    "a level has one player, and there is one at {x},{y} already"
                ));
            }
        }
        rows.push(row.as_bytes());
    }
    let no_start = || Error::invalid("there is no player, which is @, or + on a target");
    start.map(|_| rows).ok_or_else(|| no_start().at_line(board[0].number))
}

/// The level, and whether walls enclose its player.
fn build(board: &[Line<'_>], name: Option<String>) -> Result<(Level, bool)> {
    let rows = rows_of(board)?;
    let (walls, is_enclosed) = walls(&rows).map_err(|error| error.at_line(board[0].number))?;
    let mut builder = Level::builder(&walls);
    builder.name = name;
    for (y, row) in (0..).zip(&rows) {
        for (x, &cell) in (0..).zip(*row) {
            if is_target(cell) {
                builder.target(Pos::new(x, y));
            }
            if is_block(cell) {
                builder.block(Pos::new(x, y));
            } else if is_player(cell) {
                builder.start(Pos::new(x, y));
            }
        }
    }
    Ok((builder.build()?, is_enclosed))
}

/// Short rows are filled out with wall, and so is the blank space around a level that walls enclose.
/// Also says whether they enclose the player.
fn walls(rows: &[&[u8]]) -> Result<(Grid, bool)> {
    let (width, height) = (rows.iter().map(|row| row.len()).max().unwrap_or_default(), rows.len());
    let mut is_outside = vec![false; checked_area(width as u64, height as u64)?];
    let (width, height) = (width as u32, height as u32);
    let cell = |pos: Pos| rows[pos.y as usize].get(pos.x as usize).copied();
    let index = |pos: Pos| pos.y as usize * width as usize + pos.x as usize;
    let sides = (0..height).flat_map(|y| [0, width - 1].map(|x| Pos::new(x, y)));
    let ends = (0..width).flat_map(|x| [0, height - 1].map(|y| Pos::new(x, y)));
    let mut waiting: Vec<Pos> = sides.chain(ends).collect();
    let (mut is_blank, mut is_enclosed) = (true, true);
    while let Some(pos) = waiting.pop() {
        if pos.x >= width || pos.y >= height || cell(pos) == Some(b'#') || is_outside[index(pos)] {
            continue;
        }
        is_outside[index(pos)] = true;
        is_blank &= cell(pos).is_none_or(is_floor);
        is_enclosed &= !cell(pos).is_some_and(is_player);
        waiting.extend(Heading::FOUR.map(|way| pos.offset(way.delta())));
    }
    let is_wall =
        |pos| cell(pos).is_none_or(|cell| cell == b'#') || is_blank && is_outside[index(pos)];
    Ok((Grid::from_walls(width, height, is_wall)?, is_enclosed))
}
