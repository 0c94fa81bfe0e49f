#include "planted.h"
#include "support.h"

#include "report/report.h"

#include <stdio.h>

static struct rig *reporting(struct world world)
{
    return rig_new(world, (struct focus){.appetite = APPETITE_TROUBLED, .history = true}, true);
}

static struct text report_of(struct rig *rig)
{
    struct text text = {0};
    report_json(&text, &(struct report){.assessment = rig_settle(rig)});
    return text;
}

static const struct {
    const char *scenario, *verdict;
    const char *says[3], *never;
} incidents[] = {
    {"hot-partition",
     "hot-partition",
     {"key \\\"contoso\\\" on range 2", "hierarchical key", "client catalog-import"},
     "A hot key: the largest"},
    {"uneven-split", "uneven-split", {"\"kind\": \"split\"", "raised from 18,000 to 21,000"}},
    {"saturated", "saturated", {"expensive-query", "fans out", "Autoscale would cost less"}},
    {"autoscale-max", "autoscale-max", {"bulk-writes", "--max-throughput", "--enable-pbe true"}},
    {"bursty", "bursty", {"--enable-burst-capacity true", "Spread invoice-cron's bursts"}},
    {"noisy-neighbour", "noisy-neighbour", {"exports spends", "sql database throughput update"}},
    {"serverless-limit", "serverless-limit", {"no RU/s to raise", "one-way"}, "throughput update"},
    {"by-design", "by-design", {"low-priority"}},
    {"not-ru", "not-ru", {"top429 explain", "support ticket"}, "throughput update"},
    {"healthy", "healthy", {"which is normal"}},
    {"idle", "idle", {"no requests"}},
    {"unknown", "unknown", {"heat is missing", "top429 doctor"}, "throughput update"},
    {"logs-off", "saturated", {"Turn on logs", "diagnostic-settings delete"}},
    {"metadata", "throttled", {"long-lived client"}, "The limit was"},
    {"one-region", "saturated", {"one-region", "in East US", "reads to West Europe"}},
    {"outage", "failing", {"FAILING shop/orders", "status 503", "Service Health"}, "An outage: 1"},
    {"storage-full", "failing", {"status 403 on some writes", "20 GB"}, "throughput update"},
    {"late-metrics", "saturated", {"\"metrics\": \"late\""}, "recovered"},
    {"logs-stopped", "saturated", {"The logs stopped at", "daily cap"}, "hot-key"},
    {"failover",
     "saturated",
     {"\"kind\": \"failover\"", "failover from West Europe"},
     "Send some reads"},
    {"moving-key", "hot-partition", {"hot-key", "hashed suffix"}},
    {"long-tail", "hot-partition", {"hot-key"}, "bursty"},
    {"hourly-job", "saturated", {"th time in 24 hours", "every 1h"}},
    {"redistributed", "hot-partition", {"has been redistributed"}, "throughput update"},
    {"server-side-retry", "saturated", {"Server-side retry is on"}, "\"failing\""},
};

START_TEST(each_demo_incident_gets_its_verdict)
{
    struct rig *rig = reporting(world_of(incidents[_i].scenario));
    struct text report = report_of(rig);
    assert_verdict(diagnosis_worst(rig_settle(rig)->accounts.items[0]), incidents[_i].verdict);
    for (size_t i = 0; i < COUNT_OF(incidents->says) && incidents[_i].says[i]; i++)
        assert_mentions(report.bytes, incidents[_i].says[i]);
    if (incidents[_i].never)
        assert_lacks(report.bytes, incidents[_i].never);
    text_free(&report);
    rig_free(rig);
}
END_TEST

static bool has_finding(const struct judgement *judgement, const char *rule)
{
    FOR_EACH (finding, judgement->findings)
        if (same_text(finding->rule->name, rule))
            return true;
    return false;
}

START_TEST(each_region_is_judged_alone)
{
    struct rig *rig = reporting(world_of("hot-here-saturated-there"));
    const struct judgement *judgement = rig_judgement(rig, "shop", "orders");
    ck_assert(has_finding(judgement, "hot-partition") && has_finding(judgement, "saturated"));
    ck_assert(judgement_has_cause(judgement, CAUSE_HOT_KEY) &&
              !judgement_has_cause(judgement, CAUSE_ONE_REGION));
    rig_free(rig);
}
END_TEST

