/* Everything known at one moment. A published snapshot never changes: the next one is a copy that
 * shares every account and reading that stayed the same. */
#ifndef TOP429_MODEL_SNAPSHOT_H
#define TOP429_MODEL_SNAPSHOT_H

#include "model/account.h"

#include <stdint.h>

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

/* The time that a snapshot describes: the past one that was asked for, or its present. */
time_t snapshot_moment(const struct snapshot *snapshot);

#endif
