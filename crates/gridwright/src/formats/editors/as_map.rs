//! A level as a map for routes: all but its walls is open, and its exits are goals.

use crate::formats::MapFile;
use crate::formats::file::Reading;
use crate::level::{Ground, Level, ThingKind};
use crate::wording::counted;
use crate::{Error, Grid, Result};

/// Unless `as_played`, one-way cells and teleporters are plain floor.
pub(super) fn convert(level: &Level, as_played: bool, reading: &Reading) -> Result<MapFile> {
    let (things, ground) = (level.things(), |pos| level.tile(level.cell(pos)).ground);
    let all = |kind| things.iter().filter(move |thing| thing.kind() == kind);
    let is_wall = |pos| ground(pos) == Ground::Wall;
    let mut grid = Grid::from_walls(level.width(), level.height(), is_wall)?;
    if as_played {
        for one_way in all(ThingKind::OneWay) {
            if let Ground::OneWay(heading) = ground(one_way.at()) {
                grid.set_arrow(one_way.at(), Some(heading))?;
            }
        }
        for teleporter in all(ThingKind::Teleporter) {
            grid.add_teleporter(teleporter.at(), level.targets_of(teleporter)[0])?;
        }
    } else {
        let kinds = [(ThingKind::OneWay, "one-way cell"), (ThingKind::Teleporter, "teleporter")];
        let counts = kinds.into_iter().map(|(kind, noun)| (all(kind).count(), noun));
        let ignored: Vec<_> = counts
            .filter(|&(count, _)| count > 0)
            .map(|(count, noun)| counted(count, noun))
            .collect();
        if !ignored.is_empty() {
            let cause =
                format!("the level has {}, taken for plain floor without ", ignored.join(" and "));
            reading.advise(Error::invalid(cause).option("as_played"));
        }
    }
    Ok(MapFile {
        starts: level.start().into_iter().collect(),
        goals: all(ThingKind::Exit).map(|exit| exit.at()).collect(),
        ..MapFile::plain(grid)
    })
}
