/* What can be asked of a source. */
#ifndef TOP429_MODEL_QUESTION_H
#define TOP429_MODEL_QUESTION_H

#include "base/when.h"
#include "model/records.h"

#include <stdint.h>

enum topic {
    TOPIC_ACCOUNTS, /* every account that the user can read */

    /* Of an account. The LONG topics cover a window too long for one-minute points. */
    TOPIC_DETAILS,
    TOPIC_REQUESTS,
    TOPIC_RU,
    TOPIC_PEAK,
    TOPIC_LIMITS,
    TOPIC_METADATA,
    TOPIC_LATENCY,
    TOPIC_LONG_REQUESTS,
    TOPIC_LONG_METADATA,
    TOPIC_LOG_SETUP,
    TOPIC_LOG_TABLES,

    /* Of a throughput pool: a container, or a shared database if the container is "". */
    TOPIC_HEAT,
    TOPIC_LONG_HEAT,
    TOPIC_ONSET_HEAT,
    TOPIC_WEEK_HEAT,
    TOPIC_LIMIT_HISTORY,
    TOPIC_THROUGHPUT,

    /* Of a container. */
    TOPIC_OPERATIONS,
    TOPIC_SPEND,
    TOPIC_LONG_SPEND,
    TOPIC_ONSET_SPEND,
    TOPIC_BUCKETS,
    TOPIC_LOOKBACK,
    TOPIC_SETTINGS,
    TOPIC_KEYS,
    TOPIC_PARTITION_KEYS,
    TOPIC_KEY_SIZES,
    TOPIC_SHAPES,
    TOPIC_CLIENTS,
    TOPIC_COUNT
};

/* Each has limits of its own, and may be throttled alone. */
enum service { SERVICE_RESOURCES, SERVICE_INVENTORY, SERVICE_METRICS, SERVICE_LOGS, SERVICE_COUNT };

enum scope { SCOPE_ACCOUNT, SCOPE_POOL, SCOPE_CONTAINER };

struct topic_info {
    const char *name; /* in recordings and traces */
    enum scope scope;
    enum service service;
    const struct record_type *records; /* NULL if the answer is series */
    time_t period;                     /* how often it is asked again */
};

extern const struct topic_info topics[TOPIC_COUNT];

/* The current minute and the two before it are still filling. */
#define FILLING (3 * MINUTE)
/* Verdicts and rates describe this much finished time. */
#define RECENT (5 * MINUTE)

/* Where finished minutes end, as of `at` (0 for now). Minutes that were filling then count as
 * finished if they have finished since. */
time_t finished_by(time_t now, time_t at);

struct reading;

/* A question borrows its text; only the copy inside a reading owns it. */
struct question {
    enum topic topic;
    const char *account; /* its resource id */
    const char *database, *container, *partition;
    enum api api;
    time_t asked;
    int64_t asked_ms; /* the same moment on the clock's ticks */
    int failures;     /* in a row, before this try */
    struct span span;
    time_t grain;
    time_t finished;  /* series: where the filling minutes begin */
    time_t keep_from; /* series: if before the span, the answer extends the previous one */
    time_t baseline;  /* logs: where the comparison with the time before the span begins */
    unsigned billed;  /* logs: the number of the key press that allowed a billed query */
    struct reading *destinations, *tables; /* logs: what is known of where they are, or NULL */
};

/* Orders by what is asked about, whatever the span. */
int question_compare(const struct question *a, const struct question *b);

#endif
