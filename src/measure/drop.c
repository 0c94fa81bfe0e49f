#include "measure/drop.h"

#include "measure/baseline.h"
#include "measure/lookup.h"
#include "measure/traffic.h"

/* A container that has only ever worked for less than this had a job to do. */
#define LONGEST_JOB (3 * HOUR)

static struct figure rate_of(struct slice counts)
{
    return (struct figure){counts, FIGURE_RATE, DIRECTION_DOWN};
}

static struct figure hours_of(const struct facts *facts)
{
    return rate_of(lookup_history(facts, TOPIC_TRAFFIC, USUAL_GLANCE, HOUR));
}

static struct figure week_of(const struct facts *facts)
{
    return rate_of(lookup_week(facts, TOPIC_TRAFFIC));
}

static bool has_fallen(const struct facts *facts, double from, double to)
{
    return from >= facts->thresholds->busy_rate && to < facts->thresholds->drop_share * from;
}

static double busiest_hour(struct figure hours, time_t end)
{
    double busiest = 0;
    for (time_t when = end - DAY; when < end; when += HOUR)
        busiest = fmax(busiest, baseline_level(hours, when));
    return busiest;
}

/* Roughly what is usual, from what is read of every container. */
static double usual_at_a_glance(const struct facts *facts, const struct timeline *requests)
{
    struct figure hours = hours_of(facts);
    struct span recent = facts->when.recent;
    double usual = baseline_on_earlier_days(hours, recent, 0);
    if (!isnan(usual))
        return usual;
    /* The newest hour counts too, though it has not finished. */
    usual = slice_max(hours.slice, (struct match){0},
                      (struct span){recent.end - DAY, recent.end + HOUR}) /
            HOUR;
    for (time_t when = requests->start; when + RECENT <= recent.start; when += RECENT)
        usual =
            fmax(usual,
                 tally_ended(timeline_sum(requests, (struct span){when, when + RECENT})).requests /
                     RECENT);
    return usual;
}

/* It worked for a while, in an account that was at work before it. */
static bool was_one_job(const struct facts *facts, struct slice week)
{
    time_t first = baseline_first_point(week);
    struct span before = {week.set->start, round_down(first, HOUR) - HOUR};
    return vantage_last_activity(week) - first < LONGEST_JOB &&
           is_positive(slice_max(slice_all(hours_of(facts).slice.set), (struct match){0}, before));
}

/* Another container has gained most of these requests since last week. */
static bool has_a_successor(const struct facts *facts, struct slice all, double lost)
{
    const struct thresholds *limits = facts->thresholds;
    time_t hour = round_down(all.set->finished, HOUR) - HOUR;
    for (size_t i = 0; i < all.count;) {
        const char *const *labels = all.items[i].labels;
        struct figure other =
            rate_of(slice_of(all.set, labels[LABEL_DATABASE], labels[LABEL_CONTAINER]));
        double now = baseline_level(other, hour), before = baseline_level(other, hour - WEEK);
        if (*labels[LABEL_CONTAINER] && now - before >= limits->most * lost &&
            now >= limits->surge_factor * before)
            return true;
        i += MAX(other.slice.count, 1);
    }
    return false;
}

/* Within a day, a container that is gone is as likely to be the outage. */
static bool was_retired(const struct facts *facts, double usual)
{
    struct figure hours = hours_of(facts);
    if (!hours.slice.count ||
        !has_fallen(facts, usual, busiest_hour(hours, facts->when.recent.end)))
        return false;
    bool deleted = facts->pool.kind == POOL_UNKNOWN &&
                   account_series(facts->account, TOPIC_LIMITS, NULL, NULL) &&
                   account_series(facts->account, TOPIC_PEAK, NULL, NULL);
    return deleted || has_a_successor(facts, slice_all(hours.slice.set), usual);
}

static struct comparison compare_rate(const struct facts *facts, const struct timeline *requests)
{
    /* Empty minutes before a busy one went missing, or are over. */
    double last = timeline_at(requests, facts->when.recent.end - MINUTE).requests / MINUTE,
           typical = traffic_rate(facts, requests);
    struct comparison rate = {.now = last > typical ? last : typical, .usual = NAN};
    rate.unusual = has_fallen(facts, usual_at_a_glance(facts, requests), rate.now);
    if (!rate.unusual)
        return rate;
    struct figure week = week_of(facts);
    rate.unanswered = !week.slice.set;
    double usual = baseline_usual(facts, week, rate.now);
    if (!isnan(usual) && !was_one_job(facts, week.slice) && !was_retired(facts, usual))
        rate.usual = usual;
    return rate;
}

/* The container's requests at a like time when that region had its own. */
static double rate_with(const struct facts *everywhere, const struct facts *region, double now)
{
    struct figure all = week_of(everywhere), own = week_of(region);
    struct span recent = everywhere->when.recent;
    if (!isnan(baseline_on_earlier_days(own, recent, BASELINE_DRIFT)))
        return baseline_on_earlier_days(all, recent, 0);
    /* The last point before the change may hold part of it. */
    return baseline_level(all, baseline_last_change(region, own, now) - 2 * HISTORY_GRAIN);
}

/* Clients move between regions, so one's fall counts only if the whole container falls short. */
static void look_at_region(struct drop *drop, const struct facts *everywhere, const char *name)
{
    struct facts region = facts_in_region(everywhere, name);
    struct timeline requests = traffic_timeline(&region);
    struct comparison own = compare_rate(&region, &requests);
    timeline_free(&requests);
    drop->rate.unusual = drop->rate.unusual || own.unusual;
    drop->rate.unanswered = drop->rate.unanswered || own.unanswered;
    if (!has_fallen(&region, own.usual, own.now))
        return;
    double usual = rate_with(everywhere, &region, own.now);
    if (usual - drop->rate.now >= region.thresholds->most * own.usual) {
        drop->rate.usual = usual;
        drop->silent_region = name;
    }
}

struct drop drop_measure(const struct facts *facts, const struct timeline *requests)
{
    struct facts everywhere = facts_in_region(facts, NULL);
    struct drop drop = {compare_rate(&everywhere, requests)};
    if (drop.rate.unusual || account_regions(facts->account) < 2)
        return drop;
    /* A region that fell silent before the minutes begin is not among them. */
    struct slice named = hours_of(&everywhere).slice;
    if (!named.count)
        named = lookup_slice(&everywhere, TOPIC_REQUESTS);
    const char *last = "";
    FOR_EACH (series, named) {
        const char *region = series->labels[LABEL_REGION];
        if (!same_region(region, last) && !drop.silent_region)
            look_at_region(&drop, &everywhere, region);
        last = region;
    }
    return drop;
}
