//! A level that a program describes, in the words of a rules file.

use std::collections::HashSet;

use serde::Deserialize;

use crate::level::{Level, LevelBuilder, Sets, take_touching};
use crate::schema::values::{count, one_or_many};
use crate::schema::{Notation, Point};
use crate::{Error, Grid, Heading, Pos, Result};

/// All of a level but its walls, which a binding has as an array.
///
/// ```
/// use gridwright::schema::{LevelPlan, Notation, from_json};
///
/// let plan: LevelPlan = from_json(
///     r#"{"pieces": [{"is": "start", "at": [0, 0]}, {"is": "ice", "at": [[1, 0], [2, 0]]}]}"#,
/// )?;
/// let level = plan.build(&gridwright::Grid::from_walls(4, 1, |_| false)?, &Notation::ColumnRow)?;
/// assert_eq!(level.start(), Some((0, 0).into()));
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelPlan {
    name: Option<String>,
    /// The signals that start on.
    #[serde(deserialize_with = "one_or_many")]
    on: Vec<String>,
    gravity: bool,
    jump_height: Option<f64>,
    jump_length: Option<f64>,
    pieces: Vec<Piece>,
}

/// One meaning, for any number of cells.
#[derive(Clone, Debug, Deserialize)]
struct Piece {
    #[serde(deserialize_with = "one_or_many")]
    at: Vec<Point>,
    #[serde(flatten)]
    meaning: Meaning,
}

/// A variant with no braces would not refuse unknown keys.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "is", rename_all = "kebab-case", deny_unknown_fields)]
enum Meaning {
    Start {},
    Exit {
        when: Option<String>,
        #[serde(default)]
        walk_over: bool,
    },
    Treasure {},
    Key {
        key: String,
        #[serde(default, deserialize_with = "one_or_many")]
        removes: Vec<String>,
        jump_height: Option<f64>,
        jump_length: Option<f64>,
    },
    Door {
        key: Option<String>,
        cost: Option<f64>,
        merge: Option<bool>,
    },
    Button {
        #[serde(deserialize_with = "one_or_many")]
        opens: Vec<Point>,
    },
    OneWay {
        /// Read late, so that a bad one is a bad value and not a bad type.
        heading: String,
    },
    Teleporter {
        to: Point,
        #[serde(default)]
        both_ways: bool,
    },
    Block {},
    Target {},
    Pit {},
    Ice {},
    Crumble {},
    Hazard {},
    Plate {
        signal: String,
    },
    Switch {
        signal: String,
        sets: Option<String>,
    },
    Gate {
        when: String,
        merge: Option<bool>,
    },
    Ladder {},
    Platform {},
}

impl LevelPlan {
    /// The level, or its first mistake. Cells are in `notation`, in the plan and in the error.
    pub fn build(&self, walls: &Grid, notation: &Notation) -> Result<Level> {
        let mut builder = Level::builder(walls);
        builder.name.clone_from(&self.name);
        self.on.iter().for_each(|signal| _ = builder.signal_on(signal));
        let [height, length] = self.jump([self.jump_height, self.jump_length], 1)?;
        if self.gravity {
            builder.gravity(height, length);
        }
        let cell = |&point: &Point| notation.cell(walls, "the cell", point);
        for piece in &self.pieces {
            let cells = piece.at.iter().map(cell).collect::<Result<Vec<_>>>()?;
            self.place(&piece.meaning, &cells, &mut builder, cell)?;
        }
        builder.build().map_err(|error| Error::invalid(notation.reword(&error.to_string())))
    }

