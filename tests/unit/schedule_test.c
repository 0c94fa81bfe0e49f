#include "support.h"

#include "fetch/pace.h"
#include "fetch/rhythm.h"
#include "report/report.h"

static struct rig *watching(const char *scenario)
{
    return rig_new(world_of(scenario), (struct focus){.appetite = APPETITE_SELECTED}, false);
}

START_TEST(watching_one_container_stays_within_the_hourly_budget)
{
    struct rig *rig = watching("saturated");
    rig_settle(rig);
    rig_forget_asked(rig);
    rig_run(rig, HOUR);
    ck_assert_uint_le(rig->asked.count, 1200);
    ck_assert_uint_eq(rig_count(rig, TOPIC_REQUESTS), 120);
    ck_assert_uint_eq(rig_count(rig, TOPIC_LOG_TABLES), 60);
    ck_assert_uint_le(rig_count(rig, TOPIC_SETTINGS), 1);
    ck_assert_uint_eq(rig_count(rig, TOPIC_THROUGHPUT), 60);
    ck_assert_uint_le(rig->most_out[LANE_LOGS], 4);

    int whole = 0;
    FOR_EACH (asked, rig->asked) {
        const struct question *question = &(*asked)->question;
        if (question->topic == TOPIC_REQUESTS && question->grain == MINUTE)
            whole += question->span.end - question->span.start > WINDOW_DEFAULT / 4;
    }
    ck_assert_int_eq(whole, 12);
    rig_free(rig);
}
END_TEST

static void date_by_a_slow_server(struct reading *reading)
{
    enum { SLOW_REPLY = 40 };
    reading->question.asked_ms -= 1000 * (int64_t)SLOW_REPLY;
    reading->server_time = NOW - SLOW_REPLY;
}

START_TEST(a_slow_reply_is_not_taken_for_a_fast_clock)
{
    struct rig *rig = rig_new(world_of("saturated"), (struct focus){0}, true);
    rig->clock.simulated = false;
    rig->clock.started_ms -= 1000 * MINUTE;
    rig->tamper = date_by_a_slow_server;
    rig_settle(rig);
    ck_assert_int_eq(rig->clock.correction, 0);
    ck_assert_uint_eq(rig_count(rig, TOPIC_REQUESTS), 1);
    rig_free(rig);
}
END_TEST

START_TEST(partial_refreshes_add_up_to_a_whole_one)
{
    struct rig *live = watching("hot-partition"), *fresh = watching("hot-partition");
    rig_settle(live);
    rig_run(live, 4 * MINUTE + 30);
    fresh->clock.start = live->clock.start;
    const struct judgement *a = rig_judgement(live, "shop", "orders"),
                           *b = rig_judgement(fresh, "shop", "orders");
    ck_assert_int_eq(a->whole->when.window.end, NOW + 2 * MINUTE);
    ck_assert(a->whole->traffic.total.requests == b->whole->traffic.total.requests &&
              a->whole->traffic.total.refused == b->whole->traffic.total.refused &&
              a->whole->traffic.filling.refused == b->whole->traffic.filling.refused);
    ck_assert_int_eq(a->partitions.items[0].minutes_full, b->partitions.items[0].minutes_full);
    rig_free(live);
    rig_free(fresh);
}
END_TEST

START_TEST(scrolling_past_containers_asks_nothing_about_them)
{
    struct rig *rig = watching("hot-partition");
    rig_settle(rig);
    rig_forget_asked(rig);
    const char *const passed[] = {"carts", "leases", "carts", "leases"};
    for (size_t i = 0; i < COUNT_OF(passed); i++) {
        schedule_focus(rig->schedule, &(struct focus){.appetite = APPETITE_SELECTED,
                                                      .database = "shop",
                                                      .container = passed[i],
                                                      .window = WINDOW_DEFAULT});
        rig_settle(rig);
    }
    ck_assert_uint_eq(rig->asked.count, 0);
    rig_run(rig, 5);
    ck_assert_uint_eq(rig_count(rig, TOPIC_SHAPES), 1);
    ck_assert_uint_eq(rig_count(rig, TOPIC_SETTINGS), 0);
    rig_free(rig);
}
END_TEST

static void fail_metrics(struct reading *reading)
{
    if (topics[reading->question.topic].service == SERVICE_METRICS)
        failure_set(&reading->failure, FAILURE_SERVER, "down");
}

