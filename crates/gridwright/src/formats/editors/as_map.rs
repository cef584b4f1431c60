//! A level as a map for routes: it is open wherever a player might stand, and its exits are goals.

use crate::formats::MapFile;
use crate::formats::file::Reading;
use crate::level::{Ground, Level, Thing, ThingKind};
use crate::wording::counted;
use crate::{Error, Grid, Result};

const FOLLOWED_AS_PLAYED: [(ThingKind, &str); 2] =
    [(ThingKind::OneWay, "one-way cell"), (ThingKind::Teleporter, "teleporter")];

/// These act by what has happened, which a route does not keep.
const NEVER_FOLLOWED: [(ThingKind, &str); 4] = [
    (ThingKind::Block, "block"),
    (ThingKind::Gate, "gate"),
    (ThingKind::Ice, "icy cell"),
    (ThingKind::Crumble, "crumbling cell"),
];

/// Unless `as_played`, one-way cells and teleporters are plain floor.
pub(super) fn convert(level: &Level, as_played: bool, reading: &Reading) -> Result<MapFile> {
    let (things, ground) = (level.things(), |pos| level.tile(level.cell(pos)).ground);
    let all = |kind| things.iter().filter(move |thing| thing.kind() == kind);
    let is_closed = |pos| matches!(ground(pos), Ground::Wall | Ground::Pit | Ground::Hazard);
    let mut grid = Grid::from_walls(level.width(), level.height(), is_closed)?;
    if as_played {
        for one_way in all(ThingKind::OneWay) {
            if let Ground::OneWay(heading) = ground(one_way.at()) {
                grid.set_arrow(one_way.at(), Some(heading))?;
            }
        }
        for teleporter in all(ThingKind::Teleporter) {
            grid.add_teleporter(teleporter.at(), level.targets_of(teleporter)[0])?;
        }
    } else if let Some(ignored) = tally(&things, &FOLLOWED_AS_PLAYED) {
        let cause = format!("the level has {ignored}, taken for plain floor without ");
        reading.advise(Error::invalid(cause).option("as_played"));
    }
    if let Some(ignored) = tally(&things, &NEVER_FOLLOWED) {
        reading.warn(format!("the level has {ignored}, which a route takes for plain floor"));
    }
    Ok(MapFile {
        starts: level.start().into_iter().collect(),
        goals: all(ThingKind::Exit).map(|exit| exit.at()).collect(),
        ..MapFile::plain(grid)
    })
}

/// Such as "1 block and 2 gates", if there is any of these kinds.
fn tally(things: &[Thing], kinds: &[(ThingKind, &str)]) -> Option<String> {
    let count = |kind| things.iter().filter(|thing| thing.kind() == kind).count();
    let counts = kinds.iter().map(|&(kind, noun)| (count(kind), noun)).filter(|it| it.0 > 0);
    match &Vec::from_iter(counts.map(|(count, noun)| counted(count, noun)))[..] {
        [] => None,
        [only] => Some(only.clone()),
        [first @ .., last] => Some(format!("{} and {last}", first.join(", "))),
    }
}
