#include "support.h"

#include "base/safe.h"

#include <stdlib.h>

struct world world_of(const char *scenario)
{
    struct world world = {.seed = 1, .origin = NOW};
    scenario_named(scenario)->build(&world);
    return world;
}

static void submit(struct source *source, const struct question *question)
{
    struct rig *rig = (struct rig *)source;
    enum lane lane = lane_of(question->topic);
    *ARRAY_ADD(rig->asked) = reading_new(question);
    rig->out[lane]++;
    rig->most_out[lane] = MAX(rig->most_out[lane], rig->out[lane]);
    rig->simulator->submit(rig->simulator, question);
}

static void cancel(struct source *source, enum lane lane)
{
    struct rig *rig = (struct rig *)source;
    rig->out[lane] = 0;
    rig->simulator->cancel(rig->simulator, lane);
}

struct rig *rig_new(struct world world, struct focus focus, bool one_shot)
{
    struct rig *rig = xcalloc(1, sizeof *rig);
    *rig = (struct rig){.source = {.submit = submit, .cancel = cancel},
                        .simulator = demo_open(world),
                        .thresholds = thresholds_default()};
    clock_init_simulated(&rig->clock, NOW, 0);
    if (!focus.window)
        focus.window = WINDOW_DEFAULT;
    rig->schedule = schedule_new(&(struct fetch_setup){&rig->source, &rig->clock, &rig->roster,
                                                       &rig->thresholds, NULL, one_shot},
                                 &focus);
    return rig;
}

void rig_forget_asked(struct rig *rig)
{
    FOR_EACH (asked, rig->asked)
        reading_release(*asked);
    rig->asked.count = 0;
}

void rig_free(struct rig *rig)
{
    rig_forget_asked(rig);
    free(rig->asked.items);
    schedule_free(rig->schedule);
    rig->simulator->destroy(rig->simulator);
    free(rig);
}

struct assessment *rig_settle(struct rig *rig)
{
    for (bool answered = true; answered;) {
        answered = false;
        if (schedule_assess(rig->schedule) && rig->observe)
            rig->observe(rig->observer, schedule_assessment(rig->schedule)->snapshot);
        for (enum lane lane = 0; lane < LANE_COUNT; lane++)
            schedule_submit(rig->schedule, lane);
        for (enum lane lane = 0; lane < LANE_COUNT; lane++) {
            for (struct reading *reading;
                 (reading = rig->simulator->complete(rig->simulator, lane, 0)); answered = true) {
                rig->out[lane]--;
                if (rig->tamper)
                    rig->tamper(reading);
                schedule_accept(rig->schedule, reading);
            }
        }
    }
    return schedule_assessment(rig->schedule);
}

struct assessment *rig_run(struct rig *rig, time_t seconds)
{
    enum { STEP = 5 };
    for (; seconds > 0; seconds -= STEP) {
        rig->clock.start += MIN(seconds, STEP);
        rig->run_ms += 1000 * MIN(seconds, STEP);
        /* The time that the test itself takes must not lengthen the run. */
        rig->clock.started_ms = real_ms() - rig->run_ms;
        rig_settle(rig);
    }
    return schedule_assessment(rig->schedule);
}

size_t rig_count(const struct rig *rig, enum topic topic)
{
    size_t count = 0;
    FOR_EACH (asked, rig->asked)
        count +=
            (*asked)->question.topic == topic && (*asked)->question.grain == topics[topic].grain;
    return count;
}

const struct judgement *rig_judgement(struct rig *rig, const char *database, const char *container)
{
    const struct judgement *judgement =
        diagnosis_container(rig_settle(rig)->accounts.items[0], database, container);
    ck_assert_ptr_nonnull(judgement);
    return judgement;
}

char *source_path(const char *relative)
{
    return xformat("%s/%s", getenv("srcdir") ? getenv("srcdir") : ".", relative);
}

Suite *suite_of(const char *name, TCase **tests)
{
    Suite *suite = suite_create(name);
    *tests = tcase_create(name);
    tcase_set_timeout(*tests, 600);
    suite_add_tcase(suite, *tests);
    return suite;
}

TCase *slow_tests_of(Suite *suite)
{
    TCase *tests = tcase_create("slow");
    tcase_set_timeout(tests, 600);
    tcase_set_tags(tests, "slow");
    suite_add_tcase(suite, tests);
    return tests;
}

int main(void)
{
    Suite *(*const others[])(void) = {
        quoting_suite,  model_suite,      decode_suite,      schedule_suite,
        diagnose_suite, messy_suite,      usual_suite,       recording_suite,
        layout_suite,   explain_suite,    demo_suite,        logs_suite,
        review_suite,   query_text_suite, transitions_suite, estimates_suite};
    setenv("TZ", "CET-1", 1);
    setenv("XDG_CONFIG_HOME", "/nonexistent", 1);
    safe_init();
    SRunner *runner = srunner_create(base_suite());
    for (size_t i = 0; i < COUNT_OF(others); i++)
        srunner_add_suite(runner, others[i]());
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
