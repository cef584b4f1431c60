//! Footprints as Nav2's parameter files write them.

use super::footprint::{Footprint, fault};
use crate::{Error, Result};

pub(super) fn parse(text: &str, cell_size: f64) -> Result<Footprint> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\"'“”‘’\u{feff}".contains(c));
    let Some(list) = text.strip_prefix('[') else {
        return Footprint::circle(
            text.parse().map_err(|_| expected("a number or [", text))?,
            cell_size,
        );
    };
    let (mut rest, mut points) = (list.trim_start(), Vec::new());
    while let Some((inside, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        points.push(point(inside).ok_or_else(|| expected("a point [x, y]", rest))?);
        rest = after.trim_start().trim_start_matches(',').trim_start();
    }
    match rest.strip_prefix(']').map(str::trim_start) {
        Some("") => Footprint::polygon(&points, cell_size),
        Some(after) => Err(expected("nothing after the closing ]", after)),
        None if rest.is_empty() => Err(expected("a closing ]", rest)),
        None => Err(expected("a point [x, y]", rest)),
    }
}

fn point(text: &str) -> Option<(f64, f64)> {
    let (x, y) = text.trim_end().trim_end_matches(',').split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

fn expected(what: &str, rest: &str) -> Error {
    let start: String = rest.chars().take(24).collect();
    let place = if rest.is_empty() { "its end".into() } else { format!("{start:?}") };
    fault(format!(
        "should have {what} at {place}; write a radius such as 0.3, or a polygon such as \
         [[0.6, 0.3], [0.6, -0.3], [-0.6, -0.3], [-0.6, 0.3]]"
    ))
}