static struct world_pool *lone_pool(struct world *world, double limit, int partitions)
{
    *world = (struct world){.seed = 7, .origin = NOW};
    return world_add_pool(world_add_account(world, "test"), "db", "c", limit, partitions);
}

START_TEST(a_failing_partition_is_not_hidden_by_a_low_ratio)
{
    struct world world;
    struct world_pool *pool = lone_pool(&world, 40000, 40);
    world_add_everyday(pool, 12000, (struct load){0});
    world_add_load(pool, (struct load){"Query", "SELECT * FROM c", .rate = 9, .ru = 100,
                                       .aimed = true, .position = 0.93, .from = -12});
    struct rig *rig = reporting(world);
    const struct judgement *judgement = rig_judgement(rig, "db", "c");
    ck_assert_double_lt(tally_ratio(judgement->whole->traffic.now), 0.05);
    assert_verdict(judgement, "hot-partition");
    ck_assert_str_eq(judgement->partitions.items[0].id, "37");
    ck_assert_int_eq(judgement_incident(judgement).start, NOW - 12 * MINUTE);
    ck_assert(!judgement_has_cause(judgement, CAUSE_HOT_KEY));
    struct text report = report_of(rig);
    assert_mentions(report.bytes, "Do not change the partition key");
    text_free(&report);
    rig_free(rig);
}
END_TEST

START_TEST(filling_minutes_raise_an_alarm_and_never_clear_one)
{
    struct world world;
    struct world_pool *pool = lone_pool(&world, 2000, 2);
    world_add_everyday(pool, 500, (struct load){0});
    world_add_everyday(pool, 4000, (struct load){.from = -2, .to = 10});
    struct rig *rig = rig_new(world, (struct focus){.appetite = APPETITE_SELECTED}, false);
    const struct judgement *judgement = rig_judgement(rig, "db", "c");
    assert_verdict(judgement, "healthy");
    ck_assert(has_finding(judgement, "rising") && judgement->whole->traffic.total.refused == 0);
    for (int minute = 1; minute < 17; minute++) {
        rig_run(rig, MINUTE);
        ck_assert_msg(has_finding(rig_judgement(rig, "db", "c"), "saturated"), "at minute %d",
                      minute);
    }
    rig_run(rig, MINUTE);
    judgement = rig_judgement(rig, "db", "c");
    assert_verdict(judgement, "healthy");
    ck_assert_int_eq(judgement_incident(judgement).end, NOW + 10 * MINUTE);
    rig_free(rig);
}
END_TEST

START_TEST(an_old_onset_is_looked_back_for)
{
    struct world world;
    struct world_pool *pool = lone_pool(&world, 8000, 2);
    world_add_everyday(pool, 6000, (struct load){0});
    pool->changes[0] = (struct world_change){-184, 4000};
    struct rig *rig = reporting(world);
    const struct judgement *judgement = rig_judgement(rig, "db", "c");
    ck_assert_int_le(labs(judgement_incident(judgement).start - (NOW - 184 * MINUTE)), 5 * MINUTE);
    ck_assert(judgement_has_cause(judgement, CAUSE_THROUGHPUT_LOWERED));
    struct story story = story_of(judgement, ZONE_UTC, NOW);
    ck_assert_double_eq(story.advice.items[0].throughput, 8000);
    assert_mentions(story.advice.items[0].undo.bytes, "--throughput 4000");
    story_free(&story);
    rig_free(rig);
}
END_TEST

