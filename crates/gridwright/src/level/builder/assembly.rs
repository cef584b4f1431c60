//! Putting what a builder was given into a level, and finding its mistakes.

use std::collections::HashSet;
use std::sync::Arc;

use super::wiring::Wiring;
use super::{LevelBuilder, Placed};
use crate::level::gravity::Jump;
use crate::level::layout::{Button, Cell, Ground, Item, Level, Teleporter, Tile};
use crate::level::letters::{self, CUSTOM, FLOOR, WALL};
use crate::level::mechanics::ExitTerms;
use crate::wording::key_called;
use crate::{Error, Grid, Heading, Pos, Result};

pub(super) fn assemble(builder: &LevelBuilder) -> Result<Level> {
    let mut assembly =
        Assembly { walls: &builder.walls, level: bare(builder), wiring: Wiring::default() };
    for (name, at, placed) in &builder.placed {
        assembly.lay_ground(name, *at, placed)?;
    }
    for (name, at, placed) in &builder.placed {
        assembly.furnish(name, *at, placed)?;
    }
    let Assembly { mut level, mut wiring, .. } = assembly;
    wiring.finish(builder, &mut level.mechanics)?;
    level.key_names = wiring.keys.names;
    level.mechanics.are_used =
        builder.gravity.is_some() || builder.placed.iter().any(|it| it.2.is_a_mechanic());
    level.mechanics.gravity = builder.gravity;
    require_one_view(builder, &level)?;
    level.mechanics.room_to_jump = Jump { height: level.height, length: level.codes.len() as u32 };
    Ok(level)
}

/// Refuses what belongs to a side view in any other level, and the other way round.
fn require_one_view(builder: &LevelBuilder, level: &Level) -> Result<()> {
    let has_gravity = builder.gravity.is_some();
    if has_gravity && level.start.is_none() {
        return Err(Error::invalid("a level with gravity needs a start"));
    }
    if let Some((key, _)) = builder.jumps_with_keys.first().filter(|_| !has_gravity) {
        return Err(Error::invalid(format!("{} has a jump, which needs gravity", key_called(key))));
    }
    for (_, at, placed) in &builder.placed {
        let (what, needs_gravity) = match *placed {
            Placed::Block => ("a block", false),
            Placed::Ground(it @ (Ground::Pit | Ground::Ice | Ground::Crumble)) => (noun(it), false),
            Placed::Ground(it @ (Ground::Ladder | Ground::Platform)) => (noun(it), true),
            _ => continue,
        };
        if needs_gravity != has_gravity {
            let fault = if has_gravity { "cannot be used with" } else { "needs" };
            return Err(Error::invalid(format!("there is {what} at {at}, which {fault} gravity")));
        }
    }
    Ok(())
}

fn bare(builder: &LevelBuilder) -> Level {
    let (width, height) = (builder.walls.width(), builder.walls.height());
    let mut codes = Vec::with_capacity(builder.walls.area());
    for y in 0..height {
        let row = builder.walls.open_rows().row(y);
        let is_open = |x: u32| row[x as usize / 64] >> (x % 64) & 1 == 1;
        codes.extend((0..width).map(|x| if is_open(x) { FLOOR } else { WALL }));
    }
    let plain = Level::of_codes(width, codes, builder.settings.clone());
    Level { name: builder.name.clone(), rooms: builder.rooms.as_slice().into(), ..plain }
}

/// A level while things are put into it: first all the ground, then what depends on the ground.
struct Assembly<'a> {
    walls: &'a Grid,
    level: Level,
    wiring: Wiring,
}

