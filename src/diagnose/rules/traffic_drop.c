/* A busy container's requests have fallen to a fraction of what is usual at this time. */
#include "diagnose/finding.h"

static bool has_collapsed(const struct facts *facts)
{
    const struct comparison *rate = &facts->usual.rate;
    return rate->unusual && rate->usual >= facts->thresholds->busy_rate &&
           rate->now < facts->thresholds->drop_share * rate->usual;
}

static bool test(const struct facts *facts)
{
    return has_collapsed(facts) || facts->usual.silent_region;
}

static void headline(const struct finding *finding, struct text *out)
{
    const struct comparison *rate = &finding->facts->usual.rate;
    if (!has_collapsed(finding->facts))
        text_printf(out, "%s has gone silent, and ", finding->facts->usual.silent_region);
    text_printf(out, "requests are down to %s/s, where %s/s is usual", format_rate(rate->now).text,
                format_rate(rate->usual).text);
}

static void counsel(const struct finding *finding, struct notes *out)
{
    (void)finding;
    notes_add(out, "Look upstream: the application, its network path, firewall rules or keys. "
                   "Requests that never arrive are never refused.");
}

const struct rule rule_traffic_drop = {
    "traffic-drop",
    "TRAFFIC DROP",
    RULE_FLAG,
    SEVERITY_WARNING,
    RULE_OF(CONTAINER),
    .of_whole = true,
    .yardstick = YARDSTICK_TRAFFIC,
    .test = test,
    .headline = headline,
    .counsel = counsel,
};
