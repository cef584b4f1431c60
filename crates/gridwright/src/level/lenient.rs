//! The spheres of a level with mechanics: all that could be reached if nothing ever went wrong.
//!
//! No key is spent, blocks give way and fill every pit, ice is floor, and a gate or an exit is open or
//! shut as suits the player, once enough has been found for its condition to hold. So what lies in no
//! sphere is reached by no play.

use std::collections::VecDeque;

use super::gravity::{Air, Footing, Stance, Stances};
use super::layout::{Cell, Ground, Item, Level};
use super::mechanics::Name;
use super::movement::Place;
use crate::{Error, Heading, Interrupt, Result};

const STANCES_BETWEEN_POLLS: usize = 1 << 16;
/// A bit is kept for each.
const MAX_STANCES: usize = 1 << 30;

/// What has been found in the spheres before this one.
#[derive(Clone, PartialEq)]
struct Found {
    keys: Vec<u32>,
    switches: Vec<bool>,
    plates: Vec<bool>,
    /// By built door, whether a button has opened it.
    doors: Vec<bool>,
    treasures: u32,
}

struct LenientFlood<'a> {
    level: &'a Level,
    stances: Stances,
    has_blocks: bool,
    found: Found,
    is_seen: Vec<u64>,
    /// By place in a side view, the most of a jump that has been left there. A stance with less can
    /// be passed over, so a great jump costs little more than a small one.
    best_air: Vec<Air>,
    queue: VecDeque<Stance>,
    /// Those from which some step was refused.
    waiting: Vec<Stance>,
}

/// Lowers `by_cell` to the sphere of each cell that has one.
pub(super) fn flood(
    level: &Level,
    held: &[u32],
    interrupt: &Interrupt,
    by_cell: &mut [u32],
) -> Result<()> {
    let stances = Stances::of(level).filter(|it| it.count <= MAX_STANCES).ok_or_else(|| {
        Error::too_large(format!("the cells of a side view, times the height and the length of its greatest jump, are limited to {MAX_STANCES}"))
    })?;
    let (mechanics, is_block) = (&level.mechanics, |item: &Item| matches!(item, Item::Block(_)));
    let has_blocks = level.special_cells().any(|cell| level.tile(cell).items.iter().any(is_block));
    let mut next = Found {
        keys: held.to_vec(),
        switches: mechanics.switches.iter().map(|it| it.1).collect(),
        plates: vec![has_blocks; mechanics.plates.len()],
        doors: vec![false; level.doors.len()],
        treasures: 0,
    };
    let (is_seen, found) = (vec![0; stances.count.div_ceil(64)], next.clone());
    let mut flood = LenientFlood {
        level,
        stances,
        has_blocks,
        found,
        is_seen,
        best_air: vec![Air::default(); mechanics.gravity.map_or(0, |_| level.place_count())],
        queue: VecDeque::new(),
        waiting: Vec::new(),
    };
    flood.offer(Stance::on(level.start_place()));
    let mut count = 0;
    for sphere in 0.. {
        while let Some(stance) = flood.queue.pop_front() {
            count += 1;
            if count % STANCES_BETWEEN_POLLS == 0 {
                interrupt.check()?;
            }
            if let Some(cell) =
                level.cell_of(stance.place).filter(|&it| by_cell[it as usize] > sphere)
            {
                by_cell[cell as usize] = sphere;
                next.add(level, cell);
            }
            if !flood.is_outdone(stance) {
                flood.leave(stance);
            }
        }
        if next == flood.found {
            break;
        }
        let jump = |found: &Found| mechanics.jump(|key| found.keys[key] > 0);
        if jump(&next) == jump(&flood.found) {
            flood.queue.extend(flood.waiting.drain(..));
        } else {
            // Every place to stand has new jumps.
            flood.is_seen.fill(0);
            flood.best_air.fill(Air::default());
            flood.waiting.clear();
            flood.offer(Stance::on(level.start_place()));
        }
        flood.found.clone_from(&next);
    }
    Ok(())
}