    fn place(
        &self,
        meaning: &Meaning,
        cells: &[Pos],
        builder: &mut LevelBuilder,
        cell: impl Fn(&Point) -> Result<Pos>,
    ) -> Result<()> {
        let mut each = |place: &dyn Fn(&mut LevelBuilder, Pos) -> &mut LevelBuilder| {
            cells.iter().for_each(|&at| _ = place(builder, at));
        };
        match meaning {
            Meaning::Start {} => each(&|it, at| it.start(at)),
            Meaning::Exit { when, walk_over } => {
                each(&|it, at| it.exit_when(when.as_deref(), *walk_over, at));
            }
            Meaning::Treasure {} => each(&|it, at| it.treasure(at)),
            Meaning::Key { key, removes, jump_height, jump_length } => {
                each(&|it, at| it.key_removing(key, removes, at));
                let [height, length] = self.jump([*jump_height, *jump_length], 0)?;
                if height > 0 || length > 0 {
                    builder.jump_with(key, height, length);
                }
            }
            Meaning::Door { key, cost, merge } => {
                let keys = cost.map_or(Ok(1), |cost| whole("cost", cost))?;
                if keys == 0 {
                    return Err(Error::of_option("cost", "is 0; a door needs 1 key or more"));
                } else if keys > 1 && key.is_none() {
                    return Err(Error::of_option("cost", "needs ").option("key"));
                }
                for cells in groups(cells, *merge) {
                    match key {
                        Some(key) => builder.door_costing(key, keys, cells),
                        None => builder.gate(cells),
                    };
                }
            }
            Meaning::Button { opens } => {
                let doors = opens.iter().map(cell).collect::<Result<Vec<_>>>()?;
                each(&|it, at| it.button(at, doors.iter().copied()));
            }
            Meaning::OneWay { heading } => {
                let heading: Heading = heading.parse()?;
                each(&|it, at| it.one_way(at, heading));
            }
            Meaning::Teleporter { to, both_ways } => {
                let to = cell(to)?;
                each(&|it, at| it.teleporter(at, to));
                if *both_ways {
                    each(&|it, at| it.teleporter(to, at));
                }
            }
            Meaning::Block {} => each(&|it, at| it.block(at)),
            Meaning::Target {} => each(&|it, at| it.target(at)),
            Meaning::Pit {} => each(&|it, at| it.pit(at)),
            Meaning::Ice {} => each(&|it, at| it.ice(at)),
            Meaning::Crumble {} => each(&|it, at| it.crumble(at)),
            Meaning::Hazard {} => each(&|it, at| it.hazard(at)),
            Meaning::Plate { signal } => each(&|it, at| it.plate(signal, at)),
            Meaning::Switch { signal, sets } => {
                let sets = sets.as_deref().map_or(Ok(Sets::Toggle), sets_named)?;
                each(&|it, at| it.switch(signal, sets, at));
            }
            Meaning::Gate { when, merge } => {
                groups(cells, *merge).into_iter().for_each(|it| _ = builder.gate_when(when, it));
            }
            Meaning::Ladder {} => each(&|it, at| it.ladder(at)),
            Meaning::Platform {} => each(&|it, at| it.platform(at)),
        }
        Ok(())
    }

    /// A height and a length, of which one that is not given is `otherwise`.
    fn jump(&self, [height, length]: [Option<f64>; 2], otherwise: u32) -> Result<[u32; 2]> {
        let measure = |name, given| match given {
            None => Ok(otherwise),
            Some(_) if !self.gravity => Err(Error::of_option(name, "needs ").option("gravity")),
            Some(cells) => whole(name, cells),
        };
        Ok([measure("jump_height", height)?, measure("jump_length", length)?])
    }
}

fn whole(name: &str, value: f64) -> Result<u32> {
    Ok(count(name, value)? as u32)
}

fn sets_named(name: &str) -> Result<Sets> {
    Sets::named(name)
        .ok_or_else(|| Error::of_option("sets", format!("is {name:?}; write toggle, on or off")))
}

/// The cells of each door or gate. Those that touch are one, unless `merge` is false.
fn groups(cells: &[Pos], merge: Option<bool>) -> Vec<Vec<Pos>> {
    let mut apart = HashSet::from_iter(cells.iter().copied());
    let group = |&cell: &Pos| match merge {
        Some(false) => Vec::from_iter(apart.take(&cell)),
        _ => take_touching(&mut apart, cell),
    };
    cells.iter().map(group).filter(|group| !group.is_empty()).collect()
}
