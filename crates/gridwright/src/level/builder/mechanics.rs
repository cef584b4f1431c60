//! Placing blocks, signals, conditions and what side views have.

use super::{LevelBuilder, Placed};
use crate::Pos;
use crate::level::gravity::Jump;
use crate::level::{Ground, Sets};

/// A pit, ice, crumbling floor, a hazard, a gate, a ladder or a platform takes the place of a wall,
/// and a cell is only one of them, though a ladder may cross a platform, and an exit or a teleporter lie
/// on ice. Blocks, targets, plates and switches lie on floor or on those.
///
/// A condition is made of names, `NAME >= N`, `not`, `and`, `or` and brackets. A name is a key, a
/// signal, `treasures`, `all_treasures` or `all_targets`, in double quotes if it holds a space.
///
/// ```
/// use gridwright::level::{Check, Level, Verdict};
///
/// let walls = gridwright::Grid::from_walls(5, 2, |pos| pos == (3, 0).into())?;
/// let level = Level::builder(&walls)
///     .start((0, 0))
///     .block((1, 0))
///     .plate("weight", (2, 0))
///     .gate_when("weight", [(3, 1)])
///     .exit((4, 1))
///     .build()?;
/// assert_eq!(Check::new().run(&level)?.verdict(), Verdict::SoftLock);
/// # Ok::<(), gridwright::Error>(())
/// ```
impl LevelBuilder {
    /// A block. Stepping into it pushes it one cell, if that cell takes a block.
    pub fn block(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("block", at.into(), Placed::Block)
    }

    /// A target. With no exit, the goal is a block on every target.
    pub fn target(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("target", at.into(), Placed::Target)
    }

    /// A pit, which is closed to the player. A block that enters it is gone, and leaves floor.
    pub fn pit(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("pit", at.into(), Placed::Ground(Ground::Pit))
    }

    /// Ice, on which a player or a block goes on until it is off the ice or the next cell is closed.
    pub fn ice(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("ice", at.into(), Placed::Ground(Ground::Ice))
    }

    /// Floor that becomes a pit when the player leaves it.
    pub fn crumble(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("crumble", at.into(), Placed::Ground(Ground::Crumble))
    }

    /// A deadly cell. A move or a slide into it is not part of any play.
    pub fn hazard(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("hazard", at.into(), Placed::Ground(Ground::Hazard))
    }

    /// A plate. Its signal is on while the player or a block is on any of the signal's plates.
    pub fn plate(&mut self, signal: &str, at: impl Into<Pos>) -> &mut Self {
        self.place("plate", at.into(), Placed::Plate { signal: signal.into() })
    }

    /// A switch, which sets its signal each time that the player enters it.
    pub fn switch(&mut self, signal: &str, sets: Sets, at: impl Into<Pos>) -> &mut Self {
        self.place("switch", at.into(), Placed::Switch { signal: signal.into(), sets })
    }

    /// Makes the signal of some switches start on.
    pub fn signal_on(&mut self, signal: &str) -> &mut Self {
        self.signals_on.push(signal.into());
        self
    }

    /// A gate, which can be entered only while the condition holds. Its cells must touch.
    pub fn gate_when(
        &mut self,
        condition: &str,
        cells: impl IntoIterator<Item: Into<Pos>>,
    ) -> &mut Self {
        let cells = Vec::from_iter(cells.into_iter().map(Into::into));
        let at = cells.first().copied().unwrap_or_default();
        self.place("gate", at, Placed::Gate { when: condition.into(), cells })
    }

    /// A [`door`](Self::door) that needs `cost` keys, and spends as many if its keys are spent.
    pub fn door_costing(
        &mut self,
        key: &str,
        cost: u32,
        cells: impl IntoIterator<Item: Into<Pos>>,
    ) -> &mut Self {
        self.place_door("door", Some(key), cost, cells.into_iter().map(Into::into).collect())
    }

    /// A [`key`](Self::key) whose picking up first takes away every key of the names in `removes`.
    pub fn key_removing(
        &mut self,
        name: &str,
        removes: impl IntoIterator<Item: AsRef<str>>,
        at: impl Into<Pos>,
    ) -> &mut Self {
        let removes = removes.into_iter().map(|name| name.as_ref().into()).collect();
        self.place(name, at.into(), Placed::Key { removes })
    }

    /// An [`exit`](Self::exit) that ends the play only while any `condition` holds. Until then, and
    /// until every treasure is collected if that is asked for, it is closed, or with `walk_over` floor.
    pub fn exit_when(
        &mut self,
        condition: Option<&str>,
        walk_over: bool,
        at: impl Into<Pos>,
    ) -> &mut Self {
        self.place(">", at.into(), Placed::Exit { when: condition.map(Into::into), walk_over })
    }

    /// Makes the level a side view, in which a jump rises and goes sideways so many cells. It needs
    /// a start, and cannot have blocks, ice, pits or crumbling floor.
    pub fn gravity(&mut self, jump_height: u32, jump_length: u32) -> &mut Self {
        self.gravity = Some(Jump { height: jump_height, length: jump_length });
        self
    }

    /// The jump of a player who holds `key`. The greatest height counts, and the greatest length.
    pub fn jump_with(&mut self, key: &str, jump_height: u32, jump_length: u32) -> &mut Self {
        self.jumps_with_keys.push((key.into(), Jump { height: jump_height, length: jump_length }));
        self
    }

    /// In a side view, a ladder. The player can climb it, and stands in it and on it.
    pub fn ladder(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("ladder", at.into(), Placed::Ground(Ground::Ladder))
    }

    /// In a side view, a platform. It can be entered from below and from the side, but not from above.
    pub fn platform(&mut self, at: impl Into<Pos>) -> &mut Self {
        self.place("platform", at.into(), Placed::Ground(Ground::Platform))
    }
}

#[cfg(any(feature = "editors", feature = "schema"))]
impl Sets {
    /// As a rules file writes it.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "toggle" => Some(Self::Toggle),
            "on" => Some(Self::On),
            "off" => Some(Self::Off),
            _ => None,
        }
    }
}
