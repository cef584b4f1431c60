//! The question put to a level, and the order in which it is answered.

use std::collections::BTreeSet;
use std::time::Duration;

use super::budget::Limits;
use super::builder::take_touching;
use super::loss::Loss;
use super::plays::Plays;
use super::report::{Outline, Wants};
use super::spheres::Spheres;
use super::terms::{Settings, Terms};
use super::{Goal, Level, Report, Thing, ThingKind, Treasures, Verdict};
use crate::{Clock, Error, IS_WASM, Interrupt, Result};

/// As many as 4,096 × 4,096. A check keeps some words for each cell, and more for each thing.
const MAX_CELLS: usize = 1 << 24;
const MAX_THINGS: usize = 1 << 21;
const DEFAULT_BYTES: usize = 1 << 30;
/// States are numbered in 32 bits, and each counts for 16 bytes or more.
const MAX_BYTES: usize = if IS_WASM { 2 << 30 } else { 16usize.saturating_mul(u32::MAX as usize) };

/// Asks whether levels can be finished, and whether a player can get stuck in them.
///
/// By default the player holds no keys and doors spend none, there is no time limit, and the search may
/// use 1 GiB. What a level's rules file says of keys and of the goal is added to what is set here.
///
/// ```
/// use gridwright::level::{Check, Level, Verdict};
///
/// let level: Level = "$A@aA>".parse()?;
/// let report = Check::new().consume_all().run(&level)?;
/// assert_eq!(report.verdict(), Verdict::SoftLock);
/// assert_eq!(report.witness().unwrap().choices()[0].at().x, 1);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Check {
    settings: Settings,
    wants: Wants,
    time_limit: Option<Duration>,
    clock: Clock,
    memory_limit: Option<usize>,
    interrupt: Interrupt,
}

impl Check {
    /// A check with the defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds keys that the player starts with: letters such as `aab` or `c z`, or names such as
    /// `brass,iron`. A name that a level does not use is passed over, and the report says so.
    #[must_use]
    pub fn holding(mut self, keys: &str) -> Self {
        self.settings.holding.push(keys.to_owned());
        self
    }

    /// Adds keys that a door spends when it opens, written as for [`holding`](Self::holding).
    ///
    /// `all`, in any letter case, is every key, unless the level has a key of that very name, or
    /// one for each of its letters.
    #[must_use]
    pub fn consume(mut self, keys: &str) -> Self {
        self.settings.consume.push(keys.to_owned());
        self
    }

    /// Makes every door spend its key.
    #[must_use]
    pub fn consume_all(mut self) -> Self {
        self.settings.consume_all = true;
        self
    }

    /// Whether the player needs every treasure before an exit can be entered.
    #[must_use]
    pub fn collect_all(mut self, collect_all: bool) -> Self {
        self.settings.collect_all = collect_all;
        self
    }

    /// Whether to find a shortest walk that meets the goal. That can take far longer than the verdict.
    #[must_use]
    pub fn tour(mut self, tour: bool) -> Self {
        self.wants.tour = tour;
        self
    }

    /// Whether to ask only if the goal can be met, as for a puzzle with undo. The report then has a
    /// [`solution`](Report::solution), and says nothing of soft locks.
    #[must_use]
    pub fn finishable(mut self, finishable: bool) -> Self {
        self.wants.solution = finishable;
        self
    }

    /// How long the search of one level may take.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// The clock that the time limit goes by, in place of the system's.
    #[must_use]
    pub fn clock(mut self, clock: Clock) -> Self {
        self.clock = clock;
        self
    }

    /// How many bytes the search of one level may fill with states. On WebAssembly, more than
    /// 2 GiB counts as that.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// Lets `interrupt` stop a check.
    #[must_use]
    pub fn interrupt(mut self, interrupt: Interrupt) -> Self {
        self.interrupt = interrupt;
        self
    }

    /// Checks one level. Running out of time or memory is no error, but [`Verdict::Undecided`].
    pub fn run(&self, level: &Level) -> Result<Report> {
        let limits = self.limits();
        let (things, mut report) = self.begin(level)?;
        if level.mechanics.are_used {
            super::explicit::judge(level, &things, &limits, &mut report)?;
            return Ok(report);
        }
        if report.proved != Verdict::Safe || self.wants.tour || self.wants.solution {
            Plays::new(level, &things, &report, limits).judge(&mut report)?;
        }
        Ok(report)
    }

    /// With the time counted from now.
    pub(super) fn limits(&self) -> Limits {
        Limits {
            clock: self.clock.clone(),
            deadline: self.time_limit.and_then(|limit| self.clock.now().checked_add(limit)),
            bytes: self.memory_limit.unwrap_or(DEFAULT_BYTES).min(MAX_BYTES),
            interrupt: self.interrupt.clone(),
        }
    }