impl Assembly<'_> {
    fn lay_ground(&mut self, name: &Arc<str>, at: Pos, placed: &Placed) -> Result<()> {
        match placed {
            #[cfg(feature = "editors")]
            Placed::Floor => {
                let cell = self.cell("the floor at", at)? as usize;
                self.level.codes[cell] = self.level.codes[cell].max(FLOOR);
                Ok(())
            }
            Placed::Exit { when, walk_over } => {
                if placed.is_a_mechanic() {
                    let owner = || format!("the exit at {at}");
                    let when = when.as_ref().map(|text| self.wiring.condition(text, owner));
                    let cell = self.cell("an exit", at)?;
                    self.level
                        .mechanics
                        .exits
                        .insert(cell, ExitTerms { when, walk_over: *walk_over });
                }
                self.set_ground(name, at, Ground::Exit)
            }
            Placed::Ground(ground) => self.set_ground(name, at, *ground),
            Placed::Gate { when, cells } => {
                let when = self.wiring.condition(when, || format!("the gate at {at}"));
                let ground = Ground::Gate { when, built: self.level.doors.len() };
                cells.iter().try_for_each(|&pos| self.set_ground(name, pos, ground))?;
                self.add_door(cells)
            }
            Placed::OneWay(heading) if heading.is_diagonal() => Err(Error::invalid(format!(
                "the one-way cell at {at} points {heading}; it can point N, E, S or W"
            ))),
            Placed::OneWay(heading) => self.set_ground(name, at, Ground::OneWay(*heading)),
            Placed::Teleporter { to } => {
                let from = self.cell("the teleporter at", at)?;
                let to = self.cell("a teleporter's destination", *to)?;
                self.level.teleporters.push(Teleporter { from, to });
                self.set_ground(name, at, Ground::Teleporter(self.level.teleporters.len() - 1))
            }
            Placed::Door { key, cost, cells } => {
                let key = key.as_ref().map(|key| self.wiring.keys.id(key));
                if placed.is_a_mechanic() {
                    self.level.mechanics.door_costs.insert(self.level.doors.len(), *cost);
                }
                let ground = Ground::Door { key, built: Some(self.level.doors.len()) };
                cells.iter().try_for_each(|&pos| self.set_ground(name, pos, ground))?;
                self.add_door(cells)
            }
            _ => Ok(()),
        }
    }

    fn furnish(&mut self, name: &Arc<str>, at: Pos, placed: &Placed) -> Result<()> {
        match placed {
            Placed::Start => {
                if let Some(other) = self.level.start().filter(|&other| other != at) {
                    return Err(Error::invalid(format!(
                        "there is a start at {other} and another at {at}; a level has one"
                    )));
                }
                let start = self.standing_room("the start at", at)?;
                if self.level.tile(start).ground == Ground::Exit {
                    return Err(Error::invalid(format!("the start at {at} is also an exit")));
                }
                self.level.start = Some(start);
                self.require_one_occupant(start)
            }
            Placed::Teleporter { to } => {
                let what = format!("the teleporter at {at} is broken: its destination");
                self.standing_room(&what, *to).map(drop)
            }
            Placed::Treasure => self.add_item("the treasure at", at, Item::Treasure(name.clone())),
            Placed::Key { removes } => {
                let key = self.wiring.keys.id(name);
                for other in removes {
                    let other = self.wiring.keys.id(other);
                    self.add_item("the key at", at, Item::Removal(other))?;
                }
                self.add_item("the key at", at, Item::Key(key))
            }
            Placed::Block => {
                let cell = self.cell("the block at", at)?;
                let ground = self.level.tile(cell).ground;
                if !matches!(ground, Ground::Floor | Ground::Ice | Ground::Gate { .. }) {
                    let fault =
                        format!("the block at {at} lies on {}, which takes none", noun(ground));
                    return Err(Error::invalid(fault));
                }
                self.tile_mut(cell).items.push(Item::Block(name.clone()));
                self.require_one_occupant(cell)
            }
            Placed::Target => self.add_fixture("the target at", at, Item::Target(name.clone())),
            Placed::Plate { signal } => {
                let signal = self.wiring.plates.id(signal);
                self.add_fixture("the plate at", at, Item::Plate { name: name.clone(), signal })
            }
            Placed::Switch { signal, sets } => {
                let (name, signal) = (name.clone(), self.wiring.switches.id(signal));
                self.add_fixture("the switch at", at, Item::Switch { name, signal, sets: *sets })
            }
            Placed::Button { doors } => self.add_button(name, at, doors),
            _ => Ok(()),
        }
    }

    fn cell(&self, what: &str, pos: Pos) -> Result<Cell> {
        self.walls.require_inside(what, pos)?;
        Ok(self.level.cell(pos))
    }

    fn standing_room(&self, what: &str, pos: Pos) -> Result<Cell> {
        let cell = self.cell(what, pos)?;
        match self.level.tile(cell).ground {
            ground @ (Ground::Wall | Ground::Door { .. } | Ground::Pit | Ground::Hazard) => {
                Err(Error::invalid(format!(
                    "{what} {pos} is in {}, where nobody can stand",
                    noun(ground)
                )))
            }
            _ => Ok(cell),
        }
    }

    fn require_one_occupant(&self, cell: Cell) -> Result<()> {
        let blocks = self.level.tile(cell).items.iter().filter(|it| matches!(it, Item::Block(_)));
        let other = match (blocks.count(), self.level.start == Some(cell)) {
            (0, _) | (1, false) => return Ok(()),
            (_, true) => "the start",
            (_, false) => "another",
        };
        let at = self.level.pos(cell);
        Err(Error::invalid(format!("the block at {at} lies on {other}; move one of them")))
    }

    fn tile_mut(&mut self, cell: Cell) -> &mut Tile {
        let code = std::mem::replace(&mut self.level.codes[cell as usize], CUSTOM);
        self.level.custom.entry(cell).or_insert_with(|| letters::tile(code).clone())
    }

    fn set_ground(&mut self, name: &Arc<str>, pos: Pos, ground: Ground) -> Result<()> {
        let cell = self.cell(noun(ground), pos)?;
        let is_walked_over = self.level.mechanics.exits.get(&cell).is_some_and(|it| it.walk_over);
        // Where the lower one could make no difference to any play.
        let covers = |upper, lower| match (upper, lower) {
            (_, Ground::Wall | Ground::Floor) => true,
            (Ground::Ladder, Ground::Platform) | (Ground::Teleporter(_), Ground::Ice) => true,
            (Ground::Exit, Ground::Ice | Ground::Crumble) => !is_walked_over,
            _ => upper == lower,
        };
        let tile = self.tile_mut(cell);
        if !covers(ground, tile.ground) {
            if covers(tile.ground, ground) {
                return Ok(());
            }
            let (first, second) = (named(tile.ground, &tile.name), named(ground, name));
            let fault = format!("the cell {pos} is both {first} and {second}; it can be only one");
            return Err(Error::invalid(fault));
        }
        (tile.ground, tile.name) = (ground, name.clone());
        Ok(())
    }

    fn add_door(&mut self, cells: &[Pos]) -> Result<()> {
        let &first = cells.first().ok_or_else(|| Error::invalid("a door has no cells"))?;
        let mut apart: HashSet<Pos> = cells.iter().copied().collect();
        let mut joined = take_touching(&mut apart, first);
        if let Some(stray) = cells.iter().find(|pos| apart.contains(pos)) {
            return Err(Error::invalid(format!(
                "the cells {first} and {stray} of one door do not touch; make them two doors"
            )));
        }
        joined.sort_unstable_by_key(|&pos| self.level.cell(pos));
        self.level.doors.push(joined.into_iter().map(|pos| self.level.cell(pos)).collect());
        Ok(())
    }

    fn item_room(&self, what: &str, at: Pos) -> Result<Cell> {
        let cell = self.cell(what, at)?;
        match self.level.tile(cell).ground {
            ground @ (Ground::Exit | Ground::Teleporter(_) | Ground::Door { .. }) => Err(
                Error::invalid(format!("{what} {at} lies on {}; move one of them", noun(ground))),
            ),
            _ => Ok(cell),
        }
    }

    fn add_item(&mut self, what: &str, at: Pos, item: Item) -> Result<()> {
        self.tile_mut(self.item_room(what, at)?).items.push(item);
        Ok(())
    }

    /// A key in a wall is merely out of reach, but one of these would be a mistake.
    fn add_fixture(&mut self, what: &str, at: Pos, item: Item) -> Result<()> {
        self.standing_room(what, at)?;
        self.add_item(what, at, item)
    }

    fn add_button(&mut self, name: &Arc<str>, at: Pos, doors: &[Pos]) -> Result<()> {
        let cell = self.item_room("the button at", at)?;
        let door_at =
            |&pos: &Pos| match self.level.tile(self.cell("a button's door at", pos)?).ground {
                Ground::Door { built: Some(door), .. } => Ok(door),
                _ => Err(Error::invalid(format!(
                    "the button at {at} opens {pos}, where there is no door"
                ))),
            };
        let doors = doors.iter().map(door_at).collect::<Result<_>>()?;
        let item = Item::Button(self.level.buttons.len());
        self.level.buttons.push(Button { cell, name: name.clone(), doors });
        for cell in self.level.cells_that_press(cell) {
            self.tile_mut(cell).items.push(item.clone());
        }
        Ok(())
    }
}

