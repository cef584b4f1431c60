//! The planner that is stepped: its options, and a tick's robots and orders as data.

use serde::{Deserialize, Serialize};

use super::{FleetControl, tick_time};
use crate::fleet::{Order, Pose, Status, Stepper};
use crate::schema::{Notation, Point, Site};
use crate::{Heading, Result};

/// A stepper. Each option is as in a [`FleetRequest`](super::FleetRequest).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StepperRequest {
    rotate: bool,
    tick_ms: Option<f64>,
    seed: u64,
}

impl StepperRequest {
    /// For the cells as they are now.
    pub fn on(&self, site: &Site, control: &FleetControl) -> Result<Stepper> {
        let tick_time = tick_time(self.tick_ms)?;
        let stepper = control.stepper(site.grid())?.rotate(self.rotate).seed(self.seed);
        Ok(tick_time.into_iter().fold(stepper, Stepper::tick_time))
    }
}

/// A [`Status`] in a site's notation.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatusEntry {
    id: u64,
    at: Point,
    facing: Option<Heading>,
    goal: Option<Point>,
    #[serde(default)]
    stays: bool,
}

impl StatusEntry {
    /// A robot with no heading faces east.
    pub fn on(&self, site: &Site) -> Result<Status> {
        let cell = |what, point| {
            site.cell(what, point).map_err(|error| error.within(format_args!("robot {}", self.id)))
        };
        let pose = Pose::new(cell("the cell", self.at)?, self.facing.unwrap_or(Heading::E));
        let goal = self.goal.map(|goal| cell("the goal", goal)).transpose()?;
        Ok(goal.into_iter().fold(Status::new(self.id, pose).staying(self.stays), Status::to))
    }
}

/// An [`Order`] in some notation.
#[derive(Clone, Debug, Serialize)]
pub struct OrderResult {
    id: u64,
    action: char,
    at: Point,
    facing: String,
    follows: Option<u64>,
    is_cut_off: bool,
}

impl OrderResult {
    /// `at` and `facing` are where the order leaves its robot.
    pub fn new(order: &Order, notation: &Notation) -> Self {
        let Order { id, action, pose, follows, is_cut_off } = *order;
        let (at, facing) = (notation.point(pose.cell), pose.facing.to_string());
        Self { id, action: action.letter(), at, facing, follows, is_cut_off }
    }
}
