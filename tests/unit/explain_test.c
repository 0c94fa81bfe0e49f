#include "support.h"

#include "explain/line.h"
#include "explain/sieve.h"
#include "explain/splitter.h"
#include "explain/value.h"

#include <string.h>

/* Feeds the text `step` bytes at a time. */
static struct summary *summarise(const char *text, size_t step)
{
    struct summary *summary = summary_new();
    struct splitter *splitter = splitter_new(summary, ZONE_UTC);
    for (size_t at = 0, length = strlen(text); at < length; at += step)
        splitter_add(splitter, text + at, MIN(step, length - at));
    splitter_end(splitter);
    splitter_free(splitter);
    summary_finish(summary);
    return summary;
}

static const struct {
    const char *text;
    enum kind kind;
} errors[] = {
    {"TooManyRequests (429); Substatus: 3092", KIND_TRANSIENT},
    {"429; Substatus: 3212", KIND_BUCKET},
    {"x-ms-substatus=3214", KIND_HOT_KEY},
    {"{\\\"statusCode\\\":429,\\\"subStatusCode\\\":3201}", KIND_METADATA},
    {"{&quot;statusCode&quot;:429,&quot;subStatusCode&quot;:3300}", KIND_FABRIC},
    {"\"DirectCalls\": {\"(429, 3088)\": 1}", KIND_SPLIT},
    {"Substatus: 3200; due to a high rate of metadata requests.", KIND_METADATA},
    {"Request rate is large. Sub Status: 3084", KIND_PROCEDURES},
    {"code 429: TXN_WAIT_FOR_TRANSACTION_END", KIND_TRANSACTION},
    {"RUBudgetExceededForMaster", KIND_METADATA},
    {"statusCode=[429:10003]", KIND_CLIENT},
    {"429/3207", KIND_OTHER_LIMIT},
    {"409/3207", KIND_CONFLICT},
    {"MongoCommandException: Error=16500, RetryAfterMs=34", KIND_RATE},
    {"write errors: [(16500) Batch write error]", KIND_RATE},
    {"{\"status\":500,\"err\":{\"code\":429,\"substatus\":3200}}", KIND_RATE},
    {"NotFound (404); Substatus: 1002; took 3200 ms", KIND_OTHER_ERROR},
    {"GoneException{statusCode=410, subStatusCode=0, "
     "isThroughputControlRequestRateTooLarge=false",
     KIND_GONE},
    {"CosmosHttpResponseError: (RequestEntityTooLarge) Message: too large", KIND_TOO_LARGE},
    {"code=1001 [Coordinator node overloaded] message=\"Too many hints\"", KIND_NOT_COSMOS},
    {"429", KIND_UNSPECIFIED},
    {"429 Too Many Requests", KIND_UNSPECIFIED},
    {"Request failed with status code 429", KIND_UNSPECIFIED},
    {"\"GET /orders HTTP/1.1\" 429 12 \"-\"", KIND_UNSPECIFIED},
    {"got 429 orders in 429 ms, at Orders.cs:line 429", KIND_NONE},
    {"cosmos-api: GET /orders/16500 status=404", KIND_NONE},
    {"\"tooManyRequests\": 0, \"RUBudgetExceeded\": false", KIND_NONE},
};

START_TEST(tells_the_kind_wherever_the_text_falls)
{
    /* The sieve works in blocks, and must find a word at any place in one. */
    for (int offset = 0; offset < SIEVE_MARGIN; offset++) {
        char *text = xformat("%*s\n%s", offset + 1, "x", errors[_i].text);
        struct summary *summary = summarise(text, (size_t)offset + 1);
        ck_assert_msg(summary->all.records == (errors[_i].kind != KIND_NONE), "%s", text);
        ck_assert_msg(summary->kinds[errors[_i].kind].attempts == summary->all.records, "%s", text);
        summary_free(summary);
        free(text);
    }
}
END_TEST

static const struct {
    const char *before, *error;
} long_line_parts[] = {
    {"[{},", "{\"message\":\"Substatus: 3200\"}]"},
    {"it failed; ", "Substatus: 3200"},
};

START_TEST(cuts_a_long_line_between_its_fields)
{
    const char *part = long_line_parts[_i].error;
    for (int shift = 0; shift < (int)strlen(part); shift++) {
        /* The buffer fills up within the error. */
        char *line = xformat("%*s%s%*s", SPLITTER_CAPACITY - shift, long_line_parts[_i].before,
                             part, SPLITTER_CAPACITY, "");
        struct summary *summary = summarise(line, strlen(line));
        ck_assert_uint_eq(summary->kinds[KIND_RATE].attempts, 1);
        summary_free(summary);
        free(line);
    }
}
END_TEST

START_TEST(every_kind_has_its_words)
{
    for (enum kind kind = KIND_NONE + 1; kind < KIND_COUNT; kind++) {
        const struct kind_info *info = &kind_table[kind];
        ck_assert(info->id && info->name && info->meaning && info->more_ru && info->next_step);
    }
}
END_TEST

