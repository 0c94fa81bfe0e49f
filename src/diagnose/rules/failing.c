/* Requests end in a time-out, a 5xx or a newly risen 401 or 403, and throttling does not explain
 * it. */
#include "diagnose/signs.h"
#include "measure/lookup.h"
#include "measure/traffic.h"

static bool test(const struct facts *facts)
{
    return traffic_is_notable(facts, tally_ended(facts->traffic.faults), signs_failures(facts),
                              facts->thresholds->healthy_ratio);
}

/* Under server-side retry, time-outs are an outage only once partitions are seen to have room. */
static bool pending(const struct facts *facts)
{
    return facts->when.live && is_positive(facts->traffic.faults.timeouts) &&
           account_retries_on_server(facts->account) && !lookup_feed(facts, TOPIC_PEAK);
}

/* Only writes are denied, and not all of them: a firewall or a missing role would not be so choosy.
 */
static bool looks_like_a_full_key(const struct facts *facts)
{
    struct slice operations = lookup_slice(facts, TOPIC_OPERATIONS);
    struct span span = lookup_arrived(facts, operations);
    double denied = 0, denied_writes = 0, served_writes = 0;
    FOR_EACH (series, operations) {
        struct slice one = slice_one(operations, series);
        double its_denied = or_zero(slice_sum(one, (struct match){0, LABEL_STATUS, "403"}, span));
        denied += its_denied;
        if (!api_operation_writes(series->labels[LABEL_OPERATION]))
            continue;
        denied_writes += its_denied;
        served_writes += or_zero(slice_sum(one, (struct match){OUTCOME_SERVED}, span));
    }
    return is_positive(served_writes) && denied_writes > facts->thresholds->confined * denied;
}

static void headline(const struct finding *finding, struct text *out)
{
    const struct facts *facts = finding->facts;
    bool denied =
        signs_of_denial(facts) && 2 * facts->traffic.faults.forbidden > signs_failures(facts);
    text_add(out, "status ");
    signs_add_statuses(out, facts,
                       OUTCOME_ERROR | (signs_of_hidden_retries(facts) ? 0 : OUTCOME_TIMED_OUT) |
                           (signs_of_denial(facts) ? OUTCOME_FORBIDDEN : 0));
    text_add(out, !denied                        ? " from the service"
                  : looks_like_a_full_key(facts) ? " on some writes, likely a key at 20 GB"
                                                 : ", access denied");
}

static void evidence(const struct finding *finding, struct testimony *out)
{
    const struct facts *facts = finding->facts;
    struct statuses statuses =
        spend_statuses(facts, TOPIC_REQUESTS, OUTCOME_ANY_ERROR | OUTCOME_FORBIDDEN);
    FOR_EACH (status, statuses)
        notes_add(&out->evidence, "%s attempts ended in status %s.",
                  format_count(status->amount).text, status->code);
    if (facts->traffic.faults_from < facts->when.recent.start)
        notes_add(&out->evidence, "Requests are rare, so the last %s are judged: %s of %s failed.",
                  format_duration(facts->when.recent.end - facts->traffic.faults_from).text,
                  format_count(signs_failures(facts)).text,
                  format_count(tally_ended(facts->traffic.faults).requests).text);
    if (signs_of_denial(facts))
        notes_add(&out->evidence, "Usually %s of requests are denied.",
                  format_percent(facts->usual.forbidden.usual).text);
    if (!signs_of_pressure(facts) && facts->traffic.peak < facts->thresholds->full)
        notes_add(&out->ruled_out, "Throttling: the busiest partition reaches %s.",
                  format_percent(facts->traffic.peak).text);
}

static void counsel(const struct finding *finding, struct notes *out)
{
    const struct facts *facts = finding->facts;
    bool denied = signs_of_denial(facts);
    if (denied &&
        same_text(spend_statuses(facts, TOPIC_REQUESTS, OUTCOME_FORBIDDEN).items->code, "401"))
        notes_add(out, "A 401 is a bad credential. Look for an account key that was regenerated, "
                       "key access that was turned off, or a token that has expired.");
    else if (denied)
        notes_add(
            out, "Paste a client's 403 into `top429 explain`. Substatus 1014 is a key at its 20 GB "
                 "limit: delete or move that key's items, or ask support to lift the limit "
                 "while you re-key. Otherwise look for a change of firewall, role or write "
                 "region.");
    if (!denied || signs_failures(facts) > facts->traffic.faults.forbidden)
        notes_add(out,
                  "Check Azure Service Health and any recent release. Open a support ticket if "
                  "it lasts.%s",
                  account_regions(facts->account) > 1
                      ? " If only one region fails, take it off the clients' preferred regions."
                      : "");
}

const struct rule rule_failing = {
    "failing",
    "FAILING",
    RULE_INDEPENDENT,
    SEVERITY_CRITICAL,
    RULE_OF(CONTAINER) | RULE_OF(UNNAMED),
    .harm = HARM_ERRORS,
    .beyond_ru = true,
    .test = test,
    .headline = headline,
    .pending = pending,
    .evidence = evidence,
    .counsel = counsel,
    .remedies = REMEDIES_OF_STORAGE,
};
