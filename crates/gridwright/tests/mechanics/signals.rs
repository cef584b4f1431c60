//! For each rule of signals, keys, exits and conditions, levels whose verdict or tour turns on it.

use gridwright::level::Sets;

use crate::drawing::draw;

#[test]
fn a_plate_is_on_only_while_something_is_on_it() {
    draw("@p.1>").gate('1', "p").is_unfinishable();
    draw("po@.1>").gate('1', "p").is_safe(5);
    draw("po@.1>").gate('1', "not p").has_soft_lock(3);
    draw("ppo@.1>").gate('1', "p").is_safe(5);
    draw("p#qo@.1>").gate('1', "p").is_unfinishable();
}

#[test]
fn a_condition_is_judged_just_before_each_move() {
    draw("@p1>").gate('1', "p").is_safe(3);
    draw("@p11>").gate('1', "p").is_unfinishable();
    draw("@p1>").gate('1', "not p").is_unfinishable();
    draw("@p1").exit('1', "p").is_safe(2);
    draw("@21>").with('2', "~p").gate('1', "p").is_safe(3);
    draw("@1>").gate('1', "not s").with('1', "s").has_soft_lock(2);
}

#[test]
fn the_player_and_a_block_make_their_first_move_together() {
    draw("@po1").gate('1', "p").with('1', "x").is_safe(2);
    draw("@21x").with('2', "op").gate('1', "p").is_safe(2);
    draw("@21x").with('2', "os").gate('1', "s").is_unfinishable();
    // The block's later moves come after the player's.
    draw("@2~1x").with('2', "os").gate('1', "s").is_safe(3);
}

#[test]
fn a_switch_acts_each_time_that_it_is_entered() {
    draw("@s1>").gate('1', "s").is_safe(3);
    draw("@s1>").gate('1', "not s").is_safe(5);
    draw("@ss1>").gate('1', "s").is_safe(6);
    draw("@1>").with('@', "s").gate('1', "s").is_unfinishable();
}

#[test]
fn a_switch_may_only_set_or_only_clear() {
    draw("@221>").switch('2', Sets::On).gate('1', "s").is_safe(4);
    draw("@21>").switch('2', Sets::On).gate('1', "not s").is_unfinishable();
    draw("@21>").switch('2', Sets::Off).gate('1', "s").is_unfinishable();
    draw("2@1>").switch('2', Sets::Off).gate('1', "s").on().has_soft_lock(2);
}

#[test]
fn signals_start_off_unless_they_are_set_on() {
    draw("s@1>").gate('1', "s").is_safe(4);
    draw("s@1>").gate('1', "s").on().is_safe(2);
}

#[test]
fn a_player_can_leave_a_gate_that_has_shut() {
    draw("@p1.>").gate('1', "p").is_safe(4);
    draw(".1p@>").gate('1', "p").has_soft_lock(1);
}

#[test]
fn a_block_waits_for_its_gate_to_open() {
    draw("@1x").gate('1', "treasures").with('1', "o").is_unfinishable();
    draw("$@1x").gate('1', "treasures").with('1', "o").is_safe(3);
}

#[test]
fn a_door_needs_and_spends_its_cost() {
    draw("a@1>").door('1', Some('a'), 2).is_unfinishable();
    draw("aa@1>").door('1', Some('a'), 2).is_safe(6);
    draw("@1A>").door('1', Some('a'), 2).holding("aa").is_safe(3);
    draw("@1A>").door('1', Some('a'), 2).holding("aa").spending().is_unfinishable();
    draw("@1A>").door('1', Some('a'), 2).holding("aaa").spending().is_safe(3);
    draw("@11>").door('1', Some('a'), 2).holding("aa").spending().is_safe(3);
    draw("@1>").door('1', Some('a'), 0).is_safe(2);
}

#[test]
fn a_door_that_a_button_opens_costs_nothing() {
    draw("@21A>").door('1', Some('a'), 2).button('2', '1').holding("a").spending().is_safe(4);
    draw("2@o1x").door('1', None, 1).button('2', '1').is_safe(4);
}

#[test]
fn a_key_first_takes_away_those_that_it_removes() {
    draw("@1A>").key('1', 'b', "a").holding("aa").is_unfinishable();
    draw("@1B>").key('1', 'b', "a").holding("a").is_safe(3);
    draw("@1C>").key('1', 'b', "a").holding("c").is_safe(3);
    draw("@1A>").key('1', 'a', "a").is_safe(3);
    draw("@12>").key('1', 'a', "a").door('2', Some('a'), 2).holding("a").is_unfinishable();
    // Only once, and an opened door stays open.
    draw(">A@1a").key('1', 'b', "a").is_safe(6);
    draw(">B@A1").key('1', 'b', "a").holding("a").is_safe(6);
}

#[test]
fn an_exit_is_closed_until_its_condition_holds() {
    draw("a@1").exit('1', "a").is_safe(3);
    draw("@1a").exit('1', "a").is_unfinishable();
    draw("@1a").walk_over('1', Some("a")).is_safe(3);
    draw("@1a").walk_over('1', None).is_safe(1);
}

#[test]
fn an_exit_may_be_walked_over_under_collect_all() {
    draw("@1$").exit('1', "all_targets").collect_all().is_unfinishable();
    draw("@1$").walk_over('1', None).collect_all().is_safe(3);
    draw("a@1$").walk_over('1', Some("a")).collect_all().is_safe(5);
}

#[test]
fn names_count_keys_and_treasures() {
    draw("aa@1>").gate('1', "a").is_safe(4);
    draw("aa@1>").gate('1', "a >= 2").is_safe(6);
    draw("aa@1>").gate('1', "a >= 3").is_unfinishable();
    draw("a@A1>").gate('1', "a").spending().is_unfinishable();
    draw("$$$@1>").gate('1', "treasures >= 2").is_safe(6);
    draw("$$$@1>").gate('1', "all_treasures").is_safe(8);
    draw("xo@1>").gate('1', "all_targets").is_safe(4);
    draw("x#xo@1>").gate('1', "all_targets").is_unfinishable();
}

#[test]
fn all_holds_where_there_are_none() {
    draw("@1>").gate('1', "all_treasures and all_targets").is_safe(2);
}

#[test]
fn conditions_bind_as_in_python() {
    let cases = [
        ("a or b and c", "a", true),
        ("(a or b) and c", "a", false),
        ("b and c or a", "a", true),
        ("not a and b", "", false),
        ("not (a and b)", "", true),
        ("not a or b", "ab", true),
        ("not a >= 2", "a", true),
        ("not a >= 2", "aa", false),
        ("not not a", "a", true),
        ("a >= 0", "", true),
    ];
    for (when, held, is_open) in cases {
        let level = draw("abc#@1>").gate('1', when).holding(held);
        if is_open { level.is_safe(2) } else { level.is_unfinishable() }
    }
}
