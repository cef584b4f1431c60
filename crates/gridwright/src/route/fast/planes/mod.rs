//! Any search whose rules keep no count, on the kernel that has a plane for each heading.

mod costs;
mod cut;
mod fares;
mod guides;
mod job;

pub(super) use cut::{Cut, Cutter};
pub(super) use fares::LinkCosts;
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
    straight: Floods<4>,
    diagonal: Floods<8>,
}

#[derive(Default)]
struct Floods<const N: usize> {
    narrow: TileFlood<Planes<u16, N>>,
    wide: TileFlood<Planes<u32, N>>,
    long: TileFlood<Planes<u64, N>>,
}

impl Fast {
    /// None if the search is for another method.
    pub(super) fn spread_on_planes<'a>(
        &'a mut self,
        spread: Spread<'a>,
    ) -> Result<Option<Box<dyn Costs + 'a>>> {
        let Spread { motion, direction, interrupt, .. } = spread;
        let Some(job) = PlaneJob::new(motion, direction, interrupt) else { return Ok(None) };
        self.make_room(motion.grid.area(), Memory::Planes);
        match motion.rules.diagonal {
            true => self.planes.diagonal.settle(job, &spread),
            false => self.planes.straight.settle(job, &spread),
        }
    }
}

impl<const N: usize> Floods<N> {
    /// In the narrowest lanes that will do, or in those that have landmarks.
    fn settle<'a>(
        &'a mut self,
        job: PlaneJob<'a>,
        spread: &Spread<'_>,
    ) -> Result<Option<Box<dyn Costs + 'a>>> {
        let (guides, ceiling) = (job.guides(), spread.ceiling());
        let narrow = guides.and_then(|guides| guides.narrow.as_ref());
        let wide = guides.and_then(|guides| guides.wide.as_ref());
        let long = guides.and_then(|guides| guides.long.as_ref());
        Ok(if wide.is_none() && long.is_none() && job.settle(spread, &mut self.narrow, narrow)? {
            Some(Box::new(FloodCosts { job, ceiling, flood: &self.narrow }))
        } else if long.is_none() && job.settle(spread, &mut self.wide, wide)? {
            Some(Box::new(FloodCosts { job, ceiling, flood: &self.wide }))
        } else if job.settle(spread, &mut self.long, long)? {
            Some(Box::new(FloodCosts { job, ceiling, flood: &self.long }))
        } else {
            None
        })
    }
}
