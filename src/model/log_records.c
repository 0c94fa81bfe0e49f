#include "model/log_records.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

/* More clients than fit in this are not named. */
enum { CLIENTS_BYTES = 600 };

const char *const log_category_names[LOG_CATEGORY_COUNT] = {
    "DataPlaneRequests",      "DataPlaneRequests5M",       "DataPlaneRequests15M",
    "QueryRuntimeStatistics", "PartitionKeyRUConsumption", "PartitionKeyStatistics",
    "MongoRequests",          "CassandraRequests",         "GremlinRequests",
    "TableApiRequests",
};

/* clang-format off */
#define SPENT(record, member) \
    {#member, FIELD_NUMBER, offsetof(struct record, spending.member), NULL, 0}
#define SPENDING(record) \
    SPENT(record, refused), SPENT(record, served), SPENT(record, ru), SPENT(record, ru_before), \
    SPENT(record, ru_lately), SPENT(record, total_ru), SPENT(record, total_lately), \
    SPENT(record, sampled)

const struct record_type log_destination_type = RECORD(log_destination,
    CHOICE(log_destination, category, log_category_names),
    FIELD(log_destination, workspace, TEXT));

const struct record_type log_table_type = RECORD(log_table,
    CHOICE(log_table, category, log_category_names),
    FIELD(log_table, legacy, FLAG),
    FIELD(log_table, basic, FLAG),
    FIELD(log_table, workspace, TEXT),
    FIELD(log_table, rows, NUMBER),
    FIELD(log_table, newest, TIME));

const struct record_type key_row_type = RECORD(key_row,
    FIELD(key_row, key, TEXT),
    FIELD(key_row, partition, TEXT),
    FIELD(key_row, region, TEXT),
    FIELD(key_row, ru, NUMBER),
    FIELD(key_row, ru_before, NUMBER),
    FIELD(key_row, ru_lately, NUMBER),
    FIELD(key_row, share, NUMBER),
    FIELD(key_row, size_kb, NUMBER),
    FIELD(key_row, sampled, NUMBER),
    FIELD(key_row, peak, NUMBER),
    FIELD(key_row, operation, TEXT),
    FIELD(key_row, dated, FLAG),
    FIELD(key_row, hidden, FLAG));

const struct record_type shape_row_type = RECORD(shape_row,
    FIELD(shape_row, operation, TEXT),
    FIELD(shape_row, text, TEXT),
    FIELD(shape_row, clients, TEXT),
    FIELD(shape_row, activity, TEXT),
    FIELD(shape_row, query, FLAG),
    FIELD(shape_row, anonymised, FLAG),
    FIELD(shape_row, by_id, FLAG),
    SPENDING(shape_row),
    FIELD(shape_row, estimated, NUMBER),
    FIELD(shape_row, ru_per_call, NUMBER),
    FIELD(shape_row, partitions_per_call, NUMBER));

const struct record_type client_row_type = RECORD(client_row,
    FIELD(client_row, name, TEXT),
    FIELD(client_row, error_share, NUMBER),
    SPENDING(client_row));

const struct record_type stream_row_type = RECORD(stream_row,
    FIELD(stream_row, container, TEXT),
    FIELD(stream_row, region, TEXT),
    FIELD(stream_row, client, TEXT),
    FIELD(stream_row, operation, TEXT),
    FIELD(stream_row, partition, TEXT),
    FIELD(stream_row, served, NUMBER),
    FIELD(stream_row, delayed, NUMBER),
    FIELD(stream_row, failed, NUMBER),
    FIELD(stream_row, refused, NUMBER),
    FIELD(stream_row, refused_failed, NUMBER),
    FIELD(stream_row, ru, NUMBER),
    FIELD(stream_row, sampled, NUMBER),
    FIELD(stream_row, seconds, TEXT));

const struct record_type trace_row_type = RECORD(trace_row,
    FIELD(trace_row, name, TEXT),
    FIELD(trace_row, points, TEXT),
    FIELD(trace_row, ru, NUMBER));
/* clang-format on */

bool log_points_next(const char **points, size_t steps, struct log_point *point)
{
    do {
        char *end;
        point->step = strtoul(or_empty(*points), &end, 10);
        if (*end != ':')
            return false;
        point->ru = fmax((double)strtoll(end + 1, &end, 10), 0);
        point->count = *end == ':' ? (double)strtoul(end + 1, &end, 10) : 0;
        *points = end;
    } while (point->step >= steps);
    return true;
}

#define EQUALS_A_VALUE " ?= ?(@[[:alnum:]_]+|\\?)\\)*"
#define BY_ID "\\(*[[:alnum:]_]+(\\.id|\\[\"id\"\\])" EQUALS_A_VALUE
#define BY_OTHER "\\(*[^ =]+" EQUALS_A_VALUE

void shape_classify(struct shape_row *shape)
{
    shape->anonymised =
        mentions(shape->text, "p1") && matches(shape->text, "[.\"]p1(__[0-9]+)?([^[:alnum:]_]|$)");
    shape->by_id = (mentions(shape->text, ".id") || mentions(shape->text, "\"id\"")) &&
                   matches(shape->text, "^SELECT .* WHERE (" BY_OTHER " AND )?" BY_ID
                                        "( AND " BY_OTHER ")?( ORDER BY .*)?$");
}

bool key_looks_dated(const char *key)
{
    if (!has_prefix(key, "20"))
        return false;
    return matches(key, "^20[0-9]{2}([-/.](0[1-9]|1[0-2])|(0[1-9]|1[0-2])[0-3][0-9])([^0-9]|$)");
}

double shape_blend_per_call(double ru, double per_call, double other_ru, double other_per_call)
{
    if (!is_positive(other_ru) || !is_positive(other_per_call))
        return per_call;
    if (!is_positive(ru) || !is_positive(per_call))
        return other_per_call;
    return (ru + other_ru) / (ru / per_call + other_ru / other_per_call);
}

void shape_add_clients(struct shape_row *sum, const char *clients)
{
    if (!clients || mentions(sum->clients, clients) ||
        strlen(or_empty(sum->clients)) > CLIENTS_BYTES)
        return;
    char *both = sum->clients ? xformat("%s, %s", sum->clients, clients) : xstrdup(clients);
    free(sum->clients);
    sum->clients = both;
}

static double estimate_of(const struct shape_row *shape)
{
    return isnan(shape->estimated) ? shape->spending.refused : shape->estimated;
}

static void merge_shape(struct shape_row *sum, const struct shape_row *shape)
{
    struct spending *total = &sum->spending;
    const struct spending *part = &shape->spending;
    if (!same_text(sum->operation, shape->operation))
        string_set(&sum->operation, "Query");
    if (shape->activity && (!sum->activity || part->refused > total->refused))
        string_set(&sum->activity, shape->activity);
    shape_add_clients(sum, shape->clients);
    sum->by_id = sum->by_id && shape->by_id;
    sum->estimated = estimate_of(sum) + estimate_of(shape);
    sum->ru_per_call =
        shape_blend_per_call(total->ru, sum->ru_per_call, part->ru, shape->ru_per_call);
    if (isnan(sum->partitions_per_call) ||
        (part->ru > total->ru && !isnan(shape->partitions_per_call)))
        sum->partitions_per_call = shape->partitions_per_call;
    total->refused += part->refused;
    total->served += part->served;
    total->ru += part->ru;
    total->ru_before += part->ru_before;
    total->ru_lately += part->ru_lately;
    total->total_ru = fmax(total->total_ru, part->total_ru);
    total->total_lately = fmax(total->total_lately, part->total_lately);
    total->sampled = fmin(total->sampled, part->sampled);
}

/* Queries with no text make one row, whatever their operations are called. */
static bool same_shape(const struct shape_row *a, const struct shape_row *b)
{
    return a->query == b->query && same_text(a->text, b->text) &&
           ((a->query && !a->text) || same_text(a->operation, b->operation));
}

void shapes_add(struct records *shapes, const struct shape_row *shape)
{
    FOR_EACH_RECORD (struct shape_row, sum, *shapes) {
        if (same_shape(sum, shape)) {
            merge_shape(sum, shape);
            return;
        }
    }
    records_add_copy(shapes, shape);
}

bool log_row_ranks_within(const struct records *rows, const void *row,
                          double (*weigh)(const void *row), size_t count)
{
    double weight = weigh(row);
    size_t ahead = 0;
    for (size_t i = 0; i < rows->count && ahead < count; i++) {
        const void *other = records_at(rows, i);
        ahead += weigh(other) > weight || (weigh(other) == weight && other < row);
    }
    return is_positive(weight) && ahead < count;
}
