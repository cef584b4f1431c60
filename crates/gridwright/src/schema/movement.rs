//! The options that set the rules of movement.

use std::str::FromStr;

use serde::Deserialize;

use super::count;
use crate::route::Rules;
use crate::{Error, Heading, Result};

/// The rules of movement, and the headings at the two ends.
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

    /// The heading before the first move: N, E, S or W, or NE, SE, SW or NW with --diagonal
    #[cfg_attr(feature = "clap", arg(long, value_name = "H"))]
    pub facing: Option<Heading>,

    /// The heading after the last move
    #[cfg_attr(feature = "clap", arg(long, value_name = "H"))]
    pub arrive: Option<Heading>,

    /// Among the routes of least cost, take one with the fewest turns
    #[cfg_attr(feature = "clap", arg(long))]
    pub fewest_turns: bool,

    /// Eight headings. A diagonal move costs √2 as much and cuts no corner
    #[cfg_attr(feature = "clap", arg(long))]
    pub diagonal: bool,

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
        rules = match self.reverse {
            Some(Reversal::Costs(cost)) => rules.reverse(cost),
            Some(Reversal::Never) => rules.never_reverse(),
            None => rules,
        };
        for (name, value, set) in [
            ("min_run", self.min_run, Rules::min_run as fn(Rules, u32) -> Rules),
            ("max_run", self.max_run, Rules::max_run),
            ("jumps", self.jumps, Rules::jumps),
            ("breaks", self.breaks, Rules::breaks),
        ] {
            if let Some(value) = value {
                rules = set(rules, count(name, value)? as u32);
            }
        }
        rules.validate()?;
        for (name, heading) in [("facing", self.facing), ("arrive", self.arrive)] {
            if let Some(heading) = heading.filter(|heading| !self.headings().contains(heading)) {
                let error = Error::of_option(name, format!("{heading} needs ")).option("diagonal");
                return Err(error.then("; without it, write N, E, S or W"));
            }
        }
        Ok(rules)
    }

    /// The headings that may be faced, clockwise from north.
    pub fn headings(&self) -> &'static [Heading] {
        if self.diagonal { &Heading::EIGHT } else { &Heading::FOUR }
    }
}

/// What a half turn on the spot costs.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase", expecting = "write a cost, or never")]
pub enum Reversal {
    /// It is forbidden.
    Never,
    /// This much.
    #[serde(untagged)]
    Costs(f64),
}

impl FromStr for Reversal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("never") {
            return Ok(Self::Never);
        }
        text.parse().map(Self::Costs).map_err(|_| "write a cost, or never")
    }
}
