#include "measure/meter.h"

#include "measure/lookup.h"
#include "measure/pool.h"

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

static bool is_metered(const struct meter *meter, struct slice slice, const struct series *series)
{
    return lookup_in_region(slice_one(slice, series), meter->region->subject.region).count &&
           pool_includes(meter->region, series->labels[LABEL_CONTAINER]);
}

/* A second. */
static double rate_of(const struct meter *meter, struct slice slice, struct match match,
                      struct span span)
{
    double sum = 0;
    FOR_EACH (series, slice)
        if (series_matches(slice.set, series, match) && is_metered(meter, slice, series))
            sum += or_zero(slice_sum(slice_one(slice, series), match, span));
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

struct metered meter_read(const struct facts *region)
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
        struct slice one = slice_one(meter.attempts, series);
        double price = price_of(&meter, series->labels[meter.label], both),
               ru = rate_of(&meter, one, (struct match){0}, counted) *
                    (isnan(price) ? metered.price : price);
        enum outcome outcome = outcome_of(one.set->api, series->labels[LABEL_STATUS]);
        *(outcome == OUTCOME_REFUSED ? &metered.refused : &metered.served) += ru;
        metered.timed_out += outcome == OUTCOME_TIMED_OUT ? ru : 0;
    }
    return metered;
}
