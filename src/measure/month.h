/* The weeks under review, which are read by the hour, and by the minute only around trouble. */
#ifndef TOP429_MEASURE_MONTH_H
#define TOP429_MEASURE_MONTH_H

#include "measure/runs.h"

/* Pools are sized on this much at least, however short the window. */
#define MONTH (30 * DAY)

struct month {
    const struct account *account;
    const struct thresholds *thresholds;
    struct vantage present;
    struct span hours;  /* whole ones, the last of them still under way */
    struct span week;   /* the last of those, for which each partition's heat is read */
    struct span window; /* whose episodes are listed */
};

struct month month_of(const struct account *account, const struct thresholds *thresholds,
                      const struct vantage *present, time_t length);
int month_hour_count(const struct month *month);
/* The whole account's hourly answer for a span; NULL if it has not been read. */
const struct series_set *month_series(const struct month *month, enum topic topic,
                                      struct span span);
/* A subject and its pool as they are at present, with nothing else measured. */
struct facts month_facts(const struct month *month, struct subject subject);

/* The containers of a set, and its databases where a series names none. Free `items`. */
typedef ARRAY(struct subject) month_subject_list;
month_subject_list month_subjects(const struct series_set *set);

/* An hour with enough refusals or errors that one of its minutes may have been bad. */
struct suspect_hour {
    struct subject subject;
    time_t start;
    double harmed_share;
    size_t series; /* that its subject's counts have, in one region */
};

typedef ARRAY(struct suspect_hour) suspect_list;

/* By subject, and then oldest first. Free `items`. */
suspect_list month_suspects(const struct month *month);

struct month_run {
    struct subject subject;
    struct run run;
};

struct month_runs {
    ARRAY(struct month_run) all; /* by subject, and then oldest first */
    int unread_hours; /* suspect, and known only by the hour, which dilutes short episodes */
};

/* Free `all.items`. */
struct month_runs month_runs_find(const struct month *month);

#endif
