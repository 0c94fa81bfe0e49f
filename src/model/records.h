/* Everything that is read besides metric series. Each kind of record describes its own fields, so
 * that copying, freeing, decoding and recording are written once. Text may be NULL; a number that
 * is not known is NAN. */
#ifndef TOP429_MODEL_RECORDS_H
#define TOP429_MODEL_RECORDS_H

#include "base/alloc.h"
#include "model/api.h"

#include <time.h>

struct account_details {
    char *id, *location;
    enum api api;
    double regions;
    bool serverless, multi_write, burst, priority, server_side_retry;
};

enum log_category {
    LOG_REQUESTS,
    LOG_REQUESTS_5M,
    LOG_REQUESTS_15M,
    LOG_QUERIES,
    LOG_KEYS,
    LOG_KEY_SIZES,
    LOG_MONGO,
    LOG_CASSANDRA,
    LOG_GREMLIN,
    LOG_TABLE,
    LOG_CATEGORY_COUNT
};

/* As diagnostic settings name them. */
extern const char *const log_category_names[LOG_CATEGORY_COUNT];

/* A category that a diagnostic setting sends to a workspace. */
struct log_destination {
    enum log_category category;
    char *workspace; /* its resource id */
};

/* A place where a category's rows were found. */
struct log_table {
    enum log_category category;
    bool legacy;     /* in AzureDiagnostics */
    bool basic;      /* billed per query, so not looked into */
    char *workspace; /* its GUID */
    double rows;
    time_t newest;
};

/* RU figures are for the question's span. `ru_before` is for the baseline before it, and
 * `ru_lately` for its last five minutes: an incident's cause may change while it lasts. */
struct key_row {
    char *key;                /* NULL for RU logged without one */
    char *partition, *region; /* where it has spent the most lately */
    double ru, ru_before;
    double share; /* of that partition's RU, lately */
    double size_kb;
    bool dated; /* the value looks like a date; kept when the value is hidden */
};

struct spending {
    double refused, served, ru, ru_before, ru_lately;
    double total_ru, total_lately; /* the largest among the rows are the container's own */
};

/* A query shape, or all the requests of an operation that have no text. */
struct shape_row {
    char *operation, *text;
    char *clients, *activity;
    bool query;
    bool anonymised; /* its names are p1, p2... */
    bool by_id;      /* it could be a point read */
    struct spending spending;
    double partitions_per_call;
};

struct client_row {
    char *name;
    struct spending spending;
};

struct container_settings {
    char *key_paths; /* "/tenantId", or "/tenantId, /userId" */
    bool indexes_everything;
};

struct throughput {
    double limit, minimum, instant_maximum;
    bool autoscale, pending;
    char *buckets; /* "bucket 1: 30%" */
};

enum field_type { FIELD_TEXT, FIELD_NUMBER, FIELD_FLAG, FIELD_TIME, FIELD_CHOICE };

struct field {
    const char *name; /* in recordings, and of the KQL column */
    enum field_type type;
    size_t offset;
    const char *const *choices;
    size_t choice_count;
};

struct record_type {
    size_t size;
    const struct field *fields; /* the last has no name */
};

extern const struct record_type account_details_type, log_destination_type, log_table_type,
    key_row_type, shape_row_type, client_row_type, container_settings_type, throughput_type;

enum { RECORD_LIMIT = 20000, RECORD_TEXT_LIMIT = 16384 };

struct records {
    const struct record_type *type;
    void *items;
    size_t count, capacity;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot go in them */
#define FOR_EACH_RECORD(type, item, records) \
    for (type *item = (records).items;       \
         (item) && (item) < (type *)(records).items + (records).count; (item)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Appends a record with nothing known. */
NEVER_NULL void *records_add(struct records *records);
void records_add_copy(struct records *records, const void *record);
void *records_at(const struct records *records, size_t index);
void records_free(struct records *records);

bool key_looks_dated(const char *key);
/* Sets what can be told from a shape's text. */
void shape_classify(struct shape_row *shape);

#endif
