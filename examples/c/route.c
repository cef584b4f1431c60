// Prints the cost of the route from S to E across a text map, where a quarter turn costs 5.
//
//   cc route.c $(pkg-config --cflags --libs gridwright) -o route
//   ./route examples/maps/warehouse.txt

#include <stdio.h>

#include <gridwright.h>

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: route MAP\n");
        return 2;
    }

    gw_grid *grid = NULL;
    gw_options *rules = NULL;
    gw_route *route = NULL;
    const gw_cell *starts = NULL, *goals = NULL;
    size_t start_count = 0, goal_count = 0;
    double cost = 0;

    // GW_OK is 0, so each call is made only if those before it went well.
    gw_status status = gw_grid_from_file(argv[1], NULL, &grid);
    fputs(gw_last_warnings(), stderr);
    if (!status) status = gw_grid_starts(grid, &starts, &start_count);
    if (!status) status = gw_grid_goals(grid, &goals, &goal_count);
    if (!status && (start_count != 1 || goal_count == 0)) {
        fprintf(stderr, "%s: the map must have one S, and an E\n", argv[1]);
        gw_grid_free(grid);
        return 2;
    }
    if (!status) status = gw_options_new(&rules);
    if (!status) status = gw_options_set_number(rules, "turn", 5);
    if (!status) status = gw_grid_route(grid, starts[0], goals, goal_count, rules, &route);
    if (!status) status = gw_route_cost(route, &cost);

    if (status == GW_OK) {
        printf("%.17g\n", cost);
    } else {
        fprintf(stderr, "%s\n", gw_last_error());
    }

    gw_route_free(route);
    gw_options_free(rules);
    gw_grid_free(grid);
    return status == GW_OK ? 0 : status == GW_NO_ROUTE ? 1 : 2;
}