impl Found {
    fn add(&mut self, level: &Level, cell: Cell) {
        for item in &level.tile(cell).items {
            match *item {
                Item::Key(key) => self.keys[key] += 1,
                Item::Treasure(_) => self.treasures += 1,
                Item::Switch { signal, .. } => self.switches[signal] = true,
                Item::Plate { signal, .. } => self.plates[signal] = true,
                Item::Button(id) => {
                    level.buttons[id].doors.iter().for_each(|&it| self.doors[it] = true)
                }
                Item::Removal(_) | Item::Block(_) | Item::Target(_) => {}
            }
        }
    }

    fn most(&self, name: Name) -> u32 {
        match name {
            Name::Key(key) => self.keys[key],
            Name::Switch(signal) => self.switches[signal].into(),
            Name::Plate(signal) => self.plates[signal].into(),
            Name::Treasures => self.treasures,
            Name::AllTreasures | Name::AllTargets => 1,
        }
    }
}

impl LenientFlood<'_> {
    #[inline]
    fn offer(&mut self, stance: Stance) {
        if self.is_outdone(stance) {
            return;
        }
        if let Some(best) = self.best_air.get_mut(stance.place as usize) {
            *best = std::cmp::max_by_key(*best, stance.air, |air| air.total());
        }
        let index = self.stances.index(stance) as usize;
        if self.is_seen[index / 64] >> (index % 64) & 1 == 0 {
            self.is_seen[index / 64] |= 1 << (index % 64);
            self.queue.push_back(stance);
        }
    }

    #[inline]
    fn is_outdone(&self, Stance { place, air }: Stance) -> bool {
        self.best_air.get(place as usize).is_some_and(|&best| best != air && best.covers(air))
    }

    fn leave(&mut self, from: Stance) {
        let (level, mut waits) = (self.level, false);
        let jump = level.mechanics.jump(|key| self.found.keys[key] > 0);
        let mut step = |place, air| match self.may_enter(place) {
            true => self.offer(Stance { place, air }),
            false => waits = true,
        };
        match (level.ground_of(from.place), level.cell_of(from.place) == Some(from.place)) {
            (Ground::Exit, _) if !level.mechanics.can_walk_over(from.place) => {}
            (_, false) => level.steps_from(from.place, |place| step(place, Air::default())),
            (ground, true) => {
                let footing =
                    |is_shut| level.footing(from.place, |it| level.ground(it), |_| is_shut);
                let footings = jump.map_or([Footing::Ground; 2], |_| [true, false].map(footing));
                for heading in Heading::FOUR {
                    let Some(place) = level.step(level.pos(from.place), ground, heading) else {
                        continue;
                    };
                    for &footing in &footings[..1 + usize::from(footings[0] != footings[1])] {
                        let air = jump
                            .map_or(Some(from.air), |jump| from.air.after(heading, footing, jump));
                        // A teleporter ends a jump.
                        let air = air.map(|air| {
                            if level.cell_of(place) == Some(place) { air } else { Air::default() }
                        });
                        air.into_iter().for_each(|air| step(place, air));
                    }
                }
            }
        }
        if waits {
            self.waiting.push(from);
        }
    }

    #[inline]
    fn may_enter(&self, place: Place) -> bool {
        let (level, found) = (self.level, &self.found);
        let may_hold = || {
            level
                .condition_at(place)
                .is_none_or(|it| it.condition.may_be(true, &|&name| found.most(name)))
        };
        match level.ground_of(place) {
            Ground::Hazard => false,
            Ground::Pit => self.has_blocks,
            Ground::Door { key, built } => {
                built.is_some_and(|door| found.doors[door])
                    || key.is_some_and(|key| found.keys[key] >= level.mechanics.door_cost(built))
            }
            Ground::Exit => may_hold() || level.mechanics.can_walk_over(place),
            Ground::Gate { .. } => may_hold(),
            _ => true,
        }
    }
}
