#include "support.h"

#include "base/random.h"
#include "ui/actions.h"
#include "ui/screens/frame.h"
#include "ui/screens/screens.h"

#include <string.h>

static void ignore(void *context)
{
    (void)context;
}

static void decline(void *context, struct text *outcome)
{
    (void)context;
    text_add(outcome, "not saved");
}

struct bench {
    struct rig *rig;
    struct focus focus;
    struct backend backend;
    struct ui_setup setup;
    struct view view;
    struct canvas canvas;
};

static struct bench *bench_new(const char *scenario)
{
    struct bench *bench = xcalloc(1, sizeof *bench);
    bench->focus = (struct focus){.appetite = APPETITE_SELECTED, .window = WINDOW_DEFAULT};
    bench->rig = rig_new(world_of(scenario), bench->focus, false);
    bench->backend = (struct backend){.refresh = ignore, .save = decline};
    bench->setup = (struct ui_setup){
        .backend = &bench->backend, .clock = &bench->rig->clock, .focus = &bench->focus};
    view_init(&bench->view, &bench->setup);
    view_show(&bench->view, assessment_retain(rig_settle(bench->rig)));
    return bench;
}

static void bench_free(struct bench *bench)
{
    view_free(&bench->view);
    rig_free(bench->rig);
    free(bench->canvas.cells);
    free(bench);
}

static void draw(struct bench *bench, int width, int height)
{
    canvas_reset(&bench->canvas, width, height);
    frame_draw(&bench->view, &bench->canvas);
}

static void press(struct bench *bench, struct press press)
{
    struct effects effects = {0};
    view_press(&bench->view, press, &effects);
    text_free(&effects.clipboard);
}

static void type(struct bench *bench, const char *keys)
{
    for (; *keys; keys++) {
        draw(bench, 80, 24);
        press(bench, (struct press){.key = *keys});
    }
}

static void follow_view(struct bench *bench)
{
    struct focus focus = view_focus(&bench->view);
    schedule_focus(bench->rig->schedule, &focus);
    view_show(&bench->view, assessment_retain(rig_run(bench->rig, 5)));
}

static const struct {
    enum screen_id screen;
    const char *keys;
} routes[] = {
    {SCREEN_OVERVIEW, ""},      {SCREEN_CONTAINER, "\n"},  {SCREEN_PARTITION, "\n\n"},
    {SCREEN_QUERY, "\t\t\t\n"}, {SCREEN_WHY, "w"},         {SCREEN_WALL, "v"},
    {SCREEN_HELP, "?"},         {SCREEN_FLEET, ""},        {SCREEN_KEY, "6\n"},
    {SCREEN_CLIENT, "5\n"},     {SCREEN_OPERATION, "9\n"}, {SCREEN_REMEDY, "w\n"},
};

static void assert_panes_tile(struct bench *bench, int width, int height)
{
    struct scene scene = view_scene(&bench->view);
    struct arrangement arrangement = screen_arrange(&scene, (struct rect){0, 0, width, height});
    int covered = arrangement.tabs.width * arrangement.tabs.height;
    bool inside = true;
    FOR_EACH (placement, arrangement.shown) {
        struct rect area = placement->area;
        inside = inside && area.x >= 0 && area.y >= 0 && area.width >= 0 && area.height >= 0 &&
                 area.x + area.width <= width && area.y + area.height <= height;
        covered += area.width * area.height;
    }
    if (!inside || covered != width * height)
        ck_abort_msg("the panes do not tile %dx%d", width, height);
}

/* Every size is laid out; small ones, where things break, and a spread of others are drawn too. */
START_TEST(every_screen_fills_every_size)
{
    struct bench *bench = bench_new(routes[_i].screen == SCREEN_FLEET ? "fleet" : "hot-partition");
    type(bench, routes[_i].keys);
    follow_view(bench);
    ck_assert_int_eq(view_screen(&bench->view), routes[_i].screen);
    for (int width = 1; width <= 300; width++) {
        for (int height = 1; height <= 80; height++) {
            assert_panes_tile(bench, width, height);
            if ((width <= 24 && height <= 14) || (width * 31 + height * 17) % 211 == 0)
                draw(bench, width, height);
        }
    }
    bench_free(bench);
}
END_TEST

