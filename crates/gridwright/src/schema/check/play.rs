//! A level that is played with the arrow keys.

#![cfg(feature = "render")]

use std::collections::BTreeMap;

use serde::Serialize;

use crate::formats::quoted;
use crate::level::{Check, Level, Moment, Playthrough, Press, Progress, Standing};
use crate::render::Picture;
use crate::schema::{Notation, Point, Reply, to_json};
use crate::{Error, Heading, Result};

/// A level that is kept for playing, with what searches have shown of its latest play.
///
/// Each call takes all the `moves` from the start, as the letters `N`, `E`, `S` and `W`.
///
/// - From outside, a letter enters by the nearest cell that it can, and `3,0S` names the cell.
/// - In the air each letter is one cell of the jump or the fall, and time stands still between them.
///   One that can do nothing else there is taken for `S`.
/// - Any other letter that is impossible or deadly, or comes after a win, changes nothing.
///
/// | JSON field | Content |
/// | --- | --- |
/// | `moves` | Those that were made, as they were taken. Given again, none is refused |
/// | `refused` | The places among the given moves, from 0, of those that changed nothing |
/// | `possible` | A list of the moves that can be made next |
/// | `at` | `[x, y]`, or `null` outside |
/// | `steps` | The cells entered. A slide or a teleport is one move of several steps |
/// | `is_at_rest` | False in the air |
/// | `keys` | How many are held, by name |
/// | `treasures` | `collected` and `total` |
/// | `goal`, `has_won` | The goal as `check` names it, and whether it is met |
/// | `outcome` | `not_lost`, `lost`, `falling` or `undecided`, or `null` if only a search could tell |
/// | `lost_at` | For `lost` and `falling`, the first `move` after which the goal cannot be met, counted from 1, and its first `step`. Both are 0 in an unfinishable level |
/// | `lost_by` | The same for a move by which it was lost, while the first is not known |
///
/// `falling` is a jump that cannot win, but has not landed. It is lost if it lands, and else deadly.
pub struct LevelPlay(Playthrough);

#[derive(Serialize)]
struct PlayResult<'a> {
    moves: String,
    refused: &'a [usize],
    possible: Vec<String>,
    at: Option<Point>,
    steps: usize,
    is_at_rest: bool,
    keys: BTreeMap<&'a str, u32>,
    treasures: TreasuresHeld,
    goal: String,
    has_won: bool,
    outcome: Option<&'static str>,
    lost_at: Option<MomentResult>,
    lost_by: Option<MomentResult>,
}

#[derive(Serialize)]
struct TreasuresHeld {
    collected: usize,
    total: usize,
}

#[derive(Serialize)]
struct MomentResult {
    r#move: usize,
    step: usize,
}

impl LevelPlay {
    /// `check` gives the terms of play, and the budget of each [`judge`](Self::judge).
    pub fn new(level: Level, check: Check) -> Result<Self> {
        Playthrough::new(level, check).map(Self)
    }

    /// Those that `check` would give of the level itself.
    pub(in crate::schema) fn warnings(&self, of_file: &[String]) -> Vec<String> {
        super::warnings_of(&self.0.survey, of_file)
    }

    /// Plays `moves`, and does not search. With none, the picture is of the level alone.
    pub fn play(&mut self, moves: &str, draws: bool) -> Result<Reply> {
        let progress = self.0.play(&read_moves(moves)?);
        Ok(self.reply(&progress, None, draws))
    }

    /// Plays `moves`, and searches for the one that lost the game.
    pub fn judge(&mut self, moves: &str, draws: bool) -> Result<Reply> {
        let progress = self.0.play(&read_moves(moves)?);
        self.0.search()?;
        Ok(self.reply(&progress, Some("undecided"), draws))
    }

    fn reply(&self, progress: &Progress, if_unknown: Option<&'static str>, draws: bool) -> Reply {
        let (outcome, lost_at, lost_by) = match self.0.standing(progress) {
            Standing::NotLost => (Some("not_lost"), None, None),
            Standing::Lost(at) => (Some("lost"), Some(at), None),
            Standing::Falling(at) => (Some("falling"), Some(at), None),
            Standing::Unknown(by) => (if_unknown, None, by),
        };
        let moment = |Moment { moves, step }| MomentResult { r#move: moves, step };
        let (steps, [collected, total]) = (progress.walk.steps(), progress.treasures);
        let result = PlayResult {
            moves: progress.made.iter().map(written).collect(),
            refused: &progress.refused,
            possible: progress.possible.iter().map(written).collect(),
            at: progress.walk.path()[steps].map(|cell| Notation::ColumnRow.point(cell)),
            steps,
            is_at_rest: progress.is_at_rest(),
            keys: progress.keys.iter().map(|(name, count)| (&**name, *count)).collect(),
            treasures: TreasuresHeld { collected, total },
            goal: self.0.survey.goal().to_string(),
            has_won: progress.has_won,
            outcome,
            lost_at: lost_at.map(moment),
            lost_by: lost_by.map(moment),
        };
        let picture = draws.then(|| Picture::playthrough(&self.0, progress));
        Reply { json: to_json(&result), warnings: Vec::new(), picture }
    }
}

fn written(press: &Press) -> String {
    press.entrance.map(|cell| cell.to_string()).unwrap_or_default() + &press.heading.to_string()
}

fn read_moves(moves: &str) -> Result<Vec<Press>> {
    let read = |text: &str| {
        let (cell, letter) = text.split_at_checked(text.len() - 1)?;
        let heading: Heading = letter.parse().ok()?;
        let entrance = (!cell.trim().is_empty()).then(|| cell.parse()).transpose().ok()?;
        Some(Press { heading, entrance })
    };
    let fault = |text| {
        let advice = "write N, E, S or W, or from outside a cell and a letter, as 3,0S";
        Error::invalid(format!("{} is not a move; {advice}", quoted(text)))
    };
    let texts = moves.trim().split_inclusive(char::is_alphabetic);
    texts.map(|text| read(text).ok_or_else(|| fault(text))).collect()
}
