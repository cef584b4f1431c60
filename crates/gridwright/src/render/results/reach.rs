//! Why there is no route: hatching on where the mover cannot get.

use super::palette::CUT_OFF;
use super::terrain::flood;
use crate::render::scene::{Paint, Panel, Scene, Swatch, cells};
use crate::route::{FieldQuery, Map, Router, Rules, Trip};
use crate::{Grid, Pos};

/// Searching a larger grid would take longer than all the rest of its picture.
const MOST_SEARCHED: usize = 1 << 24;

/// `mover` is the map and the rules of the search, if they are known.
pub(super) fn hatch(
    scene: &mut Scene,
    panel: &mut Panel,
    grid: &Grid,
    trip: &Trip,
    mover: Option<(&Map, &Rules)>,
) {
    if grid.area() > MOST_SEARCHED {
        return;
    }
    let all = cells(grid.width(), grid.height()).filter(|&cell| grid.is_open(cell));
    // A field that counts jumps, breaks or runs could take far longer than the route did.
    let Some((map, rules)) = mover.filter(|(_, rules)| rules.budget().is_none()) else {
        let is_walled_off = walled_off(grid, trip.start());
        return paint(scene, panel, all.filter(is_walled_off), "Walled off from the start");
    };
    let query = FieldQuery::from(trip.start()).facing(trip.facing);
    // A start that the trip has opened has no field.
    if let Ok(field) = Router::new().field(map, &query, rules) {
        // No route ends on a teleporter that it steps onto.
        let is_missed = |&cell: &Pos| field.cost(cell).is_none() && grid.teleporter(cell).is_none();
        paint(scene, panel, all.filter(is_missed), "Out of reach from the start");
    }
}

fn paint(scene: &mut Scene, panel: &mut Panel, cells: impl Iterator<Item = Pos>, meaning: &str) {
    let mut cells = cells.peekable();
    if cells.peek().is_some() {
        panel.mosaic.repaint(cells, |_| Paint::new(CUT_OFF, meaning.to_lowercase()));
        scene.explain(Swatch::Paint(CUT_OFF), meaning);
    }
}

/// Whether no steps, links or teleporters lead to a cell from `start`, whatever the rules.
fn walled_off(grid: &Grid, start: Pos) -> impl Fn(&Pos) -> bool {
    let mut unseen = grid.open_rows().clone();
    // An open end may be a wall.
    if grid.contains(start) {
        unseen.set(start, true);
    }
    let mut seeds = vec![start];
    while let Some(seed) = seeds.pop() {
        let follow = |pos| {
            seeds.extend(grid.ways().links.leaving(pos).map(|(to, _)| to));
            seeds.extend(grid.teleporter(pos));
        };
        flood(&mut unseen, seed, |_| true, follow);
    }
    move |&cell| unseen.get(cell)
}
