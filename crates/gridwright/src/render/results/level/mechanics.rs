//! The things that a walk changes by the rules of play: blocks, the floor and circuits.

use super::matching::Matching;
use super::{blocks, circuits, things};
use crate::level::{Change, Level, Report, Thing};
use crate::render::scene::{Panel, Scene};
use crate::{Pos, Result};

pub(super) struct Replay<'a> {
    pub level: &'a Level,
    pub things: &'a [Thing],
    pub matching: Matching<'a>,
    /// Each with its frame, in order.
    pub changes: Vec<(u32, Change<'a>)>,
    /// That of step 0.
    pub first_frame: u32,
}

/// With an empty `path`, they are as the level begins.
pub(super) fn draw(
    level: &Level,
    report: &Report,
    (path, first_frame): (&[Option<Pos>], u32),
    panel: &mut Panel,
    scene: &mut Scene,
) -> Result<()> {
    if report.has_mechanics() {
        show(level, report.replay(level, path)?, first_frame, panel, scene);
    }
    Ok(())
}

/// Each of the `changes` comes with its step.
pub(super) fn show(
    level: &Level,
    changes: Vec<(usize, Change<'_>)>,
    first_frame: u32,
    panel: &mut Panel,
    scene: &mut Scene,
) {
    let changes = changes.into_iter();
    let changes = changes.map(|(step, change)| (first_frame + step as u32, change)).collect();
    let things = &things::to_draw(level, scene);
    let matching = Matching::new(level, things);
    let replay = Replay { level, things, matching, changes, first_frame };
    // Plates and gates go under the start and what lies on them, and blocks over all.
    let others = std::mem::take(&mut panel.markers);
    let effects = circuits::draw(&replay, panel, scene);
    panel.markers.extend(others);
    blocks::draw(&replay, panel, scene);
    // A push is told before the gate that it opens.
    if !effects.is_empty() {
        panel.timeline.events.extend(effects);
        scene.note("What opens and shuts is shown as the walk leaves it.");
    }
}
