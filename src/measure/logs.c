#include "measure/logs.h"

#include "measure/lookup.h"
#include "measure/onset.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/* Logs of a billed table are not looked into beforehand, so a middling delay is assumed. */
#define ASSUMED_DELAY (5 * MINUTE)
/* Partitions a call, on average. A keyed query makes exactly one visit; the rest is estimation. */
#define FAN_OUT 1.5

struct reading *logs_tables(const struct account *account)
{
    return account_reading(account, TOPIC_LOG_TABLES, NULL, NULL);
}

bool logs_have_stopped(const struct account *account, time_t moment)
{
    const struct reading *tables = logs_tables(account);
    time_t end = log_end(tables),
           usual = LOGS_MOST_DELAY + log_table_grain(log_table_answering(tables, TOPIC_SHAPES));
    time_t last_request =
        vantage_last_activity(slice_all(account_series(account, TOPIC_REQUESTS, NULL, NULL)));
    return end && MIN(moment, tables->question.asked) - end > usual && last_request > end + RECENT;
}

bool logs_span_wanted(const struct facts *facts, struct span *span)
{
    const struct reading *tables = logs_tables(facts->account);
    time_t window = facts->when.window.end - facts->when.window.start;
    span->end = log_end(tables);
    if (!span->end && log_state_of(facts->account) == LOGS_BASIC)
        span->end = round_down(facts->when.moment - ASSUMED_DELAY, MINUTE);
    span->start = round_down(span->end - window, MINUTE);
    if (onset_lasts(&facts->onset))
        span->start = MAX(facts->onset.start, round_up(span->end - MAX(window, HOUR), MINUTE));
    time_t grain = log_table_grain(log_table_answering(tables, TOPIC_SHAPES));
    if (grain)
        span->start = round_down(span->start, grain);
    return span->end && span->start < span->end;
}

const struct reading *logs_answer(const struct facts *facts, enum topic topic)
{
    const struct feed *feed = facts->when.newest ? lookup_feed(facts, topic) : NULL;
    if (!feed || !feed->good ||
        (onset_lasts(&facts->onset) && feed->good->question.span.end <= facts->onset.start))
        return NULL;
    return feed->good;
}

const struct reading *logs_any_answer(const struct facts *facts)
{
    const struct reading *shapes = logs_answer(facts, TOPIC_SHAPES),
                         *keys = logs_answer(facts, TOPIC_KEYS);
    return shapes ? shapes : keys ? keys : logs_answer(facts, TOPIC_CLIENTS);
}

static bool is_behind(const struct facts *facts, const struct reading *answer)
{
    return answer->question.span.end <= facts->when.recent.start;
}

bool logs_are_behind(const struct facts *facts)
{
    const struct reading *answer = logs_any_answer(facts);
    return answer && is_behind(facts, answer);
}

struct records logs_evidence(const struct facts *facts, enum topic topic)
{
    const struct reading *answer = logs_answer(facts, topic);
    if (!answer || !onset_lasts(&facts->onset) || is_behind(facts, answer))
        return (struct records){0};
    struct span span = answer->question.span;
    bool of_the_incident =
        span.start >= facts->onset.start - RECENT || span.end - RECENT >= facts->onset.start;
    return of_the_incident ? answer->records : (struct records){0};
}

bool logs_are_detailed_enough(const struct facts *facts, enum topic topic)
{
    const struct log_table *requests =
        log_table_answering(logs_tables(facts->account), TOPIC_SHAPES);
    /* Only NoSQL's log names partitions. */
    if (topic == TOPIC_RANGES && requests && requests->category != LOG_REQUESTS)
        return false;
    return !topics[topic].needs_ids || (requests && !requests->basic && !log_table_grain(requests));
}

bool logs_hide_keys(const struct facts *facts)
{
    const struct reading *keys = logs_answer(facts, TOPIC_KEYS);
    for (size_t i = 0; keys && i < keys->records.count; i++)
        if (((const struct key_row *)records_at(&keys->records, i))->hidden)
            return true;
    return false;
}

static const struct spending *spending_at(const struct records *records, size_t index)
{
    const void *row = records_at(records, index);
    return records->type == &shape_row_type ? &((const struct shape_row *)row)->spending
                                            : &((const struct client_row *)row)->spending;
}

double logs_sampled(const struct facts *facts)
{
    static const enum topic listed[] = {TOPIC_KEYS, TOPIC_SHAPES, TOPIC_CLIENTS};
    double least = logs_any_answer(facts) ? 1 : NAN;
    for (size_t i = 0; i < COUNT_OF(listed); i++) {
        const struct reading *answer = logs_answer(facts, listed[i]);
        for (size_t row = 0; answer && row < answer->records.count; row++)
            least = fmin(least,
                         listed[i] == TOPIC_KEYS
                             ? ((const struct key_row *)records_at(&answer->records, row))->sampled
                             : spending_at(&answer->records, row)->sampled);
    }
    return least;
}

double logs_share(const struct spending *spending, struct records all, bool lately)
{
    double total = NAN;
    for (size_t i = 0; i < all.count; i++)
        total = fmax(total,
                     lately ? spending_at(&all, i)->total_lately : spending_at(&all, i)->total_ru);
    return (lately ? spending->ru_lately : spending->ru) / total;
}

