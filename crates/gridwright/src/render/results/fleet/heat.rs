//! Where traffic and waiting gather, over a whole run.

use std::cmp::Reverse;

use super::run::Run;
use crate::render::results::palette::{FLEET_WALL, FLOOR, TRAFFIC, WAITING};
use crate::render::scene::{
    Bands, Colour, Layer, Marker, Mosaic, Paint, Scene, Swatch, Symbol, Values, cells,
};
use crate::wording::counted;
use crate::{Grid, Pos};

/// On a board with a longer side, one cell is hard to find by its colour.
const LONGEST_WITHOUT_RING: u32 = 64;

/// Something that is counted for each cell.
struct Count {
    name: &'static str,
    /// The title of its scale.
    title: &'static str,
    /// What the page calls a cell's count.
    label: &'static str,
    noun: &'static str,
    if_none: &'static str,
    ramp: &'static [Colour],
    /// How fast its bands widen.
    power: f64,
}

const ENTRIES: Count = Count {
    name: "Traffic",
    title: "Moves into the cell",
    label: "moves into it:",
    noun: "move",
    if_none: "No robot moves.",
    ramp: &TRAFFIC,
    power: 2.0,
};

const WAITS: Count = Count {
    name: "Waiting",
    title: "Ticks waited in the cell",
    label: "ticks waited:",
    noun: "tick",
    if_none: "No robot waits on its way.",
    ramp: &WAITING,
    // One robot that stands aside for long is not to make a jam look pale.
    power: 16.0,
};

pub(super) fn layers(run: &Run, scene: &mut Scene) -> Vec<Layer> {
    let grid = run.grid;
    let (mut entries, mut waits) = (vec![0u32; grid.area()], vec![0u32; grid.area()]);
    for step in run.robots.iter().flat_map(|robot| robot.steps()) {
        entries[grid.index(step.to)] += u32::from(step.from != step.to);
        waits[grid.index(step.to)] += u32::from(step.is_wait);
    }
    vec![ENTRIES.layer(grid, &entries, scene), WAITS.layer(grid, &waits, scene)]
}

impl Count {
    fn layer(&self, grid: &Grid, counts: &[u32], scene: &mut Scene) -> Layer {
        let size = (grid.width(), grid.height());
        let count = |pos: Pos| Some(counts[grid.index(pos)]).filter(|&it| it > 0).map(f64::from);
        let peak = cells(size.0, size.1).min_by_key(|&pos| Reverse(counts[grid.index(pos)]));
        let peak = peak.and_then(|pos| Some((pos, count(pos)?)));

        let bands = Bands::counts(peak.map_or(1.0, |(_, most)| most), self.power);
        let (scale, mut paints) = bands.coloured(self.title, self.ramp);
        paints.extend([Paint::new(FLOOR, "open"), Paint::new(FLEET_WALL, "wall")]);
        let mosaic = Mosaic::new(size, paints, |pos| match count(pos) {
            Some(count) => bands.band_of(count),
            None => bands.len() + usize::from(!grid.is_open(pos)),
        });

        let detail = peak.map_or(self.if_none.into(), |(pos, most)| {
            let all = counted(counts.iter().map(|&it| it as usize).sum(), self.noun);
            format!("{all} in all. The most in one cell is {most}, at {pos}.")
        });
        let mut markers = Vec::new();
        if let Some((pos, _)) = peak.filter(|_| size.0.max(size.1) > LONGEST_WITHOUT_RING) {
            let ring = Marker::sample(Symbol::Ring, Colour::INK);
            scene.explain(Swatch::Marker(ring.clone()), "The most traffic or waiting");
            markers.push(Marker { at: pos.into(), ..ring }.least_size(14.0));
        }
        let values = Values::new(self.label, (mosaic.width, mosaic.height), count);
        Layer { name: self.name, detail, scale: peak.map(|_| scale), mosaic, values, markers }
    }
}