START_TEST(an_outage_is_never_green_and_ends_by_itself)
{
    struct rig *rig = watching("healthy");
    struct text line = {0};
    ck_assert_int_eq(report_check(&line, &(struct report){.assessment = rig_settle(rig)}),
                     CHECK_OK);
    rig->tamper = fail_metrics;
    ck_assert_int_eq(report_check(&line, &(struct report){.assessment = rig_run(rig, 35)}),
                     CHECK_UNKNOWN);
    rig_forget_asked(rig);
    const struct diagnosis *diagnosis = rig_run(rig, HOUR)->accounts.items[0];
    ck_assert(diagnosis->when.stale);
    FOR_EACH (judgement, diagnosis->containers)
        assert_verdict(judgement, "unknown");
    ck_assert_double_gt(rig_judgement(rig, "shop", "orders")->whole->traffic.total.requests, 0);
    ck_assert_uint_le(rig_count(rig, TOPIC_REQUESTS), 240);

    rig->tamper = NULL;
    ck_assert_int_eq(report_check(&line, &(struct report){.assessment = rig_run(rig, 35)}),
                     CHECK_OK);
    text_free(&line);
    rig_free(rig);
}
END_TEST

START_TEST(a_report_out_of_time_names_what_it_lacks)
{
    struct rig *rig =
        rig_new(world_of("healthy"), (struct focus){.appetite = APPETITE_SELECTED}, true);
    schedule_submit(rig->schedule, LANE_METRICS); /* only the list of accounts is answered */
    schedule_accept(rig->schedule, rig->simulator->complete(rig->simulator, LANE_METRICS, 0));
    schedule_assess(rig->schedule);
    schedule_give_up(rig->schedule);
    const struct account *account = schedule_assessment(rig->schedule)->accounts.items[0]->account;
    const struct failure *failure = account_failure(account, TOPIC_REQUESTS, NULL, NULL);
    ck_assert_ptr_nonnull(failure);
    ck_assert_str_eq(failure->message, "no answer in the time that a report may take");

    rig_run(rig, MINUTE);
    schedule_give_up(rig->schedule);
    FOR_EACH (feed, schedule_assessment(rig->schedule)->accounts.items[0]->account->feeds)
        ck_assert_ptr_null(feed->failed);
    rig_free(rig);
}
END_TEST

START_TEST(sleep_and_clock_jumps_are_followed)
{
    const time_t jumps[] = {HOUR, -2 * HOUR, 7};
    struct rig *rig = watching("healthy");
    rig_settle(rig);
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        rig->clock.start += jumps[i];
        const struct diagnosis *diagnosis = rig_settle(rig)->accounts.items[0];
        ck_assert(!diagnosis->when.stale);
        ck_assert_int_eq(diagnosis->when.window.end, finished_by(rig->clock.start, 0));
        ck_assert_int_eq(diagnosis->severity, SEVERITY_GOOD);
    }
    rig_free(rig);
}
END_TEST

static void ration(struct reading *reading)
{
    failure_set(&reading->failure, FAILURE_BUSY, "slow down");
    reading->failure.retry_after = 300;
}

START_TEST(retry_after_is_honoured)
{
    struct rig *rig = watching("healthy");
    rig_settle(rig);
    rig->tamper = ration;
    rig_run(rig, 30);
    rig->tamper = NULL;
    rig_forget_asked(rig);
    schedule_refresh(rig->schedule);
    rig_run(rig, 280);
    ck_assert_uint_eq(rig_count(rig, TOPIC_REQUESTS), 0);
    rig_run(rig, 25);
    ck_assert_uint_eq(rig_count(rig, TOPIC_REQUESTS), 1);
    rig_free(rig);
}
END_TEST

START_TEST(a_low_quota_pauses_resource_manager_but_not_logs)
{
    struct pace pace = {0};
    struct reading *reading = reading_new(&(struct question){.topic = TOPIC_REQUESTS});
    reading->quota_low = true;
    pace_heed(&pace, reading, 0);
    ck_assert_int_gt(pace_take(&pace, SERVICE_RESOURCES, 0), 0);
    ck_assert_int_eq(pace_take(&pace, SERVICE_LOGS, 0), 0);
    reading_release(reading);
}
END_TEST

