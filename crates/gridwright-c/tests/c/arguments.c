// Every function, with each of its pointers null and each of its lengths wrong.

#include "support.h"

#define NULL_IS(name, call) REFUSED(call, "the argument " name " is null")
// The result holds rubbish before the call, and null or 0 after it.
#define CLEARS(result, check) (memset(&(result), 0xAB, sizeof(result)), check, CHECK(!(result)))

static const gw_cell A = {0, 0}, B = {1, 1};

TEST(freeing_null_is_fine) {
    gw_options_free(NULL);
    gw_grid_free(NULL);
    gw_route_free(NULL);
    gw_stepper_free(NULL);
    gw_reply_free(NULL);
    CHECK(gw_last_error() && gw_last_warnings() && strchr(gw_version(), '.'));
}

TEST(options_refuse_bad_arguments) {
    gw_options *options = options_of("{}"), *made;
    NULL_IS("options", gw_options_new(NULL));
    NULL_IS("options", gw_options_from_json("{}", NULL));
    CLEARS(made, NULL_IS("json", gw_options_from_json(NULL, &made)));
    NULL_IS("options", gw_options_cancel(NULL, 1));
    NULL_IS("value", gw_options_set_text(options, "facing", NULL));
    NULL_IS("json", gw_options_set_json(options, "turn", NULL));
    REFUSED(gw_options_set_text(options, "level", "ab\xFF"), "value is not UTF-8 at byte 2");
    const struct {
        gw_options *options;
        const char *name, *words;
    } cases[] = {
        {NULL, "turn", "options is null"},
        {options, NULL, "name is null"},
        {options, "\xC3", "name is not UTF-8"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        REFUSED(gw_options_set_number(cases[i].options, cases[i].name, 1), cases[i].words);
        REFUSED(gw_options_set_flag(cases[i].options, cases[i].name, 1), cases[i].words);
        REFUSED(gw_options_set_text(cases[i].options, cases[i].name, "1"), cases[i].words);
        REFUSED(gw_options_set_json(cases[i].options, cases[i].name, "1"), cases[i].words);
        REFUSED(gw_options_set_point(cases[i].options, cases[i].name, 1, 1), cases[i].words);
        REFUSED(gw_options_add_point(cases[i].options, cases[i].name, 1, 1), cases[i].words);
    }
}

TEST(making_a_grid_refuses_bad_arguments) {
    const uint8_t walls[4] = {0};
    const double weights[5] = {1, 1, 1, 1, 1};
    gw_grid *grid;
    CLEARS(grid, NULL_IS("text", gw_grid_from_text(NULL, NULL, &grid)));
    CLEARS(grid, NULL_IS("path", gw_grid_from_file(NULL, NULL, &grid)));
    CLEARS(grid, NULL_IS("bytes", gw_grid_from_bytes(NULL, 1, NULL, &grid)));
    CLEARS(grid, NULL_IS("walls", gw_grid_from_walls(2, 2, NULL, 4, &grid)));
    CLEARS(grid, NULL_IS("weights", gw_grid_from_weights(2, 2, NULL, 4, &grid)));
    NULL_IS("grid", gw_grid_from_text(".", NULL, NULL));
    NULL_IS("grid", gw_grid_from_file("examples/maps/yard.txt", NULL, NULL));
    NULL_IS("grid", gw_grid_from_bytes(".", 1, NULL, NULL));
    NULL_IS("grid", gw_grid_from_walls(2, 2, walls, 4, NULL));
    NULL_IS("grid", gw_grid_from_weights(2, 2, weights, 4, NULL));

    REFUSED(gw_grid_from_text(".\xFF", NULL, &grid), "not UTF-8");
    REFUSED(gw_grid_from_bytes(NULL, 0, NULL, &grid), "empty");
    REFUSED(gw_grid_from_bytes(".", SIZE_MAX, NULL, &grid), "cannot have a length");
    REFUSED(gw_grid_from_walls(2, 2, walls, 3, &grid), "needs 4 values, not 3");
    REFUSED(gw_grid_from_walls(-2, -2, walls, 4, &grid), "the width is -2");
    REFUSED(gw_grid_from_walls(0, 0, NULL, 0, &grid), "");
    REFUSED(gw_grid_from_weights(2, 2, weights, sizeof weights, &grid), "needs 4 values, not 40");
    REFUSED(gw_grid_from_weights(2, 2, weights, SIZE_MAX / 8 + 5, &grid), "cannot have a length");
    REFUSED(gw_grid_from_weights(2, 2, (const void *)((const char *)weights + 1), 4, &grid), "aligned");
    FAILS(GW_TOO_LARGE, gw_grid_from_walls(1 << 16, 1 << 16, NULL, 0, &grid), "limit");
}

TEST(reading_a_grid_refuses_bad_arguments) {
    gw_grid *grid = grid_of("S.\n.E\n");
    const gw_cell *cells;
    gw_cell cell;
    int32_t side;
    size_t count;
    double number, weights[4];
    CLEARS(side, NULL_IS("grid", gw_grid_size(NULL, &side, &side)));
    CLEARS(side, NULL_IS("width", gw_grid_size(grid, NULL, &side)));
    CLEARS(side, NULL_IS("height", gw_grid_size(grid, &side, NULL)));
    CLEARS(cells, NULL_IS("grid", gw_grid_starts(NULL, &cells, &count)));
    CLEARS(count, NULL_IS("cells", gw_grid_starts(grid, NULL, &count)));
    CLEARS(cells, NULL_IS("count", gw_grid_starts(grid, &cells, NULL)));
    CLEARS(cells, NULL_IS("grid", gw_grid_goals(NULL, &cells, &count)));
    CLEARS(count, NULL_IS("cells", gw_grid_goals(grid, NULL, &count)));
    CLEARS(cells, NULL_IS("count", gw_grid_goals(grid, &cells, NULL)));
    NULL_IS("grid", gw_grid_weight(NULL, A, &number));
    NULL_IS("weight", gw_grid_weight(grid, A, NULL));
    REFUSED(gw_grid_weight(grid, AT(2, 0), &number), "off the map");
    NULL_IS("grid", gw_grid_weights(NULL, weights, 4));
    NULL_IS("weights", gw_grid_weights(grid, NULL, 4));
    REFUSED(gw_grid_weights(grid, weights, 3), "must have a length of 4, not 3");
    NULL_IS("grid", gw_grid_cell_at(NULL, 0, 0, &cell));
    NULL_IS("cell", gw_grid_cell_at(grid, 0, 0, NULL));
    NULL_IS("grid", gw_grid_centre(NULL, A, &number, weights));
    NULL_IS("x", gw_grid_centre(grid, A, NULL, &number));
    NULL_IS("y", gw_grid_centre(grid, A, &number, NULL));
}

TEST(edits_refuse_bad_arguments) {
    gw_grid *grid = grid_of("..\n..\n");
    const double weights[2] = {1, 1};
    int was_there;
    NULL_IS("grid", gw_grid_set_weight(NULL, A, 1));
    NULL_IS("grid", gw_grid_add_link(NULL, A, B, 1));
    NULL_IS("grid", gw_grid_remove_link(NULL, A, B, &was_there));
    NULL_IS("was_there", gw_grid_remove_link(grid, A, B, NULL));
    NULL_IS("grid", gw_grid_optimize(NULL, NULL));
    NULL_IS("weights", gw_grid_set_weights(grid, &A, 1, NULL, 1));
    REFUSED(gw_grid_set_weights(grid, &A, 1, weights, 2), "2 weights for 1 cell");
    REFUSED(gw_grid_set_weights(grid, &A, 1, weights, 0), "0 weights for 1 cell");
    const struct {
        gw_grid *grid;
        const gw_cell *cells;
        size_t count;
        const char *words;
    } cases[] = {
        {NULL, &A, 1, "grid is null"},
        {grid, NULL, 1, "cells is null"},
        {grid, &A, SIZE_MAX, "cells cannot have a length"},
        {grid, &AT(0, 2), 1, "off the map"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        REFUSED(gw_grid_set_weights(cases[i].grid, cases[i].cells, cases[i].count, weights, 1), cases[i].words);
        REFUSED(gw_grid_open(cases[i].grid, cases[i].cells, cases[i].count), cases[i].words);
        REFUSED(gw_grid_set_arrow(cases[i].grid, cases[i].cells, cases[i].count, GW_EAST), cases[i].words);
        REFUSED(gw_grid_set_move(cases[i].grid, cases[i].cells, cases[i].count, GW_EAST, 1), cases[i].words);
    }
}

TEST(routes_refuse_bad_arguments) {
    gw_grid *grid = grid_of("..\n..\n");
    gw_route *route;
    const gw_cell *cells;
    const char *actions;
    size_t count;
    double cost;
    CLEARS(route, NULL_IS("grid", gw_grid_route(NULL, A, &B, 1, NULL, &route)));
    CLEARS(route, NULL_IS("goals", gw_grid_route(grid, A, NULL, 1, NULL, &route)));
    NULL_IS("route", gw_grid_route(grid, A, &B, 1, NULL, NULL));
    REFUSED(gw_grid_route(grid, A, &B, SIZE_MAX, NULL, &route), "cannot have a length");
    NULL_IS("route", gw_route_cost(NULL, &cost));
    CLEARS(count, NULL_IS("route", gw_route_steps(NULL, &count)));
    CLEARS(count, NULL_IS("route", gw_route_turns(NULL, &count)));
    CLEARS(cells, NULL_IS("route", gw_route_path(NULL, &cells, &count)));
    CLEARS(cells, NULL_IS("route", gw_route_waypoints(NULL, &cells, &count)));
    CLEARS(actions, NULL_IS("route", gw_route_actions(NULL, &actions)));
    OK(gw_grid_route(grid, A, &B, 1, NULL, &route));
    NULL_IS("cost", gw_route_cost(route, NULL));
    NULL_IS("steps", gw_route_steps(route, NULL));
    NULL_IS("turns", gw_route_turns(route, NULL));
    NULL_IS("cells", gw_route_path(route, NULL, &count));
    NULL_IS("count", gw_route_path(route, &cells, NULL));
    NULL_IS("cells", gw_route_waypoints(route, NULL, &count));
    NULL_IS("count", gw_route_waypoints(route, &cells, NULL));
    NULL_IS("actions", gw_route_actions(route, NULL));
    gw_route_free(route);
}

TEST(tables_refuse_bad_arguments) {
    gw_grid *grid = grid_of("..\n.#\n");
    const gw_cell two[] = {{0, 0}, {1, 0}};
    double costs[4];
    int8_t directions[4];
    int32_t nearest[4];
    const struct {
        gw_grid *grid;
        const gw_cell *cells;
        size_t count, length;
        const char *words;
    } cases[] = {
        {NULL, two, 2, 4, "grid is null"},
        {grid, NULL, 2, 4, "s is null"},
        {grid, two, SIZE_MAX, 4, "cannot have a length"},
        {grid, (gw_cell[]){A, B}, 2, 4, "1,1 is on a wall"},
        {grid, two, 2, 0, "a length of 4, not 0"},
        {grid, two, 2, 5, "a length of 4, not 5"},
        {grid, two, 2, SIZE_MAX, "a length of 4"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const gw_cell *cells = cases[i].cells;
        size_t count = cases[i].count, length = cases[i].length;
        REFUSED(gw_grid_field(cases[i].grid, cells, count, NULL, costs, length), cases[i].words);
        REFUSED(gw_grid_flow(cases[i].grid, cells, count, NULL, directions, nearest, length), cases[i].words);
        REFUSED(gw_grid_matrix(cases[i].grid, cells, count, NULL, costs, length), cases[i].words);
    }
    REFUSED(gw_grid_field(grid, NULL, 0, NULL, costs, 4), "there is no goal");
    REFUSED(gw_grid_field(grid, two, 2, options_of("{'by_heading': true}"), costs, 4), "a length of 16");
    NULL_IS("costs", gw_grid_field(grid, two, 2, NULL, NULL, 4));
    NULL_IS("directions", gw_grid_flow(grid, two, 2, NULL, NULL, nearest, 4));
    NULL_IS("costs", gw_grid_matrix(grid, two, 2, NULL, NULL, 4));
    NULL_IS("grid", gw_grid_field_from(NULL, A, NULL, costs, 4));
    NULL_IS("costs", gw_grid_field_from(grid, A, NULL, NULL, 4));
    REFUSED(gw_grid_field_from(grid, A, NULL, costs, 3), "a length of 4, not 3");
}

TEST(a_stepper_refuses_bad_arguments) {
    gw_grid *grid = grid_of("..\n..\n");
    const gw_robot robot = {1, A, B, GW_EAST, 0};
    gw_stepper *stepper;
    gw_order order;
    CLEARS(stepper, NULL_IS("grid", gw_stepper_new(NULL, NULL, &stepper)));
    NULL_IS("stepper", gw_stepper_new(grid, NULL, NULL));
    OK(gw_stepper_new(grid, NULL, &stepper));
    NULL_IS("stepper", gw_stepper_step(NULL, &robot, 1, &order, 1));
    NULL_IS("robots", gw_stepper_step(stepper, NULL, 1, &order, 1));
    NULL_IS("orders", gw_stepper_step(stepper, &robot, 1, NULL, 1));
    REFUSED(gw_stepper_step(stepper, &robot, 1, &order, 2), "a length of 1, not 2");
    REFUSED(gw_stepper_step(stepper, &robot, SIZE_MAX, &order, SIZE_MAX), "cannot have a length");
    OK(gw_stepper_step(stepper, &robot, 1, &order, 1));
    NULL_IS("stepper", gw_stepper_hold(NULL, &robot.id, 1, &order, 1));
    NULL_IS("ids", gw_stepper_hold(stepper, NULL, 1, &order, 1));
    NULL_IS("orders", gw_stepper_hold(stepper, &robot.id, 1, NULL, 1));
    REFUSED(gw_stepper_hold(stepper, &robot.id, 1, &order, 0), "a length of 1, not 0");
    REFUSED(gw_stepper_hold(stepper, &robot.id, SIZE_MAX, &order, 1), "cannot have a length");
    gw_stepper_free(stepper);
}

TEST(commands_refuse_bad_arguments) {
    gw_grid *grid = grid_of("SE\n");
    gw_reply *reply;
    const char *json;
    const uint8_t *bytes;
    size_t length;
    CLEARS(reply, NULL_IS("command", gw_run_on_grid(NULL, grid, NULL, &reply)));
    CLEARS(reply, NULL_IS("grid", gw_run_on_grid("route", NULL, NULL, &reply)));
    NULL_IS("reply", gw_run_on_grid("route", grid, NULL, NULL));
    CLEARS(reply, NULL_IS("command", gw_run_on_file(NULL, "level.txt", NULL, &reply)));
    CLEARS(reply, NULL_IS("path", gw_run_on_file("check", NULL, NULL, &reply)));
    NULL_IS("reply", gw_run_on_file("check", "level.txt", NULL, NULL));
    CLEARS(reply, NULL_IS("command", gw_run_on_bytes(NULL, "@>", 2, NULL, &reply)));
    CLEARS(reply, NULL_IS("bytes", gw_run_on_bytes("check", NULL, 2, NULL, &reply)));
    NULL_IS("reply", gw_run_on_bytes("check", "@>", 2, NULL, NULL));
    REFUSED(gw_run_on_bytes("check", "@>", SIZE_MAX, NULL, &reply), "cannot have a length");
    CLEARS(json, NULL_IS("reply", gw_reply_json(NULL, &json)));
    CLEARS(bytes, NULL_IS("reply", gw_reply_picture(NULL, &bytes, &length)));
    OK(gw_run_on_grid("route", grid, NULL, &reply));
    NULL_IS("json", gw_reply_json(reply, NULL));
    NULL_IS("bytes", gw_reply_picture(reply, NULL, &length));
    NULL_IS("length", gw_reply_picture(reply, &bytes, NULL));
    gw_reply_free(reply);
}
