#include "model/records.h"

#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

const char *const log_category_names[LOG_CATEGORY_COUNT] = {
    "DataPlaneRequests",      "DataPlaneRequests5M",       "DataPlaneRequests15M",
    "QueryRuntimeStatistics", "PartitionKeyRUConsumption", "PartitionKeyStatistics",
    "MongoRequests",          "CassandraRequests",         "GremlinRequests",
    "TableApiRequests",
};

/* clang-format off */
#define FIELD(record, member, kind) {#member, FIELD_##kind, offsetof(struct record, member), NULL, 0}
#define CHOICE(record, member, names) \
    {#member, FIELD_CHOICE, offsetof(struct record, member), names, COUNT_OF(names)}
#define SPENT(record, member) \
    {#member, FIELD_NUMBER, offsetof(struct record, spending.member), NULL, 0}
#define SPENDING(record) \
    SPENT(record, refused), SPENT(record, served), SPENT(record, ru), SPENT(record, ru_before), \
    SPENT(record, ru_lately), SPENT(record, total_ru), SPENT(record, total_lately)
#define RECORD(record, ...) {sizeof(struct record), (const struct field[]){__VA_ARGS__, {0}}}

const struct record_type account_details_type = RECORD(account_details,
    FIELD(account_details, id, TEXT),
    FIELD(account_details, location, TEXT),
    CHOICE(account_details, api, api_names),
    FIELD(account_details, regions, NUMBER),
    FIELD(account_details, serverless, FLAG),
    FIELD(account_details, multi_write, FLAG),
    FIELD(account_details, burst, FLAG),
    FIELD(account_details, priority, FLAG),
    FIELD(account_details, server_side_retry, FLAG));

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
    FIELD(key_row, share, NUMBER),
    FIELD(key_row, size_kb, NUMBER),
    FIELD(key_row, dated, FLAG));

const struct record_type shape_row_type = RECORD(shape_row,
    FIELD(shape_row, operation, TEXT),
    FIELD(shape_row, text, TEXT),
    FIELD(shape_row, clients, TEXT),
    FIELD(shape_row, activity, TEXT),
    FIELD(shape_row, query, FLAG),
    FIELD(shape_row, anonymised, FLAG),
    FIELD(shape_row, by_id, FLAG),
    SPENDING(shape_row),
    FIELD(shape_row, partitions_per_call, NUMBER));

const struct record_type client_row_type = RECORD(client_row,
    FIELD(client_row, name, TEXT),
    SPENDING(client_row));

const struct record_type container_settings_type = RECORD(container_settings,
    FIELD(container_settings, key_paths, TEXT),
    FIELD(container_settings, indexes_everything, FLAG));

const struct record_type throughput_type = RECORD(throughput,
    FIELD(throughput, limit, NUMBER),
    FIELD(throughput, minimum, NUMBER),
    FIELD(throughput, instant_maximum, NUMBER),
    FIELD(throughput, autoscale, FLAG),
    FIELD(throughput, pending, FLAG),
    FIELD(throughput, buckets, TEXT));
/* clang-format on */

static void *member(void *record, const struct field *field)
{
    return (char *)record + field->offset;
}

void *records_at(const struct records *records, size_t index)
{
    return (char *)records->items + index * records->type->size;
}

void *records_add(struct records *records)
{
    records->items =
        array_grow(records->items, records->count, &records->capacity, records->type->size);
    void *record = records_at(records, records->count++);
    for (const struct field *field = records->type->fields; field->name; field++)
        if (field->type == FIELD_NUMBER)
            *(double *)member(record, field) = NAN;
    return record;
}

void records_add_copy(struct records *records, const void *record)
{
    void *copy = memcpy(records_add(records), record, records->type->size);
    for (const struct field *field = records->type->fields; field->name; field++) {
        if (field->type != FIELD_TEXT)
            continue;
        char **text = member(copy, field);
        *text = xstrdup(*text);
    }
}

void records_free(struct records *records)
{
    for (size_t i = 0; i < records->count; i++)
        for (const struct field *field = records->type->fields; field->name; field++)
            if (field->type == FIELD_TEXT)
                free(*(char **)member(records_at(records, i), field));
    free(records->items);
    *records = (struct records){.type = records->type};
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