START_TEST(a_fleet_of_200_stays_within_the_read_limits)
{
    struct rig *rig =
        rig_new(world_of("fleet"), (struct focus){.appetite = APPETITE_VERDICTS}, false);
    rig_settle(rig);
    ck_assert_uint_le(rig->asked.count, 250);
    rig_run(rig, MINUTE);
    rig_forget_asked(rig);
    const struct assessment *assessment = rig_run(rig, 10 * MINUTE);
    ck_assert_uint_eq(assessment->accounts.count, 200);
    ck_assert_uint_le(rig->asked.count * 6, 12000);
    FOR_EACH (diagnosis, assessment->accounts)
        ck_assert_int_ne((*diagnosis)->severity, SEVERITY_UNKNOWN);
    FOR_EACH (asked, rig->asked)
        ck_assert_int_ne(lane_of((*asked)->question.topic), LANE_LOGS);
    rig_free(rig);
}
END_TEST

static size_t count_in_lane(const struct rig *rig, enum lane lane)
{
    size_t count = 0;
    FOR_EACH (asked, rig->asked)
        count += lane_of((*asked)->question.topic) == lane;
    return count;
}

static const struct judgement *worst_of(const struct assessment *assessment, const char *account)
{
    size_t i = 0;
    while (!same_text(assessment->accounts.items[i]->account->name, account))
        ck_assert_uint_lt(++i, assessment->accounts.count);
    return diagnosis_worst(assessment->accounts.items[i]);
}

START_TEST(a_wall_keeps_every_cause_in_sight_within_the_read_limits)
{
    struct rig *rig =
        rig_new(world_of("storm"), (struct focus){.appetite = APPETITE_INCIDENTS}, false);
    rig_run(rig, 2 * MINUTE);
    for (time_t passed = 2 * MINUTE; passed < HOUR; passed += MINUTE) {
        const struct assessment *assessment = rig_run(rig, MINUTE);
        ck_assert(judgement_has_cause(worst_of(assessment, "shop-prod"), CAUSE_HOT_KEY));
        ck_assert(judgement_has_cause(worst_of(assessment, "search-1"), CAUSE_EXPENSIVE_QUERY));
        FOR_EACH (diagnosis, assessment->accounts)
            ck_assert_int_eq((*diagnosis)->state, ACCOUNT_JUDGED);
    }
    size_t logs = count_in_lane(rig, LANE_LOGS);
    ck_assert_uint_le(rig->asked.count - logs, 12000);
    ck_assert_uint_le(logs / 120, 200 / 3); /* a third of what is allowed in 30 s */
    rig_free(rig);
}
END_TEST

static void add_quiet_account(struct snapshot *fleet, bool shared)
{
    static const enum topic routine[] = {TOPIC_REQUESTS, TOPIC_METADATA, TOPIC_LATENCY};
    char *id = xformat("/%04zu", fleet->accounts.count);
    for (size_t i = 0; i < COUNT_OF(routine); i++) {
        struct reading *reading =
            reading_new(&(struct question){.topic = routine[i], .account = id, .grain = MINUTE});
        reading->shared = shared;
        snapshot_fold(fleet, reading);
    }
    free(id);
}

START_TEST(no_size_of_fleet_starves_itself)
{
    struct snapshot *fleet = snapshot_draft(NULL);
    for (int i = 0; i < 600; i++)
        add_quiet_account(fleet, true);
    for (time_t alone = 1; alone <= 250; alone++) {
        add_quiet_account(fleet, false);
        struct rhythm rhythm = rhythm_of(fleet);
        ck_assert_int_le(alone * HOUR / rhythm.requests + 2 * alone * HOUR / rhythm.others, 9000);
        ck_assert_int_le(rhythm.requests, alone <= 62 ? 30 : alone <= 107 ? MINUTE : rhythm.others);
        ck_assert_int_eq(rhythm_period(rhythm, fleet->accounts.items[0], TOPIC_REQUESTS), 30);
        ck_assert_int_eq(rhythm_period(rhythm, fleet->accounts.items[600], TOPIC_REQUESTS),
                         rhythm.requests);
    }
    snapshot_release(fleet);
}
END_TEST

START_TEST(the_pace_counts_calls_and_not_questions)
{
    struct pace pace = {0};
    struct reading *reading = reading_new(&(struct question){.topic = TOPIC_REQUESTS});
    reading->shared = true;
    for (int i = 0; i < 5000; i++)
        pace_heed(&pace, reading, 0);
    ck_assert_int_eq(pace_shared_wait(&pace, 0), 0);
    reading->calls = 5000;
    pace_heed(&pace, reading, 0);
    ck_assert_int_gt(pace_shared_wait(&pace, 0), 0);
    ck_assert_int_eq(pace_take(&pace, SERVICE_METRICS, 0), 0);
    reading->shared = false;
    pace_heed(&pace, reading, 0);
    ck_assert_int_gt(pace_take(&pace, SERVICE_METRICS, 0), 0);
    reading_release(reading);
}
END_TEST

