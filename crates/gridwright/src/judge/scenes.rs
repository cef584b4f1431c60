//! From a problem's input to the picture of its answer.

use super::crossing::Crossing;
use super::keys::Buildings;
use super::{Input, Parsed, sharks};
use crate::render::Picture;
use crate::scent::World;
use crate::wording::counted;
use crate::{Interrupt, Result};

impl Input {
    /// Draws why the answer is what it is: the route, the order of the keys, or the sharks' run.
    pub fn picture(&self) -> Result<Picture> {
        let interrupt = &self.interrupt;
        Ok(match &self.parsed {
            Parsed::Sharks(world) => run(world, interrupt)?,
            Parsed::Racetrack(track) => route(&track.crossing, interrupt)?.titled("Racetrack"),
            Parsed::Keys(buildings) => cases(buildings, interrupt)?.titled("Keys"),
            Parsed::Monkey(monkey) => route(&monkey.crossing, interrupt)?.titled("Monkey"),
        })
    }
}

fn run(start: &World, interrupt: &Interrupt) -> Result<Picture> {
    let end = sharks::play(start, interrupt)?;
    let summary = match end.living() {
        1 => format!("Only shark 1 is left at tick {}.", end.tick()),
        living => format!("{} are left at tick {}.", counted(living, "shark"), end.tick()),
    };
    Ok(Picture::sharks(start, end.tick()).summarised(summary))
}

fn route(crossing: &Crossing, interrupt: &Interrupt) -> Result<Picture> {
    Ok(Picture::route(crossing.grid(), crossing.query(), crossing.route(interrupt)?.as_ref()))
}

fn cases(Buildings(levels): &Buildings, interrupt: &Interrupt) -> Result<Picture> {
    let mut pictures = Vec::new();
    for (case, level) in (1..=Picture::MAX_SIDE_BY_SIDE).zip(levels) {
        let documents = counted(level.treasures_in_spheres(interrupt)?, "document");
        let picture = Picture::reach(level, interrupt)?.titled(format!("Case {case}"));
        pictures.push(picture.summarised(format!("{documents} within reach.")));
    }
    let (shown, all) = (pictures.len(), levels.len());
    Ok(match all {
        1 => pictures.remove(0),
        _ if shown == all => Picture::side_by_side(pictures),
        _ => Picture::side_by_side(pictures).noted(format!("The first {shown} of {all} cases.")),
    })
}
