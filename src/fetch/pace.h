/* Keeps our own calls inside Azure's limits. Times are the clock's ticks. */
#ifndef TOP429_FETCH_PACE_H
#define TOP429_FETCH_PACE_H

#include "base/random.h"
#include "model/reading.h"

struct allowance {
    double spent;
    int64_t as_of_ms;
};

enum {
    ALLOWANCE_BURST,
    ALLOWANCE_HOURLY,
    ALLOWANCE_INVENTORY,
    ALLOWANCE_LOGS,
    ALLOWANCE_SHARED,
    ALLOWANCE_COUNT
};

/* Zeroed is ready to use. */
struct pace {
    struct allowance allowances[ALLOWANCE_COUNT];
    int64_t paused_until_ms[SERVICE_COUNT];
    struct random jitter;
    bool unlimited; /* the source has no limits, and nobody is watching it at work */
    bool one_shot;  /* a report's few inventory reads are spread over many accounts */
};

/* Takes a turn and returns 0, or returns how many milliseconds there are to wait. */
int64_t pace_take(struct pace *pace, enum service service, int64_t now_ms);
/* The same wait for metrics that share their calls, which are counted once they have been made. */
int64_t pace_shared_wait(struct pace *pace, int64_t now_ms);
/* Counts the calls that no turn was taken for, and heeds what the reply says about rationing. */
void pace_heed(struct pace *pace, const struct reading *reading, int64_t now_ms);
/* When to try again after this many failures in a row. */
int64_t pace_retry_at(struct pace *pace, const struct reading *failed, int failures,
                      int64_t now_ms);

#endif
