//! Random plays, key by key and with undos, agree with the plain search.
#![cfg(all(feature = "render", feature = "schema"))]

use std::collections::BTreeSet;

use gridwright::schema::LevelPlay;
use rand::prelude::*;
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::plain::State;
use crate::random::{self, Style};
use crate::search::EveryPlay;

/// A move as it is written, the steps so far, and the state after it.
type Made = (String, usize, State);

#[test]
fn plays_are_lost_where_the_plain_search_says() {
    use Style::{Blocks, Hoard, Mixed, SideHoard, SideView, Signals};
    let effort = std::env::var("GRIDWRIGHT_TEST_EFFORT").map_or(1, |it| it.parse().unwrap());
    let mut outcomes = BTreeSet::new();
    for style in [Mixed, Blocks, Signals, SideView, Hoard, SideHoard] {
        for seed in 0..150 * effort {
            let sketch = random::sketch(seed, style);
            let Some(plays) = EveryPlay::new(&sketch, 1000) else { continue };
            let mut level = LevelPlay::new(sketch.level(), sketch.check()).unwrap();
            let (mut rng, mut play) =
                (Pcg64::seed_from_u64(seed), vec![(String::new(), 0, sketch.first_state())]);
            for press in 0..if plays.verdict() == "unfinishable" { 4 } else { 40 } {
                let (_, steps, state) = play[play.len() - 1];
                match sketch.written_turns(&state).choose(&mut rng) {
                    Some((written, turn)) if rng.random_bool(0.93) => {
                        play.push((written.clone(), steps + turn.len(), turn[turn.len() - 1]));
                    }
                    _ => play.truncate(rng.random_range(1..=play.len())),
                }
                let moves = String::from_iter(play.iter().map(|it| &*it.0));
                let is_judged = rng.random_bool(0.4);
                let ask = if is_judged { LevelPlay::judge } else { LevelPlay::play };
                let reply = ask(&mut level, &moves, press % 16 == 3).unwrap();
                let mut told: Value = serde_json::from_str(&reply.json).unwrap();
                told["possible"].as_array_mut().unwrap().sort_by_key(Value::to_string);
                for (field, value) in expected(&plays, &play).as_object().unwrap() {
                    let is_open = !is_judged && told["outcome"].is_null();
                    if !(is_open && matches!(&**field, "outcome" | "lost_at")) {
                        assert_eq!(&told[field], value, "{field} after {moves}:\n{sketch}");
                    }
                }
                outcomes.extend(told["outcome"].as_str().map(str::to_owned));
            }
        }
    }
    assert_eq!(Vec::from_iter(outcomes), ["falling", "lost", "not_lost"]);
}

fn expected(plays: &EveryPlay<'_>, play: &[Made]) -> Value {
    let (sketch, (_, steps, state)) = (plays.sketch, &play[play.len() - 1]);
    let lost = play.iter().position(|it| !plays.can_win(&it.2));
    let outcome = match lost {
        None => "not_lost",
        Some(1..) if !play.iter().any(|it| plays.is_stuck(&it.2)) => "falling",
        Some(_) => "lost",
    };
    let first_step = |index: usize| index.checked_sub(1).map_or(0, |before| play[before].1 + 1);
    let mut told = json!({
        "refused": [],
        "possible": BTreeSet::from_iter(sketch.written_turns(state).into_iter().map(|it| it.0)),
        "steps": steps,
        "at": state.at.map(|cell| [cell % sketch.width, cell / sketch.width]),
        "has_won": state.has_won,
        "outcome": outcome,
        "lost_at": lost.map(|index| json!({"move": index, "step": first_step(index)})),
    });
    // A win may cut a slide short, and what lies beyond is then of no account.
    if !state.has_won {
        let taken = sketch.treasures().filter(|&id| state.taken.has(id)).count();
        told["treasures"] = json!({"collected": taken, "total": sketch.treasures().count()});
        told["is_at_rest"] = sketch.is_at_rest(state).into();
    }
    told
}
