//! Levels: their spheres and things, and what a check found in them.

mod blocks;
mod circuits;
mod floor;
mod ground;
mod matching;
mod mechanics;
mod play;
mod playthrough;
mod things;

use super::palette::{BLOCK_TRACK, MISTAKE, ROUTE};
use crate::level::{Level, Report, ThingKind, Walk, Witness};
use crate::render::Picture;
use crate::render::scene::{Marker, Panel, Scene, Swatch, Symbol, cells};
use crate::wording::{counted, some_of};
use crate::{Interrupt, Pos, Result};
pub(crate) use floor::Reach;
use play::Play;

impl Picture {
    /// `level` by spheres, with the witness, the tour, the solution or what is in the way from its
    /// `report`. The page replays how a walk moves blocks and works gates.
    ///
    /// A report of another level is an error.
    pub fn level(level: &Level, report: &Report) -> Result<Self> {
        let spheres = report.cell_spheres(level)?;
        let mut scene = Scene::new(level.name().unwrap_or("Level"), summary(report));
        let stuck = report.witness().map(|it| (it.walk(), "A walk that gets stuck", Some(it)));
        let won = winning_walk(report).map(|(walk, meaning)| (walk, meaning, None));
        let walks: Vec<(_, _, Option<&Witness>)> = stuck.into_iter().chain(won).collect();

        let walked: Vec<Pos> =
            walks.iter().flat_map(|(walk, ..)| walk.path()).flatten().copied().collect();
        let sphere_of = |pos| spheres.of_cell(pos);
        let is_within = |pos| sphere_of(pos).is_some();
        let reach = match report.has_mechanics() {
            true if !spheres_tell(level, &sphere_of) => Reach::Within(&is_within),
            true => {
                scene.note("Spheres show all that may be within reach. A play may get to less.");
                Reach::Spheres(&sphere_of)
            }
            false => Reach::Spheres(&sphere_of),
        };
        let mut panel = panel(level, reach, &walked, &mut scene);
        floor::hatch_unreached(&mut panel, report.out_of_reach(), &mut scene);

        for &(walk, meaning, witness) in &walks {
            let mut panel = panel.clone();
            if walks.len() == 2 {
                panel.is_counterpart = !scene.panels.is_empty();
                (panel.caption, panel.detail) =
                    (meaning.into(), format!("{}.", counted(walk.steps(), "step")));
            }
            let play = Play::begin(level, walk, &mut panel);
            play.use_things(&mut panel);
            mechanics::draw(
                level,
                report,
                (walk.path(), play.first_frame),
                &mut panel,
                &mut scene,
            )?;
            let colour = if witness.is_some() { MISTAKE } else { ROUTE };
            play.draw(&mut panel, &mut scene, (colour, meaning));
            if let Some(witness) = witness {
                play.mark_choices(&mut panel, &mut scene, witness);
            }
            scene.add(panel);
        }
        if walks.is_empty() {
            mechanics::draw(level, report, (&[], 0), &mut panel, &mut scene)?;
            ring_what_is_in_the_way(report, &mut panel, &mut scene);
            scene.add(panel);
        }
        sort_legend(&mut scene);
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

/// The states of one thing go together, whichever walk brings them about.
fn sort_legend(scene: &mut Scene) {
    scene.legend.sort_by_key(|(swatch, _)| match swatch {
        Swatch::Marker(marker) => (swatch.rank(), marker.symbol as usize),
        _ => (swatch.rank(), usize::from(matches!(swatch, Swatch::Line(BLOCK_TRACK, _)))),
    });
}

/// And what the legend calls it.
fn winning_walk(report: &Report) -> Option<(&Walk, &'static str)> {
    let meaning = if report.tour_is_shortest() { "A shortest tour" } else { "The best tour found" };
    report.tour().map(|tour| (tour, meaning)).or(report.solution().map(|it| (it, "A solution")))
}

fn summary(report: &Report) -> String {
    let answer = report.answer().replace("softlock", "soft lock");
    let mut summary =
        format!("{}{}. {}", answer[..1].to_uppercase(), &answer[1..], report.summary());
    match (report.witness(), winning_walk(report)) {
        (Some(witness), _) => {
            if let Some(step) = witness.steps_of_choices().and_then(|mut steps| steps.pop()) {
                summary += &format!(" That is step {step} of {}.", witness.walk().steps());
            }
        }
        (None, Some((walk, meaning))) => {
            summary += &format!(" {meaning} takes {}.", counted(walk.steps(), "step"));
        }
        (None, None) => {}
    }
    if report.tour().is_some() && !report.tour_is_shortest() {
        summary += " The tour is not proved shortest.";
    }
    summary
}

/// In a level with mechanics, spheres are worth their colours where keys open it up bit by bit. In a
/// puzzle they say little, and would be taken for kinds of floor.
fn spheres_tell(level: &Level, sphere_of: &dyn Fn(Pos) -> Option<usize>) -> bool {
    use ThingKind::{Crumble, Ice, Key, Target};
    let things = level.things();
    things.iter().any(|thing| thing.kind() == Key)
        && !things.iter().any(|thing| matches!(thing.kind(), Target | Ice | Crumble))
        && cells(level.width(), level.height()).any(|pos| sphere_of(pos) > Some(0))
}

fn ring_what_is_in_the_way(report: &Report, panel: &mut Panel, scene: &mut Scene) {
    for blocked in report.blocked() {
        let keys = some_of(blocked.keys().iter().map(Pos::to_string), 4, ", ");
        let (meaning, is_door) = match blocked.door().kind() {
            ThingKind::Gate => ("Gate in the way", false),
            ThingKind::Exit => ("Exit that stays shut", false),
            _ => ("Door in the way", true),
        };
        let name = match blocked.keys() {
            [] if is_door => "in the way, and nothing opens it".into(),
            [] => "in the way".into(),
            _ => format!("in the way; it opens with what is at {keys}"),
        };
        ring(panel, scene, blocked.door().at(), meaning, name);
    }
    if let Some(obstacle) = report.obstacle() {
        let meaning = match obstacle.kind() {
            ThingKind::Ledge => "Ledge that no jump reaches",
            _ => "In the way",
        };
        ring(panel, scene, obstacle.at(), meaning, meaning.to_lowercase());
    }
    if let Some(at) = report.stranded_block() {
        ring(panel, scene, at, "Block that can get to no target", "can get to no target".into());
    }
}

/// The floor and the things of a level, with no labels on the cells of `keep_clear`.
pub(crate) fn panel(level: &Level, reach: Reach, keep_clear: &[Pos], scene: &mut Scene) -> Panel {
    let things = things::to_draw(level, scene);
    let markers = things::markers(level, &things, scene);
    let mut panel = floor::panel(level, reach, scene);
    if let Reach::Spheres(sphere_of) = reach {
        let taken = things.iter().flat_map(|thing| level.cells_of(thing));
        let taken = taken.chain(markers.iter().map(|marker| marker.at.cell()));
        let taken = taken.chain(panel.mosaic.patterns().map(|(at, _)| at));
        let taken = taken.chain(keep_clear.iter().copied()).collect();
        floor::number_spheres(&mut panel, sphere_of, &taken);
    }
    panel.markers.extend(markers);
    panel
}

pub(crate) fn ring(panel: &mut Panel, scene: &mut Scene, at: Pos, meaning: &str, name: String) {
    scene.mark(panel, Marker::new(Symbol::Ring, MISTAKE, at).name(name), meaning);
}
