#include "diagnose/signs.h"

#include "measure/heat.h"
#include "measure/lookup.h"
#include "measure/spend.h"
#include "measure/usual.h"

bool signs_of_slowness(const struct facts *facts)
{
    const struct comparison *latency = &facts->usual.latency;
    return latency->unusual && latency->now >= facts->thresholds->slow_factor * latency->usual;
}

bool signs_of_hidden_retries(const struct facts *facts)
{
    const struct thresholds *limits = facts->thresholds;
    struct tally now = facts->traffic.now;
    bool full = facts->heat.known ? facts->heat.full > 0 : facts->traffic.peak >= limits->full;
    return account_retries_on_server(facts->account) && full &&
           (traffic_is_notable(facts, now, now.timeouts, limits->error_share) ||
            signs_of_slowness(facts) ||
            (facts->usual.latency.unusual &&
             facts->traffic.ru_per_second >= limits->full * facts->pool.limit));
}

bool signs_of_errors(const struct facts *facts)
{
    struct tally ended = tally_ended(facts->traffic.faults);
    return traffic_is_notable(facts, ended, ended.errors, facts->thresholds->error_share);
}

unsigned signs_error_outcomes(const struct facts *facts)
{
    return OUTCOME_ANY_ERROR | OUTCOME_FORBIDDEN | facts->usual.blamed_outcomes;
}

double signs_error_share(const struct facts *facts)
{
    struct tally now = facts->traffic.now;
    return tally_share(now, now.errors + fmax(now.forbidden, usual_blamed_requests(facts)));
}

bool signs_of_denial(const struct facts *facts)
{
    const struct comparison *share = &facts->usual.forbidden;
    return share->unusual && share->now >= facts->thresholds->surge_factor * share->usual;
}

/* Under server-side retry, a time-out is how throttling ends. */
double signs_failures(const struct facts *facts)
{
    struct tally faults = facts->traffic.faults;
    return faults.errors - (signs_of_hidden_retries(facts) ? faults.timeouts : 0) +
           (signs_of_denial(facts) ? faults.forbidden : 0);
}

bool signs_of_pressure(const struct facts *facts)
{
    return facts->traffic.refusing || signs_of_hidden_retries(facts);
}

bool signs_of_overload(const struct facts *facts)
{
    return (facts->traffic.refusing &&
            tally_ratio(facts->traffic.pressure) > facts->thresholds->healthy_ratio) ||
           signs_of_hidden_retries(facts);
}

bool signs_of_skew(const struct facts *facts)
{
    if (!signs_of_pressure(facts))
        return false;
    /* Where every partition touches 100%, only the logs show that one never leaves it. */
    return heat_is_lopsided(facts) ||
           (signs_of_shortage(facts) && facts->heat.active > 1 &&
            facts->heat.mean_use < facts->thresholds->low_use &&
            keys_busiest_partition_use(facts) >= facts->thresholds->room);
}

bool signs_of_shortage(const struct facts *facts)
{
    const struct thresholds *limits = facts->thresholds;
    /* Large requests leave a remainder unspent, but then they do so in every second. */
    double reached = facts->heat.mean_use < limits->clear_room ? limits->full : limits->room;
    return signs_of_overload(facts) && facts->heat.hottest >= reached;
}

bool signs_of_saturation(const struct facts *facts)
{
    return signs_of_shortage(facts) && facts->heat.mean_use >= facts->thresholds->low_use;
}

bool signs_of_calm_can_be_trusted(const struct facts *facts)
{
    const struct traffic *traffic = &facts->traffic;
    bool contradicted = traffic->now.requests == 0 && is_positive(traffic->ru_per_second) &&
                        traffic->peak >= facts->thresholds->full;
    return facts->subject.kind == SUBJECT_METADATA ||
           (account_details(facts->account) && !contradicted);
}

void signs_add_full_ranges(struct text *out, const struct heat *heat)
{
    int named = 0;
    text_add(out, heat->full == 1 ? "range" : "ranges");
    for (; named < RANGES_NAMED && heat->full_ranges[named]; named++)
        text_printf(out, "%s %s", named ? "," : "", heat->full_ranges[named]);
    if (heat->full > named)
        text_printf(out, " and %d more", heat->full - named);
}

void signs_add_statuses(struct text *out, const struct facts *facts, unsigned outcomes)
{
    struct statuses statuses = spend_statuses(facts, lookup_counts(facts), outcomes);
    FOR_EACH (status, statuses)
        text_printf(out, "%s%s", status == statuses.items ? "" : ", ", status->code);
}

void signs_tell_of_skew(const struct finding *finding, struct testimony *out)
{
    const struct facts *facts = finding->facts;
    if (!signs_of_overload(facts))
        notes_add(&out->evidence,
                  "The container's ratio looks healthy only because the cool partitions dilute it. "
                  "Metrics have no 429 count per partition.");
    if (!facts->heat.late && facts->heat.with_room &&
        facts->heat.mean_use < facts->thresholds->low_use)
        notes_add(&out->ruled_out, "Too little RU/s overall: %d of %d partitions have room.",
                  facts->heat.with_room, facts->heat.active);
}

void signs_tell_of_saturation(const struct finding *finding, struct testimony *out)
{
    const struct facts *facts = finding->facts;
    if (signs_of_hidden_retries(facts))
        notes_add(
            &out->evidence,
            "Server-side retry is on, so a request over the budget waits instead of being refused: "
            "latency is %s ms, and %s time out.",
            format_rate(facts->traffic.latency_ms).text,
            format_percent(tally_share(facts->traffic.now, facts->traffic.now.timeouts)).text);
    if (facts->heat.late)
        return;
    /* With every partition at 100%, heat cannot show that one is asked for far more. */
    if (facts->heat.active == 1)
        notes_add(&out->ruled_out, "A hot partition: there is only one.");
    else if (!finding->causes.present[CAUSE_HOT_KEY] && !facts->heat.with_room)
        notes_add(&out->ruled_out, "A hot partition as the whole story: none has room to spare.");
    if (facts->heat.mean_use >= facts->thresholds->room)
        notes_add(&out->ruled_out, "Short bursts: the mean is high too.");
}

void signs_add_limit_in_use(const struct finding *finding, struct text *out)
{
    const struct facts *facts = finding->facts;
    text_printf(out, "%s of %s RU/s in use",
                facts->heat.mean_use < facts->thresholds->room
                    ? format_percent(facts->heat.mean_use).text
                    : "all",
                format_count(facts->pool.limit_judged).text);
}
