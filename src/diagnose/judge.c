/* From measurements to a verdict. docs/verdicts.md tells the same story in prose. */
#include "diagnose/steps.h"

#include "base/text.h"

#include <math.h>

static enum verdict doubt(struct finding *finding, enum topic topic, const char *reason)
{
    finding->loading = !finding_feed(finding, topic);
    finding->doubt = reason;
    return VERDICT_UNKNOWN;
}

/* True if nearly all the refusals are of one class of request, while the rest are served. */
static bool confined_to(const struct finding *finding, struct slice split, enum label label,
                        const char *value)
{
    struct span span = finding_recent_in(finding, split);
    struct tally all = {.requests = slice_sum(split, (struct match){0}, span),
                        .refused =
                            slice_sum(split, (struct match){.outcomes = OUTCOME_REFUSED}, span)};
    struct tally rest = {
        .requests = all.requests - slice_sum(split, (struct match){0, label, value}, span),
        .refused =
            all.refused - slice_sum(split, (struct match){OUTCOME_REFUSED, label, value}, span)};
    if (!(all.refused > 0) || rest.refused > (1 - finding->thresholds->confined) * all.refused)
        return false;
    if (rest.requests >= finding->thresholds->too_few)
        return tally_ratio(rest) <= finding->thresholds->healthy_ratio;
    /* With no other traffic to spare, only a cap that bites before the partitions do is a design.
     */
    return label == LABEL_BUCKET && finding->heat.known &&
           finding->heat.hottest < finding->thresholds->full;
}

static enum confinement find_confinement(struct finding *finding)
{
    const struct account_details *details = account_details(finding->account);
    if ((!details || details->priority) &&
        confined_to(finding, finding_fresh_slice(finding, TOPIC_OPERATIONS), LABEL_PRIORITY, "Low"))
        return CONFINED_TO_LOW_PRIORITY;
    struct slice buckets = finding_fresh_slice(finding, TOPIC_BUCKETS);
    FOR_EACH (series, buckets) {
        const char *bucket = series->labels[LABEL_BUCKET];
        if (strtol(bucket, NULL, 10) < 1 || !confined_to(finding, buckets, LABEL_BUCKET, bucket))
            continue;
        finding->bucket = bucket;
        return CONFINED_TO_BUCKET;
    }
    return CONFINED_NOT;
}

static bool singled_out(const struct finding *finding)
{
    const struct heat *heat = &finding->heat;
    const struct thresholds *limits = finding->thresholds;
    if (!heat->full || !(heat->others < limits->room))
        return false;
    if (heat->split_spared_full || heat->others < limits->clear_room)
        return true;
    /* With a narrow gap, the full ones must be refusing more than a healthy partition would, and
     * not merely be first over the line in a burst or an overload. */
    return tally_ratio(finding->now) / heat->full_share > limits->healthy_ratio &&
           !(heat->mean_use < limits->low_use) && !(heat->mean_use >= limits->room);
}

static enum verdict judge_serverless(const struct finding *finding)
{
    /* A container that spends less in a minute than it may in a second never met its ceiling. */
    double busiest =
        slice_max(finding_fresh_slice(finding, TOPIC_RU), (struct match){0}, finding->recent);
    return busiest < SERVERLESS_PARTITION_RU ? VERDICT_NOT_RU : VERDICT_SERVERLESS_LIMIT;
}

static enum verdict judge_refusals(struct finding *finding)
{
    const struct thresholds *limits = finding->thresholds;
    bool tolerable = tally_ratio(finding->now) <= limits->healthy_ratio;
    finding->confinement = find_confinement(finding);
    if (finding->confinement)
        return VERDICT_BY_DESIGN;
    if (finding->pool.kind == POOL_SERVERLESS)
        return tolerable ? VERDICT_HEALTHY : judge_serverless(finding);
    if (!finding->heat.known)
        return doubt(finding, TOPIC_HEAT, "partition heat is missing");
    if (singled_out(finding))
        return finding->heat.split_spared_full ? VERDICT_UNEVEN_SPLIT : VERDICT_HOT_PARTITION;
    if (tolerable)
        return VERDICT_HEALTHY;
    if (finding->heat.hottest < limits->room)
        return VERDICT_NOT_RU;
    if (isnan(finding->pool.limit))
        return doubt(finding, TOPIC_LIMITS, "partitions are full, but the limit is missing");
    if (isnan(finding->heat.mean_use))
        return doubt(finding, TOPIC_RU, "partitions are full, but RU spent is missing");
    if (finding->heat.mean_use < limits->low_use)
        return VERDICT_BURSTY;
    return finding->pool.autoscale ? VERDICT_AUTOSCALE_MAX : VERDICT_SATURATED;
}

