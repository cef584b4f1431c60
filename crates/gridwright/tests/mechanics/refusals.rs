//! Mistakes in a level are refused, with their place.

use gridwright::level::{Check, Level, LevelBuilder};
use gridwright::{Error, Grid};

use crate::drawing::{Drawing, draw};

#[track_caller]
fn assert_refused(level: Drawing, words: &[&str]) {
    let message = level.sketch.try_level().unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn a_bad_condition_is_refused_at_its_character() {
    let cases = [
        ("", 1, "ends where a name"),
        ("a and", 6, "ends where a name"),
        ("a or or a", 6, "`or` stands where a name"),
        ("(a or a", 8, "`)`"),
        ("a)", 2, "`)` stands"),
        ("a a", 3, "`a` stands"),
        ("a > 1", 3, "`>` stands where `>=`"),
        ("a == 1", 3, "`==` stands"),
        ("a && a", 3, "`&&` stands"),
        ("!a", 1, "`!` stands where a name"),
        ("a >= a", 6, "a whole number"),
        ("a >= -1", 6, "a whole number"),
        ("a >= 99999999999", 6, "a whole number"),
        ("not \"a", 5, "a closing"),
        ("\u{3000}a é", 4, "`é` stands"),
    ];
    for (when, column, cause) in cases {
        let place = format!("at character {column}:");
        assert_refused(draw("a@1>").gate('1', when), &["the gate at 2,0", &place, cause]);
        assert_refused(draw("a@.1").exit('1', when), &["the exit at 3,0", &place, cause]);
    }
}

#[test]
fn a_condition_cannot_nest_without_end() {
    for opening in ["(", "not "] {
        assert_refused(draw("a@1>").gate('1', &(opening.repeat(100_000) + "a")), &["nested"]);
    }
}

#[test]
fn an_unknown_name_is_refused_with_those_that_are_known() {
    let level = draw("asp@1>").gate('1', "a and lever");
    assert_refused(level, &["character 7", "\"lever\"", "a, s, p, treasures"]);
}

#[test]
fn a_name_with_two_meanings_is_refused() {
    use gridwright::level::{Level, LevelBuilder, Sets};
    let places: [fn(&mut LevelBuilder) -> &mut LevelBuilder; 3] = [
        |level| level.key("red", (1, 0)),
        |level| level.plate("red", (2, 0)),
        |level| level.switch("red", Sets::On, (3, 0)),
    ];
    let walls = gridwright::Grid::from_walls(6, 1, |_| false).unwrap();
    for first in 0..3 {
        let mut level = Level::builder(&walls);
        places[first](level.start((0, 0)).gate_when("red", [(4, 0)]).exit((5, 0)));
        assert!(level.build().is_ok());
        let message = places[(first + 1) % 3](&mut level).build().unwrap_err().to_string();
        assert!(message.contains("\"red\" is both"), "{message}");
    }
}

#[test]
fn what_gravity_has_no_rules_for_is_refused_by_name() {
    for (sign, name) in [("o", "a block"), ("~", "ice"), ("_", "a pit"), ("%", "crumbling floor")] {
        assert_refused(draw("@1> ###").with('1', sign).gravity(1, 1), &[name, "1,0", "gravity"]);
    }
    assert_refused(draw("..> ###").gravity(1, 1), &["needs a start"]);
}

#[test]
fn what_belongs_to_a_side_view_needs_gravity() {
    assert_refused(draw("@H>"), &["a ladder at 1,0", "needs gravity"]);
    assert_refused(draw("@=>"), &["a platform at 1,0", "needs gravity"]);
    assert_refused(draw("@a>").jump_with('a', 2, 2), &["key a", "needs gravity"]);
}

#[test]
fn things_that_cannot_share_a_cell_are_refused() {
    assert_refused(draw("@.>").with('@', "o"), &["block at 0,0", "the start"]);
    assert_refused(draw("@o>").with('o', "o"), &["block at 1,0", "another"]);
    assert_refused(draw("@o>").with('o', "_"), &["block at 1,0", "a pit"]);
    assert_refused(draw("@.>").with('@', "^"), &["start at 0,0", "a hazard"]);
    assert_refused(draw("@p>").with('p', "#"), &["plate at 1,0", "a wall"]);
    assert_refused(draw("@1^").teleporter('1', '^'), &["teleporter at 1,0", "a hazard"]);
}

#[test]
fn two_grounds_share_a_cell_only_where_the_lower_cannot_matter() {
    let open = Grid::from_walls(3, 3, |at| at.y == 2).unwrap();
    let steps = |level: &mut LevelBuilder| {
        Ok::<_, Error>(Check::new().tour(true).run(&level.build()?)?.tour().map(|it| it.steps()))
    };
    let new = || Level::builder(&open).start((0, 0)).clone();
    assert_eq!(steps(new().ice((2, 0)).exit((2, 0))), Ok(Some(2)));
    assert_eq!(steps(new().exit((2, 0)).ice((2, 0))), Ok(Some(2)));
    assert_eq!(
        steps(new().gravity(1, 1).ladder((0, 1)).platform((0, 1)).exit((0, 2))),
        Ok(Some(2))
    );
    assert!(steps(new().exit_when(None, true, (2, 0)).ice((2, 0))).is_err());
    assert!(steps(new().hazard((2, 0)).exit((2, 0))).is_err());
}
