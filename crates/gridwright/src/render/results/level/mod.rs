//! Levels: their spheres and things, and what a check found in them.

mod floor;
mod matching;
mod play;
mod things;

use super::palette::{MISTAKE, ROUTE};
use crate::level::{Level, Report, Verdict};
use crate::render::Picture;
use crate::render::scene::{Marker, Panel, Scene, Symbol};
use crate::wording::{counted, some_of};
use crate::{Interrupt, Pos, Result};
pub(crate) use floor::Reach;
use play::Play;

impl Picture {
    /// `level` by spheres, with the witness, the tour or the doors in the way from its `report`.
    ///
    /// A report of another level is an error.
    pub fn level(level: &Level, report: &Report) -> Result<Self> {
        let spheres = report.cell_spheres(level)?;
        let mut scene = Scene::new(level.name().unwrap_or("Level"), summary(report));
        let witness = report.witness().map(|witness| (witness.walk(), Some(witness.choices())));
        let walks: Vec<_> =
            witness.into_iter().chain(report.tour().map(|tour| (tour, None))).collect();

        let walked: Vec<Pos> =
            walks.iter().flat_map(|(walk, _)| walk.path()).flatten().copied().collect();
        let reach = Reach::Spheres(&|pos| spheres.of_cell(pos));
        let mut panel = panel(level, reach, &walked, &mut scene);
        floor::hatch_unreached(&mut panel, report.out_of_reach(), &mut scene);
        for blocked in report.blocked() {
            let keys = some_of(blocked.keys().iter().map(Pos::to_string), 4, ", ");
            let name = match blocked.keys() {
                [] => "in the way, and nothing opens it".into(),
                _ => format!("in the way; it opens with what is at {keys}"),
            };
            ring(&mut panel, &mut scene, blocked.door().at(), "Door in the way", name);
        }

        for &(walk, choices) in &walks {
            let mut panel = panel.clone();
            let (colour, meaning) = match choices {
                Some(_) => (MISTAKE, "A walk that gets stuck"),
                None => (ROUTE, "A shortest tour"),
            };
            if walks.len() == 2 {
                panel.is_counterpart = !scene.panels.is_empty();
                (panel.caption, panel.detail) =
                    (meaning.into(), format!("{}.", counted(walk.steps(), "step")));
            }
            let play = Play::begin(level, walk, &mut panel);
            play.use_things(&mut panel);
            play.draw(&mut panel, &mut scene, (colour, meaning));
            play.mark_choices(&mut panel, &mut scene, choices.unwrap_or_default());
            scene.add(panel);
        }
        if walks.is_empty() {
            scene.add(panel);
        }
        Ok(Self(scene))
    }

    /// `level` by spheres, with the keys that it gives the player, and no verdict.
    pub(crate) fn reach(level: &Level, interrupt: &Interrupt) -> Result<Self> {
        let spheres = level.spheres(interrupt)?;
        let mut scene = Scene::new("Level", String::new());
        let panel = panel(level, Reach::Spheres(&|pos| spheres.of_cell(pos)), &[], &mut scene);
        scene.add(panel);
        Ok(Self(scene))
    }
}

fn summary(report: &Report) -> String {
    let verdict = match report.verdict() {
        Verdict::Safe => "Safe",
        Verdict::SoftLock => "Soft lock",
        Verdict::Unfinishable => "Unfinishable",
        Verdict::Undecided => "Undecided",
    };
    let mut summary = format!("{verdict}. {}", report.summary());
    if let (Some(tour), None) = (report.tour(), report.witness()) {
        summary += &format!(" A shortest tour takes {}.", counted(tour.steps(), "step"));
    }
    summary
}

/// The floor and the things of a level, with no labels on the cells of `keep_clear`.
pub(crate) fn panel(level: &Level, reach: Reach, keep_clear: &[Pos], scene: &mut Scene) -> Panel {
    let things = level.things();
    let markers = things::markers(level, &things, scene);
    let mut panel = floor::panel(level, reach, scene);
    if let Reach::Spheres(sphere_of) = reach {
        let taken = markers.iter().map(|marker| marker.at.cell()).chain(keep_clear.iter().copied());
        floor::number_spheres(&mut panel, sphere_of, &taken.collect());
    }
    panel.markers.extend(markers);
    panel
}

pub(crate) fn ring(panel: &mut Panel, scene: &mut Scene, at: Pos, meaning: &str, name: String) {
    scene.mark(panel, Marker::new(Symbol::Ring, MISTAKE, at).name(name), meaning);
}
