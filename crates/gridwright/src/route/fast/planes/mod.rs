//! Any search whose rules keep no count, on the kernel that has a plane for each heading.

mod costs;
mod cut;
mod fares;

pub(super) use cut::{Cut, Cutter};

use super::{Fast, Memory, Method, Sound};
use crate::Result;
use crate::route::spread::{Costs, Spread};
use crate::search::tiles::TileFlood;
use crate::search::tiles::planes::Planes;
use costs::{PlaneCosts, PlaneJob};
use fares::Fares;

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
        let motion = spread.motion;
        let cut =
            Sound::under(&motion).allows(Method::Planes).then(|| motion.map.prepared.cut(&motion));
        let Some(job) = cut
            .flatten()
            .and_then(|cut| Some(PlaneJob::new(spread, cut, Fares::of(&motion, cut)?)))
        else {
            return Ok(None);
        };
        self.make_room(motion.grid.area(), Memory::Planes);
        let PlaneFloods { narrow, wide, narrow_diagonal, wide_diagonal } = &mut self.planes;
        match motion.rules.diagonal {
            true => narrow_then_wide(job, narrow_diagonal, wide_diagonal),
            false => narrow_then_wide(job, narrow, wide),
        }
    }
}

fn narrow_then_wide<'a, const N: usize>(
    job: PlaneJob<'a>,
    narrow: &'a mut TileFlood<Planes<u16, N>>,
    wide: &'a mut TileFlood<Planes<u32, N>>,
) -> Result<Option<Box<dyn Costs + 'a>>> {
    Ok(if job.settle(narrow)? {
        Some(Box::new(PlaneCosts { job, flood: narrow }))
    } else if job.settle(wide)? {
        Some(Box::new(PlaneCosts { job, flood: wide }))
    } else {
        None
    })
}
