#include "measure/traffic.h"

#include "measure/lookup.h"
#include "measure/statistics.h"

/* A minute with less than this part of the worst minute's refusals is not part of the trouble. */
#define MINOR_MINUTE 0.1
/* Where requests are rare, this many bad ones, or bad minutes in a row, are not chance. */
enum { FEW = 5 };
enum { GAPS_OF_SILENCE = 3 };

struct timeline traffic_timeline(const struct facts *facts)
{
    struct slice own = lookup_slice(facts, lookup_counts(facts));
    struct timeline timeline = timeline_of(own);
    if (facts->subject.kind != SUBJECT_UNNAMED)
        return timeline;
    /* Those that are served are counted under their containers, so alone these would all be bad. */
    struct timeline account = timeline_of(slice_all(own.set));
    for (int i = 0; i < timeline.count; i++)
        if (!isnan(timeline.points[i].requests))
            timeline.points[i].requests = account.points[i].requests;
    timeline_free(&account);
    return timeline;
}

struct traffic traffic_unknown(void)
{
    return (struct traffic){.now = TALLY_UNKNOWN,
                            .filling = TALLY_UNKNOWN,
                            .total = TALLY_UNKNOWN,
                            .pressure = TALLY_UNKNOWN,
                            .faults = TALLY_UNKNOWN,
                            .rate = NAN,
                            .ru_per_second = NAN,
                            .peak = NAN,
                            .latency_ms = NAN};
}

bool traffic_is_notable(const struct facts *facts, struct tally tally, double bad, double share)
{
    if (bad < facts->thresholds->too_few)
        return bad >= FEW && bad >= facts->thresholds->most * tally.requests;
    return bad > share * tally.requests;
}

/* Five minutes of a quiet container hold too few requests to judge by, so this goes back for as
 * long as every minute that had any was mostly refused. */
static void weigh_rare_requests(struct traffic *traffic, const struct facts *facts,
                                const struct timeline *requests)
{
    struct tally run = {0};
    time_t end = facts->when.recent.end, first = end, silence = 0, longest_gap = 0;
    int minutes = 0;
    for (time_t when = end - requests->grain; when >= requests->start; when -= requests->grain) {
        struct tally point = timeline_at(requests, when);
        if (point.requests == 0)
            continue;
        if (tally_ratio(point) < facts->thresholds->most)
            break;
        if (minutes++)
            longest_gap = MAX(longest_gap, first - when);
        else
            silence = end - when;
        first = when;
        tally_add(&run, point);
    }
    /* A silence far longer than the earlier gaps means that the calls have stopped. */
    if (minutes < FEW || silence > MAX(RECENT, GAPS_OF_SILENCE * longest_gap))
        return;
    traffic->refusing = true;
    traffic->pressure = run;
    traffic->pressure_from = first;
}

/* Likewise for errors, which are never normal: back until they amount to something, or pause. */
static void weigh_rare_errors(struct traffic *traffic, const struct facts *facts,
                              const struct timeline *requests)
{
    double share = facts->thresholds->healthy_ratio;
    struct tally run = traffic->now;
    time_t from = traffic->faults_from;
    if (tally_share(run, run.errors) <= share)
        return;
    for (int calm = 0; !traffic_is_notable(facts, run, run.errors, share);) {
        from -= requests->grain;
        struct tally point = timeline_at(requests, from);
        calm = is_positive(point.errors) ? 0 : calm + is_positive(point.requests);
        if (from < requests->start || calm == FEW)
            return;
        tally_add(&run, point);
    }
    traffic->faults = run;
    traffic->faults_from = from;
}

/* Azure often shows the filling minutes as empty, and then the last finished one is the newest. */
static void weigh_newest(struct traffic *traffic, const struct timeline *requests, time_t end)
{
    traffic->filling =
        timeline_sum(requests, (struct span){end, timeline_time(requests, requests->count)});
    for (time_t when = is_positive(traffic->filling.requests) ? end : end - requests->grain;
         when < timeline_time(requests, requests->count); when += requests->grain) {
        if (timeline_at(requests, when).refused > traffic->worst_filling.refused) {
            traffic->worst_filling = timeline_at(requests, when);
            traffic->worst_filling_at = when;
        }
    }
}

