#include "diagnose/judgement.h"

#include "diagnose/signs.h"
#include "measure/demand_measure.h"
#include "measure/measure.h"
#include "measure/seconds.h"

#include <stdlib.h>

/* In fewer coarse points than this, none need lie wholly inside an episode. */
enum { POINTS_WITH_AN_INSIDE = 3 };

size_t judgement_region_count(const struct judgement *judgement)
{
    return MAX(judgement->facts.count - 1, 1);
}

/* A stale or unread count shows nothing about the present, so it gets no verdict but `unknown`. */
static bool holds(const struct rule *rule, const struct facts *facts)
{
    if (rule == &rule_unknown)
        return true;
    return rule->subjects & 1U << facts->subject.kind && !facts->when.stale &&
           !isnan(facts->traffic.now.requests) && (rule->kind != RULE_FLAG || facts->when.newest) &&
           rule->test(facts);
}

static bool spares_a_region(const struct judgement *judgement)
{
    size_t troubled = 0, regions = judgement_region_count(judgement);
    for (size_t i = 0; i < regions; i++) {
        const struct facts *facts = &judgement->facts.items[i];
        troubled += signs_of_overload(facts) || signs_of_skew(facts);
    }
    return troubled &&
           (double)troubled < fmax((double)regions, account_regions(judgement->whole->account));
}

static void apply_rules(struct judgement *judgement, const struct facts *facts, bool of_whole)
{
    bool answered = false;
    for (const struct rule *const *next = rules; *next; next++) {
        const struct rule *rule = *next;
        if (rule->of_whole != of_whole || (rule->kind == RULE_RANKED && answered) ||
            !holds(rule, facts))
            continue;
        answered = answered || rule->kind == RULE_RANKED;
        *ARRAY_ADD(judgement->findings) =
            (struct finding){.rule = rule,
                             .facts = facts,
                             .onset = rule->harm == HARM_ERRORS ? facts->error_onset : facts->onset,
                             .severity = rule->weigh ? rule->weigh(facts) : rule->severity,
                             .pending = rule->pending && rule->pending(facts),
                             .causes = causes_find(rule, facts,
                                                   rule->harm == HARM_REFUSALS &&
                                                       rule->severity == SEVERITY_CRITICAL &&
                                                       spares_a_region(judgement))};
    }
}

static int rank_of(const struct rule *rule)
{
    int rank = 0;
    while (rules[rank] != rule)
        rank++;
    return rank;
}

static double harm_of(const struct finding *finding)
{
    return finding->rule->kind == RULE_FLAG
               ? 0
               : or_zero(onset_harmed(finding->facts, finding->facts->traffic.now,
                                      finding->rule->harm));
}

static int worst_first(const void *left, const void *right)
{
    const struct finding *a = left, *b = right;
    int order = COMPARE(b->severity, a->severity);
    if (!order)
        order = COMPARE(harm_of(b), harm_of(a));
    if (!order)
        order = COMPARE(rank_of(a->rule), rank_of(b->rule));
    if (!order)
        order = COMPARE(or_zero(b->facts->traffic.now.requests),
                        or_zero(a->facts->traffic.now.requests));
    return order ? order : COMPARE(a->facts, b->facts);
}

struct judgement judgement_make(const struct account *account, const struct thresholds *thresholds,
                                const struct vantage *when, struct subject subject)
{
    struct judgement judgement = {.subject = subject};
    region_list regions = measure_regions(account, when, subject);
    if (regions.count > 1)
        *ARRAY_ADD(regions) = NULL;
    judgement.facts.items = xcalloc(regions.count, sizeof *judgement.facts.items);
    FOR_EACH (region, regions) {
        subject.region = *region;
        judgement.facts.items[judgement.facts.count++] =
            measure(account, thresholds, when, subject);
    }
    free(regions.items);
    judgement.whole = &judgement.facts.items[judgement.facts.count - 1];
    for (size_t i = 0; i < judgement_region_count(&judgement); i++)
        apply_rules(&judgement, &judgement.facts.items[i], false);
    apply_rules(&judgement, judgement.whole, true);

    ARRAY_SORT(judgement.findings, worst_first);
    FOR_EACH (finding, judgement.findings) {
        judgement.severity = MAX(judgement.severity, finding->severity);
        if (!judgement.verdict && finding->rule->kind != RULE_FLAG)
            judgement.verdict = finding;
        if (!judgement.worst && finding->rule->kind != RULE_FLAG && !finding->rule->of_whole)
            judgement.worst = finding->facts;
    }
    return judgement;
}

static struct judgement judgement_over(const struct facts *present, struct span span, time_t grain)
{
    struct vantage then = vantage_over(&present->when, span, grain);
    return judgement_make(present->account, present->thresholds, &then, present->subject);
}

struct judgement judgement_during(const struct facts *present, const struct run *run)
{
    time_t grain = run_grain(run);
    /* Five minutes around the worst one, inside the run as far as that is possible. */
    time_t end = grain > MINUTE ? run->worst.end
                                : MIN(run->span.end, MAX(run->worst.end, run->span.start + RECENT));
    struct span span = {end - MAX(RECENT, grain), end};
    struct judgement judgement = judgement_over(present, span, grain);
    if (!severity_is_calm(judgement.verdict->severity) || span.start >= run->span.start)
        return judgement;
    /* The calm before a short run outweighs it. */
    judgement_free(&judgement);
    return judgement_over(present, (struct span){run->span.start, end}, grain);
}

