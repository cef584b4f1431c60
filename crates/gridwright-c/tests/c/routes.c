// Grids, options, routes, tables and edits, with answers that are known.

#include "support.h"

static const char HOOK[] = "S..\n##.\n##E\n";

TEST(a_route_tells_its_parts_and_outlives_its_grid) {
    gw_grid *grid;
    gw_route *route;
    OK(gw_grid_from_text(HOOK, NULL, &grid));
    OK(gw_grid_route(grid, AT(0, 0), &AT(2, 2), 1, options_of("{'turn': 5, 'facing': 'N'}"), &route));
    gw_grid_free(grid);

    double cost;
    size_t steps, turns, count;
    const gw_cell *path, *again, *waypoints;
    const char *actions;
    OK(gw_route_cost(route, &cost));
    OK(gw_route_steps(route, &steps));
    OK(gw_route_turns(route, &turns));
    OK(gw_route_actions(route, &actions));
    OK(gw_route_path(route, &path, &count));
    CHECK(cost == 14 && steps == 4 && turns == 2 && count == 5 && !strcmp(actions, "RFFRFF"));
    OK(gw_route_path(route, &again, &count));
    OK(gw_route_waypoints(route, &waypoints, &count));
    CHECK(again == path && same(path[3], AT(2, 1)) && count == 3 && same(waypoints[1], AT(2, 0)));
    gw_route_free(route);
}

TEST(no_route_is_an_answer_and_a_bad_end_is_an_error) {
    gw_grid *grid = grid_of("S#E\n");
    gw_route *route;
    FAILS(GW_NO_ROUTE, gw_grid_route(grid, AT(0, 0), &AT(2, 0), 1, NULL, &route), "no route");
    REFUSED(gw_grid_route(grid, AT(1, 0), &AT(2, 0), 1, NULL, &route), "the start 1,0 is on a wall");
    REFUSED(gw_grid_route(grid, AT(0, 0), &AT(-1, 0), 1, NULL, &route), "the goal -1,0 is off the map");
    REFUSED(gw_grid_route(grid, AT(0, INT32_MIN), &AT(0, 0), 1, NULL, &route), "off the map");
    REFUSED(gw_grid_route(grid, AT(0, 0), NULL, 0, NULL, &route), "there is no goal");
}

TEST(a_grid_tells_its_size_marks_and_cells) {
    const char text[] = "\xEF\xBB\xBF.S#\r\nE.E\r\n";
    gw_grid *grids[2] = {grid_of(text), NULL};
    OK(gw_grid_from_bytes(text, strlen(text), NULL, &grids[1]));
    for (int i = 0; i < 2; i++) {
        int32_t width, height;
        const gw_cell *cells;
        size_t count;
        double weight;
        OK(gw_grid_size(grids[i], &width, &height));
        OK(gw_grid_weight(grids[i], AT(2, 0), &weight));
        OK(gw_grid_starts(grids[i], &cells, &count));
        CHECK(width == 3 && height == 2 && weight == 0 && count == 1 && same(cells[0], AT(1, 0)));
        OK(gw_grid_goals(grids[i], &cells, &count));
        CHECK(count == 2 && same(cells[1], AT(2, 1)));
    }
    gw_grid_free(grids[1]);

    OK(gw_grid_from_text("1 7 2\n", options_of("{'weights': true}"), &grids[1]));
    const gw_cell *none;
    size_t zero;
    OK(gw_grid_starts(grids[1], &none, &zero));
    CHECK(!none && !zero && cost_of(grids[1], AT(0, 0), AT(2, 0), NULL) == 9);
    gw_grid_free(grids[1]);
    FAILS(GW_FILE, gw_grid_from_file("no such map.txt", NULL, &grids[1]), "no such map.txt");
    REFUSED(gw_grid_from_text("...\n..\n", NULL, &grids[1]), "line 2");
}

TEST(each_change_of_the_options_reaches_the_next_route) {
    gw_grid *grid = grid_of("...\n...\n...\n");
    gw_options *rules;
    gw_cell start = {0, 0}, goal = {2, 2};
    OK(gw_options_new(&rules));
    CHECK(cost_of(grid, start, goal, rules) == 4);
    OK(gw_options_set_number(rules, "turn", 0.5));
    CHECK(cost_of(grid, start, goal, rules) == 4.5);
    OK(gw_options_set_text(rules, "facing", "N"));
    CHECK(cost_of(grid, start, goal, rules) == 5);
    OK(gw_options_set_json(rules, "facing", "null"));
    OK(gw_options_set_json(rules, "turn", "0"));
    OK(gw_options_add_point(rules, "via", 2, 0));
    OK(gw_options_add_point(rules, "via", 0, 1));
    CHECK(cost_of(grid, start, goal, rules) == 8);
    OK(gw_options_set_flag(rules, "any_order", 2));
    CHECK(cost_of(grid, start, goal, rules) == 6);
    OK(gw_options_set_flag(rules, "any_order", 0));
    OK(gw_options_set_point(rules, "via", 1, 1));
    CHECK(cost_of(grid, start, goal, rules) == 4);
    REFUSED(gw_options_add_point(rules, "via", 0, 0), "not to a list of points");
    gw_options_free(rules);
}

