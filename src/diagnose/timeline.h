/* Requests and refusals over time, summed over a slice's series. */
#ifndef TOP429_DIAGNOSE_TIMELINE_H
#define TOP429_DIAGNOSE_TIMELINE_H

#include "model/series.h"

enum { TIMELINE_POINTS = 300 }; /* a day at five minutes */

struct tally {
    double requests, refused, errors;
};

struct timeline {
    time_t start, grain;
    int count, finished;                  /* points from `finished` on are filling */
    struct tally points[TIMELINE_POINTS]; /* NAN where no series has a value */
};

void timeline_build(struct timeline *timeline, struct slice requests);
/* Over points [first, end); gaps add nothing. */
struct tally timeline_sum(const struct timeline *timeline, int first, int end);
/* The refused share; 0 without requests, and NAN if they are not known. */
double tally_ratio(struct tally tally);

/* Of the values that are not NAN; NAN if there are none. Reorders them. */
double quantile(double *values, size_t count, double position);
static inline double median(double *values, size_t count)
{
    return quantile(values, count, 0.5);
}

#endif