static const char *const fuzzed_scenarios[] = {"hot-partition", "one-region", "noisy-neighbour",
                                               "metadata",      "idle",       "unknown"};

START_TEST(random_keys_and_sizes_draw_only_what_the_terminal_can_show)
{
    struct bench *bench = bench_new(fuzzed_scenarios[_i]);
    struct random random = {(uint64_t)_i};
    bench->canvas.repertoire = _i % 2 ? REPERTOIRE_ASCII : REPERTOIRE_FULL;
    bench->canvas.shaded = _i % 4 == 0;
    bench->setup.charset = canvas_charset(&bench->canvas);
    for (int step = 0; step < 600; step++) {
        enum action action =
            (enum action)random_below(&random, step % 2 ? ACTION_WALL : ACTION_COUNT);
        int key = step % 23 == 0                          ? PRESS_CLICK
                  : step % 31 == 0                        ? 0x6771
                  : action == ACTION_WINDOW && step > 200 ? 0
                  : action == ACTION_JUMP                 ? '0' + random_below(&random, 10)
                                                          : bindings[action].keys[0];
        press(bench, (struct press){key, random_below(&random, 120), random_below(&random, 40)});
        if (step % 20 == 0)
            follow_view(bench);
        draw(bench, 1 + random_below(&random, 160), 1 + random_below(&random, 50));
        for (int i = 0; i < bench->canvas.width * bench->canvas.height; i++) {
            wchar_t c = bench->canvas.cells[i].character;
            if (_i % 2 ? c < ' ' || c > '~' : c && wcwidth(c) < 1)
                ck_abort_msg("U+%04x at step %d", (unsigned)c, step);
        }
    }
    bench_free(bench);
}
END_TEST

/* The lines of the last frame, for the caller to free. */
static char *text_of(const struct bench *bench)
{
    struct text text = {0};
    for (int y = 0; y < bench->canvas.height; y++) {
        for (int x = 0; x < bench->canvas.width; x++) {
            wchar_t c = canvas_cell(&bench->canvas, x, y)->character;
            text_add_bytes(&text, &(char){(char)(c >= ' ' && c <= '~' ? c : L' ')}, 1);
        }
        text_add(&text, "\n");
    }
    return text_take(&text);
}

static const struct {
    const char *scenario, *keys, *shown[8];
} sights[] = {
    {"hot-key",
     "",
     {" Hurt ", " Cause ", " Fix ", "2 Partitions", "3 429 ratio", "SELECT", "5 Clients"}},
    {"noisy-neighbour",
     "",
     {" Hurt ", "  exports ", "RU a second", " Fix ", "2 Partitions", "3 429 ratio"}},
    {"outage", "", {" Hurt ", " Fix ", "Errors by status", "  503 "}},
    {"metadata", "", {" Hurt ", " Fix ", "429 ratio", "Metadata clients", "Read Collection"}},
    {"bursty", "", {"Seconds", "3 s in every 60", "2 Partitions", "3 429 ratio", "SELECT"}},
    {"hot-key", "\n\n", {"Refused", "Asked for", "Seconds"}},
    {"hot-key", "5\n", {"Suffers", "What it runs", "SELECT", "storefront"}},
    {"hot-here-saturated-there",
     "",
     {"SATURATED", "East US", "Also   HOT PARTITION", "West Europe", "0 Regions"}},
    {"hot-here-saturated-there", "0j\n", {"1 Partitions", " West Europe "}},
    {"late-metrics", "", {" Late ", "as of"}},
    {"logs-stopped", "", {" Logs   stopped at", "logs stopped"}},
    {"hot-key", "7c", {"by client", "storefront", "catalog-import"}},
    {"hot-key", "7", {"Upsert", "Query", "~refused"}},
    {"hot-key", "\n", {"2 Heat map", " 0% ", " 95%+ ", "BUDGET"}},
    {"hot-key", "w", {"1 What to do", "3 Evidence", "4 What if"}},
    {"hot-key", "w+", {"refused", "fail", "/h", "month", "instant", "--throughput"}},
    {"hot-key", "6\n", {"\"contoso\"", "RU/s of range 2's 1,500"}},
};

