#include "diagnose/log_view.h"

#include "diagnose/commands.h"
#include "model/focus.h"
#include "model/logs.h"

#include <math.h>
#include <string.h>

/* Logs of a billed table are not looked into beforehand, so their usual delay is assumed. */
#define USUAL_LOG_DELAY (5 * MINUTE)

/* Partitions a call, on average. A keyed query makes exactly one visit; the rest is estimation. */
#define FAN_OUT 1.5

static bool in_incident(const struct finding *finding)
{
    return finding->onset.start && !finding->onset.end && finding->verdict != VERDICT_HEALTHY;
}

static const struct reading *tables_of(const struct finding *finding)
{
    return account_reading(finding->account, TOPIC_LOG_TABLES, NULL, NULL);
}

bool log_span_wanted(const struct finding *finding, struct span *span)
{
    const struct reading *tables = tables_of(finding);
    time_t window = finding->window.end - finding->window.start;
    span->end = log_end(tables);
    if (!span->end && log_state_of(finding->account) == LOGS_BASIC)
        span->end = round_down(finding->moment - USUAL_LOG_DELAY, MINUTE);
    span->start = round_down(span->end - window, MINUTE);
    if (in_incident(finding))
        span->start = MAX(finding->onset.start,
                          round_down(span->end - MAX(window, HOUR) + MINUTE - 1, MINUTE));
    time_t grain = log_table_grain(log_table_answering(tables, TOPIC_SHAPES));
    if (grain)
        span->start = round_down(span->start, grain);
    return span->end && span->start < span->end;
}

const struct reading *log_answer(const struct finding *finding, enum topic topic)
{
    const struct feed *feed = finding_feed(finding, topic);
    if (!feed || !feed->good ||
        (in_incident(finding) && feed->good->question.span.end <= finding->onset.start))
        return NULL;
    return feed->good;
}

const struct reading *log_any_answer(const struct finding *finding)
{
    const struct reading *shapes = log_answer(finding, TOPIC_SHAPES),
                         *keys = log_answer(finding, TOPIC_KEYS);
    return shapes ? shapes : keys ? keys : log_answer(finding, TOPIC_CLIENTS);
}

struct records log_evidence(const struct finding *finding, enum topic topic)
{
    const struct reading *answer = log_answer(finding, topic);
    bool focused = answer && in_incident(finding) &&
                   answer->question.span.start >= finding->onset.start - RECENT;
    return focused ? answer->records : (struct records){0};
}

double spending_share(const struct spending *spending, struct records all, bool lately)
{
    size_t offset = all.type == &shape_row_type ? offsetof(struct shape_row, spending)
                                                : offsetof(struct client_row, spending);
    double total = NAN;
    for (size_t i = 0; i < all.count; i++) {
        const struct spending *row = (void *)((char *)records_at(&all, i) + offset);
        total = fmax(total, lately ? row->total_lately : row->total_ru);
    }
    return (lately ? spending->ru_lately : spending->ru) / total;
}

enum topic log_list_topic(enum log_list list)
{
    static const enum topic sources[] = {TOPIC_KEYS, TOPIC_PARTITION_KEYS, TOPIC_SHAPES,
                                         TOPIC_SHAPES, TOPIC_CLIENTS};
    return sources[list];
}

static double weight_in(enum log_list list, const void *row)
{
    const struct shape_row *shape = row;
    const struct client_row *client = row;
    switch (list) {
    case LIST_THROTTLED: return shape->query ? shape->spending.refused : 0;
    case LIST_SPENDERS: return shape->spending.ru;
    case LIST_CLIENTS:
        return client->spending.ru > 0        ? client->spending.ru
               : client->spending.refused > 0 ? 1e-9
                                              : 0;
    default: return ((const struct key_row *)row)->ru;
    }
}

struct weighed {
    double weight;
    const char *row;
};

static int heaviest_first(const void *left, const void *right)
{
    const struct weighed *a = left, *b = right;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->row, b->row);
}

row_list log_rows(const struct finding *finding, enum log_list list)
{
    const struct reading *answer = log_answer(finding, log_list_topic(list));
    ARRAY(struct weighed) weighed = {0};
    for (size_t i = 0; answer && i < answer->records.count; i++) {
        const void *row = records_at(&answer->records, i);
        if (weight_in(list, row) > 0)
            *ARRAY_ADD(weighed) = (struct weighed){weight_in(list, row), row};
    }
    ARRAY_SORT(weighed, heaviest_first);
    row_list rows = {0};
    FOR_EACH (entry, weighed)
        *ARRAY_ADD(rows) = entry->row;
    free(weighed.items);
    return rows;
}

/* False if the account's logs are no obstacle. */
static bool excuse_account(const struct finding *finding, struct text *reason, struct text *command)
{
    const struct failure *failure = account_failure(finding->account, TOPIC_LOG_TABLES, NULL, NULL);
    switch (log_state_of(finding->account)) {
    case LOGS_UNKNOWN: text_add(reason, "Loading: looking for the logs..."); return true;
    case LOGS_OFF:
        text_add(reason, "Logs are off, so keys, queries and clients cannot be named. They are "
                         "billed by volume, so turn them off again afterwards. To turn them on:");
        command_enable_logs(command, finding->account);
        return true;
    case LOGS_FORBIDDEN:
        text_add(reason, "You may not read the logs. Ask for the Log Analytics Reader role on the "
                         "workspace; if you have it, pass --workspace with the workspace's GUID.");
        return true;
    case LOGS_ERROR:
        text_printf(reason, "The logs could not be read: %s", failure ? failure->message : "");
        return true;
    default: return false;
    }
}

