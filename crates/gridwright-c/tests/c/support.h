// What the tests share. They run from the top of the repository, and stop at the first failure.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gridwright.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define OK(call) CHECK((call) == GW_OK && !*gw_last_error())
#define FAILS(status, call, words) CHECK((call) == (status) && strstr(gw_last_error(), words))
#define REFUSED(call, words) FAILS(GW_INVALID, call, words)
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define AT(x, y) ((gw_cell){x, y})

// Defines a test, and has main run it.
#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void enlist_##name(void) { enlist(#name, name); }          \
    static void name(void)

void enlist(const char *name, void (*test)(void));
_Noreturn void fail(const char *file, int line, const char *condition);

// These last until the test ends.
gw_grid *grid_of(const char *text);
gw_grid *grid_in(const char *path, const char *json);
gw_options *options_of(const char *json);

// The cost of a route, or INFINITY.
double cost_of(const gw_grid *grid, gw_cell start, gw_cell goal, const gw_options *options);
bool same(gw_cell a, gw_cell b);
// Steps a seed, and gives a number below `limit`.
int draw(uint64_t *seed, int limit);

#endif
