//! A fleet's robots, tasks, closures and plans, from files or as a binding lists them.

use std::ffi::OsString;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::FleetRequest;
use crate::fleet::{Fleet, Pose, Proposal, Robot, first_repeat};
use crate::formats::{Closure, Resolver, Row, read_actions};
use crate::schema::values::count;
use crate::schema::{Notation, Point, Site, Source};
use crate::{Error, Heading, Pos, Result};

/// An option that is a file, or its contents as data.
///
/// Positions in a file are `x,y`, in metres if the site's are. Those in data are in the site's notation.
#[derive(Clone, Debug)]
pub enum Listing<T> {
    /// A file, or its bytes.
    Stored(Source),
    /// The data.
    Given(T),
}

impl<T> From<OsString> for Listing<T> {
    fn from(path: OsString) -> Self {
        Self::Stored(path.into())
    }
}

/// An untagged enum would not say what is wrong with a row.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Listing<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(FileOrData(PhantomData))
    }
}

struct FileOrData<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for FileOrData<T> {
    type Value = Listing<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a file, or its rows as data")
    }

    fn visit_str<E>(self, path: &str) -> Result<Listing<T>, E> {
        Ok(OsString::from(path).into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Listing<T>, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(rows)).map(Listing::Given)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Listing<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields)).map(Listing::Given)
    }
}

/// A robot, as an object or as a list of its fields.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RobotEntry {
    /// Where it is at tick 0.
    pub start: Point,
    /// Not needed for endless tasks.
    #[serde(default)]
    pub goal: Option<Point>,
    /// East, if there is none.
    #[serde(default)]
    pub facing: Option<Heading>,
}

/// A closure, as an object or as a list of its fields.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClosureEntry {
    /// The cell.
    pub cell: Point,
    /// The first tick at which it is closed.
    pub from: f64,
    /// The last. With none, it stays closed.
    #[serde(default)]
    pub until: Option<f64>,
}

/// A plan, such as an earlier result. It needs one of the two.
#[derive(Clone, Debug, Deserialize)]
pub struct PlanEntry {
    /// The letters of each robot.
    pub actions: Option<Vec<String>>,
    /// The cell of each robot at each tick.
    pub paths: Option<Vec<Vec<Point>>>,
}

/// What a row says, and its line if it is in a file.
type Entry<T> = (Option<usize>, Result<T>);

fn entries<T: Copy>(rows: Vec<Row<T>>) -> Vec<Entry<T>> {
    rows.into_iter().map(|row| (Some(row.line()), row.value())).collect()
}

impl<T> Listing<T> {
    pub(super) fn source(&mut self) -> Option<&mut Source> {
        if let Self::Stored(source) = self { Some(source) } else { None }
    }

    pub(super) fn name(&self) -> Option<String> {
        if let Self::Stored(source) = self { source.name() } else { None }
    }

    /// Says that `error` lies in this input, and on this line.
    fn blame(&self, line: Option<usize>, error: Error) -> Error {
        let error = line.into_iter().fold(error, Error::at_line);
        self.name().into_iter().fold(error, Error::in_file)
    }
}

impl<Given> Listing<Vec<Given>> {
    /// The rows that `read` finds in a file, or what `convert` makes of each that is given.
    fn entries<T: Copy>(
        &self,
        files: &Resolver,
        read: impl FnOnce(&[u8]) -> Result<Vec<Row<T>>>,
        convert: impl Fn(&Given) -> Result<T>,
    ) -> Result<Vec<Entry<T>>> {
        match self {
            Self::Stored(source) => source.parse(files, read).map(entries),
            Self::Given(items) => Ok(items.iter().map(|item| (None, convert(item))).collect()),
        }
    }

    /// Puts each through `check`. An error tells the number of the `noun`, and its line.
    fn checked<T: Copy>(
        &self,
        entries: &[Entry<T>],
        noun: &str,
        mut check: impl FnMut(T) -> Result<()>,
    ) -> Result<Vec<T>> {
        let checked = |(number, (line, value)): (usize, &Entry<T>)| {
            (value.clone().and_then(|value| check(value).map(|()| value)))
                .map_err(|error| self.blame(*line, error.within(format_args!("{noun} {number}"))))
        };
        entries.iter().enumerate().map(checked).collect()
    }
}

impl Listing<Vec<RobotEntry>> {
    pub(super) fn robots(
        &self,
        request: &FleetRequest,
        site: &Site,
        files: &Resolver,
    ) -> Result<Vec<Robot>> {
        let convert = |robot: &RobotEntry| {
            let missing = || Error::invalid("it has no goal; give one, or give ").option("tasks");
            Ok(Robot::new(
                robot.pose(site)?,
                site.cell("the goal", robot.goal.ok_or_else(missing)?)?,
            ))
        };
        let entries = self.entries(files, |bytes| site.query_reader().robots(bytes), convert)?;
        self.placed(request, site, entries, |it| [("start", it.start.cell), ("goal", it.goal)])
    }

    pub(super) fn starts(
        &self,
        request: &FleetRequest,
        site: &Site,
        files: &Resolver,
    ) -> Result<Vec<Pose>> {
        let entries =
            self.entries(files, |it| site.query_reader().starts(it), |it| it.pose(site))?;
        self.placed(request, site, entries, |start| [("start", start.cell)])
    }

