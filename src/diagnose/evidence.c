/* The numbers behind a verdict, and the explanations that they exclude. */
#include "diagnose/story.h"

#include "diagnose/headline.h"
#include "diagnose/log_view.h"

#include <ctype.h>
#include <math.h>

static void tell_traffic(struct story *story)
{
    const struct finding *finding = story->finding;
    const struct tally *now = &finding->now;
    if (finding->doubt && !finding->loading)
        note(&story->evidence, "No verdict, because %s.", finding->doubt);
    if (isnan(now->requests))
        return;
    note(&story->evidence, "%s of %s attempts were refused (%s) from %s to %s.",
         format_count(now->refused).text, format_count(now->requests).text,
         format_percent(tally_ratio(*now)).text,
         format_clock(finding->recent.start, story->zone).text,
         format_clock(finding->recent.end, story->zone).text);
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (!finding->flags[flag])
            continue;
        struct text detail = {0};
        add_flag_detail(&detail, finding, flag);
        note(&story->evidence, "Flagged %s: %s.", flag_names[flag], text_string(&detail));
        text_free(&detail);
    }
    if (!finding->database || now->requests == 0)
        return;
    if (!finding->flags[FLAG_ERRORS])
        note(&story->ruled_out, "An outage: %s of requests ended in a time-out or 5xx.",
             format_percent(now->errors / now->requests).text);
    if (!finding->flags[FLAG_SLOW] && !isnan(finding->latency_ms))
        note(&story->ruled_out, "A slow service: server latency is %s ms.",
             format_rate(finding->latency_ms).text);
}

static void tell_heat(struct story *story)
{
    const struct finding *finding = story->finding;
    const struct heat *heat = &finding->heat;
    if (finding->pool.kind == POOL_SERVERLESS && finding_refuses(finding))
        note(&story->evidence,
             "It spends %s RU/s on average. Serverless allows %s in any one second on each "
             "partition, and reports no heat, so a spike and a passing fault look alike.",
             format_count(finding->ru_per_second).text, format_count(SERVERLESS_PARTITION_RU).text);
    if (!heat->known)
        return;
    struct text ranges = {0};
    add_full_ranges(&ranges, finding);
    if (!heat->full)
        note(&story->evidence,
             "No partition of %d stays full in %s: the hottest reaches %s in its busiest second.",
             heat->active, heat->region, format_percent(heat->hottest).text);
    else if (heat->active == 1)
        note(&story->evidence, "The only partition in %s is full.", heat->region);
    else if (heat->full == heat->active)
        note(&story->evidence, "All %d partitions in %s are full in their busiest second.",
             heat->active, heat->region);
    else
        note(&story->evidence, "Of %d partitions in %s, %s %s full; the others reach about %s.",
             heat->active, heat->region, text_string(&ranges), heat->full == 1 ? "stays" : "stay",
             format_percent(heat->others).text);
    text_free(&ranges);
    if (!isnan(heat->mean_use))
        note(&story->evidence,
             "Mean use is %s of the %s%s RU/s%s; each partition gets %s if they share it equally.",
             format_percent(heat->mean_use).text,
             finding->pool.kind == POOL_SHARED ? "database's shared " : "",
             format_count(finding->pool.limit_judged).text,
             finding->pool.autoscale ? " autoscale maximum" : "",
             format_count(finding->pool.limit_judged / heat->active).text);
}

