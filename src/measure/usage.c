#include "measure/usage.h"

#include "measure/lookup.h"
#include "measure/pool.h"
#include "measure/statistics.h"

enum { SKEWED_DAYS = 6 };

/* Less heat than this harms nobody, however uneven it is. */
#define SKEW_HEAT 0.3
#define SKEW_FACTOR 2.0
#define STORAGE_SPAN (3 * HOUR)

static struct slice own_series(const struct month *month, const struct facts *pool,
                               enum topic topic, struct span span)
{
    return slice_of(month_series(month, topic, span), pool->subject.database,
                    pool->subject.container);
}

static struct span hour_at(const struct month *month, size_t index)
{
    time_t start = month->hours.start + (time_t)index * HOUR;
    return (struct span){start, start + HOUR};
}

/* The last value bridges a gap. An hour shows the higher of its limits, so one that stands above a
 * neighbour may have had the lower for part of it; and its peak was a share of the lower. */
static void read_limits(struct usage *usage, const struct month *month, const struct facts *pool)
{
    struct slice limits = own_series(month, pool, TOPIC_LIMITS, month->hours);
    double before = NAN;
    usage->highest_limit = pool->pool.limit;
    for (int i = 0; i < month_hour_count(month); i++) {
        struct span hour = hour_at(month, (size_t)i);
        double limit =
            slice_max(limits, (struct match){.label = LABEL_VARIANT, .value = "autoscale"}, hour);
        if (!is_positive(limit))
            limit = slice_max(limits, (struct match){0}, hour);
        if (!is_positive(limit))
            limit = before;
        usage->limit_changes += !isnan(before) && limit != before;
        usage->highest_limit = fmax(usage->highest_limit, limit);
        if (usage->hours.count && limit < before)
            usage->hours.items[i - 1].limit = fmin(usage->hours.items[i - 1].limit, limit);
        ARRAY_ADD(usage->hours)->limit = fmin(limit, before);
        before = limit;
    }
}

static bool had_requests(const struct month *month, const struct facts *pool, struct span hour)
{
    struct slice counts =
        slice_of(month_series(month, TOPIC_OUTCOMES, month->hours), pool->subject.database,
                 pool->pool.kind == POOL_SHARED ? NULL : pool->subject.container);
    FOR_EACH (series, counts)
        if (is_positive(series_at(counts.set, series, hour.start)) &&
            pool_includes(pool, series->labels[LABEL_CONTAINER]))
            return true;
    return !counts.set;
}

static void read_demand(struct usage *usage, const struct month *month, const struct facts *pool)
{
    struct slice peaks = own_series(month, pool, TOPIC_PEAK, month->hours);
    usage->week_heat = NAN;
    FOR_EACH (point, usage->hours) {
        struct span hour = hour_at(month, (size_t)(point - usage->hours.items));
        double heat = slice_max(peaks, (struct match){0}, hour) / 100;
        if (isnan(heat) && peaks.set && !had_requests(month, pool, hour))
            heat = 0;
        point->demand = heat * point->limit;
        usage->known_hours += !isnan(point->demand);
        usage->missing_hours +=
            isnan(point->demand) && !(isnan(point->limit) && !is_positive(heat));
        if (hour.start >= month->week.start)
            usage->week_heat = fmax(usage->week_heat, point->demand / pool->pool.limit);
    }
    /* Without the refusals, no hour's demand is known in full. */
    if (!month_series(month, TOPIC_OUTCOMES, month->hours))
        usage->missing_hours = month_hour_count(month);
}

static int descending(const void *a, const void *b)
{
    return COMPARE(*(const double *)b, *(const double *)a);
}

