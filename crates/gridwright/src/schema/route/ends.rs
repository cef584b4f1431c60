//! The options that loosen the ends of a route, and add stops between them.

use serde::Deserialize;

use crate::schema::values::one_or_many;
use crate::schema::{Notation, Point};
use crate::{Error, Result};

/// Where else a route may end, and what it must pass. These hold for every query of a batch.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Ends and stops"))]
pub struct Ends {
    /// End on the cheapest open cell within R of the goal, which may be a wall; in cells, or metres with --metres
    #[cfg_attr(feature = "clap", arg(long, value_name = "R"))]
    pub within: Option<f64>,

    /// If there is no route, go as near to the goal as possible; it may be a wall
    #[cfg_attr(feature = "clap", arg(long))]
    pub near: bool,

    /// A start or goal on a wall counts as open, at weight 1
    #[cfg_attr(feature = "clap", arg(long))]
    pub open_ends: bool,

    /// Pass this cell on the way; several are passed in order
    #[serde(deserialize_with = "one_or_many")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y", allow_hyphen_values = true))]
    pub via: Vec<Point>,

    /// Pass the stops of --via in the best order: exactly so for up to 12, and a good one for up to 200
    #[cfg_attr(feature = "clap", arg(long))]
    pub any_order: bool,
}

impl Ends {
    /// `within`, in cells.
    pub(super) fn radius(&self, notation: &Notation) -> Result<Option<f64>> {
        let Some(radius) = self.within else { return Ok(None) };
        if !(radius >= 0.0 && radius.is_finite()) {
            let fault = format!("is {radius}; it must be a finite number, 0 or more");
            return Err(Error::of_option("within", fault));
        }
        Ok(Some(notation.frame().map_or(radius, |frame| radius / frame.resolution())))
    }

    /// Whether a route may end elsewhere than on a goal.
    pub(super) fn are_loose(&self) -> bool {
        self.within.is_some() || self.near
    }

    /// The name of one that is given, if any is.
    pub(super) fn one_given(&self) -> Option<&'static str> {
        let options = [
            ("within", self.within.is_some()),
            ("near", self.near),
            ("open_ends", self.open_ends),
            ("via", !self.via.is_empty()),
        ];
        options.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }
}
