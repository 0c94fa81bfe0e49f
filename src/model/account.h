/* One account, and the latest answer to each question that has been put about it. */
#ifndef TOP429_MODEL_ACCOUNT_H
#define TOP429_MODEL_ACCOUNT_H

#include "model/reading.h"
#include <stdint.h>

/* The state of one topic for one account, pool or container. At least one reading is set. */
struct feed {
    struct reading *good;   /* the last answer */
    struct reading *failed; /* a failure since then */
    int failures;           /* in a row */
    int64_t retry_ms;       /* on the clock's ticks */
};

struct account {
    refcount references;
    char *id;
    const char *name;         /* the end of the id */
    ARRAY(struct feed) feeds; /* in question_compare() order */
};

/* With the feeds of `previous`, unless that is NULL. */
NEVER_NULL struct account *account_new(const char *id, const struct account *previous);
struct account *account_retain(struct account *account);
void account_release(struct account *account);
/* These two change an account that is not shared. The first takes over the reading. */
NEVER_NULL struct feed *account_fold(struct account *account, struct reading *reading);
void account_drop_feed(struct account *account, size_t index);

/* Takes over the reading. A failure leaves the last good answer in place. */
void feed_update(struct feed *feed, struct reading *reading);
/* Its latest reading, good or failed, and that reading's question. */
const struct reading *feed_latest(const struct feed *feed);
const struct question *feed_question(const struct feed *feed);

const struct feed *account_feed_for(const struct account *account, const struct question *question);
/* Among the subject's own answers and the whole account's at this grain, the one that holds the
 * most of `span`, or else the one that follows the present; NULL if there is neither. */
const struct feed *account_feed_over(const struct account *account, enum topic topic,
                                     const char *database, const char *container, struct span span,
                                     time_t grain);

/* These are of the feed that follows the present at the topic's own grain, and give NULL if nothing
 * is known. Database and container are NULL for the whole account. */
const struct feed *account_feed(const struct account *account, enum topic topic,
                                const char *database, const char *container);
struct reading *account_reading(const struct account *account, enum topic topic,
                                const char *database, const char *container);
const struct series_set *account_series(const struct account *account, enum topic topic,
                                        const char *database, const char *container);
const struct failure *account_failure(const struct account *account, enum topic topic,
                                      const char *database, const char *container);
const struct account_details *account_details(const struct account *account);

/* Parts of a resource id, for the caller to free. */
char *resource_subscription(const char *id);
char *resource_group(const char *id);
/* Its last part, which is borrowed from it. */
const char *resource_name(const char *id);

/* NoSQL, and one region, until the details say otherwise. */
enum api account_api(const struct account *account);
double account_regions(const struct account *account);
/* False until they say so. */
bool account_is_serverless(const struct account *account);
bool account_retries_on_server(const struct account *account);

#endif
