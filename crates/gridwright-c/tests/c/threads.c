// Threads that share handles, and cancel each other's work.

#include <pthread.h>
#include <stdatomic.h>

#include "support.h"

enum { SEARCHERS = 4, ROUNDS = 2000, SIDE = 256 };

static gw_grid *grid;
static gw_options *options;
static atomic_int searching;

// Both doors change in one edit, so any other cost would show half of one.
static void *search(void *name) {
    for (int round = 0; round < ROUNDS; round++) {
        double cost = cost_of(grid, AT(0, 0), AT(4, 0), options), costs[15];
        CHECK(cost == 4 || cost == 8 || cost == 8 + 2 * 10);
        OK(gw_grid_field(grid, &AT(4, 0), 1, NULL, costs, 15));
        CHECK(costs[0] == 4 || costs[0] == 8);
        REFUSED(gw_options_set_number(options, name, NAN), name);
    }
    searching--;
    return NULL;
}

TEST(threads_search_while_another_edits) {
    char *names[SEARCHERS] = {"first", "second", "third", "fourth"};
    pthread_t threads[SEARCHERS];
    grid = grid_of(".....\n..#..\n..#..\n"), options = options_of("{}"), searching = SEARCHERS;
    for (int i = 0; i < SEARCHERS; i++) CHECK(!pthread_create(&threads[i], NULL, search, names[i]));
    for (int round = 0; searching; round++) {
        const double doors[] = {round % 2, 1 - round % 2};
        OK(gw_grid_set_weights(grid, (gw_cell[]){{2, 0}, {2, 2}}, 2, doors, 2));
        OK(gw_options_set_number(options, "turn", round % 3 ? 10 : 0));
        if (round % 64 == 0) OK(gw_grid_optimize(grid, options));
    }
    for (int i = 0; i < SEARCHERS; i++) CHECK(!pthread_join(threads[i], NULL));
}

static void *search_until_cancelled(void *unused) {
    static double costs[SIDE * SIDE];
    gw_status status;
    do status = gw_grid_field_from(grid, AT(0, 0), options, costs, COUNT(costs)), searching = 1;
    while (status == GW_OK);
    FAILS(GW_INTERRUPTED, status, "interrupted");
    return unused;
}

TEST(another_thread_cancels_work_until_that_is_undone) {
    static const uint8_t walls[SIDE * SIDE];
    const gw_robot robot = {1, {0, 0}, {1, 1}, GW_EAST, 0};
    gw_stepper *stepper;
    gw_order order;
    pthread_t thread;
    options = options_of("{}"), searching = 0;
    OK(gw_grid_from_walls(SIDE, SIDE, walls, COUNT(walls), &grid));
    OK(gw_stepper_new(grid, options, &stepper));
    CHECK(!pthread_create(&thread, NULL, search_until_cancelled, NULL));
    while (!searching) sched_yield();
    OK(gw_options_cancel(options, 1));
    CHECK(!pthread_join(thread, NULL));
    FAILS(GW_INTERRUPTED, gw_stepper_step(stepper, &robot, 1, &order, 1), "interrupted");
    FAILS(GW_INTERRUPTED, gw_grid_matrix(grid, &robot.at, 1, options, (double[]){0}, 1), "interrupted");

    // The router that was stopped serves other options, and then these again.
    CHECK(cost_of(grid, AT(0, 0), AT(SIDE - 1, 9), NULL) == SIDE + 8);
    OK(gw_options_cancel(options, 0));
    OK(gw_stepper_step(stepper, &robot, 1, &order, 1));
    gw_stepper_free(stepper);
    gw_grid_free(grid);
}

static void call_late(void *unused) {
    (void)unused;
    CHECK(gw_options_new(NULL) == GW_INVALID && gw_last_error());
}

static void *end_with_a_call(void *key) {
    REFUSED(gw_options_new(NULL), "null");
    CHECK(!pthread_setspecific(*(pthread_key_t *)key, key));
    return NULL;
}

TEST(a_thread_may_call_while_it_ends) {
    pthread_key_t key;
    pthread_t thread;
    CHECK(!pthread_key_create(&key, call_late));
    CHECK(!pthread_create(&thread, NULL, end_with_a_call, &key) && !pthread_join(thread, NULL));
}