static const struct {
    struct load load;
    double limit;
    const char *says, *never;
} stories[] = {
    {{"Upsert", .rate = 900, .ru = 20, .aimed = true, .position = 0.1, .key = "2027-01-02",
      .from = -9},
     20000,
     "More RU/s cannot help",
     "throughput update"},
    {{"Upsert", .rate = 900, .ru = 20, .aimed = true, .position = 0.1, .key = "2027-01-02",
      .from = -9},
     20000,
     "hashed suffix",
     "hierarchical key with"},
    {{"Read", .rate = 5000, .ru = 6, .from = -9},
     20000,
     "go to 40,000 RU/s, so that every partition splits evenly",
     "\"splits\": false"},
    {{"Replace", .status = 449, .rate = 300, .ru = 20, .from = -9},
     4000,
     "retry with jitter",
     "bulk-writes"},
    {{"Read", .rate = 5000, .ru = 6}, 4000, "since before", "What changed"},
    {{"Upsert", .rate = 200, .ru = 10, .in_bucket = true, .from = -9},
     4000,
     "bucket 1: 30%",
     "throughput update"},
    {{"Read", .rate = 20, .ru = 1, .latency_ms = 200, .from = -20},
     4000,
     "SLOW db/c",
     "HEALTHY db/c"},
    {{"Read", .rate = 9000, .ru = 0.1, .to = -20}, 4000, "TRAFFIC DROP db/c", "HEALTHY db/c"},
};

START_TEST(advice_fits_the_case)
{
    struct world world;
    struct world_pool *pool = lone_pool(&world, stories[_i].limit, 2);
    pool->bucket_share = 0.3;
    world_add_everyday(pool, 400, (struct load){0});
    world_add_load(pool, stories[_i].load);
    struct rig *rig = reporting(world);
    struct text report = report_of(rig);
    assert_mentions(report.bytes, stories[_i].says);
    assert_lacks(report.bytes, stories[_i].never);
    text_free(&report);
    rig_free(rig);
}
END_TEST

START_TEST(late_counts_are_neither_recovery_nor_health)
{
    struct world world;
    struct world_pool *pool = lone_pool(&world, 2000, 2);
    world_add_everyday(pool, _i ? 4000 : 500, (struct load){0});
    world.accounts.items->metrics_late = 20 + 25 * (_i == 2);
    world.accounts.items->logs_off = true;
    struct rig *rig = reporting(world);
    struct text line = {0};
    ck_assert_int_eq(report_check(&line, &(struct report){.assessment = rig_settle(rig)}),
                     _i ? CHECK_CRITICAL : CHECK_UNKNOWN);
    const struct judgement *judgement = rig_judgement(rig, "db", "c");
    assert_verdict(judgement, _i ? "saturated" : "healthy");
    ck_assert(!judgement_has_flag(judgement));
    assert_mentions(line.bytes, "late");
    struct story story = story_of(judgement, ZONE_UTC, NOW);
    ck_assert_uint_eq(story.ruled_out.count, 0);
    story_free(&story);
    text_free(&line);
    rig_free(rig);
}
END_TEST

START_TEST(a_flag_outlasts_the_window_on_history_that_is_fetched_once)
{
    struct world world;
    struct world_pool *pool = lone_pool(&world, 4000, 2);
    world_add_load(pool, (struct load){"Read", .rate = 2, .ru = 1});
    world_add_load(pool,
                   _i ? (struct load){"Read", .rate = 50, .ru = 1, .latency_ms = 200, .from = -10}
                      : (struct load){"Read", .rate = 50, .ru = 1, .to = -10});
    struct rig *rig = rig_new(world, (struct focus){.appetite = APPETITE_VERDICTS}, false);
    rig_run(rig, 2 * HOUR);
    ck_assert(has_finding(rig_judgement(rig, "db", "c"), _i ? "slow" : "traffic-drop"));
    int weeks = 0;
    FOR_EACH (asked, rig->asked)
        weeks += (*asked)->question.grain < HOUR &&
                 (*asked)->question.span.end - (*asked)->question.span.start > 7 * DAY;
    ck_assert_int_eq(weeks, 1);
    rig_free(rig);
}
END_TEST

