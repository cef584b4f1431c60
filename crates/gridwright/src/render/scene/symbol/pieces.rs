//! The looks of blocks, of what signals work, and of kinds of ground.

use super::Ink::{Own, Pale, Shade, White};
use super::{Ink, Look, Part, Path, polar};

fn slab(half: f64, radius: f64, ink: Ink) -> Part {
    Part::filled(Path::rounded_square(0.0, 0.0, half, radius), ink)
}

/// Wide enough for a short condition.
fn sign(x: f64, y: f64, reach: (f64, f64)) -> Part {
    Part::body(Path::rounded_rectangle(x, y, reach, 11.0))
}

fn braces(to: f64) -> Path {
    Path::lines([[-to, -to, to, to], [-to, to, to, -to]])
}

fn marked_block(mark: Part) -> Look {
    Look::new(12.0, [slab(35.0, 7.0, Own).edged(Shade, 4.0), mark])
}

pub(super) fn block() -> Look {
    let mut boards = Path::rectangle(-23.0, -23.0, 46.0, 46.0);
    boards.append(braces(23.0));
    marked_block(Part::line(boards, Shade, 4.0))
}

pub(super) fn placed_block() -> Look {
    let tick = Path::line(&[(-18.0, 1.0), (-5.0, 15.0), (19.0, -15.0)]);
    marked_block(Part::line(tick, White, 10.0))
}

pub(super) fn vacancy() -> Look {
    let on_each_side =
        |(from, to)| [-35.0, 35.0].map(|at| [[from, at, to, at], [at, from, at, to]]).concat();
    let dashes = [(-35.0, -25.0), (-7.0, 7.0), (25.0, 35.0)].map(on_each_side).concat();
    Look::new(12.0, [slab(35.0, 0.0, Pale), Part::line(Path::lines(dashes), Shade, 4.0)]).flat()
}

/// Its rim shows round a block or the player.
pub(super) fn target() -> Look {
    let ring = Part::line(Path::circle(0.0, 0.0, 25.0), Own, 7.0);
    Look::new(12.0, [slab(46.0, 10.0, Pale), ring, slab(10.0, 10.0, Own)]).flat()
}

/// The two differ at the rim, which shows round a block.
pub(super) fn plate(is_down: bool) -> Look {
    let groove = Part::line(Path::rounded_square(0.0, 0.0, 28.0, 2.0), White, 4.0);
    match is_down {
        true => Look::new(16.0, [slab(45.0, 4.0, Own).edged(Shade, 4.0), groove]),
        false => Look::new(16.0, [slab(44.0, 4.0, White).edged(Own, 5.0), slab(25.0, 2.0, Own)]),
    }
}

pub(super) fn switch(is_on: bool) -> Look {
    let (x, ink) = if is_on { (25.0, Own) } else { (-25.0, White) };
    let glow = is_on.then(|| Part::filled(Path::circle(x, -28.0, 22.0), Pale));
    let lever = Part::line(Path::line(&[(0.0, 12.0), (x, -28.0)]), Shade, 8.0);
    let knob = Part::filled(Path::circle(x, -28.0, 13.0), ink).edged(Shade, 4.0);
    let parts = glow.into_iter().chain([lever, knob, sign(0.0, 22.0, (37.0, 21.0))]);
    Look::new(18.0, Vec::from_iter(parts)).labelled(0.0, 22.0, 36.0)
}

pub(super) fn shut_gate() -> Look {
    let bars = Path::lines([-27.0, -9.0, 9.0, 27.0].map(|x| [x, -45.0, x, 45.0]));
    let frame = slab(45.0, 2.0, Pale).edged(Shade, 7.0);
    Look::new(16.0, [frame, Part::line(bars, Shade, 6.0), sign(0.0, 0.0, (33.0, 23.0))])
}

