//! A level's walls, and how far a player gets on its floor.

use std::collections::HashSet;

use super::ground;
use crate::Pos;
use crate::grid::BitRows;
use crate::level::{Ground, Level, Thing};
use crate::render::results::palette::{self, CUT_OFF, FLOOR, SPHERES};
use crate::render::results::terrain::flood;
use crate::render::scene::{
    Colour, Marker, Mosaic, Paint, Panel, Point, Scene, Shown, Swatch, Symbol, cells,
};

/// Later spheres share the paint and the frame of this one.
const MOST_SPHERES: usize = 1_000;
/// On a larger level the numbers of the spheres would not show which region they belong to.
const MOST_NUMBERED_CELLS: u64 = 1 << 20;
const MOST_NUMBERS: usize = 2_000;
/// A region of fewer cells is numbered only where cells are large.
const ROOMY: usize = 400;

/// Which cells a player gets to.
#[derive(Clone, Copy)]
pub(crate) enum Reach<'a> {
    /// The sphere of each, from 0.
    Spheres(&'a dyn Fn(Pos) -> Option<usize>),
    /// Whether each is in any sphere.
    Within(&'a dyn Fn(Pos) -> bool),
    Cells(&'a HashSet<Pos>),
}

fn tint(sphere: usize) -> Colour {
    SPHERES[sphere % SPHERES.len()]
}

pub(super) fn panel(level: &Level, reach: Reach, scene: &mut Scene) -> Panel {
    const PLAIN: usize = 0;
    const WALL: usize = 1;
    const UNREACHED: usize = 2;
    const FIRST_SPHERE: usize = 3;
    let size = (level.width(), level.height());
    let sphere_of = |pos| match reach {
        Reach::Spheres(sphere_of) => sphere_of(pos).map(|sphere| sphere.min(MOST_SPHERES - 1)),
        Reach::Within(is_within) => is_within(pos).then_some(0),
        Reach::Cells(cells) => cells.contains(&pos).then_some(0),
    };
    let spheres = cells(size.0, size.1).filter_map(sphere_of).max().map_or(0, |last| last + 1);

    let mut paints =
        vec![Paint::new(FLOOR, "floor"), Paint::new(palette::WALL, "wall"), unreached()];
    paints.extend((0..spheres).map(|sphere| {
        let (colour, name) = match (reach, sphere + 1) {
            (Reach::Within(_), _) => (FLOOR, "floor".into()),
            (Reach::Cells(_), _) => (FLOOR, "reached".into()),
            (_, MOST_SPHERES) => (tint(sphere), format!("sphere {MOST_SPHERES} or later")),
            (_, number) => (tint(sphere), format!("sphere {number}")),
        };
        Paint { from: sphere as u32, ..Paint::new(colour, name) }
    }));
    let mosaic = Mosaic::new(size, paints, |pos| match sphere_of(pos) {
        Some(sphere) => FIRST_SPHERE + sphere,
        None => match level.tile(level.cell(pos)).ground {
            Ground::Wall => WALL,
            // Nobody is meant to get there.
            Ground::Hazard | Ground::Pit => PLAIN,
            _ => UNREACHED,
        },
    });
    let mut panel = Panel { mosaic, ..Panel::default() };

    if let (Reach::Spheres(_), 1..) = (reach, spheres) {
        panel.timeline.add_chapter("Sphere", 1, spheres as u32);
        for sphere in 0..spheres.min(SPHERES.len()) {
            let meaning = match sphere + 1 {
                1 => "Sphere 1: open from the start".into(),
                2 => "Sphere 2: with what is found in 1".into(),
                number => format!("Sphere {number}"),
            };
            scene.explain(Swatch::Paint(tint(sphere)), meaning);
        }
        if spheres > SPHERES.len() {
            scene.note(format!("After sphere {} the colours repeat.", SPHERES.len()));
        }
    } else if let (Reach::Cells(_), 1..) = (reach, spheres) {
        scene.explain(Swatch::Paint(FLOOR), "Reached by the solution");
    }
    scene.explain_paints(&panel.mosaic, &[(UNREACHED, "Out of reach"), (WALL, "Wall")]);
    ground::paint(level, &mut panel.mosaic, scene);
    panel
}

fn unreached() -> Paint {
    Paint::new(CUT_OFF, "out of reach")
}

/// Spent keys can keep a thing out of reach although it lies in a sphere.
pub(super) fn hatch_unreached(panel: &mut Panel, things: &[Thing], scene: &mut Scene) {
    if !things.is_empty() {
        let hatched = |paint: &Paint| Paint { pattern: paint.pattern, ..unreached() };
        panel.mosaic.repaint(things.iter().map(Thing::at), hatched);
        scene.explain(Swatch::Paint(CUT_OFF), "Out of reach");
    }
}

/// Writes its sphere's number in each region, on the free cell that is nearest to its middle.
pub(super) fn number_spheres(
    panel: &mut Panel,
    sphere_of: &dyn Fn(Pos) -> Option<usize>,
    taken: &HashSet<Pos>,
) {
    let (width, height) = (panel.mosaic.width, panel.mosaic.height);
    if u64::from(width) * u64::from(height) > MOST_NUMBERED_CELLS || panel.timeline.frames() < 2 {
        return;
    }
    let mut unseen = BitRows::from_fn(width, height, |_| true);
    for first in cells(width, height) {
        let Some(sphere) = sphere_of(first).filter(|_| unseen.get(first)) else { continue };
        let mut region = Vec::new();
        flood(&mut unseen, first, |pos| sphere_of(pos) == Some(sphere), |pos| region.push(pos));
        let share = 1.0 / region.len() as f64;
        let middle = region.iter().fold(Point(0.0, 0.0), |sum, &pos| sum.moved(pos.into(), share));
        let off_middle = |pos: &&Pos| (middle.distance((**pos).into()) * 16.0) as u64;
        let free = region.iter().filter(|pos| !taken.contains(pos)).min_by_key(off_middle);
        if let Some(&at) = free.filter(|_| panel.markers.len() < MOST_NUMBERS) {
            let number = Marker::new(Symbol::Text, tint(sphere).mix(Colour::INK, 0.55), at);
            let shown = Shown::From(sphere.min(MOST_SPHERES - 1) as u32);
            panel.markers.push(number.label(sphere + 1).shown(shown).minor(region.len() < ROOMY));
        }
    }
}