/// Takes `first` out of `cells`, with all that are joined to it side by side.
pub(crate) fn take_touching(cells: &mut HashSet<Pos>, first: Pos) -> Vec<Pos> {
    let mut joined: Vec<Pos> = cells.take(&first).into_iter().collect();
    let mut next = 0;
    while let Some(&pos) = joined.get(next) {
        joined.extend(Heading::FOUR.iter().filter_map(|way| cells.take(&pos.offset(way.delta()))));
        next += 1;
    }
    joined
}

/// Such as "a door (portcullis)", with the name only if it says more than the noun.
fn named(ground: Ground, name: &str) -> String {
    let noun = noun(ground);
    let is_noun = noun.split(' ').any(|word| word.eq_ignore_ascii_case(name));
    if is_noun { noun.into() } else { format!("{noun} ({name})") }
}

fn noun(ground: Ground) -> &'static str {
    match ground {
        Ground::Wall => "a wall",
        Ground::Floor => "floor",
        Ground::OneWay(_) => "a one-way cell",
        Ground::Exit => "an exit",
        Ground::Door { .. } => "a door",
        Ground::Teleporter(_) => "a teleporter",
        Ground::Gate { .. } => "a gate",
        Ground::Pit => "a pit",
        Ground::Ice => "ice",
        Ground::Crumble => "crumbling floor",
        Ground::Hazard => "a hazard",
        Ground::Ladder => "a ladder",
        Ground::Platform => "a platform",
    }
}