/* A long window's coarse points are read less often than the window moves, so it may trail. */
static struct tally window_total(const struct facts *facts)
{
    struct span window = facts->when.window;
    struct timeline timeline = timeline_of(lookup_window(facts, lookup_counts(facts)));
    time_t end = timeline_time(&timeline,
                               MIN(timeline.finished, timeline_index(&timeline, window.end))),
           start = timeline.grain > MINUTE ? end - (window.end - window.start) : window.start;
    bool held = timeline.points && start >= timeline.start && start < end;
    struct tally total = held ? timeline_sum(&timeline, (struct span){start, end}) : TALLY_UNKNOWN;
    timeline_free(&timeline);
    return total;
}

double traffic_rate(const struct facts *facts, const struct timeline *requests)
{
    struct span recent = facts->when.recent;
    double rates[JUDGED_POINTS];
    size_t count = 0;
    for (time_t when = recent.start; when < recent.end; when += requests->grain)
        rates[count++] = timeline_at(requests, when).requests / (double)requests->grain;
    return recent.end > requests->start ? statistics_median(rates, count) : NAN;
}

struct traffic traffic_measure(const struct facts *facts, const struct timeline *requests)
{
    struct span recent = facts->when.recent;
    struct traffic traffic = traffic_unknown();
    if (recent.end <= requests->start)
        return traffic;
    traffic.faults = traffic.pressure = traffic.now = timeline_sum(requests, recent);
    traffic.faults_from = traffic.pressure_from = recent.start;
    traffic.total = window_total(facts);
    traffic.refusing = traffic.now.refused >= facts->thresholds->too_few;
    if (!traffic.refusing)
        weigh_rare_requests(&traffic, facts, requests);
    weigh_rare_errors(&traffic, facts, requests);

    traffic.rate = traffic_rate(facts, requests);

    traffic.filling = (struct tally){0};
    if (facts->when.newest)
        weigh_newest(&traffic, requests, recent.end);
    return traffic;
}

/* Zero is a minute without requests. */
double traffic_latency(struct slice one, struct span span)
{
    double values[JUDGED_POINTS];
    size_t count = 0;
    for (time_t when = span.start; when < span.end && count < JUDGED_POINTS; when += one.set->grain)
        if (is_positive(series_at(one.set, one.items, when)))
            values[count++] = series_at(one.set, one.items, when);
    return statistics_median(values, count);
}

bool traffic_is_light(const struct facts *facts, double ru_per_second)
{
    return ru_per_second < facts->pool.limit / 100;
}

struct traffic traffic_with_use(const struct facts *facts)
{
    struct traffic traffic = facts->traffic;
    struct slice ru = lookup_slice(facts, TOPIC_RU), peak = lookup_slice(facts, TOPIC_PEAK),
                 latency = lookup_slice(facts, TOPIC_LATENCY);
    struct span span = lookup_arrived(facts, ru);
    /* The limit applies to each region, so the busiest one is what stands against it. */
    double busiest = ru.set && !ru.count ? 0 : NAN;
    FOR_EACH (series, ru)
        busiest = fmax(busiest, slice_sum(slice_one(ru, series), (struct match){0}, span));
    traffic.ru_per_second = span.end > span.start ? busiest / (double)(span.end - span.start) : NAN;

    span = lookup_arrived(facts, peak);
    bool light = traffic_is_light(facts, traffic.ru_per_second);
    traffic.peak = slice_max(peak, (struct match){0}, light ? facts->when.recent : span) / 100;

    span = lookup_arrived(facts, latency);
    FOR_EACH (series, latency)
        traffic.latency_ms =
            fmax(traffic.latency_ms, traffic_latency(slice_one(latency, series), span));
    return traffic;
}

struct points traffic_troubled_points(const struct facts *facts, const struct timeline *requests,
                                      struct span span)
{
    struct points points = {0};
    bool refusing = facts->traffic.refusing, on_time = span.end == facts->when.recent.end;
    double worst = 0;
    if (span.start == span.end)
        return points;
    for (time_t when = facts->traffic.pressure_from; refusing && when < facts->when.recent.end;
         when += requests->grain)
        worst = fmax(worst, timeline_at(requests, when).refused);
    if (on_time)
        span.start = MIN(span.start, facts->traffic.pressure_from);
    for (time_t when = span.end - requests->grain;
         when >= span.start && points.count < JUDGED_POINTS; when -= requests->grain)
        if (!refusing || timeline_at(requests, when).refused >= MINOR_MINUTE * worst)
            points.items[points.count++] = when;
    return points;
}
