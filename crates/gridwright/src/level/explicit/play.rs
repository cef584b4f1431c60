//! Some moves from the start, as a walk and as what a player would say that they did.

use crate::Heading;
use crate::level::game::{Event, Game, Move, Turn};
use crate::level::gravity::Stance;
use crate::level::layout::{Cell, Ground, Item};
use crate::level::report::Deed;
use crate::level::{Thing, ThingKind, Walk};

pub(super) struct Play {
    pub(super) walk: Walk,
    pub(super) end: (Turn, Stance),
    pub(super) choices: Vec<Thing>,
    pub(super) deeds: Vec<Deed>,
}

impl Play {
    /// `chosen` are the places in `moves`, in order, of those that are to be described.
    pub(super) fn new(game: &Game<'_>, moves: &[Move], chosen: &[usize]) -> Self {
        let (level, (mut turn, mut stance)) = (game.level, game.start());
        let (mut path, mut choices, mut deeds) =
            (vec![level.start()], Vec::new(), Vec::<Deed>::new());
        let (mut stood_at, mut landed) = (stance.place, 0);
        for (index, &step) in moves.iter().enumerate() {
            let from = stance;
            stance = game.make(&mut turn, from, step).expect("the search has made this move");
            if chosen.binary_search(&index).is_ok() {
                choices.push(subject(game, &turn, [from, stance], stood_at));
                deeds.push(Deed { step: path.len(), heading: step.heading, landing: None });
            }
            path.extend(turn.steps().map(|cell| cell.map(|cell| level.pos(cell))));
            if game.is_at_rest(&turn.world, stance) {
                stood_at = stance.place;
                deeds[landed..].iter_mut().for_each(|deed| deed.landing = path[path.len() - 1]);
                landed = deeds.len();
            }
        }
        Self { walk: Walk(path), end: (turn, stance), choices, deeds }
    }

    /// The same for steps that are known by their headings alone.
    pub(super) fn of_headings(game: &Game<'_>, headings: &[Heading], chosen: &[usize]) -> Self {
        let (mut turn, mut stance) = game.start();
        let moves = headings.iter().map(|&heading| {
            let mut found = None;
            game.moves(&turn.world, stance, |step| {
                found = found.or((step.heading == heading).then_some(step))
            });
            let step = found.expect("the search has made this move");
            stance = game.make(&mut turn, stance, step).expect("the search has made this move");
            step
        });
        Self::new(game, &Vec::from_iter(moves), chosen)
    }
}

/// What it is about a move that may not be undone. The player was last at rest in `stood_at`.
fn subject(game: &Game<'_>, turn: &Turn, [from, to]: [Stance; 2], stood_at: Cell) -> Thing {
    let (level, entered) = (game.level, Vec::from_iter(turn.steps().flatten()));
    let left = level.cell_of(from.place);
    let item = |cell: Cell, is_it: fn(&Item) -> bool| {
        Some(level.item_thing(cell, level.tile(cell).items.iter().find(|item| is_it(item))?))
    };
    let ground = |cells: &[Cell], is_it: fn(Ground) -> bool| {
        level.ground_thing(*cells.iter().find(|&&cell| is_it(game.ground(&turn.world, cell)))?)
    };
    let unnamed = |kind, cell| Some(Thing::unnamed(kind, level.pos(cell)));
    let pickup = |cell| item(cell, |it| matches!(it, Item::Key(_) | Item::Treasure(_)));
    let weighty = turn.events.iter().find_map(|event| match *event {
        Event::BlockMoves { from, .. } => unnamed(ThingKind::Block, from),
        Event::Unlocks(door) if game.spends_keys(door) => level.ground_thing(door),
        Event::Takes(cell) => item(cell, |it| matches!(it, Item::Removal(_))).and(pickup(cell)),
        Event::Flips(cell) => item(cell, |it| matches!(it, Item::Switch { .. })),
        _ => None,
    });
    let is_in_air = !game.is_at_rest(&turn.world, to);
    let slight = turn.events.iter().find_map(|event| match *event {
        Event::Crumbles(cell) => level.ground_thing(cell),
        // Whatever lies on the way, it is the fall or the ride that cannot be undone.
        _ if is_in_air || level.is_forced(to.place) => None,
        Event::Unlocks(cell) => level.ground_thing(cell),
        Event::Takes(cell) => pickup(cell),
        Event::Opens { button, .. } => unnamed(ThingKind::Button, button),
        _ => None,
    });
    let touched = Vec::from_iter(left.into_iter().chain(entered.iter().copied()));
    let leaves_ledge = level.mechanics.gravity.is_some()
        && (is_in_air || stood_at != from.place || level.pos(stood_at).y != level.pos(to.place).y);
    weighty
        .or_else(|| ground(&entered, |it| matches!(it, Ground::Teleporter(_))))
        .or_else(|| ground(&entered, |it| it == Ground::Ice))
        .or(slight)
        .or_else(|| ground(&touched, |it| matches!(it, Ground::OneWay(_) | Ground::Gate { .. })))
        .or_else(|| leaves_ledge.then(|| unnamed(ThingKind::Ledge, stood_at))?)
        .or_else(|| ground(&entered, |it| it == Ground::Crumble))
        .or_else(|| item(left?, |it| matches!(it, Item::Plate { .. })))
        .or_else(|| unnamed(ThingKind::Floor, *touched.last()?))
        .expect("a move leaves a cell or enters one")
}
