//! Levels that are described as data.

use std::num::NonZero;

use gridwright::level::Level;
use gridwright::schema::{CheckRequest, LevelPlan, Notation, count_threads, from_json};
use gridwright::{Error, Grid};
use serde_json::{Value, json, to_value};

/// A corridor of five cells.
fn build(plan: &Value, notation: Notation) -> Result<Level, Error> {
    from_json::<LevelPlan>(&plan.to_string())?.build(&Grid::from_walls(5, 1, |_| false)?, &notation)
}

#[test]
fn a_plan_is_checked_and_its_witness_tells_how_each_choice_is_made() {
    let plan = json!({"name": "hall", "pieces": [
        {"is": "start", "at": [1, 0]},
        {"is": "treasure", "at": [[4, 0]]},
        {"is": "switch", "at": [0, 0], "signal": "alarm", "sets": "on"},
        {"is": "gate", "at": [3, 0], "when": "not alarm"},
    ]});
    let (request, notation) = (CheckRequest::default(), Notation::ColumnRow);
    let level = build(&plan, notation).unwrap();
    let report = request.check().unwrap().run(&level).unwrap();
    let result = request.result(level.name(), &report, &["doubt".into()], &notation, false);
    let result = to_value(result).unwrap();
    assert_eq!((&result["level"], &result["warnings"]), (&json!("hall"), &json!(["doubt"])));
    assert_eq!((&result["verdict"], &result["goal"]), (&json!("softlock"), &json!("treasures")));
    let choice =
        json!({"what": "switch", "at": [0, 0], "kind": "switch", "direction": "W", "step": 1});
    assert_eq!(result["witness"], json!([choice]));
}

#[test]
fn mistakes_are_told_in_the_bindings_notation() {
    for (piece, message) in [
        (json!({"is": "ladder", "at": [0, 3]}), "there is a ladder at (0, 3), which needs gravity"),
        (
            json!({"is": "ice", "at": [3, 0]}),
            "the cell (3, 0) is off the grid, whose shape is (1, 5)",
        ),
        (
            json!({"is": "gate", "at": [0, 3], "when": "a 1,2 b"}),
            "\"a 1,2 b\" of the gate at (0, 3),",
        ),
        (json!({"is": "door", "at": [0, 3], "key": "a", "cost": 1.5}), "--cost is 1.5; it must be"),
        (json!({"is": "door", "at": [0, 3], "key": "a", "cost": 0}), "--cost is 0"),
        (json!({"is": "ice", "at": [0, 3], "cost": 2}), "unknown field `cost`"),
        (json!({"is": "lava", "at": [0, 3]}), "unknown variant `lava`"),
        (json!({"is": "plate", "at": [0, 3]}), "missing field `signal`"),
    ] {
        let error = build(&json!({"pieces": [piece]}), Notation::RowColumn).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn there_are_no_more_searches_at_once_than_memory_holds() {
    let threads = |options, given| {
        from_json::<CheckRequest>(options).unwrap().count_threads(NonZero::new(given), 100)
    };
    assert_eq!(threads(r#"{"memory_limit": 1e12}"#, 0), 1);
    assert_eq!(threads(r#"{"memory_limit": 1e12}"#, 100), count_threads(None, 100));
    assert_eq!(threads(r#"{"memory_limit": 0}"#, 0), count_threads(None, 100));
}