START_TEST(minutes_full_never_shrink_as_the_window_grows)
{
    const time_t windows[] = {HOUR, 2 * HOUR, 6 * HOUR, DAY};
    int before = 0;
    for (size_t i = 0; i < COUNT_OF(windows); i++) {
        struct world world;
        world_add_everyday(lone_pool(&world, 2000, 1), 4000, (struct load){.from = -100});
        struct rig *rig = rig_new(
            world, (struct focus){.appetite = APPETITE_TROUBLED, .window = windows[i]}, true);
        int minutes = rig_judgement(rig, "db", "c")->partitions.items->minutes_full;
        ck_assert_int_ge(minutes, MAX(before, 60));
        before = minutes;
        rig_free(rig);
    }
}
END_TEST

static const struct {
    const char *paths, *says;
} key_paths[] = {{"/candidate", "hierarchical"},
                 {"/estate", "hierarchical"},
                 {"/orderDate", "hashed suffix"},
                 {"/order_status", "few values"}};
static const char *planted_paths;

static void set_key_paths(struct reading *reading)
{
    if (reading->question.topic == TOPIC_SETTINGS)
        string_set(&((struct container_settings *)reading->records.items)->key_paths,
                   planted_paths);
}

START_TEST(a_key_path_is_read_by_its_words)
{
    struct rig *rig = reporting(world_of("hot-partition"));
    planted_paths = key_paths[_i].paths;
    rig->tamper = set_key_paths;
    struct text report = report_of(rig);
    assert_mentions(report.bytes, key_paths[_i].says);
    text_free(&report);
    rig_free(rig);
}
END_TEST

START_TEST(a_command_rests_on_the_present_setting)
{
    struct world world;
    struct world_pool *pool = lone_pool(&world, 1000, 1);
    world_add_everyday(pool, 1500, (struct load){.from = -30});
    pool->changes[0] = (struct world_change){_i ? 2 : -8, 10000};
    struct focus focus = {.appetite = APPETITE_SELECTED, .at = _i ? 0 : NOW - 12 * MINUTE};
    struct rig *rig = rig_new(world, focus, false);
    struct text report = report_of(rig);
    if (_i) {
        assert_mentions(report.bytes, "throughput update");
        text_clear(&report);
        report_json(&report,
                    &(struct report){.assessment = rig_settle(rig), .now = NOW + 2 * MINUTE});
        assert_lacks(report.bytes, "throughput update");
        rig_run(rig, 2 * MINUTE + 5);
        text_free(&report);
        report = report_of(rig);
    }
    assert_mentions(report.bytes, "saturated");
    assert_lacks(report.bytes, "throughput update");
    text_free(&report);
    rig_free(rig);
}
END_TEST

static void cap_account(struct reading *reading)
{
    if (reading->records.type == &account_details_type)
        ((struct account_details *)reading->records.items)->total_limit = 2500;
}

START_TEST(a_raise_past_the_account_cap_lifts_the_cap_first)
{
    struct world world;
    world_add_everyday(lone_pool(&world, 2000, 2), 3000, (struct load){.from = -10});
    struct rig *rig = reporting(world);
    rig->tamper = cap_account;
    struct story story = story_of(rig_judgement(rig, "db", "c"), ZONE_UTC, NOW);
    assert_mentions(story.advice.items[0].undo.bytes, "\"totalThroughputLimit\":2500");
    ck_assert_double_gt(story.advice.items[1].throughput, 2500);
    story_free(&story);
    rig_free(rig);
}
END_TEST

static enum topic failing_topic;

static void fail_topic(struct reading *reading)
{
    if (reading->question.topic == failing_topic)
        failure_set(&reading->failure, FAILURE_BUSY, "529");
}

START_TEST(only_the_counts_are_needed_for_green)
{
    static const struct {
        enum topic topic;
        enum check_status status;
    } cases[] = {
        {TOPIC_LATENCY, CHECK_OK}, {TOPIC_PEAK, CHECK_OK}, {TOPIC_METADATA, CHECK_UNKNOWN}};
    struct world world;
    world_add_everyday(lone_pool(&world, 2000, 2), 500, (struct load){0});
    struct rig *rig = rig_new(world, (struct focus){.appetite = APPETITE_VERDICTS}, true);
    struct text line = {0};
    failing_topic = cases[_i].topic;
    rig->tamper = fail_topic;
    ck_assert_int_eq(report_check(&line, &(struct report){.assessment = rig_run(rig, MINUTE)}),
                     cases[_i].status);
    text_free(&line);
    rig_free(rig);
}
END_TEST

