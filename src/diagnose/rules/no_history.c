/* Something has plainly changed, and the history that would say if that is usual is missing. */
#include "diagnose/finding.h"
#include "measure/lookup.h"
#include "measure/usual.h"

static bool test(const struct facts *facts)
{
    return facts->usual.rate.unanswered || facts->usual.latency.unanswered ||
           facts->usual.forbidden.unanswered;
}

static bool pending(const struct facts *facts)
{
    enum topic topic = facts->usual.rate.unanswered      ? TOPIC_TRAFFIC
                       : facts->usual.latency.unanswered ? TOPIC_LATENCY
                                                         : TOPIC_REQUESTS;
    return facts->when.live && !lookup_feed_over(facts, topic, facts->when.recent, HISTORY_GRAIN);
}

static void headline(const struct finding *finding, struct text *out)
{
    const struct facts *facts = finding->facts;
    if (facts->usual.rate.unanswered)
        text_printf(out, "requests are down to %s/s", format_rate(facts->usual.rate.now).text);
    else if (facts->usual.latency.unanswered)
        text_printf(out, "server latency is up to %s ms",
                    format_rate(facts->traffic.latency_ms).text);
    else
        text_printf(out, "%s of requests are denied",
                    format_percent(facts->usual.forbidden.now).text);
    text_add(out, finding->pending ? "; checking whether that is usual..."
                                   : ", with no history to say if that is usual");
}

const struct rule rule_no_history = {
    "unknown",        "UNKNOWN",        RULE_INDEPENDENT, SEVERITY_UNKNOWN,     RULE_OF(CONTAINER),
    .of_whole = true, .in_doubt = true, .test = test,     .headline = headline, .pending = pending,
};