static const struct {
    const char *text, *account, *region;
} hosts[] = {
    {"https://Shop-Prod.documents.azure.com:443/", "shop-prod", NULL},
    {"https://shop-eastus2.documents.azure.com/", "shop-eastus2.documents.azure.com", "eastus2"},
    {"https://shop-germanywestcentral.documents.azure.com/",
     "shop-germanywestcentral.documents.azure.com", "germanywestcentral"},
    {"https://shop-centraluseuap.documents.azure.com/", "shop-centraluseuap.documents.azure.com",
     "centraluseuap"},
    {"https://shop-jioindiawest.documents.azure.com/", "shop-jioindiawest.documents.azure.com",
     "jioindiawest"},
    {"https://shop-atlantisnorth.documents.azure.com/", "shop-atlantisnorth.documents.azure.com",
     NULL},
    {"https://shop-midwest.documents.azure.com/", "shop-midwest", NULL},
    {"https://shop-west.documents.azure.us/", "shop-west", NULL},
    {"wss://graph.gremlin.cosmos.azure.com/", "graph", NULL},
    {"rntbd://cdb-ms-prod-uksouth1-fd19.documents.azure.com:14437/", NULL, NULL},
    {"com.microsoft.azure.documents.DocumentClient", NULL, NULL},
};

static const char *only_name(const struct names *names)
{
    ck_assert_uint_le(names->list.count, 1);
    return names->list.count ? names->list.items[0].text : NULL;
}

START_TEST(finds_the_account_and_region_in_a_host)
{
    char *text = xformat("429/3200 from %s", hosts[_i].text);
    struct summary *summary = summarise(text, 1);
    ck_assert_pstr_eq(only_name(&summary->all.places[PLACE_ACCOUNT]), hosts[_i].account);
    ck_assert_pstr_eq(only_name(&summary->all.places[PLACE_REGION]), hosts[_i].region);
    summary_free(summary);
    free(text);
}
END_TEST

START_TEST(names_no_container_when_requests_interleave)
{
    struct summary *summary =
        summarise("Request URL: 'https://shop.documents.azure.com/dbs/shop/colls/orders/docs'\n"
                  "Request URL: 'https://shop.documents.azure.com/dbs/shop/colls/carts/docs'\n"
                  "Response status: 429\n",
                  1);
    ck_assert_pstr_eq(only_name(&summary->all.places[PLACE_ACCOUNT]), "shop");
    ck_assert_pstr_eq(only_name(&summary->all.places[PLACE_CONTAINER]), NULL);
    summary_free(summary);
}
END_TEST

static const struct {
    const char *text;
    time_t when;
    bool zone_assumed;
} times[] = {
    {"2027-01-02T03:14:00.1234567Z\"", NOW},
    {"2027-01-02 04:14:00.120 +01:00 [ERR]", NOW},
    {"2027-01-01T22:14:00-0500 x", NOW},
    {"2027-01-02 03:14:00 UTC x", NOW},
    {"2027-01-02 04:14:00,429 - app", NOW, true},
    {"2027/01/02 04:14:00 saving", NOW, true},
    {"Sat, 02 Jan 2027 03:14:00 GMT'", NOW},
    {"1798859640123,", NOW},
    {"1798859640.5", NOW},
    {"12345", 0},
};

START_TEST(reads_times_as_logs_write_them)
{
    bool zone_assumed;
    ck_assert_int_eq(value_time(times[_i].text, ZONE_LOCAL, &zone_assumed), times[_i].when);
    ck_assert(zone_assumed == times[_i].zone_assumed);
}
END_TEST

START_TEST(reads_waits_and_escapes)
{
    ck_assert_double_eq_tol(value_milliseconds("120.5,"), 120.5, 1e-6);
    ck_assert_double_eq_tol(value_milliseconds("00:01:03.9500000"), 63950, 1e-6);
    const char *line = "\\\\\\\"a\\u005c\\u0022: \\u001b[33m1\033[39m\\\\n";
    struct text out = {0};
    line_decode(&out, (struct line){line, line + strlen(line)});
    ck_assert_str_eq(out.bytes, "\"a\": 1\n");
    text_free(&out);
}
END_TEST

Suite *explain_suite(void)
{
    TCase *tests;
    Suite *suite = suite_of("explain", &tests);
    tcase_add_loop_test(tests, tells_the_kind_wherever_the_text_falls, 0, COUNT_OF(errors));
    tcase_add_loop_test(tests, cuts_a_long_line_between_its_fields, 0, COUNT_OF(long_line_parts));
    tcase_add_test(tests, every_kind_has_its_words);
    tcase_add_loop_test(tests, finds_the_account_and_region_in_a_host, 0, COUNT_OF(hosts));
    tcase_add_test(tests, names_no_container_when_requests_interleave);
    tcase_add_loop_test(tests, reads_times_as_logs_write_them, 0, COUNT_OF(times));
    tcase_add_test(tests, reads_waits_and_escapes);
    return suite;
}
