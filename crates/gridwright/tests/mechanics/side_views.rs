//! For each rule of gravity, levels whose verdict or tour turns on it.

use crate::drawing::draw;

#[test]
fn a_jump_rises_as_far_as_its_height() {
    let shaft = draw("> . . @ #");
    shaft.clone().gravity(2, 1).is_unfinishable();
    shaft.gravity(3, 0).is_safe(3);
    draw("> @ #").gravity(0, 1).is_unfinishable();
}

#[test]
fn a_jump_drifts_as_far_as_its_length() {
    let gap = draw("....> @^^^^ #####");
    gap.clone().gravity(1, 3).is_unfinishable();
    gap.gravity(1, 4).is_safe(5);
    draw(".> @# ##").gravity(1, 0).is_unfinishable();
}

#[test]
fn rise_and_drift_are_used_in_any_order() {
    draw("#> .. @# ##").gravity(2, 1).is_safe(3);
    draw("#> .. @^ ##").gravity(2, 1).is_safe(3);
    draw("#> .. @^ ##").gravity(1, 1).is_unfinishable();
}

#[test]
fn a_step_off_an_edge_leaves_no_rise_or_drift() {
    draw("@.> #^#").gravity(3, 3).is_unfinishable();
    draw("#> @. #^").gravity(3, 3).is_unfinishable();
    draw("@# H# .> ^#").gravity(0, 3).is_unfinishable();
}

#[test]
fn each_step_down_allows_one_across() {
    draw("@.# #.> #^#").gravity(0, 0).is_safe(3);
    draw("@.## #..> #^^#").gravity(0, 0).is_unfinishable();
    draw("@.## #.## #..> #^^#").gravity(0, 0).is_unfinishable();
    draw("@.## #..# #^.> ##^#").gravity(0, 0).is_safe(5);
}

#[test]
fn a_step_down_keeps_the_drift_and_ends_the_rise() {
    draw("...### @^...> ##^^^#").gravity(1, 5).is_safe(7);
    draw("...### @^...> ##^^^#").gravity(1, 4).is_unfinishable();
    draw("...#> @^... ##^^^").gravity(5, 5).is_unfinishable();
}

#[test]
fn these_cells_bear_the_player() {
    let over = |sign: &str| draw("@.> #1# #^#").with('1', sign).gravity(0, 0);
    ["#", "H", "=", "A"].into_iter().for_each(|sign| over(sign).holding("a").is_safe(2));
    over("").gate('1', "treasures").is_safe(2);
    over("").exit('1', "treasures").is_safe(2);
    draw("@.> #1# 2##").teleporter('1', '2').gate('2', "treasures").gravity(0, 0).is_safe(2);
}

#[test]
fn these_cells_do_not() {
    let over = |sign: &str| draw("@.> #1# #^#").with('1', sign).gravity(0, 0);
    [".", "^", "$", "s", "→"].into_iter().for_each(|sign| over(sign).is_unfinishable());
    over("").gate('1', "not treasures").is_unfinishable();
    over("").walk_over('1', Some("treasures")).is_unfinishable();
    over("").door('1', None, 1).button('@', '1').is_unfinishable();
}

#[test]
fn a_door_underfoot_can_be_opened_and_then_bears_no_more() {
    draw("@ A > #").holding("a").gravity(0, 0).is_safe(2);
    draw(">B@.. ###A# ###b# #####").holding("a").gravity(2, 1).is_safe(8);
    draw(">B.@ ##A# ##b# ####").holding("a").gravity(2, 0).is_unfinishable();
}

#[test]
fn a_ladder_is_climbed_and_stood_in() {
    draw("> H H 1").with('1', "H@").gravity(0, 0).is_safe(3);
    draw("@H> #^#").gravity(0, 0).is_safe(2);
    draw("@ H H >").gravity(0, 0).is_safe(3);
    draw("> . 1").with('1', "H@").gravity(2, 0).is_safe(2);
    draw("> . 1").with('1', "H@").gravity(1, 0).is_safe(2);
    draw("> . . 1").with('1', "H@").gravity(1, 0).is_unfinishable();
}

#[test]
fn a_platform_is_entered_from_below_and_from_the_side_only() {
    draw("> . = @ #").gravity(2, 0).is_safe(3);
    draw("@=> ###").gravity(0, 0).is_safe(2);
    draw("@ = > #").gravity(1, 1).is_unfinishable();
    draw(".# =# @> ##").gravity(2, 1).has_soft_lock(1);
}

#[test]
fn the_greatest_jump_among_the_keys_held_counts() {
    let shaft = draw("#> #. a@ ##").gravity(1, 0);
    shaft.is_unfinishable();
    shaft.clone().jump_with('a', 2, 0).is_safe(4);
    shaft.gravity(2, 0).jump_with('a', 0, 0).holding("a").is_safe(2);
    let corner = draw("..> .^^ @^^ ###").gravity(0, 0).jump_with('a', 2, 0).jump_with('b', 0, 2);
    corner.clone().holding("a").is_unfinishable();
    corner.holding("ab").is_safe(4);
}

#[test]
fn a_jump_goes_with_a_key_that_is_spent() {
    let level = draw("##> ##. @A. ###").gravity(1, 0).jump_with('a', 2, 0).holding("a");
    level.is_safe(4);
    level.spending().is_unfinishable();
}

#[test]
fn the_player_starts_with_no_rise_or_drift() {
    draw("@> ^#").gravity(2, 2).is_unfinishable();
    draw("> @ ^").gravity(2, 2).is_unfinishable();
    draw("@# .> ^#").gravity(0, 0).is_safe(2);
}

#[test]
fn below_the_bottom_row_is_a_hazard() {
    draw("@.>").gravity(1, 1).is_unfinishable();
    draw(".@> .##").gravity(0, 0).is_safe(1);
    draw(".@> .## ###").gravity(0, 0).has_soft_lock(1);
}

#[test]
fn only_a_state_at_rest_is_stuck() {
    draw(".@> .## .## ^##").gravity(1, 1).is_safe(1);
    draw(".@> .## .## ###").gravity(1, 1).has_soft_lock(1);
}

#[test]
fn a_goal_may_be_met_in_the_air() {
    draw("@. #$ #^").gravity(0, 0).is_safe(2);
    draw("$ . @ #").gravity(2, 0).is_safe(2);
}

#[test]
fn a_teleporter_ends_a_jump() {
    draw("1#> @#2 ##^").teleporter('1', '2').gravity(3, 3).is_unfinishable();
}

#[test]
fn a_button_in_a_wall_is_pressed_from_a_platform_below() {
    draw("#2## @=1> ####")
        .with('2', "#")
        .door('1', None, 1)
        .button('2', '1')
        .gravity(0, 0)
        .is_safe(3);
}