START_TEST(a_small_terminal_shows_what_matters)
{
    struct bench *bench = bench_new(sights[_i].scenario);
    for (const char *key = sights[_i].keys; *key; key++) {
        type(bench, (char[]){*key, 0});
        follow_view(bench);
    }
    draw(bench, 80, 24);
    char *text = text_of(bench);
    for (const char *const *words = sights[_i].shown; *words; words++)
        ck_assert_msg(strstr(text, *words), "no '%s' in\n%s", *words, text);
    free(text);
    bench_free(bench);
}
END_TEST

START_TEST(a_verdict_has_one_name_in_columns_and_in_the_banner)
{
    for (const struct rule *const *rule = rules; *rule; rule++) {
        char *spaced = xstrdup((*rule)->name);
        for (char *dash; (dash = strchr(spaced, '-'));)
            *dash = ' ';
        ck_assert_msg(same_name(spaced, (*rule)->title), "%s is titled %s", (*rule)->name,
                      (*rule)->title);
        free(spaced);
    }
}
END_TEST

START_TEST(every_pane_is_shown_or_named_and_its_digit_reaches_it)
{
    struct bench *bench = bench_new("hot-key");
    type(bench, _i ? "\n" : "");
    follow_view(bench);
    for (int place = 0; place < SCREEN_PANES; place++) {
        enum pane_id pane = screens[view_screen(&bench->view)]->order[place];
        const struct pane_state *state = &bench->view.panes[pane];
        type(bench, "1");
        draw(bench, 80, 24);
        ck_assert_msg(state->area.width || state->tab.width, "pane %d is hidden", place + 1);
        type(bench, (char[]){"1234567890"[place], 0});
        draw(bench, 80, 24);
        ck_assert(state->area.height >= 4 && state->active);
    }
    bench_free(bench);
}
END_TEST

START_TEST(a_list_takes_no_more_room_than_its_rows)
{
    struct bench *bench = bench_new("hot-key");
    draw(bench, 200, 50);
    const struct pane_state *partitions = &bench->view.panes[PANE_PARTITIONS],
                            *queries = &bench->view.panes[PANE_THROTTLED];
    ck_assert_int_eq(partitions->page, partitions->length);
    ck_assert_int_eq(queries->page, queries->length);
    bench_free(bench);
}
END_TEST

START_TEST(drawing_one_pane_gives_the_frame_that_drawing_all_would)
{
    static const char keys[] = "jjkgGsS/1a\177\n\n\033\033w+-23456";
    struct bench *bench = bench_new(_i ? "one-region" : "hot-key");
    struct random random = {(uint64_t)_i};
    struct canvas last = {0};
    int compared = 0;
    for (int step = 0; step < 500; step++) {
        struct effects effects = {0};
        canvas_reset(&last, 120, 36);
        frame_draw(&bench->view, &last);
        view_press(&bench->view,
                   (struct press){.key = keys[random_below(&random, sizeof keys - 1)]}, &effects);
        if (!effects.only_pane || !frame_draw_pane(&bench->view, &last))
            continue;
        draw(bench, last.width, last.height);
        ck_assert_msg(!memcmp(last.cells, bench->canvas.cells,
                              (size_t)(last.width * last.height) * sizeof *last.cells),
                      "at step %d, on screen %d", step, view_screen(&bench->view));
        compared++;
    }
    ck_assert_int_gt(compared, 100);
    free(last.cells);
    bench_free(bench);
}
END_TEST

