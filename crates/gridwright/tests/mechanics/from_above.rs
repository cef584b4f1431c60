//! For each rule of blocks and of special floor, levels whose verdict or tour turns on it.

use crate::drawing::draw;

#[test]
fn a_step_pushes_one_block_one_cell() {
    draw("@o..x").is_safe(3);
    draw("@o.x#").is_safe(2);
    draw("@o#x").is_unfinishable();
    draw("@ooxx").is_unfinishable();
    draw("x@o.").is_unfinishable();
}

#[test]
fn a_block_that_cannot_move_is_in_the_way() {
    draw("@o# #>#").is_unfinishable();
    draw("@o. #>#").is_safe(2);
}

#[test]
fn targets_are_the_goal_only_without_an_exit() {
    draw("$a@ox").is_safe(1);
    draw(">.@ox").is_safe(2);
    draw("xo@ox").is_safe(3);
    draw(".o@ox").is_safe(1);
    draw("x.@ox").is_unfinishable();
}

#[test]
fn meeting_the_targets_ends_the_play() {
    draw("@ox.").is_safe(1);
    draw("@*.").is_safe(0);
    assert_eq!(draw("@ox. ##$#").report().treasures().reachable(), 0);
}

#[test]
fn a_pit_is_closed_until_a_block_fills_it() {
    draw("@_>").is_unfinishable();
    draw("@o_>").is_safe(3);
    draw("@o__>").is_unfinishable();
    draw("@o_x").is_unfinishable();
    draw("@~~_ ##>#").is_safe(3);
}

#[test]
fn a_filled_pit_takes_a_block() {
    draw("#..## @.o## .o._x").has_soft_lock(12);
}

#[test]
fn the_player_slides_until_off_the_ice_or_stopped() {
    draw("@~~~# ##>##").is_unfinishable();
    draw("@~~## ##>##").is_safe(3);
    draw("@~.~# ##>##").is_safe(3);
    draw("@~~~ ###>").is_safe(4);
    draw("@~~A ##>#").is_safe(3);
    draw("@~~1 ##>#").gate('1', "treasures").is_safe(3);
}

#[test]
fn a_start_on_ice_is_at_rest() {
    draw("~1~ #>#").with('1', "~@").has_soft_lock(1);
}

#[test]
fn a_block_slides_likewise() {
    draw("@o~~x.").is_safe(1);
    draw("@o~1#").with('1', "~x").is_safe(1);
    draw("@o1~.").with('1', "~x").is_unfinishable();
    draw("@o~~_>").is_safe(5);
    draw("@o~1^").with('1', "~x").is_safe(1);
}

#[test]
fn a_block_stops_a_slide_and_is_not_pushed_by_it() {
    draw("@~~o# ##>##").is_safe(3);
    draw("@~~o. ##>##").has_soft_lock(3);
    draw("@o1ox").with('1', "~x").is_unfinishable();
    draw("@o1*.").with('1', "~x").is_safe(1);
}

#[test]
fn a_pushed_block_ends_its_slide_before_the_player() {
    draw("@1~~x").with('1', "~o").is_safe(3);
    draw("@1~~_>").with('1', "~o").is_safe(5);
    draw("@1~~_ ###>#").with('1', "~o").is_unfinishable();
}

#[test]
fn crumbling_floor_becomes_a_pit_when_it_is_left() {
    draw("@%>").has_soft_lock(2);
    draw(">A@%a").is_unfinishable();
    draw(">A1a").with('1', "%@").is_unfinishable();
    draw(">A@%.. ###.oa ###...").has_soft_lock(12);
}

#[test]
fn no_play_goes_into_a_hazard() {
    draw("@^>").is_unfinishable();
    draw("^@>").is_safe(1);
    draw("^~~@>").is_safe(1);
    draw("@~~^ ##>#").is_unfinishable();
    draw("@1~^").with('1', "~$").is_unfinishable();
    draw("@o^x").is_unfinishable();
}

#[test]
fn these_cells_take_a_block() {
    for sign in [".", "~", "p"] {
        draw("@o1x").with('1', sign).is_safe(if sign == "~" { 1 } else { 2 });
    }
    draw("@o1x").gate('1', "not treasures").is_safe(2);
    draw("@ox. ##>#").is_safe(3);
    draw("x@o. #...").has_soft_lock(6);
}

#[test]
fn these_cells_take_none() {
    for sign in ["%", "s", "→", "$", "a", "A", "^"] {
        draw("@o1x").with('1', sign).holding("a").is_unfinishable();
    }
    draw("@o1x").gate('1', "treasures").is_unfinishable();
    draw("@o1x").teleporter('1', 'x').is_unfinishable();
    draw("2@o1x").door('2', None, 1).button('1', '2').is_unfinishable();
    draw("@o1. #>##").walk_over('1', None).is_unfinishable();
}

#[test]
fn a_cell_that_was_cleared_takes_a_block() {
    for sign in ["$", "a", "A"] {
        draw("@o1x ...#").with('1', sign).holding("a").has_soft_lock(10);
    }
}

#[test]
fn things_act_in_a_slide() {
    draw("@1~A>").with('1', "~a").is_safe(4);
    draw("@1~2>").with('1', "~s").gate('2', "s").is_safe(4);
    draw("@1~2>").with('1', "~").door('2', None, 1).button('1', '2').is_safe(4);
    draw("@~~>.").is_safe(3);
    draw("@~~A ##A# ##>#").holding("a").spending().is_unfinishable();
}

#[test]
fn a_goal_of_treasures_is_met_within_a_slide() {
    draw("@1~~.").with('1', "~$").is_safe(1);
    draw("1~~").with('1', "~$").is_safe(1);
}

#[test]
fn only_a_state_at_rest_meets_the_targets() {
    draw("@12~.").with('1', "~o").with('2', "~x").is_unfinishable();
    draw("@1~~~x").with('1', "~o").is_safe(4);
}

#[test]
fn a_teleporter_is_as_open_as_its_destination() {
    draw("@1#2>").teleporter('1', '2').gate('2', "not treasures").is_safe(3);
    draw("@1#2>").teleporter('1', '2').gate('2', "treasures").is_unfinishable();
    draw("@1#o>").teleporter('1', 'o').is_unfinishable();
    draw("@1#2").teleporter('1', '2').exit('2', "not treasures").is_safe(2);
    draw(">2@1").teleporter('1', '@').gate('2', "not treasures").with('@', "%").is_safe(2);
}

#[test]
fn a_teleporter_ends_a_slide_and_its_destination_is_entered() {
    draw("@~1#2~~ ####>##").teleporter('1', '2').with('2', "~").is_safe(4);
    draw("@1#s2>").teleporter('1', 's').gate('2', "s").has_soft_lock(4);
}

#[test]
fn a_player_outside_steps_or_pushes_inward() {
    draw("#o# #x# ###").is_safe(1);
    draw("##### #xo.. #####").is_safe(3);
    draw("#### xo.# ####").is_unfinishable();
    draw("#~## #~># #~## ####").is_unfinishable();
    draw("#~# #1# #~# #~#").with('1', "~$").is_safe(2);
}
