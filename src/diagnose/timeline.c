#include "diagnose/timeline.h"

#include <math.h>

void timeline_build(struct timeline *timeline, struct slice requests)
{
    const struct series_set *set = requests.set;
    int skipped = set ? MAX(0, set->points - TIMELINE_POINTS) : 0;
    timeline->grain = set ? set->grain : MINUTE;
    timeline->start = set ? set->start + skipped * set->grain : 0;
    timeline->count = set ? set->points - skipped : 0;
    timeline->finished = set ? MAX(0, series_index(set, set->finished) - skipped) : 0;
    double nothing = requests.count ? NAN : 0;
    for (int i = 0; i < timeline->count; i++)
        timeline->points[i] = (struct tally){nothing, nothing, nothing};
    if (!set)
        return;

    FOR_EACH (series, requests) {
        enum outcome outcome = outcome_of(set->api, series->labels[LABEL_STATUS]);
        for (int i = 0; i < timeline->count; i++) {
            double value = series->values[i + skipped];
            struct tally *point = &timeline->points[i];
            if (isnan(value))
                continue;
            if (isnan(point->requests))
                *point = (struct tally){0};
            point->requests += value;
            point->refused += outcome == OUTCOME_REFUSED ? value : 0;
            point->errors += outcome == OUTCOME_ERROR ? value : 0;
        }
    }
}

struct tally timeline_sum(const struct timeline *timeline, int first, int end)
{
    struct tally sum = {0};
    for (int i = MAX(first, 0); i < MIN(end, timeline->count); i++) {
        if (isnan(timeline->points[i].requests))
            continue;
        sum.requests += timeline->points[i].requests;
        sum.refused += timeline->points[i].refused;
        sum.errors += timeline->points[i].errors;
    }
    return sum;
}

double tally_ratio(struct tally tally)
{
    return tally.requests == 0 ? 0 : tally.refused / tally.requests;
}

static int ascending(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

double quantile(double *values, size_t count, double position)
{
    size_t known = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            values[known++] = values[i];
    if (!known)
        return NAN;
    array_sort(values, known, sizeof *values, ascending);
    return values[MIN((size_t)(position * (double)known), known - 1)];
}
