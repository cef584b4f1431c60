//! A square or a footprint on its way.

use std::f64::consts::FRAC_PI_4;

use super::palette::ROUTE;
use crate::Heading;
use crate::render::scene::{Figure, Panel, Point, Scene, Stance, Swatch};
use crate::route::{Body, Query, Route};

/// The share of a frame in which the body turns on the spot.
const TURNING: f64 = 0.5;
/// On a long route the outlines move apart, so that there are about this many at most.
const MOST_STAMPS: usize = 300;

/// With no route, the body stands at the start.
pub(super) fn draw(
    scene: &mut Scene,
    panel: &mut Panel,
    body: &Body,
    ends: Query,
    route: Option<&Route>,
) {
    let outline: Vec<_> = body.outline().iter().map(|corner| Point(corner.x, corner.y)).collect();
    if outline.is_empty() {
        return;
    }
    let per_eighth = if body.turns() { FRAC_PI_4 } else { 0.0 };
    let eighths = Heading::E.eighths_to(ends.facing.unwrap_or(Heading::E));
    let start = Stance { at: ends.start().into(), angle: per_eighth * eighths as f64, frame: 0.0 };
    let keyframes = route.map_or(vec![start], |route| keyframes(route, start, per_eighth));

    let distances = outline.iter().flat_map(|a| outline.iter().map(|&b| a.distance(b)));
    let least_gap = route.map_or(0.0, Route::length) / MOST_STAMPS as f64;
    let stamps = stamps(&keyframes, distances.fold(least_gap, f64::max).max(1.0));
    panel.figure = Some(Figure { colour: ROUTE, outline, keyframes, stamps });
    scene.explain(Swatch::Figure(ROUTE), "The body");
}

/// Both ends of every turn and of every leg.
fn keyframes(route: &Route, start: Stance, per_eighth: f64) -> Vec<Stance> {
    let (mut keyframes, mut now, mut legs) = (vec![start], start, route.legs().iter());
    for clockwise in route.changes() {
        let leg = legs.next();
        if clockwise != 0 && per_eighth > 0.0 {
            now.angle += per_eighth * f64::from(clockwise);
            // A turn belongs to the step after it, but the last has none.
            let lasts = if leg.is_some() { TURNING } else { 0.0 };
            if let (None, [_, .., arrival]) = (leg, &mut keyframes[..]) {
                arrival.frame -= TURNING / 2.0;
            }
            keyframes.push(Stance { frame: now.frame + lasts, ..now });
        }
        if let Some(leg) = leg {
            let frame = now.frame + f64::from(leg.moves());
            if leg.way().is_none() {
                // It does not slide through what it leaps over.
                keyframes.push(Stance { frame: frame - TURNING / 2.0, ..now });
                keyframes.push(Stance { at: leg.to.into(), frame: frame - TURNING / 2.0, ..now });
            }
            now = Stance { at: leg.to.into(), frame, ..now };
            keyframes.push(now);
        }
    }
    keyframes
}

/// The two ends, each corner that is well clear of the last one shown, and places about `gap` apart
/// on the stretches between. At a corner it shows the body before and after the turn.
fn stamps(keyframes: &[Stance], gap: f64) -> Vec<Stance> {
    let mut stamps = vec![keyframes[0]];
    for (index, pair) in keyframes.windows(2).enumerate() {
        let [from, to] = [pair[0], pair[1]];
        let pieces =
            if to.frame > from.frame { (from.at.distance(to.at) / (1.2 * gap)) as u32 } else { 0 };
        let between = (1..pieces).map(|piece| f64::from(piece) / f64::from(pieces));
        stamps.extend(between.map(|share| Stance { at: from.at.towards(to.at, share), ..to }));
        let last = stamps[stamps.len() - 1];
        let is_wanted =
            last.at == to.at || last.at.distance(to.at) >= gap || index + 2 == keyframes.len();
        if is_wanted && (last.at, last.angle) != (to.at, to.angle) {
            stamps.push(to);
        }
    }
    stamps
}
