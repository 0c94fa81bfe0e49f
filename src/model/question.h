/* What can be asked of a source: a measure, split some way, of a subject, over a span at a grain.
 * A topic names a measure and its split. */
#ifndef TOP429_MODEL_QUESTION_H
#define TOP429_MODEL_QUESTION_H

#include "base/text.h"
#include "base/when.h"
#include "model/log_records.h"
#include "model/series.h"
#include "model/topics.h"

#include <stdint.h>

/* Each has limits of its own, and may be throttled alone. */
enum service { SERVICE_RESOURCES, SERVICE_INVENTORY, SERVICE_METRICS, SERVICE_LOGS, SERVICE_COUNT };

/* The narrowest subject that a topic can be asked of. A pool is a container, or a shared database
 * if the container is "". Any metric can be asked of the whole account too. */
enum scope { SCOPE_ACCOUNT, SCOPE_POOL, SCOPE_CONTAINER };

struct topic_info {
    const char *name; /* in recordings and traces */
    enum scope scope;
    enum service service;
    const struct record_type *records; /* NULL if the answer is series */
    time_t period;                     /* how often its newest span is asked again */
    enum measure measure;
    unsigned split;        /* a bit for each enum label */
    time_t grain;          /* the finest that there is */
    enum log_category log; /* that answers it; LOG_REQUESTS is whichever has the API's requests */
    bool cumulative;       /* logs: its figures are sums, which a later answer can add to */
    bool needs_ids;        /* logs: only a log of single requests can answer it */
    bool listed;   /* logs: it is asked of every container that is gone into, over its incident */
    bool billable; /* logs: it may be put to a table that is billed for each query */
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
    enum api api;
    const char *account;                  /* its resource id */
    const char *database, *container;     /* both empty for the whole account */
    const char *partition, *key, *client; /* logs: the one that it keeps to, if any */
    time_t asked;
    int64_t asked_ms; /* the same moment on the clock's ticks */
    int failures;     /* in a row, before this try */
    unsigned billed;  /* logs: the number of the key press that allowed a billed query */
    struct span span;
    time_t grain;
    time_t anchor;    /* tells a fixed span from others, by its start; 0 follows the present */
    time_t finished;  /* series: where the filling minutes begin */
    time_t keep_from; /* series: if before the span, the answer extends the previous one */
    time_t baseline;  /* logs: where the comparison with the time before the span begins */
    struct reading *destinations, *tables; /* logs: what is known of where they are, or NULL */
    struct reading *previous;              /* logs: the feed's last good answer, or NULL */
};

static inline bool question_is_of_account(const struct question *question)
{
    return is_empty(question->database) && is_empty(question->container);
}

/* They keep to the same partition, key and client. */
bool question_narrows_alike(const struct question *a, const struct question *b);

/* Equal questions share a feed: the answer to one replaces the answer to the other. */
int question_compare(const struct question *a, const struct question *b);

#endif
