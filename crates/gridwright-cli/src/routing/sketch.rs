//! Small maps drawn in the terminal. Large ones are left to `--picture`.

use std::fmt::Write;

use clap::builder::styling::{AnsiColor, Style};
use gridwright::route::{Query, Route};
use gridwright::schema::Number;
use gridwright::{Grid, Heading, Pos};

const MAX_COLUMNS: usize = 120;
const MAX_ROWS: u32 = 70;

const WALL: Style = Style::new();
const FLOOR: Style = Style::new().dimmed();
const BEST: Style = AnsiColor::Yellow.on_default();
const PATH: Style = AnsiColor::Cyan.on_default().bold();
const END: Style = AnsiColor::Magenta.on_default().bold();

/// By the sides that a cell is joined to: north 1, east 2, south 4, west 8.
const LINES: [char; 16] =
    [' ', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
const LEGEND: [(char, &str); 4] = [
    ('J', "a jump starts"),
    ('X', "a broken wall"),
    ('o', "on another route of least cost"),
    ('+', "a weight other than 1 to 9"),
];

/// The map with a route on it, in colour, or `None` if it is too large.
pub fn sketch_route(
    grid: &Grid,
    query: Query,
    route: Option<&Route>,
    best: &[Pos],
) -> Option<String> {
    let width = grid.width() as usize;
    if width > MAX_COLUMNS || grid.height() > MAX_ROWS {
        return None;
    }
    let index = |cell: Pos| cell.y as usize * width + cell.x as usize;
    let mut marks: Vec<_> = cells(grid).map(|cell| terrain(grid, cell)).collect();
    best.iter().for_each(|&cell| marks[index(cell)] = ('o', BEST));

    let path: Vec<Pos> = route.into_iter().flat_map(Route::path).collect();
    let moves =
        || path.windows(2).map(|pair| (pair[0], pair[1], heading_between(pair[0], pair[1])));
    let has_diagonals =
        moves().any(|(.., heading)| heading.is_some_and(|heading| heading % 2 == 1));
    let mut joined = vec![0; marks.len()];
    for (from, to, heading) in moves() {
        let Some(heading) = heading else { continue };
        if has_diagonals {
            marks[index(from)] = (ARROWS[heading], PATH);
            continue;
        }
        for (cell, side) in [(from, heading / 2), (to, (heading / 2 + 2) % 4)] {
            joined[index(cell)] |= 1 << side;
            marks[index(cell)] = (LINES[joined[index(cell)]], PATH);
        }
    }
    for (from, ..) in moves().filter(|(.., heading)| heading.is_none()) {
        marks[index(from)] = ('J', PATH);
    }
    for &cell in path.iter().filter(|&&cell| !grid.is_open(cell)) {
        marks[index(cell)] = ('X', PATH);
    }
    marks[index(query.goal())] = ('E', END);
    marks[index(query.start())] = ('S', END);

    let mut sketch = String::new();
    for row in marks.chunks(width) {
        for run in row.chunk_by(|left, right| left.1 == right.1) {
            paint(&mut sketch, run[0].1, &run.iter().map(|mark| mark.0).collect::<String>());
        }
        sketch.push('\n');
    }
    for (symbol, meaning) in LEGEND {
        if marks.iter().any(|mark| mark.0 == symbol) {
            sketch += &format!("{symbol}  {meaning}\n");
        }
    }
    Some(sketch)
}

/// A table of one cost per cell, in colour, or `None` if it is too large.
pub fn sketch_costs(grid: &Grid, cost: impl Fn(Pos) -> Option<f64>) -> Option<String> {
    let width = grid.width() as usize;
    if 2 * width > MAX_COLUMNS || grid.height() > MAX_ROWS {
        return None;
    }
    let entry = |cell| match cost(cell) {
        Some(0.0) => ("0".to_owned(), END),
        Some(cost) if cost >= 1.0 => (Number((cost * 10.0).round() / 10.0).to_string(), PATH),
        Some(cost) => (Number(cost).to_string(), PATH),
        None if grid.is_open(cell) => ("-".to_owned(), FLOOR),
        None => ("#".to_owned(), WALL),
    };
    let entries: Vec<_> = cells(grid).map(entry).collect();
    let column = entries.iter().map(|entry| entry.0.len()).max()?;
    if (column + 1) * width > MAX_COLUMNS {
        return None;
    }
    let mut sketch = String::new();
    for row in entries.chunks(width) {
        for (x, (text, style)) in row.iter().enumerate() {
            let text = if text == "#" { &text.repeat(column) } else { text };
            paint(&mut sketch, *style, &format!("{text:>0$}", column + usize::from(x > 0)));
        }
        sketch.push('\n');
    }
    Some(sketch)
}

fn cells(grid: &Grid) -> impl Iterator<Item = Pos> {
    (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| Pos::new(x, y)))
}

fn terrain(grid: &Grid, cell: Pos) -> (char, Style) {
    let weight = grid.weight(cell);
    match char::from_digit(weight as u32, 10).filter(|_| weight.fract() == 0.0) {
        Some('0') => ('#', WALL),
        _ if !grid.is_weighted() => ('.', FLOOR),
        digit => (digit.unwrap_or('+'), FLOOR),
    }
}

/// In eighths clockwise from north, or `None` for a jump.
fn heading_between(from: Pos, to: Pos) -> Option<usize> {
    let delta = (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32);
    Heading::EIGHT.iter().position(|heading| heading.delta() == delta)
}

fn paint(sketch: &mut String, style: Style, text: &str) {
    write!(sketch, "{style}{text}{style:#}").expect("a string takes any text");
}
