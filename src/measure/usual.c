#include "measure/usual.h"

#include "measure/baseline.h"
#include "measure/drop.h"
#include "measure/lookup.h"
#include "measure/traffic.h"

/* With this share of mistakes nothing works, however long that has been so. */
#define ALL_BUT_STRAYS 0.99

/* Direct and gateway latency differ by nature, so each is held against its own past. */
static struct comparison compare_latency(const struct facts *facts)
{
    const struct thresholds *limits = facts->thresholds;
    struct comparison latency = {.now = NAN, .usual = NAN};
    struct slice minutes = lookup_slice(facts, TOPIC_LATENCY);
    latency.unusual = facts->traffic.rate >= limits->busy_rate &&
                      facts->traffic.latency_ms > limits->slow_floor_ms;
    if (!latency.unusual)
        return latency;
    struct slice week = lookup_week(facts, TOPIC_LATENCY);
    FOR_EACH (series, minutes) {
        struct slice one = slice_one(minutes, series);
        double now = traffic_latency(one, lookup_arrived(facts, minutes)),
               at_first = traffic_latency(
                   one, (struct span){minutes.set->start, minutes.set->start + RECENT});
        if (!known_at_least(now, limits->slow_floor_ms))
            continue;
        latency.unanswered =
            latency.unanswered || (!week.set && now >= limits->slow_factor * at_first);
        FOR_EACH (past, week) {
            struct figure figure = {slice_one(week, past), FIGURE_LATENCY, DIRECTION_UP};
            double usual = series_compare(past, series) ? NAN : baseline_usual(facts, figure, now);
            if (isnan(usual) || now / usual <= latency.now / latency.usual)
                continue;
            latency.now = now;
            latency.usual = usual;
        }
    }
    return latency;
}

/* The first half hour with requests, or as much of it as came before the trouble. */
static struct span earliest(const struct facts *facts, const struct timeline *requests)
{
    int first = 0;
    while (first < requests->count && !is_positive(requests->points[first].requests))
        first++;
    time_t start = timeline_time(requests, first), onset = facts->error_onset.start;
    bool cut = !facts->error_onset.earlier && onset > start;
    return (struct span){start, MIN(start + BASELINE_DRIFT, cut ? onset : facts->when.recent.end)};
}

/* A firewall or a stray client can cause 403s for ever: a steady share of the requests, or a steady
 * number, whose share grows each night. A day of history begins at this time yesterday. */
static struct comparison compare_forbidden(const struct facts *facts,
                                           const struct timeline *requests)
{
    struct tally now = tally_ended(facts->traffic.now);
    struct comparison share = {.now = tally_share(now, now.forbidden), .usual = NAN};
    share.unusual = traffic_is_notable(facts, now, now.forbidden, facts->thresholds->error_share);
    if (!share.unusual)
        return share;
    struct timeline day = timeline_of(lookup_day(facts, TOPIC_REQUESTS));
    const struct timeline *longest = day.points ? &day : requests;
    struct span then = earliest(facts, longest);
    struct tally before = tally_ended(timeline_sum(longest, then));
    double as_many = before.forbidden * RECENT / (double)(then.end - then.start);
    share.usual = fmax(tally_share(before, before.forbidden), tally_share(now, as_many));
    share.unanswered = !day.points && share.now < facts->thresholds->surge_factor * share.usual;
    timeline_free(&day);
    return share;
}

/* The usual share of these outcomes. Other traffic coming or going moves a share too, so the share
 * that their usual number would make now also counts as usual. */
static double usual_share(const struct facts *facts, unsigned outcomes, enum direction direction,
                          double now)
{
    struct figure share = {lookup_week(facts, TOPIC_STATUSES), FIGURE_SHARE, direction, outcomes},
                  rate = {share.slice, FIGURE_RATE, direction, outcomes};
    double ended = tally_ended(facts->traffic.now).requests / RECENT,
           by_share = baseline_usual(facts, share, now),
           by_number = baseline_usual(facts, rate, now * ended) / ended;
    return isnan(by_share + by_number) ? NAN : baseline_worse(share, by_share, by_number);
}

static double share_now(const struct facts *facts, unsigned outcomes)
{
    return tally_share(tally_ended(facts->traffic.now),
                       slice_sum(lookup_slice(facts, TOPIC_REQUESTS), (struct match){outcomes},
                                 facts->when.recent));
}

/* Mistakes are trouble once they have risen. Misses and conflicts, which a new job may bring by the
 * million, are so only when they have taken the place of successes. */
static void compare_rejected(struct usual *usual, const struct facts *facts)
{
    const struct thresholds *limits = facts->thresholds;
    struct comparison *share = &usual->rejected;
    struct tally now = tally_ended(facts->traffic.now);
    *share = (struct comparison){.now = share_now(facts, OUTCOME_REJECTED), .usual = NAN};
    if (!traffic_is_notable(facts, now, share->now * now.requests, limits->much))
        return;
    double mistakes = share_now(facts, OUTCOME_MISTAKE), served = share_now(facts, OUTCOME_SERVED);
    share->unusual = mistakes >= limits->much || share->now >= limits->most;
    if (!share->unusual)
        return;
    double usual_mistakes = usual_share(facts, OUTCOME_MISTAKE, DIRECTION_UP, mistakes),
           usual_served = usual_share(facts, OUTCOME_SERVED, DIRECTION_DOWN, served);
    if ((mistakes >= limits->much && mistakes >= limits->surge_factor * usual_mistakes) ||
        (mistakes >= ALL_BUT_STRAYS && facts->traffic.rate >= limits->busy_rate)) {
        *share = (struct comparison){true, .now = mistakes, .usual = usual_mistakes};
        usual->blamed_outcomes = OUTCOME_MISTAKE;
    } else if (share->now >= limits->most && served * limits->surge_factor < usual_served &&
               usual_served * now.requests >= limits->too_few) {
        share->usual = baseline_usual(facts,
                                      (struct figure){lookup_week(facts, TOPIC_STATUSES),
                                                      FIGURE_SHARE, DIRECTION_UP, OUTCOME_REJECTED},
                                      share->now);
        usual->blamed_outcomes = OUTCOME_REJECTED;
    } else {
        share->unanswered = facts->when.live && !lookup_week(facts, TOPIC_STATUSES).set;
    }
}

static bool has_every_request(const struct facts *facts)
{
    struct slice own = lookup_slice(facts, TOPIC_REQUESTS);
    return own.count == slice_of(own.set, facts->subject.database, facts->subject.container).count;
}

struct usual usual_measure(const struct facts *facts, const struct timeline *requests)
{
    struct usual usual = {.forbidden = compare_forbidden(facts, requests)};
    if (!facts->when.newest)
        return usual;
    usual.latency = compare_latency(facts);
    compare_rejected(&usual, facts);
    /* Clients move between regions, so a fall is looked for in all of them together. */
    if (!has_every_request(facts))
        return usual;
    struct drop drop = drop_measure(facts, requests);
    usual.rate = drop.rate;
    usual.silent_region = drop.silent_region;
    return usual;
}

double usual_blamed_requests(const struct facts *facts)
{
    return facts->usual.blamed_outcomes
               ? facts->usual.rejected.now * tally_ended(facts->traffic.now).requests
               : 0;
}