TEST(a_bad_option_is_refused_by_its_name_in_c) {
    gw_grid *grid = grid_of(HOOK);
    gw_options *options = options_of("{'turn': 5}");
    REFUSED(gw_options_set_number(options, "turn", NAN), "turn is NaN");
    REFUSED(gw_options_set_number(options, "max_cost", INFINITY), "max_cost is inf");
    REFUSED(gw_options_set_point(options, "from", 0, -INFINITY), "from is -inf");
    REFUSED(gw_options_add_point(options, "via", NAN, 0), "via is NaN");
    REFUSED(gw_options_set_json(options, "turn", "{"), "turn is not JSON");
    CHECK(cost_of(grid, AT(0, 0), AT(2, 2), options) == 9);
    REFUSED(gw_options_from_json("[]", &options), "not a JSON object");

    const char *cases[][2] = {
        {"{'min_run': -1}", "min_run is -1"},
        {"{'turn': 'far'}", "turn is refused"},
        {"{'trun': 5}", "trun is not an option here"},
        {"{'tu\\u0000rn': 5}", "is not an option here"},
        {"{'to': [2, 0]}", "to is not an option here"},
        {"{'all_best': true}", "all_best is not an option here"},
        {"{'threads': 1}", "threads is not an option here"},
        {"{'picture': 'svg'}", "picture is not an option here"},
        {"{'facing': 'NE'}", "needs diagonal"},
    };
    gw_route *route;
    double costs[9];
    for (size_t i = 0; i < COUNT(cases); i++) {
        options = options_of(cases[i][0]);
        REFUSED(gw_grid_route(grid, AT(0, 0), &AT(2, 2), 1, options, &route), cases[i][1]);
        REFUSED(gw_grid_field(grid, &AT(2, 2), 1, options, costs, 9), cases[i][1]);
        CHECK(!strstr(gw_last_error(), "--"));
    }
    REFUSED(gw_grid_optimize(grid, options_of("{'threads': 0}")), "threads is refused");
    REFUSED(gw_grid_from_text(HOOK, options_of("{'turn': 5}"), &grid), "turn is not an option here");
}

TEST(routes_take_several_goals_bodies_and_smoothing) {
    gw_grid *grid = grid_of("....#..\n.......\n....#..\n");
    gw_route *route;
    const gw_cell *cells, goals[] = {{6, 0}, {3, 2}};
    size_t count;
    OK(gw_grid_route(grid, AT(0, 0), goals, 2, options_of("{'smooth': true}"), &route));
    OK(gw_route_waypoints(route, &cells, &count));
    CHECK(count == 2 && same(cells[1], goals[1]));
    gw_route_free(route);

    gw_options *wide = options_of("{'size': 2}");
    CHECK(isinf(cost_of(grid, AT(0, 0), AT(5, 0), wide)));
    OK(gw_grid_open(grid, &AT(4, 0), 1));
    CHECK(cost_of(grid, AT(0, 0), AT(5, 0), wide) == 5);
}

TEST(a_warning_belongs_to_one_call) {
    gw_grid *grid = grid_of(".........\n.........\n.........\n.........\n.........\n.........\n");
    gw_route *route;
    OK(gw_grid_route(grid, AT(0, 0), &AT(8, 5), 1, options_of("{'jumps': 1, 'diagonal': true}"), &route));
    gw_route_free(route);
    const char *warnings = gw_last_warnings();
    CHECK(strstr(warnings, "jumps") && strchr(warnings, '\n') == warnings + strlen(warnings) - 1);
    // The last message may be an argument of the next call.
    REFUSED(gw_grid_from_bytes(warnings, strlen(warnings), NULL, &grid), "");
    CHECK(!*gw_last_warnings());
}

