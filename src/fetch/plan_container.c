#include "fetch/plan_container.h"

#include "fetch/plan_logs.h"
#include "measure/lookup.h"

#include <stdlib.h>

enum {
    JUDGED_LIVE = 25, /* containers per account whose partitions are read unasked */
    JUDGED_ONCE = 100,
    /* Each of these is a read of the account's small metadata budget. */
    KEY_PATHS_READ = 5,
    LIMITS_READ = 5,
    PARTITIONS_FOR_A_DAY = 200, /* a day of heat for more would be tens of megabytes */
};

#define AROUND_ONSET (15 * MINUTE)
/* The one-minute points cover the time since, so these need only be fresher than their start. */
#define DAY_PERIOD (15 * MINUTE)

static time_t day_or_window(const struct part *part)
{
    return MAX(DAY, part->plan->focus->window);
}

static void ask_day(const struct part *part, enum topic topic, const struct facts *facts)
{
    asking_history(part, topic, facts, day_or_window(part), HISTORY_GRAIN, DAY_PERIOD);
}

static void ask_around_onset(const struct part *part, enum topic topic, const struct facts *facts)
{
    time_t onset = facts->onset.start;
    if (facts->onset.coarse && !facts->onset.earlier)
        asking_fixed(part, topic, facts,
                     (struct span){onset - AROUND_ONSET, MIN(onset + AROUND_ONSET, part->finished)},
                     MINUTE);
}

/* Until limits or heat have been read, it is not known whose partitions to ask for. */
static bool has_partitions(const struct facts *facts)
{
    if (facts->pool.kind == POOL_UNKNOWN)
        return account_feed(facts->account, TOPIC_LIMITS, NULL, NULL) &&
               account_feed(facts->account, TOPIC_PEAK, NULL, NULL);
    return facts->pool.kind != POOL_SERVERLESS;
}

static void ask_week(const struct part *part, enum topic topic, const struct facts *facts)
{
    asking_history(part, topic, facts, USUAL_HISTORY, HISTORY_GRAIN, USUAL_PERIOD);
}

static void plan_usual(const struct part *part, const struct judgement *judgement)
{
    const struct facts *whole = judgement->whole;
    bool rejects = false;
    FOR_EACH (facts, judgement->facts)
        rejects = rejects || facts->usual.rejected.unusual;
    if (whole->usual.rate.unusual)
        ask_week(part, TOPIC_TRAFFIC, whole);
    if (whole->usual.latency.unusual)
        ask_week(part, TOPIC_LATENCY, whole);
    if (rejects)
        ask_week(part, TOPIC_STATUSES, whole);
    if (whole->usual.forbidden.unusual)
        ask_day(part, TOPIC_REQUESTS, whole);
}

static void plan_verdict(const struct part *part, const struct judgement *judgement)
{
    const struct facts *facts = judgement->worst;
    if (has_partitions(facts))
        asking_minutes(part, TOPIC_HEAT, facts);
    asking_recent(part, TOPIC_OPERATIONS, facts, 0);
    bool has_buckets = account_api(facts->account) == API_NOSQL &&
                       facts->pool.kind != POOL_SHARED && facts->pool.kind != POOL_SERVERLESS;
    if (has_buckets && judgement_is_under_pressure(judgement))
        asking_recent(part, TOPIC_BUCKETS, facts, 0);
    /* The rest is for causes, and a calm container has none. */
    if (severity_is_calm(judgement->verdict->severity))
        return;
    asking_minutes(part, TOPIC_SPEND, facts);
    ask_day(part, TOPIC_REQUESTS, facts);
    ask_around_onset(part, TOPIC_SPEND, facts);
    if (!has_partitions(facts) || !judgement_is_under_pressure(judgement))
        return;
    ask_around_onset(part, TOPIC_HEAT, facts);
    ask_day(part, TOPIC_LIMITS, facts);
}

/* Earlier episodes are judged by the day's heat and RU, which also serve a long window. */
static void plan_earlier(const struct part *part, const struct judgement *judgement)
{
    const struct facts *facts = judgement->worst;
    const struct run *oldest = judgement->episodes.count ? &judgement->episodes.items->run : NULL;
    bool earlier = oldest && !oldest->lasts && run_is_coarse(oldest) &&
                   judgement->partitions.count <= PARTITIONS_FOR_A_DAY;
    time_t grain = window_grain(part->plan->focus->window);
    const enum topic both[] = {TOPIC_RU, TOPIC_HEAT};
    for (size_t i = 0; i < (has_partitions(facts) ? COUNT_OF(both) : 1); i++) {
        if (earlier)
            asking_history(part, both[i], facts, DAY, HISTORY_GRAIN,
                           grain == HISTORY_GRAIN ? HISTORY_GRAIN : DAY_PERIOD);
        if (!earlier || grain != HISTORY_GRAIN)
            asking_long_window(part, both[i], facts);
    }
}

