// The fleet that is stepped.

#include <stddef.h>

#include "support.h"

// Other languages repeat these layouts.
_Static_assert(sizeof(gw_status) == 4 && sizeof(gw_cell) == 8, "frozen");
_Static_assert(sizeof(gw_robot) == 32 && offsetof(gw_robot, flags) == 28, "frozen");
_Static_assert(sizeof(gw_order) == 32 && offsetof(gw_order, action) == 30, "frozen");

TEST(robots_reach_their_goals_and_never_meet) {
    gw_grid *grid = grid_in("examples/fleet/depot.txt", "{}");
    for (int rotate = 0; rotate < 2; rotate++) {
        gw_robot robots[] = {
            {UINT64_MAX, {0, 2}, {10, 2}, GW_EAST, 0},
            {0, {10, 2}, {0, 2}, GW_WEST, 0},
            {7, {5, 0}, {5, 4}, GW_SOUTH, 0},
            {8, {3, 2}, {-1, -1}, GW_NORTH, GW_ROBOT_IDLE},
        };
        gw_order orders[COUNT(robots)];
        gw_options *options = options_of("{'threads': 1}");
        gw_stepper *stepper;
        OK(gw_options_set_flag(options, "rotate", rotate));
        OK(gw_options_set_number(options, "seed", 3));
        OK(gw_stepper_new(grid, options, &stepper));
        for (int tick = 0, arrived = 0; arrived < 3; tick++) {
            CHECK(tick < 300);
            OK(gw_stepper_step(stepper, robots, 4, orders, 4));
            if (tick % 5 == 1) OK(gw_stepper_hold(stepper, &robots[tick % 4].id, 1, orders, 4));
            for (int i = 0; i < 4; i++) {
                gw_cell from = robots[i].at, to = orders[i].at;
                double weight;
                OK(gw_grid_weight(grid, to, &weight));
                CHECK(orders[i].id == robots[i].id && weight == 1);
                CHECK(strchr(rotate ? ".FRL" : ".NESW", orders[i].action));
                CHECK(abs(to.x - from.x) + abs(to.y - from.y) == !strchr(".RL", orders[i].action));
                for (int j = 0; j < i; j++)
                    CHECK(!same(to, orders[j].at) && !(same(to, robots[j].at) && same(from, orders[j].at)));
            }
            arrived = 0;
            for (int i = 0; i < 4; i++) {
                robots[i].at = orders[i].at, robots[i].facing = orders[i].facing;
                arrived += same(robots[i].at, robots[i].goal);
            }
        }
        gw_stepper_free(stepper);
    }
}

TEST(holding_a_robot_holds_the_one_that_follows_it) {
    gw_grid *grid = grid_of("......#.\n");
    gw_stepper *stepper;
    gw_robot robots[] = {{1, {0, 0}, {4, 0}, GW_EAST, 0}, {2, {1, 0}, {5, 0}, GW_EAST, 0}};
    gw_order orders[2];
    OK(gw_stepper_new(grid, NULL, &stepper));
    OK(gw_grid_set_weight(grid, AT(2, 0), 0)); // It has the cells as they were.
    REFUSED(gw_stepper_hold(stepper, NULL, 0, orders, 2), "there is no step");
    OK(gw_stepper_step(stepper, robots, 2, orders, 2));
    CHECK(orders[0].action == 'E' && orders[0].flags == GW_ORDER_FOLLOWS && orders[0].follows == 2);
    CHECK(orders[1].action == 'E' && orders[1].flags == 0);
    REFUSED(gw_stepper_hold(stepper, (uint64_t[]){3}, 1, orders, 2), "no robot 3");
    OK(gw_stepper_hold(stepper, (uint64_t[]){2}, 1, orders, 2));
    CHECK(orders[0].action == '.' && orders[1].action == '.' && same(orders[0].at, AT(0, 0)));

    robots[0].goal = AT(7, 0), robots[1].flags = GW_ROBOT_STAYS;
    for (int tick = 0; !(orders[0].flags & GW_ORDER_CUT_OFF); tick++) {
        OK(gw_stepper_step(stepper, robots, 2, orders, 2));
        CHECK(tick < 100 && orders[1].action == '.');
    }
    OK(gw_stepper_step(stepper, NULL, 0, NULL, 0));
    gw_stepper_free(stepper);
}

TEST(a_bad_robot_is_refused_and_ends_the_last_step) {
    const struct {
        gw_robot robot;
        const char *words;
    } cases[] = {
        {{2, {9, 0}, {0, 0}, GW_EAST, 0}, "robot 2: the cell 9,0 is off the map"},
        {{2, {1, 0}, {0, -1}, GW_EAST, 0}, "robot 2: the goal 0,-1 is off the map"},
        {{2, {1, 0}, {0, 0}, 8, 0}, "robot 2: the heading is 8"},
        {{2, {1, 0}, {0, 0}, GW_NORTH_EAST, 0}, "NE"},
        {{2, {1, 0}, {0, 0}, GW_EAST, 4}, "unknown bit"},
        {{2, {3, 0}, {0, 0}, GW_EAST, 0}, "wall"},
        {{2, {0, 0}, {1, 0}, GW_EAST, 0}, "0,0"},
    };
    gw_stepper *stepper;
    gw_order orders[2];
    OK(gw_stepper_new(grid_of("...#\n"), NULL, &stepper));
    for (size_t i = 0; i < COUNT(cases); i++) {
        const gw_robot robots[] = {{1, {0, 0}, {2, 0}, GW_EAST, 0}, cases[i].robot};
        OK(gw_stepper_step(stepper, robots, 1, orders, 1));
        REFUSED(gw_stepper_step(stepper, robots, 2, orders, 2), cases[i].words);
        REFUSED(gw_stepper_hold(stepper, NULL, 0, orders, 1), "there is no step");
    }
    gw_stepper_free(stepper);
}
