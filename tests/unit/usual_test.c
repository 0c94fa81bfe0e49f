/* Outages that refuse nothing, and calm accounts that look like them. Only history tells them
 * apart. */
#include "support.h"

#include "tell/headline.h"

enum { HOUR_MINUTES = 60, NEVER = 0 };

static void add(struct world_account *account, struct load load)
{
    load.operation = "Read";
    load.ru = 2;
    world_add_load(account->pools.items, load);
}

/* From that minute, this share of 40 requests a second ends in that status. */
static void turn_to(struct world_account *account, int status, double share, int from)
{
    add(account, (struct load){.rate = 40 * (1 - share)});
    add(account, (struct load){.rate = 40 * share, .to = from});
    add(account, (struct load){.rate = 40 * share, .status = status, .from = from});
}

static void all_bad_requests(struct world_account *account)
{
    turn_to(account, 400, 1, -12);
}

static void all_bad_for_weeks(struct world_account *account)
{
    add(account, (struct load){.rate = 40, .status = 400});
}

static void some_too_large_since_morning(struct world_account *account)
{
    turn_to(account, 413, 0.4, -9 * HOUR_MINUTES);
}

static void denied_for_two_days(struct world_account *account)
{
    turn_to(account, 401, 0.6, -2 * DAY_MINUTES);
}

static void data_has_gone(struct world_account *account)
{
    add(account, (struct load){.rate = 60, .status = 404});
    turn_to(account, 404, 0.95, -2 * HOUR_MINUTES);
}

static void young_and_broken(struct world_account *account)
{
    add(account, (struct load){.rate = 20, .from = -90});
    add(account, (struct load){.rate = 20, .status = 400, .from = -15});
}

static void steady_misses_and_conflicts(struct world_account *account)
{
    add(account, (struct load){.rate = 4, .noise = 0.2});
    add(account, (struct load){.rate = 30, .status = 404, .noise = 0.2});
    add(account, (struct load){.rate = 10, .status = 412});
}

static void steady_query_plans(struct world_account *account)
{
    add(account, (struct load){.rate = 30, .daily = {0.8, 0}});
    add(account, (struct load){.rate = 25, .status = 400, .daily = {0.8, 0}});
}

static void import_meets_conflicts(struct world_account *account)
{
    add(account, (struct load){.rate = 20});
    add(account, (struct load){.rate = 300, .status = 409, .from = -20});
}

static void nightly_job_with_mistakes(struct world_account *account)
{
    add(account, (struct load){.rate = 10});
    add(account, (struct load){.rate = 30, .status = 400, .cycle = {DAY_MINUTES, -20, 45}});
}

static void job_ends_beside_a_scanner(struct world_account *account)
{
    add(account, (struct load){.rate = 2, .from = -200});
    add(account, (struct load){.rate = 2, .status = 400, .from = -200});
    add(account, (struct load){.rate = 15, .from = -200, .to = -15});
}

static void silent_for_thirty_hours(struct world_account *account)
{
    add(account, (struct load){.rate = 40, .to = -30 * HOUR_MINUTES});
}

static void a_trickle_for_three_days(struct world_account *account)
{
    add(account, (struct load){.rate = 0.5});
    add(account, (struct load){.rate = 40, .to = -3 * DAY_MINUTES});
}

static void young_and_silent_for_hours(struct world_account *account)
{
    add(account, (struct load){.rate = 40, .from = -15 * HOUR_MINUTES, .to = -6 * HOUR_MINUTES});
}

/* Five working days of nine hours, of which today is day `today` of the week, two hours in. */
static void working_week(struct world_account *account, int today, int stops)
{
    for (int day = 0; day < 5; day++) {
        int opens = (day - today) * DAY_MINUTES - 2 * HOUR_MINUTES;
        add(account, (struct load){.rate = 40,
                                   .to = stops,
                                   .cycle = {WEEK_MINUTES, opens, 9 * HOUR_MINUTES}});
    }
}