/* Resource Manager knows only the present. A command on the screen rests on what it says, so it is
 * asked each minute then. */
static void plan_setting(const struct part *part, const struct judgement *judgement)
{
    const struct focus *focus = part->plan->focus;

    bool on_show =
        focus->appetite == APPETITE_SELECTED && (judgement_lacks_ru(judgement) || focus->history);

    if (!focus->at && has_partitions(judgement->worst))
        asking_records(part, TOPIC_THROUGHPUT, judgement->worst, on_show ? MINUTE : 0);
}

static void plan_in_depth(const struct part *part, const struct judgement *judgement, size_t rank)
{
    const struct focus *focus = part->plan->focus;
    const struct facts *facts = judgement->worst;
    plan_verdict(part, judgement);
    asking_minutes(part, TOPIC_SPEND, facts);
    plan_logs(part, judgement);
    if (judgement_was_harmed(judgement))
        ask_day(part, TOPIC_REQUESTS, facts);
    plan_earlier(part, judgement);
    /* Heavy refusals call for a command whatever their verdict turns out to be. */
    const struct finding *verdict = judgement->verdict;
    bool troubled = judgement_is_under_pressure(judgement) &&
                    !severity_is_calm(verdict->severity) &&
                    (!verdict->pending || verdict->severity == SEVERITY_CRITICAL);
    if (rank < KEY_PATHS_READ && (focus->opened || troubled))
        asking_records(part, TOPIC_SETTINGS, facts, 0);
    if (focus->opened || troubled || judgement_incident(judgement).end)
        plan_setting(part, judgement);
    if (!has_partitions(facts))
        return;
    ask_day(part, TOPIC_LIMITS, facts);
    if (facts->heat.active > 1 && (troubled || focus->opened || judgement_incident(judgement).end))
        asking_setting_metric(part, TOPIC_BUDGETS, facts);
    if (focus->history)
        asking_fixed(part, TOPIC_HEAT, facts,
                     (struct span){round_down(part->end, DAY) - WEEK, round_down(part->end, HOUR)},
                     HOUR);
}

/* One partition of many going under shows first in the heat of the filling minutes. */
static bool needs_judging(const struct judgement *judgement)
{
    return judgement_is_under_pressure(judgement) ||
           judgement->verdict->severity == SEVERITY_CRITICAL ||
           judgement->whole->traffic.worst_filling.refused >= judgement->whole->thresholds->too_few;
}

void plan_containers(const struct part *part, bool open)
{
    const struct plan *plan = part->plan;
    judgement_list detailed = open && plan->settled
                                  ? diagnosis_detailed(part->diagnosis, plan->focus)
                                  : (judgement_list){0};
    for (size_t i = 0; i < detailed.count; i++)
        if (detailed.items[i]->subject.kind == SUBJECT_CONTAINER)
            plan_in_depth(part, detailed.items[i], i);
    free(detailed.items);
    if (open && plan->focus->appetite != APPETITE_VERDICTS)
        plan_metadata_logs(part);

    struct part others = *part;
    others.least_period = MINUTE;
    /* A window at the same grain is this question already, and takes its place. */
    if (part->diagnosis->metadata.verdict->severity == SEVERITY_CRITICAL &&
        window_grain(plan->focus->window) != HISTORY_GRAIN)
        asking_history(&others, TOPIC_METADATA, NULL, DAY, HISTORY_GRAIN, DAY_PERIOD);
    int judged = 0, limits = 0;
    FOR_EACH (judgement, part->diagnosis->containers) {
        if (judgement->subject.kind != SUBJECT_CONTAINER)
            continue;
        plan_usual(&others, judgement);
        if (!needs_judging(judgement) || judged++ >= (plan->one_shot ? JUDGED_ONCE : JUDGED_LIVE))
            continue;
        plan_verdict(&others, judgement);
        const struct facts *facts = judgement->worst;
        bool in_a_gap = facts->heat.known && !lookup_slice(facts, TOPIC_LIMITS).count;
        if (in_a_gap && limits++ < LIMITS_READ)
            plan_setting(&others, judgement);
    }
}
