//! Random plays among keys and doors are lost where the plain search says.
#![cfg(all(feature = "render", feature = "schema"))]

use gridwright::schema::LevelPlay;
use rand::prelude::*;
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::plain::{EveryPlay, Place, State};
use crate::random::{self, Style};
use crate::sketch::Sketch;

#[test]
fn plays_are_lost_where_the_plain_search_says() {
    let effort = std::env::var("GRIDWRIGHT_TEST_EFFORT").map_or(1, |it| it.parse().unwrap());
    let mut losses = 0;
    for style in [Style::Scatter, Style::Rooms, Style::Halls] {
        for seed in 0..70 * effort {
            let sketch = random::sketch(seed, style, seed % 2 == 0);
            let (plays, mut rng) = (EveryPlay::new(&sketch), Pcg64::seed_from_u64(seed));
            let mut level = LevelPlay::new(sketch.level(), sketch.check()).unwrap();
            for _ in 0..if plays.verdict() == "softlock" { 8 } else { 1 } {
                let (mut moves, mut states) = (String::new(), vec![sketch.first_state()]);
                for _ in 0..rng.random_range(0..80) {
                    let Some((written, next)) = step(&sketch, states[states.len() - 1], &mut rng)
                    else {
                        break;
                    };
                    moves += &written;
                    states.push(next);
                }
                let told = level.judge(&moves, false).unwrap().json;
                let told: Value = serde_json::from_str(&told).unwrap();
                let lost = states.iter().position(|&state| !plays.can_win(state));
                let outcome = if lost.is_some() { "lost" } else { "not_lost" };
                assert_eq!(
                    json!([told["refused"], told["outcome"], told["lost_at"]["move"]]),
                    json!([[], outcome, lost]),
                    "{style:?}, seed {seed}, {moves}"
                );
                assert_eq!(told["has_won"], sketch.is_won(states[states.len() - 1]));
                losses += u64::from(lost > Some(0));
            }
        }
    }
    assert!(losses > 10 * effort, "only {losses} plays are lost on the way");
}

/// Any move as it is written, and the state after it and any teleport.
fn step(sketch: &Sketch, from: State, rng: &mut Pcg64) -> Option<(String, State)> {
    let to = *sketch.steps(from).choose(rng).filter(|_| !sketch.is_won(from))?;
    let (here, there) = (from.place.cell(), to.place.cell());
    let leads_there = |&way: &usize| match here {
        Some(cell) => sketch.beside(cell, way) == there && sketch.can_leave(cell, way),
        None => there.is_some_and(|cell| sketch.beside(cell, (way + 2) % 4).is_none()),
    };
    let letter = ["N", "E", "S", "W"][(0..4).find(leads_there).unwrap()];
    let entrance = there.filter(|_| here.is_none()).map(|cell| sketch.pos(cell).to_string());
    let end = match to.place {
        Place::Leaving(_) => *sketch.steps(to).first()?,
        _ => to,
    };
    Some((entrance.unwrap_or_default() + letter, end))
}

impl Sketch {
    fn can_leave(&self, cell: usize, way: usize) -> bool {
        !matches!(self.ground[cell], crate::sketch::Ground::OneWay(only) if only != way)
    }
}
