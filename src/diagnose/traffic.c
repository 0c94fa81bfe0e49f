/* How many requests there are and how they end; and the flags for what is wrong besides 429s. */
#include "diagnose/steps.h"

#include <math.h>

/* A minute with less than this part of the worst minute's refusals is not part of the trouble. */
#define MINOR_MINUTE 0.1
/* A trouble-free level is taken from near the best of the earlier minutes, so that it holds when
 * the trouble already fills most of the window. */
#define BASELINE_QUANTILE 0.1

static void choose_judged_minutes(struct finding *finding, const struct timeline *requests)
{
    int first = MAX(0, requests->finished - RECENT_MINUTES);
    double worst = 0;
    for (int i = first; i < requests->finished; i++)
        worst = fmax(worst, requests->points[i].refused);
    for (int i = first; i < requests->finished; i++)
        if (!finding_refuses(finding) || requests->points[i].refused >= MINOR_MINUTE * worst)
            finding->judged[finding->judged_count++] = requests->start + i * MINUTE;
}

/* Requests a second before the recent minutes. Minutes of overload are no guide to what is usual.
 * The first minutes count alone too, or a long outage would become the usual level. If there was
 * nothing but overload, what was served has to do. */
static double usual_rate(const struct finding *finding, const struct timeline *requests)
{
    double calm[TIMELINE_POINTS];
    size_t count = 0;
    for (int i = 0; i < requests->finished - RECENT_MINUTES; i++)
        if (!(tally_ratio(requests->points[i]) > finding->thresholds->healthy_ratio))
            calm[count++] = fmax(requests->points[i].requests, 0);
    struct tally earlier = timeline_sum(requests, 0, requests->finished - RECENT_MINUTES);
    if (count < RECENT_MINUTES)
        return (earlier.requests - earlier.refused) / MAX(requests->finished - RECENT_MINUTES, 1) /
               MINUTE;
    double at_first = median(calm, RECENT_MINUTES);
    return fmax(at_first, median(calm, count)) / MINUTE;
}

/* Direct and gateway latency differ by nature, so each is held against its own past. */
static void measure_latency(struct finding *finding)
{
    struct slice latency = finding_fresh_slice(finding, TOPIC_LATENCY);
    struct span recent = finding_recent_in(finding, latency);
    finding->latency_ms = finding->usual_latency_ms = NAN;
    double worst_rise = -INFINITY;
    FOR_EACH (series, latency) {
        int first = MAX(0, series_index(latency.set, recent.start)),
            end = series_index(latency.set, recent.end);
        double earlier[TIMELINE_POINTS], lately[TIMELINE_POINTS];
        size_t earlier_count = 0, lately_count = 0;
        for (int i = MAX(0, end - TIMELINE_POINTS); i < end; i++) {
            if (!(series->values[i] > 0))
                continue; /* a minute without requests */
            if (i < first)
                earlier[earlier_count++] = series->values[i];
            else
                lately[lately_count++] = series->values[i];
        }
        double now = median(lately, lately_count),
               usual = quantile(earlier, earlier_count, BASELINE_QUANTILE);
        double rise = fmax(now / usual, 0);
        if (!lately_count || rise <= worst_rise)
            continue;
        worst_rise = rise;
        finding->latency_ms = now;
        finding->usual_latency_ms = usual;
    }
}

static void measure_use(struct finding *finding)
{
    struct slice ru = finding_fresh_slice(finding, TOPIC_RU),
                 peak = finding_fresh_slice(finding, TOPIC_PEAK);
    struct span span = finding_recent_in(finding, ru);
    /* The limit applies to each region, so the busiest one is what stands against it. */
    double busiest = ru.set && !ru.count ? 0 : NAN;
    FOR_EACH (series, ru)
        busiest =
            fmax(busiest, slice_sum((struct slice){ru.set, series, 1}, (struct match){0}, span));
    finding->ru_per_second = busiest / (double)(span.end - span.start);
    finding->peak = slice_max(peak, (struct match){0}, finding_recent_in(finding, peak)) / 100;
}

void measure_traffic(struct finding *finding, const struct timeline *requests)
{
    finding->now = timeline_sum(requests, requests->finished - RECENT_MINUTES, requests->finished);
    finding->filling = timeline_sum(requests, requests->finished, requests->count);
    finding->usual_rate = usual_rate(finding, requests);
    choose_judged_minutes(finding, requests);

    struct timeline window;
    timeline_build(&window, finding_window_requests(finding));
    int points = (int)((finding->window.end - finding->window.start) / window.grain);
    finding->total = window.finished >= points
                         ? timeline_sum(&window, window.finished - points, window.finished)
                         : (struct tally){NAN, NAN, NAN};
    if (!finding->database)
        return;
    measure_use(finding);
    measure_latency(finding);
}

static bool errs(const struct thresholds *limits, struct tally tally)
{
    /* Where requests are few, most of them failing is notable however few that is. */
    if (tally.errors < limits->too_few)
        return tally.errors >= RECENT_MINUTES && tally.errors >= limits->most * tally.requests;
    return tally.errors >= limits->error_share * tally.requests;
}

static bool rises(const struct finding *finding, const struct timeline *requests)
{
    const struct thresholds *limits = finding->thresholds;
    if (errs(limits, finding->filling) && !errs(limits, finding->now))
        return true;
    if (verdicts[finding->verdict].severity > SEVERITY_GOOD)
        return false;
    double before = tally_ratio(finding->now);
    for (int i = requests->finished; i < requests->count; i++) {
        double ratio = tally_ratio(requests->points[i]);
        /* From nothing, even a low ratio may be one partition of many going under. */
        bool notable = ratio > limits->healthy_ratio || !finding_refuses(finding);
        if (requests->points[i].refused >= limits->too_few && notable &&
            ratio > limits->surge_factor * before)
            return true;
    }
    return false;
}

void raise_flags(struct finding *finding, const struct timeline *requests)
{
    const struct thresholds *limits = finding->thresholds;
    finding->flags[FLAG_RISING] = rises(finding, requests);
    finding->flags[FLAG_ERRORS] = errs(limits, finding->now);
    if (!finding->database)
        return;

    double lately[RECENT_MINUTES];
    for (int i = 0; i < RECENT_MINUTES; i++)
        lately[i] =
            timeline_sum(requests, requests->finished - i - 1, requests->finished - i).requests;
    double rate = median(lately, RECENT_MINUTES) / MINUTE;
    finding->flags[FLAG_SLOW] =
        rate >= limits->busy_rate && finding->latency_ms > limits->slow_floor_ms &&
        finding->latency_ms >= limits->slow_factor * finding->usual_latency_ms;
    finding->flags[FLAG_TRAFFIC_DROP] =
        finding->usual_rate >= limits->busy_rate && rate < limits->drop_share * finding->usual_rate;
}
