#include "tell/gauge.h"

#include "diagnose/signs.h"
#include "measure/lookup.h"

static struct gauge gauge_unknown(void)
{
    return (struct gauge){GAUGE_UNKNOWN, {"?"}, "not known", TALLY_UNKNOWN};
}

static struct gauge of_latency(const struct facts *facts)
{
    enum { MS_IN_A_SECOND = 1000 };
    double ms = facts->usual.latency.now;
    bool seconds = ms >= MS_IN_A_SECOND;
    return (struct gauge){GAUGE_LATENCY, format_compact(seconds ? ms / MS_IN_A_SECOND : ms),
                          seconds ? "s latency" : "ms latency", facts->traffic.now};
}

static struct gauge of_traffic(const struct facts *facts)
{
    const struct comparison *rate = &facts->usual.rate;
    return (struct gauge){GAUGE_TRAFFIC, format_percent(1 - rate->now / rate->usual),
                          "fewer requests", facts->traffic.now};
}

static struct gauge of_errors(const struct facts *facts)
{
    return (struct gauge){GAUGE_ERRORS, format_percent(signs_error_share(facts)), "fail",
                          facts->traffic.now,
                          spend_statuses(facts, lookup_counts(facts), signs_error_outcomes(facts))};
}

/* Where the finished minutes refuse nothing, the finding rests on something else. */
static struct gauge of_refusals(const struct finding *finding)
{
    const struct facts *facts = finding->facts;
    const struct traffic *traffic = &facts->traffic;
    struct tally tally = is_positive(traffic->now.requests) ? traffic->now : traffic->pressure;
    const char *unit = "refused";
    if (finding->rule->kind == RULE_FLAG &&
        tally_ratio(traffic->worst_filling) > or_zero(tally_ratio(tally))) {
        tally = traffic->worst_filling;
        unit = "refused just now";
    } else if (signs_of_hidden_retries(facts) && tally.timeouts > tally.refused) {
        return of_errors(facts);
    } else if (!is_positive(tally.refused) && is_positive(traffic->pressure.refused)) {
        tally = traffic->pressure;
        unit = facts->neighbours.drains ? "refused next door" : unit;
    }
    if (is_positive(tally.refused))
        return (struct gauge){GAUGE_REFUSED, format_percent(tally_ratio(tally)), unit, tally};
    return signs_of_slowness(facts) ? of_latency(facts) : gauge_unknown();
}

struct gauge gauge_of(const struct finding *finding)
{
    const struct rule *rule = finding->rule;
    if (finding->facts->when.stale)
        return gauge_unknown();
    switch (rule->yardstick) {
    case YARDSTICK_LATENCY: return of_latency(finding->facts);
    case YARDSTICK_TRAFFIC: return of_traffic(finding->facts);
    case YARDSTICK_REJECTIONS:
    case YARDSTICK_HARM: break;
    }
    return rule->harm == HARM_ERRORS ? of_errors(finding->facts) : of_refusals(finding);
}

void gauge_add_caption(struct text *out, const struct gauge *gauge)
{
    text_add(out, gauge->unit);
    FOR_EACH (status, gauge->statuses)
        text_printf(out, "%s%s", status == gauge->statuses.items ? " with " : ", ", status->code);
}

void gauge_add(struct text *out, const struct gauge *gauge)
{
    if (gauge->kind != GAUGE_UNKNOWN)
        text_printf(out, "%s ", gauge->figure.text);
    gauge_add_caption(out, gauge);
}
