//! A level as far as a person has played it.

#![cfg(feature = "schema")]

use super::play::Play;
use super::{Reach, mechanics, panel, sort_legend};
use crate::level::{Ground, Playthrough, Progress, Standing};
use crate::render::Picture;
use crate::render::results::palette::{MISTAKE, ROUTE};
use crate::render::scene::{Marker, Scene, Shown, Symbol};
use crate::wording::counted;

impl Picture {
    /// Frame `n` is step `n`, and the page opens on the last. With no steps it is the level alone.
    pub(crate) fn playthrough(played: &Playthrough, progress: &Progress) -> Self {
        let (level, walk, standing) = (&played.level, &progress.walk, played.standing(progress));
        let mut scene = Scene::new(level.name().unwrap_or("Level"), summary(progress, standing));
        let is_floor = |pos| level.tile(level.cell(pos)).ground != Ground::Wall;
        let mut panel = panel(level, Reach::Within(&is_floor), &[], &mut scene);
        let play = Play::begin(level, walk, &mut panel);
        let last_frame = play.first_frame + walk.steps() as u32;
        panel.timeline.opening = Some(last_frame);
        play.use_things(&mut panel);
        if played.survey.has_mechanics() {
            mechanics::show(level, played.changes(), play.first_frame, &mut panel, &mut scene);
        }
        if walk.steps() > 0 {
            // The start fades once it is left, so that it is not taken for the player.
            let starts = panel.markers.iter_mut().filter(|it| it.symbol == Symbol::Player);
            starts.for_each(|start| start.shown = Shown::Until(play.first_frame + 1));
            play.draw(&mut panel, &mut scene, (ROUTE, "The play"));
            if let Some(at) = walk.path()[walk.steps()] {
                let player = Marker::new(Symbol::Player, ROUTE, at).name("the player");
                scene.mark(&mut panel, player.shown(Shown::From(last_frame)), "The player");
            }
        }
        if let Standing::Lost(lost) = standing
            && lost.step > 0
            // A step out of the level is marked where it begins.
            && let Some(at) = walk.path()[lost.step].or(walk.path()[lost.step - 1])
        {
            let frame = play.first_frame + lost.step as u32;
            let ring = Marker::new(Symbol::Ring, MISTAKE, at).name("the step that lost the goal");
            scene.mark(&mut panel, ring.shown(Shown::From(frame)), "The step that lost the goal");
            panel.timeline.add_event(frame, "This loses the goal.");
        }
        scene.add(panel);
        sort_legend(&mut scene);
        Self(scene)
    }
}

fn summary(progress: &Progress, standing: Standing) -> String {
    let steps = counted(progress.walk.steps(), "step");
    match standing {
        _ if progress.has_won => format!("The goal is met in {steps}."),
        Standing::Lost(lost) if lost.step == 0 => "No play meets the goal.".into(),
        Standing::Lost(lost) => format!("{steps}. The goal was lost at step {}.", lost.step),
        _ if progress.made.is_empty() => String::new(),
        _ => format!("{steps}."),
    }
}