/* No requests may mean no data: from the wrong API's metric, or while Azure Monitor lags. */
static enum verdict judge_silence(struct finding *finding)
{
    struct slice account = slice_all(finding_slice(finding, TOPIC_REQUESTS).set);
    bool gap = finding->usual_rate >= finding->thresholds->busy_rate &&
               isnan(slice_sum(account, (struct match){0}, finding->recent));
    bool contradicted = finding->ru_per_second > 0 && finding->peak >= finding->thresholds->full;
    if (account_details(finding->account) && !gap && !contradicted)
        return VERDICT_IDLE;
    finding->now = (struct tally){NAN, NAN, NAN};
    if (finding->total.requests == 0)
        finding->total = finding->now;
    return doubt(finding, TOPIC_REQUESTS, "Azure has no request counts for the last five minutes");
}

static enum verdict judge_container(struct finding *finding)
{
    enum verdict verdict = finding->now.requests == 0 ? judge_silence(finding)
                           : finding_refuses(finding) ? judge_refusals(finding)
                                                      : VERDICT_HEALTHY;
    /* MongoDB's refusals are in a metric of their own, so calm in NoSQL's proves nothing. */
    bool calm =
        verdict == VERDICT_HEALTHY || finding->now.requests == 0 || isnan(finding->now.requests);
    return calm && !account_details(finding->account)
               ? doubt(finding, TOPIC_DETAILS, "the account's API is not known")
               : verdict;
}

void judge(struct finding *finding)
{
    if (finding->database)
        finding->verdict = judge_container(finding);
    else
        finding->verdict = finding_refuses(finding) ? VERDICT_THROTTLED : VERDICT_HEALTHY;
}

/* Of a whole pool, the part that a member is to blame for is its RU. Of one hot partition it is
 * its ratio: traffic that is spread out loses little there, and traffic aimed at it loses much. */
static double blame(const struct finding *member, bool skewed)
{
    if (member->pool.kind != POOL_SHARED)
        return 0;
    return fmax(skewed ? (finding_refuses(member) ? tally_ratio(member->now) : 0)
                       : member->ru_per_second,
                0);
}

void judge_neighbours(struct finding *findings, size_t count)
{
    struct finding *spender = findings, *end = findings + count;
    const struct thresholds *limits = findings->thresholds;
    bool skewed = false;
    double all = 0, of_large_spenders = 0;
    for (struct finding *member = findings; member < end; member++)
        skewed = skewed ||
                 (member->pool.kind == POOL_SHARED && member->verdict == VERDICT_HOT_PARTITION);
    for (struct finding *member = findings; member < end; member++) {
        all += blame(member, skewed);
        if (blame(member, skewed) > blame(spender, skewed))
            spender = member;
    }
    for (struct finding *member = findings; member < end; member++)
        of_large_spenders +=
            blame(member, skewed) >= limits->much * all ? blame(member, skewed) : 0;
    if (!(all > 0) || (!skewed && of_large_spenders < limits->most * all))
        return;

    /* On two partitions the ratios differ by only twice, less noise. */
    double margin = skewed ? sqrt(limits->surge_factor) : limits->surge_factor;
    for (struct finding *victim = findings; victim < end; victim++) {
        if (victim->pool.kind != POOL_SHARED || !finding_lacks_ru(victim) || victim == spender ||
            blame(victim, skewed) * margin > blame(spender, skewed))
            continue;
        if (!finding_lacks_ru(spender)) {
            spender->verdict = victim->verdict;
            spender->onset = victim->onset;
            spender->flags[FLAG_RISING] = false;
        }
        victim->verdict = VERDICT_NOISY_NEIGHBOUR;
        victim->neighbour = spender->container;
        victim->neighbour_share = skewed ? NAN : blame(spender, skewed) / all;
    }
}