/* Of a run that is over, from whatever has been read about its time. */
static const struct rule *verdict_on_run(const struct facts *present, const struct run *run)
{
    time_t grain = run_grain(run);
    struct judgement judgement = judgement_during(present, run);
    const struct finding *verdict = judgement.verdict;
    /* Calm minutes in the same coarse point make a short overload look like bursts. */
    bool diluted = grain > MINUTE &&
                   run->span.end - run->span.start < POINTS_WITH_AN_INSIDE * grain &&
                   verdict->rule->lacks_ru && !verdict->rule->lopsided &&
                   verdict->facts->heat.mean_use < present->thresholds->low_use;
    const struct rule *rule =
        diluted || severity_is_calm(verdict->severity) ? &rule_unknown : verdict->rule;
    judgement_free(&judgement);
    return rule;
}

static void add_episodes(struct judgement *judgement)
{
    const struct facts *whole = judgement->whole;
    bool troubled = !severity_is_calm(judgement->verdict->severity);
    run_list runs =
        runs_find(whole, troubled ? whole->onset.least_share : whole->thresholds->healthy_ratio);
    FOR_EACH (run, runs) {
        /* One that the verdict has cleared is over, however few calm minutes there have been. */
        run->lasts = run->lasts && troubled;
        *ARRAY_ADD(judgement->episodes) = (struct episode){
            *run, run->lasts ? judgement->verdict->rule : verdict_on_run(whole, run)};
    }
    free(runs.items);
}

static void add_estimates(struct judgement *judgement)
{
    const struct facts *worst = judgement->worst, *regions = judgement->facts.items;
    size_t count = judgement_region_count(judgement);
    bool container = judgement->subject.kind == SUBJECT_CONTAINER;
    struct streams streams = container ? streams_read(worst) : (struct streams){0};
    if (streams.count)
        judgement->bursts = seconds_bursts(worst, streams);
    if (signs_of_overload(judgement->whole) && streams_are_outgrown(streams, judgement->whole))
        streams.count = 0;
    judgement->impact = impact_measure(judgement->whole, regions, count, streams);
    /* Where something else refuses, no figure of RU/s says what would happen. */
    if (container && !worst->when.stale &&
        (judgement_lacks_ru(judgement) || !signs_of_overload(worst)))
        judgement->demand = demand_measure(worst, regions, count, streams,
                                           judgement_has_cause(judgement, CAUSE_HOT_KEY));
    free(streams.items);
}

bool judgement_was_harmed(const struct judgement *judgement)
{
    const struct facts *whole = judgement->whole;
    return is_positive(whole->traffic.total.refused) ||
           whole->traffic.total.errors >= whole->thresholds->too_few;
}

void judgement_add_detail(struct judgement *judgement)
{
    if (judgement->subject.kind == SUBJECT_CONTAINER) {
        judgement->partitions = partitions_measure(judgement->worst);
        judgement->events = events_find(judgement->worst, judgement->partitions);
    }
    if (!severity_is_calm(judgement->severity) || judgement_was_harmed(judgement))
        add_episodes(judgement);
    add_estimates(judgement);
}

void judgement_free(struct judgement *judgement)
{
    free(judgement->facts.items);
    free(judgement->findings.items);
    free(judgement->partitions.items);
    free(judgement->events.items);
    free(judgement->episodes.items);
    impact_free(&judgement->impact);
    demand_free(&judgement->demand);
}

const struct finding *judgement_lead(const struct judgement *judgement)
{
    bool outranked =
        judgement->severity >= SEVERITY_WARNING && judgement->verdict->severity < SEVERITY_WARNING;
    return outranked ? judgement->findings.items : judgement->verdict;
}

const struct finding *judgement_finding(const struct judgement *judgement, const struct rule *rule)
{
    FOR_EACH (finding, judgement->findings)
        if (finding->rule == rule)
            return finding;
    return NULL;
}

const struct finding *judgement_in_region(const struct judgement *judgement,
                                          const struct facts *region)
{
    FOR_EACH (finding, judgement->findings)
        if (finding->facts == region && finding->rule->kind != RULE_FLAG)
            return finding;
    return judgement->verdict;
}

bool judgement_has_flag(const struct judgement *judgement)
{
    FOR_EACH (finding, judgement->findings)
        if (finding->rule->kind == RULE_FLAG)
            return true;
    return false;
}

bool judgement_implies(const struct judgement *judgement, const struct rule *rule)
{
    return rule->kind == RULE_FLAG && rule->harm == HARM_ERRORS &&
           rule->yardstick == YARDSTICK_HARM && judgement->verdict->rule->harm == HARM_ERRORS;
}

bool judgement_has_cause(const struct judgement *judgement, enum cause cause)
{
    FOR_EACH (finding, judgement->findings)
        if (finding->causes.present[cause])
            return true;
    return false;
}

double judgement_bad_attempts(struct tally tally)
{
    return or_zero(tally.refused + tally.errors + tally.forbidden);
}

/* The low end only rises when logs come, so reading one container's cannot put another ahead. */
double judgement_harm(const struct judgement *judgement)
{
    const struct impact *impact = &judgement->impact;
    return judgement_bad_attempts(judgement->whole->traffic.now) +
           or_zero(SDK_TRIES_BY_DEFAULT * impact->failed.low * impact->operations.low * RECENT);
}

bool judgement_lacks_ru(const struct judgement *judgement)
{
    FOR_EACH (finding, judgement->findings)
        if (finding->rule->lacks_ru)
            return true;
    return false;
}

bool judgement_is_under_pressure(const struct judgement *judgement)
{
    FOR_EACH (facts, judgement->facts)
        if (signs_of_pressure(facts))
            return true;
    return false;
}

struct onset judgement_incident(const struct judgement *judgement)
{
    if (!severity_is_calm(judgement->verdict->severity))
        return judgement->verdict->onset;
    const struct facts *whole = judgement->whole;
    struct onset refusals = whole->onset, errors = whole->error_onset;
    return refusals.end ? refusals : errors.end ? errors : (struct onset){0};
}
