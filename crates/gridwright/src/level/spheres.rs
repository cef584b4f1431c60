//! Which round of keys brings each cell within reach.

use super::flood::{Unlock, flood};
use super::layout::Level;
use super::terms::{Settings, Terms};
use super::{Thing, ThingKind};
use crate::grid::set_bits;
use crate::{Interrupt, Pos, Result};

const OUT_OF_REACH: u32 = u32::MAX;

/// The sphere of every cell, as if no key were spent. Sphere 0 is within reach at the start.
pub(crate) struct Spheres<'a> {
    level: &'a Level,
    by_cell: Vec<u32>,
}

impl<'a> Spheres<'a> {
    /// `held` counts the keys held at the start, by key.
    pub(super) fn new(level: &'a Level, held: &[u32], interrupt: &Interrupt) -> Result<Self> {
        let mut by_cell = vec![OUT_OF_REACH; level.codes.len()];
        if level.mechanics.are_used {
            super::lenient::flood(level, held, interrupt, &mut by_cell)?;
            return Ok(Self { level, by_cell });
        }
        flood(level, held, Unlock::BySphere, interrupt, |first, cells, sphere| {
            for bit in set_bits(cells) {
                let known = &mut by_cell[(first + bit) as usize];
                *known = sphere.min(*known);
            }
        })?;
        Ok(Self { level, by_cell })
    }

    /// `None` for a wall, a door that never opens, and any other cell out of reach.
    pub(crate) fn of_cell(&self, pos: Pos) -> Option<usize> {
        let sphere = self.by_cell[self.level.cell(pos) as usize];
        (sphere != OUT_OF_REACH).then_some(sphere as usize)
    }

    /// A button in a wall is within reach with the first cell beside it.
    pub(crate) fn of_thing(&self, thing: &Thing) -> Option<usize> {
        if !matches!(thing.kind, ThingKind::Button | ThingKind::Door | ThingKind::Gate) {
            return self.of_cell(thing.at);
        }
        let cells = self.level.cells_that_reach(thing).into_iter();
        cells.filter_map(|cell| self.of_cell(self.level.pos(cell))).min()
    }
}

impl Level {
    /// The spheres with the keys that the level itself gives the player.
    pub(crate) fn spheres(&self, interrupt: &Interrupt) -> Result<Spheres<'_>> {
        Spheres::new(self, &self.own_keys()?, interrupt)
    }

    /// Its size, and a hash of where its start and its `things` are.
    #[cfg(feature = "render")]
    pub(super) fn fingerprint(&self, things: &[Thing]) -> [u64; 3] {
        use std::hash::Hasher;
        let mut hasher = super::layout::CellHasher::default();
        let marks = things.iter().flat_map(|thing| [self.cell(thing.at), thing.kind as u32]);
        let start = [self.start_place(), self.mechanics.are_used.into()];
        marks.chain(start).for_each(|mark| hasher.write_u32(mark));
        [self.width.into(), self.height.into(), hasher.finish()]
    }

    /// The number of treasures in those spheres.
    pub(crate) fn treasures_in_spheres(&self, interrupt: &Interrupt) -> Result<usize> {
        flood(self, &self.own_keys()?, Unlock::AtOnce, interrupt, |_, _, _| ())
    }

    fn own_keys(&self) -> Result<Vec<u32>> {
        Ok(Terms::new(self, &[], &Settings::default())?.held)
    }
}

#[cfg(feature = "render")]
impl super::Report {
    /// The sphere of each cell of the `level` that was checked.
    pub(crate) fn cell_spheres<'a>(&self, level: &'a Level) -> Result<Spheres<'a>> {
        let outline = &self.outline;
        if level.key_names != outline.key_names
            || level.fingerprint(&level.things()) != outline.fingerprint
        {
            return Err(Self::of_another_level());
        }
        Spheres::new(level, &self.terms.held, &Interrupt::default())
    }

    pub(super) fn of_another_level() -> crate::Error {
        crate::Error::invalid("this report is of another level")
    }

    /// Whether its level has more than keys and doors, so that the spheres only bound what is reached.
    pub(crate) fn has_mechanics(&self) -> bool {
        self.outline.has_mechanics
    }

    /// In an unfinishable level, a block that is needed and can get to no target.
    pub(crate) fn stranded_block(&self) -> Option<Pos> {
        match self.loss.blocks? {
            super::loss::BlockTrouble::Stranded(at) => Some(at),
            _ => None,
        }
    }
}