TEST(tables_have_layers_limits_and_nearest_goals) {
    gw_grid *grid = grid_of(".....\n");
    double costs[20];
    OK(gw_grid_field(grid, &AT(4, 0), 1, options_of("{'turn': 3, 'by_heading': true}"), costs, 20));
    CHECK(costs[0] == 7 && costs[5] == 4 && costs[10] == 7 && costs[15] == 10);
    OK(gw_grid_field_from(grid, AT(0, 0), options_of("{'max_cost': 2}"), costs, 5));
    CHECK(costs[2] == 2 && isinf(costs[3]));

    int8_t directions[5];
    int32_t nearest[5];
    const gw_cell ends[] = {{0, 0}, {4, 0}};
    OK(gw_grid_add_link(grid, AT(2, 0), AT(4, 0), 1));
    for (int diagonal = 0; diagonal < 2; diagonal++) {
        gw_options *rules = options_of(diagonal ? "{'diagonal': true}" : "{}");
        OK(gw_grid_flow(grid, ends, 2, rules, directions, nearest, 5));
        CHECK(!memcmp(directions, (int8_t[]){GW_NO_HEADING, GW_WEST, GW_LINK, GW_EAST, GW_NO_HEADING}, 5));
        CHECK(!memcmp(nearest, (int32_t[]){0, 0, 1, 1, 1}, sizeof nearest));
    }
    OK(gw_grid_matrix(grid, ends, 2, options_of("{'threads': 2}"), costs, 4));
    CHECK(costs[0] == 0 && costs[1] == 3 && costs[2] == 4 && costs[3] == 0);
    OK(gw_grid_matrix(grid, NULL, 0, NULL, NULL, 0));
}

TEST(edits_change_routes_wholly_or_not_at_all) {
    gw_grid *grid = grid_of("....\n");
    const gw_cell west = {0, 0}, east = {3, 0}, middle[] = {{1, 0}, {2, 0}};
    OK(gw_grid_set_weights(grid, middle, 2, (double[]){2, 3}, 2));
    REFUSED(gw_grid_set_weights(grid, middle, 2, (double[]){9, NAN}, 2), "NaN");
    REFUSED(gw_grid_set_weights(grid, (gw_cell[]){{1, 0}, {4, 0}}, 2, (double[]){9}, 1), "4,0 is off");
    CHECK(cost_of(grid, west, east, NULL) == 6);
    OK(gw_grid_set_weight(grid, middle[0], 0));
    CHECK(isinf(cost_of(grid, west, east, NULL)));
    OK(gw_grid_open(grid, middle, 2));
    CHECK(cost_of(grid, west, east, NULL) == 5);

    OK(gw_grid_set_arrow(grid, middle, 2, GW_WEST));
    CHECK(isinf(cost_of(grid, west, east, NULL)) && cost_of(grid, east, west, NULL) == 5);
    OK(gw_grid_set_arrow(grid, middle, 2, GW_NO_HEADING));
    OK(gw_grid_set_move(grid, &west, 1, GW_EAST, 10));
    CHECK(cost_of(grid, west, east, NULL) == 14);
    REFUSED(gw_grid_set_arrow(grid, middle, 2, 8), "the heading is 8");
    REFUSED(gw_grid_set_move(grid, middle, 2, GW_NO_HEADING, 1), "the direction is -1");

    int was_there;
    OK(gw_grid_add_link(grid, west, east, 2));
    CHECK(cost_of(grid, west, east, NULL) == 2);
    OK(gw_grid_remove_link(grid, west, east, &was_there));
    CHECK(was_there && cost_of(grid, west, east, NULL) == 14);
    OK(gw_grid_remove_link(grid, west, east, &was_there));
    CHECK(!was_there);
}

TEST(a_cell_is_never_in_metres) {
    for (int metres = 0; metres < 2; metres++) {
        gw_grid *grid = grid_in("examples/maps/office.yaml", metres ? "{'metres': true}" : "{}");
        gw_cell start, goal;
        double x, y;
        OK(gw_grid_cell_at(grid, -1.5, -0.5, &start));
        OK(gw_grid_cell_at(grid, -1.4, -0.4, &goal));
        OK(gw_grid_centre(grid, goal, &x, &y));
        CHECK(start.x == 5 && same(goal, AT(6, start.y - 1)) && x == -1.4 && y == -0.4);
        gw_options *rules = options_of("{}");
        OK(gw_options_add_point(rules, "via", metres ? -1.3 : 7, metres ? -0.5 : start.y));
        CHECK(cost_of(grid, start, goal, rules) == 4);
        REFUSED(gw_grid_cell_at(grid, NAN, 0, &goal), "NaN");
    }
    REFUSED(gw_grid_cell_at(grid_of(HOOK), 0, 0, &AT(0, 0)), "only a ROS map");
}
