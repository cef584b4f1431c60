//! Landmarks for the planes kernel, and the rules for which they hold.

use super::job::PlaneJob;
use crate::route::fast::prepared::MAX_BYTES_FOR_LANDMARKS;
use crate::route::scale::Scale;
use crate::route::{Motion, Rules};
use crate::search::tiles::TileFlood;
use crate::search::tiles::planes::{Aim, DirectedLandmarks, Planes, Tariff};
use crate::search::{Cost, Direction, FORBIDDEN, Workers};
use crate::{Pos, Result};

/// Landmarks in at most one type of lane.
#[derive(Clone, Debug)]
pub(in crate::route::fast) struct PlaneGuides {
    placed_under: (Rules, Tariff, Scale),
    pub(super) narrow: Option<DirectedLandmarks<u16>>,
    pub(super) wide: Option<DirectedLandmarks<u32>>,
    pub(super) long: Option<DirectedLandmarks<u64>>,
}

impl PlaneGuides {
    /// None if the map has such landmarks already, or the kernel cannot use any.
    pub(in crate::route::fast) fn place(
        motion: Motion<'_>,
        workers: Workers<'_>,
    ) -> Result<Option<Self>> {
        let job = PlaneJob::new(motion, Direction::Forward, workers.interrupt);
        match job.filter(|job| job.guides().is_none()) {
            Some(job) if motion.rules.diagonal => Self::new::<8>(&job, workers).map(Some),
            Some(job) => Self::new::<4>(&job, workers).map(Some),
            None => Ok(None),
        }
    }

    fn new<const N: usize>(job: &PlaneJob<'_>, workers: Workers<'_>) -> Result<Self> {
        let narrow = landmarks::<_, N>(job, workers)?;
        let wide = if narrow.is_none() { landmarks::<_, N>(job, workers)? } else { None };
        let is_placed = narrow.is_some() || wide.is_some();
        let long = if is_placed { None } else { landmarks::<_, N>(job, workers)? };
        Ok(Self { placed_under: job.terms(), narrow, wide, long })
    }
}

impl<'a> PlaneJob<'a> {
    pub(super) fn guides(&self) -> Option<&'a PlaneGuides> {
        let guides = self.motion.map.prepared.guides.for_planes()?;
        (self.direction == Direction::Forward && guides.placed_under == self.terms())
            .then_some(guides)
    }

    /// Edits can change the units, and with them the tariff of the same rules.
    fn terms(&self) -> (Rules, Tariff, Scale) {
        (*self.motion.rules, self.fares.tariff, self.fares.scale)
    }
}

fn landmarks<C: Cost, const N: usize>(
    job: &PlaneJob<'_>,
    workers: Workers<'_>,
) -> Result<Option<DirectedLandmarks<C>>> {
    let bytes = DirectedLandmarks::<C>::bytes_for::<N>(&job.motion.map.prepared.terrain);
    if !job.fits::<C>() || bytes > MAX_BYTES_FOR_LANDMARKS {
        return Ok(None);
    }
    let mut flood = TileFlood::<Planes<C, N>>::default();
    let Some(first) = cell_in_largest_part(job, &mut flood)? else { return Ok(None) };
    job.with_rules(|rules| DirectedLandmarks::new(rules, first, flood, workers))
}

/// Floods from a sample of cells until that has been a map's worth, since a wrong choice costs only
/// speed. None if it finds only small parts, in which routes are quick anyway.
fn cell_in_largest_part<C: Cost, const N: usize>(
    job: &PlaneJob<'_>,
    flood: &mut TileFlood<Planes<C, N>>,
) -> Result<Option<Pos>> {
    let motion = job.motion;
    let (sample, area) = (motion.map.prepared.terrain.sample(256), motion.grid.area());
    let (mut best, mut largest, mut flooded) = (None, area / 16, 0);
    for cell in sample.into_iter().filter(|&cell| motion.fits(cell, None)) {
        let seeds = Vec::from_iter(motion.seeds(&[cell], None).iter().map(|seed| job.pose(seed)));
        let aim = Aim {
            wanted: &[],
            ceiling: FORBIDDEN,
            target: None,
            landmarks: None,
            may_be_shut_in: false,
        };
        job.with_rules(|rules| flood.settle(rules, &seeds, aim))?;
        if flood.area_visited() > largest {
            (best, largest) = (Some(cell), flood.area_visited());
        }
        flooded += flood.area_visited();
        if flooded > area / 2 {
            break;
        }
    }
    Ok(best)
}
