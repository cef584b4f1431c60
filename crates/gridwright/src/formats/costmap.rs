//! The options that make a Nav2 costmap of a ROS map.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use super::text::{find_named, quoted};
use crate::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(super) struct Costmap {
    pub(super) radius: Option<f64>,
    /// The radius in metres, and the scaling factor.
    pub(super) inflation: Option<(f64, f64)>,
    pub(super) keepouts: Vec<PathBuf>,
    pub(super) speed: Option<PathBuf>,
    pub(super) unknown: bool,
    pub(super) nav2: Option<Nav2>,
}

/// Whose rules turn a pixel into an occupancy. It prints and parses as the name that `--nav2` takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Nav2 {
    /// `jazzy`, and later releases: a colour counts by its brightness, and a pixel that is not
    /// opaque is unknown.
    #[default]
    Jazzy,
    /// `humble`, also Iron and ROS 1: a colour counts by the mean of its channels, which in
    /// trinary mode include alpha.
    Humble,
}

/// Each one's own name comes first.
const NAMES: [(Nav2, &[&str]); 2] =
    [(Nav2::Jazzy, &["jazzy", "kilted", "lyrical"]), (Nav2::Humble, &["humble", "iron", "ros1"])];

impl fmt::Display for Nav2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1[0])
    }
}

impl FromStr for Nav2 {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        find_named(&NAMES, name).ok_or_else(|| {
            let (name, names) = (quoted(name), NAMES.map(|(_, names)| names.join(", ")).join(", "));
            Error::invalid(format!("{name} is not a known release of Nav2; choose from {names}"))
        })
    }
}
