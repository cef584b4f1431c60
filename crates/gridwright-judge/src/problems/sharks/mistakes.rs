//! The known mistakes on the sharks problem, each in its many forms.

use super::LAST_TICK;
use super::model::{Meeting, Retreat, Rules};
use crate::problems::board::{DOWN, LEFT, RIGHT, UP};
use crate::problems::{Mistake, Model};

const CAP: Mistake = Mistake::new(
    "The cap of 1,000 seconds is off by one",
    "A run that ends at second 1000 prints 1000, and one that ends at 1001 prints -1.",
);
const SCENT_AGE: Mistake = Mistake::new(
    "Scent is aged at the wrong moment",
    "Move every shark, then age the old scents, then lay the new ones at full strength.",
);
const NOT_SIMULTANEOUS: Mistake = Mistake::new(
    "The sharks do not move at the same time",
    "A later shark smells where an earlier one has just gone. Choose all moves before laying scent.",
);
const NO_FIRST_SCENT: Mistake = Mistake::new(
    "No scent is laid at the start",
    "Each shark marks its cell before the first move.",
);
const NOT_RENEWED: Mistake = Mistake::new(
    "A shark does not renew its own scent",
    "A shark that comes back to a cell marks it at full strength again.",
);
const NEVER_FADES: Mistake =
    Mistake::new("Scent never goes away", "When a scent's time reaches zero, clear its owner too.");
const RETREAT: Mistake = Mistake::new(
    "The move back onto a shark's own scent is chosen wrongly",
    "Only when no neighbour is free, take the most preferred one with the shark's own scent.",
);
const HEADING: Mistake = Mistake::new(
    "The heading is not updated",
    "Every move sets the heading, a move back onto the shark's own scent too.",
);
const WRONG_SURVIVOR: Mistake = Mistake::new(
    "The wrong sharks leave when they meet",
    "On every cell the lowest number stays, and all the others leave and are counted.",
);
const LOSER_LINGERS: Mistake = Mistake::new(
    "A shark that leaves changes the cell that it lost",
    "The cell takes the scent and the heading of the shark that stays.",
);
const LOSER_SCENT: Mistake =
    Mistake::new("A shark's scents leave with it", "They stay, and fade at the usual pace.");
const COMPASS: Mistake =
    Mistake::new("The headings are in the wrong order", "1 is up, 2 down, 3 left and 4 right.");
const CLOCK: Mistake =
    Mistake::new("The seconds are off by one", "The first move happens at second 1.");

pub fn models() -> Vec<Model<Rules>> {
    use Meeting::*;
    use Retreat::*;
    let right = Rules::default();
    let meeting = |meeting| Rules { meeting, ..right };
    let ages = [[-1, -1], [0, -1], [-1, 0], [1, 1], [1, 0], [0, 1]];
    let retreats = [LeastPreferred, InPlainOrder, StraightBack, AnyScent, Stays, EvenWhenFree];
    let compasses = [
        [UP, RIGHT, DOWN, LEFT],
        [UP, DOWN, RIGHT, LEFT],
        [DOWN, UP, LEFT, RIGHT],
        [LEFT, RIGHT, UP, DOWN],
    ];

    let mistakes = [
        CAP.made_by([LAST_TICK - 1, LAST_TICK + 1].map(|last_tick| Rules { last_tick, ..right })),
        SCENT_AGE.made_by(ages.map(|extra_scent| Rules { extra_scent, ..right })),
        NOT_SIMULTANEOUS.made_by([Rules { marks_at_once: true, ..right }]),
        NO_FIRST_SCENT.made_by([Rules { marks_start: false, ..right }]),
        NOT_RENEWED.made_by([Rules { renews_scent: false, ..right }]),
        NEVER_FADES.made_by([Rules { scent_fades: false, ..right }]),
        RETREAT.made_by(retreats.map(|retreat| Rules { retreat, ..right })),
        HEADING.made_by([true, false].map(|it| Rules {
            turns_when_free: it,
            turns_in_retreat: false,
            ..right
        })),
        WRONG_SURVIVOR.made_by([HighestStays, CountsOneLoser, OnlyFirstBites].map(meeting)),
        LOSER_LINGERS.made_by([LoserMarks, LoserSteers].map(meeting)),
        LOSER_SCENT.made_by([meeting(LoserScentVanishes)]),
        COMPASS.made_by(compasses.map(|compass| Rules { compass, ..right })),
        CLOCK.made_by([-1, 1].map(|extra_ticks| Rules { extra_ticks, ..right })),
    ];
    mistakes.into_iter().flatten().collect()
}
