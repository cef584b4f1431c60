//! The route across the board.

use super::Crossing;
use crate::judge::picture::{Drawn, Trace, wrong_kind};
use crate::render::Picture;
use crate::render::results::palette::MISTAKE;
use crate::render::results::{route, terrain, trip};
use crate::render::scene::{Panel, Scene};
use crate::route::Route;
use crate::{Interrupt, Result};

impl Drawn for Crossing {
    fn picture(&self, interrupt: &Interrupt) -> Result<Picture> {
        Ok(Picture::route(self.grid(), self.query(), self.route(interrupt)?.as_ref()))
    }

    fn size(&self, _: usize) -> (u32, u32) {
        (self.grid().width(), self.grid().height())
    }

    fn beside(&self, _: usize, trace: Option<&Trace>, interrupt: &Interrupt) -> Result<Scene> {
        let (grid, query) = (self.grid(), self.query());
        let mut scene = Scene::default();
        let mut add = |draw: &dyn Fn(&mut Scene, &mut Panel) -> String| {
            let mut panel = terrain::panel(grid, &mut scene);
            panel.detail = draw(&mut scene, &mut panel);
            trip::draw_ends(&mut scene, &mut panel, query);
            scene.add(panel);
        };
        let best = self.route(interrupt)?;
        add(&|scene, panel| match &best {
            Some(best) => route::draw_path(scene, panel, (grid, best), query, route::BEST),
            None => "There is no route.".into(),
        });
        match trace {
            Some(Trace::Walk(path)) => add(&|scene, panel| {
                let style = (MISTAKE, "The mistake's route");
                let wrong = Route::along(path, grid, &self.rules);
                route::draw_path(scene, panel, (grid, &wrong), query, style)
            }),
            Some(Trace::Reach { cells, .. }) => add(&|scene, panel| {
                let swatch = terrain::tint(panel, cells.iter().copied(), MISTAKE, "visited");
                scene.explain(swatch, "Visited by the search");
                "The cells that its search visits.".into()
            }),
            Some(_) => return Err(wrong_kind()),
            None => {}
        }
        Ok(scene)
    }
}