    /// The robots that the request takes, if each of their `ends` is open and no other's.
    fn placed<T: Copy, const N: usize>(
        &self,
        request: &FleetRequest,
        site: &Site,
        entries: Vec<Entry<T>>,
        ends: impl Fn(T) -> [(&'static str, Pos); N],
    ) -> Result<Vec<T>> {
        let entries = request.first_robots(entries).map_err(|error| self.blame(None, error))?;
        let robots = self.checked(&entries, "robot", |robot| {
            ends(robot)
                .iter()
                .try_for_each(|&(end, cell)| site.open(format_args!("the {end}"), cell))
        })?;
        for end in 0..N {
            if let Some((first, second, cell)) =
                first_repeat(robots.iter().map(|&it| ends(it)[end].1))
            {
                let (end, _) = ends(robots[first])[end];
                let cause =
                    format!("robots {first} and {second} have the same {end}, {}", site.name(cell));
                return Err(self.blame(entries[second].0, Error::invalid(cause)));
            }
        }
        Ok(robots)
    }
}

impl RobotEntry {
    fn pose(&self, site: &Site) -> Result<Pose> {
        Ok(Pose::new(site.cell("the start", self.start)?, self.facing.unwrap_or(Heading::E)))
    }
}

impl Listing<Vec<Point>> {
    pub(super) fn tasks(&self, site: &Site, files: &Resolver) -> Result<Vec<Pos>> {
        let convert = |&point: &Point| site.cell("the cell", point);
        let entries = self.entries(files, |bytes| site.query_reader().goals(bytes), convert)?;
        if entries.is_empty() {
            return Err(self.blame(None, Error::invalid("there are no tasks")));
        }
        self.checked(&entries, "task", |cell| site.open("the cell", cell))
    }
}

impl Listing<Vec<ClosureEntry>> {
    /// Gives a warning if there are none, since a failed export also leaves an empty file, or if one
    /// is on a wall, as when x and y are swapped.
    pub(super) fn close(
        &self,
        fleet: &mut Fleet,
        site: &Site,
        files: &Resolver,
    ) -> Result<Option<Error>> {
        let convert = |closure: &ClosureEntry| {
            Ok(Closure {
                cell: site.cell("the cell", closure.cell)?,
                from: count("from", closure.from).map_err(plainly)? as u64,
                until: count("until", closure.until.unwrap_or(f64::INFINITY)).map_err(plainly)?
                    as u64,
            })
        };
        let read = |bytes: &[u8]| match crate::formats::decode_text(bytes)?.trim() {
            "" => Ok(Vec::new()),
            _ => site.query_reader().closures(bytes),
        };
        let close = |Closure { cell, from, until }| {
            fleet.close(cell, from..=until).map_err(|error| site.reworded(error))
        };
        let closures = self.checked(&self.entries(files, read, convert)?, "closure", close)?;
        if let Some(wall) = closures.iter().find(|it| !site.grid().is_open(it.cell)) {
            let cause = format!("the closed cell {} is a wall anyway", site.name(wall.cell));
            return Ok(Some(self.blame(None, Error::invalid(cause))));
        }
        let file = self.name().filter(|_| closures.is_empty());
        Ok(file.map(|file| Error::invalid("it has no rows, so nothing is closed").in_file(file)))
    }
}

/// The fields of an entry are no options, so no binding is to spell them as such.
fn plainly(error: Error) -> Error {
    Error::invalid(error.spelled(str::to_owned))
}

impl Listing<PlanEntry> {
    pub(super) fn proposal(&self, site: &Site, files: &Resolver) -> Result<Proposal> {
        let reader = site.query_reader();
        let PlanEntry { actions, paths } = match self {
            Self::Stored(source) => return source.parse(files, |bytes| reader.plan(bytes)),
            Self::Given(plan) => plan,
        };
        let cell = |&Point(first, second): &Point| match site.notation() {
            Notation::RowColumn => reader.waypoint(second.0, first.0),
            _ => reader.waypoint(first.0, second.0),
        };
        let actions = each_robot(actions.as_deref(), |letters| read_actions(letters))?;
        let paths = each_robot(paths.as_deref(), |path| path.iter().map(cell).collect())?;
        Proposal::new(actions, paths)
            .ok_or_else(|| Error::invalid("the plan has neither actions nor paths"))
    }

    /// Makes its robots fixed ones of `fleet`.
    pub(super) fn avoid(&self, fleet: &mut Fleet, site: &Site, files: &Resolver) -> Result<()> {
        let plan = self.proposal(site, files)?;
        let Some(paths) = plan.paths() else {
            let cause = "this plan does not say where its robots are; save it with ";
            return Err(self.blame(None, Error::invalid(cause).option("paths")));
        };
        let fixed = each_robot(Some(paths), |path| fleet.keep_clear_of(path.iter().copied()));
        fixed.map(drop).map_err(|error| self.blame(None, site.reworded(error)))
    }
}

fn each_robot<Item, T>(
    items: Option<&[Item]>,
    mut convert: impl FnMut(&Item) -> Result<T>,
) -> Result<Option<Vec<T>>> {
    let convert =
        |(robot, item)| convert(item).map_err(|it| it.within(format_args!("robot {robot}")));
    items.map(|items| items.iter().enumerate().map(convert).collect()).transpose()
}
