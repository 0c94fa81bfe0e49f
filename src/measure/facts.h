/* What the readings say about one subject over one span, as numbers. A plain value: its pointers
 * lead into the account, which outlives it. A figure that is not known is NAN. */
#ifndef TOP429_MEASURE_FACTS_H
#define TOP429_MEASURE_FACTS_H

#include "measure/timeline.h"
#include "measure/vantage.h"
#include "model/subject.h"

enum { JUDGED_POINTS = 5, RANGES_NAMED = 3 };

enum pool_kind { POOL_UNKNOWN, POOL_DEDICATED, POOL_SHARED, POOL_SERVERLESS, POOL_KIND_COUNT };

/* What runs out of RU. */
struct pool {
    enum pool_kind kind;
    struct subject subject;
    double limit; /* RU/s in each region; the maximum under autoscale */
    bool autoscale;
    double limit_judged; /* during the recent trouble: lower, if it has been raised since */
};

struct traffic {
    struct tally now, filling, total; /* the recent span, what follows it, and the window */
    struct tally worst_filling;       /* the newest minutes' one with the most refusals */
    time_t worst_filling_at;
    /* What the verdict rests on. It is `now`, but reaches further back where requests are rare, and
     * is a neighbour's where this container drains a shared pool without being refused itself. */
    struct tally pressure;
    time_t pressure_from;
    struct tally faults; /* the same, for errors */
    time_t faults_from;
    bool refusing; /* enough to matter */
    double rate;   /* requests a second in a typical recent minute */
    double ru_per_second, peak, latency_ms;
};

/* Heat is a partition's busiest second, as a share of its budget. Figures are typical of the
 * minutes that had the refusals. */
struct heat {
    bool known;
    bool late; /* it is from earlier in the incident than the request counts */
    const char *region;
    int active, full, with_room;
    int always_full; /* in every one of those minutes */
    bool passing;    /* no partition is full, with refusals, in most of the five */
    bool moves;      /* which partitions are full changes by the minute */
    const char *full_ranges[RANGES_NAMED]; /* the first of those that stay full */
    double hottest, others;                /* of those that are not full */
    double full_share;                     /* the full ones' part of all the heat */
    double mean_use;                       /* RU spent against the limit */
    bool redistributed;                    /* the budgets are unequal */
    time_t split_at;
    bool split_spared_full; /* the full ones are those that the split left whole */
};

struct onset {
    time_t start;       /* 0 if there has been no trouble */
    bool earlier;       /* it began before `start`, where the data begins */
    bool coarse;        /* the one-minute points do not reach back before it */
    time_t end;         /* 0 while it lasts */
    time_t period;      /* if it comes at regular intervals */
    double least_share; /* that made a minute bad */
};

/* One figure held against its history. */
struct comparison {
    bool unusual;    /* enough, at a glance, to be worth fetching that history */
    bool unanswered; /* it has plainly changed, and the history is not at hand */
    double now, usual;
};

struct usual {
    struct comparison rate, latency;
    const char *silent_region;   /* whose requests have stopped and gone to no other; or NULL */
    struct comparison forbidden; /* shares of the requests that were not refused */
    struct comparison rejected;
    unsigned blamed_outcomes; /* that `rejected` counts, if it is trouble; or 0 */
};

/* In a shared database. */
struct neighbours {
    const char *spender;  /* the container that drains the pool at this one's cost, or NULL */
    double spender_share; /* NAN if it fills only some partitions */
    bool drains;          /* this is that container, to others */
};

struct facts {
    const struct account *account;
    const struct thresholds *thresholds;
    struct subject subject;
    struct vantage when;
    struct pool pool;
    struct traffic traffic;
    struct onset onset, error_onset;
    struct usual usual;
    struct heat heat;
    struct neighbours neighbours;
};

/* For looking up the subject's readings in another region, or with NULL in all of them. The figures
 * stay those of `facts`. */
static inline struct facts facts_in_region(const struct facts *facts, const char *region)
{
    struct facts moved = *facts;
    moved.subject.region = region;
    return moved;
}

#endif
