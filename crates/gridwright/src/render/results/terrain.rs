//! A grid's walls and weights.

use std::collections::VecDeque;

use super::palette::{DISTANT_WALL, FLOOR, TINT_SHARE, WALL, WEIGHTS};
use super::ways;
use crate::grid::BitRows;
use crate::render::scene::{Bands, Colour, Mosaic, Paint, Panel, Scene, Swatch, Values, cells};
use crate::{Grid, Heading, Pos};

#[cfg(feature = "schema")]
impl crate::render::Picture {
    /// Shows these walls as a keepout zone.
    pub(crate) fn with_keepout(mut self, cells: impl Iterator<Item = Pos>) -> Self {
        use super::palette::KEEPOUT;
        let cells = Vec::from_iter(cells);
        if let Some(panel) = self.0.panels.first_mut().filter(|_| !cells.is_empty()) {
            let layers = panel.layers.iter_mut().map(|layer| &mut layer.mosaic);
            for mosaic in layers.chain([&mut panel.mosaic]) {
                mosaic.repaint(cells.iter().copied(), |_| Paint::new(KEEPOUT, "keepout zone"));
            }
            self.0.explain(Swatch::Paint(KEEPOUT), "Keepout zone");
        }
        self
    }
}

/// A panel with nothing on it but the grid. Its legend goes to `scene`.
pub(crate) fn panel(grid: &Grid, scene: &mut Scene) -> Panel {
    let mut panel = ground(grid, scene);
    ways::tint_signed(grid, scene, &mut panel);
    ways::draw(grid, scene, &mut panel);
    panel
}

fn ground(grid: &Grid, scene: &mut Scene) -> Panel {
    let size = (grid.width(), grid.height());
    // Pale walls would be lost among heavy cells, which is where inflation puts them.
    let is_distant = size.0.max(size.1) > 128 && !grid.is_weighted();
    let wall = Paint::new(if is_distant { DISTANT_WALL } else { WALL }, "wall");
    if cells(size.0, size.1).any(|pos| !grid.is_open(pos)) {
        scene.explain(Swatch::Paint(wall.colour), "Wall");
    }
    if !grid.is_weighted() {
        let paints = vec![Paint::new(FLOOR, "open"), wall];
        let mosaic = Mosaic::new(size, paints, |pos| usize::from(!grid.is_open(pos)));
        return Panel { mosaic, ..Panel::default() };
    }

    let weight = |pos| grid.is_open(pos).then(|| grid.weight(pos));
    let values = Values::new("weight", size, weight);
    let weight = Values::recall(values.as_ref(), size.0, weight);
    let (mut least, mut most, mut whole) = (1f64, 1f64, true);
    cells(size.0, size.1).filter_map(weight).filter(|&weight| weight != 1.0).for_each(|weight| {
        (least, most, whole) =
            (least.min(weight), most.max(weight), whole && weight.fract() == 0.0);
    });
    let bands = if most > 300.0 * least {
        Bands::growing(least, most)
    } else {
        Bands::even(least, most, whole)
    };
    let (scale, mut paints) = bands.coloured("Weight", &WEIGHTS);
    paints.push(wall);
    let mosaic =
        Mosaic::new(size, paints, |pos| weight(pos).map_or(bands.len(), |w| bands.band_of(w)));
    Panel { mosaic, values, scale: Some(scale), ..Panel::default() }
}

/// Tints `cells`, and returns a sample of the tint for the legend.
pub(crate) fn tint(
    panel: &mut Panel,
    cells: impl Iterator<Item = Pos>,
    colour: Colour,
    meaning: &str,
) -> Swatch {
    panel.mosaic.repaint(cells, |paint| Paint {
        colour: paint.colour.mix(colour, TINT_SHARE),
        name: format!("{}, {meaning}", paint.name),
        ..*paint
    });
    Swatch::Paint(FLOOR.mix(colour, TINT_SHARE))
}

/// Takes from `unseen`, and visits, the cells that `belong` and are joined to `start` by others.
pub(super) fn flood(
    unseen: &mut BitRows,
    start: Pos,
    belongs: impl Fn(Pos) -> bool,
    mut visit: impl FnMut(Pos),
) {
    let mut waiting = VecDeque::from([start]);
    while let Some(pos) = waiting.pop_front() {
        if unseen.get(pos) && belongs(pos) {
            unseen.set(pos, false);
            visit(pos);
            waiting.extend(Heading::FOUR.map(|heading| pos.offset(heading.delta())));
        }
    }
}
