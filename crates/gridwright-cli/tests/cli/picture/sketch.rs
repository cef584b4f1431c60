//! Levels with mechanics, from a few rows of text.

use gridwright::level::{Level, Sets};
use gridwright::{Grid, Pos};

/// The gate `G` has the first of `conditions`, `I` the second and so on. The exit `E` has the last.
/// A level with `H`, `=` or `j` is a side view.
pub fn sketch(rows: &str, conditions: &[&str]) -> Level {
    let rows: Vec<_> = rows.split_whitespace().map(str::as_bytes).collect();
    let sign = |pos: Pos| rows[pos.y as usize][pos.x as usize];
    let (width, height) = (rows[0].len() as u32, rows.len() as u32);
    let walls = Grid::from_walls(width, height, |pos| sign(pos) == b'#').unwrap();
    let mut builder = Level::builder(&walls);
    for at in (0..height).flat_map(|y| (0..width).map(move |x| Pos::new(x, y))) {
        match sign(at) {
            b'@' => builder.start(at),
            b'>' => builder.exit(at),
            b'E' => builder.exit_when(conditions.last().copied(), false, at),
            b'T' => builder.teleporter(at, (0, 0)),
            b'$' => builder.treasure(at),
            b'b' => builder.block(at),
            b'x' => builder.target(at),
            b'*' => builder.block(at).target(at),
            b'O' => builder.pit(at),
            b'~' => builder.ice(at),
            b'%' => builder.crumble(at),
            b'^' => builder.hazard(at),
            b'_' => builder.plate("weight", at),
            b'/' => builder.switch("lever", Sets::Toggle, at),
            b'+' => builder.switch("red", Sets::On, at),
            b'-' => builder.switch("red", Sets::Off, at),
            b'G' => builder.gate_when(conditions[0], [at]),
            b'I' => builder.gate_when(conditions[1], [at]),
            b'J' => builder.gate_when(conditions[2], [at]),
            b'c' => builder.key("coin", at),
            b'C' => builder.door_costing("coin", 2, [at]),
            b'j' => builder.key("boots", at).jump_with("boots", 4, 4).gravity(2, 2),
            b'H' => builder.ladder(at).gravity(2, 2),
            b'=' => builder.platform(at).gravity(2, 2),
            _ => continue,
        };
    }
    builder.build().unwrap()
}
