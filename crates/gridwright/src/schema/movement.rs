//! The options that set the rules of movement.

use serde::Deserialize;

use super::values::{Outline, Reversal, count};
use crate::formats::Frame;
use crate::route::{Body, Rules};
use crate::{Error, Heading, Result};

/// The rules of movement, the body that moves, and the headings at the two ends.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Rules of movement"))]
pub struct Movement {
    /// A move costs C times the weight of the cell entered (1 by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "C"))]
    pub step: Option<f64>,

    /// A quarter turn costs C (0 by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "C"))]
    pub turn: Option<f64>,

    /// A half turn on the spot costs C, or is forbidden (2 × turn by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "C|never"))]
    pub reverse: Option<Reversal>,

    /// Allow moves against the heading, which stays as it is, at C times the cost
    #[cfg_attr(feature = "clap", arg(long, value_name = "C"))]
    pub backing: Option<f64>,

    /// The heading before the first move: N, E, S or W, or NE, SE, SW or NW with --diagonal
    #[cfg_attr(feature = "clap", arg(long, value_name = "H"))]
    pub facing: Option<Heading>,

    /// The heading after the last move
    #[cfg_attr(feature = "clap", arg(long, value_name = "H"))]
    pub arrive: Option<Heading>,

    /// Among the routes of least cost, take one with the fewest turns
    #[cfg_attr(feature = "clap", arg(long))]
    pub fewest_turns: bool,

    /// Eight headings. By default a diagonal move costs √2 as much and cuts no corner
    #[cfg_attr(feature = "clap", arg(long))]
    pub diagonal: bool,

    /// With --diagonal: how many of the two cells beside a diagonal move may be walls (0 by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "0|1|2"))]
    pub corners: Option<f64>,

    /// With --diagonal: a diagonal move costs C times as much as a straight one (√2 by default)
    #[cfg_attr(feature = "clap", arg(long, value_name = "C"))]
    pub diagonal_cost: Option<f64>,

    /// The mover is a square of N × N cells, placed by its top left cell
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub size: Option<f64>,

    /// The body is the polygon "[[x,y],...]", with x forward and y to its left, or a circle of radius R; in cells, or metres on a ROS map
    #[cfg_attr(feature = "clap", arg(long, value_name = "POLYGON|R"))]
    pub footprint: Option<Outline>,

    /// Every straight stretch has at least A moves
    #[cfg_attr(feature = "clap", arg(long, value_name = "A"))]
    pub min_run: Option<f64>,

    /// Every straight stretch has at most B moves
    #[cfg_attr(feature = "clap", arg(long, value_name = "B"))]
    pub max_run: Option<f64>,

    /// Allow up to K knight jumps, which pass over anything
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub jumps: Option<f64>,

    /// Allow up to K moves into a wall
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub breaks: Option<f64>,
}

impl Movement {
    /// The rules, if they and the headings are sound.
    pub fn rules(&self) -> Result<Rules> {
        let mut rules = Rules::new().fewest_turns(self.fewest_turns).diagonal(self.diagonal);
        rules = self.step.into_iter().fold(rules, Rules::step);
        rules = self.turn.into_iter().fold(rules, Rules::turn);
        rules = self.backing.into_iter().fold(rules, Rules::backing);
        rules = self.diagonal_cost.into_iter().fold(rules, Rules::diagonal_cost);
        rules = match self.reverse {
            Some(Reversal::Costs(cost)) => rules.reverse(cost),
            Some(Reversal::Never) => rules.never_reverse(),
            None => rules,
        };
        for (name, value, set) in [
            ("min_run", self.min_run, Rules::min_run as fn(Rules, u32) -> Rules),
            ("max_run", self.max_run, Rules::max_run),
            ("corners", self.corners, Rules::corners),
            ("jumps", self.jumps, Rules::jumps),
            ("breaks", self.breaks, Rules::breaks),
        ] {
            if let Some(value) = value {
                rules = set(rules, count(name, value)? as u32);
            }
        }
        rules.validate()?;
        self.require_headings(self.facing, self.arrive)?;
        Ok(rules)
    }

    /// The body on a map that lies in `frame`, or is counted in cells.
    pub(super) fn body(&self, frame: Option<Frame>) -> Result<Body> {
        match (self.size, &self.footprint) {
            (Some(_), Some(_)) => Err(Error::conflict("size", "footprint")),
            (Some(size), None) => Body::square(count("size", size)? as u32),
            (None, Some(Outline(text))) => {
                Body::footprint(text, frame.map_or(1.0, |frame| frame.resolution()))
            }
            (None, None) => Ok(Body::point()),
        }
    }

    pub(super) fn require_headings(
        &self,
        facing: Option<Heading>,
        arrive: Option<Heading>,
    ) -> Result<()> {
        for (name, heading) in [("facing", facing), ("arrive", arrive)] {
            if let Some(heading) = heading.filter(|heading| !self.headings().contains(heading)) {
                let error = Error::of_option(name, format!("{heading} needs ")).option("diagonal");
                return Err(error.then("; without it, write N, E, S or W"));
            }
        }
        Ok(())
    }

    /// The headings that may be faced, clockwise from north.
    pub fn headings(&self) -> &'static [Heading] {
        if self.diagonal { &Heading::EIGHT } else { &Heading::FOUR }
    }
}