static void monday_never_begins(struct world_account *account)
{
    working_week(account, 0, -DAY_MINUTES);
}

static void saturday(struct world_account *account)
{
    working_week(account, 5, NEVER);
}

static void sunday(struct world_account *account)
{
    working_week(account, 6, NEVER);
}

static void retired_last_week(struct world_account *account)
{
    add(account, (struct load){.rate = 40, .to = -5 * DAY_MINUTES});
}

static void moved_to_a_new_container(struct world_account *account)
{
    silent_for_thirty_hours(account);
    world_add_load(world_add_pool(account, "db", "c-v2", 4000, 2),
                   (struct load){"Read", .rate = 36, .ru = 2, .from = -30 * HOUR_MINUTES});
}

static void backfill_ended_two_days_ago(struct world_account *account)
{
    add(account, (struct load){.rate = 0.5});
    add(account, (struct load){.rate = 200, .from = -4 * DAY_MINUTES, .to = -2 * DAY_MINUTES});
}

static void two_regions(struct world_account *account, struct load second)
{
    account->regions = 2;
    second.region = 1;
    add(account, (struct load){.rate = 60, .daily = {0.7, 6 * HOUR_MINUTES}, .from = second.from});
    add(account, second);
}

static void region_silent_for_hours(struct world_account *account)
{
    two_regions(account, (struct load){.rate = 12, .to = -5 * HOUR_MINUTES});
}

static void region_silent_for_two_days(struct world_account *account)
{
    two_regions(account, (struct load){.rate = 30, .to = -2 * DAY_MINUTES});
}

static void young_region_silent(struct world_account *account)
{
    two_regions(account, (struct load){.rate = 30, .from = -5 * HOUR_MINUTES, .to = -50});
}

static void small_region_rejected(struct world_account *account)
{
    two_regions(account, (struct load){.rate = 2});
    add(account, (struct load){.rate = 3, .region = 1, .status = 400, .from = -50});
}

static void small_region_of_misses(struct world_account *account)
{
    two_regions(account, (struct load){.rate = 0.5});
    add(account, (struct load){.rate = 3, .region = 1, .status = 404});
}

static void region_asleep(struct world_account *account)
{
    two_regions(account, (struct load){.rate = 30, .cycle = {DAY_MINUTES, -600, 480}});
}

static void region_taken_over(struct world_account *account)
{
    two_regions(account, (struct load){.rate = 30});
    account->failover.at = -5 * HOUR_MINUTES;
    account->failover.from = 1;
}

static const struct {
    void (*build)(struct world_account *account);
    const char *says; /* NULL for a calm account */
} cases[] = {
    {all_bad_requests, "CLIENT ERRORS db/c: 100% of requests end in status 400 (usually 0%)"},
    {all_bad_for_weeks, "100% of requests end in status 400"},
    {some_too_large_since_morning, "40% of requests end in status 413"},
    {denied_for_two_days, "60% of requests end in status 401"},
    {data_has_gone, "98% of requests end in status 404 (usually 60%)"},
    {young_and_broken, "50% of requests end in status 400"},
    {steady_misses_and_conflicts},
    {steady_query_plans},
    {import_meets_conflicts},
    {nightly_job_with_mistakes},
    {job_ends_beside_a_scanner},
    {silent_for_thirty_hours, "TRAFFIC DROP db/c: requests are down to 0/s, where 40.0/s is usual"},
    {a_trickle_for_three_days, "TRAFFIC DROP"},
    {young_and_silent_for_hours, "TRAFFIC DROP"},
    {monday_never_begins, "TRAFFIC DROP"},
    {saturday},
    {sunday},
    {retired_last_week},
    {moved_to_a_new_container},
    {backfill_ended_two_days_ago},
    {region_silent_for_hours, "East US has gone silent"},
    {region_silent_for_two_days, "East US has gone silent"},
    {young_region_silent, "East US has gone silent"},
    {small_region_rejected, "of requests end in status 400 (usually 0%) in East US"},
    {small_region_of_misses},
    {region_asleep},
    {region_taken_over},
};

