#include "measure/apportion.h"

#include "measure/lookup.h"
#include "measure/pool.h"

/* Standard deviations by which a minute's busiest second passes its mean. */
#define PEAK_DEVIATIONS 2.3
/* Full partitions look alike, though one may be asked for this many times their mean. Logs would
 * have shown a key that made it more. */
#define UNSEEN_SKEW 1.4
#define UNSEEN_SKEW_WITH_LOGS 1.2
/* Partitions that are known to lose this much of their budgets are full in nearly every second. */
#define BRIMMING 0.25

/* The mean of steady arrivals whose busiest second of a minute comes to `peak`. */
static double mean_below(double peak, double lump)
{
    double half = PEAK_DEVIATIONS * sqrt(lump) / 2;
    return pow(sqrt(half * half + peak) - half, 2);
}

static double budget_of(const struct facts *region, int partitions)
{
    return region->pool.limit_judged / partitions;
}

/* No partition is full, so the hottest one's heat is its demand. */
static double calm_busiest(const struct facts *region, int partitions, struct region_load load,
                           enum demand_case which)
{
    double asked = load.served + load.unserved, even = asked / partitions,
           peak = or_zero(region->heat.hottest) * budget_of(region, partitions),
           ahead = or_zero(region->heat.hottest / region->heat.others);
    double by_heat = fmin(even * fmax(ahead, 1), asked);
    double by_peak = load.logged ? even : fmin(mean_below(peak, load.lump), asked);
    return which == DEMAND_LEAST ? even : fmax(which == DEMAND_MOST ? by_heat : even, by_peak);
}

void apportion(const struct facts *region, int partitions, struct region_load load,
               enum demand_case which, struct part_of_load parts[PART_COUNT])
{
    double full = MIN(region->heat.full, partitions), cool = partitions - fmax(full, 1),
           budget = budget_of(region, partitions), asked = load.served + load.unserved;
    double on_full, busiest;
    if (full == 0) {
        on_full = busiest = calm_busiest(region, partitions, load, which);
    } else {
        /* The cool ones were served at most their busiest second's worth in every second. */
        double most = cool > 0 ? fmin(load.served, full * budget) : load.served,
               least = fmax(load.served - cool * or_zero(region->heat.others) * budget,
                            load.served * full / partitions);
        bool brimming = load.logged && load.unserved >= BRIMMING * full * budget;
        double served = which == DEMAND_LEAST && !brimming ? fmin(least, most) : most;
        double skew = which != DEMAND_MOST           ? 1
                      : load.one_key || cool >= full ? full
                      : load.logged                  ? UNSEEN_SKEW_WITH_LOGS
                                                     : UNSEEN_SKEW;
        on_full = served + load.unserved;
        busiest =
            fmax(on_full / full, fmin(skew * on_full / full, fmin(served, budget) + load.unserved));
    }
    parts[PART_BUSIEST] = (struct part_of_load){1, busiest / asked};
    parts[PART_OTHER_FULL] =
        (struct part_of_load){fmax(full - 1, 0), (on_full - busiest) / fmax(full - 1, 1) / asked};
    parts[PART_REST] = (struct part_of_load){cool, (asked - on_full) / fmax(cool, 1) / asked};
}

/* Metering. */

/* A pool's attempts and charges, in parts that each have a price of their own. */
struct meter {
    const struct facts *region;
    struct slice attempts, charges;
    enum label label;
};

static struct slice of_pool(const struct facts *region, enum topic topic)
{
    struct slice own = lookup_slice(region, topic);
    return region->pool.kind == POOL_SHARED ? slice_of(own.set, region->subject.database, NULL)
                                            : own;
}

static struct meter meter_of(const struct facts *region)
{
    struct slice operations = lookup_slice(region, TOPIC_OPERATIONS),
                 spend = lookup_slice(region, TOPIC_SPEND);
    if (region->pool.kind != POOL_SHARED && operations.count && spend.count)
        return (struct meter){region, operations, spend, LABEL_OPERATION};
    return (struct meter){region, of_pool(region, TOPIC_REQUESTS), of_pool(region, TOPIC_RU),
                          LABEL_CONTAINER};
}

static bool is_metered(const struct meter *meter, const struct series_set *set,
                       const struct series *series)
{
    return lookup_in_region((struct slice){set, series, 1}, meter->region->subject.region).count &&
           pool_includes(meter->region, series->labels[LABEL_CONTAINER]);
}

/* A second. */
static double rate_of(const struct meter *meter, struct slice slice, struct match match,
                      struct span span)
{
    double sum = 0;
    FOR_EACH (series, slice)
        if (series_matches(slice.set, series, match) && is_metered(meter, slice.set, series))
            sum += or_zero(slice_sum((struct slice){slice.set, series, 1}, match, span));
    return sum / (double)(span.end - span.start);
}

/* Calmer minutes at either end are from before the trouble or after it, and would dilute it. */
static struct span troubled_part(const struct meter *meter, struct span span)
{
    struct match refusals = {.outcomes = OUTCOME_REFUSED};
    time_t grain = meter->attempts.set->grain;
    double most = 0;
    for (time_t when = span.start; when < span.end; when += grain)
        most = fmax(most,
                    rate_of(meter, meter->attempts, refusals, (struct span){when, when + grain}));
    while (rate_of(meter, meter->attempts, refusals,
                   (struct span){span.start, span.start + grain}) < most / 2)
        span.start += grain;
    while (rate_of(meter, meter->attempts, refusals, (struct span){span.end - grain, span.end}) <
           most / 2)
        span.end -= grain;
    return span;
}

/* NAN if none was served. */
static double price_of(const struct meter *meter, const char *part, struct span span)
{
    struct match served = {OUTCOME_ENDED & ~OUTCOME_TIMED_OUT, meter->label, part};
    double price = rate_of(meter, meter->charges, served, span) /
                   rate_of(meter, meter->attempts, served, span);
    return is_positive(price) && isfinite(price) ? price : NAN;
}

struct metered apportion_meter(const struct facts *region)
{
    struct meter meter = meter_of(region);
    struct span counted = lookup_arrived(region, meter.attempts),
                charged = lookup_arrived(region, meter.charges);
    if (counted.start == counted.end || charged.start == charged.end)
        return (struct metered){NAN, NAN, NAN, NAN};
    counted = troubled_part(&meter, counted);
    /* Charges may be later than counts, so prices come from minutes that both have. */
    struct span both = {MAX(counted.start, charged.start), MIN(counted.end, charged.end)};
    both = both.start < both.end ? both : charged;
    struct metered metered = {.price = price_of(&meter, NULL, both)};
    FOR_EACH (series, meter.attempts) {
        struct slice one = {meter.attempts.set, series, 1};
        double price = price_of(&meter, series->labels[meter.label], both),
               ru = rate_of(&meter, one, (struct match){0}, counted) *
                    (isnan(price) ? metered.price : price);
        enum outcome outcome = outcome_of(one.set->api, series->labels[LABEL_STATUS]);
        *(outcome == OUTCOME_REFUSED ? &metered.refused : &metered.served) += ru;
        metered.timed_out += outcome == OUTCOME_TIMED_OUT ? ru : 0;
    }
    return metered;
}
