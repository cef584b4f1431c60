//! Where a body can stand, move and turn, a bit for each cell.

use std::f64::consts::FRAC_PI_4;

use super::Footprint;
use super::cover::{Cover, Run};
use super::plane::Vector;
use super::stencil::{self, Stencil};
use crate::Heading;
use crate::grid::{BitRows, Region};

/// Writes into `out`, `within` a region, whether the square of `size` cells placed there is open.
pub(in crate::route) fn squares(open: &BitRows, size: u32, within: Region, out: &mut BitRows) {
    let runs = (0..size as i32).map(|y| Run { y, first: 0, last: size as i32 - 1 }).collect();
    stencil::erode(open, &[Stencil::new(runs)], within, std::slice::from_mut(out));
}

/// The configuration space of a footprint. Wherever the body is, its centre is on an open cell.
#[derive(Clone, Debug)]
pub(in crate::route) struct Clearance {
    /// No two are alike, so a symmetric body needs fewer masks.
    stencils: Vec<Stencil>,
    masks: Vec<BitRows>,
    /// For each of the four or eight headings, clockwise from north.
    poses: Vec<Pose>,
}

/// Indices of masks.
#[derive(Clone, Copy, Debug)]
struct Pose {
    stand: usize,
    step: usize,
    turn: usize,
}

impl Clearance {
    pub(in crate::route) fn new(footprint: &Footprint, open: &BitRows, diagonal: bool) -> Self {
        let mut stencils = Vec::new();
        let mut index_of = |mut cover: Cover, end| {
            cover.cell((0, 0));
            cover.cell(end);
            let stencil = Stencil::new(cover.merged());
            stencils.iter().position(|known| *known == stencil).unwrap_or_else(|| {
                stencils.push(stencil);
                stencils.len() - 1
            })
        };
        let eighths = if diagonal { 1 } else { 2 };
        let poses = Heading::EIGHT.into_iter().step_by(eighths).map(|heading| {
            let (ahead, here) = (heading.delta(), (0, 0));
            let facing = Vector::from(ahead).angle();
            Pose {
                stand: index_of(footprint.slide(facing, here), here),
                step: index_of(footprint.slide(facing, ahead), ahead),
                turn: index_of(footprint.turn(facing, eighths as f64 * FRAC_PI_4), here),
            }
        });
        let poses = poses.collect();
        let mut masks = vec![BitRows::new(open.width(), open.height()); stencils.len()];
        stencil::erode(open, &stencils, Region::whole(open.width(), open.height()), &mut masks);
        Self { stencils, masks, poses }
    }

    /// Follows a change of the cells in a region. Returns the cells whose bits may have changed.
    pub(in crate::route) fn update(&mut self, open: &BitRows, changed: Region) -> Region {
        let around = changed.grown(stencil::reach(&self.stencils), open.width(), open.height());
        stencil::erode(open, &self.stencils, around, &mut self.masks);
        around
    }

    /// Where the body fits, facing `heading`.
    pub(in crate::route) fn stands(&self, heading: Heading) -> &BitRows {
        &self.masks[self.pose(heading).stand]
    }

    /// From where it can go one cell along `heading`, facing that way. Backing sweeps the same.
    pub(in crate::route) fn moves(&self, heading: Heading) -> &BitRows {
        &self.masks[self.pose(heading).step]
    }

    /// Where it can turn clockwise from `heading` to the next one.
    pub(in crate::route) fn turns(&self, heading: Heading) -> &BitRows {
        &self.masks[self.pose(heading).turn]
    }

    fn pose(&self, heading: Heading) -> Pose {
        debug_assert!(self.poses.len() == 8 || !heading.is_diagonal());
        self.poses[heading as usize * self.poses.len() / 8]
    }
}
