/* Everything known at one moment. A published snapshot never changes: the next one is a copy that
 * shares every account and reading that stayed the same. */
#ifndef TOP429_MODEL_SNAPSHOT_H
#define TOP429_MODEL_SNAPSHOT_H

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

/* An account that was asked for by name, and is not among those that can be read. */
struct missing_account {
    char *name;
    char *message; /* one safe line that names it, and says what to do */
};

struct snapshot {
    refcount references;
    time_t now;             /* when it was taken */
    time_t at;              /* the past moment that it describes; 0 for the present */
    time_t window;          /* the finished time that counts and charts cover */
    bool listing;           /* the accounts are still being looked up */
    int listing_failures;   /* in a row */
    struct failure problem; /* why some accounts could not be found, in one line */
    ARRAY(struct missing_account) missing;
    bool replayed;  /* from a recording, so nothing in it can be checked against the present */
    bool simulated; /* from the demo */
    bool ongoing;   /* others will follow it, with the answers that are still to come */
    bool cut_short; /* a report's time ran out with questions unanswered */
    const char *credential;
    ARRAY(struct account *) accounts; /* in order of id */
};

/* An unpublished copy, or an empty snapshot for NULL. Only such a draft may be changed. */
NEVER_NULL struct snapshot *snapshot_draft(const struct snapshot *previous);
struct snapshot *snapshot_retain(struct snapshot *snapshot);
void snapshot_release(struct snapshot *snapshot);

struct account *snapshot_account(const struct snapshot *snapshot, const char *id);
/* Adds the account if it is new, and makes it the draft's own to change. */
NEVER_NULL struct account *snapshot_edit(struct snapshot *draft, const char *id);
/* Takes over the reading, and updates its feed with it. */
NEVER_NULL struct feed *snapshot_fold(struct snapshot *draft, struct reading *reading);
void snapshot_drop_feeds(struct snapshot *draft,
                         bool (*unwanted)(const struct question *, const void *),
                         const void *context);
void snapshot_drop_feed(struct snapshot *draft, const struct question *question);
void snapshot_drop_account(struct snapshot *draft, size_t index);
/* Adds to `missing`, and to `problem`. */
void snapshot_note_missing(struct snapshot *draft, const char *name, const char *message);
/* Empties both. */
void snapshot_clear_problem(struct snapshot *draft);

struct account *account_retain(struct account *account);
void account_release(struct account *account);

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
/* The time that a snapshot describes: the past one that was asked for, or its present. */
time_t snapshot_moment(const struct snapshot *snapshot);

#endif
