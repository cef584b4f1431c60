//! Makes one lane's four layers from its costs of ending with the headings east and west.
//!
//! A route ends with a heading by moving that way, or by turning aside or about in its last cell.
//! This is done for one lane at a time, so that the layers are still in the cache when they are read.

use super::{Floor, Source, Turning, blocks};
use crate::search::vector::{Kernel, Row};

pub(super) struct Facing<'a> {
    pub(super) floor: &'a Floor,
    pub(super) sources: &'a [Source],
    pub(super) turning: Turning,
    pub(super) lane: usize,
    /// The costs for east and then those for west, with turning about at the price of two turns.
    pub(super) horizontal: &'a [u16],
    /// Clockwise from north.
    pub(super) layers: [&'a mut [u16]; 4],
}

impl Kernel<u16> for Facing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Row<Cost = u16>>(self) {
        let Self { floor, sources, turning: Turning { turn, reverse, .. }, lane, .. } = self;
        let (area, width) = (floor.area(), floor.width);
        let [north, east, south, west] = self.layers;
        let (north, east) = (&mut north[..area], &mut east[..area]);
        let (south, west) = (&mut south[..area], &mut west[..area]);
        let (eastward, westward) = (&self.horizontal[..area], &self.horizontal[area..][..area]);
        for block in blocks(area) {
            let at = || block.clone();
            let (eastward, westward) = (R::load(&eastward[at()]), R::load(&westward[at()]));
            let turned = eastward.min(westward).add(R::splat(turn));
            eastward.store(&mut east[at()]);
            westward.store(&mut west[at()]);
            turned.store(&mut north[at()]);
            turned.store(&mut south[at()]);
        }
        for source in sources.iter().filter(|source| source.lane == lane) {
            let cell = source.y * width + source.x;
            (north[cell], south[cell]) = (source.cost, source.cost);
        }
        // A block is no longer than a row, so the cells behind it are done before it.
        let tolls = floor.all_tolls();
        for above in blocks(area - width) {
            let below = above.start + width..above.end + width;
            let moved = R::load(&south[above]).add(R::load(&tolls[below.clone()]));
            moved.lower(&mut south[below]);
        }
        for above in blocks(area - width).rev() {
            let below = above.start + width..above.end + width;
            let moved = R::load(&north[below]).add(R::load(&tolls[above.clone()]));
            moved.lower(&mut north[above]);
        }
        if reverse / 2 < turn {
            turn_about::<R>(north, south, reverse);
            turn_about::<R>(east, west, reverse);
        }
    }
}

#[inline(always)]
fn turn_about<R: Row<Cost = u16>>(layer: &mut [u16], opposite: &mut [u16], price: u16) {
    for block in blocks(layer.len()) {
        let (layer, opposite) = (&mut layer[block.clone()], &mut opposite[block]);
        let turned = R::load(layer).min(R::load(opposite)).add(R::splat(price));
        turned.lower(layer);
        turned.lower(opposite);
    }
}
