#include "measure/apportion.h"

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
