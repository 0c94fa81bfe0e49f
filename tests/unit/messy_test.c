/* Incidents that are not one clean step, and calm accounts that look like one. */
#include "support.h"

#include "report/report.h"
#include "tell/headline.h"

static void keys_rotated(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 20, .ru = 5, .to = -12});
    world_add_load(pool, (struct load){"Read", .rate = 20, .status = 401, .from = -12});
}

static void bad_release(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 20, .ru = 50, .to = -12});
    world_add_load(pool, (struct load){"Read", .rate = 20, .status = 400, .from = -12});
}

static void quiet_and_failing(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 0.08, .ru = 5});
    world_add_load(pool, (struct load){"Read", .rate = 0.04, .status = 503, .from = -40});
}

static void denials_on_steady_ones(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 10, .ru = 5});
    world_add_load(pool, (struct load){"Read", .rate = 1, .status = 403});
    world_add_load(pool, (struct load){"Create", .rate = 12, .status = 403, .from = -15});
}

static void scanner_at_night(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 40, .ru = 5, .daily = {0.9, -720}});
    world_add_load(pool, (struct load){"Read", .rate = 0.5, .status = 403});
}

static void one_blip(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 100, .ru = 8});
    world_add_load(pool, (struct load){"Upsert", .rate = 20, .ru = 100, .aimed = true, .from = -6,
                                       .to = -5, .burst_seconds = 2});
}

static void passing_faults(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 30, .ru = 5, .transient = 0.03});
}

static void outage_that_ended(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 10, .ru = 30});
    world_add_load(pool, (struct load){"Read", .rate = 6, .status = 503, .from = -25, .to = -12});
}

static void errors_in_a_storm(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 120, .ru = 100, .tries = SDK_TRIES});
    world_add_load(pool, (struct load){"Read", .rate = 20, .status = 503, .from = -12});
}

static void full_two_thirds_of_the_time(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 700, .ru = 10, .tries = ONE_TRY,
                                       .burst_seconds = 14, .burst_every = 20, .from = -20});
}

static void steady(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 30, .ru = 10});
}

static void just_begun(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 300, .ru = 10, .tries = ONE_TRY});
    world_add_load(pool,
                   (struct load){"Read", .rate = 150, .ru = 10, .tries = ONE_TRY, .from = -4});
}

static void one_job_ended(struct world_pool *pool)
{
    pool->container[0] = '\0';
    world_add_load(pool, (struct load){"Read", .container = "api", .rate = 50, .ru = 5});
    world_add_load(pool, (struct load){"Upsert", .container = "import", .rate = 200, .ru = 10,
                                       .from = -50, .to = -10});
}

static void spike_about_to_pass(struct world_pool *pool)
{
    steady(pool);
    world_add_load(
        pool, (struct load){"Read", .rate = 500, .ru = 10, .tries = ONE_TRY, .from = -7, .to = -6});
}

static void newcomer_tips_a_shared_pool(struct world_pool *pool)
{
    pool->container[0] = '\0';
    world_add_load(pool, (struct load){"Read", .container = "old", .rate = 340, .ru = 10});
    world_add_load(pool,
                   (struct load){"Read", .container = "new", .rate = 140, .ru = 10, .from = -15});
}

static void faults_on_a_busy_pool(struct world_pool *pool)
{
    world_add_load(
        pool, (struct load){"Read", .rate = 66, .ru = 50, .tries = ONE_TRY, .transient = 0.25});
}

static void outage_after_a_hot_key(struct world_pool *pool)
{
    world_add_load(pool, (struct load){"Read", .rate = 20, .ru = 100, .aimed = true, .to = -9});
    world_add_load(pool, (struct load){"Read", .rate = 20, .status = 503, .from = -9});
}

static const struct incident {
    void (*build)(struct world_pool *pool);
    enum severity severity;
    const char *says, *never;
    int missing_from, missing_to;
} incidents[] = {
    {keys_rotated, SEVERITY_CRITICAL, "100% fail since 03:02Z; status 401", "20 GB"},
    {bad_release, SEVERITY_WARNING, "100% of requests end in status 400", "heat is late"},
    {quiet_and_failing, SEVERITY_CRITICAL, "Requests are rare"},
    {denials_on_steady_ones, SEVERITY_CRITICAL, "fail since 02:59Z; status 403"},
    {scanner_at_night, SEVERITY_GOOD, "HEALTHY", "recovered"},
    {one_blip, SEVERITY_GOOD, "few enough for SDK retries", "evenly loaded"},
    {passing_faults, SEVERITY_GOOD, "few enough for SDK retries", "throughput is being used"},
    {outage_that_ended, SEVERITY_GOOD, "It had been failing since 02:49Z"},
    {errors_in_a_storm, SEVERITY_CRITICAL, "status 503", "An outage"},
    {full_two_thirds_of_the_time, SEVERITY_CRITICAL, "% of 4,000 RU/s in use"},
    {one_job_ended, SEVERITY_GOOD, "HEALTHY", "traffic-drop"},
    {spike_about_to_pass, SEVERITY_CRITICAL, "BURSTY"},
    {newcomer_tips_a_shared_pool, SEVERITY_CRITICAL, "SATURATED", "noisy-neighbour"},
    {faults_on_a_busy_pool, SEVERITY_CRITICAL, "NOT RU"},
    {outage_after_a_hot_key, SEVERITY_CRITICAL, "100% fail", "heat is late"},
    {steady, SEVERITY_GOOD, "HEALTHY", "traffic-drop", -7, -4},
    {just_begun, SEVERITY_WARNING, "refused in the newest minutes", NULL, -3, 5},
};

