/* A snapshot with everything found in it. Immutable, and shared between threads. */
#ifndef TOP429_DIAGNOSE_ASSESSMENT_H
#define TOP429_DIAGNOSE_ASSESSMENT_H

#include "diagnose/finding.h"

struct diagnosis {
    refcount references;
    struct account *account;
    bool stale;
    struct span window;
    struct finding metadata;
    ARRAY(struct finding) containers; /* worst first */
    struct tally now;                 /* of all the containers; NAN if they could not be read */
    enum severity severity;
};

struct assessment {
    refcount references;
    struct snapshot *snapshot;
    ARRAY(struct diagnosis *) accounts; /* worst first */
};

/* Reuses what `previous` (or NULL) found in accounts that have not changed. The thresholds must
 * outlive the result. */
NEVER_NULL struct assessment *assess(struct snapshot *snapshot, const struct thresholds *thresholds,
                                     const struct assessment *previous);
struct assessment *assessment_retain(struct assessment *assessment);
void assessment_release(struct assessment *assessment);

/* NULL if there is no such thing. A NULL id means the only account. */
const struct diagnosis *assessment_account(const struct assessment *assessment, const char *id);
const struct finding *diagnosis_container(const struct diagnosis *diagnosis, const char *database,
                                          const char *container);
/* The worst container, or the metadata requests if they are worse or there is no container. */
const struct finding *diagnosis_worst(const struct diagnosis *diagnosis);
/* The request counts, or NULL if they have not been read. */
const struct reading *diagnosis_requests(const struct diagnosis *diagnosis);
/* The failure that matters most among what is being refreshed, or NULL. */
const struct reading *diagnosis_failure(const struct diagnosis *diagnosis);

/* True once a live feed is too old to pass a verdict on. */
bool feed_is_stale(const struct feed *feed, time_t now);

#endif