/* By rank and not by name, so that heat that moves from one partition to the next counts once. */
static void read_spread(struct usage *usage, struct slice heat, double regions)
{
    double *hour = xcalloc(heat.count + 1, sizeof *hour),
           *sums = xcalloc(heat.count + 1, sizeof *sums);
    size_t alive = 0;
    for (int i = 0; heat.count && i < heat.set->points; i++) {
        size_t count = 0;
        FOR_EACH (series, heat)
            if (!isnan(series->values[i]))
                hour[count++] = series->values[i];
        array_sort(hour, count, sizeof *hour, descending);
        for (size_t rank = 0; rank < count; rank++)
            sums[rank] += hour[rank];
        alive = count ? count : alive;
    }
    for (size_t rank = 0; rank < alive; rank++)
        *ARRAY_ADD(usage->spread) = is_positive(sums[0]) ? sums[rank] / sums[0] : 1;
    usage->partitions = (int)ceil((double)alive / regions);
    free(hour);
    free(sums);
}

static double sum_of(struct slice heat, const struct series *series, struct span span)
{
    return or_zero(slice_sum(slice_one(heat, series), (struct match){0}, span));
}

static double peak_of(struct slice heat, const struct series *series, struct span span)
{
    return slice_max(slice_one(heat, series), (struct match){0}, span) / 100;
}

static double typical_of_others(struct slice region, const struct series *hottest, struct span day)
{
    double *peaks = xcalloc(region.count, sizeof *peaks);
    for (size_t i = 0; i < region.count; i++)
        peaks[i] = &region.items[i] == hottest ? NAN : peak_of(region, &region.items[i], day);
    double typical = statistics_median(peaks, region.count);
    free(peaks);
    return typical;
}

static struct skew find_skew(struct slice heat, struct span week)
{
    const struct series *hottest = heat.items;
    FOR_EACH (series, heat)
        if (sum_of(heat, series, week) > sum_of(heat, hottest, week))
            hottest = series;
    if (heat.count < 2)
        return (struct skew){0};
    struct slice region = lookup_in_region(heat, hottest->labels[LABEL_REGION]);
    double own[DAYS_A_WEEK], others[DAYS_A_WEEK];
    int skewed = 0;
    for (int i = 0; i < DAYS_A_WEEK; i++) {
        struct span day = {week.start + i * DAY, week.start + (i + 1) * DAY};
        own[i] = peak_of(heat, hottest, day);
        others[i] = typical_of_others(region, hottest, day);
        skewed += own[i] >= SKEW_HEAT && own[i] >= SKEW_FACTOR * others[i];
    }
    if (skewed < SKEWED_DAYS)
        return (struct skew){0};
    return (struct skew){hottest->labels[LABEL_PARTITION], hottest->labels[LABEL_REGION],
                         statistics_median(own, DAYS_A_WEEK),
                         statistics_median(others, DAYS_A_WEEK)};
}

struct span usage_storage_span(const struct month *month, bool earlier)
{
    time_t end = earlier ? month->week.start : month->week.end;
    return (struct span){end - STORAGE_SPAN, end};
}

static struct storage find_storage(const struct month *month, const struct facts *pool)
{
    struct span lately = usage_storage_span(month, false),
                earlier = usage_storage_span(month, true);
    struct slice sizes = own_series(month, pool, TOPIC_STORAGE, lately);
    struct storage storage = {.weekly_gain = NAN};
    FOR_EACH (series, sizes) {
        double bytes = or_zero(slice_max(slice_one(sizes, series), (struct match){0}, lately));
        storage.total += bytes;
        if (bytes > storage.largest) {
            storage.largest = bytes;
            storage.partition = series->labels[LABEL_PHYSICAL];
        }
    }
    if (storage.partition)
        storage.weekly_gain =
            storage.largest -
            slice_max(own_series(month, pool, TOPIC_STORAGE, earlier),
                      (struct match){.label = LABEL_PHYSICAL, .value = storage.partition}, earlier);
    return storage;
}

struct usage usage_measure(const struct month *month, const struct facts *pool)
{
    struct usage usage = {0};
    struct slice heat = own_series(month, pool, TOPIC_HEAT, month->week);
    read_limits(&usage, month, pool);
    read_demand(&usage, month, pool);
    read_spread(&usage, heat, account_regions(month->account));
    usage.skew = find_skew(heat, month->week);
    usage.storage = find_storage(month, pool);
    return usage;
}

void usage_free(struct usage *usage)
{
    free(usage->hours.items);
    free(usage->spread.items);
}
