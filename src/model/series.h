/* Metric series. A point with no value is NAN, never 0. */
#ifndef TOP429_MODEL_SERIES_H
#define TOP429_MODEL_SERIES_H

#include "base/alloc.h"
#include "base/when.h"
#include "model/api.h"

enum label {
    LABEL_DATABASE,
    LABEL_CONTAINER, /* empty for what belongs to a shared database */
    LABEL_REGION,
    LABEL_PARTITION,
    LABEL_OPERATION,
    LABEL_STATUS,
    LABEL_PRIORITY,
    LABEL_BUCKET,
    LABEL_VARIANT,  /* which of a topic's metrics: "manual" or "autoscale", "direct" or "gateway" */
    LABEL_PHYSICAL, /* the physical partition that holds a range */
    LABEL_COUNT
};

extern const char *const label_names[LABEL_COUNT];

/* Points in one set. 5,000 partitions over a week at one point an hour are 840,000. */
enum { SERIES_POINT_LIMIT = 4000000, SERIES_LIMIT = 100000, LABEL_LENGTH_LIMIT = 1024 };

struct series {
    const char *labels[LABEL_COUNT]; /* never NULL */
    double *values;                  /* owns the labels' text too */
};

struct series_set {
    time_t start, grain;
    int points;
    time_t finished;          /* points from here on are still filling */
    enum api api;             /* whose status codes these are */
    ARRAY(struct series) all; /* in label order, once sorted */
};

/* Neighbouring series of one set. */
struct slice {
    const struct series_set *set; /* NULL if the metric has not been read */
    const struct series *items;
    size_t count;
};

/* Adds a series with every point missing. NULL labels are empty. Returns NULL past the limits. */
double *series_add(struct series_set *set, const char *const labels[LABEL_COUNT]);
void series_sort(struct series_set *set);
void series_free(struct series_set *set);
int series_compare(const struct series *a, const struct series *b);

time_t series_end(const struct series_set *set);
/* The point that holds `when`; may lie outside the set. */
int series_index(const struct series_set *set, time_t when);
double series_at(const struct series_set *set, const struct series *series, time_t when);
/* Fills `merged` with `newer`, extended back to `start` with the points of `older`. */
void series_merge(struct series_set *merged, const struct series_set *older,
                  const struct series_set *newer, time_t start);

/* `set` may be NULL in both. A NULL container takes the whole database. */
struct slice slice_all(const struct series_set *set);
struct slice slice_of(const struct series_set *set, const char *database, const char *container);

static inline struct slice slice_one(struct slice slice, const struct series *series)
{
    return (struct slice){slice.set, series, 1};
}

/* The series of a sorted slice that has the same labels as `like`, or NULL. */
const struct series *slice_find(struct slice slice, const struct series *like);

/* Which series of a slice to count. Zeroed takes all of them. */
struct match {
    unsigned outcomes; /* a mask of enum outcome */
    enum label label;
    const char *value;
};

bool series_matches(const struct series_set *set, const struct series *series, struct match match);
/* NAN if the set does not cover the span, or if the slice has series and none has a value in it:
 * Azure leaves out what did not happen, but a gap in everything is a gap. */
double slice_sum(struct slice slice, struct match match, struct span span);
double slice_max(struct slice slice, struct match match, struct span span);

/* Region names come as "West Europe" and as "westeurope". */
bool same_region(const char *a, const char *b);

#endif
