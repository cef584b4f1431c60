//! Fields: a heat map, which replays as a wave from the goals.

use super::palette::{CUT_OFF, FIELD_WALL, FLOOR, HEAT};
use super::route::end_marker;
use crate::Grid;
use crate::render::Picture;
use crate::render::scene::{Bands, Mosaic, Paint, Panel, Scene, Swatch, Symbol, Values, cells};
use crate::route::{Field, FieldQuery};
use crate::wording::{counted, number};

/// With more goals than this, their markers would hide the field.
const MOST_GOALS: usize = 2_000;

impl Picture {
    /// The answer to `query` on `grid` as a heat map, with each cell at its best heading.
    pub fn field(grid: &Grid, query: &FieldQuery, field: &Field<'_>) -> Self {
        let size = (grid.width(), grid.height());
        let most = field.max().unwrap_or(0.0);
        let whole =
            cells(size.0, size.1).filter_map(|pos| field.cost(pos)).all(|cost| cost.fract() == 0.0);
        let bands = Bands::even(0.0, most, whole);
        let scale = bands.scale("Cost", &HEAT);

        let mut paints = vec![Paint::new(FLOOR, "not reached yet")];
        let waves = bands.paints(&scale).into_iter().zip(0..);
        paints.extend(waves.map(|(paint, from)| Paint { from, ..paint }));
        let (wall, cut_off) = (paints.len(), paints.len() + 1);
        paints.extend([Paint::new(FIELD_WALL, "wall"), Paint::new(CUT_OFF, "no route to a goal")]);
        let mosaic = Mosaic::new(size, paints, |pos| match field.cost(pos) {
            Some(cost) => 1 + bands.band_of(cost),
            None if grid.is_open(pos) => cut_off,
            None => wall,
        });

        let goal = match &query.goals[..] {
            [goal] => goal.to_string(),
            goals => format!("the nearest of {}", counted(goals.len(), "goal")),
        };
        let reached = counted(field.reached(), "cell");
        let summary = format!(
            "The cost to {goal}. The highest is {}, among the {reached} with a route.",
            number(most)
        );
        let mut scene = Scene::new("Field", summary);
        let values = Values::new("cost", &mosaic, most, |pos| field.cost(pos));
        let mut panel = Panel { values, scale: Some(scale), ..Panel::new(mosaic) };
        panel.timeline.add_chapter("Band", 1, bands.len() as u32);
        for band in 0..bands.len() {
            panel.timeline.add_event(band as u32, format!("Cost {}.", bands.describe(band)));
        }

        if query.goals.len() <= MOST_GOALS {
            let marker = |at| end_marker(Symbol::Goal, at, query.arrive);
            panel.markers.extend(query.goals.iter().map(|&goal| marker(goal).name("goal")));
            scene.explain(Swatch::Marker(marker(Default::default())), "Goal");
        } else {
            scene.note("There are too many goals to mark.");
        }
        for (paint, meaning) in [(wall, "Wall"), (cut_off, "No route to a goal")] {
            if panel.mosaic.uses(paint) {
                scene.explain(Swatch::Paint(panel.mosaic.paints[paint].colour), meaning);
            }
        }
        if field.layers() > 1 {
            scene.note("Each cell shows the cost at its best heading.");
        }
        scene.add(panel);
        Self(scene)
    }
}
