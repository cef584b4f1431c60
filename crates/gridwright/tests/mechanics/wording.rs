//! Reports name what goes wrong in the words of the game.

use gridwright::level::{Thing, ThingKind};

use crate::drawing::{Drawing, draw};

#[track_caller]
fn assert_says(level: Drawing, words: &str) {
    let report = level.report().to_string();
    assert!(report.contains(words), "{report}");
}

#[track_caller]
fn assert_choices(level: Drawing, kinds: &[ThingKind]) {
    let report = level.report();
    let choices = report.witness().unwrap().choices();
    assert_eq!(Vec::from_iter(choices.iter().map(Thing::kind)), kinds, "{report}");
}

#[test]
fn a_soft_lock_names_the_step_that_loses() {
    let room = draw("##### #.@.# #.ox# ##.## #####");
    assert_says(room.clone(), "Pushing the block at 2,2 south loses the game");
    assert_says(room, "the block at 2,3 can get to no target");
    assert_says(draw("←~~@>"), "Sliding west over the ice at 2,0 to 0,0");
    assert_says(draw(".%@>"), "stepping west off the crumbling floor at 1,0");
    assert_says(
        draw("2@1>").switch('2', gridwright::level::Sets::On).gate('1', "not s"),
        "Pressing the switch at 0,0",
    );
    assert_says(draw(".1p@>").gate('1', "p"), "Going west through the gate at 1,0");
    assert_says(draw("1@A>").key('1', 'b', "a").holding("a"), "Taking key b at 0,0");
    assert_says(draw("A@A>^").holding("a").spending(), "Spending key a on the door at 0,0");
    assert_says(draw(".#1@>^").teleporter('1', '.'), "Taking the teleporter at 2,0");
    assert_says(draw(".@> .## .## ###").gravity(1, 1), "Dropping from the ledge at 1,0 to 0,2");
}

#[test]
fn a_soft_lock_names_what_is_then_in_the_way() {
    assert_says(draw("..### @o..> ..###"), "the block at 3,1, on the way to the exit");
    assert_says(draw(".%@>"), "the pit at 1,0, on the way to the exit, cannot be filled");
    assert_says(draw(".@> .## .## ###").gravity(1, 1), "the ledge at 1,0, on the way to the exit");
    assert_says(
        draw("a1@A>").key('1', 'b', "a").holding("a").with('a', "#"),
        "never gets there with key a",
    );
}

#[test]
fn a_fall_or_a_ride_is_one_choice_and_what_lies_on_the_way_is_none() {
    assert_choices(draw(".←←←@>^"), &[ThingKind::OneWay]);
    assert_choices(
        draw("$@1 .## .## ###").exit('1', "not treasures >= 2").gravity(0, 0),
        &[ThingKind::Ledge],
    );
    assert_choices(
        draw(".A$@> .#### .#### #####").holding("a").collect_all().gravity(1, 1),
        &[ThingKind::Ledge],
    );
}

#[test]
fn an_unfinishable_level_names_what_is_in_the_way() {
    assert_says(
        draw("@1>").gate('1', "treasures"),
        "The gate at 1,0, which guards the exit, stays shut",
    );
    assert_says(draw("@p.1>").gate('1', "p"), "its condition, `p`, never holds");
    assert_says(draw("@1a").exit('1', "a"), "The exit at 1,0 stays shut");
    assert_says(draw("@1#a").walk_over('1', Some("a")), "The exit at 1,0 stays shut");
    assert_says(draw("^@>$").collect_all(), "The exit at 2,0, on the way to the treasure at 3,0");
    assert_says(draw("^@1>").teleporter('1', '@'), "The teleporter at 2,0, on the way to the exit");
    assert_says(draw("@1#2>").teleporter('1', '2').gate('2', "treasures"), "The gate at 3,0");
    assert_says(draw("^@←>"), "The one-way passage at 2,0");
    assert_says(draw("@o# #>#"), "The block at 1,0, on the way to the exit, cannot be pushed");
    assert_says(draw("@_>"), "The pit at 1,0");
    assert_says(draw("@^>"), "The hazard at 1,0");
    assert_says(draw("@~~~# ##>##"), "No slide leads on from the ice at 2,0 to the exit");
    assert_says(draw("@1~^").with('1', "~$"), "from the ice at 1,0 to the treasure at 1,0");
    assert_says(draw("a@1>").door('1', Some('a'), 2), "it needs 2 × key a");
    assert_says(draw("@#>^"), "No way leads to the exit");
    assert_says(draw("#_# #># ###"), "The pit at 1,0");
    assert_says(draw("@oxx"), "There is 1 block for 2 targets");
}

#[test]
fn in_a_side_view_the_jump_is_blamed_for_what_no_jump_gets_to() {
    let cliff = draw("..> .## @## ###").gravity(1, 1);
    assert_says(cliff.clone(), "The ledge at 1,0, on the way to the exit, is too high");
    assert_eq!(cliff.report().obstacle().map(Thing::kind), Some(ThingKind::Ledge));
    assert_says(draw("@ = > #").gravity(1, 1), "The platform at 0,1");
    assert_says(draw("1 . @ #").exit('1', "not treasures").gravity(1, 1), "The exit is too high");
    assert_says(draw("> A . @ #").holding("a").gravity(1, 1), "too high");
}

#[test]
fn a_goal_whose_parts_exclude_each_other_blames_nothing_else() {
    let forks = draw("#.@.# #$#$# #.#.# #.3.# ##>## #####").gate('3', "treasures >= 0");
    assert_says(forks.collect_all().gravity(0, 0), "No one play reaches all");
}

#[test]
fn the_model_of_jumping_is_stated_as_it_was_set() {
    let level = draw("@a> ###").gravity(3, 2).jump_with('a', 5, 1).jump_with('a', 4, 0);
    assert_says(level.clone(), "a jump rises 3 cells and goes 2 across, in any order");
    assert_says(level.clone(), "in any order, or 5 and 2 with key a;");
    assert_says(level, "a fall may go one cell across for each cell down");
}