START_TEST(the_banner_never_ends_on_a_stray_word)
{
    struct bench *bench = bench_new(_i ? "healthy" : "hot-key");
    type(bench, "?");
    for (int width = 64; width <= 100; width++) {
        draw(bench, width, 24);
        if (canvas_cell(&bench->canvas, 0, 2)->role != canvas_cell(&bench->canvas, 0, 1)->role)
            continue;
        char *text = text_of(bench),
             *line = xstrndup(text + 2 * (size_t)(width + 1), (size_t)width);
        ck_assert_msg(matches(line, "[^ ]+ [^ ]+ [^ ]+"), "'%s' at %d columns", line, width);
        free(line);
        free(text);
    }
    bench_free(bench);
}
END_TEST

START_TEST(the_selection_follows_its_item)
{
    struct bench *bench = bench_new("hot-partition");
    type(bench, "/cart\n\033");
    for (int i = 0; i < 8; i++) {
        type(bench, i % 3 ? "s" : "S");
        follow_view(bench);
        ck_assert_str_eq(view_scene(&bench->view).judgement->subject.container, "carts");
    }
    bench_free(bench);
}
END_TEST

START_TEST(wide_and_combining_characters_keep_to_their_columns)
{
    struct canvas canvas = {0};
    canvas_reset(&canvas, 8, 1);
    ck_assert_int_eq(canvas_text(&canvas, 0, 0, 8, "e\xcc\x81東京都庁", ROLE_TEXT), 8);
    const wchar_t expected[] = {L'e', L'東', 0, L'京', 0, L'都', 0, L'…'};
    for (int x = 0; x < 8; x++)
        ck_assert_int_eq(canvas.cells[x].character, expected[x]);
    ck_assert_int_eq(canvas.cells[0].marks[0], 0x301);
    canvas_put(&canvas, 2, 0, L'|', ROLE_TEXT);
    ck_assert_int_eq(canvas.cells[1].character, L' ');
    free(canvas.cells);
}
END_TEST

START_TEST(no_key_has_two_meanings)
{
    for (enum action action = 0; action < ACTION_COUNT; action++)
        for (size_t i = 0; i < COUNT_OF(bindings->keys) && bindings[action].keys[i]; i++)
            ck_assert_int_eq(action_for_key(bindings[action].keys[i],
                                            bindings[action].availability == REPLAY_ONLY,
                                            bindings[action].availability == WHAT_IF_ONLY),
                             action);
}
END_TEST

Suite *layout_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("layout", &tests);
    tcase_add_loop_test(tests, every_screen_fills_every_size, 0, COUNT_OF(routes));
    tcase_add_loop_test(tests, random_keys_and_sizes_draw_only_what_the_terminal_can_show, 0,
                        COUNT_OF(fuzzed_scenarios));
    tcase_add_loop_test(tests, a_small_terminal_shows_what_matters, 0, COUNT_OF(sights));
    tcase_add_test(tests, a_verdict_has_one_name_in_columns_and_in_the_banner);
    tcase_add_loop_test(tests, every_pane_is_shown_or_named_and_its_digit_reaches_it, 0, 2);
    tcase_add_test(tests, a_list_takes_no_more_room_than_its_rows);
    tcase_add_loop_test(tests, drawing_one_pane_gives_the_frame_that_drawing_all_would, 0, 2);
    tcase_add_loop_test(tests, the_banner_never_ends_on_a_stray_word, 0, 2);
    tcase_add_test(tests, the_selection_follows_its_item);
    tcase_add_test(tests, wide_and_combining_characters_keep_to_their_columns);
    tcase_add_test(tests, no_key_has_two_meanings);
    return suite;
}
