#include "measure/demand_metered.h"

#include "measure/heat.h"
#include "measure/meter.h"
#include "measure/site.h"

/* An estimate from metrics is played out over this many seconds. */
enum { METERED_SECONDS = 120 };

/* Metrics give only the mean price of an operation. Those on a hot partition may cost more, and any
 * mix of prices makes arrivals lumpier. */
#define PRICE_DOUBT 1.5
#define LUMP_OF_A_MIX 2.0

/* The share of seconds in which a bursty partition is full is at most its mean use, and at least
 * one in each minute. */
static size_t full_seconds(const struct facts *region, enum demand_case which)
{
    double most = fmax(region->heat.mean_use * (double)MINUTE, 1);
    return (size_t)round(which == DEMAND_LEAST ? most : which == DEMAND_MOST ? 1 : sqrt(most));
}

/* A minute's RU, as a burst that fills the budget and also asks for all that went unserved. */
static void shape_as_bursts(double *ru, const struct facts *region, struct region_load load,
                            enum demand_case which)
{
    double burst = (double)full_seconds(region, which), budget = region->pool.limit_judged;
    for (size_t i = 0; i < METERED_SECONDS; i++)
        ru[i] = (double)(i % (size_t)MINUTE) < burst
                    ? budget + load.unserved * (double)MINUTE / burst
                    : fmax(load.served * (double)MINUTE - budget * burst, 0) /
                          fmax((double)MINUTE - burst, 1);
}

static void add_metered(struct demand *demand, const struct facts *region, struct metered metered,
                        enum demand_case which, bool one_key)
{
    bool held = account_retries_on_server(region->account), lopsided = heat_is_lopsided(region);
    int tries = held ? SERVER_TRIES : site_assumptions[which].tries;
    struct region_load load = {metered.served - metered.timed_out, metered.timed_out,
                               LUMP_OF_A_MIX * metered.price, .one_key = one_key};
    double on_full = region->heat.full * region->pool.limit_judged / demand->partitions;
    if (!held && region->heat.full)
        load.unserved += streams_failures(fmin(load.served, on_full), metered.refused, tries);
    load.unserved *= lopsided ? pow(PRICE_DOUBT, site_assumptions[which].drift) : 1;
    double ru[METERED_SECONDS];
    for (size_t i = 0; i < METERED_SECONDS; i++)
        ru[i] = load.served + load.unserved;
    if (region->heat.full && !lopsided && region->heat.mean_use < region->thresholds->low_use)
        shape_as_bursts(ru, region, load, which);
    struct part_of_load parts[PART_COUNT];
    apportion(region, demand->partitions, load, which, parts);
    for (int i = 0; i < PART_COUNT; i++) {
        struct site site = site_of(region->subject.region, parts[i].partitions, METERED_SECONDS);
        site.place.range = site_only_full_range(region, i);
        site_add(&site, (struct cohort){tries, metered.price, ru},
                 parts[i].share * (1 + 2 * SITE_LEAST_DRIFT * site_assumptions[which].drift));
        site.bunching = site_assumptions[which].luck * site.place.asked * load.lump;
        site_finish(&site, &demand->cases[which]);
    }
}

void demand_add_metered(struct demand *demand, const struct facts *region, bool one_key)
{
    struct metered metered = meter_read(region);
    demand->seconds = METERED_SECONDS;
    if (!is_positive(metered.served))
        return;
    for (enum demand_case which = 0; which < DEMAND_CASE_COUNT; which++)
        add_metered(demand, region, metered, which, one_key);
}
