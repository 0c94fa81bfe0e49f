#include "measure/failover.h"

#include "measure/lookup.h"

/* Clients take a few minutes to give a region up. Traffic that follows the sun takes hours. */
#define HANDOVER (5 * MINUTE)
#define LEVEL_SPAN (10 * MINUTE)

/* Attempts a second that the service dealt with, one way or the other. */
static double rate_over(const struct timeline *timeline, struct span span)
{
    span.start = MAX(span.start, timeline->start);
    struct tally tally = timeline_sum(timeline, span);
    return span.end > span.start ? (tally.requests - tally.errors) / (double)(span.end - span.start)
                                 : NAN;
}

/* When a busy region went quiet, for good; or 0. */
static time_t stop_of(const struct facts *facts, const struct timeline *region, time_t end,
                      double *before)
{
    const struct thresholds *limits = facts->thresholds;
    time_t grain = region->grain;
    for (time_t when = end - MAX(2 * MINUTE, grain); when > region->start; when -= grain) {
        *before = rate_over(region, (struct span){when - LEVEL_SPAN, when});
        double last = rate_over(region, (struct span){when - grain, when}),
               after = rate_over(
                   region, (struct span){MIN(when + HANDOVER, end - MAX(2 * MINUTE, grain)), end});
        if (*before >= limits->busy_rate && last >= limits->most * *before &&
            after < limits->drop_share * *before)
            return when;
    }
    return 0;
}

static struct failover look_in(const struct facts *facts, struct slice requests)
{
    struct failover latest = {0};
    time_t end = requests.set ? round_down(MIN(facts->when.recent.end, requests.set->finished),
                                           requests.set->grain)
                              : 0;
    for (size_t i = 0; i < requests.count;
         i += MAX(lookup_in_region(requests, requests.items[i].labels[LABEL_REGION]).count, 1)) {
        const char *from = requests.items[i].labels[LABEL_REGION];
        struct timeline stopped = timeline_of(lookup_in_region(requests, from));
        double lost = 0;
        time_t when = stop_of(facts, &stopped, end, &lost);
        timeline_free(&stopped);
        if (when <= latest.time)
            continue;
        struct failover found = {when, from, NULL, lost};
        double best = facts->thresholds->most * lost;
        FOR_EACH (series, requests) {
            const char *to = series->labels[LABEL_REGION];
            struct timeline other = timeline_of(lookup_in_region(requests, to));
            time_t settled = MIN(when + HANDOVER, end - other.grain);
            double gained =
                rate_over(&other, (struct span){settled, MIN(settled + LEVEL_SPAN, end)}) -
                rate_over(&other, (struct span){when - LEVEL_SPAN, when});
            timeline_free(&other);
            if (!known_at_least(gained, best))
                continue;
            best = gained;
            found.to = to;
        }
        if (found.to)
            latest = found;
    }
    return latest;
}

struct failover failover_find(const struct facts *facts)
{
    struct facts everywhere = facts_in_region(facts, NULL);
    if (facts->subject.kind != SUBJECT_CONTAINER || account_regions(facts->account) < 2)
        return (struct failover){0};
    struct failover failover = look_in(facts, lookup_slice(&everywhere, TOPIC_REQUESTS));
    return failover.time ? failover : look_in(facts, lookup_day(&everywhere, TOPIC_REQUESTS));
}
