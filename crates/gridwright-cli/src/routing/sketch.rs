//! Small maps drawn in the terminal. Large ones are left to `--picture`.

use std::collections::HashMap;
use std::fmt::Write;

use clap::builder::styling::{AnsiColor, Style};
use gridwright::route::{Route, Trip};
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
/// A one-way cell, as a text map may write it. Its arrow would look like a diagonal route.
const ONE_WAY: [char; 8] = ['^', '⇗', '>', '⇘', 'v', '⇙', '<', '⇖'];
const LEGEND: [(char, &str); 9] = [
    ('@', "the route ends"),
    ('*', "a stop"),
    ('B', "a move backwards starts"),
    ('J', "a jump starts"),
    ('T', "a link starts"),
    ('t', "a link ends"),
    ('X', "a broken wall"),
    ('o', "on another route of least cost"),
    ('+', "a weight other than 1 to 9"),
];

/// The map with a route on it, in colour, or `None` if it is too large.
pub fn sketch_route(
    grid: &Grid,
    trip: &Trip,
    route: Option<&Route>,
    best: &[Pos],
) -> Option<String> {
    let width = grid.width() as usize;
    if width > MAX_COLUMNS || grid.height() > MAX_ROWS {
        return None;
    }
    let mut marks = Marks { width, cells: cells(grid).map(|cell| terrain(grid, cell)).collect() };
    for (from, to) in grid.links().map(|(from, to, _)| (from, to)).chain(grid.teleporters()) {
        marks.put([to], 't', FLOOR);
        marks.put([from], 'T', FLOOR);
    }
    marks.put(best.iter().copied(), 'o', BEST);
    if let Some(route) = route {
        marks.trace(route);
        marks.put(route.path().filter(|&cell| !grid.is_open(cell)), 'X', PATH);
        marks.put([route.end()], '@', END);
    }
    marks.put(trip.stops().iter().copied(), '*', END);
    marks.put(trip.goals().iter().copied(), 'E', END);
    marks.put([trip.start()], 'S', END);
    Some(marks.into_text())
}

/// One character for each cell, row by row.
struct Marks {
    width: usize,
    cells: Vec<(char, Style)>,
}

impl Marks {
    fn put(&mut self, cells: impl IntoIterator<Item = Pos>, symbol: char, style: Style) {
        for Pos { x, y } in cells {
            self.cells[y as usize * self.width + x as usize] = (symbol, style);
        }
    }

    /// Draws steps as lines, or all as arrows if one is diagonal, and marks the other moves.
    fn trace(&mut self, route: &Route) {
        let (path, actions) = (Vec::from_iter(route.path()), route.actions());
        let moves = || actions.matches(['F', 'B', 'J', 'T']).zip(path.windows(2));
        let steps = || {
            let steps = moves().filter(|(action, _)| matches!(*action, "F" | "B"));
            steps.filter_map(|(_, ends)| Some((ends, heading_between(ends[0], ends[1])?)))
        };
        let has_diagonals = steps().any(|(_, heading)| heading % 2 == 1);
        let mut joined = HashMap::new();
        for (ends, heading) in steps() {
            if has_diagonals {
                self.put([ends[0]], ARROWS[heading], PATH);
                continue;
            }
            for (cell, side) in [(ends[0], heading / 2), (ends[1], (heading / 2 + 2) % 4)] {
                let sides = joined.entry(cell).or_insert(0);
                *sides |= 1 << side;
                self.put([cell], LINES[*sides], PATH);
            }
        }
        let starts_and_ends = [("T", 1, 't'), ("B", 0, 'B'), ("J", 0, 'J'), ("T", 0, 'T')];
        for (marked, end, symbol) in starts_and_ends {
            let moves = moves().filter(|&(action, _)| action == marked);
            self.put(moves.map(|(_, ends)| ends[end]), symbol, PATH);
        }
    }

    fn into_text(self) -> String {
        let mut text = String::new();
        for row in self.cells.chunks(self.width) {
            for run in row.chunk_by(|left, right| left.1 == right.1) {
                paint(&mut text, run[0].1, &run.iter().map(|mark| mark.0).collect::<String>());
            }
            text.push('\n');
        }
        for (symbol, meaning) in LEGEND {
            if self.cells.iter().any(|mark| mark.0 == symbol) {
                text += &format!("{symbol}  {meaning}\n");
            }
        }
        text
    }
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
    if let Some(heading) = grid.arrow(cell).filter(|_| grid.is_open(cell)) {
        return (ONE_WAY[heading as usize], FLOOR);
    }
    let weight = grid.weight(cell);
    match char::from_digit(weight as u32, 10).filter(|_| weight.fract() == 0.0) {
        Some('0') => ('#', WALL),
        _ if !grid.is_weighted() => ('.', FLOOR),
        digit => (digit.unwrap_or('+'), FLOOR),
    }
}

/// In eighths clockwise from north, if the cells touch.
fn heading_between(from: Pos, to: Pos) -> Option<usize> {
    let delta = (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32);
    Heading::EIGHT.iter().position(|heading| heading.delta() == delta)
}

fn paint(sketch: &mut String, style: Style, text: &str) {
    write!(sketch, "{style}{text}{style:#}").expect("a string takes any text");
}