static struct world world_with(const struct incident *incident)
{
    struct world world = {.seed = 7, .origin = NOW};
    struct world_account *account = world_add_account(&world, "test");
    account->logs_off = true;
    account->missing_from = incident->missing_from;
    account->missing_to = incident->missing_to;
    incident->build(world_add_pool(account, "db", "c", 4000, 4));
    return world;
}

START_TEST(each_incident_is_told_as_it_happened)
{
    const struct incident *incident = &incidents[_i];
    struct rig *rig =
        rig_new(world_with(incident), (struct focus){.appetite = APPETITE_TROUBLED}, true);
    struct text text = {0};
    report_json(&text, &(struct report){.assessment = rig_settle(rig)});
    ck_assert_msg(rig_settle(rig)->accounts.items[0]->severity == incident->severity, "%.900s",
                  text.bytes);
    assert_mentions(text.bytes, incident->says);
    if (incident->never)
        assert_lacks(text.bytes, incident->never);
    text_free(&text);
    rig_free(rig);
}
END_TEST

static struct text top_line(struct rig *rig)
{
    struct headline headline = headline_of_account(rig_settle(rig)->accounts.items[0], ZONE_UTC);
    struct text line = {0};
    headline_add(&line, &headline);
    headline_free(&headline);
    return line;
}

static const struct {
    const char *scenario;
    time_t lasting;
    const char *never, *at_last;
} watches[] = {
    {"fixed", 12 * MINUTE, "of 8,000 RU/s in use",
     "shop/orders: nothing refused in five minutes; recovered"},
    {"metadata", 20 * MINUTE, "since before", "since about 02:5"},
    {"failover", 20 * MINUTE, "refused since", "refused in East US since about"},
};

START_TEST(a_silent_region_is_flagged_unless_it_stops_every_day)
{
    struct world world = {.seed = 7, .origin = NOW};
    struct world_account *account = world_add_account(&world, "test");
    struct world_pool *pool = world_add_pool(account, "db", "c", 4000, 2);
    struct load second = {"Read", .rate = 30, .ru = 5, .region = 1, .to = -12};
    if (_i)
        second = (struct load){"Read", .rate = 30, .ru = 5, .region = 1,
                               .cycle = {DAY_MINUTES, -492, 480}};
    account->regions = 2;
    world_add_load(pool, (struct load){"Read", .rate = 40, .ru = 5});
    world_add_load(pool, second);
    struct rig *rig = rig_new(world, (struct focus){.appetite = APPETITE_VERDICTS}, false);
    rig_run(rig, HOUR);
    struct text line = top_line(rig);
    assert_mentions(line.bytes, _i ? "HEALTHY" : "East US has gone silent");
    text_free(&line);
    rig_free(rig);
}
END_TEST

START_TEST(the_top_line_stays_true_as_time_passes)
{
    struct rig *rig = rig_new(world_of(watches[_i].scenario),
                              (struct focus){.appetite = APPETITE_SELECTED}, false);
    struct text line = {0};
    for (time_t passed = 0; passed < watches[_i].lasting; passed += MINUTE) {
        rig_run(rig, MINUTE);
        text_free(&line);
        line = top_line(rig);
        assert_lacks(line.bytes, watches[_i].never);
    }
    assert_mentions(line.bytes, watches[_i].at_last);
    text_free(&line);
    rig_free(rig);
}
END_TEST

Suite *messy_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("messy", &tests);
    tcase_add_loop_test(tests, each_incident_is_told_as_it_happened, 0, COUNT_OF(incidents));
    tcase_add_loop_test(tests, a_silent_region_is_flagged_unless_it_stops_every_day, 0, 2);
    tcase_add_loop_test(tests, the_top_line_stays_true_as_time_passes, 0, COUNT_OF(watches));
    return suite;
}