START_TEST(a_container_is_checked_where_it_is_worst)
{
    struct world world;
    world_add_everyday(lone_pool(&world, 2000, 2), 500, (struct load){0});
    world_add_everyday(world_add_pool(world.accounts.items, "db", "other", 2000, 2), 9000,
                       (struct load){0});
    world_add_everyday(world_add_pool(world_add_account(&world, "second"), "db", "c", 2000, 2),
                       3000, (struct load){0});
    struct rig *rig = rig_new(world, (struct focus){.appetite = APPETITE_VERDICTS}, true);
    struct text one = {0}, all = {0};
    ck_assert_int_eq(
        report_check(&one, &(struct report){rig_settle(rig), .database = "db", .container = "c"}),
        CHECK_CRITICAL);
    assert_mentions(one.bytes, "second db/c");
    report_check(&all, &(struct report){.assessment = rig_settle(rig)});
    assert_mentions(all.bytes, "2 of 2 accounts in trouble");
    text_free(&one);
    text_free(&all);
    rig_free(rig);
}
END_TEST

START_TEST(random_incidents_get_their_verdicts)
{
    enum { CASES = 1000 };
    int right = 0;
    for (int seed = 1; seed <= CASES; seed++) {
        struct planted planted = plant_incident((uint64_t)seed);
        struct rig *rig =
            rig_new(planted.world, (struct focus){.appetite = APPETITE_VERDICTS}, true);
        const struct judgement *judgement = rig_judgement(rig, "db", "c");
        const char *verdict = judgement->verdict->rule->name;
        ck_assert_msg(!planted.trouble || !severity_is_calm(judgement->verdict->severity),
                      "seed %d is called %s: %s", seed, verdict, planted.description);
        ck_assert_msg(planted.trouble || planted.flag ||
                          rig_settle(rig)->accounts.items[0]->severity < SEVERITY_WARNING,
                      "seed %d raises a false alarm (%s): %s", seed,
                      judgement->findings.items->rule->name, planted.description);
        if (planted_accepts(&planted, verdict) &&
            (!planted.flag || has_finding(judgement, planted.flag)))
            right++;
        else
            printf("seed %d: %s, not %s %s: %s\n", seed, verdict, planted.verdicts[0],
                   or_empty(planted.flag), planted.description);
        rig_free(rig);
    }
    printf("%d of %d random incidents got their verdict\n", right, CASES);
    fflush(stdout);
    ck_assert_int_ge(right, CASES * 99 / 100);
}
END_TEST

Suite *diagnose_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("diagnose", &tests);
    tcase_add_loop_test(tests, each_demo_incident_gets_its_verdict, 0, COUNT_OF(incidents));
    tcase_add_test(tests, a_failing_partition_is_not_hidden_by_a_low_ratio);
    tcase_add_test(tests, filling_minutes_raise_an_alarm_and_never_clear_one);
    tcase_add_test(tests, an_old_onset_is_looked_back_for);
    tcase_add_loop_test(tests, advice_fits_the_case, 0, COUNT_OF(stories));
    tcase_add_test(tests, each_region_is_judged_alone);
    tcase_add_loop_test(tests, late_counts_are_neither_recovery_nor_health, 0, 3);
    tcase_add_loop_test(tests, a_flag_outlasts_the_window_on_history_that_is_fetched_once, 0, 2);
    tcase_add_test(tests, minutes_full_never_shrink_as_the_window_grows);
    tcase_add_loop_test(tests, a_key_path_is_read_by_its_words, 0, COUNT_OF(key_paths));
    tcase_add_loop_test(tests, a_command_rests_on_the_present_setting, 0, 2);
    tcase_add_test(tests, a_raise_past_the_account_cap_lifts_the_cap_first);
    tcase_add_loop_test(tests, only_the_counts_are_needed_for_green, 0, 3);
    tcase_add_test(tests, a_container_is_checked_where_it_is_worst);
    tcase_add_test(slow_tests_of(suite), random_incidents_get_their_verdicts);
    return suite;
}
