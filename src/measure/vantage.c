#include "measure/vantage.h"

#include "base/number.h"
#include "model/focus.h"
#include "model/logs.h"

#include <stdlib.h>

/* Three refreshes missed, or longer than the slowest polling of a quiet account. */
#define STALE_WHILE_FAILING 90
#define STALE_ANYWAY (7 * MINUTE)
/* An account that was this regular before it fell silent did not do so by chance. */
#define STEADY_FOR (10 * MINUTE)

bool vantage_finds_stale(const struct feed *feed, time_t now)
{
    return feed && feed->good &&
           labs(now - feed->good->question.asked) >
               (feed->failed ? STALE_WHILE_FAILING : STALE_ANYWAY);
}

time_t vantage_last_activity(struct slice slice)
{
    int last = -1;
    FOR_EACH (series, slice)
        for (int i = slice.set->points - 1; i > last; i--)
            if (is_positive(series->values[i]))
                last = i;
    return last < 0 ? 0 : slice.set->start + (last + 1) * slice.set->grain;
}

static struct slice whole_metric(const struct account *account, enum topic topic)
{
    return slice_all(account_series(account, topic, NULL, NULL));
}

/* A point that starts at or after `when` has something in it. */
static bool is_active_after(const struct account *account, enum topic topic, time_t when)
{
    return vantage_last_activity(whole_metric(account, topic)) - topics[topic].grain >= when;
}

/* Other metrics have come through for well after the counts stopped. Limits are reported by
 * other means than requests are, so they must have gone on for longer to count. */
static bool others_arrive(const struct account *account, time_t end)
{
    return is_active_after(account, TOPIC_METADATA, end + VANTAGE_TOLERANCE) ||
           is_active_after(account, TOPIC_LIMITS, end + VANTAGE_LONGEST_LAG);
}

/* Nearly every minute before `end` had requests; one may have gone missing. */
static bool was_steady(struct slice requests, time_t end)
{
    int quiet = 0;
    for (time_t when = MAX(end - STEADY_FOR, requests.set->start); when < end; when += MINUTE)
        quiet += !is_positive(
            slice_sum(requests, (struct match){0}, (struct span){when, when + MINUTE}));
    return quiet <= 1;
}

/* With no count in the whole window, only the hours before it can show that some are due. */
static bool was_busy_before(const struct account *account, const struct series_set *requests,
                            const struct thresholds *thresholds)
{
    struct span before = {round_down(requests->start, HOUR) - HOUR, requests->start + HOUR};
    const struct feed *hours = account_feed_over(account, TOPIC_TRAFFIC, NULL, NULL, before, HOUR);
    return hours && hours->good &&
           slice_max(slice_all(&hours->good->series), (struct match){0}, before) >=
               thresholds->busy_rate * HOUR;
}

/* Azure shows a minute that has not arrived as zero, just as it does one without requests. */
static void find_end(struct vantage *vantage, const struct account *account,
                     const struct series_set *requests, const struct thresholds *thresholds)
{
    time_t last = vantage_last_activity(slice_all(requests)), end = last ? last : requests->start;
    if (end >= requests->finished)
        return;
    /* Heat, latency and log rows also come of work that is no request, so they are witnesses only
     * for counts that were due. */
    time_t after = end + MINUTE;
    bool due = last ? was_steady(slice_all(requests), end)
                    : was_busy_before(account, requests, thresholds);
    bool late = is_active_after(account, TOPIC_RU, after) ||
                (due && (is_active_after(account, TOPIC_PEAK, after) ||
                         is_active_after(account, TOPIC_LATENCY, after)));
    if (!late && (!due || others_arrive(account, end)))
        return;
    late = late || log_end(account_reading(account, TOPIC_LOG_TABLES, NULL, NULL)) > after;
    vantage->lateness = requests->finished - end;
    if (vantage->lateness > VANTAGE_TOLERANCE)
        vantage->arrival = late ? ARRIVAL_LATE : ARRIVAL_UNSURE;
}

struct vantage vantage_of(const struct snapshot *snapshot, const struct account *account,
                          const struct thresholds *thresholds)
{
    const struct feed *feed = account_feed(account, TOPIC_REQUESTS, NULL, NULL);
    const struct series_set *requests = feed && feed->good ? &feed->good->series : NULL;
    struct vantage vantage = {.moment = snapshot_moment(snapshot),
                              .grain = MINUTE,
                              .stale = !snapshot->at && vantage_finds_stale(feed, snapshot->now),
                              .live = !snapshot->at && !snapshot->replayed,
                              .newest = true};
    vantage.ongoing = vantage.live && snapshot->ongoing;
    time_t finished = requests ? requests->finished : finished_by(snapshot->now, snapshot->at);
    if (requests)
        find_end(&vantage, account, requests, thresholds);
    time_t end = finished - vantage.lateness;
    vantage.recent = (struct span){end - RECENT, end};
    /* Coarse points cannot be cut at the minute where the data ends. */
    if (window_grain(snapshot->window) > MINUTE)
        vantage.window = (struct span){finished - snapshot->window, finished};
    else
        vantage.window =
            (struct span){MAX(end - snapshot->window, requests ? requests->start : 0), end};
    return vantage;
}

struct vantage vantage_over(const struct vantage *present, struct span recent, time_t grain)
{
    return (struct vantage){.moment = recent.end,
                            .recent = recent,
                            .window = recent,
                            .grain = grain,
                            .stale = present->stale};
}
