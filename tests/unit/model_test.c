#include "support.h"

#include "model/logs.h"

#include <math.h>
#include <string.h>

static struct reading *requests(time_t first_minute, int minutes, time_t keep_from)
{
    time_t start = NOW + first_minute * MINUTE;
    return reading_new(&(struct question){.topic = TOPIC_REQUESTS,
                                          .account = "/a",
                                          .span = {start, start + minutes * MINUTE},
                                          .grain = MINUTE,
                                          .keep_from = keep_from});
}

static void add(struct reading *reading, const char *container, const char *status,
                const double *values)
{
    memcpy(series_add(&reading->series,
                      (const char *[LABEL_COUNT]){"db", container, [LABEL_STATUS] = status}),
           values, (size_t)reading->series.points * sizeof *values);
    series_sort(&reading->series);
}

static double sum(const struct snapshot *snapshot, const char *container, unsigned outcomes,
                  int first, int end)
{
    struct slice slice =
        slice_of(account_series(snapshot_account(snapshot, "/A"), TOPIC_REQUESTS, NULL, NULL), "DB",
                 container);
    return slice_sum(slice, (struct match){.outcomes = outcomes},
                     (struct span){NOW + first * MINUTE, NOW + end * MINUTE});
}

START_TEST(missing_is_not_zero)
{
    struct snapshot *snapshot = snapshot_draft(NULL);
    struct reading *reading = requests(0, 3, 0);
    add(reading, "orders", "200", (double[]){5, NAN, 7});
    add(reading, "orders", "429", (double[]){NAN, NAN, 2});
    snapshot_fold(snapshot, reading);
    ck_assert_double_eq(sum(snapshot, "ORDERS", OUTCOME_REFUSED, 0, 1), 0);
    ck_assert_double_nan(sum(snapshot, "orders", OUTCOME_REFUSED, 1, 2));
    ck_assert_double_eq(sum(snapshot, "orders", 0, 0, 3), 14);
    ck_assert_double_nan(sum(snapshot, "orders", 0, 0, 4));
    snapshot_release(snapshot);
}
END_TEST

START_TEST(a_refresh_restates_the_newest_minutes_and_leaves_the_old_snapshot_alone)
{
    struct snapshot *first = snapshot_draft(NULL);
    struct reading *whole = requests(0, 4, 0), *tail = requests(2, 3, NOW + MINUTE);
    add(whole, "orders", "200", (double[]){1, 2, 3, 0});
    add(whole, "gone", "200", (double[]){9, 0, 0, 0});
    add(tail, "orders", "200", (double[]){30, 40, 0});
    add(tail, "new", "429", (double[]){0, 6, 0});
    snapshot_fold(first, whole);
    snapshot_edit(first, "/b");
    struct snapshot *second = snapshot_draft(first);
    snapshot_fold(second, tail);

    ck_assert_double_eq(sum(second, "orders", 0, 1, 5), 72);
    ck_assert_double_eq(sum(second, "new", OUTCOME_REFUSED, 1, 5), 6);
    ck_assert_uint_eq(slice_of(&tail->series, "db", "gone").count, 0);
    ck_assert_double_eq(sum(first, "orders", 0, 0, 4), 6);
    ck_assert_ptr_eq(snapshot_account(first, "/b"), snapshot_account(second, "/b"));
    snapshot_release(first);
    snapshot_release(second);
}
END_TEST

START_TEST(a_failure_keeps_the_last_good_answer)
{
    struct snapshot *snapshot = snapshot_draft(NULL);
    struct reading *good = requests(0, 1, 0), *bad = requests(1, 1, 0);
    add(good, "orders", "429", (double[]){8});
    failure_set(&bad->failure, FAILURE_SERVER, "it said \033[2J");
    snapshot_fold(snapshot, good);
    const struct feed *feed = snapshot_fold(snapshot, bad);
    ck_assert_int_eq(feed->failures, 1);
    ck_assert_str_eq(feed->failed->failure.message, "it said \\x1b[2J");
    ck_assert_double_eq(sum(snapshot, "orders", OUTCOME_REFUSED, 0, 1), 8);
    snapshot_release(snapshot);
}
END_TEST

START_TEST(each_api_has_its_own_refusal)
{
    ck_assert_int_eq(outcome_of(API_MONGO, "16500"), OUTCOME_REFUSED);
    ck_assert_int_eq(outcome_of(API_MONGO, "50"), OUTCOME_TIMED_OUT);
    ck_assert_int_eq(outcome_of(API_MONGO, "11000"), OUTCOME_CONFLICT);
    ck_assert_int_eq(outcome_of(API_MONGO, "2"), OUTCOME_INVALID);
    ck_assert_int_eq(outcome_of(API_CASSANDRA, "4097"), OUTCOME_REFUSED);
    ck_assert_int_eq(outcome_of(API_CASSANDRA, "-1"), OUTCOME_SERVED);
    ck_assert_int_eq(outcome_of(API_NOSQL, "449"), OUTCOME_CONFLICT);
    ck_assert_int_eq(outcome_of(API_NOSQL, "413"), OUTCOME_INVALID);
    ck_assert_int_eq(outcome_of(API_NOSQL, "404"), OUTCOME_NOT_FOUND);
    ck_assert_int_eq(outcome_of(API_GREMLIN, "503"), OUTCOME_ERROR);
}
END_TEST

START_TEST(one_copy_of_the_logs_is_chosen)
{
    struct reading *tables = reading_new(&(struct question){.topic = TOPIC_LOG_TABLES});
    const struct log_table found[] = {
        {LOG_REQUESTS, .legacy = true, .rows = 900, .newest = NOW - HOUR}, /* switched off since */
        {LOG_REQUESTS, .rows = 50, .newest = NOW},
        {LOG_REQUESTS, .rows = 70, .newest = NOW - MINUTE},
        {LOG_REQUESTS_5M, .rows = 5000, .newest = NOW},
    };
    for (size_t i = 0; i < COUNT_OF(found); i++)
        records_add_copy(&tables->records, &found[i]);
    ck_assert_double_eq(log_table_answering(tables, TOPIC_SHAPES)->rows, 70);
    ck_assert_ptr_null(log_table_answering(tables, TOPIC_KEYS));
    ck_assert_int_eq(log_end(tables), NOW - MINUTE);
    reading_release(tables);
}
END_TEST

START_TEST(lookups_by_id_are_recognised)
{
    const char *const texts[] = {
        "SELECT * FROM c WHERE c.id = @id", "SELECT * FROM c WHERE c.tenant = ? AND c.id = ?",
        "SELECT VALUE root FROM root WHERE (root[\"id\"] = ?)", "SELECT * FROM c WHERE c.id > ?",
        "SELECT c.id FROM c WHERE c.orderId = ?"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        struct shape_row shape = {.text = xstrdup(texts[i])};
        shape_classify(&shape);
        ck_assert_msg(shape.by_id == (i < 3), "%s", texts[i]);
        free(shape.text);
    }
}
END_TEST

Suite *model_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("model", &tests);
    tcase_add_test(tests, missing_is_not_zero);
    tcase_add_test(tests, a_refresh_restates_the_newest_minutes_and_leaves_the_old_snapshot_alone);
    tcase_add_test(tests, a_failure_keeps_the_last_good_answer);
    tcase_add_test(tests, each_api_has_its_own_refusal);
    tcase_add_test(tests, one_copy_of_the_logs_is_chosen);
    tcase_add_test(tests, lookups_by_id_are_recognised);
    return suite;
}
