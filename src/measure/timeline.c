#include "measure/timeline.h"

#include <stdlib.h>

static void add_series(struct timeline *timeline, const struct series *series, enum outcome outcome)
{
    for (int i = 0; i < timeline->count; i++) {
        double value = series->values[i];
        struct tally *point = &timeline->points[i];
        if (isnan(value))
            continue;
        if (isnan(point->requests))
            *point = (struct tally){0};
        point->requests += value;
        point->refused += outcome == OUTCOME_REFUSED ? value : 0;
        point->errors += outcome & OUTCOME_ANY_ERROR ? value : 0;
        point->timeouts += outcome == OUTCOME_TIMED_OUT ? value : 0;
        point->forbidden += outcome == OUTCOME_FORBIDDEN ? value : 0;
        point->invalid += outcome == OUTCOME_INVALID ? value : 0;
    }
}

struct timeline timeline_of(struct slice requests)
{
    const struct series_set *set = requests.set;
    if (!set)
        return (struct timeline){.grain = MINUTE};
    struct timeline timeline = {set->start, set->grain, set->points,
                                MAX(0, series_index(set, set->finished)),
                                xcalloc((size_t)set->points, sizeof(struct tally))};
    /* Azure leaves out a series with nothing in it, so none at all is zero and not a gap. */
    for (int i = 0; requests.count && i < timeline.count; i++)
        timeline.points[i] = TALLY_UNKNOWN;
    FOR_EACH (series, requests)
        add_series(&timeline, series, outcome_of(set->api, series->labels[LABEL_STATUS]));
    return timeline;
}

void timeline_free(struct timeline *timeline)
{
    free(timeline->points);
}

time_t timeline_time(const struct timeline *timeline, int index)
{
    return timeline->start + index * timeline->grain;
}

int timeline_index(const struct timeline *timeline, time_t when)
{
    return when < timeline->start
               ? -1
               : (int)MIN((when - timeline->start) / timeline->grain, timeline->count);
}

struct tally timeline_sum(const struct timeline *timeline, struct span span)
{
    struct tally sum = {0};
    int end = timeline_index(timeline, span.end);
    for (int i = MAX(timeline_index(timeline, span.start), 0); i < end; i++)
        tally_add(&sum, timeline->points[i]);
    return sum;
}

struct tally timeline_at(const struct timeline *timeline, time_t when)
{
    return timeline_sum(timeline, (struct span){when, when + timeline->grain});
}

void tally_add(struct tally *sum, struct tally part)
{
    if (isnan(part.requests))
        return;
    sum->requests += part.requests;
    sum->refused += part.refused;
    sum->errors += part.errors;
    sum->timeouts += part.timeouts;
    sum->forbidden += part.forbidden;
    sum->invalid += part.invalid;
}

double tally_share(struct tally tally, double part)
{
    return tally.requests == 0 ? 0 : part / tally.requests;
}
