// Whole commands, with their JSON and pictures.

#include "support.h"

static gw_reply *reply;

// Whether the reply's JSON has `words`, and its picture has `drawn` or else is absent. It frees the reply.
static bool tells(const char *words, const char *drawn) {
    const char *json;
    const uint8_t *picture;
    size_t length;
    OK(gw_reply_json(reply, &json));
    OK(gw_reply_picture(reply, &picture, &length));
    bool is_drawn = picture && drawn && !picture[length] && strstr((const char *)picture, drawn);
    bool does = strstr(json, words) && (drawn ? is_drawn : !picture && !length);
    if (!does) fprintf(stderr, "%s\n", json);
    gw_reply_free(reply);
    return does;
}

static gw_status run_on_text(const char *command, const char *text, const char *json) {
    return gw_run_on_bytes(command, text, strlen(text), options_of(json), &reply);
}

TEST(routes_and_fields_give_the_json_of_the_command_line) {
    gw_grid *grid = grid_of("S.\n#E\n");
    OK(gw_run_on_grid("route", grid, options_of("{'turn': 5}"), &reply));
    CHECK(tells("{\"from\":[0,0],\"to\":[1,1],\"cost\":7,\"steps\":2,\"turns\":1,\"path\":[[0,0],", NULL));
    OK(gw_run_on_grid("route", grid, options_of("{'to': [1, 0], 'picture': 'svg'}"), &reply));
    CHECK(tells("\"cost\":1,", "</svg>"));
    OK(gw_run_on_grid("field", grid, options_of("{'picture': 'png'}"), &reply));
    CHECK(tells("{\"to\":[[1,1]],\"reached\":3,\"max\":2}", "\x89PNG"));
    OK(gw_run_on_grid("route", grid_of("S#E\n"), NULL, &reply));
    CHECK(tells("\"cost\":null", NULL));
}

TEST(a_fleet_is_planned_on_a_grid_or_a_file) {
    gw_options *options = options_of("{'first': true, 'actions': true, 'threads': 1, 'picture': 'html'}");
    OK(gw_options_set_json(options, "robots", "[{\"start\": [0, 0], \"goal\": [3, 0]}]"));
    OK(gw_run_on_grid("fleet", grid_of("....\n"), options, &reply));
    CHECK(tells("\"actions\":[\"EEE\"]", "<script"));
    options = options_of("{'robots': 'examples/fleet/robots.csv', 'verify': 'examples/fleet/plan.json'}");
    OK(gw_run_on_file("fleet", "examples/fleet/depot.txt", options, &reply));
    CHECK(tells("\"cost\":42,", NULL));
}

TEST(levels_and_problems_are_answered) {
    OK(run_on_text("check", "$A@aA>\n", "{'consume': 'all', 'picture': 'svg'}"));
    CHECK(tells("\"verdict\":\"softlock\"", "<svg"));
    OK(run_on_text("check_each", "@.a.A.>\n", "{}"));
    CHECK(tells("[{", NULL));
    OK(run_on_text("solve racetrack", "[[0,0,0],[0,0,0],[0,0,0]]", "{}"));
    CHECK(tells("\"output\":\"900\\n\"", NULL));
    OK(gw_run_on_file("simulate", "examples/judge/sharks-cycle.in", NULL, &reply));
    CHECK(tells("{\"outcome\":\"cycle\",\"tick\":21,\"period\":30}", NULL));
}

TEST(a_bad_command_is_refused) {
    REFUSED(run_on_text("route", "S.E", "{}"), "no command \"route\" on a file");
    REFUSED(gw_run_on_grid("check", grid_of("S.E"), NULL, &reply), "no command \"check\" on a grid");
    REFUSED(run_on_text("solve chess", "", "{}"), "racetrack");
    REFUSED(run_on_text("check", "@.>", "{'picture': 'gif'}"), "picture is refused");
    REFUSED(run_on_text("check", "@.>", "{'threads': 2}"), "threads is not an option here");
    FAILS(GW_FILE, gw_run_on_file("check", "no such level.txt", NULL, &reply), "no such level.txt");
}
