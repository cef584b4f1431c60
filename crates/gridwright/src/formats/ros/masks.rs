//! Nav2's costmap filters: keepout masks and speed masks.
//!
//! A mask has a size, resolution and origin of its own, and each cell's centre is looked up in it.

use std::path::Path;

use super::description::{Mode, OCCUPIED, SpeedScale};
use super::layer::Layer;
use crate::formats::costmap::Costmap;
use crate::formats::file::Reading;
use crate::formats::text::{decode, tidy};
use crate::formats::{Frame, MapFormat};
use crate::{Error, Grid, Result};

/// What a mask multiplies a cell's weight by, for each occupancy.
type Factors = [f64; 256];

/// A factor for each cell's weight: 0 where a keepout mask forbids, above 1 where the speed mask slows.
pub(super) fn read(frame: Frame, options: &Costmap, reading: &Reading) -> Result<Option<Grid>> {
    let mut factors = None;
    let keepouts = options.keepouts.iter().map(|path| (path, Filter::Keepout));
    for (path, filter) in keepouts.chain(options.speed.iter().map(|path| (path, Filter::Speed))) {
        let mask = Mask { path, filter, options, reading };
        let masked = mask.apply(factors.as_ref(), frame);
        factors = Some(masked.map_err(|error| error.in_file(path.display()))?);
    }
    Ok(factors)
}

#[derive(Clone, Copy)]
enum Filter {
    Keepout,
    Speed,
}

struct Mask<'a> {
    path: &'a Path,
    filter: Filter,
    options: &'a Costmap,
    reading: &'a Reading,
}

impl Mask<'_> {
    fn apply(&self, earlier: Option<&Grid>, frame: Frame) -> Result<Grid> {
        let (layer, factors) = self.read()?;
        let (under, mut seen) = (layer.seen_from(frame), [false; 256]);
        let (width, height) = frame.size();
        let masked = Grid::from_weights(width, height, |cell| {
            let share = under(cell).map(usize::from).inspect(|&share| seen[share] = true);
            earlier.map_or(1.0, |grid| grid.weight(cell)) * share.map_or(1.0, |it| factors[it])
        })?;
        if let Some(doubt) = self.doubt(&seen, &factors) {
            self.reading.warn(format!("the mask {} {doubt}", self.path.display()));
        }
        Ok(masked)
    }

    fn read(&self) -> Result<(Layer, Factors)> {
        let bytes = self.reading.read_given(self.path)?;
        let is_binary = !matches!(MapFormat::of_binary(&bytes), Ok(None));
        let text = if is_binary { "".into() } else { decode(&bytes)? };
        let layer = Layer::read(&text, self.path, self.options, self.reading).map_err(|error| {
            if !is_binary && MapFormat::of_text(&tidy(&*text)) == MapFormat::Ros {
                return error;
            }
            let option = ["keepout", "speed"][self.filter as usize];
            let fault = "takes a mask's YAML file, which names its image and gives its resolution \
                         and origin; this is not one";
            Error::of_option(option, fault)
        })?;
        let factors = match self.filter {
            // Only a fully occupied cell forbids; an unknown one says nothing.
            Filter::Keepout => std::array::from_fn(|share| (share != usize::from(OCCUPIED)).into()),
            Filter::Speed => slowness(&layer, SpeedScale::parse(&text)?)?,
        };
        Ok((layer, factors))
    }

    /// What is odd about a mask that lays these occupancies over the map.
    fn doubt(&self, seen: &[bool; 256], factors: &Factors) -> Option<&'static str> {
        let has_effect = seen.iter().zip(factors).any(|(&seen, &factor)| seen && factor != 1.0);
        match self.filter {
            _ if !seen.contains(&true) => {
                Some("does not overlap the map; check its origin and resolution")
            }
            Filter::Keepout if seen[1..OCCUPIED.into()].contains(&true) => {
                Some("has partly occupied cells, like a speed mask; only full ones keep out")
            }
            Filter::Speed if !has_effect => Some("limits the speed nowhere on the map"),
            _ => None,
        }
    }
}

/// How many times as long a cell takes as at full speed.
fn slowness(mask: &Layer, scale: SpeedScale) -> Result<Factors> {
    let factors: Factors = std::array::from_fn(|share| {
        let per_cent = scale.base.0 + scale.multiplier.0 * share as f64;
        // To Nav2, a limit of 0 or out of range is no limit. The margin is for rounding.
        let is_limit = (1..=OCCUPIED.into()).contains(&share) && (1e-9..100.0).contains(&per_cent);
        if is_limit { 100.0 / per_cent } else { 1.0 }
    });
    if mask.description.mode() == Mode::Trinary && factors[usize::from(OCCUPIED)] == 1.0 {
        return Err(Error::invalid(
            "this mask's mode is trinary, as for a keepout mask, so it cannot hold a speed limit; \
             a speed mask needs the mode scale or raw",
        ));
    }
    Ok(factors)
}
