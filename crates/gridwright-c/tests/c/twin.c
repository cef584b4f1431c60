// Routes, fields, flows and matrices on random grids under edits, beside a plain search.

#include "support.h"

enum { WIDTH = 19, HEIGHT = 17, AREA = WIDTH * HEIGHT, STATIONS = 5 };

static const int DX[4] = {0, 1, 0, -1}, DY[4] = {-1, 0, 1, 0};

static int index_of(gw_cell cell) { return cell.y * WIDTH + cell.x; }

static double turning(int from, int to, double turn) {
    return from == to ? 0 : (from + to) % 2 ? turn : 2 * turn;
}

// The cost to `goal` from each cell, by Bellman-Ford over cells and headings.
static void plain_field(const double *weights, gw_cell goal, double turn, double *costs) {
    double facing[AREA][4];
    for (int at = 0; at < AREA; at++)
        for (int way = 0; way < 4; way++) facing[at][way] = at == index_of(goal) ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int at = 0; at < AREA; at++) {
            for (int way = 0; way < 4 && weights[at] > 0; way++) {
                int x = at % WIDTH + DX[way], y = at / WIDTH + DY[way], next = y * WIDTH + x;
                if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) continue;
                for (int before = 0; before < 4; before++) {
                    double cost = turning(before, way, turn) + weights[next] + facing[next][way];
                    if (cost < facing[at][before]) facing[at][before] = cost, changed = true;
                }
            }
        }
    }
    for (int at = 0; at < AREA; at++)
        costs[at] = fmin(fmin(facing[at][0], facing[at][1]), fmin(facing[at][2], facing[at][3]));
}

// Walks the route, and gives what that costs.
static double walk(const gw_route *route, const double *weights, double turn, gw_cell from, gw_cell to) {
    const gw_cell *path;
    size_t count, steps;
    OK(gw_route_path(route, &path, &count));
    OK(gw_route_steps(route, &steps));
    CHECK(count == steps + 1 && same(path[0], from) && same(path[steps], to));
    double cost = 0;
    for (int step = 1, before = -1; step <= (int)steps; step++) {
        int way = 0;
        while (way < 4 && !same(path[step], AT(path[step - 1].x + DX[way], path[step - 1].y + DY[way]))) way++;
        CHECK(way < 4 && weights[index_of(path[step])] > 0);
        cost += weights[index_of(path[step])] + (before < 0 ? 0 : turning(before, way, turn));
        before = way;
    }
    return cost;
}

static void compare(const gw_grid *grid, const double *weights, const gw_options *rules, double turn,
                    uint64_t *seed) {
    gw_cell stations[STATIONS];
    double plain[AREA], field[AREA], matrix[STATIONS][STATIONS];
    for (int i = 0; i < STATIONS; i++) {
        do stations[i].x = draw(seed, WIDTH), stations[i].y = draw(seed, HEIGHT);
        while (weights[index_of(stations[i])] == 0);
    }
    OK(gw_grid_weights(grid, field, AREA));
    CHECK(!memcmp(field, weights, sizeof field));
    OK(gw_grid_matrix(grid, stations, STATIONS, rules, (double *)matrix, STATIONS * STATIONS));
    for (int to = 0; to < STATIONS; to++) {
        plain_field(weights, stations[to], turn, plain);
        OK(gw_grid_field(grid, &stations[to], 1, rules, field, AREA));
        CHECK(!memcmp(field, plain, sizeof field));
        for (int from = 0; from < STATIONS; from++) {
            double cost = plain[index_of(stations[from])];
            CHECK(matrix[from][to] == cost && cost_of(grid, stations[from], stations[to], rules) == cost);
            OK(gw_grid_field_from(grid, stations[from], rules, field, AREA));
            CHECK(field[index_of(stations[to])] == cost);
            gw_route *route;
            gw_grid_route(grid, stations[from], &stations[to], 1, rules, &route);
            CHECK(route ? walk(route, weights, turn, stations[from], stations[to]) == cost : isinf(cost));
            gw_route_free(route);
        }
    }

    int8_t directions[AREA];
    plain_field(weights, stations[0], 0, plain);
    OK(gw_grid_flow(grid, stations, 1, NULL, directions, NULL, AREA));
    for (int at = 0; at < AREA; at++) {
        CHECK((directions[at] == GW_NO_HEADING) == (plain[at] == 0 || isinf(plain[at])));
        if (directions[at] == GW_NO_HEADING) continue;
        int next = at + DX[directions[at] / 2] + WIDTH * DY[directions[at] / 2];
        CHECK(plain[at] == weights[next] + plain[next]);
    }
}

TEST(answers_are_those_of_a_plain_search) {
    gw_options *rules = options_of("{}");
    for (uint64_t round = 0; round < 12; round++) {
        uint64_t seed = round;
        double weights[AREA], turn = draw(&seed, 6);
        uint8_t walls[AREA];
        bool is_weighted = round % 2;
        for (int at = 0; at < AREA; at++) {
            walls[at] = draw(&seed, 10) < 3 ? 1 + draw(&seed, 255) : 0;
            weights[at] = walls[at] ? 0 : is_weighted ? 1 + draw(&seed, 9) : 1;
        }
        gw_grid *grid;
        OK(is_weighted ? gw_grid_from_weights(WIDTH, HEIGHT, weights, AREA, &grid)
                       : gw_grid_from_walls(WIDTH, HEIGHT, walls, AREA, &grid));
        OK(gw_options_set_number(rules, "turn", turn));
        if (round % 3 == 0) OK(gw_grid_optimize(grid, rules));
        compare(grid, weights, rules, turn, &seed);
        for (int edit = 0; edit < 30; edit++) {
            int at = draw(&seed, AREA);
            weights[at] = draw(&seed, 4);
            OK(gw_grid_set_weight(grid, AT(at % WIDTH, at / WIDTH), weights[at]));
        }
        compare(grid, weights, rules, turn, &seed);
        gw_grid_free(grid);
    }
}
