//! Problem 19237, asked of [`scent`](crate::scent): when is only shark 1 left?

#[cfg(feature = "render")]
mod picture;

use std::fmt::Write;

use super::{Question, Reader};
use crate::grid::checked_area;
use crate::scent::World;
use crate::{Error, Heading, Interrupt, Pos, Result};

/// The judge answers `-1` for a run that ends later than this.
const LAST_TICK: u64 = 1000;
/// The judge's directions 1 to 4.
const DIRECTIONS: [(Heading, &str); 4] =
    [(Heading::N, "up"), (Heading::S, "down"), (Heading::W, "left"), (Heading::E, "right")];
/// How many of the remaining sharks an explanation names.
const NAMED_SHARKS: usize = 20;

/// A shark on the board, and the line that it is on.
#[derive(Clone, Copy)]
struct Placed {
    number: u32,
    pos: Pos,
    line: usize,
}

pub(super) fn read(mut reader: Reader<'_>) -> Result<World> {
    let [side, count, scent_ticks] = reader.numbers("the line `N M k`")?;
    reader.limit("N", side, 2..=20)?;
    let header_line = reader.line_number();
    let on_header = |error: Error| error.at_line(header_line);
    let area = checked_area(side, side).map_err(on_header)? as u64;
    reader.limit("M", count, 2..=area)?;
    reader.limit("k", scent_ticks, 1..=1000)?;
    if !(1..=area).contains(&count) {
        return Err(reader.error(format!("M is {count}, but the board holds 1 to {area} sharks")));
    }
    let scent_ticks = World::check_scent_ticks(scent_ticks).map_err(on_header)?;

    let placed = read_board(&mut reader, side as u32, count)?;
    require_each_number_once(&placed, count, header_line)?;
    let mut headings = Vec::with_capacity(placed.len());
    reader.row(placed.len(), "the sharks' headings", |_, number| {
        direction(number).map(|heading| headings.push(heading))
    })?;
    let mut world = World::new(side as u32, side as u32, scent_ticks)?;
    for (shark, heading) in placed.iter().zip(headings) {
        world.add_shark(shark.pos, heading, read_preferences(&mut reader, shark.number)?)?;
    }
    if reader.is_strict() {
        require_room_to_move(&world, &placed)?;
    }
    reader.finish(format_args!("M is {count}, and each shark has four rows of preferences"))?;
    Ok(world)
}

/// The sharks, by number.
fn read_board(reader: &mut Reader<'_>, side: u32, count: u64) -> Result<Vec<Placed>> {
    let mut placed = Vec::new();
    for y in 0..side {
        let above = placed.len();
        reader.row(side as usize, format_args!("row {} of the board", y + 1), |x, number| {
            if number > count {
                return Err(format!("there is no shark {number}, since M is {count}"));
            }
            if number != 0 {
                placed.push(Placed { number: number as u32, pos: Pos::new(x as u32, y), line: 0 });
            }
            Ok(())
        })?;
        placed[above..].iter_mut().for_each(|shark| shark.line = reader.line_number());
    }
    placed.sort_by_key(|shark| shark.number);
    Ok(placed)
}

fn require_each_number_once(placed: &[Placed], count: u64, header_line: usize) -> Result<()> {
    if let Some([first, second]) = placed.windows(2).find(|pair| pair[0].number == pair[1].number) {
        let (number, here, there) = (first.number, first.pos, second.pos);
        let cause = format!("shark {number} is on the board twice, at {here} and at {there}");
        return Err(Error::invalid(cause).at_line(second.line));
    }
    let present = placed.iter().zip(1..).take_while(|&(shark, n)| shark.number == n).count() as u64;
    if present < count {
        let cause = format!("M is {count}, but shark {} is not on the board", present + 1);
        return Err(Error::invalid(cause).at_line(header_line));
    }
    Ok(())
}

fn read_preferences(reader: &mut Reader<'_>, shark: u32) -> Result<[[Heading; 4]; 4]> {
    let mut orders = [[Heading::N; 4]; 4];
    for (facing, name) in DIRECTIONS {
        let order = &mut orders[facing as usize / 2];
        let what = format_args!("shark {shark}'s preferences when heading {name}");
        reader.row(4, what, |rank, number| {
            order[rank] = direction(number)?;
            if order[..rank].contains(&order[rank]) {
                return Err(format!("{number} comes twice in {what}; list 1 to 4 once each"));
            }
            Ok(())
        })?;
    }
    Ok(orders)
}

#[inline]
fn direction(number: u64) -> Result<Heading, String> {
    match number {
        1..=4 => Ok(DIRECTIONS[number as usize - 1].0),
        _ => Err(format!("{number} is not a direction; write 1 up, 2 down, 3 left or 4 right")),
    }
}

fn require_room_to_move(world: &World, placed: &[Placed]) -> Result<()> {
    let is_empty =
        |pos: Pos| pos.x < world.width() && pos.y < world.height() && world.scent(pos).is_none();
    let has_room = |pos: Pos| Heading::FOUR.iter().any(|way| is_empty(pos.offset(way.delta())));
    match placed.iter().find(|shark| !has_room(shark.pos)) {
        None => Ok(()),
        Some(Placed { number, pos, line }) => Err(Error::invalid(format!(
            "shark {number} at {pos} has no empty cell beside it, which the statement guarantees"
        ))
        .at_line(*line)),
    }
}

/// The world when one shark is left, or when the judge stops looking.
fn play(start: &World, interrupt: &Interrupt) -> Result<World> {
    let mut world = start.clone();
    while world.living() > 1 && world.tick() < LAST_TICK {
        interrupt.check()?;
        world.step();
    }
    Ok(world)
}

impl Question for World {
    fn answer(&self, interrupt: &Interrupt) -> Result<String> {
        let end = play(self, interrupt)?;
        Ok(if end.living() == 1 { format!("{}\n", end.tick()) } else { "-1\n".into() })
    }

    fn explain(&self, interrupt: &Interrupt) -> Result<String> {
        let end = play(self, interrupt)?;
        let mut text = String::new();
        for gone in end.departures() {
            let (tick, shark, winner) = (gone.tick(), gone.shark(), gone.driven_out_by());
            let pos = gone.pos();
            let _ = writeln!(
                text,
                "Tick {tick}: shark {shark} meets shark {winner} at {pos} and leaves."
            );
        }
        if end.living() == 1 {
            return Ok(text + &format!("Only shark 1 is left at tick {}.\n", end.tick()));
        }
        let sharks = end.sharks();
        let mut names: Vec<_> =
            sharks.iter().take(NAMED_SHARKS).map(|shark| shark.number().to_string()).collect();
        if sharks.len() > NAMED_SHARKS {
            names.push("...".into());
        }
        Ok(text
            + &format!(
                "At tick {LAST_TICK}, the last that counts, {} sharks are left: {}.\n\
                 `gridwright simulate` tells whether it ends later or never.\n",
                sharks.len(),
                names.join(", ")
            ))
    }
}
