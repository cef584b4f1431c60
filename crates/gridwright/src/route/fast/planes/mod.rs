//! Any search whose rules keep no count, on the kernel that has a plane for each heading.

mod costs;
mod cut;
mod fares;
mod guides;
mod job;

pub(super) use cut::{Cut, Cutter};
pub(super) use guides::PlaneGuides;

use super::{Fast, Memory};
use crate::Result;
use crate::route::spread::{Costs, Spread};
use crate::search::tiles::TileFlood;
use crate::search::tiles::planes::Planes;
use costs::FloodCosts;
use fares::Fares;
use job::PlaneJob;

#[derive(Default)]
pub(super) struct PlaneFloods {
    narrow: TileFlood<Planes<u16, 4>>,
    wide: TileFlood<Planes<u32, 4>>,
    narrow_diagonal: TileFlood<Planes<u16, 8>>,
    wide_diagonal: TileFlood<Planes<u32, 8>>,
}

impl Fast {
    /// None if the search is for the general method.
    pub(in crate::route) fn spread<'a>(
        &'a mut self,
        spread: Spread<'a>,
    ) -> Result<Option<Box<dyn Costs + 'a>>> {
        let Spread { motion, direction, interrupt, .. } = spread;
        let Some(job) = PlaneJob::new(motion, direction, interrupt) else { return Ok(None) };
        self.make_room(motion.grid.area(), Memory::Planes);
        let PlaneFloods { narrow, wide, narrow_diagonal, wide_diagonal } = &mut self.planes;
        match motion.rules.diagonal {
            true => narrow_then_wide(job, &spread, narrow_diagonal, wide_diagonal),
            false => narrow_then_wide(job, &spread, narrow, wide),
        }
    }
}

fn narrow_then_wide<'a, const N: usize>(
    job: PlaneJob<'a>,
    spread: &Spread<'_>,
    narrow: &'a mut TileFlood<Planes<u16, N>>,
    wide: &'a mut TileFlood<Planes<u32, N>>,
) -> Result<Option<Box<dyn Costs + 'a>>> {
    let (guides, ceiling) = (job.guides(), spread.ceiling());
    let narrow_landmarks = guides.and_then(|guides| guides.narrow.as_ref());
    let wide_landmarks = guides.and_then(|guides| guides.wide.as_ref());
    Ok(if wide_landmarks.is_none() && job.settle(spread, narrow, narrow_landmarks)? {
        Some(Box::new(FloodCosts { job, ceiling, flood: narrow }))
    } else if job.settle(spread, wide, wide_landmarks)? {
        Some(Box::new(FloodCosts { job, ceiling, flood: wide }))
    } else {
        None
    })
}
