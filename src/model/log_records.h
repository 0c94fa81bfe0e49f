/* What is read from diagnostic logs. Rows are final: a sample has been scaled up already. */
#ifndef TOP429_MODEL_LOG_RECORDS_H
#define TOP429_MODEL_LOG_RECORDS_H

#include "base/when.h"
#include "model/records.h"

/* Logs are read whole this often, for rows that came out of order; in between, only their end. */
#define LOG_RESCAN (15 * MINUTE)

enum {
    LOG_RETRY_MARGIN = 30, /* seconds for which an SDK keeps retrying */
    LOG_NAMED_PLACES = 8, /* the busiest partitions, of all regions, whose streams are kept apart */
    LOG_NAMED_RANGES = 200,
    LOG_CHARTED_CLIENTS = 5,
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
    double ru, ru_before, ru_lately;
    double share; /* of that partition's RU, lately */
    double size_kb;
    double peak;     /* RU in its busiest second, in one region */
    char *operation; /* that spends the most on it */
    double sampled;  /* the share of rows behind the figures; 1 or NAN if they are exact */
    bool dated;      /* the value looks like a date; kept when the value is hidden */
    bool hidden;
};

struct spending {
    double refused, served, ru, ru_before, ru_lately;
    double total_ru, total_lately; /* the largest among the rows are the container's own */
    double sampled;                /* the share of rows behind the figures; 1 or NAN if exact */
};

/* A query shape, or all the requests of an operation that have no text. */
struct shape_row {
    char *operation, *text;
    char *clients, *activity;
    bool query;
    bool anonymised; /* its names are p1, p2... */
    bool by_id;      /* it could be a point read */
    struct spending spending;
    /* Its refusals, and its likely share of those that left no text; NAN if just the former. */
    double estimated;
    double ru_per_call; /* of the whole query, across its partitions; NAN if ru / served */
    double partitions_per_call;
};

struct client_row {
    char *name;
    struct spending spending;
    /* Of its requests in the span's last five minutes that were not refused: 401, 403, 408, 5xx. */
    double error_share;
};

/* One client's operations of one kind on one partition, told apart by their activity ids. The span
 * of its question runs LOG_RETRY_MARGIN past the last of them to begin. */
struct stream_row {
    char *container, *region, *client, *operation;
    char *partition;                /* physical; NULL if not logged, and "*" for the less busy */
    double served, delayed, failed; /* operations; the delayed are among the served */
    double refused, refused_failed; /* attempts: all, and those of operations that failed */
    double ru, sampled;
    char *seconds; /* points: RU served and operations failed, by the second of the first attempt */
};

struct range_row {
    char *physical, *partition;
};

/* RU served over time, to a client or in a region. */
struct trace_row {
    char *name, *points;
    double ru;
};

extern const struct record_type log_destination_type, log_table_type, key_row_type, shape_row_type,
    client_row_type, stream_row_type, trace_row_type;

/* Points are written "0:120:1 2:95:0", in any order: a step from the span's start, RU, and perhaps
 * a count. */
struct log_point {
    size_t step;
    double ru, count;
};
/* Moves on to the next point with a step below `steps`. False at the end, or at what is none. */
bool log_points_next(const char **points, size_t steps, struct log_point *point);

bool key_looks_dated(const char *key);
/* Sets what can be told from a shape's text. */
void shape_classify(struct shape_row *shape);
/* Adds a copy, or adds its figures to the row of the same shape if there is one. */
void shapes_add(struct records *shapes, const struct shape_row *shape);
/* Names them among its clients, unless they are there already. */
void shape_add_clients(struct shape_row *sum, const char *clients);
/* The RU a call of two sets of calls together. Either's may be NAN. */
double shape_blend_per_call(double ru, double per_call, double other_ru, double other_per_call);

/* True if the row has some weight, and is among the `count` heaviest. */
bool log_row_ranks_within(const struct records *rows, const void *row,
                          double (*weigh)(const void *row), size_t count);

#endif
