//! Numbered movers, each of which leaves a stain that fades.
//!
//! Only the moves are stored. The stains at a frame follow from the moves before it, so a replay
//! grows with the movers and not with the board.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Colour, Marker, Symbol};
use crate::{Heading, Pos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    /// From 1.
    pub number: u32,
    pub at: Pos,
    pub heading: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Stain {
    pub x: u32,
    pub y: u32,
    pub owner: u32,
    /// The frames that it has left, this one included.
    pub left: u32,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Swarm {
    pub symbol: Symbol,
    pub mover_name: &'static str,
    pub stain_name: &'static str,
    /// Number 1 has the first to itself, and the others take the rest in turn.
    pub colours: &'static [Colour],
    /// How many frames a stain lasts.
    pub lasts: u32,
    /// The stains at the first frame that have no mover on them.
    pub old_stains: Vec<Stain>,
    /// The movers at each frame. One that is gone stays gone.
    #[serde(rename = "tracks", serialize_with = "tracks")]
    pub frames: Vec<Vec<Pose>>,
}

impl Swarm {
    pub fn colour(&self, number: u32) -> Colour {
        match number as usize {
            0 | 1 => self.colours[0],
            number => self.colours[1 + (number - 2) % (self.colours.len() - 1)],
        }
    }

    /// How much of its owner's colour a stain has.
    pub fn strength(left: u32, lasts: u32) -> f64 {
        0.1 + 0.42 * f64::from(left) / f64::from(lasts.max(1))
    }

    pub fn markers_at(&self, frame: u32) -> impl Iterator<Item = Marker> {
        self.frames[frame as usize].iter().map(|pose| {
            let marker = Marker::new(self.symbol, self.colour(pose.number), pose.at);
            marker.heading(pose.heading).label(pose.number)
        })
    }

    /// Row by row.
    pub fn stains_at(&self, frame: u32) -> Vec<Stain> {
        let old = self.old_stains.iter().filter(|stain| stain.left > frame);
        let old = old.map(|&stain| Stain { left: stain.left - frame, ..stain });
        let new = ((frame + 1).saturating_sub(self.lasts)..=frame).flat_map(|laid| {
            let left = self.lasts - (frame - laid);
            let stain =
                move |pose: &Pose| Stain { x: pose.at.x, y: pose.at.y, owner: pose.number, left };
            self.frames[laid as usize].iter().map(stain)
        });
        let mut newest = BTreeMap::new();
        newest.extend(old.chain(new).map(|stain| ((stain.y, stain.x), stain)));
        newest.into_values().collect()
    }
}

/// Stores a list per mover: its number, then for each frame the change in x and y, and its heading.
fn tracks<S: Serializer>(frames: &[Vec<Pose>], serializer: S) -> Result<S::Ok, S::Error> {
    let mut tracks: BTreeMap<u32, (Pos, Vec<i32>)> = BTreeMap::new();
    for pose in frames.iter().flatten() {
        let (last, track) =
            tracks.entry(pose.number).or_insert_with(|| (Pos::default(), vec![pose.number as i32]));
        let change = |new: u32, old: u32| new.wrapping_sub(old) as i32;
        let heading = Heading::N.eighths_to(pose.heading) as i32;
        track.extend([change(pose.at.x, last.x), change(pose.at.y, last.y), heading]);
        *last = pose.at;
    }
    serializer.collect_seq(tracks.values().map(|(_, track)| track))
}