    /// The things of a level that is not too large, and a report that has had no search.
    pub(super) fn begin(&self, level: &Level) -> Result<(Vec<Thing>, Report)> {
        if level.codes.len() > MAX_CELLS || level.special_cells().count() > MAX_THINGS {
            return Err(Error::too_large(format!(
                "a level to check is limited to {MAX_CELLS} cells, of which {MAX_THINGS} may hold more than wall or floor"
            )));
        }
        let things = level.things();
        let report = self.survey(level, &things)?;
        Ok((things, report))
    }

    /// All that the spheres show. A goal outside them cannot be met; one inside them can always be met
    /// if nothing that a player does is for good.
    fn survey(&self, level: &Level, things: &[Thing]) -> Result<Report> {
        let terms = Terms::new(level, things, &self.settings)?;
        let by_cell = Spheres::new(level, &terms.held, &self.interrupt)?;
        let (mut spheres, mut out_of_reach) = (Vec::<Vec<Thing>>::new(), Vec::new());
        for thing in things {
            use ThingKind::{Button, Exit, Key, Plate, Switch, Treasure};
            match by_cell.of_thing(thing) {
                _ if !matches!(thing.kind, Key | Button | Switch | Plate | Treasure | Exit) => {}
                Some(sphere) => {
                    spheres.resize_with(spheres.len().max(sphere + 1), Vec::new);
                    spheres[sphere].push(thing.clone());
                }
                None => out_of_reach.push(thing.clone()),
            }
        }
        drop_far_side_of_exits(&spheres, &mut out_of_reach);
        let reached = |kind| spheres.iter().flatten().filter(|thing| thing.kind == kind).count();
        let lost = |kind| out_of_reach.iter().filter(|thing| thing.kind == kind).count();
        let is_in_spheres = match terms.goal {
            Goal::Exit => reached(ThingKind::Exit) > 0,
            Goal::TreasuresThenExit => {
                reached(ThingKind::Exit) > 0 && lost(ThingKind::Treasure) == 0
            }
            Goal::Treasures => lost(ThingKind::Treasure) == 0,
            Goal::Keys => lost(ThingKind::Key) == 0,
            Goal::Targets => true,
        };
        let reachable = reached(ThingKind::Treasure);
        let treasures =
            Treasures { reachable, total: reachable + lost(ThingKind::Treasure), is_exact: true };
        let outline = outline(level, things, &terms);
        let (proved, is_finishable) = match (is_in_spheres, outline.has_choices()) {
            (false, _) => (Verdict::Unfinishable, Some(false)),
            (true, false) => (Verdict::Safe, Some(true)),
            (true, true) => (Verdict::Undecided, None),
        };
        Ok(Report {
            proved,
            is_finishable,
            terms,
            treasures,
            spheres,
            out_of_reach,
            witness: None,
            loss: Loss::default(),
            wants: self.wants,
            solution: None,
            tour: None,
            lacks_tour: false,
            ran_out_of: None,
            outline,
        })
    }
}

/// An exit ends the play, so a wide one hides most of its own cells. They are not worth a mention.
fn drop_far_side_of_exits(spheres: &[Vec<Thing>], out_of_reach: &mut Vec<Thing>) {
    let is_exit = |thing: &&Thing| thing.kind == ThingKind::Exit;
    let reached = || spheres.iter().flatten().filter(is_exit);
    let mut apart = reached().chain(out_of_reach.iter().filter(is_exit)).map(Thing::at).collect();
    reached().for_each(|exit| _ = take_touching(&mut apart, exit.at));
    out_of_reach.retain(|thing| !is_exit(&thing) || apart.contains(&thing.at));
}

fn outline(level: &Level, things: &[Thing], terms: &Terms) -> Outline {
    let of_kind = |kind| things.iter().filter(move |thing| thing.kind == kind);
    let door_keys: BTreeSet<_> = of_kind(ThingKind::Door).filter_map(Thing::key).collect();
    let keys = level.key_names.iter().zip(&terms.is_spent);
    let used = keys.filter(|(name, _)| door_keys.contains(&***name));
    let (spent, kept): (Vec<_>, Vec<_>) = used.partition(|(_, is_spent)| **is_spent);
    Outline {
        start: level.start(),
        key_names: level.key_names.clone(),
        spent_keys: spent.into_iter().map(|(name, _)| name.clone()).collect(),
        keeps_keys: !kept.is_empty(),
        exits: of_kind(ThingKind::Exit).count(),
        has_one_way: of_kind(ThingKind::OneWay).next().is_some(),
        has_teleporters: !level.teleporters.is_empty(),
        has_mechanics: level.mechanics.are_used,
        is_lettered: level.is_lettered,
        kinds: things.iter().map(Thing::kind).collect(),
        jumps: level.mechanics.gravity.map_or(Vec::new(), |own| {
            let of_keys = level.mechanics.jumps_with_keys.iter();
            let named = of_keys.map(|&(key, jump)| (level.key_names[key].clone(), jump));
            [("".into(), own)].into_iter().chain(named).collect()
        }),
        rooms: level.rooms.clone(),
        #[cfg(feature = "render")]
        fingerprint: level.fingerprint(things),
    }
}
