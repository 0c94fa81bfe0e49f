/* Attempts over time, summed over a slice's series by how they ended. */
#ifndef TOP429_MEASURE_TIMELINE_H
#define TOP429_MEASURE_TIMELINE_H

#include "base/number.h"
#include "model/series.h"

struct tally {
    double requests, refused;
    double errors, timeouts; /* the time-outs are among the errors */
    double forbidden, invalid;
};

#define TALLY_UNKNOWN ((struct tally){NAN, NAN, NAN, NAN, NAN, NAN})

struct timeline {
    time_t start, grain;
    int count, finished;  /* points from `finished` on are filling */
    struct tally *points; /* unknown where no series has a value */
};

struct timeline timeline_of(struct slice requests);
void timeline_free(struct timeline *timeline);
time_t timeline_time(const struct timeline *timeline, int index);
/* The point that holds `when`; may lie outside the timeline. */
int timeline_index(const struct timeline *timeline, time_t when);
/* Gaps, and time outside the timeline, add nothing. */
struct tally timeline_sum(const struct timeline *timeline, struct span span);
struct tally timeline_at(const struct timeline *timeline, time_t when);

/* An unknown part adds nothing. */
void tally_add(struct tally *sum, struct tally part);
/* Of all the attempts; 0 without any, and NAN if they are not known. */
double tally_share(struct tally tally, double part);
static inline double tally_ratio(struct tally tally)
{
    return tally_share(tally, tally.refused);
}

/* A refusal is tried again, so it is no end, and a storm of them must not dilute an outage. */
static inline struct tally tally_ended(struct tally tally)
{
    tally.requests -= tally.refused;
    tally.refused = 0;
    return tally;
}

/* Whether any attempt got so far that it must have spent RU. */
static inline bool tally_has_served(struct tally tally)
{
    return tally.refused + tally.errors + tally.forbidden + tally.invalid < tally.requests;
}

#endif
