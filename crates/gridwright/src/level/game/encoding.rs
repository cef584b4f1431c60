//! Chooses what a world holds, and where. What can make no difference to any play is left out, since
//! each bit doubles the states.

use super::{Bit, CellBits, Detail, FIRST_KEY, Game, KeyUse, put};
use crate::level::Goal;
use crate::level::layout::{Cell, Ground, Item, Level};
use crate::level::mechanics::Name;
use crate::level::terms::Terms;

impl<'a> Game<'a> {
    pub(in crate::level) fn new(level: &'a Level, terms: &'a Terms, detail: Detail) -> Self {
        let mechanics = &level.mechanics;
        let items = || {
            level
                .special_cells()
                .flat_map(|at| level.tile(at).items.iter().zip(std::iter::repeat(at)))
        };
        let cells_of = |is_it: fn(&Item) -> bool| {
            Vec::from_iter(items().filter(|it| is_it(it.0)).map(|it| it.1))
        };
        let blocks = cells_of(|item| matches!(item, Item::Block(_)));
        // A block is stopped by whatever has not been picked up or opened.
        let tracks_all = detail == Detail::All || !blocks.is_empty();
        let compared =
            Vec::from_iter(mechanics.conditions.iter().flat_map(|it| it.condition.comparisons()));
        let is_compared = |name| compared.iter().any(|it| *it.0 == name);
        let mut game = Self {
            level,
            terms,
            detail,
            key_uses: match detail {
                Detail::All => vec![KeyUse::Counted; terms.held.len()],
                _ => key_uses(level, terms, &compared),
            },
            counts_treasures: detail != Detail::NoTreasures
                && (matches!(terms.goal, Goal::Treasures | Goal::TreasuresThenExit)
                    || is_compared(Name::Treasures)
                    || is_compared(Name::AllTreasures)),
            taken: CellBits::default(),
            changed: CellBits::default(),
            switches: Vec::new(),
            plates: vec![Vec::new(); mechanics.plates.len()],
            targets: cells_of(|item| matches!(item, Item::Target(_))),
            treasures: cells_of(|item| matches!(item, Item::Treasure(_))),
            keys_to_find: cells_of(|item| matches!(item, Item::Key(_))).len() as u32,
            first_block: 0,
            at_start: Vec::new(),
        };
        game.targets.dedup();
        let mut next_bit = 32 * (FIRST_KEY + level.key_names.len()) as Bit;
        let mut new_bits = |count| {
            next_bit += count;
            next_bit - count
        };
        for cell in level.special_cells() {
            if level.tile(cell).items.iter().any(|item| game.is_taken_once(item, tracks_all)) {
                game.taken.insert(cell, new_bits(1));
            }
        }
        for cell in level.special_cells() {
            let bit = match level.ground(cell) {
                Ground::Door { key, built } => {
                    let first = built.map_or(cell, |door| level.doors[door][0]);
                    // Such a door is as good as open while its key is held.
                    let follows_key = key.is_some_and(|key| game.key_uses[key] == KeyUse::Held);
                    if follows_key
                        && !tracks_all
                        && mechanics.gravity.is_none()
                        && level.buttons.is_empty()
                    {
                        continue;
                    }
                    game.changed.get(&first).copied().unwrap_or_else(|| new_bits(1))
                }
                Ground::Pit if !blocks.is_empty() => new_bits(1),
                Ground::Crumble => new_bits(2),
                _ => continue,
            };
            game.changed.insert(cell, bit);
        }
        let matters = |signal| detail == Detail::All || is_compared(Name::Switch(signal));
        game.switches =
            (0..mechanics.switches.len()).map(|it| matters(it).then(|| new_bits(1))).collect();
        for (item, cell) in items() {
            if let Item::Plate { signal, .. } = *item {
                game.plates[signal].push(cell);
            }
        }
        game.first_block = next_bit.div_ceil(32) as usize;
        game.at_start = game.world_at_start(blocks);
        game
    }

    fn is_taken_once(&self, item: &Item, tracks_all: bool) -> bool {
        match *item {
            Item::Key(key) => {
                tracks_all || self.terms.goal == Goal::Keys || self.key_uses[key] == KeyUse::Counted
            }
            Item::Treasure(_) => tracks_all || self.counts_treasures,
            Item::Removal(_) => true,
            _ => false,
        }
    }

    fn world_at_start(&self, blocks: Vec<Cell>) -> Vec<u32> {
        let mut world = vec![0; self.first_block];
        for (key, &count) in self.terms.held.iter().enumerate() {
            self.add_keys(&mut world, key, count);
        }
        for (bit, (_, is_on)) in self.switches.iter().zip(&self.level.mechanics.switches) {
            bit.iter().for_each(|&bit| put(&mut world, bit, *is_on));
        }
        world.extend(blocks);
        world
    }
}

fn key_uses(level: &Level, terms: &Terms, compared: &[(&Name, u32)]) -> Vec<KeyUse> {
    let (mut needed, mut may_be_lost) = (vec![0; terms.held.len()], vec![false; terms.held.len()]);
    let mut need = |key: usize, count: u32| needed[key] = count.max(needed[key]);
    for tile in level.special_cells().map(|cell| level.tile(cell)) {
        if let Ground::Door { key: Some(key), built } = tile.ground {
            need(key, level.mechanics.door_cost(built));
            may_be_lost[key] |= terms.is_spent[key];
        }
        for item in &tile.items {
            if let Item::Removal(key) = *item {
                may_be_lost[key] = true;
            }
        }
    }
    for &(name, least) in compared {
        if let Name::Key(key) = *name {
            need(key, least);
        }
    }
    level.mechanics.jumps_with_keys.iter().for_each(|&(key, _)| need(key, 1));
    let key_use = |use_and_loss| match use_and_loss {
        (0, _) => KeyUse::None,
        (1, false) => KeyUse::Held,
        _ => KeyUse::Counted,
    };
    needed.into_iter().zip(may_be_lost).map(key_use).collect()
}
