#include "support.h"

#include "base/random.h"
#include "diagnose/story.h"
#include "report/report.h"

#include <math.h>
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
    const char *scenario;
    enum verdict verdict;
    const char *says[3];
} incidents[] = {
    {"hot-partition",
     VERDICT_HOT_PARTITION,
     {"key \\\"contoso\\\" on range 2", "hierarchical key", "client catalog-import"}},
    {"uneven-split", VERDICT_UNEVEN_SPLIT, {"A partition split at 02:57Z", "The limit was 18,000"}},
    {"saturated", VERDICT_SATURATED, {"expensive-query", "fans out", "Autoscale would cost less"}},
    {"autoscale-max",
     VERDICT_AUTOSCALE_MAX,
     {"bulk-writes", "--max-throughput", "throughput control"}},
    {"bursty", VERDICT_BURSTY, {"--enable-burst-capacity true", "Spread the bursts"}},
    {"noisy-neighbour",
     VERDICT_NOISY_NEIGHBOUR,
     {"exports spends", "sql database throughput update"}},
    {"serverless-limit", VERDICT_SERVERLESS_LIMIT, {"no RU/s to raise"}},
    {"by-design", VERDICT_BY_DESIGN, {"low-priority"}},
    {"not-ru", VERDICT_NOT_RU, {"top429 explain", "support ticket"}},
    {"healthy", VERDICT_HEALTHY, {"which is normal"}},
    {"idle", VERDICT_IDLE, {"no requests"}},
    {"unknown", VERDICT_UNKNOWN, {"limit is missing"}},
    {"metadata", VERDICT_THROTTLED, {"long-lived client"}},
    {"one-region", VERDICT_SATURATED, {"one-region", "in East US"}},
    {"outage", VERDICT_HEALTHY, {"ERRORS shop/orders", "Service Health"}},
};

START_TEST(each_demo_incident_gets_its_verdict)
{
    struct rig *rig = reporting(world_of(incidents[_i].scenario));
    struct text report = report_of(rig);
    ck_assert_int_eq(diagnosis_worst(rig_settle(rig)->accounts.items[0])->verdict,
                     incidents[_i].verdict);
    for (size_t i = 0; i < COUNT_OF(incidents->says) && incidents[_i].says[i]; i++)
        assert_mentions(report.bytes, incidents[_i].says[i]);
    text_free(&report);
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
    const struct finding *finding = rig_finding(rig, "db", "c");
    ck_assert_double_lt(tally_ratio(finding->now), 0.05);
    ck_assert_int_eq(finding->verdict, VERDICT_HOT_PARTITION);
    ck_assert_str_eq(finding->heat.partitions.items[0].id, "37");
    ck_assert_int_eq(finding->onset.start, NOW - 12 * MINUTE);
    ck_assert(!finding->causes[CAUSE_HOT_KEY]);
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
    const struct finding *finding = rig_finding(rig, "db", "c");
    ck_assert(finding->verdict == VERDICT_HEALTHY && finding->flags[FLAG_RISING] &&
              finding->total.refused == 0);
    for (int minute = 1; minute < 17; minute++) {
        rig_run(rig, MINUTE);
        ck_assert_msg(rig_finding(rig, "db", "c")->verdict == VERDICT_SATURATED, "at minute %d",
                      minute);
    }
    rig_run(rig, MINUTE);
    finding = rig_finding(rig, "db", "c");
    ck_assert_int_eq(finding->verdict, VERDICT_HEALTHY);
    ck_assert_int_eq(finding->onset.end, NOW + 10 * MINUTE);
    rig_free(rig);
}
END_TEST

