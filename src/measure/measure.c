#include "measure/measure.h"

#include "measure/heat.h"
#include "measure/lookup.h"
#include "measure/neighbours.h"
#include "measure/onset.h"
#include "measure/pool.h"
#include "measure/traffic.h"
#include "measure/usual.h"

static struct facts blank(const struct account *account, const struct thresholds *thresholds,
                          const struct vantage *when, struct subject subject)
{
    struct facts facts = {account, thresholds, subject, *when};
    facts.traffic = traffic_unknown();
    facts.heat = heat_unknown();
    facts.pool = pool_find(&facts);
    return facts;
}

/* Each step may rest on those before it. */
struct facts measure(const struct account *account, const struct thresholds *thresholds,
                     const struct vantage *when, struct subject subject)
{
    struct facts facts = blank(account, thresholds, when, subject);
    struct timeline requests = traffic_timeline(&facts);
    if (!requests.points)
        return facts;
    facts.traffic = traffic_measure(&facts, &requests);
    facts.onset = onset_find(&facts, &requests, HARM_REFUSALS);
    facts.error_onset = onset_find(&facts, &requests, HARM_ERRORS);
    if (subject.kind == SUBJECT_CONTAINER) {
        facts.traffic = traffic_with_use(&facts);
        facts.usual = usual_measure(&facts, &requests);
        if (is_positive(facts.usual.forbidden.usual)) /* those are no part of the trouble */
            facts.error_onset = onset_find(&facts, &requests, HARM_ERRORS);
        facts.pool.limit_judged = pool_limit_judged(&facts, &requests);
        facts.heat = heat_measure(&facts, &requests);
    }
    if (facts.pool.kind == POOL_SHARED) {
        struct neighbourhood around = neighbours_measure(&facts);
        facts.neighbours = around.neighbours;
        if (around.neighbours.drains &&
            tally_ratio(around.victim.pressure) > tally_ratio(facts.traffic.pressure)) {
            facts.traffic.pressure = around.victim.pressure;
            facts.traffic.refusing = true;
            facts.onset = around.victim_onset;
        }
    }
    timeline_free(&requests);
    return facts;
}

static const char *hottest_region(const struct facts *facts)
{
    struct slice heat = lookup_slice(facts, TOPIC_HEAT);
    const char *region = NULL;
    double most = -1;
    FOR_EACH (series, heat) {
        double sum = slice_sum(slice_one(heat, series), (struct match){0}, facts->when.recent);
        if (sum > most) {
            most = sum;
            region = series->labels[LABEL_REGION];
        }
    }
    return region;
}

region_list measure_regions(const struct account *account, const struct vantage *when,
                            struct subject subject)
{
    struct facts facts = {.account = account, .subject = subject, .when = *when};
    struct slice requests = lookup_slice(&facts, lookup_counts(&facts));
    region_list regions = {0};
    FOR_EACH (series, requests) {
        const char *region = series->labels[LABEL_REGION];
        if (subject.kind == SUBJECT_CONTAINER && *region &&
            !(regions.count && same_region(regions.items[regions.count - 1], region)))
            *ARRAY_ADD(regions) = region;
    }
    if (regions.count)
        return regions;
    facts.pool = pool_find(&facts);
    *ARRAY_ADD(regions) = subject.kind == SUBJECT_CONTAINER ? hottest_region(&facts) : NULL;
    return regions;
}