static void excuse_empty_answer(const struct finding *finding, enum log_list list,
                                const struct reading *answer, enum zone zone, struct text *reason)
{
    const struct log_table *table = log_table_answering(tables_of(finding), answer->question.topic);
    const char *what = list == LIST_THROTTLED ? "No query was refused" : "No RU was logged";
    text_printf(reason, "%s from %s to %s, where the logs end.", what,
                format_clock(answer->question.span.start, zone).text,
                format_clock(answer->question.span.end, zone).text);
    if (list == LIST_THROTTLED && finding_refuses(finding))
        text_add(reason, " The 429s are of other operations, or too recent to be logged.");
    if (log_table_grain(table))
        text_add(reason, " Only aggregates are logged, which hold no query text.");
}

void log_excuse(const struct finding *finding, enum log_list list, enum zone zone,
                struct text *reason, struct text *command)
{
    enum topic topic = log_list_topic(list);
    const struct reading *tables = tables_of(finding), *answer = log_answer(finding, topic);
    const struct log_table *table = log_table_answering(tables, topic);
    const struct feed *feed = finding_feed(finding, topic);
    struct span span;
    if (!finding->database) {
        text_add(reason, "Metadata requests belong to the account, and have no keys or queries.");
    } else if (answer) {
        excuse_empty_answer(finding, list, answer, zone, reason);
    } else if (excuse_account(finding, reason, command)) {
        return;
    } else if (!table && !tables->records.count) {
        text_add(reason, "Logs are on, but no row has arrived in the last hour. They run 3 to 10 "
                         "minutes behind, and more when first turned on.");
    } else if (!table && tables->question.api == API_TABLE &&
               topics[topic].records == &key_row_type) {
        text_add(reason, "The Table API does not log RU by key.");
    } else if (!table) {
        const char *category = log_category_names[topics[topic].records == &key_row_type
                                                      ? LOG_KEYS
                                                      : log_request_category(tables->question.api)];
        text_printf(reason, "The %s log is off%s. It is billed by volume. To turn it on:", category,
                    log_state_of(finding->account) == LOGS_AGGREGATED
                        ? ": only aggregates are logged, with no keys or query text"
                        : ", or has no rows");
        command_enable_logs(command, finding->account);
    } else if (feed && feed->failed) {
        text_printf(reason, "The logs could not be read: %s", feed->failed->failure.message);
    } else if (table->basic) {
        text_add(
            reason,
            "This log is on the Basic plan, where each query is billed for all that the table took "
            "in over its span. In the dashboard, press B to run the billed queries once.");
    } else if (!log_span_wanted(finding, &span)) {
        text_printf(reason,
                    "The logs end at %s and have not reached the onset at %s. They run 3 to 10 "
                    "minutes behind.",
                    format_clock(log_end(tables), zone).text,
                    format_clock(finding->onset.start, zone).text);
    } else {
        text_add(reason, "Loading: asking the logs...");
    }
}

bool key_is_hot(const struct finding *finding, const struct key_row *key)
{
    if (!key->key || !(key->share >= finding->thresholds->most))
        return false;
    FOR_EACH (partition, finding->heat.partitions)
        if (!partition->retired && partition->heat >= finding->thresholds->full &&
            same_text(partition->id, key->partition) &&
            (!key->region || same_region(partition->region, key->region)))
            return true;
    return finding->pool.kind == POOL_SERVERLESS;
}

bool shape_fans_out(const struct finding *finding, const struct shape_row *shape)
{
    if (shape->partitions_per_call >= FAN_OUT)
        return true;
    /* A query that stops at the first range touches only one, so look for the key in its text. */
    const struct container_settings *settings = finding_record(finding, TOPIC_SETTINGS);
    if (!settings || !settings->key_paths || finding->heat.active < 2 ||
        !has_prefix(shape->text, "SELECT") || shape->anonymised)
        return false;
    char *first_path = xstrndup(settings->key_paths, strcspn(settings->key_paths, ","));
    const char *slash = strrchr(first_path, '/');
    bool names_key = mentions(strcasestr(shape->text, "WHERE"), slash ? slash + 1 : first_path);
    free(first_path);
    bool logged_without_key = false;
    struct records keys = log_evidence(finding, TOPIC_KEYS);
    FOR_EACH_RECORD (const struct key_row, row, keys)
        logged_without_key = logged_without_key || (!row->key && row->ru >= shape->spending.ru / 2);
    return !names_key && logged_without_key;
}

const char *key_label(const struct key_row *key)
{
    return key->key ? key->key : "(no key)";
}

const char *client_label(const struct client_row *client)
{
    return client->name ? client->name : "(no user agent)";
}

const char *shape_label(const struct shape_row *shape)
{
    return shape->text    ? shape->text
           : shape->query ? "(queries with no logged text)"
                          : or_empty(shape->operation);
}

double spending_per_call(const struct spending *spending)
{
    return spending->ru / spending->served;
}
