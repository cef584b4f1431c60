//! What reading a map gives.

use std::path::PathBuf;

use crate::formats::Frame;
use crate::formats::file::Notes;
use crate::grid::BitRows;
use crate::{Grid, Pos};

/// A map as it was read: its cells, and what else its file said.
#[derive(Clone, Debug)]
pub struct MapFile {
    pub(in crate::formats) grid: Grid,
    pub(in crate::formats) starts: Vec<Pos>,
    pub(in crate::formats) goals: Vec<Pos>,
    pub(in crate::formats) frame: Option<Frame>,
    /// The free cells that a keepout mask closes, which pictures tell from walls.
    #[cfg_attr(not(feature = "schema"), expect(dead_code))]
    pub(crate) kept_out: Option<BitRows>,
    pub(in crate::formats) notes: Notes,
}

impl MapFile {
    pub(in crate::formats) fn plain(grid: Grid) -> Self {
        let (starts, goals) = (Vec::new(), Vec::new());
        Self { grid, starts, goals, frame: None, kept_out: None, notes: Notes::default() }
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells, to keep.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// The cells that the file marks as a start, such as `S` in a text map.
    pub fn starts(&self) -> &[Pos] {
        &self.starts
    }

    /// The cells that the file marks as a goal, such as `E` in a text map.
    pub fn goals(&self) -> &[Pos] {
        &self.goals
    }

    /// Where a ROS map lies in the world.
    pub fn frame(&self) -> Option<Frame> {
        self.frame
    }

    /// The other files that this map names or was read with, such as its image.
    pub fn linked_files(&self) -> &[PathBuf] {
        &self.notes.linked_files
    }

    /// What the file holds that was not understood, and may change the answer.
    pub fn warnings(&self) -> &[String] {
        &self.notes.warnings
    }

    /// The [warnings](Self::warnings), for a binding that spells options its own way.
    #[cfg(feature = "schema")]
    pub(crate) fn doubts(&self) -> &[crate::Error] {
        &self.notes.doubts
    }
}
