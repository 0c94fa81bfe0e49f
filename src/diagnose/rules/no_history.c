/* Something has plainly changed, and the history that would say if that is usual is missing. */
#include "diagnose/finding.h"
#include "measure/lookup.h"

/* The history that is wanting; TOPIC_COUNT if none is. */
static enum topic wanting(const struct usual *usual)
{
    return usual->rate.unanswered        ? TOPIC_TRAFFIC
           : usual->latency.unanswered   ? TOPIC_LATENCY
           : usual->forbidden.unanswered ? TOPIC_REQUESTS
           : usual->rejected.unanswered  ? TOPIC_STATUSES
                                         : TOPIC_COUNT;
}

static bool test(const struct facts *facts)
{
    return wanting(&facts->usual) != TOPIC_COUNT;
}

static bool pending(const struct facts *facts)
{
    return facts->when.live &&
           !lookup_feed_over(facts, wanting(&facts->usual), facts->when.recent, HISTORY_GRAIN);
}

static void headline(const struct finding *finding, struct text *out)
{
    const struct facts *facts = finding->facts;
    const struct usual *usual = &facts->usual;
    if (usual->rate.unanswered)
        text_printf(out, "requests are down to %s/s", format_rate(usual->rate.now).text);
    else if (usual->latency.unanswered)
        text_printf(out, "server latency is up to %s ms",
                    format_rate(facts->traffic.latency_ms).text);
    else if (usual->forbidden.unanswered)
        text_printf(out, "%s of requests are denied", format_percent(usual->forbidden.now).text);
    else
        text_printf(out, "%s of requests end in a client error",
                    format_percent(usual->rejected.now).text);
    text_add(out, finding->pending ? "; checking whether that is usual..."
                                   : ", with no history to say if that is usual");
}

const struct rule rule_no_history = {
    "unknown",        "UNKNOWN",        RULE_INDEPENDENT, SEVERITY_UNKNOWN,     RULE_OF(CONTAINER),
    .of_whole = true, .in_doubt = true, .test = test,     .headline = headline, .pending = pending,
};
