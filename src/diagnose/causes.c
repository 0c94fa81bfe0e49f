/* What spends the budget. */
#include "diagnose/steps.h"

#include "base/text.h"
#include "diagnose/log_view.h"

#include <math.h>

static double write_ru(struct slice spend, struct span span)
{
    double sum = 0;
    FOR_EACH (series, spend)
        if (operation_writes(series->labels[LABEL_OPERATION]))
            sum += fmax(0, slice_sum((struct slice){spend.set, series, 1},
                                     (struct match){.outcomes = OUTCOME_SERVED}, span));
    return sum / (double)(span.end - span.start);
}

static void weigh_operations(struct finding *finding)
{
    const struct thresholds *limits = finding->thresholds;
    struct slice spend = finding_worst_region(finding, finding_fresh_slice(finding, TOPIC_SPEND));
    struct span recent = finding_troubled_in(finding, spend);
    double total =
        slice_sum(spend, (struct match){.outcomes = OUTCOME_ANY & ~OUTCOME_REFUSED}, recent);
    if (!(total > 0))
        return;
    double writes = write_ru(spend, recent);
    finding->write_share = writes * (double)(recent.end - recent.start) / total;
    finding->failed_share =
        slice_sum(spend, (struct match){.outcomes = OUTCOME_FAILED}, recent) / total;

    struct slice earlier = finding_spend_at_onset(finding);
    if (earlier.set && !finding->onset.earlier && finding->onset.start > earlier.set->start)
        finding->write_growth =
            writes / write_ru(earlier, (struct span){earlier.set->start, finding->onset.start});
    finding->causes[CAUSE_BULK_WRITES] =
        finding->write_share >= limits->most && finding->write_growth >= limits->surge_factor;
    finding->causes[CAUSE_FAILED_REQUESTS] = finding->failed_share >= limits->much;
}

static bool spares_a_region(const struct finding *finding)
{
    const struct account_details *details = account_details(finding->account);
    struct slice operations = finding_fresh_slice(finding, TOPIC_OPERATIONS);
    struct span recent = finding_recent_in(finding, operations);
    double all = slice_sum(operations, (struct match){.outcomes = OUTCOME_REFUSED}, recent);
    const char *region = "";
    int seen = 0, affected = 0;
    FOR_EACH (series, operations) {
        if (same_region(region, series->labels[LABEL_REGION]))
            continue;
        region = series->labels[LABEL_REGION];
        struct tally here = {
            .requests = slice_sum(operations, (struct match){0, LABEL_REGION, region}, recent),
            .refused = slice_sum(operations, (struct match){OUTCOME_REFUSED, LABEL_REGION, region},
                                 recent)};
        seen++;
        affected += here.refused >= finding->thresholds->too_few &&
                    (tally_ratio(here) > finding->thresholds->healthy_ratio ||
                     here.refused >= finding->thresholds->much * all);
    }
    return affected && affected < fmax(seen, details ? details->regions : 0);
}

static void weigh_logs(struct finding *finding)
{
    struct records keys = log_evidence(finding, TOPIC_KEYS),
                   shapes = log_evidence(finding, TOPIC_SHAPES);
    /* In a shared pool the logs cover this container alone, so a victim's keys prove nothing. */
    if (finding->verdict == VERDICT_NOISY_NEIGHBOUR)
        return;
    FOR_EACH_RECORD (const struct key_row, row, keys) {
        if (key_is_hot(finding, row) &&
            (!finding->hot_key_count++ || row->ru > finding->hot_key->ru))
            finding->hot_key = row;
    }
    FOR_EACH_RECORD (const struct shape_row, row, shapes)
        if (row->text && row->query &&
            (!finding->top_shape ||
             row->spending.ru_lately > finding->top_shape->spending.ru_lately))
            finding->top_shape = row;
    if (finding->top_shape)
        finding->top_shape_share = spending_share(&finding->top_shape->spending, shapes, true);
    finding->causes[CAUSE_HOT_KEY] = finding->hot_key;
    finding->causes[CAUSE_EXPENSIVE_QUERY] = finding->top_shape_share >= finding->thresholds->most;
}

void find_causes(struct finding *finding)
{
    finding->write_share = finding->write_growth = finding->failed_share =
        finding->top_shape_share = NAN;
    if (verdicts[finding->verdict].severity != SEVERITY_CRITICAL)
        return;
    finding->causes[CAUSE_ONE_REGION] = spares_a_region(finding);
    if (!finding_lacks_ru(finding))
        return;
    finding->pool.limit_before = pool_limit_before_onset(finding);
    finding->causes[CAUSE_THROUGHPUT_LOWERED] = finding->pool.limit < finding->pool.limit_before;
    if (finding->verdict != VERDICT_NOISY_NEIGHBOUR)
        weigh_operations(finding);
    weigh_logs(finding);
}
