#include "support.h"

enum { MOST = 64 };

static struct {
    const char *name;
    void (*run)(void);
} tests[MOST];
static gw_grid *grids[MOST];
static gw_options *options[MOST];
static size_t test_count, grid_count, options_count;

void enlist(const char *name, void (*test)(void)) {
    CHECK(test_count < MOST);
    tests[test_count].name = name;
    tests[test_count++].run = test;
}

void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: not so: %s\n  the last error: %s\n", file, line, condition, gw_last_error());
    _Exit(1);
}

gw_grid *grid_of(const char *text) {
    CHECK(grid_count < MOST);
    OK(gw_grid_from_text(text, NULL, &grids[grid_count]));
    return grids[grid_count++];
}

gw_grid *grid_in(const char *path, const char *json) {
    CHECK(grid_count < MOST);
    OK(gw_grid_from_file(path, options_of(json), &grids[grid_count]));
    return grids[grid_count++];
}

// Single quotes stand for double ones.
gw_options *options_of(const char *json) {
    char quoted[512];
    CHECK(options_count < MOST && strlen(json) < sizeof quoted);
    strcpy(quoted, json);
    for (char *quote = quoted; (quote = strchr(quote, '\''));) *quote = '"';
    OK(gw_options_from_json(quoted, &options[options_count]));
    return options[options_count++];
}

double cost_of(const gw_grid *grid, gw_cell start, gw_cell goal, const gw_options *rules) {
    gw_route *route;
    double cost = INFINITY;
    gw_status status = gw_grid_route(grid, start, &goal, 1, rules, &route);
    CHECK(status == GW_OK || (status == GW_NO_ROUTE && !route));
    if (route) OK(gw_route_cost(route, &cost));
    gw_route_free(route);
    return cost;
}

bool same(gw_cell a, gw_cell b) { return a.x == b.x && a.y == b.y; }

int draw(uint64_t *seed, int limit) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (int)(*seed >> 33) % limit;
}

int main(void) {
    for (size_t test = 0; test < test_count; test++) {
        tests[test].run();
        // A pointer that stayed here would hide a leak.
        for (; grid_count; grids[grid_count] = NULL) gw_grid_free(grids[--grid_count]);
        for (; options_count; options[options_count] = NULL) gw_options_free(options[--options_count]);
        printf("ok %s\n", tests[test].name);
    }
    return test_count == 0;
}
