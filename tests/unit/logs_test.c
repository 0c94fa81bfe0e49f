/* Log queries, their samples, and the sums that are made of their rows. */
#include "support.h"

#include "azure/logs/decode.h"
#include "azure/logs/keys.h"
#include "azure/logs/kql.h"
#include "azure/logs/sampling.h"
#include "azure/logs/tallies.h"
#include "fetch/log_refresh.h"
#include "model/records_json.h"

#include <math.h>
#include <string.h>

/* JSON with ` for its quotes. */
static struct text json_text(const char *quoted)
{
    struct text text = {0};
    for (; *quoted; quoted++)
        text_add_bytes(&text, *quoted == '`' ? "\"" : quoted, 1);
    return text;
}

static struct records rows_of(const struct record_type *type, const char *quoted)
{
    struct text text = json_text(quoted);
    struct records rows = {.type = type};
    json_t *array = json_loads(text.bytes, 0, NULL);
    ck_assert_ptr_nonnull(array);
    for (size_t i = 0; i < json_array_size(array); i++)
        ck_assert(records_add_json(&rows, json_array_get(array, i)));
    json_decref(array);
    text_free(&text);
    return rows;
}

static struct records tallies_of(const char *quoted, long one_in)
{
    struct records tallies = rows_of(&tally_type, quoted);
    tallies_prepare(&tallies, API_NOSQL, one_in);
    return tallies;
}

/* Takes over the tallies. */
static struct records shapes_of(struct records tallies)
{
    struct records shapes = {.type = &shape_row_type};
    tallies_finish_shapes(&tallies, &shapes);
    records_free(&tallies);
    return shapes;
}

static struct shape_row shape_in(struct records shapes, const char *operation, const char *text)
{
    FOR_EACH_RECORD (const struct shape_row, shape, shapes)
        if (same_text(shape->operation, operation) && same_text(shape->text, text))
            return *shape;
    ck_abort_msg("no %s %s", operation, or_empty(text));
    return (struct shape_row){0};
}

#define QUERY "{`operation`:`Query`,`query`:true,"

START_TEST(refusals_without_text_go_to_their_own_clients_queries)
{
    struct records shapes = shapes_of(tallies_of(
        "[" QUERY "`name`:`node`,`text`:`a = 1`,`served`:300}," QUERY
        "`name`:`node`,`text`:`b`,`served`:100}," QUERY "`name`:`node`,`refused`:1000}," QUERY
        "`name`:`net`,`text`:`a = 2`,`served`:9000}," QUERY
        "`name`:`net`,`text`:`c`,`served`:1,`refused`:999}," QUERY
        "`name`:`net`,`refused`:100}," QUERY "`name`:`shut-out`,`refused`:40}]",
        1));
    ck_assert_double_eq(shape_in(shapes, "Query", "a = ?").estimated, 750);
    ck_assert_double_eq(shape_in(shapes, "Query", "a = ?").spending.refused, 0);
    ck_assert_str_eq(shape_in(shapes, "Query", "a = ?").clients, "node, net");
    ck_assert_double_eq(shape_in(shapes, "Query", "b").estimated, 250);
    ck_assert_double_eq(shape_in(shapes, "Query", "c").estimated, 1099);
    ck_assert_double_eq(shape_in(shapes, "Query", NULL).spending.refused, 1140);
    ck_assert_double_eq(shape_in(shapes, "Query", NULL).estimated, 40);
    records_free(&shapes);
}
END_TEST

START_TEST(refused_creates_of_the_go_sdk_are_parted_from_its_queries)
{
    struct records shapes = shapes_of(
        tallies_of("[{`operation`:`Create`,`query`:true,`text`:`a`,`served`:100,`refused`:300},"
                   "{`operation`:`Create`,`served`:300,`refused`:99},"
                   "{`operation`:`Create`,`role`:`maybe-query`,`refused`:800}]",
                   1));
    ck_assert_double_eq(shape_in(shapes, "Query", "a").estimated, 901);
    ck_assert_double_eq(shape_in(shapes, "Create", NULL).spending.refused, 298);
    records_free(&shapes);
}
END_TEST

START_TEST(a_clients_errors_are_those_of_the_last_five_minutes)
{
    struct records earlier = tallies_of(
                       "[{`name`:`gone`,`served`:90,`served_lately`:40,`errors_lately`:40,`ru`:9},"
                       "{`name`:`web`,`served`:900,`served_lately`:100,`errors_lately`:1}]",
                       1),
                   piece = tallies_of(
                       "[{`name`:`web`,`served`:200,`served_lately`:200,`errors_lately`:50}]", 1),
                   clients = {.type = &client_row_type};
    tallies_carry(&piece, &earlier);
    tallies_finish_clients(&piece, &clients);
    const struct client_row *web = records_at(&clients, 0), *gone = records_at(&clients, 1);
    ck_assert_double_eq(web->error_share, 0.25);
    ck_assert_double_nan(gone->error_share);
    records_free(&clients);
    records_free(&piece);
    records_free(&earlier);
}
END_TEST

