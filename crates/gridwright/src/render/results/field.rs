//! Fields: a heat map, which replays as a wave from the goals or the start.

use super::palette::{CUT_OFF, FIELD_WALL, FLOOR, HEAT};
use super::trip::{MOST_ENDS, end_marker};
use super::ways;
use crate::Grid;
use crate::render::Picture;
use crate::render::scene::{Bands, Mosaic, Paint, Panel, Scene, Swatch, Symbol, Values, cells};
use crate::route::{Field, FieldQuery};
use crate::wording::{counted, number};

impl Picture {
    /// The answer to `query` on `grid` as a heat map, with each cell at its best heading.
    pub fn field(grid: &Grid, query: &FieldQuery, field: &Field<'_>) -> Self {
        let size = (grid.width(), grid.height());
        let most = field.max().unwrap_or(0.0);
        let values = Values::new("cost", size, |pos| field.cost(pos));
        let cost = Values::recall(values.as_ref(), size.0, |pos| field.cost(pos));
        let bands = bands(cells(size.0, size.1).filter_map(cost), most);
        let (scale, waves) = bands.coloured("Cost", &HEAT);

        let (end, symbol, heading, sense) = match query.outward {
            true => ("Start", Symbol::Start, query.facing, "from"),
            false => ("Goal", Symbol::Goal, query.arrive, "to"),
        };
        let mut no_route =
            format!("No route {}", if query.outward { "from the start" } else { "to a goal" });
        if query.ceiling().is_finite() {
            no_route += &format!(" within cost {}", number(query.ceiling()));
        }

        let mut paints = vec![Paint::new(FLOOR, "not reached yet")];
        paints.extend((0..).zip(waves).map(|(from, paint)| Paint { from, ..paint }));
        let (wall, cut_off) = (paints.len(), paints.len() + 1);
        paints
            .extend([Paint::new(FIELD_WALL, "wall"), Paint::new(CUT_OFF, no_route.to_lowercase())]);
        let mosaic = Mosaic::new(size, paints, |pos| match cost(pos) {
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
            "The cost {sense} {goal}. The highest is {}, among the {reached} with a route.",
            number(most)
        );
        let mut scene = Scene::new("Field", summary);
        let mut panel = Panel { mosaic, values, scale: Some(scale), ..Panel::default() };
        panel.timeline.add_chapter("Band", 1, bands.len() as u32);
        for band in 0..bands.len() {
            panel.timeline.add_event(band as u32, format!("Cost {}.", bands.describe(band)));
        }

        ways::draw(grid, &mut scene, &mut panel);
        if query.goals.len() <= MOST_ENDS {
            let marker = |at| end_marker(symbol, at, heading);
            panel
                .markers
                .extend(query.goals.iter().map(|&goal| marker(goal).name(end.to_lowercase())));
            scene.explain(Swatch::Marker(marker(Default::default())), end);
        } else {
            scene.note("There are too many goals to mark.");
        }
        scene.explain_paints(&panel.mosaic, &[(wall, "Wall"), (cut_off, &no_route)]);
        if field.layers() > 1 {
            scene.note("Each cell shows the cost at its best heading.");
        }
        scene.add(panel);
        Self(scene)
    }
}

/// Even bands, unless a few dear cells would leave most of the others in the first of them.
fn bands(costs: impl Iterator<Item = f64>, most: f64) -> Bands {
    let (mut least, mut whole, mut cheap, mut all) = (most, true, 0u64, 0);
    costs.filter(|&cost| cost > 0.0).for_each(|cost| {
        (least, whole) = (if cost < least { cost } else { least }, whole && cost.fract() == 0.0);
        (cheap, all) = (cheap + u64::from(cost < most / 100.0), all + 1);
    });
    if 2 * cheap > all {
        Bands::growing(least, most).down_to_zero()
    } else {
        Bands::even(0.0, most, whole)
    }
}