enum topic logs_list_topic(enum log_list list)
{
    static const enum topic sources[] = {[LIST_KEYS] = TOPIC_KEYS,
                                         [LIST_PARTITION_KEYS] = TOPIC_PARTITION_KEYS,
                                         [LIST_THROTTLED] = TOPIC_SHAPES,
                                         [LIST_SPENDERS] = TOPIC_SHAPES,
                                         [LIST_CLIENTS] = TOPIC_CLIENTS};
    return sources[list];
}

/* A row that weighs nothing is left out, and one that weighs DBL_MIN comes last. */
static double weight_in(const struct facts *facts, enum log_list list, const void *row)
{
    const struct key_row *key = row;
    const struct shape_row *shape = row;
    const struct client_row *client = row;
    switch (list) {
    case LIST_THROTTLED:
        if (!shape->query)
            return 0;
        return shape->text                            ? logs_shape_refusals(shape)
               : is_positive(shape->spending.refused) ? DBL_MIN
                                                      : 0;
    case LIST_SPENDERS: return shape->spending.ru;
    case LIST_CLIENTS:
        return is_positive(client->spending.ru) ? client->spending.ru
               : is_positive(client->spending.refused) || is_positive(client->error_share) ? DBL_MIN
                                                                                           : 0;
    default:
        /* Where the heat moves, the keys that spent the most may be long gone. */
        return facts->heat.moves && is_positive(key->ru) ? fmax(key->ru_lately, DBL_MIN) : key->ru;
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

row_list logs_rows(const struct facts *facts, enum log_list list)
{
    const struct reading *answer = logs_answer(facts, logs_list_topic(list));
    ARRAY(struct weighed) weighed = {0};
    for (size_t i = 0; answer && i < answer->records.count; i++) {
        const void *row = records_at(&answer->records, i);
        double weight = weight_in(facts, list, row);
        if (is_positive(weight))
            *ARRAY_ADD(weighed) = (struct weighed){weight, row};
    }
    ARRAY_SORT(weighed, heaviest_first);
    row_list rows = {0};
    FOR_EACH (entry, weighed)
        *ARRAY_ADD(rows) = entry->row;
    free(weighed.items);
    return rows;
}

enum log_gap logs_gap(const struct facts *facts, enum topic topic)
{
    if (facts->subject.kind != SUBJECT_CONTAINER)
        return LOG_GAP_NOT_APPLICABLE;
    if (logs_answer(facts, topic))
        return LOG_GAP_NOTHING_LOGGED;
    switch (log_state_of(facts->account)) {
    case LOGS_UNKNOWN: return LOG_GAP_PENDING;
    case LOGS_OFF: return LOG_GAP_OFF;
    case LOGS_FORBIDDEN: return LOG_GAP_FORBIDDEN;
    case LOGS_ERROR: return LOG_GAP_FAILED;
    default: break;
    }
    const struct reading *tables = logs_tables(facts->account);
    const struct log_table *table = log_table_answering(tables, topic);
    const struct feed *feed = lookup_feed(facts, topic);
    struct span span;
    if (!table && !tables->records.count)
        return LOG_GAP_NO_ROWS_YET;
    if (!table)
        return tables->question.api == API_TABLE && topics[topic].records == &key_row_type
                   ? LOG_GAP_UNSUPPORTED
                   : LOG_GAP_CATEGORY_OFF;
    if (feed && feed->failed)
        return LOG_GAP_FAILED;
    if (!logs_are_detailed_enough(facts, topic) || (table->basic && !topics[topic].billable))
        return LOG_GAP_TOO_COARSE;
    if (table->basic)
        return LOG_GAP_BILLED;
    if ((topic == TOPIC_KEY_SHAPES || topic == TOPIC_SERVED_SECONDS) && logs_hide_keys(facts))
        return LOG_GAP_KEYS_HIDDEN;
    return logs_span_wanted(facts, &span) ? LOG_GAP_PENDING : LOG_GAP_BEFORE_ONSET;
}

double logs_ru_per_call(const struct spending *spending)
{
    return spending->ru / spending->served;
}

double logs_shape_price(const struct shape_row *shape)
{
    return is_positive(shape->ru_per_call) ? shape->ru_per_call
                                           : logs_ru_per_call(&shape->spending);
}

double logs_shape_refusals(const struct shape_row *shape)
{
    return fmax(shape->estimated, shape->spending.refused);
}

bool logs_shape_fans_out(const struct facts *facts, const struct shape_row *shape)
{
    if (shape->partitions_per_call >= FAN_OUT)
        return true;
    /* A query that stops at the first range touches only one, so look for the key in its text. */
    const struct container_settings *settings = lookup_record(facts, TOPIC_SETTINGS);
    if (!settings || !settings->key_paths || facts->heat.active < 2 ||
        !has_prefix(shape->text, "SELECT") || shape->anonymised)
        return false;
    char *first_path = xstrndup(settings->key_paths, strcspn(settings->key_paths, ","));
    const char *slash = strrchr(first_path, '/');
    bool names_key = mentions(strcasestr(shape->text, "WHERE"), slash ? slash + 1 : first_path);
    free(first_path);
    bool logged_without_key = false;
    struct records keys = logs_evidence(facts, TOPIC_KEYS);
    FOR_EACH_RECORD (const struct key_row, row, keys)
        logged_without_key = logged_without_key || (!row->key && row->ru >= shape->spending.ru / 2);
    return !names_key && logged_without_key;
}