/* The account turns out to be Cassandra's, and the metrics that were asked for as such fail. */
static void make_cassandra(struct reading *reading)
{
    if (reading->question.topic == TOPIC_DETAILS)
        ((struct account_details *)reading->records.items)->api = API_CASSANDRA;
    else if (reading->question.api == API_CASSANDRA)
        fail_metrics(reading);
}

START_TEST(counts_read_before_the_api_is_known_can_raise_an_alarm_but_not_show_health)
{
    struct rig *rig = watching(_i ? "saturated" : "healthy");
    rig_settle(rig);
    rig->tamper = make_cassandra;
    rig_run(rig, 5);
    schedule_refresh(rig->schedule);
    const struct account *account = rig_settle(rig)->accounts.items[0]->account;
    const struct feed *requests = account_feed(account, TOPIC_REQUESTS, NULL, NULL);
    ck_assert_int_eq(feed_question(requests)->api, API_CASSANDRA);
    ck_assert_int_eq(requests->good != NULL, _i);
    rig_free(rig);
}
END_TEST

static void make_tables_basic(struct reading *reading)
{
    if (reading->question.topic != TOPIC_LOG_TABLES)
        return;
    FOR_EACH_RECORD (struct log_table, table, reading->records)
        *table = (struct log_table){table->category, .basic = true};
}

START_TEST(a_billed_query_runs_once_for_each_key_press)
{
    struct rig *rig = watching("hot-partition");
    rig->tamper = make_tables_basic;
    rig_run(rig, 2 * MINUTE);
    ck_assert_uint_eq(rig_count(rig, TOPIC_KEYS) + rig_count(rig, TOPIC_SHAPES), 0);
    schedule_focus(
        rig->schedule,
        &(struct focus){.appetite = APPETITE_SELECTED, .billed = 1, .window = WINDOW_DEFAULT});
    rig_run(rig, MINUTE);
    schedule_refresh(rig->schedule);
    rig_run(rig, HOUR);
    ck_assert_uint_eq(rig_count(rig, TOPIC_KEYS), 1);
    ck_assert_uint_eq(rig_count(rig, TOPIC_SHAPES), 1);
    rig_free(rig);
}
END_TEST

START_TEST(the_past_is_judged_as_it_was)
{
    struct rig *rig = watching("saturated");
    assert_verdict(rig_judgement(rig, "shop", "orders"), "saturated");
    schedule_focus(rig->schedule, &(struct focus){.appetite = APPETITE_SELECTED,
                                                  .at = NOW - 20 * MINUTE,
                                                  .window = WINDOW_DEFAULT});
    const struct judgement *judgement = rig_judgement(rig, "shop", "orders");
    assert_verdict(judgement, "healthy");
    ck_assert_int_eq(judgement->whole->when.window.end, NOW - 20 * MINUTE);
    ck_assert(!judgement_has_flag(judgement));
    rig_free(rig);
}
END_TEST

Suite *schedule_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("schedule", &tests);
    tcase_add_test(tests, watching_one_container_stays_within_the_hourly_budget);
    tcase_add_test(tests, a_slow_reply_is_not_taken_for_a_fast_clock);
    tcase_add_test(tests, partial_refreshes_add_up_to_a_whole_one);
    tcase_add_test(tests, scrolling_past_containers_asks_nothing_about_them);
    tcase_add_test(tests, an_outage_is_never_green_and_ends_by_itself);
    tcase_add_test(tests, a_report_out_of_time_names_what_it_lacks);
    tcase_add_test(tests, sleep_and_clock_jumps_are_followed);
    tcase_add_test(tests, retry_after_is_honoured);
    tcase_add_test(tests, a_low_quota_pauses_resource_manager_but_not_logs);
    tcase_add_test(tests, a_fleet_of_200_stays_within_the_read_limits);
    tcase_add_test(slow_tests_of(suite), a_wall_keeps_every_cause_in_sight_within_the_read_limits);
    tcase_add_test(tests, no_size_of_fleet_starves_itself);
    tcase_add_test(tests, the_pace_counts_calls_and_not_questions);
    tcase_add_loop_test(
        tests, counts_read_before_the_api_is_known_can_raise_an_alarm_but_not_show_health, 0, 2);
    tcase_add_test(tests, a_billed_query_runs_once_for_each_key_press);
    tcase_add_test(tests, the_past_is_judged_as_it_was);
    return suite;
}