START_TEST(a_sample_is_scaled_up_to_the_exact_totals)
{
    struct records shapes =
        shapes_of(tallies_of("[" QUERY "`text`:`a`,`served`:3,`ru`:30,`ru_lately`:10}," QUERY
                             "`role`:`unlisted`,`served`:1,`ru`:10,`ru_lately`:10}," QUERY
                             "`role`:`unsampled`,`served`:36,`refused`:5,`ru`:360,`ru_lately`:180},"
                             "{`operation`:`Read`,`served`:7,`ru`:7}]",
                             10));
    struct spending scaled = shape_in(shapes, "Query", "a").spending;
    ck_assert(scaled.served == 30 && scaled.ru == 300 && scaled.ru_lately == 100);
    ck_assert(scaled.total_ru == 407 && scaled.sampled == 0.1);
    ck_assert_double_eq(shape_in(shapes, "Query", NULL).spending.refused, 5);
    ck_assert_double_eq(shape_in(shapes, "Read", NULL).spending.sampled, 1);
    records_free(&shapes);
}
END_TEST

START_TEST(a_piece_replaces_the_last_five_minutes_of_the_one_before)
{
    struct records earlier = tallies_of(
        "[" QUERY "`text`:`a`,`served`:10,`served_lately`:4,`ru`:100,`ru_lately`:40,`ru_before`:7,"
        "`ru_per_call`:10}," QUERY "`text`:`gone`,`served`:2,`ru`:5}]",
        1);
    struct records piece =
        tallies_of("[" QUERY "`text`:`a`,`served`:5,`ru`:60,`ru_lately`:50,`ru_per_call`:30}]", 1);
    tallies_carry(&piece, &earlier);
    struct records shapes = shapes_of(piece);
    struct spending sum = shape_in(shapes, "Query", "a").spending;
    ck_assert(sum.served == 11 && sum.ru == 120 && sum.ru_lately == 50 && sum.ru_before == 7);
    ck_assert_double_eq(shape_in(shapes, "Query", "a").ru_per_call, 15);
    ck_assert_double_eq(shape_in(shapes, "Query", "gone").spending.total_ru, 125);
    records_free(&shapes);
    records_free(&earlier);
}
END_TEST

START_TEST(a_key_that_is_hot_only_lately_is_listed)
{
    struct records earlier = {.type = &key_row_type}, answer = earlier;
    for (int i = 0; i < 50; i++)
        *(struct key_row *)records_add(&earlier) =
            (struct key_row){.key = xformat("%d", i), .ru = 1000 + i, .ru_lately = 10, .share = 1};
    struct records piece =
        rows_of(&key_row_type, "[{`key`:`new`,`ru`:90,`ru_lately`:90,`ru_before`:0},{`ru`:1},"
                               "{`key`:`49`,`ru`:12,`ru_lately`:0}]");
    keys_carry(&piece, &earlier);
    keys_finish(&piece, &answer);
    const struct key_row *keys = answer.items;
    ck_assert_uint_eq(answer.count, 22);
    ck_assert(same_text(keys[0].key, "49") && keys[0].ru == 1051);
    ck_assert(keys[1].ru == 1038 && keys[1].ru_lately == 0 && keys[1].share == 0);
    ck_assert(same_text(keys[20].key, "new") && !keys[21].key);
    ck_assert_double_nan(keys[20].ru_before);
    records_free(&earlier);
    records_free(&piece);
    records_free(&answer);
}
END_TEST

static struct reading *tables_of(double rows, bool legacy, bool basic)
{
    struct reading *tables =
        reading_new(&(struct question){.topic = TOPIC_LOG_TABLES, .span = {NOW - HOUR, NOW}});
    for (enum log_category category = 0; category < LOG_CATEGORY_COUNT; category++)
        records_add_copy(&tables->records,
                         &(struct log_table){category, legacy, basic, .rows = rows});
    return tables;
}

START_TEST(the_sample_follows_the_rows_and_the_failures)
{
    struct question question = {.tables = tables_of(180e6, false, false)};
    const struct sampling busy = sampling_for(&question, question.tables->records.items);
    ck_assert_int_eq(sampling_one_in(&busy, HOUR), 360);
    ck_assert_int_eq(sampling_one_in(&busy, 6 * MINUTE), 36);

    struct sampling quiet_container = busy;
    ck_assert(sampling_learn(&quiet_container, HOUR, 20000));
    ck_assert_int_eq(sampling_one_in(&quiet_container, HOUR), 1);
    ck_assert(!sampling_learn(&quiet_container, HOUR, 20000));

    struct sampling failed = busy;
    sampling_tighten(&failed, HOUR);
    ck_assert(!sampling_learn(&failed, HOUR, 20000));
    ck_assert_int_eq(sampling_one_in(&failed, HOUR), 1440);
    reading_release(question.tables);
}
END_TEST