static void tell_verdict(struct story *story)
{
    const struct finding *finding = story->finding;
    const struct heat *heat = &finding->heat;
    switch (finding->verdict) {
    case VERDICT_HEALTHY:
        if (finding_refuses(finding))
            note(&story->evidence,
                 "Up to %s refused on evenly loaded partitions is healthy: the throughput is being "
                 "used, and SDK retries absorb it.",
                 format_percent(finding->thresholds->healthy_ratio).text);
        break;
    case VERDICT_HOT_PARTITION:
    case VERDICT_UNEVEN_SPLIT:
        if (tally_ratio(finding->now) <= finding->thresholds->healthy_ratio)
            note(&story->evidence,
                 "The container's ratio looks healthy only because the cool partitions dilute it. "
                 "Metrics have no 429 count per partition.");
        note(&story->ruled_out, "Too little RU/s overall: %d of %d partitions have room.",
             heat->with_room, heat->active);
        break;
    case VERDICT_SATURATED:
    case VERDICT_AUTOSCALE_MAX:
        note(&story->ruled_out, "A hot partition: %s.",
             heat->active == 1 ? "there is only one" : "none has much room to spare");
        note(&story->ruled_out, "Short bursts: the mean is high too.");
        break;
    case VERDICT_BURSTY:
        note(&story->ruled_out,
             "Steady overload: budgets are per second, and most seconds have RU to spare.");
        break;
    case VERDICT_NOISY_NEIGHBOUR:
        if (isnan(finding->neighbour_share))
            note(&story->evidence,
                 "%s loses far more of its requests than this container does, so its traffic is "
                 "what fills the partition.",
                 finding->neighbour);
        else
            note(&story->evidence,
                 "%s spends %s of the database's RU; this container spends %s RU/s.",
                 finding->neighbour, format_percent(finding->neighbour_share).text,
                 format_count(finding->ru_per_second).text);
        break;
    case VERDICT_BY_DESIGN:
        note(&story->evidence, "The refusals are confined to %s%s; other requests are served.",
             finding->bucket ? "throughput bucket " : "low-priority requests",
             or_empty(finding->bucket));
        break;
    case VERDICT_NOT_RU:
        note(&story->ruled_out,
             "The RU budget: no partition comes near it, even in its busiest second.");
        break;
    case VERDICT_THROTTLED:
        note(&story->evidence, "Listing and reading databases, containers and throughput share a "
                               "fixed 240 RU/s for the account.");
        break;
    default: break;
    }
    if (!finding_lacks_ru(finding))
        return;
    if (finding_fresh_slice(finding, TOPIC_OPERATIONS).set)
        note(&story->ruled_out,
             "Deliberate limits: the refusals are not confined to low priority or a bucket.");
}

static void tell_keys(struct story *story)
{
    const struct finding *finding = story->finding;
    struct records keys = log_evidence(finding, TOPIC_KEYS);
    FOR_EACH_RECORD (const struct key_row, row, keys)
        if (finding->hot_key && key_is_hot(finding, row))
            note(&story->evidence, "Key \"%s\" has spent %s RU, and takes %s of range %s.",
                 row->key, format_count(row->ru).text, format_percent(row->share).text,
                 or_empty(row->partition));
    if (finding->hot_key)
        return;
    double largest = NAN;
    FOR_EACH_RECORD (const struct key_row, row, keys) {
        if (row->key)
            largest = fmax(largest, row->share);
        else if (row->share >= finding->thresholds->most)
            note(&story->evidence,
                 "%s of range %s's RU was logged without a key, as cross-partition queries are.",
                 format_percent(row->share).text, or_empty(row->partition));
    }
    if (largest < finding->thresholds->most)
        note(&story->ruled_out, "A hot key: the largest spends %s of its partition.",
             format_percent(largest).text);
    else if (!keys.count && finding->verdict == VERDICT_HOT_PARTITION)
        note(&story->evidence, "Without key logs for this incident, a hot key cannot be told from "
                               "queries that favour one range.");
}

static void tell_causes(struct story *story)
{
    const struct finding *finding = story->finding;
    if (finding->causes[CAUSE_ONE_REGION])
        note(&story->evidence, "Only some regions refuse. Each has the full RU/s to itself, and "
                               "cannot borrow from another.");
    if (!finding_lacks_ru(finding) || finding->verdict == VERDICT_NOISY_NEIGHBOUR)
        return;
    tell_keys(story);
    if (finding->causes[CAUSE_EXPENSIVE_QUERY])
        note(&story->evidence, "One query spends %s of the RU, at %s a call: %s",
             format_percent(finding->top_shape_share).text,
             format_rate(spending_per_call(&finding->top_shape->spending)).text,
             finding->top_shape->text);
    else if (!isnan(finding->top_shape_share))
        note(&story->ruled_out, "One dear query: the dearest spends %s of the RU.",
             format_percent(finding->top_shape_share).text);
    if (finding->causes[CAUSE_BULK_WRITES])
        note(&story->evidence, "Successful writes surged, and spend %s of the RU.",
             format_percent(finding->write_share).text);
    if (finding->causes[CAUSE_FAILED_REQUESTS])
        note(&story->evidence, "Requests that fail and are still charged spend %s of the RU.",
             format_percent(finding->failed_share).text);
    else if (!isnan(finding->failed_share))
        note(&story->ruled_out, "Charged failures: they spend %s of the RU.",
             format_percent(finding->failed_share).text);
}

void tell_evidence(struct story *story)
{
    tell_traffic(story);
    tell_heat(story);
    tell_verdict(story);
    tell_causes(story);
}
