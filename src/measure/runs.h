/* Runs of bad points in a subject's request counts. Five calm minutes end one. */
#ifndef TOP429_MEASURE_RUNS_H
#define TOP429_MEASURE_RUNS_H

#include "measure/facts.h"

struct run {
    struct span span;
    bool lasts;
    double refused, peak_ratio;
    struct span worst; /* the point with the most harm, at the finest grain that there is */
    double worst_harm;
};

typedef ARRAY(struct run) run_list;

/* Of the points that its worst was found among. */
static inline time_t run_grain(const struct run *run)
{
    return run->worst.end - run->worst.start;
}

/* Its minutes have not been read. */
static inline bool run_is_coarse(const struct run *run)
{
    return run_grain(run) > MINUTE;
}

/* Extends the runs with the points of a span, which must come after them. A point is bad if more
 * than `least_share` of it was refused, or more than the healthy share ended in an error. */
void runs_extend(run_list *runs, const struct facts *facts, const struct timeline *requests,
                 struct span span, double least_share);
/* Drops those that are too slight to tell of, and marks one that goes on at `end`. */
void runs_settle(run_list *runs, const struct facts *facts, time_t end);
/* Those of the last day, or of the window if that is longer, oldest first. Free `items`. */
run_list runs_find(const struct facts *facts, double least_share);

#endif
