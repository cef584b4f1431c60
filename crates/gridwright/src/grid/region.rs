//! A rectangle of cells within a grid.

use super::Pos;

/// `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub(crate) left: u32,
    pub(crate) top: u32,
    pub(crate) right: u32,
    pub(crate) bottom: u32,
}

impl Region {
    pub(crate) fn whole(width: u32, height: u32) -> Self {
        Self { left: 0, top: 0, right: width, bottom: height }
    }

    pub(crate) fn of(Pos { x, y }: Pos) -> Self {
        Self { left: x, top: y, right: x + 1, bottom: y + 1 }
    }

    /// The least region that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// With `margin` more cells on each side, as far as a grid of this size has them.
    pub(crate) fn grown(self, margin: u32, width: u32, height: u32) -> Self {
        Self {
            left: self.left.saturating_sub(margin),
            top: self.top.saturating_sub(margin),
            right: self.right.saturating_add(margin).min(width),
            bottom: self.bottom.saturating_add(margin).min(height),
        }
    }

    pub(crate) fn area(self) -> usize {
        (self.right - self.left) as usize * (self.bottom - self.top) as usize
    }

    /// Row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Pos> {
        (self.top..self.bottom)
            .flat_map(move |y| (self.left..self.right).map(move |x| Pos::new(x, y)))
    }
}