START_TEST(an_old_onset_is_looked_back_for)
{
    struct world world;
    struct world_pool *pool = lone_pool(&world, 8000, 2);
    world_add_everyday(pool, 6000, (struct load){0});
    pool->change_at = -184;
    pool->new_limit = 4000;
    struct rig *rig = reporting(world);
    const struct finding *finding = rig_finding(rig, "db", "c");
    ck_assert_int_le(labs(finding->onset.start - (NOW - 184 * MINUTE)), 5 * MINUTE);
    ck_assert(finding->causes[CAUSE_THROUGHPUT_LOWERED]);
    struct story story = story_of(finding, ZONE_UTC);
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
     "go to 40,000 so that every partition splits evenly",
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

/* Plants one fault of random size in an account of random shape, and returns its verdict. */
static enum verdict plant_fault(struct random *random, struct world_account *account,
                                struct world_pool *pool, struct load fault, double base)
{
    double budget = pool->limit / pool->partitions, excess = random_between(random, 1.2, 3);
    enum verdict full = pool->autoscale ? VERDICT_AUTOSCALE_MAX : VERDICT_SATURATED, verdict = full;
    fault.rate = pool->limit * (excess - base) / fault.ru;
    switch (random_below(random, 9)) {
    case 0: return VERDICT_HEALTHY;
    case 1:
        fault.aimed = true;
        fault.key = "hot";
        fault.position = random_between(random, 0, 1);
        fault.rate /= pool->partitions;
        verdict = pool->partitions > 1 ? VERDICT_HOT_PARTITION : full;
        break;
    case 2:
        fault.burst_seconds = 1 + random_below(random, 3);
        fault.rate *= 4;
        verdict = base < 0.3 ? VERDICT_BURSTY : VERDICT_COUNT;
        break;
    case 3:
        fault.ru = 1;
        fault.rate = pool->limit * 0.1;
        fault.transient = random_between(random, 0.3, 0.6);
        verdict = VERDICT_NOT_RU;
        break;
    case 4:
        account->priority = fault.low_priority = true;
        verdict = VERDICT_BY_DESIGN;
        break;
    case 5:
        fault.in_bucket = true;
        pool->bucket_share = random_between(random, 0.1, 0.4);
        verdict = VERDICT_BY_DESIGN;
        break;
    case 6:
        if (pool->partitions < 2 || pool->partitions > 4)
            break;
        pool->change_at = fault.from;
        pool->new_limit = pool->limit;
        pool->splits = true;
        fault.from = 0;
        fault.rate = budget * pool->partitions * (0.92 - base) / fault.ru;
        verdict = VERDICT_UNEVEN_SPLIT;
        break;
    case 7:
        if (account->regions > 1)
            break;
        account->serverless = true;
        fault.rate = 5000 * pool->partitions * excess / fault.ru;
        verdict = VERDICT_SERVERLESS_LIMIT;
        break;
    default: break;
    }
    world_add_load(pool, fault);
    return verdict;
}

static enum verdict random_account(uint64_t seed, struct world *world)
{
    struct random random = {seed};
    int partitions = 1 + random_below(&random, seed % 10 ? 5 : 24);
    struct world_pool *pool =
        lone_pool(world, partitions * 100 * (10 + random_below(&random, 90)), partitions);
    struct world_account *account = world->accounts.items;
    world->seed = seed;
    account->regions = 1 + random_below(&random, seed % 3 ? 1 : WORLD_REGIONS);
    pool->autoscale = random_below(&random, 3) == 0;
    struct load fault = {"Upsert", .ru = random_between(&random, 5, 30),
                         .from = -3 - random_below(&random, 45),
                         .region = random_below(&random, account->regions)};
    double base = random_between(&random, 0.05, 0.45);
    world_add_load(pool, (struct load){"Read", .ru = 8, .rate = pool->limit * base / 8,
                                       .region = fault.region});
    /* Faults of other kinds, which must not change the verdict. */
    if (random_below(&random, 4) == 0)
        world_add_load(pool, (struct load){"Read", .status = 503, .rate = 2, .from = -8});
    if (random_below(&random, 4) == 0)
        account->metadata_storm_from = -9;
    enum verdict verdict = plant_fault(&random, account, pool, fault, base);
    if ((verdict == VERDICT_SATURATED || verdict == VERDICT_AUTOSCALE_MAX) &&
        random_below(&random, 3) == 0) {
        *pool->container = '\0';
        for (int i = 0; i < pool->load_count; i++)
            pool->loads[i].container = i == pool->load_count - 1 ? "spender" : "c";
        verdict = base < 0.3 ? VERDICT_NOISY_NEIGHBOUR : VERDICT_COUNT;
    }
    return verdict;
}

/* VERDICT_COUNT marks a case on the border of two verdicts, which must only not be healthy. */
START_TEST(random_incidents_get_their_verdicts)
{
    int cases = 0, right = 0;
    for (uint64_t seed = 1; cases < 1000; seed++) {
        struct world world;
        enum verdict planted = random_account(seed, &world);
        struct rig *rig = rig_new(world, (struct focus){.appetite = APPETITE_VERDICTS}, true);
        const struct finding *finding = rig_finding(rig, "db", "c");
        bool harmed = finding->now.requests >= 400 && tally_ratio(finding->now) > 0.05;
        ck_assert_msg(!harmed || finding->verdict != VERDICT_HEALTHY, "seed %d is called healthy",
                      (int)seed);
        /* A fault that has only just begun may not have passed 5% over the five minutes yet. */
        bool tolerable = !harmed && finding->verdict == VERDICT_HEALTHY &&
                         planted != VERDICT_HOT_PARTITION && planted != VERDICT_UNEVEN_SPLIT &&
                         planted != VERDICT_BY_DESIGN;
        if (planted != VERDICT_COUNT && (!tolerable || planted == VERDICT_HEALTHY)) {
            cases++;
            right += finding->verdict == planted;
            if (finding->verdict != planted)
                printf("seed %d: %s, not %s\n", (int)seed, verdicts[finding->verdict].name,
                       verdicts[planted].name);
        }
        rig_free(rig);
    }
    printf("%d of %d random incidents got their verdict\n", right, cases);
    fflush(stdout);
    ck_assert_int_ge(right, 990);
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
    TCase *property = tcase_create("property");
    tcase_set_timeout(property, 600);
    tcase_set_tags(property, "slow");
    tcase_add_test(property, random_incidents_get_their_verdicts);
    suite_add_tcase(suite, property);
    return suite;
}
