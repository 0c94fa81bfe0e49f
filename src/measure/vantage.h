/* The time that facts are measured over, which follows from where an account's data ends. */
#ifndef TOP429_MEASURE_VANTAGE_H
#define TOP429_MEASURE_VANTAGE_H

#include "measure/thresholds.h"
#include "model/snapshot.h"

/* Azure may still restate this much of what counts as finished, so so little is not lateness. */
#define VANTAGE_TOLERANCE (2 * MINUTE)

/* A metric that is further behind than this describes another time. */
#define VANTAGE_LONGEST_LAG (3 * RECENT)

enum arrival {
    ARRIVAL_ON_TIME,
    ARRIVAL_LATE,   /* other metrics, or the logs, show requests that the counts lack */
    ARRIVAL_UNSURE, /* the counts have stopped, and nothing tells lateness from silence */
};

struct vantage {
    time_t moment;      /* that it describes */
    struct span recent; /* that is judged: the last five minutes that have arrived */
    struct span window;
    time_t grain;
    time_t lateness; /* from the end of `recent` to where the finished minutes should end */
    enum arrival arrival;
    bool stale;   /* our own reading of the counts is too old to judge by */
    bool live;    /* it is the present, so the account can still be asked */
    bool ongoing; /* and what has not been answered may yet be */
    bool newest;  /* nothing later is known, so it can be compared with what is usual */
};

struct vantage vantage_of(const struct snapshot *snapshot, const struct account *account,
                          const struct thresholds *thresholds);
/* For an earlier span of at most five points. */
struct vantage vantage_over(const struct vantage *present, struct span recent, time_t grain);

/* True once a live feed is too old to pass a verdict on. */
bool vantage_finds_stale(const struct feed *feed, time_t now);
/* The end of the last point above zero, finished or not; 0 if there is none. */
time_t vantage_last_activity(struct slice slice);

#endif