/// Only the corners of its frame, so that a walk through it shows.
pub(super) fn open_gate() -> Look {
    let corner = |(x, y): (f64, f64)| [[x, y, x / 2.0, y], [x, y, x, y / 2.0]];
    let posts = Path::lines([(43.0, -43.0), (43.0, 43.0), (-43.0, 43.0)].map(corner).concat());
    let (edge, inside) = (Part::line(posts.clone(), Shade, 12.0), Part::line(posts, Own, 6.0));
    let mut look = tag();
    look.parts.extend([edge, inside]);
    Look { least_size: 16.0, ..look }
}

pub(super) fn tag() -> Look {
    Look::new(24.0, [sign(-24.0, -36.0, (27.0, 19.0))]).labelled(-24.0, -36.0, 33.0)
}

/// About `at,at`.
pub(super) fn corner_label(at: f64) -> Look {
    Look::new(20.0, [Part::body(Path::circle(at, at, 17.0))]).labelled(at, at, 25.0)
}

pub(super) fn exit(is_open: bool) -> Look {
    let ink = if is_open { White } else { Own };
    let plaque = slab(40.0, 12.0, Own).edged(White, 6.0);
    let shutter = (!is_open).then(|| slab(32.0, 6.0, Pale));
    let flag = Part::filled(Path::polygon(&[(-15.0, -25.0), (24.0, -10.0), (-15.0, 5.0)]), ink);
    let pole = Part::line(Path::line(&[(-15.0, -24.0), (-15.0, 25.0)]), ink, 7.0);
    Look::new(24.0, Vec::from_iter([plaque].into_iter().chain(shutter).chain([flag, pole])))
}

/// It covers a pit.
pub(super) fn filled_pit() -> Look {
    let top = slab(44.0, 12.0, Pale).edged(Own, 6.0);
    Look::new(0.0, [top, Part::line(braces(36.0), Own, 4.0)]).flat()
}

/// It covers the cracks.
pub(super) fn hole() -> Look {
    let radii = [47.0, 39.0, 54.0, 41.0, 45.0, 37.0, 57.0, 42.0].repeat(2);
    let rim = (0u8..).zip(radii).map(|(corner, radius)| polar(radius, f64::from(corner) / 16.0));
    Look::new(0.0, [Part::filled(Path::polygon(&Vec::from_iter(rim)), Own)]).flat()
}

pub(super) fn pit() -> Look {
    Look::new(0.0, [slab(41.0, 41.0, Own).edged(Pale, 6.0)])
}

pub(super) fn glints() -> Look {
    let glints = Path::lines([[-32.0, -12.0, -12.0, -32.0], [8.0, 32.0, 32.0, 8.0]]);
    Look::new(0.0, [Part::line(glints, Own, 6.0)])
}

pub(super) fn cracks() -> Look {
    let mut cracks =
        Path::line(&[(-34.0, -28.0), (-12.0, -18.0), (-4.0, 6.0), (20.0, 14.0), (32.0, 30.0)]);
    cracks.append(Path::lines([[-12.0, -18.0, 22.0, -32.0], [-4.0, 6.0, -26.0, 30.0]]));
    Look::new(0.0, [Part::line(cracks, Own, 5.0)])
}

pub(super) fn spikes() -> Look {
    let corner = |at: u8| (15.0 * f64::from(at) - 45.0, [44.0, -22.0][usize::from(at % 2)]);
    Look::new(0.0, [Part::filled(Path::polygon(&Vec::from_iter((0..7).map(corner))), Own)])
}

pub(super) fn ladder() -> Look {
    let rails = [-28.0, 28.0].map(|x| [x, -47.0, x, 47.0]);
    let rungs = [-33.0, 0.0, 33.0].map(|y| [-28.0, y, 28.0, y]);
    Look::new(0.0, [Part::line(Path::lines(rails.into_iter().chain(rungs)), Own, 9.0)])
}

pub(super) fn platform() -> Look {
    let board = Part::filled(Path::rectangle(-50.0, -50.0, 100.0, 24.0), Own);
    let way_through = Path::line(&[(-16.0, 4.0), (0.0, -10.0), (16.0, 4.0)]);
    Look::new(0.0, [board, Part::line(way_through, Own, 6.0)])
}