/* Another container works on as ever, so the metrics are seen to be arriving. */
static struct rig *watching(void (*build)(struct world_account *account))
{
    struct world world = {.seed = 7, .origin = NOW};
    struct world_account *account = world_add_account(&world, "test");
    world_add_pool(account, "db", "c", 4000, 2);
    build(account);
    world_add_load(world_add_pool(account, "db", "other", 4000, 2),
                   (struct load){"Read", .rate = 20, .ru = 2});
    return rig_new(world, (struct focus){.appetite = APPETITE_VERDICTS}, false);
}

static void assert_top_line(struct rig *rig, const char *says)
{
    struct headline headline = headline_of_account(rig_settle(rig)->accounts.items[0], ZONE_UTC);
    struct text line = {0};
    headline_add(&line, &headline);
    assert_mentions(line.bytes, says ? says : "HEALTHY");
    ck_assert_int_eq(headline.severity, says ? SEVERITY_WARNING : SEVERITY_GOOD);
    headline_free(&headline);
    text_free(&line);
}

START_TEST(only_what_is_unheard_of_is_flagged)
{
    struct rig *rig = watching(cases[_i].build);
    assert_top_line(rig, cases[_i].says);
    rig_free(rig);
}
END_TEST

static void delete_container(struct reading *reading)
{
    enum measure measure = topics[reading->question.topic].measure;
    struct series_set *set = &reading->series;
    if ((measure != MEASURE_LIMIT && measure != MEASURE_HEAT) || !slice_of(set, "db", "c").count)
        return;
    free(set->all.items->values);
    set->all.items[0] = set->all.items[--set->all.count];
}

static void silent_for_an_hour(struct world_account *account)
{
    add(account, (struct load){.rate = 40, .to = -HOUR_MINUTES});
}

START_TEST(a_deleted_container_is_missed_for_a_day)
{
    struct rig *rig = watching(_i ? silent_for_thirty_hours : silent_for_an_hour);
    rig->tamper = delete_container;
    assert_top_line(rig, _i ? NULL : "TRAFFIC DROP");
    rig_free(rig);
}
END_TEST

static size_t weeks_asked(const struct rig *rig)
{
    size_t count = 0;
    FOR_EACH (asked, rig->asked)
        count += (*asked)->question.grain < HOUR &&
                 (*asked)->question.span.end - (*asked)->question.span.start >= WEEK;
    return count;
}

START_TEST(a_week_is_read_only_of_what_looks_unusual_and_is_kept)
{
    static const struct {
        void (*build)(struct world_account *account);
        size_t weeks;
    } watches[] = {{saturday, 0},
                   {region_asleep, 0},
                   {steady_misses_and_conflicts, 1},
                   {region_silent_for_hours, 1}};
    struct rig *rig = watching(watches[_i].build);
    rig_run(rig, HOUR);
    ck_assert_uint_eq(weeks_asked(rig), watches[_i].weeks);
    ck_assert_uint_lt(rig->asked.count, 1200);
    rig_free(rig);
}
END_TEST

START_TEST(rejected_requests_count_as_failed)
{
    struct rig *rig = watching(some_too_large_since_morning);
    ck_assert_double_eq_tol(rig_judgement(rig, "db", "c")->impact.failed.low, 0.4, 0.02);
    rig_free(rig);
}
END_TEST

Suite *usual_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("usual", &tests);
    tcase_add_loop_test(tests, only_what_is_unheard_of_is_flagged, 0, COUNT_OF(cases));
    tcase_add_loop_test(tests, a_deleted_container_is_missed_for_a_day, 0, 2);
    tcase_add_loop_test(tests, a_week_is_read_only_of_what_looks_unusual_and_is_kept, 0, 4);
    tcase_add_test(tests, rejected_requests_count_as_failed);
    return suite;
}