START_TEST(every_question_has_a_query_in_every_layout)
{
    bool legacy = _i == 1, basic = _i == 2;
    struct question question = {.tables = tables_of(1, legacy, basic), .billed = basic};
    const struct kql_extent extent = {NOW - HOUR, NOW - HOUR, NOW - RECENT, NOW, 8};
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (topics[topic].service != SERVICE_LOGS || topic == TOPIC_LOG_TABLES ||
            (basic && !topics[topic].billable))
            continue;
        question.topic = topic;
        for (enum api api = 0; api < API_COUNT; api++) {
            question.api = question.tables->question.api = api;
            struct kql_query query = kql_for(&question, &extent);
            ck_assert_msg(query.text, "%s", topics[topic].name);
            assert_lacks(query.text, "{{");
            assert_lacks(query.text, "\n\n");
            ck_assert(query.samples == mentions(query.text, ", OneIn) == 0"));
            ck_assert(legacy == mentions(query.text, "tostring(AdditionalFields."));
            ck_assert(!basic || !matches(query.text, "\\| (join|lookup) |top-hitters"));
            free(query.text);
        }
    }
    question.billed = !basic;
    ck_assert_ptr_null(kql_for(&question, &extent).text);
    reading_release(question.tables);
}
END_TEST

#define PARTIAL(code) \
    "{`error`:{`code`:`PartialError`,`details`:[{`innererror`:{`code`:`" code "`}}]}}"

static const struct {
    long status;
    const char *body;
    enum log_fault fault;
} faults[] = {
    {200, PARTIAL("-2133196799"), LOG_FAULT_MEMORY},
    {200, PARTIAL("-2133196793"), LOG_FAULT_MEMORY},
    {200, PARTIAL("-2133196788"), LOG_FAULT_OTHER},
    {504, "<html>", LOG_FAULT_TIME},
    {400, "{`error`:{`code`:`UnsupportedApiQueryValidationError`}}", LOG_FAULT_BASIC_TABLE},
    {400, "{`error`:{`message`:`Failed to resolve table or column`}}", LOG_FAULT_MISSING_TABLE},
    {400, "{`error`:{`message`:`Failed to resolve scalar expression`}}", LOG_FAULT_OTHER},
};

START_TEST(errors_are_told_apart)
{
    struct text body = json_text(faults[_i].body);
    ck_assert_int_eq(log_error_of(faults[_i].status, &body).fault, faults[_i].fault);
    text_free(&body);
}
END_TEST

START_TEST(a_sliding_span_keeps_its_start_for_a_while)
{
    const struct question first = {.topic = TOPIC_SHAPES, .asked = NOW, .span = {NOW - HOUR, NOW}};
    struct reading *previous = reading_new(&first);
    struct question wanted = first;
    wanted.span = (struct span){NOW - HOUR + MINUTE, NOW + MINUTE};
    ck_assert(log_refresh_is_due(&first, &wanted));
    struct question asked = wanted;
    log_refresh_build_on(&asked, previous);
    ck_assert(asked.previous == previous && asked.span.start == first.span.start);
    ck_assert(!log_refresh_is_due(&asked, &wanted));

    struct question onset = wanted, shorter = wanted, later = wanted;
    onset.baseline = NOW - 2 * HOUR;
    shorter.span.start = NOW - 30 * MINUTE;
    ck_assert(log_refresh_is_due(&asked, &onset) && log_refresh_is_due(&asked, &shorter));
    later.asked += 15 * MINUTE;
    log_refresh_build_on(&later, previous);
    ck_assert(!later.previous && later.span.start == wanted.span.start);
    reading_release(previous);
}
END_TEST

Suite *logs_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("logs", &tests);
    tcase_add_test(tests, refusals_without_text_go_to_their_own_clients_queries);
    tcase_add_test(tests, refused_creates_of_the_go_sdk_are_parted_from_its_queries);
    tcase_add_test(tests, a_clients_errors_are_those_of_the_last_five_minutes);
    tcase_add_test(tests, a_sample_is_scaled_up_to_the_exact_totals);
    tcase_add_test(tests, a_piece_replaces_the_last_five_minutes_of_the_one_before);
    tcase_add_test(tests, a_key_that_is_hot_only_lately_is_listed);
    tcase_add_test(tests, the_sample_follows_the_rows_and_the_failures);
    tcase_add_loop_test(tests, every_question_has_a_query_in_every_layout, 0, 3);
    tcase_add_loop_test(tests, errors_are_told_apart, 0, COUNT_OF(faults));
    tcase_add_test(tests, a_sliding_span_keeps_its_start_for_a_while);
    return suite;
}
